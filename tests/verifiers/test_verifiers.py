"""pymerkle and multiproof share no code with linkrank, and must agree with it."""

import random
import re
from pathlib import Path

import numpy as np
import pytest
from multiproof import StandardMerkleTree
from pymerkle import InmemoryTree

import linkrank

COUNTS = [1, 2, 5, 6, 33, 300]


def random_ids(id_type: str, count: int) -> list[str]:
    draw = random.Random(count)
    spellings = {
        "address": lambda _: "0x" + draw.randbytes(20).hex(),
        "bytes32": lambda _: "0x" + draw.randbytes(32).hex().upper(),
        "uint256": lambda i: str(draw.getrandbits(i % 246 + 1) << 9 | i),
        "string": lambda i: "é" * (i // 2) + "x" * (i % 2),  # every length, from none
    }
    return [spellings[id_type](i) for i in range(count)]


def commit(ids: list[str], scheme: str) -> tuple[linkrank.Commitment, list[int]]:
    values = [2**64 - 1 >> i % 65 for i in range(len(ids))]
    id_map = linkrank.renumber(linkrank.Context(), ids, order="first_appearance")[2]
    return linkrank.Commitment(id_map, np.array(values, np.uint64), scheme=scheme), values


@pytest.mark.parametrize("count", COUNTS)
def test_pymerkle_gives_our_root_and_proofs(count: int) -> None:
    ids = random_ids("string", count)
    ours, values = commit(ids, "rfc6962")
    theirs = InmemoryTree(algorithm="sha256")
    for each, value in zip(ids, values, strict=True):
        theirs.append_entry(value.to_bytes(8, "big") + each.encode())
    assert ours.root == theirs.get_state()
    for number, each in enumerate(ids, start=1):
        # Their path holds the leaf too.
        path = list(theirs.prove_inclusion(number).path)
        path.remove(theirs.get_leaf(number))
        assert list(ours.prove(each).hashes) == path


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("id_type", ["address", "bytes32", "uint256", "string"])
def test_multiproof_gives_our_root_and_accepts_our_proofs(id_type: str, count: int) -> None:
    ids = random_ids(id_type, count)
    ours, values = commit(ids, f"openzeppelin:{id_type}")
    typed = {"bytes32": lambda text: bytes.fromhex(text[2:]), "uint256": int}.get(id_type, str)
    entries = [[typed(each), value] for each, value in zip(ids, values, strict=True)]
    root, types = "0x" + ours.root.hex(), [id_type, "uint256"]
    assert root == StandardMerkleTree.of(entries, types).root
    for each, (key, value) in zip(ids, entries, strict=True):
        proof = ["0x" + sibling.hex() for sibling in ours.prove(each).hashes]
        assert StandardMerkleTree.verify(root, types, [key, value], proof)
        assert not StandardMerkleTree.verify(root, types, [key, value + 1], proof)


def test_the_guide_leads_to_proofs_that_pass(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    guide = (Path(__file__).parents[2] / "docs/commitments.md").read_text()

    def blocks(language: str) -> str:
        return "".join(re.findall(rf"^```{language}\n(.*?)^```", guide, re.M | re.S))

    monkeypatch.chdir(tmp_path)
    Path("links.csv").write_text(blocks("csv"))
    exec(blocks("python"), {})
    assert capsys.readouterr().out == "True\nTrue\n"
