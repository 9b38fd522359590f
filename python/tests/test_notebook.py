"""Cells in a real IPython kernel, with the messages that a notebook gets from it."""

import pytest
from jupyter_client.manager import KernelManager

AMPLE = 120


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    manager = KernelManager(transport="ipc", ip="kernel")
    manager.start_kernel()
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(AMPLE)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_an_interrupted_cell_shows_its_bar_and_its_picture(kernel):
    manager, client = kernel
    streams, shown = {}, []

    def take(message):
        content = message["content"]
        if message["msg_type"] == "execute_result":
            shown.append(content["data"])
        elif message["msg_type"] == "stream":
            if not streams:
                manager.interrupt_kernel()
            streams[content["name"]] = streams.get(content["name"], "") + content["text"]

    cell = f"""import gcolor, networkx
gcolor.color(networkx.gnp_random_graph(300, 0.5, seed=1), time_limit={AMPLE}, progress=True)"""
    assert client.execute_interactive(cell, output_hook=take, timeout=2 * AMPLE)["content"]["status"] == "ok"
    assert streams["stdout"].startswith("\r[") and f"of {AMPLE} s: " in streams["stdout"]
    assert "stopped by Ctrl-C" in streams["stderr"]
    assert "<svg" in shown[0]["text/html"] and "300 nodes in" in shown[0]["text/plain"]
