package linkrank

// #include <linkrank.h>
import "C"

// Stages runs the steps of a [Cyber] ranking one at a time, on lists as go-cyber keeps them: one
// count for each vertex, and the vertices' entries one after another. Adjacent in-links from one
// source make a pair, and the order given is kept. Outputs are the last arguments.
type Stages struct{ context *Context }

// Stages returns the stages that run on this context.
func (x *Context) Stages() Stages { return Stages{x} }

// Starts writes where each vertex's entries start, and returns their total.
func (s Stages) Starts(counts, starts Array) (uint64, error) {
	var total C.uint64_t
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_stage_starts(s.context.use(c), in(counts), c.out(starts), &total, c.err)
	})
	return uint64(total), err
}

// OutStakes writes each vertex's total stake over its out-links. Stakes are per link.
func (s Stages) OutStakes(outCounts, outAccounts, stakes, outStakes Array) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_stage_out_stakes(s.context.use(c), in(outCounts), in(outAccounts), in(stakes),
			c.out(outStakes), c.err)
	})
}

// PairCounts writes each vertex's number of pairs.
func (s Stages) PairCounts(inCounts, inSources, pairCounts Array) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_stage_pair_counts(s.context.use(c), in(inCounts), in(inSources),
			c.out(pairCounts), c.err)
	})
}

// Pairs writes each pair's source and float64 weight: its stake over the source's out-stake.
func (s Stages) Pairs(inCounts, inSources, inAccounts, stakes, outStakes, pairSources, pairWeights Array) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_stage_pairs(s.context.use(c), in(inCounts), in(inSources), in(inAccounts),
			in(stakes), in(outStakes), c.out(pairSources), c.out(pairWeights), c.err)
	})
}

// Iterate writes the float64 ranks after one more iteration.
func (s Stages) Iterate(pairCounts, pairSources, pairWeights Array, damping float64, ranks, nextRanks Array) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_stage_iterate(s.context.use(c), in(pairCounts), in(pairSources),
			in(pairWeights), C.double(damping), in(ranks), c.out(nextRanks), c.err)
	})
}

// LargestDifference returns the largest absolute difference of two float64 vectors.
func (s Stages) LargestDifference(a, b Array) (float64, error) {
	var difference C.double
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_stage_largest_difference(s.context.use(c), in(a), in(b), &difference, c.err)
	})
	return float64(difference), err
}
