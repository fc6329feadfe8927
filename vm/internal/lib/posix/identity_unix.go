//go:build unix

package posix

import (
	"math"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// identityOf reads the number of a user or a group, which is -1 to leave it as it is.
func identityOf(c *call, what string, v core.Value) int {
	if v.Type().Index == nil {
		c.Raise(core.TypeError, "%s should be integer, not %s", what, v.TypeName())
	}
	id := c.Int(v)
	if id < -1 {
		c.Raise(core.OverflowError, "%s is less than minimum", what)
	} else if id >= math.MaxUint32 {
		c.Raise(core.OverflowError, "%s is greater than maximum", what)
	}
	return id
}

func identity(name string, get func() int) core.Def {
	return rawIntFunc(name+"()", func(*call) (int, error) { return get(), nil })
}

// become defines a function that changes who the process is. Package syscall does so for all of its threads.
func become(sig string, set func(ids []int) error) core.Def {
	what := sig[strings.IndexByte(sig, '(')-len("uid"):][:len("uid")]
	return osconv.Func(sig, func(c *call) core.Value {
		var ids []int
		for _, arg := range c.Args {
			ids = append(ids, identityOf(c, what, arg))
		}
		return c.Raw(func() error { return set(ids) })
	})
}

func identityFuncs() []core.Def {
	return []core.Def{
		identity("getegid", unix.Getegid), identity("geteuid", unix.Geteuid),
		identity("getgid", unix.Getgid), identity("getuid", unix.Getuid), identity("getpgrp", unix.Getpgrp),
		become("setuid(uid, /)", func(ids []int) error { return syscall.Setuid(ids[0]) }),
		become("setgid(gid, /)", func(ids []int) error { return syscall.Setgid(ids[0]) }),
		become("seteuid(euid, /)", func(ids []int) error { return syscall.Seteuid(ids[0]) }),
		become("setegid(egid, /)", func(ids []int) error { return syscall.Setegid(ids[0]) }),
		become("setreuid(ruid, euid, /)", func(ids []int) error { return syscall.Setreuid(ids[0], ids[1]) }),
		become("setregid(rgid, egid, /)", func(ids []int) error { return syscall.Setregid(ids[0], ids[1]) }),
		osconv.Func("getgroups()", func(c *call) core.Value { return c.T.NewList(intsOf(osconv.GetRaw(c, unix.Getgroups)...)).Value() }),
		osconv.Func("setgroups(groups, /)", func(c *call) core.Value {
			var ids []int
			c.ForEach(c.Args[0], func(id core.Value) { ids = append(ids, identityOf(c, "gid", id)) })
			return c.Raw(func() error { return syscall.Setgroups(ids) })
		}),
		osconv.Func("getlogin()", loginName),
	}
}

// loginName gives the owner of the terminal, as the C library does when it has no record of the login.
func loginName(c *call) core.Value {
	terminal := osconv.GetRaw(c, func() (host.Stat, error) {
		if !c.T.Host.IsTerminal(0) {
			return host.Stat{}, unix.ENXIO
		}
		return c.T.Host.Fstat(0)
	})
	return c.Item(users.find(c, 2, core.Int(int(terminal.User)), "getpwuid(): uid"), core.Int(0))
}
