package random

import (
	"math/big"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

func systemBits(s *core.Script, count int) core.Value {
	if count < 0 {
		return s.Raise(core.ValueError, "number of bits must be non-negative")
	}
	size := count/8 + 1
	n := new(big.Int).SetBytes(osconv.RandomBytes(s, size))
	return s.T.NewInt(n.Rsh(n, uint(8*size-count)))
}

func noState(*core.Thread, []core.Value) (core.Value, error) {
	return core.Value{}, core.NotImplementedError.Errorf("System entropy source does not have state.")
}

func defineSystem() {
	systemType.Define(&core.Spec{
		Doc: "A generator that draws on the operating system, and cannot be seeded.",
		Methods: []core.Def{
			{Sig: "seed(self, *args, **kwds)", Fn: func(*core.Thread, []core.Value) (core.Value, error) { return core.None, nil }},
			{Sig: "getstate(self, *args, **kwds)", Fn: noState},
			{Sig: "setstate(self, *args, **kwds)", Fn: noState},
			osconv.Func("getrandbits(self, k: int)", func(c *osconv.Call) core.Value { return systemBits(c.Script, c.N(1)) }),
			osconv.Func("random(self)", func(c *osconv.Call) core.Value { return core.Float(c.Float(systemBits(c.Script, 53)) * 0x1p-53) }),
			osconv.Func("randbytes(self, n: int)", func(c *osconv.Call) core.Value { return c.T.TakeBytes(osconv.RandomBytes(c.Script, c.N(1))) }),
		},
	})
}
