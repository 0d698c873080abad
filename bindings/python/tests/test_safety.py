import math
import os
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import linkrank
from linkrank import Context, Graph, Request, rank


def test_errors_have_a_kind_and_a_cause(cpu):
    with pytest.raises(ValueError, match="77"):
        Graph(cpu, [0, 77], [1, 1], vertex_count=5)
    with pytest.raises(linkrank.InvalidArgumentError, match="damping"):
        Request(cpu, damping=math.nan)
    with pytest.raises(linkrank.IntegerOverflowError):
        rank(Graph(cpu, [0, 0], [1, 2], weights=[2**63, 2**63]), Request(cpu))
    small = Context("cpu", host_memory_limit=2**20)
    assert small.info.host_memory_limit == 2**20
    with pytest.raises(MemoryError):
        Graph(small, np.arange(2**20), np.arange(2**20))
    with pytest.raises(linkrank.NoGpuError):
        Context("gpu", gpu=999)


@pytest.mark.parametrize(("seeds", "vertex"), [([7, 3, 7], 7), ([0, 0], 0), ([-1], None)])
def test_an_error_gives_its_vertex(cpu, seeds, vertex):
    with pytest.raises(linkrank.InvalidArgumentError) as caught:
        Request(cpu, seeds=linkrank.Seeds(seeds))
    assert caught.value.vertex == vertex


def test_what_c_would_misread_is_refused(cpu):
    with pytest.raises(ValueError, match="threads is 4294967297"):
        Context(threads=2**32 + 1)
    with pytest.raises(ValueError, match="max_iterations is -1"):
        Request(cpu, max_iterations=-1)
    with pytest.raises(ValueError, match="one of"):
        Context("cuda")
    with pytest.raises(TypeError, match="expected a Graph, not Context"):
        rank(cpu, Request(cpu))
    with pytest.raises(TypeError, match="Seeds"):
        Request(cpu, seeds=[0, 1])
    with pytest.raises(ValueError, match="31 bytes"):
        linkrank.verify_proof(bytes(31), leaves=1, index=0, value=0, hashes=[])


def test_memory_is_estimated_and_given_back():
    context = Context("cpu")
    with Graph(context, [0, 1], [1, 2]):
        assert 0 < context.info.host_bytes <= linkrank.estimate_memory("plain", vertices=3, links=2)
    Graph(context, [0, 1], [1, 2])
    context.trim()
    assert context.info.host_bytes == 0


def test_a_traceback_does_not_keep_a_closed_graph():
    context = Context("cpu")
    request = Request(context, seeds=None)
    with (
        pytest.raises(linkrank.IntegerOverflowError) as caught,
        Graph(context, [0, 0], [1, 2], weights=[2**63, 2**63]) as graph,
    ):
        rank(graph, request)
    assert caught.tb is not None
    assert context.info.host_bytes == 0


def test_iterators_are_read_once(cpu):
    tree = linkrank.Tree(cpu, [5, 6, 7])
    hashes = iter(tree.prove(1).hashes)
    assert linkrank.verify_proof(tree.info.root, leaves=3, index=1, value=6, hashes=hashes)
    assert linkrank.Strings.encode(iter("ab")).decode() == ["a", "b"]


def test_handles_close_in_any_order():
    with Context("cpu") as context:
        graph, request = Graph(context, [0], [1]), Request(context)
    context.close()
    assert len(rank(graph, request)) == 2
    with pytest.raises(ValueError, match="Context is closed"):
        Request(context)


def test_another_thread_watches_closes_and_cancels(context, graph):
    # Rank goes round the cycle, and at this damping takes years to settle.
    request = Request(context, damping=1 - 1e-15, max_iterations=2**64 - 1)
    progress = linkrank.Progress()

    def wait_for(iterations):
        while progress.info.iterations < iterations and not running.done():
            time.sleep(0.001)

    with ThreadPoolExecutor() as pool:
        running = pool.submit(rank, graph, request, progress=progress)
        wait_for(1)
        graph.close()
        request.close()
        wait_for(progress.info.iterations + 10)
        progress.cancel()
    assert isinstance(running.exception(), linkrank.CancelledError)
    assert progress.info.phase == "iterate"


def test_a_missing_library_is_explained(tmp_path):
    environment = {**os.environ, "LINKRANK_LIBRARY": str(tmp_path / "absent.so")}
    command = [sys.executable, "-c", "import linkrank"]
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert "absent.so" in ended.stderr
    assert "set LINKRANK_LIBRARY" in ended.stderr


def test_a_forked_child_is_told_and_ends_cleanly():
    program = textwrap.dedent("""
        import linkrank, os
        context = linkrank.Context("cpu", threads=4)
        linkrank.Graph(context, range(10**5), range(10**5))
        if os.fork() == 0:
            linkrank.Request(context)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """)
    command = [sys.executable, "-c", program]
    ended = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)
    assert ended.stdout == "1\n"
    assert "Context was made before a fork" in ended.stderr
