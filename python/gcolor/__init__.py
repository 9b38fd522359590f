"""Color a graph with few colors, on a GPU where there is one.

>>> result = gcolor.color(graph)
>>> result.coloring, result.num_colors, result.optimal

Colors and slots count from 0.
"""

from ._coloring import check, color, color_columns, color_edges, color_hessian, color_rows, schedule
from ._derivatives import compress, decompress, group_columns, seed_matrix
from ._errors import DeviceError, Error, GcolorWarning, ImproperError, InputError, NotFoundError, OptionError
from ._options import Options
from ._result import Milestone, Result

__all__ = [
    "DeviceError",
    "Error",
    "GcolorWarning",
    "ImproperError",
    "InputError",
    "Milestone",
    "NotFoundError",
    "OptionError",
    "Options",
    "Result",
    "check",
    "color",
    "color_columns",
    "color_edges",
    "color_hessian",
    "color_rows",
    "compress",
    "decompress",
    "group_columns",
    "schedule",
    "seed_matrix",
]


def __getattr__(name: str) -> str:
    """Gives `__version__`, which takes too long to look up at each import."""
    if name != "__version__":
        raise AttributeError(f"module 'gcolor' has no attribute {name!r}")
    from importlib.metadata import version

    return version("gcolor")
