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
	limit   *heapLimit // nil if there is none

	interp  *core.Interp
	batches batchBudget
	skips   int    // reports until the size, which takes microseconds to read, is read again
	live    uint64 // at the last collection
	earned  uint64 // see headroom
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
	b.on = (isSteady(before, live) || live < smallHeap) && b.suspect < max(heapFloor*2/3, live/4)
	b.wereOn = b.on
}

const (
	heapFloor     = 18 << 20 // about what is allocated between collections while the heap is small
	smallHeap     = 8 << 20  // up to this much live data, batches cannot be keeping much
	firstHeadroom = 3 << 20  // but for the first, which brings huge pages
	parallelHeap  = 64 << 20 // from this much live data, marking is worth spreading
	ballastSize   = 64 << 20
	heapMetric    = "/memory/classes/heap/objects:bytes"
	// firstGCPercent puts off Go's first cycle to 64 MB, which does for the ballast until
	// the first collection. To allocate the ballast any sooner would start a cycle.
	firstGCPercent = 1600
)

// isSteady reports whether the live heap has about kept its size between two collections.
func isSteady(before, live uint64) bool {
	return max(live, before)-min(live, before) < max(5<<19, before/16)
}

// headroom returns how much may be allocated before the next collection. Marking takes time
// in proportion to what is live, so that earns more room. So does a heap that stays
// steady: it is not at a passing peak, and the program is long enough to repay new pages.
func (h *heapPolicy) headroom(live uint64) uint64 {
	room := min(heapFloor/2+3*live, heapFloor)
	switch {
	case isSteady(h.live, live):
		most := heapFloor/2 + live/4
		h.earned = min(h.earned+max(2<<20, live/4), most-min(most, h.batches.suspect*2/3))
	case h.batches.wereOn && live > h.live+smallHeap/2: // it may all be garbage that batches keep
		h.earned, room = 0, heapFloor*2/3
	default:
		h.earned = 0
	}
	return max(room+h.earned, live*2/3)
}

func newHeapPolicy() *heapPolicy {
	return &heapPolicy{cores: runtime.GOMAXPROCS(0), sample: []metrics.Sample{{Name: heapMetric}}}
}

// govern puts an interpreter under the policy.
func (h *heapPolicy) govern(t *core.Thread) {
	debug.SetGCPercent(firstGCPercent)
	h.interp, h.limit, t.OnAllocate = t.Interp, newHeapLimit(t), h.allocated
}

func (h *heapPolicy) size() uint64 {
	metrics.Read(h.sample)
	return h.sample[0].Value.Uint64() - uint64(len(h.ballast))
}

// allocated is called whenever the program has allocated some more.
func (h *heapPolicy) allocated(coming int64) {
	if h.skips--; h.skips >= 0 && coming == 0 {
		return
	}
	size := h.size()
	isUrgent := h.limit != nil && size+uint64(coming) > max(h.limit.ceiling*2/3, h.next)
	switch {
	case h.next == 0: // a short program never comes this far
		h.next = size + firstHeadroom
		h.live, h.batches.on, h.batches.wereOn = size, true, true
	case size >= h.next && h.batches.on && !isUrgent:
		// What is live only for now must not be in a batch, or it would keep a chain of them.
		h.batches.on = false
	case size >= h.next || isUrgent:
		if h.ballast == nil {
			h.limit.setBallast(ballastSize)
			runtime.GOMAXPROCS(1)
			debug.SetGCPercent(-1)
			h.ballast = make([]byte, ballastSize)
			defer debug.SetGCPercent(100)
			if debug.SetMemoryLimit(-1) == math.MaxInt64 { // a limit would count the reserve
				reserveHugePages()
			}
		}
		runtime.GC()
		live := h.size()
		h.next = live + h.headroom(live)
		h.batches.settle(h.live, live)
		if h.live = live; live >= parallelHeap {
			runtime.GOMAXPROCS(h.cores)
		}
		if h.limit != nil {
			h.next = min(h.next, h.limit.ceiling+heapFloor)
			h.limit.note(live - min(h.batches.suspect, heapFloor))
		}
	}
	if h.interp.SetBatching(h.batches.on); h.limit == nil && size < h.next {
		h.skips = int(min((h.next-size)>>21, 8)) // reports come every half megabyte
	}
}
