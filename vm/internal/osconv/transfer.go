package osconv

import (
	"cmp"
	"crypto/rand"
	"errors"
	"syscall"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
)

// Read reads from a descriptor. While it waits, other threads run and an
// interrupt can raise. A regular file is never waited for.
func Read(t *core.Thread, fd int, p []byte, regular bool) (n int, err error) {
	if !regular {
		if _, err := t.Wait(core.Forever, func(patience time.Duration) bool { return t.Host.Readable(fd, patience) }); err != nil {
			return 0, err
		}
	}
	t.Blocking(func() { n, err = t.Host.Read(fd, p) })
	return max(n, 0), Error(t, err)
}

// Write writes to a descriptor, while other threads run. Unless that is known to be a
// regular file, a signal's handler runs while it waits, and may fail it with a part written.
func Write(t *core.Thread, fd int, p []byte, regular bool) (n int, err error) {
	if regular {
		t.Blocking(func() { n, err = t.Host.Write(fd, p) })
		return max(n, 0), Error(t, err)
	}
	_, interruption := t.Wait(core.Forever, func(patience time.Duration) bool {
		var more int
		more, err = t.Host.Offer(fd, p[n:], patience)
		n += max(more, 0)
		return n == len(p) || err != nil
	})
	if _, isErrno := errors.AsType[syscall.Errno](err); isErrno && n > 0 {
		err = nil // as with the system's own write, the next call meets it
	}
	return n, cmp.Or(interruption, Error(t, err))
}

// Target returns the bytes of an object that is to be read into.
func Target(s *core.Script, v core.Value) []byte {
	if buffer := v.Type().Buffer; buffer != nil {
		if data, writable, err := buffer(s.T, v); writable || err != nil {
			s.Fail(err)
			return data
		}
	}
	s.Raise(core.TypeError, "readinto() argument must be read-write bytes-like object, not %s", v.TypeName())
	return nil
}

// RandomBytes returns bytes from the system's source of entropy, or nil if it fails.
func RandomBytes(s *core.Script, size int) []byte {
	if size < 0 {
		s.Raise(core.ValueError, "negative argument not allowed")
	}
	if !s.Reserve(size, 1) {
		return nil
	}
	data := make([]byte, size)
	_, _ = rand.Read(data) // it never fails
	return data
}

// A spareRoom is what [ReadBytes] last read into.
type spareRoom struct{ bytes []byte }

// ReadBytes returns as bytes what read puts into room of a size. Programs ask for far more than
// they get, so the room is used again, and is not cleared. It is None if the Script has failed.
func ReadBytes(s *core.Script, size int, read func(room []byte) (n int)) core.Value {
	const mostKept = 256 << 10 // what asyncio asks for
	if !s.OK() {
		return core.None
	}
	spare := core.State[spareRoom](s.T)
	room := spare.bytes
	if spare.bytes = nil; len(room) < size { // another thread may read meanwhile
		if !s.Reserve(size, 1) {
			return core.None
		}
		room = make([]byte, size)
	}
	n := max(read(room[:size]), 0)
	switch {
	case len(room) <= mostKept:
		spare.bytes = room
	case n > len(room)/2:
		return s.T.TakeBytes(room[:n])
	}
	return s.T.CopyBytes(room[:n])
}
