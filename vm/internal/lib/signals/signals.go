// Package signals is the _signal module, and turns Ctrl-C into KeyboardInterrupt.
package signals

import (
	"os"
	"os/signal"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/pyc/pyc/vm/internal/host"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

type call = osconv.Call

// The handlers that are not functions, and the number of signals.
const (
	defaultAction = 0
	ignoreAction  = 1
	count         = 65
)

// Module defines the _signal module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "_signal",
		Doc:  "Handlers for the process's signals. Use them through signal.",
		Funcs: append([]core.Def{
			osconv.Func("getsignal(signalnum: int, /)", func(c *call) core.Value { return core.State[table](c.T).handler(numberOf(c)) }),
			osconv.Func("raise_signal(signalnum: int, /)", raise),
			osconv.Func("set_wakeup_fd(fd: int, /, *, warn_on_full_buffer=True)", setWakeup),
			osconv.Func("signal(signalnum: int, handler, /)", setHandler),
			osconv.Func("strsignal(signalnum: int, /)", func(c *call) core.Value {
				text := numberOf(c).String()
				return c.T.Text(strings.ToUpper(text[:1]) + text[1:])
			}),
			osconv.Func("valid_signals()", func(c *call) core.Value {
				var all []core.Value
				for _, number := range numbers() {
					all = append(all, core.Int(number))
				}
				return c.Check(c.T.Library.NewSet(c.T, all, false))
			}),
		}, systemFuncs()...),
		Init: func(t *core.Thread, m *core.Module) error {
			osconv.SetInts(t, m, numbers())
			osconv.SetInts(t, m, map[string]int{"SIG_DFL": defaultAction, "SIG_IGN": ignoreAction, "NSIG": count})
			addSystemNames(t, m)
			m.Set(t, "default_int_handler", interruptHandler.Value())
			return nil
		},
	}
}

var interruptHandler = core.NewBuiltin(core.Def{
	Sig: "default_int_handler(signalnum, frame, /)",
	Fn: func(*core.Thread, []core.Value) (core.Value, error) {
		return core.Value{}, core.KeyboardInterrupt.New()
	},
})

// A table is an interpreter's handlers.
type table struct {
	handlers [count]core.Value
	handled  int // how many handlers have run
	arrivals chan os.Signal
	first    sync.Once    // listens for Ctrl-C
	wakeup   atomic.Int64 // one more than the descriptor that is told of each signal
}

func (tb *table) handler(number syscall.Signal) core.Value {
	if number == syscall.SIGPIPE || signal.Ignored(number) {
		return tb.handlers[number].Or(core.Int(ignoreAction))
	}
	return tb.handlers[number].Or(core.Int(defaultAction))
}

// CatchInterrupts has Ctrl-C raise KeyboardInterrupt, unless the process ignores it
// or the host keeps the signals for itself. Call [Stop] at the end.
//
// To listen takes Go three more threads, and a short program a tenth of its time. So
// that waits until the program shows the world that it runs, or for as long as
// CPython takes to start. A Ctrl-C that comes sooner cannot be told from one during start-up.
func CatchInterrupts(t *core.Thread) {
	if signal.Ignored(syscall.SIGINT) || !host.GrantsRaw(t.Host) {
		return
	}
	tb := core.State[table](t)
	tb.handlers[syscall.SIGINT] = interruptHandler.Value()
	listen := func() { tb.first.Do(func() { tb.listen(t.Interp, syscall.SIGINT) }) }
	t.Host = &host.Herald{Host: t.Host, Announce: listen}
	time.AfterFunc(10*time.Millisecond, listen)
}

// Forgo says that it is too late to start listening for Ctrl-C.
func Forgo(t *core.Thread) { core.State[table](t).first.Do(func() {}) }

// Stop gives the signals back to the process.
func Stop(t *core.Thread) {
	Forgo(t)
	if tb := core.State[table](t); tb.arrivals != nil {
		signal.Stop(tb.arrivals)
		close(tb.arrivals)
		tb.arrivals = nil
	}
}

func install(t *core.Thread, number syscall.Signal, handler core.Value) error {
	tb := core.State[table](t)
	if err := t.Host.AllowRaw(); err != nil {
		return err
	}
	if number == syscall.SIGINT {
		Forgo(t) // or the start-up's own listening could come after this, and undo it
	}
	switch tb.handlers[number] = handler; {
	case handler == core.Int(ignoreAction):
		signal.Ignore(number)
	case handler == core.Int(defaultAction):
		return restoreDefault(number)
	default:
		tb.listen(t.Interp, number)
	}
	return nil
}

// returnToGo has a signal treated as in any Go program. Reset alone does not undo Ignore.
func returnToGo(number syscall.Signal) error {
	signal.Notify(make(chan os.Signal, 1), number)
	signal.Reset(number)
	return nil
}

// listen has a signal's handler run when it arrives.
func (tb *table) listen(in *core.Interp, number syscall.Signal) {
	if tb.arrivals == nil {
		tb.arrivals = make(chan os.Signal, count)
		go tb.relay(in, tb.arrivals)
	}
	signal.Notify(tb.arrivals, number)
}

func (tb *table) relay(in *core.Interp, arrivals <-chan os.Signal) {
	for arrival := range arrivals {
		tb.deliver(in, arrival.(syscall.Signal))
	}
}

// deliver has the main thread run a signal's handler soon. Any goroutine may call it.
func (tb *table) deliver(in *core.Interp, number syscall.Signal) {
	in.InterruptMain(func(t *core.Thread) error {
		if handler := tb.handler(number); handler.IsCallable() {
			tb.handled++
			_, err := t.Call(handler, core.Int(int(number)), core.OrNone(t.Frame(0)))
			return err
		}
		return nil
	})
	if fd := tb.wakeup.Load() - 1; fd >= 0 {
		_, _ = in.Host.Write(int(fd), []byte{byte(number)}) // if it is full, its reader will wake anyway
	}
}

// Simulate acts as if a signal had arrived, if it has a handler.
func Simulate(t *core.Thread, number int) error {
	if number < 1 || number >= count {
		return core.ValueError.Errorf("signal number out of range")
	}
	core.State[table](t).deliver(t.Interp, syscall.Signal(number))
	return t.CheckInterrupts()
}

func numberOf(c *call) syscall.Signal {
	if c.N(0) < 1 || c.N(0) >= count {
		c.Raise(core.ValueError, "signal number out of range")
		return 1
	}
	return syscall.Signal(c.N(0))
}

func raise(c *call) core.Value {
	if core.State[table](c.T).handler(numberOf(c)).IsCallable() {
		return c.Check(core.None, Simulate(c.T, c.N(0)))
	}
	return c.Call(c.Import("posix", "kill"), core.Int(os.Getpid()), c.Args[0])
}

func setHandler(c *call) core.Value {
	number, handler := numberOf(c), c.Args[1]
	if action, ok := handler.AsInt(); ok {
		handler = action
	}
	switch {
	case !c.T.IsMain():
		return c.Raise(core.ValueError, "signal only works in main thread of the main interpreter")
	case !handler.IsCallable() && handler != core.Int(defaultAction) && handler != core.Int(ignoreAction):
		return c.Raise(core.TypeError, "signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object")
	case number == syscall.SIGKILL || int(number) == numbers()["SIGSTOP"]:
		return c.Do(func(core.Host) error { return syscall.EINVAL })
	}
	old := core.State[table](c.T).handler(number)
	c.Do(func(core.Host) error { return install(c.T, number, handler) })
	return old
}

func setWakeup(c *call) core.Value {
	if !c.T.IsMain() {
		return c.Raise(core.ValueError, "set_wakeup_fd only works in main thread of the main interpreter")
	}
	return core.Int64(core.State[table](c.T).wakeup.Swap(int64(c.N(0))+1) - 1)
}
