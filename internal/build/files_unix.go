//go:build unix

package build

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// openFile is os.OpenFile, without the five system calls with which that
// offers each file to the network poller.
func openFile(path string, flags int, mode fs.FileMode) (*os.File, error) {
	for {
		fd, err := syscall.Open(path, flags|syscall.O_CLOEXEC, uint32(mode))
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return nil, err
		}
	}
}

// rename is os.Rename, without a second look at what it replaces.
func rename(from, to string) error {
	for {
		if err := syscall.Rename(from, to); !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}
