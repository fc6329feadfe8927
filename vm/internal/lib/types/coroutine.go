package types

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/core"
)

// A wrapper stands for a function whose results it makes awaitable, or for one such result.
type wrapper struct {
	core.Object
	wrapped core.Value
}

var (
	functionWrapperType  = core.Plan("types._CoroutineFunction", core.Struct[wrapper], &core.ObjectType, core.HasDict|core.WeakRefs)
	generatorWrapperType = core.Plan("types._GeneratorWrapper", core.Struct[wrapper], &core.ObjectType, core.HasDict|core.WeakRefs)
)

func wrap(t *core.Thread, typ *core.Type, v core.Value) core.Value {
	w := core.New[wrapper](t, typ)
	w.wrapped = v
	return w.Value()
}

func unwrap(v core.Value) core.Value { return core.As[wrapper](v).wrapped }

func flagsOf(s *core.Script, codeObject core.Value) code.Flags {
	return code.Flags(s.Int(s.Attr(codeObject, "co_flags")))
}

func coroutine(s *core.Script, args []core.Value) core.Value {
	t, function := s.T, args[0]
	if !function.IsCallable() {
		return s.Raise(core.TypeError, "types.coroutine() expects a callable")
	}
	if function.Type() == core.FunctionType {
		body := s.Attr(function, "__code__")
		switch flags := flagsOf(s, body); {
		case flags&(code.Coroutine|code.IterableCoroutine) != 0:
			return function
		case flags&code.Generator != 0:
			s.SetAttr(function, "__code__", s.Named(s.Attr(body, "replace"), []core.Value{core.Int(int(flags | code.IterableCoroutine))}, "co_flags"))
			return function
		}
	}
	return s.Call(s.Import("functools", "update_wrapper"), wrap(t, functionWrapperType, function), function)
}

func callWrapped(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
	s := t.Script()
	result := s.Check(t.CallNamed(unwrap(self), args, names))
	isAwaitable := result.Type() == core.GeneratorType && flagsOf(s, s.Attr(result, "gi_code"))&code.IterableCoroutine != 0
	if !isAwaitable && s.IsInstance(result, s.Import("_collections_abc", "Generator")) &&
		!s.IsInstance(result, s.Import("_collections_abc", "Coroutine")) {
		result = s.Call(generatorWrapperType.Value(), result)
	}
	return s.Result(result)
}

func newGeneratorWrapper(s *core.Script, args []core.Value) core.Value {
	self := wrap(s.T, generatorWrapperType, args[1])
	for _, name := range []string{"__name__", "__qualname__"} {
		s.SetAttr(self, name, s.LookupAttr(args[1], name).Or(core.None))
	}
	return self
}

func iterateWrapped(_ *core.Thread, self core.Value) (core.Value, error) {
	if unwrap(self).Type() == core.GeneratorType {
		return unwrap(self), nil
	}
	return self, nil
}

func defineCoroutine() {
	functionWrapperType.Define(&core.Spec{Slots: core.Slots{Call: callWrapped, Get: core.BindAsMethod}})
	spec := &core.Spec{
		Slots: core.Slots{Iter: iterateWrapped, Await: iterateWrapped, Next: func(t *core.Thread, self core.Value) (core.Value, error) {
			s := t.Script()
			return s.Result(s.Call(s.Import("builtins", "next"), unwrap(self)))
		}},
		Methods: []core.Def{{Sig: "__new__(cls, gen)", Fn: core.Scripted(newGeneratorWrapper)}},
	}
	for _, name := range []string{"send", "throw", "close"} {
		spec.Methods = append(spec.Methods, core.Def{
			Sig: name + "(self, *args)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.CallMethod(unwrap(args[0]), t.Intern(name), args[1:]...)
			},
		})
	}
	for _, names := range [...][2]string{
		{"gi_code", "cr_code"}, {"gi_frame", "cr_frame"}, {"gi_running", "cr_running"}, {"gi_yieldfrom", "cr_await"},
	} {
		get := func(t *core.Thread, self core.Value) (core.Value, error) {
			return t.GetAttr(unwrap(self), t.Intern(names[0]))
		}
		spec.Getters = append(spec.Getters, core.Getter{Name: names[0], Get: get}, core.Getter{Name: names[1], Get: get})
	}
	generatorWrapperType.Define(spec)
}
