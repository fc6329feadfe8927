package posix

import (
	"io/fs"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

// readFolder returns the path that listdir or scandir was given, and its entries.
func readFolder(c *call) (string, []fs.DirEntry) {
	path := "."
	if fd, ok := c.OpenFile(0); ok {
		c.Host = place{dirs: [2]int{fd, fd}, itself: true}.on(c)
	} else if c.Args[0].Given() {
		path = c.Path(0)
	}
	return path, osconv.Get(c, func(h core.Host) ([]fs.DirEntry, error) { return h.ReadDir(path) })
}

func listFolder(c *call) core.Value {
	_, entries := readFolder(c)
	names := make([]core.Value, len(entries))
	for i, e := range entries {
		names[i] = c.Like(e.Name())
	}
	return c.T.NewList(names).Value()
}

// An entry is a DirEntry.
type entry struct {
	core.Object
	name, path core.Value
	kind       uint32
	host       core.Host     // set if the path is relative to a descriptor
	stats      [2]core.Value // without following a link, and with
}

// A scan is what scandir returns. It has read the whole folder, so it holds nothing open.
type scan struct {
	core.Object
	entries []core.Value
}

var (
	entryType = core.Plan("posix.DirEntry", core.Struct[entry], &core.ObjectType, 0)
	scanType  = core.Plan("posix.ScandirIterator", core.Struct[scan], &core.ObjectType, 0)
)

func scanFolder(c *call) core.Value {
	folder, entries := readFolder(c)
	if c.Host != nil {
		folder = ""
	} else if !strings.HasSuffix(folder, "/") {
		folder += "/"
	}
	result := core.New[scan](c.T, scanType)
	for _, found := range entries {
		e := core.New[entry](c.T, entryType)
		e.name, e.path, e.kind = c.Like(found.Name()), c.Like(folder+found.Name()), host.KindOf(found.Type())
		e.host = c.Host
		result.entries = append(result.entries, e.Value())
	}
	return result.Value()
}

func (e *entry) stat(c *call, follow bool) core.Value {
	cached := &e.stats[core.Bool(follow && e.kind == host.Symlink).Int()]
	if cached.Absent() {
		about := &call{Script: c.Script, Args: []core.Value{e.path}, Host: e.host}
		if stat := statPath(about, about.Path(0), follow); c.Err == nil {
			*cached = stat
		}
	}
	return cached.Or(core.None)
}

func entryTest(name string, kind uint32) core.Def {
	return osconv.Method(name+"(self, *, follow_symlinks: bool = True)", func(e *entry, c *call) core.Value {
		if e.kind != host.Symlink || !c.Args[1].Bool() {
			return core.Bool(e.kind == kind)
		}
		mode := c.Int(c.Attr(e.stat(c, true), "st_mode"))
		return core.Bool(!c.Catch(core.FileNotFoundError) && uint32(mode)&host.KindMask == kind)
	})
}

func nextEntry(_ *core.Thread, self core.Value) (next core.Value, _ error) {
	if s := core.As[scan](self); len(s.entries) > 0 {
		next, s.entries = s.entries[0], s.entries[1:]
	}
	return next, nil
}

func closeScan(c *call) core.Value {
	core.As[scan](c.Args[0]).entries = nil
	return core.None
}

func defineEntries() {
	entryType.Define(&core.Spec{
		Slots: core.Slots{Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
			return t.Sprintf("<DirEntry %s>", core.As[entry](self).name)
		}},
		Methods: []core.Def{
			generics.ClassGetItem,
			entryTest("is_dir", host.Directory),
			entryTest("is_file", host.Regular),
			osconv.Method("__fspath__(self)", func(e *entry, _ *call) core.Value { return e.path }),
			osconv.Method("inode(self)", func(e *entry, c *call) core.Value { return c.Attr(e.stat(c, false), "st_ino") }),
			osconv.Method("is_junction(self)", func(*entry, *call) core.Value { return core.False }),
			osconv.Method("is_symlink(self)", func(e *entry, _ *call) core.Value { return core.Bool(e.kind == host.Symlink) }),
			osconv.Method("stat(self, *, follow_symlinks: bool = True)", func(e *entry, c *call) core.Value { return e.stat(c, c.Args[1].Bool()) }),
		},
		Getters: []core.Getter{
			core.Member("name", func(e *entry) core.Value { return e.name }),
			core.Member("path", func(e *entry) core.Value { return e.path }),
		},
	})
	scanType.Define(&core.Spec{
		Slots: core.Slots{Iter: core.SelfIter, Next: nextEntry},
		Methods: []core.Def{
			osconv.Func("__enter__(self)", func(c *call) core.Value { return c.Args[0] }),
			osconv.Func("__exit__(self, /, *args)", closeScan),
			osconv.Func("close(self)", closeScan),
		},
	})
}
