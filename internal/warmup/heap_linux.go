//go:build amd64 || arm64

package warmup

import (
	"runtime"
	"unsafe"
)

const (
	hugePage      = 2 << 20
	adviseHuge    = 14 // MADV_HUGEPAGE
	advisePresent = 23 // MADV_POPULATE_WRITE
)

// A filler takes up addresses. Nothing touches it, so it takes no memory.
type filler [64 << 10]byte

var lastFiller *filler // it makes each one escape to the heap

// mapHeap has the next allocations come from one huge page. A short job would
// otherwise meet 350 page faults there, which take a fifth of its time.
func mapHeap() {
	next := func() uintptr {
		lastFiller = new(filler)
		return uintptr(unsafe.Pointer(lastFiller))
	}
	at := next()
	start := (at + hugePage - 1) &^ (hugePage - 1)
	for i := 0; at < start && i <= hugePage/len(filler{}); i++ {
		at = next()
	}
	lastFiller = nil
	advise(start, hugePage, adviseHuge)
	advise(start, hugePage/2, advisePresent) // without huge pages, one call is still cheaper than the faults
}

// advise is madvise. Neither kind of advice changes what memory holds, and either may be refused.
func advise(start, size, advice uintptr) {
	trap := uintptr(28)
	if runtime.GOARCH == "arm64" {
		trap = 233
	}
	rawSyscall(trap, start, size, advice, 0, 0, 0)
}

// To import syscall would put this package behind a dozen others. Go keeps the name linkable for x/sys.
//
//go:linkname rawSyscall syscall.RawSyscall6
func rawSyscall(trap, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2, errno uintptr)
