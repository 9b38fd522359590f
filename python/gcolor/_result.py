"""What a run found, in the caller's terms."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from ._entries import Entries, locate_entries
from ._errors import Error, InputError
from ._library import Handle, Ints, attempt, call, copied, decoded, free
from ._problem import Problem

if TYPE_CHECKING:
    import pandas

_COUNTS = ("threads", "lanes", "generations", "moves", "workspace_bytes", "heap_bytes")
_PHASES = ("context", "module", "allocate", "transfer", "build", "search")
_TIMES = ("seconds_to_best", *(f"{phase}_seconds" for phase in _PHASES))


class Milestone(NamedTuple):
    """A moment at which the coloring or the bound got better."""

    seconds: float
    num_colors: int
    lower_bound: int
    clashes: int


def _counted(name: str, result: Handle) -> tuple[Any, int]:
    count = ctypes.c_int32()
    return call(name, result, ctypes.byref(count)), count.value


class Result:
    """A coloring of the items: nodes, edges, columns or rows. In a notebook it shows itself as a picture."""

    array: Ints
    """The color of each item, from 0, in the order of `items`."""
    num_colors: int
    """One more than the highest color. Without `fixed` or `slots`, every color below it is used."""
    lower_bound: int
    """No coloring without clashes has fewer colors."""
    bound_source: str
    """What proves the lower bound, such as "clique" or "sat"."""
    optimal: bool
    """The lower bound is met or, with `slots`, no timetable is better."""
    stop: str
    """Why the run ended: optimal, target, impossible, time, patience, generations, signal or stalled."""
    seconds: float
    balanced: bool
    """With `balance`: the classes, or the loads, are as even as they can be."""
    clashes: int
    """With `slots`: the total weight of the clashes. No timetable has less than `clash_bound`."""
    clash_bound: int
    loads: list[int]
    """With `slots`: the sum of the sizes in each."""
    notes: list[str]
    """What the solver had to say, such as why it took the CPU."""

    def __init__(self, problem: Problem, handle: Handle, notes: list[str]) -> None:
        self._held: tuple[Problem, Handle] | None = problem, handle
        self._noun = problem.noun
        self.array = copied(call("result_coloring", handle), problem.item_count) - 1
        self.num_colors = call("result_colors", handle)
        self.lower_bound = call("result_lower_bound", handle)
        self.bound_source = decoded(call("result_bound_source", handle))
        self.optimal = bool(call("result_is_optimal", handle))
        self.stop = decoded(call("result_stop", handle))
        self.seconds = call("result_seconds", handle)
        self.balanced = bool(call("result_is_balanced", handle))
        self.clashes = call("result_clashes", handle)
        self.clash_bound = call("result_clash_bound", handle)
        self.loads = copied(*_counted("result_loads", handle)).tolist()
        self.notes = notes

    def _open(self) -> tuple[Problem, Handle]:
        if self._held is None:
            raise Error("this result is a copy, without its graph; draw or save it before it is pickled")
        return self._held

    @cached_property
    def items(self) -> Sequence[Any]:
        """The caller's nodes, columns or rows. An edge is a pair of nodes, the earlier one first."""
        return self._open()[0].items

    @cached_property
    def coloring(self) -> dict[Any, int]:
        """The color of each item, from 0."""
        return dict(zip(self.items, self.array.tolist(), strict=True))

    @cached_property
    def classes(self) -> list[list[Any]]:
        """The items of each color or slot. `fixed` and `slots` can leave some empty."""
        classes: list[list[Any]] = [[] for _ in range(max(self.num_colors, len(self.loads)))]
        for item, color in zip(self.items, self.array.tolist(), strict=True):
            classes[color].append(item)
        return classes

    @cached_property
    def clique(self) -> list[Any]:
        """The largest set found of items that all clash with each other."""
        return [self.items[place] for place in copied(*_counted("result_clique", self._open()[1])).tolist()]

    @cached_property
    def history(self) -> list[Milestone]:
        moments, count = _counted("result_history", self._open()[1])
        return [Milestone(at.seconds, at.colors, at.lower_bound, at.clashes) for at in moments[:count]]

    @cached_property
    def statistics(self) -> dict[str, Any]:
        """The backend and the device, the work that was done, and where the time went."""
        handle = self._open()[1]
        return {
            "backend": "gpu" if call("result_statistic", handle, b"on_gpu") else "cpu",
            "device": decoded(call("result_device", handle)),
            **{name: int(call("result_statistic", handle, name.encode())) for name in _COUNTS},
            **{name: call("result_statistic", handle, name.encode()) for name in _TIMES},
        }

    @cached_property
    def _entries(self) -> Entries | None:
        problem, handle = self._open()
        if problem.kind in ("node", "edge") or self.clashes:
            return None
        return locate_entries(problem, copied(call("result_coloring", handle), problem.item_count))

    def to_frame(self) -> pandas.DataFrame:
        """A row for each item, with its color or slot. Needs pandas."""
        import pandas

        columns = {self._noun: list(self.items), "slot" if self.loads else "color": self.array.astype(np.int64)}
        return pandas.DataFrame(columns)

    def draw(self, format: Literal["svg", "html"] = "svg") -> str:
        """The text of a picture. The page also shows the course of the run."""
        problem, handle = self._open()
        problem.name_vertices()
        text = ctypes.c_void_p()
        attempt("result_draw", handle, problem.graph, problem.options, format.encode(), ctypes.byref(text))
        try:
            return decoded(ctypes.string_at(text))
        finally:
            free(text)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes .svg or .html as `draw` does, or the command's .sol, .csv, .json, .graphml or .dot, where colors
        count from 1."""
        problem, handle = self._open()
        path = Path(path).expanduser()
        if "\0" in str(path):
            raise InputError("the path has a null byte")
        problem.name_vertices()
        attempt("result_write", handle, problem.graph, problem.options, os.fsencode(path))

    def _repr_html_(self) -> str | None:
        if self._held is None:
            return None
        page = self.draw("html")
        picture = page[page.index("<svg") : page.rindex("</main>")]
        return f'<div style="max-width:720px">{picture}</div>'

    def __repr__(self) -> str:
        items = f"{len(self.array)} {self._noun}s"
        if self.loads:
            return f"<gcolor.Result: {items} in {len(self.loads)} slots, with clashes of weight {self.clashes}>"
        verdict = "optimal" if self.optimal else f"at least {self.lower_bound} needed"
        return f"<gcolor.Result: {items} in {self.num_colors} colors, {verdict}>"

    def __getstate__(self) -> dict[str, Any]:
        """The library's graph cannot travel, so all that is read from it is read now."""
        read = {name: getattr(self, name) for name in ("items", "clique", "history", "statistics", "_entries")}
        return {**self.__dict__, **read, "_held": None}
