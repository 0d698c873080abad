"""Matrices in compressed sparse rows."""

import ctypes
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _abi as abi
from ._arrays import (
    DTYPES,
    Input,
    Output,
    Table,
    View,
    owners,
    reading,
    result,
    results,
    type_code,
    writing,
)
from ._context import Context
from ._errors import InvalidArgumentError
from ._graph import Graph
from ._library import Handle, call, code_of, integer, sized
from ._request import Request

CooOrder: TypeAlias = Literal["storage", "id"]

_ORDERS: dict[CooOrder, int] = {"storage": abi.LINKRANK_STORAGE_ORDER, "id": abi.LINKRANK_ID_ORDER}


@dataclass(frozen=True, kw_only=True)
class CsrInfo:
    dtype: np.dtype[Any]
    shape: tuple[int, int]
    entries: int
    sorted: bool  # whether no row's columns ever fall


@dataclass(frozen=True, eq=False)
class Coo:
    rows: Output
    columns: Output
    ids: Output
    rows_sorted: bool
    columns_sorted: bool  # whether, besides, the columns never fall within a row


def _shaped(context: Context, shape: tuple[int, int]) -> tuple[object, int, int]:
    rows, columns = shape
    return Context._checked(context), integer(rows, "shape[0]"), integer(columns, "shape[1]")


def _cells(rows: Input, columns: Input) -> tuple[tuple[View, View], int]:
    views = reading(rows, "rows"), reading(columns, "columns")
    return views, views[1].length if views[0].length == 1 else views[0].length


class Csr(Handle):
    """An immutable matrix, all int32 or all int64. Each entry has an id, by default its position.

    Where `rows` and `columns` name cells, they have the same length, or one has length 1.
    """

    _destroy = "linkrank_csr_destroy"

    def __init__(
        self,
        context: Context,
        shape: tuple[int, int],
        indptr: Input,
        indices: Input,
        ids: Input | None = None,
    ) -> None:
        views = reading(indptr, "indptr"), reading(indices, "indices"), reading(ids, "ids")
        call("linkrank_csr_create", *_shaped(context, shape), *views, self._receiver())

    @classmethod
    def from_coo(
        cls,
        context: Context,
        shape: tuple[int, int],
        rows: Input,
        columns: Input,
        ids: Input | None = None,
    ) -> Self:
        """Entries of a row keep the order given. Ids default to the positions given."""
        views = reading(rows, "rows"), reading(columns, "columns"), reading(ids, "ids")
        return cls._made_by("linkrank_csr_from_coo", *_shaped(context, shape), *views)

    @classmethod
    def from_scipy(cls, context: Context, matrix: Any) -> Self:
        """The structure of a SciPy matrix in CSR format. An id is a position in its `data`."""
        if matrix.format != "csr":
            raise InvalidArgumentError(f"the matrix has format {matrix.format}; pass its tocsr()")
        return cls(context, matrix.shape, matrix.indptr, matrix.indices)

    @classmethod
    def from_graph(
        cls,
        graph: Graph,
        request: Request | None = None,
        *,
        dtype: DTypeLike = np.int64,
        out: Output | None = None,
    ) -> tuple[Self, Output]:
        """A row of sources for each target, and each entry's share of its source's out-weight."""
        handles = Graph._checked(graph), Request._optional(request)
        weights = result(out, graph.info.pairs, np.float64)
        code = type_code(dtype, "dtype")
        return cls._made_by("linkrank_csr_from_graph", *handles, code, weights), weights.owner

    @property
    def info(self) -> CsrInfo:
        info = self._info("linkrank_csr_get_info", abi.linkrank_csr_info)
        return CsrInfo(
            dtype=DTYPES[info.type],
            shape=(info.rows, info.columns),
            entries=info.entries,
            sorted=bool(info.sorted),
        )

    def arrays(self, *, out: tuple[Output, Output, Output] | None = None) -> tuple[Output, ...]:
        """Copies of indptr, indices and ids."""
        info = self.info
        lengths = info.shape[0] + 1, info.entries, info.entries
        views = results(out, *((length, info.dtype) for length in lengths))
        call("linkrank_csr_copy", self, *views)
        return owners(views)

    def to_coo(
        self, order: CooOrder = "storage", *, out: tuple[Output, Output, Output] | None = None
    ) -> Coo:
        """In "id" order each entry is at the position of its id; ids must be a permutation."""
        info, coo = self.info, sized(abi.linkrank_coo_info)
        views = results(out, *[(info.entries, info.dtype)] * 3)
        call("linkrank_csr_to_coo", self, code_of(_ORDERS, order, "order"), *views, coo)
        rows, columns, ids = owners(views)
        return Coo(rows, columns, ids, bool(coo.rows_sorted), bool(coo.columns_sorted))

    def row_counts(self, rows: Input, *, out: Output | None = None) -> Output:
        asked = reading(rows, "rows")
        counts = result(out, asked.length, self.info.dtype)
        call("linkrank_csr_row_counts", self, asked, counts)
        return counts.owner

    def row(self, row: int, *, out: tuple[Output, Output] | None = None) -> tuple[Output, ...]:
        """One row's columns and ids, in storage order."""
        count = int(self.row_counts([integer(row, "row")])[0])
        views = results(out, *[(count, self.info.dtype)] * 2)
        call("linkrank_csr_row", self, row, *views)
        return owners(views)

    def contains(self, rows: Input, columns: Input, *, out: Output | None = None) -> Output:
        """Whether each cell has an entry."""
        cells, count = _cells(rows, columns)
        found = result(out, count, np.bool_)
        call("linkrank_csr_contains", self, *cells, found)
        return found.owner

    def find(self, rows: Input, columns: Input, *, out: Output | None = None) -> Output:
        """The id of each cell's first entry, or -1."""
        cells, count = _cells(rows, columns)
        ids = result(out, count, self.info.dtype)
        call("linkrank_csr_find", self, *cells, ids)
        return ids.owner

    def find_all(self, rows: Input, columns: Input) -> tuple[NDArray[Any], ...]:
        """The row, column and id of every entry of the cells, in the order asked."""
        cells, _ = _cells(rows, columns)
        with Table._made_by("linkrank_csr_find_all", self, *cells) as table:
            return tuple(table.column(index) for index in range(3))

    def has_duplicate(self) -> bool:
        found = ctypes.c_uint32()
        call("linkrank_csr_has_duplicate", self, found)
        return bool(found.value)

    def transpose(self) -> Self:
        return self._made_by("linkrank_csr_transpose", self)

    def sorted(self) -> Self:
        """The matrix with each row's columns ascending."""
        return self._made_by("linkrank_csr_sort", self)

    @staticmethod
    def sort_in_place(
        context: Context,
        shape: tuple[int, int],
        indptr: Input,
        indices: Output,
        ids: Output | None = None,
    ) -> None:
        """Sorts each row of the caller's `indices`, and `ids` along with it."""
        views = reading(indptr, "indptr"), writing(indices, "indices"), writing(ids, "ids")
        call("linkrank_csr_sort_in_place", *_shaped(context, shape), *views)

    def slice_range(self, begin: int, end: int) -> Self:
        """The rows from `begin` up to, but not including, `end`."""
        bounds = integer(begin, "begin"), integer(end, "end")
        return self._made_by("linkrank_csr_slice_range", self, *bounds)

    def slice(self, rows: Input, columns: Input | None = None) -> Self:
        """The listed rows, and of them any listed columns, numbered by their place in the lists."""
        if columns is None:
            return self._made_by("linkrank_csr_slice_rows", self, reading(rows, "rows"))
        return self._made_by("linkrank_csr_slice", self, *_cells(rows, columns)[0])

    def reorder(self, new_rows: Input, new_columns: Input) -> Self:
        """Row r becomes new_rows[r], and column c becomes new_columns[c]."""
        views = reading(new_rows, "new_rows"), reading(new_columns, "new_columns")
        return self._made_by("linkrank_csr_reorder", self, *views)
