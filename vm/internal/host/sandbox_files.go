package host

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
)

const standardStreams = 3

// readOnly hides whatever else a file of an [fs.FS] can do.
type readOnly struct{ fs.File }

func (f readOnly) Seek(offset int64, whence int) (int64, error) {
	if seeker, ok := f.File.(io.Seeker); ok {
		return seeker.Seek(offset, whence)
	}
	return 0, syscall.ESPIPE
}

func isStandard(fd int) bool { return fd >= 0 && fd < standardStreams }

func (s *Sandbox) add(file fs.File) int {
	if s.files == nil {
		s.files = map[int]fs.File{}
	}
	fd := standardStreams
	for s.files[fd] != nil {
		fd++
	}
	s.files[fd] = file
	return fd
}

// HasOpenFiles reports whether any file is open, beside the standard streams.
func (s *Sandbox) HasOpenFiles() bool { return len(s.files) > 0 }

// CloseAll closes the files that are open.
func (s *Sandbox) CloseAll() (err error) {
	for fd := range s.files {
		err = cmp.Or(err, s.Close(fd))
	}
	return err
}

// Read implements [Descriptors].
func (s *Sandbox) Read(fd int, p []byte) (int, error) {
	switch {
	case fd == 0:
		return s.standard.Read(fd, p)
	case s.files[fd] == nil:
		return 0, errNotOpen
	}
	return readSome(s.files[fd], p)
}

// readSome reads as [Descriptors] do.
func readSome(r io.Reader, p []byte) (int, error) {
	n, err := io.ReadAtLeast(r, p, min(len(p), 1))
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

// Write implements [Descriptors].
func (s *Sandbox) Write(fd int, p []byte) (n int, err error) {
	file, ok := s.files[fd].(*os.File)
	if !ok && fd != 1 && fd != 2 {
		return 0, errNotOpen
	}
	if ok { // a write beyond the end fills the gap
		if at, err := file.Seek(0, io.SeekCurrent); err == nil {
			if err := s.spendOnGrowth(file, at); err != nil {
				return 0, err
			}
		}
	}
	allowed, overdrawn := s.Spend(int64(len(p)))
	if ok {
		n, err = file.Write(p[:allowed])
	} else {
		n, err = s.standard.Write(fd, p[:allowed])
	}
	return n, cmp.Or(overdrawn, err)
}

func (s *Sandbox) spendOnGrowth(file *os.File, size int64) error {
	info, err := file.Stat()
	if err == nil && size > info.Size() {
		_, err = s.Spend(size - info.Size())
	}
	return err
}

// Offer implements [Descriptors].
func (s *Sandbox) Offer(fd int, p []byte, _ time.Duration) (int, error) { return s.Write(fd, p) }

// Readable implements [Descriptors].
func (s *Sandbox) Readable(fd int, timeout time.Duration) bool {
	return fd != 0 || s.standard.Readable(fd, timeout)
}

// SeekTo implements [Descriptors].
func (s *Sandbox) SeekTo(fd int, offset int64, whence int) (int64, error) {
	if file, ok := s.files[fd].(io.Seeker); ok {
		return file.Seek(offset, whence)
	}
	if isStandard(fd) {
		return 0, syscall.ESPIPE
	}
	return 0, errNotOpen
}

// Truncate implements [Descriptors].
func (s *Sandbox) Truncate(fd int, size int64) error {
	file, ok := s.files[fd].(*os.File)
	if !ok {
		return syscall.EINVAL
	}
	if err := s.spendOnGrowth(file, size); err != nil {
		return err
	}
	return file.Truncate(size)
}

// Sync implements [Descriptors].
func (s *Sandbox) Sync(fd int) error {
	if file, ok := s.files[fd].(*os.File); ok {
		return file.Sync()
	}
	return syscall.EINVAL
}

// Fstat implements [Descriptors]. The standard streams are pipes, whatever is behind them.
func (s *Sandbox) Fstat(fd int) (Stat, error) {
	switch {
	case isStandard(fd):
		return Stat{Mode: Pipe | 0o600, Links: 1}, nil
	case s.files[fd] == nil:
		return Stat{}, errNotOpen
	}
	return describe(s.files[fd].Stat())
}

// IsTerminal implements [Descriptors].
func (s *Sandbox) IsTerminal(fd int) bool { return isStandard(fd) && s.standard.IsTerminal(fd) }

// DescriptorLimit implements [Descriptors].
func (s *Sandbox) DescriptorLimit() int { return maxOpenFiles }

// Close implements [Descriptors]. The standard streams stay open, since they are their owner's.
func (s *Sandbox) Close(fd int) error {
	file := s.files[fd]
	switch {
	case isStandard(fd):
		return nil
	case file == nil:
		return errNotOpen
	}
	delete(s.files, fd)
	return file.Close()
}
