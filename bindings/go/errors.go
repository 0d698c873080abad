package linkrank

// #include <linkrank.h>
import "C"

import (
	"errors"
	"fmt"
)

// A Status is a kind of failure, to be tested with [errors.Is]. Later versions may add more.
type Status int32

// The kinds of failure.
const (
	ErrInvalidArgument Status = C.LINKRANK_INVALID_ARGUMENT
	ErrOverflow        Status = C.LINKRANK_OVERFLOW       // a total, count or output does not fit
	ErrOutOfMemory     Status = C.LINKRANK_OUT_OF_MEMORY  // the machine's, or the context's limit
	ErrNoGPU           Status = C.LINKRANK_NO_GPU         // one was demanded and none can be used
	ErrDeviceLost      Status = C.LINKRANK_DEVICE_LOST    // the GPU failed, with what it held
	ErrCancelled       Status = C.LINKRANK_CANCELLED      // also matches the context's error
	ErrInternal        Status = C.LINKRANK_INTERNAL_ERROR // a fault of the library or the machine
	ErrIO              Status = C.LINKRANK_IO_ERROR       // a snapshot's file or stream failed; also matches a stream's error
)

// ErrClosed is returned for a handle that is closed or nil.
var ErrClosed = errors.New("linkrank: use of a closed handle")

func (s Status) Error() string {
	return "linkrank: " + nameOf(s, "ok", "invalid argument", "overflow", "out of memory", "no GPU",
		"device lost", "cancelled", "internal error", "I/O error")
}

// An Error is a failed call, which has changed no handle.
type Error struct {
	Status  Status
	Message string // names the argument, index and value at fault
	cause   error
	vertex  *uint64
}

func (e *Error) Error() string { return "linkrank: " + e.Message }

// Vertex returns the vertex that the failure is about, such as one whose weights overflow, if there is one.
func (e *Error) Vertex() (vertex uint64, ok bool) { return valueOf(e.vertex), e.vertex != nil }

// Unwrap returns the status and, if a context.Context or a stream ended the call, its error.
func (e *Error) Unwrap() []error {
	if e.cause == nil {
		return []error{e.Status}
	}
	return []error{e.Status, e.cause}
}

func invalid(format string, values ...any) error {
	return &Error{Status: ErrInvalidArgument, Message: fmt.Sprintf(format, values...)}
}

func closedError(kind string) error { return fmt.Errorf("%w: the %s", ErrClosed, kind) }

func nameOf[T ~int32](value T, names ...string) string {
	if value < 0 || int(value) >= len(names) {
		return fmt.Sprintf("unknown (%d)", int32(value))
	}
	return names[value]
}
