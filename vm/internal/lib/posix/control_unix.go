//go:build unix

package posix

import (
	"errors"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// Control defines the fcntl module.
func Control() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "fcntl",
		Funcs: []core.Def{
			osconv.Func("fcntl(fd, cmd: int, arg=0, /)", func(c *call) core.Value { return command(c, unix.SYS_FCNTL, false) }),
			osconv.Func("ioctl(fd, request: int, arg=0, mutate_flag: bool = True, /)", func(c *call) core.Value {
				return command(c, unix.SYS_IOCTL, c.Args[3].Bool())
			}),
			osconv.Func("flock(fd, operation: int, /)", func(c *call) core.Value {
				fd := c.Descriptor(0)
				return lock(c, c.N(1)&unix.LOCK_NB == 0, func() error { return unix.Flock(fd, c.N(1)|unix.LOCK_NB) })
			}),
			osconv.Func("lockf(fd, cmd: int, len: int = 0, start: int = 0, whence: int = 0, /)", lockRange),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			osconv.SetInts(t, m, platformControls())
			osconv.SetInts(t, m, map[string]int{
				"FD_CLOEXEC": unix.FD_CLOEXEC, "LOCK_EX": unix.LOCK_EX, "LOCK_NB": unix.LOCK_NB, "LOCK_SH": unix.LOCK_SH, "LOCK_UN": unix.LOCK_UN,
				"F_DUPFD": unix.F_DUPFD, "F_DUPFD_CLOEXEC": unix.F_DUPFD_CLOEXEC, "F_GETOWN": unix.F_GETOWN, "F_SETOWN": unix.F_SETOWN,
				"F_GETFD": unix.F_GETFD, "F_SETFD": unix.F_SETFD, "F_GETFL": unix.F_GETFL, "F_SETFL": unix.F_SETFL,
				"F_GETLK": unix.F_GETLK, "F_SETLK": unix.F_SETLK, "F_SETLKW": unix.F_SETLKW,
				"F_RDLCK": unix.F_RDLCK, "F_WRLCK": unix.F_WRLCK, "F_UNLCK": unix.F_UNLCK,
			})
			return nil
		},
	}
}

// command makes a system call whose last argument is a number or a structure.
// The system gets a roomy copy of a structure, since the program may have its size wrong.
func command(c *call, trap uintptr, mutate bool) core.Value {
	const room = 1024
	fd, arg := c.Descriptor(0), c.Args[2]
	var given, structure []byte
	var number int
	switch buffer := arg.Type().Buffer; {
	case arg.Str() != nil:
		given, mutate = []byte(arg.Str().String()), false
	case buffer != nil:
		data, writable, err := buffer(c.T, arg)
		given, mutate = data, mutate && writable
		c.Fail(err)
	default:
		number, mutate = c.Int(arg), false
	}
	if len(given) > room && !mutate {
		return c.Raise(core.ValueError, "string arg too long")
	}
	if arg.Type().Index == nil {
		structure = make([]byte, len(given)+room)
		copy(structure, given)
	}
	result := c.RawInt(func() (result int, err error) {
		c.T.Blocking(func() { result, err = systemCall(trap, fd, c.N(1), number, structure) })
		return result, err
	})
	if mutate && c.Err == nil {
		copy(osconv.Target(c.Script, arg), structure[:len(given)])
	} else if structure != nil {
		return c.T.CopyBytes(structure[:len(given)])
	}
	return result
}

func systemCall(trap uintptr, fd, request, number int, structure []byte) (int, error) {
	var result uintptr
	var errno unix.Errno
	if structure != nil {
		result, _, errno = unix.Syscall(trap, uintptr(fd), uintptr(request), uintptr(unsafe.Pointer(&structure[0])))
	} else {
		result, _, errno = unix.Syscall(trap, uintptr(fd), uintptr(request), uintptr(number))
	}
	if errno != 0 {
		return 0, errno
	}
	return int(result), nil
}

// lock makes an attempt that does not block, and if it is to wait repeats it.
func lock(c *call, waits bool, attempt func() error) core.Value {
	_ = osconv.FlushFiles(c.T) // what was written under a lock belongs in the file before that is released
	for busy := true; busy && c.Err == nil; {
		c.Raw(func() error {
			err := attempt()
			if busy = waits && (errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES)); busy {
				return nil
			}
			return err
		})
		if busy && c.Err == nil {
			_, c.Err = c.T.Receive(nil, 5*time.Millisecond)
		}
	}
	return core.None
}

func lockRange(c *call) core.Value {
	var kind int16
	switch c.N(1) &^ unix.LOCK_NB {
	case unix.LOCK_SH:
		kind = unix.F_RDLCK
	case unix.LOCK_EX:
		kind = unix.F_WRLCK
	case unix.LOCK_UN:
		kind = unix.F_UNLCK
	default:
		return c.Raise(core.ValueError, "unrecognized lockf argument")
	}
	fd, part := c.Descriptor(0), &unix.Flock_t{Type: kind, Len: int64(c.N(2)), Start: int64(c.N(3)), Whence: int16(c.N(4))}
	return lock(c, c.N(1)&unix.LOCK_NB == 0, func() error { return unix.FcntlFlock(uintptr(fd), unix.F_SETLK, part) })
}
