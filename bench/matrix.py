"""A graph's pairs as PyTorch tensors, for the peers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch

import linkrank

from .harness import median_ms


@dataclass
class Matrix:
    """Compressed rows with 32-bit indexes, as the peers like them best."""

    indptr: torch.Tensor
    indices: torch.Tensor
    weights: torch.Tensor

    @classmethod
    def of(cls, graph: linkrank.Graph, request: linkrank.Request, device: str) -> Self:
        info = graph.info
        indptr = torch.empty(info.vertices + 1, dtype=torch.int32, device=device)
        indices = torch.empty(info.pairs, dtype=torch.int32, device=device)
        weights = torch.empty(info.pairs, dtype=torch.float64, device=device)
        views = [
            t if t.is_cuda else t.numpy()
            for t in (indptr, indices, torch.empty_like(indices), weights)
        ]
        csr, _ = linkrank.Csr.from_graph(graph, request, dtype=np.int32, out=views[3])
        csr.arrays(out=(views[0], views[1], views[2]))
        return cls(indptr, indices, weights)

    @property
    def rows(self) -> int:
        return len(self.indptr) - 1

    def random_vector(self) -> torch.Tensor:
        return torch.rand(self.rows, dtype=torch.float64, device=self.weights.device)

    def by_degree(self) -> "Matrix":
        """With vertices relabelled by falling in-degree."""
        degrees = self.indptr.diff().long()
        order = torch.argsort(degrees, descending=True, stable=True)
        labels = torch.argsort(order)
        keys, places = torch.sort(labels.repeat_interleave(degrees) << 32 | labels[self.indices])
        indptr = torch.nn.functional.pad(degrees[order].cumsum(0), (1, 0))
        return Matrix(indptr.int(), keys.int(), self.weights[places])

    def floor_ms(self) -> float:
        """The time to move 12 bytes a pair and 16 a vertex, at the device's copy speed."""
        source = torch.ones(1 << 27, dtype=torch.float64, device=self.weights.device)
        target = torch.empty_like(source)
        bytes_per_ms = 2 * source.nbytes / device_ms(lambda: target.copy_(source), source.is_cuda)
        return float((12 * len(self.indices) + 16 * self.rows) / bytes_per_ms)


def device_ms(work: Callable[[], object], on_gpu: bool) -> float:
    """On a GPU, runs are queued back to back, so that launching is hidden as it is for ours."""
    if not on_gpu:
        return median_ms(work)
    runs = 20

    def queue() -> None:
        for _ in range(runs):
            work()
        torch.cuda.synchronize()

    return median_ms(queue, 3) / runs
