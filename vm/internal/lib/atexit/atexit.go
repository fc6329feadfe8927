// Package atexit is the atexit module.
package atexit

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// Module defines the atexit module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "atexit", Doc: "Functions to call when the program ends.", Funcs: []core.Def{
		{Sig: "register(func, /, *args, **kwargs)", Fn: register},
		{Sig: "unregister(func, /)", Fn: core.Scripted(unregister)},
		{Sig: "_run_exitfuncs()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) { return core.Done(Run(t)) }},
		{Sig: "_clear()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) {
			core.State[registry](t).calls = nil
			return core.None, nil
		}},
		{Sig: "_ncallbacks()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) {
			return core.Int(len(core.State[registry](t).calls)), nil
		}},
	}}
}

type registry struct{ calls []*call }

type call struct {
	function core.Value
	kwargs   *core.Dict
	args     []core.Value
}

func register(t *core.Thread, args []core.Value) (core.Value, error) {
	if !args[0].IsCallable() {
		return core.Value{}, core.TypeError.Errorf("the first argument must be callable")
	}
	r := core.State[registry](t)
	r.calls = append(r.calls, &call{args[0], args[1].Dict(), slices.Clone(args[2:])})
	return args[0], nil
}

func unregister(s *core.Script, args []core.Value) core.Value {
	r := core.State[registry](s.T)
	r.calls = slices.DeleteFunc(slices.Clone(r.calls), func(c *call) bool { return s.Test(c.function, core.Eq, args[0]) })
	return core.None
}

// IsPending reports whether any call is registered.
func IsPending(t *core.Thread) bool { return len(core.State[registry](t).calls) > 0 }

// Run makes the calls that were registered, last first. It reports an exception and goes on.
func Run(t *core.Thread) error {
	r := core.State[registry](t)
	for _, c := range slices.Backward(slices.Clone(r.calls)) {
		if !slices.Contains(r.calls, c) {
			continue
		}
		_, err := t.CallDict(c.function, c.args, c.kwargs)
		if err != nil {
			repr := t.Script().Repr(c.function)
			if err := t.Unraisable(err, "Exception ignored in atexit callback "+repr, core.Value{}); err != nil {
				return err
			}
		}
	}
	r.calls = nil
	return nil
}
