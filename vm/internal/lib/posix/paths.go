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

// pathFunc defines a function whose signature ends in parameters for directory
// descriptors, each of which must be None.
func pathFunc(sig string, body func(c *call) core.Value) core.Def {
	count := strings.Count(sig, "dir_fd")
	return osconv.Func(sig, func(c *call) core.Value {
		for _, fd := range c.Args[len(c.Args)-count:] {
			if fd.Given() {
				return c.Raise(core.NotImplementedError, "dir_fd unavailable on this platform")
			}
		}
		return body(c)
	})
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

var pathFuncs = []core.Def{
	onPath("chdir(path)", core.Host.Chdir),
	onPath("remove(path, *, dir_fd=None)", core.Host.Unlink),
	onPath("rmdir(path, *, dir_fd=None)", core.Host.Rmdir),
	onPath("unlink(path, *, dir_fd=None)", core.Host.Unlink),
	onPathWithMode("mkdir(path, mode: int = 0o777, *, dir_fd=None)", core.Host.Mkdir),
	onPaths("link(src, dst, *, follow_symlinks=True, src_dir_fd=None, dst_dir_fd=None)", core.Host.Link),
	onPaths("rename(src, dst, *, src_dir_fd=None, dst_dir_fd=None)", core.Host.Rename),
	onPaths("replace(src, dst, *, src_dir_fd=None, dst_dir_fd=None)", core.Host.Rename),
	onPaths("symlink(src, dst, target_is_directory=False, *, dir_fd=None)", core.Host.Symlink),
	pathFunc("access(path, mode: int, *, effective_ids=False, follow_symlinks=True, dir_fd=None)", func(c *call) core.Value {
		return core.Bool(c.T.Host.Access(c.Path(0), uint32(c.N(1))) == nil)
	}),
	pathFunc("chmod(path, mode: int, *, follow_symlinks: bool = True, dir_fd=None)", func(c *call) core.Value {
		path := followedPath(c, "chmod", c.Args[2])
		return c.Do(func(h core.Host) error { return h.Chmod(path, uint32(c.N(1))) })
	}),
	pathFunc("lstat(path, *, dir_fd=None)", func(c *call) core.Value { return statPath(c, c.Path(0), false) }),
	pathFunc("stat(path, *, follow_symlinks: bool = True, dir_fd=None)", func(c *call) core.Value {
		if c.Args[0].Type().Index != nil {
			return statDescriptor(c, osconv.Number(c.Script, c.Args[0]))
		}
		return statPath(c, c.Path(0), c.Args[1].Bool())
	}),
	pathFunc("open(path, flags: int, mode: int = 0o777, *, dir_fd=None)", open),
	pathFunc("readlink(path, *, dir_fd=None)", func(c *call) core.Value {
		path := c.Path(0)
		return c.Like(get(c, func(h core.Host) (string, error) { return h.Readlink(path) }))
	}),
	pathFunc("utime(path, times=None, *, ns=?, follow_symlinks: bool = True, dir_fd=None)", setTimes),
	osconv.Func("getcwd()", func(c *call) core.Value { return c.Like(get(c, core.Host.Getwd)) }),
	osconv.Func("getcwdb()", func(c *call) core.Value { return c.T.NewBytes(get(c, core.Host.Getwd)) }),
	osconv.Func("listdir(path=None)", listFolder),
	osconv.Func("scandir(path=None)", scanFolder),
	osconv.Func("truncate(path, length: int)", truncate),
}

// get is [osconv.Call.Do] for an effect that has a result.
func get[T any](c *call, ask func(h core.Host) (T, error)) (result T) {
	c.Do(func(h core.Host) (err error) {
		result, err = ask(h)
		return err
	})
	return result
}

// followedPath returns the first argument of a function that cannot act on a link itself.
func followedPath(c *call, name string, follow core.Value) string {
	if !follow.Bool() {
		c.Raise(core.NotImplementedError, "%s: follow_symlinks unavailable on this platform", name)
	}
	return c.Path(0)
}

func open(c *call) core.Value {
	path := c.Path(0)
	return core.Int(get(c, func(h core.Host) (fd int, err error) {
		c.T.Blocking(func() { fd, err = h.Open(path, c.N(1), uint32(c.N(2))) })
		return fd, err
	}))
}

func truncate(c *call) core.Value {
	if c.Args[0].Type().Index != nil {
		fd := c.Int(c.Args[0])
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
	path, seconds, nanoseconds := followedPath(c, "utime", c.Args[3]), c.Args[1], c.Args[2]
	times := [2]time.Time{c.T.Host.Now(), c.T.Host.Now()}
	switch pair := nanoseconds.Or(seconds); {
	case seconds.Given() && !nanoseconds.Absent():
		return c.Raise(core.ValueError, "utime: you may specify either 'times' or 'ns' but not both")
	case pair.IsNone() && nanoseconds.Absent():
	case pair.Tuple() == nil || len(pair.Tuple().Items) != len(times):
		return c.Raise(core.TypeError, "utime: 'times' must be either a tuple of two ints or None")
	default:
		for i, item := range pair.Tuple().Items {
			if seconds.Given() {
				whole, fraction := math.Modf(c.Float(item))
				times[i] = time.Unix(int64(whole), int64(math.Floor(fraction*1e9)))
			} else {
				times[i] = time.Unix(0, int64(c.Int(item)))
			}
		}
	}
	return c.Do(func(h core.Host) error { return h.Chtimes(path, times[0], times[1]) })
}
