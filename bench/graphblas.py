"""SuiteSparse:GraphBLAS through ctypes. Like PyTorch and linkrank, it uses every core."""

import ctypes
from ctypes import byref, c_uint64, c_void_p

import numpy as np

from .harness import median_ms
from .matrix import Matrix

_CSR_FORMAT = _NONBLOCKING = 0


class GraphBlas:
    def __init__(self, path: str) -> None:
        self._library = ctypes.CDLL(path)
        self._call("init", _NONBLOCKING)

    def _call(self, name: str, *arguments: object) -> None:
        if status := getattr(self._library, f"GrB_{name}")(*arguments):
            raise RuntimeError(f"GrB_{name} failed with status {status}")

    def _constant(self, name: str) -> c_void_p:
        return c_void_p.in_dll(self._library, f"GrB_{name}")

    def product_ms(self, matrix: Matrix) -> float:
        double, rows = self._constant("FP64"), c_uint64(matrix.rows)
        arrays = matrix.indptr.long().numpy(), matrix.indices.long().numpy(), matrix.weights.numpy()
        buffers, lengths = [a.ctypes for a in arrays], [c_uint64(len(a)) for a in arrays]
        sparse, x, y = c_void_p(), c_void_p(), c_void_p()
        self._call(
            "Matrix_import_FP64", byref(sparse), double, rows, rows, *buffers, *lengths, _CSR_FORMAT
        )
        for vector in x, y:
            self._call("Vector_new", byref(vector), double, rows)
            places, values = np.arange(matrix.rows), matrix.random_vector().numpy()
            self._call("Vector_build_FP64", vector, places.ctypes, values.ctypes, rows, None)

        # Adding into a full vector lets it work in place.
        plus, semiring = self._constant("PLUS_FP64"), self._constant("PLUS_TIMES_SEMIRING_FP64")
        result = median_ms(lambda: self._call("mxv", y, None, plus, semiring, sparse, x, None))
        self._call("Matrix_free", byref(sparse))
        for vector in x, y:
            self._call("Vector_free", byref(vector))
        return result
