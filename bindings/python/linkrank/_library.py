"""Loading the library, calling it, and owning its handles."""

import ctypes
import functools
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from . import _abi as abi
from ._errors import BY_STATUS, Error, InvalidArgumentError
from ._signals import cancelled_by_ctrl_c, ctrl_c_raises

SONAME = f"liblinkrank.so.{abi.LINKRANK_VERSION_MAJOR}"

Name = TypeVar("Name", bound=str)
Struct = TypeVar("Struct", bound=ctypes.Structure)


def _load() -> ctypes.CDLL:
    beside = Path(__file__).with_name(SONAME)
    path = os.environ.get("LINKRANK_LIBRARY") or (str(beside) if beside.exists() else SONAME)
    try:
        library = ctypes.CDLL(path)
        found = library.linkrank_version()
    except (OSError, AttributeError) as failure:
        raise ImportError(f"{failure}; set LINKRANK_LIBRARY to the path of {SONAME}") from None
    major, minor = found // 1_000_000, found // 1000 % 1000
    if major != abi.LINKRANK_VERSION_MAJOR or minor < abi.LINKRANK_VERSION_MINOR:
        raise ImportError(
            f"{path} is version {major}.{minor}, but this package is made for "
            f"{abi.LINKRANK_VERSION_MAJOR}.{abi.LINKRANK_VERSION_MINOR}"
        )
    return library


_LIBRARY = _load()


@functools.cache
def function(name: str) -> Callable[..., Any]:
    found = _LIBRARY[name]
    found.restype, *parameters = abi.FUNCTIONS[name]
    found.argtypes = parameters
    return found


def version() -> tuple[int, int, int]:
    """The loaded library's major, minor and patch version."""
    number = function("linkrank_version")()
    return number // 1_000_000, number // 1000 % 1000, number % 1000


class Unwatched:
    """Stands for a `Progress` that the caller did not give."""


def call(name: str, *arguments: object) -> None:
    """Calls a function that can fail. Other Python threads run meanwhile."""
    if isinstance(arguments[-1], Owned) and isinstance(arguments[0], Handle):
        arguments[-1].origin = arguments[0]._pointer.origin
    error = abi.linkrank_error()
    if Unwatched in map(type, arguments):
        status = _call_watched(name, arguments, error)
    else:
        status = _call_plainly(name, arguments, error)
    if status != abi.LINKRANK_OK:
        raise _exception_for(error)


def _call_plainly(name: str, arguments: Iterable[object], error: abi.linkrank_error) -> Any:
    # A pointer in a variable would live on in a traceback, and `close` would release nothing.
    return function(name)(*[a._pointer if isinstance(a, Handle) else a for a in arguments], error)


def _call_watched(name: str, arguments: Sequence[Any], error: abi.linkrank_error) -> Any:
    def run(progress: object) -> Any:
        given = (progress if isinstance(each, Unwatched) else each for each in arguments)
        return _call_plainly(name, given, error)

    # In a group, a launcher stops the processes, and a cancellation may be another's.
    if not ctrl_c_raises() or getattr(arguments[0]._pointer.origin, "group", None) is not None:
        return run(None)
    status = abi.LINKRANK_CANCELLED
    # Ctrl-C raises KeyboardInterrupt. Without that, it was an earlier call's that came late.
    while status == abi.LINKRANK_CANCELLED:
        progress = Owned(function("linkrank_progress_destroy"))
        call("linkrank_progress_create", progress)
        status = cancelled_by_ctrl_c(run, progress, function("linkrank_progress_cancel"))
    return status


def _exception_for(error: abi.linkrank_error) -> Error:
    exception = BY_STATUS.get(error.status, Error)(text(error.message))
    if (vertex := function("linkrank_error_vertex")(error)) >= 0:
        exception.vertex = vertex
    return exception


def text(raw: bytes) -> str:
    return raw.decode(errors="replace")


def sized(struct: type[Struct]) -> Struct:
    return struct(size=ctypes.sizeof(struct))


def defaults(struct: type[Struct], init: str, *arguments: object) -> Struct:
    options = struct()
    function(init)(options, ctypes.sizeof(options), *arguments)
    return options


def integer(value: int, name: str, ctype: Any = ctypes.c_uint64) -> int:
    """Refuses a value that ctypes would wrap around in silence."""
    value = operator.index(value)
    if ctype(value).value != value:
        raise InvalidArgumentError(f"{name} is {value}, which is out of range")
    return value


def code_of(choices: Mapping[Name, int], choice: Name, name: str) -> int:
    if choice not in choices:
        raise InvalidArgumentError(f"{name} is {choice!r} but must be one of {list(choices)}")
    return choices[choice]


def name_of(choices: Mapping[Name, int], code: int) -> Name:
    return next(name for name, value in choices.items() if value == code)


class Owned(ctypes.c_void_p):
    """A pointer that destroys its handle. A running call holds a reference, and so delays that."""

    origin: Any = None  # describes its context

    def __init__(self, destroy: Callable[..., Any]) -> None:
        self.destroy, self.process = destroy, os.getpid()

    def __del__(self, getpid: Callable[[], int] = os.getpid) -> None:  # `os` may be gone at exit
        # A forked child has none of the threads or the GPU that destroying would wait for.
        if self.process == getpid():
            self.destroy(self.value)


class Handle:
    """Memory of the library's, released by `close`, by a `with` block or as garbage."""

    _destroy: ClassVar[str]
    _owned: Owned | None = None

    def _receiver(self) -> Owned:
        """The pointer for a call to fill."""
        self._owned = Owned(function(self._destroy))
        return self._owned

    @classmethod
    def _made_by(cls, name: str, *arguments: object) -> Self:
        made = cls.__new__(cls)
        call(name, *arguments, made._receiver())
        return made

    @classmethod
    def _checked(cls, handle: object) -> Self:
        """To C, a handle of the wrong class would look like any other."""
        if not isinstance(handle, cls):
            raise TypeError(f"expected a {cls.__name__}, not {type(handle).__name__}")
        return handle

    @classmethod
    def _optional(cls, handle: object) -> Any:
        return None if handle is None else cls._checked(handle)

    @property
    def _pointer(self) -> Owned:
        owned = self._owned
        if owned is None:
            raise InvalidArgumentError(f"this {type(self).__name__} is closed")
        if owned.process != os.getpid():
            raise InvalidArgumentError(f"this {type(self).__name__} was made before a fork")
        return owned

    def _info(self, name: str, struct: type[Struct]) -> Struct:
        info = sized(struct)
        call(name, self, info)
        return info

    def close(self) -> None:
        """Releases the memory once running calls have ended. Closing again does nothing."""
        self._owned = None

    def _describe(self) -> str:
        fields = vars(info).items() if (info := getattr(self, "info", None)) else ()
        shown = {key: value.hex() if isinstance(value, bytes) else value for key, value in fields}
        return ", ".join(f"{key}={value!r}" for key, value in shown.items() if value != "")

    def __repr__(self) -> str:
        usable = self._owned is not None and self._owned.process == os.getpid()
        return f"<linkrank.{type(self).__name__} {self._describe() if usable else 'closed'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be pickled or copied; make it again")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
