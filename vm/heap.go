package vm

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/pyc/pyc/vm/internal/core"
)

// A heapPolicy paces Go's collector for a process that does nothing but run one
// Python program.
//
// While Go collects in the background, every store to a register of the VM pays
// for a write barrier. So the program stops to collect instead, which the
// benchmarks find a fifth faster, and on one core while the heap is small.
type heapPolicy struct {
	cores  int
	next   uint64 // the size of the heap at which to collect
	sample []metrics.Sample
	// ballast is never touched, so it takes no memory. It puts off Go's own pacing,
	// which is left as a backstop, and keeps Go from handing pages back to the system.
	ballast []byte
	// ceiling, if positive, is the live size at which overflow is called.
	ceiling  uint64
	overflow func()
}

const (
	heapFloor    = 18 << 20 // the least that is allocated between collections
	parallelHeap = 64 << 20 // from this much live data, marking is worth spreading
	ballastSize  = 64 << 20
)

func newHeapPolicy() *heapPolicy {
	return &heapPolicy{cores: runtime.GOMAXPROCS(0), sample: []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}}
}

// govern puts an interpreter under the policy. If it has a memory limit, the
// size of Go's heap backs that up, since it also shows what a built-in holds out of sight.
func (h *heapPolicy) govern(t *core.Thread) {
	if t.OnAllocate = h.allocated; t.Limits.Memory > 0 && t.Limits.Memory < math.MaxInt64/4 {
		h.ceiling = 2*uint64(t.Limits.Memory) + heapFloor
		h.overflow = func() {
			t.OnPoll = func() error { return core.ErrMemoryLimit }
			t.Wake()
		}
		debug.SetMemoryLimit(int64(h.ceiling) + heapFloor + ballastSize)
	}
}

func (h *heapPolicy) size() uint64 {
	metrics.Read(h.sample)
	return h.sample[0].Value.Uint64() - uint64(len(h.ballast))
}

// allocated is called whenever the program has allocated some more.
func (h *heapPolicy) allocated() {
	switch size := h.size(); {
	case h.ballast == nil: // a short program never comes this far
		h.ballast, h.next = make([]byte, ballastSize), size+heapFloor
		runtime.GOMAXPROCS(1)
	case size >= h.next:
		runtime.GC()
		live := h.size()
		if h.next = live + max(heapFloor, live*2/3); live >= parallelHeap {
			runtime.GOMAXPROCS(h.cores)
		}
		if h.ceiling > 0 {
			if h.next = min(h.next, h.ceiling+heapFloor); live > h.ceiling {
				h.overflow()
			}
		}
	}
}
