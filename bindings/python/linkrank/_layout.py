"""How arrays of several dimensions lie in memory."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from . import _abi as abi
from ._arrays import DTYPES, Input, Output, View, reading, result, type_code
from ._context import Context
from ._errors import InvalidArgumentError
from ._library import Handle, call
from ._ranking import Ranking


@dataclass(frozen=True, kw_only=True)
class LayoutInfo:
    dtype: np.dtype[Any] | None  # None for the default layout
    blocked: bool  # False for the default layout, whose format is undefined
    bytes: int
    base_offset: int  # in elements, as are strides
    dims: tuple[int, ...]
    padded_dims: tuple[int, ...]
    padded_offsets: tuple[int, ...]
    strides: tuple[int, ...]
    block_sizes: tuple[int, ...]  # the inner blocks, outermost first
    block_dims: tuple[int, ...]  # the dimension that each of them divides


class Layout(Handle):
    """An immutable description of an array. Without strides, the last dimension is innermost."""

    _destroy = "linkrank_layout_destroy"

    def __init__(
        self,
        dtype: DTypeLike | None = None,
        dims: Sequence[int] = (),
        strides: Sequence[int] | None = None,
    ) -> None:
        code = abi.LINKRANK_NONE if dtype is None else type_code(dtype, "dtype")
        views = reading(dims, "dims"), reading(strides, "strides")
        call("linkrank_layout_from_strides", code, *views, self._receiver())

    @classmethod
    def from_tag(cls, dtype: DTypeLike, dims: Sequence[int], tag: str) -> Self:
        """In "ab", "ba" or "aB16b", letters go outermost first and capitals are blocked."""
        if "\0" in tag:
            raise InvalidArgumentError(f"the tag {tag!r} holds a zero byte")
        arguments = type_code(dtype, "dtype"), reading(dims, "dims"), tag.encode()
        return cls._made_by("linkrank_layout_from_tag", *arguments)

    @property
    def info(self) -> LayoutInfo:
        info = self._info("linkrank_layout_get_info", abi.linkrank_layout_info)
        return LayoutInfo(
            dtype=DTYPES.get(info.type),
            blocked=info.format == abi.LINKRANK_FORMAT_BLOCKED,
            bytes=info.bytes,
            base_offset=info.base_offset,
            dims=tuple(info.dims[: info.dim_count]),
            padded_dims=tuple(info.padded_dims[: info.dim_count]),
            padded_offsets=tuple(info.padded_offsets[: info.dim_count]),
            strides=tuple(info.strides[: info.dim_count]),
            block_sizes=tuple(info.block_sizes[: info.block_count]),
            block_dims=tuple(info.block_dims[: info.block_count]),
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layout):
            return NotImplemented
        equal = ctypes.c_uint32()
        call("linkrank_layout_equal", self, other, equal)
        return bool(equal.value)

    def __hash__(self) -> int:
        return hash(self.info.dims)

    def _result(self, out: Output | None) -> View:
        info = self.info
        dtype = np.dtype(np.uint8) if info.dtype is None else info.dtype
        return result(out, info.bytes // dtype.itemsize, dtype)

    def copy(
        self, context: Context, values: Input, to: "Layout", *, out: Output | None = None
    ) -> Output:
        """The flat array `values` of this layout, in the layout `to`. Padding is set to zero."""
        source = self, reading(values, "values", self.info.dtype)
        target = Layout._checked(to), to._result(out)
        call("linkrank_layout_copy", Context._checked(context), *source, *target)
        return target[1].owner

    def copy_rankings(self, rankings: Sequence[Ranking], *, out: Output | None = None) -> Output:
        """The rankings as one flat array of this layout, whose dims are (vertices, rankings)."""
        ranks = self._result(out)
        owned = [Ranking._checked(ranking)._pointer for ranking in rankings]
        try:
            pointers = (ctypes.c_void_p * len(owned))(*[each.value for each in owned])
            call("linkrank_layout_copy_rankings", pointers, len(owned), self, ranks)
        finally:  # or a traceback would keep the rankings
            owned.clear()
        return ranks.owner
