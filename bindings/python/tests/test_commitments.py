import numpy as np
import pytest
from workloads import sample_entries, vectors

import linkrank
from linkrank import Commitment


def map_of(context, ids):
    return linkrank.renumber(context, ids, order="first_appearance")[2]


@pytest.mark.parametrize("row", vectors("commitments.json"), ids="{0[ids]}-{0[count]}".format)
def test_recorded_roots_and_their_proofs(context, row):
    ids, values = sample_entries(row["ids"], row["count"])
    for scheme in "rfc6962", f"openzeppelin:{row['ids']}":
        commitment = Commitment(map_of(context, ids), values, scheme=scheme)
        root = bytes.fromhex(row[scheme.partition(":")[0]])
        assert commitment.info == linkrank.CommitmentInfo(scheme=scheme, leaves=len(ids), root=root)
        proof = commitment.prove(ids[-1])
        assert (proof.index, proof.value) == (len(ids) - 1, values[-1])
        claim = {"leaves": len(ids), "index": proof.index, "id": ids[-1], "hashes": proof.hashes}
        assert linkrank.verify_commitment(root, **claim, value=proof.value, scheme=scheme)
        assert not linkrank.verify_commitment(root, **claim, value=proof.value + 1, scheme=scheme)


def test_a_ranking_is_proved_by_id(context, graph):
    ranking = linkrank.rank(graph, linkrank.Request(context))
    commitment = Commitment.from_ranking(map_of(context, ["", "é", "7", b"\xff"]), ranking)
    values = [commitment.prove(each).value for each in ("", "é", np.int32(7), b"\xff")]
    assert values == ranking.ranks(dtype=np.uint64).tolist()
    with pytest.raises(TypeError):
        commitment.prove(7.0)


def test_an_id_that_does_not_fit_is_named(cpu):
    with pytest.raises(linkrank.InvalidArgumentError, match=r'"-3" .* is no uint256') as caught:
        Commitment(map_of(cpu, [5, -3]), [1, 2], scheme="openzeppelin:uint256")
    assert caught.value.vertex == 1
