"""Ids to dense numbers and back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, Self, TypeAlias, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _abi as abi
from ._arrays import DTYPES, Input, Output, Table, reading, reading_bytes, result, results
from ._context import Context, Progress
from ._errors import InvalidArgumentError
from ._library import Handle, call, code_of
from ._snapshots import Storable

IdOrder: TypeAlias = Literal["ascending", "first_appearance"]

_ORDERS: dict[IdOrder, int] = {
    "ascending": abi.LINKRANK_ASCENDING,
    "first_appearance": abi.LINKRANK_FIRST_APPEARANCE,
}


@dataclass(frozen=True, eq=False)
class Strings(Sequence[str]):
    """Byte strings as Arrow keeps them: string i is data[offsets[i]:offsets[i + 1]].

    As a sequence it gives text. `tolist` gives bytes.
    """

    offsets: Any
    data: Any

    @classmethod
    def encode(cls, ids: Sequence[str | bytes]) -> Self:
        """Packs strings, with text as UTF-8."""
        ids = list(ids)
        if not all(isinstance(each, str | bytes) for each in ids):
            raise InvalidArgumentError("ids must be all strings, or all integers of one type")
        encoded = [each.encode() if isinstance(each, str) else each for each in ids]
        offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
        return cls(offsets, np.frombuffer(b"".join(encoded), np.uint8))

    def __len__(self) -> int:
        return max(len(self.offsets) - 1, 0)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        at = range(len(self))[index]
        if isinstance(at, range):
            return [self[each] for each in at]
        return bytes(self.data[self.offsets[at] : self.offsets[at + 1]]).decode()

    def __iter__(self) -> Iterator[str]:
        return iter(self.decode())

    def tolist(self) -> list[bytes]:
        data = bytes(self.data)
        return [data[begin:end] for begin, end in pairwise(self.offsets.tolist())]

    def decode(self) -> list[str]:
        return [each.decode() for each in self.tolist()]


Ids: TypeAlias = Input | Sequence[str | bytes] | Strings


def _are_strings(ids: Any) -> bool:
    if isinstance(ids, Sequence):
        return any(isinstance(each, str | bytes) for each in ids)
    return getattr(getattr(ids, "dtype", None), "kind", None) in ("O", "S", "T", "U")


def _from_arrow(ids: Any, name: str) -> Any:
    """Text is read where it lies, and anything else goes the way of an array."""
    if getattr(getattr(ids, "dtype", None), "kind", None) in ("i", "u", "f", "b"):
        return ids
    from ._tables.columns import strings_or_array

    return strings_or_array(name, ids)


class _Column(abi.linkrank_ids):
    """A linkrank_ids that keeps its memory alive."""

    def __init__(
        self, ids: Any, name: str, dtype: np.dtype[Any] | None = None, *, sought: bool = False
    ) -> None:
        if isinstance(ids, str | bytes):
            raise InvalidArgumentError(f"{name} must be a list of ids, not one string")
        if getattr(getattr(ids, "dtype", None), "kind", None) == "S":
            raise InvalidArgumentError(
                f"{name} has fixed-width bytes, whose trailing zeros NumPy drops; "
                "pass a list of bytes, or Strings"
            )
        if hasattr(ids, "__arrow_c_stream__") or hasattr(ids, "__arrow_c_array__"):
            ids = _from_arrow(ids, name)
        # A list has no type of its own, so it takes that of the map's ids.
        listed = isinstance(ids, Sequence) and dtype is not None
        if isinstance(ids, Strings):
            pass
        elif _are_strings(ids) or (listed and dtype == np.uint8):
            ids = Strings.encode(ids)
        elif listed and all(isinstance(each, int) for each in ids):
            if sought:  # an id that the map's type cannot hold is merely unknown
                dtype = np.dtype(np.uint64 if max(ids, default=0) >= 2**63 else np.int64)
            limits = np.iinfo(str(dtype))
            if strays := [each for each in ids if not limits.min <= each <= limits.max]:
                raise InvalidArgumentError(f"{name} holds {strays[0]}, which does not fit {dtype}")
            ids = np.array(ids, dtype)
        if isinstance(ids, Strings):
            self.views = [reading(ids.offsets, name), reading_bytes(ids.data, name)]
        else:
            self.views = [reading(ids, name)]
        self.count = max(self.views[0].length - isinstance(ids, Strings), 0)
        super().__init__(*self.views)


def _columns(sources: Any, targets: Any, dtype: np.dtype[Any] | None) -> tuple[_Column, _Column]:
    # Empty lists must not decide the type of a map's ids.
    if all(
        ids is None or (isinstance(ids, list | tuple) and not ids) for ids in (sources, targets)
    ):
        sources = targets = None
    return _Column(sources, "sources", dtype), _Column(targets, "targets", dtype)


class IdMap(Storable):
    """An immutable two-way map between ids and the numbers 0 to len - 1, made by `renumber`."""

    _destroy = "linkrank_id_map_destroy"
    _save, _load = "linkrank_id_map_save", "linkrank_id_map_load"

    def __len__(self) -> int:
        return int(self._info("linkrank_id_map_get_info", abi.linkrank_id_map_info).count)

    @property
    def dtype(self) -> np.dtype[Any] | None:
        """The type of the ids: uint8 for strings, and None before there are any."""
        return DTYPES.get(self._info("linkrank_id_map_get_info", abi.linkrank_id_map_info).type)

    def _describe(self) -> str:
        return f"count={len(self)}, type={'strings' if self.dtype == np.uint8 else self.dtype}"

    def extend(
        self,
        sources: Ids,
        targets: Ids | None = None,
        *,
        order: IdOrder = "ascending",
        dtype: DTypeLike = np.uint32,
        out: tuple[Output, Output] | None = None,
        progress: Progress | None = None,
    ) -> tuple[Output, Output, "IdMap"]:
        """`renumber`, on top of this map: its ids keep their numbers, and new ones follow."""
        columns = _columns(sources, targets, self.dtype)
        return _number("linkrank_renumber_extend", self, columns, order, dtype, out, progress)

    def numbers(self, ids: Ids, *, out: Output | None = None) -> Output:
        """Each id's number, or -1."""
        column = _Column(ids, "ids", self.dtype, sought=True)
        numbers = result(out, column.count, np.int64)
        call("linkrank_id_map_numbers", self, column, numbers)
        return numbers.owner

    def ids(self, numbers: Input | None = None) -> NDArray[Any] | Strings:
        """The ids of `numbers`, or of all numbers in order."""
        asked = reading(numbers, "numbers")
        if self.dtype is None and asked.length == 0:
            return np.empty(0, np.int64)
        with Table._made_by("linkrank_id_map_ids", self, asked) as table:
            if self.dtype == np.uint8:
                return Strings(table.column(0), table.column(1))
            return table.column(0)


def renumber(
    context: Context,
    sources: Ids,
    targets: Ids | None = None,
    *,
    order: IdOrder = "ascending",
    dtype: DTypeLike = np.uint32,
    out: tuple[Output, Output] | None = None,
    progress: Progress | None = None,
) -> tuple[Output, Output, IdMap]:
    """Numbers the ids of links, or of one column. Returns both columns' numbers, and the map.

    Ranks depend on the numbering. Only numbering all ids at once, ascending, does not depend on the
    order of the links.
    """
    Context._checked(context)
    columns = _columns(sources, targets, None)
    return _number("linkrank_renumber", context, columns, order, dtype, out, progress)


def _number(
    name: str,
    base: Handle,
    columns: tuple[_Column, _Column],
    order: IdOrder,
    dtype: DTypeLike,
    out: tuple[Output, Output] | None,
    progress: Progress | None,
) -> tuple[Output, Output, IdMap]:
    numbers = results(out, *((column.count, dtype) for column in columns))
    code = code_of(_ORDERS, order, "order")
    watcher = Progress._unless_few(progress, columns[0].count + columns[1].count)
    made = IdMap._made_by(name, base, code, *columns, *numbers, watcher)
    return numbers[0].owner, numbers[1].owner, made
