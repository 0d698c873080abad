package linkrank_test

import (
	"encoding/json"
	"testing"

	linkrank "github.com/linkrank/linkrank/bindings/go"
)

func TestTheRecordedReceipt(t *testing.T) {
	recorded := vectorFile("receipt-1.json")
	var digests struct {
		IDs     linkrank.Hash `json:"ids_digest"`
		Graph   linkrank.Hash `json:"graph_digest"`
		Request linkrank.Hash `json:"request_digest"`
	}
	ok(t, json.Unmarshal(recorded, &digests))

	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		ids := mapOf(lr, []string{"alice", "bob", "carol"})
		links := linkrank.Links{Sources: ints(0, 1), Targets: ints(1, 2), Values: ints(0, 1)}
		graph := must(lr.NewGraph(ctx, linkrank.AccountLinks, links, nil))
		request := must(lr.NewRequest(linkrank.PageRank, linkrank.StakesPerAccount(ints(3, 4)), linkrank.Seeds(ints(0), none)))
		ranking := must(graph.Rank(ctx, request))
		options := &linkrank.ReceiptOptions{
			IDs: ids, AccountIDs: mapOf(lr, []string{"x", "y"}), Commitment: must(ranking.Commit(ctx, ids, nil)),
		}
		equal(t, string(must(ranking.Receipt(ctx, graph, request, options))), string(recorded))
		equal(t, must(ids.Digest(ctx)), digests.IDs)
		equal(t, must(graph.Digest(ctx)), digests.Graph)
		equal(t, must(request.Digest(ctx)), digests.Request)
		equal(t, json.Valid(must(ranking.Receipt(ctx, graph, request, nil))), true)

		equal(t, must(graph.DistanceBound(ctx, request, linkrank.Slice(must(ranking.FixedPoint())))) < 1e-8, true)
		equal(t, must(graph.DistanceBound(ctx, request, floats(0, 0, 1))) > 1, true)
	})
}
