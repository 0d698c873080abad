package linkrank_test

import (
	"math"
	"testing"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

func allNear(t *testing.T, got []float64, want ...float64) {
	t.Helper()
	for i := range want {
		if math.Abs(got[i]-want[i]) > 1e-7 {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestCentralitiesOfAnUndirectedPath(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		links := linkrank.Links{Sources: ints(0, 1), Targets: ints(1, 2)}
		path := must(lr.NewGraph(ctx, linkrank.PlainLinks, links, &linkrank.GraphOptions{Undirected: true}))
		equal(t, must(path.Info()).Undirected, true)
		rank := func(model linkrank.Model, options ...linkrank.RequestOption) *linkrank.Ranking {
			return must(path.Rank(ctx, must(lr.NewRequest(model, options...))))
		}
		allNear(t, must(rank(linkrank.Eigenvector).Ranks()), 0.5, math.Sqrt(0.5), 0.5)
		allNear(t, []float64{must(rank(linkrank.Eigenvector).Info()).Divisor}, 1+math.Sqrt2)
		allNear(t, must(rank(linkrank.Katz, linkrank.Alpha(0.5)).Ranks()), 3/math.Sqrt(34), 4/math.Sqrt(34))
		allNear(t, must(rank(linkrank.Hubs).Ranks()), 0.25, 0.5, 0.25)
		fails(t, failure(path.Rank(ctx, must(lr.NewRequest(linkrank.Katz, linkrank.Alpha(1))))), linkrank.ErrInvalidArgument, "alpha is 1")
	})
}

func TestTopsAndExplanations(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		graph := must(lr.NewGraph(ctx, linkrank.PlainLinks, linkrank.Links{Sources: ints(0), Targets: ints(1)}, nil))
		options := []linkrank.RequestOption{linkrank.Damping(0.5), linkrank.Dangling(ints(1), none), linkrank.Seeds(ints(0), none)}
		request := must(lr.NewRequest(linkrank.PageRank, options...))
		equal(t, must(must(graph.Rank(ctx, request)).Explain(ctx, graph, request, 1)),
			linkrank.Explanation{Rank: 0.5, FromDangling: 0.25, Sources: []uint32{0}, Parts: []float64{0.25}})
		batch := must(lr.NewRequest(linkrank.PageRank, append(options, linkrank.Seeds(ints(1), none))...))
		equal(t, must(graph.RankBatchTop(ctx, batch, 9)), []linkrank.Top{
			{Vertices: []uint32{0, 1}, Ranks: []float64{0.5, 0.5}, Iterations: 2, Converged: true},
			{Vertices: []uint32{1, 0}, Ranks: []float64{1, 0}, Iterations: 1, Converged: true},
		})
	})
}
