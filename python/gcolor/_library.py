"""The calls of gcolor.h. ctypes releases the GIL for each."""

from __future__ import annotations

import ctypes
import weakref
from ctypes import POINTER, c_char_p, c_double, c_int, c_int32, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import error_of

EVENT_TICK, EVENT_COLORING, EVENT_BOUND, EVENT_NOTE = range(4)
MOST_INT32 = 2**31 - 1
ERROR_BYTES = 1024

Ints = NDArray[np.integer[Any]]
Callback = ctypes.CFUNCTYPE(c_int, c_int, c_void_p, c_void_p)


class CMilestone(ctypes.Structure):
    _fields_ = (("seconds", c_double), ("colors", c_int32), ("lower_bound", c_int32), ("clashes", c_int64))


_P = c_void_p
# A status is c_int, and its call's last argument is the error.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "options_create": (c_int, _P, _P),
    "options_set": (c_int, _P, c_char_p, c_char_p, _P),
    "options_show_colors_from_zero": (None, _P),
    "options_destroy": (None, _P),
    "graph_from_edges": (c_int, c_int32, c_int64, _P, _P, _P),
    "graph_from_csr": (c_int, c_int32, _P, _P, _P, _P),
    "graph_from_matrix": (c_int, c_int32, c_int32, _P, _P, _P, _P),
    "graph_read": (c_int, c_char_p, _P, _P, _P),
    "graph_set_lists": (c_int, _P, _P, _P, _P, _P),
    "graph_set_names": (c_int, _P, _P, _P, _P),
    "graph_set_weights": (c_int, _P, c_int64, _P, _P, _P),
    "graph_set_sizes": (c_int, _P, _P, _P, _P),
    "graph_warnings": (c_char_p, _P),
    "graph_items": (c_int32, _P, _P),
    "graph_vertices": (c_int32, _P),
    "graph_edges": (c_int64, _P),
    "graph_list_edges": (None, _P, _P),
    "graph_name": (c_int, _P, c_int32, _P, c_size_t),
    "graph_destroy": (None, _P),
    "solve_from": (c_int, _P, _P, _P, Callback, _P, _P, _P),
    "coloring_check": (c_int, _P, _P, _P, _P, _P),
    "hessian_locate": (c_int, _P, _P, c_int64, _P, _P, _P, _P, _P),
    "result_items": (c_int32, _P),
    "result_colors": (c_int32, _P),
    "result_coloring": (POINTER(c_int32), _P),
    "result_lower_bound": (c_int32, _P),
    "result_bound_source": (c_char_p, _P),
    "result_clique": (POINTER(c_int32), _P, _P),
    "result_stop": (c_char_p, _P),
    "result_is_optimal": (c_int, _P),
    "result_is_balanced": (c_int, _P),
    "result_seconds": (c_double, _P),
    "result_note": (c_char_p, _P),
    "result_clashes": (c_int64, _P),
    "result_clash_bound": (c_int64, _P),
    "result_loads": (POINTER(c_int64), _P, _P),
    "result_history": (POINTER(CMilestone), _P, _P),
    "result_device": (c_char_p, _P),
    "result_statistic": (c_double, _P, c_char_p),
    "result_write": (c_int, _P, _P, _P, c_char_p, _P),
    "result_draw": (c_int, _P, _P, _P, c_char_p, _P, _P),
    "result_destroy": (None, _P),
}


def _bind() -> dict[str, Any]:
    library = ctypes.CDLL(str(Path(__file__).with_name("libgcolor.so")))
    calls = {name: getattr(library, f"gcolor_{name}") for name in _SIGNATURES}
    for name, (returned, *arguments) in _SIGNATURES.items():
        calls[name].restype, calls[name].argtypes = returned, arguments
    return calls


_CALLS = _bind()


def call(name: str, *arguments: Any) -> Any:
    """An array goes by its address, and must have the type and the layout that the call expects."""
    return _CALLS[name](*[each.ctypes.data if isinstance(each, np.ndarray) else each for each in arguments])


def attempt(name: str, *arguments: Any) -> None:
    """For a call that can fail."""
    message = ctypes.create_string_buffer(ERROR_BYTES)
    status = call(name, *arguments, message)
    if status:
        raise error_of(status, decoded(message.value))


def decoded(text: bytes) -> str:
    return text.decode(errors="replace")


def free(address: c_void_p) -> None:
    ctypes.CDLL(None).free(address)


class Handle:
    """Owns a graph, options or a result. It is not destroyed at exit, when a thread may still be using it."""

    def __init__(self, kind: str, address: c_void_p) -> None:
        self._as_parameter_ = address
        weakref.finalize(self, call, f"{kind}_destroy", address).atexit = False


def create(name: str, *arguments: Any) -> Handle:
    """For a call that makes a graph or options."""
    address = c_void_p()
    attempt(name, *arguments, ctypes.byref(address))
    return Handle(name.partition("_")[0], address)


def copied(pointer: Any, count: int) -> Ints:
    if count == 0:
        return np.zeros(0, np.int32)
    return np.frombuffer(ctypes.string_at(pointer, count * ctypes.sizeof(pointer._type_)), pointer._type_).copy()


def int32s(values: Any) -> Ints:
    return np.ascontiguousarray(values, np.int32)


def int64s(values: Any) -> Ints:
    return np.ascontiguousarray(values, np.int64)
