"""A node's round, from links and stakes to the Merkle root, stage by stage."""

import statistics
import time
from collections.abc import Callable
from itertools import pairwise

import linkrank

from .harness import DAMPING, TOLERANCE, Bench, Row
from .workloads import Workload

NEW_LINKS = 10_000
STAGES = "graph", "stakes", "rank", "tree"


def _time_rounds(
    bench: Bench, context: linkrank.Context, workload: Workload, targets: tuple[float, float]
) -> None:
    stakes = workload.link_stakes(workload.graph(context).links()[2])
    resident = workload.graph(context, slice(-NEW_LINKS))
    sources, targets_of, accounts = (
        a[-NEW_LINKS:] for a in (workload.sources, workload.targets, workload.accounts)
    )
    ways: dict[str, Callable[[], linkrank.Graph]] = {
        "resident": lambda: resident.extend(sources, targets_of, accounts=accounts),
        "from host arrays": lambda: workload.graph(context),
    }

    def one_round(make_graph: Callable[[], linkrank.Graph]) -> tuple[list[float], bytes]:
        marks = [time.perf_counter()]
        graph = make_graph()
        marks.append(time.perf_counter())
        request = linkrank.Request(
            context, "cyber", damping=DAMPING, tolerance=TOLERANCE, stakes_per_link=stakes
        )
        marks.append(time.perf_counter())
        ranking = linkrank.rank(graph, request)
        marks.append(time.perf_counter())
        root = linkrank.Tree.from_ranking(ranking).root
        marks.append(time.perf_counter())
        return [(end - start) * 1e3 for start, end in pairwise(marks)], root

    for (way, make_graph), target in zip(ways.items(), targets, strict=True):
        times, roots = zip(*[one_round(make_graph) for _ in range(12)][1:], strict=True)
        bench.add(
            Row(
                f"{context.info.device.upper()} round, {way}",
                workload.name,
                statistics.median(map(sum, times)),
                target=target,
                correct={root.hex() for root in roots}
                == {bench.golden(workload.name)["merkle_root"]},
                details=dict(
                    zip(STAGES, map(statistics.median, zip(*times, strict=True)), strict=True)
                ),
            )
        )


def run(bench: Bench) -> None:
    for workload in bench.workloads("chain-22"):
        # Under "auto", as a node runs: the links are kept on the host too.
        if bench.gpu is not None:
            _time_rounds(bench, bench.auto, workload, (2.5, 40))
        else:
            bench.skip("the round on a GPU")
        _time_rounds(bench, bench.cpu, workload, (60, 600))
