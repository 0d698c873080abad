"""The graphs of bench/graphs/, as NumPy arrays."""

import ctypes
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linkrank

_BASE_58 = b"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
CONTENT_ID_BYTES = 46


def random_content_ids(count: int, seed: int) -> np.ndarray[Any, np.dtype[np.uint8]]:
    digits = np.random.default_rng(seed).integers(
        58, size=(count, CONTENT_ID_BYTES), dtype=np.uint8
    )
    ids = np.frombuffer(_BASE_58, np.uint8)[digits]
    ids[:, :2] = list(b"Qm")
    return ids


def as_strings(rows: np.ndarray[Any, np.dtype[np.uint8]]) -> linkrank.Strings:
    return linkrank.Strings(np.arange(len(rows) + 1) * CONTENT_ID_BYTES, rows.ravel())


class Workload:
    """Links in the order drawn, so unsorted and with repeats, and each account's whole stake."""

    def __init__(self, library: Path, name: str) -> None:
        generator = ctypes.CDLL(str(library))
        generator.workload_sizes.restype = ctypes.c_bool
        sizes = (ctypes.c_uint64 * 3)()
        if not generator.workload_sizes(name.encode(), sizes):
            raise ValueError(f"no workload is named {name}")
        self.name = name
        self.vertices: int = sizes[0]
        self.sources, self.targets, self.accounts = (
            np.empty(sizes[1], np.uint32) for _ in range(3)
        )
        self.stakes = np.empty(sizes[2], np.uint64)
        arrays = self.sources, self.targets, self.accounts, self.stakes
        generator.workload_draw(name.encode(), *(array.ctypes for array in arrays))

    def graph(self, context: linkrank.Context, links: slice = slice(None)) -> linkrank.Graph:
        return linkrank.Graph(
            context,
            self.sources[links],
            self.targets[links],
            accounts=self.accounts[links],
            vertex_count=self.vertices,
        )

    def link_stakes(self, distinct_accounts: NDArray[np.uint32]) -> NDArray[np.uint64]:
        """What a node passes: each stake over its account's number of distinct links."""
        counts = np.bincount(distinct_accounts, minlength=len(self.stakes))
        return self.stakes // np.maximum(counts, 1).astype(np.uint64)
