package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

// A Link is one account's statement that two pieces of content belong together.
type Link struct {
	From, To string // content ids
	Account  uint32
}

// A Block brings links, takes links back, and sets the stakes of some accounts.
type Block struct {
	Links   []Link
	Unlinks []Link
	Stakes  map[uint32]uint64
}

// A Node follows the chain. Graphs are immutable and share their memory, so a ranking reads one
// version in a goroutine while later blocks make newer ones, and keeping the last costs little.
type Node struct {
	lr *linkrank.Context
	state
	before    state        // before the last block, unless a ranking has made that final
	running   chan outcome // not nil while a ranking is under way
	committed outcome
}

// A state is all that blocks change.
type state struct {
	ids   *linkrank.IDMap
	graph *linkrank.Graph
	Ledger
}

// A Ledger is the part of the state that the chain keeps itself.
type Ledger struct {
	Height     int
	Stakes     []uint64
	LinkCounts []uint64 // of all links that each account has ever made
}

func (s state) close() {
	s.ids.Close()
	s.graph.Close()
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
	n := new(Node)
	n.Stakes, n.LinkCounts = make([]uint64, accounts), make([]uint64, accounts)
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
	n.before.close()
	n.state.close()
	n.lr.Close()
}

// Apply takes a block in whole, or fails and leaves the node as it was.
func (n *Node) Apply(ctx context.Context, block Block) error {
	next := state{Ledger: Ledger{n.Height + 1, slices.Clone(n.Stakes), slices.Clone(n.LinkCounts)}}
	for account, stake := range block.Stakes {
		if int(account) >= len(n.Stakes) {
			return fmt.Errorf("there is no account %d", account)
		}
		next.Stakes[account] = stake
	}
	fewer, err := n.unlink(ctx, block.Unlinks)
	if err != nil {
		return err
	}
	defer fewer.Close()

	// A chain numbers content as it first appears.
	from, to, accounts := columns(block.Links)
	sources, targets := linkrank.Slice(make([]uint32, from.Len())), linkrank.Slice(make([]uint32, to.Len()))
	if next.ids, err = n.ids.Extend(ctx, linkrank.FirstAppearance, from, to, sources, targets); err == nil {
		links := linkrank.Links{Sources: sources, Targets: targets, Values: linkrank.Slice(accounts)}
		next.graph, err = fewer.Extend(ctx, links, &linkrank.GraphOptions{Accounts: uint64(len(n.Stakes))})
	}
	if err != nil {
		next.close()
		return err
	}
	for _, account := range accounts {
		next.LinkCounts[account]++
	}
	n.before.close()
	n.before, n.state = n.state, next
	return nil
}

// RollBack forgets the last block, as when another fork wins.
func (n *Node) RollBack() error {
	if n.before.graph == nil {
		return errors.New("the last block cannot be rolled back")
	}
	n.state.close()
	n.state, n.before = n.before, state{}
	return nil
}

func (n *Node) unlink(ctx context.Context, links []Link) (*linkrank.Graph, error) {
	from, to, accounts := columns(links)
	var ends [2][]uint64
	for i, ids := range []linkrank.IDs{from, to} {
		numbers, err := n.ids.Numbers(ids)
		if err != nil {
			return nil, err
		}
		for _, number := range numbers {
			ends[i] = append(ends[i], uint64(number)) // unknown content, -1, is then beyond the graph
		}
	}
	graph, _, err := n.graph.Remove(ctx, linkrank.Links{
		Sources: linkrank.Slice(ends[0]), Targets: linkrank.Slice(ends[1]), Values: linkrank.Slice(accounts)})
	return graph, err
}

func columns(links []Link) (from, to linkrank.IDs, accounts []uint32) {
	var sources, targets []string
	for _, link := range links {
		sources, targets, accounts = append(sources, link.From), append(targets, link.To), append(accounts, link.Account)
	}
	return linkrank.StringIDs(sources), linkrank.StringIDs(targets), accounts
}

// StartRanking ranks the present links and stakes in the background, until Commit.
func (n *Node) StartRanking(ctx context.Context) error {
	// The chain counts a link repeated within one block twice, but the graph holds it once. So the
	// node must divide by its own counter, and not leave that to StakesPerAccount.
	perLink := make([]uint64, len(n.Stakes))
	for account, count := range n.LinkCounts {
		perLink[account] = n.Stakes[account] / max(count, 1)
	}
	request, err := n.lr.NewRequest(linkrank.Cyber, linkrank.Damping(0.8), linkrank.Tolerance(0.001),
		linkrank.StakesPerLink(linkrank.Slice(perLink)))
	if err != nil {
		return err
	}
	// Later blocks close n.graph, perhaps before the goroutine starts.
	graph, err := n.graph.Clone()
	if err != nil {
		request.Close()
		return err
	}

	n.before.close()
	n.before = state{}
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
