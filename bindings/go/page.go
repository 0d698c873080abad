package linkrank

// #include <linkrank.h>
import "C"

// A Page is part of a list by rank: highest fixed-point value first, with ties to the lower vertex.
// [Ranking.Lookup] gives those values.
type Page struct {
	Vertices []uint32
	Ranks    []float64
	Total    uint64 // the length of the whole list
}

// Top lists at most limit vertices by rank, passing over the first offset.
func (r *Ranking) Top(offset, limit uint64) (Page, error) {
	return readPage(offset, limit, func(c *call, vertices, ranks Array, page *C.linkrank_page) C.linkrank_status {
		return C.linkrank_ranking_top(r.use(c), C.uint64_t(offset), c.out(vertices), c.out(ranks), page, c.err)
	})
}

// OutLinks lists the distinct targets of a vertex's links by rank. The graph may be newer than r.
func (r *Ranking) OutLinks(graph *Graph, vertex, offset, limit uint64) (Page, error) {
	return r.neighbours(graph, vertex, C.LINKRANK_OUT_LINKS, offset, limit)
}

// Backlinks lists the distinct sources of the links to a vertex by rank. The graph may be newer than r.
func (r *Ranking) Backlinks(graph *Graph, vertex, offset, limit uint64) (Page, error) {
	return r.neighbours(graph, vertex, C.LINKRANK_BACKLINKS, offset, limit)
}

func (r *Ranking) neighbours(graph *Graph, vertex uint64, direction C.linkrank_direction, offset, limit uint64) (Page, error) {
	return readPage(offset, limit, func(c *call, vertices, ranks Array, page *C.linkrank_page) C.linkrank_status {
		return C.linkrank_ranking_neighbours(r.use(c), graph.use(c), C.uint64_t(vertex), direction,
			C.uint64_t(offset), c.out(vertices), c.out(ranks), page, c.err)
	})
}

// A limit often comes from a client, so more than this is allocated only for a list that fills it.
const trustedLimit = 1 << 12

func readPage(offset, limit uint64, list func(c *call, vertices, ranks Array, page *C.linkrank_page) C.linkrank_status) (Page, error) {
	for length := min(limit, trustedLimit); ; {
		vertices, ranks := make([]uint32, length), make([]float64, length)
		raw := C.linkrank_page{size: C.sizeof_linkrank_page}
		if err := run(func(c *call) C.linkrank_status {
			return list(c, Slice(vertices), Slice(ranks), &raw)
		}); err != nil {
			return Page{}, err
		}
		total := uint64(raw.total)
		wanted := min(limit, total-min(offset, total))
		if wanted <= length {
			return Page{Vertices: vertices[:raw.count], Ranks: ranks[:raw.count], Total: total}, nil
		}
		length = wanted
	}
}
