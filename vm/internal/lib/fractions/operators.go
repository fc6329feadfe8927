package fractions

import (
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

// Sums and products cancel common factors early, which keeps the gcds small
// (Knuth, The Art of Computer Programming, 4.5.1).

func (c *calc) sum(x ratio, op core.BinaryOp, y ratio) ratio {
	shared := c.gcd(x.bottom, y.bottom)
	xOnly := c.div(x.bottom, shared)
	top := c.do(c.mul(x.top, c.div(y.bottom, shared)), op, c.mul(y.top, xOnly))
	g := c.gcd(top, shared)
	return ratio{c.div(top, g), c.mul(xOnly, c.div(y.bottom, g))}
}

func (c *calc) product(x, y ratio) ratio {
	g, h := c.gcd(x.top, y.bottom), c.gcd(y.top, x.bottom)
	return ratio{c.mul(c.div(x.top, g), c.div(y.top, h)), c.mul(c.div(x.bottom, h), c.div(y.bottom, g))}
}

// inverse returns 1/r. The dividend is for the error.
func (c *calc) inverse(r ratio, dividend core.Value) ratio {
	if numbers.Sign(r.top) < 0 {
		return ratio{c.neg(r.bottom), c.neg(r.top)}
	}
	if r.top == core.Int(0) {
		return c.reduce(dividend, core.Int(0))
	}
	return ratio{r.bottom, r.top}
}

func (c *calc) apply(x ratio, op core.BinaryOp, y ratio) core.Value {
	switch op {
	case core.Add, core.Sub:
		return c.fraction(c.sum(x, op, y))
	case core.Mul:
		return c.fraction(c.product(x, y))
	case core.TrueDiv:
		return c.fraction(c.product(x, c.inverse(y, y.bottom)))
	case core.FloorDiv:
		return c.div(c.mul(x.top, y.bottom), c.mul(x.bottom, y.top))
	case core.Mod:
		return c.fraction(c.reduce(c.do(c.mul(x.top, y.bottom), core.Mod, c.mul(x.bottom, y.top)), c.mul(x.bottom, y.bottom)))
	case core.DivMod:
		return c.T.NewTuple(c.apply(x, core.FloorDiv, y), c.apply(x, core.Mod, y))
	}
	if y.bottom != core.Int(1) {
		return c.Binary(core.Pow, toFloat(c, x), toFloat(c, y))
	}
	if numbers.Sign(y.top) < 0 {
		x, y.top = c.inverse(x, core.Int(1)), c.neg(y.top)
	}
	return c.fraction(ratio{c.do(x.top, core.Pow, y.top), c.do(x.bottom, core.Pow, y.top)})
}

// forward is self op other, where other must be a built-in number or a Fraction.
func (c *calc) forward(self ratio, op core.BinaryOp, other core.Value) core.Value {
	y, ok := plainRatio(other)
	if !ok && op == core.Pow {
		y, ok = c.rational(other)
	}
	switch {
	case ok:
		return c.apply(self, op, y)
	case other.Is(core.FloatType) || other.Is(core.ComplexType) && takesComplex(op):
		return c.Binary(op, toFloat(c, self), other)
	}
	return core.NotImplemented
}

func takesComplex(op core.BinaryOp) bool {
	return op != core.FloorDiv && op != core.Mod && op != core.DivMod
}

// reflected is other op self, where other may be of any class in the numeric tower.
func (c *calc) reflected(other core.Value, op core.BinaryOp, self ratio) core.Value {
	x, ok := c.rational(other)
	switch {
	case op == core.Pow && self.bottom == core.Int(1) && (!ok || numbers.Sign(self.top) >= 0):
		return c.Binary(op, other, self.top)
	case ok:
		return c.apply(x, op, self)
	case op == core.Pow:
		return c.Binary(op, other, toFloat(c, self))
	case other.IsFloat() || c.is(other, "Real"):
		return c.Binary(op, c.Call(core.FloatType.Value(), other), toFloat(c, self))
	case takesComplex(op) && c.is(other, "Complex"):
		return c.Binary(op, c.Call(core.ComplexType.Value(), other), toFloat(c, self))
	}
	return core.NotImplemented
}

func operators() (slots core.BinarySlots) {
	for _, op := range [...]core.BinaryOp{core.Add, core.Sub, core.Mul, core.TrueDiv, core.FloorDiv, core.Mod, core.DivMod, core.Pow} {
		slots[op] = func(t *core.Thread, a, b core.Value) (core.Value, error) {
			c := calc{core.Script{T: t}}
			if core.As[fraction](a) != nil {
				return c.Result(c.forward(ratioOf(a), op, b))
			}
			return c.Result(c.reflected(a, op, ratioOf(b)))
		}
	}
	return slots
}

func compare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	c, x := calc{core.Script{T: t}}, ratioOf(self)
	y, ok := c.rational(other)
	if !ok && op.IsEquality() && c.is(other, "Complex") && c.Test(c.Attr(other, "imag"), core.Eq, core.Int(0)) {
		other = c.Attr(other, "real")
	}
	switch f, isFloat := other.AsFloat(); {
	case ok:
	case !isFloat:
		return c.Result(core.NotImplemented)
	case !num.IsFinite(f):
		return t.Compare(core.Float(0), other, op)
	default:
		y = c.integerRatio(core.Float(f))
	}
	return c.Result(core.Bool(op.Holds(numbers.CompareInts(c.mul(x.top, y.bottom), c.mul(y.top, x.bottom)))))
}
