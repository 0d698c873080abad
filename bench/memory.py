"""The peak of a build from unsorted links and a ranking, for every kind of link."""

from typing import Any, Literal

import linkrank

from .harness import Bench, Row
from .workloads import Workload

VERTEX_BYTES = 48
LINK_BYTES = {"plain": 20, "accounts": 36, "integer weights": 36, "double weights": 36}


def _values(workload: Workload, kind: str) -> dict[str, Any]:
    if kind == "plain":
        return {}
    if kind == "accounts":
        return {"accounts": workload.accounts}
    weights = workload.accounts + 1
    return {"weights": weights if kind == "integer weights" else weights / 10}


def _peak(bench: Bench, device: Literal["cpu", "gpu"], workload: Workload, kind: str) -> Row:
    context = linkrank.Context(device, threads=bench.options.threads)

    def peak_bytes() -> int:
        return context.info.gpu_peak_bytes if device == "gpu" else context.info.host_peak_bytes

    links = workload.sources, workload.targets
    graph = linkrank.Graph(
        context, *links, vertex_count=workload.vertices, **_values(workload, kind)
    )
    of_build, count = peak_bytes(), len(workload.sources)
    stakes = workload.stakes if kind == "accounts" else None
    linkrank.rank(graph, linkrank.Request(context, max_iterations=2, stakes_per_account=stakes))
    of_vertices = VERTEX_BYTES * workload.vertices
    return Row(
        f"{device.upper()} peak memory, {kind}",
        workload.name,
        peak_bytes() / 1e6,
        "MB",
        target=(LINK_BYTES[kind] * count + of_vertices) / 1e6,
        details={
            "bytes a link besides the vertices'": (peak_bytes() - of_vertices) / count,
            "MB in the build": of_build / 1e6,
        },
    )


def run(bench: Bench) -> None:
    for workload in bench.workloads("chain-22", "hub-23", "rmat-22", "web-23"):
        for device in bench.devices:
            for kind in LINK_BYTES:
                bench.add(_peak(bench, device, workload, kind))
