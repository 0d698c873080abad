package linkrank

// #include <linkrank.h>
import "C"

import "unsafe"

// A Model is a formula for ranks.
type Model int32

// The models.
const (
	PageRank Model = C.LINKRANK_PAGERANK // the textbook's; the change is the sum of differences
	Cyber    Model = C.LINKRANK_CYBER    // go-cyber's; the change is the largest difference

	Katz        Model = C.LINKRANK_KATZ        // Katz centrality, at length 1
	Eigenvector Model = C.LINKRANK_EIGENVECTOR // eigenvector centrality over in-links, at length 1
	Authorities Model = C.LINKRANK_AUTHORITIES // of HITS, with sum 1
	Hubs        Model = C.LINKRANK_HUBS        // of HITS, with sum 1; a start is of authorities
)

func (m Model) String() string {
	return nameOf(m, "pagerank", "cyber", "katz", "eigenvector", "authorities", "hubs")
}

// A Request says what to rank with: a model, its parameters, and copies of any stakes, seeds and
// starting vector. It serves any graph of its context.
type Request struct {
	handle   *handle
	seedSets int
}

// A RequestOption sets part of a [Request].
type RequestOption func(*requestDraft)

type requestDraft struct {
	options  *C.linkrank_request_options
	setters  []func(*call, *C.linkrank_request) C.linkrank_status
	seedSets int
}

// Damping is at least 0 and below 1. The default is 0.85.
func Damping(damping float64) RequestOption {
	return func(d *requestDraft) { d.options.damping = C.double(damping) }
}

// Alpha shrinks each step of a walk under [Katz], and must be below 1 over the graph's largest
// eigenvalue. The default is 0.1.
func Alpha(alpha float64) RequestOption {
	return func(d *requestDraft) { d.options.alpha = C.double(alpha) }
}

// Tolerance is the change at which iteration stops. The default is 1e-9, or 0.001 for [Cyber].
func Tolerance(tolerance float64) RequestOption {
	return func(d *requestDraft) { d.options.tolerance = C.double(tolerance) }
}

// MaxIterations caps the iterations. The default is 1000, and 0 gives the starting vector.
func MaxIterations(iterations uint64) RequestOption {
	return func(d *requestDraft) { d.options.max_iterations = C.uint64_t(iterations) }
}

// StakesPerLink gives what each link of each account weighs. A go-cyber node must use this form,
// dividing a stake by its own count of the account's links.
func StakesPerLink(stakes Array) RequestOption { return withStakes(stakes, C.LINKRANK_STAKE_PER_LINK) }

// StakesPerAccount gives each account's stake, which its distinct links share, rounded down.
func StakesPerAccount(stakes Array) RequestOption {
	return withStakes(stakes, C.LINKRANK_STAKE_PER_ACCOUNT)
}

func withStakes(stakes Array, basis C.linkrank_stake_basis) RequestOption {
	return func(d *requestDraft) {
		d.setters = append(d.setters, func(c *call, raw *C.linkrank_request) C.linkrank_status {
			return C.linkrank_request_set_stakes(raw, in(stakes), basis, c.err)
		})
	}
}

// Seeds adds a set of distinct vertices for [PageRank] to teleport to, or for the walks of [Katz] to
// start from. weights is float64; if it is the zero Array, each seed weighs 1.
// Give several sets for [Graph.RankBatch].
func Seeds(vertices, weights Array) RequestOption {
	return func(d *requestDraft) {
		d.seedSets++
		d.setters = append(d.setters, func(c *call, raw *C.linkrank_request) C.linkrank_status {
			return C.linkrank_request_add_seeds(raw, in(vertices), in(weights), c.err)
		})
	}
}

// Dangling says where [PageRank] sends the rank of vertices without out-links, in the form of [Seeds].
func Dangling(vertices, weights Array) RequestOption {
	return func(d *requestDraft) {
		d.setters = append(d.setters, func(c *call, raw *C.linkrank_request) C.linkrank_status {
			return C.linkrank_request_set_dangling(raw, in(vertices), in(weights), c.err)
		})
	}
}

// Start gives the float64 ranks that any model but [Cyber] starts from, bit for bit and padded with zeros.
func Start(ranks Array) RequestOption {
	return func(d *requestDraft) {
		d.setters = append(d.setters, func(c *call, raw *C.linkrank_request) C.linkrank_status {
			return C.linkrank_request_set_start(raw, in(ranks), c.err)
		})
	}
}

// NewRequest copies the options' arrays, so the caller may change them as soon as it returns.
func (x *Context) NewRequest(model Model, options ...RequestOption) (*Request, error) {
	raw := new(C.linkrank_request_options)
	C.linkrank_request_options_init(raw, C.sizeof_linkrank_request_options, C.linkrank_model(model))
	draft := requestDraft{options: raw}
	for _, option := range options {
		option(&draft)
	}

	var made *C.linkrank_request
	if err := run(func(c *call) C.linkrank_status {
		status := C.linkrank_request_create(x.use(c), raw, &made, c.err)
		for _, set := range draft.setters {
			if status == C.LINKRANK_OK {
				status = set(c, made)
			}
		}
		return status
	}); err != nil {
		C.linkrank_request_destroy(made)
		return nil, err
	}
	owner := newHandle(unsafe.Pointer(made), func() { C.linkrank_request_destroy(made) })
	return &Request{handle: owner, seedSets: draft.seedSets}, nil
}

func (q *Request) use(c *call) *C.linkrank_request {
	return (*C.linkrank_request)(c.hold(valueOf(q).handle, "Request"))
}

// Close releases the request. It always returns nil.
func (q *Request) Close() error { return valueOf(q).handle.close() }
