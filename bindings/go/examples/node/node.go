package main

import (
	"context"
	"fmt"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

// A Link is one account's statement that two pieces of content belong together.
type Link struct {
	From, To string // content ids
	Account  uint32
}

// A Block brings links, and the new stakes of some accounts.
type Block struct {
	Links  []Link
	Stakes map[uint32]uint64
}

// A Node follows the chain. Graphs are immutable, so a ranking reads one version in a goroutine
// while later blocks make newer ones.
type Node struct {
	lr         *linkrank.Context
	ids        *linkrank.IDMap
	graph      *linkrank.Graph
	stakes     []uint64
	linkCounts []uint64
	running    chan outcome // not nil while a ranking is under way
	committed  outcome
}

type outcome struct {
	ranking *linkrank.Ranking
	tree    *linkrank.Tree
	err     error
}

func (o outcome) close() {
	o.ranking.Close()
	o.tree.Close()
}

// NewNode starts from an empty graph, on the GPU if one works.
func NewNode(ctx context.Context, accounts int) (*Node, error) {
	n := &Node{stakes: make([]uint64, accounts), linkCounts: make([]uint64, accounts)}
	var err error
	if n.lr, err = linkrank.NewContext(nil); err != nil {
		return nil, err
	}
	none, leftOut := linkrank.StringIDs([]string{}), linkrank.Array{}
	if n.ids, err = n.lr.Renumber(ctx, linkrank.FirstAppearance, none, none, leftOut, leftOut); err == nil {
		options := &linkrank.GraphOptions{Accounts: uint64(accounts)}
		n.graph, err = n.lr.NewGraph(ctx, linkrank.AccountLinks, linkrank.Links{}, options)
	}
	if err != nil {
		n.Close()
		return nil, err
	}
	return n, nil
}

// Close waits for any ranking, which its context can cut short, and releases everything.
func (n *Node) Close() {
	if n.running != nil {
		(<-n.running).close()
	}
	n.committed.close()
	n.graph.Close()
	n.ids.Close()
	n.lr.Close()
}

// Apply takes a block in whole, or fails and leaves the node as it was.
func (n *Node) Apply(ctx context.Context, block Block) error {
	for account := range block.Stakes {
		if int(account) >= len(n.stakes) {
			return fmt.Errorf("there is no account %d", account)
		}
	}
	var from, to []string
	var accounts []uint32
	for _, link := range block.Links {
		from, to, accounts = append(from, link.From), append(to, link.To), append(accounts, link.Account)
	}

	// A chain numbers content as it first appears.
	sources, targets := linkrank.Slice(make([]uint32, len(from))), linkrank.Slice(make([]uint32, len(to)))
	ids, err := n.ids.Extend(ctx, linkrank.FirstAppearance, linkrank.StringIDs(from), linkrank.StringIDs(to), sources, targets)
	if err != nil {
		return err
	}
	links := linkrank.Links{Sources: sources, Targets: targets, Values: linkrank.Slice(accounts)}
	graph, err := n.graph.Extend(ctx, links, &linkrank.GraphOptions{Accounts: uint64(len(n.stakes))})
	if err != nil {
		ids.Close()
		return err
	}

	n.ids.Close()
	n.graph.Close()
	n.ids, n.graph = ids, graph
	for _, account := range accounts {
		n.linkCounts[account]++
	}
	for account, stake := range block.Stakes {
		n.stakes[account] = stake
	}
	return nil
}

// StartRanking ranks the present links and stakes in the background, until Commit.
func (n *Node) StartRanking(ctx context.Context) error {
	// The chain counts a link repeated within one block twice, but the graph holds it once. So the
	// node must divide by its own counter, and not leave that to StakesPerAccount.
	perLink := make([]uint64, len(n.stakes))
	for account, count := range n.linkCounts {
		perLink[account] = n.stakes[account] / max(count, 1)
	}
	request, err := n.lr.NewRequest(linkrank.Cyber, linkrank.Damping(0.8), linkrank.Tolerance(0.001),
		linkrank.StakesPerLink(linkrank.Slice(perLink)))
	if err != nil {
		return err
	}
	// The next block closes n.graph, perhaps before the goroutine starts.
	graph, err := n.graph.Clone()
	if err != nil {
		request.Close()
		return err
	}

	done := make(chan outcome, 1)
	n.running = done
	go func() {
		defer graph.Close()
		defer request.Close()
		var o outcome
		if o.ranking, o.err = graph.Rank(ctx, request); o.err == nil {
			o.tree, o.err = o.ranking.Tree(ctx, nil)
		}
		done <- o
	}()
	return nil
}

// Commit waits for the ranking, and returns the root for the block's header. Content that arrived
// meanwhile gets leaves of zero until the next ranking.
func (n *Node) Commit() (linkrank.TreeInfo, error) {
	o := <-n.running
	n.running = nil
	defer o.tree.Close()
	tree, err := n.padded(o)
	if err != nil {
		o.ranking.Close()
		return linkrank.TreeInfo{}, err
	}
	n.committed.close()
	n.committed = outcome{ranking: o.ranking, tree: tree}
	return tree.Info()
}

func (n *Node) padded(o outcome) (*linkrank.Tree, error) {
	if o.err != nil {
		return nil, o.err
	}
	ranked, err := o.tree.Info()
	if err != nil {
		return nil, err
	}
	known, err := n.ids.Info()
	if err != nil {
		return nil, err
	}
	return o.tree.AppendZeros(known.Count - ranked.Leaves)
}

// Best returns the content with the highest committed rank.
func (n *Node) Best() (string, error) {
	page, err := n.committed.ranking.Top(0, 1)
	if err != nil || page.Total == 0 {
		return "", err
	}
	ids, err := n.ids.Strings(linkrank.Slice(page.Vertices))
	if err != nil {
		return "", err
	}
	return ids[0], nil
}

// Prove returns a content id's number, and the proof of its committed rank.
func (n *Node) Prove(id string) (uint64, linkrank.Proof, error) {
	numbers, err := n.ids.Numbers(linkrank.StringIDs([]string{id}))
	if err != nil {
		return 0, linkrank.Proof{}, err
	}
	if numbers[0] < 0 {
		return 0, linkrank.Proof{}, fmt.Errorf("no link names %q", id)
	}
	proof, err := n.committed.tree.Prove(uint64(numbers[0]))
	return uint64(numbers[0]), proof, err
}
