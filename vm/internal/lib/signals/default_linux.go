package signals

import (
	"os/signal"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// restoreDefault gives a signal the system's own action. Go's would pass over
// SIGPIPE, SIGALRM and others that end a process, and os/signal has no call for this.
func restoreDefault(number syscall.Signal) error {
	switch number {
	case unix.SIGBUS, unix.SIGFPE, unix.SIGILL, unix.SIGPROF, unix.SIGSEGV, unix.SIGTRAP, unix.SIGURG, // the runtime needs these
		unix.SIGCHLD: // to ignore this for a moment could lose a child's status
		return returnToGo(number)
	}
	const firstRealTime, maskSize = 32, 8
	if number >= firstRealTime {
		return returnToGo(number)
	}
	signal.Ignore(number) // so that Go installs its handler again for the next Notify
	var action [4]uint64  // zeros are SIG_DFL with no flags, whatever the order of the fields
	if _, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(number), uintptr(unsafe.Pointer(&action)), 0, maskSize, 0, 0); errno != 0 {
		return errno
	}
	return nil
}
