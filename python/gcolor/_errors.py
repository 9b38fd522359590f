"""The library's failures as exceptions, in Python's terms."""

from __future__ import annotations

import re
import sys
import warnings
from types import FrameType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._result import Result


class Error(Exception):
    """Any failure of gcolor. `result` is the best coloring so far, where a run had found one."""

    result: Result | None = None


class InputError(Error, ValueError):
    """A graph, a file or a coloring is unusable, or the allowed colors or the capacity cannot be met."""


class OptionError(Error, ValueError):
    """An option is unknown or out of range, or excludes another."""


class DeviceError(Error, RuntimeError):
    """No GPU is usable though one was demanded, or CUDA failed."""


class ImproperError(Error, ValueError):
    """A coloring failed its check."""


class NotFoundError(Error, RuntimeError):
    """The run ended before any coloring met the allowed colors and the capacity."""


class OutOfMemoryError(Error, MemoryError):
    """The host or the device has too little memory."""


class OutputError(Error, OSError):
    """A file could not be written."""


class GcolorWarning(UserWarning):
    """Something in the input or the result that deserves a look."""


_BY_STATUS = (InputError, OptionError, OutOfMemoryError, DeviceError, OutputError, ImproperError, NotFoundError)
_FLAG = re.compile(
    r"(?<![^ (])--(time-limit|patience|generations|colors|seed|distance|balance|slots|capacity|fixed|sizes|weights|ends"
    r"|format|header|encoding|ignore-edge-count|color-edges|color-columns|color-rows|star|backend|device|jobs|threads"
    r"|lanes|alloc|heap-size|build|search|extract|no-pheromone)\b"
    r"(?: (yes|no|\d+(?:,\d+)?|edges|adjacency|groups|matrix|metis)\b)?"
)


def _keyword_of(flag: re.Match[str]) -> str:
    name, value = flag[1].replace("-", "_"), flag[2]
    if value is None:
        return name
    is_number = value.isdigit() and name != "weights"
    return f"{name}={value if is_number else {'yes': 'True', 'no': 'False'}.get(value, repr(value))}"


def in_python_terms(message: str) -> str:
    """The library speaks of flags, which are keywords here."""
    return _FLAG.sub(_keyword_of, message)


def error_of(status: int, message: str) -> Error:
    return _BY_STATUS[status - 1](in_python_terms(message))


def warn(message: str) -> None:
    """Points at the caller's line, however deep in the package the cause is."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, GcolorWarning, stacklevel=level)
