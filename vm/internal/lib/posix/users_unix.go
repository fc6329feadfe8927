//go:build unix

package posix

import (
	"strconv"
	"strings"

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
	all := c.T.NewList(nil)
	r.eachWith(c, "", func(entry core.Value) bool {
		all.Append(c.T, entry)
		return true
	})
	return all.Value()
}

// eachWith visits the entries whose lines hold some text, until visit returns false.
func (r register) eachWith(c *call, text string, visit func(entry core.Value) bool) {
	data, _ := host.ReadFile(c.T.Host, r.path) // a system without it has no such accounts
	for line := range strings.Lines(string(data)) {
		if !strings.Contains(line, text) {
			continue
		}
		fields := strings.Split(strings.TrimSuffix(line, "\n"), ":")
		if len(fields) < 4 {
			continue
		}
		number, err := strconv.Atoi(fields[2])
		if rest := r.rest(c, fields[3:]); err == nil && rest != nil {
			first := []core.Value{osconv.Text(c.T, fields[0]), osconv.Text(c.T, fields[1]), core.Int(number)}
			if !visit(r.entry.Make(c.T, append(first, rest...)...)) {
				return
			}
		}
	}
}

func (r register) find(c *call, field int, key core.Value, missing string) core.Value {
	clue := ""
	if key.IsSmallInt() && key.Int() >= 0 {
		clue = strconv.Itoa(key.Int()) + ":"
	} else if name := key.Str(); name != nil && name.IsASCII() {
		clue = name.String() + ":"
	}
	var found core.Value
	r.eachWith(c, clue, func(entry core.Value) bool {
		if c.Test(entry.Tuple().Items[field], core.Eq, key) {
			found = entry
		}
		return found.Absent()
	})
	if found.Absent() {
		return c.Raise(core.KeyError, "%s not found: %s", missing, key)
	}
	return found
}

func (r register) byName(c *call, function string) core.Value {
	c.Name(c.Args[0]) // to refuse a null byte
	return r.find(c, 0, c.Args[0], function+"(): name")
}

func (r register) byNumber(c *call, what string) core.Value {
	return r.find(c, 2, c.Index(c.Args[0]), what)
}
