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

func systemFuncs() []core.Def {
	return []core.Def{
		osconv.Func("alarm(seconds: int, /)", func(c *call) core.Value {
			left, _ := core.State[alarm](c.T).set(c, time.Duration(c.N(0))*time.Second, 0)
			return core.Int(int(math.Ceil(left.Seconds())))
		}),
		osconv.Func("getitimer(which: int, /)", func(c *call) core.Value {
			a := timerOf(c)
			return c.T.NewTuple(core.Float(a.left().Seconds()), core.Float(a.interval.Seconds()))
		}),
		osconv.Func("setitimer(which: int, seconds, interval=0.0, /)", setTimer),
		osconv.Func("pause()", pause),
		// The main thread runs every handler, whichever thread the signal is for.
		osconv.Func("pthread_kill(thread_id: int, signalnum: int, /)", func(c *call) core.Value {
			return raise(&call{Script: c.Script, Args: c.Args[1:]})
		}),
		// A wait always looks for signals, and always goes on after a handler, so there is nothing to choose.
		osconv.Func("siginterrupt(signalnum: int, flag, /)", func(c *call) core.Value {
			numberOf(c)
			return core.None
		}),
	}
}

var timerError = core.PlanException("signal.ItimerError", &core.OSError)

func addSystemNames(t *core.Thread, m *core.Module) {
	m.SetAll(t, map[string]core.Value{"ITIMER_REAL": core.Int(0), "ItimerError": timerError.Complete().Value()})
}

// An alarm is the timer of real time. Those of processor time belong to the Go runtime.
type alarm struct {
	cancel   chan struct{} // nil if it is not set
	due      time.Time
	interval time.Duration
}

func refuseTimer(c *call) {
	c.Throw(timerError, core.Int(int(unix.EINVAL)), c.T.Text(osconv.Strerror(unix.EINVAL)))
}

func timerOf(c *call) *alarm {
	if c.N(0) != 0 {
		refuseTimer(c)
	}
	return core.State[alarm](c.T)
}

func (a *alarm) left() time.Duration {
	left := time.Until(a.due)
	if left < 0 && a.interval > 0 {
		return a.interval + left%a.interval
	}
	return max(left, 0)
}

// set starts the alarm anew, or stops it if delay is zero, and returns how it stood.
func (a *alarm) set(c *call, delay, interval time.Duration) (left, oldInterval time.Duration) {
	if core.State[table](c.T).handlers[unix.SIGALRM].Absent() && delay > 0 {
		c.Raw(func() error { return install(c.T, unix.SIGALRM, core.Int(defaultAction)) })
	}
	c.Raw(func() error {
		if left, oldInterval = a.left(), a.interval; a.cancel != nil {
			close(a.cancel)
		}
		if *a = (alarm{}); delay > 0 {
			*a = alarm{make(chan struct{}), time.Now().Add(delay), interval}
			go new(*a).ring()
		}
		return nil
	})
	return left, oldInterval
}

func (a *alarm) ring() {
	for {
		select {
		case <-a.cancel:
			return
		case <-time.After(a.left()):
			_ = unix.Kill(unix.Getpid(), unix.SIGALRM) // a process may signal itself
		}
		if a.interval == 0 {
			return
		}
	}
}

func setTimer(c *call) core.Value {
	a := timerOf(c)
	delay, interval := osconv.Duration(c.Script, c.Args[1]), osconv.Duration(c.Script, c.Args[2])
	if min(delay, interval) < 0 {
		refuseTimer(c)
	}
	left, oldInterval := a.set(c, delay, interval)
	return c.T.NewTuple(core.Float(left.Seconds()), core.Float(oldInterval.Seconds()))
}

func pause(c *call) core.Value {
	tb := core.State[table](c.T)
	for handled := tb.handled; handled == tb.handled && c.Err == nil; {
		_, c.Err = c.T.Receive(nil, 10*time.Millisecond)
	}
	return core.None
}
