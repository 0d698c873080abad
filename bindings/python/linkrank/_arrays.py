"""Views of NumPy, CuPy and PyTorch arrays."""

import ctypes
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _abi as abi
from . import _cuda
from ._errors import InvalidArgumentError
from ._library import Handle, call


class GpuArray(Protocol):
    """An array in GPU memory, such as CuPy's or PyTorch's."""

    @property
    def __cuda_array_interface__(self) -> Mapping[str, Any]: ...


Input: TypeAlias = ArrayLike | GpuArray
Output: TypeAlias = Any  # what was passed as `out`; without that, a new NumPy array

TYPES: dict[np.dtype[Any], int] = {
    np.dtype(np.uint8): abi.LINKRANK_UINT8,
    np.dtype(np.int32): abi.LINKRANK_INT32,
    np.dtype(np.uint32): abi.LINKRANK_UINT32,
    np.dtype(np.int64): abi.LINKRANK_INT64,
    np.dtype(np.uint64): abi.LINKRANK_UINT64,
    np.dtype(np.float32): abi.LINKRANK_FLOAT32,
    np.dtype(np.float64): abi.LINKRANK_FLOAT64,
}
DTYPES = {code: dtype for dtype, code in TYPES.items()}


class View(abi.linkrank_array):
    """A linkrank_array that keeps its memory alive."""

    owner: Any = None


def type_code(dtype: DTypeLike, name: str) -> int:
    if np.dtype(dtype) not in TYPES:
        raise InvalidArgumentError(f"{name} has the unsupported type {np.dtype(dtype)}")
    return TYPES[np.dtype(dtype)]


def _view(owner: object, interface: Mapping[str, Any], memory: int, name: str) -> View:
    shape, dtype = tuple(interface["shape"]), np.dtype(interface["typestr"])
    if len(shape) != 1:
        raise InvalidArgumentError(f"{name} must have one dimension, but its shape is {shape}")
    if interface.get("mask") is not None:
        raise InvalidArgumentError(f"{name} is masked")
    strides = interface.get("strides") if shape[0] > 1 else None
    if strides and strides[0] <= 0:  # to the library, a stride of 0 means packed
        raise InvalidArgumentError(f"{name} is reversed or broadcast; pass a contiguous copy")
    code = abi.LINKRANK_UINT8 if dtype == np.bool_ else type_code(dtype, name)
    view = View(interface["data"][0], shape[0], strides[0] if strides else 0, code, memory)
    view.owner = owner
    if memory == abi.LINKRANK_DEVICE_MEMORY and view.length > 0:
        _cuda.wait_for(view.data, interface.get("stream"))
    return view


def _on_host(values: Any, name: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise InvalidArgumentError(f"{name} is masked")
    array = np.asarray(values)
    # NumPy makes floats of an empty list, and of one that mixes small integers with huge ones.
    listed = isinstance(values, Sequence) and array.dtype.kind == "f"
    if listed and all(isinstance(value, int | np.integer) for value in values):
        if min(values, default=0) < 0:
            raise InvalidArgumentError(f"{name} mixes negative integers with uint64 ones")
        return np.array(values, np.uint64 if values else np.int64)
    return array


def reading(
    values: Input | None, name: str, dtype: DTypeLike | None = None, *, bools: bool = False
) -> View:
    """An input. Only a host array that the library cannot read in place is copied, exactly."""
    if values is None:
        return View()
    if (interface := getattr(values, "__cuda_array_interface__", None)) is not None:
        return _view(values, interface, abi.LINKRANK_DEVICE_MEMORY, name)
    array = _on_host(values, name)
    if dtype is None:
        if array.dtype == np.bool_ and not bools:
            raise InvalidArgumentError(f"{name} is boolean; for a mask, pass np.flatnonzero(mask)")
        narrowest = {"b": np.uint32, "u": np.uint32, "i": np.int32, "f": np.float64}
        dtype = np.promote_types(array.dtype, narrowest.get(array.dtype.kind, array.dtype))
    elif not np.can_cast(array.dtype, dtype):
        raise InvalidArgumentError(f"{name} has type {array.dtype} but must be {np.dtype(dtype)}")
    strided = all(stride > 0 and stride % array.itemsize == 0 for stride in array.strides)
    if array.dtype != dtype or not (strided and array.flags.aligned):
        array = np.array(array, dtype)
    return _view(array, array.__array_interface__, abi.LINKRANK_HOST_MEMORY, name)


def reading_bytes(data: bytes | Input, name: str) -> View:
    if isinstance(data, bytes | bytearray):
        data = np.frombuffer(data, np.uint8)
    return reading(data, name, np.uint8)


def writing(out: Output | None, name: str) -> View:
    """An output of the caller's; None leaves it out."""
    if out is None:
        return View()
    memory, interface = abi.LINKRANK_DEVICE_MEMORY, getattr(out, "__cuda_array_interface__", None)
    if interface is None:
        if not hasattr(out, "__array__"):
            raise InvalidArgumentError(f"{name} must be an array, not {type(out).__name__}")
        array = np.asarray(out)
        memory, interface = abi.LINKRANK_HOST_MEMORY, array.__array_interface__
        # A lazy or on-disk array hands out a new copy each time, which would be freed here.
        if array.size > 0 and not np.may_share_memory(array, np.asarray(out)):
            raise InvalidArgumentError(f"{name} cannot be written in place; pass a NumPy array")
    if interface["data"][1]:
        raise InvalidArgumentError(f"{name} is read-only")
    return _view(out, interface, memory, name)


def result(out: Output | None, length: int, dtype: DTypeLike) -> View:
    """An output whose `owner` is the caller's array, or else a new one."""
    return writing(np.empty(length, dtype) if out is None else out, "out")


def results(out: Sequence[Output] | None, *shapes: tuple[int, DTypeLike]) -> list[View]:
    """Several outputs, of (length, type) unless the caller brings them."""
    if out is None:
        return [result(None, *shape) for shape in shapes]
    if len(out) != len(shapes):
        raise InvalidArgumentError(f"out must hold {len(shapes)} arrays, not {len(out)}")
    return [writing(array, f"out[{index}]") for index, array in enumerate(out)]


def owners(views: Sequence[View]) -> tuple[Output, ...]:
    return tuple(view.owner for view in views)


class Table(Handle):
    _destroy = "linkrank_table_destroy"

    def column(self, index: int) -> NDArray[Any]:
        code, length = ctypes.c_int32(), ctypes.c_uint64()
        call("linkrank_table_column", self, index, code, length)
        values = np.empty(length.value, DTYPES[code.value])
        call("linkrank_table_copy", self, index, writing(values, "values"))
        return values
