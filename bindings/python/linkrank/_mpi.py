"""A group's table of calls, from an mpi4py communicator."""

import ctypes
from typing import Any

from . import _abi as abi
from ._library import sized

_PIECE = 1 << 30  # MPI counts in ints


def _pieces(message: abi.linkrank_message) -> list[Any]:
    return [
        (ctypes.c_char * min(_PIECE, message.length - first)).from_address(message.data + first)
        for first in range(0, message.length, _PIECE)
    ]


def table_of(communicator: Any) -> abi.linkrank_group:
    from mpi4py import MPI

    own = communicator.Dup()

    def exchange(_user: int, sends: Any, receives: Any) -> int:
        try:
            MPI.Request.Waitall(
                [
                    post([piece, MPI.BYTE], process)
                    for post, messages in ((own.Irecv, receives), (own.Isend, sends))
                    for process in range(own.size)
                    for piece in _pieces(messages[process])
                ]
            )
        except MPI.Exception:
            return 1
        return 0

    table = sized(abi.linkrank_group)
    table.process, table.processes = own.rank, own.size
    table.exchange = abi.linkrank_exchange(exchange)
    return table
