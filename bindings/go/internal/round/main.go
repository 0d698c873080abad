// Round times a node's round through the Go binding and, in turns, in plain C: add 10,000 links to
// a resident graph, take new stakes, rank, and make the Merkle root.
package main

// #cgo pkg-config: linkrank
// #include "round.h"
import "C"

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand"
	"slices"
	"time"
	"unsafe"

	linkrank "github.com/linkrank/linkrank/bindings/go"
	"github.com/linkrank/linkrank/bindings/go/internal/workload"
)

const (
	newLinks = 10_000
	warmUps  = 3
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// goRound has a context that can be cancelled, as a node's would, and pays for that.
func goRound(lr *linkrank.Context, resident *linkrank.Graph, links []workload.Link, stakes []uint64) linkrank.Hash {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	graph := must(resident.Extend(ctx, workload.Columns(links), nil))
	defer graph.Close()
	request := must(lr.NewRequest(linkrank.Cyber, linkrank.Damping(0.8), linkrank.Tolerance(0.001),
		linkrank.StakesPerLink(linkrank.Slice(stakes))))
	defer request.Close()
	ranking := must(graph.Rank(ctx, request))
	defer ranking.Close()
	tree := must(ranking.Tree(ctx, nil))
	defer tree.Close()
	return must(tree.Info()).Root
}

func cLinks(links []workload.Link) *C.round_link { return (*C.round_link)(unsafe.Pointer(&links[0])) }

func checkC(call func(*C.linkrank_error) C.linkrank_status) {
	var failure C.linkrank_error
	if call(&failure) != C.LINKRANK_OK {
		log.Fatal(C.GoString(&failure.message[0]))
	}
}

func cRound(node *C.round_node, links []workload.Link, stakes []uint64) (linkrank.Hash, float64) {
	var tree C.linkrank_tree_info
	var seconds C.double
	checkC(func(failure *C.linkrank_error) C.linkrank_status {
		return C.round_run(node, cLinks(links), C.uint64_t(len(links)), (*C.uint64_t)(&stakes[0]),
			C.uint64_t(len(stakes)), &tree, &seconds, failure)
	})
	return *(*linkrank.Hash)(unsafe.Pointer(&tree.root)), float64(seconds)
}

func medianMilliseconds(seconds []float64) float64 {
	seconds = seconds[warmUps:]
	slices.Sort(seconds)
	return seconds[len(seconds)/2] * 1000
}

func main() {
	name := flag.String("workload", "chain-22", "chain-18 or chain-22")
	rounds := flag.Uint("rounds", 21, "how many to take the median of")
	flag.Parse()
	if *name != "chain-18" && *name != "chain-22" || *rounds == 0 {
		log.Fatal("-workload must be chain-18 or chain-22, and -rounds at least 1")
	}

	whole := workload.Build(*name)
	stakes, links := whole.StakesPerLink(), whole.Links
	rand.New(rand.NewSource(1)).Shuffle(len(links), func(i, j int) { links[i], links[j] = links[j], links[i] })
	fresh, old := links[:newLinks], links[newLinks:]

	lr := must(linkrank.NewContext(nil))
	defer lr.Close()
	device := must(lr.Info()).Device
	resident := must(lr.NewGraph(context.Background(), linkrank.AccountLinks, workload.Columns(old),
		&linkrank.GraphOptions{Vertices: whole.Vertices}))
	defer resident.Close()
	var node C.round_node
	checkC(func(failure *C.linkrank_error) C.linkrank_status {
		return C.round_open(&node, C.LINKRANK_AUTO, cLinks(old), C.uint64_t(len(old)), C.uint64_t(whole.Vertices), failure)
	})
	defer C.round_close(&node)

	var inGo, inC []float64
	var root linkrank.Hash
	for range warmUps + *rounds {
		start := time.Now()
		root = goRound(lr, resident, fresh, stakes)
		inGo = append(inGo, time.Since(start).Seconds())
		cRoot, seconds := cRound(&node, fresh, stakes)
		inC = append(inC, seconds)
		if root != cRoot {
			log.Fatalf("the root is %v in Go, but %v in C", root, cRoot)
		}
	}
	goTime, cTime := medianMilliseconds(inGo), medianMilliseconds(inC)
	fmt.Printf("%s on the %v, median of %d rounds: Go %.3f ms, C %.3f ms, ratio %.3f\nroot %v\n",
		*name, device, *rounds, goTime, cTime, goTime/cTime, root)
}
