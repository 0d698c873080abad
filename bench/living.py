"""A graph that changes block by block, and a restart from disk."""

import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import linkrank

from .harness import Bench, Row, median_ms
from .workloads import Workload, as_strings, random_content_ids

BLOCKS, ADDED, REMOVED, VERSIONS = 10_000, 100, 20, 100


@dataclass
class Followed:
    block_ms: list[float]
    query_ms: list[float]
    kept_bytes: list[int]  # for each run of VERSIONS blocks
    correct: bool


def _follow(context: linkrank.Context, workload: Workload, shrink: int) -> Followed:
    """The workload's last links arrive in blocks, and links that came before them go."""
    columns = workload.sources // shrink, workload.targets // shrink, workload.accounts
    vertices = workload.vertices // shrink + 1
    first = (len(workload.sources) - BLOCKS * ADDED) // shrink
    added = [column[-BLOCKS * ADDED :] for column in columns]
    picks = np.random.default_rng(1).integers(first, size=BLOCKS * REMOVED)
    removed = [column[picks] for column in columns]
    sources, targets, accounts = (column[:first] for column in columns)
    start = linkrank.Graph(context, sources, targets, accounts=accounts, vertex_count=vertices)
    ranking = linkrank.rank(start, linkrank.Request(context, max_iterations=1))
    context.trim()

    def held() -> int:
        return context.info.host_bytes + context.info.gpu_bytes

    result, versions = Followed([], [], [], correct=False), [start]
    for block in range(BLOCKS):
        sources, targets, accounts = (a[block * ADDED : (block + 1) * ADDED] for a in added)
        going = [a[block * REMOVED : (block + 1) * REMOVED] for a in removed]
        began = time.perf_counter()
        fewer = versions[-1].remove(going[0], going[1], going[2])
        versions.append(fewer.extend(sources, targets, accounts=accounts))
        fewer.close()
        changed = time.perf_counter()
        ranking.out_links(versions[-1], int(sources[0]), 10)
        result.block_ms.append((changed - began) * 1e3)
        result.query_ms.append((time.perf_counter() - changed) * 1e3)
        if len(versions) > VERSIONS:
            with_all = held()
            del versions[:-1]
            result.kept_bytes.append(with_all - held())

    # A link that is removed and added in the same history stays only if it is added last.
    def keys(links: list[NDArray[Any]]) -> NDArray[Any]:
        return np.rec.fromarrays(links).view("V12")

    last_removal = {key: i // REMOVED for i, key in enumerate(keys(removed).tolist())}
    stays = np.array(
        [last_removal.get(key, 0) <= i // ADDED for i, key in enumerate(keys(added).tolist())]
    )
    sources, targets, accounts = (a[stays] for a in added)
    at_once = start.remove(removed[0], removed[1], removed[2]).extend(
        sources, targets, accounts=accounts
    )
    result.correct = linkrank.digest(versions[-1]) == linkrank.digest(at_once)
    return result


def _blocks(bench: Bench, context: linkrank.Context, workload: Workload) -> None:
    whole, tenth = _follow(context, workload, 1), _follow(context, workload, 10)
    device, name = context.info.device.upper(), workload.name
    mean = statistics.mean(whole.block_ms)
    judged = device == "CPU"
    rows = [
        (f"block of +{ADDED} -{REMOVED} links", mean, "ms", 0.5),
        ("block, over one in a tenth of the graph", mean / statistics.mean(tenth.block_ms), "x", 2),
        ("first out-links after a block", statistics.median(whole.query_ms), "ms", 1),
        (f"keeping {VERSIONS} versions, at worst", max(whole.kept_bytes) / 1e6, "MB", 200),
    ]
    for measure, ours, unit, target in rows:
        row = Row(f"{device} {measure}", name, ours, unit, target=target if judged else None)
        row.correct = whole.correct and tenth.correct
        bench.add(row)
    bench.rows[-len(rows)].details = {"slowest": max(whole.block_ms)}


def _restart(bench: Bench, workload: Workload) -> None:
    context, ids = bench.cpu, random_content_ids(workload.vertices, 1)
    named = as_strings(ids[workload.sources]), as_strings(ids[workload.targets])

    def build() -> tuple[linkrank.IdMap, linkrank.Graph]:
        sources, targets, numbered = linkrank.renumber(context, *named, order="first_appearance")
        return numbered, linkrank.Graph(context, sources, targets, accounts=workload.accounts)

    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "ids"), Path(folder, "graph")
        built = build()

        def save() -> None:
            for handle, path in zip(built, paths, strict=True):
                handle.save(path)

        def load() -> tuple[linkrank.IdMap, linkrank.Graph]:
            return linkrank.IdMap.load(context, paths[0]), linkrank.Graph.load(context, paths[1])

        def digests(numbered: linkrank.IdMap, graph: linkrank.Graph) -> tuple[bytes, bytes]:
            return linkrank.digest(numbered), linkrank.digest(graph)

        save_ms = median_ms(save, 1)
        bench.add(
            Row(
                "CPU load with content ids",
                workload.name,
                median_ms(load),
                peer_name="numbering and building",
                peer=median_ms(build),
                target_ratio=2,
                correct=digests(*load()) == digests(*built),
                details={"save": save_ms, "MB": sum(path.stat().st_size for path in paths) / 1e6},
            )
        )


def run(bench: Bench) -> None:
    for workload in bench.workloads("chain-25"):
        _blocks(bench, bench.cpu, workload)
        if bench.gpu is not None:
            _blocks(bench, bench.auto, workload)
    for workload in bench.workloads("chain-22"):
        _restart(bench, workload)
