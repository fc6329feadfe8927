//go:build unix

package posix

import (
	"math"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/record"
)

// A register is one of the system's lists of accounts. Each line has a name, a password and a number, and then more.
type register struct {
	path  string
	entry *record.Type
	rest  func(c *call, fields []string) []core.Value // nil if the line is damaged
}

var (
	users  = register{"/etc/passwd", record.Plan("pwd.struct_passwd", 7, "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell"), restOfUser}
	groups = register{"/etc/group", record.Plan("grp.struct_group", 4, "gr_name gr_passwd gr_gid gr_mem"), restOfGroup}
)

// Users defines the pwd module, which knows the accounts in /etc/passwd.
func Users() *core.ModuleDef {
	return &core.ModuleDef{Name: "pwd", Types: []*core.Type{users.entry.Class()}, Funcs: []core.Def{
		osconv.Func("getpwall()", users.list),
		osconv.Func("getpwnam(name: str, /)", func(c *call) core.Value { return users.byName(c, "getpwnam") }),
		osconv.Func("getpwuid(uid, /)", func(c *call) core.Value { return users.byNumber(c, "getpwuid(): uid") }),
	}}
}

// Groups defines the grp module, which knows the groups in /etc/group.
func Groups() *core.ModuleDef {
	return &core.ModuleDef{Name: "grp", Types: []*core.Type{groups.entry.Class()}, Funcs: []core.Def{
		osconv.Func("getgrall()", groups.list),
		osconv.Func("getgrnam(name: str)", func(c *call) core.Value { return groups.byName(c, "getgrnam") }),
		osconv.Func("getgrgid(id)", func(c *call) core.Value { return groups.byNumber(c, "getgrgid(): gid") }),
	}}
}

func restOfUser(c *call, fields []string) []core.Value {
	group, err := strconv.Atoi(fields[0])
	if err != nil || len(fields) != 4 {
		return nil
	}
	return append(intsOf(group), osconv.Texts(c.T, fields[1:]).List().Items...)
}

func restOfGroup(c *call, fields []string) []core.Value {
	return []core.Value{osconv.Texts(c.T, strings.FieldsFunc(fields[0], func(r rune) bool { return r == ',' }))}
}

func (r register) list(c *call) core.Value {
	data, _ := host.ReadFile(c.T.Host, r.path) // a system without it has no such accounts
	var entries []core.Value
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), ":")
		if len(fields) < 4 {
			continue
		}
		number, err := strconv.Atoi(fields[2])
		if rest := r.rest(c, fields[3:]); err == nil && rest != nil {
			first := []core.Value{osconv.Text(c.T, fields[0]), osconv.Text(c.T, fields[1]), core.Int(number)}
			entries = append(entries, r.entry.Make(c.T, append(first, rest...)...))
		}
	}
	return c.T.NewList(entries).Value()
}

func (r register) find(c *call, field int, key core.Value, missing string) core.Value {
	for _, entry := range r.list(c).List().Items {
		if c.Test(entry.Tuple().Items[field], core.Eq, key) {
			return entry
		}
	}
	return c.Raise(core.KeyError, "%s not found: %s", missing, key)
}

func (r register) byName(c *call, function string) core.Value {
	c.Name(c.Args[0]) // to refuse a null byte
	return r.find(c, 0, c.Args[0], function+"(): name")
}

func (r register) byNumber(c *call, what string) core.Value {
	return r.find(c, 2, c.Check(c.T.Index(c.Args[0])), what)
}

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
		osconv.Func("getgroups()", func(c *call) core.Value { return c.T.NewList(intsOf(ask(c, unix.Getgroups)...)).Value() }),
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
	terminal := ask(c, func() (host.Stat, error) {
		if !c.T.Host.IsTerminal(0) {
			return host.Stat{}, unix.ENXIO
		}
		return c.T.Host.Fstat(0)
	})
	return c.Item(users.find(c, 2, core.Int(int(terminal.User)), "getpwuid(): uid"), core.Int(0))
}
