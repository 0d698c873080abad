"""The command line on a file of content ids, process start and GPU start-up included."""

import json
import statistics
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from .harness import Bench, Row, elapsed_ms
from .workloads import Workload

_BASE58 = np.frombuffer(b"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz", np.uint8)


def _write_links(workload: Workload, path: Path) -> None:
    ids = _BASE58[
        np.random.default_rng(1).integers(58, size=(workload.vertices, 47), dtype=np.uint8)
    ]
    ids[:, :2], ids[:, -1] = list(b"Qm"), ord(",")
    lines = np.hstack([ids[workload.sources], ids[workload.targets]])
    lines[:, -1] = ord("\n")
    with path.open("wb") as file:
        file.write(b"from,to\n")
        lines.tofile(file)


def run(bench: Bench) -> None:
    for workload in bench.workloads("chain-22"):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "links.csv")
            _write_links(workload, path)
            roots: set[str] = set()

            def rank(device: str, path: Path = path, roots: set[str] = roots) -> float:
                command = [
                    bench.options.prefix / "bin/linkrank",
                    "rank",
                    path,
                    "--json",
                    "--device",
                    device,
                ]
                return (
                    elapsed_ms(
                        lambda: roots.add(
                            json.loads(subprocess.check_output(command))["merkle_root"]
                        )
                    )
                    / 1e3
                )

            ours, on_cpu = statistics.median(rank("auto") for _ in range(3)), rank("cpu")
        details = {"with --device cpu": on_cpu}
        bench.add(
            Row(
                "command line",
                workload.name,
                ours,
                "s",
                target=3,
                correct=len(roots) == 1,
                details=details,
            )
        )
