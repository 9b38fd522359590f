"""Sparse Jacobians and Hessians from few products."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._coloring import color_columns
from ._entries import Entries
from ._errors import InputError
from ._inputs import are_labeled_pairs, is_sparse
from ._library import Ints
from ._options import Options
from ._result import Result
from ._tables import is_instance, tabulated

if TYPE_CHECKING:
    import scipy.sparse


def group_columns(matrix: Any, **options: Unpack[Options]) -> Ints:
    """The group of each column, from 0, as SciPy's finite differences take it: sparsity=(matrix, groups)."""
    matrix = tabulated(matrix, options.get("ends"))
    result = color_columns(matrix, **options)
    if are_labeled_pairs(matrix) and list(result.items) != list(range(len(result.array))):
        raise InputError("groups go by position, so the columns must be all of 0 to n - 1; give a sparse matrix")
    return result.array


def _entries_of(result: Result) -> Entries:
    if not isinstance(result, Result) or result._entries is None:
        raise InputError("this needs a result of color_columns, color_rows or color_hessian, without clashes")
    return result._entries


def seed_matrix(result: Result) -> NDArray[np.float64]:
    """A column for each color, which is 1 at the items of that color: the vectors to multiply by."""
    if not isinstance(result, Result):
        raise InputError(f"this needs a result, as of color_columns, and was given a {type(result).__name__}")
    seeds = np.zeros((len(result.array), result.num_colors))
    seeds[np.arange(len(result.array)), result.array] = 1
    return seeds


def _is_one_triangle(matrix: Any) -> bool:
    rows, columns = matrix.nonzero()
    return bool(np.all(rows >= columns) or np.all(rows <= columns))


def compress(matrix: Any, result: Result) -> NDArray[Any]:
    """The matrix times `seed_matrix` or, where the rows are colored, its transpose times the matrix.

    The matrix may be sparse, dense or a LinearOperator. A Hessian may be given as one triangle.
    """
    entries, seeds = _entries_of(result), seed_matrix(result)
    is_operator = is_instance(matrix, "scipy.sparse.linalg", "LinearOperator")
    if not is_sparse(matrix) and not is_operator:
        matrix = np.asarray(matrix)
    if matrix.shape != entries.shape:
        raise InputError(f"the matrix has the shape {matrix.shape}, and the one that was colored {entries.shape}")
    if entries.kind == "row":
        return np.asarray(matrix.T @ seeds).T
    products = np.asarray(matrix @ seeds)
    if entries.kind == "hessian" and not is_operator and _is_one_triangle(matrix):
        products = products + (np.asarray(matrix.T @ seeds) - matrix.diagonal()[:, None] * seeds)
    return products


def decompress(compressed: ArrayLike, result: Result) -> scipy.sparse.csr_array:
    """The sparse matrix that `compress` was given; a Hessian has both triangles and the whole diagonal. Needs SciPy."""
    import scipy.sparse

    entries, products = _entries_of(result), np.asarray(compressed)
    rows, columns = entries.shape
    shape = (result.num_colors, columns) if entries.kind == "row" else (rows, result.num_colors)
    if products.shape != shape:
        raise InputError(f"the compressed matrix must have the shape {shape}, and this one has {products.shape}")
    return scipy.sparse.csr_array((products[entries.compressed_places], entries.places), shape=entries.shape)
