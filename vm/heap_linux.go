package vm

import "syscall"

// reserveHugePages adds room to Go's heap that the system may back with huge
// pages, from the next collection on. To touch 4 KiB pages for the first time
// takes a tenth of a short program's time.
func reserveHugePages() {
	const size = 256 << 20                                         // of addresses only, until they are used
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // it is only advice
}
