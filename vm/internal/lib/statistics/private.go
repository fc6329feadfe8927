package statistics

import (
	"math/big"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/fractions"
)

// privateFuncs expose the exact arithmetic under the names that CPython's module has for it.
func privateFuncs() []core.Def {
	return []core.Def{
		def("_sum(data)", "Return the common type, the exact sum and the count.", func(s *core.Script, args []core.Value) core.Value {
			m := momentsOf(s, args[0])
			total := s.Call(fractions.Type.Value(), s.T.NewInt(&m.sum), s.T.NewInt(&m.unit))
			return s.T.NewTuple(m.class.Value(), m.special.Or(total), core.Int(m.count))
		}),
		def("_exact_ratio(x)", "Return a pair of ints, or (x, None) if x is not finite.", func(s *core.Script, args []core.Value) core.Value {
			if top, bottom := exactRatio(s, args[0]); top != nil {
				return s.T.NewTuple(s.T.NewInt(top), s.T.NewInt(bottom))
			}
			return s.T.NewTuple(args[0], core.None)
		}),
		def("_isfinite(x)", "Test that a number of any type is finite.", func(s *core.Script, args []core.Value) core.Value {
			top, _ := exactRatio(s, args[0])
			return core.Bool(top != nil)
		}),
		def("_coerce(T, S)", "Return the type that can stand for two.", func(s *core.Script, args []core.Value) core.Value {
			return coerce(s, classOf(s, args[0]), classOf(s, args[1])).Value()
		}),
		def("_convert(value, T)", "Convert a number to a type.", func(s *core.Script, args []core.Value) core.Value {
			m := moments{class: classOf(s, args[1])}
			if top, bottom := exactRatio(s, args[0]); top != nil {
				return m.convert(s, new(big.Rat).SetFrac(top, bottom))
			}
			return s.Call(args[1], args[0])
		}),
	}
}

func classOf(s *core.Script, v core.Value) *core.Type {
	if v.AsType() == nil {
		s.Raise(core.TypeError, "expected a class, not %s", v.TypeName())
		return core.IntType
	}
	return v.AsType()
}
