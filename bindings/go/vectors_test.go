package linkrank_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"testing"

	linkrank "github.com/linkrank/linkrank/bindings/go"
	"github.com/linkrank/linkrank/bindings/go/internal/workload"
)

var built = map[string]workload.Graph{}

func workloadNamed(name string) workload.Graph {
	if _, found := built[name]; !found {
		built[name] = workload.Build(name)
	}
	return built[name]
}

func digest(ranks []float64) string {
	hash := sha256.New()
	if err := binary.Write(hash, binary.LittleEndian, ranks); err != nil {
		panic(err)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func near(t *testing.T, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

func TestGoldenResults(t *testing.T) {
	rows := vectors[struct {
		Workload           string
		Links, Iterations  uint64
		Damping, Tolerance float64
		Digest             string  `json:"rank_sha256"`
		Root               string  `json:"merkle_root"`
		Entropy            float64 `json:"entropy_sum"`
		Karma              float64 `json:"karma_sum"`
	}](t, "golden.json")

	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		checked := 0
		for _, row := range rows {
			if row.Links >= 1e6 {
				continue
			}
			checked++
			w := workloadNamed(row.Workload)
			half := len(w.Links) / 2
			old := must(lr.NewGraph(ctx, linkrank.AccountLinks, workload.Columns(w.Links[half:]), nil))
			graph := must(old.Extend(ctx, workload.Columns(w.Links[:half]), &linkrank.GraphOptions{Vertices: w.Vertices}))
			equal(t, must(graph.Info()).Links, row.Links)

			for _, stakes := range []linkrank.RequestOption{
				linkrank.StakesPerAccount(linkrank.Slice(w.Stakes)),
				linkrank.StakesPerLink(linkrank.Slice(w.StakesPerLink())),
			} {
				request := must(lr.NewRequest(linkrank.Cyber, linkrank.Damping(row.Damping), linkrank.Tolerance(row.Tolerance), stakes))
				ranking := must(graph.Rank(ctx, request))
				info := must(ranking.Info())
				equal(t, info.Device, must(lr.Info()).Device)
				equal(t, info.Iterations, row.Iterations)
				equal(t, digest(must(ranking.Ranks())), row.Digest)
				equal(t, must(must(ranking.Tree(ctx, nil)).Info()).Root.String(), row.Root)

				entropy, karma := make([]float64, w.Vertices), make([]float64, len(w.Stakes))
				total := must(graph.Entropy(ctx, request, ranking, linkrank.Measures{Entropy: floats(entropy...), Karma: floats(karma...)}))
				near(t, total, row.Entropy)
				near(t, sum(entropy), row.Entropy)
				near(t, sum(karma), row.Karma)
			}
		}
		equal(t, checked, 8)
	})
}

func TestPageRankVectors(t *testing.T) {
	rows := vectors[struct {
		Workload, Weights  string
		Seeds              []int64
		SeedWeights        []float64 `json:"seed_weights"`
		Damping, Tolerance float64
		Digest             string `json:"rank_sha256"`
	}](t, "pagerank.json")

	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		for _, row := range rows {
			w := workloadNamed(row.Workload)
			integers, doubles := make([]uint64, len(w.Links)), make([]float64, len(w.Links))
			for i, link := range w.Links {
				integers[i], doubles[i] = link.Account+1, float64(link.Account+1)/10
			}
			kind, links := linkrank.AccountLinks, workload.Columns(w.Links)
			options := []linkrank.RequestOption{linkrank.Damping(row.Damping), linkrank.Tolerance(row.Tolerance)}
			switch row.Weights {
			case "none":
				kind, links.Values = linkrank.PlainLinks, none
			case "integer":
				kind, links.Values = linkrank.IntegerWeights, linkrank.Slice(integers)
			case "double":
				kind, links.Values = linkrank.DoubleWeights, linkrank.Slice(doubles)
			default:
				options = append(options, linkrank.StakesPerAccount(linkrank.Slice(w.Stakes)))
			}
			if len(row.Seeds) > 0 {
				options = append(options, linkrank.Seeds(ints(row.Seeds...), floats(row.SeedWeights...)))
			}
			graph := must(lr.NewGraph(ctx, kind, links, &linkrank.GraphOptions{Vertices: w.Vertices}))
			ranking := must(graph.Rank(ctx, must(lr.NewRequest(linkrank.PageRank, options...))))
			equal(t, digest(must(ranking.Ranks())), row.Digest)
		}
	})
}

func TestMerkleVectors(t *testing.T) {
	type step struct {
		Hash string
		Left bool
	}
	rows := vectors[struct {
		Leaves   uint64
		Root     string
		Exported string `json:"subtree_roots"`
		Proofs   map[uint64][]step
	}](t, "merkle.json")

	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		for _, row := range rows {
			leaves := make([]uint64, row.Leaves)
			for i := range row.Leaves {
				leaves[i] = i*i*1000003 + 7
			}
			tree := must(lr.NewTree(ctx, linkrank.Slice(leaves), nil))
			root := must(tree.Info()).Root
			equal(t, root.String(), row.Root)
			equal(t, hex.EncodeToString(must(tree.Export())), row.Exported)

			imported := must(lr.ImportTree(must(hex.DecodeString(row.Exported)), nil))
			equal(t, must(must(imported.AppendZeros(3)).Info()), must(must(tree.Append(ctx, ints(0, 0, 0))).Info()))

			for index, want := range row.Proofs {
				proof := must(tree.Prove(index))
				got := []step{}
				for i, hash := range proof.Hashes {
					got = append(got, step{hash.String(), proof.Left>>i&1 == 1})
				}
				equal(t, got, want)
				equal(t, proof.Value, leaves[index])
				equal(t, must(proof.Verify(root, row.Leaves, index, nil)), true)
				proof.Value++
				equal(t, must(proof.Verify(root, row.Leaves, index, nil)), false)
			}
		}
	})
}
