// Package posix is the posix module, on which Python's os module is built.
//
// Files, descriptors and the environment work on every system. Processes,
// users, a dir_fd and the rest are there only on Unix, on a host that grants them.
package posix

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/record"
)

type call = osconv.Call

// Module defines the posix module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "posix",
		Setup: func() {
			statType.Complete = completeStat
			defineEntries()
		},
		Doc:   "The operating system's files, descriptors and processes. Use it through os.",
		Funcs: slices.Concat(generalFuncs(), pathFuncs(), descriptorFuncs(), systemFuncs()),
		Types: append([]*core.Type{statType.Class(), entryType, terminalSizeType.Class()}, systemTypes()...),
		Init:  initModule,
	}
}

var terminalSizeType = record.Plan("os.terminal_size", 2, "columns lines")

func initModule(t *core.Thread, m *core.Module) error {
	osconv.SetInts(t, m, map[string]int{
		"F_OK": 0, "X_OK": 1, "W_OK": 2, "R_OK": 4, "EX_OK": 0,
		"O_RDONLY": os.O_RDONLY, "O_WRONLY": os.O_WRONLY, "O_RDWR": os.O_RDWR, "O_APPEND": os.O_APPEND,
		"O_CREAT": os.O_CREATE, "O_EXCL": os.O_EXCL, "O_TRUNC": os.O_TRUNC, "O_SYNC": os.O_SYNC, "O_CLOEXEC": syscall.O_CLOEXEC,
	})
	osconv.SetInts(t, m, systemConstants())
	s, environ := t.Script(), t.NewDict()
	for _, variable := range slices.Backward(t.Host.Environ()) { // the first of two wins
		if name, value, ok := strings.Cut(variable, "="); ok {
			s.Fail(environ.Set(t, t.NewBytes(name), t.NewBytes(value)))
		}
	}
	m.Set(t, "environ", environ.Value())
	m.Set(t, "error", core.OSError.Value())
	features := "FTRUNCATE LSTAT"
	if host.GrantsRaw(t.Host) {
		features += systemFeatures
		addSystemTables(t, m)
	}
	m.Set(t, "_have_functions", osconv.Texts(t, strings.Fields(strings.ReplaceAll(" "+features, " ", " HAVE_"))))
	return s.Err
}

func generalFuncs() []core.Def {
	return []core.Def{
		{Sig: "fspath(path)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return osconv.FSPath(t, args[0]) }},
		osconv.Func("strerror(code: int, /)", func(c *call) core.Value { return c.T.Text(osconv.Strerror(syscall.Errno(c.N(0)))) }),
		osconv.Func("cpu_count()", func(*call) core.Value { return core.Int(runtime.NumCPU()) }),
		osconv.Func("getpid()", func(c *call) core.Value { return c.RawInt(func() (int, error) { return os.Getpid(), nil }) }),
		osconv.Func("getppid()", func(c *call) core.Value { return c.RawInt(func() (int, error) { return os.Getppid(), nil }) }),
		osconv.Func("urandom(size: int, /)", randomBytes),
		osconv.Func("putenv(name, value, /)", func(c *call) core.Value {
			name, value := c.Name(c.Args[0]), c.Name(c.Args[1])
			if name == "" {
				return c.Do(func(core.Host) error { return syscall.EINVAL })
			}
			if strings.Contains(name, "=") {
				return c.Raise(core.ValueError, "illegal environment variable name")
			}
			return c.Do(func(h core.Host) error { return h.Setenv(name, value) })
		}),
		osconv.Func("unsetenv(name, /)", func(c *call) core.Value {
			name := c.Name(c.Args[0])
			if name == "" || strings.Contains(name, "=") {
				return c.Do(func(core.Host) error { return syscall.EINVAL })
			}
			return c.Do(func(h core.Host) error { return h.Unsetenv(name) })
		}),
		osconv.Func("_exit(status: int)", func(c *call) core.Value {
			return c.Raw(func() error {
				os.Exit(c.N(0))
				return nil
			})
		}),
	}
}

func randomBytes(c *call) core.Value { return c.T.TakeBytes(osconv.RandomBytes(c.Script, c.N(0))) }
