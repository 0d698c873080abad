package linkrank

// #include <linkrank.h>
import "C"

import (
	"context"
	"errors"
	"unsafe"
)

// A call holds what one use of the library needs until it returns.
type call struct {
	err      *C.linkrank_error
	ctx      context.Context // set for a long call
	ioError  error           // of a snapshot's reader or writer
	ioPanic  any             // likewise
	spent    bool            // whether it has used up an input, and so cannot be repeated
	cleanups []func()
}

// A refusal unwinds from an argument that must not reach the library.
type refusal struct{ error }

func refuse(err error) { panic(refusal{err}) }

// run makes a call. Go's collector cannot see the library's memory, so forgotten handles may have
// filled it; a call that finds it full is made again without them.
func run(body func(*call) C.linkrank_status) error {
	var first call
	exchanged := exchanges.Load()
	err := first.attempt(body)
	if !errors.Is(err, ErrOutOfMemory) || !closeForgotten() {
		return err
	}
	// The other processes of a group have gone on.
	if first.spent || exchanges.Load() != exchanged {
		return err
	}
	return new(call).attempt(body)
}

func (c *call) attempt(body func(*call) C.linkrank_status) (err error) {
	c.err = new(C.linkrank_error)
	defer func() {
		for i := len(c.cleanups) - 1; i >= 0; i-- {
			c.cleanups[i]()
		}
		switch caught := recover().(type) {
		case nil:
		case refusal:
			err = caught.error
		default:
			panic(caught)
		}
	}()
	status := body(c)
	if c.ioPanic != nil {
		panic(c.ioPanic)
	}
	if status == C.LINKRANK_OK {
		return nil
	}
	failure := &Error{Status: Status(status), Message: C.GoString(&c.err.message[0])}
	if found := C.linkrank_error_vertex(c.err); found >= 0 {
		vertex := uint64(found)
		failure.vertex = &vertex
	}
	if failure.Status == ErrCancelled && c.ctx != nil {
		failure.cause = c.ctx.Err()
	}
	if c.ioError != nil {
		failure.Message, failure.cause = "the stream failed: "+c.ioError.Error(), c.ioError
	}
	return failure
}

func (c *call) atEnd(cleanup func()) { c.cleanups = append(c.cleanups, cleanup) }

// hold keeps a handle alive until the call ends.
func (c *call) hold(h *handle, kind string) unsafe.Pointer {
	pointer := h.acquire()
	if pointer == nil {
		refuse(closedError(kind))
	}
	c.atEnd(h.release)
	return pointer
}

func valueOf[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}
