package linkrank

// #include <linkrank.h>
import "C"

import (
	"cmp"
	"context"
)

// A Top holds one seed set's highest vertices, by rank, and how its ranking ended.
type Top struct {
	Vertices   []uint32
	Ranks      []float64
	Iterations uint64
	Change     float64
	Converged  bool
}

// RankBatchTop is [Graph.RankBatch], but keeps only the k highest vertices of each seed set, so that
// many more sets fit in memory.
func (g *Graph) RankBatchTop(ctx context.Context, request *Request, k uint64) ([]Top, error) {
	var table *C.linkrank_table
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_rank_batch_top(g.use(c), request.use(c), C.uint64_t(k), c.progress(ctx), &table, c.err)
	})
	if err != nil {
		return nil, err
	}
	defer C.linkrank_table_destroy(table)
	vertices, err0 := column[uint32](table, 0)
	ranks, err1 := column[float64](table, 1)
	iterations, err2 := column[uint64](table, 2)
	changes, err3 := column[float64](table, 3)
	converged, err4 := column[uint8](table, 4)
	if err := cmp.Or(err0, err1, err2, err3, err4); err != nil {
		return nil, err
	}
	tops := make([]Top, len(iterations))
	length := len(vertices) / len(tops)
	for i := range tops {
		from, to := i*length, (i+1)*length
		tops[i] = Top{vertices[from:to:to], ranks[from:to:to], iterations[i], changes[i], converged[i] != 0}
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
