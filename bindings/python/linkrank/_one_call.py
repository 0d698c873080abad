"""From a caller's table to a table of ranks, in one call."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._commitment import Commitment, CommitmentScheme
from ._context import Context, Progress
from ._errors import Error, IntegerOverflowError, InvalidArgumentError, NotConvergedWarning
from ._graph import Graph
from ._links import Links, MatrixLinks, NetworkxLinks, is_weight
from ._ranking import Explanation, Ranking, rank
from ._receipt import receipt
from ._renumber import IdMap
from ._request import Model, Request, Seeds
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

    def explain(self, id: Hashable) -> Explanation:
        """Where an id's rank comes from, under `pagerank` or `katz`. The sources are ids too."""
        (vertex,) = self._links.numbers_of([id])
        if vertex < 0:
            raise InvalidArgumentError(f"{id!r} is not a vertex")
        found = self.ranking.explain(self.graph, self.request, vertex)
        ids = np.fromiter(map(self._links.id_of, found.sources.tolist()), object, len(found.parts))
        return replace(found, sources=ids)


class Hits(NamedTuple):
    """Each is what `pagerank` would return."""

    hubs: Any
    authorities: Any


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


def _seeds(links: Links, seeds: Any, role: str) -> Seeds | None:
    if seeds is None:
        return None
    if isinstance(seeds, str | bytes):
        raise InvalidArgumentError(f"{role} must be a list or a dict, such as [{seeds!r}]")
    seeds = dict(seeds.items()) if hasattr(seeds, "items") else dict.fromkeys(seeds, 1)
    vertices, weights = _amounts(links, seeds, role)
    for at in np.flatnonzero(vertices < 0)[:1]:
        whose = "the seed" if role == "seeds" else f"in {role},"
        raise InvalidArgumentError(f"{whose} {list(seeds)[at]!r} is not a vertex")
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
    model: Model = "pagerank",
    context: Context | None = None,
    directed: bool = True,
    seeds: Any = None,
    dangling: Any = None,
    start: Any = None,
    **parameters: Any,
) -> Ranked:
    context = Context() if context is None else context
    sources, targets, weights, count = links.number(context, progress)
    directed = directed and links.directed
    build = partial(
        Graph, context, sources, targets, vertex_count=count, directed=directed, progress=progress
    )
    try:
        request = Request(
            context,
            model,
            seeds=_seeds(links, seeds, "seeds"),
            dangling=_seeds(links, dangling, "dangling"),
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


def hubs_of(authorities: Ranked) -> Ranked:
    """From the finished authorities, in one more product."""
    request = Request(
        authorities.context, "hubs", max_iterations=0, start=authorities.ranking.ranks()
    )
    return replace(authorities, request=request, ranking=rank(authorities.graph, request))


def _run(columns: tuple[Any, ...], model: Model, show: bool, **options: Any) -> Ranked:
    ranked = interruptibly(
        partial(rank_links, _links_of(*columns), model=model, **options), show=show
    )
    if not (info := ranked.ranking.info).converged:
        advice = "raise max_iterations or tolerance" + (
            ", or lower alpha" if model == "katz" else ""
        )
        message = f"not converged after {info.iterations} iterations; {advice}"
        warnings.warn(message, NotConvergedWarning, stacklevel=3)
    return ranked


def pagerank(
    table: Any,
    source: Hashable = "from",
    target: Hashable = "to",
    weight: Hashable | None = None,
    *,
    directed: bool = True,
    seeds: Mapping[Any, float] | Iterable[Any] | None = None,
    dangling: Mapping[Any, float] | Iterable[Any] | None = None,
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
    to, with or without weights, and `dangling` likewise those that get the rank of vertices without
    out-links. `vertices` are further ids, which need no links. `start` gives ids their first rank,
    and others start at 0. Damping defaults to 0.85, the tolerance to 1e-9 and the cap to 1000.
    `progress` shows a bar. With `details` the result is a `Ranked`.
    """
    ranked = _run(
        (table, source, target, weight, vertices),
        "pagerank",
        progress,
        context=context,
        directed=directed,
        seeds=seeds,
        dangling=dangling,
        damping=damping,
        start=start,
        tolerance=tolerance,
        max_iterations=max_iterations,
    )
    return ranked if details else ranked.table


def katz(
    table: Any,
    source: Hashable = "from",
    target: Hashable = "to",
    weight: Hashable | None = None,
    *,
    alpha: float | None = None,
    seeds: Mapping[Any, float] | Iterable[Any] | None = None,
    directed: bool = True,
    vertices: Iterable[Any] | None = None,
    start: Mapping[Any, float] | None = None,
    tolerance: float | None = None,
    max_iterations: int | None = None,
    progress: bool = False,
    details: bool = False,
    context: Context | None = None,
) -> Any:
    """Katz centrality, at length 1; otherwise as `pagerank`.

    Each step shrinks a walk by `alpha`, by default 0.1, which must be below 1 over the graph's
    largest eigenvalue. Walks start from `seeds`, or from all vertices alike.
    """
    ranked = _run(
        (table, source, target, weight, vertices),
        "katz",
        progress,
        context=context,
        directed=directed,
        alpha=alpha,
        seeds=seeds,
        start=start,
        tolerance=tolerance,
        max_iterations=max_iterations,
    )
    return ranked if details else ranked.table


def eigenvector(
    table: Any,
    source: Hashable = "from",
    target: Hashable = "to",
    weight: Hashable | None = None,
    *,
    directed: bool = True,
    vertices: Iterable[Any] | None = None,
    start: Mapping[Any, float] | None = None,
    tolerance: float | None = None,
    max_iterations: int | None = None,
    progress: bool = False,
    details: bool = False,
    context: Context | None = None,
) -> Any:
    """Eigenvector centrality over in-links, at length 1; otherwise as `pagerank`."""
    ranked = _run(
        (table, source, target, weight, vertices),
        "eigenvector",
        progress,
        context=context,
        directed=directed,
        start=start,
        tolerance=tolerance,
        max_iterations=max_iterations,
    )
    return ranked if details else ranked.table


def hits(
    table: Any,
    source: Hashable = "from",
    target: Hashable = "to",
    weight: Hashable | None = None,
    *,
    directed: bool = True,
    vertices: Iterable[Any] | None = None,
    start: Mapping[Any, float] | None = None,
    tolerance: float | None = None,
    max_iterations: int | None = None,
    progress: bool = False,
    details: bool = False,
    context: Context | None = None,
) -> Hits:
    """The hubs and the authorities of HITS, each with sum 1; otherwise as `pagerank`.

    `start` gives authorities. With `details`, the hubs' request starts from the finished ones.
    """
    ranked = _run(
        (table, source, target, weight, vertices),
        "authorities",
        progress,
        context=context,
        directed=directed,
        start=start,
        tolerance=tolerance,
        max_iterations=max_iterations,
    )
    hubs = hubs_of(ranked)
    return Hits(hubs, ranked) if details else Hits(hubs.table, ranked.table)
