package linkrank

// #include <linkrank.h>
// static void probe(linkrank_array array) { (void)array; }
import "C"

import (
	"reflect"
	"unsafe"
)

// Element is what an array can hold. An index, count or stake may have any 32- or 64-bit integer
// type, in an input or an output; a value that does not fit is an error.
type Element interface {
	~uint8 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~int | ~uint | ~float32 | ~float64
}

// Integer is what an index, count or id can be.
type Integer interface {
	~int32 | ~uint32 | ~int64 | ~uint64 | ~int | ~uint
}

// A Type names the type of an array's elements.
type Type int32

// The types of elements.
const (
	NoType  Type = C.LINKRANK_NONE
	Uint8   Type = C.LINKRANK_UINT8
	Int32   Type = C.LINKRANK_INT32
	Uint32  Type = C.LINKRANK_UINT32
	Int64   Type = C.LINKRANK_INT64
	Uint64  Type = C.LINKRANK_UINT64
	Float32 Type = C.LINKRANK_FLOAT32 // in layouts only
	Float64 Type = C.LINKRANK_FLOAT64
)

func (t Type) String() string {
	return nameOf(t, "none", "uint8", "int32", "uint32", "int64", "uint64", "float32", "float64")
}

// The library exists for 64-bit machines only, so int is int64.
var typeOfKind = map[reflect.Kind]Type{
	reflect.Uint8: Uint8, reflect.Int32: Int32, reflect.Uint32: Uint32,
	reflect.Int64: Int64, reflect.Uint64: Uint64, reflect.Int: Int64, reflect.Uint: Uint64,
	reflect.Float32: Float32, reflect.Float64: Float64,
}

// An Array is a view of the caller's memory, which must not change during a call and is not kept
// after it. Nor may a pointer in the same allocation change, or cgo's check can panic.
// An output must have exactly the length described, and must not overlap another array.
// The zero Array is "no array": an optional input that is absent, or an output that is left out.
type Array struct {
	view C.linkrank_array
	size uintptr // of an element
	err  error
}

func arrayOf[T Element](first *T, length int, stride uintptr) Array {
	return Array{size: unsafe.Sizeof(*first), view: C.linkrank_array{
		data:   unsafe.Pointer(first),
		length: C.uint64_t(length),
		stride: C.int64_t(stride),
		_type:  C.linkrank_type(typeOfKind[reflect.TypeFor[T]().Kind()]),
	}}
}

// Slice views a slice, without copying it.
func Slice[T Element](values []T) Array {
	if len(values) == 0 {
		return arrayOf[T](nil, 0, 0)
	}
	return arrayOf(&values[0], len(values), 0)
}

// Column views one field of a slice of structs:
//
//	linkrank.Column(links, func(l *Link) *uint64 { return &l.From })
//
// Nothing is copied, unless the structs hold pointers, which cgo does not let C see.
func Column[Row any, T Element](rows []Row, field func(*Row) *T) Array {
	if len(rows) == 0 {
		return arrayOf[T](nil, 0, 0)
	}
	first, stride := field(&rows[0]), unsafe.Sizeof(rows[0])
	offset := uintptr(unsafe.Pointer(first)) - uintptr(unsafe.Pointer(&rows[0]))
	if offset >= stride || stride-offset < unsafe.Sizeof(*first) {
		return Array{err: invalid("a column's field must lie inside its row")}
	}
	for i := range rows {
		if unsafe.Pointer(field(&rows[i])) != unsafe.Add(unsafe.Pointer(&rows[i]), offset) {
			return Array{err: invalid("a column must be the same field of every row")}
		}
	}
	return arrayOf(first, len(rows), stride)
}

// DeviceArray views memory on the context's GPU. The stride is in bytes, and 0 means packed. An
// input must be complete when a call starts.
func DeviceArray[T Element](data unsafe.Pointer, length int, stride uintptr) Array {
	array := arrayOf[T](nil, length, stride)
	array.view.data = data
	array.view.memory = C.LINKRANK_DEVICE_MEMORY
	return array
}

// Len returns the number of elements.
func (a Array) Len() int { return int(a.view.length) }

// passable reports whether cgo lets the array through. It panics at memory that shares its
// allocation with Go pointers, as an array inside a struct often does.
func (a Array) passable() (ok bool) {
	defer func() { ok = recover() == nil }()
	C.probe(a.view)
	return true
}

func (a Array) element(index int) []byte {
	stride := max(uintptr(a.view.stride), a.size)
	return unsafe.Slice((*byte)(unsafe.Add(a.view.data, uintptr(index)*stride)), a.size)
}

func (a Array) copyTo(other Array) {
	for i := range a.Len() {
		copy(other.element(i), a.element(i))
	}
}

// passableForm is the array itself or, if cgo would refuse that, a packed copy.
func (a Array) passableForm() Array {
	if a.err != nil {
		refuse(a.err)
	}
	if a.passable() {
		return a
	}
	packed := a
	packed.view.data = unsafe.Pointer(&make([]uint64, (uintptr(a.Len())*a.size+7)/8)[0])
	packed.view.stride = 0
	a.copyTo(packed)
	return packed
}

func in(a Array) C.linkrank_array { return a.passableForm().view }

func (c *call) out(a Array) C.linkrank_array {
	passed := a.passableForm()
	if passed.view.data != a.view.data {
		c.atEnd(func() { passed.copyTo(a) })
	}
	return passed.view
}

// flags runs a call that writes one byte for each of count answers.
func flags(count int, body func(c *call, found C.linkrank_array) C.linkrank_status) ([]bool, error) {
	bytes := make([]uint8, count)
	if err := run(func(c *call) C.linkrank_status { return body(c, c.out(Slice(bytes))) }); err != nil {
		return nil, err
	}
	found := make([]bool, count)
	for i, b := range bytes {
		found[i] = b != 0
	}
	return found, nil
}

// filled returns a new slice that fill has written.
func filled[T Element](length uint64, fill func(Array) error) ([]T, error) {
	values := make([]T, length)
	if err := fill(Slice(values)); err != nil {
		return nil, err
	}
	return values, nil
}
