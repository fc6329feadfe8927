// Package thread is the _thread module. A Python thread is a goroutine, and an
// interpreter's threads take turns.
package thread

import (
	"math"
	"slices"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/lib/signals"
	"github.com/pyc/pyc/vm/internal/osconv"
)

var setup = core.Once{Func: func() {
	defineLocal()
	defineLock()
	defineTypes()
}}

type call = osconv.Call

// Module defines the _thread module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_thread",
		Setup: setup.Do,
		Doc:   "Threads and locks. Use them through threading.",
		Types: []*core.Type{handleType, localType, lockType, rlockType},
		Funcs: []core.Def{
			osconv.Func("_count()", func(c *call) core.Value { return core.Int(len(c.T.Threads()) - 1) }),
			osconv.Func("_get_main_thread_ident()", func(c *call) core.Value { return core.Int(c.T.Threads()[0].Ident()) }),
			osconv.Func("_is_main_interpreter()", func(*call) core.Value { return core.True }),
			osconv.Func("_make_thread_handle(ident: int, /)", func(c *call) core.Value {
				h := core.New[handle](c.T, handleType)
				h.ident, h.done = c.N(0), make(chan struct{})
				return h.Value()
			}),
			osconv.Func("_shutdown()", joinAll),
			osconv.Func("allocate_lock()", func(c *call) core.Value { return core.New[lock](c.T, lockType).Value() }),
			osconv.Func("daemon_threads_allowed()", func(*call) core.Value { return core.True }),
			osconv.Func("exit()", func(c *call) core.Value { return c.Throw(core.SystemExit) }),
			osconv.Func("get_ident()", func(c *call) core.Value { return core.Int(c.T.Ident()) }),
			osconv.Func("get_native_id()", func(c *call) core.Value { return core.Int(c.T.Ident()) }), // a goroutine keeps to no thread of the system's
			osconv.Func("interrupt_main(signum: int = 2, /)", func(c *call) core.Value { return c.Check(core.None, signals.Simulate(c.T, c.N(0))) }),
			osconv.Func("stack_size(size: int = 0, /)", stackSize),
			osconv.Func("start_joinable_thread(function, handle=None, daemon: bool = True)", startJoinable),
			osconv.Func("start_new_thread(function, args, kwargs=?, /)", startNew),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			m.SetAll(t, map[string]core.Value{
				"LockType": lockType.Value(), "error": core.RuntimeError.Value(),
				"TIMEOUT_MAX": core.Float(math.Floor(time.Duration(math.MaxInt64).Seconds())),
			})
			return nil
		},
	}
}

// threads is what an interpreter knows of the threads that it has started.
type threads struct {
	running   []*handle
	stackSize int
}

// A handle is a _ThreadHandle.
type handle struct {
	core.Object
	ident  int
	done   chan struct{} // nil until it starts
	ended  bool
	daemon bool

	function core.Value
	args     []core.Value
	kwargs   *core.Dict
	locals   []*local // in which it has attributes
}

var handleType = core.Plan("_thread._ThreadHandle", core.Struct[handle], &core.ObjectType, 0)

// stackSize only remembers the size, since a goroutine's stack grows as it must.
func stackSize(c *call) core.Value {
	const least = 32 << 10
	all := core.State[threads](c.T)
	if size := c.N(0); size != 0 && size < least {
		return c.Raise(core.ValueError, "size not valid: %d bytes", size)
	}
	old := all.stackSize
	all.stackSize = c.N(0)
	return core.Int(old)
}

func startJoinable(c *call) core.Value {
	h := core.New[handle](c.T, handleType)
	if c.Args[1].Given() {
		h = core.As[handle](c.Args[1])
	}
	switch {
	case !c.Args[0].IsCallable():
		return c.Raise(core.TypeError, "thread function must be callable")
	case h == nil:
		return c.Raise(core.TypeError, "'handle' must be a _ThreadHandle")
	case h.done != nil:
		return c.Raise(core.RuntimeError, "thread already started")
	}
	h.function, h.daemon = c.Args[0], c.Args[2].Bool()
	h.start(c)
	return h.Value()
}

func startNew(c *call) core.Value {
	switch {
	case !c.Args[0].IsCallable():
		return c.Raise(core.TypeError, "first arg must be callable")
	case c.Args[1].Tuple() == nil:
		return c.Raise(core.TypeError, "2nd arg must be a tuple")
	case !c.Args[2].Absent() && c.Args[2].Dict() == nil:
		return c.Raise(core.TypeError, "optional 3rd arg must be a dictionary")
	}
	h := core.New[handle](c.T, handleType)
	h.function, h.args, h.kwargs, h.daemon = c.Args[0], c.Args[1].Tuple().Items, c.Args[2].Dict(), true
	h.start(c)
	return core.Int(h.ident)
}

func (h *handle) start(c *call) {
	// A thread outlives the call that starts it, so the host must consent.
	if !host.GrantsRaw(c.T.Host) {
		c.Raise(core.RuntimeError, "can't start new thread")
		return
	}
	all := core.State[threads](c.T)
	all.running, h.done = append(all.running, h), make(chan struct{})
	h.ident = c.T.Go(h.run).Ident()
}

func (h *handle) run(t *core.Thread) {
	err := t.Guard(func() error {
		_, err := t.CallOpenly(h.function, h.args, h.kwargs)
		return err
	})
	if !core.Raised(err, core.SystemExit) {
		_ = t.Unraisable(err, "Exception ignored in thread started by", h.function) // a limit stops the other threads too
	}
	for _, l := range h.locals {
		delete(l.dicts, h.ident)
	}
	all := core.State[threads](t)
	all.running = slices.DeleteFunc(all.running, func(other *handle) bool { return other == h })
	h.function, h.args, h.kwargs, h.locals = core.Value{}, nil, nil, nil
	h.end()
}

func (h *handle) end() {
	if !h.ended {
		h.ended = true
		close(h.done)
	}
}

func (h *handle) join(c *call, timeout time.Duration) core.Value {
	switch {
	case h.done == nil:
		c.Raise(core.RuntimeError, "thread not started")
	case h.ident == c.T.Ident() && !h.ended:
		c.Raise(core.RuntimeError, "Cannot join current thread")
	case c.Err == nil:
		if !h.ended {
			c.WaitOrCollect(timeout, func(receive core.Receiver) (hasEnded bool) {
				hasEnded, c.Err = receive(h.done)
				return hasEnded
			})
		}
		if c.Err == nil {
			c.Err = c.T.CheckInterrupts() // the thread may have sent a signal as it ended
		}
	}
	return core.None
}

func joinAll(c *call) core.Value {
	for all := core.State[threads](c.T); c.Err == nil; {
		i := slices.IndexFunc(all.running, func(h *handle) bool { return !h.daemon && !h.ended && h.ident != c.T.Ident() })
		if i < 0 {
			break
		}
		all.running[i].join(c, core.Forever)
	}
	return core.None
}

func defineTypes() {
	handleType.Define(&core.Spec{
		Methods: []core.Def{
			{Sig: "__new__(cls)", Fn: core.NewAny},
			osconv.Method("is_done(self)", func(h *handle, _ *call) core.Value { return core.Bool(h.ended) }),
			osconv.Method("join(self, timeout=None, /)", func(h *handle, c *call) core.Value {
				timeout := core.Forever
				if c.Args[1].Given() {
					timeout = osconv.Duration(c.Script, c.Args[1])
				}
				return h.join(c, max(timeout, core.Forever))
			}),
			osconv.Method("_set_done(self)", func(h *handle, c *call) core.Value {
				if h.done == nil {
					return c.Raise(core.RuntimeError, "thread not started")
				}
				h.end()
				return core.None
			}),
		},
		Getters: []core.Getter{core.Member("ident", func(h *handle) core.Value { return core.Int(h.ident) })},
	})
}
