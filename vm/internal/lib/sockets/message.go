//go:build unix

package sockets

import (
	"encoding/binary"
	"math"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

func messageMethods() []core.Def {
	return []core.Def{
		osconv.Method("sendmsg(self, buffers, ancdata=?, flags: int = 0, address=None, /)", (*socket).sendMessage),
		osconv.Method("recvmsg(self, bufsize: int, ancbufsize: int = 0, flags: int = 0, /)", func(s *socket, c *call) core.Value {
			data := room(c, c.N(1))
			n, rest := s.receiveMessage(c, [][]byte{data})
			return c.T.TakeTuple(append([]core.Value{c.T.CopyBytes(data[:min(n, len(data))])}, rest...))
		}),
		osconv.Method("recvmsg_into(self, buffers, ancbufsize: int = 0, flags: int = 0, /)", func(s *socket, c *call) core.Value {
			var targets [][]byte
			c.ForEach(c.Args[1], func(buffer core.Value) { targets = append(targets, osconv.Target(c.Script, buffer)) })
			n, rest := s.receiveMessage(c, targets)
			return c.T.TakeTuple(append([]core.Value{core.Int(n)}, rest...))
		}),
	}
}

func controlSize(name string, size func(int) int) core.Def {
	return osconv.Func(name+"(length: int, /)", func(c *call) core.Value {
		if c.N(0) < 0 || c.N(0) > math.MaxInt32 {
			return c.Raise(core.OverflowError, "%s() argument out of range", name)
		}
		return core.Int(size(c.N(0)))
	})
}

// room returns a buffer of a size that the program has chosen.
func room(c *call, size int) []byte {
	if !c.Reserve(bufferSize(c, size), 1) {
		return nil
	}
	return make([]byte, size)
}

func bufferSize(c *call, size int) int {
	if size < 0 {
		c.Raise(core.ValueError, "negative buffer size")
	}
	return size
}

func (s *socket) sendMessage(c *call) core.Value {
	var buffers [][]byte
	var control []byte
	var to unix.Sockaddr
	c.ForEach(c.Args[1], func(buffer core.Value) { buffers = append(buffers, c.Buffer(buffer)) })
	c.ForEach(c.Args[2].Or(core.EmptyStr), func(item core.Value) {
		parts := c.Unpack(item, 3)
		data := c.Buffer(parts[2])
		header := unix.Cmsghdr{Level: int32(c.Int(parts[0])), Type: int32(c.Int(parts[1]))}
		header.SetLen(unix.CmsgLen(len(data)))
		control, _ = binary.Append(control, binary.NativeEndian, header) // it has a fixed size
		control = append(append(control, data...), make([]byte, unix.CmsgSpace(len(data))-unix.CmsgLen(len(data)))...)
	})
	if c.Args[4].Given() {
		to = addressOf(c, s.family, c.Args[4])
	}
	var n int
	s.transfer(c, unix.POLLOUT, c.N(3), func(flags int) (err error) {
		n, err = unix.SendmsgBuffers(s.fd(), buffers, control, to, flags)
		return err
	})
	return core.Int(n)
}

// receiveMessage returns the size of the data, and then the ancillary data, the flags and the sender.
func (s *socket) receiveMessage(c *call, targets [][]byte) (n int, rest []core.Value) {
	var used, flags int
	var from unix.Sockaddr
	control := room(c, c.N(2))
	s.transfer(c, unix.POLLIN, c.N(3), func(given int) (err error) {
		n, used, flags, from, err = unix.RecvmsgBuffers(s.fd(), targets, control, given)
		return err
	})
	messages, _ := unix.ParseSocketControlMessage(control[:max(used, 0)]) // MSG_CTRUNC tells of one that was cut
	items := c.T.NewList(nil)
	for _, m := range messages {
		items.Append(c.T, c.T.NewTuple(core.Int(int(m.Header.Level)), core.Int(int(m.Header.Type)), c.T.CopyBytes(m.Data)))
	}
	return max(n, 0), []core.Value{items.Value(), core.Int(flags), addressValue(c.T, from)}
}
