"""Every shape on the CPU, beside the faster of GAP's pr_spmv and PCPM."""

import tempfile
from functools import partial
from pathlib import Path

from .contest import Targets, contest
from .harness import Bench
from .programs import gap_ms, pcpm_ms
from .shapes import shapes

RATIOS = {
    "cnr-2000": 1.5,
    "web-23": 1.0,
    "uniform-23": 1.0,
    "grid-24": 1.0,
    "chain-22": 1.2,
    "hub-23": 3.0,
    "rmat-22": 1.0,
    "rmat-24": 1.1,
}


def run(bench: Bench) -> None:
    programs = {}
    for name, time_ms in ("GAP", gap_ms), ("PCPM", pcpm_ms):
        if program := getattr(bench.options, name.lower()):
            programs[name] = partial(time_ms, program)
        else:
            bench.skip(f"{name}, whose program --{name.lower()} names")
    for shape in shapes(bench, *RATIOS):
        with tempfile.TemporaryDirectory() as scratch:
            folder, threads = bench.options.cache or Path(scratch), bench.cpu.info.threads
            peers = {name: partial(each, shape, folder, threads) for name, each in programs.items()}
            targets = Targets(RATIOS[shape.name], weighted=None, first_ranking=30)
            contest(bench, bench.cpu, shape, peers, targets)
