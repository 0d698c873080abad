"""One graph over several processes of this host, beside one process with all their threads."""

import json
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import linkrank

from .harness import Bench, Row, digest, iteration_ms

FOR_SPEED, FOR_MEMORY = 4, 8


def _launch(processes: int, threads: int, folder: str, measure: str) -> dict[str, Any]:
    flags = "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-n", str(processes)
    through_memory = "--mca", "btl", "^tcp"
    program = sys.executable, "-m", "mpi4py", "-m", "bench.processes", folder, str(threads), measure
    report: dict[str, Any] = json.loads(
        subprocess.check_output(["mpirun", *flags, *through_memory, *program])
    )
    return report


def run(bench: Bench) -> None:
    cores = bench.cpu.info.threads
    for workload in bench.workloads("rmat-22", "rmat-24", "web-23"):
        with tempfile.TemporaryDirectory() as folder:
            np.save(Path(folder, "links.npy"), [workload.sources, workload.targets])
            counts = 1, min(FOR_SPEED, cores)
            turns = [
                [_launch(n, cores // n, folder, "iteration") for n in counts]
                for _ in range(bench.options.turns)
            ]
            many = _launch(FOR_MEMORY, max(cores // FOR_MEMORY, 1), folder, "peak")
        one, few = (
            runs[0] | {"iteration": statistics.median(run["iteration"] for run in runs)}
            for runs in zip(*turns, strict=True)
        )
        for measure, group, key, unit, ratio in (
            (f"an iteration in {counts[1]} processes", few, "iteration", "ms", 1 / 1.5),
            (f"the highest peak of {FOR_MEMORY} processes", many, "peak", "MB", 4),
        ):
            row = Row(measure, workload.name, group[key], unit, "one process", one[key], ratio)
            row.correct = group["digest"] == one["digest"]
            row.details = {"MB exchanged in an iteration": group["exchanged"]}
            bench.add(row)


def _work(folder: str, threads: int, measure: str) -> None:
    from mpi4py import MPI

    world = MPI.COMM_WORLD
    links = np.array_split(np.load(Path(folder, "links.npy"), "r"), world.size, axis=1)[world.rank]
    with linkrank.Context(
        "cpu", threads=threads, communicator=world if world.size > 1 else None
    ) as context:
        graph = linkrank.Graph(context, links[0], links[1])
        request = partial(linkrank.Request, context, tolerance=0)
        ranks = world.gather(linkrank.rank(graph, request(max_iterations=20)).ranks())
        report = {
            "peak": max(world.allgather(context.info.host_peak_bytes)) / 1e6,
            "exchanged": world.allreduce(graph.info.received_bytes) / 1e6,
        }
        if measure == "iteration":
            report[measure] = iteration_ms(graph, lambda cap: request(max_iterations=cap))
    if world.rank == 0:
        print(json.dumps(report | {"digest": digest(np.concatenate(ranks))}))


if __name__ == "__main__":
    _work(sys.argv[1], int(sys.argv[2]), sys.argv[3])
