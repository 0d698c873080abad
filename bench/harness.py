"""What every section shares: devices, graphs, the clock and the rows of results."""

import hashlib
import json
import re
import statistics
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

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


def digest(ranks: Any) -> str:
    return hashlib.sha256(ranks).hexdigest()


def iteration_ms(
    rank: Callable[[int], linkrank.Ranking], count: int, repeats: int
) -> tuple[float, float]:
    """The time of one more iteration, and of all else in a call. `rank` takes the cap."""
    done = rank(count).info.iterations
    one, many = median_ms(lambda: rank(1), repeats), median_ms(lambda: rank(count), repeats)
    each = (many - one) / (done - 1)
    return each, one - each


class Bench:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.rows: list[Row] = []
        self.skipped: list[str] = []
        self.cpu = linkrank.Context("cpu")
        self.auto = linkrank.Context("auto")
        self._workloads: dict[str, Workload] = {}

    @cached_property
    def gpu(self) -> linkrank.Context | None:
        return linkrank.Context("gpu") if self.auto.info.device == "gpu" else None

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

    def workloads(self, *names: str) -> Iterator[Workload]:
        """Those of `names` that --graphs leaves."""
        chosen = self.options.graphs or names
        return (self.workload(name) for name in names if name in chosen)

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


def cyber_iteration_ms(
    context: linkrank.Context,
    graph: linkrank.Graph,
    workload: Workload,
    count: int = 41,
    repeats: int = 5,
) -> tuple[float, float]:
    requests = {cap: cyber_request(context, workload, cap) for cap in (1, count)}
    return iteration_ms(lambda cap: linkrank.rank(graph, requests[cap]), count, repeats)
