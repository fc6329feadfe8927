// Package exceptions defines the behaviour of BaseException and its built-in
// subclasses, and what "except*" does with groups.
package exceptions

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

var nameNotes = core.Intern("__notes__")

const (
	newSig  = "__new__(cls, /, *args, **kwargs)"
	initSig = "__init__(self, /, *args, **kwargs)"
)

func newException(t *core.Thread, args []core.Value) (core.Value, error) {
	exc := core.New[core.Exception](t, args[0].AsType())
	setArgs(t, exc, args[2:])
	return exc.Value(), nil
}

// setArgs keeps the tuple that __new__ made if __init__ gets the same arguments.
func setArgs(t *core.Thread, exc *core.Exception, args []core.Value) {
	if !slices.Equal(exc.Arguments(), args) {
		exc.Args = t.NewTuple(args...).Tuple()
	}
}

// initializer returns an __init__ that stores args, and each keyword in the
// field of that name. Then, unless it is nil, it calls finish.
func initializer(finish func(t *core.Thread, exc *core.Exception, args []core.Value) error, keywords ...string) core.Def {
	return core.Def{Sig: initSig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		exc := args[0].Exception()
		if err := setKeywords(exc, args[1].Dict(), keywords); err != nil {
			return core.Value{}, err
		}
		if setArgs(t, exc, args[2:]); finish == nil {
			return core.None, nil
		}
		return core.Done(finish(t, exc, args[2:]))
	}}
}

func setKeywords(exc *core.Exception, given *core.Dict, allowed []string) error {
	for _, field := range allowed {
		exc.SetField(field, core.Value{})
	}
	if given == nil {
		return nil
	}
	if allowed == nil {
		return core.TypeError.Errorf("%s() takes no keyword arguments", exc.Type().Name)
	}
	for name, value := range given.All() {
		if !slices.Contains(allowed, name.Str().String()) {
			owner := exc.Type()
			for owner.Base != core.ExceptionType {
				owner = owner.Base
			}
			return core.TypeError.Errorf("%s() got an unexpected keyword argument '%s'", owner.Name, name.Str())
		}
		exc.SetField(name.Str().String(), value)
	}
	return nil
}

func argsOf(exc *core.Exception) core.Value {
	if exc.Args == nil {
		return core.EmptyTuple.Value()
	}
	return exc.Args.Value()
}

func baseStr(t *core.Thread, self core.Value) (core.Value, error) {
	switch args := self.Exception().Arguments(); len(args) {
	case 0:
		return core.EmptyStr, nil
	case 1:
		return core.TextResult(t.Str(args[0]))
	}
	return core.TextResult(t.Str(argsOf(self.Exception())))
}

func baseRepr(t *core.Thread, self core.Value) (core.Value, error) {
	exc := self.Exception()
	if args := exc.Arguments(); len(args) == 1 {
		return t.Sprintf("%s(%s)", exc.Type().ShortName(), args[0])
	}
	return t.Sprintf("%s%s", exc.Type().ShortName(), argsOf(exc))
}

// reduce returns the __reduce__ value for args. The state holds the __dict__ and some fields.
func reduce(t *core.Thread, self, args core.Value, fields ...string) core.Value {
	state := t.DictOf(self).Copy(t)
	for _, field := range fields {
		if value := self.Exception().Field(field); !value.Absent() {
			state.SetStr(t.Intern(field), value)
		}
	}
	if state.Len() == 0 {
		return t.NewTuple(self.Type().Value(), args)
	}
	return t.NewTuple(self.Type().Value(), args, state.Value())
}

func reducer(fields ...string) core.Def {
	return core.Def{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		return reduce(t, args[0], argsOf(args[0].Exception()), fields...), nil
	}}
}

func setState(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[1].IsNone() {
		return core.None, nil
	}
	if args[1].Dict() == nil {
		return core.Value{}, core.TypeError.Errorf("state is not a dictionary")
	}
	for key, value := range args[1].Dict().Copy(t).All() {
		name, err := core.AttrName(key)
		if err == nil {
			err = t.SetAttr(args[0], name, value)
		}
		if err != nil {
			return core.Value{}, err
		}
	}
	return core.None, nil
}

func addNote(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[1].Str() == nil {
		return core.Value{}, core.TypeError.Errorf("note must be a str, not '%s'", args[1].TypeName())
	}
	notes, err := t.LookupAttr(args[0], nameNotes)
	switch {
	case err != nil:
		return core.Value{}, err
	case notes.Absent():
		return core.Done(t.SetAttr(args[0], nameNotes, t.NewList([]core.Value{args[1]}).Value()))
	case notes.List() == nil:
		return core.Value{}, core.TypeError.Errorf("Cannot add note: __notes__ is not a list")
	}
	notes.List().Append(t, args[1])
	return core.None, nil
}

func replaceArgs(t *core.Thread, exc *core.Exception, value core.Value) error {
	items, err := t.Collect(value)
	if err == nil {
		exc.Args = t.NewTuple(items...).Tuple()
	}
	return err
}

func setTraceback(_ *core.Thread, exc *core.Exception, value core.Value) error {
	tb := core.As[core.Traceback](value)
	if tb == nil && !value.IsNone() {
		return core.TypeError.Errorf("__traceback__ must be a traceback or None")
	}
	exc.Traceback = tb
	return nil
}

func setLink(link **core.Exception, value core.Value, role string) error {
	if value.Exception() == nil && !value.IsNone() {
		return core.TypeError.Errorf("exception %s must be None or derive from BaseException", role)
	}
	*link = value.Exception()
	return nil
}

func setContext(_ *core.Thread, exc *core.Exception, value core.Value) error {
	return setLink(&exc.Context, value, "context")
}

func setCause(_ *core.Thread, exc *core.Exception, value core.Value) error {
	err := setLink(&exc.Cause, value, "cause")
	exc.SuppressContext = exc.SuppressContext || err == nil
	return err
}

func setSuppressContext(_ *core.Thread, exc *core.Exception, value core.Value) error {
	if !value.IsBool() {
		return core.TypeError.Errorf("attribute value type must be bool")
	}
	exc.SuppressContext = value.Bool()
	return nil
}

// permanent defines an attribute that can be set but not deleted.
func permanent(name string, get func(*core.Exception) core.Value,
	set func(*core.Thread, *core.Exception, core.Value) error,
) core.Getter {
	return core.Getter{
		Name: name,
		Get:  func(_ *core.Thread, self core.Value) (core.Value, error) { return get(self.Exception()), nil },
		Set: func(t *core.Thread, self, value core.Value) error {
			if value.Absent() {
				return core.TypeError.Errorf("%s may not be deleted", name)
			}
			return set(t, self.Exception(), value)
		},
	}
}

func init() { core.BeforeFirstInterp(defineBase) }

func defineBase() {
	core.BaseException.Define(&core.Spec{
		Doc:   "Common base class for all exceptions",
		Slots: core.Slots{Str: baseStr, Repr: baseRepr},
		Methods: []core.Def{
			{Sig: newSig, Fn: newException},
			initializer(nil),
			reducer(),
			{Sig: "__setstate__(self, state, /)", Fn: setState},
			{Sig: "add_note(self, note, /)", Fn: addNote, Doc: "Add a line that tracebacks show after the message."},
			{Sig: "with_traceback(self, tb, /)", Doc: "Set __traceback__, and return the exception.",
				Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
					return args[0], setTraceback(t, args[0].Exception(), args[1])
				}},
		},
		Getters: []core.Getter{
			permanent("args", argsOf, replaceArgs),
			permanent("__traceback__", func(e *core.Exception) core.Value { return core.OrNone(e.Traceback) }, setTraceback),
			permanent("__context__", func(e *core.Exception) core.Value { return core.OrNone(e.Context) }, setContext),
			permanent("__cause__", func(e *core.Exception) core.Value { return core.OrNone(e.Cause) }, setCause),
			permanent("__suppress_context__",
				func(e *core.Exception) core.Value { return core.Bool(e.SuppressContext) }, setSuppressContext),
		},
	})
}
