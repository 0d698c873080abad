"""Commitments to a ranking and digests of its input, with a content id for each vertex."""

from collections.abc import Callable
from functools import partial

import linkrank

from .harness import Bench, Row, median_ms
from .workloads import as_strings, random_content_ids

SCHEMES: list[linkrank.CommitmentScheme] = ["rfc6962", "openzeppelin:string"]
TARGETS_MS = {
    "commitment, rfc6962": {"cpu": 150, "gpu": 15},
    "commitment, openzeppelin:string": {"gpu": 15},
    "digests": {"gpu": 10},
}


def _root(
    ids: linkrank.IdMap, ranking: linkrank.Ranking, scheme: linkrank.CommitmentScheme
) -> bytes:
    return linkrank.Commitment.from_ranking(ids, ranking, scheme=scheme).root


def _digests(*inputs: linkrank.IdMap | linkrank.Graph | linkrank.Request) -> bytes:
    return b"".join(map(linkrank.digest, inputs))


def run(bench: Bench) -> None:
    for workload in bench.workloads("chain-22"):
        names = as_strings(random_content_ids(workload.vertices, seed=1))
        roots: dict[str, bytes] = {}
        for context in filter(None, [bench.cpu, bench.gpu]):
            device = context.info.device
            ids = linkrank.renumber(context, names, order="first_appearance")[2]
            graph, request = workload.graph(context), linkrank.Request(context)
            ranking = linkrank.rank(graph, request)
            works: dict[str, Callable[[], bytes]] = {
                "digests": partial(_digests, ids, graph, request)
            }
            for scheme in SCHEMES:
                works[f"commitment, {scheme}"] = partial(_root, ids, ranking, scheme)
            for name, work in works.items():
                root = work()
                row = Row(
                    f"{device.upper()} {name}",
                    workload.name,
                    median_ms(work, 3),
                    target=TARGETS_MS[name].get(device),
                    correct=root == roots[name] if name in roots else None,
                )
                roots[name] = root
                bench.add(row)
        if bench.gpu is None:
            bench.skip("commitments on a GPU")
