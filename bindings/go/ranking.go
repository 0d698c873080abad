package linkrank

// #include <linkrank.h>
import "C"

import (
	"context"
	"unsafe"
)

// A Ranking holds one immutable rank for each vertex. A rank's fixed-point value is
// uint64(rank * 1e15); an output array receives ranks as they are if it is float64, and as
// fixed-point values if it is uint64.
type Ranking struct{ ranking *handle }

// RankingInfo describes a [Ranking].
type RankingInfo struct {
	Model      Model
	Device     Device // where it ran
	Converged  bool   // false if MaxIterations stopped it
	Vertices   uint64
	Iterations uint64
	Change     float64 // of the last iteration
	Reason     string  // why Auto used the CPU
	Divisor    float64 // what the last vector was divided by, or 0 if none was
	OverNCCL   bool    // whether a group's ranks went from GPU to GPU
}

func ownRanking(made *C.linkrank_ranking) *Ranking {
	return &Ranking{newHandle(unsafe.Pointer(made), func() { C.linkrank_ranking_destroy(made) })}
}

func newRanking(create func(*call, **C.linkrank_ranking) C.linkrank_status) (*Ranking, error) {
	var made *C.linkrank_ranking
	if err := run(func(c *call) C.linkrank_status { return create(c, &made) }); err != nil {
		return nil, err
	}
	return ownRanking(made), nil
}

func (r *Ranking) use(c *call) *C.linkrank_ranking {
	return (*C.linkrank_ranking)(c.hold(valueOf(r).ranking, "Ranking"))
}

// Close releases the ranking. It always returns nil.
func (r *Ranking) Close() error { return valueOf(r).ranking.close() }

// Rank ranks the graph. The request holds at most one seed set.
func (g *Graph) Rank(ctx context.Context, request *Request) (*Ranking, error) {
	return newRanking(func(c *call, made **C.linkrank_ranking) C.linkrank_status {
		return C.linkrank_rank(g.use(c), request.use(c), c.progress(ctx), made, c.err)
	})
}

// RankBatch ranks the graph for each of the request's seed sets, sharing the passes over its links.
// Each ranking has the bits it would have alone.
func (g *Graph) RankBatch(ctx context.Context, request *Request) ([]*Ranking, error) {
	made := make([]*C.linkrank_ranking, valueOf(request).seedSets)
	if err := run(func(c *call) C.linkrank_status {
		return C.linkrank_rank_batch(g.use(c), request.use(c), c.progress(ctx),
			unsafe.SliceData(made), C.uint64_t(len(made)), c.err)
	}); err != nil {
		return nil, err
	}
	rankings := make([]*Ranking, len(made))
	for i := range made {
		rankings[i] = ownRanking(made[i])
	}
	return rankings, nil
}

func (r *Ranking) rawInfo() (C.linkrank_ranking_info, error) {
	raw := C.linkrank_ranking_info{size: C.sizeof_linkrank_ranking_info}
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_ranking_get_info(r.use(c), &raw, c.err)
	})
	return raw, err
}

// Info describes the ranking.
func (r *Ranking) Info() (RankingInfo, error) {
	raw, err := r.rawInfo()
	return RankingInfo{
		Model:      Model(raw.model),
		Device:     Device(raw.device),
		Converged:  raw.converged != 0,
		Vertices:   uint64(raw.vertices),
		Iterations: uint64(raw.iterations),
		Change:     float64(raw.change),
		Reason:     C.GoString(&raw.reason[0]),
		Divisor:    float64(raw.divisor),
		OverNCCL:   raw.over_nccl != 0,
	}, err
}

// CopyRanks writes every vertex's rank; in a [Group], those of this process's own.
func (r *Ranking) CopyRanks(to Array) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_ranking_copy(r.use(c), c.out(to), c.err)
	})
}

// Ranks returns every vertex's rank.
func (r *Ranking) Ranks() ([]float64, error) { return allRanks[float64](r) }

// FixedPoint returns every vertex's fixed-point value.
func (r *Ranking) FixedPoint() ([]uint64, error) { return allRanks[uint64](r) }

func allRanks[T Element](r *Ranking) ([]T, error) {
	raw, err := r.rawInfo()
	if err != nil {
		return nil, err
	}
	return filled[T](uint64(raw.own_vertices), r.CopyRanks)
}

// Lookup writes the ranks of vertices. A vertex beyond the ranking's has rank 0.
func (r *Ranking) Lookup(vertices, ranks Array) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_ranking_lookup(r.use(c), in(vertices), c.out(ranks), c.err)
	})
}

// Measures are the float64 outputs of [Graph.Entropy]. Any may be left out.
type Measures struct {
	Entropy, Luminosity Array // for each vertex
	Karma               Array // for each stake; without stakes, for each account
}

// Entropy writes go-cyber's measures of a graph with accounts, under the request's stakes and
// damping, and returns the total entropy.
func (g *Graph) Entropy(ctx context.Context, request *Request, ranking *Ranking, to Measures) (float64, error) {
	var total C.double
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_entropy(g.use(c), request.use(c), ranking.use(c), c.out(to.Entropy),
			c.out(to.Luminosity), c.out(to.Karma), &total, c.progress(ctx), c.err)
	})
	return float64(total), err
}
