"""Where each entry of a colored matrix stands in its compressed form."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ._library import Ints, attempt, call, int32s
from ._problem import Kind, Problem


class Entries(NamedTuple):
    kind: Kind
    shape: tuple[int, int]
    places: tuple[Ints, Ints]  # the row and the column of each entry
    compressed_places: tuple[Ints, Ints]


def _of_hessian(problem: Problem, colors: Ints) -> Entries:
    lower, higher = problem.list_edges().T
    diagonal = np.arange(problem.item_count)
    rows, columns = int32s(np.concatenate([diagonal, lower, higher])), int32s(np.concatenate([diagonal, higher, lower]))
    at_row, at_color = np.empty_like(rows), np.empty_like(rows)
    attempt("hessian_locate", problem.graph, colors, len(rows), rows, columns, at_row, at_color)
    return Entries("hessian", (problem.item_count, problem.item_count), (rows, columns), (at_row, at_color - 1))


def locate_entries(problem: Problem, colors: Ints) -> Entries:
    """`colors` count from 1. The library's graph has the columns first, unless it has read a file for its rows."""
    if problem.kind == "hessian":
        return _of_hessian(problem, colors)
    leading = call("graph_items", problem.graph, None)
    first, second = problem.list_edges().T
    is_transposed = problem.kind == "row" and problem.is_file
    rows, columns = (first, second - leading) if is_transposed else (second - leading, first)
    compressed = (colors[rows] - 1, columns) if problem.kind == "row" else (rows, colors[columns] - 1)
    return Entries(problem.kind, problem.shape, (rows, columns), compressed)
