// Package pyos is the os, os.path, pathlib and stat modules, for when there is no Lib to supply them.
package pyos

import (
	_ "embed"
	"io/fs"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/outline"
)

type call = outline.Call

//go:embed os.py
var osSource string

// Module is the os module.
var Module = outline.Define(outline.Module{Name: "os", Source: osSource, Bodies: func() outline.Bodies {
	return outline.Bodies{
		"_Environ.__delitem__": deleteVariable,
		"_Environ.__getitem__": getVariable,
		"_Environ.__setitem__": setVariable,
		"_list_folder":         listFolder,
		"execvpe":              execOnPath,
		"fdopen":               openDescriptor,
		"fsdecode":             func(c *call, args []core.Value) core.Value { return recode(c, args[0], core.BytesType, "decode") },
		"fsencode":             func(c *call, args []core.Value) core.Value { return recode(c, args[0], core.StrType, "encode") },
		"makedirs":             makeFolders,
		"removedirs":           removeFolders,
		"renames":              renameWithFolders,
	}
}}).AsStandIn()

// recode applies a method to a path that is of one type, and leaves one of the other as it is.
func recode(c *call, path core.Value, from *core.Type, method string) core.Value {
	if path = c.Check(osconv.FSPath(c.T, path)); !path.Is(from) {
		return path
	}
	return c.Method(path, method, c.T.Text(osconv.Encoding), c.T.Text(osconv.Errors))
}

// stored returns a name or a value as the environment's dict holds it.
func stored(c *call, environ, v core.Value) core.Value {
	if kind := c.Attr(environ, "_kind").AsType(); kind != nil && !v.Is(kind) {
		return c.Raise(core.TypeError, "%s expected, not %s", kind.Name, v.TypeName())
	}
	return recode(c, v, core.StrType, "encode")
}

func getVariable(c *call, args []core.Value) core.Value {
	value := c.Find(c.Attr(args[0], "_data"), stored(c, args[0], args[1]))
	switch {
	case value.Absent():
		return c.Throw(core.KeyError, args[1])
	case args[1].Str() != nil:
		return recode(c, value, core.BytesType, "decode")
	}
	return value
}

func setVariable(c *call, args []core.Value) core.Value {
	name, value := stored(c, args[0], args[1]), stored(c, args[0], args[2])
	c.Run("putenv", name, value)
	return c.SetItem(c.Attr(args[0], "_data"), name, value)
}

func deleteVariable(c *call, args []core.Value) core.Value {
	getVariable(c, args)
	name := stored(c, args[0], args[1])
	c.Run("unsetenv", name)
	return c.DelItem(c.Attr(args[0], "_data"), name)
}

func openDescriptor(c *call, args []core.Value) core.Value {
	if !args[0].Is(core.IntType) {
		return c.Raise(core.TypeError, "invalid fd type (%s, expected integer)", args[0].Type().Value())
	}
	return c.Apply(c.Import("_io", "open"), args[4], args[5], args[:4]...)
}

func makeFolders(c *call, args []core.Value) core.Value {
	p := pathOf(c, args[0])
	whole, isFolder := strings.TrimRight(p.text, "/"), func(v core.Value) bool { return c.Truth(c.Method(c.Global("path"), "isdir", v)) }
	for end := 1; end < len(whole) && c.OK(); end++ {
		if parent := p.with(c, whole[:end]); whole[end] == '/' && !isFolder(parent) {
			c.Run("mkdir", parent)
			c.Catch(core.FileExistsError)
		}
	}
	tolerated := c.Truth(args[2])
	if c.Run("mkdir", args[0], args[1]); tolerated && core.Raised(c.Err, core.OSError) {
		failure := c.Err
		if c.Err = nil; !isFolder(args[0]) {
			c.Fail(failure)
		}
	}
	return core.None
}

func removeFolders(c *call, args []core.Value) core.Value {
	if c.Run("rmdir", args[0]); c.OK() {
		removeEmptyParents(c, pathOf(c, args[0]))
	}
	return core.None
}

func removeEmptyParents(c *call, p path) {
	for parent, _ := split(strings.TrimRight(p.text, "/")); strings.Trim(parent, "/") != "" && c.OK(); parent, _ = split(parent) {
		c.Run("rmdir", p.with(c, parent))
	}
	c.Catch(core.OSError)
}

func renameWithFolders(c *call, args []core.Value) core.Value {
	to := pathOf(c, args[1])
	if parent, name := split(to.text); parent != "" && name != "" {
		c.Run("makedirs", to.with(c, parent), core.Int(0o777), core.True)
	}
	if c.Run("rename", args[0], args[1]); c.OK() {
		removeEmptyParents(c, pathOf(c, args[0]))
	}
	return core.None
}

// listFolder returns one result of walk, or None if the folder cannot be read.
func listFolder(c *call, args []core.Value) core.Value {
	entries := c.Run("scandir", args[0])
	if failure := core.AsException(c.Err); c.Catch(core.OSError) {
		if args[1].Given() {
			c.Call(args[1], failure.Value())
		}
		return core.None
	}
	var folders, files []core.Value
	for entry := range c.Each(entries) {
		if isFolder := c.Truth(c.Method(entry, "is_dir")); !c.Catch(core.OSError) && isFolder {
			folders = append(folders, c.Attr(entry, "name"))
		} else {
			files = append(files, c.Attr(entry, "name"))
		}
	}
	return c.T.NewTuple(args[0], c.List(folders), c.List(files))
}

func execOnPath(c *call, args []core.Value) core.Value {
	if file := c.Run("fsdecode", args[0]); !strings.Contains(c.Text(file), "/") {
		for folder := range c.Each(c.Run("get_exec_path", args[2])) {
			if found := c.Method(c.Global("path"), "join", folder, file); c.Truth(c.Run("access", found, c.Global("X_OK"))) {
				return c.Run("execve", found, args[1], args[2])
			}
		}
		c.Fail(osconv.Error(c.T, fs.ErrNotExist))
	}
	return c.Run("execve", args...)
}
