"""The command line of `tools/dev bench`."""

import argparse
import importlib
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import get_args

from .harness import Bench
from .shapes import Links
from .table import format_table

SECTIONS = [
    "iteration",
    "cpu",
    "cyber",
    "pagerank",
    "centralities",
    "batch",
    "round",
    "living",
    "commitments",
    "dropin",
    "memory",
    "scale",
    "cli",
    "toolkit",
]
ON_REQUEST = ["tables", "processes", "huge"]


def _absolute(path: str) -> Path:
    return Path(path).absolute()


def _existing(path: str) -> Path:
    if not Path(path).exists():
        raise argparse.ArgumentTypeError(f"{path} does not exist")
    return _absolute(path)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tools/dev bench", description=sys.modules["bench"].__doc__
    )
    parser.add_argument(
        "sections",
        nargs="*",
        metavar="SECTION",
        help=f"by default {', '.join(SECTIONS)}; 'tables' waits minutes for NetworkX; "
        "'processes' needs mpirun and mpi4py; "
        "'huge' ranks 2.2 billion links, in 110 GB",
    )
    parser.add_argument("--graphs", type=lambda text: text.split(","), help="only these workloads")
    parser.add_argument(
        "--links",
        type=lambda text: text.split(","),
        default=get_args(Links),
        help=f"only these of {','.join(get_args(Links))}, in 'iteration' and 'cpu'",
    )
    parser.add_argument(
        "--turns", type=int, default=3, help="how often ours and the peers alternate"
    )
    parser.add_argument("--threads", type=int, default=0, help="by default one for each core")
    parser.add_argument(
        "--data",
        type=_existing,
        default=os.environ.get("LINKRANK_DATA") or None,
        help="the folder of cnr-2000.tsv.gz; by default LINKRANK_DATA",
    )
    parser.add_argument("--cache", type=_absolute, help="a folder that keeps graphs between runs")
    parser.add_argument("--gap", type=_existing, help="GAP's program pr_spmv")
    parser.add_argument("--pcpm", type=_existing, help="PCPM's program pr")
    parser.add_argument("--json", type=Path, help="also write the results to this file")
    parser.add_argument("--other-cbdrank", type=Path, help="a libcbdrank.so to time beside ours")
    parser.add_argument("--graphblas", help="the path of libgraphblas.so")
    parser.add_argument("--prefix", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--workloads", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--vectors", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.sections) - {*SECTIONS, *ON_REQUEST}:
        parser.error(f"there is no section {', '.join(sorted(unknown))}")
    if unknown := set(options.links) - set(get_args(Links)):
        parser.error(f"links cannot be {', '.join(sorted(unknown))}")
    if options.turns < 1 or options.threads < 0:
        parser.error("--turns must be positive, and --threads not negative")

    bench = Bench(options)
    try:
        for section in options.sections or SECTIONS:
            print(f"{section}...", file=sys.stderr, flush=True)
            importlib.import_module(f"bench.{section}").run(bench)
    finally:
        print(bench.hardware, format_table(bench.rows), *bench.skipped, sep="\n")
        if options.json:
            rows = [asdict(row) | {"ratio": row.ratio, "met": row.met} for row in bench.rows]
            report = {"hardware": bench.hardware, "rows": rows, "skipped": bench.skipped}
            options.json.write_text(json.dumps(report, indent=1) + "\n")
    if not bench.rows and not bench.skipped:
        parser.error("these sections time none of the workloads that --graphs names")
    return int(any(row.correct is False for row in bench.rows))


if __name__ == "__main__":
    sys.exit(main())
