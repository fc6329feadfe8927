//go:build unix

package host

import (
	"io/fs"
	"math"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const onlyFolders = syscall.O_RDONLY | syscall.O_DIRECTORY

func handle(fd int) int { return fd }

func (system) DescriptorLimit() int {
	var files unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_NOFILE, &files) // it fails only for an unknown resource
	return int(min(files.Cur, math.MaxInt32))
}

func (system) Access(path string, rights uint32) error { return unix.Access(path, rights) }

func (system) Stat(path string, followLinks bool) (Stat, error) {
	var s unix.Stat_t
	stat := unix.Lstat
	if followLinks {
		stat = unix.Stat
	}
	err := stat(path, &s)
	return StatOf(&s), err
}

func (system) Fstat(fd int) (Stat, error) {
	var s unix.Stat_t
	err := unix.Fstat(fd, &s)
	return StatOf(&s), err
}

// StatOf converts the system's description of a file.
//
//nolint:unconvert // the widths differ between systems
func StatOf(s *unix.Stat_t) Stat {
	return Stat{
		Mode: uint32(s.Mode), Inode: uint64(s.Ino), Device: uint64(s.Dev), Links: uint64(s.Nlink), RDev: uint64(s.Rdev),
		User: s.Uid, Group: s.Gid, Size: s.Size, BlockSize: int64(s.Blksize), Blocks: int64(s.Blocks),
		Accessed: time.Unix(s.Atim.Unix()), Modified: time.Unix(s.Mtim.Unix()), Changed: time.Unix(s.Ctim.Unix()),
	}
}

func (system) Readable(fd int, timeout time.Duration) bool {
	return isReady(fd, unix.POLLIN, unix.O_WRONLY, timeout)
}

// isReady waits for an event, unless the call that follows would not block anyway.
func isReady(fd int, event int16, wrongMode int, timeout time.Duration) bool {
	poll := func(milliseconds int) bool {
		n, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: event}}, milliseconds)
		return n > 0 || err != nil && err != unix.EINTR
	}
	if poll(0) {
		return true
	}
	flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
	return err != nil || flags&unix.O_NONBLOCK != 0 || flags&unix.O_ACCMODE == wrongMode || poll(int(timeout.Milliseconds()))
}

// identify returns the numbers that tell a file on disk from all others.
//
//nolint:unconvert // the widths differ between systems
func identify(info fs.FileInfo) (device, inode uint64) {
	if s, ok := info.Sys().(*syscall.Stat_t); ok {
		return uint64(s.Dev), uint64(s.Ino)
	}
	return 0, 0
}
