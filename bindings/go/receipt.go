package linkrank

// #include <linkrank.h>
import "C"

import "context"

func digest(write func(*call, *C.uint8_t) C.linkrank_status) (Hash, error) {
	var raw [C.LINKRANK_HASH_BYTES]C.uint8_t
	err := run(func(c *call) C.linkrank_status { return write(c, &raw[0]) })
	return hashOf(&raw), err
}

// Digest hashes the graph's kind of link, its counts and its links, whatever their history.
func (g *Graph) Digest(ctx context.Context) (Hash, error) {
	return digest(func(c *call, out *C.uint8_t) C.linkrank_status {
		return C.linkrank_graph_digest(g.use(c), c.progress(ctx), out, c.err)
	})
}

// Digest hashes each number's id, as text.
func (m *IDMap) Digest(ctx context.Context) (Hash, error) {
	return digest(func(c *call, out *C.uint8_t) C.linkrank_status {
		return C.linkrank_id_map_digest(m.use(c), c.progress(ctx), out, c.err)
	})
}

// Digest hashes the model, its parameters, and any stakes, seeds and starting vector.
func (q *Request) Digest(ctx context.Context) (Hash, error) {
	return digest(func(c *call, out *C.uint8_t) C.linkrank_status {
		return C.linkrank_request_digest(q.use(c), c.progress(ctx), out, c.err)
	})
}

// ReceiptOptions say what else a receipt covers. Each may be nil, and so may the options.
type ReceiptOptions struct {
	IDs        *IDMap // one for each vertex
	AccountIDs *IDMap
	Commitment *Commitment
}

func (options ReceiptOptions) raw(c *call) *C.linkrank_receipt_options {
	raw := new(C.linkrank_receipt_options)
	C.linkrank_receipt_options_init(raw, C.sizeof_linkrank_receipt_options)
	if options.IDs != nil {
		raw.ids = options.IDs.use(c)
	}
	if options.AccountIDs != nil {
		raw.account_ids = options.AccountIDs.use(c)
	}
	if options.Commitment != nil {
		raw.commitment = options.Commitment.use(c)
	}
	return raw
}

// Receipt states in JSON that the graph and the request gave this ranking, for `linkrank verify`.
// Equal work gives equal bytes.
func (r *Ranking) Receipt(ctx context.Context, graph *Graph, request *Request, options *ReceiptOptions) ([]byte, error) {
	var table *C.linkrank_table
	if err := run(func(c *call) C.linkrank_status {
		return C.linkrank_receipt(graph.use(c), request.use(c), r.use(c), valueOf(options).raw(c),
			c.progress(ctx), &table, c.err)
	}); err != nil {
		return nil, err
	}
	defer C.linkrank_table_destroy(table)
	return column[byte](table, 0)
}

// DistanceBound returns a proven limit on the summed distance from anyone's [PageRank] ranks to the
// true ones, for the cost of one iteration. The ranks are float64, or fixed-point uint64.
func (g *Graph) DistanceBound(ctx context.Context, request *Request, ranks Array) (float64, error) {
	var bound C.double
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_distance_bound(g.use(c), request.use(c), in(ranks), c.progress(ctx), &bound, c.err)
	})
	return float64(bound), err
}
