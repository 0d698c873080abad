// Package verify checks proofs of linkrank's two SHA-256 trees in plain Go. A light client needs
// neither cgo nor the library for it.
package verify

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"slices"
)

// A Hash is any 32-byte array type, such as linkrank.Hash.
type Hash interface{ ~[sha256.Size]byte }

// RFC6962 reports whether the proof, from the leaf up, shows that the commitment with this root
// gives id this value. An integer id is its decimal text. Wrong leaves or index can fail a true
// claim, but cannot pass a false one.
func RFC6962[H Hash](root H, leaves, index uint64, id string, value uint64, proof []H) bool {
	if index >= leaves {
		return false
	}
	var onLeft []bool
	for last := leaves - 1; last > 0; last, index = last/2, index/2 {
		if index^1 <= last {
			onLeft = append(onLeft, index%2 == 1)
		}
	}
	leaf := append(binary.BigEndian.AppendUint64([]byte{0}, value), id...)
	return climbs(leaf, []byte{1}, proof, onLeft, root)
}

// Cyber reports whether the proof, from the leaf up, shows that leaf index of go-cyber's tree with
// this root is value. That root does not cover the number of leaves, so take it from a source that
// you trust as much as the root.
func Cyber[H Hash](root H, leaves, index, value uint64, proof []H) bool {
	if index >= leaves {
		return false
	}
	height := bits.Len64(leaves^index) - 1 // of the perfect subtree that holds the leaf
	var onLeft []bool
	for level := range height {
		onLeft = append(onLeft, index>>level&1 == 1)
	}
	if leaves&(1<<height-1) != 0 {
		onLeft = append(onLeft, true) // the smaller subtrees, folded
	}
	taller := make([]bool, bits.OnesCount64(leaves>>height)-1)
	return climbs(binary.LittleEndian.AppendUint64(nil, value), nil, proof, append(onLeft, taller...), root)
}

func climbs[H Hash](leaf, nodePrefix []byte, proof []H, onLeft []bool, root H) bool {
	if len(proof) != len(onLeft) {
		return false
	}
	hash := sha256.Sum256(leaf)
	for step, sibling := range proof {
		left, right := hash, [sha256.Size]byte(sibling)
		if onLeft[step] {
			left, right = right, left
		}
		hash = sha256.Sum256(slices.Concat(nodePrefix, left[:], right[:]))
	}
	return H(hash) == root
}
