package host

import (
	"io/fs"
	"os"
	"syscall"
	"time"
)

const onlyFolders = syscall.O_RDONLY

// handle returns the handle for a descriptor. Handles are multiples of 4, so
// none can be mistaken for a standard stream.
func handle(fd int) syscall.Handle {
	if fd >= 0 && fd <= 2 {
		return [...]syscall.Handle{syscall.Stdin, syscall.Stdout, syscall.Stderr}[fd]
	}
	return syscall.Handle(fd)
}

func (system) DescriptorLimit() int { return 1 << 24 } // the most handles that a process can have

func (s system) Access(path string, rights uint32) error {
	stat, err := s.Stat(path, true)
	if err == nil && rights&2 != 0 && stat.Mode&0o200 == 0 {
		return fs.ErrPermission
	}
	return err
}

func (system) Stat(path string, followLinks bool) (Stat, error) {
	if followLinks {
		return describe(os.Stat(path))
	}
	return describe(os.Lstat(path))
}

func (system) Fstat(fd int) (Stat, error) {
	process, err := syscall.GetCurrentProcess()
	if err != nil {
		return Stat{}, err
	}
	// An os.File closes its handle, so it gets one of its own.
	var own syscall.Handle
	if err := syscall.DuplicateHandle(process, handle(fd), process, &own, 0, false, syscall.DUPLICATE_SAME_ACCESS); err != nil {
		return Stat{}, err
	}
	file := os.NewFile(uintptr(own), "")
	defer file.Close()
	return describe(file.Stat())
}

func (system) Readable(int, time.Duration) bool { return true }

// identify returns zeros, since a FileInfo does not hold a file's numbers here.
func identify(fs.FileInfo) (device, inode uint64) { return 0, 0 }
