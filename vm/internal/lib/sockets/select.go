//go:build unix

package sockets

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// Select defines the select module.
func Select() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "select",
		Setup: setup.Do,
		Doc:   "Waiting until descriptors are ready.",
		Funcs: []core.Def{
			osconv.Func("poll()", func(c *call) core.Value { return core.New[poller](c.T, pollerType).Value() }),
			osconv.Func("select(rlist, wlist, xlist, timeout=None, /)", selectReady),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "error", core.OSError.Value())
			addPlatformPolling(t, m)
			osconv.SetInts(t, m, map[string]int{
				"POLLIN": unix.POLLIN, "POLLPRI": unix.POLLPRI, "POLLOUT": unix.POLLOUT,
				"POLLERR": unix.POLLERR, "POLLHUP": unix.POLLHUP, "POLLNVAL": unix.POLLNVAL,
				"PIPE_BUF": 512, // the least that POSIX allows
			})
			return nil
		},
	}
}

// await fills in the events of fds, and reports false if the time ran out before there was one.
func await(c *call, fds []unix.PollFd, timeout time.Duration) bool {
	return waitFor(c, timeout, func(milliseconds int) (int, error) { return unix.Poll(fds, milliseconds) })
}

// waitFor repeats a system call that waits a while and counts events, until there is one.
func waitFor(c *call, timeout time.Duration, wait func(milliseconds int) (int, error)) (ready bool) {
	var interruption error
	c.Raw(func() (failure error) {
		ready, interruption = c.T.Wait(timeout, func(patience time.Duration) bool {
			n, err := wait(int((patience + time.Millisecond - 1).Milliseconds()))
			if !errors.Is(err, unix.EINTR) {
				failure = err
			}
			return n > 0 || failure != nil
		})
		return failure
	})
	c.Fail(interruption)
	return ready && c.Err == nil
}

// durationOf reads a number of seconds, or None for no limit.
func durationOf(c *call, seconds core.Value, negative string) time.Duration {
	if seconds.IsNone() {
		return core.Forever
	}
	timeout := osconv.Duration(c.Script, seconds)
	if timeout < 0 {
		c.Raise(core.ValueError, "%s", negative)
	}
	return timeout
}

func selectReady(c *call) core.Value {
	wanted := [...]int16{unix.POLLIN, unix.POLLOUT, unix.POLLPRI}
	counted := [...]int16{unix.POLLIN | unix.POLLHUP | unix.POLLERR, unix.POLLOUT | unix.POLLERR, unix.POLLPRI}
	var lists [len(wanted)][]core.Value
	var fds []unix.PollFd
	for i := range lists {
		lists[i] = slices.Clone(c.Collect(c.Args[i]))
		c.T.Keep(c.T.TakeTuple(lists[i]))
		defer c.T.Release()
		for _, file := range lists[i] {
			fds = append(fds, unix.PollFd{Fd: int32(osconv.Descriptor(c.Script, file)), Events: wanted[i]})
		}
	}
	await(c, fds, durationOf(c, c.Args[3], "timeout must be non-negative"))
	var results []core.Value
	for i, files := range lists {
		ready := c.T.NewList(nil)
		for _, file := range files {
			if fds[0].Revents&unix.POLLNVAL != 0 {
				c.Do(func(core.Host) error { return unix.EBADF })
			} else if fds[0].Revents&counted[i] != 0 {
				ready.Append(c.T, file)
			}
			fds = fds[1:]
		}
		results = append(results, ready.Value())
	}
	return c.T.TakeTuple(results)
}

type poller struct {
	core.Object
	events  map[int32]int16
	polling bool
}

var pollerType = core.Plan("select.poll", core.Struct[poller], &core.ObjectType, 0)

func (p *poller) register(c *call) core.Value {
	if c.N(2) < 0 {
		return c.Raise(core.ValueError, "value must be positive")
	} else if c.N(2) > math.MaxUint16 {
		return c.Raise(core.OverflowError, "Python int too large for C unsigned short")
	}
	if fd := int32(c.Descriptor(1)); c.Err == nil {
		if p.events == nil {
			p.events = map[int32]int16{}
		}
		p.events[fd] = int16(c.N(2))
	}
	return core.None
}

func (p *poller) modify(c *call) core.Value {
	if _, ok := p.events[int32(c.Descriptor(1))]; !ok {
		return c.Do(func(core.Host) error { return unix.ENOENT })
	}
	return p.register(c)
}

func (p *poller) unregister(c *call) core.Value {
	fd := int32(c.Descriptor(1))
	if _, ok := p.events[fd]; !ok {
		c.Fail(core.KeyError.New(core.Int(int(fd))))
	} else if c.Err == nil {
		delete(p.events, fd)
	}
	return core.None
}

func (p *poller) poll(c *call) core.Value {
	timeout := core.Forever
	if c.Args[1].Given() && c.Float(c.Args[1]) >= 0 {
		timeout = durationOf(c, core.Float(c.Float(c.Args[1])/1e3), "")
	}
	fds := make([]unix.PollFd, 0, len(p.events))
	for fd, events := range p.events {
		fds = append(fds, unix.PollFd{Fd: fd, Events: events})
	}
	slices.SortFunc(fds, func(a, b unix.PollFd) int { return cmp.Compare(a.Fd, b.Fd) })
	switch {
	case p.polling:
		return c.Raise(core.RuntimeError, "concurrent poll() invocation")
	case timeout > math.MaxInt32*time.Millisecond:
		return c.Raise(core.OverflowError, "timeout is too large")
	}
	p.polling = true
	await(c, fds, timeout)
	p.polling = false
	ready := c.T.NewList(nil)
	for _, fd := range fds {
		if fd.Revents != 0 {
			ready.Append(c.T, c.T.NewTuple(core.Int(int(fd.Fd)), core.Int(int(fd.Revents))))
		}
	}
	return ready.Value()
}

func defineSelect() {
	pollerType.Define(&core.Spec{Methods: []core.Def{
		osconv.Method("register(self, fd, eventmask: int = 7, /)", (*poller).register),
		osconv.Method("modify(self, fd, eventmask: int, /)", (*poller).modify),
		osconv.Method("unregister(self, fd, /)", (*poller).unregister),
		osconv.Method("poll(self, timeout=None, /)", (*poller).poll),
	}})
}
