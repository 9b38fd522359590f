"""One call of the solver. It has a thread of its own, so that signals and the caller's code stay on the caller's."""

from __future__ import annotations

import ctypes
import math
import queue
import threading

from ._errors import Error, in_python_terms, warn
from ._library import EVENT_COLORING, EVENT_NOTE, EVENT_TICK, Callback, Handle, attempt, call, decoded
from ._options import Options, time_limit_of
from ._problem import Problem
from ._progress import ProgressBar
from ._result import Milestone, Result

# Another thread may be the one that takes a signal, and that does not wake a sleeper.
POLL_SECONDS = 0.05
# How long Ctrl-C waits for a first coloring, which the library always finishes.
GRACE_SECONDS = 0.5
_ENDED = None


def _milestone_of(result: int | Handle) -> Milestone:
    return Milestone(*(call(f"result_{name}", result) for name in ("seconds", "colors", "lower_bound", "clashes")))


def _bar_for(given: Options) -> ProgressBar:
    limit = time_limit_of(given)
    is_known = limit is not None and not isinstance(limit, str) and math.isfinite(limit)
    return ProgressBar(float(limit or 0) if is_known else None, bool(given.get("slots")))


class _Run:
    def __init__(self, problem: Problem, given: Options) -> None:
        initial = given.get("initial")
        self._problem = problem
        self._initial = None if initial is None else problem.colors_from_one(initial, "initial")
        self._callback = given.get("callback")
        self._bar = _bar_for(given) if given.get("progress") else None
        self._events: queue.SimpleQueue[tuple[int, Milestone] | None] = queue.SimpleQueue()
        self.must_stop = False
        self.has_ended = False
        self.has_coloring = threading.Event()
        self.notes: list[str] = []
        self.handle: Handle | None = None
        self.failure: Error | None = None

    def _on_event(self, event: int, so_far: int, _user: int) -> int:
        if event == EVENT_COLORING:
            self.has_coloring.set()
        if event == EVENT_NOTE:
            self.notes.append(in_python_terms(decoded(call("result_note", so_far))))
        elif self._bar or (self._callback and event != EVENT_TICK):
            self._events.put((event, _milestone_of(so_far)))
        return self.must_stop

    def solve(self) -> None:
        address, problem = ctypes.c_void_p(), self._problem
        watcher = Callback(self._on_event)
        try:
            attempt("solve_from", problem.graph, problem.options, self._initial, watcher, None, ctypes.byref(address))
        except Error as failure:
            self.failure = failure
        finally:
            if address:
                self.handle = Handle("result", address)
            self.has_ended = True
            self._events.put(_ENDED)

    def attend(self) -> None:
        """Until the solver has ended, and its events are passed on."""
        while not (self.has_ended and self._events.empty()):
            try:
                news = self._events.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            if news is _ENDED:
                break
            event, now = news
            if self._bar:
                self._bar.show(now)
            if self._callback and event != EVENT_TICK and not self.must_stop and self._callback(now):
                self.must_stop = True
        if self._bar and self.handle:
            self._bar.show(_milestone_of(self.handle), end="\n")


def solve(problem: Problem, given: Options, keeps_interrupted: bool = True) -> Result:
    """Ctrl-C gives the best result so far, if there is one and `keeps_interrupted`. A second one does not wait."""
    run = _Run(problem, given)
    worker = threading.Thread(target=run.solve, name="gcolor", daemon=True)
    is_interrupted = False
    try:
        worker.start()
        try:
            run.attend()
        except KeyboardInterrupt:
            run.must_stop = is_interrupted = True
            if not run.has_coloring.wait(GRACE_SECONDS):
                raise
            run.attend()
            if not keeps_interrupted:
                raise
    except Exception:
        run.must_stop = True
        if worker.is_alive():
            worker.join()
        raise
    finally:
        run.must_stop = True
    worker.join()
    result = Result(problem, run.handle, run.notes) if run.handle else None
    if run.failure:
        run.failure.result = result
        raise run.failure
    assert result is not None
    if is_interrupted:
        warn("stopped by Ctrl-C; this is the best result so far")
    return result
