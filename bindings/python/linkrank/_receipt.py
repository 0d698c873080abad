"""Digests of the input, receipts, and checking someone's ranks."""

import ctypes

from . import _abi as abi
from ._arrays import Input, Table, reading
from ._commitment import Commitment
from ._context import Progress
from ._graph import Graph
from ._library import call, defaults
from ._ranking import Ranking
from ._renumber import IdMap
from ._request import Request

_DIGESTS = {
    Graph: "linkrank_graph_digest",
    IdMap: "linkrank_id_map_digest",
    Request: "linkrank_request_digest",
}


def digest(of: Graph | IdMap | Request, *, progress: Progress | None = None) -> bytes:
    """A hash of the content, whatever its order, history or device."""
    for kind, name in _DIGESTS.items():
        if isinstance(of, kind):
            found = (ctypes.c_uint8 * abi.LINKRANK_HASH_BYTES)()
            call(name, of, Progress._optional(progress), found)
            return bytes(found)
    raise TypeError(f"expected a Graph, an IdMap or a Request, not {type(of).__name__}")


def receipt(
    graph: Graph,
    request: Request,
    ranking: Ranking,
    *,
    ids: IdMap | None = None,
    account_ids: IdMap | None = None,
    commitment: Commitment | None = None,
    progress: Progress | None = None,
) -> str:
    """States in JSON that the graph and the request gave the ranking, for `linkrank verify`."""
    handles = Graph._checked(graph), Request._checked(request), Ranking._checked(ranking)
    more = IdMap._optional(ids), IdMap._optional(account_ids), Commitment._optional(commitment)
    # The struct holds bare addresses, so these keep another thread's `close` waiting.
    pointers = [None if each is None else each._pointer for each in more]
    options = defaults(abi.linkrank_receipt_options, "linkrank_receipt_options_init")
    options.ids, options.account_ids, options.commitment = (p and p.value for p in pointers)
    try:
        table = Table._made_by("linkrank_receipt", *handles, options, Progress._optional(progress))
    finally:
        pointers.clear()
    with table:
        return table.column(0).tobytes().decode()


def distance_bound(
    graph: Graph, request: Request, ranks: Input, *, progress: Progress | None = None
) -> float:
    """A proven limit on the summed distance from anyone's "pagerank" ranks to the true ones.

    It costs one iteration. The ranks are float64, or fixed-point uint64.
    """
    handles, bound = (Graph._checked(graph), Request._checked(request)), ctypes.c_double()
    view = reading(ranks, "ranks")
    call("linkrank_distance_bound", *handles, view, Progress._optional(progress), bound)
    return bound.value
