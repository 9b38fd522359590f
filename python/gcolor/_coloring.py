"""The calls that color. `Options` has the keyword arguments that they share."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, Literal, Unpack

from ._errors import OptionError, warn
from ._inputs import is_graph_object
from ._library import attempt
from ._options import Options
from ._problem import Kind, Problem
from ._result import Result
from ._run import solve

if TYPE_CHECKING:
    import pandas


def color(graph: Any, **options: Unpack[Options]) -> Result:
    """Colors the nodes so that neighbors differ, with as few colors as it finds within `time_limit`, one second.

    `graph` is a NetworkX, igraph or rustworkx graph, a square matrix, an array, a table or a list of edges, a mapping
    from each node to its neighbors, or a file's path. Directions, loops and repeated edges play no part. The call
    returns as soon as the coloring is proven optimal. Ctrl-C ends it with the best coloring so far.
    """
    return solve(Problem(graph, "node", options), options)


def color_edges(graph: Any, **options: Unpack[Options]) -> Result:
    """Colors the edges of a graph, so that those at one node differ."""
    return solve(Problem(graph, "edge", options), options)


def color_columns(matrix: Any, **options: Unpack[Options]) -> Result:
    """Colors a matrix's columns so that those that share a row differ, as for a Jacobian in forward mode.

    `matrix` is sparse or dense, a table of (row, column) pairs, a mapping from each row to its columns, or a path.
    """
    return solve(Problem(matrix, "column", options), options)


def color_rows(matrix: Any, **options: Unpack[Options]) -> Result:
    """Colors a matrix's rows so that those that share a column differ, as for a Jacobian in reverse mode."""
    return solve(Problem(matrix, "row", options), options)


def color_hessian(matrix: Any, **options: Unpack[Options]) -> Result:
    """Star-colors a symmetric matrix, or one triangle of it, so that one product for each color gives every entry."""
    return solve(Problem(matrix, "hessian", options), options)


def schedule(enrollments: Any, **options: Unpack[Options]) -> pandas.DataFrame:
    """Gives each exam a slot, from 0: one of `slots`, with the fewest clashes, or else one of as few as it can.

    `enrollments` is a table or a list of (student, exam) pairs, a mapping from each student to their exams, a matrix
    with a row for each student, a path, or a graph whose edges are the clashes. The DataFrame has the columns `exam`
    and `slot`, and its `attrs` have `clashes`, `clash_bound`, `loads`, `optimal` and `stop`. A warning tells of clashes
    that remain. `color_columns` takes the same options, and its result can be drawn. Needs pandas.
    """
    import pandas  # noqa: F401 - better to fail before the run than after it

    kind: Kind = "node" if is_graph_object(enrollments) else "column"
    result = solve(Problem(enrollments, kind, options, are_pairs=True), options)
    if result.clashes:
        warn(f"clashes of weight {result.clashes} remain in {len(result.loads)} slots")
    frame = result.to_frame().set_axis(["exam", "slot"], axis="columns")
    frame.attrs = {name: getattr(result, name) for name in ("clashes", "clash_bound", "loads", "optimal", "stop")}
    return frame


_KINDS: dict[str, Kind] = {"nodes": "node", "edges": "edge", "columns": "column", "rows": "row", "hessian": "hessian"}


def check(
    graph: Any,
    coloring: Any,
    *,
    of: Literal["nodes", "edges", "columns", "rows", "hessian"] = "nodes",
    **options: Unpack[Options],
) -> int:
    """Raises ImproperError, which names the first fault, unless the coloring is proper under the same options.

    `coloring` is a result, a mapping by item, or colors in the order of the items. With `slots` a clash is no fault,
    and the call returns their weight; otherwise it returns 0.
    """
    if of not in _KINDS:
        raise OptionError(f"of={of!r} is not one of {list(_KINDS)}")
    problem = Problem(graph, _KINDS[of], options)
    colors, clashes = problem.colors_from_one(coloring, "the coloring"), ctypes.c_int64()
    problem.name_vertices()
    attempt("coloring_check", problem.graph, problem.options, colors, ctypes.byref(clashes))
    return clashes.value
