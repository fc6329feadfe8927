package asyncio

// A task runs its coroutine in steps. Each ends where the coroutine waits for a future.

import "github.com/pyc/pyc/vm/internal/core"

// stepSoon has the loop run the next step. That starts by throwing the exception, if one is given.
func (k *task) stepSoon(s *core.Script, exception ...core.Value) {
	var room [2]core.Value
	args := append(append(room[:0], stateOf(s).takeStep.Bind(s.T, k.Value())), exception...)
	callWithContext(s, k.loop, "call_soon", k.context, args...)
}

// startEagerly takes the first step at once, inside that of any other task.
func (k *task) startEagerly(s *core.Script) {
	outer := swapTask(s, k.loop, core.None)
	if !s.OK() {
		return
	}
	s.Method(k.context, "run", stateOf(s).takeStep.Bind(s.T, k.Value()))
	s.Finally(func() { swapTask(s, k.loop, outer) })
	if k.status != pending {
		k.coroutine = core.Value{}
	}
}

// catch ends the script's failure and returns it, if it is an exception.
func catch(s *core.Script) core.Value {
	exc := core.AsException(s.Err)
	if exc == nil {
		return core.Value{}
	}
	s.Err = nil
	return exc.Caught()
}

// wakeUp is the callback of the future that the task waits for.
func wakeUp(k *task, s *core.Script, args []core.Value) core.Value {
	if f := plainFuture(args[0]); f != nil {
		f.getResult(s, nil)
	} else {
		s.Method(args[0], "result")
	}
	return takeStep(k, s, []core.Value{catch(s)})
}

// plainFuture returns v if it is a future or a task, and of no subclass.
func plainFuture(v core.Value) *future {
	if v.Type() == futureType || v.Type() == taskType {
		return core.As[future](v)
	}
	return nil
}

func takeStep(k *task, s *core.Script, args []core.Value) core.Value {
	thrown := args[0]
	if k.status != pending {
		return invalidState(s, "_step(): already done: "+s.Repr(k.Value())+" "+s.Repr(thrown.Or(core.None)))
	}
	if enterTask(s, k.loop, k.Value()); !s.OK() {
		return core.None
	}
	if k.mustCancel && (thrown.Absent() || !thrown.Is(exceptionType(s, "CancelledError"))) {
		thrown = k.cancelledError(s, nil)
	}
	k.mustCancel, k.awaited = false, core.Value{}
	if s.OK() {
		k.resume(s, thrown)
	}
	s.Finally(func() { leaveTask(s, k.loop, k.Value()) })
	return core.None
}

func (k *task) resume(s *core.Script, thrown core.Value) {
	result, hasReturned, err := s.T.Resume(k.coroutine.Or(core.None), thrown)
	switch s.Fail(err); {
	case err != nil:
		k.fail(s)
	case !hasReturned:
		k.waitFor(s, result)
	case k.mustCancel: // it was cancelled during its last step
		k.mustCancel = false
		k.cancel(s, []core.Value{k.known().cancelMessage})
	default:
		k.setResult(s, []core.Value{result})
	}
}

// fail ends the task with the script's failure.
func (k *task) fail(s *core.Script) {
	switch exc := catch(s); {
	case exc.Absent(): // a limit
	case exc.Is(exceptionType(s, "CancelledError")):
		k.more().cancellation = exc.Exception()
		k.cancel(s, []core.Value{core.None})
	default:
		if k.setException(s, []core.Value{exc}); exc.Is(core.KeyboardInterrupt) || exc.Is(core.SystemExit) {
			s.Fail(exc.Exception())
		}
	}
}

// waitFor arranges the next step, after the coroutine has yielded.
func (k *task) waitFor(s *core.Script, yielded core.Value) {
	if yielded.IsNone() { // it only lets others run
		k.stepSoon(s)
		return
	}
	f := plainFuture(yielded)
	if f == nil || !f.isBlocking || f.loop != k.loop || f == &k.future {
		if objection := k.objectionTo(s, yielded); !objection.Absent() {
			k.stepSoon(s, core.RuntimeError.New(objection).Value())
			return
		}
	}
	if wakeUp := stateOf(s).wakeUp.Bind(s.T, k.Value()); f != nil {
		f.isBlocking = false
		f.addCallback(s, []core.Value{wakeUp, k.context})
	} else {
		s.SetAttr(yielded, "_asyncio_future_blocking", core.False)
		callWithContext(s, yielded, "add_done_callback", k.context, wakeUp)
	}
	if k.awaited = yielded; k.mustCancel && k.cancelAwaited(s, k.known().cancelMessage.Or(core.None)) {
		k.mustCancel = false
	}
}

// objectionTo says why the task cannot wait for what was yielded. It is absent if it can.
func (k *task) objectionTo(s *core.Script, yielded core.Value) core.Value {
	say := func(format string, args ...any) core.Value { return s.Check(s.T.Sprintf(format, args...)) }
	switch blocking := s.LookupAttr(yielded, "_asyncio_future_blocking"); {
	case yielded.Type() == core.GeneratorType:
		return say("yield was used instead of yield from for generator in task %s with %s", k.Value(), yielded)
	case !blocking.Given():
		return say("Task got bad yield: %s", yielded)
	case loopOf(s, yielded) != k.loop:
		return say("Task %s got Future %s attached to a different loop", k.Value(), yielded)
	case !s.Truth(blocking):
		return say("yield was used instead of yield from in task %s with %s", k.Value(), yielded)
	case yielded == k.Value():
		return say("Task cannot await on itself: %s", yielded)
	}
	return core.Value{}
}

func loopOf(s *core.Script, anyFuture core.Value) core.Value {
	if getLoop := s.LookupAttr(anyFuture, "get_loop"); !getLoop.Absent() {
		return s.Call(getLoop)
	}
	return s.Attr(anyFuture, "_loop")
}
