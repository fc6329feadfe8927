//go:build unix

package posix

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// Multiprocessing defines the _multiprocessing module.
func Multiprocessing() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_multiprocessing",
		Setup: defineSemaphore,
		Types: []*core.Type{semaphoreType},
		Funcs: []core.Def{unlinker("sem_unlink(name: str, /)")},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "flags", t.NewDict().Value())
			return nil
		},
	}
}

// SharedMemory defines the _posixshmem module.
func SharedMemory() *core.ModuleDef {
	return &core.ModuleDef{Name: "_posixshmem", Funcs: []core.Def{
		unlinker("shm_unlink(path: str, /)"),
		osconv.Func("shm_open(path: str, flags: int, mode: int = 0o777)", func(c *call) core.Value {
			path := sharedPath(c.Path(0))
			return c.RawInt(func() (int, error) { return c.T.Host.Open(path, c.N(1)|unix.O_NOFOLLOW, uint32(c.N(2))) })
		}),
	}}
}

// sharedPath returns the file behind a name that processes share.
func sharedPath(name string) string {
	folder := "/dev/shm"
	if unix.Access(folder, unix.W_OK) != nil {
		folder = os.TempDir()
	}
	return filepath.Join(folder, filepath.Base(name))
}

func unlinker(sig string) core.Def {
	return osconv.Func(sig, func(c *call) core.Value {
		name := c.Path(0)
		return c.Raw(func() error { return unix.Unlink(sharedPath(name)) })
	})
}

// A semaphore is a SemLock. Its count is the number of bytes in a named pipe,
// since the C library's semaphores are out of reach.
type semaphore struct {
	core.Object
	fd, kind, most int
	name           core.Value
	held, owner    int
}

var semaphoreType = core.Plan("_multiprocessing.SemLock", core.Struct[semaphore], &core.ObjectType, core.BaseType)

const (
	recursiveMutex = 0
	// mostTokens leaves a page of the pipe spare, so that a release never finds it full.
	mostTokens = 1<<15 - 1
)

func openSemaphore(c *call, kind, most int, name core.Value) *semaphore {
	s, path := core.New[semaphore](c.T, c.Args[0].AsType()), c.Name(name)
	s.fd, s.kind, s.most, s.name = -1, kind, most, name
	c.Raw(func() (err error) {
		s.fd, err = c.T.Host.Open(sharedPath(path), unix.O_RDWR|unix.O_NONBLOCK|unix.O_NOFOLLOW, 0)
		return err
	})
	return s
}

func newSemaphore(c *call) core.Value {
	name, count := c.Name(c.Args[4]), c.N(2)
	if count < 0 || count > mostTokens {
		return c.Raw(func() error { return unix.EINVAL })
	}
	c.Raw(func() error { return unix.Mkfifo(sharedPath(name), 0o600) })
	s := openSemaphore(c, c.N(1), c.N(3), c.Args[4])
	if s.add(c, count); c.Args[5].Bool() {
		s.name = core.None
		c.Raw(func() error { return unix.Unlink(sharedPath(name)) })
	}
	return s.Value()
}

func (s *semaphore) add(c *call, count int) {
	osconv.GetRaw(c, func() (int, error) { return unix.Write(s.fd, make([]byte, count)) })
}

func (s *semaphore) value(c *call) int {
	return osconv.GetRaw(c, func() (int, error) { return unix.IoctlGetInt(s.fd, bytesWaiting) })
}

func (s *semaphore) isMine(t *core.Thread) bool { return s.held > 0 && s.owner == t.Ident() }

func (s *semaphore) acquire(c *call, timeout time.Duration) core.Value {
	if s.kind != recursiveMutex || !s.isMine(c.T) {
		fd := s.fd
		taken := osconv.GetRaw(c, func() (taken bool, failure error) {
			taken, c.Err = c.T.Wait(timeout, func(patience time.Duration) bool {
				_, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, int(patience.Milliseconds())) // the read tells
				n, err := unix.Read(fd, make([]byte, 1))
				if !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR) {
					failure = err
				}
				return n == 1 || failure != nil
			})
			return taken, failure
		})
		if !taken || c.Err != nil {
			return core.False
		}
	}
	s.held, s.owner = s.held+1, c.T.Ident()
	return core.True
}

func (s *semaphore) acquireWithin(c *call) core.Value {
	switch {
	case !c.Args[1].Bool():
		return s.acquire(c, 0)
	case c.Args[2].IsNone():
		return s.acquire(c, core.Forever)
	}
	timeout := osconv.Duration(c.Script, c.Args[2])
	return s.acquire(c, max(timeout, 0))
}

func (s *semaphore) release(c *call) core.Value {
	switch {
	case s.kind == recursiveMutex && !s.isMine(c.T):
		return c.Raise(core.AssertionError, "attempt to release recursive lock not owned by thread")
	case s.kind != recursiveMutex && s.value(c) >= s.most:
		return c.Raise(core.ValueError, "semaphore or lock released too many times")
	case s.kind != recursiveMutex || s.held == 1:
		s.add(c, 1)
	}
	s.held--
	return core.None
}

func defineSemaphore() {
	semaphoreType.Define(&core.Spec{
		Slots: core.Slots{Finalize: func(_ *core.Thread, self core.Value) error {
			_ = unix.Close(core.As[semaphore](self).fd) // it may never have been opened
			core.As[semaphore](self).fd = -1
			return nil
		}},
		Attrs: func(dict *core.Dict) { dict.SetStr(core.Intern("SEM_VALUE_MAX"), core.Int(mostTokens)) },
		Methods: []core.Def{
			osconv.Func("__new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool)", newSemaphore),
			osconv.Func("_rebuild(cls, handle, kind: int, maxvalue: int, name: str, /)", func(c *call) core.Value {
				return openSemaphore(c, c.N(2), c.N(3), c.Args[4]).Value()
			}),
			osconv.Method("__enter__(self)", func(s *semaphore, c *call) core.Value { return s.acquire(c, core.Forever) }),
			osconv.Method("__exit__(self, /, *args)", (*semaphore).release),
			osconv.Method("acquire(self, block: bool = True, timeout=None)", (*semaphore).acquireWithin),
			osconv.Method("release(self)", (*semaphore).release),
			osconv.Method("_count(self)", func(s *semaphore, _ *call) core.Value { return core.Int(s.held) }),
			osconv.Method("_get_value(self)", func(s *semaphore, c *call) core.Value { return core.Int(s.value(c)) }),
			osconv.Method("_is_mine(self)", func(s *semaphore, c *call) core.Value { return core.Bool(s.isMine(c.T)) }),
			osconv.Method("_is_zero(self)", func(s *semaphore, c *call) core.Value { return core.Bool(s.value(c) == 0) }),
		},
		Getters: []core.Getter{
			core.Member("handle", func(s *semaphore) core.Value { return core.Int(s.fd) }),
			core.Member("kind", func(s *semaphore) core.Value { return core.Int(s.kind) }),
			core.Member("maxvalue", func(s *semaphore) core.Value { return core.Int(s.most) }),
			core.Member("name", func(s *semaphore) core.Value { return s.name }),
		},
	})
}
