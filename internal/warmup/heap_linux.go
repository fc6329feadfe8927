package warmup

import (
	"syscall"
	"unsafe"
)

const (
	populateWrite = 23        // MADV_POPULATE_WRITE, which changes nothing that memory holds
	piece         = 64 << 10  // small, since a call keeps other threads from mapping memory
	firstNeeds    = 768 << 10 // about what the initializers and a short job allocate
)

// frontier is too large to fill a gap, so it lies where the heap will grow.
var frontier *[piece]byte

// mapHeap has another core, if one is free, take the heap's first page faults.
//
// One huge page would save more. But a virtual machine may have given its free huge
// pages back to the host, and the first to be used then costs more than the whole job.
func mapHeap() {
	frontier = new([piece]byte)
	start := uintptr(unsafe.Pointer(frontier)) + piece
	go func() {
		for at := start; at < start+firstNeeds; at += piece {
			if _, _, errno := syscall.RawSyscall(syscall.SYS_MADVISE, at, piece, populateWrite); errno != 0 {
				return
			}
		}
	}()
}
