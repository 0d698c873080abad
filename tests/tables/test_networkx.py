"""The back end, on what NetworkX's own tests leave out."""

import random

import networkx as nx
import pytest


def random_graph(kind, seed):
    """The same edges for any seed, inserted in its order."""
    draw = random.Random(0)
    pairs = {tuple(sorted(draw.sample(range(60), 2))) for _ in range(150)} | {(3, 3), (59, 0)}
    edges = [(f"n{a}", f"n{b}", draw.random()) for a, b in sorted(pairs)]
    random.Random(seed).shuffle(edges)
    graph = kind()
    graph.add_weighted_edges_from(edges)
    graph.add_edge("n1", "unweighted")
    graph.add_node("alone")
    return graph


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"weight": None},
        {"alpha": 0.5, "tol": 1e-3},
        {"personalization": {"n1": 1, "n2": 3, "stranger": 5}},
        {"nstart": {"n1": 2, "n2": 5}},
        {"dangling": {"n3": 2, "alone": 5}},
    ],
    ids=str,
)
def test_it_stops_where_networkx_does_whatever_the_order(kind, options):
    graph = random_graph(kind, 1)
    ranks = nx.pagerank(graph, backend="linkrank", **options)
    assert list(ranks) == list(graph)
    assert ranks == pytest.approx(nx.pagerank(graph, **options), rel=1e-11, abs=1e-16)
    assert ranks == nx.pagerank(random_graph(kind, 2), backend="linkrank", **options)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize(
    ("function", "options"),
    [
        (nx.katz_centrality, {}),
        (nx.katz_centrality, {"weight": "weight", "alpha": 0.2, "beta": 3, "normalized": False}),
        (nx.katz_centrality, {"beta": {n: len(n) for n in random_graph(nx.Graph, 0)}}),
        (nx.eigenvector_centrality, {"max_iter": 5000}),
        (nx.eigenvector_centrality, {"weight": "weight", "tol": 1e-3}),
    ],
)
def test_so_do_the_centralities(kind, function, options):
    graph = random_graph(kind, 1)
    ranks = function(graph, backend="linkrank", **options)
    assert list(ranks) == list(graph)
    assert ranks == pytest.approx(function(graph, **options), rel=1e-11, abs=1e-16)
    assert ranks == function(random_graph(kind, 2), backend="linkrank", **options)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("normalized", [True, False])
def test_hits_converges_to_networkx_s_values(kind, normalized):
    graph = random_graph(kind, 1)
    ours = nx.hits(graph, tol=1e-13, normalized=normalized, backend="linkrank")
    for got, expected in zip(ours, nx.hits(graph, tol=0, normalized=normalized), strict=True):
        # An unscaled singular vector has either sign.
        assert got == pytest.approx({n: abs(x) for n, x in expected.items()}, abs=1e-10)
    assert ours == nx.hits(
        random_graph(kind, 2), tol=1e-13, normalized=normalized, backend="linkrank"
    )


def test_a_katz_that_diverges_raises_networkx_s_exception():
    with pytest.raises(nx.PowerIterationFailedConvergence) as caught:
        nx.katz_centrality(nx.complete_graph(5), alpha=0.3, backend="linkrank")
    assert "alpha is 0.3" in str(caught.value.__cause__)


@pytest.mark.parametrize(
    ("function", "options"), [(nx.pagerank, {"alpha": 1}), (nx.katz_centrality, {"beta": -1})]
)
def test_what_it_cannot_do_is_left_to_networkx(function, options):
    with pytest.raises(NotImplementedError, match="linkrank"):
        function(nx.path_graph(3, nx.DiGraph), backend="linkrank", **options)
