import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def hard():
    """No run on it ends by itself."""
    return nx.gnp_random_graph(300, 0.5, seed=1)


@pytest.fixture
def command():
    """The gcolor that was installed with the package."""

    def run(*arguments):
        program = Path(sys.executable).with_name("gcolor")
        return subprocess.run([program, *arguments], capture_output=True, text=True, check=False)

    return run
