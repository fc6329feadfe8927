//go:build unix

package posix

import (
	"cmp"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

var terminalError = core.PlanException("termios.error", &core.ExceptionType)

// Terminal defines the termios module.
func Terminal() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "termios",
		Doc:   "The modes of a terminal.",
		Types: []*core.Type{terminalError},
		Funcs: []core.Def{
			terminalFunc("tcgetattr(fd, /)", terminalModes),
			terminalFunc("tcsetattr(fd, when: int, attributes, /)", setTerminalModes),
			terminalFunc("tcgetwinsize(fd, /)", func(c *call, fd int) core.Value {
				size := windowSize(c, fd)
				return c.T.NewTuple(intsOf(size.Row, size.Col)...)
			}),
			terminalFunc("tcsetwinsize(fd, winsize, /)", setWindowSize),
			terminalFunc("tcdrain(fd, /)", func(c *call, fd int) core.Value {
				for { // Go's own signals interrupt it too
					if c.Raw(func() error { return drain(fd) }); !c.Catch(core.InterruptedError) {
						return core.None
					}
					c.Fail(c.T.CheckInterrupts())
				}
			}),
			terminalFunc("tcflush(fd, queue: int, /)", func(c *call, fd int) core.Value {
				queue := osconv.CInt(c.Script, c.Args[1])
				return c.Raw(func() error { return discard(fd, queue) })
			}),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			osconv.SetInts(t, m, terminalConstants())
			return nil
		},
	}
}

// terminalFunc defines a function of termios, which raises its own error in the place of OSError.
func terminalFunc(sig string, body func(c *call, fd int) core.Value) core.Def {
	return osconv.Func(sig, func(c *call) core.Value {
		result := body(c, c.Descriptor(0))
		if exc := core.AsException(c.Err); c.Catch(core.OSError) {
			c.Fail(terminalError.New(exc.Arguments()...))
		}
		return result
	})
}

func terminalModes(c *call, fd int) core.Value {
	m := cmp.Or(osconv.GetRaw(c, func() (*unix.Termios, error) { return unix.IoctlGetTermios(fd, getModes) }), new(unix.Termios))
	characters := make([]core.Value, controlCharacters)
	for i, b := range append(m.Cc[:], make([]byte, controlCharacters-len(m.Cc))...) {
		if characters[i] = c.T.CopyBytes([]byte{b}); m.Lflag&unix.ICANON == 0 && (i == unix.VMIN || i == unix.VTIME) {
			characters[i] = core.Int(int(b))
		}
	}
	in, out := speeds(m)
	return c.T.NewList(append(intsOf(m.Iflag, m.Oflag, m.Cflag, m.Lflag, in, out), c.T.NewList(characters).Value())).Value()
}

func setTerminalModes(c *call, fd int) core.Value {
	const fields = 7
	given := c.Args[2].List()
	if given == nil || len(given.Items) != fields {
		return c.Raise(core.TypeError, "tcsetattr, arg 3: must be 7 element list")
	}
	items := slices.Clone(given.Items)
	if items[6].List() == nil || len(items[6].List().Items) != controlCharacters {
		return c.Raise(core.TypeError, "tcsetattr: attributes[6] must be %d element list", controlCharacters)
	}
	m := cmp.Or(osconv.GetRaw(c, func() (*unix.Termios, error) { return unix.IoctlGetTermios(fd, getModes) }), new(unix.Termios))
	for i, flags := range []*terminalFlags{&m.Iflag, &m.Oflag, &m.Cflag, &m.Lflag} {
		*flags = terminalFlags(c.Int(items[i]))
	}
	setSpeeds(m, terminalFlags(c.Int(items[4])), terminalFlags(c.Int(items[5])))
	characters := make([]byte, 0, controlCharacters)
	c.ForEach(items[6], func(v core.Value) {
		switch {
		case v.Bytes() != nil && len(v.Bytes().S) == 1:
			characters = append(characters, v.Bytes().S[0])
		case v.Is(core.IntType):
			characters = append(characters, byte(c.Int(v)))
		default:
			c.Raise(core.TypeError, "tcsetattr: elements of attributes must be characters or integers")
		}
	})
	copy(m.Cc[:], characters)
	when := osconv.CInt(c.Script, c.Args[1])
	return c.Raw(func() error {
		if when < 0 || when >= len(setModes) {
			return syscall.EINVAL
		}
		return unix.IoctlSetTermios(fd, setModes[when], m)
	})
}

func setWindowSize(c *call, fd int) core.Value {
	if !c.Args[1].IsSequence() || c.Len(c.Args[1]) != 2 {
		return c.Raise(core.TypeError, "tcsetwinsize, arg 2: must be a two-item sequence")
	}
	size, pair := windowSize(c, fd), c.Unpack(c.Args[1], 2)
	rows, columns := c.Int(pair[0]), c.Int(pair[1])
	if size.Row, size.Col = uint16(rows), uint16(columns); int(size.Row) != rows || int(size.Col) != columns {
		return c.Raise(core.OverflowError, "winsize value(s) out of range.")
	}
	return c.Raw(func() error { return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, size) })
}

func terminalConstants() map[string]int {
	return map[string]int{
		"NCCS": controlCharacters, "TCSANOW": 0, "TCSADRAIN": 1, "TCSAFLUSH": 2, "FIONREAD": bytesWaiting,
		"TCIFLUSH": unix.TCIFLUSH, "TCOFLUSH": unix.TCOFLUSH, "TCIOFLUSH": unix.TCIOFLUSH, "B0": unix.B0, "B300": unix.B300,
		"B1200": unix.B1200, "B2400": unix.B2400, "B4800": unix.B4800, "B9600": unix.B9600, "B19200": unix.B19200,
		"B38400": unix.B38400, "B57600": unix.B57600, "B115200": unix.B115200, "B230400": unix.B230400, "IGNBRK": unix.IGNBRK,
		"BRKINT": unix.BRKINT, "IGNPAR": unix.IGNPAR, "PARMRK": unix.PARMRK, "INPCK": unix.INPCK, "ISTRIP": unix.ISTRIP,
		"INLCR": unix.INLCR, "IGNCR": unix.IGNCR, "ICRNL": unix.ICRNL, "IXON": unix.IXON, "IXANY": unix.IXANY, "IXOFF": unix.IXOFF,
		"IMAXBEL": unix.IMAXBEL, "OPOST": unix.OPOST, "ONLCR": unix.ONLCR, "OCRNL": unix.OCRNL, "ONOCR": unix.ONOCR,
		"ONLRET": unix.ONLRET, "CSIZE": unix.CSIZE, "CS5": unix.CS5, "CS6": unix.CS6, "CS7": unix.CS7, "CS8": unix.CS8,
		"CSTOPB": unix.CSTOPB, "CREAD": unix.CREAD, "PARENB": unix.PARENB, "PARODD": unix.PARODD, "HUPCL": unix.HUPCL,
		"CLOCAL": unix.CLOCAL, "CRTSCTS": unix.CRTSCTS, "ISIG": unix.ISIG, "ICANON": unix.ICANON, "ECHO": unix.ECHO,
		"ECHOE": unix.ECHOE, "ECHOK": unix.ECHOK, "ECHONL": unix.ECHONL, "ECHOCTL": unix.ECHOCTL, "ECHOKE": unix.ECHOKE,
		"NOFLSH": unix.NOFLSH, "TOSTOP": unix.TOSTOP, "IEXTEN": unix.IEXTEN, "VINTR": unix.VINTR, "VQUIT": unix.VQUIT,
		"VERASE": unix.VERASE, "VKILL": unix.VKILL, "VEOF": unix.VEOF, "VTIME": unix.VTIME, "VMIN": unix.VMIN,
		"VSTART": unix.VSTART, "VSTOP": unix.VSTOP, "VSUSP": unix.VSUSP, "VEOL": unix.VEOL, "VEOL2": unix.VEOL2,
		"VREPRINT": unix.VREPRINT, "VDISCARD": unix.VDISCARD, "VWERASE": unix.VWERASE, "VLNEXT": unix.VLNEXT,
		"TIOCGWINSZ": unix.TIOCGWINSZ, "TIOCSWINSZ": unix.TIOCSWINSZ, "TIOCGPGRP": unix.TIOCGPGRP, "TIOCSPGRP": unix.TIOCSPGRP,
		"TIOCSCTTY": unix.TIOCSCTTY, "TIOCNOTTY": unix.TIOCNOTTY, "TIOCOUTQ": unix.TIOCOUTQ,
	}
}
