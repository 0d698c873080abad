// Node shows linkrank inside a blockchain node. Blocks bring links, removals and stake changes, a
// ranking runs while later blocks arrive, its root is committed, and a client verifies a proof
// against it. Given a folder, the node goes on from where it was stopped or killed.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand"
)

const (
	accounts        = 8
	blocksPerPeriod = 3 // a ranking starts at the end of a period, and is committed at the next
	blocksPerFork   = 4
	unlinksFrom     = 7 // the first block that takes links back
)

var (
	folder = flag.String("folder", "", "where to keep the state; nowhere if empty")
	blocks = flag.Int("blocks", 9, "the height to stop at")
)

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	node, err := NewNode(ctx, accounts)
	if err != nil {
		return err
	}
	defer node.Close()
	if *folder != "" {
		if err := node.Restore(ctx, *folder); err != nil {
			return err
		}
	}

	for node.Height < *blocks {
		if node.Height > 0 && node.Height%blocksPerPeriod == 0 {
			if err := node.StartRanking(ctx); err != nil {
				return err
			}
		}
		if err := takeNextBlock(ctx, node); err != nil {
			return err
		}
		if node.Height == blocksPerPeriod || node.Height%blocksPerPeriod != 0 {
			continue
		}
		if err := commitAndServe(node); err != nil {
			return err
		}
		if *folder != "" {
			if err := node.Save(ctx, *folder); err != nil {
				return err
			}
		}
	}
	return nil
}

// Now and then a block of a losing fork comes first.
func takeNextBlock(ctx context.Context, node *Node) error {
	height := node.Height + 1
	if height%blocksPerFork == 0 {
		if err := node.Apply(ctx, madeUpBlock(height+unlinksFrom-1)); err != nil {
			return err
		}
		if err := node.RollBack(); err != nil {
			return err
		}
	}
	return node.Apply(ctx, madeUpBlock(height))
}

func commitAndServe(node *Node) error {
	header, err := node.Commit()
	if err != nil {
		return err
	}
	fmt.Printf("block %d commits %d ranks as %v\n", node.Height, header.Leaves, header.Root)

	best, err := node.Best()
	if err != nil {
		return err
	}
	number, proof, err := node.Prove(best)
	if err != nil {
		return err
	}
	// A client needs only the header.
	valid, err := proof.Verify(header.Root, header.Leaves, number, nil)
	fmt.Printf("  %s has rank %d; the proof holds: %t\n", best, proof.Value, valid)
	return err
}

// madeUpBlock links ever more content, most of it to the oldest, and takes some old links back.
func madeUpBlock(height int) Block {
	block := madeUpLinks(height)
	if height >= unlinksFrom {
		block.Unlinks = madeUpLinks(height - unlinksFrom + 1).Links[:20]
	}
	return block
}

func madeUpLinks(height int) Block {
	random := rand.New(rand.NewSource(int64(height)))
	content := func(below int) string { return fmt.Sprintf("QmContent%03d", random.Intn(below)) }
	block := Block{Stakes: map[uint32]uint64{uint32(height % accounts): uint64(1+random.Intn(9)) * 1e9}}
	for range 50 {
		block.Links = append(block.Links, Link{content(20 * height), content(1 + random.Intn(20)), uint32(random.Intn(accounts))})
	}
	return block
}
