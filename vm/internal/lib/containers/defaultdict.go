package containers

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/dicts"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

type defaultDict struct {
	core.Dict
	factory core.Value
}

var defaultDictType = core.Plan("collections.defaultdict", core.Struct[defaultDict], &core.DictType, core.BaseType)

func factoryOf(v core.Value) core.Value { return core.As[defaultDict](v).factory.Or(core.None) }

func defaultDictInit(t *core.Thread, args []core.Value) (core.Value, error) {
	if !args[1].IsNone() && !args[1].IsCallable() {
		return core.Value{}, core.TypeError.Errorf("first argument must be callable or None")
	}
	core.As[defaultDict](args[0]).factory = args[1]
	return dicts.Init(t, []core.Value{args[0], args[2], args[3]})
}

func missing(t *core.Thread, args []core.Value) (core.Value, error) {
	factory := factoryOf(args[0])
	if factory.IsNone() {
		return core.Value{}, core.KeyError.New(args[1])
	}
	value, err := produce(t, factory)
	if err == nil {
		err = t.SetItem(args[0], args[1], value)
	}
	if err != nil {
		return core.Value{}, err
	}
	return value, nil
}

// produce calls a factory, or does what the commonest ones would.
func produce(t *core.Thread, factory core.Value) (core.Value, error) {
	switch factory.AsType() {
	case core.IntType:
		return core.Int(0), nil
	case core.ListType:
		return t.NewList(nil).Value(), nil
	case core.DictType:
		return t.NewDict().Value(), nil
	case sets.Type:
		return sets.Empty(t).Value(), nil
	}
	return t.Call(factory)
}

// sibling returns a dict like self with the items of source.
func sibling(t *core.Thread, self, source core.Value) (core.Value, error) {
	return t.Call(self.Type().Value(), factoryOf(self), source)
}

func defaultDictCopy(t *core.Thread, args []core.Value) (core.Value, error) {
	return sibling(t, args[0], args[0])
}

func defaultDictUnion(t *core.Thread, a, b core.Value) (core.Value, error) {
	if a.Dict() == nil || b.Dict() == nil {
		return core.NotImplemented, nil
	}
	self := a
	if !a.Is(defaultDictType) {
		self = b
	}
	s := t.Script()
	result := s.Check(sibling(t, self, a))
	s.Method(core.DictType.Value(), "update", result, b)
	return s.Result(result)
}

func defaultDictRepr(t *core.Thread, self core.Value) (core.Value, error) {
	s, factory := t.Script(), factoryOf(self)
	items := s.Check(dicts.Repr(t, self))
	// The factory may be a method of the dict itself, whose repr shows the dict.
	shown := t.Text("...")
	if t.EnterRepr(factory) {
		shown = s.Check(core.TextResult(t.Repr(factory)))
		t.LeaveRepr()
	} else if factory.IsNone() {
		shown = factory
	}
	return s.Result(t.Text(self.Type().ShortName() + "(" + s.Text(shown) + ", " + s.Text(items) + ")"))
}

func defaultDictReduce(s *core.Script, args []core.Value) core.Value {
	t, arguments := s.T, s.T.NewTuple()
	if factory := factoryOf(args[0]); !factory.IsNone() {
		arguments = t.NewTuple(factory)
	}
	return t.NewTuple(args[0].Type().Value(), arguments, core.None, core.None, s.Check(t.Iter(s.Method(args[0], "items"))))
}

func defineDefaultdict() {
	defaultDictType.Define(&core.Spec{
		Doc:   "A dict that calls default_factory for the value of a key that it lacks.",
		Slots: core.Slots{Repr: defaultDictRepr, Binary: core.BinarySlots{core.Or: defaultDictUnion}},
		Methods: []core.Def{
			{Sig: "__init__(self, default_factory=None, other=?, /, **kwargs)", Fn: defaultDictInit},
			{Sig: "__missing__(self, key, /)", Fn: missing},
			{Sig: "__copy__(self)", Fn: defaultDictCopy},
			{Sig: "__reduce__(self)", Fn: core.Scripted(defaultDictReduce)},
			{Sig: "copy(self)", Fn: defaultDictCopy, Doc: "Return a new dict with the same factory and items."},
		},
		Getters: []core.Getter{core.Stored("default_factory", func(d *defaultDict) *core.Value { return &d.factory })},
	})
}
