"""Contexts, and watching or cancelling their long calls."""

import ctypes
from dataclasses import dataclass
from typing import Literal, TypeAlias

from . import _abi as abi
from ._library import Handle, call, code_of, defaults, function, integer, name_of, text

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


class Context(Handle):
    """A device, threads and memory pools. It does not survive a fork.

    "auto" uses the GPU while it works and the job fits, and otherwise the CPU; "gpu" fails instead.
    `threads` 0 is one for each core. A limit is in bytes, and 0 is all there is.
    """

    _destroy = "linkrank_context_destroy"

    def __init__(
        self,
        device: Device = "auto",
        *,
        gpu: int = 0,
        threads: int = 0,
        host_memory_limit: int = 0,
        gpu_memory_limit: int = 0,
    ) -> None:
        options = defaults(abi.linkrank_context_options, "linkrank_context_options_init")
        options.device = code_of(DEVICES, device, "device")
        options.gpu = integer(gpu, "gpu", ctypes.c_uint32)
        options.threads = integer(threads, "threads", ctypes.c_uint32)
        options.host_memory_limit = integer(host_memory_limit, "host_memory_limit")
        options.gpu_memory_limit = integer(gpu_memory_limit, "gpu_memory_limit")
        call("linkrank_context_create", options, self._receiver())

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

    @property
    def info(self) -> ProgressInfo:
        info = self._info("linkrank_progress_get_info", abi.linkrank_progress_info)
        phase = _PHASES.get(info.phase)
        return ProgressInfo(phase=phase, iterations=info.iterations, change=info.change)

    def cancel(self) -> None:
        """Makes running and later calls that were given this object raise CancelledError."""
        function("linkrank_progress_cancel")(self._pointer)
