//go:build unix

package build

import (
	"io"
	"io/fs"

	"golang.org/x/sys/unix"
)

// A file is a bare descriptor. To wrap each in an [os.File] would add a system
// call, a finalizer and three allocations.
type file int

func openFile(path string, flags int, mode fs.FileMode) (file, error) {
	fd, err := retry(func() (int, error) { return unix.Open(path, flags|unix.O_CLOEXEC, uint32(mode)) })
	return file(fd), err
}

func (f file) facts() (facts, error) {
	var stat unix.Stat_t
	_, err := retry(func() (int, error) { return 0, unix.Fstat(int(f), &stat) })
	mode := fs.FileMode(stat.Mode) & fs.ModePerm
	if stat.Mode&unix.S_IFMT != unix.S_IFREG {
		mode |= fs.ModeIrregular
	}
	modified, _ := stat.Mtim.Unix()
	return facts{size: stat.Size, mode: mode, modified: modified}, err
}

func (f file) Read(buffer []byte) (int, error) {
	n, err := retry(func() (int, error) { return unix.Read(int(f), buffer) })
	if n == 0 && err == nil && len(buffer) > 0 {
		err = io.EOF
	}
	return max(n, 0), err
}

func (f file) Write(data []byte) (written int, _ error) {
	for written < len(data) {
		switch n, err := retry(func() (int, error) { return unix.Write(int(f), data[written:]) }); {
		case err != nil:
			return written, err
		case n == 0:
			return written, io.ErrShortWrite
		default:
			written += n
		}
	}
	return written, nil
}

func (f file) Close() error { return unix.Close(int(f)) }

// rename is os.Rename, without a second look at what it replaces.
func rename(from, to string) error {
	_, err := retry(func() (int, error) { return 0, unix.Rename(from, to) })
	return err
}

// retry repeats a system call until no signal interrupts it.
func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); err != unix.EINTR { //nolint:errorlint // A bare Errno.
			return n, err
		}
	}
}
