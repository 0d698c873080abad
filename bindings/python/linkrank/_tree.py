"""Merkle trees and their proofs."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

import numpy as np

from . import _abi as abi
from ._arrays import Input, View, reading, reading_bytes, result
from ._context import Context, Progress
from ._errors import InvalidArgumentError
from ._library import call, code_of, defaults, integer, name_of, sized
from ._ranking import Ranking
from ._snapshots import Storable

HashScheme: TypeAlias = Literal["cyber_sha256"]

_SCHEMES: dict[HashScheme, int] = {"cyber_sha256": abi.LINKRANK_CYBER_SHA256}


def _options(scheme: HashScheme) -> abi.linkrank_tree_options:
    options = defaults(abi.linkrank_tree_options, "linkrank_tree_options_init")
    options.scheme = code_of(_SCHEMES, scheme, "scheme")
    return options


@dataclass(frozen=True, kw_only=True)
class TreeInfo:
    scheme: HashScheme
    leaves: int
    subtrees: int
    root: bytes


@dataclass(frozen=True, kw_only=True)
class Proof:
    value: int  # the leaf
    hashes: tuple[bytes, ...]  # from the leaf to the root
    left: tuple[bool, ...]  # whether each goes before the running hash; verifying does not need it


class Tree(Storable):
    """An immutable Merkle tree over uint64 leaves. Appending makes a tree that shares this one."""

    _destroy = "linkrank_tree_destroy"
    _save, _load = "linkrank_tree_save", "linkrank_tree_load"

    def __init__(
        self,
        context: Context,
        leaves: Input = (),
        *,
        scheme: HashScheme = "cyber_sha256",
        progress: Progress | None = None,
    ) -> None:
        arguments = reading(leaves, "leaves"), _options(scheme), Progress._optional(progress)
        call("linkrank_tree_create", Context._checked(context), *arguments, self._receiver())

    @classmethod
    def from_ranking(
        cls,
        ranking: Ranking,
        *,
        scheme: HashScheme = "cyber_sha256",
        progress: Progress | None = None,
    ) -> Self:
        """The tree of a ranking's fixed-point values."""
        arguments = Ranking._checked(ranking), _options(scheme), Progress._optional(progress)
        return cls._made_by("linkrank_tree_from_ranking", *arguments)

    @classmethod
    def from_export(
        cls, context: Context, data: bytes, *, scheme: HashScheme = "cyber_sha256"
    ) -> Self:
        """A tree that can be extended, but gives no proofs."""
        arguments = Context._checked(context), reading_bytes(data, "data"), _options(scheme)
        return cls._made_by("linkrank_tree_import", *arguments)

    @property
    def info(self) -> TreeInfo:
        info = self._info("linkrank_tree_get_info", abi.linkrank_tree_info)
        scheme, root = name_of(_SCHEMES, info.scheme), bytes(info.root)
        return TreeInfo(scheme=scheme, leaves=info.leaves, subtrees=info.subtrees, root=root)

    @property
    def root(self) -> bytes:
        return self.info.root

    def export(self) -> bytes:
        """The subtree roots, smallest first: a hash and a little-endian uint64 height for each."""
        data = result(None, self.info.subtrees * abi.LINKRANK_SUBTREE_BYTES, np.uint8)
        call("linkrank_tree_export", self, data)
        return bytes(data.owner)

    def append(self, leaves: Input, *, progress: Progress | None = None) -> Self:
        arguments = reading(leaves, "leaves"), Progress._optional(progress)
        return self._made_by("linkrank_tree_append", self, *arguments)

    def append_zeros(self, count: int) -> Self:
        """Takes time and memory in proportion to the logarithm of `count`."""
        return self._made_by("linkrank_tree_append_zeros", self, integer(count, "count"))

    def prove(self, index: int) -> Proof:
        proof = sized(abi.linkrank_proof)
        call("linkrank_tree_prove", self, integer(index, "index"), proof)
        return Proof(
            value=proof.value,
            hashes=tuple(bytes(each) for each in proof.hashes[: proof.count]),
            left=tuple(bool(proof.left >> level & 1) for level in range(proof.count)),
        )


def root_and_hashes(root: bytes, hashes: Sequence[bytes]) -> tuple[object, View]:
    """Both as arguments of a function that verifies."""
    hashes = tuple(hashes)
    for each in (root, *hashes):
        if len(each) != abi.LINKRANK_HASH_BYTES:
            raise InvalidArgumentError(f"a hash has {len(each)} bytes but must have 32")
    expected = (ctypes.c_uint8 * abi.LINKRANK_HASH_BYTES).from_buffer_copy(root)
    return expected, reading_bytes(b"".join(hashes), "hashes")


def verify_proof(
    root: bytes,
    *,
    leaves: int,
    index: int,
    value: int,
    hashes: Sequence[bytes],
    scheme: HashScheme = "cyber_sha256",
) -> bool:
    """Whether `hashes` show that leaf `index` of the tree with this root and size is `value`."""
    expected, joined = root_and_hashes(root, hashes)
    valid = ctypes.c_uint32()
    call(
        "linkrank_proof_verify",
        expected,
        integer(leaves, "leaves"),
        integer(index, "index"),
        integer(value, "value"),
        joined,
        _options(scheme),
        valid,
    )
    return bool(valid.value)
