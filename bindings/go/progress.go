package linkrank

// #include <linkrank.h>
import "C"

import (
	"context"
	"sync"
)

// A Phase is a step of a long call. Later versions may add more.
type Phase int32

// The phases.
const (
	PhaseIdle     Phase = C.LINKRANK_PHASE_IDLE
	PhaseRenumber Phase = C.LINKRANK_PHASE_RENUMBER
	PhaseBuild    Phase = C.LINKRANK_PHASE_BUILD
	PhaseWeigh    Phase = C.LINKRANK_PHASE_WEIGH
	PhaseIterate  Phase = C.LINKRANK_PHASE_ITERATE
	PhaseHash     Phase = C.LINKRANK_PHASE_HASH
	PhaseEntropy  Phase = C.LINKRANK_PHASE_ENTROPY
	PhaseSave     Phase = C.LINKRANK_PHASE_SAVE
	PhaseLoad     Phase = C.LINKRANK_PHASE_LOAD
)

func (p Phase) String() string {
	return nameOf(p, "idle", "renumber", "build", "weigh", "iterate", "hash", "entropy", "save", "load")
}

// ProgressInfo is how far a long call has come.
type ProgressInfo struct {
	Phase      Phase   // the last one entered
	Iterations uint64  // finished so far
	Change     float64 // of the last iteration; the ranking ends when it reaches the tolerance
}

// A Progress lets other goroutines watch long calls; see [WithProgress]. The zero value is ready.
type Progress struct {
	mu      sync.Mutex
	running *C.linkrank_progress
	last    ProgressInfo
}

type progressKey struct{}

// WithProgress returns a context whose long calls report to p.
func WithProgress(ctx context.Context, p *Progress) context.Context {
	return context.WithValue(ctx, progressKey{}, p)
}

// Info returns the state of the call that started last.
func (p *Progress) Info() ProgressInfo {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.refresh()
	return p.last
}

func (p *Progress) refresh() {
	raw := C.linkrank_progress_info{size: C.sizeof_linkrank_progress_info}
	if p.running != nil && C.linkrank_progress_get_info(p.running, &raw, nil) == C.LINKRANK_OK {
		p.last = ProgressInfo{Phase(raw.phase), uint64(raw.iterations), float64(raw.change)}
	}
}

func (p *Progress) watch(c *call, raw *C.linkrank_progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = raw
	c.atEnd(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.running == raw {
			p.refresh()
			p.running = nil
		}
	})
}

// progress makes the handle through which ctx cancels and watches this call.
func (c *call) progress(ctx context.Context) *C.linkrank_progress {
	c.ctx = ctx
	if err := ctx.Err(); err != nil {
		refuse(&Error{Status: ErrCancelled, Message: err.Error(), cause: err})
	}
	watcher, _ := ctx.Value(progressKey{}).(*Progress)
	if watcher == nil && ctx.Done() == nil {
		return nil
	}

	var raw *C.linkrank_progress
	if err := run(func(c *call) C.linkrank_status {
		return C.linkrank_progress_create(&raw, c.err)
	}); err != nil {
		refuse(err)
	}
	cancelled := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		C.linkrank_progress_cancel(raw)
		close(cancelled)
	})
	c.atEnd(func() {
		if !stop() {
			<-cancelled
		}
		C.linkrank_progress_destroy(raw)
	})
	if watcher != nil {
		watcher.watch(c, raw)
	}
	return raw
}
