"""One whole iteration on the GPU, beside cuSPARSE's bare product."""

import torch

from . import cusparse
from .harness import Bench, Row, cyber_iteration_ms, cyber_request
from .matrix import Matrix

TARGETS = {"chain-22": 1.2, "chain-25": 1.5, "hub-23": 1.0, "rmat-22": 1.3, "rmat-24": 2.0}


def run(bench: Bench) -> None:
    if bench.gpu is None or not torch.cuda.is_available():
        return bench.skip("iterations beside cuSPARSE, which need a GPU and PyTorch with CUDA")
    for workload in bench.workloads(*TARGETS):
        graph = workload.graph(bench.gpu)
        ours, set_up = cyber_iteration_ms(bench.gpu, graph, workload)
        matrix = Matrix.of(graph, cyber_request(bench.gpu, workload), "cuda")
        bench.add(
            Row(
                "GPU iteration",
                workload.name,
                ours,
                peer_name="cuSPARSE",
                peer=cusparse.product_ms(matrix),
                target_ratio=TARGETS[workload.name],
                floor_share=matrix.floor_ms() / ours,
                correct=bench.has_golden_ranks(bench.gpu, graph, workload),
                details={
                    "cuSPARSE by degree": cusparse.product_ms(matrix.by_degree()),
                    "our weights and layout": set_up,
                },
            )
        )
    torch.cuda.empty_cache()
