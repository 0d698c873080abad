package linkrank

// #include <linkrank.h>
// #include <stdlib.h>
// extern int64_t linkrankGoMove(void* user, void* data, uint64_t length);
import "C"

import (
	"errors"
	"io"
	"os"
	"runtime"
	"runtime/cgo"
	"strings"
	"unsafe"
)

// A stream tells one call where its snapshot goes or comes from.
type stream func(*call) *C.linkrank_stream

func toFile(path string) stream {
	return func(c *call) *C.linkrank_stream {
		if strings.ContainsRune(path, 0) {
			refuse(invalid("the path holds a zero byte"))
		}
		text := C.CString(path)
		c.atEnd(func() { C.free(unsafe.Pointer(text)) })
		return &C.linkrank_stream{size: C.sizeof_linkrank_stream, path: text}
	}
}

// fromFile looks first, so that a node's first start can test for fs.ErrNotExist.
func fromFile(path string) stream {
	return func(c *call) *C.linkrank_stream {
		if _, err := os.Stat(path); err != nil {
			refuse(&Error{Status: ErrIO, Message: err.Error(), cause: err})
		}
		return toFile(path)(c)
	}
}

func toWriter(w io.Writer) stream {
	return through(func(data []byte) (int, error) { return w.Write(data) })
}

// The library itself reports a snapshot that is cut short.
func fromReader(r io.Reader) stream {
	return through(func(data []byte) (int, error) {
		count, err := io.ReadAtLeast(r, data, 1)
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return count, err
	})
}

// A panic must not unwind the library's frames, so it waits until the call has returned.
func through(move func([]byte) (int, error)) stream {
	return func(c *call) *C.linkrank_stream {
		handle := cgo.NewHandle(func(data []byte) (count int) {
			defer func() {
				if c.ioPanic = recover(); c.ioPanic != nil || c.ioError != nil {
					count = -1
				}
			}()
			c.spent = true
			count, c.ioError = move(data)
			return count
		})
		var pinner runtime.Pinner
		pinner.Pin(&handle)
		c.atEnd(func() {
			pinner.Unpin()
			handle.Delete()
		})
		return &C.linkrank_stream{size: C.sizeof_linkrank_stream, user: unsafe.Pointer(&handle),
			read: C.linkrank_reader(C.linkrankGoMove), write: C.linkrank_writer(C.linkrankGoMove)}
	}
}

//export linkrankGoMove
func linkrankGoMove(user, data unsafe.Pointer, length C.uint64_t) C.int64_t {
	move := (*cgo.Handle)(user).Value().(func([]byte) int)
	return C.int64_t(move(unsafe.Slice((*byte)(data), length)))
}
