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
    ],
    ids=str,
)
def test_it_stops_where_networkx_does_whatever_the_order(kind, options):
    graph = random_graph(kind, 1)
    ranks = nx.pagerank(graph, backend="linkrank", **options)
    assert list(ranks) == list(graph)
    assert ranks == pytest.approx(nx.pagerank(graph, **options), rel=1e-11, abs=1e-16)
    assert ranks == nx.pagerank(random_graph(kind, 2), backend="linkrank", **options)


@pytest.mark.parametrize("options", [{"dangling": {0: 1}}, {"alpha": 1}], ids=str)
def test_what_it_cannot_do_is_left_to_networkx(options):
    with pytest.raises(NotImplementedError, match="linkrank"):
        nx.pagerank(nx.path_graph(3, nx.DiGraph), backend="linkrank", **options)
