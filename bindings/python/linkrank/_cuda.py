"""Waiting for whoever is still writing a GPU array, as the library requires of its callers."""

import ctypes
import functools
from collections.abc import Iterator
from contextlib import contextmanager

from ._errors import InvalidArgumentError, NoGpuError

_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9
_CAPTURE_MODE_RELAXED = 2


@functools.cache
def _driver() -> ctypes.CDLL:
    try:
        return ctypes.CDLL("libcuda.so.1")
    except OSError as failure:
        raise NoGpuError(f"a GPU array was passed, but there is no driver: {failure}") from None


def _call(name: str, *arguments: object) -> None:
    status = getattr(_driver(), name)(*arguments)  # unlike indexing, this looks it up once
    if status != 0:
        raise InvalidArgumentError(f"cannot wait for a GPU array: {name} gave CUDA error {status}")


@contextmanager
def _beside_captures() -> Iterator[None]:
    """In any other mode, waiting would break a CUDA graph that another thread is capturing."""
    mode = ctypes.c_int(_CAPTURE_MODE_RELAXED)
    _call("cuThreadExchangeStreamCaptureMode", ctypes.byref(mode))
    try:
        yield
    finally:
        _call("cuThreadExchangeStreamCaptureMode", ctypes.byref(mode))


def _allocate_a_byte() -> ctypes.c_uint64:
    address = ctypes.c_uint64()
    _call("cuMemAlloc_v2", ctypes.byref(address), ctypes.c_size_t(1))
    return address


@functools.cache
def _keep_a_page_mapped(_ordinal: int) -> None:
    _allocate_a_byte()


def _wait_for_the_gpu(ordinal: int) -> None:
    """Freeing memory waits for every stream. So does cuCtxSynchronize, but it breaks captures."""
    _keep_a_page_mapped(ordinal)
    _call("cuMemFree_v2", _allocate_a_byte())


def wait_for(address: int, stream: int | None) -> None:
    """Waits for the array's stream, or for its whole GPU if it names none, as PyTorch's do not."""
    ordinal, device, context = ctypes.c_int(), ctypes.c_int(), ctypes.c_void_p()
    attribute = _POINTER_ATTRIBUTE_DEVICE_ORDINAL
    _call("cuPointerGetAttribute", ctypes.byref(ordinal), attribute, ctypes.c_uint64(address))
    _call("cuDeviceGet", ctypes.byref(device), ordinal)
    _call("cuDevicePrimaryCtxRetain", ctypes.byref(context), device)
    try:
        _call("cuCtxPushCurrent_v2", context)
        try:
            with _beside_captures():
                if stream is None:
                    _wait_for_the_gpu(ordinal.value)
                else:
                    _call("cuStreamSynchronize", ctypes.c_void_p(stream))
        finally:
            _call("cuCtxPopCurrent_v2", ctypes.byref(context))
    finally:
        _call("cuDevicePrimaryCtxRelease_v2", device)
