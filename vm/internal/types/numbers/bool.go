package numbers

import "github.com/pyc/pyc/vm/internal/core"

var boolNames = [2]*core.Str{core.Intern("False"), core.Intern("True")}

// boolSlot makes a bitwise operator of int give a bool for two bools.
//
//go:noinline
func boolSlot(op core.BinaryOp) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		result, err := intOperators[op](t, a, b)
		if a.IsBool() && b.IsBool() {
			result = core.Bool(result.Int() != 0)
		}
		return result, err
	}
}

func boolInvert(t *core.Thread, self core.Value) (core.Value, error) {
	err := t.Warn(core.DeprecationWarning, "Bitwise inversion '~' on bool is deprecated and will be removed in "+
		"Python 3.16. This returns the bitwise inversion of the underlying int object and is usually not what you "+
		"expect from negating a bool. Use the 'not' operator for boolean negation or ~int(x) if you really want "+
		"the bitwise inversion of the underlying int.")
	if err != nil {
		return core.Value{}, err
	}
	return intInvert(t, self)
}

func init() { core.BeforeFirstInterp(defineBool) }

func defineBool() {
	core.BoolType.Define(&core.Spec{
		Doc: "The truth of an object: True or False, which are also the integers 1 and 0.",
		Slots: core.Slots{
			Repr:   func(_ *core.Thread, self core.Value) (core.Value, error) { return boolNames[self.Int()].Value(), nil },
			Invert: boolInvert,
			Binary: core.BinarySlots{core.And: boolSlot(core.And), core.Or: boolSlot(core.Or), core.Xor: boolSlot(core.Xor)},
		},
		Methods: []core.Def{{
			Sig: "__new__(cls, object: bool = False, /)",
			Fn:  func(_ *core.Thread, args []core.Value) (core.Value, error) { return args[1], nil },
		}},
	})
}
