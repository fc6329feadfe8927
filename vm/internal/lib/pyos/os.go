// Package pyos is the modules for paths and the operating system: os, posixpath,
// ntpath, genericpath, pathlib and stat. They stand on the posix module.
//
// Tests patch functions such as os.stat and os.getcwd, so those are called through the os module.
package pyos

import (
	_ "embed"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/outline"
)

type call = outline.Call

//go:embed os.py
var osSource string

// Module defines the os module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "os", Source: osSource, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"_is_granted": func(c *call, _ []core.Value) core.Value {
				return core.Bool(host.GrantsRaw(c.T.Host))
			},
			"_export":     export,
			"_supporting": supporting,
			"fdopen":      openDescriptor,
			"fsdecode":    func(c *call, args []core.Value) core.Value { return recode(c, args[0], core.BytesType, "decode") },
			"fsencode":    func(c *call, args []core.Value) core.Value { return recode(c, args[0], core.StrType, "encode") },

			"_Environ.__delitem__": deleteVariable,
			"_Environ.__getitem__": getVariable,
			"_Environ.__setitem__": setVariable,
			"_check_bytes":         func(c *call, args []core.Value) core.Value { return expect(c, args[0], core.BytesType) },
			"_encode": func(c *call, args []core.Value) core.Value {
				return recode(c, expect(c, args[0], core.StrType), core.StrType, "encode")
			},
			"get_exec_path": searchPath,

			"_list_folder": listFolder,
			"_open_folder": openFolder,
			"makedirs":     makeFolders,
			"removedirs":   removeFolders,
			"renames":      renameWithFolders,

			"_execvpe":          execOnPath,
			"_spawn":            spawn,
			"_wrap_close.close": closePipe,
			"popen":             openPipe,
		}
	}})
}

// export is "from posix import *", but for the environment, which os wraps when it is first used.
func export(c *call, _ []core.Value) core.Value {
	for name, value := range c.Entries(c.Attr(c.Global("posix"), "__dict__")) {
		if text := c.Text(name); !strings.HasPrefix(text, "_") && text != "environ" {
			c.SetGlobal(text, value)
		}
	}
	return core.None
}

// features lists, for each optional argument, the functions that take it. Each
// is followed by the name in posix._have_functions that says so, if it needs one.
func features() map[string]string {
	return map[string]string{
		"dir_fd": "access:FACCESSAT chmod:FCHMODAT chown:FCHOWNAT link:LINKAT lstat:FSTATAT mkdir:MKDIRAT mkfifo:MKFIFOAT " +
			"mknod:MKNODAT open:OPENAT readlink:READLINKAT rename:RENAMEAT rmdir:UNLINKAT stat:FSTATAT symlink:SYMLINKAT " +
			"unlink:UNLINKAT utime:UTIMENSAT",
		"effective_ids": "access:FACCESSAT",
		"fd": "chdir:FCHDIR chmod:FCHMOD chown:FCHOWN execve:FEXECVE listdir:FDOPENDIR pathconf:FPATHCONF scandir:FDOPENDIR " +
			"stat statvfs:FSTATVFS truncate:FTRUNCATE utime:FUTIMENS utime:FUTIMES",
		"follow_symlinks": "access:FACCESSAT chmod:LCHMOD chown:FCHOWNAT link:LINKAT stat utime:UTIMENSAT",
	}
}

func supporting(c *call, args []core.Value) core.Value {
	posix, functions := c.Global("posix"), c.Run("set")
	for entry := range strings.FieldsSeq(features()[c.Text(args[0])]) {
		name, need, _ := strings.Cut(entry, ":")
		function := c.LookupAttr(posix, name)
		if function.Given() && (need == "" || c.Contains(c.Attr(posix, "_have_functions"), c.Str("HAVE_"+need))) {
			c.Method(functions, "add", function)
		}
	}
	return functions
}

// recode applies a method to a path that is of one type, and leaves one of the other as it is.
func recode(c *call, path core.Value, from *core.Type, method string) core.Value {
	if path = fsPath(c, path); !path.Is(from) {
		return path
	}
	// Valid UTF-8 is the same either way.
	if p := pathOf(c, path); utf8.ValidString(p.text) {
		p.isBytes = !p.isBytes
		return p.with(c, p.text)
	}
	return c.Method(path, method, c.T.Intern(osconv.Encoding).Value(), c.T.Intern(osconv.Errors).Value())
}

func openDescriptor(c *call, args []core.Value) core.Value {
	if !args[0].Is(core.IntType) {
		return c.Raise(core.TypeError, "invalid fd type (%s, expected integer)", args[0].Type().Value())
	}
	return c.Apply(c.Import("io", "open"), args[4], args[5], args[:4]...)
}

func expect(c *call, v core.Value, kind *core.Type) core.Value {
	if !v.Is(kind) {
		return c.Raise(core.TypeError, "%s expected, not %s", kind.Name, v.Type().ShortName())
	}
	return v
}

func getVariable(c *call, args []core.Value) core.Value {
	value := c.Find(c.Attr(args[0], "_data"), applyCoder(c, args[0], "encodekey", args[1]))
	if value.Absent() {
		return missingVariable(c, args[1])
	}
	return applyCoder(c, args[0], "decodevalue", value)
}

// applyCoder calls one of the four functions of an _Environ. The usual ones need no frame.
func applyCoder(c *call, environ core.Value, name string, v core.Value) core.Value {
	switch coder := c.Attr(environ, name); {
	case v.IsStr() && coder == c.Made("_encode"):
		return recode(c, v, core.StrType, "encode")
	case v.Type() != core.BytesType:
		return c.Call(coder, v)
	case coder == c.Made("fsdecode"):
		return recode(c, v, core.BytesType, "decode")
	case coder == core.BytesType.Value() || coder == c.Made("_check_bytes"):
		return v
	default:
		return c.Call(coder, v)
	}
}

func missingVariable(c *call, name core.Value) core.Value {
	missing := core.KeyError.New(name)
	missing.SuppressContext = true
	c.Fail(missing)
	return core.None
}

func setVariable(c *call, args []core.Value) core.Value {
	name, value := c.Method(args[0], "encodekey", args[1]), c.Method(args[0], "encodevalue", args[2])
	c.Run("putenv", name, value)
	return c.SetItem(c.Attr(args[0], "_data"), name, value)
}

func deleteVariable(c *call, args []core.Value) core.Value {
	name := c.Method(args[0], "encodekey", args[1])
	if c.Run("unsetenv", name); c.Find(c.Attr(args[0], "_data"), name).Absent() {
		return missingVariable(c, args[1])
	}
	return c.DelItem(c.Attr(args[0], "_data"), name)
}

func searchPath(c *call, args []core.Value) core.Value {
	environ, folders := args[0], core.Value{}
	if environ.IsNone() {
		environ = c.Global("environ")
	}
	for _, name := range []core.Value{c.Str("PATH"), c.T.NewBytes("PATH")} {
		if value := c.Find(environ, name); !c.Catch(core.TypeError) && value.Given() {
			if folders.Given() {
				c.Raise(core.ValueError, "env cannot contain 'PATH' and b'PATH' keys")
			}
			folders = value
		}
	}
	return c.Method(c.Run("fsdecode", folders.Or(c.Global("defpath"))), "split", c.Global("pathsep"))
}
