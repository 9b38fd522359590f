"""Keyword arguments, and the library's options that they become."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np

from ._errors import OptionError
from ._library import Handle, attempt, call, create

if TYPE_CHECKING:
    from ._result import Milestone, Result

DEFAULT_SECONDS = 1


class Options(TypedDict, total=False):
    """What every coloring call takes as keyword arguments. None stands for the default.

    Those without a note are the options of the command `gcolor`, with underscores for dashes.
    """

    time_limit: float | str | None
    """Seconds. One, unless `patience` or `generations` is given; 0 for the first coloring, math.inf for no limit."""
    patience: float | str | None
    generations: int | None
    colors: int | None
    seed: int | None

    distance: Literal[1, 2] | None
    balance: bool | None
    slots: int | None
    capacity: int | None
    fixed: Mapping[Any, int | Iterable[int]] | None
    """For some items, the color or the colors that each may take."""
    sizes: Mapping[Any, int] | Iterable[int] | None
    """With `slots`, the size of every item."""
    weights: Any
    """With `slots`, what a clash weighs: an attribute of the edges, a column of a table, an array with a number for
    each edge, or True for the values of a matrix."""
    initial: Result | Mapping[Any, int] | Iterable[int] | None
    """A proper coloring to start from."""

    nodes: int | Iterable[Any] | None
    """Beside edges in an array, a table or a list: the nodes or their number, so that those without an edge count."""
    ends: tuple[Any, Any] | str | None
    """The two columns of a table that hold an edge's ends, or a student and an exam."""
    format: str | None
    header: bool | None
    encoding: str | None
    ignore_edge_count: bool | None

    progress: bool | None
    """Shows a progress bar."""
    callback: Callable[[Milestone], bool | None] | None
    """Is called on the caller's thread for each better coloring or bound. Returning True ends the run."""

    backend: Literal["auto", "gpu", "cpu"] | None
    device: int | None
    jobs: int | None
    threads: int | None
    lanes: Literal[1, 32] | None
    alloc: Literal["slab", "malloc"] | None
    heap_size: int | str | None
    build: str | None
    search: str | None
    extract: bool | None
    no_pheromone: bool | None


# The package acts on these itself. Of a file, `ends` and `weights` are for the library's reader.
_OWN = frozenset({"fixed", "sizes", "weights", "initial", "nodes", "ends", "progress", "callback"})
_YES_OR_NO = frozenset({"header", "extract"})


def _text_of(name: str, value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return ("no", "yes")[int(value)] if name in _YES_OR_NO else ("false", "true")[int(value)]
    if isinstance(value, float | np.floating):
        return "none" if value == math.inf else np.format_float_positional(value, trim="-")
    return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


def time_limit_of(given: Options) -> float | str | None:
    """None where another budget takes the place of the default."""
    if given.get("time_limit") is None and given.get("patience") is None and given.get("generations") is None:
        return DEFAULT_SECONDS
    return given.get("time_limit")


def create_options(given: Options, variant: str | None, is_file: bool) -> Handle:
    """`variant` is the library's flag for it."""
    for name in given.keys() - Options.__annotations__.keys():
        from difflib import get_close_matches

        near = get_close_matches(name, Options.__annotations__, 1)
        raise OptionError(f"there is no option {name!r}" + (f"; did you mean {near[0]!r}?" if near else ""))
    own = _OWN - {"ends", "weights"} if is_file else _OWN
    values: dict[str, object] = {name: value for name, value in given.items() if value is not None and name not in own}
    if (time_limit := time_limit_of(given)) is not None:
        values["time_limit"] = time_limit
    if variant:
        values[variant] = True
    options = create("options_create")
    call("options_show_colors_from_zero", options)
    for name, value in values.items():
        attempt("options_set", options, name.replace("_", "-").encode(), _text_of(name, value).encode(errors="replace"))
    return options
