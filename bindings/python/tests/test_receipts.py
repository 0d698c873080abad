import hashlib
import json
import struct
from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest
from workloads import VECTORS

import linkrank

# The definitions of docs/receipts.md, sharing nothing with the library.


def sha256(message):
    return hashlib.sha256(message).digest()


def root(data):
    if len(data) <= 1024:
        return sha256(b"\0" + data if data else b"")
    left = 1 << (len(data) - 1).bit_length() - 1
    return sha256(b"\1" + root(data[:left]) + root(data[left:]))


def digest(name, *parts):
    return root(b"".join(root(part) for part in (name.encode(), *parts)))


def packed(code, values):
    return struct.pack(f"<{len(values)}{code}", *values)


def graph_digest(kind, vertices, accounts, links):
    links = sorted(set(links) if kind == 1 else links)
    ends = np.searchsorted([link[0] for link in links], range(vertices + 1)).tolist()
    values = packed(" IQd"[kind], [link[2] for link in links]) if kind else b""
    counts, sources = packed("Q", [kind, vertices, accounts]), [link[1] for link in links]
    return digest("graph", counts, packed("Q", ends), packed("I", sources), values)


def ids_digest(ids):
    texts = [str(each).encode() for each in ids]
    return digest("ids", packed("Q", [0, *accumulate(map(len, texts))]), b"".join(texts))


def random_links(kind, vertices, count):
    draw = np.random.default_rng(count)
    targets, sources, values = draw.integers(0, [[vertices], [vertices], [5]], (3, count))
    values = [0 * values, values, values << 40, values / 7][kind]
    return list(zip(targets.tolist(), sources.tolist(), values.tolist(), strict=True))


def columns(kind, links):
    targets, sources, values = ([link[i] for link in links] for i in range(3))
    name, dtype = "accounts" if kind == 1 else "weights", " IQd"[kind]
    given = {name: np.array(values, dtype)} if kind else {}
    return {"sources": np.array(sources, "i8"), "targets": np.array(targets, "i8"), **given}


@pytest.mark.parametrize("count", [0, 1, 255, 256, 257, 769, 70_000])
@pytest.mark.parametrize("kind", range(4))
def test_a_graphs_digest_is_as_defined_whatever_its_history(context, kind, count):
    links = random_links(kind, 300, count)
    counts = {"vertex_count": 300, "account_count": 5 if kind == 1 else 0}
    expected = graph_digest(kind, *counts.values(), links)
    assert linkrank.digest(linkrank.Graph(context, **columns(kind, links), **counts)) == expected
    half = linkrank.Graph(context, **columns(kind, links[::2][::-1]))
    assert linkrank.digest(half.extend(**columns(kind, links[1::2]), **counts)) == expected


@pytest.mark.parametrize(
    "ids", [[], [""], ["ab", "c"], ["a", "bc"], [5, -(2**63)], [f"é{i}" for i in range(9000)]]
)
def test_a_maps_digest_is_as_defined_whatever_its_history(context, ids):
    whole = linkrank.renumber(context, ids, order="first_appearance")[2]
    cut = len(ids) - len(ids) // 5
    most = linkrank.renumber(context, ids[:cut], order="first_appearance")[2]
    extended = most.extend(ids, order="first_appearance")[2]
    assert linkrank.digest(whole) == linkrank.digest(extended) == ids_digest(ids)


def test_integer_ids_count_as_their_text(context):
    for ids in np.array([3, 10], "i4"), np.array([3, 10], "u8"), ["3", "10"]:
        numbered = linkrank.renumber(context, ids, order="first_appearance")[2]
        assert linkrank.digest(numbered) == ids_digest([3, 10])


def test_a_requests_digest_is_as_defined(context):
    plain = linkrank.Request(context, "cyber", tolerance=-0.0)
    numbers = struct.pack("<QddQQ", 1, 0.85, 0, 1000, 0)
    assert linkrank.digest(plain) == digest("request", numbers, b"", b"", b"")

    seeds = [linkrank.Seeds([7, 2], [0.5, 3.0]), linkrank.Seeds([1])]
    full = linkrank.Request(context, stakes_per_link=[4, 9], seeds=seeds, start=[0.25])
    sets = packed("I", [2, 7]), packed("d", [3, 0.5]), packed("I", [1]), packed("d", [1])
    assert linkrank.digest(full) == digest(
        "request",
        struct.pack("<QddQQ", 0, 0.85, 1e-9, 1000, 1),
        digest("stakes", packed("Q", [4, 9])),
        digest("seeds", *sets),
        digest("start", packed("d", [0.25])),
    )


def test_the_recorded_receipt(context):
    sources, targets, ids = linkrank.renumber(context, ["alice", "bob"], ["bob", "carol"])
    accounts, _, account_ids = linkrank.renumber(context, ["x", "y"])
    graph = linkrank.Graph(context, sources, targets, accounts=accounts)
    request = linkrank.Request(context, stakes_per_account=[3, 4], seeds=linkrank.Seeds([0]))
    ranking = linkrank.rank(graph, request)
    commitment = linkrank.Commitment.from_ranking(ids, ranking)
    text = linkrank.receipt(
        graph, request, ranking, ids=ids, account_ids=account_ids, commitment=commitment
    )
    assert text == (VECTORS / "receipt-1.json").read_text()

    expected = {
        "ids_digest": ids_digest(["alice", "bob", "carol"]),
        "account_ids_digest": ids_digest("xy"),
        "graph_digest": graph_digest(1, 3, 2, [(1, 0, 0), (2, 1, 1)]),
        "stakes_digest": digest("stakes", packed("Q", [3, 4])),
        "seeds_digest": digest("seeds", packed("I", [0]), packed("d", [1])),
        "request_digest": linkrank.digest(request),
        "merkle_root": linkrank.Tree.from_ranking(ranking).root,
        "commitment": commitment.root,
    }
    assert {key: bytes.fromhex(json.loads(text)[key]) for key in expected} == expected
    assert json.loads(linkrank.receipt(graph, request, ranking))["ids_digest"] is None
    with pytest.raises(linkrank.InvalidArgumentError, match="ids is for 2 vertices"):
        linkrank.receipt(graph, request, ranking, ids=account_ids)


def true_ranks(links, vertices, damping, seeds):
    """Solves the model's equations in exact fractions."""
    damping, everyone = Fraction(damping), range(vertices)
    teleport = [Fraction(seeds.get(v, 0)) / sum(map(Fraction, seeds.values())) for v in everyone]
    totals = [sum(Fraction(w) for _, source, w in links if source == v) for v in everyone]
    rows = [
        [(u == v) - (0 if totals[u] else damping * teleport[v]) for u in everyone]
        + [(1 - damping) * teleport[v]]
        for v in everyone
    ]
    for target, source, weight in links:
        rows[target][source] -= damping * Fraction(weight) / (totals[source] or 1)
    for v in everyone:
        pivot = rows[v] = [Fraction(x) / rows[v][v] for x in rows[v]]
        for u in set(everyone) - {v}:
            rows[u] = [x - rows[u][v] * y for x, y in zip(rows[u], pivot, strict=True)]
    return [row[-1] for row in rows]


@pytest.mark.parametrize("seeds", [dict.fromkeys(range(9), 1.0), {2: 0.3, 7: 0.1}])
@pytest.mark.parametrize("damping", [0, 0.85, 0.99])
@pytest.mark.parametrize("kind", [2, 3])
def test_the_bound_holds_against_exact_arithmetic(context, kind, damping, seeds):
    links = random_links(kind, 8, 20)
    graph = linkrank.Graph(context, **columns(kind, links), vertex_count=9)
    chosen = linkrank.Seeds(list(seeds), list(seeds.values())) if len(seeds) < 9 else None
    truth = true_ranks(links, 9, damping, seeds)

    def request(**more):
        return linkrank.Request(context, damping=damping, seeds=chosen, **more)

    # The last run ends where rounding alone keeps the ranks from the truth.
    for iterations in 0, 3, 30, 5000:
        ranking = linkrank.rank(graph, request(tolerance=0, max_iterations=iterations))
        for dtype, scale in (np.float64, 1), (np.uint64, 10**15):
            ranks = ranking.ranks(dtype=dtype)
            pairs = zip(ranks.tolist(), truth, strict=True)
            distance = sum(abs(Fraction(ours) / scale - true) for ours, true in pairs)
            bound = linkrank.distance_bound(graph, request(), ranks)
            assert distance <= bound <= (2 * distance + 1e-13) / (1 - damping)
