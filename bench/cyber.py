"""go-cyber's model with stakes: an iteration beside bare products, and the set-up around it."""

import statistics
import warnings
from collections.abc import Callable
from functools import partial

import torch

import linkrank

from . import cusparse
from .graphblas import GraphBlas
from .harness import DAMPING, Bench, Row, cyber_request, elapsed_ms, iteration_ms, median_ms
from .matrix import Matrix
from .workloads import Workload

GPU_RATIOS = {"chain-22": 1.2, "chain-25": 1.5, "hub-23": 1.0, "rmat-22": 1.3, "rmat-24": 2.0}
CPU_RATIOS = {"chain-22": 1.3, "rmat-22": 1.3}


def _pytorch_ms(matrix: Matrix) -> float:
    with warnings.catch_warnings(action="ignore"):  # that sparse tensors are in beta
        sparse = torch.sparse_csr_tensor(
            matrix.indptr, matrix.indices, matrix.weights, (matrix.rows,) * 2
        )
    x, y = matrix.random_vector(), matrix.random_vector()
    return median_ms(lambda: torch.mv(sparse, x, out=y))


def _single_iterations_ms(context: linkrank.Context, workload: Workload) -> dict[str, float]:
    """A ranking of one iteration: a graph's first, one with the same stakes, one with new ones."""
    request = cyber_request(context, workload, 1)
    restaked = linkrank.Request(
        context, "cyber", damping=DAMPING, max_iterations=1, stakes_per_account=workload.stakes + 1
    )
    calls = {"set-up": request, "again": request, "with new stakes": restaked}
    runs = []
    for _ in range(3):
        graph = workload.graph(context)
        runs.append([elapsed_ms(partial(linkrank.rank, graph, each)) for each in calls.values()])
    return dict(zip(calls, map(statistics.median, zip(*runs, strict=True)), strict=True))


def _time_device(
    bench: Bench,
    context: linkrank.Context,
    ratios: dict[str, float],
    peers: dict[str, Callable[[Matrix], float]],
) -> None:
    device = context.info.device
    for workload in bench.workloads(*ratios):
        single_ms = _single_iterations_ms(context, workload)
        graph = workload.graph(context)
        ours = iteration_ms(graph, partial(cyber_request, context, workload))
        request = cyber_request(context, workload)
        matrix = Matrix.of(graph, request, "cuda" if device == "gpu" else "cpu")
        times = {name: product_ms(matrix) for name, product_ms in peers.items()}
        fastest = min(times, key=times.__getitem__)
        bench.add(
            Row(
                f"{device.upper()} cyber iteration",
                workload.name,
                ours,
                peer_name=fastest,
                peer=times[fastest],
                target_ratio=ratios[workload.name],
                floor_share=matrix.floor_ms() / ours,
                correct=bench.has_golden_ranks(context, graph, workload),
                details=times | {name: time - ours for name, time in single_ms.items()},
            )
        )


def run(bench: Bench) -> None:
    if bench.gpu is not None and torch.cuda.is_available():
        _time_device(bench, bench.gpu, GPU_RATIOS, {"cuSPARSE": cusparse.product_ms})
        torch.cuda.empty_cache()
    else:
        bench.skip("the cyber model beside cuSPARSE, which needs a GPU and PyTorch with CUDA")

    torch.set_num_threads(bench.cpu.info.threads)
    peers: dict[str, Callable[[Matrix], float]] = {"PyTorch": _pytorch_ms}
    if bench.options.graphblas:
        peers["GraphBLAS"] = GraphBlas(bench.options.graphblas).product_ms
    else:
        bench.skip("GraphBLAS, whose library --graphblas names")
    _time_device(bench, bench.cpu, CPU_RATIOS, peers)
