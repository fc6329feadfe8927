// Package contextvars is the contextvars module and its accelerator, _contextvars.
package contextvars

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

var setup = core.Once{Func: func() {
	missing = new(missingType.Header()).Value()
	defineContext()
	defineVariable()
}}

const doc = "Variables whose values belong to a thread or an asynchronous task."

// Native defines the _contextvars module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_contextvars",
		Setup: setup.Do,
		Doc:   doc,
		Funcs: []core.Def{{
			Sig: "copy_context()", Doc: "Return a copy of the current context.",
			Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) { return Copy(t), nil },
		}},
		Types: []*core.Type{contextType, variableType, tokenType},
	}
}

// Module defines the contextvars module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "contextvars", Setup: setup.Do, Doc: doc, Init: func(t *core.Thread, m *core.Module) error {
		s := t.Script()
		s.Method(s.Import("_collections_abc", "Mapping"), "register", contextType.Value())
		s.Fail(t.Library.Module("_contextvars").Export(t, m))
		return s.Err
	}}
}

type variable struct {
	core.Object
	name     core.Value
	fallback core.Value // may be absent
}

// A token undoes one set.
type token struct {
	core.Object
	context  *context
	variable core.Value
	old      core.Value // absent if there was no value
	used     bool
}

var (
	variableType = core.Plan("_contextvars.ContextVar", core.Struct[variable], &core.ObjectType, 0)
	tokenType    = core.Plan("_contextvars.Token", core.Struct[token], &core.ObjectType, 0)
	missingType  = core.Plan("Token.MISSING", core.Struct[core.Object], &core.ObjectType, 0)

	missing core.Value // made by setup
)

func newVariable(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[1].Str() == nil {
		return core.Value{}, core.TypeError.Errorf("context variable name must be a str")
	}
	if _, err := t.Hash(args[1]); err != nil {
		return core.Value{}, err
	}
	v := core.New[variable](t, variableType)
	v.name, v.fallback = args[1], args[2]
	return v.Value(), nil
}

func get(t *core.Thread, args []core.Value) (core.Value, error) {
	value, err := current(t).values.Get(t, args[0])
	if err != nil {
		return core.Value{}, err
	}
	if value = value.Or(args[1]).Or(core.As[variable](args[0]).fallback); value.Absent() {
		return core.Value{}, core.LookupError.New(args[0])
	}
	return value, nil
}

func set(s *core.Script, args []core.Value) core.Value {
	k := core.New[token](s.T, tokenType)
	k.context, k.variable = current(s.T), args[0]
	k.old = s.Check(k.context.values.Get(s.T, k.variable))
	s.Fail(k.context.assign(s.T, k.variable, args[1]))
	return k.Value()
}

func reset(s *core.Script, args []core.Value) core.Value {
	switch k := core.As[token](args[1]); {
	case k == nil:
		s.Raise(core.TypeError, "expected an instance of Token, got %s", args[1])
	case k.used:
		s.Raise(core.RuntimeError, "%s has already been used once", args[1])
	case k.variable != args[0]:
		s.Raise(core.ValueError, "%s was created by a different ContextVar", args[1])
	case k.context != current(s.T):
		s.Raise(core.ValueError, "%s was created in a different Context", args[1])
	default:
		k.used = true
		s.Fail(k.context.assign(s.T, k.variable, k.old))
	}
	return core.None
}

func variableRepr(t *core.Thread, self core.Value) (core.Value, error) {
	v := core.As[variable](self)
	if v.fallback.Absent() {
		return t.Sprintf("<ContextVar name=%s at %#x>", v.name, self.ID())
	}
	return t.Sprintf("<ContextVar name=%s default=%s at %#x>", v.name, v.fallback, self.ID())
}

func tokenRepr(t *core.Thread, self core.Value) (core.Value, error) {
	k, used := core.As[token](self), ""
	if k.used {
		used = " used"
	}
	return t.Sprintf("<Token%s var=%s at %#x>", used, k.variable, self.ID())
}

func defineVariable() {
	variableType.Define(&core.Spec{
		Doc:   "A variable that has a value of its own in each context.",
		Slots: core.Slots{Repr: variableRepr},
		Methods: []core.Def{
			{Sig: "__new__(cls, name, /, *, default=?)", Fn: newVariable},
			{Sig: "get(self, default=?, /)", Fn: get, Doc: "Return the value in the current context, or else a default."},
			{Sig: "set(self, value, /)", Fn: core.Scripted(set), Doc: "Set the value, and return a token for reset."},
			{Sig: "reset(self, token, /)", Fn: core.Scripted(reset), Doc: "Undo the set that returned token."},
			generics.ClassGetItem,
		},
		Getters: []core.Getter{core.Member("name", func(v *variable) core.Value { return v.name })},
	})
	tokenType.Define(&core.Spec{
		Doc:   "What ContextVar.set returns, and ContextVar.reset takes.",
		Slots: core.Slots{Repr: tokenRepr, Hash: core.Unhashable},
		Methods: []core.Def{generics.ClassGetItem, {
			Sig: "__new__(cls, *args, **kwargs)",
			Fn: func(*core.Thread, []core.Value) (core.Value, error) {
				return core.Value{}, core.RuntimeError.Errorf("Tokens can only be created by ContextVars")
			},
		}},
		Getters: []core.Getter{
			core.Member("var", func(k *token) core.Value { return k.variable }),
			core.Member("old_value", func(k *token) core.Value { return k.old.Or(missing) }),
		},
		Attrs: func(dict *core.Dict) { dict.SetStr(core.Intern("MISSING"), missing) },
	})
	missingType.Define(&core.Spec{Slots: core.Slots{
		Repr: func(t *core.Thread, _ core.Value) (core.Value, error) { return t.Text("<Token.MISSING>"), nil },
	}})
}

// Bound returns the value of a variable in the current context. It is absent if there is none.
func Bound(t *core.Thread, variable core.Value) core.Value {
	const few = 4 // comparing so many is quicker than hashing
	c := core.As[context](t.Context)
	if c == nil || variable.Absent() {
		return core.Value{}
	}
	entries := c.values.Entries()
	for i := range min(len(entries), few) {
		if entries[i].Key == variable {
			return entries[i].Value
		}
	}
	value, _ := c.values.Get(t, variable) // variables hash and compare by identity, which cannot fail
	return value
}
