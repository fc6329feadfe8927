package statistics

import (
	"math"
	"math/big"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/fractions"
)

// Moments are the exact sum of some numbers and that of their squares, over one
// common denominator.
type moments struct {
	count              int
	sum, squares, unit big.Int
	class              *core.Type // that results are converted to
	special            core.Value // the sum of the infinities and NaNs, if any
}

func momentsOf(s *core.Script, data core.Value) *moments {
	m := &moments{class: core.IntType}
	m.unit.SetInt64(1)
	var scaled, rest big.Int
	s.ForEach(data, func(x core.Value) {
		m.count++
		m.class = coerce(s, m.class, x.Type())
		top, bottom := exactRatio(s, x)
		if top == nil {
			m.special = s.Binary(core.Add, m.special.Or(core.Int(0)), x)
			return
		}
		words := (top.BitLen() + bottom.BitLen() + m.unit.BitLen()) / 64
		if s.Fail(s.T.Expect(float64(words) * float64(words))); s.Err != nil { // reducing the sums is quadratic
			return
		}
		if scaled.QuoRem(&m.unit, bottom, &rest); rest.Sign() != 0 {
			factor := rest.Quo(bottom, rest.GCD(nil, nil, &m.unit, bottom))
			m.sum.Mul(&m.sum, factor)
			m.squares.Mul(m.squares.Mul(&m.squares, factor), factor)
			scaled.Quo(m.unit.Mul(&m.unit, factor), bottom)
		}
		m.sum.Add(&m.sum, scaled.Mul(&scaled, top))
		m.squares.Add(&m.squares, rest.Mul(&scaled, &scaled))
	})
	return m
}

// exactRatio returns the value of a number, or nil if it is not finite.
func exactRatio(s *core.Script, x core.Value) (top, bottom *big.Int) {
	if n, ok := x.AsInt(); ok {
		return n.BigInt(), big.NewInt(1)
	}
	pair := s.Method(x, "as_integer_ratio")
	if s.Catch(core.AttributeError) {
		if pair = s.T.NewTuple(s.Attr(x, "numerator"), s.Attr(x, "denominator")); s.Catch(core.AttributeError) {
			s.Raise(core.TypeError, "can't convert type '%s' to numerator/denominator", x.Type().ShortName())
		}
	} else if s.Catch(core.OverflowError) || s.Catch(core.ValueError) {
		return nil, nil
	}
	parts := s.Unpack(pair, 2)
	n, d := s.Index(parts[0]), s.Index(parts[1])
	if s.Err != nil || d.BigInt().Sign() <= 0 {
		return nil, nil
	}
	return n.BigInt(), d.BigInt()
}

// coerce returns the type that can stand for numbers of two types.
func coerce(s *core.Script, a, b *core.Type) *core.Type {
	switch {
	case a == b || b == core.IntType || b == core.BoolType:
		return a
	case a == core.IntType || b.IsSubtype(a):
		return b
	case a.IsSubtype(b):
		return a
	case a.IsSubtype(core.IntType) || a.IsSubtype(fractions.Type) && b.IsSubtype(core.FloatType):
		return b
	case !b.IsSubtype(core.IntType) && !(b.IsSubtype(fractions.Type) && a.IsSubtype(core.FloatType)):
		s.Raise(core.TypeError, "don't know how to coerce %s and %s", a.ShortName(), b.ShortName())
	}
	return a
}

func (m *moments) mean() *big.Rat {
	return new(big.Rat).SetFrac(&m.sum, new(big.Int).Mul(&m.unit, big.NewInt(int64(m.count))))
}

// variance divides the squared distances from the mean, or if aboutZero from zero, by count - lost.
func (m *moments) variance(lost int, aboutZero bool) *big.Rat {
	count := big.NewInt(int64(m.count))
	top, bottom := new(big.Int).Mul(&m.squares, count), new(big.Int).Mul(&m.unit, &m.unit)
	if !aboutZero {
		top.Sub(top, new(big.Int).Mul(&m.sum, &m.sum))
	}
	return new(big.Rat).SetFrac(top, bottom.Mul(bottom.Mul(bottom, count), big.NewInt(int64(m.count-lost))))
}

// convert gives a result the type of the data. Whole numbers give a float if they must.
func (m *moments) convert(s *core.Script, r *big.Rat) core.Value {
	top, bottom, class := s.T.NewInt(r.Num()), s.T.NewInt(r.Denom()), m.class.Value()
	switch {
	case !m.special.Absent():
		return s.Call(class, m.special)
	case m.class.IsSubtype(core.FloatType):
		return s.Call(class, s.Binary(core.TrueDiv, top, bottom))
	case m.class.IsSubtype(core.IntType) && r.IsInt():
		return s.Call(class, top)
	case m.class.IsSubtype(core.IntType):
		return s.Binary(core.TrueDiv, top, bottom)
	case m.class.IsSubtype(fractions.Type):
		return s.Call(class, top, bottom)
	}
	return s.Binary(core.TrueDiv, s.Call(class, top), s.Call(class, bottom))
}

// root returns the square root of r: a Decimal for those, or else the nearest float.
func (m *moments) root(s *core.Script, r *big.Rat) core.Value {
	switch {
	case !m.special.Absent():
		return s.Raise(core.ValueError, "inf or nan encountered in data")
	case m.class.Lookup(s.T.Intern("sqrt")).Given():
		return s.Method(m.convert(s, r), "sqrt")
	}
	// Two bits beyond a float's, and one for any remainder, let the division round once.
	shift := uint(max(0, 60+(r.Denom().BitLen()-r.Num().BitLen())/2))
	scaled, rest := new(big.Int).Lsh(r.Num(), 2*shift), new(big.Int)
	scaled.QuoRem(scaled, r.Denom(), rest)
	root := new(big.Int).Sqrt(scaled)
	if rest.Sign() != 0 || rest.Mul(root, root).Cmp(scaled) != 0 {
		root.SetBit(root, 0, 1)
	}
	f, _ := num.BigTrueDiv(root, scaled.Lsh(big.NewInt(1), shift))
	if math.IsInf(f, 0) {
		return s.Raise(core.OverflowError, "integer division result too large for a float")
	}
	return core.Float(f)
}
