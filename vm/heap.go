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

	interp  *core.Interp
	batches batchBudget
	live    uint64 // at the last collection
}

// A batchBudget bounds the garbage that batches of objects keep alive. Any growth
// of the live heap while they are on may be that, so it counts against them.
type batchBudget struct {
	on, wereOn bool // now, and at all since the last collection
	suspect    uint64
}

// settle notes the result of a collection, and decides on batches until the next.
func (b *batchBudget) settle(before, live uint64) {
	switch {
	case live < before:
		b.suspect -= min(b.suspect, (before-live)/2)
	case b.wereOn:
		b.suspect += live - before
	}
	b.suspect = min(b.suspect, live)
	isSteady := live < before+max(1<<20, before/16)
	b.on = isSteady && b.suspect < max(heapFloor, live/3)
	b.wereOn = b.on
}

const (
	heapFloor    = 18 << 20 // the least that is allocated between collections
	parallelHeap = 64 << 20 // from this much live data, marking is worth spreading
	ballastSize  = 64 << 20
	// firstGCPercent puts off Go's first cycle to 64 MB, which does for the ballast until
	// the first collection. To allocate the ballast any sooner would start a cycle.
	firstGCPercent = 1600
)

func newHeapPolicy() *heapPolicy {
	return &heapPolicy{cores: runtime.GOMAXPROCS(0), sample: []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}}
}

// govern puts an interpreter under the policy. If it has a memory limit, the
// size of Go's heap backs that up, since it also shows what a built-in holds out of sight.
func (h *heapPolicy) govern(t *core.Thread) {
	h.interp = t.Interp
	debug.SetGCPercent(firstGCPercent)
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
	case h.next == 0: // a short program never comes this far
		h.next = size + heapFloor
		h.live, h.batches.on, h.batches.wereOn = size, true, true
		runtime.GOMAXPROCS(1)
	case size >= h.next && h.batches.on:
		// What is live only for now must not be in a batch, or it would keep a chain of them.
		h.batches.on = false
	case size >= h.next:
		if h.ballast == nil {
			h.ballast = make([]byte, ballastSize)
			defer debug.SetGCPercent(100)
		}
		runtime.GC()
		live := h.size()
		h.batches.settle(h.live, live)
		h.live = live
		if h.next = live + max(heapFloor, live*2/3); live >= parallelHeap {
			runtime.GOMAXPROCS(h.cores)
		}
		if h.ceiling > 0 {
			if h.next = min(h.next, h.ceiling+heapFloor); live > h.ceiling {
				h.overflow()
			}
		}
	}
	h.interp.SetBatching(h.batches.on && h.interp.Limits.Memory == 0)
}
