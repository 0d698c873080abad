package linkrank_test

import (
	"bytes"
	"sync"
	"testing"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

func TestTwoGoroutinesShareAGraph(t *testing.T) {
	lr := onCPU(t)
	request := must(lr.NewRequest(linkrank.PageRank))
	whole := must(smallGraph(lr).Rank(ctx, request))
	shares := []linkrank.Links{{Sources: ints(0, 3), Targets: ints(1, 2)}, {Sources: ints(1, 2), Targets: ints(2, 0)}}
	inboxes := []chan []byte{make(chan []byte, 1), make(chan []byte, 1)}
	var ranks [2][]float64
	var done sync.WaitGroup
	for own := range 2 {
		done.Add(1)
		go func() {
			defer done.Done()
			joined := must(lr.Join(linkrank.Group{Process: own, Processes: 2, Exchange: func(sends, receives [][]byte) error {
				inboxes[1-own] <- bytes.Clone(sends[1-own])
				copy(receives[1-own], <-inboxes[own])
				return nil
			}}))
			defer joined.Close()
			graph := must(joined.NewGraph(ctx, linkrank.PlainLinks, shares[own], nil))
			ranking := must(graph.Rank(ctx, request))
			ranks[own] = must(ranking.Ranks())
			equal(t, must(graph.Part()).Vertices, uint64(len(ranks[own])))
			equal(t, must(ranking.Top(0, 9)), must(whole.Top(0, 9)))
			if own == 1 {
				fails(t, joined.GiveUp("no file"), linkrank.ErrCancelled, "process 1: no file")
			} else {
				fails(t, failure(ranking.Tree(ctx, nil)), linkrank.ErrCancelled, "process 1: no file")
			}
		}()
	}
	done.Wait()
	equal(t, append(ranks[0], ranks[1]...), must(whole.Ranks()))
	broken := linkrank.Group{Processes: 2, Exchange: func(_, _ [][]byte) error { panic("down") }}
	fails(t, failure(lr.Join(broken)), linkrank.ErrIO, "exchange has failed")
}
