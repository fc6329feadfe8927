package host

import (
	"io"
	"syscall"
	"time"
)

// Streams is a host whose standard streams are a reader and writers, which
// Python sees as pipes. A stream that is nil is left to the host beneath.
type Streams struct {
	Host
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

func (s *Streams) replaces(fd int) bool { return fd == 0 && s.Stdin != nil || s.writer(fd) != nil }

func (s *Streams) writer(fd int) io.Writer {
	switch fd {
	case 1:
		return s.Stdout
	case 2:
		return s.Stderr
	}
	return nil
}

// Read implements [Descriptors].
func (s *Streams) Read(fd int, p []byte) (int, error) {
	switch {
	case !s.replaces(fd):
		return s.Host.Read(fd, p)
	case fd != 0:
		return 0, errNotOpen
	}
	return readSome(s.Stdin, p)
}

// Write implements [Descriptors].
func (s *Streams) Write(fd int, p []byte) (int, error) {
	switch {
	case !s.replaces(fd):
		return s.Host.Write(fd, p)
	case fd == 0:
		return 0, errNotOpen
	}
	return s.writer(fd).Write(p)
}

// Offer implements [Descriptors].
func (s *Streams) Offer(fd int, p []byte, timeout time.Duration) (int, error) {
	if s.replaces(fd) {
		return s.Write(fd, p)
	}
	return s.Host.Offer(fd, p, timeout)
}

// Readable implements [Descriptors].
func (s *Streams) Readable(fd int, timeout time.Duration) bool {
	return s.replaces(fd) || s.Host.Readable(fd, timeout)
}

// SeekTo implements [Descriptors].
func (s *Streams) SeekTo(fd int, offset int64, whence int) (int64, error) {
	if s.replaces(fd) {
		return 0, syscall.ESPIPE
	}
	return s.Host.SeekTo(fd, offset, whence)
}

// Truncate implements [Descriptors].
func (s *Streams) Truncate(fd int, size int64) error {
	if s.replaces(fd) {
		return syscall.EINVAL
	}
	return s.Host.Truncate(fd, size)
}

// Fstat implements [Descriptors].
func (s *Streams) Fstat(fd int) (Stat, error) {
	if s.replaces(fd) {
		return Stat{Mode: Pipe | 0o600, Links: 1}, nil
	}
	return s.Host.Fstat(fd)
}

// IsTerminal implements [Descriptors].
func (s *Streams) IsTerminal(fd int) bool { return !s.replaces(fd) && s.Host.IsTerminal(fd) }

// Close implements [Descriptors]. The streams stay open, since they are their owner's.
func (s *Streams) Close(fd int) error {
	if s.replaces(fd) {
		return nil
	}
	return s.Host.Close(fd)
}
