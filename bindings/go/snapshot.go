package linkrank

// #include <linkrank.h>
import "C"

import (
	"context"
	"io"
)

// Save writes a snapshot of the graph. Equal content gives equal bytes, on any device and after
// any history.
func (g *Graph) Save(ctx context.Context, to io.Writer) error { return g.save(ctx, toWriter(to)) }

// SaveFile replaces the file at path with a snapshot, whole or not at all.
func (g *Graph) SaveFile(ctx context.Context, path string) error { return g.save(ctx, toFile(path)) }

// LoadGraph reads a snapshot, and nothing after it. One that is cut short, damaged, inconsistent or
// of a later version gives [ErrInvalidArgument].
func (x *Context) LoadGraph(ctx context.Context, from io.Reader) (*Graph, error) {
	return x.loadGraph(ctx, fromReader(from))
}

// LoadGraphFile reads the snapshot at path. If there is none, the error matches fs.ErrNotExist.
func (x *Context) LoadGraphFile(ctx context.Context, path string) (*Graph, error) {
	return x.loadGraph(ctx, fromFile(path))
}

func (g *Graph) save(ctx context.Context, to stream) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_graph_save(g.use(c), to(c), c.progress(ctx), c.err)
	})
}

func (x *Context) loadGraph(ctx context.Context, from stream) (*Graph, error) {
	return newGraph(func(c *call, made **C.linkrank_graph) C.linkrank_status {
		return C.linkrank_graph_load(x.use(c), from(c), c.progress(ctx), made, c.err)
	})
}

// Save is [Graph.Save] for the map.
func (m *IDMap) Save(ctx context.Context, to io.Writer) error { return m.save(ctx, toWriter(to)) }

// SaveFile is [Graph.SaveFile] for the map.
func (m *IDMap) SaveFile(ctx context.Context, path string) error { return m.save(ctx, toFile(path)) }

// LoadIDMap is [Context.LoadGraph] for an id map.
func (x *Context) LoadIDMap(ctx context.Context, from io.Reader) (*IDMap, error) {
	return x.loadIDMap(ctx, fromReader(from))
}

// LoadIDMapFile is [Context.LoadGraphFile] for an id map.
func (x *Context) LoadIDMapFile(ctx context.Context, path string) (*IDMap, error) {
	return x.loadIDMap(ctx, fromFile(path))
}

func (m *IDMap) save(ctx context.Context, to stream) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_id_map_save(m.use(c), to(c), c.progress(ctx), c.err)
	})
}

func (x *Context) loadIDMap(ctx context.Context, from stream) (*IDMap, error) {
	return newIDMap(func(c *call, made **C.linkrank_id_map) C.linkrank_status {
		return C.linkrank_id_map_load(x.use(c), from(c), c.progress(ctx), made, c.err)
	})
}

// Save is [Graph.Save] for the ranking.
func (r *Ranking) Save(ctx context.Context, to io.Writer) error { return r.save(ctx, toWriter(to)) }

// SaveFile is [Graph.SaveFile] for the ranking.
func (r *Ranking) SaveFile(ctx context.Context, path string) error { return r.save(ctx, toFile(path)) }

// LoadRanking is [Context.LoadGraph] for a ranking.
func (x *Context) LoadRanking(ctx context.Context, from io.Reader) (*Ranking, error) {
	return x.loadRanking(ctx, fromReader(from))
}

// LoadRankingFile is [Context.LoadGraphFile] for a ranking.
func (x *Context) LoadRankingFile(ctx context.Context, path string) (*Ranking, error) {
	return x.loadRanking(ctx, fromFile(path))
}

func (r *Ranking) save(ctx context.Context, to stream) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_ranking_save(r.use(c), to(c), c.progress(ctx), c.err)
	})
}

func (x *Context) loadRanking(ctx context.Context, from stream) (*Ranking, error) {
	return newRanking(func(c *call, made **C.linkrank_ranking) C.linkrank_status {
		return C.linkrank_ranking_load(x.use(c), from(c), c.progress(ctx), made, c.err)
	})
}

// Save is [Graph.Save] for the tree.
func (t *Tree) Save(ctx context.Context, to io.Writer) error { return t.save(ctx, toWriter(to)) }

// SaveFile is [Graph.SaveFile] for the tree.
func (t *Tree) SaveFile(ctx context.Context, path string) error { return t.save(ctx, toFile(path)) }

// LoadTree is [Context.LoadGraph] for a tree.
func (x *Context) LoadTree(ctx context.Context, from io.Reader) (*Tree, error) {
	return x.loadTree(ctx, fromReader(from))
}

// LoadTreeFile is [Context.LoadGraphFile] for a tree.
func (x *Context) LoadTreeFile(ctx context.Context, path string) (*Tree, error) {
	return x.loadTree(ctx, fromFile(path))
}

func (t *Tree) save(ctx context.Context, to stream) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_tree_save(t.use(c), to(c), c.progress(ctx), c.err)
	})
}

func (x *Context) loadTree(ctx context.Context, from stream) (*Tree, error) {
	return newTree(func(c *call, made **C.linkrank_tree) C.linkrank_status {
		return C.linkrank_tree_load(x.use(c), from(c), c.progress(ctx), made, c.err)
	})
}
