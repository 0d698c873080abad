"""Peak memory of one build and ranking, and how time and memory grow with the graph."""

from typing import Literal

import linkrank

from .harness import Bench, Row, cyber_request, median_ms
from .workloads import Workload


def _per_link(
    bench: Bench, device: Literal["cpu", "gpu"], workload: Workload
) -> tuple[float, float]:
    """Nanoseconds and bytes."""
    context = linkrank.Context(device)
    request = cyber_request(context, workload)
    time = median_ms(lambda: linkrank.rank(workload.graph(context), request), 3)
    peak = context.info.gpu_peak_bytes if device == "gpu" else context.info.host_peak_bytes
    links = bench.golden(workload.name)["links"]
    allowed = 32 * links + 48 * workload.vertices
    bench.add(
        Row(f"{device.upper()} peak memory", workload.name, peak / 1e6, "MB", target=allowed / 1e6)
    )
    return time * 1e6 / links, peak / links


def run(bench: Bench) -> None:
    devices: list[Literal["cpu", "gpu"]] = ["gpu", "cpu"] if bench.gpu else ["cpu"]
    for device in devices:
        names = ["chain-22", "chain-25", *(["hub-23", "rmat-22"] if device == "gpu" else [])]
        costs = {w.name: _per_link(bench, device, w) for w in bench.workloads(*names)}
        if not {"chain-22", "chain-25"} <= costs.keys():
            continue
        for index, (what, unit) in enumerate([("time", "ns"), ("memory", "B")]):
            small, large = costs["chain-22"][index], costs["chain-25"][index]
            measure = f"{device.upper()} {what} per link"
            bench.add(Row(measure, "chain-25", large, unit, "chain-22", small, target_ratio=0.5))
