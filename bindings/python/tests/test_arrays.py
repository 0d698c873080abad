import tracemalloc

import numpy as np
import pytest

import linkrank

VALUES = np.array([3, 2, 1], np.int64)


def records():
    packed = np.zeros(3, [("flag", "u1"), ("value", "i8")])
    packed["value"] = VALUES
    return packed["value"]


HOST_ARRAYS = {
    "uint8": VALUES.astype(np.uint8),
    "int16": VALUES.astype(np.int16),
    "big-endian": VALUES.astype(">i8"),
    "reversed": np.arange(1, 4)[::-1],
    "strided": np.repeat(VALUES, 2)[::2],
    "broadcast": np.broadcast_to(np.int64(7), 3),
    "unaligned": records(),
    "range": range(3, 0, -1),
    "huge": [1, 2**63, 2**64 - 1],
}


@pytest.mark.parametrize("values", HOST_ARRAYS.values(), ids=HOST_ARRAYS)
def test_any_host_array_keeps_its_values(cpu, values):
    assert linkrank.divide(cpu, values, 1)[0].tolist() == [int(value) for value in values]


def test_columns_are_read_in_place(cpu):
    links = np.zeros((2**18, 2), np.int64)
    tracemalloc.start()
    linkrank.Graph(cpu, links[:, 0], links[:, 1])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2**16


def test_outputs_can_be_brought_or_left_out(cpu):
    table = np.zeros((3, 2), np.int64)
    column = table[:, 1]
    quotients, remainders = linkrank.divide(cpu, VALUES, 2, out=(None, column))
    assert quotients is None
    assert remainders is column
    assert table.tolist() == [[0, 1], [0, 0], [0, 1]]


@pytest.mark.parametrize(
    ("values", "out", "cause"),
    [
        (np.zeros((2, 2), int), None, r"shape is \(2, 2\)"),
        (np.zeros(2, complex), None, "complex128"),
        (np.ma.array([1, 2], mask=[0, 1]), None, "masked"),
        (np.array([True, False]), None, "flatnonzero"),
        ([np.int64(-1), np.uint64(5)], None, "negative"),
        (VALUES, ([0, 0, 0], None), "not list"),
        (VALUES, (np.frombuffer(bytes(24), np.int64), None), "read-only"),
        (VALUES, (np.zeros(3, np.int64)[::-1], None), "reversed"),
        (VALUES, (None,), "2 arrays"),
    ],
)
def test_unusable_arrays_are_named(cpu, values, out, cause):
    with pytest.raises(linkrank.InvalidArgumentError, match=cause):
        linkrank.divide(cpu, values, 2, out=out)
