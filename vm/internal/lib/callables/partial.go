package callables

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

type partial struct {
	core.Object
	function core.Value
	args     *core.Tuple
	keywords *core.Dict
}

var (
	partialType = core.Plan("functools.partial", core.Struct[partial], &core.ObjectType, core.BaseType|core.HasDict|core.WeakRefs)

	nameCall = core.Name{Text: "__call__"}
)

func newPartial(t *core.Thread, args []core.Value) (core.Value, error) {
	if len(args) < 3 {
		return core.Value{}, core.TypeError.Errorf("type 'partial' takes at least one argument")
	}
	function, bound, keywords := args[2], args[3:], t.NewDict()
	if !function.IsCallable() {
		return core.Value{}, core.TypeError.Errorf("the first argument must be callable")
	}
	inner := core.As[partial](function)
	if inner != nil && inner.Type().Inherits(partialType, nameCall.Str()) && t.DictOf(function).Len() == 0 {
		function, bound, keywords = inner.function, slices.Concat(inner.args.Items, bound), inner.keywords.Copy(t)
	}
	if !args[1].Absent() {
		if err := keywords.Update(t, args[1]); err != nil {
			return core.Value{}, err
		}
	}
	p := core.New[partial](t, args[0].AsType())
	p.function, p.args, p.keywords = function, t.NewTuple(bound...).Tuple(), keywords
	return p.Value(), nil
}

func callPartial(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
	p, given := core.As[partial](self), len(args)-len(names)
	keywords := p.keywords
	if len(names) > 0 {
		keywords = keywords.Copy(t)
		for i, name := range names {
			keywords.SetStr(name, args[given+i])
		}
	}
	all := append(append(make([]core.Value, 0, 8), p.args.Items...), args[:given]...)
	return t.CallDict(p.function, all, keywords)
}

func partialRepr(t *core.Thread, self core.Value) (core.Value, error) {
	p := *core.As[partial](self) // a repr may call __setstate__
	return t.Print(self, "...", func(out *core.Printer) {
		out.Text(self.Type().ModuleName()).Text(".").Text(self.Type().Qualname()).Text("(")
		out.Item().Repr(p.function).Items(p.args.Items).Keywords(p.keywords).Text(")")
	})
}

func partialGet(t *core.Thread, self, instance, _ core.Value) (core.Value, error) {
	if instance.Given() {
		if err := t.Warn(core.FutureWarning, "functools.partial will be a method descriptor in future Python versions; "+
			"wrap it in staticmethod() if you want to preserve the old behavior"); err != nil {
			return core.Value{}, err
		}
	}
	return self, nil
}

func partialReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	p, attrs := core.As[partial](args[0]), core.None
	if dict := t.DictOf(args[0]); dict.Len() > 0 {
		attrs = dict.Value()
	}
	state := t.NewTuple(p.function, p.args.Value(), p.keywords.Value(), attrs)
	return t.NewTuple(p.Type().Value(), t.NewTuple(p.function), state), nil
}

func partialSetState(s *core.Script, args []core.Value) core.Value {
	t, p, state := s.T, core.As[partial](args[0]), args[1].Tuple()
	if state == nil || len(state.Items) != 4 {
		return s.Raise(core.TypeError, "invalid partial state")
	}
	function, bound, keywords, attrs := state.Items[0], state.Items[1], state.Items[2], state.Items[3]
	if !function.IsCallable() || bound.Tuple() == nil || !keywords.IsNone() && keywords.Dict() == nil ||
		!attrs.IsNone() && attrs.Dict() == nil {
		return s.Raise(core.TypeError, "invalid partial state")
	}
	switch {
	case keywords.IsNone():
		keywords = t.NewDict().Value()
	case keywords.Type() != core.DictType:
		keywords = keywords.Dict().Copy(t).Value()
	}
	if attrs.IsNone() {
		attrs = t.NewDict().Value()
	}
	if bound.Type() != core.TupleType {
		bound = t.TakeTuple(bound.Tuple().Items)
	}
	p.function, p.args, p.keywords = function, bound.Tuple(), keywords.Dict()
	s.Fail(core.DictGetter().Set(t, args[0], attrs))
	return core.None
}

func definePartial() {
	partialType.Define(&core.Spec{
		Doc:   "A function with some of its arguments filled in.",
		Slots: core.Slots{Call: callPartial, Repr: partialRepr, Get: partialGet},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **keywords)", Shown: "(cls, func, /, *args, **keywords)", Fn: newPartial},
			{Sig: "__reduce__(self)", Fn: partialReduce},
			{Sig: "__setstate__(self, state, /)", Fn: core.Scripted(partialSetState)},
			generics.ClassGetItem,
		},
		Getters: []core.Getter{
			core.Member("func", func(p *partial) core.Value { return p.function }),
			core.Member("args", func(p *partial) core.Value { return p.args.Value() }),
			core.Member("keywords", func(p *partial) core.Value { return p.keywords.Value() }),
			{Name: "__dict__", Get: core.DictGetter().Get, Set: func(t *core.Thread, self, value core.Value) error {
				if value.Absent() {
					return core.TypeError.Errorf("cannot delete __dict__")
				}
				return core.DictGetter().Set(t, self, value)
			}},
		},
	})
}
