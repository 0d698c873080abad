"""The back end of `networkx.pagerank(graph, backend="linkrank")`. It converts no graph."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import networkx as nx

from ._links import NetworkxLinks
from ._one_call import rank_links
from ._waiting import interruptibly


def convert_from_nx(graph: Any, *arguments: object, **options: object) -> Any:
    return graph


def convert_to_nx(result: Any, **options: object) -> Any:
    return result


def can_run(name: str, arguments: tuple[Any, ...], options: Mapping[str, Any]) -> bool | str:
    given = dict(zip(_PARAMETERS, arguments, strict=False)) | dict(options)
    if given.get("dangling") is not None:
        return "dangling vertices' rank follows the personalization"
    return 0 <= given.get("alpha", 0) < 1 or "alpha must be at least 0 and below 1"


def _within(graph: Any, amounts: Mapping[Any, float]) -> dict[Any, float]:
    return {node: amount for node, amount in amounts.items() if node in graph}


_PARAMETERS = "G", "alpha", "personalization", "max_iter", "tol", "nstart", "weight", "dangling"


def pagerank(
    G: Any,  # noqa: N803
    alpha: float = 0.85,
    personalization: Mapping[Any, float] | None = None,
    max_iter: int = 100,
    tol: float = 1e-6,
    nstart: Mapping[Any, float] | None = None,
    weight: Any = "weight",
    dangling: None = None,
) -> dict[Any, float]:
    if len(G) == 0:
        return {}
    seeds = None if personalization is None else _within(G, personalization)
    if seeds is not None and not any(seeds.values()):
        raise ZeroDivisionError("the personalization gives no node of the graph any weight")
    # NetworkX starts from equal ranks even with a personalization, and scales a given start.
    start = dict.fromkeys(G, 1.0) if nstart is None else _within(G, nstart)
    total = math.fsum(start.values())
    work = partial(
        rank_links,
        NetworkxLinks(G, weight),
        seeds=seeds,
        start=None if nstart is seeds is None else {n: x / total for n, x in start.items()},
        damping=alpha,
        tolerance=len(G) * tol,
        max_iterations=max_iter,
    )
    ranked = interruptibly(work, show=False)
    if not ranked.ranking.info.converged:
        raise nx.PowerIterationFailedConvergence(max_iter)
    return {node: ranked.table[node] for node in G}
