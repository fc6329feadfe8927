package posix

import (
	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
)

type terminalFlags = uint64

const (
	bytesWaiting      = 0x4004667f // FIONREAD
	getModes          = unix.TIOCGETA
	controlCharacters = len(unix.Termios{}.Cc)
	validFlagsMark    = 0
	platformFeatures  = ""
)

var setModes = []uint{unix.TIOCSETA, unix.TIOCSETAW, unix.TIOCSETAF}

func speeds(m *unix.Termios) (in, out terminalFlags)   { return m.Ispeed, m.Ospeed }
func setSpeeds(m *unix.Termios, in, out terminalFlags) { m.Ispeed, m.Ospeed = in, out }
func drain(fd int) error                               { return unix.IoctlSetInt(fd, unix.TIOCDRAIN, 0) }
func discard(fd, queue int) error                      { return unix.IoctlSetPointerInt(fd, unix.TIOCFLUSH, queue) }

func volumeSizes(s *unix.Statfs_t) (fragment, longestName uint64) {
	return uint64(s.Bsize), unix.NAME_MAX
}
func syncAll()                  { _ = unix.Sync() } // it cannot fail
func niceness(priority int) int { return priority }

func platformConstants() map[string]int { return nil }
func platformControls() map[string]int  { return map[string]int{"F_FULLFSYNC": unix.F_FULLFSYNC} }

func nameOfOpenFile(fd int) (string, error) {
	path := make([]byte, unix.PathMax)
	_, err := systemCall(unix.SYS_FCNTL, fd, unix.F_GETPATH, 0, path)
	return unix.ByteSliceToString(path), err
}

func setOpenTimes(fd int, times []unix.Timespec) error {
	return unix.Futimes(fd, []unix.Timeval{unix.NsecToTimeval(times[0].Nano()), unix.NsecToTimeval(times[1].Nano())})
}

func makeNode(dir int, path string, mode uint32, device int) error {
	switch {
	case dir != unix.AT_FDCWD:
		return core.NotImplementedError.Errorf("dir_fd unavailable on this platform")
	case mode&unix.S_IFMT == unix.S_IFIFO:
		return unix.Mkfifo(path, mode&^unix.S_IFMT)
	}
	return unix.Mknod(path, mode, device)
}

func physicalMemory() int {
	size, _ := unix.SysctlUint64("hw.memsize") // zero if it is unknown
	return int(size)
}

func platformFuncs() []core.Def { return nil }
