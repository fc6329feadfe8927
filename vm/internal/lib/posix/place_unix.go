//go:build unix

package posix

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

// systemFeatures tells os which functions take a descriptor, a dir_fd or follow_symlinks.
const systemFeatures = " FACCESSAT FCHDIR FCHMOD FCHMODAT FCHOWN FCHOWNAT FDOPENDIR FSTATAT FSTATVFS FUTIMES LCHOWN LINKAT LUTIMES" +
	" MKDIRAT OPENAT READLINKAT RENAMEAT SYMLINKAT UNLINKAT UTIMENSAT" + platformFeatures

// A placed host finds paths from descriptors. It goes straight to the system,
// so only a host that grants raw calls gives one.
type placed struct {
	core.Host
	from, to int
	itself   bool
	flags    int
}

func (p place) on(c *call) core.Host {
	if c.Raw(func() error { return nil }); c.Err != nil {
		return c.T.Host
	}
	return p.resolve(c.T.Host)
}

func (p place) resolve(h core.Host) *placed {
	for i, fd := range p.dirs {
		if fd == here {
			p.dirs[i] = unix.AT_FDCWD
		}
	}
	result := &placed{Host: h, from: p.dirs[0], to: p.dirs[1], itself: p.itself}
	if p.noFollow {
		result.flags = unix.AT_SYMLINK_NOFOLLOW
	}
	return result
}

// placeFor returns where a call's paths start, for a system call that no host has.
func placeFor(c *call) *placed {
	if p, ok := c.Host.(*placed); ok {
		return p
	}
	return place{dirs: [2]int{here, here}}.resolve(c.T.Host)
}

func (p *placed) Open(path string, flags int, mode uint32) (int, error) {
	for {
		if fd, err := unix.Openat(p.from, path, flags|unix.O_CLOEXEC, mode); !errors.Is(err, unix.EINTR) {
			return fd, err
		}
	}
}

func (p *placed) Stat(path string, followLinks bool) (host.Stat, error) {
	var s unix.Stat_t
	flags := unix.AT_SYMLINK_NOFOLLOW
	if followLinks {
		flags = 0
	}
	err := unix.Fstatat(p.from, path, &s, flags)
	return host.StatOf(&s), err
}

// ReadDir reads the open folder through a descriptor with a position of its own.
func (p *placed) ReadDir(string) ([]fs.DirEntry, error) {
	fd, err := p.Open(".", unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	dir := os.NewFile(uintptr(fd), ".")
	defer dir.Close() //nolint:errcheck // nothing was written
	return dir.ReadDir(-1)
}

func (p *placed) Readlink(path string) (string, error) {
	target := make([]byte, unix.PathMax)
	n, err := unix.Readlinkat(p.from, path, target)
	return string(target[:max(n, 0)]), err
}

func (p *placed) Access(path string, rights uint32) error {
	return unix.Faccessat(p.from, path, rights, p.flags)
}
func (p *placed) Mkdir(path string, mode uint32) error { return unix.Mkdirat(p.from, path, mode) }
func (p *placed) Rmdir(path string) error              { return unix.Unlinkat(p.from, path, unix.AT_REMOVEDIR) }
func (p *placed) Unlink(path string) error             { return unix.Unlinkat(p.from, path, 0) }
func (p *placed) Rename(from, to string) error         { return unix.Renameat(p.from, from, p.to, to) }
func (p *placed) Link(from, to string) error           { return unix.Linkat(p.from, from, p.to, to, 0) }
func (p *placed) Symlink(from, to string) error        { return unix.Symlinkat(from, p.from, to) }
func (p *placed) Chdir(string) error                   { return unix.Fchdir(p.from) }

func (p *placed) Chmod(path string, mode uint32) error {
	if p.itself {
		return unix.Fchmod(p.from, mode)
	}
	err := unix.Fchmodat(p.from, path, mode, p.flags)
	if errors.Is(err, unix.EOPNOTSUPP) && p.flags != 0 {
		return core.NotImplementedError.Errorf("chmod: follow_symlinks unavailable on this platform")
	}
	return err
}

func (p *placed) Chtimes(path string, accessed, modified time.Time) error {
	times := []unix.Timespec{
		{Sec: accessed.Unix(), Nsec: int64(accessed.Nanosecond())}, {Sec: modified.Unix(), Nsec: int64(modified.Nanosecond())},
	}
	if p.itself {
		return setOpenTimes(p.from, times)
	}
	return unix.UtimesNanoAt(p.from, path, times, p.flags)
}

func (p *placed) chown(path string, user, group int) error {
	if p.itself {
		return unix.Fchown(p.from, user, group)
	}
	return unix.Fchownat(p.from, path, user, group, p.flags)
}
