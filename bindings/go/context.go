package linkrank

// #include <linkrank.h>
import "C"

import "unsafe"

// A Device says where work is to run, or where it ran.
type Device int32

// The devices.
const (
	Auto Device = C.LINKRANK_AUTO // the GPU while it works and the job fits, otherwise the CPU
	CPU  Device = C.LINKRANK_CPU  // never touches CUDA
	GPU  Device = C.LINKRANK_GPU  // fails rather than use the CPU
)

func (d Device) String() string { return nameOf(d, "auto", "cpu", "gpu") }

// A Context owns a device, threads and memory pools. They go when it and all handles made from it
// are closed. Handles passed to one call must come from one Context.
type Context struct{ context *handle }

// ContextOptions configure a [Context]. The zero value holds the defaults.
type ContextOptions struct {
	Device          Device
	GPU             uint32 // CUDA's number for the GPU
	Threads         uint32 // 0: one for each core the process may use
	HostMemoryLimit uint64 // bytes of arrays held at once; 0: the machine's memory
	GPUMemoryLimit  uint64 // likewise; 0: the GPU's memory
}

// ContextInfo is the present state of a [Context].
type ContextInfo struct {
	Device                   Device // where the next call starts
	Threads                  uint32
	HostBytes, HostPeakBytes uint64 // held by handles and running calls: now, and at most
	GPUBytes, GPUPeakBytes   uint64
	GPUName                  string
	Reason                   string // why Auto uses the CPU
	HostMemoryLimit          uint64 // the lowest of the option and the machine's
}

// NewContext opens a device, and refuses one that fails a known-answer test. options may be nil.
func NewContext(options *ContextOptions) (*Context, error) {
	if err := checkVersion(); err != nil {
		return nil, err
	}
	chosen := valueOf(options)
	var raw C.linkrank_context_options
	C.linkrank_context_options_init(&raw, C.sizeof_linkrank_context_options)
	raw.device = C.linkrank_device(chosen.Device)
	raw.gpu = C.uint32_t(chosen.GPU)
	raw.threads = C.uint32_t(chosen.Threads)
	raw.host_memory_limit = C.uint64_t(chosen.HostMemoryLimit)
	raw.gpu_memory_limit = C.uint64_t(chosen.GPUMemoryLimit)

	var made *C.linkrank_context
	if err := run(func(c *call) C.linkrank_status {
		return C.linkrank_context_create(&raw, &made, c.err)
	}); err != nil {
		return nil, err
	}
	return ownContext(made), nil
}

func ownContext(made *C.linkrank_context) *Context {
	return &Context{newHandle(unsafe.Pointer(made), func() { C.linkrank_context_destroy(made) })}
}

func (x *Context) use(c *call) *C.linkrank_context {
	return (*C.linkrank_context)(c.hold(valueOf(x).context, "Context"))
}

// Close releases the context. Handles made from it stay valid. It always returns nil.
func (x *Context) Close() error { return valueOf(x).context.close() }

// Info returns the context's present state.
func (x *Context) Info() (ContextInfo, error) {
	raw := C.linkrank_context_info{size: C.sizeof_linkrank_context_info}
	err := run(func(c *call) C.linkrank_status {
		return C.linkrank_context_get_info(x.use(c), &raw, c.err)
	})
	return ContextInfo{
		Device:          Device(raw.device),
		Threads:         uint32(raw.threads),
		HostBytes:       uint64(raw.host_bytes),
		HostPeakBytes:   uint64(raw.host_peak_bytes),
		GPUBytes:        uint64(raw.gpu_bytes),
		GPUPeakBytes:    uint64(raw.gpu_peak_bytes),
		GPUName:         C.GoString(&raw.gpu_name[0]),
		Reason:          C.GoString(&raw.reason[0]),
		HostMemoryLimit: uint64(raw.host_memory_limit),
	}, err
}

// Trim gives the pools' unused memory back to the system. The next calls are slower for it.
func (x *Context) Trim() error {
	return run(func(c *call) C.linkrank_status { return C.linkrank_context_trim(x.use(c), c.err) })
}
