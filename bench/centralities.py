"""An iteration of each centrality beside one of pagerank, on the same weighted links."""

from functools import partial

import linkrank

from .harness import Bench, Row, digest, iteration_ms

# Each one's products in an iteration. Katz's is one product and no more, so it has the target.
PRODUCTS: dict[linkrank.Model, int] = {"katz": 1, "eigenvector": 1, "authorities": 2}
# So near the limit of these graphs' weights that 41 iterations still change the bits.
ALPHA = 2**-33


def _request(context: linkrank.Context, model: linkrank.Model, cap: int) -> linkrank.Request:
    alpha = ALPHA if model == "katz" else None
    return linkrank.Request(context, model, alpha=alpha, tolerance=0, max_iterations=cap)


def run(bench: Bench) -> None:
    context = bench.gpu or bench.cpu
    for workload in bench.workloads("rmat-22", "chain-22", "hub-23"):
        links = workload.sources, workload.targets
        graphs = {
            each: linkrank.Graph(each, *links, weights=workload.accounts + 1)
            for each in {context, bench.cpu}
        }
        peer = iteration_ms(graphs[context], partial(_request, context, "pagerank"))
        for model, products in PRODUCTS.items():
            row = Row(
                f"{context.info.device.upper()} {model} iteration, for each product",
                workload.name,
                iteration_ms(graphs[context], partial(_request, context, model)) / products,
                peer_name="pagerank iteration",
                peer=peer,
                target_ratio=1 if model == "katz" else None,
            )
            if len(graphs) > 1:
                rankings = (linkrank.rank(g, _request(c, model, 10)) for c, g in graphs.items())
                row.correct = len({digest(ranking.ranks()) for ranking in rankings}) == 1
            bench.add(row)
