"""How the time and memory of a build and a ranking grow with the graph."""

from typing import Literal

import linkrank

from .harness import Bench, Row, cyber_request, median_ms
from .workloads import Workload


def _per_link(
    bench: Bench, device: Literal["cpu", "gpu"], workload: Workload
) -> tuple[float, float]:
    """Nanoseconds and bytes."""
    context = linkrank.Context(device, threads=bench.options.threads)
    request = cyber_request(context, workload)
    time = median_ms(lambda: linkrank.rank(workload.graph(context), request), 3)
    peak = context.info.gpu_peak_bytes if device == "gpu" else context.info.host_peak_bytes
    links = bench.golden(workload.name)["links"]
    return time * 1e6 / links, peak / links


def run(bench: Bench) -> None:
    if len(names := bench.chosen("chain-22", "chain-25")) < 2:
        return
    for device in bench.devices:
        costs = {name: _per_link(bench, device, bench.workload(name)) for name in names}
        for index, (what, unit) in enumerate([("time", "ns"), ("memory", "B")]):
            small, large = costs["chain-22"][index], costs["chain-25"][index]
            measure = f"{device.upper()} {what} per link"
            bench.add(Row(measure, "chain-25", large, unit, "chain-22", small, target_ratio=0.5))
