package host

import (
	"os"
	"time"
)

// A Herald is a host that calls Announce before it does anything that another
// process could notice. Announce is called again and again, so it must be cheap.
type Herald struct {
	Host
	Announce func()
}

func (h *Herald) announced() Host {
	h.Announce()
	return h.Host
}

// Open implements [FileSystem].
func (h *Herald) Open(path string, flags int, mode uint32) (int, error) {
	if flags&(os.O_WRONLY|os.O_RDWR|os.O_CREATE) != 0 {
		h.Announce()
	}
	return h.Host.Open(path, flags, mode)
}

// AllowRaw implements [Host].
func (h *Herald) AllowRaw() error { return h.announced().AllowRaw() }

// Write implements [Descriptors].
func (h *Herald) Write(fd int, p []byte) (int, error) { return h.announced().Write(fd, p) }

// Offer implements [Descriptors].
func (h *Herald) Offer(fd int, p []byte, timeout time.Duration) (int, error) {
	return h.announced().Offer(fd, p, timeout)
}

// Mkdir implements [FileSystem].
func (h *Herald) Mkdir(path string, mode uint32) error { return h.announced().Mkdir(path, mode) }

// Rmdir implements [FileSystem].
func (h *Herald) Rmdir(path string) error { return h.announced().Rmdir(path) }

// Unlink implements [FileSystem].
func (h *Herald) Unlink(path string) error { return h.announced().Unlink(path) }

// Rename implements [FileSystem].
func (h *Herald) Rename(from, to string) error { return h.announced().Rename(from, to) }

// Link implements [FileSystem].
func (h *Herald) Link(from, to string) error { return h.announced().Link(from, to) }

// Symlink implements [FileSystem].
func (h *Herald) Symlink(from, to string) error { return h.announced().Symlink(from, to) }

// Chmod implements [FileSystem].
func (h *Herald) Chmod(path string, mode uint32) error { return h.announced().Chmod(path, mode) }

// Chtimes implements [FileSystem].
func (h *Herald) Chtimes(path string, accessed, modified time.Time) error {
	return h.announced().Chtimes(path, accessed, modified)
}
