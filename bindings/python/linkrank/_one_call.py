"""From a caller's table to a table of ranks, in one call."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._commitment import Commitment, CommitmentScheme
from ._context import Context, Progress
from ._errors import Error, IntegerOverflowError, InvalidArgumentError, NotConvergedWarning
from ._graph import Graph
from ._links import Links, MatrixLinks, NetworkxLinks, is_weight
from ._ranking import Ranking, rank
from ._receipt import receipt
from ._renumber import IdMap
from ._request import Request, Seeds
from ._tree import Tree
from ._waiting import interruptibly


@dataclass(frozen=True, eq=False)
class Ranked:
    """A one-call ranking with all that went into it, from `details=True`."""

    context: Context
    graph: Graph
    request: Request
    ranking: Ranking
    _links: Links = field(repr=False)

    @cached_property
    def table(self) -> Any:
        """What the call returns without `details`."""
        page = self.ranking.top(len(self.ranking))
        return self._links.result(page.vertices, page.ranks)

    @cached_property
    def ids(self) -> IdMap:
        return self._links.id_map(self.context)

    @property
    def root(self) -> bytes:
        """go-cyber's Merkle root, which the command line prints."""
        return Tree.from_ranking(self.ranking).root

    def commitment(self, scheme: CommitmentScheme = "rfc6962") -> Commitment:
        return Commitment.from_ranking(self.ids, self.ranking, scheme=scheme)

    def receipt(self, scheme: CommitmentScheme | None = None) -> str:
        """JSON for `linkrank verify`, with the commitment of a scheme if one is named."""
        commitment = None if scheme is None else self.commitment(scheme)
        return receipt(self.graph, self.request, self.ranking, ids=self.ids, commitment=commitment)


def _links_of(table: Any, source: Any, target: Any, weight: Any, vertices: Any) -> Links:
    if hasattr(type(table), "is_multigraph"):
        return NetworkxLinks(table, weight, vertices)
    if hasattr(type(table), "tocoo"):
        if weight is not None or vertices is not None:
            raise InvalidArgumentError("a matrix brings its own weights and vertices")
        return MatrixLinks(table)
    from ._tables.frames import TableLinks

    return TableLinks(table, source, target, weight, vertices)


def _amounts(links: Links, given: Any, role: str) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Each id's vertex or -1, and its amount."""
    for each, amount in given.items():
        if not is_weight(amount):
            raise InvalidArgumentError(
                f"{role} gives {each!r} {amount!r}, which is no finite number, 0 or more"
            )
    return links.numbers_of(list(given)), np.array(list(given.values()), np.float64)


def _seeds(links: Links, seeds: Any) -> Seeds:
    if isinstance(seeds, str | bytes):
        raise InvalidArgumentError(f"seeds must be a list or a dict, such as [{seeds!r}]")
    seeds = dict(seeds.items()) if hasattr(seeds, "items") else dict.fromkeys(seeds, 1)
    vertices, weights = _amounts(links, seeds, "seeds")
    for at in np.flatnonzero(vertices < 0)[:1]:
        raise InvalidArgumentError(f"the seed {list(seeds)[at]!r} is not a vertex")
    return Seeds(vertices, weights)


def _start(links: Links, start: Any, count: int) -> NDArray[np.float64]:
    vertices, amounts = _amounts(links, dict(start.items()), "start")
    known = vertices >= 0
    if count and not known.any():
        raise InvalidArgumentError("none of the ids in start is a vertex")
    ranks = np.zeros(count)
    ranks[vertices[known]] = amounts[known]
    return ranks


def rank_links(
    links: Links,
    progress: Progress,
    *,
    context: Context | None = None,
    directed: bool = True,
    seeds: Any = None,
    start: Any = None,
    **parameters: Any,
) -> Ranked:
    context = Context() if context is None else context
    numbered = links.number(context, progress)
    if not (directed and links.directed):
        numbered = numbered.both_ways()
    sources, targets, weights, count = numbered
    build = partial(Graph, context, sources, targets, vertex_count=count, progress=progress)
    try:
        request = Request(
            context,
            seeds=None if seeds is None else _seeds(links, seeds),
            start=None if start is None else _start(links, start, count),
            **parameters,
        )
        graph = build(weights=weights)
        try:
            ranking = rank(graph, request, progress=progress)
        except IntegerOverflowError:
            if weights is None or weights.dtype.kind == "f":
                raise
            graph = build(weights=weights.astype(np.float64))  # as the command line does
            ranking = rank(graph, request, progress=progress)
    except Error as failure:
        if failure.vertex is not None:
            named = f"vertex {links.id_of(failure.vertex)!r}"
            failure.args = (failure.args[0].replace(f"vertex {failure.vertex}", named),)
        raise
    return Ranked(context, graph, request, ranking, links)


def pagerank(
    table: Any,
    source: Hashable = "from",
    target: Hashable = "to",
    weight: Hashable | None = None,
    *,
    directed: bool = True,
    seeds: Mapping[Any, float] | Iterable[Any] | None = None,
    vertices: Iterable[Any] | None = None,
    start: Mapping[Any, float] | None = None,
    damping: float | None = None,
    tolerance: float | None = None,
    max_iterations: int | None = None,
    progress: bool = False,
    details: bool = False,
    context: Context | None = None,
) -> Any:
    """Ranks a table's links, and returns a table of its kind: `id` and `rank`, highest first.

    It takes pandas, Polars, PyArrow and DuckDB tables, and gives the command line's bits for rows
    in any order. A NetworkX graph gives a dict, and a SciPy sparse matrix an array by row.

    `source`, `target` and `weight` name columns; for NetworkX, `weight` names an attribute.
    Unless `directed`, each link counts both ways, and a self-link once. `seeds` are ids to teleport
    to, with or without weights. `vertices` are further ids, which need no links. `start` gives ids
    their first rank, and others start at 0. Damping defaults to 0.85, the tolerance to 1e-9 and
    the cap to 1000. `progress` shows a bar. With `details` the result is a `Ranked`.
    """
    work = partial(
        rank_links,
        _links_of(table, source, target, weight, vertices),
        context=context,
        directed=directed,
        seeds=seeds,
        start=start,
        damping=damping,
        tolerance=tolerance,
        max_iterations=max_iterations,
    )
    ranked = interruptibly(work, show=progress)
    if not (info := ranked.ranking.info).converged:
        warnings.warn(
            f"not converged after {info.iterations} iterations; raise max_iterations or tolerance",
            NotConvergedWarning,
            stacklevel=2,
        )
    return ranked if details else ranked.table
