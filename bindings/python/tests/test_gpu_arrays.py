from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from workloads import digest, distinct, vectors

import linkrank

ROW = vectors("golden.json")[0]
DELAY = 200_000_000  # GPU clock cycles: far longer than a call takes to start


def host_columns():
    w = distinct(ROW["workload"])
    links = np.stack([w.sources, w.targets, w.accounts], axis=1)
    return links.astype(np.int64), w.stakes.astype(np.int64)


def ranked(context, links, stakes):
    sources, targets, accounts = (links[:, column] for column in range(3))
    graph = linkrank.Graph(
        context, sources, targets, accounts=accounts, vertex_count=ROW["vertices"]
    )
    parameters = {key: ROW[key] for key in ("damping", "tolerance")}
    request = linkrank.Request(context, "cyber", stakes_per_account=stakes, **parameters)
    return linkrank.rank(graph, request)


class OnlyThePointer:
    """An array that nothing can copy, since it offers no more than its address."""

    def __init__(self, array):
        self.__cuda_array_interface__ = array.__cuda_array_interface__


def test_cupy_arrays(gpu, cupy):
    ranking = ranked(gpu, *map(cupy.asarray, host_columns()))
    ranks = cupy.zeros(ROW["vertices"])
    assert ranking.ranks(out=ranks) is ranks
    assert digest(ranks.get()) == ROW["rank_sha256"]


def test_torch_tensors(gpu, torch):
    on_host = [torch.from_numpy(column) for column in host_columns()]
    for device in ("cpu", "cuda"):
        ranking = ranked(gpu, *(column.to(device) for column in on_host))
        ranks = torch.zeros(ROW["vertices"], dtype=torch.float64, device=device)
        assert ranking.ranks(out=ranks) is ranks
        assert digest(ranks.cpu().numpy()) == ROW["rank_sha256"]


def test_gpu_arrays_are_used_in_place(gpu, cpu, cupy, torch):
    numerators = cupy.asarray(np.arange(6))
    quotients = torch.zeros(3, dtype=torch.int64, device="cuda")
    linkrank.divide(gpu, OnlyThePointer(numerators[::2]), 2, out=(OnlyThePointer(quotients), None))
    assert quotients.tolist() == [0, 1, 2]
    with pytest.raises(ValueError, match="device memory"):
        linkrank.divide(cpu, numerators, 2)
    with pytest.raises(ValueError, match="broadcast"):
        linkrank.divide(gpu, quotients[:1].expand(3), 2)


def test_calls_wait_for_pending_writes(gpu, cupy, torch):
    values, stream = torch.zeros(4, dtype=torch.int64, device="cuda"), torch.cuda.Stream()
    in_cupy = cupy.asarray(values)
    torch.cuda.synchronize()
    with torch.cuda.stream(stream), cupy.cuda.ExternalStream(stream.cuda_stream):
        for expected, array in enumerate([values, values, in_cupy], start=1):
            torch.cuda._sleep(DELAY)
            values.fill_(expected)
            assert linkrank.divide(gpu, array, 1)[0].tolist() == [expected] * 4


def test_calls_wait_for_writes_on_a_stream_that_is_no_longer_current(gpu, torch):
    values, stream = torch.zeros(4, dtype=torch.int64, device="cuda"), torch.cuda.Stream()
    for expected in 1, 2, 3:
        with torch.cuda.stream(stream):
            torch.cuda._sleep(DELAY)
            values.fill_(expected)
        assert linkrank.divide(gpu, values, 1)[0].tolist() == [expected] * 4


def test_calls_leave_the_capture_of_another_thread_whole(gpu, torch):
    columns = [torch.from_numpy(column).cuda() for column in host_columns()]

    def rank_in_a_new_context():
        with linkrank.Context("gpu") as context:
            staged = linkrank.divide(context, np.arange(2**20), 3)[0]
            assert staged[-1] == (2**20 - 1) // 3
            ranks = ranked(context, *columns).ranks()
            context.trim()
        return digest(ranks)

    counter, captured = torch.zeros(1, device="cuda"), torch.cuda.CUDAGraph()
    with ThreadPoolExecutor(1) as other, torch.cuda.graph(captured):
        counter += 1
        assert other.submit(rank_in_a_new_context).result() == ROW["rank_sha256"]
        counter += 1
    captured.replay()
    assert counter.item() == 2


def test_beside_torch_in_one_process(gpu, torch):
    values = torch.ones(2**20, dtype=torch.int64, device="cuda")
    for _ in range(3):
        values += values
        with linkrank.Context("gpu") as context:
            assert digest(ranked(context, *host_columns()).ranks()) == ROW["rank_sha256"]
        torch.cuda.empty_cache()
    assert values.sum().item() == 2**23
