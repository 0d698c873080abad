// Node shows linkrank inside a blockchain node. Blocks bring links and stake changes, a ranking
// runs while later blocks arrive, its root is committed, and a client verifies a proof against it.
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand"
)

const (
	accounts        = 8
	blocksPerPeriod = 3 // a ranking starts at the end of a period, and is committed at the next
	periods         = 3
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx := context.Background()
	node, err := NewNode(ctx, accounts)
	if err != nil {
		return err
	}
	defer node.Close()

	for height := 1; height <= periods*blocksPerPeriod; height++ {
		if err := node.Apply(ctx, madeUpBlock(height)); err != nil {
			return err
		}
		if height%blocksPerPeriod != 0 {
			continue
		}
		if height > blocksPerPeriod {
			if err := commitAndServe(node, height); err != nil {
				return err
			}
		}
		if err := node.StartRanking(ctx); err != nil {
			return err
		}
	}
	return nil
}

func commitAndServe(node *Node, height int) error {
	header, err := node.Commit()
	if err != nil {
		return err
	}
	fmt.Printf("block %d commits %d ranks as %v\n", height, header.Leaves, header.Root)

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

// madeUpBlock links ever more content, most of it to the oldest.
func madeUpBlock(height int) Block {
	random := rand.New(rand.NewSource(int64(height)))
	content := func(below int) string { return fmt.Sprintf("QmContent%03d", random.Intn(below)) }
	block := Block{Stakes: map[uint32]uint64{uint32(height % accounts): uint64(1+random.Intn(9)) * 1e9}}
	for range 50 {
		block.Links = append(block.Links, Link{content(20 * height), content(1 + random.Intn(20)), uint32(random.Intn(accounts))})
	}
	return block
}
