package linkrank

import (
	"runtime"
	"sync"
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
