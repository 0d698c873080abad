package linkrank

// #include <linkrank.h>
import "C"

import (
	"strings"
	"unsafe"
)

// A Layout describes how an array of several dimensions lies in memory. It belongs to no context.
type Layout struct{ layout *handle }

// LayoutInfo describes a [Layout]. Offsets and strides count elements.
type LayoutInfo struct {
	Type                            Type
	Blocked                         bool // false for the default layout, whose format is undefined
	Bytes                           uint64
	BaseOffset                      int64
	Dims, PaddedDims, PaddedOffsets []int64
	Strides                         []int64 // from one block of a dimension to the next
	BlockSizes                      []int64 // the inner blocks, outermost first
	BlockDims                       []int64 // the dimension that each of them divides
}

func newLayout(create func(*call, **C.linkrank_layout) C.linkrank_status) (*Layout, error) {
	var made *C.linkrank_layout
	if err := run(func(c *call) C.linkrank_status { return create(c, &made) }); err != nil {
		return nil, err
	}
	return &Layout{newHandle(unsafe.Pointer(made), func() { C.linkrank_layout_destroy(made) })}, nil
}

func (l *Layout) use(c *call) *C.linkrank_layout {
	return (*C.linkrank_layout)(c.hold(valueOf(l).layout, "Layout"))
}

// Close releases the layout. It always returns nil.
func (l *Layout) Close() error { return valueOf(l).layout.close() }

// LayoutFromTag makes a layout from a tag such as "ab", "ba" or "aB16b": letters give the dimensions
// outermost first, capitals are blocked, and the suffix lists the inner blocks.
func LayoutFromTag(elements Type, dims []int64, tag string) (*Layout, error) {
	if strings.ContainsRune(tag, 0) {
		return nil, invalid("the tag %q holds a zero byte", tag)
	}
	text := append([]byte(tag), 0)
	return newLayout(func(c *call, made **C.linkrank_layout) C.linkrank_status {
		return C.linkrank_layout_from_tag(C.linkrank_type(elements), in(Slice(dims)),
			(*C.char)(unsafe.Pointer(&text[0])), made, c.err)
	})
}

// LayoutFromStrides makes a layout from strides; if they are nil, the last dimension is packed
// innermost. No dims and NoType make the default layout.
func LayoutFromStrides(elements Type, dims, strides []int64) (*Layout, error) {
	var given Array
	if strides != nil {
		given = Slice(strides)
	}
	return newLayout(func(c *call, made **C.linkrank_layout) C.linkrank_status {
		return C.linkrank_layout_from_strides(C.linkrank_type(elements), in(Slice(dims)), in(given), made, c.err)
	})
}

// Info describes the layout.
func (l *Layout) Info() (LayoutInfo, error) {
	raw := C.linkrank_layout_info{size: C.sizeof_linkrank_layout_info}
	err := run(func(c *call) C.linkrank_status { return C.linkrank_layout_get_info(l.use(c), &raw, c.err) })
	first := func(count C.uint32_t, values [C.LINKRANK_MAX_DIMS]C.int64_t) (list []int64) {
		for _, value := range values[:count] {
			list = append(list, int64(value))
		}
		return list
	}
	return LayoutInfo{
		Type:          Type(raw._type),
		Blocked:       raw.format == C.LINKRANK_FORMAT_BLOCKED,
		Bytes:         uint64(raw.bytes),
		BaseOffset:    int64(raw.base_offset),
		Dims:          first(raw.dim_count, raw.dims),
		PaddedDims:    first(raw.dim_count, raw.padded_dims),
		PaddedOffsets: first(raw.dim_count, raw.padded_offsets),
		Strides:       first(raw.dim_count, raw.strides),
		BlockSizes:    first(raw.block_count, raw.block_sizes),
		BlockDims:     first(raw.block_count, raw.block_dims),
	}, err
}

// Equal compares layouts, not tags, and ignores the strides of unpadded dimensions of size 1.
func (l *Layout) Equal(other *Layout) (bool, error) {
	var equal C.uint32_t
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_layout_equal(l.use(c), other.use(c), &equal, c.err)
	})
	return equal != 0, err
}

// CopyLayout copies between two layouts of one type and dims. Each array spans its layout's Bytes,
// and whatever in to holds no element is set to zero.
func (x *Context) CopyLayout(fromLayout *Layout, from Array, toLayout *Layout, to Array) error {
	return run(func(c *call) C.linkrank_status {
		return C.linkrank_layout_copy(x.use(c), fromLayout.use(c), in(from), toLayout.use(c), c.out(to), c.err)
	})
}

// CopyRankings writes rankings into an array of this layout, whose dims are {vertices, rankings}.
func (l *Layout) CopyRankings(rankings []*Ranking, to Array) error {
	return run(func(c *call) C.linkrank_status {
		raw := make([]*C.linkrank_ranking, len(rankings))
		for i, ranking := range rankings {
			raw[i] = ranking.use(c)
		}
		return C.linkrank_layout_copy_rankings(unsafe.SliceData(raw), C.uint64_t(len(raw)), l.use(c), c.out(to), c.err)
	})
}
