"""The graphs of tests/vectors/shapes.json: distinct pairs, as they are, weighted or repeated."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

import linkrank

from .files import written_once
from .harness import Bench
from .workloads import Workload

Links: TypeAlias = Literal["plain", "weighted", "repeated"]

ITERATIONS = 20  # of the recorded results
_CRAWLS = {"cnr-2000"}


@dataclass
class Shape:
    """Pairs in order of target, then source."""

    name: str
    recorded: dict[str, Any]
    sources: NDArray[np.uint32]
    targets: NDArray[np.uint32]

    @property
    def vertices(self) -> int:
        return int(self.recorded["vertices"])

    @cached_property
    def _weights(self) -> NDArray[np.uint32]:
        return (7 * (self.sources % 1000) + 13 * (self.targets % 1000)) % 1000 + 1

    def graph(self, context: linkrank.Context, links: Links = "plain") -> linkrank.Graph:
        sources, targets = self.sources, self.targets
        if links == "repeated":
            sources, targets = (np.concatenate([ends, ends[::100]]) for ends in (sources, targets))
        weights = self._weights if links == "weighted" else None
        return linkrank.Graph(
            context, sources, targets, weights=weights, vertex_count=self.vertices
        )


def _distinct_pairs(bench: Bench, name: str) -> NDArray[np.uint32]:
    if name in _CRAWLS:
        sources, targets = np.loadtxt(bench.options.data / f"{name}.tsv.gz", np.uint32, unpack=True)
    else:
        workload = Workload(bench.options.workloads, name)
        sources, targets = workload.sources, workload.targets
    graph = linkrank.Graph(linkrank.Context(), sources, targets, repeats="replace")
    return np.stack(graph.links()[:2])


def _load(bench: Bench, name: str) -> Shape:
    rows = json.loads((bench.options.vectors / "shapes.json").read_text())
    recorded = next(row for row in rows if row["graph"] == name)
    if bench.options.cache is None:
        return Shape(name, recorded, *_distinct_pairs(bench, name))
    path = written_once(
        bench.options.cache / f"{name}.npy",
        lambda file: np.save(file, _distinct_pairs(bench, name)),
    )
    return Shape(name, recorded, *np.load(path))


def shapes(bench: Bench, *names: str) -> Iterator[Shape]:
    """Those of `names` that --graphs leaves, one in memory at a time."""
    for name in bench.chosen(*names):
        if name in _CRAWLS and bench.options.data is None:
            bench.skip(f"{name}, whose folder --data names")
        else:
            yield _load(bench, name)
