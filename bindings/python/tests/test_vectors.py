import numpy as np
import pytest
from workloads import digest, distinct, drawn, vectors

import linkrank

GOLDEN = vectors("golden.json")


def name_of(row):
    return "-".join(str(row[key]) for key in ("workload", "weights", "damping") if key in row)


def check_ranking(context, ranking, row):
    assert ranking.info.device == context.info.device
    assert digest(ranking.ranks()) == row["rank_sha256"]
    if "iterations" in row:
        assert ranking.info.iterations == row["iterations"]
    if "merkle_root" in row:
        assert linkrank.Tree.from_ranking(ranking).root.hex() == row["merkle_root"]


def check_golden(context, w, row):
    graph = linkrank.Graph(
        context, w.sources, w.targets, accounts=w.accounts, vertex_count=w.vertices
    )
    assert graph.info.links == row["links"]
    parameters = {key: row[key] for key in ("damping", "tolerance")}
    request = linkrank.Request(context, "cyber", stakes_per_account=w.stakes, **parameters)
    ranking = linkrank.rank(graph, request)
    check_ranking(context, ranking, row)
    return graph, request, ranking


@pytest.mark.parametrize("row", [row for row in GOLDEN if row["links"] < 1e6], ids=name_of)
def test_golden(context, row):
    measures = linkrank.entropy(*check_golden(context, distinct(row["workload"]), row))
    assert measures.total == pytest.approx(row["entropy_sum"], rel=1e-9)
    assert measures.entropy.sum() == pytest.approx(row["entropy_sum"], rel=1e-9)
    assert measures.karma.sum() == pytest.approx(row["karma_sum"], rel=1e-9)


@pytest.mark.parametrize("row", [row for row in GOLDEN if row["links"] >= 1e6], ids=name_of)
def test_golden_large(gpu, cupy, row):
    w = drawn(row["workload"], cupy)
    cupy.get_default_memory_pool().free_all_blocks()
    check_golden(gpu, w, row)
    gpu.trim()


@pytest.mark.parametrize("row", vectors("pagerank.json"), ids=name_of)
def test_pagerank(context, row):
    w = distinct(row["workload"])
    values = {
        "none": {},
        "stakes": {"accounts": w.accounts},
        "integer": {"weights": w.accounts + 1},
        "double": {"weights": (w.accounts + 1) / 10},
    }[row["weights"]]
    graph = linkrank.Graph(context, w.sources, w.targets, vertex_count=w.vertices, **values)
    request = linkrank.Request(
        context,
        damping=row["damping"],
        tolerance=row["tolerance"],
        stakes_per_account=w.stakes if row["weights"] == "stakes" else None,
        seeds=linkrank.Seeds(row["seeds"], row["seed_weights"]) if row["seeds"] else (),
    )
    check_ranking(context, linkrank.rank(graph, request), row)


def test_merkle(context):
    for row in vectors("merkle.json"):
        leaves = np.arange(row["leaves"]) ** 2 * 1000003 + 7
        tree = linkrank.Tree(context, leaves)
        assert (tree.root.hex(), tree.export().hex()) == (row["root"], row["subtree_roots"])
        imported = linkrank.Tree.from_export(context, tree.export())
        assert imported.append_zeros(3).info == tree.append([0, 0, 0]).info

        for index, steps in row["proofs"].items():
            proof = tree.prove(int(index))
            assert [each.hex() for each in proof.hashes] == [step["hash"] for step in steps]
            assert list(proof.left) == [step["left"] for step in steps]
            claim = {"leaves": len(leaves), "index": int(index), "hashes": proof.hashes}
            assert linkrank.verify_proof(tree.root, value=leaves[int(index)], **claim)
            assert not linkrank.verify_proof(tree.root, value=proof.value + 1, **claim)
