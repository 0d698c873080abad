"""What every section shares: devices, graphs, the clock and the rows of results."""

import hashlib
import json
import re
import statistics
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal

import linkrank

from .workloads import Workload

# The parameters that Bostrom ran with; the recorded digests are for these.
DAMPING, TOLERANCE = 0.8, 0.001


@dataclass
class Row:
    measure: str
    graph: str
    ours: float
    unit: str = "ms"
    peer_name: str = ""
    peer: float | None = None
    target_ratio: float | None = None  # the peer's figure over ours must reach this
    target: float | None = None  # or ours must stay within this
    floor_share: float | None = None  # the time to copy the least bytes, over ours
    correct: bool | None = None  # whether the result has the recorded or the other device's digest
    details: dict[str, float] = field(default_factory=dict)

    @property
    def ratio(self) -> float | None:
        return None if self.peer is None else self.peer / self.ours

    @property
    def met(self) -> bool | None:
        if self.target_ratio is not None and self.ratio is not None:
            return self.ratio >= self.target_ratio
        return None if self.target is None else self.ours <= self.target


def elapsed_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1e3


def median_ms(work: Callable[[], object], repeats: int = 7) -> float:
    """After one run that warms caches and pools. `work` must wait for its device."""
    work()
    return statistics.median(elapsed_ms(work) for _ in range(repeats))


def steady_ms(work: Callable[[], object]) -> float:
    """The median of the runs that fit in a tenth of a second; of long work, one run."""
    times = [elapsed_ms(work)]
    while sum(times) < 100:
        times.append(elapsed_ms(work))
    return statistics.median(times)


def digest(ranks: Any) -> str:
    return hashlib.sha256(ranks).hexdigest()


def iteration_ms(graph: linkrank.Graph, capped: Callable[[int], linkrank.Request]) -> float:
    """The time of one more iteration. `capped` makes a request that runs for so many."""
    one, many = (partial(linkrank.rank, graph, capped(cap)) for cap in (1, 41))
    iterations = many().info.iterations  # which also warms caches and pools
    longer = statistics.median(elapsed_ms(many) for _ in range(3))
    return (longer - median_ms(one, 3)) / (iterations - 1)


class Bench:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.rows: list[Row] = []
        self.skipped: list[str] = []
        self.cpu = linkrank.Context("cpu", threads=options.threads)
        self.auto = linkrank.Context("auto", threads=options.threads)
        self._workloads: dict[str, Workload] = {}

    @cached_property
    def gpu(self) -> linkrank.Context | None:
        return linkrank.Context("gpu") if self.auto.info.device == "gpu" else None

    @property
    def devices(self) -> list[Literal["cpu", "gpu"]]:
        return ["gpu", "cpu"] if self.gpu else ["cpu"]

    @property
    def hardware(self) -> str:
        names = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        gpu = self.auto.info.gpu_name or "no GPU"
        return f"{gpu}; {self.cpu.info.threads} threads of {names[0] if names else 'a CPU'}"

    def add(self, row: Row) -> None:
        self.rows.append(row)

    def skip(self, what: str) -> None:
        self.skipped.append(f"skipped: {what}")

    def workload(self, name: str) -> Workload:
        if name not in self._workloads:
            self._workloads[name] = Workload(self.options.workloads, name)
        return self._workloads[name]

    def chosen(self, *names: str) -> list[str]:
        """Those of `names` that --graphs leaves."""
        return [name for name in names if name in (self.options.graphs or names)]

    def workloads(self, *names: str) -> Iterator[Workload]:
        return map(self.workload, self.chosen(*names))

    def golden(self, name: str) -> dict[str, Any]:
        rows: list[dict[str, Any]] = json.loads((self.options.vectors / "golden.json").read_text())
        return next(row for row in rows if row["workload"] == name and row["damping"] == DAMPING)

    def has_golden_ranks(
        self, context: linkrank.Context, graph: linkrank.Graph, workload: Workload
    ) -> bool:
        ranking = linkrank.rank(graph, cyber_request(context, workload))
        return bool(digest(ranking.ranks()) == self.golden(workload.name)["rank_sha256"])


def cyber_request(
    context: linkrank.Context, workload: Workload, cap: int | None = None
) -> linkrank.Request:
    """Bostrom's parameters; or, given a cap, a tolerance that lets it run that long."""
    return linkrank.Request(
        context,
        "cyber",
        damping=DAMPING,
        tolerance=TOLERANCE if cap is None else 0,
        max_iterations=cap,
        stakes_per_account=workload.stakes,
    )
