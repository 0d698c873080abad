"""The command line from a file to a Merkle root, process start and GPU start-up included."""

import json
import multiprocessing
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow
import pyarrow.csv
import pyarrow.parquet

from .harness import Bench, Row, median_ms
from .workloads import Workload, random_content_ids

INTEGER_LINKS = 100_000_000


class _Run(NamedTuple):
    seconds: float
    root: str
    peak_bytes: int


def _run(command: list[str]) -> _Run:
    start = time.perf_counter()
    output = subprocess.check_output(command)
    seconds = time.perf_counter() - start
    peak_kibibytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return _Run(seconds, json.loads(output)["merkle_root"], peak_kibibytes * 1024)


def _rank(bench: Bench, path: Path, device: str = "auto") -> _Run:
    """From a small process, since a child's peak memory starts at its parent's."""
    program = bench.options.prefix / "bin/linkrank"
    command = [program, "rank", path, "--json", "--device", device]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_run, [list(map(str, [*command, "--threads", bench.options.threads]))])


def _median_run(bench: Bench, path: Path) -> _Run:
    runs = [_rank(bench, path) for _ in range(bench.options.turns)]
    return _Run(
        statistics.median(run.seconds for run in runs),
        " ".join({run.root for run in runs}),
        max(run.peak_bytes for run in runs),
    )


def _write_content_ids(workload: Workload, path: Path) -> None:
    ids = random_content_ids(workload.vertices, seed=1)
    fields = np.pad(ids, ((0, 0), (0, 1)), constant_values=ord(","))
    lines = np.hstack([fields[workload.sources], fields[workload.targets]])
    lines[:, -1] = ord("\n")
    with path.open("wb") as file:
        file.write(b"from,to\n")
        lines.tofile(file)


def _content_ids(bench: Bench, workload: Workload, folder: Path) -> None:
    path = folder / "content-ids.csv"
    _write_content_ids(workload, path)
    ours, on_cpu = _median_run(bench, path), _rank(bench, path, "cpu")
    bench.add(
        Row(
            "command line, content ids",
            workload.name,
            ours.seconds,
            "s",
            target=3,
            correct=ours.root == on_cpu.root,
            details={"with --device cpu": on_cpu.seconds},
        )
    )


def _integer_ids(bench: Bench, workload: Workload, folder: Path) -> None:
    csv, parquet = folder / "integers.csv", folder / "integers.parquet"
    ends = {"from": workload.sources, "to": workload.targets}
    table = pyarrow.table(
        {name: ids[:INTEGER_LINKS].astype(np.int64) for name, ids in ends.items()}
    )
    pyarrow.csv.write_csv(table, csv)
    pyarrow.parquet.write_table(table, parquet)

    pyarrow.set_cpu_count(bench.cpu.info.threads)
    reading = median_ms(lambda: pyarrow.csv.read_csv(csv), bench.options.turns) / 1e3
    from_csv, from_parquet = _median_run(bench, csv), _median_run(bench, parquet)
    for name, run, peer_name, peer, target_ratio in [
        ("CSV", from_csv, "PyArrow, only reading", reading, 1 / 2.5),
        ("Parquet", from_parquet, "ours from CSV", from_csv.seconds, 1),
    ]:
        measure = f"command line, {len(table) // 10**6} million integer links in {name}"
        same = from_csv.root == from_parquet.root
        bench.add(
            Row(
                measure,
                workload.name,
                run.seconds,
                "s",
                peer_name,
                peer,
                target_ratio,
                correct=same,
            )
        )
        link_bytes = run.peak_bytes / len(table)
        bench.add(Row("the same, resident", workload.name, link_bytes, "bytes a link", target=40))


def run(bench: Bench) -> None:
    for name, measure in [("chain-22", _content_ids), ("uniform-23", _integer_ids)]:
        for workload in bench.workloads(name):
            with tempfile.TemporaryDirectory() as folder:
                measure(bench, workload, Path(folder))
