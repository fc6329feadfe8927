package pyos

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
)

// parentOf returns the folder above a path, or "" if there is none to make or to remove.
func parentOf(text string) string {
	parent, _ := posix.split(strings.TrimRight(text, "/"))
	if strings.Trim(parent, "/") == "" {
		return ""
	}
	return parent
}

// tolerate forgets an OSError if isFine then holds.
func tolerate(c *call, isFine func() bool) {
	if failure := c.Err; c.Catch(core.OSError) && !isFine() {
		c.Fail(failure)
	}
}

func makeFolders(c *call, args []core.Value) core.Value {
	p, paths := pathOf(c, args[0]), c.Global("path")
	var missing []core.Value
	for parent := parentOf(p.text); parent != "" && c.Going(); parent = parentOf(parent) {
		if c.Truth(c.Method(paths, "exists", p.with(c, parent))) {
			break
		}
		missing = append(missing, p.with(c, parent))
	}
	for _, parent := range slices.Backward(missing) {
		c.Run("mkdir", parent)
		c.Catch(core.FileExistsError)
	}
	if _, name := posix.split(strings.TrimRight(p.text, "/")); c.OK() && (name != "." || missing == nil) {
		c.Run("mkdir", args[0], args[1])
		tolerate(c, func() bool { return c.Truth(args[2]) && c.Truth(c.Method(paths, "isdir", args[0])) })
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
	for parent := parentOf(p.text); parent != "" && c.OK(); parent = parentOf(parent) {
		c.Run("rmdir", p.with(c, parent))
	}
	c.Catch(core.OSError)
}

func renameWithFolders(c *call, args []core.Value) core.Value {
	to := pathOf(c, args[1])
	if parent, name := posix.split(to.text); parent != "" && name != "" {
		c.Run("makedirs", to.with(c, parent), core.Int(0o777), core.True)
	}
	if c.Run("rename", args[0], args[1]); c.OK() {
		removeEmptyParents(c, pathOf(c, args[0]))
	}
	return core.None
}

// reported hands an OSError to the onerror of a walk, and reports whether there was one.
func reported(c *call, onError core.Value) bool {
	failure := core.AsException(c.Err)
	if !c.Catch(core.OSError) {
		return false
	}
	if onError.Given() {
		c.Call(onError, failure.Value())
	}
	return true
}

// listFolder returns one result of walk, or None if the folder cannot be read.
func listFolder(c *call, args []core.Value) core.Value {
	var folders, files []core.Value
	follows, entries := core.Bool(args[2] != c.Global("_walk_symlinks_as_files")), c.Run("scandir", args[0])
	for entry := range c.Each(entries) {
		isFolder := c.Truth(c.Named(c.Attr(entry, "is_dir"), []core.Value{follows}, "follow_symlinks"))
		if !c.Catch(core.OSError) && isFolder {
			folders = append(folders, c.Attr(entry, "name"))
		} else {
			files = append(files, c.Attr(entry, "name"))
		}
	}
	if reported(c, args[1]) {
		return core.None
	}
	return c.T.NewTuple(args[0], c.List(folders), c.List(files))
}

// openFolder returns a descriptor for fwalk, or None. It checks what it has opened, since a link may have taken the name.
func openFolder(c *call, args []core.Value) core.Value {
	name, above, follows, isTop := args[0], args[1], args[2], args[4].Bool()
	expected := c.Named(c.Global("stat"), []core.Value{name, above, follows}, "dir_fd", "follow_symlinks")
	fd := c.Named(c.Global("open"), []core.Value{name, c.Binary(core.Or, c.Global("O_RDONLY"), c.Global("O_NONBLOCK")), above}, "dir_fd")
	if !isTop && reported(c, args[3]) || !c.OK() {
		return core.None
	}
	if c.Truth(follows) || (!isTop || kindIn(c, expected) == host.Directory) && c.Truth(c.Method(c.Global("path"), "samestat", expected, c.Run("stat", fd))) {
		return fd
	}
	c.Finally(func() { c.Run("close", fd) })
	return core.None
}
