"""The textbook model beside go-cyber's, and a batch of seed sets beside single calls."""

import numpy as np

import linkrank

from .harness import Bench, Row, cyber_iteration_ms, digest, iteration_ms, median_ms
from .workloads import Workload

BATCH = 16


def _time_models(bench: Bench, context: linkrank.Context, workload: Workload) -> None:
    graph = workload.graph(context)

    def request(
        cap: int | None = None, seeds: list[linkrank.Seeds] | None = None
    ) -> linkrank.Request:
        return linkrank.Request(
            context,
            tolerance=None if cap is None else 0,
            max_iterations=cap,
            stakes_per_account=workload.stakes,
            seeds=seeds or (),
        )

    capped = {cap: request(cap) for cap in (1, 41)}
    bench.add(
        Row(
            "pagerank iteration",
            workload.name,
            iteration_ms(lambda cap: linkrank.rank(graph, capped[cap]), 41, 5)[0],
            peer_name="cyber iteration",
            peer=cyber_iteration_ms(context, graph, workload)[0],
            target_ratio=1 / 1.25,
        )
    )

    # Seeds are sources of links, so that their rank spreads.
    sets = [
        linkrank.Seeds(np.unique(part)) for part in np.split(workload.sources[: BATCH * 10], BATCH)
    ]
    together, singles = request(seeds=sets), [request(seeds=[each]) for each in sets]
    batch = linkrank.rank_batch(graph, together)
    alone = [linkrank.rank(graph, single) for single in singles]
    bench.add(
        Row(
            f"batch of {BATCH} seed sets",
            workload.name,
            median_ms(lambda: linkrank.rank_batch(graph, together), 3),
            peer_name="single calls",
            peer=median_ms(lambda: [linkrank.rank(graph, single) for single in singles], 1),
            target_ratio=3,
            correct=all(
                digest(a.ranks()) == digest(b.ranks()) for a, b in zip(batch, alone, strict=True)
            ),
            details={"most iterations": max(ranking.info.iterations for ranking in batch)},
        )
    )


def run(bench: Bench) -> None:
    if bench.gpu is None:
        return bench.skip("the pagerank model and batches, which are timed on a GPU")
    for workload in bench.workloads("rmat-22"):
        _time_models(bench, bench.gpu, workload)
