// Package gc is the gc module. Go frees memory; what this module controls is
// when finalizers run and weak references are cleared.
package gc

import (
	"cmp"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// settings are mostly kept for the programs that save and restore them, and change nothing.
type settings struct {
	debug      core.Value
	thresholds []core.Value
	frozen     int // or uncounted
	callbacks  *core.List
	history    [3]struct{ collections, collected int } // of the calls of collect, by generation
}

// uncounted stands for the number of frozen objects until that is asked for, since counting takes a walk.
const uncounted = -1

// collect is gc.collect, which tells gc.callbacks of its start and its end.
func collect(t *core.Thread, generation int) (core.Value, error) {
	s, state := t.Script(), core.State[settings](t)
	announce := func(phase string, collected int) {
		for _, callback := range slices.Clone(state.callbacks.Items) {
			s.Call(callback, t.Text(phase), report(t, "generation", generation, collected))
			s.Err = t.Unraisable(s.Err, "Exception ignored in", callback)
		}
	}
	announce("start", 0)
	collected := s.Check(core.IntResult(t.CollectGarbage()))
	state.history[generation].collections++
	state.history[generation].collected += collected.Int()
	announce("stop", collected.Int())
	return s.Result(collected)
}

func report(t *core.Thread, key string, value, collected int) core.Value {
	dict := t.NewDict()
	dict.SetStr(t.Intern(key), core.Int(value))
	dict.SetStr(t.Intern("collected"), core.Int(collected))
	dict.SetStr(t.Intern("uncollectable"), core.Int(0))
	return dict.Value()
}

func thresholds(t *core.Thread) []core.Value {
	s := core.State[settings](t)
	if s.thresholds == nil {
		s.thresholds = []core.Value{core.Int(2000), core.Int(10), core.Int(10)}
	}
	return s.thresholds
}

// isAtom reports whether v is of a kind that refers to no other object.
func isAtom(v core.Value) bool {
	if cls := v.AsType(); cls != nil {
		return cls.Flags&core.Heap == 0
	}
	return slices.Contains([]*core.Type{
		core.ObjectType, core.NoneType, core.BoolType, core.IntType, core.FloatType, core.ComplexType, core.StrType, core.BytesType,
	}, v.Type())
}

func containers(t *core.Thread) []core.Value { return slices.DeleteFunc(t.LiveObjects(), isAtom) }

func getReferrers(t *core.Thread, args []core.Value) (core.Value, error) {
	var wanted core.IdentityMap[struct{}]
	referrers := t.NewList(nil)
	for _, v := range args {
		wanted.Place(v)
	}
	for _, candidate := range containers(t) {
		if slices.ContainsFunc(t.Referents(candidate), func(v core.Value) bool { _, ok := wanted.Get(v); return ok }) {
			referrers.Append(t, candidate)
		}
		if err := t.Step(); err != nil {
			return core.Value{}, err
		}
	}
	return referrers.Value(), nil
}

func getReferents(t *core.Thread, args []core.Value) (core.Value, error) {
	referents := t.NewList(nil)
	t.Keep(referents.Value())
	defer t.Release()
	for _, object := range args {
		if err := cmp.Or(referents.Extend(t, t.TakeTuple(t.Referents(object))), t.Step()); err != nil {
			return core.Value{}, err
		}
	}
	return referents.Value(), nil
}

// simple defines a function that cannot fail.
func simple(sig string, fn func(t *core.Thread, args []core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return fn(t, args), nil }}
}

func switchTo(sig string, off bool) core.Def {
	return simple(sig, func(t *core.Thread, _ []core.Value) core.Value {
		t.AutoCollectOff = off
		return core.None
	})
}

// Module defines the gc module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "gc",
		Doc:  "Control over when finalizers run and weak references are cleared.",
		Funcs: []core.Def{
			{Sig: "collect(generation: int = 2)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				if generation := args[0].Int(); generation < 0 || generation > 2 {
					return core.Value{}, core.ValueError.Errorf("invalid generation")
				}
				return collect(t, args[0].Int())
			}},
			// There are no generations, so there is nothing to count in them or to move between them.
			simple("get_count()", func(t *core.Thread, _ []core.Value) core.Value {
				return t.NewTuple(core.Int(0), core.Int(0), core.Int(0))
			}),
			simple("freeze()", func(t *core.Thread, _ []core.Value) core.Value {
				core.State[settings](t).frozen = uncounted
				return core.None
			}),
			simple("unfreeze()", func(t *core.Thread, _ []core.Value) core.Value {
				core.State[settings](t).frozen = 0
				return core.None
			}),
			simple("get_freeze_count()", func(t *core.Thread, _ []core.Value) core.Value {
				s := core.State[settings](t)
				if s.frozen == uncounted {
					s.frozen = len(containers(t))
				}
				return core.Int(s.frozen)
			}),
			simple("get_stats()", func(t *core.Thread, _ []core.Value) core.Value {
				all := t.NewList(nil)
				for _, done := range core.State[settings](t).history {
					all.Append(t, report(t, "collections", done.collections, done.collected))
				}
				return all.Value()
			}),
			switchTo("enable()", false),
			switchTo("disable()", true),
			simple("isenabled()", func(t *core.Thread, _ []core.Value) core.Value { return core.Bool(!t.AutoCollectOff) }),
			simple("get_threshold()", func(t *core.Thread, _ []core.Value) core.Value { return t.NewTuple(thresholds(t)...) }),
			simple("set_threshold(threshold0: int, threshold1: int = ?, threshold2: int = ?, /)", func(t *core.Thread, args []core.Value) core.Value {
				for i, old := range thresholds(t) {
					thresholds(t)[i] = args[i].Or(old)
				}
				return core.None
			}),
			simple("get_debug()", func(t *core.Thread, _ []core.Value) core.Value { return core.State[settings](t).debug.Or(core.Int(0)) }),
			simple("set_debug(flags: int, /)", func(t *core.Thread, args []core.Value) core.Value {
				core.State[settings](t).debug = args[0]
				return core.None
			}),
			simple("get_objects(generation: int|None = None)", func(t *core.Thread, _ []core.Value) core.Value {
				return t.NewList(containers(t)).Value()
			}),
			{Sig: "get_referrers(*objects)", Fn: getReferrers},
			simple("is_tracked(object, /)", func(_ *core.Thread, args []core.Value) core.Value { return core.Bool(!isAtom(args[0])) }),
			{Sig: "get_referents(*objects)", Fn: getReferents},
		},
		Init: func(t *core.Thread, m *core.Module) error {
			core.State[settings](t).callbacks = t.NewList(nil)
			m.SetAll(t, map[string]core.Value{
				"garbage": t.NewList(nil).Value(), "callbacks": core.State[settings](t).callbacks.Value(),
				"DEBUG_STATS": core.Int(1), "DEBUG_COLLECTABLE": core.Int(2), "DEBUG_UNCOLLECTABLE": core.Int(4),
				"DEBUG_SAVEALL": core.Int(32), "DEBUG_LEAK": core.Int(38),
			})
			return nil
		},
	}
}
