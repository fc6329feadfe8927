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

// Users is the pwd module. It knows the users in /etc/passwd.
var Users = &core.ModuleDef{Name: "pwd", Types: []*core.Type{userType.Type}, Funcs: []core.Def{
	osconv.Func("getpwall()", func(c *call) core.Value { return c.T.NewList(allUsers(c)).Value() }),
	osconv.Func("getpwnam(name: str, /)", func(c *call) core.Value { return findUser(c, 0, "getpwnam(): name not found: %s") }),
	osconv.Func("getpwuid(uid: int, /)", func(c *call) core.Value { return findUser(c, 2, "getpwuid(): uid not found: %s") }),
}}

var userType = record.Declare("pwd.struct_passwd", 7, "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell")

func allUsers(c *call) (users []core.Value) {
	data, _ := host.ReadFile(c.T.Host, "/etc/passwd") // a system without it has no users
	for line := range strings.Lines(string(data)) {
		fields := osconv.Texts(c.T, strings.Split(strings.TrimSuffix(line, "\n"), ":")).List().Items
		if len(fields) != 7 {
			continue
		}
		for _, i := range []int{2, 3} {
			id, _ := strconv.Atoi(c.Text(fields[i]))
			fields[i] = core.Int(id)
		}
		users = append(users, userType.Make(c.T, fields...))
	}
	return users
}

func findUser(c *call, field int, missing string) core.Value {
	for _, user := range allUsers(c) {
		if c.Test(user.Tuple().Items[field], core.Eq, c.Args[0]) {
			return user
		}
	}
	return c.Raise(core.KeyError, missing, c.Args[0])
}
