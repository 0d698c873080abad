"""What each process of test_processes.py's Python groups runs."""

import numpy as np
from mpi4py import MPI
from workloads import digest, distinct, vectors

import linkrank

WORLD = MPI.COMM_WORLD


def share(values):
    """The last of several processes has none."""
    parts = max(WORLD.size - 1, 1)
    return values[WORLD.rank :: parts] if WORLD.rank < parts else values[:0]


def check(ranking, row):
    assert digest(np.concatenate(WORLD.allgather(ranking.ranks()))) == row["rank_sha256"], row
    root = linkrank.Tree.from_ranking(ranking).root.hex()
    assert (root, ranking.info.iterations) == (row.get("merkle_root", root), row["iterations"])


def graph_of(context, w, **values):
    values = {key: share(value) for key, value in values.items()}
    return linkrank.Graph(
        context, share(w.sources), share(w.targets), vertex_count=w.vertices, **values
    )


def rank_the_vectors(context):
    rows = [row for row in vectors("golden.json") if row["links"] < 1e6]
    for row in rows:
        w, parameters = (
            distinct(row["workload"]),
            {key: row[key] for key in ("damping", "tolerance")},
        )
        request = linkrank.Request(context, "cyber", stakes_per_account=w.stakes, **parameters)
        check(linkrank.rank(graph_of(context, w, accounts=w.accounts), request), row)
    for row in vectors("pagerank.json"):
        w, parameters = (
            distinct(row["workload"]),
            {key: row[key] for key in ("damping", "tolerance")},
        )
        values = {
            "none": {},
            "stakes": {"accounts": w.accounts},
            "integer": {"weights": w.accounts + 1},
            "double": {"weights": (w.accounts + 1) / 10},
        }[row["weights"]]
        request = linkrank.Request(
            context,
            stakes_per_account=w.stakes if row["weights"] == "stakes" else None,
            seeds=linkrank.Seeds(row["seeds"], row["seed_weights"]) if row["seeds"] else (),
            **parameters,
        )
        check(linkrank.rank(graph_of(context, w, **values), request), row)
    return len(rows) + len(vectors("pagerank.json"))


def failure_of(work, **options):
    try:
        with linkrank.Context("cpu", threads=1, communicator=WORLD, **options) as context:
            work(context)
    except (linkrank.Error, ZeroDivisionError) as failure:
        return f"{type(failure).__name__}: {failure}"
    return None


def fail_in_the_last_process():
    last, links = WORLD.rank == WORLD.size - 1, np.arange(100_000)
    named = f"process {WORLD.size - 1}: "
    tight = {"host_memory_limit": 1 << 18 if last else 0}
    (seen,) = set(WORLD.allgather(failure_of(lambda c: linkrank.Graph(c, links, links), **tight)))
    assert seen.startswith(f"OutOfMemoryError: {named}"), seen
    (seen,) = set(
        WORLD.allgather(failure_of(lambda c: linkrank.Graph(c, [-1 if last else 0], [0])))
    )
    assert seen.startswith(f"InvalidArgumentError: {named}sources[0] is -1"), seen
    seen = failure_of(lambda c: linkrank.Graph(c, [0 // (not last)], [0]))
    assert seen.startswith("ZeroDivision" if last else f"CancelledError: {named}ZeroDivision"), seen


with linkrank.Context("cpu", threads=1, communicator=WORLD) as joined:
    count = rank_the_vectors(joined)
fail_in_the_last_process()
if WORLD.rank == 0:
    print(count, "vectors hold")
