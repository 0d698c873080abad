"""One whole iteration on the CPU, beside the bare products of PyTorch and GraphBLAS."""

import warnings

import torch

from .graphblas import GraphBlas
from .harness import Bench, Row, cyber_iteration_ms, cyber_request, median_ms
from .matrix import Matrix


def _pytorch_ms(matrix: Matrix) -> float:
    with warnings.catch_warnings(action="ignore"):  # that sparse tensors are in beta
        sparse = torch.sparse_csr_tensor(
            matrix.indptr, matrix.indices, matrix.weights, (matrix.rows,) * 2
        )
    x, y = matrix.random_vector(), matrix.random_vector()
    return median_ms(lambda: torch.mv(sparse, x, out=y))


def run(bench: Bench) -> None:
    torch.set_num_threads(bench.cpu.info.threads)
    peers = {"PyTorch": _pytorch_ms}
    if bench.options.graphblas:
        peers["GraphBLAS"] = GraphBlas(bench.options.graphblas).product_ms
    else:
        bench.skip("GraphBLAS, whose library --graphblas names")
    for workload in bench.workloads("chain-22", "rmat-22"):
        graph = workload.graph(bench.cpu)
        ours, set_up = cyber_iteration_ms(bench.cpu, graph, workload, count=31, repeats=3)
        matrix = Matrix.of(graph, cyber_request(bench.cpu, workload), "cpu")
        times = {name: product_ms(matrix) for name, product_ms in peers.items()}
        fastest = min(times, key=times.__getitem__)
        bench.add(
            Row(
                "CPU iteration",
                workload.name,
                ours,
                peer_name=fastest,
                peer=times[fastest],
                target_ratio=1.3,
                floor_share=matrix.floor_ms() / ours,
                correct=bench.has_golden_ranks(bench.cpu, graph, workload),
                details=times | {"our weights and layout": set_up},
            )
        )
