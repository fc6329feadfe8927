package sys

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/numbers"
	"github.com/pyc/pyc/vm/internal/types/record"
)

// settings are what a program can set through sys, and core does not hold.
type settings struct {
	finalizing     bool
	switchInterval float64
	auditHooks     []core.Value
}

// SetFinalizing notes that the interpreter has begun to close.
func SetFinalizing(t *core.Thread) { core.State[settings](t).finalizing = true }

// getter defines a function that takes nothing and cannot fail.
func getter(name string, get func(t *core.Thread) core.Value) core.Def {
	return core.Def{Sig: name + "()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) { return get(t), nil }}
}

// setter defines a function that takes one argument and returns None.
func setter(sig string, set func(t *core.Thread, v core.Value) error) core.Def {
	return core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return core.Done(set(t, args[0])) }}
}

func fixed(name, text string) core.Def {
	return getter(name, func(t *core.Thread) core.Value { return t.Named(text).Value() })
}

func runtimeFuncs() []core.Def {
	return []core.Def{
		{Sig: "__getattr__(name: str, /)", Fn: lateAttribute},
		{Sig: "_getframe(depth: int = 0, /)", Fn: getFrame},
		{Sig: "_getframemodulename(depth: int = 0)", Fn: frameModuleName},
		perThread("_current_frames()", func(thread *core.Thread) core.Value { return core.OrNone(thread.Frame(0)) }),
		perThread("_current_exceptions()", func(thread *core.Thread) core.Value { return core.OrNone(thread.Handled()) }),
		forAllThreads("_setprofileallthreads(function, /)", (*core.Thread).SetProfile),
		forAllThreads("_settraceallthreads(function, /)", (*core.Thread).SetTrace),
		getter("_get_cpu_count_config", func(*core.Thread) core.Value { return core.Int(-1) }), // nothing overrides the count
		// The caches are kept exact, so there is never a reason to empty them.
		getter("_clear_internal_caches", func(*core.Thread) core.Value { return core.None }),
		getter("_clear_type_cache", func(*core.Thread) core.Value { return core.None }),
		{Sig: "audit(event: str, /, *args)", Fn: audit},
		{Sig: "call_tracing(func, args, /)", Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
			if args[1].Tuple() == nil {
				return s.Raise(core.TypeError, "call_tracing() argument 2 must be tuple, not %s", args[1].TypeName())
			}
			return s.Check(s.T.CallTracing(args[0], args[1].Tuple().Items))
		})},
		{Sig: "getsizeof(object, default=?)", Fn: core.Scripted(sizeOf)},
		{Sig: "set_asyncgen_hooks(firstiter=?, finalizer=?)", Fn: setAsyncHooks},
		getter("get_asyncgen_hooks", func(t *core.Thread) core.Value {
			hooks := core.State[core.AsyncGeneratorHooks](t)
			return asyncHooksType.Make(t, hooks.FirstIter.Or(core.None), hooks.Finalizer.Or(core.None))
		}),
		getter("get_coroutine_origin_tracking_depth", func(t *core.Thread) core.Value { return core.Int(t.OriginDepth) }),
		setter("set_coroutine_origin_tracking_depth(depth: int)", func(t *core.Thread, depth core.Value) error {
			if depth.Int() < 0 {
				return core.ValueError.Errorf("depth must be >= 0")
			}
			t.OriginDepth = depth.Int()
			return nil
		}),
		{Sig: "exit(status=None, /)", Fn: exit},
		{Sig: "intern(string: str, /)", Fn: intern},
		getter("_is_gil_enabled", func(*core.Thread) core.Value { return core.True }),
		getter("exc_info", func(t *core.Thread) core.Value { return t.NewTuple(Triple(t.Handled())...) }),
		getter("exception", func(t *core.Thread) core.Value { return core.OrNone(t.Handled()) }),
		getter("get_int_max_str_digits", func(t *core.Thread) core.Value { return core.Int(numbers.MaxStrDigits(t)) }),
		getter("getprofile", (*core.Thread).Profile),
		getter("getrecursionlimit", func(t *core.Thread) core.Value { return core.Int(t.RecursionLimit) }),
		getter("getswitchinterval", switchInterval),
		getter("gettrace", (*core.Thread).Trace),
		getter("is_finalizing", func(t *core.Thread) core.Value { return core.Bool(core.State[settings](t).finalizing) }),
		fixed("getdefaultencoding", "utf-8"),
		fixed("getfilesystemencodeerrors", osconv.Errors),
		fixed("getfilesystemencoding", osconv.Encoding),
		setter("addaudithook(hook)", addAuditHook),
		setter("set_int_max_str_digits(maxdigits: int)", func(t *core.Thread, v core.Value) error { return numbers.SetMaxStrDigits(t, v.Int()) }),
		setter("setprofile(function, /)", func(t *core.Thread, v core.Value) error { t.SetProfile(v); return nil }),
		setter("setrecursionlimit(limit: int, /)", setRecursionLimit),
		setter("setswitchinterval(interval: float, /)", setSwitchInterval),
		setter("settrace(function, /)", func(t *core.Thread, v core.Value) error { t.SetTrace(v); return nil }),
	}
}

// Triple returns the type, the value and the traceback of exc, which may be nil.
func Triple(exc *core.Exception) []core.Value {
	if exc == nil {
		return []core.Value{core.None, core.None, core.None}
	}
	return []core.Value{exc.Type().Value(), exc.Value(), core.OrNone(exc.Traceback)}
}

func getFrame(t *core.Thread, args []core.Value) (core.Value, error) {
	if frame := t.Frame(max(args[0].Int(), 0)); frame != nil {
		return frame.Value(), nil
	}
	return core.Value{}, core.ValueError.Errorf("call stack is not deep enough")
}

func frameModuleName(t *core.Thread, args []core.Value) (core.Value, error) {
	if frame := t.Frame(max(args[0].Int(), 0)); frame != nil {
		return frame.Globals().GetStr(t.Intern("__name__")).Or(core.None), nil
	}
	return core.None, nil
}

// perThread defines a function that maps each thread that is running Python code to something about it.
func perThread(sig string, about func(thread *core.Thread) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: core.Scripted(func(s *core.Script, _ []core.Value) core.Value {
		all := s.T.NewDict()
		for _, thread := range s.T.Threads() {
			if thread.Depth() > 0 {
				s.Fail(all.Set(s.T, core.Int(thread.Ident()), about(thread)))
			}
		}
		return all.Value()
	})}
}

func forAllThreads(sig string, set func(thread *core.Thread, v core.Value)) core.Def {
	return setter(sig, func(t *core.Thread, v core.Value) error {
		for _, thread := range t.Threads() {
			set(thread, v)
		}
		return nil
	})
}

func exit(t *core.Thread, args []core.Value) (core.Value, error) {
	if tuple := args[0].Tuple(); tuple != nil {
		args = tuple.Items
	} else if args[0].IsNone() {
		args = nil
	}
	return core.Value{}, t.Raise(core.SystemExit, args...)
}

func intern(t *core.Thread, args []core.Value) (core.Value, error) {
	if !args[0].IsStr() {
		return core.Value{}, core.TypeError.Errorf("can't intern subclass of string")
	}
	return t.Intern(args[0].Str().String()).Value(), nil
}

func setRecursionLimit(t *core.Thread, limit core.Value) error {
	switch n := limit.Int(); {
	case n < 1:
		return core.ValueError.Errorf("recursion limit must be greater or equal than 1")
	case n <= t.Depth():
		return core.RecursionError.Errorf("cannot set the recursion limit to %d at the recursion depth %d: the limit is too low", n, t.Depth())
	}
	t.SetRecursionLimit(limit.Int())
	return nil
}

func switchInterval(t *core.Thread) core.Value {
	if interval := core.State[settings](t).switchInterval; interval > 0 {
		return core.Float(interval)
	}
	return core.Float(core.SwitchInterval.Seconds())
}

func setSwitchInterval(t *core.Thread, interval core.Value) error {
	if interval.Float() <= 0 {
		return core.ValueError.Errorf("switch interval must be strictly positive")
	}
	core.State[settings](t).switchInterval = interval.Float()
	return nil
}

var asyncHooksType = record.Plan("asyncgen_hooks", 2, "firstiter finalizer")

func setAsyncHooks(t *core.Thread, args []core.Value) (core.Value, error) {
	for i, name := range []string{"firstiter", "finalizer"} {
		if args[i].Given() && !args[i].IsCallable() {
			return core.Value{}, core.TypeError.Errorf("callable %s expected, got %s", name, args[i].TypeName())
		}
	}
	hooks := core.State[core.AsyncGeneratorHooks](t)
	hooks.FirstIter, hooks.Finalizer = args[0].Or(hooks.FirstIter), args[1].Or(hooks.Finalizer)
	return core.None, nil
}

func sizeOf(s *core.Script, args []core.Value) core.Value {
	size := s.Int(s.Call(s.Check(s.T.LookupSpecial(args[0], s.T.Intern("__sizeof__"))).Or(core.None)))
	if !args[1].Absent() && s.Catch(core.TypeError) {
		return args[1]
	}
	return core.Int(size)
}

func addAuditHook(t *core.Thread, hook core.Value) error {
	set := core.State[settings](t)
	set.auditHooks = append(set.auditHooks, hook)
	return nil
}

func audit(t *core.Thread, args []core.Value) (core.Value, error) {
	s := t.Script()
	for _, hook := range core.State[settings](t).auditHooks {
		s.Call(hook, args[0], t.NewTuple(args[1:]...))
	}
	return s.Result(core.None)
}
