package linkrank_test

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"testing"

	linkrank "github.com/linkrank/linkrank/bindings/go"
	"github.com/linkrank/linkrank/bindings/go/verify"
)

// The entries that tests/vectors/README.md describes.
func sampleEntries(idType string, count uint64) (ids []string, values []uint64) {
	for i := range count {
		number := strconv.FormatUint(i, 10)
		digits := fmt.Sprintf("%x", sha256.Sum256([]byte(number)))
		ids = append(ids, map[string]string{
			"address": "0x" + digits[:40],
			"bytes32": "0x" + digits,
			"uint256": strconv.FormatUint(3*i+1, 10),
			"string":  number + strings.Repeat(digits, 5)[:i%298],
		}[idType])
		values = append(values, i*i*1000003+7)
	}
	return ids, values
}

func mapOf(lr *linkrank.Context, ids []string) *linkrank.IDMap {
	return must(lr.Renumber(ctx, linkrank.FirstAppearance, linkrank.StringIDs(ids), linkrank.IDs{}, none, none))
}

func TestCommitmentVectors(t *testing.T) {
	rows := vectors[struct {
		IDs                   string
		Count                 uint64
		RFC6962, OpenZeppelin linkrank.Hash
	}](t, "commitments.json")
	byType := map[string]linkrank.CommitmentScheme{
		"address": linkrank.OpenZeppelinAddress, "bytes32": linkrank.OpenZeppelinBytes32,
		"uint256": linkrank.OpenZeppelinUint256, "string": linkrank.OpenZeppelinString,
	}

	onEachDevice(t, func(t *testing.T, lr *linkrank.Context) {
		for _, row := range rows {
			ids, values := sampleEntries(row.IDs, row.Count)
			roots := map[linkrank.CommitmentScheme]linkrank.Hash{linkrank.RFC6962: row.RFC6962, byType[row.IDs]: row.OpenZeppelin}
			for scheme, root := range roots {
				options := &linkrank.CommitmentOptions{Scheme: scheme}
				commitment := must(mapOf(lr, ids).Commit(ctx, linkrank.Slice(values), options))
				equal(t, must(commitment.Info()), linkrank.CommitmentInfo{Scheme: scheme, Leaves: row.Count, Root: root})
				last := row.Count - 1
				proof := must(commitment.Prove(ids[last]))
				equal(t, []uint64{proof.Index, proof.Value}, []uint64{last, values[last]})
				equal(t, must(proof.Verify(root, row.Count, ids[last], options)), true)
				proof.Value++
				equal(t, must(proof.Verify(root, row.Count, ids[last], options)), false)
			}
		}
	})
}

func TestCommitmentToARanking(t *testing.T) {
	lr := onCPU(t)
	ranking := must(smallGraph(lr).Rank(ctx, must(lr.NewRequest(linkrank.PageRank))))
	commitment := must(ranking.Commit(ctx, mapOf(lr, []string{"a", "b", "c", "d"}), nil))
	equal(t, must(commitment.Prove("c")).Value, uint64(must(ranking.Ranks())[2]*1e15))
	fails(t, failure(commitment.Prove("e")), linkrank.ErrInvalidArgument, `"e" is not in the commitment`)
}

// Every proof of every small tree, under every claim of its place.
func TestPlainGoVerifiesAsTheLibraryDoes(t *testing.T) {
	lr := onCPU(t)
	for count := uint64(1); count <= 13; count++ {
		ids, values := sampleEntries("string", count)
		tree := must(lr.NewTree(ctx, linkrank.Slice(values), nil))
		commitment := must(mapOf(lr, ids).Commit(ctx, linkrank.Slice(values), nil))
		treeRoot, root := must(tree.Info()).Root, must(commitment.Info()).Root
		for vertex := range count {
			id, value := ids[vertex], values[vertex]
			byIndex, byID := must(tree.Prove(vertex)), must(commitment.Prove(id))
			equal(t, verify.Cyber(treeRoot, count, vertex, value, byIndex.Hashes), true)
			equal(t, verify.RFC6962(root, count, vertex, id, value, byID.Hashes), true)
			for _, leaves := range []uint64{0, 1, count - 1, count, count + 1, 2 * count, 1<<64 - 1} {
				for index := range count + 1 {
					byID.Index = index
					equal(t, verify.Cyber(treeRoot, leaves, index, value, byIndex.Hashes), must(byIndex.Verify(treeRoot, leaves, index, nil)))
					equal(t, verify.RFC6962(root, leaves, index, id, value, byID.Hashes), must(byID.Verify(root, leaves, id, nil)))
					equal(t, verify.Cyber(treeRoot, leaves, index, value+1, byIndex.Hashes), false)
					equal(t, verify.RFC6962(root, leaves, index, id, value+1, byID.Hashes), false)
					equal(t, verify.RFC6962(root, leaves, index, id+"x", value, byID.Hashes), false)
				}
			}
		}
	}
}
