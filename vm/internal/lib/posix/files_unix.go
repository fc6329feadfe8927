//go:build unix

package posix

import (
	"io"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/record"
)

var volumeType = record.Plan("os.statvfs_result", 10,
	"f_bsize f_frsize f_blocks f_bfree f_bavail f_files f_ffree f_favail f_flag f_namemax f_fsid")

// onOpenFile defines a function whose first argument is a descriptor, or has one.
func onOpenFile(sig string, calls func(c *call, fd int) error) core.Def {
	return osconv.Func(sig, func(c *call) core.Value {
		fd := c.Descriptor(0)
		return c.Raw(func() error { return calls(c, fd) })
	})
}

func fileFuncs() []core.Def {
	return []core.Def{
		onOpenFile("fchdir(fd)", func(_ *call, fd int) error { return unix.Fchdir(fd) }),
		rawFunc("fchmod(fd: int, mode: int)", func(c *call) error { return unix.Fchmod(c.N(0), uint32(c.N(1))) }),
		osconv.Func("fchown(fd: int, uid, gid)", func(c *call) core.Value {
			return changeOwner(c, place{dirs: [2]int{c.N(0), here}, itself: true}.resolve(c.T.Host), "")
		}),
		osconv.Func("lchown(path, uid, gid)", func(c *call) core.Value {
			return changeOwner(c, place{dirs: [2]int{here, here}, noFollow: true}.resolve(c.T.Host), c.Path(0))
		}),
		pathFunc("chown(path, uid, gid, *, follow_symlinks: bool = True, dir_fd=None)", func(c *call) core.Value {
			path := fileOf(c, "chown")
			return changeOwner(c, placeFor(c), path)
		}),
		pathFunc("mkfifo(path, mode: int = 0o666, *, dir_fd=None)", func(c *call) core.Value {
			path := c.Name(c.Args[0])
			return c.Raw(func() error { return makeNode(placeFor(c).from, path, unix.S_IFIFO|uint32(c.N(1)), 0) })
		}),
		pathFunc("mknod(path, mode: int = 0o600, device: int = 0, *, dir_fd=None)", func(c *call) core.Value {
			path := c.Name(c.Args[0])
			return c.Raw(func() error { return makeNode(placeFor(c).from, path, uint32(c.N(1)), c.N(2)) })
		}),
		osconv.Func("major(device: int, /)", func(c *call) core.Value { return core.Int(int(unix.Major(uint64(c.N(0))))) }),
		osconv.Func("minor(device: int, /)", func(c *call) core.Value { return core.Int(int(unix.Minor(uint64(c.N(0))))) }),
		osconv.Func("makedev(major: int, minor: int, /)", func(c *call) core.Value {
			return c.T.NewUint(unix.Mkdev(uint32(c.N(0)), uint32(c.N(1))))
		}),
		osconv.Func("statvfs(path)", describeVolume),
		osconv.Func("fstatvfs(fd: int, /)", describeVolume),
		osconv.Func("lockf(fd: int, command: int, length: int, /)", lockFromHere),
		osconv.Func("pread(fd: int, length: int, offset: int, /)", readAt),
		osconv.Func("pwrite(fd: int, data, offset: int, /)", func(c *call) core.Value {
			data := c.Bytes(1)
			return c.RawInt(func() (int, error) { return unix.Pwrite(c.N(0), data, int64(c.N(2))) })
		}),
		osconv.Func("readv(fd: int, buffers, /)", readScattered),
		osconv.Func("writev(fd: int, buffers, /)", func(c *call) core.Value {
			var data []byte
			c.ForEach(c.Args[1], func(buffer core.Value) {
				part := c.Buffer(buffer)
				if c.Reserve(len(part), 1) {
					data = append(data, part...)
				}
			})
			return core.Int(osconv.Get(c, func(core.Host) (int, error) { return osconv.Write(c.T, c.N(0), data, false) }))
		}),
		rawFunc("sync()", func(c *call) error {
			c.T.Blocking(syncAll)
			return nil
		}),
	}
}

func changeOwner(c *call, at *placed, path string) core.Value {
	user, group := identityOf(c, "uid", c.Args[1]), identityOf(c, "gid", c.Args[2])
	return c.Raw(func() error { return at.chown(path, user, group) })
}

func describeVolume(c *call) core.Value {
	var s unix.Statfs_t
	if fd, ok := c.OpenFile(0); ok {
		c.Raw(func() error { return unix.Fstatfs(fd, &s) })
	} else {
		path := c.Path(0)
		c.Raw(func() error { return unix.Statfs(path, &s) })
	}
	fragment, longestName := volumeSizes(&s)
	return volumeType.Make(c.T, intsOf(uint64(s.Bsize), fragment, s.Blocks, s.Bfree, s.Bavail, s.Files, s.Ffree, s.Ffree,
		uint64(s.Flags)&^validFlagsMark, longestName, uint64(uint32(s.Fsid.Val[0]))|uint64(s.Fsid.Val[1])<<32)...)
}

func lockFromHere(c *call) core.Value {
	const unlock, waitFor, test = 0, 1, 3
	part := &unix.Flock_t{Type: unix.F_WRLCK, Len: int64(c.N(2)), Whence: io.SeekCurrent}
	switch c.N(1) {
	case unlock:
		part.Type = unix.F_UNLCK
	case test:
		if c.Raw(func() error { return unix.FcntlFlock(uintptr(c.N(0)), unix.F_GETLK, part) }); part.Type == unix.F_UNLCK {
			return core.None
		}
		return c.Raw(func() error { return unix.EACCES })
	}
	return lock(c, c.N(1) == waitFor, func() error { return unix.FcntlFlock(uintptr(c.N(0)), unix.F_SETLK, part) })
}

func readAt(c *call) core.Value {
	if c.N(1) < 0 {
		return c.Raw(func() error { return unix.EINVAL })
	}
	return osconv.ReadBytes(c.Script, c.N(1), func(room []byte) int {
		return osconv.GetRaw(c, func() (int, error) { return unix.Pread(c.N(0), room, int64(c.N(2))) })
	})
}

func readScattered(c *call) core.Value {
	var targets [][]byte
	c.ForEach(c.Args[1], func(buffer core.Value) {
		targets = append(targets, osconv.Target(c.Script, buffer))
		c.Reserve(len(targets[len(targets)-1]), 1)
	})
	n := osconv.Get(c, func(core.Host) (int, error) {
		data := slices.Concat(targets...)
		n, err := osconv.Read(c.T, c.N(0), data, len(data) == 0)
		data = data[:n]
		for _, target := range targets {
			data = data[copy(target, data):]
		}
		return n, err
	})
	return core.Int(n)
}
