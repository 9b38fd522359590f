"""The two columns of a table that hold its pairs. Unless `ends` names them, one that looks misread is refused."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set, Sized
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

# What the pairs are taken for: a graph's edges, those of a timetable's graph, or a matrix's rows and columns.
Use = Literal["edges", "clashes", "entries"]

SAMPLED_ROWS = 2048
_STUDENT, _EXAM = "student", "exam|course"
_KNOWN_ENDS = (
    ("source|src", "target|dst|destination"),
    ("from", "to"),
    ("origin", "destination"),
    (_STUDENT, _EXAM),
    ("row", "col|column"),
)
_NODE_AND_ATTRIBUTE = re.compile(r"(id|node[ _]?id|node|vertex)\n(label|name|title|color|class|type)", re.IGNORECASE)
_LIST_SEPARATOR = re.compile(r"\s*[,;|\n]\s*")
_AS_MATRIX = "give it as booleans, such as table.fillna(0) != 0, with the rows' labels in its index"


def _matching(words: str, headings: Iterable[Any]) -> list[Any]:
    role = re.compile(rf"({words})s?[ _-]?(id|name|code|number|no|node|vertex)?", re.IGNORECASE)
    return [heading for heading in headings if role.fullmatch(str(heading))]


def _known_ends(headings: Sequence[Any]) -> list[Any] | None:
    for first, second in ([_matching(words, headings) for words in kind] for kind in _KNOWN_ENDS):
        if first and second:
            return [first[0], second[0]]
    return None


def _named_by(ends: Any) -> list[Any]:
    return [] if ends is None else ends.split(",") if isinstance(ends, str) else list(ends)


def _some_of(headings: Sequence[Any]) -> str:
    return f"{headings[:8]} and {len(headings) - 8} more" if len(headings) > 8 else str(headings)


def _choose_ends(headings: Sequence[Any], ends: Any, use: Use) -> list[Any]:
    if ends is not None:
        named = _named_by(ends)
        if len(named) != 2 or any(heading not in headings for heading in named):
            raise InputError(f"ends={ends!r} must name two of the table's columns, {_some_of(headings)}")
        return named
    if known := _known_ends(headings):
        return known
    if len(headings) != 2:
        raise InputError(
            f"the table has the columns {_some_of(headings)}; name the two to use, as in ends=(a, b). If it is a "
            f"matrix, {_AS_MATRIX if use == 'entries' else 'its rows need the labels of its columns'}"
        )
    first, second = (_matching("|".join(words), headings) for words in zip(*_KNOWN_ENDS, strict=True))
    return list(headings[::-1] if first == headings[1:] or second == headings[:1] else headings)


def _doubt_headings(first: Any, second: Any, use: Use) -> str | None:
    if use == "entries" and all(re.search(_EXAM, str(each), re.IGNORECASE) for each in (first, second)):
        return f"{first!r} and {second!r} both seem to be exams; if each row is a clash, see color"
    if use != "entries" and _NODE_AND_ATTRIBUTE.fullmatch(f"{first}\n{second}"):
        return "this looks like a table of nodes and their attributes; give that of the edges"
    if use == "clashes" and _matching(_STUDENT, [first]) and _matching(_EXAM, [second]):
        return "the students would get slots too; see schedule"
    return None


def _parts_of(cell: Any) -> list[Any]:
    if isinstance(cell, str):
        return [part.strip("'\"") for part in _LIST_SEPARATOR.split(cell.strip("[]{}() "))]
    return list(map(str, cell)) if isinstance(cell, tuple | Set) else [cell]


def _doubt_lists(heads: list[Any], cells: list[Any], use: Use) -> str | None:
    """The parts of one name, as in "Lind, Eva", are no names themselves. But enrollments that have no head twice can
    only clash through lists, so there it is enough that cells share a part."""
    sampled = dict.fromkeys(cell for cell in cells[:SAMPLED_ROWS] if use == "entries" or isinstance(cell, str))
    parts_of = {cell: _parts_of(cell) for cell in sampled}
    lists = {cell: parts for cell, parts in parts_of.items() if len(parts) > 1}
    if not lists:
        return None
    names = set(map(str, [*sampled, *(heads[:SAMPLED_ROWS] if use != "entries" else [])]))
    evident = [cell for cell, parts in lists.items() if names.issuperset(parts)]
    if use == "entries" and len(set(heads)) == len(heads):
        uses = Counter(chain.from_iterable(map(set, parts_of.values())))
        evident = [cell for cell, parts in lists.items() if any(uses[part] > 1 for part in parts)]
    if len(evident) < 2 or 2 * len(evident) <= len(lists):
        return None
    return f"the cell {evident[0]!r} seems to list several names; give each of them a row"


def _doubt_spellings(cells: list[Any]) -> str | None:
    """pandas gives each column of a file its own type, and keeps the spaces around a comma."""
    labels = dict.fromkeys(cells)
    has_numbers = set(map(type, labels)) != {str}
    for label in labels:
        if not isinstance(label, str):
            continue
        other: Any = label.strip()
        if has_numbers:
            with suppress(ValueError):
                other = float(label)
        if other != label and other in labels:
            twin = next(each for each in labels if each == other)
            return f"the table has both {label!r} and {twin!r}; read its columns with dtype=str, and strip their spaces"
    return None


def _doubt_cells(pairs: NDArray[Any], use: Use) -> str | None:
    first, second = pairs.T.tolist()
    try:
        listed = _doubt_lists(first, second, use) or _doubt_lists(second, first, use)
        if use == "entries":
            return listed or _doubt_spellings(first) or _doubt_spellings(second)
        return listed or _doubt_spellings(first + second)
    except TypeError as cause:
        raise InputError(f"a cell must be one name, which is hashable: {cause}") from None


def _unless_in_doubt(pairs: NDArray[Any], headings: Sequence[Any], use: Use, doubt: str | None = None) -> NDArray[Any]:
    doubt = doubt or _doubt_headings(headings[0], headings[1], use)
    if doubt := doubt or (_doubt_cells(pairs, use) if pairs.dtype == object else None):
        raise InputError(f"{doubt}. Or give ends={tuple(headings)!r}, which takes these columns as they are")
    return pairs


def _with_ends_in_columns(frame: Any, ends: Any) -> Any:
    headings, levels = list(frame.columns), [name for name in frame.index.names if name is not None]
    is_end = _known_ends(headings) is None and _known_ends([*levels, *headings]) is not None
    is_named = any(name in levels and name not in headings for name in _named_by(ends))
    is_needed = is_named or (levels and len(headings) < 2) or (ends is None and is_end)
    return frame.reset_index(allow_duplicates=True) if is_needed else frame


def pairs_of_frame(frame: Any, ends: Any, use: Use) -> NDArray[Any]:
    is_crosstab = frame.index.name is not None and frame.columns.name is not None
    frame = _with_ends_in_columns(frame, ends)
    headings = _choose_ends(list(frame.columns), ends, use)
    chosen = frame[headings]
    if chosen.shape[1] != 2:
        raise InputError(f"the table repeats a heading: {list(chosen.columns)}")
    missing = chosen.isna().to_numpy().any(axis=1)
    if missing.any():
        raise InputError(f"row {frame.index[missing.argmax()]} of the table lacks one of {list(chosen.columns)}")
    kind, other = chosen.dtypes  # a type common to two others could round large numbers
    is_plain = isinstance(kind, np.dtype) and kind.kind in "iuf" and kind == other
    pairs: NDArray[Any] = (chosen if is_plain else chosen.astype(object)).to_numpy()
    if ends is not None:
        return pairs
    is_matrix = is_crosstab and is_plain and use == "entries" and _known_ends(headings) is None
    return _unless_in_doubt(pairs, headings, use, f"this looks like a matrix; {_AS_MATRIX}" if is_matrix else None)


class Columns:
    """A table without pandas."""

    def __init__(self, by_heading: dict[Any, Sequence[Any]]) -> None:
        self._by_heading = by_heading

    def take(self, heading: str) -> Sequence[Any]:
        if heading not in self._by_heading:
            raise InputError(f"the table has no column {heading!r}")
        return self._by_heading.pop(heading)

    def pairs(self, ends: Any, use: Use) -> NDArray[Any]:
        headings = _choose_ends(list(self._by_heading), ends, use)
        first, second = (np.fromiter(self._by_heading[heading], object) for heading in headings)
        if len(first) != len(second):
            raise InputError(f"the column {headings[0]!r} has {len(first)} values, and {headings[1]!r} {len(second)}")
        pairs = np.column_stack([first, second])
        return pairs if ends is not None else _unless_in_doubt(pairs, headings, use)


def as_columns(source: Any, ends: Any) -> Columns | None:
    """From a list of records, or a mapping of columns. Where a mapping's keys are nodes, its lists name them too."""
    if isinstance(source, list) and source and isinstance(source[0], Mapping):
        try:
            return Columns({heading: list(map(itemgetter(heading), source)) for heading in source[0]})
        except (KeyError, TypeError):
            raise InputError(f"a record lacks one of {_some_of(list(source[0]))}") from None
    if not isinstance(source, dict) or len(source) > SAMPLED_ROWS or (ends is None and not _known_ends(list(source))):
        return None
    if not all(isinstance(column, Sized) for column in source.values()) or len(set(map(len, source.values()))) != 1:
        return None
    if ends is None and any(isinstance(cell, str) and cell in source for cell in chain.from_iterable(source.values())):
        return None
    return Columns({name: list(cells.values() if isinstance(cells, dict) else cells) for name, cells in source.items()})
