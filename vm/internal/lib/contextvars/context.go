package contextvars

import "github.com/pyc/pyc/vm/internal/core"

// A context maps variables to values. asyncio copies one for each callback and
// seldom changes it, so copies share their dict until one of them does.
type context struct {
	core.Object
	values  *core.Dict
	shared  bool
	entered bool
}

var contextType = core.Plan("_contextvars.Context", core.Struct[context], &core.ObjectType, core.WeakRefs|core.MatchMapping)

func emptyContext(t *core.Thread) *context {
	c := core.New[context](t, contextType)
	c.values = t.NewDict()
	return c
}

func current(t *core.Thread) *context {
	if t.Context.Absent() {
		t.Context = emptyContext(t).Value()
	}
	return core.As[context](t.Context)
}

// snapshot returns the values in a dict that will not change.
func (c *context) snapshot() *core.Dict {
	c.shared = true
	return c.values
}

func (c *context) copy(t *core.Thread) core.Value {
	twin := core.New[context](t, contextType)
	twin.values, twin.shared = c.snapshot(), true
	return twin.Value()
}

// Copy returns a copy of the current context.
func Copy(t *core.Thread) core.Value {
	setup.Do()
	return current(t).copy(t)
}

// assign sets a variable, or unsets it if value is absent.
func (c *context) assign(t *core.Thread, variable, value core.Value) error {
	if c.shared {
		c.values, c.shared = c.values.Copy(t), false
	}
	return t.SetItem(c.values.Value(), variable, value)
}

func lookup(t *core.Thread, self, key core.Value) (core.Value, error) {
	if key.Type() != variableType {
		return core.Value{}, t.Errorf(core.TypeError, "a ContextVar key was expected, got %s", key)
	}
	return core.As[context](self).values.Get(t, key)
}

func newContext(t *core.Thread, args []core.Value) (core.Value, error) {
	if len(args) > 2 || !args[1].Absent() {
		return core.Value{}, core.TypeError.Errorf("Context() does not accept any arguments")
	}
	return emptyContext(t).Value(), nil
}

func run(t *core.Thread, args []core.Value) (core.Value, error) {
	c, outer := core.As[context](args[0]), t.Context
	switch {
	case len(args) == 2:
		return core.Value{}, core.TypeError.Errorf("run() missing 1 required positional argument")
	case c.entered:
		return core.Value{}, t.Errorf(core.RuntimeError, "cannot enter context: %s is already entered", args[0])
	}
	t.Keep(outer.Or(core.None))
	defer t.Release()
	t.Context, c.entered = args[0], true
	result, err := t.CallDict(args[2], args[3:], args[1].Dict())
	t.Context, c.entered = outer, false
	return result, err
}

func view(name string) core.Def {
	return core.Def{
		Sig: name + "(self)", Doc: "Return the " + name + " as they are now.",
		Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return t.CallMethod(core.As[context](args[0]).snapshot().Value(), t.Intern(name))
		},
	}
}

func defineContext() {
	contextType.Define(&core.Spec{
		Doc: "A mapping from context variables to their values.",
		Slots: core.Slots{
			Hash: core.Unhashable,
			Len:  func(_ *core.Thread, self core.Value) (int, error) { return core.As[context](self).values.Len(), nil },
			Iter: func(t *core.Thread, self core.Value) (core.Value, error) {
				return t.Iter(core.As[context](self).snapshot().Value())
			},
			Contains: func(t *core.Thread, self, key core.Value) (bool, error) {
				value, err := lookup(t, self, key)
				return !value.Absent(), err
			},
			GetItem: func(t *core.Thread, self, key core.Value) (core.Value, error) {
				value, err := lookup(t, self, key)
				if value.Absent() && err == nil {
					err = core.KeyError.New(key)
				}
				return value, err
			},
			Compare: func(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
				if other.Type() != contextType || !op.IsEquality() {
					return core.NotImplemented, nil
				}
				return t.Compare(core.As[context](self).snapshot().Value(), core.As[context](other).snapshot().Value(), op)
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: newContext},
			{Sig: "run(self, *args, **kwargs)", Fn: run, Doc: "Call a function, with this as the current context."},
			{
				Sig: "copy(self)", Doc: "Return a context with the same values.",
				Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
					return core.As[context](args[0]).copy(t), nil
				},
			},
			{
				Sig: "get(self, key, default=None, /)", Doc: "Return the value of a variable, or else default.",
				Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
					return s.Check(lookup(s.T, args[0], args[1])).Or(args[2])
				}),
			},
			view("items"), view("keys"), view("values"),
		},
	})
}
