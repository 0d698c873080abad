"""The command line on a file of content ids, process start and GPU start-up included."""

import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from .harness import Bench, Row
from .workloads import Workload, random_content_ids


def _write_links(workload: Workload, path: Path) -> None:
    ids = random_content_ids(workload.vertices, seed=1)
    fields = np.pad(ids, ((0, 0), (0, 1)), constant_values=ord(","))
    lines = np.hstack([fields[workload.sources], fields[workload.targets]])
    lines[:, -1] = ord("\n")
    with path.open("wb") as file:
        file.write(b"from,to\n")
        lines.tofile(file)


def _rank(prefix: Path, path: Path, device: str) -> tuple[float, str]:
    """The seconds taken, and the Merkle root."""
    start = time.perf_counter()
    output = subprocess.check_output(
        [prefix / "bin/linkrank", "rank", path, "--json", "--device", device]
    )
    return time.perf_counter() - start, json.loads(output)["merkle_root"]


def run(bench: Bench) -> None:
    for workload in bench.workloads("chain-22"):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "links.csv")
            _write_links(workload, path)
            runs = [_rank(bench.options.prefix, path, device) for device in ["auto"] * 3 + ["cpu"]]
        (*on_auto, on_cpu), roots = zip(*runs, strict=True)
        bench.add(
            Row(
                "command line",
                workload.name,
                statistics.median(on_auto),
                "s",
                target=3,
                correct=len(set(roots)) == 1,
                details={"with --device cpu": on_cpu},
            )
        )
