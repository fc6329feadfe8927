//go:build unix

package posix

import (
	"errors"
	"maps"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// Control is the fcntl module, without the calls that hand the system a pointer.
var Control = &core.ModuleDef{
	Name: "fcntl",
	Funcs: []core.Def{
		osconv.Func("fcntl(fd, cmd: int, arg: int = 0, /)", controlDescriptor),
		osconv.Func("flock(fd, operation: int, /)", func(c *call) core.Value {
			fd := descriptor(c, 0)
			return lock(c, func() error { return unix.Flock(fd, c.N(1)|unix.LOCK_NB) })
		}),
		osconv.Func("lockf(fd, cmd: int, len: int = 0, start: int = 0, whence: int = 0, /)", lockRange),
	},
	Init: func(t *core.Thread, m *core.Module) error {
		osconv.SetInts(t, m, controls)
		osconv.SetInts(t, m, map[string]int{
			"FD_CLOEXEC": unix.FD_CLOEXEC, "LOCK_EX": unix.LOCK_EX, "LOCK_NB": unix.LOCK_NB, "LOCK_SH": unix.LOCK_SH, "LOCK_UN": unix.LOCK_UN,
		})
		return nil
	},
}

// controls are the commands whose argument is a plain number.
var controls = map[string]int{
	"F_DUPFD": unix.F_DUPFD, "F_DUPFD_CLOEXEC": unix.F_DUPFD_CLOEXEC,
	"F_GETFD": unix.F_GETFD, "F_SETFD": unix.F_SETFD, "F_GETFL": unix.F_GETFL, "F_SETFL": unix.F_SETFL,
}

func controlDescriptor(c *call) core.Value {
	fd := descriptor(c, 0)
	return c.RawInt(func() (int, error) {
		if !slices.Contains(slices.Collect(maps.Values(controls)), c.N(1)) {
			return 0, unix.EINVAL
		}
		return unix.FcntlInt(uintptr(fd), c.N(1), c.N(2))
	})
}

// lock repeats an attempt that does not block, unless the operation has LOCK_NB.
func lock(c *call, attempt func() error) core.Value {
	_ = osconv.FlushFiles(c.T) // what was written under a lock belongs in the file before that is released
	for busy := true; busy && c.Err == nil; {
		c.Raw(func() error {
			err := attempt()
			if busy = (errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES)) && c.N(1)&unix.LOCK_NB == 0; busy {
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
	kind, known := map[int]int16{unix.LOCK_SH: unix.F_RDLCK, unix.LOCK_EX: unix.F_WRLCK, unix.LOCK_UN: unix.F_UNLCK}[c.N(1)&^unix.LOCK_NB]
	if !known {
		return c.Raise(core.ValueError, "unrecognized lockf argument")
	}
	fd, part := descriptor(c, 0), &unix.Flock_t{Type: kind, Len: int64(c.N(2)), Start: int64(c.N(3)), Whence: int16(c.N(4))}
	return lock(c, func() error { return unix.FcntlFlock(uintptr(fd), unix.F_SETLK, part) })
}
