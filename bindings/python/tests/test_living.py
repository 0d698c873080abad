import gzip
import io
import os
import re
import signal
from pathlib import Path

import numpy as np
import pytest

import linkrank


def pairs(graph):
    return sorted(zip(*(column.tolist() for column in graph.links()[:2]), strict=True))


def snapshot(handle):
    handle.save(file := io.BytesIO())
    return file.getvalue()


def test_links_go_and_the_old_graph_stays(graph):
    fewer = graph.remove([0, 0, 9], [1, 3, 9])
    assert (pairs(fewer), fewer.removed) == ([(1, 2), (2, 0), (3, 2)], 1)
    replaced = graph.replace_out_links([0, 3], [3, 3], [2, 5])
    assert (pairs(replaced), replaced.removed) == ([(1, 2), (2, 0), (3, 2), (3, 5)], 1)
    moderated = graph.remove_all(vertices=[2])
    assert (pairs(moderated), moderated.removed, moderated.info.vertices) == ([(0, 1)], 3, 4)
    assert (len(pairs(graph)), graph.removed) == (4, 0)
    assert graph.remove([], []).replace_out_links([], [], []).info == graph.info


def test_an_account_s_links_go(context):
    graph = linkrank.Graph(context, [0, 0, 1], [1, 1, 0], accounts=[0, 1, 1])
    assert graph.remove([0], [1], accounts=[1]).removed == 1
    assert graph.remove([0], [1]).removed == 2
    assert graph.remove_all(accounts=[1]).links()[2].tolist() == [0]


def test_each_kind_of_handle_comes_back_from_a_path_and_from_a_file(context, graph, tmp_path):
    ranking = linkrank.rank(graph, linkrank.Request(context))
    ids = linkrank.renumber(context, ["ann", "bö"])[2]
    handles = [graph, ids, ranking, linkrank.Tree.from_ranking(ranking)]
    with gzip.open(tmp_path / "all.gz", "wb") as file:
        for handle in handles:
            handle.save(file)
    with gzip.open(tmp_path / "all.gz") as file:
        for handle in handles:
            handle.save(tmp_path / "öne")
            for source in (file, tmp_path / "öne"):
                assert snapshot(type(handle).load(context, source)) == snapshot(handle)


def test_the_documented_reader_reads_a_graph(cpu, tmp_path, monkeypatch):
    manual = Path(__file__).parents[3] / "docs/snapshots.md"
    if not manual.exists():
        pytest.skip("the manual is not beside these tests")
    monkeypatch.chdir(tmp_path)
    graph = linkrank.Graph(cpu, [2, 0, 1], [0, 1, 1], weights=[0.5, 2.0, 0.25])
    graph.save("graph.snapshot")
    exec(
        re.search(r"```python\n(import numpy.*?)```", manual.read_text(), re.DOTALL)[1], read := {}
    )
    for name, column in zip(["sources", "targets", "values"], graph.links(), strict=True):
        assert np.array_equal(read[name], column)


def test_failures_keep_their_own_exceptions(cpu, tmp_path):
    graph = linkrank.Graph(cpu, [0], [1])
    with pytest.raises(FileNotFoundError):
        linkrank.Graph.load(cpu, tmp_path / "none")
    with pytest.raises(OSError, match="none/graph: No such file"):
        graph.save(tmp_path / "none/graph")
    with pytest.raises(ValueError, match="zero byte"):
        graph.save(f"{tmp_path}/a\0b")
    with pytest.raises(TypeError):
        graph.save(io.StringIO())
    with pytest.raises(TypeError, match="gave str"):
        linkrank.Graph.load(cpu, io.StringIO("LINKRANK"))
    with pytest.raises(linkrank.InvalidArgumentError, match="holds a graph, not a tree"):
        linkrank.Tree.load(cpu, io.BytesIO(snapshot(graph)))
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def _ctrl_c_raises():
    """A background job starts with the signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("_ctrl_c_raises")
def test_ctrl_c_stops_a_save(cpu):
    progress = linkrank.Progress()

    class Impatient(io.BytesIO):
        def write(self, data):
            if self.tell() == 0:
                os.kill(os.getpid(), signal.SIGINT)
            return super().write(data)

    tree = linkrank.Tree(cpu, np.arange(3_000_000))
    tree.save(io.BytesIO(), progress=progress)
    assert progress.info.phase == "save"
    with pytest.raises(KeyboardInterrupt):
        tree.save(Impatient(), progress=progress)
