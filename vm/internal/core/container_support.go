package core

import "strings"

// LengthHint returns len(v), or else what __length_hint__ says, or else fallback.
func (t *Thread) LengthHint(v Value, fallback int) (int, error) {
	if length := v.Type().Len; length != nil {
		if n, err := length(t, v); !Raised(err, TypeError) {
			return n, err
		}
	}
	method, err := t.LookupSpecial(v, nameLengthHint)
	if method.Absent() {
		return fallback, err
	}
	hint, err := t.Call(method)
	switch {
	case hint == NotImplemented || Raised(err, TypeError):
		return fallback, nil
	case err != nil:
		return 0, err
	case !hint.has(isInt):
		return 0, TypeError.Errorf("__length_hint__ must be an integer, not %s", hint.TypeName())
	}
	n, err := t.ToInt(hint)
	if err == nil && n < 0 {
		err = ValueError.Errorf("__length_hint__() should return >= 0")
	}
	return n, err
}

// ItemsOf returns the items of an iterable, which the caller must neither
// change nor use after Python code has run. If v is not iterable, the
// TypeError has the given message.
func (t *Thread) ItemsOf(v Value, notIterable string) ([]Value, error) {
	if items, ok := v.Items(); ok {
		return items, nil
	}
	if typ := v.Type(); typ.class == nil && typ.AppendItems != nil {
		return t.Collect(v)
	}
	it, err := t.Iter(v)
	if Raised(err, TypeError) {
		err = TypeError.Errorf("%s", notIterable)
	}
	if err != nil {
		return nil, err
	}
	return t.Collect(it)
}

// Glimpse returns the items of a list, a tuple or another small built-in container. The caller
// must neither change them nor use them once it has passed t to anything else.
func (t *Thread) Glimpse(v Value) (items []Value, ok bool) {
	const most = 256
	typ := v.Type()
	if items, ok = v.Items(); ok || typ.class != nil || typ.AppendItems == nil {
		return items, ok
	}
	n, err := typ.Len(t, v)
	if err != nil || n > most {
		return nil, false
	}
	items = typ.AppendItems(t, v, t.push(n)[:0])
	t.pop(n)
	return items, true
}

// ReduceToRest returns the __reduce__ value of an iterator, given a copy to use up.
func (t *Thread) ReduceToRest(twin Value) (Value, error) {
	s := t.Script()
	rest := t.NewList(s.Collect(twin))
	return s.Result(t.NewTuple(s.Import("builtins", "iter"), t.NewTuple(rest.Value())))
}

// GetState returns v.__getstate__().
func (t *Thread) GetState(v Value) (Value, error) { return t.CallMethod(v, t.Intern("__getstate__")) }

// RefuseKeywords fails if a constructor of the built-in type got keyword
// arguments that no __init__ of the subclass cls will take.
func (typ *Type) RefuseKeywords(cls *Type, kwargs Value) error {
	if kwargs.Absent() || !cls.Inherits(typ, nameInit) {
		return nil
	}
	return TypeError.Errorf("%s() takes no keyword arguments", typ.ShortName())
}

// ValueSize is the number of bytes in a [Value], for [Thread.Reserve].
const ValueSize = valueSize

// SizeOf returns the __sizeof__ of an object that holds extra bytes beside its struct.
func SizeOf(v Value, extra int) (Value, error) { return Int(v.Type().size + extra), nil }

// BoolResult turns the result of [Thread.Contains] and its like into that of a built-in.
func BoolResult(b bool, err error) (Value, error) {
	if err != nil {
		return Value{}, err
	}
	return Bool(b), nil
}

// IntResult turns the result of [Thread.Len] and its like into that of a built-in.
func IntResult[T int | int64](n T, err error) (Value, error) {
	if err != nil {
		return Value{}, err
	}
	return Int64(int64(n)), nil
}

// Member defines a read-only attribute that shows a field of the struct T, or
// None while that is absent.
//
//go:noinline
func Member[T any](name string, get func(self *T) Value) Getter {
	return Getter{
		Name: name,
		Get:  func(_ *Thread, self Value) (Value, error) { return get(As[T](self)).Or(None), nil },
		Set:  ReadOnly,
	}
}

// ReadOnly is the Set of a [Getter] for what CPython keeps in a read-only field.
func ReadOnly(*Thread, Value, Value) error { return AttributeError.Errorf("readonly attribute") }

// ValidHash returns hash, unless that is -1, which no object has.
func ValidHash(hash int64) int64 {
	if hash == -1 {
		return -2
	}
	return hash
}

// Shared returns one of the functions or types that a module defines.
func (def *ModuleDef) Shared(name string) Value {
	def.once.Do(def.share)
	return def.shared.GetStr(Intern(name))
}

// Export adds the public functions and types of an accelerator to the module
// that it serves, and lists the public names of that.
func (def *ModuleDef) Export(t *Thread, m *Module) error {
	def.once.Do(def.share)
	for name, value := range def.shared.All() {
		if isPublic(name) {
			m.Dict(t).SetStr(name.Str(), value)
		}
	}
	m.ListPublicNames(t)
	return nil
}

func isPublic(name Value) bool { return !strings.HasPrefix(name.Str().s, "_") }

// ListPublicNames sets __all__ to the names in the module that do not start with an underscore.
func (m *Module) ListPublicNames(t *Thread) {
	all := t.NewList(nil)
	for name := range m.Dict(t).All() {
		if isPublic(name) {
			all.Append(t, name)
		}
	}
	m.Dict(t).SetStr(nameAll, all.Value())
}

// BindAsMethod is the Get slot of a callable that binds as a function does.
func BindAsMethod(t *Thread, self, instance, _ Value) (Value, error) {
	if !instance.Given() {
		return self, nil
	}
	return t.NewMethod(self, instance), nil
}

// CallerModule returns the __name__ in the globals of the frame at a depth, or an absent value.
func (t *Thread) CallerModule(depth int) Value {
	if frame := t.Frame(depth); frame != nil {
		return frame.Globals().GetStr(nameName)
	}
	return Value{}
}

// WithContext makes e read as if it was raised while context was handled, and returns e.
func (e *Exception) WithContext(context *Exception) error {
	e.Context, e.raising = context, true
	return e
}

// IsComparedByIdentity reports whether a == b is known to be "a is b".
func IsComparedByIdentity(a, b Value) bool {
	return a.isOnlyItself() && (b.isOnlyItself() || b.isAtom()) || a.isAtom() && b.isOnlyItself()
}
