"""The other one-call functions, explanations and pickles."""

import copy
import json
import multiprocessing
import os
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import polars as pl
import pytest

import linkrank

ENDS = np.random.default_rng(3).integers(60, size=(3, 200))
LINKS = pd.DataFrame({"from": ENDS[0], "to": ENDS[1], "weight": ENDS[2] / 64})


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize(
    ("model", "work"),
    [
        ("katz", linkrank.katz),
        ("eigenvector", linkrank.eigenvector),
        ("authorities", lambda *given, **options: linkrank.hits(*given, **options).authorities),
        ("hubs", lambda *given, **options: linkrank.hits(*given, **options).hubs),
    ],
)
def test_each_model_has_the_command_line_s_bits(model, work, directed, tmp_path):
    LINKS.to_csv(tmp_path / "links.csv", index=False)
    flags = "--model", model, "--json", "--top", "99", "--directed" if directed else "--undirected"
    command = [os.environ["LINKRANK_CLI"], "rank", tmp_path / "links.csv", *flags]
    expected = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    shuffled = pl.from_pandas(LINKS.sample(frac=1, random_state=1))
    table = work(shuffled, weight="weight", directed=directed)
    assert table.rows() == [(int(row["id"]), row["rank"]) for row in expected["top"]]
    ranked = work(shuffled, weight="weight", directed=directed, details=True)
    assert ranked.root.hex() == expected["merkle_root"]


def test_katz_names_its_parameter():
    with pytest.raises(linkrank.InvalidArgumentError, match=r"alpha is 0\.4"):
        linkrank.katz(LINKS, alpha=0.4)
    with pytest.warns(linkrank.NotConvergedWarning, match="lower alpha"):
        linkrank.katz(LINKS, max_iterations=2)


def test_an_explanation_names_ids():
    links = {"from": ["ann", "cy", "bob"], "to": ["bob", "bob", "ann"]}
    ranked = linkrank.pagerank(links, details=True)
    why = ranked.explain("bob")
    assert why.sources.tolist() == ["ann", "cy"]
    assert why.parts.sum() + why.teleported + why.from_dangling == pytest.approx(why.rank)
    with pytest.raises(ValueError, match="'zed' is not a vertex"):
        ranked.explain("zed")
    with pytest.raises(ValueError, match="in dangling, 'zed' is not a vertex"):
        linkrank.pagerank(links, dangling=["zed"])


def test_a_batch_keeps_its_tops():
    graph = linkrank.pagerank(LINKS, details=True).graph
    request = linkrank.Request(graph.context, seeds=[linkrank.Seeds([v]) for v in range(20)])
    tops = linkrank.rank_batch_top(graph, request, 3)
    pages = [ranking.top(3) for ranking in linkrank.rank_batch(graph, request)]
    assert np.array_equal(tops.vertices, [page.vertices for page in pages])
    assert np.array_equal(tops.ranks, [page.ranks for page in pages])
    assert tops.converged.all()
    assert linkrank.rank_batch_top(graph, request, 999).ranks.shape == (20, graph.info.vertices)
    assert linkrank.rank_batch_top(graph, request, 0).ranks.shape == (20, 0)


def root_in_a_worker(graph, ranking):
    again = linkrank.rank(graph, linkrank.Request(ranking.context))
    return linkrank.Tree.from_ranking(again), ranking.backlinks(graph, 0, 5).total


@pytest.mark.parametrize("method", ["spawn", "fork"])
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_handles_travel_to_other_processes_and_back(method):
    ranked = linkrank.pagerank(LINKS, details=True, context=linkrank.Context("cpu"))
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        tree, total = pool.submit(root_in_a_worker, ranked.graph, ranked.ranking).result()
    assert (tree.root, total) == (ranked.root, ranked.ranking.backlinks(ranked.graph, 0, 5).total)


def test_a_pickle_comes_back_on_its_own_context():
    ranked = linkrank.pagerank(LINKS, details=True)
    graph, ids = pickle.loads(pickle.dumps(ranked.graph)), copy.deepcopy(ranked.ids)
    assert linkrank.receipt(graph, ranked.request, ranked.ranking, ids=ids) == ranked.receipt()
    with pytest.raises(TypeError, match="Request cannot be pickled"):
        pickle.dumps(ranked.request)


def test_ctrl_c_stops_any_call_and_leaves_the_next_alone():
    script = """if True:
        import linkrank, os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        context = linkrank.Context("cpu")
        ring = linkrank.Graph(context, range(100_000), [*range(1, 100_000), 0])
        endless = linkrank.Request(
            context, damping=1 - 1e-12, max_iterations=2**62, seeds=linkrank.Seeds([0])
        )
        try:
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            linkrank.rank(ring, endless)
        except KeyboardInterrupt:
            print(linkrank.rank(ring, linkrank.Request(context)).info.converged)
        print(signal.set_wakeup_fd(-1))
    """
    child = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=300, check=True
    )
    assert (child.stdout.split(), child.stderr) == ([b"True", b"-1"], b"")
