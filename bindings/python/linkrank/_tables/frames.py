"""Links in a pandas, Polars, PyArrow or DuckDB table, or any other that Narwhals or Arrow takes."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import narwhals as nw
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from .._context import Context, Progress
from .._errors import InvalidArgumentError
from .._links import Links, Numbered
from .._renumber import IdMap, Strings, renumber
from .columns import Column, callers_ids, library_ids


def _joined(ids: Sequence[Any]) -> Any:
    if not isinstance(ids[0], Strings):
        return np.concatenate(ids)
    lengths = np.concatenate([[0], *(np.diff(each.offsets) for each in ids)])
    data = [each.data[each.offsets[0] : each.offsets[-1]] for each in ids]
    return Strings(lengths.cumsum(), np.concatenate(data))


def _text(id: Hashable) -> bytes:
    if isinstance(id, float) and id.is_integer():
        id = int(id)
    return id if isinstance(id, bytes) else str(id).encode()


def _integer(text: bytes) -> int | None:
    if not text.removeprefix(b"-").isdigit() or len(text) > 20:
        return None
    value = int(text)
    return value if b"%d" % value == text and -(2**63) <= value < 2**63 else None


class TableLinks(Links):
    def __init__(
        self, table: Any, source: Any, target: Any, weight: Any, vertices: Iterable[Any] | None
    ) -> None:
        frame = nw.from_native(table, pass_through=True)
        if not isinstance(frame, nw.DataFrame | nw.LazyFrame):
            if not isinstance(table, dict) and not hasattr(table, "__arrow_c_stream__"):
                raise TypeError(
                    "expected a table, a NetworkX graph or a SciPy sparse matrix, "
                    f"not {type(table).__name__}"
                )
            frame = nw.from_native(pa.table(table))
        self._kind, self._lazy = frame.implementation, isinstance(frame, nw.LazyFrame)

        names = {"source": source, "target": target} | (
            {} if weight is None else {"weight": weight}
        )
        known = frame.collect_schema().names() if self._lazy else frame.columns
        for role, name in names.items():
            if name not in known:
                raise InvalidArgumentError(
                    f"there is no column {name!r}; give {role}= one of {known}"
                )
        if isinstance(frame, nw.LazyFrame):
            frame = frame.select(*dict.fromkeys(names.values())).collect(backend="pyarrow")
        columns = [
            Column.read(f"column {name!r}", frame.get_column(name).to_native())
            for name in names.values()
        ]
        self._weights = None if weight is None else columns.pop().weights()
        if vertices is not None:
            if isinstance(vertices, str | bytes):
                raise InvalidArgumentError("vertices must be a list of ids, not one string")
            is_column = hasattr(vertices, "__array__")
            columns.append(Column.read("vertices", vertices if is_column else list(vertices)))
        self._columns = columns

    def number(self, context: Context, progress: Progress) -> Numbered:
        sources, *others = library_ids(self._columns)
        if len(others) == 1:
            sources, targets, self._ids = renumber(context, sources, *others, progress=progress)
        else:
            all_ids = _joined([sources, *others])
            numbers, _, self._ids = renumber(context, all_ids, progress=progress)
            sources, targets, _ = np.split(numbers, [len(sources), 2 * len(sources)])
        return Numbered(sources, targets, self._weights, len(self._ids))

    def id_map(self, context: Context) -> IdMap:
        return self._ids

    def numbers_of(self, ids: Sequence[Hashable]) -> NDArray[np.int64]:
        texts = [_text(each) for each in ids]
        if self._ids.dtype == np.uint8:
            return np.asarray(self._ids.numbers(texts))
        integers = [_integer(text) for text in texts]
        numbers = self._ids.numbers(np.array([each or 0 for each in integers], np.int64))
        return np.where([each is None for each in integers], -1, numbers)

    def id_of(self, vertex: int) -> Hashable:
        found: Hashable = callers_ids(self._ids.ids([vertex]), self._columns)[0].as_py()
        return found

    def result(self, vertices: NDArray[np.uint32], ranks: NDArray[np.float64]) -> Any:
        ids = callers_ids(self._ids.ids(vertices), self._columns)
        table = pa.table({"id": ids, "rank": ranks})
        if self._lazy:
            return nw.from_native(table).lazy(self._kind).to_native()
        return nw.from_arrow(table, backend=self._kind).to_native()
