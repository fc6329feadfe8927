// Package operator is the operator module and its accelerator, _operator.
package operator

import (
	"crypto/subtle"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

var setup = core.Once{Func: defineGetters}

const doc = "The operators of Python as functions."

// Native defines the _operator module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_operator",
		Setup: setup.Do,
		Doc:   doc,
		Funcs: slices.Concat(operators(), functions()),
		Types: []*core.Type{attrGetterType, itemGetterType, methodCallerType},
	}
}

// Module defines the operator module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "operator", Setup: setup.Do, Doc: doc, Init: func(t *core.Thread, m *core.Module) error {
		if err := t.Library.Module("_operator").Export(t, m); err != nil {
			return err
		}
		// Those that stand for a special method also go by its name.
		dict := m.Dict(t)
		for _, def := range slices.Concat(operators(), functions()[:specialFunctions]) {
			name, _, _ := strings.Cut(def.Sig, "(")
			m.Set(t, "__"+strings.TrimSuffix(name, "_")+"__", dict.GetStr(t.Intern(name)))
		}
		return nil
	}}
}

func operators() (defs []core.Def) {
	for op, name := range [...]string{
		core.Add: "add", core.And: "and_", core.FloorDiv: "floordiv", core.LShift: "lshift", core.MatMul: "matmul",
		core.Mul: "mul", core.Mod: "mod", core.Or: "or_", core.Pow: "pow", core.RShift: "rshift", core.Sub: "sub",
		core.TrueDiv: "truediv", core.Xor: "xor",
	} {
		op := core.BinaryOp(op)
		defs = append(defs, core.Def{
			Sig: name + "(a, b, /)", Doc: "Same as a " + op.String() + " b.",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return t.Binary(op, args[0], args[1]) },
		}, core.Def{
			Sig: "i" + strings.TrimSuffix(name, "_") + "(a, b, /)", Doc: "Same as a " + op.String() + "= b.",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return t.InPlace(op, args[0], args[1]) },
		})
	}
	for op, name := range [...]string{core.Lt: "lt", core.Le: "le", core.Eq: "eq", core.Ne: "ne", core.Gt: "gt", core.Ge: "ge"} {
		op := core.CompareOp(op)
		defs = append(defs, core.Def{
			Sig: name + "(a, b, /)", Doc: "Same as a " + op.String() + " b.",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return t.Compare(args[0], args[1], op) },
		})
	}
	return defs
}

// specialFunctions is how many of the first functions stand for a special method.
const specialFunctions = 14

func functions() []core.Def {
	return []core.Def{
		unary("abs", "abs(a)", (*core.Thread).Abs),
		unary("index", "a.__index__()", (*core.Thread).Index),
		unary("inv", "~a", (*core.Thread).Invert),
		unary("invert", "~a", (*core.Thread).Invert),
		unary("neg", "-a", (*core.Thread).Neg),
		unary("pos", "+a", (*core.Thread).Pos),
		unary("not_", "not a", func(t *core.Thread, a core.Value) (core.Value, error) {
			truth, err := t.Truth(a)
			return core.BoolResult(!truth, err)
		}),
		binary("concat", "a + b, for sequences", concat((*core.Thread).Binary)),
		binary("iconcat", "a += b, for sequences", concat((*core.Thread).InPlace)),
		binary("contains", "b in a", func(t *core.Thread, a, b core.Value) (core.Value, error) {
			return core.BoolResult(t.Contains(a, b))
		}),
		binary("getitem", "a[b]", (*core.Thread).GetItem),
		binary("delitem", "del a[b]", func(t *core.Thread, a, b core.Value) (core.Value, error) {
			return core.Done(t.SetItem(a, b, core.Value{}))
		}),
		{Sig: "setitem(a, b, c, /)", Doc: "Same as a[b] = c.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return core.Done(t.SetItem(args[0], args[1], args[2]))
		}},
		{
			Sig: "call(obj, /, *args, **kwargs)", Doc: "Same as obj(*args, **kwargs).",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.CallDict(args[0], args[2:], args[1].Dict())
			},
		},

		unary("truth", "bool(a)", func(t *core.Thread, a core.Value) (core.Value, error) { return core.BoolResult(t.Truth(a)) }),
		binary("is_", "a is b", func(_ *core.Thread, a, b core.Value) (core.Value, error) { return core.Bool(a == b), nil }),
		binary("is_not", "a is not b", func(_ *core.Thread, a, b core.Value) (core.Value, error) { return core.Bool(a != b), nil }),
		binary("countOf", "list(a).count(b)", countOf),
		binary("indexOf", "list(a).index(b)", indexOf),
		binary("_compare_digest", "a == b, in a time that does not depend on the contents", CompareDigest),
		{
			Sig: "length_hint(obj, default: int = 0, /)", Doc: "Return the length of obj, or an estimate, or else default.",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.IntResult(t.LengthHint(args[0], args[1].Int()))
			},
		},
	}
}

//go:noinline
func unary(name, meaning string, fn core.UnaryFunc) core.Def {
	return core.Def{
		Sig: name + "(a, /)", Doc: "Same as " + meaning + ".",
		Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return fn(t, args[0]) },
	}
}

//go:noinline
func binary(name, meaning string, fn core.BinaryFunc) core.Def {
	return core.Def{
		Sig: name + "(a, b, /)", Doc: "Same as " + meaning + ".",
		Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return fn(t, args[0], args[1]) },
	}
}

func concat(apply func(t *core.Thread, op core.BinaryOp, a, b core.Value) (core.Value, error)) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		if a.Type().Concat == nil && !(a.IsSequence() && b.IsSequence()) {
			return core.Value{}, core.TypeError.Errorf("'%s' object can't be concatenated", a.TypeName())
		}
		return apply(t, core.Add, a, b)
	}
}

// search calls found with the position of each item that equals want, until it returns false.
func search(t *core.Thread, iterable, want core.Value, found func(i int) bool) error {
	it, err := t.Iter(iterable)
	if core.Raised(err, core.TypeError) {
		return core.TypeError.Errorf("argument of type '%s' is not iterable", iterable.TypeName())
	}
	for i := 0; err == nil; i++ {
		var item core.Value
		if item, err = t.Next(it); item.Absent() {
			break
		}
		var equal bool
		if equal, err = t.Equal(item, want); equal && !found(i) {
			break
		}
	}
	return err
}

func countOf(t *core.Thread, iterable, want core.Value) (core.Value, error) {
	n := 0
	err := search(t, iterable, want, func(int) bool { n++; return true })
	return core.IntResult(n, err)
}

func indexOf(t *core.Thread, iterable, want core.Value) (core.Value, error) {
	at := -1
	err := search(t, iterable, want, func(i int) bool { at = i; return false })
	if at < 0 && err == nil {
		err = core.ValueError.Errorf("sequence.index(x): x not in sequence")
	}
	return core.IntResult(at, err)
}

// CompareDigest is hmac.compare_digest.
func CompareDigest(t *core.Thread, a, b core.Value) (core.Value, error) {
	if x, y := a.Str(), b.Str(); x != nil && y != nil {
		if !x.IsASCII() || !y.IsASCII() {
			return core.Value{}, core.TypeError.Errorf("comparing strings with non-ASCII characters is not supported")
		}
		a, b = t.NewBytes(x.String()), t.NewBytes(y.String())
	}
	if a.Type().Buffer == nil && b.Type().Buffer == nil {
		return core.Value{}, core.TypeError.Errorf("unsupported operand types(s) or combination of types: '%s' and '%s'",
			a.TypeName(), b.TypeName())
	}
	x, err := t.Buffer(a)
	if err != nil {
		return core.Value{}, err
	}
	y, err := t.Buffer(b)
	return core.BoolResult(subtle.ConstantTimeCompare(x, y) == 1, err)
}
