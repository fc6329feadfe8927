//go:build unix

package sockets

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A socket waits only in [await], where other threads run and signals are handled.
type socket struct {
	core.Object
	number              int // one more than the descriptor, so that the zero socket is closed
	family, kind, proto int
	timeout             time.Duration
}

var socketType = core.Plan("_socket.socket", core.Struct[socket], &core.ObjectType, core.BaseType)

const badTimeout = "Timeout value out of range"

func (s *socket) fd() int { return s.number - 1 }

// orDefault returns an argument of the constructor, in which -1 means the fallback.
func orDefault(n, fallback int) int {
	if n == -1 {
		return fallback
	}
	return n
}

func (s *socket) init(c *call) core.Value {
	var fd int
	family, kind := unix.AF_INET, unix.SOCK_STREAM
	if c.Args[4].Given() {
		fd = c.Int(c.Args[4])
		kind = osconv.GetRaw(c, func() (int, error) { return unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TYPE) })
		family = osconv.GetRaw(c, func() (int, error) { return familyOfSocket(fd) })
	}
	s.family, s.kind, s.proto = orDefault(c.N(1), family), orDefault(c.N(2), kind), orDefault(c.N(3), 0)
	if !c.Args[4].Given() {
		if fd = osconv.GetRaw(c, func() (int, error) { return unix.Socket(s.family, s.kind, s.proto) }); c.Err == nil {
			unix.CloseOnExec(fd)
		}
	}
	if c.Err == nil {
		s.number, s.timeout = fd+1, core.Forever
		c.T.NoteDescriptor(fd)
	}
	if timeout := core.State[defaults](c.T).timeout; timeout.Given() {
		s.setTimeout(c, durationOf(c, timeout, badTimeout))
	}
	return core.None
}

func familyOfSocket(fd int) (int, error) {
	switch address, err := unix.Getsockname(fd); address.(type) {
	case *unix.SockaddrInet4:
		return unix.AF_INET, err
	case *unix.SockaddrInet6:
		return unix.AF_INET6, err
	default:
		return unix.AF_UNIX, err
	}
}

func (s *socket) setTimeout(c *call, timeout time.Duration) core.Value {
	if c.Raw(func() error { return unix.SetNonblock(s.fd(), timeout != core.Forever) }); c.Err == nil {
		s.timeout = timeout
	}
	return core.None
}

func secondsOf(timeout time.Duration) core.Value {
	if timeout == core.Forever {
		return core.None
	}
	return core.Float(timeout.Seconds())
}

// awaitEvent waits for the socket, for as long as its timeout allows.
func (s *socket) awaitEvent(c *call, event int16) {
	if s.number > 0 && s.timeout != 0 && !await(c, []unix.PollFd{{Fd: int32(s.fd()), Events: event}}, s.timeout) {
		c.Raise(core.TimeoutError, "timed out")
	}
}

// transfer repeats an attempt that does not block, until it has an answer.
func (s *socket) transfer(c *call, event int16, flags int, attempt func(flags int) error) {
	for again := true; again && c.Err == nil; {
		c.Raw(func() error {
			err := attempt(flags | unix.MSG_DONTWAIT)
			if again = errors.Is(err, unix.EINTR) || errors.Is(err, unix.EAGAIN) && s.timeout != 0 && flags&unix.MSG_DONTWAIT == 0; again {
				return nil
			}
			return err
		})
		if again {
			s.awaitEvent(c, event)
		}
	}
}

func (s *socket) accept(c *call) core.Value {
	var fd int
	var peer unix.Sockaddr
	s.awaitEvent(c, unix.POLLIN)
	s.transfer(c, unix.POLLIN, 0, func(int) (err error) {
		c.T.Blocking(func() { fd, peer, err = unix.Accept(s.fd()) })
		if err == nil {
			unix.CloseOnExec(fd)
		}
		return err
	})
	return c.T.NewTuple(core.Int(fd), addressValue(c.T, peer))
}

func (s *socket) connect(c *call) core.Value {
	address, timeout, pending := addressOf(c, s.family, c.Args[1]), s.timeout, false
	c.Raw(func() error {
		if timeout == core.Forever && unix.SetNonblock(s.fd(), true) == nil {
			defer unix.SetNonblock(s.fd(), false) //nolint:errcheck // it has just succeeded
		}
		err := unix.Connect(s.fd(), address)
		if pending = errors.Is(err, unix.EINPROGRESS) && timeout != 0; pending {
			return nil
		}
		return err
	})
	if !pending {
		return core.None
	}
	s.awaitEvent(c, unix.POLLOUT)
	return c.Raw(func() error {
		code, err := unix.GetsockoptInt(s.fd(), unix.SOL_SOCKET, unix.SO_ERROR)
		if code != 0 {
			return unix.Errno(code)
		}
		return err
	})
}

func (s *socket) tryConnect(c *call) core.Value {
	s.connect(c)
	if failure := core.AsException(c.Err); !core.Raised(c.Err, lookupError) && c.Catch(core.OSError) {
		return failure.Field("errno").Or(core.Int(int(unix.EAGAIN)))
	}
	return core.Int(0)
}

func (s *socket) receive(c *call, into []byte, flags int) (n int, from unix.Sockaddr) {
	s.transfer(c, unix.POLLIN, flags, func(flags int) (err error) {
		n, from, err = unix.Recvfrom(s.fd(), into, flags)
		return err
	})
	return min(max(n, 0), len(into)), from
}

// read is recv and recvfrom.
func (s *socket) read(c *call) (data, from core.Value) {
	var peer unix.Sockaddr
	data = osconv.ReadBytes(c.Script, bufferSize(c, c.N(1)), func(room []byte) (n int) {
		if c.N(2)&unix.MSG_TRUNC != 0 { // TCP then counts bytes that it does not write
			clear(room)
		}
		n, peer = s.receive(c, room, c.N(2))
		return n
	})
	return data, addressValue(c.T, peer)
}

// readInto is recv_into and recvfrom_into.
func (s *socket) readInto(c *call) (count, from core.Value) {
	target, size := osconv.Target(c.Script, c.Args[1]), c.N(2)
	if size < 0 || size > len(target) {
		return c.Raise(core.ValueError, "buffer too small for requested bytes"), core.None
	}
	n, peer := s.receive(c, target[:cmp.Or(size, len(target))], c.N(3))
	return core.Int(n), addressValue(c.T, peer)
}

func (s *socket) send(c *call, data []byte, flags int, to unix.Sockaddr) (n int) {
	s.transfer(c, unix.POLLOUT, flags, func(flags int) (err error) {
		n, err = unix.SendmsgN(s.fd(), data, nil, to, flags)
		return err
	})
	return max(n, 0)
}

func (s *socket) sendAll(c *call) core.Value {
	for data := c.Bytes(1); len(data) > 0 && c.Err == nil; {
		data = data[s.send(c, data, c.N(2), nil):]
	}
	return core.None
}

func (s *socket) sendTo(c *call) core.Value {
	flags, address := 0, c.Args[2]
	if !c.Args[3].Absent() {
		flags, address = c.Int(c.Args[2]), c.Args[3]
	}
	to := addressOf(c, s.family, address)
	return core.Int(s.send(c, c.Bytes(1), flags, to))
}

func (s *socket) detach(*call) core.Value {
	defer func() { s.number = 0 }()
	return core.Int(s.fd())
}

func (s *socket) close(c *call) core.Value {
	if fd := s.detach(c).Int(); fd >= 0 {
		c.Do(func(h core.Host) error { return h.Close(fd) })
	}
	return core.None
}

func (s *socket) setOption(c *call) core.Value {
	if number, ok := c.Args[3].AsInt(); ok {
		return c.Raw(func() error { return unix.SetsockoptInt(s.fd(), c.N(1), c.N(2), number.Int()) })
	}
	data := c.Bytes(3)
	return c.Raw(func() error { return unix.SetsockoptString(s.fd(), c.N(1), c.N(2), string(data)) })
}

func nameMethod(name string, ask func(fd int) (unix.Sockaddr, error)) core.Def {
	return osconv.Method(name+"(self)", func(s *socket, c *call) core.Value {
		return addressValue(c.T, osconv.GetRaw(c, func() (unix.Sockaddr, error) { return ask(s.fd()) }))
	})
}

func firstOf(v, _ core.Value) core.Value { return v }

func socketMethods() []core.Def {
	return []core.Def{
		{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
		osconv.Method("__init__(self, family: int = -1, type: int = -1, proto: int = -1, fileno=None)", (*socket).init),
		osconv.Method("_accept(self)", (*socket).accept),
		osconv.Method("close(self)", (*socket).close),
		osconv.Method("connect(self, address, /)", (*socket).connect),
		osconv.Method("connect_ex(self, address, /)", (*socket).tryConnect),
		osconv.Method("detach(self)", (*socket).detach),
		osconv.Method("sendall(self, data, flags: int = 0, /)", (*socket).sendAll),
		osconv.Method("sendto(self, data, flags_or_address, address=?, /)", (*socket).sendTo),
		osconv.Method("setsockopt(self, level: int, option: int, value, /)", (*socket).setOption),
		nameMethod("getpeername", unix.Getpeername),
		nameMethod("getsockname", unix.Getsockname),
		osconv.Method("bind(self, address, /)", func(s *socket, c *call) core.Value {
			address := addressOf(c, s.family, c.Args[1])
			return c.Raw(func() error { return unix.Bind(s.fd(), address) })
		}),
		osconv.Method("fileno(self)", func(s *socket, _ *call) core.Value { return core.Int(s.fd()) }),
		osconv.Method("getblocking(self)", func(s *socket, _ *call) core.Value { return core.Bool(s.timeout != 0) }),
		osconv.Method("gettimeout(self)", func(s *socket, _ *call) core.Value { return secondsOf(s.timeout) }),
		osconv.Method("getsockopt(self, level: int, option: int, /)", func(s *socket, c *call) core.Value {
			return c.RawInt(func() (int, error) { return unix.GetsockoptInt(s.fd(), c.N(1), c.N(2)) })
		}),
		osconv.Method("listen(self, backlog: int = 128, /)", func(s *socket, c *call) core.Value {
			return c.Raw(func() error { return unix.Listen(s.fd(), max(c.N(1), 0)) })
		}),
		osconv.Method("recv(self, size: int, flags: int = 0, /)", func(s *socket, c *call) core.Value { return firstOf(s.read(c)) }),
		osconv.Method("recvfrom(self, size: int, flags: int = 0, /)", func(s *socket, c *call) core.Value { return c.T.NewTuple(s.read(c)) }),
		osconv.Method("recv_into(self, buffer, nbytes: int = 0, flags: int = 0)", func(s *socket, c *call) core.Value {
			return firstOf(s.readInto(c))
		}),
		osconv.Method("recvfrom_into(self, buffer, nbytes: int = 0, flags: int = 0)", func(s *socket, c *call) core.Value {
			return c.T.NewTuple(s.readInto(c))
		}),
		osconv.Method("send(self, data, flags: int = 0, /)", func(s *socket, c *call) core.Value { return core.Int(s.send(c, c.Bytes(1), c.N(2), nil)) }),
		osconv.Method("setblocking(self, flag: bool, /)", func(s *socket, c *call) core.Value {
			return s.setTimeout(c, core.Forever*time.Duration(c.Args[1].Int()))
		}),
		osconv.Method("settimeout(self, timeout, /)", func(s *socket, c *call) core.Value { return s.setTimeout(c, durationOf(c, c.Args[1], badTimeout)) }),
		osconv.Method("shutdown(self, how: int, /)", func(s *socket, c *call) core.Value {
			return c.Raw(func() error { return unix.Shutdown(s.fd(), c.N(1)) })
		}),
	}
}

func defineSocket() {
	socketType.Define(&core.Spec{
		Doc: "One end of a connection.",
		Slots: core.Slots{Finalize: func(t *core.Thread, self core.Value) error {
			c := &call{Script: t.Script()}
			core.As[socket](self).close(c)
			return c.Err
		}},
		Methods: slices.Concat(socketMethods(), messageMethods()),
		Getters: []core.Getter{
			core.Member("family", func(s *socket) core.Value { return core.Int(s.family) }),
			core.Member("type", func(s *socket) core.Value { return core.Int(s.kind) }),
			core.Member("proto", func(s *socket) core.Value { return core.Int(s.proto) }),
			core.Member("timeout", func(s *socket) core.Value { return secondsOf(s.timeout) }),
		},
	})
}
