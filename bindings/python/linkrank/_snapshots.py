"""Saving handles, and loading them again."""

import ctypes
import io
import os
from collections.abc import Callable
from typing import Any, ClassVar, Protocol, Self, TypeAlias

from . import _abi as abi
from ._context import Context, Origin, Progress
from ._errors import InvalidArgumentError, StorageError
from ._library import Handle, call, sized
from ._waiting import interruptibly

Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Writable(Protocol):
    def write(self, data: bytes, /) -> int | None: ...


def _write(file: Writable, address: int, length: int) -> int:
    written = file.write(ctypes.string_at(address, length))
    return length if written is None else int(written)


def _read(file: Readable, address: int, length: int) -> int:
    data = file.read(length)
    if not isinstance(data, bytes | bytearray):
        raise TypeError(f"a snapshot is bytes, but the file gave {type(data).__name__}")
    ctypes.memmove(address, bytes(data), min(len(data), length))
    return len(data)


def _transfer(
    file: Any,
    move: Callable[[Any, int, int], int],
    progress: Progress | None,
    work: Callable[[abi.linkrank_stream, Progress | None], None],
) -> None:
    stream = sized(abi.linkrank_stream)
    if isinstance(file, str | bytes | os.PathLike):
        path = os.fsencode(file)
        if b"\0" in path:
            raise InvalidArgumentError("the path holds a zero byte")
        if move is _read:
            os.stat(file)  # noqa: PTH116 - for FileNotFoundError and its kin
        stream.path = path
        work(stream, Progress._optional(progress))
        return

    failures: list[BaseException] = []

    def callback(_user: int, address: int, length: int) -> int:
        try:
            return move(file, address, length)
        except BaseException as failure:
            failures.append(failure)
            return -1

    stream.read, stream.write = abi.linkrank_reader(callback), abi.linkrank_writer(callback)
    try:
        # On the main thread Ctrl-C could strike as a callback starts, where ctypes would drop it.
        given = None if progress is None else Progress._checked(progress)
        interruptibly(lambda own: work(stream, own), progress=given)
    except StorageError:
        if not failures:
            raise
    if failures:
        raise failures.pop()


class Storable(Handle):
    """A handle that has snapshots. Equal content gives equal bytes, on any device. It pickles."""

    _save: ClassVar[str]
    _load: ClassVar[str]

    def save(self, file: Path | Writable, *, progress: Progress | None = None) -> None:
        """Writes a snapshot to a binary file object, or replaces a path whole or not at all."""
        _transfer(file, _write, progress, lambda *rest: call(self._save, self, *rest))

    @classmethod
    def load(
        cls, context: Context, file: Path | Readable, *, progress: Progress | None = None
    ) -> Self:
        """Reads a snapshot, and nothing after it. An unsound one is an InvalidArgumentError."""
        made, own = cls.__new__(cls), Context._checked(context)
        _transfer(
            file, _read, progress, lambda *rest: call(cls._load, own, *rest, made._receiver())
        )
        return made

    @property
    def context(self) -> Context:
        """The context that it belongs to, as after unpickling."""
        origin: Origin = self._pointer.origin
        return origin.context()

    def __reduce__(self) -> tuple[Any, ...]:
        self.save(file := io.BytesIO())
        return self._unpickle, (self._pointer.origin, file.getvalue())

    @classmethod
    def _unpickle(cls, origin: Origin, snapshot: bytes) -> Self:
        return cls.load(origin.context(), io.BytesIO(snapshot))
