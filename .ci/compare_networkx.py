"""Compares NetworkX's ranks for a file of i,j,v rows with those of `linkrank rank --output`."""

import csv
import sys
from pathlib import Path

import networkx


def rows(path: str) -> list[dict[str, str]]:
    return list(csv.DictReader(Path(path).read_text().splitlines()))


graph = networkx.MultiDiGraph()
graph.add_weighted_edges_from((row["i"], row["j"], int(row["v"])) for row in rows(sys.argv[1]))
theirs = networkx.pagerank(graph, tol=1e-18, max_iter=2000)
ours = {row["id"]: float(row["rank"]) for row in rows(sys.argv[2])}
difference = sum(abs(ours[vertex] - rank) for vertex, rank in theirs.items())
print(f"summed absolute difference from NetworkX: {difference:.3g}")
sys.exit(0 if ours.keys() == theirs.keys() and difference <= 1e-10 else 1)
