"""The package on a GPU. CUDA starts once for a process, so a test of the order of events has a process of its own."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest

import gcolor

PRELUDE = """
import multiprocessing, networkx, gcolor

def backend(_=None, **options):
    graph = networkx.gnp_random_graph(300, 0.5, seed=1)
    result = gcolor.color(graph, generations=2, threads=64, **options)
    gcolor.check(graph, result)
    return result.statistics["backend"]

def in_child(method):
    with multiprocessing.get_context(method).Pool(1) as children:
        return children.apply_async(backend).get(120)
"""


@pytest.fixture(autouse=True, scope="module")
def gpu():
    try:
        gcolor.color([(0, 1)], backend="gpu")
    except gcolor.DeviceError as cause:
        (pytest.fail if os.environ.get("GCOLOR_REQUIRE_GPU") == "1" else pytest.skip)(f"needs a GPU: {cause}")


def printed_by(*lines):
    with open("script.py", "w") as script:
        print(PRELUDE, 'if __name__ == "__main__":', *(f"    {line}" for line in lines), sep="\n", file=script)
    return subprocess.run([sys.executable, "script.py"], stdout=subprocess.PIPE, text=True, check=True).stdout.split()


def test_threads_share_the_gpu_and_get_the_colorings_of_the_cpu(hard):
    def colored(seed, **options):
        result = gcolor.color(hard, generations=5, threads=64, seed=seed, **options)
        return result.statistics["backend"], result.coloring

    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(colored, range(4)))
    assert found == [("gpu", colored(seed, backend="cpu")[1]) for seed in range(4)]


def test_the_command_takes_the_gpu(command, hard):
    nx.write_graphml(hard, "hard.graphml")
    assert '"backend":"gpu"' in command("--json", "--generations", "1", "hard.graphml").stdout.replace(" ", "")


def test_a_forked_child_has_the_gpu_until_its_parent_takes_it():
    steps = 'print(in_child("fork"), backend(), in_child("fork"), in_child("spawn"), backend())'
    assert printed_by(steps) == ["gpu", "gpu", "cpu", "gpu", "gpu"]


def test_a_forked_child_has_the_gpu_after_a_run_that_needed_no_search():
    steps = "gcolor.color(networkx.path_graph(5000))", 'print(in_child("fork"))'
    assert printed_by(*steps) == ["gpu"]


def test_a_forked_child_takes_the_cpu_after_pytorch():
    pytest.importorskip("torch")
    assert printed_by("import torch", 'torch.ones(1, device="cuda")', 'print(in_child("fork"))') == ["cpu"]


def test_pytorch_can_start_second():
    pytest.importorskip("torch")
    steps = "print(backend())", "import torch", 'print(int(torch.ones(7, device="cuda").sum()), backend())'
    assert printed_by(*steps) == ["gpu", "7", "gpu"]


@pytest.mark.parametrize("alloc", ["slab", "malloc"])
def test_pytorch_works_before_during_and_after_a_run(hard, alloc):
    torch = pytest.importorskip("torch")
    matrix = torch.randint(2, (512, 512), device="cuda").double()
    square, stream = (matrix @ matrix).cpu(), torch.cuda.Stream()
    edges = torch.tensor(list(hard.edges)).T

    def is_unharmed():
        return torch.cuda.current_stream() == stream and torch.equal((matrix @ matrix).cpu(), square)

    during = []
    with torch.cuda.stream(stream):
        options = {"generations": 20, "threads": 256, "alloc": alloc}
        result = gcolor.color(edges, callback=lambda _now: during.append(is_unharmed()), **options)
        assert len(during) > 1 and all(during) and is_unharmed()
    assert result.statistics["backend"] == "gpu" and gcolor.check(hard, result) == 0
