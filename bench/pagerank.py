"""The textbook model's iteration beside go-cyber's, on the same links and stakes."""

from functools import partial

import linkrank

from .harness import Bench, Row, cyber_request, iteration_ms
from .workloads import Workload


def _request(context: linkrank.Context, workload: Workload, cap: int) -> linkrank.Request:
    return linkrank.Request(
        context, tolerance=0, max_iterations=cap, stakes_per_account=workload.stakes
    )


def run(bench: Bench) -> None:
    if bench.gpu is None:
        return bench.skip("the two models side by side, which are timed on a GPU")
    for workload in bench.workloads("rmat-22"):
        graph = workload.graph(bench.gpu)
        bench.add(
            Row(
                "pagerank iteration",
                workload.name,
                iteration_ms(graph, partial(_request, bench.gpu, workload)),
                peer_name="cyber iteration",
                peer=iteration_ms(graph, partial(cyber_request, bench.gpu, workload)),
                target_ratio=1 / 1.25,
            )
        )
