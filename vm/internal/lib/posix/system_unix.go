//go:build unix

package posix

import (
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/record"
)

var (
	unameType = record.Plan("posix.uname_result", 5, "sysname nodename release version machine")
	timesType = record.Plan("posix.times_result", 5, "user system children_user children_system elapsed")
)

func systemTypes() []*core.Type {
	return []*core.Type{unameType.Class(), timesType.Class(), volumeType.Class()}
}

func systemFuncs() []core.Def {
	return slices.Concat(unixFuncs(), fileFuncs(), identityFuncs(), processFuncs(), spawnFuncs(), terminalFuncs(), platformFuncs())
}

func systemConstants() map[string]int {
	constants := map[string]int{
		"O_DSYNC": unix.O_DSYNC, "O_NDELAY": unix.O_NDELAY, "O_ASYNC": unix.O_ASYNC,
		"SEEK_DATA": unix.SEEK_DATA, "SEEK_HOLE": unix.SEEK_HOLE, "ST_RDONLY": 1, "ST_NOSUID": 2,
		"F_ULOCK": 0, "F_LOCK": 1, "F_TLOCK": 2, "F_TEST": 3,
		"PRIO_PROCESS": unix.PRIO_PROCESS, "PRIO_PGRP": unix.PRIO_PGRP, "PRIO_USER": unix.PRIO_USER,
		"POSIX_SPAWN_OPEN": spawnOpen, "POSIX_SPAWN_CLOSE": spawnClose, "POSIX_SPAWN_DUP2": spawnDup,
		"O_ACCMODE": unix.O_ACCMODE, "O_DIRECTORY": unix.O_DIRECTORY, "O_NOCTTY": unix.O_NOCTTY,
		"O_NOFOLLOW": unix.O_NOFOLLOW, "O_NONBLOCK": unix.O_NONBLOCK,
		"WCONTINUED": unix.WCONTINUED, "WNOHANG": unix.WNOHANG, "WUNTRACED": unix.WUNTRACED,
		"EX_USAGE": 64, "EX_DATAERR": 65, "EX_NOINPUT": 66, "EX_NOUSER": 67, "EX_NOHOST": 68, "EX_UNAVAILABLE": 69,
		"EX_SOFTWARE": 70, "EX_OSERR": 71, "EX_OSFILE": 72, "EX_CANTCREAT": 73, "EX_IOERR": 74, "EX_TEMPFAIL": 75,
		"EX_PROTOCOL": 76, "EX_NOPERM": 77, "EX_CONFIG": 78,
	}
	maps.Copy(constants, platformConstants())
	return constants
}

func rawFunc(sig string, calls func(c *call) error) core.Def {
	return osconv.Func(sig, func(c *call) core.Value { return c.Raw(func() error { return calls(c) }) })
}

func rawIntFunc(sig string, calls func(c *call) (int, error)) core.Def {
	return osconv.Func(sig, func(c *call) core.Value { return c.RawInt(func() (int, error) { return calls(c) }) })
}

func intsOf[N int | int64 | uint8 | uint16 | uint32 | uint64](numbers ...N) []core.Value {
	values := make([]core.Value, len(numbers))
	for i, n := range numbers {
		values[i] = core.Int64(int64(n))
	}
	return values
}

func control(c *call, command, arg int) int {
	return osconv.GetRaw(c, func() (int, error) { return unix.FcntlInt(uintptr(c.N(0)), command, arg) })
}

func unixFuncs() []core.Def {
	return []core.Def{
		rawFunc("set_blocking(fd: int, blocking: bool, /)", func(c *call) error { return unix.SetNonblock(c.N(0), !c.Args[1].Bool()) }),
		osconv.Func("get_blocking(fd: int, /)", func(c *call) core.Value { return core.Bool(control(c, unix.F_GETFL, 0)&unix.O_NONBLOCK == 0) }),
		osconv.Func("get_inheritable(fd: int, /)", func(c *call) core.Value { return core.Bool(control(c, unix.F_GETFD, 0)&unix.FD_CLOEXEC == 0) }),
		osconv.Func("set_inheritable(fd: int, inheritable: bool, /)", func(c *call) core.Value {
			control(c, unix.F_SETFD, unix.FD_CLOEXEC*(1-c.Args[1].Int()))
			return core.None
		}),
		osconv.Func("dup(fd: int, /)", func(c *call) core.Value { return core.Int(control(c, unix.F_DUPFD_CLOEXEC, 0)) }),
		osconv.Func("dup2(fd: int, fd2: int, inheritable: bool = True)", duplicateOnto),
		osconv.Func("sysconf(name, /)", systemLimit),
		osconv.Func("pipe()", pipe),
		osconv.Func("times()", times),
		osconv.Func("umask(mask: int, /)", func(c *call) core.Value { return c.RawInt(func() (int, error) { return unix.Umask(c.N(0)), nil }) }),
		osconv.Func("uname()", uname),
	}
}

// limitNames are what sysconf knows. A name's number is its place here.
var limitNames = []string{
	"SC_CLK_TCK", "SC_IOV_MAX", "SC_NPROCESSORS_CONF", "SC_NPROCESSORS_ONLN", "SC_OPEN_MAX",
	"SC_PAGESIZE", "SC_PAGE_SIZE", "SC_PHYS_PAGES", "SC_SEM_NSEMS_MAX", "SC_SEM_VALUE_MAX",
}

func limitNamed(name string) (limit int, known bool) {
	switch name {
	case "SC_CLK_TCK":
		return 100, true
	case "SC_IOV_MAX":
		return 1024, true
	case "SC_NPROCESSORS_CONF", "SC_NPROCESSORS_ONLN":
		return runtime.NumCPU(), true
	case "SC_OPEN_MAX":
		var files unix.Rlimit
		_ = unix.Getrlimit(unix.RLIMIT_NOFILE, &files) // it fails only for an unknown resource
		return int(files.Cur), true
	case "SC_PAGESIZE", "SC_PAGE_SIZE":
		return unix.Getpagesize(), true
	case "SC_PHYS_PAGES":
		return physicalMemory() / unix.Getpagesize(), true
	case "SC_SEM_NSEMS_MAX":
		return -1, true
	case "SC_SEM_VALUE_MAX":
		return math.MaxInt32, true
	}
	return 0, false
}

func addSystemTables(t *core.Thread, m *core.Module) {
	numbers := t.NewDict()
	for i, name := range limitNames {
		numbers.SetStr(t.Intern(name), core.Int(i))
	}
	m.Set(t, "sysconf_names", numbers.Value())
}

func systemLimit(c *call) core.Value {
	if c.Do(core.Host.AllowRaw); c.Err != nil {
		return core.None
	}
	name := c.Text(c.Args[0])
	if c.Args[0].Str() == nil {
		if i := c.Int(c.Args[0]); i >= 0 && i < len(limitNames) {
			name = limitNames[i]
		}
	}
	limit, known := limitNamed(name)
	if !known {
		return c.Raise(core.ValueError, "unrecognized configuration name")
	}
	return core.Int(limit)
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

func uname(c *call) core.Value {
	var u unix.Utsname
	c.Raw(func() error { return unix.Uname(&u) })
	fields := c.T.MakeValues(5)
	for i, field := range [][]byte{u.Sysname[:], u.Nodename[:], u.Release[:], u.Version[:], u.Machine[:]} {
		name, _, _ := strings.Cut(core.ViewString(field), "\x00")
		fields[i] = osconv.Text(c.T, name)
	}
	return unameType.Make(c.T, fields...)
}

func times(c *call) core.Value {
	fields := c.T.MakeValues(5)[:0]
	for _, who := range []int{unix.RUSAGE_SELF, unix.RUSAGE_CHILDREN} {
		var usage unix.Rusage
		c.Raw(func() error { return unix.Getrusage(who, &usage) })
		fields = append(fields, core.Float(time.Duration(usage.Utime.Nano()).Seconds()), core.Float(time.Duration(usage.Stime.Nano()).Seconds()))
	}
	return timesType.Make(c.T, append(fields, core.Float(float64(c.T.Host.Now().UnixMilli())/1e3))...)
}
