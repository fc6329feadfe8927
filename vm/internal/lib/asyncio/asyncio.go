// Package asyncio is _asyncio, which Lib's asyncio takes its futures and tasks
// from. The event loop stays in Python.
package asyncio

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

// state is what an interpreter knows of its loops and tasks.
type state struct {
	loops     map[*core.Thread]core.Value // that are running
	current   *core.Dict                  // the running task of each loop
	scheduled *taskSet
	eager     core.Value // a set of the tasks of other classes that are taking their first step
	unnamed   int        // tasks so far

	takeStep, wakeUp *core.Builtin // to be bound to a task
	contextKeyword   []*core.Str
}

func stateOf(s *core.Script) *state { return core.State[state](s.T) }

func runningLoop(s *core.Script) core.Value { return stateOf(s).loops[s.T].Or(core.None) }

func setRunningLoop(s *core.Script, args []core.Value) core.Value {
	if loops := stateOf(s).loops; args[0].IsNone() {
		delete(loops, s.T)
	} else {
		loops[s.T] = args[0]
	}
	return core.None
}

func needRunningLoop(s *core.Script, _ []core.Value) core.Value {
	if loop := runningLoop(s); !loop.IsNone() {
		return loop
	}
	return s.Raise(core.RuntimeError, "no running event loop")
}

func eventLoop(s *core.Script, _ []core.Value) core.Value {
	if loop := runningLoop(s); !loop.IsNone() {
		return loop
	}
	return s.Method(s.Call(s.Import("asyncio.events", "get_event_loop_policy")), "get_event_loop")
}

func currentTask(s *core.Script, loop core.Value) core.Value {
	return s.Check(stateOf(s).current.Get(s.T, loop)).Or(core.None)
}

// setTask makes a task, or None, the running one of a loop.
func setTask(s *core.Script, loop, task core.Value) core.Value {
	switch current := stateOf(s).current; {
	case !s.OK():
	case task.IsNone():
		s.Check(current.Delete(s.T, loop))
	default:
		s.Fail(current.Set(s.T, loop, task))
	}
	return core.None
}

// swapTask is setTask, and returns the task before.
func swapTask(s *core.Script, loop, task core.Value) core.Value {
	before := currentTask(s, loop)
	setTask(s, loop, task)
	return before
}

func enterTask(s *core.Script, loop, task core.Value) core.Value {
	if other := currentTask(s, loop); !other.IsNone() {
		return s.Raise(core.RuntimeError, "Cannot enter into task %s while another task %s is being executed.", task, other)
	}
	return setTask(s, loop, task)
}

func leaveTask(s *core.Script, loop, task core.Value) core.Value {
	if other := currentTask(s, loop); other != task {
		return s.Raise(core.RuntimeError, "Leaving task %s does not match the current task %s.", task, other)
	}
	return setTask(s, loop, core.None)
}

// exceptionType returns one of the classes that asyncio defines.
func exceptionType(s *core.Script, name string) *core.Type {
	if cls := s.Import("asyncio.exceptions", name).AsType(); cls != nil {
		return cls
	}
	return core.RuntimeError
}

func setUpState(t *core.Thread, m *core.Module) error {
	s := t.Script()
	all := stateOf(s)
	if all.loops == nil {
		*all = state{
			loops: map[*core.Thread]core.Value{}, current: t.NewDict(), scheduled: core.New[taskSet](t, taskSetType), eager: sets.Empty(t).Value(),
			takeStep:       core.NewBuiltin(method("task_step(self, exception=?, /)", "", takeStep)),
			wakeUp:         core.NewBuiltin(method("task_wakeup(self, future, /)", "", wakeUp)),
			contextKeyword: []*core.Str{t.Intern("context")},
		}
		all.scheduled.foreign = s.Call(s.Import("_weakrefset", "WeakSet"))
	}
	m.Set(t, "_current_tasks", all.current.Value())
	m.Set(t, "_scheduled_tasks", all.scheduled.Value())
	m.Set(t, "_eager_tasks", all.eager)
	return s.Err
}

// method defines a method of a type whose struct is T.
func method[T any](sig, doc string, body func(self *T, s *core.Script, args []core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		s := t.BorrowScript()
		return s.Return(body(core.As[T](args[0]), s, args[1:]))
	}}
}

// Module defines the _asyncio module.
func Module() *core.ModuleDef {
	ofLoopAndTask := func(name string, body func(s *core.Script, loop, task core.Value) core.Value) core.Def {
		return core.Def{Sig: name + "(loop, task)", Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
			return body(s, args[0], args[1])
		})}
	}
	register := func(name, change string, set func(*state) core.Value) core.Def {
		return core.Def{Sig: name + "(task)", Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
			return s.Method(set(stateOf(s)), change, args[0])
		})}
	}
	scheduled := func(all *state) core.Value { return all.scheduled.Value() }
	eager := func(all *state) core.Value { return all.eager }
	return &core.ModuleDef{
		Name: "_asyncio",
		Doc:  "The futures and tasks of asyncio.",
		Setup: func() {
			defineFuture()
			defineWaiter()
			defineTask()
			defineTaskSet()
		},
		Types: []*core.Type{futureType, taskType},
		Init:  setUpState,
		Funcs: []core.Def{
			{Sig: "get_event_loop()", Fn: core.Scripted(eventLoop), Doc: "Return the running event loop, or else that of the policy."},
			{Sig: "get_running_loop()", Fn: core.Scripted(needRunningLoop), Doc: "Return the running event loop, or raise RuntimeError."},
			{Sig: "_get_running_loop()", Fn: core.Scripted(func(s *core.Script, _ []core.Value) core.Value { return runningLoop(s) })},
			{Sig: "_set_running_loop(loop, /)", Fn: core.Scripted(setRunningLoop)},
			{Sig: "current_task(loop=None)", Doc: "Return the task that is running, or None.", Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
				if args[0].IsNone() {
					return currentTask(s, needRunningLoop(s, nil))
				}
				return currentTask(s, args[0])
			})},
			ofLoopAndTask("_enter_task", enterTask),
			ofLoopAndTask("_leave_task", leaveTask),
			ofLoopAndTask("_swap_current_task", swapTask),
			register("_register_task", "add", scheduled),
			register("_unregister_task", "discard", scheduled),
			register("_register_eager_task", "add", eager),
			register("_unregister_eager_task", "discard", eager),
		},
	}
}
