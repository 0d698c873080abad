"""Commitments to (id, value) in standard schemes, and their proofs."""

import ctypes
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self, SupportsIndex, TypeAlias

from . import _abi as abi
from ._arrays import Input, View, reading, reading_bytes
from ._context import Progress
from ._library import Handle, call, code_of, defaults, integer, name_of, sized
from ._ranking import Ranking
from ._renumber import IdMap
from ._tree import root_and_hashes

CommitmentScheme: TypeAlias = Literal[
    "rfc6962",
    "openzeppelin:address",
    "openzeppelin:bytes32",
    "openzeppelin:uint256",
    "openzeppelin:string",
]
Id: TypeAlias = str | bytes | SupportsIndex

_SCHEMES: dict[CommitmentScheme, int] = {
    "rfc6962": abi.LINKRANK_RFC6962,
    "openzeppelin:address": abi.LINKRANK_OPENZEPPELIN_ADDRESS,
    "openzeppelin:bytes32": abi.LINKRANK_OPENZEPPELIN_BYTES32,
    "openzeppelin:uint256": abi.LINKRANK_OPENZEPPELIN_UINT256,
    "openzeppelin:string": abi.LINKRANK_OPENZEPPELIN_STRING,
}


def _options(scheme: CommitmentScheme) -> abi.linkrank_commitment_options:
    options = defaults(abi.linkrank_commitment_options, "linkrank_commitment_options_init")
    options.scheme = code_of(_SCHEMES, scheme, "scheme")
    return options


def _text(id: Id) -> View:
    if not isinstance(id, str | bytes):
        id = str(operator.index(id))
    return reading_bytes(id.encode() if isinstance(id, str) else id, "id")


@dataclass(frozen=True, kw_only=True)
class CommitmentInfo:
    scheme: CommitmentScheme
    leaves: int
    root: bytes


@dataclass(frozen=True, kw_only=True)
class CommitmentProof:
    value: int
    index: int  # the id's number in the map
    hashes: tuple[bytes, ...]  # from the leaf to the root


class Commitment(Handle):
    """An immutable Merkle tree over a map's ids and an integer for each, that others can verify.

    An integer id counts as its decimal text.
    """

    _destroy = "linkrank_commitment_destroy"

    def __init__(
        self,
        ids: IdMap,
        values: Input,
        *,
        scheme: CommitmentScheme = "rfc6962",
        progress: Progress | None = None,
    ) -> None:
        arguments = reading(values, "values"), _options(scheme), Progress._optional(progress)
        call("linkrank_commitment_create", IdMap._checked(ids), *arguments, self._receiver())

    @classmethod
    def from_ranking(
        cls,
        ids: IdMap,
        ranking: Ranking,
        *,
        scheme: CommitmentScheme = "rfc6962",
        progress: Progress | None = None,
    ) -> Self:
        """The commitment to a ranking's fixed-point values."""
        arguments = Ranking._checked(ranking), _options(scheme), Progress._optional(progress)
        return cls._made_by("linkrank_commitment_from_ranking", IdMap._checked(ids), *arguments)

    @property
    def info(self) -> CommitmentInfo:
        info = self._info("linkrank_commitment_get_info", abi.linkrank_commitment_info)
        scheme = name_of(_SCHEMES, info.scheme)
        return CommitmentInfo(scheme=scheme, leaves=info.leaves, root=bytes(info.root))

    @property
    def root(self) -> bytes:
        return self.info.root

    def prove(self, id: Id) -> CommitmentProof:
        """The proof of an id, in any spelling that encodes alike."""
        proof = sized(abi.linkrank_commitment_proof)
        call("linkrank_commitment_prove", self, _text(id), proof)
        hashes = tuple(bytes(each) for each in proof.hashes[: proof.count])
        return CommitmentProof(value=proof.value, index=proof.index, hashes=hashes)


def verify_commitment(
    root: bytes,
    *,
    leaves: int,
    index: int,
    id: Id,
    value: int,
    hashes: Sequence[bytes],
    scheme: CommitmentScheme = "rfc6962",
) -> bool:
    """Whether `hashes` show that the commitment with this root gives `id` this `value`.

    Only "rfc6962" reads `leaves` and `index`.
    """
    expected, joined = root_and_hashes(root, hashes)
    place = integer(leaves, "leaves"), integer(index, "index")
    entry = _text(id), integer(value, "value")
    valid = ctypes.c_uint32()
    call("linkrank_commitment_verify", expected, *place, *entry, joined, _options(scheme), valid)
    return bool(valid.value)
