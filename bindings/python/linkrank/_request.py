"""What to rank with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from . import _abi as abi
from ._arrays import Input, View, reading
from ._context import Context
from ._errors import InvalidArgumentError
from ._library import Handle, call, code_of, defaults, integer

Model: TypeAlias = Literal["pagerank", "cyber", "katz", "eigenvector", "authorities", "hubs"]

MODELS: dict[Model, int] = {
    "pagerank": abi.LINKRANK_PAGERANK,
    "cyber": abi.LINKRANK_CYBER,
    "katz": abi.LINKRANK_KATZ,
    "eigenvector": abi.LINKRANK_EIGENVECTOR,
    "authorities": abi.LINKRANK_AUTHORITIES,
    "hubs": abi.LINKRANK_HUBS,
}
_OWN_PARAMETERS = {"pagerank": "damping", "cyber": "damping", "katz": "alpha"}


@dataclass(frozen=True, eq=False)
class Seeds:
    """Distinct vertices to teleport to. Without weights, each weighs 1."""

    vertices: Input
    weights: Input | None = None

    def _views(self) -> tuple[View, View]:
        return reading(self.vertices, "vertices"), reading(self.weights, "weights", np.float64)


class Request(Handle):
    """A model, its parameters, and copies of its arrays, for any graph of the context. Immutable.

    Damping defaults to 0.85, the tolerance to 1e-9 (0.001 for "cyber") and the cap to 1000.
    Each of an account's links weighs its `stakes_per_link`, as a go-cyber node needs, or an equal
    share of its `stakes_per_account`. `seeds` are for "pagerank" and "katz", and a list of them for
    `rank_batch`. `dangling` says where "pagerank" sends the rank of vertices without out-links.
    `start` is not for "cyber". "katz" has an `alpha`, by default 0.1, in place of a damping;
    "eigenvector", and the "authorities" and "hubs" of HITS, have neither.
    """

    _destroy = "linkrank_request_destroy"

    def __init__(
        self,
        context: Context,
        model: Model = "pagerank",
        *,
        damping: float | None = None,
        alpha: float | None = None,
        tolerance: float | None = None,
        max_iterations: int | None = None,
        stakes_per_link: Input | None = None,
        stakes_per_account: Input | None = None,
        seeds: Seeds | Sequence[Seeds] | None = None,
        dangling: Seeds | None = None,
        start: Input | None = None,
    ) -> None:
        if stakes_per_link is not None and stakes_per_account is not None:
            raise InvalidArgumentError("stakes are per link or per account, not both")
        seed_sets = [seeds] if isinstance(seeds, Seeds) else list(() if seeds is None else seeds)
        if not all(isinstance(each, Seeds) for each in seed_sets):
            raise TypeError("seeds must be a Seeds, such as Seeds([0, 3]), or a list of them")
        if not isinstance(dangling, Seeds | None):
            raise TypeError("dangling must be a Seeds, such as Seeds([0, 3])")

        code = code_of(MODELS, model, "model")
        options = defaults(abi.linkrank_request_options, "linkrank_request_options_init", code)
        for name, value in ("damping", damping), ("alpha", alpha):
            if value is not None and name != _OWN_PARAMETERS.get(model):
                raise InvalidArgumentError(f"the {model} model takes no {name}")
            if value is not None:
                setattr(options, name, value)
        if tolerance is not None:
            options.tolerance = tolerance
        if max_iterations is not None:
            options.max_iterations = integer(max_iterations, "max_iterations")
        call("linkrank_request_create", Context._checked(context), options, self._receiver())

        self._model, self._options = model, options
        self._stake_count: int | None = None
        self._seed_set_count = len(seed_sets)
        for stakes, basis in (
            (stakes_per_link, abi.LINKRANK_STAKE_PER_LINK),
            (stakes_per_account, abi.LINKRANK_STAKE_PER_ACCOUNT),
        ):
            if stakes is not None:
                view = reading(stakes, "stakes")
                call("linkrank_request_set_stakes", self, view, basis)
                self._stake_count = view.length
        for each in seed_sets:
            call("linkrank_request_add_seeds", self, *each._views())
        if dangling is not None:
            call("linkrank_request_set_dangling", self, *dangling._views())
        if start is not None:
            call("linkrank_request_set_start", self, reading(start, "start", np.float64))

    def _describe(self) -> str:
        names = _OWN_PARAMETERS.get(self._model), "tolerance", "max_iterations"
        listed = ", ".join(f"{name}={getattr(self._options, name)}" for name in names if name)
        return f"model={self._model!r}, {listed}, seed_sets={self._seed_set_count}"
