// Package workload builds the graphs that the golden results were recorded on.
package workload

import (
	"cmp"
	"slices"
	"strings"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

// A Link is laid out as a go-cyber node's.
type Link struct{ Source, Target, Account uint64 }

// A Graph has distinct links, sorted, and each account's whole stake.
type Graph struct {
	Vertices uint64
	Links    []Link
	Stakes   []uint64
}

type recipe struct {
	ends              func(r recipe, i uint64) (source, target uint64)
	bits, draws, seed uint64
}

var recipes = map[string]recipe{
	"chain-12": {chain, 12, 6_000, 1},
	"chain-18": {chain, 18, 300_000, 2},
	"chain-22": {chain, 22, 4_000_000, 3},
	"hub-16":   {hub, 16, 2 << 16, 5},
	"rmat-14":  {rmat, 14, 16 << 14, 7},
}

const accountBits = 16

func splitMix(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

func (r recipe) word(stream, i uint64) uint64 { return splitMix(splitMix(i) + r.seed*1000 + stream) }

// pick draws a number of so many bits: uniformly, or with most draws on a few values.
func (r recipe) pick(stream, i, bits uint64, skewed bool) uint64 {
	word := r.word(stream, i)
	if skewed {
		return word >> (64 - bits) >> (word & 0xFFFF % bits)
	}
	return word >> (64 - bits)
}

func (r recipe) scatter(vertex uint64) uint64 {
	mask := uint64(1)<<r.bits - 1
	vertex = (vertex*0x9E3779B1 + 12345) & mask
	return (vertex ^ vertex>>(r.bits/2)) * 0x85EBCA6B & mask
}

func chain(r recipe, i uint64) (source, target uint64) {
	return r.pick(0, i, r.bits, i%4 == 0), r.pick(1, i, r.bits, i%3 == 0)
}

func hub(r recipe, i uint64) (source, target uint64) {
	return i / 2, i % 2 * r.pick(1, i, r.bits, false)
}

func rmat(r recipe, i uint64) (source, target uint64) {
	for level := range r.bits {
		quadrant, _ := slices.BinarySearch([]uint64{56, 75, 94}, r.word(10+level, i)%100)
		source, target = source*2+uint64(quadrant/2), target*2+uint64(quadrant%2)
	}
	return source, target
}

// Build returns the named graph.
func Build(name string) Graph {
	r := recipes[name]
	links := make([]Link, r.draws)
	for i := range r.draws {
		source, target := r.ends(r, i)
		links[i] = Link{r.scatter(source), r.scatter(target), r.pick(2, i, accountBits, true)}
		if strings.HasPrefix(name, "chain") && r.word(5, i)%4 != 0 {
			links[i].Account = 0
		}
	}
	slices.SortFunc(links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.Source<<32|a.Target, b.Source<<32|b.Target), cmp.Compare(a.Account, b.Account))
	})

	stakes := make([]uint64, 1<<accountBits)
	for account := range uint64(len(stakes)) {
		if account%8 != 7 {
			stakes[account] = (r.pick(3, account, 16, true)+1)<<24 + r.pick(4, account, 24, false)
		}
	}
	return Graph{Vertices: 1<<r.bits + 1001, Links: slices.Compact(links), Stakes: stakes}
}

// Columns views links without copying them.
func Columns(links []Link) linkrank.Links {
	return linkrank.Links{
		Sources: linkrank.Column(links, func(l *Link) *uint64 { return &l.Source }),
		Targets: linkrank.Column(links, func(l *Link) *uint64 { return &l.Target }),
		Values:  linkrank.Column(links, func(l *Link) *uint64 { return &l.Account }),
	}
}

// StakesPerLink divides each stake by its account's number of links.
func (g Graph) StakesPerLink() []uint64 {
	counts := make([]uint64, len(g.Stakes))
	for _, link := range g.Links {
		counts[link.Account]++
	}
	shares := make([]uint64, len(counts))
	for account, count := range counts {
		if count > 0 {
			shares[account] = g.Stakes[account] / count
		}
	}
	return shares
}
