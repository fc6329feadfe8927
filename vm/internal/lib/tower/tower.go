// Package tower is the numbers module: the abstract classes of the numeric tower.
package tower

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A method is a built-in that a class made at run time can hold, and that may be abstract.
type method struct {
	core.Object
	fn       *core.Builtin
	abstract bool
}

var methodType = core.Declare[method]("numbers._method", core.ObjectType, 0)

// A body works out a method from self and its argument, which may be absent.
type body func(s *core.Script, self, other core.Value) core.Value

// A level is one class, which derives from the one before.
type level struct {
	name, doc string
	builtin   *core.Type // registered with it, unless nil
	abstract  string     // the names of the abstract methods and properties
	mixins    []mixin
}

type mixin struct {
	name string
	run  body
}

func unary(s *core.Script, op core.UnaryFunc, v core.Value) core.Value {
	if s.Err != nil {
		return core.None
	}
	return s.Check(op(s.T, v))
}

func plus(s *core.Script, self, _ core.Value) core.Value { return unary(s, (*core.Thread).Pos, self) }

func subtract(s *core.Script, a, b core.Value) core.Value {
	return s.Binary(core.Add, a, unary(s, (*core.Thread).Neg, b))
}

func divMod(s *core.Script, a, b core.Value) core.Value {
	return s.T.NewTuple(s.Binary(core.FloorDiv, a, b), s.Binary(core.Mod, a, b))
}

func always(n int) body {
	return func(*core.Script, core.Value, core.Value) core.Value { return core.Int(n) }
}

func toInt(s *core.Script, self, _ core.Value) core.Value { return s.Call(core.IntType.Value(), self) }

var levels = []level{
	{name: "Number", doc: "Any kind of number."},
	{
		"Complex", "A number with the operations of complex.", core.ComplexType,
		"__complex__ real imag __add__ __radd__ __neg__ __pos__ __mul__ __rmul__ __truediv__ __rtruediv__ " +
			"__pow__ __rpow__ __abs__ conjugate __eq__",
		[]mixin{
			{"__bool__", func(s *core.Script, self, _ core.Value) core.Value {
				return core.Bool(s.Test(self, core.Ne, core.Int(0)))
			}},
			{"__sub__", subtract},
			{"__rsub__", func(s *core.Script, self, other core.Value) core.Value {
				return s.Binary(core.Add, unary(s, (*core.Thread).Neg, self), other)
			}},
		},
	},
	{
		"Real", "A number with the operations of float.", core.FloatType,
		"__float__ __trunc__ __floor__ __ceil__ __round__ __floordiv__ __rfloordiv__ __mod__ __rmod__ __lt__ __le__",
		[]mixin{
			{"__divmod__", divMod},
			{"__rdivmod__", func(s *core.Script, self, other core.Value) core.Value { return divMod(s, other, self) }},
			{"__complex__", func(s *core.Script, self, _ core.Value) core.Value { return s.T.NewComplex(complex(s.Float(self), 0)) }},
			{"real", plus}, {"imag", always(0)}, {"conjugate", plus},
		},
	},
	{
		"Rational", "A ratio of integers, in lowest terms.", nil, "numerator denominator",
		[]mixin{{"__float__", func(s *core.Script, self, other core.Value) core.Value {
			return s.Binary(core.TrueDiv, toInt(s, s.Attr(self, "numerator"), other), toInt(s, s.Attr(self, "denominator"), other))
		}}},
	},
	{
		"Integral", "A number with the operations of int.", core.IntType,
		"__int__ __pow__ __lshift__ __rlshift__ __rshift__ __rrshift__ __and__ __rand__ __xor__ __rxor__ __or__ __ror__ __invert__",
		[]mixin{
			{"__index__", toInt},
			{"__float__", func(s *core.Script, self, other core.Value) core.Value {
				return core.Float(s.Float(toInt(s, self, other)))
			}},
			{"numerator", plus}, {"denominator", always(1)},
		},
	},
}

func notImplemented(s *core.Script, _, _ core.Value) core.Value {
	s.Fail(core.NotImplementedError.New())
	return core.None
}

func (m mixin) addTo(s *core.Script, attrs *core.Dict, abstract bool) {
	fn := core.NewBuiltin(core.Def{
		Sig: m.name + "(self, other=None, modulus=None, /)",
		Fn:  core.Scripted(func(s *core.Script, args []core.Value) core.Value { return m.run(s, args[0], args[1]) }),
	})
	attr := (&method{methodType.Header(), fn, abstract}).Value()
	if m.name[0] != '_' && m.name != "conjugate" {
		attr = s.Call(s.Import("builtins", "property"), attr)
	}
	attrs.SetStr(core.Intern(m.name), attr)
}

// Module is the numbers module.
var Module = &core.ModuleDef{
	Name: "numbers",
	Doc:  "Abstract base classes for numbers.",
	Init: func(t *core.Thread, m *core.Module) error {
		s, bases, all := t.Script(), t.NewTuple(), t.NewList(nil)
		for _, l := range levels {
			attrs := t.NewDict()
			attrs.SetStr(core.Intern("__module__"), t.Text("numbers"))
			attrs.SetStr(core.Intern("__doc__"), t.Text(l.doc))
			attrs.SetStr(core.Intern("__slots__"), t.NewTuple())
			attrs.SetStr(core.Intern("__hash__"), core.None)
			for name := range strings.FieldsSeq(l.abstract) {
				mixin{name, notImplemented}.addTo(s, attrs, true)
			}
			for _, mixin := range l.mixins {
				mixin.addTo(s, attrs, false)
			}
			class := s.Call(s.Import("abc", "ABCMeta"), t.Text(l.name), bases, attrs.Value())
			if l.builtin != nil {
				s.Method(class, "register", l.builtin.Value())
			}
			m.Set(t, l.name, class)
			all.Append(t, t.Text(l.name))
			bases = t.NewTuple(class)
		}
		m.Set(t, "__all__", all.Value())
		return s.Err
	},
}

func init() {
	methodType.Define(&core.Spec{
		Slots: core.Slots{
			Call: func(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
				return t.CallNamed(core.As[method](self).fn.Value(), args, names)
			},
			Get: func(t *core.Thread, self, instance, _ core.Value) (core.Value, error) {
				if instance.Absent() {
					return self, nil
				}
				return core.As[method](self).fn.Bind(t, instance), nil
			},
		},
		Getters: []core.Getter{
			core.Field("__isabstractmethod__", func(_ *core.Thread, m *method) core.Value { return core.Bool(m.abstract) }),
		},
	})
}
