package posix

import (
	"io/fs"
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/generics"
	"github.com/pyc/pyc/vm/internal/types/record"
)

// The tuple ends with the three times in whole seconds. Their attributes are floats.
var statType = record.Plan("os.stat_result", 10, "st_mode st_ino st_dev st_nlink st_uid st_gid st_size _ _ _ "+
	"st_atime st_mtime st_ctime st_atime_ns st_mtime_ns st_ctime_ns st_blksize st_blocks st_rdev")

func newStat(t *core.Thread, s host.Stat) core.Value {
	values := append(make([]core.Value, 0, 19), core.Int(int(s.Mode)), t.NewUint(s.Inode), t.NewUint(s.Device),
		t.NewUint(s.Links), core.Int(int(s.User)), core.Int(int(s.Group)), core.Int64(s.Size))
	values = values[:16]
	for i, at := range []time.Time{s.Accessed, s.Modified, s.Changed} {
		values[7+i] = core.Int64(at.Unix())
		values[10+i] = core.Float(float64(at.Unix()) + float64(at.Nanosecond())*1e-9)
		values[13+i] = nanosecondsOf(t, at)
	}
	return statType.Make(t, append(values, core.Int64(s.BlockSize), core.Int64(s.Blocks), t.NewUint(s.RDev))...)
}

func nanosecondsOf(t *core.Thread, at time.Time) core.Value {
	if seconds := at.Unix(); max(seconds, -seconds) >= math.MaxInt64/int64(time.Second) {
		n := new(big.Int).Mul(big.NewInt(seconds), big.NewInt(int64(time.Second)))
		return t.NewInt(n.Add(n, big.NewInt(int64(at.Nanosecond()))))
	}
	return core.Int64(at.UnixNano())
}

func completeStat(values []core.Value) {
	for i := 10; i < 13; i++ {
		if values[i].IsNone() {
			values[i] = values[i-3]
		}
	}
}

func statPath(c *call, path string, follow bool) core.Value {
	return newStat(c.T, get(c, func(h core.Host) (host.Stat, error) { return h.Stat(path, follow) }))
}

func statDescriptor(c *call, fd int) core.Value {
	return newStat(c.T, get(c, func(h core.Host) (host.Stat, error) { return h.Fstat(fd) }))
}

// readFolder returns the path that listdir or scandir was given, and its entries.
func readFolder(c *call) (string, []fs.DirEntry) {
	path := "."
	if fd, ok := c.OpenFile(0); ok {
		c.Host = place{dirs: [2]int{fd, fd}, itself: true}.on(c)
	} else if c.Args[0].Given() {
		path = c.Path(0)
	}
	return path, get(c, func(h core.Host) ([]fs.DirEntry, error) { return h.ReadDir(path) })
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

func defineStat() {
	statType.Complete = completeStat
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
