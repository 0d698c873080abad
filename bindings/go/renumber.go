package linkrank

// #include <linkrank.h>
import "C"

import (
	"context"
	"unsafe"
)

// IDs is a column of ids. The zero value is no column.
type IDs struct {
	// Values holds integer ids or, for byte strings, ascending offsets into Bytes: one more than
	// there are ids.
	Values Array
	Bytes  Array
}

// IntegerIDs views integer ids, without copying them.
func IntegerIDs[T Integer](ids []T) IDs { return IDs{Values: Slice(ids)} }

// StringIDs packs byte strings, such as content ids.
func StringIDs[T ~string | ~[]byte](ids []T) IDs {
	offsets := make([]uint64, len(ids)+1)
	for i, id := range ids {
		offsets[i+1] = offsets[i] + uint64(len(id))
	}
	bytes := make([]byte, 0, offsets[len(ids)])
	for _, id := range ids {
		bytes = append(bytes, id...)
	}
	return IDs{Values: Slice(offsets), Bytes: Slice(bytes)}
}

// Len returns the number of ids.
func (ids IDs) Len() int {
	if ids.Bytes.view._type == C.LINKRANK_NONE {
		return ids.Values.Len()
	}
	return max(ids.Values.Len()-1, 0)
}

func (ids IDs) raw() C.linkrank_ids {
	return C.linkrank_ids{values: in(ids.Values), bytes: in(ids.Bytes)}
}

// An IDOrder says how new ids are numbered. Ranks depend on the numbering, and only numbering all
// ids at once, ascending, does not depend on the order in which links arrive.
type IDOrder int32

// The orders of ids.
const (
	Ascending       IDOrder = C.LINKRANK_ASCENDING        // integers by value, strings by bytes
	FirstAppearance IDOrder = C.LINKRANK_FIRST_APPEARANCE // link by link, source before target
)

// An IDMap maps ids to the numbers from 0 up, and back.
type IDMap struct{ idMap *handle }

// IDMapInfo describes an [IDMap].
type IDMapInfo struct {
	Type  Type // of the ids; Uint8 for byte strings
	Count uint64
}

func newIDMap(create func(*call, **C.linkrank_id_map) C.linkrank_status) (*IDMap, error) {
	var made *C.linkrank_id_map
	if err := run(func(c *call) C.linkrank_status { return create(c, &made) }); err != nil {
		return nil, err
	}
	return &IDMap{newHandle(unsafe.Pointer(made), func() { C.linkrank_id_map_destroy(made) })}, nil
}

func (m *IDMap) use(c *call) *C.linkrank_id_map {
	return (*C.linkrank_id_map)(c.hold(valueOf(m).idMap, "IDMap"))
}

// Close releases the map. It always returns nil.
func (m *IDMap) Close() error { return valueOf(m).idMap.close() }

// Renumber numbers the ids of links, and writes each id's number. To number a single column, pass
// zero values as targets and targetNumbers.
func (x *Context) Renumber(ctx context.Context, order IDOrder, sources, targets IDs,
	sourceNumbers, targetNumbers Array) (*IDMap, error) {
	return newIDMap(func(c *call, made **C.linkrank_id_map) C.linkrank_status {
		return C.linkrank_renumber(x.use(c), C.linkrank_id_order(order), sources.raw(), targets.raw(),
			c.out(sourceNumbers), c.out(targetNumbers), c.progress(ctx), made, c.err)
	})
}

// Extend is [Context.Renumber] on top of m, which stays as it is: its ids keep their numbers in the
// new map, and new ids follow.
func (m *IDMap) Extend(ctx context.Context, order IDOrder, sources, targets IDs,
	sourceNumbers, targetNumbers Array) (*IDMap, error) {
	return newIDMap(func(c *call, made **C.linkrank_id_map) C.linkrank_status {
		return C.linkrank_renumber_extend(m.use(c), C.linkrank_id_order(order), sources.raw(),
			targets.raw(), c.out(sourceNumbers), c.out(targetNumbers), c.progress(ctx), made, c.err)
	})
}

// Info describes the map.
func (m *IDMap) Info() (IDMapInfo, error) {
	raw := C.linkrank_id_map_info{size: C.sizeof_linkrank_id_map_info}
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_id_map_get_info(m.use(c), &raw, c.err)
	})
	return IDMapInfo{Type: Type(raw._type), Count: uint64(raw.count)}, err
}

// Numbers returns each id's number, or -1 for an unknown id.
func (m *IDMap) Numbers(ids IDs) ([]int64, error) {
	return filled[int64](uint64(ids.Len()), func(numbers Array) error {
		return run(func(c *call) C.linkrank_status {
			return C.linkrank_id_map_numbers(m.use(c), ids.raw(), c.out(numbers), c.err)
		})
	})
}

func (m *IDMap) lookUp(numbers Array, strings bool) (table *C.linkrank_table, err error) {
	info, err := m.Info()
	if err != nil {
		return nil, err
	}
	if (info.Type == Uint8) != strings {
		return nil, invalid("string ids are read with IDMap.Strings, and integer ids with Integers")
	}
	err = run(func(c *call) C.linkrank_status {
		return C.linkrank_id_map_ids(m.use(c), in(numbers), &table, c.err)
	})
	return table, err
}

// Strings returns the string ids of numbers or, given the zero Array, of all numbers in order.
func (m *IDMap) Strings(numbers Array) ([]string, error) {
	table, err := m.lookUp(numbers, true)
	if err != nil {
		return nil, err
	}
	defer C.linkrank_table_destroy(table)
	offsets, err := column[uint64](table, 0)
	if err != nil {
		return nil, err
	}
	bytes, err := column[byte](table, 1)
	if err != nil {
		return nil, err
	}
	ids := make([]string, max(len(offsets)-1, 0))
	for i := range ids {
		ids[i] = string(bytes[offsets[i]:offsets[i+1]])
	}
	return ids, nil
}

// Integers is [IDMap.Strings] for a map of integer ids.
func Integers[T Integer](m *IDMap, numbers Array) ([]T, error) {
	table, err := m.lookUp(numbers, false)
	if err != nil {
		return nil, err
	}
	defer C.linkrank_table_destroy(table)
	return column[T](table, 0)
}
