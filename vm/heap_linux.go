package vm

import (
	"reflect"
	"syscall"
	"time"
)

// hugePages is room in Go's heap that the system may back with huge pages. To touch
// 4 KiB pages for the first time takes a tenth of a short program's time.
//
// A huge page mostly comes ten times as fast. But it is five times as slow if a virtual
// machine has given it back to the host, so each is timed just before the heap needs it.
type hugePages struct {
	start  uintptr // no pointer, which would keep the room from being used
	probed uintptr // how far from there
}

const (
	hugePageSize  = 2 << 20
	hugeRoom      = 256 << 20 // of addresses only, until they are used
	slowHugePage  = time.Millisecond
	smallInstead  = 64 << 20 // a heap that grows further is likely to repay even slow huge pages
	populateWrite = 23       // MADV_POPULATE_WRITE, which changes nothing that memory holds
)

// reserve makes the room, which the next collection frees for use.
func (p *hugePages) reserve() {
	p.start = (reflect.ValueOf(make([]byte, hugeRoom+hugePageSize)).Pointer() + hugePageSize - 1) &^ (hugePageSize - 1)
	p.advise(hugeRoom, syscall.MADV_HUGEPAGE)
}

// advise is for so many bytes after those that were probed.
func (p *hugePages) advise(size, advice uintptr) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, p.start+p.probed, min(size, hugeRoom-p.probed), advice) // it is only advice
}

// keepAhead takes the size of the heap. Its first 4 MB or so lie elsewhere, and the rest fills the room from its start.
func (p *hugePages) keepAhead(size uint64) {
	if p.start == 0 || p.probed >= hugeRoom || uint64(p.probed)+2*hugePageSize > size {
		return
	}
	before := time.Now()
	p.advise(hugePageSize, populateWrite)
	if p.probed += hugePageSize; time.Since(before) > slowHugePage {
		p.advise(smallInstead, syscall.MADV_NOHUGEPAGE)
		p.probed = hugeRoom
	}
}
