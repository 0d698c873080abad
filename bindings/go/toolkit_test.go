package linkrank_test

import (
	"testing"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

func TestStringIDs(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		sources, targets := make([]int64, 2), make([]int64, 2)
		ids := must(lr.Renumber(ctx, linkrank.FirstAppearance, linkrank.StringIDs([]string{"y", "é"}),
			linkrank.StringIDs([][]byte{{}, {'y'}}), ints(sources...), ints(targets...)))
		equal(t, [][]int64{sources, targets}, [][]int64{{0, 2}, {1, 0}})

		more := must(ids.Extend(ctx, linkrank.Ascending, linkrank.StringIDs([]string{"b", "a"}), linkrank.IDs{}, none, none))
		equal(t, must(more.Info()), linkrank.IDMapInfo{Type: linkrank.Uint8, Count: 5})
		equal(t, must(more.Strings(none)), []string{"y", "", "é", "a", "b"})
		equal(t, must(more.Strings(ints())), []string{})
		equal(t, must(ids.Numbers(linkrank.StringIDs([]string{"é", "a"}))), []int64{2, -1})
		fails(t, failure(linkrank.Integers[int](ids, none)), linkrank.ErrInvalidArgument, "Strings")
	})
}

func TestIntegerIDs(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		ids := must(lr.Renumber(ctx, linkrank.Ascending, linkrank.IntegerIDs([]int{1 << 40, -5}), linkrank.IDs{}, none, none))
		equal(t, must(linkrank.Integers[int](ids, ints(1, 0))), []int{1 << 40, -5})
		fails(t, failure(linkrank.Integers[int32](ids, none)), linkrank.ErrOverflow, "")
	})
}

func arraysOf(matrix *linkrank.CSR, err error) [][]int64 {
	info := must(must(matrix, err).Info())
	indptr, indices, ids := make([]int64, info.Rows+1), make([]int64, info.Entries), make([]int64, info.Entries)
	return must([][]int64{indptr, indices, ids},
		matrix.CopyArrays(linkrank.CSRArrays{Indptr: ints(indptr...), Indices: ints(indices...), IDs: ints(ids...)}))
}

func TestCSR(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		indices := []int64{2, 0, 2, 3, 1}
		arrays := linkrank.CSRArrays{Indptr: ints(0, 3, 3, 5), Indices: ints(indices...)}
		m := must(lr.NewCSR(3, 4, arrays))
		equal(t, must(m.Info()), linkrank.CSRInfo{Type: linkrank.Int64, Rows: 3, Columns: 4, Entries: 5})
		equal(t, must(m.HasDuplicate()), true)
		equal(t, must(m.RowCounts(ints(0, 1, 2))), []int64{3, 0, 2})
		equal(t, must(m.Contains(ints(0), ints(0, 1, 2))), []bool{true, false, true})
		equal(t, must(m.Find(ints(0, 2, 1), ints(2, 1, 1))), []int64{0, 4, -1})
		equal(t, must(m.FindAll(ints(0), ints(2))), linkrank.Entries{Rows: []int64{0, 0}, Columns: []int64{2, 2}, IDs: []int64{0, 2}})
		columns, ids, err := m.Row(2)
		equal(t, must([][]int64{columns, ids}, err), [][]int64{{3, 1}, {3, 4}})

		equal(t, arraysOf(m.Transpose()), [][]int64{{0, 1, 2, 4, 5}, {0, 2, 0, 0, 2}, {1, 4, 0, 2, 3}})
		equal(t, arraysOf(m.Sorted()), [][]int64{{0, 3, 3, 5}, {0, 2, 2, 1, 3}, {1, 0, 2, 4, 3}})
		equal(t, arraysOf(m.SliceRange(1, 3)), [][]int64{{0, 0, 2}, {3, 1}, {3, 4}})
		equal(t, arraysOf(m.SliceRows(ints(2, 2))), [][]int64{{0, 2, 4}, {3, 1, 3, 1}, {3, 4, 3, 4}})
		equal(t, arraysOf(m.Slice(ints(2, 0), ints(1, 2))), [][]int64{{0, 1, 3}, {0, 1, 1}, {4, 0, 2}})
		equal(t, arraysOf(m.Reorder(ints(2, 0, 1), ints(3, 2, 1, 0))), [][]int64{{0, 0, 2, 5}, {0, 2, 1, 3, 1}, {3, 4, 0, 1, 2}})
		equal(t, arraysOf(lr.NewCSRFromCOO(3, 4, linkrank.COOArrays{Rows: ints(2, 0), Columns: ints(1, 3)})), [][]int64{{0, 1, 1, 2}, {3, 1}, {1, 0}})

		rows := make([]int64, 5)
		equal(t, must(m.CopyCOO(linkrank.ByStorage, linkrank.COOArrays{Rows: ints(rows...)})), linkrank.COOInfo{RowsSorted: true})
		equal(t, rows, []int64{0, 0, 0, 2, 2})
		ok(t, lr.SortInPlace(3, 4, arrays))
		equal(t, indices, []int64{0, 2, 2, 1, 3})
	})
}

func TestStagesMakeARanking(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		stages := lr.Stages()
		counts, sources, accounts, stakes := ints(0, 3, 1), ints(0, 0, 2, 0), ints(0, 1, 0, 1), ints(1, 3)
		starts, outStakes, pairCounts, pairSources := make([]int64, 3), make([]int64, 3), make([]int64, 3), make([]int64, 3)
		weights, next := make([]float64, 3), make([]float64, 3)

		equal(t, must(stages.Starts(counts, ints(starts...))), 4)
		ok(t, stages.OutStakes(ints(3, 0, 1), ints(0, 1, 1, 0), stakes, ints(outStakes...)))
		ok(t, stages.PairCounts(counts, sources, ints(pairCounts...)))
		ok(t, stages.Pairs(counts, sources, accounts, stakes, ints(outStakes...), ints(pairSources...), floats(weights...)))
		equal(t, [][]int64{starts, outStakes, pairCounts, pairSources}, [][]int64{{0, 0, 3}, {7, 0, 1}, {0, 2, 1}, {0, 2, 0}})
		equal(t, weights, []float64{4.0 / 7, 1, 3.0 / 7})

		graph := must(lr.NewGraph(ctx, linkrank.AccountLinks, linkrank.Links{Sources: sources, Targets: ints(1, 1, 1, 2), Values: accounts}, nil))
		request := must(lr.NewRequest(linkrank.Cyber, linkrank.Damping(0.25), linkrank.MaxIterations(1), linkrank.StakesPerLink(stakes)))
		ranking, start := must(graph.Rank(ctx, request)), floats(0.25, 0.25, 0.25)
		ok(t, stages.Iterate(ints(pairCounts...), ints(pairSources...), floats(weights...), 0.25, start, floats(next...)))
		equal(t, next, must(ranking.Ranks()))
		equal(t, must(stages.LargestDifference(start, floats(next...))), must(ranking.Info()).Change)

		shares := make([]float64, 3)
		equal(t, arraysOf(graph.CSR(request, linkrank.Int32, floats(shares...)))[:2], [][]int64{{0, 0, 2, 3}, pairSources})
		equal(t, shares, weights)
	})
}

func TestDivision(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		quotients, remainders := make([]int64, 2), make([]int64, 2)
		ok(t, lr.DivideSigned(-3, ints(7, -7), ints(quotients...), ints(remainders...)))
		equal(t, [][]int64{quotients, remainders}, [][]int64{{-2, 2}, {1, -1}})
		rest := make([]uint64, 1)
		ok(t, lr.DivideUnsigned(1<<63, linkrank.Slice([]uint64{1<<63 + 5}), none, linkrank.Slice(rest)))
		equal(t, rest, []uint64{5})
	})
}

func TestLayouts(t *testing.T) {
	equal(t, must(must(linkrank.LayoutFromTag(linkrank.Float32, []int64{17, 20, 3, 3}, "ABcd16a16b")).Info()), linkrank.LayoutInfo{
		Type: linkrank.Float32, Blocked: true, Bytes: 36864, Dims: []int64{17, 20, 3, 3}, PaddedDims: []int64{32, 32, 3, 3},
		PaddedOffsets: []int64{0, 0, 0, 0}, Strides: []int64{4608, 2304, 768, 256}, BlockSizes: []int64{16, 16}, BlockDims: []int64{0, 1},
	})
	dims := []int64{2, 3}
	byRow, byColumn := must(linkrank.LayoutFromStrides(linkrank.Int64, dims, nil)), must(linkrank.LayoutFromTag(linkrank.Int64, dims, "ba"))
	equal(t, must(byRow.Equal(byColumn)), false)
	equal(t, must(byColumn.Equal(must(linkrank.LayoutFromStrides(linkrank.Int64, dims, []int64{1, 2})))), true)
	moved := make([]int64, 6)
	ok(t, onCPU(t).CopyLayout(byRow, ints(1, 2, 3, 4, 5, 6), byColumn, ints(moved...)))
	equal(t, moved, []int64{1, 4, 2, 5, 3, 6})
	fails(t, failure(linkrank.LayoutFromTag(linkrank.Int64, dims, "ab\x00c")), linkrank.ErrInvalidArgument, "zero byte")
}
