//go:build unix

package posix

import (
	"errors"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/record"
)

var usageType = record.Plan("resource.struct_rusage", 16, "ru_utime ru_stime ru_maxrss ru_ixrss ru_idrss ru_isrss ru_minflt ru_majflt "+
	"ru_nswap ru_inblock ru_oublock ru_msgsnd ru_msgrcv ru_nsignals ru_nvcsw ru_nivcsw")

// Resource defines the resource module.
func Resource() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "resource",
		Doc:   "What the process has used, and its limits.",
		Types: []*core.Type{usageType.Class()},
		Funcs: []core.Def{
			osconv.Func("getpagesize()", func(*call) core.Value { return core.Int(unix.Getpagesize()) }),
			osconv.Func("getrlimit(resource: int, /)", func(c *call) core.Value {
				var limit syscall.Rlimit
				c.Raw(func() error { return refusal(syscall.Getrlimit(c.N(0), &limit), "invalid resource specified") })
				return c.T.NewTuple(intsOf(limit.Cur, limit.Max)...)
			}),
			osconv.Func("getrusage(who: int, /)", func(c *call) core.Value {
				var usage unix.Rusage
				c.Raw(func() error { return refusal(unix.Getrusage(c.N(0), &usage), "invalid who parameter") })
				return newUsage(c.T, &usage)
			}),
			osconv.Func("setrlimit(resource: int, limits, /)", setLimit),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "error", core.OSError.Value())
			m.Set(t, "RLIM_INFINITY", intsOf[uint64](unix.RLIM_INFINITY)[0])
			osconv.SetInts(t, m, map[string]int{
				"RLIMIT_AS": unix.RLIMIT_AS, "RLIMIT_CORE": unix.RLIMIT_CORE, "RLIMIT_CPU": unix.RLIMIT_CPU, "RLIMIT_DATA": unix.RLIMIT_DATA,
				"RLIMIT_FSIZE": unix.RLIMIT_FSIZE, "RLIMIT_MEMLOCK": unix.RLIMIT_MEMLOCK, "RLIMIT_NOFILE": unix.RLIMIT_NOFILE,
				"RLIMIT_NPROC": unix.RLIMIT_NPROC, "RLIMIT_RSS": unix.RLIMIT_RSS, "RLIMIT_STACK": unix.RLIMIT_STACK,
				"RUSAGE_SELF": unix.RUSAGE_SELF, "RUSAGE_CHILDREN": unix.RUSAGE_CHILDREN,
			})
			return nil
		},
	}
}

// refusal words EINVAL as a ValueError.
func refusal(err error, message string) error {
	if errors.Is(err, unix.EINVAL) {
		return core.ValueError.Errorf("%s", message)
	}
	return err
}

func newUsage(t *core.Thread, u *unix.Rusage) core.Value {
	times := []core.Value{core.Float(time.Duration(u.Utime.Nano()).Seconds()), core.Float(time.Duration(u.Stime.Nano()).Seconds())}
	return usageType.Make(t, append(times, intsOf(u.Maxrss, u.Ixrss, u.Idrss, u.Isrss, u.Minflt, u.Majflt,
		u.Nswap, u.Inblock, u.Oublock, u.Msgsnd, u.Msgrcv, u.Nsignals, u.Nvcsw, u.Nivcsw)...)...)
}

func setLimit(c *call) core.Value {
	pair := c.Collect(c.Args[1])
	if len(pair) != 2 {
		return c.Raise(core.ValueError, "expected a tuple of 2 integers")
	}
	limit := syscall.Rlimit{Cur: uint64(c.Int(pair[0])), Max: uint64(c.Int(pair[1]))}
	return c.Raw(func() error {
		err := syscall.Setrlimit(c.N(0), &limit)
		if errors.Is(err, unix.EPERM) {
			return core.ValueError.Errorf("not allowed to raise maximum limit")
		}
		return refusal(err, "current limit exceeds maximum limit")
	})
}
