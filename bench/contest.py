"""A shape's iteration, first ranking and second ranking, timed in turn with its peers."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

import linkrank

from .harness import Bench, Row, digest, elapsed_ms, steady_ms
from .shapes import ITERATIONS, Links, Shape

_REPEATS_SLOW_DOWN = 1.15
_CHANGES = "damping", "seeds", "start"


@dataclass
class Targets:
    plain: float  # the fastest peer's iteration over ours
    weighted: float | None
    first_ranking: float  # in the fastest peer's iterations


def _time_once(
    context: linkrank.Context, shape: Shape, links: Links
) -> tuple[dict[str, float], bool]:
    """The times on a newly built graph, and whether its ranking has the recorded digest."""
    request = partial(linkrank.Request, context, tolerance=0, max_iterations=1)
    whole = request(max_iterations=ITERATIONS)
    changed = {
        "damping": request(damping=0.8),
        "seeds": request(seeds=linkrank.Seeds(np.unique(shape.sources[:10]))),
        "start": request(start=np.full(shape.vertices, 1 / shape.vertices)),
    }
    graph = shape.graph(context, links)
    made: list[linkrank.Ranking] = []

    def rank_whole() -> None:
        made.clear()
        made.append(linkrank.rank(graph, whole))

    times = {"first": elapsed_ms(rank_whole)}
    times["second"] = steady_ms(rank_whole)
    iterations, ranks_digest = made[0].info.iterations, digest(made.pop().ranks())
    for name, each in changed.items():
        times[name] = steady_ms(partial(linkrank.rank, graph, each))
    times["iteration"] = (times["second"] - times["damping"]) / (iterations - 1)
    return times, ranks_digest == shape.recorded[f"{links}_sha256"]


def _medians(runs: list[dict[str, float]]) -> dict[str, float]:
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def _add_rankings(
    bench: Bench, device: str, shape: Shape, ours: dict[str, float], peer: float | None, most: float
) -> None:
    first = Row(f"{device} first ranking", shape.name, ours["first"])
    first.details = {"in our iterations": ours["first"] / ours["iteration"]}
    if peer is not None:
        first.target = most * peer
        first.details["in the peer's"] = ours["first"] / peer
    bench.add(first)

    extra = {name: ours[name] - ours["iteration"] for name in _CHANGES}
    bench.add(
        Row(
            f"{device} second ranking",
            shape.name,
            ITERATIONS * ours["iteration"] + max(extra.values()),
            target=(ITERATIONS + 1) * ours["iteration"],
            details={
                f"new {name} (iterations)": time / ours["iteration"] for name, time in extra.items()
            },
        )
    )


def contest(
    bench: Bench,
    context: linkrank.Context,
    shape: Shape,
    peers: Mapping[str, Callable[[], float]],
    targets: Targets,
) -> None:
    peer_runs = []
    runs: dict[Links, list[dict[str, float]]] = defaultdict(list)
    correct: dict[Links, bool] = defaultdict(lambda: True)
    for _ in range(bench.options.turns):
        peer_runs.append({name: time_ms() for name, time_ms in peers.items()})
        for links in bench.options.links:
            times, recorded = _time_once(context, shape, links)
            runs[links].append(times)
            correct[links] &= recorded
    context.trim()

    device, theirs = context.info.device.upper(), _medians(peer_runs)
    fastest = min(theirs, key=theirs.__getitem__, default="")
    ours = {links: _medians(each) for links, each in runs.items()}
    for links, times in ours.items():
        row = Row(f"{device} iteration, {links}", shape.name, times["iteration"])
        row.correct, row.peer_name, row.peer = correct[links], fastest, theirs.get(fastest)
        if links == "plain":
            row.target_ratio, row.details = targets.plain, theirs
        else:
            row.details = {"first ranking": times["first"]}
        if links == "weighted":
            row.target_ratio = targets.weighted
        if links == "repeated" and "plain" in ours:
            row.peer_name, row.peer = "plain", ours["plain"]["iteration"]
            row.target_ratio = 1 / _REPEATS_SLOW_DOWN
        bench.add(row)
    if "plain" in ours:
        peer = theirs.get(fastest)
        _add_rankings(bench, device, shape, ours["plain"], peer, targets.first_ranking)
