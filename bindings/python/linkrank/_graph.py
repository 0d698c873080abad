"""Graphs."""

import ctypes
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from . import _abi as abi
from ._arrays import Input, Output, View, owners, reading, result, results
from ._context import DEVICES, Context, Device, Progress
from ._errors import InvalidArgumentError
from ._library import call, code_of, defaults, integer, name_of, text
from ._snapshots import Storable

LinkKind: TypeAlias = Literal["plain", "accounts", "integer_weights", "double_weights"]
Repeats: TypeAlias = Literal["default", "add", "replace"]

_KINDS: dict[LinkKind, int] = {
    "plain": abi.LINKRANK_PLAIN_LINKS,
    "accounts": abi.LINKRANK_ACCOUNT_LINKS,
    "integer_weights": abi.LINKRANK_INTEGER_WEIGHTS,
    "double_weights": abi.LINKRANK_DOUBLE_WEIGHTS,
}
_REPEATS: dict[Repeats, int] = {
    "default": abi.LINKRANK_REPEATS_DEFAULT,
    "add": abi.LINKRANK_REPEATS_ADD,
    "replace": abi.LINKRANK_REPEATS_REPLACE,
}


@dataclass(frozen=True, kw_only=True)
class GraphInfo:
    kind: LinkKind
    repeats: Repeats
    device: Device  # where it was built
    vertices: int
    accounts: int
    links: int  # without those that count once or were replaced
    pairs: int  # distinct (source, target)
    reason: str  # why "auto" used the CPU
    undirected: bool = False  # if so, links and pairs count both directions
    # This process's vertices, in a group; otherwise all.
    own: range = field(default=range(0), compare=False)
    received_bytes: int = 0  # from the other processes, in an iteration


def _values(
    accounts: Input | None, weights: Input | None, *, doubles: bool = False
) -> tuple[LinkKind, View]:
    if accounts is not None and weights is not None:
        raise InvalidArgumentError("links have accounts or weights, not both")
    if accounts is not None:
        return "accounts", reading(accounts, "accounts")
    if weights is None:
        return "plain", View()
    view = reading(weights, "weights", np.float64 if doubles else None, bools=True)
    floating = view.type in (abi.LINKRANK_FLOAT32, abi.LINKRANK_FLOAT64)
    return "double_weights" if floating else "integer_weights", view


def _options(vertices: int, accounts: int, repeats: Repeats) -> abi.linkrank_graph_options:
    options = defaults(abi.linkrank_graph_options, "linkrank_graph_options_init")
    options.repeats = code_of(_REPEATS, repeats, "repeats")
    options.vertices = integer(vertices, "vertex_count")
    options.accounts = integer(accounts, "account_count")
    return options


class Graph(Storable):
    """Immutable links, given in any order, with an account, a weight or neither.

    A count of 0 is as many as the links need. `repeats` says whether the weights of a repeated
    (source, target) add, which is the default, or the last one stands. Unless `directed`, each link
    counts both ways and a self-link once, also in later changes to the graph.
    """

    _destroy = "linkrank_graph_destroy"
    _save, _load = "linkrank_graph_save", "linkrank_graph_load"

    removed = 0
    """How many links went, if a removal made this graph."""

    def __init__(
        self,
        context: Context,
        sources: Input,
        targets: Input,
        *,
        accounts: Input | None = None,
        weights: Input | None = None,
        vertex_count: int = 0,
        account_count: int = 0,
        repeats: Repeats = "default",
        directed: bool = True,
        progress: Progress | None = None,
    ) -> None:
        kind, values = _values(accounts, weights)
        options = _options(vertex_count, account_count, repeats)
        options.undirected = not directed
        call(
            "linkrank_graph_create",
            Context._checked(context),
            _KINDS[kind],
            reading(sources, "sources"),
            reading(targets, "targets"),
            values,
            options,
            Progress._optional(progress),
            self._receiver(),
        )

    @classmethod
    def from_scipy(cls, context: Context, matrix: Any, *, progress: Progress | None = None) -> Self:
        """The graph in which each stored entry of a square matrix links its row to its column."""
        rows, columns = matrix.shape
        if rows != columns:
            raise InvalidArgumentError(f"the matrix is {rows} by {columns} but must be square")
        coo = matrix.tocoo()
        return cls(
            context, coo.row, coo.col, weights=coo.data, vertex_count=rows, progress=progress
        )

    def extend(
        self,
        sources: Input,
        targets: Input,
        *,
        accounts: Input | None = None,
        weights: Input | None = None,
        vertex_count: int = 0,
        account_count: int = 0,
        progress: Progress | None = None,
    ) -> Self:
        """A graph with more links, vertices or accounts. This one stays as it is."""
        more = self._more(sources, targets, accounts, weights, vertex_count, account_count)
        watched = Progress._unless_few(progress, more[0].length)
        return self._made_by("linkrank_graph_extend", self, *more, watched)

    def remove(
        self,
        sources: Input,
        targets: Input,
        accounts: Input | None = None,
        *,
        progress: Progress | None = None,
    ) -> Self:
        """A graph without any link from each source to its target, or without that account's.

        An absent link is no error, and vertices keep their numbers. This graph stays as it is.
        """
        links = reading(sources, "sources"), reading(targets, "targets")
        return self._fewer(
            "linkrank_graph_remove",
            Progress._unless_few(progress, links[0].length),
            *links,
            reading(accounts, "accounts"),
        )

    def replace_out_links(
        self,
        vertices: Input,
        sources: Input,
        targets: Input,
        *,
        accounts: Input | None = None,
        weights: Input | None = None,
        vertex_count: int = 0,
        account_count: int = 0,
        progress: Progress | None = None,
    ) -> Self:
        """A graph in which `vertices` have just these out-links. Each source must be among them."""
        more = self._more(sources, targets, accounts, weights, vertex_count, account_count)
        replaced = reading(vertices, "vertices")
        return self._fewer(
            "linkrank_graph_replace_out_links", Progress._optional(progress), replaced, *more
        )

    def remove_all(
        self,
        *,
        vertices: Input | None = None,
        accounts: Input | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """A graph without any link from or to `vertices`, or made by `accounts`."""
        whose = reading(vertices, "vertices"), reading(accounts, "accounts")
        return self._fewer("linkrank_graph_remove_all", Progress._optional(progress), *whose)

    def _more(
        self,
        sources: Input,
        targets: Input,
        accounts: Input | None,
        weights: Input | None,
        vertex_count: int,
        account_count: int,
    ) -> tuple[View, View, View, abi.linkrank_graph_options]:
        own = name_of(_KINDS, self._info("linkrank_graph_get_info", abi.linkrank_graph_info).kind)
        kind, values = _values(accounts, weights, doubles=own == "double_weights")
        if kind != own and values.length > 0:
            raise InvalidArgumentError(f"the graph's links are of kind {own!r}, but these {kind!r}")
        options = _options(vertex_count, account_count, "default")
        return reading(sources, "sources"), reading(targets, "targets"), values, options

    def _fewer(self, name: str, watched: object, *arguments: object) -> Self:
        removed = ctypes.c_uint64()
        made = self._made_by(name, self, *arguments, watched, removed)
        made.removed = removed.value
        return made

    @property
    def info(self) -> GraphInfo:
        info = self._info("linkrank_graph_get_info", abi.linkrank_graph_info)
        return GraphInfo(
            kind=name_of(_KINDS, info.kind),
            repeats=name_of(_REPEATS, info.repeats),
            device=name_of(DEVICES, info.device),
            vertices=info.vertices,
            accounts=info.accounts,
            links=info.links,
            pairs=info.pairs,
            reason=text(info.reason),
            undirected=bool(info.undirected),
            own=range(info.first_vertex, info.first_vertex + info.own_vertices),
            received_bytes=info.received_bytes,
        )

    def links(self, *, out: tuple[Output, Output, Output] | None = None) -> tuple[Output, ...]:
        """Sources, targets and accounts or weights (None if plain), by target, source and value."""
        info = self.info
        value = {"integer_weights": np.uint64, "double_weights": np.float64}.get(info.kind, "u4")
        views = results(out, *((info.links, dtype) for dtype in ("u4", "u4", value)))
        if info.kind == "plain":
            views[2] = View()
        call("linkrank_graph_links", self, *views)
        return owners(views)

    def contains(
        self,
        sources: Input,
        targets: Input,
        accounts: Input | None = None,
        *,
        out: Output | None = None,
    ) -> Output:
        """Whether each link exists; without `accounts`, a link of any account will do."""
        links = reading(sources, "sources"), reading(targets, "targets")
        found = result(out, links[0].length, np.bool_)
        call("linkrank_graph_contains", self, *links, reading(accounts, "accounts"), found)
        return found.owner


def estimate_memory(kind: LinkKind, *, vertices: int, links: int, accounts: int = 0) -> int:
    """An upper bound on the bytes that building such a graph and ranking it once takes."""
    size = ctypes.c_uint64()
    counts = integer(vertices, "vertices"), integer(accounts, "accounts"), integer(links, "links")
    call("linkrank_estimate_memory", code_of(_KINDS, kind, "kind"), *counts, size)
    return size.value
