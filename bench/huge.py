"""A graph past 2^31 links, on both devices."""

import time
from typing import Literal

import linkrank

from .harness import Bench, Row, cyber_request, digest
from .workloads import Workload


def _build_and_rank(
    device: Literal["cpu", "gpu"], workload: Workload
) -> tuple[float, str, dict[str, float]]:
    context = linkrank.Context(device)
    start = time.perf_counter()
    graph = workload.graph(context)
    ranking = linkrank.rank(graph, cyber_request(context, workload))
    seconds = time.perf_counter() - start
    details = {"links": graph.info.links, "peak GB": context.info.gpu_peak_bytes / 1e9}
    return seconds, digest(ranking.ranks()), details


def run(bench: Bench) -> None:
    if bench.gpu is None:
        return bench.skip("the graph past 2^31 links, which needs a GPU")
    workload = Workload(bench.options.workloads, "rmat-27")
    ours, gpu_digest, details = _build_and_rank("gpu", workload)
    peer, cpu_digest, _ = _build_and_rank("cpu", workload)
    correct = gpu_digest == cpu_digest
    bench.add(
        Row(
            "GPU build and rank",
            workload.name,
            ours,
            "s",
            "our CPU",
            peer,
            correct=correct,
            details=details,
        )
    )
