//go:build unix

package signals

import (
	"math"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

func numbers() map[string]int {
	all := map[string]int{}
	for number := range count {
		if name := unix.SignalName(syscall.Signal(number)); name != "" {
			all[name] = number
		}
	}
	return all
}

var systemFuncs = []core.Def{
	osconv.Func("alarm(seconds: int, /)", setAlarm),
	// A wait always looks for signals, and always goes on after a handler, so there is nothing to choose.
	osconv.Func("siginterrupt(signalnum: int, flag, /)", func(c *call) core.Value {
		numberOf(c)
		return core.None
	}),
}

type alarm struct {
	timer *time.Timer
	due   time.Time
}

func setAlarm(c *call) core.Value {
	a, left := core.State[alarm](c.T), 0.0
	c.Raw(func() error {
		if a.timer != nil && a.timer.Stop() {
			left = math.Ceil(time.Until(a.due).Seconds())
		}
		if delay := time.Duration(c.N(0)) * time.Second; delay > 0 {
			a.due = time.Now().Add(delay)
			a.timer = time.AfterFunc(delay, func() { _ = unix.Kill(unix.Getpid(), unix.SIGALRM) }) // a process may signal itself
		}
		return nil
	})
	return core.Int(int(left))
}
