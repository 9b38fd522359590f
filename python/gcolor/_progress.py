"""A progress bar on one line, which a terminal and a notebook both redraw after a carriage return."""

from __future__ import annotations

import sys
import time

from ._result import Milestone

CELLS = 20
SECONDS_BETWEEN_LINES = 0.1


class ProgressBar:
    def __init__(self, time_limit: float | None, counts_clashes: bool) -> None:
        # A notebook shows standard error as if it were a failure.
        self._stream = sys.stdout if type(sys.stdout).__module__.startswith("ipykernel.") else sys.stderr
        self._time_limit = time_limit
        self._counts_clashes = counts_clashes
        self._next_line = 0.0
        self._width = 0

    def _line(self, now: Milestone) -> str:
        if now.num_colors == 0:
            state = "no coloring yet"
        elif self._counts_clashes:
            state = f"clashes of weight {now.clashes}"
        else:
            state = f"{now.num_colors} colors, lower bound {now.lower_bound}"
        if not self._time_limit:
            return f"{now.seconds:.1f} s: {state}"
        filled = min(CELLS, round(CELLS * now.seconds / self._time_limit))
        return f"[{'#' * filled:.<{CELLS}}] {now.seconds:.1f} of {self._time_limit:g} s: {state}"

    def show(self, now: Milestone, end: str = "") -> None:
        if not end and time.monotonic() < self._next_line:
            return
        self._next_line = time.monotonic() + SECONDS_BETWEEN_LINES
        line = self._line(now).ljust(self._width)
        self._width = len(line)
        print(f"\r{line}", end=end, file=self._stream, flush=True)
