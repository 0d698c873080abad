"""`calculate_rank`, with the arrays that a go-cyber node passes."""

import ctypes
import math
import multiprocessing
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linkrank

from .harness import DAMPING, TOLERANCE, Bench, Row, digest, elapsed_ms, median_ms
from .workloads import Workload

TARGETS: dict[str, dict[str, int | None]] = {
    "chain-22": {"rank": 16, "full": 34},
    "chain-25": {"rank": 145, "full": 300},
    "rmat-22": {"rank": 85, "full": 190},
    "hub-23": {"rank": None, "full": 200},
}


class NodeCall:
    """A library with the shorter signature ignores the last three arguments."""

    def __init__(self, context: linkrank.Context, workload: Workload) -> None:
        sources, targets, accounts = workload.graph(context).links()
        backwards = linkrank.Graph(context, targets, sources, accounts=accounts)
        out_targets, _, out_accounts = backwards.links()
        counts = [
            np.bincount(ends, minlength=workload.vertices).astype(np.uint32)
            for ends in (targets, sources)
        ]
        lists = [a.astype(np.uint64) for a in (sources, out_targets, accounts, out_accounts)]
        self._stakes = workload.link_stakes(accounts)
        self._lists: list[NDArray[Any]] = [*counts, *lists]
        self._sizes = [
            ctypes.c_uint64(n) for n in (len(self._stakes), workload.vertices, len(sources))
        ]
        self.outputs = [np.ones(n) for n in (*[workload.vertices] * 3, len(self._stakes))]

    def __call__(self, library: ctypes.CDLL) -> None:
        library.calculate_rank(
            self._stakes.ctypes,
            *self._sizes,
            *(array.ctypes for array in self._lists),
            ctypes.c_double(DAMPING),
            ctypes.c_double(TOLERANCE),
            *(array.ctypes for array in self.outputs),
        )


def _first_call_ms(workloads: Path, name: str, path: Path) -> float:
    """For a new process, in which the call also has to start CUDA."""
    call = NodeCall(linkrank.Context("cpu"), Workload(workloads, name))
    return elapsed_ms(lambda: call(ctypes.CDLL(str(path))))


def _time_library(
    bench: Bench, call: NodeCall, path: Path, name: str, full: bool
) -> tuple[float, bool]:
    """The median, and whether the results are the recorded ones."""
    library, golden = ctypes.CDLL(str(path)), bench.golden(name)
    for output in call.outputs:
        output.fill(1)
    time = median_ms(lambda: call(library), 5)
    ranks, entropy, _, karma = call.outputs
    sums = (entropy.sum(), golden["entropy_sum"]), (karma.sum(), golden["karma_sum"])
    sums_hold = not full or all(math.isclose(*pair) for pair in sums)
    return time, digest(ranks) == golden["rank_sha256"] and sums_hold


def run(bench: Bench) -> None:
    for workload in bench.workloads(*TARGETS):
        call, other = NodeCall(bench.auto, workload), bench.options.other_cbdrank
        peer = _time_library(bench, call, other, workload.name, full=False)[0] if other else None
        for signature, target in TARGETS[workload.name].items():
            path = bench.options.prefix / f"lib/linkrank/cbdrank-{signature}/libcbdrank.so"
            ours, correct = _time_library(bench, call, path, workload.name, signature == "full")
            details = {}
            if workload.name == "chain-22":
                with multiprocessing.get_context("spawn").Pool(1) as process:
                    arguments = bench.options.workloads, workload.name, path
                    details["a process's first call"] = process.apply(_first_call_ms, arguments)
            bench.add(
                Row(
                    f"drop-in, {signature}",
                    workload.name,
                    ours,
                    peer_name="other libcbdrank" if other else "",
                    peer=peer,
                    target=target,
                    correct=correct,
                    details=details,
                )
            )
