import numpy as np
import pytest
import scipy.sparse
from test_ranking import lists

import linkrank
from linkrank import Csr, Layout, stages


@pytest.mark.parametrize("column", [list, np.array, lambda ids: np.array(ids, object)])
def test_string_ids(context, column):
    *numbers, ids = linkrank.renumber(
        context, column(["y", "é"]), [b"", b"y"], order="first_appearance"
    )
    assert lists(numbers) == [[0, 2], [1, 0]]
    more = ids.extend(column(["b", "a"]))[2]
    assert (len(more), more.ids().decode()) == (5, ["y", "", "é", "a", "b"])
    assert ids.numbers(more.ids([2, 3])).tolist() == [2, -1]
    assert (ids.ids([]).tolist(), ids.numbers([]).tolist()) == ([], [])


def test_integer_ids(context):
    numbers, _, ids = linkrank.renumber(context, [2**64 - 1, 5], dtype=np.int64)
    assert (numbers.dtype, numbers.tolist()) == (np.int64, [1, 0])
    assert ids.ids().tolist() == [5, 2**64 - 1]
    assert ids.numbers([5, 6]).tolist() == [0, -1]
    for mistaken in (["a", 1], "ab"):
        with pytest.raises(linkrank.InvalidArgumentError, match="ids"):
            linkrank.renumber(context, mistaken)


def test_csr(context):
    indptr, indices = np.array([0, 3, 3, 5], np.int32), np.array([2, 0, 2, 3, 1], np.int32)
    m = Csr.from_scipy(context, scipy.sparse.csr_array((np.ones(5), indices, indptr)))
    assert m.info == linkrank.CsrInfo(dtype=np.int32, shape=(3, 4), entries=5, sorted=False)
    assert m.has_duplicate()
    assert m.row_counts([0, 1, 2]).tolist() == [3, 0, 2]
    assert lists(m.row(2)) == [[3, 1], [3, 4]]
    assert m.contains([0], [0, 1, 2]).tolist() == [True, False, True]
    assert m.find([0, 2, 1], [2, 1, 1]).tolist() == [0, 4, -1]
    assert lists(m.find_all([0], [2])) == [[0, 0], [2, 2], [0, 2]]
    coo = m.to_coo()
    assert coo.rows.tolist() == [0, 0, 0, 2, 2]
    assert (coo.rows_sorted, coo.columns_sorted) == (True, False)

    for made, arrays in [
        (m.transpose(), [[0, 1, 2, 4, 5], [0, 2, 0, 0, 2], [1, 4, 0, 2, 3]]),
        (m.sorted(), [[0, 3, 3, 5], [0, 2, 2, 1, 3], [1, 0, 2, 4, 3]]),
        (m.slice_range(1, 3), [[0, 0, 2], [3, 1], [3, 4]]),
        (m.slice([2, 2]), [[0, 2, 4], [3, 1, 3, 1], [3, 4, 3, 4]]),
        (m.slice([2, 0], [1, 2]), [[0, 1, 3], [0, 1, 1], [4, 0, 2]]),
        (m.reorder([2, 0, 1], [3, 2, 1, 0]), [[0, 0, 2, 5], [0, 2, 1, 3, 1], [3, 4, 0, 1, 2]]),
        (Csr.from_coo(context, (3, 4), [2, 0], [1, 3]), [[0, 1, 1, 2], [3, 1], [1, 0]]),
    ]:
        assert lists(made.arrays()) == arrays
    Csr.sort_in_place(context, (3, 4), indptr, indices)
    assert indices.tolist() == [0, 2, 2, 1, 3]


def test_stages_make_a_ranking(context):
    counts, sources, accounts, stakes = [0, 3, 1], [0, 0, 2, 0], [0, 1, 0, 1], [1, 3]
    starts, total = stages.starts(context, counts)
    out_stakes = stages.out_stakes(context, [3, 0, 1], [0, 1, 1, 0], stakes)
    pair_counts = stages.pair_counts(context, counts, sources)
    pairs = stages.pairs(context, counts, sources, accounts, stakes, out_stakes)
    assert (total, *lists([starts, out_stakes, pair_counts])) == (
        4,
        [0, 0, 3],
        [7, 0, 1],
        [0, 2, 1],
    )
    assert lists(pairs) == [[0, 2, 0], [4 / 7, 1, 3 / 7]]

    graph = linkrank.Graph(context, sources, [1, 1, 1, 2], accounts=accounts)
    request = linkrank.Request(
        context, "cyber", damping=0.25, max_iterations=1, stakes_per_link=stakes
    )
    ranking, start = linkrank.rank(graph, request), [0.25] * 3
    after = stages.iterate(context, pair_counts, *pairs, 0.25, start)
    assert after.tolist() == ranking.ranks().tolist()
    assert stages.largest_difference(context, start, after) == ranking.info.change
    matrix, weights = Csr.from_graph(graph, request)
    assert lists([matrix.arrays()[1], weights]) == lists(pairs)


def test_division(context):
    assert lists(linkrank.divide(context, [7, -7], -3)) == [[-2, 2], [1, -1]]
    assert lists(linkrank.divide(context, [2**63 + 5], 2**63)) == [[1], [5]]


def test_layouts(context):
    info = Layout.from_tag(np.float32, (17, 20, 3, 3), "ABcd16a16b").info
    assert (info.padded_dims, info.strides) == ((32, 32, 3, 3), (4608, 2304, 768, 256))
    assert (info.bytes, info.block_sizes, info.block_dims) == (36864, (16, 16), (0, 1))
    assert (Layout().info.dtype, Layout().info.blocked) == (None, False)
    by_row, by_column = Layout(np.int64, (2, 3)), Layout.from_tag(np.int64, (2, 3), "ba")
    assert by_row != by_column == Layout(np.int64, (2, 3), (1, 2))
    assert by_row.copy(context, [1, 2, 3, 4, 5, 6], by_column).tolist() == [1, 4, 2, 5, 3, 6]


def test_a_map_can_start_empty(context):
    empty = linkrank.renumber(context, [], [])[2]
    assert (empty.dtype, empty.numbers([1]).tolist(), len(empty.ids())) == (None, [-1], 0)
    assert empty.numbers(linkrank.Strings.encode([b"\xff"])).tolist() == [-1]
    assert empty.extend(["b"], ["a"])[2].ids().decode() == ["a", "b"]


def test_ids_that_numpy_would_change_are_refused(context):
    with pytest.raises(linkrank.InvalidArgumentError, match="trailing zeros"):
        linkrank.renumber(context, np.array([b"ab\0\0"], "S4"))
    ids = linkrank.renumber(context, np.array([1], np.uint32))[2]
    with pytest.raises(linkrank.InvalidArgumentError, match="4294967297, which does not fit"):
        ids.extend([2**32 + 1])
    assert ids.numbers([2**32 + 1, -1, 1]).tolist() == [-1, -1, 0]
    assert ids.numbers([2**63 + 1, 1]).tolist() == [-1, 0]


def test_an_output_that_hands_out_copies_is_refused(context):
    class Lazy:
        def __array__(self, dtype=None, copy=None):
            return np.zeros(1, np.int64)

    with pytest.raises(linkrank.InvalidArgumentError, match="in place"):
        linkrank.renumber(context, [7])[2].numbers([7], out=Lazy())
