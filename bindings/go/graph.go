package linkrank

// #include <linkrank.h>
import "C"

import (
	"context"
	"unsafe"
)

// The limits of a graph.
const (
	MaxVertices uint64 = C.LINKRANK_MAX_VERTICES // and accounts
	MaxLinks    uint64 = C.LINKRANK_MAX_LINKS    // and elements of any array
)

// A LinkKind says what a link carries.
type LinkKind int32

// The kinds of links.
const (
	PlainLinks     LinkKind = C.LINKRANK_PLAIN_LINKS     // nothing; each weighs 1
	AccountLinks   LinkKind = C.LINKRANK_ACCOUNT_LINKS   // its account; a repeated link counts once
	IntegerWeights LinkKind = C.LINKRANK_INTEGER_WEIGHTS // an integer, 0 or more
	DoubleWeights  LinkKind = C.LINKRANK_DOUBLE_WEIGHTS  // a finite float64, 0 or more
)

// Repeats says what a repeated (source, target) means, unless links have accounts.
type Repeats int32

// The policies for repeats.
const (
	RepeatsDefault Repeats = C.LINKRANK_REPEATS_DEFAULT // add; when extending, as the graph was made
	RepeatsAdd     Repeats = C.LINKRANK_REPEATS_ADD
	RepeatsReplace Repeats = C.LINKRANK_REPEATS_REPLACE // the last one given stands
)

// Links are columns of equal length. Values holds the accounts or weights, if the kind has any.
type Links struct {
	Sources, Targets, Values Array
}

// A Graph holds immutable links between the vertices from 0 up, on its device.
type Graph struct{ graph *handle }

// GraphOptions configure a [Graph]. The zero value holds the defaults.
type GraphOptions struct {
	Repeats  Repeats
	Vertices uint64 // every source and target must be lower; 0: as many as the links need
	Accounts uint64 // likewise
	// Each link counts both ways, and a self-link once, also in later changes to the graph.
	Undirected bool
}

// GraphInfo describes a [Graph].
type GraphInfo struct {
	Kind               LinkKind
	Repeats            Repeats
	Device             Device // where it was built
	Vertices, Accounts uint64
	Links              uint64 // without those that count once or were replaced
	Pairs              uint64 // distinct (source, target)
	Reason             string // why Auto used the CPU
	Undirected         bool   // if so, Links and Pairs count both directions
}

func (options *GraphOptions) raw() *C.linkrank_graph_options {
	chosen, raw := valueOf(options), new(C.linkrank_graph_options)
	C.linkrank_graph_options_init(raw, C.sizeof_linkrank_graph_options)
	raw.repeats = C.linkrank_repeats(chosen.Repeats)
	raw.vertices = C.uint64_t(chosen.Vertices)
	raw.accounts = C.uint64_t(chosen.Accounts)
	if chosen.Undirected {
		raw.undirected = 1
	}
	return raw
}

func newGraph(create func(*call, **C.linkrank_graph) C.linkrank_status) (*Graph, error) {
	var made *C.linkrank_graph
	if err := run(func(c *call) C.linkrank_status { return create(c, &made) }); err != nil {
		return nil, err
	}
	return &Graph{newHandle(unsafe.Pointer(made), func() { C.linkrank_graph_destroy(made) })}, nil
}

func (g *Graph) use(c *call) *C.linkrank_graph {
	return (*C.linkrank_graph)(c.hold(valueOf(g).graph, "Graph"))
}

// Close releases the graph. It always returns nil.
func (g *Graph) Close() error { return valueOf(g).graph.close() }

// Clone returns a second handle to the same graph, which is closed separately. It copies nothing.
// Give one to a goroutine that may start after g has been closed.
func (g *Graph) Clone() (*Graph, error) {
	pointer := valueOf(g).graph.acquire()
	if pointer == nil {
		return nil, closedError("Graph")
	}
	return &Graph{newHandle(pointer, valueOf(g).graph.release)}, nil
}

// NewGraph builds a graph from links in any order. options may be nil.
func (x *Context) NewGraph(ctx context.Context, kind LinkKind, links Links, options *GraphOptions) (*Graph, error) {
	return newGraph(func(c *call, made **C.linkrank_graph) C.linkrank_status {
		return C.linkrank_graph_create(x.use(c), C.linkrank_link_kind(kind), in(links.Sources),
			in(links.Targets), in(links.Values), options.raw(), c.progress(ctx), made, c.err)
	})
}

// Extend returns a graph with more links, vertices or accounts; g stays as it is. Counts cannot
// shrink, and the policy for repeats cannot change. options may be nil.
func (g *Graph) Extend(ctx context.Context, links Links, options *GraphOptions) (*Graph, error) {
	return newGraph(func(c *call, made **C.linkrank_graph) C.linkrank_status {
		return C.linkrank_graph_extend(g.use(c), in(links.Sources), in(links.Targets),
			in(links.Values), options.raw(), c.progress(ctx), made, c.err)
	})
}

// Remove returns a graph without any link from each source to its target or, if links.Values holds
// accounts, without that account's; and how many links went. An absent link is no error, vertices
// keep their numbers, and g stays as it is.
func (g *Graph) Remove(ctx context.Context, links Links) (*Graph, uint64, error) {
	var removed C.uint64_t
	graph, err := newGraph(func(c *call, made **C.linkrank_graph) C.linkrank_status {
		return C.linkrank_graph_remove(g.use(c), in(links.Sources), in(links.Targets),
			in(links.Values), c.progress(ctx), &removed, made, c.err)
	})
	return graph, uint64(removed), err
}

// ReplaceOutLinks returns a graph in which vertices have just these out-links, and how many links
// went. Each source must be one of vertices. options are as for [Graph.Extend].
func (g *Graph) ReplaceOutLinks(ctx context.Context, vertices Array, links Links, options *GraphOptions) (*Graph, uint64, error) {
	var removed C.uint64_t
	graph, err := newGraph(func(c *call, made **C.linkrank_graph) C.linkrank_status {
		return C.linkrank_graph_replace_out_links(g.use(c), in(vertices), in(links.Sources),
			in(links.Targets), in(links.Values), options.raw(), c.progress(ctx), &removed, made, c.err)
	})
	return graph, uint64(removed), err
}

// RemoveAll returns a graph without any link from or to vertices, or made by accounts; and how many
// links went. Either array may be the zero value.
func (g *Graph) RemoveAll(ctx context.Context, vertices, accounts Array) (*Graph, uint64, error) {
	var removed C.uint64_t
	graph, err := newGraph(func(c *call, made **C.linkrank_graph) C.linkrank_status {
		return C.linkrank_graph_remove_all(g.use(c), in(vertices), in(accounts), c.progress(ctx),
			&removed, made, c.err)
	})
	return graph, uint64(removed), err
}

func (g *Graph) rawInfo() (C.linkrank_graph_info, error) {
	raw := C.linkrank_graph_info{size: C.sizeof_linkrank_graph_info}
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_graph_get_info(g.use(c), &raw, c.err)
	})
	return raw, err
}

// Info describes the graph.
func (g *Graph) Info() (GraphInfo, error) {
	raw, err := g.rawInfo()
	return GraphInfo{
		Kind:       LinkKind(raw.kind),
		Repeats:    Repeats(raw.repeats),
		Device:     Device(raw.device),
		Vertices:   uint64(raw.vertices),
		Accounts:   uint64(raw.accounts),
		Links:      uint64(raw.links),
		Pairs:      uint64(raw.pairs),
		Reason:     C.GoString(&raw.reason[0]),
		Undirected: raw.undirected != 0,
	}, err
}

// CopyLinks writes all [GraphInfo].Links links, ordered by target, source and value.
func (g *Graph) CopyLinks(to Links) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_graph_links(g.use(c), c.out(to.Sources), c.out(to.Targets), c.out(to.Values), c.err)
	})
}

// Contains reports whether each link exists. Values holds accounts; without it, any account will do.
func (g *Graph) Contains(links Links) ([]bool, error) {
	return flags(links.Sources.Len(), func(c *call, found C.linkrank_array) C.linkrank_status {
		return C.linkrank_graph_contains(g.use(c), in(links.Sources), in(links.Targets),
			in(links.Values), found, c.err)
	})
}

// EstimateMemory returns an upper bound on the bytes that building such a graph and ranking it once
// takes, on the device that does it.
func EstimateMemory(kind LinkKind, vertices, accounts, links uint64) (uint64, error) {
	var bytes C.uint64_t
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_estimate_memory(C.linkrank_link_kind(kind), C.uint64_t(vertices),
			C.uint64_t(accounts), C.uint64_t(links), &bytes, c.err)
	})
	return uint64(bytes), err
}
