package sockets

import (
	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// An epoll waits for many descriptors at a cost that depends only on those that are ready.
type epoll struct {
	core.Object
	fd int // -1 once it is closed
}

var epollType = core.Plan("select.epoll", core.Struct[epoll], &core.ObjectType, 0)

func addPlatformPolling(t *core.Thread, m *core.Module) {
	setUpEpoll.Do()
	m.Set(t, "epoll", epollType.Value())
	osconv.SetInts(t, m, map[string]int{
		"EPOLLIN": unix.EPOLLIN, "EPOLLOUT": unix.EPOLLOUT, "EPOLLPRI": unix.EPOLLPRI, "EPOLLERR": unix.EPOLLERR,
		"EPOLLHUP": unix.EPOLLHUP, "EPOLLRDHUP": unix.EPOLLRDHUP, "EPOLLET": unix.EPOLLET, "EPOLLONESHOT": unix.EPOLLONESHOT,
		"EPOLLEXCLUSIVE": unix.EPOLLEXCLUSIVE, "EPOLL_CLOEXEC": unix.EPOLL_CLOEXEC, "POLLRDHUP": unix.POLLRDHUP,
	})
}

func epollOf(c *call, fd int) core.Value {
	e := core.New[epoll](c.T, epollType)
	e.fd = fd
	return e.Value()
}

func newEpoll(c *call) core.Value {
	if c.N(1) != -1 && c.N(1) <= 0 {
		return c.Raise(core.ValueError, "negative sizehint")
	}
	fd := c.RawInt(func() (int, error) { return unix.EpollCreate1(unix.EPOLL_CLOEXEC | c.N(2)) })
	if c.Err != nil {
		return core.None
	}
	return epollOf(c, fd.Int())
}

func (e *epoll) descriptor(c *call) int {
	if e.fd < 0 {
		c.Raise(core.ValueError, "I/O operation on closed epoll object")
	}
	return e.fd
}

func (e *epoll) close(c *call) core.Value {
	if fd := e.fd; fd >= 0 {
		e.fd = -1
		_ = c.T.Host.Close(fd) // nothing was written
	}
	return core.None
}

func epollControl(sig string, operation int) core.Def {
	return osconv.Method(sig, func(e *epoll, c *call) core.Value {
		own, event := e.descriptor(c), unix.EpollEvent{Fd: int32(c.Descriptor(1))}
		if operation != unix.EPOLL_CTL_DEL {
			event.Events = uint32(c.N(2))
		}
		return c.Raw(func() error { return unix.EpollCtl(own, operation, int(event.Fd), &event) })
	})
}

func (e *epoll) poll(c *call) core.Value {
	const mostAtOnce = 256
	own, timeout, most := e.descriptor(c), core.Forever, c.N(2)
	if c.Args[1].Given() && c.Float(c.Args[1]) >= 0 {
		timeout = durationOf(c, c.Args[1], "")
	}
	if most == -1 {
		most = mostAtOnce
	} else if most < 1 {
		return c.Raise(core.ValueError, "maxevents must be greater than 0, got %d", most)
	}
	events, count := make([]unix.EpollEvent, min(most, 1<<16)), 0
	waitFor(c, timeout, func(milliseconds int) (n int, err error) {
		count, err = unix.EpollWait(own, events, milliseconds)
		return count, err
	})
	ready := c.T.NewList(nil)
	for _, event := range events[:max(count, 0)] {
		ready.Append(c.T, c.T.NewTuple(core.Int(int(event.Fd)), core.Int(int(event.Events))))
	}
	return ready.Value()
}

var setUpEpoll = core.Once{Func: defineEpoll}

func defineEpoll() {
	epollType.Define(&core.Spec{
		Slots: core.Slots{Finalize: func(t *core.Thread, self core.Value) error {
			core.As[epoll](self).close(&call{Script: t.Script()})
			return nil
		}},
		Methods: []core.Def{
			osconv.Func("__new__(cls, sizehint: int = -1, flags: int = 0)", newEpoll),
			osconv.Func("fromfd(cls, fd: int, /)", func(c *call) core.Value { return epollOf(c, c.N(1)) }),
			osconv.Method("__enter__(self)", func(e *epoll, c *call) core.Value {
				e.descriptor(c)
				return e.Value()
			}),
			osconv.Method("__exit__(self, /, *args)", (*epoll).close),
			osconv.Method("close(self)", (*epoll).close),
			osconv.Method("fileno(self)", func(e *epoll, c *call) core.Value { return core.Int(e.descriptor(c)) }),
			osconv.Method("poll(self, timeout=None, maxevents: int = -1)", (*epoll).poll),
			epollControl("register(self, fd, eventmask: int = 7)", unix.EPOLL_CTL_ADD),
			epollControl("modify(self, fd, eventmask: int)", unix.EPOLL_CTL_MOD),
			epollControl("unregister(self, fd)", unix.EPOLL_CTL_DEL),
		},
		Getters: []core.Getter{core.Field("closed", func(_ *core.Thread, e *epoll) core.Value { return core.Bool(e.fd < 0) })},
	})
}
