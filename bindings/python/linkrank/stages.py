"""The stages of a "cyber" ranking, one at a time.

They work on lists as go-cyber keeps them: one count for each vertex, and the vertices' entries one
after another. Adjacent in-links from one source make a pair, and the order given is kept.
"""

import ctypes

import numpy as np

from ._arrays import Input, Output, View, owners, reading, result, results
from ._context import Context
from ._library import call

__all__ = ["iterate", "largest_difference", "out_stakes", "pair_counts", "pairs", "starts"]


def _views(**arrays: Input) -> list[View]:
    return [reading(array, name) for name, array in arrays.items()]


def starts(context: Context, counts: Input, *, out: Output | None = None) -> tuple[Output, int]:
    """Where each vertex's entries start, and their total."""
    view, total = reading(counts, "counts"), ctypes.c_uint64()
    made = result(out, view.length, np.uint64)
    call("linkrank_stage_starts", Context._checked(context), view, made, total)
    return made.owner, total.value


def out_stakes(
    context: Context,
    out_counts: Input,
    out_accounts: Input,
    stakes: Input,
    *,
    out: Output | None = None,
) -> Output:
    """Each vertex's total stake over its out-links. Stakes are per link."""
    views = _views(out_counts=out_counts, out_accounts=out_accounts, stakes=stakes)
    made = result(out, views[0].length, np.uint64)
    call("linkrank_stage_out_stakes", Context._checked(context), *views, made)
    return made.owner


def pair_counts(
    context: Context, in_counts: Input, in_sources: Input, *, out: Output | None = None
) -> Output:
    """Each vertex's number of pairs."""
    views = _views(in_counts=in_counts, in_sources=in_sources)
    made = result(out, views[0].length, np.uint64)
    call("linkrank_stage_pair_counts", Context._checked(context), *views, made)
    return made.owner


def pairs(
    context: Context,
    in_counts: Input,
    in_sources: Input,
    in_accounts: Input,
    stakes: Input,
    out_stakes: Input,
    *,
    out: tuple[Output, Output] | None = None,
) -> tuple[Output, ...]:
    """Each pair's source, and its weight: its stake over the source's out-stake."""
    views = _views(in_counts=in_counts, in_sources=in_sources, in_accounts=in_accounts)
    views += _views(stakes=stakes, out_stakes=out_stakes)
    count = int(pair_counts(context, in_counts, in_sources).sum()) if out is None else 0
    made = results(out, (count, np.uint32), (count, np.float64))
    call("linkrank_stage_pairs", Context._checked(context), *views, *made)
    return owners(made)


def iterate(
    context: Context,
    pair_counts: Input,
    pair_sources: Input,
    pair_weights: Input,
    damping: float,
    ranks: Input,
    *,
    out: Output | None = None,
) -> Output:
    """The ranks after one more iteration."""
    views = _views(pair_counts=pair_counts, pair_sources=pair_sources)
    views.append(reading(pair_weights, "pair_weights", np.float64))
    before = reading(ranks, "ranks", np.float64)
    made = result(out, before.length, np.float64)
    call("linkrank_stage_iterate", Context._checked(context), *views, damping, before, made)
    return made.owner


def largest_difference(context: Context, a: Input, b: Input) -> float:
    """The largest absolute difference of two vectors."""
    views, difference = (reading(a, "a", "f8"), reading(b, "b", "f8")), ctypes.c_double()
    call("linkrank_stage_largest_difference", Context._checked(context), *views, difference)
    return difference.value
