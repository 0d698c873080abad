"""What one-call rankings need of a caller's links, and those of NetworkX and SciPy."""

import math
import numbers
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._context import Context, Progress
from ._errors import InvalidArgumentError
from ._renumber import IdMap, renumber


class Numbered(NamedTuple):
    sources: NDArray[Any]
    targets: NDArray[Any]
    weights: NDArray[Any] | None
    vertices: int


class Links(ABC):
    """Links between the caller's ids. `number` comes before any other call."""

    directed = True

    @abstractmethod
    def number(self, context: Context, progress: Progress) -> Numbered: ...

    @abstractmethod
    def id_map(self, context: Context) -> IdMap: ...

    @abstractmethod
    def numbers_of(self, ids: Sequence[Hashable]) -> NDArray[np.int64]:
        """Each id's vertex, or -1."""

    @abstractmethod
    def id_of(self, vertex: int) -> Hashable: ...

    @abstractmethod
    def result(self, vertices: NDArray[np.uint32], ranks: NDArray[np.float64]) -> Any:
        """All vertices and their ranks, which come highest first, as the caller would hold them."""


def is_weight(value: object) -> bool:
    return isinstance(value, numbers.Real) and 0 <= float(value) < math.inf


class NetworkxLinks(Links):
    def __init__(self, graph: Any, weight: Any, vertices: Iterable[Any] | None = None) -> None:
        self._graph, self._weight, self.directed = graph, weight, graph.is_directed()
        self._nodes = list(dict.fromkeys([*graph, *(() if vertices is None else vertices)]))
        with suppress(TypeError):  # nodes that cannot be sorted stay in their order
            self._nodes = sorted(self._nodes)
        self._numbers = {node: number for number, node in enumerate(self._nodes)}

    def number(self, context: Context, progress: Progress) -> Numbered:
        data = False if self._weight is None else self._weight
        edges = list(self._graph.edges(data=data, default=1))
        sources, targets = (
            np.fromiter((self._numbers[edge[end]] for edge in edges), np.uint32) for end in (0, 1)
        )
        if self._weight is None:
            return Numbered(sources, targets, None, len(self._nodes))
        for source, target, weight in edges:
            if not is_weight(weight):
                raise InvalidArgumentError(
                    f"the edge from {source!r} to {target!r} has the {self._weight!r} {weight!r}, "
                    "which is no finite number, 0 or more"
                )
        weights = [edge[2] for edge in edges]
        whole = all(isinstance(each, numbers.Integral) and int(each) < 2**64 for each in weights)
        return Numbered(
            sources, targets, np.array(weights, "u8" if whole else "f8"), len(self._nodes)
        )

    def id_map(self, context: Context) -> IdMap:
        texts = [node if isinstance(node, bytes) else str(node) for node in self._nodes]
        return renumber(context, texts, order="first_appearance")[2]

    def numbers_of(self, ids: Sequence[Hashable]) -> NDArray[np.int64]:
        return np.array([self._numbers.get(each, -1) for each in ids], np.int64)

    def id_of(self, vertex: int) -> Hashable:
        node: Hashable = self._nodes[vertex]
        return node

    def result(self, vertices: NDArray[np.uint32], ranks: NDArray[np.float64]) -> Any:
        return dict(zip(map(self.id_of, vertices.tolist()), ranks.tolist(), strict=True))


class MatrixLinks(Links):
    def __init__(self, matrix: Any) -> None:
        self._count, columns = matrix.shape
        if self._count != columns:
            raise InvalidArgumentError(
                f"the matrix is {self._count} by {columns} but must be square"
            )
        self._entries = entries = matrix.tocoo()
        for at in np.flatnonzero(~(np.isfinite(entries.data) & (entries.data >= 0)))[:1]:
            raise InvalidArgumentError(
                f"row {entries.row[at]}, column {entries.col[at]}: {entries.data[at]} is no finite "
                "weight, 0 or more"
            )

    def number(self, context: Context, progress: Progress) -> Numbered:
        return Numbered(self._entries.row, self._entries.col, self._entries.data, self._count)

    def id_map(self, context: Context) -> IdMap:
        return renumber(context, np.arange(self._count))[2]

    def numbers_of(self, ids: Sequence[Hashable]) -> NDArray[np.int64]:
        rows = range(self._count)
        known = (isinstance(each, numbers.Integral) and int(each) in rows for each in ids)
        return np.array([each if ok else -1 for each, ok in zip(ids, known, strict=True)], np.int64)

    def id_of(self, vertex: int) -> Hashable:
        return vertex

    def result(self, vertices: NDArray[np.uint32], ranks: NDArray[np.float64]) -> Any:
        by_row = np.empty_like(ranks)
        by_row[vertices] = ranks
        return by_row
