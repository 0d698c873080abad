"""Sorting and transposing beside cuSPARSE, and renumbering and division beside PyTorch."""

import statistics
from collections.abc import Callable
from ctypes import byref, c_size_t
from typing import Any

import numpy as np
import torch

import linkrank

from . import cusparse
from .harness import Bench, Row, elapsed_ms, median_ms
from .workloads import Workload, as_strings, random_content_ids

Arrays = tuple[torch.Tensor, torch.Tensor, torch.Tensor]  # indptr, indices and ids

_SPREAD = 0x5851F42D4C957F2D  # odd, so distinct vertices stay distinct


def _waited_ms(work: Callable[[], object], prepare: Callable[[], object] = lambda: None) -> float:
    """The median time of one call, up to when the GPU is idle. `prepare` is not timed."""

    def once() -> float:
        prepare()
        torch.cuda.synchronize()
        return elapsed_ms(lambda: (work(), torch.cuda.synchronize()))

    once()
    return statistics.median(once() for _ in range(11))


def _endpoints(workload: Workload) -> tuple[torch.Tensor, torch.Tensor]:
    """In a seeded random order, since a hub's links are drawn with ascending sources."""
    generator = torch.Generator("cuda").manual_seed(1)
    order = torch.randperm(len(workload.sources), generator=generator, device="cuda")
    sources, targets = (
        torch.from_numpy(ends.view(np.int32)).cuda()[order]
        for ends in (workload.sources, workload.targets)
    )
    return sources, targets


def _empty_like(arrays: Arrays) -> Arrays:
    return torch.empty_like(arrays[0]), torch.empty_like(arrays[1]), torch.empty_like(arrays[2])


def _holds(csr: linkrank.Csr, arrays: Arrays) -> bool:
    return all(map(torch.equal, csr.arrays(out=_empty_like(arrays)), arrays))


def _cusparse_scratch(name: str, *arguments: object) -> torch.Tensor:
    size = c_size_t()
    cusparse.call(name, *arguments, byref(size))
    return torch.empty(size.value + 1, dtype=torch.uint8, device="cuda")


def _sort(gpu: linkrank.Context, name: str, arrays: Arrays) -> Row:
    """Both sort the caller's arrays in place, and leave them sorted. Only ours checks them."""
    indptr, indices, ids = arrays
    rows = len(indptr) - 1
    unsorted = indices.clone(), ids.clone()
    csr = linkrank.Csr(gpu, (rows, rows), *arrays)

    def restore() -> None:
        indices.copy_(unsorted[0])
        ids.copy_(unsorted[1])

    ours = _waited_ms(lambda: linkrank.Csr.sort_in_place(gpu, (rows, rows), *arrays), restore)
    our_result = linkrank.Csr(gpu, (rows, rows), *arrays)
    sizes = cusparse.handle(), rows, rows, len(indices)
    scratch = _cusparse_scratch("Xcsrsort_bufferSizeExt", *sizes, indptr, indices)
    general = cusparse.create("MatDescr")
    peer = _waited_ms(lambda: cusparse.call("Xcsrsort", *sizes, general, *arrays, scratch), restore)
    cusparse.call("DestroyMatDescr", general)
    return Row(
        "CSR sort in place",
        name,
        ours,
        peer_name="cuSPARSE",
        peer=peer,
        target_ratio=1.0,
        correct=_holds(our_result, arrays),
        details={"by copy": _waited_ms(csr.sorted)},
    )


def _transpose(gpu: linkrank.Context, name: str, arrays: Arrays) -> Row:
    """cuSPARSE moves the ids as 32-bit values, and its memory is allocated beforehand."""
    float_32, with_values, from_zero, algorithm = 0, 1, 0, 1
    indptr, indices, ids = arrays
    rows = len(indptr) - 1
    csr = linkrank.Csr(gpu, (rows, rows), *arrays)
    result = _empty_like(arrays)
    operands = (
        *(cusparse.handle(), rows, rows, len(indices)),
        *(ids, indptr, indices, result[2], result[0], result[1]),
        *(float_32, with_values, from_zero, algorithm),
    )
    scratch = _cusparse_scratch("Csr2cscEx2_bufferSize", *operands)
    return Row(
        "CSR transpose",
        name,
        _waited_ms(csr.transpose),
        peer_name="cuSPARSE",
        peer=_waited_ms(lambda: cusparse.call("Csr2cscEx2", *operands, scratch)),
        target_ratio=1.0,
        correct=_holds(csr.transpose(), result),
    )


def _renumber(gpu: linkrank.Context, name: str, ids: torch.Tensor) -> Row:
    """Ours also indexes its map and copies it to the host."""
    numbers = torch.empty_like(ids)
    sources, targets = ids.chunk(2)
    source_numbers, target_numbers = numbers.chunk(2)
    out = source_numbers, target_numbers
    return Row(
        "GPU renumber",
        name,
        _waited_ms(lambda: linkrank.renumber(gpu, sources, targets, out=out)),
        peer_name="torch.unique",
        peer=_waited_ms(lambda: torch.unique(ids, return_inverse=True)),
        target_ratio=2.0 if name == "rmat-22" else None,
        correct=torch.equal(numbers, torch.unique(ids, return_inverse=True)[1]),
    )


def _divide(context: linkrank.Context, workload: Workload, numerators: torch.Tensor) -> Row:
    """Quotients by the vertex count. PyTorch's truncating division is the / operator."""
    timed = _waited_ms if numerators.is_cuda else median_ms
    ours, theirs = torch.empty_like(numerators), torch.empty_like(numerators)
    given, quotients = (t if t.is_cuda else t.numpy() for t in (numerators, ours))
    out: tuple[Any, Any] = quotients, None
    divisor = workload.vertices
    return Row(
        f"{'GPU' if numerators.is_cuda else 'CPU'} divide int{8 * numerators.itemsize}",
        workload.name,
        timed(lambda: linkrank.divide(context, given, divisor, out=out)),
        peer_name="/ in PyTorch",
        peer=timed(lambda: torch.div(numerators, divisor, rounding_mode="trunc", out=theirs)),
        correct=torch.equal(ours, theirs),
    )


def _numerators(workload: Workload, device: str) -> list[torch.Tensor]:
    """Links packed as target * vertices + source, and the low halves of those."""
    keys = workload.targets.astype(np.int64) * workload.vertices + workload.sources
    wide = torch.from_numpy(keys).to(device)
    return [wide, wide.int()]


def _content_ids(bench: Bench, workload: Workload) -> None:
    """A chain's links by content id, from host memory: all at once, then a block at a time."""
    names = random_content_ids(workload.vertices, seed=1)
    columns = as_strings(names[workload.sources]), as_strings(names[workload.targets])

    def all_at_once(context: linkrank.Context) -> float:
        return median_ms(lambda: linkrank.renumber(context, *columns), 3)

    source_numbers, _, id_map = linkrank.renumber(bench.cpu, *columns)
    details = {"distinct ids": float(len(id_map))}
    bench.add(Row("CPU renumber strings", workload.name, all_at_once(bench.cpu), details=details))
    if bench.gpu is not None:
        same = np.array_equal(linkrank.renumber(bench.gpu, *columns)[0], source_numbers)
        bench.add(Row("GPU renumber strings", workload.name, all_at_once(bench.gpu), correct=same))

    maps = [id_map]

    def extend_ms(block: linkrank.Strings) -> float:
        return elapsed_ms(lambda: maps.append(maps.pop().extend(block)[2]))

    times = [
        extend_ms(as_strings(ids)) for ids in np.split(random_content_ids(200_000, seed=2), 2000)
    ]
    details = {"slowest of 2000": max(times)}
    bench.add(
        Row("extend a map by 100 ids", workload.name, statistics.mean(times), details=details)
    )


def _on_gpu(bench: Bench, gpu: linkrank.Context, workload: Workload) -> None:
    sources, targets = _endpoints(workload)
    shape = workload.vertices, workload.vertices
    indptr = torch.empty(workload.vertices + 1, dtype=torch.int32, device="cuda")
    in_links = indptr, torch.empty_like(sources), torch.empty_like(sources)
    linkrank.Csr.from_coo(gpu, shape, targets, sources).arrays(out=in_links)
    bench.add(_sort(gpu, workload.name, in_links))
    bench.add(_transpose(gpu, workload.name, in_links))
    bench.add(_renumber(gpu, workload.name, torch.cat([sources, targets]).long() * _SPREAD))
    for numerators in _numerators(workload, "cuda"):
        bench.add(_divide(gpu, workload, numerators))


def run(bench: Bench) -> None:
    torch.set_num_threads(bench.cpu.info.threads)
    gpu = bench.gpu if torch.cuda.is_available() else None
    if gpu is None:
        bench.skip("the toolkit beside cuSPARSE, which needs a GPU and PyTorch with CUDA")
    for workload in bench.workloads("rmat-22", "hub-23"):
        if gpu is not None:
            _on_gpu(bench, gpu, workload)
            torch.cuda.empty_cache()
        for numerators in _numerators(workload, "cpu"):
            bench.add(_divide(bench.cpu, workload, numerators))
    for workload in bench.workloads("chain-22"):
        _content_ids(bench, workload)
