package host

import (
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/term"
)

// OS is the host that grants all that the process may do.
var OS Host = system{}

// A system uses the process's own descriptors, so that child processes inherit them.
type system struct{}

func (system) Now() time.Time  { return time.Now() }
func (system) AllowRaw() error { return nil }

func (system) Open(path string, flags int, mode uint32) (int, error) {
	return retry(func() (int, error) {
		fd, err := syscall.Open(path, flags|syscall.O_CLOEXEC, mode)
		return int(fd), err //nolint:unconvert // a Handle on Windows
	})
}

func (system) ReadDir(path string) ([]fs.DirEntry, error) {
	dir, err := os.OpenFile(path, onlyFolders, 0) // opening a named pipe would block
	if err != nil {
		return nil, err
	}
	defer dir.Close() //nolint:errcheck // nothing was written
	return dir.ReadDir(-1)
}

func (system) Readlink(path string) (string, error) { return os.Readlink(path) }
func (system) Mkdir(path string, mode uint32) error { return syscall.Mkdir(path, mode) }
func (system) Rmdir(path string) error              { return syscall.Rmdir(path) }
func (system) Unlink(path string) error             { return syscall.Unlink(path) }
func (system) Rename(from, to string) error         { return syscall.Rename(from, to) }
func (system) Link(from, to string) error           { return os.Link(from, to) }
func (system) Symlink(from, to string) error        { return os.Symlink(from, to) }
func (system) Chmod(path string, mode uint32) error { return syscall.Chmod(path, mode) }
func (system) Getwd() (string, error)               { return syscall.Getwd() }
func (system) Chdir(path string) error              { return os.Chdir(path) }

func (system) Chtimes(path string, accessed, modified time.Time) error {
	return os.Chtimes(path, accessed, modified)
}

func (system) Read(fd int, p []byte) (int, error) {
	return retry(func() (int, error) { return syscall.Read(handle(fd), p) })
}

func (system) Write(fd int, p []byte) (int, error) {
	return retry(func() (int, error) { return syscall.Write(handle(fd), p) })
}

func (system) SeekTo(fd int, offset int64, whence int) (int64, error) {
	return syscall.Seek(handle(fd), offset, whence)
}

func (system) Truncate(fd int, size int64) error { return syscall.Ftruncate(handle(fd), size) }
func (system) Sync(fd int) error                 { return syscall.Fsync(handle(fd)) }
func (system) Close(fd int) error                { return syscall.Close(handle(fd)) }

func (system) IsTerminal(fd int) bool {
	return term.IsTerminal(int(handle(fd))) //nolint:unconvert // a Handle on Windows
}

func (system) Environ() []string               { return os.Environ() }
func (system) Getenv(name string) string       { return os.Getenv(name) }
func (system) Setenv(name, value string) error { return os.Setenv(name, value) }
func (system) Unsetenv(name string) error      { return os.Unsetenv(name) }

// retry repeats a call that one of the Go runtime's own signals cut short.
func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); err != syscall.EINTR { //nolint:errorlint // it comes straight from the system
			return n, err
		}
	}
}
