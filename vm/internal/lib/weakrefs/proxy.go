package weakrefs

import (
	"github.com/pyc/pyc/vm/internal/core"
)

var (
	proxyType         = core.Plan("weakref.ProxyType", core.Struct[core.WeakRef], &core.ObjectType, 0)
	callableProxyType = core.Plan("weakref.CallableProxyType", core.Struct[core.WeakRef], &core.ObjectType, 0)
)

func newProxy(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[0].IsCallable() {
		return New(t, callableProxyType, args[0], args[1])
	}
	return New(t, proxyType, args[0], args[1])
}

// through calls operation with the referent of v, if that is a proxy, and otherwise with v.
func through[T any](v core.Value, operation func(core.Value) (T, error)) (T, error) {
	if typ := v.Type(); typ == proxyType || typ == callableProxyType {
		if v = referentOf(v); v.Absent() {
			return *new(T), core.ReferenceError.Errorf("weakly-referenced object no longer exists")
		}
	}
	return operation(v)
}

func unary(operation core.UnaryFunc) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		return through(self, func(v core.Value) (core.Value, error) { return operation(t, v) })
	}
}

func binary(operation core.BinaryFunc) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		return through(a, func(a core.Value) (core.Value, error) {
			return through(b, func(b core.Value) (core.Value, error) { return operation(t, a, b) })
		})
	}
}

func converted(typ *core.Type) core.UnaryFunc {
	return unary(func(t *core.Thread, v core.Value) (core.Value, error) { return t.Call(typ.Value(), v) })
}

func forwarded(method string) core.Def {
	return core.Def{Sig: method + "(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		return through(args[0], func(v core.Value) (core.Value, error) { return t.CallMethod(v, t.Intern(method)) })
	}}
}

func proxyNext(t *core.Thread, v core.Value) (core.Value, error) {
	if v.Type().Next == nil {
		return core.Value{}, core.TypeError.Errorf("Weakref proxy referenced a non-iterator '%s' object", v.TypeName())
	}
	return t.Next(v)
}

func proxySlots() core.Slots {
	slots := core.Slots{
		Repr: describe("weakproxy"), Hash: core.Unhashable,
		Str: converted(core.StrType), Int: converted(core.IntType), Float: converted(core.FloatType),
		Neg: unary((*core.Thread).Neg), Pos: unary((*core.Thread).Pos), Abs: unary((*core.Thread).Abs),
		Invert: unary((*core.Thread).Invert), Index: unary((*core.Thread).Index),
		Iter: unary((*core.Thread).Iter), Next: unary(proxyNext), GetItem: binary((*core.Thread).GetItem),
		Bool: func(t *core.Thread, self core.Value) (bool, error) { return through(self, t.Truth) },
		Len:  func(t *core.Thread, self core.Value) (int, error) { return through(self, t.Len) },
		Contains: func(t *core.Thread, self, item core.Value) (bool, error) {
			return through(self, func(v core.Value) (bool, error) { return t.Contains(v, item) })
		},
		Compare: func(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
			return binary(func(t *core.Thread, a, b core.Value) (core.Value, error) { return t.Compare(a, b, op) })(t, self, other)
		},
		GetAttr: func(t *core.Thread, self core.Value, name *core.Str) (core.Value, error) {
			return through(self, func(v core.Value) (core.Value, error) { return t.GetAttr(v, name) })
		},
		SetAttr: func(t *core.Thread, self core.Value, name *core.Str, value core.Value) error {
			_, err := through(self, func(v core.Value) (bool, error) { return true, t.SetAttr(v, name, value) })
			return err
		},
		SetItem: func(t *core.Thread, self, key, value core.Value) error {
			_, err := through(self, func(v core.Value) (bool, error) { return true, t.SetItem(v, key, value) })
			return err
		},
	}
	for op := range core.NumBinaryOps {
		slots.Binary[op] = binary(func(t *core.Thread, a, b core.Value) (core.Value, error) { return t.Binary(op, a, b) })
		slots.InPlace[op] = binary(func(t *core.Thread, a, b core.Value) (core.Value, error) { return t.InPlace(op, a, b) })
	}
	return slots
}

var setup = core.Once{Func: func() {
	defineRef()
	defineProxies()
}}

func defineProxies() {
	spec := &core.Spec{Slots: proxySlots(), Methods: []core.Def{forwarded("__bytes__"), forwarded("__reversed__")}}
	proxyType.Define(spec)
	callableProxyType.Define(spec, &core.Spec{Slots: core.Slots{
		Call: func(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
			return through(self, func(v core.Value) (core.Value, error) { return t.CallNamed(v, args, names) })
		},
	}})
}
