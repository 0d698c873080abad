"""GAP's pr_spmv and PCPM: their graph files, and the time of an iteration by their own clocks."""

import os
import re
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from .files import written_once
from .shapes import ITERATIONS, Shape


def _offsets(rows: NDArray[np.uint32], vertices: int) -> NDArray[Any]:
    return np.pad(np.bincount(rows, minlength=vertices).cumsum(), (1, 0))


def _targets_by_source(shape: Shape) -> NDArray[np.uint32]:
    keys = shape.sources.astype(np.uint64) << np.uint64(32) | shape.targets
    keys.sort()
    return keys.astype(np.uint32)


def _write_for_gap(shape: Shape, file: BinaryIO) -> None:
    file.write(struct.pack("<?qq", True, len(shape.sources), shape.vertices))  # True: directed
    _offsets(shape.sources, shape.vertices).tofile(file)
    _targets_by_source(shape).tofile(file)
    _offsets(shape.targets, shape.vertices).tofile(file)
    shape.sources.tofile(file)


def _write_for_pcpm(shape: Shape, file: BinaryIO) -> None:
    file.write(struct.pack("<II", shape.vertices, len(shape.sources)))
    _offsets(shape.sources, shape.vertices)[:-1].astype(np.uint32).tofile(file)
    _targets_by_source(shape).tofile(file)


def _iterations(shape: Shape) -> int:
    """Enough that a small graph is timed with warm caches and threads."""
    return max(ITERATIONS, 500_000_000 // (len(shape.sources) + shape.vertices))


def _printed_ms(command: list[object], threads: int, seconds_pattern: str) -> float:
    with tempfile.TemporaryDirectory() as folder:  # PCPM leaves a file where it runs
        output = subprocess.check_output(
            list(map(str, command)),
            cwd=folder,
            env=os.environ | {"OMP_NUM_THREADS": str(threads)},
            text=True,
        )
    if not (found := re.search(seconds_pattern, output, re.MULTILINE)):
        raise RuntimeError(f"{command[0]} printed no time:\n{output}")
    return float(found[1]) * 1e3


def gap_ms(program: Path, shape: Shape, folder: Path, threads: int) -> float:
    """Its clock includes making the vectors, so a run of one iteration is subtracted."""
    path = written_once(folder / f"{shape.name}.sg", lambda file: _write_for_gap(shape, file))
    count = _iterations(shape)
    one, many = (
        _printed_ms(
            [program, "-f", path, "-i", cap, "-t", 0, "-n", 1], threads, r"^Trial Time: +([\d.]+)$"
        )
        for cap in (1, 1 + count)
    )
    return (many - one) / count


def pcpm_ms(program: Path, shape: Shape, folder: Path, threads: int) -> float:
    path = written_once(folder / f"{shape.name}.csr", lambda file: _write_for_pcpm(shape, file))
    count = _iterations(shape)
    return _printed_ms([program, path, threads, count], threads, r"\.csr, ([\d.]+)$") / count
