"""From a pandas table of string links to a table of ranks, on the CPU."""

import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

import igraph
import networkx
import numpy as np
import pandas

import linkrank

from .harness import Bench, Row, elapsed_ms

LINKS = 2_000_000


def _igraph(links: Any) -> Any:
    graph = igraph.Graph.DataFrame(links, use_vids=False)
    ranks = pandas.DataFrame({"id": graph.vs["name"], "rank": graph.pagerank()})
    return ranks.sort_values("rank", ascending=False)


def _networkx(links: Any) -> Any:
    graph = networkx.from_pandas_edgelist(links, "from", "to", create_using=networkx.MultiDiGraph)
    by_id = networkx.pagerank(graph, tol=1e-9 / len(graph), max_iter=1000)
    ranks = pandas.DataFrame({"id": by_id.keys(), "rank": by_id.values()})
    return ranks.sort_values("rank", ascending=False)


def _contest(bench: Bench, name: str, links: Any) -> None:
    contestants: dict[str, Callable[[Any], Any]] = {
        "ours": partial(linkrank.pagerank, context=bench.cpu),
        "igraph": _igraph,
        "NetworkX": _networkx,
    }
    tables: dict[str, Any] = {}

    def rank_by(who: str) -> None:
        tables[who] = contestants[who](links)

    turns = [
        {who: elapsed_ms(partial(rank_by, who)) / 1e3 for who in contestants}
        for _ in range(bench.options.turns)
    ]
    seconds = {who: statistics.median(turn[who] for turn in turns) for who in contestants}
    ranks = {who: table.set_index("id")["rank"] for who, table in tables.items()}
    for peer, target in ("igraph", 3), ("NetworkX", 20):
        row = Row("a table of 2 million string links", name, seconds["ours"], "s", peer)
        row.peer, row.target_ratio = seconds[peer], target
        row.details = {"L1 distance": (ranks["ours"] - ranks[peer]).abs().sum(skipna=False)}
        bench.add(row)


def run(bench: Bench) -> None:
    for workload in bench.workloads("rmat-20", "chain-22"):
        ends = {"from": workload.sources[:LINKS], "to": workload.targets[:LINKS]}
        names = {end: np.char.add("user-", ids.astype(str)) for end, ids in ends.items()}
        _contest(bench, workload.name, pandas.DataFrame(names))
