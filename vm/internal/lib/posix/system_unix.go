//go:build unix

package posix

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/record"
)

var (
	unameType = record.Declare("posix.uname_result", 5, "sysname nodename release version machine")
	timesType = record.Declare("posix.times_result", 5, "user system children_user children_system elapsed")

	systemTypes = []*core.Type{unameType.Type, timesType.Type}
	systemFuncs = slices.Concat(unixFuncs, processFuncs)
)

func systemConstants() map[string]int {
	return map[string]int{
		"O_ACCMODE": unix.O_ACCMODE, "O_DIRECTORY": unix.O_DIRECTORY, "O_NOCTTY": unix.O_NOCTTY,
		"O_NOFOLLOW": unix.O_NOFOLLOW, "O_NONBLOCK": unix.O_NONBLOCK,
		"WCONTINUED": unix.WCONTINUED, "WNOHANG": unix.WNOHANG, "WUNTRACED": unix.WUNTRACED,
		"EX_USAGE": 64, "EX_DATAERR": 65, "EX_NOINPUT": 66, "EX_NOUSER": 67, "EX_NOHOST": 68, "EX_UNAVAILABLE": 69,
		"EX_SOFTWARE": 70, "EX_OSERR": 71, "EX_OSFILE": 72, "EX_CANTCREAT": 73, "EX_IOERR": 74, "EX_TEMPFAIL": 75,
		"EX_PROTOCOL": 76, "EX_NOPERM": 77, "EX_CONFIG": 78,
	}
}

func identity(name string, ask func() int) core.Def {
	return osconv.Func(name+"()", func(c *call) core.Value { return c.RawInt(func() (int, error) { return ask(), nil }) })
}

func rawFunc(sig string, calls func(c *call) error) core.Def {
	return osconv.Func(sig, func(c *call) core.Value { return c.Raw(func() error { return calls(c) }) })
}

func control(c *call, command, arg int) int {
	return c.RawInt(func() (int, error) { return unix.FcntlInt(uintptr(c.N(0)), command, arg) }).Int()
}

var unixFuncs = []core.Def{
	identity("getegid", unix.Getegid), identity("geteuid", unix.Geteuid),
	identity("getgid", unix.Getgid), identity("getuid", unix.Getuid), identity("getpgrp", unix.Getpgrp),
	rawFunc("fchdir(fd: int)", func(c *call) error { return unix.Fchdir(c.N(0)) }),
	rawFunc("fchmod(fd: int, mode: int)", func(c *call) error { return unix.Fchmod(c.N(0), uint32(c.N(1))) }),
	rawFunc("set_blocking(fd: int, blocking: bool, /)", func(c *call) error { return unix.SetNonblock(c.N(0), !c.Args[1].Bool()) }),
	osconv.Func("get_blocking(fd: int, /)", func(c *call) core.Value { return core.Bool(control(c, unix.F_GETFL, 0)&unix.O_NONBLOCK == 0) }),
	osconv.Func("get_inheritable(fd: int, /)", func(c *call) core.Value { return core.Bool(control(c, unix.F_GETFD, 0)&unix.FD_CLOEXEC == 0) }),
	osconv.Func("set_inheritable(fd: int, inheritable: bool, /)", func(c *call) core.Value {
		control(c, unix.F_SETFD, unix.FD_CLOEXEC*(1-c.Args[1].Int()))
		return core.None
	}),
	osconv.Func("dup(fd: int, /)", func(c *call) core.Value { return core.Int(control(c, unix.F_DUPFD_CLOEXEC, 0)) }),
	osconv.Func("dup2(fd: int, fd2: int, inheritable: bool = True)", duplicateOnto),
	osconv.Func("get_terminal_size(fd: int = 1, /)", terminalSize),
	osconv.Func("pipe()", pipe),
	osconv.Func("times()", times),
	osconv.Func("umask(mask: int, /)", func(c *call) core.Value { return c.RawInt(func() (int, error) { return unix.Umask(c.N(0)), nil }) }),
	osconv.Func("uname()", uname),
	pathFunc("chown(path, uid: int, gid: int, *, follow_symlinks: bool = True, dir_fd=None)", func(c *call) core.Value {
		path, change := c.Path(0), unix.Lchown
		if c.Args[3].Bool() {
			change = unix.Chown
		}
		return c.Raw(func() error { return change(path, c.N(1), c.N(2)) })
	}),
	pathFunc("mkfifo(path, mode: int = 0o666, *, dir_fd=None)", func(c *call) core.Value {
		path := c.Path(0)
		return c.Raw(func() error { return unix.Mkfifo(path, uint32(c.N(1))) })
	}),
}

func duplicateOnto(c *call) core.Value {
	_ = osconv.FlushFiles(c.T) // the number is about to stand for another file
	return c.RawInt(func() (int, error) {
		err := unix.Dup2(c.N(0), c.N(1))
		if err == nil && !c.Args[2].Bool() {
			unix.CloseOnExec(c.N(1))
		}
		return c.N(1), err
	})
}

func pipe(c *call) core.Value {
	var ends [2]int
	c.Raw(func() error {
		err := unix.Pipe(ends[:])
		if err == nil {
			unix.CloseOnExec(ends[0])
			unix.CloseOnExec(ends[1])
		}
		return err
	})
	return c.T.NewTuple(core.Int(ends[0]), core.Int(ends[1]))
}

func terminalSize(c *call) (result core.Value) {
	c.Raw(func() error {
		size, err := unix.IoctlGetWinsize(c.N(0), unix.TIOCGWINSZ)
		if err == nil {
			result = terminalSizeType.Make(c.T, core.Int(int(size.Col)), core.Int(int(size.Row)))
		}
		return err
	})
	return result
}

func uname(c *call) core.Value {
	var u unix.Utsname
	c.Raw(func() error { return unix.Uname(&u) })
	var fields []core.Value
	for _, field := range [][]byte{u.Sysname[:], u.Nodename[:], u.Release[:], u.Version[:], u.Machine[:]} {
		fields = append(fields, osconv.Text(c.T, unix.ByteSliceToString(field)))
	}
	return unameType.Make(c.T, fields...)
}

func times(c *call) core.Value {
	var fields []core.Value
	for _, who := range []int{unix.RUSAGE_SELF, unix.RUSAGE_CHILDREN} {
		var usage unix.Rusage
		c.Raw(func() error { return unix.Getrusage(who, &usage) })
		fields = append(fields, core.Float(time.Duration(usage.Utime.Nano()).Seconds()), core.Float(time.Duration(usage.Stime.Nano()).Seconds()))
	}
	return timesType.Make(c.T, append(fields, core.Float(float64(c.T.Host.Now().UnixMilli())/1e3))...)
}
