"""Ranking, and the queries on its result."""

import ctypes
import html
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _abi as abi
from ._arrays import Input, Output, Table, owners, reading, result, results
from ._context import DEVICES, Device, Progress
from ._graph import Graph
from ._library import call, integer, name_of, sized, text
from ._request import MODELS, Model, Request
from ._snapshots import Storable

_BARS = 10


@dataclass(frozen=True, kw_only=True)
class RankingInfo:
    model: Model
    device: Device  # where it ran
    converged: bool  # False if max_iterations stopped it
    vertices: int
    iterations: int
    change: float  # of the last iteration
    reason: str  # why "auto" used the CPU
    divisor: float = 0  # what the last vector was divided by, if it was
    # This process's vertices, in a group; otherwise all.
    own: range = field(default=range(0), compare=False)
    over_nccl: bool = False  # whether a group's ranks went from GPU to GPU


@dataclass(frozen=True, eq=False)
class Page:
    """Part of a list by rank: highest fixed-point value first, with ties to the lower vertex."""

    vertices: NDArray[np.uint32]
    ranks: NDArray[Any]
    total: int  # the length of the whole list


@dataclass(frozen=True, eq=False)
class Tops:
    """A row for each seed set: its highest vertices by rank, and how its ranking ended."""

    vertices: NDArray[np.uint32]
    ranks: NDArray[np.float64]
    iterations: NDArray[np.uint64]
    changes: NDArray[np.float64]
    converged: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Explanation:
    """The parts that add up to a vertex's rank, to within the ranking's last change."""

    rank: float
    teleported: float  # the part that no link brings
    from_dangling: float  # the part of the vertices without out-links
    sources: NDArray[Any]  # of its in-links, by falling part
    parts: NDArray[np.float64]  # that each brings


@dataclass(frozen=True, eq=False)
class Entropy:
    """go-cyber's measures: two for each vertex, and karma for each account."""

    entropy: Output
    luminosity: Output
    karma: Output
    total: float


class Ranking(Storable):
    """One immutable rank for each vertex, made by `rank`.

    Ranks come as they are for the type float64, and as uint64(rank * 1e15) for uint64.
    """

    _destroy = "linkrank_ranking_destroy"
    _save, _load = "linkrank_ranking_save", "linkrank_ranking_load"

    def __len__(self) -> int:
        return self.info.vertices

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a ranking is immutable, so its ranks are always copied")
        return np.asarray(self.ranks(), dtype)

    def __dlpack__(self, **options: Any) -> Any:
        """A copy in host memory. For one on the GPU, use `ranks(out=...)`."""
        if options.get("copy") is False:
            raise BufferError("a ranking is immutable, so its ranks are always copied")
        return self.ranks().__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return np.empty(0).__dlpack_device__()

    def _repr_html_(self) -> str | None:
        if self._owned is None or self._pointer.origin.group is not None:
            return None
        top = self.top(_BARS)
        shares = top.ranks / (top.ranks.max(initial=0) or 1)
        rows = (
            f'<tr><td>{vertex}</td><td>{value:.6g}</td><td style="width:12em">'
            f'<div style="background:#0b6bcb;height:1em;width:{share:.0%}"></div></td></tr>'
            for vertex, value, share in zip(top.vertices, top.ranks, shares, strict=True)
        )
        return (
            f"<table><caption>{html.escape(repr(self))}</caption>"
            f"<tr><th>vertex</th><th>rank</th><th></th></tr>{''.join(rows)}</table>"
        )

    @property
    def info(self) -> RankingInfo:
        info = self._info("linkrank_ranking_get_info", abi.linkrank_ranking_info)
        return RankingInfo(
            model=name_of(MODELS, info.model),
            device=name_of(DEVICES, info.device),
            converged=bool(info.converged),
            vertices=info.vertices,
            iterations=info.iterations,
            change=info.change,
            reason=text(info.reason),
            divisor=info.divisor,
            own=range(info.first_vertex, info.first_vertex + info.own_vertices),
            over_nccl=bool(info.over_nccl),
        )

    def ranks(self, *, dtype: DTypeLike = np.float64, out: Output | None = None) -> Output:
        """Every vertex's rank; in a group, those of `info.own`."""
        ranks = result(out, len(self.info.own), dtype)
        call("linkrank_ranking_copy", self, ranks)
        return ranks.owner

    def lookup(
        self, vertices: Input, *, dtype: DTypeLike = np.float64, out: Output | None = None
    ) -> Output:
        """The ranks of `vertices`. A vertex beyond the ranking's has rank 0."""
        asked = reading(vertices, "vertices")
        ranks = result(out, asked.length, dtype)
        call("linkrank_ranking_lookup", self, asked, ranks)
        return ranks.owner

    def top(self, limit: int, *, offset: int = 0, dtype: DTypeLike = np.float64) -> Page:
        """The vertices by rank."""
        return self._page("linkrank_ranking_top", (), offset, limit, len(self), dtype)

    def out_links(
        self,
        graph: Graph,
        vertex: int,
        limit: int,
        *,
        offset: int = 0,
        dtype: DTypeLike = np.float64,
    ) -> Page:
        """The distinct targets of a vertex's links by rank. The graph may be a newer one."""
        return self._neighbours(graph, vertex, abi.LINKRANK_OUT_LINKS, offset, limit, dtype)

    def backlinks(
        self,
        graph: Graph,
        vertex: int,
        limit: int,
        *,
        offset: int = 0,
        dtype: DTypeLike = np.float64,
    ) -> Page:
        """The distinct sources of the links to a vertex by rank. The graph may be a newer one."""
        return self._neighbours(graph, vertex, abi.LINKRANK_BACKLINKS, offset, limit, dtype)

    def explain(
        self, graph: Graph, request: Request, vertex: int, *, progress: Progress | None = None
    ) -> Explanation:
        """Why a vertex has its rank under "pagerank", "cyber" or "katz", given what was ranked."""
        subject = Graph._checked(graph), Request._checked(request), integer(vertex, "vertex")
        whole, watched = sized(abi.linkrank_explanation), Progress._optional(progress)
        with Table._made_by("linkrank_ranking_explain", self, *subject, watched, whole) as table:
            columns = table.column(0), table.column(1)
        return Explanation(whole.rank, whole.teleported, whole.from_dangling, *columns)

    def _neighbours(
        self, graph: Graph, vertex: int, direction: int, offset: int, limit: int, dtype: DTypeLike
    ) -> Page:
        subject = Graph._checked(graph), integer(vertex, "vertex"), direction
        most = graph.info.vertices
        return self._page("linkrank_ranking_neighbours", subject, offset, limit, most, dtype)

    def _page(
        self,
        name: str,
        subject: tuple[object, ...],
        offset: int,
        limit: int,
        most: int,
        dtype: DTypeLike,
    ) -> Page:
        length, page = min(integer(limit, "limit"), most), sized(abi.linkrank_page)
        vertices, ranks = results(None, (length, np.uint32), (length, dtype))
        call(name, self, *subject, integer(offset, "offset"), vertices, ranks, page)
        return Page(vertices.owner[: page.count], ranks.owner[: page.count], page.total)


def rank(graph: Graph, request: Request, *, progress: Progress | None = None) -> Ranking:
    """Ranks a graph. The request holds at most one seed set."""
    handles = Graph._checked(graph), Request._checked(request), Progress._optional(progress)
    return Ranking._made_by("linkrank_rank", *handles)


def rank_batch(
    graph: Graph, request: Request, *, progress: Progress | None = None
) -> list[Ranking]:
    """Ranks a graph for each of the request's seed sets. Each has the bits it would have alone."""
    handles = Graph._checked(graph), Request._checked(request), Progress._optional(progress)
    pointers = (ctypes.c_void_p * request._seed_set_count)()
    rankings, origin = [Ranking() for _ in pointers], graph._pointer.origin
    try:
        call("linkrank_rank_batch", *handles, pointers, len(pointers))
    finally:  # a KeyboardInterrupt can follow a call that succeeded
        for ranking, pointer in zip(rankings, pointers, strict=True):
            owned = ranking._receiver()
            owned.value, owned.origin = pointer, origin
    return rankings


def rank_batch_top(
    graph: Graph, request: Request, k: int, *, progress: Progress | None = None
) -> Tops:
    """`rank_batch`, but keeps only each seed set's `k` highest, so that many more sets fit."""
    subject = Graph._checked(graph), Request._checked(request), integer(k, "k")
    with Table._made_by("linkrank_rank_batch_top", *subject, Progress._optional(progress)) as table:
        vertices, ranks, iterations, changes, converged = map(table.column, range(5))
    shape = len(converged), -1
    return Tops(vertices.reshape(shape), ranks.reshape(shape), iterations, changes, converged != 0)


def entropy(
    graph: Graph,
    request: Request,
    ranking: Ranking,
    *,
    out: tuple[Output, Output, Output] | None = None,
    progress: Progress | None = None,
) -> Entropy:
    """go-cyber's measures of a graph with accounts, under the request's stakes and damping."""
    handles = Graph._checked(graph), Request._checked(request), Ranking._checked(ranking)
    info, total = graph.info, ctypes.c_double()
    accounts = info.accounts if request._stake_count is None else request._stake_count
    views = results(out, *((n, np.float64) for n in (info.vertices, info.vertices, accounts)))
    call("linkrank_entropy", *handles, *views, total, Progress._optional(progress))
    of_vertices, luminosity, karma = owners(views)
    return Entropy(of_vertices, luminosity, karma, total.value)
