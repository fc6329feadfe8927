//go:build unix

package pytime

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

func systemClocks() map[string]int {
	return map[string]int{
		"CLOCK_REALTIME": unix.CLOCK_REALTIME, "CLOCK_MONOTONIC": unix.CLOCK_MONOTONIC, "CLOCK_MONOTONIC_RAW": unix.CLOCK_MONOTONIC_RAW,
		"CLOCK_PROCESS_CPUTIME_ID": unix.CLOCK_PROCESS_CPUTIME_ID,
	}
}

func systemFuncs() []core.Def {
	return []core.Def{
		osconv.Func("clock_gettime(clk_id: int, /)", func(c *call) core.Value { return core.Float(readClock(c).Seconds()) }),
		osconv.Func("clock_gettime_ns(clk_id: int, /)", func(c *call) core.Value { return core.Int64(int64(readClock(c))) }),
		osconv.Func("clock_getres(clk_id: int, /)", func(c *call) core.Value {
			readClock(c)
			return core.Float(time.Nanosecond.Seconds())
		}),
	}
}

func readClock(c *call) time.Duration {
	switch c.Fail(osconv.Error(c.T, c.T.Host.AllowRaw())); c.N(0) { // Go reads these two without a system call
	case unix.CLOCK_REALTIME:
		return time.Duration(time.Now().UnixNano())
	case unix.CLOCK_MONOTONIC:
		return time.Since(bootTime.Get())
	}
	var now unix.Timespec
	c.Raw(func() error { return unix.ClockGettime(int32(c.N(0)), &now) })
	return time.Duration(now.Nano())
}

// bootTime is when CLOCK_MONOTONIC was zero.
var bootTime = core.Lazy[time.Time]{Make: func() time.Time {
	elapsed := uptime()
	return time.Now().Add(-elapsed)
}}

func uptime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // zero says that it is not known
	return time.Duration(now.Nano())
}

func processTime() (time.Duration, error) {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), err
}

// nap sleeps, and leaves its last moments to the system, since Go's timers round up to a millisecond. A signal may cut it short.
func nap(length time.Duration) {
	const slack = 2 * time.Millisecond
	end := time.Now().Add(length)
	time.Sleep(length - slack)
	if rest := time.Until(end); rest > 0 {
		timeout := unix.NsecToTimeval(rest.Nanoseconds())
		_, _ = unix.Select(0, nil, nil, nil, &timeout)
	}
}
