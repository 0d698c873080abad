"""Contexts, and watching or cancelling their long calls."""

import ctypes
import os
import uuid
import weakref
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _abi as abi
from ._errors import Error
from ._library import (
    Handle,
    Owned,
    Unwatched,
    call,
    code_of,
    defaults,
    function,
    integer,
    name_of,
    text,
)
from ._mpi import table_of

Device: TypeAlias = Literal["auto", "cpu", "gpu"]
Phase: TypeAlias = Literal[
    "idle", "renumber", "build", "weigh", "iterate", "hash", "entropy", "save", "load"
]

DEVICES: dict[Device, int] = {
    "auto": abi.LINKRANK_AUTO,
    "cpu": abi.LINKRANK_CPU,
    "gpu": abi.LINKRANK_GPU,
}
_PHASES: dict[int, Phase] = {
    abi.LINKRANK_PHASE_IDLE: "idle",
    abi.LINKRANK_PHASE_RENUMBER: "renumber",
    abi.LINKRANK_PHASE_BUILD: "build",
    abi.LINKRANK_PHASE_WEIGH: "weigh",
    abi.LINKRANK_PHASE_ITERATE: "iterate",
    abi.LINKRANK_PHASE_HASH: "hash",
    abi.LINKRANK_PHASE_ENTROPY: "entropy",
    abi.LINKRANK_PHASE_SAVE: "save",
    abi.LINKRANK_PHASE_LOAD: "load",
}


@dataclass(frozen=True, kw_only=True)
class ContextInfo:
    device: Device  # where the next call starts
    threads: int
    host_bytes: int
    host_peak_bytes: int
    gpu_bytes: int
    gpu_peak_bytes: int
    gpu_name: str
    reason: str  # why "auto" uses the CPU
    host_memory_limit: int = 0  # the lowest of the option and the machine's


@dataclass(eq=False)
class Origin:
    """Leads from a handle, or its pickle, back to its context, whose handles all share it."""

    name: uuid.UUID
    device: Device
    options: dict[str, int]
    pointer: Owned  # no cost: those handles keep the context alive in the library anyway
    group: abi.linkrank_group | None = None

    def context(self) -> "Context":
        context = Context.__new__(Context)
        context._owned = Owned(lambda _: None)
        context._owned.value, context._owned.origin = self.pointer.value, self
        return context

    def __reduce__(self) -> tuple[Any, ...]:
        if self.group is not None:
            raise TypeError("what belongs to a group cannot be pickled")
        return _origin_named, (self.name, self.device, self.options)


_ORIGINS: weakref.WeakValueDictionary[tuple[int, uuid.UUID], Origin] = weakref.WeakValueDictionary()


def _origin_named(name: uuid.UUID, device: Device, options: dict[str, int]) -> Origin:
    """The one that is alive in this process, or else a new context's."""
    origin = _ORIGINS.get((os.getpid(), name))
    if origin is None:
        raw = defaults(abi.linkrank_context_options, "linkrank_context_options_init")
        raw.device = code_of(DEVICES, device, "device")
        for key, value in options.items():
            setattr(raw, key, value)
        pointer = Owned(function("linkrank_context_destroy"))
        call("linkrank_context_create", raw, pointer)
        origin = _ORIGINS[os.getpid(), name] = Origin(name, device, options, pointer)
    return origin


def _joined(group: abi.linkrank_group, device: Device, options: dict[str, int]) -> Origin:
    pointer = Owned(function("linkrank_context_destroy"))
    try:
        alone = _origin_named(uuid.uuid4(), device, options)
    except Error:
        function("linkrank_context_join")(None, group, pointer, None)  # so that the others fail too
        raise
    call("linkrank_context_join", alone.pointer, group, pointer)
    return Origin(alone.name, device, options, pointer, group)


class Context(Handle):
    """A device, threads and memory pools. It does not survive a fork.

    "auto" uses the GPU while it works and the job fits, and otherwise the CPU; "gpu" fails instead.
    `threads` 0 is one for each core. A limit is in bytes, and 0 is all there is.

    Given an mpi4py `communicator`, all its processes make the context together, and their id maps
    and graphs are spread over them. Use it in a `with` block: then an exception in one process
    fails the others' next call, instead of leaving them waiting.
    """

    def __init__(
        self,
        device: Device = "auto",
        *,
        gpu: int = 0,
        threads: int = 0,
        host_memory_limit: int = 0,
        gpu_memory_limit: int = 0,
        communicator: Any = None,
    ) -> None:
        options = {
            "gpu": integer(gpu, "gpu", ctypes.c_uint32),
            "threads": integer(threads, "threads", ctypes.c_uint32),
            "host_memory_limit": integer(host_memory_limit, "host_memory_limit"),
            "gpu_memory_limit": integer(gpu_memory_limit, "gpu_memory_limit"),
        }
        if communicator is None:
            origin = _origin_named(uuid.uuid4(), device, options)
        else:
            origin = _joined(table_of(communicator), device, options)
        self._owned = origin.context()._owned

    def __exit__(self, *exception: object) -> None:
        if self._owned is not None and self._pointer.origin.group is not None:
            message = "it has left the group" if exception[1] is None else repr(exception[1])
            give_up = function("linkrank_context_give_up")
            while give_up(self._pointer, message.encode(), None) == abi.LINKRANK_CANCELLED:
                pass
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Origin.context, (self._pointer.origin,)

    @property
    def info(self) -> ContextInfo:
        info = self._info("linkrank_context_get_info", abi.linkrank_context_info)
        return ContextInfo(
            device=name_of(DEVICES, info.device),
            threads=info.threads,
            host_bytes=info.host_bytes,
            host_peak_bytes=info.host_peak_bytes,
            gpu_bytes=info.gpu_bytes,
            gpu_peak_bytes=info.gpu_peak_bytes,
            gpu_name=text(info.gpu_name),
            reason=text(info.reason),
            host_memory_limit=info.host_memory_limit,
        )

    def trim(self) -> None:
        """Gives the pools' unused memory back to the system."""
        call("linkrank_context_trim", self)


@dataclass(frozen=True, kw_only=True)
class ProgressInfo:
    phase: Phase | None  # None for one that a later library has added
    iterations: int
    change: float


class Progress(Handle):
    """Passed to a long call, it lets other threads watch and cancel that call."""

    _destroy = "linkrank_progress_destroy"

    def __init__(self) -> None:
        call("linkrank_progress_create", self._receiver())

    @classmethod
    def _optional(cls, handle: object) -> Any:
        return Unwatched() if handle is None else cls._checked(handle)

    @classmethod
    def _unless_few(cls, handle: object, items: int) -> Any:
        """A block's few links or ids take hardly longer than listening for Ctrl-C would."""
        return None if handle is None and items < 2**16 else cls._optional(handle)

    @property
    def info(self) -> ProgressInfo:
        info = self._info("linkrank_progress_get_info", abi.linkrank_progress_info)
        phase = _PHASES.get(info.phase)
        return ProgressInfo(phase=phase, iterations=info.iterations, change=info.change)

    def cancel(self) -> None:
        """Makes running and later calls that were given this object raise CancelledError."""
        function("linkrank_progress_cancel")(self._pointer)
