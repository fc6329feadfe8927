package posix

import (
	"syscall"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

func descriptorFuncs() []core.Def {
	return []core.Def{
		osconv.Func("close(fd: int)", func(c *call) core.Value {
			_ = osconv.FlushFiles(c.T) // the number may soon stand for another file
			return c.Do(func(h core.Host) error { return h.Close(c.N(0)) })
		}),
		osconv.Func("device_encoding(fd: int)", func(c *call) core.Value {
			if c.T.Host.IsTerminal(c.N(0)) {
				return c.T.Text(osconv.Encoding)
			}
			return core.None
		}),
		osconv.Func("fstat(fd: int)", func(c *call) core.Value { return statDescriptor(c, c.N(0)) }),
		osconv.Func("fsync(fd)", func(c *call) core.Value {
			fd := c.Descriptor(0)
			return c.Do(func(h core.Host) error { return h.Sync(fd) })
		}),
		osconv.Func("closerange(fd_low: int, fd_high: int, /)", closeRange),
		osconv.Func("ftruncate(fd, length: int, /)", func(c *call) core.Value {
			osconv.CInt(c.Script, c.Args[0])
			return truncate(c)
		}),
		osconv.Func("isatty(fd: int, /)", func(c *call) core.Value { return core.Bool(c.T.Host.IsTerminal(c.N(0))) }),
		osconv.Func("lseek(fd: int, position: int, whence: int, /)", func(c *call) core.Value {
			return core.Int64(osconv.Get(c, func(h core.Host) (int64, error) { return h.SeekTo(c.N(0), int64(c.N(1)), c.N(2)) }))
		}),
		osconv.Func("read(fd: int, length: int, /)", read),
		osconv.Func("write(fd: int, data, /)", func(c *call) core.Value {
			data := c.Bytes(1)
			return core.Int(osconv.Get(c, func(core.Host) (int, error) { return osconv.Write(c.T, c.N(0), data, false) }))
		}),
	}
}

func closeRange(c *call) core.Value {
	const mostDescriptors = 1 << 20
	_ = osconv.FlushFiles(c.T) // as for close
	for fd := max(c.N(0), 0); fd < min(c.N(1), mostDescriptors); fd++ {
		_ = c.T.Host.Close(fd) // most are not open
	}
	return core.None
}

func read(c *call) core.Value {
	if c.N(1) < 0 {
		return c.Do(func(core.Host) error { return syscall.EINVAL })
	}
	return osconv.ReadBytes(c.Script, c.N(1), func(room []byte) int {
		n, err := osconv.Read(c.T, c.N(0), room, len(room) == 0)
		c.Fail(err)
		return n
	})
}
