package posix

import (
	"encoding/binary"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type terminalFlags = uint32

const (
	platformFeatures  = " MKFIFOAT MKNODAT"
	bytesWaiting      = unix.TIOCINQ
	getModes          = unix.TCGETS
	controlCharacters = 32   // as the C library has it
	validFlagsMark    = 0x20 // which statfs sets, and statvfs does not
)

var setModes = []uint{unix.TCSETS, unix.TCSETSW, unix.TCSETSF}

func speeds(m *unix.Termios) (in, out terminalFlags) {
	return m.Cflag & unix.CBAUD, m.Cflag & unix.CBAUD
}
func setSpeeds(m *unix.Termios, _, out terminalFlags) { m.Cflag = m.Cflag&^unix.CBAUD | out&unix.CBAUD }
func drain(fd int) error                              { return unix.IoctlSetInt(fd, unix.TCSBRK, 1) }
func discard(fd, queue int) error                     { return unix.IoctlSetInt(fd, unix.TCFLSH, queue) }

func descriptorPath(fd int) string          { return "/proc/self/fd/" + strconv.Itoa(fd) }
func nameOfOpenFile(fd int) (string, error) { return os.Readlink(descriptorPath(fd)) }
func setOpenTimes(fd int, times []unix.Timespec) error {
	return unix.UtimesNano(descriptorPath(fd), times)
}
func makeNode(dir int, path string, mode uint32, device int) error {
	return unix.Mknodat(dir, path, mode, device)
}
func volumeSizes(s *unix.Statfs_t) (fragment, longestName uint64) {
	return uint64(s.Frsize), uint64(s.Namelen)
}
func syncAll() { unix.Sync() }

// niceness converts what the system call gives, which is never negative.
func niceness(priority int) int { return 20 - priority }

func physicalMemory() int {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info) // it fails only for a bad address
	return int(info.Totalram) * int(info.Unit)
}

func platformConstants() map[string]int {
	return map[string]int{
		"O_DIRECT": unix.O_DIRECT, "O_LARGEFILE": unix.O_LARGEFILE, "O_NOATIME": unix.O_NOATIME, "O_PATH": unix.O_PATH,
		"O_RSYNC": unix.O_RSYNC, "O_TMPFILE": unix.O_TMPFILE, "MFD_CLOEXEC": unix.MFD_CLOEXEC, "MFD_ALLOW_SEALING": unix.MFD_ALLOW_SEALING,
		"GRND_NONBLOCK": unix.GRND_NONBLOCK, "GRND_RANDOM": unix.GRND_RANDOM,
		"EFD_CLOEXEC": unix.EFD_CLOEXEC, "EFD_NONBLOCK": unix.EFD_NONBLOCK, "EFD_SEMAPHORE": unix.EFD_SEMAPHORE,
		"POSIX_FADV_NORMAL": unix.FADV_NORMAL, "POSIX_FADV_SEQUENTIAL": unix.FADV_SEQUENTIAL, "POSIX_FADV_RANDOM": unix.FADV_RANDOM,
		"POSIX_FADV_NOREUSE": unix.FADV_NOREUSE, "POSIX_FADV_WILLNEED": unix.FADV_WILLNEED, "POSIX_FADV_DONTNEED": unix.FADV_DONTNEED,
		"XATTR_CREATE": unix.XATTR_CREATE, "XATTR_REPLACE": unix.XATTR_REPLACE, "XATTR_SIZE_MAX": largestAttribute,
	}
}

func platformControls() map[string]int {
	return map[string]int{"F_GETPIPE_SZ": unix.F_GETPIPE_SZ, "F_SETPIPE_SZ": unix.F_SETPIPE_SZ}
}

func platformFuncs() []core.Def {
	return []core.Def{
		onOpenFile("fdatasync(fd)", func(_ *call, fd int) error { return unix.Fdatasync(fd) }),
		osconv.Func("getloadavg()", loadAverages),
		osconv.Func("getresgid()", func(c *call) core.Value { return threeIdentities(c, unix.Getresgid) }),
		osconv.Func("getresuid()", func(c *call) core.Value { return threeIdentities(c, unix.Getresuid) }),
		osconv.Func("pipe2(flags: int, /)", func(c *call) core.Value {
			ends := make([]int, 2)
			c.Raw(func() error { return unix.Pipe2(ends, c.N(0)) })
			return c.T.NewTuple(intsOf(ends...)...)
		}),
		osconv.Func("memfd_create(name, flags: int = 1)", func(c *call) core.Value {
			name := c.Name(c.Args[0])
			return c.RawInt(func() (int, error) { return unix.MemfdCreate(name, c.N(1)) })
		}),
		rawIntFunc("pidfd_open(pid: int, flags: int = 0)", func(c *call) (int, error) { return unix.PidfdOpen(c.N(0), c.N(1)) }),
		osconv.Func("getrandom(size: int, flags: int = 0)", randomBytes),
		rawIntFunc("eventfd(initval: int, flags: int = 0o2000000)", func(c *call) (int, error) { return unix.Eventfd(uint(c.N(0)), c.N(1)) }),
		osconv.Func("eventfd_read(fd)", func(c *call) core.Value {
			fd, count := c.Descriptor(0), make([]byte, 8)
			osconv.GetRaw(c, func() (int, error) { return osconv.Read(c.T, fd, count, false) })
			return c.T.NewUint(binary.NativeEndian.Uint64(count))
		}),
		onOpenFile("eventfd_write(fd, value: int)", func(c *call, fd int) error {
			_, err := osconv.Write(c.T, fd, binary.NativeEndian.AppendUint64(nil, uint64(c.N(1))), false)
			return err
		}),
		rawFunc("posix_fadvise(fd: int, offset: int, length: int, advice: int, /)", func(c *call) error {
			return unix.Fadvise(c.N(0), int64(c.N(1)), int64(c.N(2)), c.N(3))
		}),
		osconv.Func("sched_getaffinity(pid: int, /)", affinity),
		osconv.Func("sendfile(out_fd: int, in_fd: int, offset: int|None, count: int)", sendFile),
		rawFunc("posix_fallocate(fd: int, offset: int, length: int, /)", func(c *call) error {
			return unix.Fallocate(c.N(0), 0, int64(c.N(1)), int64(c.N(2)))
		}),
		attributeFunc("getxattr(path, attribute, *, follow_symlinks: bool = True)", func(c *call, path string, follow bool) core.Value {
			name := c.Name(c.Args[1])
			return c.T.NewBytes(readAttribute(c, func(to []byte) (int, error) { return pick(follow, unix.Getxattr, unix.Lgetxattr)(path, name, to) }))
		}),
		attributeFunc("listxattr(path='.', *, follow_symlinks: bool = True)", func(c *call, path string, follow bool) core.Value {
			names := readAttribute(c, func(to []byte) (int, error) { return pick(follow, unix.Listxattr, unix.Llistxattr)(path, to) })
			return osconv.Texts(c.T, strings.FieldsFunc(names, func(r rune) bool { return r == 0 }))
		}),
		attributeFunc("removexattr(path, attribute, *, follow_symlinks: bool = True)", func(c *call, path string, follow bool) core.Value {
			name := c.Name(c.Args[1])
			return c.Raw(func() error { return pick(follow, unix.Removexattr, unix.Lremovexattr)(path, name) })
		}),
		attributeFunc("setxattr(path, attribute, value, flags: int = 0, *, follow_symlinks: bool = True)", func(c *call, path string, follow bool) core.Value {
			name, value := c.Name(c.Args[1]), c.Bytes(2)
			return c.Raw(func() error { return pick(follow, unix.Setxattr, unix.Lsetxattr)(path, name, value, c.N(3)) })
		}),
	}
}

func pick[F any](follow bool, following, direct F) F {
	if follow {
		return following
	}
	return direct
}

// attributeFunc defines a function on the extended attributes of a path or a descriptor.
func attributeFunc(sig string, body func(c *call, path string, follow bool) core.Value) core.Def {
	return osconv.Func(sig, func(c *call) core.Value {
		if fd, ok := c.OpenFile(0); ok {
			return body(c, descriptorPath(fd), true)
		}
		return body(c, c.Path(0), c.Args[len(c.Args)-1].Bool())
	})
}

const largestAttribute = 1 << 16

// readAttribute asks for the size first, since most files have nothing to read.
func readAttribute(c *call, read func(to []byte) (int, error)) string {
	return osconv.GetRaw(c, func() (string, error) {
		if size, err := read(nil); size <= 0 {
			return "", err
		}
		data := make([]byte, largestAttribute)
		n, err := read(data)
		return string(data[:max(n, 0)]), err
	})
}

func loadAverages(c *call) core.Value {
	var info unix.Sysinfo_t
	c.Raw(func() error { return unix.Sysinfo(&info) })
	load := func(i int) core.Value { return core.Float(float64(info.Loads[i]) / (1 << unix.SI_LOAD_SHIFT)) }
	return c.T.NewTuple(load(0), load(1), load(2))
}

func threeIdentities(c *call, get func() (actual, effective, saved int)) core.Value {
	return c.T.NewTuple(osconv.GetRaw(c, func() ([]core.Value, error) {
		actual, effective, saved := get()
		return intsOf(actual, effective, saved), nil
	})...)
}

func affinity(c *call) core.Value {
	var set unix.CPUSet
	c.Raw(func() error { return unix.SchedGetaffinity(c.N(0), &set) })
	var processors []core.Value
	for i := 0; len(processors) < set.Count(); i++ {
		if set.IsSet(i) {
			processors = append(processors, core.Int(i))
		}
	}
	return c.Check(c.T.Library.NewSet(c.T, processors, false))
}

func sendFile(c *call) core.Value {
	_ = osconv.FlushFiles(c.T) // the system must see what was written to the source
	var offset *int64
	if c.Args[2].Given() {
		offset = new(int64(c.N(2)))
	}
	out, in, count := c.N(0), c.N(1), c.N(3)
	return c.RawInt(func() (n int, err error) {
		c.T.Blocking(func() { n, err = unix.Sendfile(out, in, offset, count) })
		return n, err
	})
}
