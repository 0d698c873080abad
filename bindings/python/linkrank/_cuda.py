"""Waiting for whoever is still writing a GPU array, as the library requires of its callers."""

import ctypes
import functools

from ._errors import InvalidArgumentError, NoGpuError

_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9


@functools.cache
def _driver() -> ctypes.CDLL:
    try:
        return ctypes.CDLL("libcuda.so.1")
    except OSError as failure:
        raise NoGpuError(f"a GPU array was passed, but there is no driver: {failure}") from None


def _call(name: str, *arguments: object) -> None:
    status = _driver()[name](*arguments)
    if status != 0:
        raise InvalidArgumentError(f"cannot wait for a GPU array: {name} gave CUDA error {status}")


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
            if stream is None:
                _call("cuCtxSynchronize")
            else:
                _call("cuStreamSynchronize", ctypes.c_void_p(stream))
        finally:
            _call("cuCtxPopCurrent_v2", ctypes.byref(context))
    finally:
        _call("cuDevicePrimaryCtxRelease_v2", device)
