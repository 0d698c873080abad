"""cuSPARSE through ctypes, on PyTorch's default stream."""

import ctypes
from ctypes import byref, c_double, c_int64, c_size_t, c_void_p
from functools import cache

import torch

from .matrix import Matrix, device_ms

INDEX_32, FLOAT_64 = 2, 1
_CSR_ALGORITHMS = 2, 3


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL("libcusparse.so.12")  # PyTorch has loaded it


def call(name: str, *arguments: object) -> None:
    """Calls cusparse<name>. A tensor stands for its address."""
    converted = [c_void_p(a.data_ptr()) if isinstance(a, torch.Tensor) else a for a in arguments]
    if status := getattr(_library(), f"cusparse{name}")(*converted):
        raise RuntimeError(f"cusparse{name} failed with status {status}")


def create(name: str, *arguments: object) -> c_void_p:
    made = c_void_p()
    call(f"Create{name}", byref(made), *arguments)
    return made


@cache
def handle() -> c_void_p:
    return create("")


def _product_ms(matrix: Matrix, algorithm: int) -> float:
    x, y, rows = matrix.random_vector(), matrix.random_vector(), c_int64(matrix.rows)
    arrays = matrix.indptr, matrix.indices, matrix.weights
    sparse = create(
        "Csr", rows, rows, c_int64(len(matrix.indices)), *arrays, INDEX_32, INDEX_32, 0, FLOAT_64
    )
    dense_x, dense_y = (create("DnVec", rows, vector, FLOAT_64) for vector in (x, y))
    one, zero, size = c_double(1), c_double(0), c_size_t()
    operands = handle(), 0, byref(one), sparse, dense_x, byref(zero), dense_y, FLOAT_64, algorithm
    call("SpMV_bufferSize", *operands, byref(size))
    scratch = torch.empty(size.value + 1, dtype=torch.uint8, device="cuda")
    call("SpMV_preprocess", *operands, scratch)
    result = device_ms(lambda: call("SpMV", *operands, scratch), on_gpu=True)
    call("DestroySpMat", sparse)
    for vector in dense_x, dense_y:
        call("DestroyDnVec", vector)
    return result


def product_ms(matrix: Matrix) -> float:
    """The bare product, preprocessed, by the faster of the two algorithms for CSR."""
    return min(_product_ms(matrix, algorithm) for algorithm in _CSR_ALGORITHMS)
