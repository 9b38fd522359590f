"""The caller's graph or matrix as one of the library's, beside what the caller calls its vertices."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from itertools import chain, count
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from ._errors import InputError, OptionError, in_python_terms, warn
from ._frames import SAMPLED_ROWS, Columns, Use
from ._library import MOST_INT32, Handle, Ints, attempt, call, create, decoded, int32s, int64s
from ._options import Options
from ._tables import (
    are_index_arrays,
    is_adjacency,
    is_instance,
    number_edges,
    number_labels,
    pairs_of,
    tabulated,
    whole_numbers,
)

FEWEST_TELLING_PAIRS = 8


class Loaded(NamedTuple):
    graph: Handle
    nodes: Sequence[Any] | None  # or the columns of a matrix; None where a file has named them
    rows: Sequence[Any] | None = None  # of a matrix that is not from a file


def is_path(source: object) -> bool:
    return isinstance(source, str | bytes | os.PathLike)


def is_graph_object(source: object) -> bool:
    return (
        is_instance(source, "networkx", "Graph")
        or is_instance(source, "igraph", "Graph")
        or is_instance(source, "rustworkx", "PyGraph", "PyDiGraph")
    )


def is_sparse(source: object) -> bool:
    return is_instance(source, "scipy.sparse", "sparray", "spmatrix")


def load_file(path: Any, options: Handle) -> Loaded:
    name = os.fsencode(os.path.expanduser(path))
    if b"\0" in name:
        raise InputError("the path has a null byte")
    os.stat(name)  # for Python's own FileNotFoundError
    graph = create("graph_read", b"./-" if name == b"-" else name, options)
    for line in decoded(call("graph_warnings", graph)).splitlines():
        warn(in_python_terms(line))
    return Loaded(graph, None)


def _from_edges(nodes: Sequence[Any], ends: Ints, weights: Iterable[Any] | None) -> Loaded:
    ends = int32s(ends).ravel()
    graph = create("graph_from_edges", min(len(nodes), MOST_INT32), len(ends) // 2, ends)
    if weights is not None:
        numbers = whole_numbers(weights, "the weights")
        if len(numbers) != len(ends) // 2:
            raise InputError(f"there are {len(numbers)} weights for {len(ends) // 2} edges")
        attempt("graph_set_weights", graph, len(numbers), ends, numbers)
    return Loaded(graph, nodes)


def _from_networkx(graph: Any, weights: Any) -> Loaded:
    nodes = list(graph)
    place_of = dict(zip(nodes, count())).__getitem__
    if weights is not None and not isinstance(weights, str):
        return _from_edges(nodes, np.fromiter(map(place_of, chain.from_iterable(graph.edges())), np.int32), weights)
    if weights is not None:
        edges = list(graph.edges(data=weights, default=None))
        if edges and not any(weight is not None for _, _, weight in edges):
            raise InputError(f"no edge has the attribute {weights!r}")
        ends = np.fromiter(map(place_of, chain.from_iterable(map(itemgetter(0, 1), edges))), np.int32)
        return _from_edges(nodes, ends, [1 if weight is None else weight for _, _, weight in edges])
    rows = list(map(dict(graph.adjacency()).__getitem__, nodes))
    first = np.fromiter(chain([0], map(len, rows)), np.int64, len(rows) + 1).cumsum()
    neighbors = np.fromiter(map(place_of, chain.from_iterable(rows)), np.int32, first[-1])
    return Loaded(create("graph_from_csr", len(nodes), first, neighbors), nodes)


def _from_igraph(graph: Any, weights: Any) -> Loaded:
    names = graph.vs["name"] if "name" in graph.vs.attributes() else []
    nodes = names if len(set(names) - {None}) == graph.vcount() else range(graph.vcount())
    if isinstance(weights, str) and weights not in graph.es.attributes():
        raise InputError(f"no edge has the attribute {weights!r}")
    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.int32, 2 * graph.ecount())
    return _from_edges(nodes, ends, graph.es[weights] if isinstance(weights, str) else weights)


def _from_rustworkx(graph: Any, weights: Any) -> Loaded:
    """Its indices have gaps where nodes were removed."""
    indices = int64s(graph.node_indices())
    if weights is True or isinstance(weights, str):
        try:
            weights = graph.edges() if weights is True else [payload[weights] for payload in graph.edges()]
        except (KeyError, TypeError):
            raise InputError(f"an edge lacks the attribute {weights!r}") from None
    return _from_edges(indices.tolist(), np.searchsorted(indices, int64s(graph.edge_list()).ravel()), weights)


def _from_adjacency(matrix: Any, nodes: Sequence[Any], weights: Any) -> Loaded:
    """An entry that a sparse matrix stores is an edge, even if it is zero."""
    if matrix.shape != (len(nodes), len(nodes)):
        raise InputError(f"a graph's matrix must be square, and this one is {matrix.shape}; see color_columns")
    if weights is not None and weights is not True:
        raise OptionError("of a matrix, weights=True takes its values")
    if is_sparse(matrix) and weights is None:
        rows = matrix.tocsr()
        return Loaded(create("graph_from_csr", len(nodes), int64s(rows.indptr), int32s(rows.indices)), nodes)
    if is_sparse(matrix):
        entries = matrix.tocsr().tocoo()
        return _from_edges(nodes, np.column_stack([entries.row, entries.col]), entries.data)
    if np.any(matrix != matrix):
        raise InputError("the matrix has NaN, which could mean an edge or none")
    return _from_edges(nodes, np.argwhere(matrix), matrix[matrix != 0] if weights else None)


def _is_dense_adjacency(source: Any) -> bool:
    """Two rows of two numbers are two edges."""
    if not hasattr(source, "__array__"):
        return False
    array = np.asarray(source)
    is_square = array.ndim == 2 and array.shape[0] == array.shape[1]
    return bool(is_square and (len(array) != 2 or array.dtype == bool))


def _is_square_table(frame: Any, is_matrix: bool) -> bool:
    """Likewise, unless the columns have labels."""
    if frame.empty or frame.shape[0] != frame.shape[1] or set(frame.index) != set(frame.columns):
        return False
    if not frame.index.is_unique:
        raise InputError(f"the table repeats the label {frame.index[frame.index.duplicated()][0]!r}")
    return is_matrix or len(frame) != 2 or not is_instance(frame.columns, "pandas", "RangeIndex")


def _split_weights(frame: Any, weights: Any) -> tuple[Any, Any]:
    """A Series goes by its index."""
    if isinstance(weights, str | int):
        if weights not in frame.columns:
            raise InputError(f"the table has no column {weights!r}")
        return frame.drop(columns=weights), frame[weights]
    if is_instance(weights, "pandas", "Series") and not weights.index.equals(frame.index):
        return frame, weights.reindex(frame.index)
    return frame, weights


def load_graph(source: Any, given: Options, is_matrix: bool) -> Loaded:
    """With `is_matrix`, an array is never one of edges."""
    weights: Any = given.get("weights")
    if isinstance(weights, bool | np.bool_):
        weights = True if weights else None
    if weights is not None and not given.get("slots"):
        raise OptionError("weights need slots, the number of slots in the timetable")
    named_weights = "weight" if weights is True else weights
    if is_instance(source, "networkx", "Graph"):
        return _from_networkx(source, named_weights)
    if is_instance(source, "igraph", "Graph"):
        return _from_igraph(source, named_weights)
    if is_graph_object(source):
        return _from_rustworkx(source, weights)
    if is_sparse(source):
        if source.format == "bsr" and not is_matrix:  # its zeros only fill up its blocks
            source = source.tocsr(copy=True)
            source.eliminate_zeros()
        return _from_adjacency(source, range(source.shape[0]), weights)
    source = tabulated(source, given.get("ends"))
    if isinstance(source, Columns):
        weights = source.take(named_weights) if isinstance(named_weights, str) else weights
    elif is_instance(source, "pandas", "DataFrame"):
        if len(source) > 2 and len(source) == source.shape[1] and list(map(str, source.index)) == list(source.columns):
            source = source.set_axis(source.index, axis="columns")  # headings come back from a file as text
        if given.get("ends") is None and _is_square_table(source, is_matrix):
            return _from_adjacency(source[source.index].fillna(0).to_numpy(), source.index.tolist(), weights)
        source, weights = _split_weights(source, named_weights)
    elif not is_adjacency(source) and (is_matrix or _is_dense_adjacency(source)):
        return _from_adjacency(_dense(source), range(len(source)), weights)
    use: Use = "clashes" if given.get("slots") else "edges"
    return _from_edges(*number_edges(source, given.get("ends"), given.get("nodes"), use), weights)


def _dense(source: Any) -> Any:
    matrix = np.ma.filled(source, 0) if is_instance(source, "numpy.ma", "MaskedArray") else np.asarray(source)
    if matrix.ndim != 2 or matrix.dtype.kind not in "biufc":
        raise InputError(
            f"a matrix must be sparse, or numbers in two dimensions, and this is a {type(source).__name__}"
        )
    return matrix


def _from_rows(rows: Sequence[Any], columns: Sequence[Any], first: Ints, entries: Ints, of_rows: bool) -> Loaded:
    """To the library, what has no columns is no matrix. So where the rows are colored, it gets an empty one."""
    sizes = min(len(rows), MOST_INT32), min(max(len(columns), int(of_rows)), MOST_INT32)
    return Loaded(create("graph_from_matrix", *sizes, int64s(first), int32s(entries)), columns, rows)


def _may_be_indices(array: Any) -> bool:
    """Two long rows or columns of whole numbers that are no mere marks, and in which no pair comes twice."""
    if min(array.shape) != 2 or max(array.shape) < FEWEST_TELLING_PAIRS or array.dtype.kind not in "iu":
        return False
    pairs = (array.T if len(array) == 2 else array)[:SAMPLED_ROWS]
    return bool(pairs.min() >= 0 and len(np.unique(pairs, axis=0)) == len(pairs))


def _has_two_rows_of_labels(array: Any) -> bool:
    return array.ndim == 2 and len(array) == 2 and array.dtype.kind != "f" and not np.all((array == 0) | (array == 1))


def are_labeled_pairs(source: Any, are_pairs: bool = False) -> bool:
    """Whether it pairs rows with columns, rather than being a matrix of numbers."""
    if is_instance(source, "pandas", "DataFrame"):
        return not all(kind.kind == "b" for kind in source.dtypes)
    if isinstance(source, Columns) or is_adjacency(source) or are_index_arrays(source):
        return True
    if isinstance(source, np.ndarray):
        return are_pairs and source.dtype != bool and (source.shape[1:] == (2,) or _has_two_rows_of_labels(source))
    is_list_of_pairs = isinstance(source, list) and all(isinstance(row, tuple) and len(row) == 2 for row in source)
    return is_list_of_pairs or (are_pairs and not is_sparse(source))


def load_matrix(source: Any, given: Options, are_pairs: bool, of_rows: bool) -> Loaded:
    """With `are_pairs`, any list and any array of two columns hold pairs."""
    if given.get("weights") is not None:
        raise OptionError("weights go with a graph; in a matrix, a clash weighs the rows that two columns share")
    if is_graph_object(source):
        raise InputError("a graph has no columns or rows; see color, or give its matrix")
    if is_sparse(source):
        if source.ndim != 2:
            raise InputError(f"a matrix has two dimensions, and this one has the shape {source.shape}")
        matrix = source.tocsr()
        return _from_rows(range(matrix.shape[0]), range(matrix.shape[1]), matrix.indptr, matrix.indices, of_rows)
    source = tabulated(source, given.get("ends"))
    if given.get("ends") is not None or are_labeled_pairs(source, are_pairs):
        pairs = pairs_of(source, given.get("ends"), "entries")
        (rows, row_of), (columns, column_of) = map(number_labels, pairs.T)
    else:
        is_frame = is_instance(source, "pandas", "DataFrame")
        matrix = _dense(source)
        if _may_be_indices(matrix):
            warn(f"took this as a dense matrix of shape {matrix.shape}; give indices as a tuple (rows, columns)")
        rows, columns = (axis.tolist() for axis in source.axes) if is_frame else map(range, matrix.shape)
        row_of, column_of = np.nonzero(matrix)
    first = np.concatenate([[0], np.bincount(row_of, minlength=len(rows)).cumsum()])
    return _from_rows(rows, columns, first, column_of[np.argsort(row_of, kind="stable")], of_rows)
