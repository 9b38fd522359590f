"""The two columns of a table that hold its pairs. A table that would give the wrong pairs is refused."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError

# What the pairs are taken for: a graph's edges, those of a timetable's graph, or a matrix's rows and columns.
Use = Literal["edges", "clashes", "entries"]

SAMPLED_ROWS = 2048
_NOUN = r"s?[ _-]?(id|name|code|number|no|node|vertex)?"
_FIRST_END = re.compile(rf"(source|src|from|origin|row|student){_NOUN}", re.IGNORECASE)
_SECOND_END = re.compile(rf"(target|dst|to|destination|col|column|exam|course){_NOUN}", re.IGNORECASE)
_STUDENT = re.compile(rf"student{_NOUN}", re.IGNORECASE)
_ALIKE = re.compile(r"(?P<stem>.{2,})(1\n(?P=stem)2|a\n(?P=stem)b)", re.IGNORECASE)
_NODE_AND_ATTRIBUTE = re.compile(r"(.*id|node|vertex|code)\n(label|name|title|color|class|group|type)", re.IGNORECASE)
_LIST_SEPARATOR = re.compile(r"\s*[,;|\n]\s*")


def _matching(role: re.Pattern[str], headings: Iterable[Any]) -> list[Any]:
    return [heading for heading in headings if role.fullmatch(str(heading))]


def has_known_ends(headings: Sequence[Any]) -> bool:
    return len(_matching(_FIRST_END, headings)) == len(_matching(_SECOND_END, headings)) == 1


def _named_by(ends: Any) -> list[Any]:
    return [] if ends is None else ends.split(",") if isinstance(ends, str) else list(ends)


def _doubt_headings(first: Any, second: Any, use: Use) -> None:
    both, way_out = f"{first}\n{second}", f"ends=({first!r}, {second!r}) takes them as they are"
    if use == "entries" and _ALIKE.fullmatch(both):
        raise InputError(f"{first!r} and {second!r} are of one kind, as the ends of edges are; see color. Or {way_out}")
    if use != "entries" and _NODE_AND_ATTRIBUTE.fullmatch(both):
        raise InputError(f"this looks like a table of nodes and their attributes; give that of the edges. Or {way_out}")
    if use == "clashes" and _STUDENT.fullmatch(str(first)) and _SECOND_END.fullmatch(str(second)):
        raise InputError(f"the students would get slots too; see schedule. Or {way_out}")


def choose_ends(headings: Sequence[Any], ends: Any, use: Use) -> list[Any]:
    if ends is not None:
        named = _named_by(ends)
        if len(named) != 2 or any(heading not in headings for heading in named):
            raise InputError(f"ends={ends!r} must name two of the table's columns, {_some_of(headings)}")
        return named
    first, second = _matching(_FIRST_END, headings), _matching(_SECOND_END, headings)
    if has_known_ends(headings):
        chosen = first + second
    elif len(headings) == 2:
        chosen = list(headings[::-1] if first == headings[1:] or second == headings[:1] else headings)
    else:
        as_matrix = "give `table != 0`" if use == "entries" else "its rows need the labels of its columns"
        raise InputError(
            f"the table has the columns {_some_of(headings)}; name the two to use, as in ends=(a, b). "
            f"If it is a matrix, {as_matrix}"
        )
    _doubt_headings(chosen[0], chosen[1], use)
    return chosen


def _some_of(headings: Sequence[Any]) -> str:
    return f"{headings[:8]} and {len(headings) - 8} more" if len(headings) > 8 else str(headings)


def _doubt_lists(pairs: NDArray[Any]) -> None:
    """The parts of one name, as in "Lind, Eva", are no names themselves. Where no first cell comes twice, a row has
    no other way to give several, so it is enough that other cells have those parts too."""
    heads, cells = pairs[:SAMPLED_ROWS].T.tolist()
    parts_of = {cell: _LIST_SEPARATOR.split(cell.strip("[]{} ")) for cell in cells if isinstance(cell, str)}
    lists = {cell: parts for cell, parts in parts_of.items() if len(parts) > 1}
    known = set(map(str, heads)) | parts_of.keys()
    if len(set(map(str, heads))) == len(heads):
        known |= {part for part, uses in Counter(chain.from_iterable(lists.values())).items() if uses > 1}
    evident = [cell for cell, parts in lists.items() if known.issuperset(parts) and cell not in heads]
    if 2 * len(evident) > len(lists):
        raise InputError(
            f"the cell {evident[0]!r} seems to list several names; give each its own row, with str.split and explode"
        )


def doubt_spellings(labels: Sequence[Any]) -> None:
    """pandas gives each column of a file its own type, and keeps the spaces after a comma."""
    first_of: dict[str, Any] = {}
    for label in labels:
        text = str(int(label) if isinstance(label, float) and label.is_integer() else label).strip()
        if (first := first_of.setdefault(text, label)) is not label:
            raise InputError(
                f"the table has both {first!r} and {label!r}, which seem to be one; give its columns one type and "
                "strip their spaces, as read_csv does with dtype=str and skipinitialspace=True"
            )


def pairs_of_frame(frame: Any, ends: Any, use: Use) -> NDArray[Any]:
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    could_be_ends = [*_matching(_FIRST_END, levels), *_matching(_SECOND_END, levels), *_named_by(ends)]
    if len(frame.columns) < 2 or any(name in could_be_ends for name in levels):
        frame = frame.reset_index(levels)
    chosen = frame[choose_ends(list(frame.columns), ends, use)]
    if chosen.shape[1] != 2:
        raise InputError(f"the table repeats a heading: {list(chosen.columns)}")
    missing = chosen.isna().to_numpy().any(axis=1)
    if missing.any():
        raise InputError(f"row {frame.index[missing.argmax()]} of the table lacks one of {list(chosen.columns)}")
    kind, other = chosen.dtypes  # a type common to two others could round large numbers
    is_plain = isinstance(kind, np.dtype) and kind.kind in "iuf" and kind == other
    pairs: NDArray[Any] = (chosen if is_plain else chosen.astype(object)).to_numpy()
    if not is_plain:
        _doubt_lists(pairs)
    return pairs


def is_table_of_columns(source: Mapping[Any, Any], ends: Any) -> bool:
    """As {"source": [...], "target": [...]} is, rather than a mapping from each node to its neighbors."""
    if ends is not None:
        return True
    is_headed = len(source) <= SAMPLED_ROWS and has_known_ends(list(source))
    return is_headed and len({len(column) if hasattr(column, "__len__") else -1 for column in source.values()}) == 1
