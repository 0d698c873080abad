"""A batch of seed sets beside single calls on the same, prepared graph."""

import statistics
from functools import partial

import numpy as np

import linkrank

from .harness import Bench, Row, digest, elapsed_ms
from .workloads import Workload

BATCH = 16


def _time_batch(bench: Bench, context: linkrank.Context, workload: Workload, ratio: float) -> None:
    graph = workload.graph(context)
    request = partial(linkrank.Request, context, stakes_per_account=workload.stakes)
    # Seeds are sources of links, so that their rank spreads.
    sets = [
        linkrank.Seeds(np.unique(part)) for part in np.split(workload.sources[: BATCH * 10], BATCH)
    ]
    together, singles = request(seeds=sets), [request(seeds=each) for each in sets]

    def in_a_batch() -> list[linkrank.Ranking]:
        return linkrank.rank_batch(graph, together)

    def one_by_one() -> list[linkrank.Ranking]:
        return [linkrank.rank(graph, single) for single in singles]

    batch, alone = (
        [(ranking.info.iterations, digest(ranking.ranks())) for ranking in way()]
        for way in (in_a_batch, one_by_one)
    )
    runs = [(elapsed_ms(in_a_batch), elapsed_ms(one_by_one)) for _ in range(bench.options.turns)]
    ours, peer = map(statistics.median, zip(*runs, strict=True))
    bench.add(
        Row(
            f"{context.info.device.upper()} batch of {BATCH} seed sets",
            workload.name,
            ours,
            peer_name="single calls",
            peer=peer,
            target_ratio=ratio,
            correct=batch == alone,
            details={"most iterations": max(iterations for iterations, _ in batch)},
        )
    )


def run(bench: Bench) -> None:
    if bench.gpu is None:
        bench.skip("the batch on a GPU")
    else:
        for workload in bench.workloads("rmat-22"):
            _time_batch(bench, bench.gpu, workload, 3)
    for workload in bench.workloads("rmat-20"):
        _time_batch(bench, bench.cpu, workload, 2 if bench.cpu.info.threads >= 16 else 1.3)
