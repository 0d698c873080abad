package linkrank

// #include <linkrank.h>
import "C"

import "context"

// A Top holds one seed set's highest vertices, by rank, and how its ranking ended.
type Top struct {
	Vertices   []uint32
	Ranks      []float64
	Iterations uint64
	Change     float64
	Converged  bool
}

// RankBatchTop is [Graph.RankBatch], but keeps only the k highest vertices of each seed set, so that
// any number of sets fit in memory.
func (g *Graph) RankBatchTop(ctx context.Context, request *Request, k uint64) ([]Top, error) {
	info, err := g.Info()
	if err != nil {
		return nil, err
	}
	sets, length := valueOf(request).seedSets, int(min(k, info.Vertices))
	vertices, ranks := make([]uint32, sets*length), make([]float64, sets*length)
	iterations, changes := make([]uint64, sets), make([]float64, sets)
	converged, err := flags(sets, func(c *call, converged C.linkrank_array) C.linkrank_status {
		return C.linkrank_rank_batch_top(g.use(c), request.use(c), C.uint64_t(length), c.out(Slice(vertices)),
			c.out(Slice(ranks)), c.out(Slice(iterations)), c.out(Slice(changes)), converged, c.progress(ctx), c.err)
	})
	if err != nil {
		return nil, err
	}
	tops := make([]Top, sets)
	for i := range tops {
		from, to := i*length, (i+1)*length
		tops[i] = Top{vertices[from:to:to], ranks[from:to:to], iterations[i], changes[i], converged[i]}
	}
	return tops, nil
}

// An Explanation holds the parts that add up to a vertex's rank, to within the ranking's last change.
type Explanation struct {
	Rank         float64
	Teleported   float64   // the part that no link brings
	FromDangling float64   // the part of the vertices without out-links
	Sources      []uint32  // of its in-links, by falling part
	Parts        []float64 // that each brings
}

// Explain says why a vertex has its rank under [PageRank], [Cyber] or [Katz]. The graph and the
// request are the ranking's own.
func (r *Ranking) Explain(ctx context.Context, graph *Graph, request *Request, vertex uint64) (Explanation, error) {
	raw := C.linkrank_explanation{size: C.sizeof_linkrank_explanation}
	var table *C.linkrank_table
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_ranking_explain(r.use(c), graph.use(c), request.use(c), C.uint64_t(vertex),
			c.progress(ctx), &raw, &table, c.err)
	})
	if err != nil {
		return Explanation{}, err
	}
	defer C.linkrank_table_destroy(table)
	result := Explanation{Rank: float64(raw.rank), Teleported: float64(raw.teleported), FromDangling: float64(raw.from_dangling)}
	if result.Sources, err = column[uint32](table, 0); err == nil {
		result.Parts, err = column[float64](table, 1)
	}
	return result, err
}
