"""Signals, threads, processes and progress. No test is timed: where one fails, a run without a limit goes on."""

import json
import math
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest

import gcolor

AMPLE = 120


@pytest.fixture
def heeding_ctrl_c():
    """A shell starts a background job with SIGINT ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_keeps_the_best_result(hard, heeding_ctrl_c):
    with pytest.warns(gcolor.GcolorWarning, match="Ctrl-C"):
        result = gcolor.color(hard, time_limit=AMPLE, callback=once(lambda: os.kill(os.getpid(), signal.SIGINT)))
    assert result.stop == "signal" and gcolor.check(hard, result) == 0


def test_ctrl_c_does_not_wait_for_a_first_coloring(hard, heeding_ctrl_c, monkeypatch):
    may_color, has_ended = threading.Event(), threading.Event()

    def slow_to_start(*arguments):
        os.kill(os.getpid(), signal.SIGINT)
        may_color.wait(AMPLE)
        attempt(*arguments)
        has_ended.set()

    attempt = gcolor._run.attempt
    monkeypatch.setattr(gcolor._run, "attempt", slow_to_start)
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        gcolor.color(hard, time_limit=math.inf)
    assert not has_ended.is_set()
    may_color.set()
    for abandoned in set(threading.enumerate()) - before:
        abandoned.join(AMPLE)
    assert has_ended.is_set()


def once(action):
    waiting = [action]
    return lambda _now: waiting.pop()() if waiting else None


def test_a_callback_can_end_the_run_or_fail(hard):
    before = threading.active_count()
    assert gcolor.color(hard, time_limit=math.inf, callback=lambda now: now.num_colors < 38).stop == "signal"
    with pytest.raises(ZeroDivisionError):
        gcolor.color(hard, time_limit=AMPLE, callback=lambda now: now.num_colors / 0)
    assert threading.active_count() == before


def test_python_goes_on_while_the_solver_runs(hard):
    has_begun, has_counted = threading.Event(), threading.Event()

    def watch(_now):
        has_begun.set()
        return has_counted.wait(AMPLE)

    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(gcolor.color, hard, time_limit=AMPLE, callback=watch)
        assert has_begun.wait(AMPLE) and not run.done()
        has_counted.set()
        assert run.result().stop == "signal"


def colored(seed):
    return gcolor.color(nx.gnp_random_graph(90, 0.5, seed=seed), generations=3, threads=4, backend="cpu")


def test_threads_and_forked_children_get_the_same_colorings():
    alone = [colored(seed).coloring for seed in range(4)]
    with ThreadPoolExecutor(4) as threads:
        assert [result.coloring for result in threads.map(colored, range(4))] == alone
    with multiprocessing.get_context("fork").Pool(2) as children:
        assert [result.coloring for result in children.map(colored, range(4))] == alone


def test_a_pickled_result_keeps_its_numbers():
    matrix = [[1.0, 0, 2], [0, 3, 0]]
    result = gcolor.color_columns(matrix)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.coloring, copy.history, copy.clique) == (result.coloring, result.history, result.clique)
    assert gcolor.decompress(gcolor.compress(matrix, copy), copy).toarray().tolist() == matrix
    with pytest.raises(gcolor.Error, match="before it is pickled"):
        copy.draw()


def test_the_default_limit_and_the_progress_bar(hard, capsys):
    result = gcolor.color(hard, progress=True)
    last = capsys.readouterr().err.split("\r")[-1]
    assert result.stop == "time" and f"of 1 s: {result.num_colors} colors, lower bound {result.lower_bound}" in last
    assert result.history == sorted(result.history) and result.history[-1][1:3] == (
        result.num_colors,
        result.lower_bound,
    )
    assert result.statistics["moves"] > 0 and result.statistics["device"]


def test_the_command_verifies_what_python_saves(command):
    graph = nx.relabel_nodes(nx.mycielski_graph(5), lambda node: f"node {node}")
    nx.write_graphml(graph, "graph.graphml")
    result = gcolor.color(graph, time_limit=AMPLE)
    for name in "result.sol", "result.csv", "result.json":
        result.save(name)
        verdict = command("verify", "graph.graphml", name)
        assert verdict.returncode == 0 and "23 vertices in 5 colors" in verdict.stdout
    assert "optimal: the Mycielski tower" in verdict.stdout
    with open("result.json") as saved:
        assert json.load(saved)["version"] == gcolor.__version__
    with pytest.raises(gcolor.OptionError, match="not written as .xlsx"):
        result.save("result.xlsx")
    with pytest.raises(OSError, match="cannot write"):
        result.save("absent/result.sol")


def test_only_numpy_is_imported():
    script = "import sys, gcolor; gcolor.color([(1, 2)]); print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in loaded and not {"scipy", "pandas", "networkx", "igraph", "rustworkx"} & set(loaded)
