"""What each process of a group that shares one GPU runs: on_gpu.py LIBWORKLOADS GRAPH..."""

import os
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from bench.workloads import Workload
from mpi4py import MPI
from workloads import digest, vectors

import linkrank

WORLD = MPI.COMM_WORLD
LAST = WORLD.rank == WORLD.size - 1
THREADS = max(os.cpu_count() // WORLD.size, 1)

# NCCL lets processes share a GPU only if it takes them for different hosts.
os.environ.update(NCCL_HOSTID=f"host-{WORLD.rank}", NCCL_SOCKET_IFNAME="lo")


def own_links(name):
    with tempfile.TemporaryDirectory() as folder:
        path = WORLD.bcast(Path(folder, "links.npy"))
        if WORLD.rank == 0:
            drawn = Workload(Path(sys.argv[1]), name)
            np.save(path, [drawn.sources, drawn.targets])
        WORLD.barrier()
        links = np.array_split(np.load(path, "r"), WORLD.size, axis=1)[WORLD.rank].copy()
        WORLD.barrier()
    return links


class Job:
    def __init__(self, device, name, links):
        self.row = next(row for row in vectors("shapes.json") if row["graph"] == name)
        self.context = linkrank.Context(device, threads=THREADS, communicator=WORLD)
        self.graph = linkrank.Graph(
            self.context, *links, repeats="replace", vertex_count=self.row["vertices"]
        )

    def rank(self, iterations, progress=None):
        request = linkrank.Request(self.context, tolerance=0, max_iterations=iterations)
        return linkrank.rank(self.graph, request, progress=progress)

    def check(self, title, device, over_nccl, ranking=None):
        ranking = ranking or self.rank(20)
        assert (ranking.info.device, ranking.info.over_nccl) == (device, over_nccl), ranking
        ranks = np.concatenate(WORLD.allgather(ranking.ranks()))
        assert digest(ranks) == self.row["plain_sha256"]
        if WORLD.rank == 0:
            print(f"ok: {self.row['graph']} in {WORLD.size} processes, {title}", flush=True)

    def rank_and_meanwhile(self, iterations, upset):
        """The last process calls `upset` once the iterations are under way."""
        progress = linkrank.Progress()

        def wait_and_upset():
            while progress.info.iterations < 2:
                time.sleep(1e-4)
            upset(progress)

        if LAST:
            threading.Thread(target=wait_and_upset, daemon=True).start()
        return self.rank(iterations, progress)


def survive_failures(name):
    import cupy

    fatal = cupy.RawKernel('extern "C" __global__ void fatal() { __trap(); }', "fatal")
    fatal.compile()
    job = Job("auto", name, own_links(name))
    with pytest.raises(linkrank.CancelledError, match=f"^process {WORLD.size - 1}: "):
        job.rank_and_meanwhile(10**6, linkrank.Progress.cancel)
    job.check("over NCCL after a cancellation", "gpu", True)
    ranking = job.rank_and_meanwhile(20, lambda _: fatal((1,), (1,), ()))
    job.check("one of which lost its GPU midway", "cpu" if LAST else "gpu", False, ranking)


for graph in sys.argv[2:]:
    share = own_links(graph)
    Job("gpu", graph, share).check("over NCCL", "gpu", True)
    mixed = "gpu" if WORLD.rank == 0 else "cpu"
    Job(mixed, graph, share).check("only one with a GPU", mixed, False)
survive_failures("chain-22")
