//go:build unix

package posix

import (
	"cmp"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

func terminalFuncs() []core.Def {
	return []core.Def{
		osconv.Func("ctermid()", func(c *call) core.Value { return c.T.Text("/dev/tty") }),
		osconv.Func("get_terminal_size(fd: int = 1, /)", func(c *call) core.Value {
			size := windowSize(c, c.N(0))
			return terminalSizeType.Make(c.T, intsOf(size.Col, size.Row)...)
		}),
		osconv.Func("openpty()", openTerminal),
		osconv.Func("ttyname(fd: int, /)", func(c *call) core.Value {
			osconv.GetRaw(c, func() (*unix.Termios, error) { return unix.IoctlGetTermios(c.N(0), getModes) })
			return osconv.Text(c.T, osconv.GetRaw(c, func() (string, error) { return nameOfOpenFile(c.N(0)) }))
		}),
		rawIntFunc("tcgetpgrp(fd: int, /)", func(c *call) (int, error) { return unix.IoctlGetInt(c.N(0), unix.TIOCGPGRP) }),
		rawFunc("tcsetpgrp(fd: int, pgid: int, /)", func(c *call) error { return unix.IoctlSetPointerInt(c.N(0), unix.TIOCSPGRP, c.N(1)) }),
	}
}

func windowSize(c *call, fd int) *unix.Winsize {
	return cmp.Or(osconv.GetRaw(c, func() (*unix.Winsize, error) { return unix.IoctlGetWinsize(fd, unix.TIOCGWINSZ) }), new(unix.Winsize))
}

// openTerminal hands out copies of the descriptors, since the files would close theirs when Go collects them.
func openTerminal(c *call) core.Value {
	var ends [2]int
	c.Raw(func() error {
		master, slave, err := pty.Open()
		if err != nil {
			return err
		}
		var failures [2]error
		for i, fd := range []uintptr{master.Fd(), slave.Fd()} {
			ends[i], failures[i] = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0)
		}
		return cmp.Or(failures[0], failures[1], master.Close(), slave.Close(), unix.SetNonblock(ends[0], false))
	})
	return c.T.NewTuple(intsOf(ends[:]...)...)
}
