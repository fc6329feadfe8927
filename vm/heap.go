package vm

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/pyc/pyc/internal/sole"
	"github.com/pyc/pyc/vm/internal/core"
)

// A heapPolicy paces Go's collector for a process that does nothing but run one
// Python program.
//
// While Go collects in the background, every store to a register of the VM pays
// for a write barrier. So the program stops to collect instead, which the
// benchmarks find a fifth faster, and on one core while the heap is small. Where
// nothing else can start a collection, the VM does not even test for one.
type heapPolicy struct {
	cores int
	next  uint64 // the size of the heap at which to collect
	// ballast is never touched, so it takes no memory. It puts off Go's own pacing,
	// where that is left as a backstop, and keeps Go from handing pages back to the system.
	ballast []byte
	pages   hugePages
	limit   *heapLimit // nil if there is none
	// backstop is the size, with the ballast, that calls for a collection at once. It is 0 if Go's pacing does that.
	backstop    atomic.Uint64
	collectedAt atomic.Pointer[time.Time] // nil until the first collection

	interp        *core.Interp
	linked, flat  batchTrial
	prepared      int       // the interpreter's count of functions, when last seen
	skips         int       // reports until the size, which takes microseconds to read, is read again
	size          uint64    // of the heap, as last read or guessed
	live          uint64    // at the last collection
	earned, bonus uint64    // see headroom and settleBonus
	lastEnd       time.Time // of a collection
}

const (
	reportSize    = 512 << 10 // what the interpreter allocates between two reports
	heapFloor     = 18 << 20  // about what is allocated between collections while the heap is small
	mostHeadroom  = 27 << 20
	mostBonus     = 56 << 20 // and half of the live heap
	trifle        = 2 << 20  // of live data, which is marked in no time
	freshRate     = 1 << 30  // bytes a second; the system can be this slow to supply new pages
	bearableShare = 8        // collecting may take one part in this many of the time
	firstHeadroom = 3 << 20  // but for the first, which brings huge pages
	parallelHeap  = 64 << 20 // from this much live data, marking is worth spreading
	ballastSize   = 64 << 20
	// firstGCPercent puts off Go's first cycle to 64 MB, which does for the ballast until
	// the first collection. To allocate the ballast any sooner would start a cycle.
	firstGCPercent = 1600
	longestGap     = 2 * time.Minute // between collections, as in Go's own pacing
	watchInterval  = 10 * time.Millisecond
)

// headroom returns how much may be allocated before the next collection. Marking takes time
// in proportion to what is live, so each collection earns more room: by then the program is
// long enough to repay new pages. What batches may be keeping takes room away.
func (h *heapPolicy) headroom(live uint64) uint64 {
	h.live, h.earned = live, h.earned+live+live/2
	needed := live - h.suspect()
	most := mostHeadroom + min(needed, mostHeadroom/3) + needed/4 - min(h.suspect(), mostHeadroom/2)
	return max(min(heapFloor/2+h.earned, most), live*2/3) + h.bonus
}

// settleBonus follows a collection. Time over the bearable share buys as much more room as the
// system could supply in it, and time under that gives room back.
func (h *heapPolicy) settleBonus(start time.Time, live uint64) {
	end := time.Now()
	excess := end.Sub(start) - end.Sub(h.lastEnd)/bearableShare
	most := min(8*(live-min(live, trifle)), mostBonus+live/2)
	h.bonus, h.lastEnd = min(uint64(max(float64(h.bonus)+excess.Seconds()*freshRate, 0)), most), end
}

func (h *heapPolicy) suspect() uint64 { return min(h.linked.suspect+h.flat.suspect, h.live) }

func newHeapPolicy() *heapPolicy {
	return &heapPolicy{
		cores:  runtime.GOMAXPROCS(0),
		linked: batchTrial{trust: firstTrust, tolerance: firstTrust, widestGap: 4 * firstTrust},
		flat:   batchTrial{trust: firstTrust, tolerance: 3 * firstTrust, widestGap: firstTrust}, // they form no chains
	}
}

// govern puts an interpreter under the policy, until done is closed.
func (h *heapPolicy) govern(t *core.Thread, done <-chan struct{}) {
	h.interp, h.limit, t.OnAllocate = t.Interp, newHeapLimit(t), h.allocated
	if !sole.Collector || h.limit != nil || hasMemoryLimit() {
		debug.SetGCPercent(firstGCPercent)
		return
	}
	debug.SetGCPercent(-1) // which waits for any marking to end
	t.DropWriteBarriers()
	h.backstop.Store(ballastSize)
	time.AfterFunc(watchInterval, func() { watchHeap(done, h.standInForPacing) }) // a short program starts no goroutine
}

// hasMemoryLimit reports whether Go has one, near which it collects by itself.
func hasMemoryLimit() bool { return debug.SetMemoryLimit(-1) != math.MaxInt64 }

// standInForPacing has the interpreter collect the garbage that built-ins make without
// reporting it, and that of a program which has gone idle.
func (h *heapPolicy) standInForPacing(size uint64) {
	backstop, last := h.backstop.Load(), h.collectedAt.Load()
	isDue := size > backstop || last != nil && time.Since(*last) > longestGap
	if isDue && backstop != math.MaxUint64 && h.backstop.CompareAndSwap(backstop, math.MaxUint64) {
		h.interp.InterruptAtOnce(func(*core.Thread) error {
			if h.backstop.Load() == math.MaxUint64 { // or it has collected since
				h.collect()
			}
			return nil
		})
	}
}

// watchHeap calls check with the size of the heap now and then, until done is closed.
func watchHeap(done <-chan struct{}, check func(size uint64)) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for {
		select {
		case <-done:
			return
		case <-ticker.C:
			check(heapSize())
		}
	}
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func (h *heapPolicy) measure() { h.size = heapSize() - uint64(len(h.ballast)) }

// allocated is called whenever the program has allocated some more.
func (h *heapPolicy) allocated(coming int64) {
	isNovel := h.prepared != h.interp.Prepared // code that runs for the first time tends to make what lasts
	if h.prepared = h.interp.Prepared; isNovel {
		h.linked.beWary()
		h.flat.beWary()
	}
	if h.skips--; h.skips < 0 || coming > 0 {
		h.collectIfDue(uint64(coming))
	} else {
		h.size += reportSize
	}
	h.pages.keepAhead(h.size)
	left := h.next - min(h.size, h.next)
	linked, flat := h.linked.allows(left) && !isNovel, h.flat.allows(left) && !isNovel
	if h.interp.RenewBatches(linked, flat); linked {
		h.linked.made += reportSize
	}
	if flat {
		h.flat.made += reportSize
	}
}

func (h *heapPolicy) collectIfDue(coming uint64) {
	switch h.measure(); {
	case h.next == 0: // a short program never comes this far
		h.live, h.next = h.size, h.size+firstHeadroom
	case h.size >= h.next, h.limit != nil && h.size+coming > max(h.limit.ceiling*2/3, h.next):
		h.collect()
	}
	if h.limit == nil && h.size < h.next {
		h.skips = int(min((h.next-h.size)/(4*reportSize), 8))
	}
}

func (h *heapPolicy) collect() {
	if h.ballast == nil {
		h.limit.setBallast(ballastSize)
		runtime.GOMAXPROCS(1)
		debug.SetGCPercent(-1)
		h.ballast = make([]byte, ballastSize)
		if !hasMemoryLimit() { // a limit would count the reserve
			h.pages.reserve()
		}
	}
	start := time.Now()
	runtime.GC()
	h.measure()
	live := h.size
	h.settleBonus(start, live)
	h.flat.review(h.live, live, h.linked.review(h.live, live, 0))
	if h.next = live + h.headroom(live); live >= parallelHeap {
		runtime.GOMAXPROCS(h.cores)
	}
	if h.limit != nil {
		h.next = min(h.next, h.limit.ceiling+heapFloor)
		h.limit.note(live - min(h.suspect(), heapFloor))
	}
	if h.backstop.Load() != 0 {
		h.collectedAt.Store(&start)
		h.backstop.Store(ballastSize + h.next + heapFloor)
	} else { // Go starts its own cycle from 70% of the way to its goal.
		debug.SetGCPercent(max(100, int(160*(h.next-min(live, h.next))/(ballastSize+live))))
	}
}
