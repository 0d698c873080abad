package linkrank

// #include <linkrank.h>
import "C"

import (
	"context"
	"unsafe"
)

// A CommitmentScheme says how a [Commitment] is hashed.
type CommitmentScheme int32

// RFC 6962 with SHA-256, and OpenZeppelin's StandardMerkleTree for each Solidity type of id.
const (
	RFC6962             CommitmentScheme = C.LINKRANK_RFC6962
	OpenZeppelinAddress CommitmentScheme = C.LINKRANK_OPENZEPPELIN_ADDRESS // 0x and 40 hexadecimal digits
	OpenZeppelinBytes32 CommitmentScheme = C.LINKRANK_OPENZEPPELIN_BYTES32 // 0x and 64 of them
	OpenZeppelinUint256 CommitmentScheme = C.LINKRANK_OPENZEPPELIN_UINT256 // decimal digits
	OpenZeppelinString  CommitmentScheme = C.LINKRANK_OPENZEPPELIN_STRING
)

// A Commitment is an immutable Merkle tree over (id, value), in a standard scheme that others' code
// can verify. An integer id counts as its decimal text.
type Commitment struct{ commitment *handle }

// CommitmentOptions configure a [Commitment]. The zero value holds the defaults, and so does nil.
type CommitmentOptions struct {
	Scheme CommitmentScheme
}

// CommitmentInfo describes a [Commitment].
type CommitmentInfo struct {
	Scheme CommitmentScheme
	Leaves uint64
	Root   Hash
}

// A CommitmentProof shows an id's value in a commitment.
type CommitmentProof struct {
	Value  uint64
	Index  uint64 // the id's number in the map
	Hashes []Hash // from the leaf to the root
}

func (options *CommitmentOptions) raw() *C.linkrank_commitment_options {
	raw := new(C.linkrank_commitment_options)
	C.linkrank_commitment_options_init(raw, C.sizeof_linkrank_commitment_options)
	raw.scheme = C.linkrank_commitment_scheme(valueOf(options).Scheme)
	return raw
}

func newCommitment(create func(*call, **C.linkrank_commitment) C.linkrank_status) (*Commitment, error) {
	var made *C.linkrank_commitment
	if err := run(func(c *call) C.linkrank_status { return create(c, &made) }); err != nil {
		return nil, err
	}
	return &Commitment{newHandle(unsafe.Pointer(made), func() { C.linkrank_commitment_destroy(made) })}, nil
}

func (t *Commitment) use(c *call) *C.linkrank_commitment {
	return (*C.linkrank_commitment)(c.hold(valueOf(t).commitment, "Commitment"))
}

// Close releases the commitment. It always returns nil.
func (t *Commitment) Close() error { return valueOf(t).commitment.close() }

// Commit commits to the map's ids, and an integer for each.
func (m *IDMap) Commit(ctx context.Context, values Array, options *CommitmentOptions) (*Commitment, error) {
	return newCommitment(func(c *call, made **C.linkrank_commitment) C.linkrank_status {
		return C.linkrank_commitment_create(m.use(c), in(values), options.raw(), c.progress(ctx), made, c.err)
	})
}

// Commit commits to the ranking's fixed-point values, and the map's id for each vertex.
func (r *Ranking) Commit(ctx context.Context, ids *IDMap, options *CommitmentOptions) (*Commitment, error) {
	return newCommitment(func(c *call, made **C.linkrank_commitment) C.linkrank_status {
		return C.linkrank_commitment_from_ranking(ids.use(c), r.use(c), options.raw(), c.progress(ctx), made, c.err)
	})
}

// Info describes the commitment, and holds its root.
func (t *Commitment) Info() (CommitmentInfo, error) {
	raw := C.linkrank_commitment_info{size: C.sizeof_linkrank_commitment_info}
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_commitment_get_info(t.use(c), &raw, c.err)
	})
	return CommitmentInfo{Scheme: CommitmentScheme(raw.scheme), Leaves: uint64(raw.leaves), Root: hashOf(&raw.root)}, err
}

// Prove returns the proof of an id, in any spelling that encodes alike.
func (t *Commitment) Prove(id string) (CommitmentProof, error) {
	raw := C.linkrank_commitment_proof{size: C.sizeof_linkrank_commitment_proof}
	if err := run(func(c *call) C.linkrank_status {
		return C.linkrank_commitment_prove(t.use(c), in(Slice([]byte(id))), &raw, c.err)
	}); err != nil {
		return CommitmentProof{}, err
	}
	return CommitmentProof{Value: uint64(raw.value), Index: uint64(raw.index), Hashes: hashesOf(raw.hashes[:raw.count])}, nil
}

// Verify reports whether the proof shows that the commitment with this root gives id the value
// p.Value. Only [RFC6962] reads leaves and p.Index. It needs no [Context].
func (p CommitmentProof) Verify(root Hash, leaves uint64, id string, options *CommitmentOptions) (bool, error) {
	var valid C.uint32_t
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_commitment_verify((*C.uint8_t)(&root[0]), C.uint64_t(leaves), C.uint64_t(p.Index),
			in(Slice([]byte(id))), C.uint64_t(p.Value), in(joined(p.Hashes)), options.raw(), &valid, c.err)
	})
	return err == nil && valid != 0, err
}
