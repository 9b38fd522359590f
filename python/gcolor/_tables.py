"""Pairs of labels, from an array, a table or a list, as numbers."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, count
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError
from ._frames import Columns, Use, as_columns, pairs_of_frame
from ._library import MOST_INT32, Ints, int32s

MOST_VERTICES = 50_000_000


def is_instance(value: object, module: str, *names: str) -> bool:
    """Imports nothing: whoever holds such a value has imported its module."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, name) for name in names))


def objects(values: Iterable[Any]) -> NDArray[Any]:
    """Keeps tuples whole."""
    return np.fromiter(values, object)


def whole_numbers(values: Any, what: str, most: int = MOST_INT32) -> Ints:
    if isinstance(values, str | Set | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{what} must be numbers in order, and this is a {type(values).__name__}")
    array = np.asarray(values if hasattr(values, "__array__") else list(values))
    if array.dtype == object:
        array = np.asarray(array.tolist())
    if array.size and (array.ndim != 1 or array.dtype.kind not in "biuf"):
        raise InputError(f"{what} must be whole numbers from 0 to {most}")
    with np.errstate(invalid="ignore"):
        unfit = np.flatnonzero(~((array >= 0) & (array <= most) & (array % 1 == 0)))
    if len(unfit):
        raise InputError(f"{what} must be whole numbers from 0 to {most}, and one is {array[unfit[0]]}")
    return int32s(array)


def number_labels(labels: NDArray[Any]) -> tuple[Sequence[Any], Ints]:
    """The distinct labels, numbers ascending and others as they first appear, and each label's place among them."""
    if labels.dtype.kind in "biuf":
        if labels.dtype.kind == "f" and np.all((labels % 1 == 0) & (np.abs(labels) < 2**53)):
            labels = labels.astype(np.int64)
        values, places = np.unique(labels, return_inverse=True)
        return values.tolist(), int32s(places)
    listed = list(labels) if labels.dtype.kind in "mM" else labels.tolist()
    try:
        distinct = list(dict.fromkeys(listed))
    except TypeError as cause:
        raise InputError(f"a node must be hashable: {cause}") from None
    missing = getattr(sys.modules.get("pandas"), "NA", None)
    if any(label is None or label is missing or (isinstance(label, float) and label != label) for label in distinct):
        raise InputError("the input has a missing value, None or NaN, where it should name something")
    if all(isinstance(label, int | float | np.integer) for label in distinct):
        distinct.sort()
    place_of = dict(zip(distinct, count()))
    return distinct, np.fromiter(map(place_of.__getitem__, listed), np.int32, len(listed))


def _pairs_of_array(array: NDArray[Any]) -> NDArray[Any]:
    if array.size == 0:
        return np.zeros((0, 2), np.int32)
    if array.ndim != 2 or 2 not in array.shape:
        raise InputError(f"an array of pairs must have the shape (m, 2) or (2, m), and this one has {array.shape}")
    pairs = array if array.shape[1] == 2 else array.T
    if pairs.dtype.kind == "f" and not np.isfinite(pairs).all():
        raise InputError(f"pair {np.isfinite(pairs).all(axis=1).argmin()} has an end that is not a finite number")
    return pairs


def is_adjacency(source: object) -> bool:
    """Whether it gives each key a list. NetworkX's view of the edges is a mapping too, but from edges to their data."""
    return (isinstance(source, Mapping) and not isinstance(source, Set)) or is_instance(source, "pandas", "Series")


def are_index_arrays(source: object) -> bool:
    """As nonzero() gives them: the first of every pair, then the second."""
    if not isinstance(source, tuple) or len(source) != 2:
        return False
    return all(isinstance(each, np.ndarray) and each.ndim == 1 and each.dtype.kind in "iu" for each in source)


def tabulated(source: Any, ends: Any) -> Any:
    """Records, and a mapping of columns, as Columns; anything else as it is."""
    source = list(source) if isinstance(source, Iterator) else source
    return as_columns(source, ends) or source


def pairs_of(source: Any, ends: Any, use: Use) -> NDArray[Any]:
    """Labels in two columns. A mapping pairs each key with each member of its value."""
    if is_instance(source, "pandas", "DataFrame"):
        return pairs_of_frame(source, ends, use)
    if isinstance(source, Columns):
        return source.pairs(ends, use)
    if are_index_arrays(source) and len(source[0]) == len(source[1]):
        return np.column_stack(source)
    if is_instance(source, "numpy.ma", "MaskedArray") and source.mask.any():
        raise InputError("the array has masked values")
    if type(source).__module__ == "networkx.classes.reportviews" and "Edge" in type(source).__name__:
        source = map(itemgetter(0, 1), source)
    if hasattr(source, "__array__") and not is_adjacency(source):
        return _pairs_of_array(np.asarray(source))
    try:
        rows = list(map(itemgetter(1), source.items()) if is_adjacency(source) else source)
        lengths = np.fromiter(map(len, rows), np.int64, len(rows))
    except TypeError:
        raise InputError(f"a graph or a matrix cannot be made from this {type(source).__name__}") from None
    kinds = set(map(type, rows))
    if str in kinds:
        raise InputError("the input holds a string where it should hold a pair or a list")
    if not is_adjacency(source) and any(issubclass(kind, Mapping) for kind in kinds):
        raise InputError("records must come in a list")
    members = objects(chain.from_iterable(rows))
    if is_adjacency(source):
        return np.column_stack([objects(source.keys()).repeat(lengths), members])
    if np.any(lengths != 2):
        raise InputError(f"entry {np.argmax(lengths != 2)} is not a pair: {rows[np.argmax(lengths != 2)]!r}")
    return members.reshape(-1, 2)


def _are_indices(labels: NDArray[Any]) -> bool:
    if labels.dtype.kind not in "iuf" or (labels.size and (labels.min() < 0 or labels.max() >= MOST_VERTICES)):
        return False
    return labels.dtype.kind != "f" or bool(np.all(labels % 1 == 0))


def number_edges(source: Any, ends: Any, nodes: int | Iterable[Any] | None, use: Use) -> tuple[Sequence[Any], Ints]:
    """The nodes, and the places of each edge's two ends. The whole numbers of an array are their own places."""
    labels = pairs_of(source, ends, use).ravel()
    if isinstance(nodes, int | np.integer):
        places = whole_numbers(labels, f"with nodes={nodes}, the ends of the edges", int(nodes) - 1)
        return range(nodes), places
    is_array = hasattr(source, "__array__") and not is_instance(source, "pandas", "DataFrame", "Series")
    if nodes is None and (is_array or are_index_arrays(source)) and _are_indices(labels):
        return range(int(labels.max()) + 1 if labels.size else 0), int32s(labels)
    if nodes is None and not is_adjacency(source):
        return number_labels(labels)
    declared = objects(chain([] if nodes is None else nodes, source.keys() if is_adjacency(source) else []))
    distinct, places = number_labels(np.concatenate([declared, labels.astype(object)]))
    return distinct, places[len(declared) :]
