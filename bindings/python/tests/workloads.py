"""The shared vectors, and the graphs that they were recorded on."""

import functools
import hashlib
import json
import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np

# bits of a vertex, links drawn, seed
RECIPES = {
    "chain-12": (12, 6_000, 1),
    "chain-18": (18, 300_000, 2),
    "chain-22": (22, 4_000_000, 3),
    "chain-25": (25, 40_000_000, 4),
    "hub-16": (16, 2 << 16, 5),
    "hub-23": (23, 2 << 23, 6),
    "rmat-14": (14, 16 << 14, 7),
    "rmat-20": (20, 16 << 20, 8),
    "rmat-22": (22, 16 << 22, 9),
    "rmat-24": (24, 16 << 24, 10),
}
u64 = np.uint64


VECTORS = Path(
    os.environ.get("LINKRANK_VECTORS") or Path(__file__).parent / "../../../tests/vectors"
)


def vectors(name):
    return json.loads((VECTORS / name).read_text())


def digest(ranks):
    return hashlib.sha256(ranks).hexdigest()


def split_mix(word):
    word = word + u64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        word = (word ^ word >> u64(shift)) * u64(factor)
    return word ^ word >> u64(31)


def drawn(name, xp=np):
    """A workload's links as they are drawn: unsorted, and with repeats. `xp` may be CuPy."""
    bits, draws, seed = RECIPES[name]
    index = xp.arange(draws, dtype=u64)
    mixed = split_mix(index)

    def words(stream, of=mixed):
        return split_mix(of + u64(seed * 1000 + stream))

    def pick(word, width, skewed):
        extra = (word & u64(0xFFFF)) % u64(width) * skewed
        return word >> u64(64 - width) >> extra

    def is_multiple(values, of):
        return (values % u64(of) == u64(0)).astype(u64)

    accounts = pick(words(2), 16, u64(1))
    if name.startswith("chain"):
        ends = [pick(words(end), bits, is_multiple(index, 4 - end)) for end in (0, 1)]
        accounts = accounts * is_multiple(words(5), 4)
    elif name.startswith("hub"):
        ends = [index >> u64(1), index % u64(2) * pick(words(1), bits, u64(0))]
    else:
        ends = [xp.zeros_like(index)] * 2
        for level in range(bits):
            odds = words(10 + level) % u64(100)
            quadrant = sum((odds >= u64(edge)).astype(u64) for edge in (57, 76, 95))
            ends = [(quadrant >> u64(1)) + ends[0] * u64(2), quadrant % u64(2) + ends[1] * u64(2)]

    mask = u64(2**bits - 1)
    ends = [end * u64(0x9E3779B1) + u64(12345) & mask for end in ends]
    sources, targets = ((end ^ end >> u64(bits // 2)) * u64(0x85EBCA6B) & mask for end in ends)

    owners = xp.arange(2**16, dtype=u64)
    high, low = (words(stream, split_mix(owners)) for stream in (3, 4))
    stakes = (pick(high, 16, u64(1)) + u64(1) << u64(24)) + pick(low, 24, u64(0))
    stakes[7::8] = 0
    return SimpleNamespace(
        vertices=2**bits + 1001, sources=sources, targets=targets, accounts=accounts, stakes=stakes
    )


@functools.cache
def distinct(name):
    """The same without repeats, which count unless links have accounts."""
    w = drawn(name)
    key = (w.sources << u64(40)) + (w.targets << u64(16)) + w.accounts
    first = np.unique(key, return_index=True)[1]
    w.sources, w.targets, w.accounts = w.sources[first], w.targets[first], w.accounts[first]
    return w


def sample_entries(id_type, count):
    """The ids and values of commitments.json."""

    def id_of(i):
        digits = hashlib.sha256(str(i).encode()).hexdigest()
        return {
            "address": f"0x{digits[:40]}",
            "bytes32": f"0x{digits}",
            "uint256": 3 * i + 1,
            "string": f"{i}{(digits * 5)[: i % 298]}",
        }[id_type]

    return [id_of(i) for i in range(count)], [i * i * 1000003 + 7 for i in range(count)]
