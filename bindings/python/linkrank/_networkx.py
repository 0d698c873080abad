"""What NetworkX calls for `backend="linkrank"`. It converts no graph."""

# ruff: noqa: N803

import inspect
import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import networkx as nx

from ._errors import InvalidArgumentError
from ._links import NetworkxLinks, is_weight
from ._one_call import Ranked, hubs_of, rank_links
from ._waiting import interruptibly

Amounts = Mapping[Any, float]


def convert_from_nx(graph: Any, *arguments: object, **options: object) -> Any:
    return graph


def convert_to_nx(result: Any, **options: object) -> Any:
    return result


def can_run(name: str, arguments: tuple[Any, ...], options: Mapping[str, Any]) -> bool | str:
    given = inspect.signature(globals()[name]).bind(*arguments, **options).arguments
    if name == "pagerank" and not 0 <= given.get("alpha", 0) < 1:
        return "alpha must be at least 0 and below 1"
    beta = given.get("beta", 1)
    betas = list(beta.values()) if isinstance(beta, Mapping) else [beta]
    if any(isinstance(each, int | float) and each < 0 for each in [given.get("alpha", 0), *betas]):
        return "alpha and beta must not be negative"
    return True


def _within(graph: Any, amounts: Amounts) -> dict[Any, float]:
    return {node: amount for node, amount in amounts.items() if node in graph}


def _over(amounts: Amounts, divisor: float) -> dict[Any, float]:
    return {node: amount / divisor for node, amount in amounts.items()}


def _shares(graph: Any, amounts: Amounts) -> dict[Any, float]:
    known = _within(graph, amounts)
    return _over(known, math.fsum(known.values()))


def _converged(graph: Any, weight: Any, max_iter: int, cap: int, **options: Any) -> Ranked:
    work = partial(rank_links, NetworkxLinks(graph, weight), max_iterations=max(cap, 0), **options)
    ranked = interruptibly(work)
    if not ranked.ranking.info.converged:
        raise nx.PowerIterationFailedConvergence(max_iter)
    return ranked


def _by_node(graph: Any, ranked: Ranked, scale: float = 1) -> dict[Any, float]:
    return {node: ranked.table[node] * scale for node in graph}


def pagerank(
    G: Any,
    alpha: float = 0.85,
    personalization: Amounts | None = None,
    max_iter: int = 100,
    tol: float = 1e-6,
    nstart: Amounts | None = None,
    weight: Any = "weight",
    dangling: Amounts | None = None,
) -> dict[Any, float]:
    if len(G) == 0:
        return {}
    seeds = None if personalization is None else _within(G, personalization)
    if seeds is not None and not any(seeds.values()):
        raise ZeroDivisionError("the personalization gives no node of the graph any weight")
    # NetworkX starts from equal ranks even with a personalization, and scales a given start.
    start = dict.fromkeys(G, 1.0) if nstart is None else nstart
    ranked = _converged(
        G,
        weight,
        max_iter,
        max_iter,
        seeds=seeds,
        dangling=None if dangling is None else _within(G, dangling),
        start=None if nstart is seeds is None else _shares(G, start),
        damping=alpha,
        tolerance=len(G) * tol,
    )
    return _by_node(G, ranked)


def hits(
    G: Any,
    max_iter: int = 100,
    tol: float = 1e-8,
    nstart: Amounts | None = None,
    normalized: bool = True,
) -> tuple[dict[Any, float], dict[Any, float]]:
    if len(G) == 0:
        return {}, {}
    # NetworkX counts ARPACK's rounds, which need about the square root of our iterations.
    cap, start = max_iter * abs(max_iter), None if nstart is None else _shares(G, nstart)
    ranked = _converged(G, "weight", max_iter, cap, model="authorities", start=start, tolerance=tol)
    hubs = hubs_of(ranked)
    if normalized:
        return _by_node(G, hubs), _by_node(G, ranked)
    scale = 1 / (math.hypot(*ranked.ranking.ranks()) or 1)
    return _by_node(G, hubs, scale * hubs.ranking.info.divisor), _by_node(G, ranked, scale)


def katz_centrality(
    G: Any,
    alpha: float = 0.1,
    beta: Any = 1.0,
    max_iter: int = 1000,
    tol: float = 1e-6,
    nstart: Amounts | None = None,
    normalized: bool = True,
    weight: Any = None,
) -> dict[Any, float]:
    if len(G) == 0:
        return {}
    betas = dict.fromkeys(G, beta) if is_weight(beta) else beta
    if not isinstance(betas, Mapping) or set(betas) != set(G):
        raise nx.NetworkXError("beta must be a number, or a dictionary with one for every node")
    # Our walks start from shares that sum to 1, so all else is scaled alike.
    total = math.fsum(betas.values())
    start = _within(G, dict.fromkeys(G, 0.0) if nstart is None else nstart)
    try:
        ranked = _converged(
            G,
            weight,
            max_iter,
            max_iter,
            model="katz",
            alpha=alpha,
            seeds=None if is_weight(beta) and beta > 0 else betas,
            start=_over(start, max(total, *start.values()) or 1),
            tolerance=len(G) * tol / (total or 1),
        )
    except InvalidArgumentError as failure:
        if "diverges" not in str(failure):
            raise
        raise nx.PowerIterationFailedConvergence(max_iter) from failure
    return _by_node(G, ranked, 1 if normalized else total * ranked.ranking.info.divisor)


def eigenvector_centrality(
    G: Any,
    max_iter: int = 100,
    tol: float = 1e-6,
    nstart: Amounts | None = None,
    weight: Any = None,
) -> dict[Any, float]:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("a graph without nodes has no centrality")
    if nstart is not None and not any(nstart.values()):
        raise nx.NetworkXError("nstart: initial vector cannot have all zero values")  # its words
    start = None if nstart is None else _shares(G, nstart)
    options = {"model": "eigenvector", "start": start, "tolerance": len(G) * tol}
    return _by_node(G, _converged(G, weight, max_iter, max_iter, **options))
