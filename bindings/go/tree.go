package linkrank

// #include <linkrank.h>
import "C"

import (
	"context"
	"encoding/hex"
	"unsafe"
)

// MaxLeaves is the limit of a tree.
const MaxLeaves uint64 = C.LINKRANK_MAX_LEAVES

// A Hash is a node of a [Tree] or a [Commitment].
type Hash [C.LINKRANK_HASH_BYTES]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// MarshalText returns the hash in hexadecimal.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads a hash in hexadecimal.
func (h *Hash) UnmarshalText(text []byte) error {
	bytes, err := hex.DecodeString(string(text))
	if err != nil || len(bytes) != len(h) {
		return invalid("a hash must be %d hexadecimal digits", 2*len(h))
	}
	*h = Hash(bytes)
	return nil
}

func hashOf(raw *[C.LINKRANK_HASH_BYTES]C.uint8_t) Hash { return *(*Hash)(unsafe.Pointer(raw)) }

func hashesOf(raw [][C.LINKRANK_HASH_BYTES]C.uint8_t) []Hash {
	hashes := make([]Hash, len(raw))
	for i := range raw {
		hashes[i] = hashOf(&raw[i])
	}
	return hashes
}

func joined(hashes []Hash) Array {
	return Slice(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(hashes))), len(hashes)*len(Hash{})))
}

// A HashScheme says how a tree is hashed.
type HashScheme int32

// CyberSHA256 is go-cyber's tree: no prefixes, and subtrees fold from the right.
const CyberSHA256 HashScheme = C.LINKRANK_CYBER_SHA256

// A Tree is an immutable Merkle tree over uint64 leaves.
type Tree struct{ tree *handle }

// TreeOptions configure a [Tree]. The zero value holds the defaults, and so does nil.
type TreeOptions struct {
	Scheme HashScheme
}

// TreeInfo describes a [Tree].
type TreeInfo struct {
	Scheme   HashScheme
	Leaves   uint64
	Subtrees uint64 // how many roots Export writes
	Root     Hash
}

// A Proof shows that a leaf is in a tree.
type Proof struct {
	Value  uint64 // the leaf
	Hashes []Hash // from the leaf to the root
	Left   uint64 // bit i: hash i goes before the running hash. Verify does not need it.
}

func (options *TreeOptions) raw() *C.linkrank_tree_options {
	raw := new(C.linkrank_tree_options)
	C.linkrank_tree_options_init(raw, C.sizeof_linkrank_tree_options)
	raw.scheme = C.linkrank_hash_scheme(valueOf(options).Scheme)
	return raw
}

func newTree(create func(*call, **C.linkrank_tree) C.linkrank_status) (*Tree, error) {
	var made *C.linkrank_tree
	if err := run(func(c *call) C.linkrank_status { return create(c, &made) }); err != nil {
		return nil, err
	}
	return &Tree{newHandle(unsafe.Pointer(made), func() { C.linkrank_tree_destroy(made) })}, nil
}

func (t *Tree) use(c *call) *C.linkrank_tree {
	return (*C.linkrank_tree)(c.hold(valueOf(t).tree, "Tree"))
}

// Close releases the tree. It always returns nil.
func (t *Tree) Close() error { return valueOf(t).tree.close() }

// NewTree makes the tree of leaves, which may be empty.
func (x *Context) NewTree(ctx context.Context, leaves Array, options *TreeOptions) (*Tree, error) {
	return newTree(func(c *call, made **C.linkrank_tree) C.linkrank_status {
		return C.linkrank_tree_create(x.use(c), in(leaves), options.raw(), c.progress(ctx), made, c.err)
	})
}

// Tree makes the tree of the ranking's fixed-point values.
func (r *Ranking) Tree(ctx context.Context, options *TreeOptions) (*Tree, error) {
	return newTree(func(c *call, made **C.linkrank_tree) C.linkrank_status {
		return C.linkrank_tree_from_ranking(r.use(c), options.raw(), c.progress(ctx), made, c.err)
	})
}

// ImportTree makes a tree from the bytes of [Tree.Export]. It can be extended, but gives no proofs.
func (x *Context) ImportTree(exported []byte, options *TreeOptions) (*Tree, error) {
	return newTree(func(c *call, made **C.linkrank_tree) C.linkrank_status {
		return C.linkrank_tree_import(x.use(c), in(Slice(exported)), options.raw(), made, c.err)
	})
}

// Export returns the subtree roots, smallest first: a hash and a little-endian uint64 height for each.
func (t *Tree) Export() ([]byte, error) {
	info, err := t.Info()
	if err != nil {
		return nil, err
	}
	return filled[byte](info.Subtrees*C.LINKRANK_SUBTREE_BYTES, func(bytes Array) error {
		return run(func(c *call) C.linkrank_status {
			return C.linkrank_tree_export(t.use(c), c.out(bytes), c.err)
		})
	})
}

// Append returns a tree with more leaves. It shares t, which stays as it is.
func (t *Tree) Append(ctx context.Context, leaves Array) (*Tree, error) {
	return newTree(func(c *call, made **C.linkrank_tree) C.linkrank_status {
		return C.linkrank_tree_append(t.use(c), in(leaves), c.progress(ctx), made, c.err)
	})
}

// AppendZeros is Append for zeros, in time and memory proportional to the logarithm of count.
func (t *Tree) AppendZeros(count uint64) (*Tree, error) {
	return newTree(func(c *call, made **C.linkrank_tree) C.linkrank_status {
		return C.linkrank_tree_append_zeros(t.use(c), C.uint64_t(count), made, c.err)
	})
}

// Info describes the tree, and holds its root.
func (t *Tree) Info() (TreeInfo, error) {
	raw := C.linkrank_tree_info{size: C.sizeof_linkrank_tree_info}
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_tree_get_info(t.use(c), &raw, c.err)
	})
	return TreeInfo{
		Scheme:   HashScheme(raw.scheme),
		Leaves:   uint64(raw.leaves),
		Subtrees: uint64(raw.subtrees),
		Root:     hashOf(&raw.root),
	}, err
}

// Prove returns the proof of a leaf.
func (t *Tree) Prove(index uint64) (Proof, error) {
	raw := C.linkrank_proof{size: C.sizeof_linkrank_proof}
	if err := run(func(c *call) C.linkrank_status {
		return C.linkrank_tree_prove(t.use(c), C.uint64_t(index), &raw, c.err)
	}); err != nil {
		return Proof{}, err
	}
	return Proof{Value: uint64(raw.value), Hashes: hashesOf(raw.hashes[:raw.count]), Left: uint64(raw.left)}, nil
}

// Verify reports whether the proof shows that leaf index of the tree with this root and number of
// leaves is p.Value. It needs no [Context].
func (p Proof) Verify(root Hash, leaves, index uint64, options *TreeOptions) (bool, error) {
	var valid C.uint32_t
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_proof_verify((*C.uint8_t)(&root[0]), C.uint64_t(leaves), C.uint64_t(index),
			C.uint64_t(p.Value), in(joined(p.Hashes)), options.raw(), &valid, c.err)
	})
	return err == nil && valid != 0, err
}
