"""The library's statuses, as exceptions."""

from . import _abi as abi


class Error(Exception):
    """A call failed. It changed no handle."""

    vertex: int | None = None
    """The vertex that the failure is about, such as one whose weights overflow."""


class InvalidArgumentError(Error, ValueError):
    """An argument is out of range, of the wrong type or length, or closed."""


class IntegerOverflowError(Error, OverflowError):
    """A total, a count or an output value does not fit its type."""


class OutOfMemoryError(Error, MemoryError):
    """The machine's memory, or the context's limit, is too small."""


class NoGpuError(Error):
    """A GPU was demanded and none can be used."""


class DeviceLostError(Error):
    """The GPU failed, and what it held cannot be read."""


class CancelledError(Error):
    """The call's `Progress` was cancelled."""


class InternalError(Error):
    """A fault of the library, or of the machine's arithmetic."""


class StorageError(Error, OSError):
    """A snapshot's path cannot be read or written."""


BY_STATUS: dict[int, type[Error]] = {
    abi.LINKRANK_INVALID_ARGUMENT: InvalidArgumentError,
    abi.LINKRANK_OVERFLOW: IntegerOverflowError,
    abi.LINKRANK_OUT_OF_MEMORY: OutOfMemoryError,
    abi.LINKRANK_NO_GPU: NoGpuError,
    abi.LINKRANK_DEVICE_LOST: DeviceLostError,
    abi.LINKRANK_CANCELLED: CancelledError,
    abi.LINKRANK_INTERNAL_ERROR: InternalError,
    abi.LINKRANK_IO_ERROR: StorageError,
}


class NotConvergedWarning(RuntimeWarning):
    """The cap on iterations stopped a ranking."""
