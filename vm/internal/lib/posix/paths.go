package posix

import (
	"cmp"
	"math"
	"os"
	"strings"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A place says how a call's paths are found, where that is beyond what a host offers.
type place struct {
	dirs     [2]int // the folders that the two paths start from
	itself   bool   // the first is the file, and there is no path
	noFollow bool
}

// here stands for the current folder in a place.
const here = math.MinInt

// placeOf reads the last count arguments of a call, which are dir_fds.
func placeOf(c *call, count int) place {
	p := place{dirs: [2]int{here, here}}
	for i, fd := range c.Args[len(c.Args)-count:] {
		if fd.Given() {
			p.dirs[i] = osconv.Number(c.Script, fd)
		}
	}
	return p
}

// pathFunc defines a function whose signature may end in parameters for directory descriptors.
func pathFunc(sig string, body func(c *call) core.Value) core.Def {
	count := strings.Count(sig, "dir_fd")
	return osconv.Func(sig, func(c *call) core.Value {
		if p := placeOf(c, count); p.dirs != [2]int{here, here} {
			c.Host = p.on(c)
		}
		return body(c)
	})
}

// fileOf returns the first argument of a function that takes a path or a
// descriptor, and whose signature ends in follow_symlinks and dir_fd.
func fileOf(c *call, function string) string {
	p := placeOf(c, 1)
	p.noFollow = !c.Args[len(c.Args)-2].Bool()
	fd, isOpen := c.OpenFile(0)
	switch {
	case isOpen && p.dirs[0] != here:
		c.Raise(core.ValueError, "%s: can't specify both dir_fd and fd", function)
	case isOpen && p.noFollow:
		c.Raise(core.ValueError, "%s: cannot use fd and follow_symlinks together", function)
	case isOpen:
		c.Host = place{dirs: [2]int{fd, fd}, itself: true}.on(c)
	case p.noFollow:
		c.Host = p.on(c)
		fallthrough
	default:
		return c.Path(0)
	}
	return ""
}

func onPath(sig string, effect func(h core.Host, path string) error) core.Def {
	return pathFunc(sig, func(c *call) core.Value {
		path := c.Path(0)
		return c.Do(func(h core.Host) error { return effect(h, path) })
	})
}

func onPathWithMode(sig string, effect func(h core.Host, path string, mode uint32) error) core.Def {
	return pathFunc(sig, func(c *call) core.Value {
		path := c.Path(0)
		return c.Do(func(h core.Host) error { return effect(h, path, uint32(c.N(1))) })
	})
}

func onPaths(sig string, effect func(h core.Host, from, to string) error) core.Def {
	return pathFunc(sig, func(c *call) core.Value {
		from, to := c.Path(0), c.Path(1)
		return c.Do(func(h core.Host) error { return effect(h, from, to) })
	})
}

func pathFuncs() []core.Def {
	return []core.Def{
		osconv.Func("chdir(path)", changeFolder),
		onPath("remove(path, *, dir_fd=None)", core.Host.Unlink),
		onPath("rmdir(path, *, dir_fd=None)", core.Host.Rmdir),
		onPath("unlink(path, *, dir_fd=None)", core.Host.Unlink),
		onPathWithMode("mkdir(path, mode: int = 0o777, *, dir_fd=None)", core.Host.Mkdir),
		onPaths("link(src, dst, *, follow_symlinks=True, src_dir_fd=None, dst_dir_fd=None)", core.Host.Link),
		onPaths("rename(src, dst, *, src_dir_fd=None, dst_dir_fd=None)", core.Host.Rename),
		onPaths("replace(src, dst, *, src_dir_fd=None, dst_dir_fd=None)", core.Host.Rename),
		onPaths("symlink(src, dst, target_is_directory=False, *, dir_fd=None)", core.Host.Symlink),
		pathFunc("access(path, mode: int, *, effective_ids=False, follow_symlinks: bool = True, dir_fd=None)", func(c *call) core.Value {
			path := c.Name(c.Args[0])
			fileOf(c, "access")
			return core.Bool(osconv.Get(c, func(h core.Host) (bool, error) { return h.Access(path, uint32(c.N(1))) == nil, nil }))
		}),
		pathFunc("chmod(path, mode: int, *, follow_symlinks: bool = True, dir_fd=None)", func(c *call) core.Value {
			path := fileOf(c, "chmod")
			return c.Do(func(h core.Host) error { return h.Chmod(path, uint32(c.N(1))) })
		}),
		pathFunc("lstat(path, *, dir_fd=None)", func(c *call) core.Value { return statPath(c, c.Path(0), false) }),
		pathFunc("stat(path, *, follow_symlinks: bool = True, dir_fd=None)", func(c *call) core.Value {
			if c.Args[1].Bool() && c.Host == nil {
				if fd, ok := c.OpenFile(0); ok {
					return statDescriptor(c, fd)
				}
			} else if c.Args[0].Type().Index != nil {
				fileOf(c, "stat") // to refuse the combination
			}
			return statPath(c, c.Path(0), c.Args[1].Bool())
		}),
		pathFunc("open(path, flags: int, mode: int = 0o777, *, dir_fd=None)", open),
		pathFunc("readlink(path, *, dir_fd=None)", func(c *call) core.Value {
			path := c.Path(0)
			return c.Like(osconv.Get(c, func(h core.Host) (string, error) { return h.Readlink(path) }))
		}),
		pathFunc("utime(path, times=None, *, ns=?, follow_symlinks: bool = True, dir_fd=None)", setTimes),
		osconv.Func("getcwd()", func(c *call) core.Value { return c.Like(osconv.Get(c, core.Host.Getwd)) }),
		osconv.Func("getcwdb()", func(c *call) core.Value { return c.T.NewBytes(osconv.Get(c, core.Host.Getwd)) }),
		osconv.Func("listdir(path=None)", listFolder),
		osconv.Func("scandir(path=None)", scanFolder),
		osconv.Func("truncate(path, length: int)", truncate),
	}
}

func changeFolder(c *call) core.Value {
	var path string
	if fd, ok := c.OpenFile(0); ok {
		c.Host = place{dirs: [2]int{fd, fd}, itself: true}.on(c)
	} else {
		path = c.Path(0)
	}
	return c.Do(func(h core.Host) error { return h.Chdir(path) })
}

func open(c *call) core.Value {
	path := c.Path(0)
	return core.Int(osconv.Get(c, func(h core.Host) (fd int, err error) {
		c.T.Blocking(func() { fd, err = h.Open(path, c.N(1), uint32(c.N(2))) })
		return fd, err
	}))
}

func truncate(c *call) core.Value {
	if fd, ok := c.OpenFile(0); ok {
		return c.Do(func(h core.Host) error { return h.Truncate(fd, int64(c.N(1))) })
	}
	path := c.Path(0)
	return c.Do(func(h core.Host) error {
		fd, err := h.Open(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return cmp.Or(h.Truncate(fd, int64(c.N(1))), h.Close(fd))
	})
}

func setTimes(c *call) core.Value {
	path, seconds, nanoseconds := fileOf(c, "utime"), c.Args[1], c.Args[2]
	times := [2]time.Time{c.T.Host.Now(), c.T.Host.Now()}
	switch pair := nanoseconds.Or(seconds); {
	case seconds.Given() && !nanoseconds.Absent():
		return c.Raise(core.ValueError, "utime: you may specify either 'times' or 'ns' but not both")
	case pair.IsNone() && nanoseconds.Absent():
	case pair.Tuple() == nil || len(pair.Tuple().Items) != len(times):
		return c.Raise(core.TypeError, "utime: 'times' must be either a tuple of two ints or None")
	default:
		for i, item := range pair.Tuple().Items {
			if f, isFloat := item.AsFloat(); seconds.Given() && isFloat {
				whole, fraction := math.Modf(f)
				times[i] = time.Unix(int64(c.Int(c.Call(core.IntType.Value(), core.Float(whole)))), int64(math.Floor(fraction*1e9)))
			} else if seconds.Given() {
				times[i] = time.Unix(int64(c.Int(item)), 0)
			} else {
				parts := c.Unpack(c.Binary(core.DivMod, c.Index(item), core.Int(int(time.Second))), 2)
				times[i] = time.Unix(int64(c.Int(parts[0])), int64(c.Int(parts[1])))
			}
		}
	}
	return c.Do(func(h core.Host) error { return h.Chtimes(path, times[0], times[1]) })
}
