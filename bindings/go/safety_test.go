package linkrank_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

func TestAnErrorGivesItsVertex(t *testing.T) {
	lr := onCPU(t)
	blamed := func(seeds ...int64) []any {
		var detail *linkrank.Error
		_, err := lr.NewRequest(linkrank.PageRank, linkrank.Seeds(ints(seeds...), linkrank.Array{}))
		equal(t, errors.As(err, &detail), true)
		vertex, found := detail.Vertex()
		return []any{vertex, found}
	}
	equal(t, blamed(7, 3, 7), []any{uint64(7), true})
	equal(t, blamed(0, 0), []any{uint64(0), true})
	equal(t, blamed(-1), []any{uint64(0), false})
}

func TestErrorsHaveAKindAndACause(t *testing.T) {
	lr := onCPU(t)
	build := func(links linkrank.Links, vertices uint64) error {
		return failure(lr.NewGraph(ctx, linkrank.PlainLinks, links, &linkrank.GraphOptions{Vertices: vertices}))
	}
	err := build(linkrank.Links{Sources: ints(0, 77), Targets: ints(1, 1)}, 5)
	fails(t, err, linkrank.ErrInvalidArgument, "77")
	var detail *linkrank.Error
	equal(t, errors.As(err, &detail) && !errors.Is(err, linkrank.ErrOverflow), true)

	word := new(int64)
	onDevice := linkrank.DeviceArray[int64](unsafe.Pointer(word), 1, 0)
	fails(t, build(linkrank.Links{Sources: onDevice, Targets: ints(1)}, 0), linkrank.ErrInvalidArgument, "device memory")
	outside := linkrank.Column([]int64{1, 2}, func(*int64) *int64 { return word })
	fails(t, build(linkrank.Links{Sources: outside, Targets: outside}, 0), linkrank.ErrInvalidArgument, "inside its row")
	fails(t, failure(lr.NewRequest(linkrank.Cyber, linkrank.Damping(math.NaN()))), linkrank.ErrInvalidArgument, "damping")
	fails(t, failure(lr.NewRequest(linkrank.PageRank, linkrank.Start(floats(-1)))), linkrank.ErrInvalidArgument, "-1")
	fails(t, failure(linkrank.NewContext(&linkrank.ContextOptions{Device: linkrank.GPU, GPU: 999})), linkrank.ErrNoGPU, "")

	small := must(linkrank.NewContext(&linkrank.ContextOptions{Device: linkrank.CPU, HostMemoryLimit: 1 << 20}))
	if limit := must(small.Info()).HostMemoryLimit; limit != 1<<20 {
		t.Errorf("the limit is %d", limit)
	}
	big := ints(make([]int64, 1<<20)...)
	fails(t, failure(small.NewGraph(ctx, linkrank.PlainLinks, linkrank.Links{Sources: big, Targets: big}, nil)), linkrank.ErrOutOfMemory, "")
}

func TestSlicesAreNotCopied(t *testing.T) {
	lr := onCPU(t)
	rows := make([]struct{ From, To uint64 }, 1<<18)
	type row = struct{ From, To uint64 }
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(lr.NewGraph(ctx, linkrank.PlainLinks, linkrank.Links{
		Sources: linkrank.Column(rows, func(r *row) *uint64 { return &r.From }),
		Targets: linkrank.Column(rows, func(r *row) *uint64 { return &r.To }),
	}, nil))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<16 {
		t.Errorf("the call allocated %d bytes", allocated)
	}
}

func TestArraysBesideGoPointers(t *testing.T) {
	type row struct {
		Name            *string
		Value, Quotient int64
	}
	rows := []row{{new(string), 10, 0}, {new(string), 25, 0}}
	holder := &struct {
		rows       []row
		remainders [2]int64
	}{rows: rows}
	ok(t, onCPU(t).DivideSigned(4, linkrank.Column(rows, func(r *row) *int64 { return &r.Value }),
		linkrank.Column(rows, func(r *row) *int64 { return &r.Quotient }), linkrank.Slice(holder.remainders[:])))
	equal(t, []int64{rows[0].Quotient, rows[1].Quotient}, []int64{2, 6})
	equal(t, holder.remainders, [2]int64{2, 1})
}

func TestClose(t *testing.T) {
	lr := onCPU(t)
	graph, request := smallGraph(lr), must(lr.NewRequest(linkrank.PageRank))
	clone := must(graph.Clone())
	for range 2 {
		ok(t, errors.Join(lr.Close(), graph.Close()))
	}
	fails(t, failure(lr.Info()), linkrank.ErrClosed, "Context")
	fails(t, failure(graph.Rank(ctx, request)), linkrank.ErrClosed, "Graph")
	fails(t, failure(graph.Clone()), linkrank.ErrClosed, "Graph")
	equal(t, len(must(must(clone.Rank(ctx, request)).Ranks())), 4)

	ok(t, errors.Join((*linkrank.Tree)(nil).Close(), (*linkrank.Request)(nil).Close()))
	fails(t, failure(clone.Rank(ctx, nil)), linkrank.ErrClosed, "Request")
	fails(t, failure(new(linkrank.Tree).Info()), linkrank.ErrClosed, "Tree")
}

func TestACopyOfAHandleKeepsItsObject(t *testing.T) {
	lr := onCPU(t)
	copied := *smallGraph(lr)
	for range 5 {
		runtime.GC()
	}
	equal(t, len(must(must(copied.Rank(ctx, must(lr.NewRequest(linkrank.PageRank)))).Ranks())), 4)
	again := copied
	ok(t, again.Close())
	fails(t, failure(copied.Info()), linkrank.ErrClosed, "Graph")
}

func TestAHashIsHexadecimalInJSON(t *testing.T) {
	hash := linkrank.Hash{0xab, 31: 1}
	text := must(json.Marshal(hash))
	equal(t, string(text), `"ab`+strings.Repeat("0", 61)+`1"`)
	var read linkrank.Hash
	ok(t, json.Unmarshal(text, &read))
	equal(t, read, hash)
	fails(t, read.UnmarshalText([]byte("ab")), linkrank.ErrInvalidArgument, "64 hexadecimal digits")
}

func TestCloseDuringCalls(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		request := must(lr.NewRequest(linkrank.PageRank))
		want := must(must(smallGraph(lr).Rank(ctx, request)).Ranks())
		for range 20 {
			graph := smallGraph(lr)
			var started, ended sync.WaitGroup
			for range 4 {
				started.Add(1)
				ended.Add(1)
				go func() {
					defer ended.Done()
					started.Done()
					for {
						ranking, err := graph.Rank(ctx, request)
						if err != nil {
							fails(t, err, linkrank.ErrClosed, "Graph")
							return
						}
						equal(t, must(ranking.Ranks()), want)
						ranking.Close()
					}
				}()
			}
			started.Wait()
			graph.Close()
			ended.Wait()
		}
	})
}

func TestForgottenHandlesAreFinalized(t *testing.T) {
	lr := onCPU(t)
	smallGraph(lr)
	for deadline := time.Now().Add(time.Minute); must(lr.Info()).HostBytes > 0; runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatal("the graph's memory is still held")
		}
	}
}

func TestForgottenHandlesMakeRoom(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	lr := must(linkrank.NewContext(&linkrank.ContextOptions{Device: linkrank.CPU, HostMemoryLimit: 16 << 20}))
	defer lr.Close()
	links := linkrank.Links{Sources: ints(0), Targets: ints(100_000)}
	graph := must(lr.NewGraph(ctx, linkrank.PlainLinks, links, nil))
	request := must(lr.NewRequest(linkrank.PageRank))
	for range 100 {
		ok(t, failure(graph.Rank(ctx, request)))
	}

	var kept []*linkrank.Ranking
	var err error
	for err == nil && len(kept) < 100 {
		var ranking *linkrank.Ranking
		ranking, err = graph.Rank(ctx, request)
		kept = append(kept, ranking)
	}
	fails(t, err, linkrank.ErrOutOfMemory, "the limit is 16777216")
	ok(t, failure(kept[0].Info()))
}

func TestProgressAndCancellation(t *testing.T) {
	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		// Rank goes round the cycle, and at this damping takes years to settle.
		graph := smallGraph(lr)
		request := must(lr.NewRequest(linkrank.PageRank, linkrank.Damping(1-1e-15), linkrank.MaxIterations(math.MaxUint64)))
		var progress linkrank.Progress
		watched, cancel := context.WithTimeout(linkrank.WithProgress(ctx, &progress), time.Minute)
		go func() {
			for progress.Info().Iterations == 0 && watched.Err() == nil {
				time.Sleep(time.Millisecond)
			}
			cancel()
		}()
		for range 2 { // while it runs, then before it starts
			err := failure(graph.Rank(watched, request))
			fails(t, err, context.Canceled, "")
			fails(t, err, linkrank.ErrCancelled, "")
		}
		equal(t, progress.Info().Phase, linkrank.PhaseIterate)

		hurried, release := context.WithTimeout(ctx, 5*time.Millisecond)
		defer release()
		fails(t, failure(graph.Rank(hurried, request)), context.DeadlineExceeded, "")
	})
}

func TestAColumnIsOneFieldOfEveryRow(t *testing.T) {
	type row struct{ From, To int64 }
	rows := []row{{1, 2}, {4, 3}}
	lower := linkrank.Column(rows, func(r *row) *int64 {
		if r.To < r.From {
			return &r.To
		}
		return &r.From
	})
	err := onCPU(t).DivideSigned(1, lower, linkrank.Slice(make([]int64, 2)), linkrank.Array{})
	if !errors.Is(err, linkrank.ErrInvalidArgument) {
		t.Fatalf("got %v, want an invalid argument", err)
	}
}
