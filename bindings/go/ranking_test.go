package linkrank_test

import (
	"math"
	"testing"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

func TestGraphGivesItsLinksBack(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		links := linkrank.Links{Sources: ints(2, 0, 2), Targets: ints(1, 3, 1), Values: floats(0.5, 2, 4)}
		options := &linkrank.GraphOptions{Repeats: linkrank.RepeatsReplace, Vertices: 9}
		graph := must(lr.NewGraph(ctx, linkrank.DoubleWeights, links, options))
		equal(t, must(graph.Info()), linkrank.GraphInfo{
			Kind: linkrank.DoubleWeights, Repeats: linkrank.RepeatsReplace, Device: must(lr.Info()).Device,
			Vertices: 9, Links: 2, Pairs: 2,
		})
		sources, targets, weights := make([]int, 2), make([]uint32, 2), make([]float64, 2)
		ok(t, graph.CopyLinks(linkrank.Links{Sources: linkrank.Slice(sources), Targets: linkrank.Slice(targets), Values: floats(weights...)}))
		equal(t, []any{sources, targets, weights}, []any{[]int{2, 0}, []uint32{1, 3}, []float64{4, 2}})
		equal(t, must(graph.Contains(linkrank.Links{Sources: ints(2, 1), Targets: ints(1, 2)})), []bool{true, false})
	})
}

func TestQueries(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		graph := smallGraph(lr)
		ranking := must(graph.Rank(ctx, must(lr.NewRequest(linkrank.PageRank))))
		ranks := must(ranking.Ranks())
		equal(t, must(ranking.FixedPoint())[2], uint64(ranks[2]*1e15))
		equal(t, must(ranking.Top(1, 2)), linkrank.Page{Vertices: []uint32{0, 1}, Ranks: ranks[:2], Total: 4})
		equal(t, must(ranking.Backlinks(graph, 2, 0, 9)).Vertices, []uint32{1, 3})
		equal(t, must(ranking.OutLinks(graph, 2, 0, 9)).Vertices, []uint32{0})
		found := make([]float64, 2)
		ok(t, ranking.Lookup(ints(3, 99), floats(found...)))
		equal(t, found, []float64{ranks[3], 0})
	})
}

func TestAnyLimitIsSafe(t *testing.T) {
	lr := onCPU(t)
	graph := must(lr.NewGraph(ctx, linkrank.PlainLinks, linkrank.Links{}, &linkrank.GraphOptions{Vertices: 10_000}))
	ranking := must(graph.Rank(ctx, must(lr.NewRequest(linkrank.PageRank))))
	page := must(ranking.Top(5, math.MaxUint64))
	equal(t, []int{len(page.Vertices), int(page.Vertices[9994])}, []int{9995, 9999})
	equal(t, len(must(ranking.Top(math.MaxUint64, math.MaxUint64)).Vertices), 0)
}

func TestBatchAndStart(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		graph := smallGraph(lr)
		first, second := linkrank.Seeds(ints(3), none), linkrank.Seeds(ints(0, 1), floats(1, 3))
		batch := must(graph.RankBatch(ctx, must(lr.NewRequest(linkrank.PageRank, first, second))))
		equal(t, len(batch), 2)
		alone := must(must(graph.Rank(ctx, must(lr.NewRequest(linkrank.PageRank, second)))).Ranks())
		equal(t, must(batch[1].Ranks()), alone)

		both := make([]float64, 8)
		ok(t, must(linkrank.LayoutFromTag(linkrank.Float64, []int64{4, 2}, "ba")).CopyRankings(batch, floats(both...)))
		equal(t, both[4:], alone)

		start := must(graph.Rank(ctx, must(lr.NewRequest(linkrank.PageRank, linkrank.Start(floats(0.25, 0.75)), linkrank.MaxIterations(0)))))
		equal(t, must(start.Ranks()), []float64{0.25, 0.75, 0, 0})
		equal(t, must(start.Info()).Converged, false)
	})
}

func TestMemoryIsEstimatedAndGivenBack(t *testing.T) {
	lr := onCPU(t)
	graph := smallGraph(lr)
	held := must(lr.Info()).HostBytes
	if estimate := must(linkrank.EstimateMemory(linkrank.PlainLinks, 4, 0, 4)); held == 0 || held > estimate {
		t.Errorf("the graph holds %d bytes, and the estimate is %d", held, estimate)
	}
	ok(t, graph.Close())
	ok(t, lr.Trim())
	equal(t, must(lr.Info()).HostBytes, 0)
}
