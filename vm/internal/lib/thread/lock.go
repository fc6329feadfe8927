package thread

import (
	"slices"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A lock is a lock or an RLock. Only the thread whose turn it is touches it, so
// it needs no more than a way to wake those that wait.
type lock struct {
	core.Object
	count int // how often it is held
	owner int
	hold  core.LockHold
	line
}

var (
	lockType  = core.Plan("_thread.lock", core.Struct[lock], &core.ObjectType, core.WeakRefs)
	rlockType = core.Plan("_thread.RLock", core.Struct[lock], &core.ObjectType, core.WeakRefs|core.BaseType)
)

// timeoutOf reads the arguments (blocking, timeout).
func timeoutOf(c *call) time.Duration {
	blocking, seconds := c.Args[1].Bool(), c.Args[2]
	if seconds == core.Int(-1) || seconds == core.Float(-1) {
		if blocking {
			return core.Forever
		}
		return 0
	}
	timeout := osconv.Duration(c.Script, seconds)
	if !blocking {
		c.Raise(core.ValueError, "can't specify a timeout for a non-blocking call")
	} else if timeout < 0 {
		c.Raise(core.ValueError, "timeout value must be a non-negative number")
	}
	return timeout
}

// A line is the threads that wait for something, in the order they came.
type line struct{ waiting []chan struct{} }

// wait joins the line, and reports whether the thread was served. It may have been even if c has failed.
func (l *line) wait(c *call, receive core.Receiver) bool {
	turn := make(chan struct{})
	l.waiting = append(l.waiting, turn)
	_, c.Err = receive(turn)
	select {
	case <-turn:
		return true
	default:
		l.waiting = slices.DeleteFunc(l.waiting, func(other chan struct{}) bool { return other == turn })
		return false
	}
}

// serveNext wakes the first thread in the line, and reports whether there was one.
func (l *line) serveNext() bool {
	if len(l.waiting) == 0 {
		return false
	}
	close(l.waiting[0])
	l.waiting = l.waiting[1:]
	return true
}

func (l *lock) take(c *call, timeout time.Duration) bool {
	if c.Err != nil || l.count > 0 && !l.await(c, timeout) {
		return false
	}
	if l.count, l.owner = 1, c.T.Ident(); c.Err != nil {
		l.free()
	}
	return c.Err == nil
}

func (l *lock) await(c *call, timeout time.Duration) bool {
	return timeout != 0 && c.WaitOrCollect(timeout, func(receive core.Receiver) bool { return l.count == 0 || l.wait(c, receive) })
}

func (l *lock) free() {
	l.hold.Drop()
	// The lock stays held for a thread that waits, or a busy one would always take it back first.
	l.count, l.owner = core.Bool(l.serveNext()).Int(), 0
}

func (l *lock) acquire(c *call) core.Value { return l.acquireAs(c, core.ByCall) }

func (l *lock) enter(c *call) core.Value { return l.acquireAs(c, core.ByWith) }

func (l *lock) acquireAs(c *call, kind core.HoldKind) core.Value {
	timeout := timeoutOf(c)
	// A lock that its own holder waits for is a signal. It guards nothing, and is often left held.
	// Condition.wait(0) polls one so, but a Condition also polls its own lock, mostly inside a with statement.
	isSignal := l.hold.IsCallBy(c.T) || timeout != 0 && l.hold.IsBy(c.T)
	if isSignal {
		l.hold.Drop()
	}
	isTaken := l.take(c, timeout)
	if isTaken && !isSignal {
		l.hold.Take(c.T, kind)
	}
	return core.Bool(isTaken)
}

func (l *lock) release(c *call) core.Value {
	if l.count == 0 {
		return c.Raise(core.RuntimeError, "release unlocked lock")
	}
	l.free()
	return core.None
}

func (l *lock) exit(c *call) core.Value {
	l.hold.Exit(c.T)
	return l.release(c)
}

func (l *lock) isOwned(c *call) bool { return l.count > 0 && l.owner == c.T.Ident() }

func (l *lock) acquireAgain(c *call) core.Value {
	timeout := timeoutOf(c)
	if l.isOwned(c) && c.Err == nil {
		l.count++
		return core.True
	}
	return core.Bool(l.take(c, timeout))
}

const notAcquired = "cannot release un-acquired lock"

func (l *lock) releaseOnce(c *call) core.Value {
	if !l.isOwned(c) {
		return c.Raise(core.RuntimeError, notAcquired)
	}
	if l.count--; l.count == 0 {
		l.free()
	}
	return core.None
}

func (l *lock) save(c *call) core.Value {
	if l.count == 0 {
		return c.Raise(core.RuntimeError, notAcquired)
	}
	defer l.free()
	return c.T.NewTuple(core.Int(l.count), core.Int(l.owner))
}

func (l *lock) restore(c *call) core.Value {
	saved := c.Unpack(c.Args[1], 2)
	if count, owner := c.Int(saved[0]), c.Int(saved[1]); l.take(c, core.Forever) {
		l.count, l.owner = count, owner
	}
	return core.None
}

func lockRepr(t *core.Thread, self core.Value) (core.Value, error) {
	l, state := core.As[lock](self), "locked"
	if l.count == 0 {
		state = "unlocked"
	}
	if self.Type() == lockType {
		return t.Sprintf("<%s _thread.lock object at %#x>", state, self.ID())
	}
	return t.Sprintf("<%s %s object owner=%d count=%d at %#x>", state, self.TypeName(), l.owner, l.count, self.ID())
}

func lockSpec(acquire, release, enter, exit func(*lock, *call) core.Value, others ...core.Def) *core.Spec {
	const parameters = "(self, blocking: bool = True, timeout=-1)"
	return &core.Spec{Slots: core.Slots{Repr: lockRepr}, Methods: append(others,
		osconv.Method("__enter__"+parameters, enter), osconv.Method("acquire"+parameters, acquire),
		osconv.Method("__exit__(self, /, *args)", exit), osconv.Method("release(self)", release),
		osconv.Method("_at_fork_reinit(self)", func(l *lock, _ *call) core.Value {
			l.free()
			return core.None
		}),
	)}
}

func defineLock() {
	lockType.Define(lockSpec((*lock).acquire, (*lock).release, (*lock).enter, (*lock).exit,
		core.Def{Sig: "__new__(cls)", Fn: core.NewAny},
		osconv.Method("locked(self)", func(l *lock, _ *call) core.Value { return core.Bool(l.count > 0) }),
	))
	rlockType.Define(lockSpec((*lock).acquireAgain, (*lock).releaseOnce, (*lock).acquireAgain, (*lock).releaseOnce,
		core.Def{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
		osconv.Method("_acquire_restore(self, state, /)", (*lock).restore),
		osconv.Method("_release_save(self)", (*lock).save),
		osconv.Method("_is_owned(self)", func(l *lock, c *call) core.Value { return core.Bool(l.isOwned(c)) }),
		osconv.Method("_recursion_count(self)", func(l *lock, c *call) core.Value { return core.Int(l.count * core.Bool(l.isOwned(c)).Int()) }),
	))
}
