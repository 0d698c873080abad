package linkrank

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// A handle owns an object of the library's, and destroys it once it is closed and no call uses it.
// Each public type points to one from a field of its own name, so that a copy shares the handle and
// one type does not convert to another.
type handle struct {
	mu      sync.Mutex
	pointer unsafe.Pointer // nil once closed
	users   int
	destroy func()
}

func newHandle(pointer unsafe.Pointer, destroy func()) *handle {
	h := &handle{pointer: pointer, destroy: destroy}
	runtime.SetFinalizer(h, (*handle).close)
	return h
}

// It counts the objects that have been destroyed.
var destroyed atomic.Uint64

// closeForgotten runs the finalizers of unreachable handles, and reports whether anything was freed.
func closeForgotten() bool {
	before := destroyed.Load()
	runtime.GC()
	// Finalizers run in batches, in any order. The first marker is in the handles' last batch or a
	// later one, so the second follows them all.
	for range 2 {
		done := make(chan struct{})
		runtime.SetFinalizer(new(handle), func(*handle) { close(done) })
		runtime.GC()
		select {
		case <-done:
		case <-time.After(time.Second): // another finalizer blocks, or is our caller
		}
	}
	return destroyed.Load() != before
}

// acquire returns nil if the handle is closed. Otherwise release must follow.
func (h *handle) acquire() unsafe.Pointer {
	if h == nil {
		return nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.pointer != nil {
		h.users++
	}
	return h.pointer
}

func (h *handle) release() {
	h.mu.Lock()
	h.users--
	last := h.users == 0 && h.pointer == nil
	h.mu.Unlock()
	if last {
		h.destroy()
		destroyed.Add(1)
	}
}

func (h *handle) close() error {
	if h.acquire() != nil {
		h.mu.Lock()
		h.pointer = nil
		h.mu.Unlock()
		h.release()
	}
	return nil
}
