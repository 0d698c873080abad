"""Both commitments to a ranking, with a content id for each vertex."""

from functools import partial

import linkrank

from .harness import Bench, Row, median_ms
from .workloads import as_strings, random_content_ids

TARGETS_MS: dict[linkrank.CommitmentScheme, dict[str, float]] = {
    "rfc6962": {"cpu": 150, "gpu": 15},
    "openzeppelin:string": {"gpu": 15},
}


def run(bench: Bench) -> None:
    for workload in bench.workloads("chain-22"):
        names = as_strings(random_content_ids(workload.vertices, seed=1))
        roots: dict[str, bytes] = {}
        for context in filter(None, [bench.cpu, bench.gpu]):
            device = context.info.device
            ids = linkrank.renumber(context, names, order="first_appearance")[2]
            ranking = linkrank.rank(workload.graph(context), linkrank.Request(context))
            for scheme, targets in TARGETS_MS.items():
                commit = partial(linkrank.Commitment.from_ranking, ids, ranking, scheme=scheme)
                root = commit().root
                row = Row(
                    f"{device.upper()} commitment, {scheme}",
                    workload.name,
                    median_ms(commit, 3),
                    target=targets.get(device),
                    correct=root == roots[scheme] if scheme in roots else None,
                )
                roots[scheme] = root
                bench.add(row)
        if bench.gpu is None:
            bench.skip("commitments on a GPU")
