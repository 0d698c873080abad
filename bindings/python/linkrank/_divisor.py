"""Division by a fixed divisor."""

import ctypes

from . import _abi as abi
from ._arrays import DTYPES, Input, Output, owners, reading, results
from ._context import Context
from ._library import call, integer


def divide(
    context: Context, numerators: Input, divisor: int, *, out: tuple[Output, Output] | None = None
) -> tuple[Output, ...]:
    """Quotients and remainders as C's / and % give them: rounded towards zero, unlike divmod."""
    view = reading(numerators, "numerators")
    made = results(out, *[(view.length, DTYPES[view.type])] * 2)
    if view.type in (abi.LINKRANK_INT32, abi.LINKRANK_INT64):
        name, divisor = "linkrank_divisor_signed", integer(divisor, "divisor", ctypes.c_int64)
    else:
        name, divisor = "linkrank_divisor_unsigned", integer(divisor, "divisor")
    call(name, Context._checked(context), divisor, view, *made)
    return owners(made)
