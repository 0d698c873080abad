"""An iteration of each centrality beside one of pagerank, on the same weighted links."""

from functools import partial

import linkrank

from .harness import Bench, Row, digest, iteration_ms

# Each one's products in an iteration. Katz's is one product and no more, so it has the target.
PRODUCTS: dict[linkrank.Model, int] = {"katz": 1, "eigenvector": 1, "authorities": 2}


def _request(graph: linkrank.Graph, model: linkrank.Model, cap: int) -> linkrank.Request:
    if model != "katz":
        return linkrank.Request(graph.context, model, tolerance=0, max_iterations=cap)
    # A Katz that its cap stops also looks for divergence, so this one converges in about as many.
    eigenvalue = linkrank.rank(graph, _request(graph, "eigenvector", 41)).info.divisor
    return linkrank.Request(
        graph.context, model, alpha=0.6 / eigenvalue, tolerance=2 * 0.6 ** (cap - 1)
    )


def run(bench: Bench) -> None:
    context = bench.gpu or bench.cpu
    for workload in bench.workloads("rmat-22", "chain-22"):
        links = workload.sources, workload.targets
        graphs = {
            each: linkrank.Graph(each, *links, weights=workload.accounts + 1)
            for each in {context, bench.cpu}
        }
        peer = iteration_ms(graphs[context], partial(_request, graphs[context], "pagerank"))
        for model, products in PRODUCTS.items():
            row = Row(
                f"{context.info.device.upper()} {model} iteration, for each product",
                workload.name,
                iteration_ms(graphs[context], partial(_request, graphs[context], model)) / products,
                peer_name="pagerank iteration",
                peer=peer,
                target_ratio=1 if model == "katz" else None,
            )
            if len(graphs) > 1:
                rankings = (linkrank.rank(g, _request(g, model, 10)) for g in graphs.values())
                row.correct = len({digest(ranking.ranks()) for ranking in rankings}) == 1
            bench.add(row)
