"""Every shape on the GPU, beside cuSPARSE's bare product on the given numbers or by degree."""

from functools import partial

import torch

import linkrank

from . import cusparse
from .contest import Targets, contest
from .harness import Bench
from .matrix import Matrix
from .shapes import shapes

TARGETS = {
    "cnr-2000": Targets(1.0, weighted=0.8, first_ranking=50),
    "web-23": Targets(1.4, weighted=1.0, first_ranking=27),
    "uniform-23": Targets(2.0, weighted=1.0, first_ranking=27),
    "grid-24": Targets(1.5, weighted=1.0, first_ranking=27),
    "chain-22": Targets(1.3, weighted=1.0, first_ranking=27),
    "hub-23": Targets(1.5, weighted=1.0, first_ranking=27),
    "rmat-22": Targets(1.4, weighted=1.0, first_ranking=27),
    "rmat-24": Targets(1.4, weighted=1.0, first_ranking=27),
}


def run(bench: Bench) -> None:
    if bench.gpu is None or not torch.cuda.is_available():
        return bench.skip("iterations beside cuSPARSE, which need a GPU and PyTorch with CUDA")
    for shape in shapes(bench, *TARGETS):
        matrix = Matrix.of(shape.graph(bench.gpu), linkrank.Request(bench.gpu), "cuda")
        peers = {
            "cuSPARSE": partial(cusparse.product_ms, matrix),
            "cuSPARSE by degree": partial(cusparse.product_ms, matrix.by_degree()),
        }
        torch.cuda.empty_cache()
        contest(bench, bench.gpu, shape, peers, TARGETS[shape.name])
    torch.cuda.empty_cache()
