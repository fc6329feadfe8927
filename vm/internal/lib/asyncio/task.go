package asyncio

import (
	"strconv"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/contextvars"
)

// A task is a future whose result is that of a coroutine, which it runs.
type task struct {
	future
	coroutine, context core.Value
	awaited            core.Value // the future that the coroutine waits for, or absent
	name               core.Value // a str, or the number of one that was given none
	place              int        // in the taskSet, from 1; or 0
	cancelRequests     int
	mustCancel         bool // at the next step
	warnsIfDropped     bool
}

var taskType = core.Plan("_asyncio.Task", core.Struct[task], &futureType, core.BaseType)

func (k *task) start(s *core.Script, args []core.Value) core.Value {
	coroutine, name, context, isEager := args[0], args[2], args[3], args[4].Bool()
	k.initialize(s, args[1:])
	if coroutine.Type() != core.CoroutineType && !s.Truth(s.Call(s.Import("asyncio.coroutines", "iscoroutine"), coroutine)) {
		return s.Raise(core.TypeError, "a coroutine was expected, got %s", coroutine)
	}
	all := stateOf(s)
	if name.IsNone() {
		all.unnamed++
		name = core.Int(all.unnamed)
	} else {
		name = s.Str(s.Text(name))
	}
	if context.IsNone() {
		context = contextvars.Copy(s.T)
	}
	if !s.OK() {
		return core.None
	}
	k.coroutine, k.context, k.name, k.awaited = coroutine, context, name, core.Value{}
	k.cancelRequests, k.mustCancel, k.warnsIfDropped = 0, false, true
	if isEager && s.Method(k.loop, "is_running") == core.True {
		all.scheduled.add(k)
		k.startEagerly(s)
	} else if k.stepSoon(s); s.OK() {
		all.scheduled.add(k)
	}
	return core.None
}

func (k *task) getName(s *core.Script, _ []core.Value) core.Value {
	if k.name.IsSmallInt() {
		k.name = s.Str("Task-" + strconv.Itoa(k.name.Int()))
	}
	return k.name.Or(core.None)
}

func (k *task) requestCancel(s *core.Script, args []core.Value) core.Value {
	if k.isUnreported = false; k.status != pending {
		return core.False
	}
	if k.cancelRequests++; !k.cancelAwaited(s, args[0]) && s.OK() {
		k.mustCancel, k.more().cancelMessage = true, args[0]
	}
	return core.True
}

// cancelAwaited reports whether a future has taken the request, and will pass it on to the coroutine.
func (k *task) cancelAwaited(s *core.Script, message core.Value) bool {
	return !k.awaited.Absent() && s.Truth(s.Method(k.awaited, "cancel", message))
}

func (k *task) uncancel(*core.Script, []core.Value) core.Value {
	if k.cancelRequests > 0 {
		k.cancelRequests--
		k.mustCancel = k.mustCancel && k.cancelRequests > 0
	}
	return core.Int(k.cancelRequests)
}

func finalizeTask(t *core.Thread, self core.Value) error {
	s, k := t.Script(), core.As[task](self)
	if stateOf(s).scheduled.remove(k); k.status != pending || !k.warnsIfDropped {
		return finalizeFuture(t, self)
	}
	k.complain(s, "Task was destroyed but it is pending!", s.Str("task"), self)
	return s.Err
}

func taskAttributes() []core.Getter {
	warns := core.Field("_log_destroy_pending", func(_ *core.Thread, k *task) core.Value { return core.Bool(k.warnsIfDropped) })
	warns.Set = attribute("", nil, func(s *core.Script, f *future, v core.Value) { core.As[task](f.Value()).warnsIfDropped = s.Truth(v) }).Set
	return []core.Getter{
		warns,
		core.Field("_must_cancel", func(_ *core.Thread, k *task) core.Value { return core.Bool(k.mustCancel) }),
		core.Field("_coro", func(_ *core.Thread, k *task) core.Value { return k.coroutine.Or(core.None) }),
		core.Field("_fut_waiter", func(_ *core.Thread, k *task) core.Value { return k.awaited.Or(core.None) }),
	}
}

func defineTask() {
	reader := func(name, doc string, read func(*task) core.Value) core.Def {
		return method(name+"(self)", doc, func(k *task, _ *core.Script, _ []core.Value) core.Value { return read(k).Or(core.None) })
	}
	refusal := func(name, parameter string) core.Def {
		return method(name+"(self, "+parameter+", /)", "", func(_ *task, s *core.Script, _ []core.Value) core.Value {
			return s.Raise(core.RuntimeError, "Task does not support %s operation", name)
		})
	}
	ofStack := func(sig, doc, function string) core.Def {
		return core.Def{Sig: sig, Doc: doc, Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
			return s.Call(s.Import("asyncio.base_tasks", function), args...)
		})}
	}
	taskType.Define(&core.Spec{
		Doc: "A future that runs a coroutine.",
		Slots: core.Slots{
			Repr: reprBy("asyncio.base_tasks", "_task_repr"), Finalize: finalizeTask,
			Walk: func(w *core.Walker, self core.Value) {
				k := core.As[task](self)
				w.Visit(k.coroutine, k.context, k.awaited, k.name)
				walkFuture(w, self)
			},
		},
		Getters: taskAttributes(),
		Methods: []core.Def{
			{Sig: "__new__(cls, /, *args, **kwargs)", Fn: core.NewAny},
			method("__init__(self, /, coro, *, loop=None, name=None, context=None, eager_start: bool = False)", "", (*task).start),
			method("cancel(self, /, msg=None)", "Have CancelledError thrown into the coroutine, which may catch it.", (*task).requestCancel),
			method("uncancel(self)", "Take back one request to cancel, and return how many are left.", (*task).uncancel),
			method("get_name(self)", "Return the name.", (*task).getName),
			method("set_name(self, value, /)", "Set the name to str(value).", func(k *task, s *core.Script, args []core.Value) core.Value {
				if name := s.Text(args[0]); s.OK() {
					k.name = s.Str(name)
				}
				return core.None
			}),
			reader("cancelling", "Return the number of requests to cancel.", func(k *task) core.Value { return core.Int(k.cancelRequests) }),
			reader("get_coro", "Return the coroutine.", func(k *task) core.Value { return k.coroutine }),
			reader("get_context", "Return the context that the coroutine runs in.", func(k *task) core.Value { return k.context }),
			refusal("set_result", "result"),
			refusal("set_exception", "exception"),
			ofStack("get_stack(self, /, *, limit=None)", "Return the frames where the coroutine waits, or where it has failed.", "_task_get_stack"),
			ofStack("print_stack(self, /, *, limit=None, file=None)", "Print those frames as a traceback.", "_task_print_stack"),
		},
	})
}
