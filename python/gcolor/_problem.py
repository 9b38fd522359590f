"""A graph and its options in the library, and the way between its items and the caller's."""

from __future__ import annotations

import ctypes
import re
import threading
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any, Literal

import numpy as np

from ._errors import InputError, OptionError
from ._inputs import is_graph_object, is_path, is_sparse, load_file, load_graph, load_matrix
from ._library import MOST_INT32, Ints, attempt, call, decoded, int64s
from ._options import Options, create_options
from ._tables import is_instance, whole_numbers

Kind = Literal["node", "edge", "column", "row", "hessian"]
_VARIANTS = {"edge": "color_edges", "column": "color_columns", "row": "color_rows", "hessian": "star"}
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,17}")
_FIT_FOR_FILES = re.compile(r"[^\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]+")
MOST_COLOR = MOST_INT32 - 2


def _name_of(node: Any, text: str, is_unique: bool) -> str:
    """A node goes by its text, unless that is empty, has what no file can hold, or is another's too."""
    if is_unique and _FIT_FOR_FILES.fullmatch(text):
        return text
    if isinstance(node, str):
        return ascii(node)
    return ascii(text)[1:-1] or "''"


def _names_of(nodes: Sequence[Any]) -> list[str]:
    texts = list(map(str, nodes))
    uses = Counter(texts)
    return [_name_of(node, text, uses[text] == 1) for node, text in zip(nodes, texts, strict=True)]


class Problem:
    def __init__(self, source: Any, kind: Kind, given: Options, are_pairs: bool = False) -> None:
        self.kind = kind
        self.noun = "column" if kind == "hessian" else kind
        self.is_file = is_path(source)
        self.options = create_options(given, _VARIANTS.get(kind), self.is_file)
        has_own_nodes = self.is_file or kind in ("column", "row") or is_graph_object(source) or is_sparse(source)
        if has_own_nodes and given.get("nodes") is not None:
            raise OptionError("nodes goes only with a graph's edges in an array, a table, a list or a mapping")
        if self.is_file:
            loaded = load_file(source, self.options)
        elif kind in ("column", "row"):
            loaded = load_matrix(source, given, are_pairs, kind == "row")
        else:
            loaded = load_graph(source, given, kind == "hessian")
        self.graph, self._nodes, self._rows = loaded
        self.item_count: int = call("graph_items", self.graph, self.options)
        self._is_named = self.is_file
        self._naming = threading.Lock()
        # Only these can lead to a message that names an item.
        if any(given.get(name) is not None for name in ("fixed", "initial", "capacity")):
            self.name_vertices()
        if (fixed := given.get("fixed")) is not None:
            self._set_lists(fixed)
        if (sizes := given.get("sizes")) is not None:
            if not given.get("slots"):
                raise OptionError("sizes need slots, the number of slots in the timetable")
            attempt("graph_set_sizes", self.graph, self.options, self.for_each_item(sizes, "sizes", MOST_INT32))

    def _name_in_file(self, vertex: int, room: ctypes.Array[ctypes.c_char]) -> str:
        length = call("graph_name", self.graph, vertex, room, len(room))
        if length >= len(room):
            return self._name_in_file(vertex, ctypes.create_string_buffer(length + 1))
        return decoded(room.value)

    @cached_property
    def nodes(self) -> Sequence[Any]:
        """Of a matrix, its columns. A file's names are numbers if they all are plain ones, as in the JSON."""
        if self._nodes is not None:
            return self._nodes
        room = ctypes.create_string_buffer(256)
        names = [self._name_in_file(vertex, room) for vertex in range(call("graph_items", self.graph, None))]
        return list(map(int, names)) if all(map(_PLAIN_NUMBER.fullmatch, names)) else names

    @property
    def shape(self) -> tuple[int, int]:
        """Of a matrix. A file that is read for its rows gives a graph that has those first."""
        if self._rows is not None:
            return len(self._rows), len(self.nodes)
        rest = call("graph_vertices", self.graph) - self.item_count
        return (self.item_count, rest) if self.kind == "row" else (rest, self.item_count)

    def list_edges(self) -> Ints:
        ends = np.empty((call("graph_edges", self.graph), 2), np.int32)
        call("graph_list_edges", self.graph, ends)
        return ends

    @cached_property
    def items(self) -> Sequence[Any]:
        if self.kind == "edge":
            first, second = self.list_edges().T.tolist()
            return list(zip(map(self.nodes.__getitem__, first), map(self.nodes.__getitem__, second), strict=True))
        return self._rows if self.kind == "row" and self._rows is not None else self.nodes

    @cached_property
    def _place_of(self) -> dict[Any, int]:
        places = dict(zip(self.items, count()))
        if self.kind == "edge":
            places.update({(v, u): place for (u, v), place in places.items()})
        return places

    def _places(self, items: Iterable[Any], what: str) -> Ints:
        try:
            return np.fromiter(map(self._place_of.__getitem__, items), np.int64)
        except KeyError as unknown:
            raise InputError(f"{what} names the {self.noun} {unknown.args[0]!r}, which is not in the input") from None

    def name_vertices(self) -> None:
        """Only when names are needed, since it takes a Python call for each."""
        with self._naming:
            if self._is_named:
                return
            named = self.items if self.kind == "row" else self.nodes
            if named == range(len(named)):
                return
            encoded = [name.encode() for name in _names_of(named)]
            attempt("graph_set_names", self.graph, self.options, (ctypes.c_char_p * len(encoded))(*encoded))
            self._is_named = True

    def _set_lists(self, fixed: Mapping[Any, Any]) -> None:
        if not hasattr(fixed, "items"):
            raise InputError(f"fixed must map each {self.noun} to a color or to a list of colors")
        lists: list[list[Any]] = [[] for _ in range(self.item_count)]
        for place, (item, allowed) in zip(self._places(fixed.keys(), "fixed"), fixed.items(), strict=True):
            lists[place] = list(allowed) if isinstance(allowed, Iterable) else [allowed]
            if not lists[place]:
                raise InputError(f"fixed allows the {self.noun} {item!r} no color")
        colors = whole_numbers(chain.from_iterable(lists), "the fixed colors", MOST_COLOR)
        attempt("graph_set_lists", self.graph, self.options, int64s([0, *map(len, lists)]).cumsum(), colors + 1)

    def for_each_item(self, values: Any, what: str, most: int) -> Ints:
        """From a mapping or a Series by item, a table as `schedule` gives, or numbers in the order of the items."""
        if is_instance(values, "pandas", "DataFrame") and values.shape[1] == 2:
            values = values.iloc[:, 1].set_axis(values.iloc[:, 0])
        if not isinstance(values, Mapping) and not is_instance(values, "pandas", "Series"):
            numbers = whole_numbers(values, f"the values of {what}", most)
            if len(numbers) != self.item_count:
                raise InputError(f"{what} has {len(numbers)} values for {self.item_count} {self.noun}s")
            return numbers
        by_item = dict(values.items())
        numbers = np.full(self.item_count, -1, np.int32)
        numbers[self._places(by_item, what)] = whole_numbers(by_item.values(), f"the values of {what}", most)
        if np.any(numbers < 0):
            raise InputError(f"{what} has no value for the {self.noun} {self.items[int(numbers.argmin())]!r}")
        return numbers

    def colors_from_one(self, coloring: Any, what: str) -> Ints:
        """A result is matched by its items, so it may be one of the same graph in another order."""
        return self.for_each_item(getattr(coloring, "coloring", coloring), what, MOST_COLOR) + 1
