import numpy as np
import pytest
import scipy.sparse

import linkrank
from linkrank import Graph, Request, Seeds, rank


def lists(arrays):
    return [None if array is None else array.tolist() for array in arrays]


def test_a_graph_gives_its_links_back(context):
    old = Graph(context, [2, 0], [1, 3], weights=[0.5, 2], repeats="replace", vertex_count=9)
    new = old.extend([2], [1], weights=[4])
    assert lists(old.links()) == [[2, 0], [1, 3], [0.5, 2]]
    assert lists(new.links()) == [[2, 0], [1, 3], [4, 2]]
    assert (new.info.kind, new.info.repeats, new.info.vertices) == ("double_weights", "replace", 9)
    assert new.contains([2, 1], [1, 2]).tolist() == [True, False]
    assert lists(Graph(context, [], []).links()) == [[], [], None]
    with pytest.raises(ValueError, match="'accounts', but these 'integer_weights'"):
        Graph(context, [0], [1], accounts=[0]).extend([1], [0], weights=[3])


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil"])
def test_scipy_matrices_rank_as_a_dense_solver_says(context, form):
    dense = np.array([[0, 1, 3, 0], [2, 0, 0, 0], [0, 5, 0, 0], [1, 0, 1, 0]], np.float32)
    graph = Graph.from_scipy(context, scipy.sparse.coo_array(dense).asformat(form))
    passed = (dense / dense.sum(axis=1, keepdims=True, dtype=float)).T
    expected = np.linalg.solve(np.eye(4) - 0.85 * passed, np.full(4, 0.15 / 4))
    assert rank(graph, Request(context)).ranks() == pytest.approx(expected, abs=1e-8)
    with pytest.raises(ValueError, match="2 by 4"):
        Graph.from_scipy(context, scipy.sparse.coo_array(dense[:2]))


def test_queries(context, graph):
    ranking = rank(graph, Request(context))
    ranks = ranking.ranks()
    assert ranking.ranks(dtype=np.uint64).tolist() == [int(each * 1e15) for each in ranks]
    assert ranking.lookup([3, 99]).tolist() == [ranks[3], 0]
    page = ranking.top(2, offset=1)
    assert (*lists([page.vertices, page.ranks]), page.total) == ([0, 1], list(ranks[:2]), 4)
    assert len(ranking.top(2**64 - 1).vertices) == 4
    assert ranking.backlinks(graph, 2, 9).vertices.tolist() == [1, 3]
    assert ranking.out_links(graph, 2, 9).vertices.tolist() == [0]


def test_batch_and_start(context, graph):
    seeds = [Seeds([3]), Seeds([0, 1], [1, 3])]
    batch = linkrank.rank_batch(graph, Request(context, seeds=seeds))
    alone = [rank(graph, Request(context, seeds=each)).ranks() for each in seeds]
    assert lists(each.ranks() for each in batch) == lists(alone)
    by_vertex = linkrank.Layout(np.float64, (4, 2)).copy_rankings(batch)
    assert by_vertex.reshape(4, 2).T.tolist() == lists(alone)

    start = rank(graph, Request(context, start=[0.25, 0.75], max_iterations=0))
    assert (start.ranks().tolist(), start.info.converged) == ([0.25, 0.75, 0, 0], False)
