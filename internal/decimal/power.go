package decimal

import (
	"cmp"
	"math"
	"math/big"
)

// The functions here work in binary floating point, with enough digits to spare
// that the rounding of the result is sure.

const bitsPerDigit = math.Ln10 / math.Ln2

// A workspace makes floats of one precision.
type workspace struct {
	bits    int
	context *Context // which is told of each step of a series
}

func (w workspace) float() *big.Float          { return new(big.Float).SetPrec(uint(w.bits)) }
func (w workspace) integer(n int64) *big.Float { return w.float().SetInt64(n) }

// timesTenTo returns f × 10^n.
func (w workspace) timesTenTo(f *big.Float, n int64) *big.Float {
	power := w.float().SetInt(tenTo(max(n, -n)).big())
	if n < 0 {
		return power.Quo(f, power)
	}
	return power.Mul(f, power)
}

func (w workspace) from(x Number) *big.Float {
	f := w.timesTenTo(w.float().SetInt(x.coefficient.big()), x.Exponent)
	if x.Negative {
		f.Neg(f)
	}
	return f
}

// magnitude is about the decimal exponent of f.
func magnitude(f *big.Float) int64 { return int64(float64(f.MantExp(nil)) / bitsPerDigit) }

// number returns about so many digits of f.
func (w workspace) number(f *big.Float, digits int64) Number {
	places := digits - magnitude(f)
	n, _ := w.timesTenTo(f, places).Int(nil)
	x := FromBig(n)
	x.Exponent = -places
	return x
}

// exp sums the series for a fraction of a small f, and squares the sum back up.
func (w workspace) exp(f *big.Float) *big.Float {
	halvings := int(math.Sqrt(float64(w.bits)))
	w.bits += halvings
	digits := min(int64(float64(w.bits)/bitsPerDigit), MaxDigits)
	f = w.float().SetMantExp(f, -halvings)
	sum, term, divisor := w.integer(1), w.integer(1), new(big.Float)
	for n := int64(1); term.Sign() != 0 && term.MantExp(nil) > -w.bits; n++ {
		w.context.expect(1, digits)
		sum.Add(sum, term.Quo(term.Mul(term, f), divisor.SetInt64(n)))
	}
	for range halvings {
		w.context.expect(1, digits)
		sum.Mul(sum, sum)
	}
	return sum
}

// log refines the hardware's logarithm of f, from 1 to 10, by Halley's method, which triples its digits each time.
func (w workspace) log(f *big.Float) *big.Float {
	if w.bits <= 48 {
		rough, _ := f.Float64()
		return big.NewFloat(math.Log(rough))
	}
	y := workspace{w.bits/3 + 8, w.context}.log(f)
	power := w.exp(y)
	step := w.float().Sub(f, power)
	step.Quo(step, power.Add(power, f))
	return step.Add(y, step.Add(step, step))
}

// ln returns the logarithm of |x|.
func (w workspace) ln(x Number) *big.Float {
	tens := x.Adjusted()
	x.Exponent -= tens
	f := w.log(w.from(x.Signed(false)))
	return w.float().Add(f, w.float().Mul(w.integer(tens), w.log(w.integer(10))))
}

// raise returns about so many digits of e^f.
func (w workspace) raise(f *big.Float, digits int64) Number {
	ln10 := w.log(w.integer(10))
	tens, _ := w.float().Quo(f, ln10).Int64()
	if tens > farExponent || tens < -farExponent {
		return Number{coefficient: one, Exponent: int64(f.Sign()) * farExponent}
	}
	x := w.number(w.exp(w.float().Sub(f, ln10.Mul(ln10, w.integer(tens)))), digits)
	x.Exponent += tens
	return x
}

// approximate returns a number that rounds as a true result does which has too many digits to be exact.
// compute may lose so many digits to cancellation.
func (c *Context) approximate(lost int64, compute func(w workspace, digits int64) Number) (x Number) {
	const exponentDigits, doubtful = 25, 4
	checkSize(c.Precision * 100) // the series would take hours
	for _, spare := range [...]int64{12, c.Precision + lost + 40} {
		digits := c.Precision + spare
		c.expect(int64(8*math.Sqrt(float64(digits+lost)*bitsPerDigit)), min(digits+lost, MaxDigits)) // see exp
		x = compute(workspace{int(float64(digits+lost+exponentDigits) * bitsPerDigit), c}, digits).Shortened(digits-doubtful, HalfEven)
		// The places where rounding changes have only zeros after the next digit.
		if x.toward(farExponent).coefficient.digits() > c.Precision+1 {
			break
		}
	}
	return x
}

// inexact notes that a rounded x is not the true result.
func (c *Context) inexact(x Number) Number {
	c.note(Inexact|Rounded, true)
	c.note(Underflow, c.Status&Subnormal != 0)
	return x
}

// exponential approximates e^(y × ln), in which ln gives a factor that is not zero.
func (c *Context) exponential(y Number, lost int64, ln func(workspace) *big.Float) Number {
	return c.approximate(lost, func(w workspace, digits int64) Number {
		factor := ln(w)
		direction := int64(y.sign() * factor.Sign())
		switch size := y.Adjusted() + magnitude(factor); {
		case size > 21:
			return Number{coefficient: one, Exponent: direction * farExponent}
		case size < -c.Precision-5: // all such are just beside one
			nudge := Number{coefficient: one, Exponent: -c.Precision - 3, Negative: direction < 0}
			return (&Context{Precision: digits, Emin: -Limit, Emax: Limit}).Add(FromInt(1), nudge)
		}
		return w.raise(factor.Mul(factor, w.from(y)), digits)
	})
}

// Exp returns e^x.
func (c *Context) Exp(x Number) Number {
	switch nan, ok := c.nans(x); {
	case ok:
		return nan
	case x.Kind == Infinite && x.Negative:
		return Number{}
	case x.Kind == Infinite:
		return x
	case x.IsZero():
		return FromInt(1)
	}
	return c.inexact(c.roundHalfEven(c.exponential(x, 0, func(w workspace) *big.Float { return w.integer(1) })))
}

func (c *Context) logarithm(x Number, isDecimal bool) Number {
	switch nan, ok := c.nans(x); {
	case ok:
		return nan
	case x.IsZero():
		return infinity(true)
	case x.Negative:
		return c.Fail(InvalidOperation)
	case x.Kind == Infinite:
		return x
	case x.toward(farExponent).coefficient == one && (isDecimal || x.Adjusted() == 0):
		return c.roundHalfEven(FromInt(x.Adjusted()))
	}
	return c.inexact(c.roundHalfEven(c.approximate(x.coefficient.digits(), func(w workspace, digits int64) Number {
		f := w.ln(x)
		if isDecimal {
			f.Quo(f, w.log(w.integer(10)))
		}
		return w.number(f, digits)
	})))
}

// Ln returns the natural logarithm.
func (c *Context) Ln(x Number) Number { return c.logarithm(x, false) }

// Log10 returns the logarithm to the base ten.
func (c *Context) Log10(x Number) Number { return c.logarithm(x, true) }

func (x Number) isOddInteger() bool {
	return x.Exponent <= 0 && x.isInteger() && x.Rescaled(0, Down).coefficient.isOdd()
}

// Power returns x^y.
func (c *Context) Power(x, y Number) Number {
	if nan, ok := c.nans(x, y); ok {
		return nan
	}
	negative, size := x.Negative && y.isOddInteger(), x.Signed(false).Cmp(FromInt(1))
	switch {
	case y.IsZero() && !x.IsZero():
		return FromInt(1)
	case y.IsZero() || x.sign() < 0 && !y.isInteger():
		return c.Fail(InvalidOperation)
	case size == 0 && !y.isInteger():
		return c.inexact(FromInt(1).Rescaled(1-c.Precision, Down))
	case x.IsZero() || x.Kind == Infinite || y.Kind == Infinite:
		if size*y.sign() > 0 {
			return infinity(negative)
		}
		return Number{Negative: negative}
	}
	if exact, ok := c.exactPower(x.Signed(negative), y); ok {
		return exact
	}
	result := c.exponential(y, x.coefficient.digits(), func(w workspace) *big.Float { return w.ln(x) })
	return c.inexact(c.Round(result.Signed(negative)))
}

// exactPower works in integers, if y is one and the result could fit. x has the sign of the result.
func (c *Context) exactPower(x, y Number) (Number, bool) {
	if !y.isInteger() {
		return Number{}, false
	}
	bare, n := x.toward(farExponent), int64(farExponent)
	if y.Adjusted() < 19 {
		n = int64(min(y.Rescaled(0, Down).coefficient.small, farExponent))
	}
	times := func(k int64) int64 { // saturates
		if math.Abs(float64(k)*float64(n)) > farExponent {
			return int64(cmp.Compare(k, 0)) * farExponent
		}
		return k * n
	}
	if bare.coefficient != one {
		digits := times(bare.coefficient.digits())
		if digits/4 > c.Precision+50 {
			return Number{}, false
		}
		checkSize(digits / 4)
		c.expect(1, min(digits, MaxDigits))
		bare.coefficient = bare.coefficient.power(n)
	}
	zeros := min(times(bare.Exponent-x.Exponent), c.Precision)
	if bare.Exponent = times(bare.Exponent); y.Negative {
		return c.Divide(FromInt(1), bare), true
	}
	c.expect(2, zeros)
	return c.Round(bare.Rescaled(bare.Exponent-zeros, Down)), true
}

// PowerMod returns x^y modulo m, for integers.
func (c *Context) PowerMod(x, y, m Number) Number {
	if nan, ok := c.nans(x, y, m); ok {
		return nan
	}
	if !x.isInteger() || !y.isInteger() || !m.isInteger() || y.sign() < 0 || m.IsZero() || m.Adjusted() >= c.Precision || x.IsZero() && y.IsZero() {
		return c.Fail(InvalidOperation)
	}
	// The zeros of either operand need not be written out.
	c.expect(10*(max(y.Adjusted(), 0)+1), m.Adjusted())
	c.expect(2, y.Adjusted())
	modulus := m.Signed(false).Integer()
	x, y = x.Rescaled(max(x.Exponent, 0), Down), y.Rescaled(max(y.Exponent, 0), Down)
	result := new(big.Int).Exp(big.NewInt(10), big.NewInt(x.Exponent), modulus)
	result.Exp(result.Mul(result, x.coefficient.big()), y.coefficient.big(), modulus)
	if !y.IsZero() {
		result.Exp(result, tenTo(y.Exponent).big(), modulus)
	}
	return FromBig(result).Signed(x.Negative && y.isOddInteger())
}
