"""Arrow columns as ids and weights, by the command line's rules, for the same bits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NoReturn, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .._errors import InvalidArgumentError
from .._renumber import Strings

_TEXT = pa.string(), pa.large_string(), pa.string_view()
_BYTES = pa.binary(), pa.large_binary(), pa.binary_view()


def _is_bytes(kind: Any) -> bool:
    return kind in _BYTES or pa.types.is_fixed_size_binary(kind)


def _is_number(kind: Any) -> bool:
    return any(
        test(kind) for test in (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    )


@dataclass(frozen=True)
class Column:
    """Values without nulls or dictionaries, and what the caller calls them."""

    name: str
    values: Any

    @classmethod
    def read(cls, name: str, given: Any) -> Self:
        try:
            values = pa.chunked_array(given if hasattr(given, "__arrow_c_stream__") else [given])
        except (pa.ArrowException, OverflowError) as failure:
            raise InvalidArgumentError(f"{name} has no one type: {failure.args[0]}") from None
        if pa.types.is_dictionary(values.type):
            inner = values.type.value_type
            inner = pa.large_string() if inner in _TEXT else inner  # Arrow cannot gather views
            values = values.cast(pa.dictionary(pa.int64(), inner)).cast(inner)
        column = cls(name, values)
        column.refuse_any(pc.is_null(values, nan_is_null=True), "is missing; drop or fill it")
        return column

    def refuse_any(self, faulty: Any, cause: str) -> None:
        if (row := pc.index(faulty, True).as_py()) >= 0:
            value = self.values[row].as_py()
            raise InvalidArgumentError(f"{self.name}, row {row}: {value!r} {cause}")

    def refuse_type(self, wanted: str) -> NoReturn:
        raise InvalidArgumentError(f"{self.name} holds {self.values.type}, but {wanted}")

    def ids(self) -> Any:
        """As int64 if they are numbers that fit, otherwise as bytes."""
        values, kind = self.values, self.values.type
        if len(values) == 0:
            return pa.chunked_array([], pa.int64())
        if pa.types.is_floating(kind):  # pandas stores integers so once one was missing
            values = values.cast(pa.float64())
            inexact = pc.not_equal(values, pc.trunc(values))
            too_large = pc.greater_equal(pc.abs(values), 2.0**53)
            self.refuse_any(pc.or_(inexact, too_large), "is a float and no exact integer")
        if _is_number(kind):
            try:
                return values.cast(pa.int64())
            except pa.ArrowInvalid:
                return _as_bytes(values)
        if kind not in _TEXT and not _is_bytes(kind):
            self.refuse_type("ids are integers, text or bytes")
        values = values.cast(pa.large_binary())
        self.refuse_any(pc.equal(pc.binary_length(values), 0), "is empty; drop or fill it")
        return values

    def weights(self) -> NDArray[Any]:
        """As uint64 if they are integers that fit, otherwise as float64."""
        values, kind = self.values, self.values.type
        if len(values) == 0:
            return np.empty(0, np.uint64)
        if not _is_number(kind) and kind != pa.bool_():
            self.refuse_type("weights are numbers")
        # Through text, a decimal is rounded once.
        exact = values.cast(pa.large_string()) if pa.types.is_decimal(kind) else values
        doubles = exact.cast(pa.float64(), safe=False)
        self.refuse_any(pc.less(doubles, 0), "is a negative weight")
        self.refuse_any(pc.is_inf(doubles), "is no finite weight")
        try:
            values = doubles if pa.types.is_floating(kind) else values.cast(pa.uint64())
        except pa.ArrowInvalid:
            values = doubles
        return np.asarray(values)


def _as_bytes(values: Any) -> Any:
    if _is_number(values.type):
        values = values.cast(pa.large_string())
    return values.cast(pa.large_binary())


def _as_integers(values: Any) -> Any | None:
    """None unless each is an int64 as printing spells it: not "007", "+7" or "-0"."""
    if values.type == pa.int64():
        return values
    try:
        values[:1].cast(pa.int64())  # a failing cast reads on to the end
        integers = values.cast(pa.int64())
    except pa.ArrowInvalid:
        return None
    return integers if _as_bytes(integers).equals(values) else None


def as_strings(values: Any) -> Strings:
    packed = values.cast(pa.large_binary())
    packed = packed.chunk(0) if packed.num_chunks == 1 else packed.combine_chunks()
    _, offsets, data = packed.buffers()
    ends = np.frombuffer(offsets, np.int64)[packed.offset :][: len(packed) + 1]
    return Strings(ends, np.frombuffer(data, np.uint8))


def strings_or_array(name: str, given: Any) -> Strings | NDArray[Any]:
    values = Column.read(name, given).values
    is_text = values.type in _TEXT or _is_bytes(values.type)
    return as_strings(values) if is_text else np.asarray(values)


def library_ids(columns: Sequence[Column]) -> list[NDArray[np.int64] | Strings]:
    """All as integers if all are, otherwise all as bytes."""
    ids = [column.ids() for column in columns]
    integers = [_as_integers(each) for each in ids]
    if all(each is not None for each in integers):
        return [np.asarray(each) for each in integers]
    return [as_strings(_as_bytes(each)) for each in ids]


def callers_ids(ids: NDArray[np.int64] | Strings, columns: Sequence[Column]) -> Any:
    """The library's ids in the columns' type, or in one that holds all of theirs."""
    if isinstance(ids, Strings):
        buffers = [None, pa.py_buffer(ids.offsets), pa.py_buffer(ids.data)]
        values = pa.Array.from_buffers(pa.large_binary(), len(ids), buffers)
    else:
        values = pa.array(ids)
    kinds = [each.values.type for each in columns if len(each.values)] or [columns[0].values.type]
    if kinds[0] == pa.null():
        return values
    if len(set(kinds)) == 1:
        wanted = kinds[0]
    elif all(map(_is_number, kinds)) and values.type == pa.int64():
        wanted = pa.int64()
    else:
        wanted = pa.large_binary() if any(map(_is_bytes, kinds)) else pa.large_string()
    if _is_number(wanted) != _is_number(values.type):
        values = values.cast(pa.large_string())
    return values.cast(wanted)
