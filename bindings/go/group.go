package linkrank

// #include <linkrank.h>
// #include <stdlib.h>
// extern int32_t linkrankGoExchange(void* user, linkrank_message* sends, linkrank_message* receives);
// extern void linkrankGoRelease(void* user);
import "C"

import (
	"runtime/cgo"
	"sync/atomic"
	"unsafe"
)

// A Group says how a process reaches the others that share its graphs.
type Group struct {
	Process, Processes int // this one's number, from 0, and their count

	// Exchange sends sends[p] to each process p, and fills receives[p] from it. Both sides have the same
	// length, and an empty slice is no message. It must keep none of them. An error or a panic ends
	// the group.
	Exchange func(sends, receives [][]byte) error
}

// Join returns a context whose id maps and graphs are spread over the group, with the same results.
// All processes call it, and then [Context.Renumber], [Context.NewGraph], [Graph.Rank] and the queries
// on their results, in the same order. A process that could make no context calls it on nil.
func (x *Context) Join(group Group) (*Context, error) {
	if group.Exchange == nil || group.Process < 0 || group.Process >= group.Processes {
		return nil, invalid("a group needs an exchange, and a process among its processes")
	}
	var made *C.linkrank_context
	if err := run(func(c *call) C.linkrank_status {
		var own *C.linkrank_context
		if x != nil {
			own = x.use(c)
		}
		user := (*cgo.Handle)(C.malloc(C.size_t(unsafe.Sizeof(cgo.Handle(0)))))
		*user = cgo.NewHandle(group)
		return C.linkrank_context_join(own, &C.linkrank_group{
			size: C.sizeof_linkrank_group, process: C.uint32_t(group.Process), processes: C.uint32_t(group.Processes),
			exchange: C.linkrank_exchange(C.linkrankGoExchange), release: C.linkrank_release(C.linkrankGoRelease),
			user: unsafe.Pointer(user)}, &made, c.err)
	}); err != nil {
		return nil, err
	}
	return ownContext(made), nil
}

// A Part is one process's range of a graph's vertices. Outside a group it is all of them.
type Part struct {
	First, Vertices uint64
	ReceivedBytes   uint64 // from the other processes, in an iteration
}

// Part returns the vertices whose ranks this process has, in every ranking of the graph.
func (g *Graph) Part() (Part, error) {
	raw, err := g.rawInfo()
	return Part{uint64(raw.first_vertex), uint64(raw.own_vertices), uint64(raw.received_bytes)}, err
}

// GiveUp is for a process that cannot make the group's next call. That call fails everywhere with
// [ErrCancelled] and this message, and so does GiveUp, unless all processes call it.
func (x *Context) GiveUp(message string) error {
	text := C.CString(message)
	defer C.free(unsafe.Pointer(text))
	return run(func(c *call) C.linkrank_status { return C.linkrank_context_give_up(x.use(c), text, c.err) })
}

// It counts the exchanges of all groups.
var exchanges atomic.Uint64

//export linkrankGoExchange
func linkrankGoExchange(user unsafe.Pointer, sends, receives *C.linkrank_message) (status C.int32_t) {
	defer func() {
		if recover() != nil {
			status = 1
		}
	}()
	exchanges.Add(1)
	group := (*cgo.Handle)(user).Value().(Group)
	views := func(first *C.linkrank_message) (all [][]byte) {
		for _, message := range unsafe.Slice(first, group.Processes) {
			all = append(all, unsafe.Slice((*byte)(message.data), message.length))
		}
		return all
	}
	if group.Exchange(views(sends), views(receives)) != nil {
		return 1
	}
	return 0
}

//export linkrankGoRelease
func linkrankGoRelease(user unsafe.Pointer) {
	(*cgo.Handle)(user).Delete()
	C.free(user)
}
