package decimal

import "math/big"

func infinity(negative bool) Number { return Number{Kind: Infinite, Negative: negative} }

// Plus returns +x.
func (c *Context) Plus(x Number) Number {
	if nan, ok := c.nans(x); ok {
		return nan
	}
	return c.Round(x.Signed(x.Negative && (!x.IsZero() || c.Rounding == Floor)))
}

func (x Number) negated() Number { return x.Signed(x.Negative == x.IsNaN()) }

// Minus returns -x.
func (c *Context) Minus(x Number) Number { return c.Plus(x.negated()) }

// Abs returns |x|.
func (c *Context) Abs(x Number) Number { return c.Plus(x.Signed(x.Negative && x.IsNaN())) }

// Add returns x + y.
func (c *Context) Add(x, y Number) Number {
	if x.Kind != Finite || y.Kind != Finite {
		switch nan, ok := c.nans(x, y); {
		case ok:
			return nan
		case x.Kind == y.Kind && x.Negative != y.Negative:
			return c.Fail(InvalidOperation)
		case x.Kind == Infinite:
			return x
		}
		return y
	}
	if x.Exponent == y.Exponent && x.Negative == y.Negative { // as in a running total
		x.coefficient = x.coefficient.add(y.coefficient)
		return c.Round(x)
	}
	if x.Exponent < y.Exponent {
		x, y = y, x
	}
	// An operand that is far below the last digit of the result matters only by being there.
	if x.Exponent-y.Exponent > c.Precision && !x.IsZero() {
		if below := min(x.Exponent, x.Adjusted()-c.Precision) - 2; y.Adjusted() < below {
			if y.Exponent = below; !y.IsZero() {
				y.coefficient = one
			}
		}
	}
	if !x.IsZero() {
		c.expect(2, x.Exponent-y.Exponent)
	}
	a, b, exponent := aligned(x, y)
	sum := Number{Exponent: exponent, Negative: x.Negative}
	switch order := a.cmp(b); {
	case x.Negative == y.Negative:
		sum.coefficient = a.add(b)
	case order > 0:
		sum.coefficient = a.sub(b)
	case order < 0:
		sum.coefficient, sum.Negative = b.sub(a), y.Negative
	default:
		sum.Negative = c.Rounding == Floor
	}
	return c.Round(sum)
}

// Subtract returns x - y.
func (c *Context) Subtract(x, y Number) Number { return c.Add(x, y.negated()) }

// product is Multiply before rounding.
func (c *Context) product(x, y Number) Number {
	negative := x.Negative != y.Negative
	if x.Kind == Finite && y.Kind == Finite {
		return Number{coefficient: x.coefficient.mul(y.coefficient), Exponent: x.Exponent + y.Exponent, Negative: negative}
	}
	if nan, ok := c.nans(x, y); ok {
		return nan
	}
	if x.IsZero() || y.IsZero() {
		return c.Fail(InvalidOperation)
	}
	return infinity(negative)
}

// Multiply returns x × y.
func (c *Context) Multiply(x, y Number) Number { return c.Round(c.product(x, y)) }

// FMA returns x × y + z, rounded once.
func (c *Context) FMA(x, y, z Number) Number {
	product := c.product(x, y)
	if c.Status&InvalidOperation != 0 {
		return product
	}
	return c.Add(product, z)
}

// specialQuotient returns x / y if either is special or y is zero.
func (c *Context) specialQuotient(x, y Number) (Number, bool) {
	negative := x.Negative != y.Negative
	switch nan, ok := c.nans(x, y); {
	case ok:
		return nan, true
	case x.Kind == Infinite && y.Kind == Infinite:
		return c.Fail(InvalidOperation), true
	case x.IsZero() && y.IsZero():
		return c.Fail(DivisionUndefined), true
	case x.Kind == Infinite || y.IsZero():
		c.note(DivisionByZero, x.Kind == Finite)
		return infinity(negative), true
	}
	return Number{}, false
}

// Divide returns x / y.
func (c *Context) Divide(x, y Number) Number {
	if special, ok := c.specialQuotient(x, y); ok {
		return special
	}
	q := Number{Negative: x.Negative != y.Negative}
	if y.Kind == Infinite {
		q.Exponent, c.Status = c.Etiny(), c.Status|Clamped
		return q
	}
	ideal, rest := x.Exponent-y.Exponent, natural{}
	enough := max(0, c.Precision+1+y.coefficient.digits()-x.coefficient.digits())
	// A quotient that ends at all does so within four places for each digit of the divisor.
	for _, places := range [...]int64{min(enough, 4*y.coefficient.digits()), enough} {
		c.expect(4, places)
		q.coefficient, rest = x.coefficient.scaled(places).divMod(y.coefficient)
		if q.Exponent = ideal - places; rest.isZero() || places == enough {
			break
		}
	}
	switch {
	case x.IsZero():
		q.Exponent = ideal
	case rest.isZero():
		q = q.toward(ideal)
	case q.coefficient.endsInZeroOrFive(): // It has a digit to spare, which must not look exact or like a tie.
		q.coefficient = q.coefficient.increment()
	}
	return c.Round(q)
}

// split divides a finite x by a y that is not zero. It reports false if the quotient has too many digits.
func (c *Context) split(x, y Number) (quotient, remainder Number, ok bool) {
	quotient, remainder = Number{Negative: x.Negative != y.Negative}, x
	switch gap := x.Adjusted() - y.Adjusted(); {
	case y.Kind == Infinite:
	case x.IsZero() || gap < -1:
		remainder = x.Rescaled(min(x.Exponent, y.Exponent), Down)
	case gap > c.Precision:
		return quotient, remainder, false
	default:
		c.expect(4, gap)
		a, b, exponent := aligned(x, y)
		quotient.coefficient, remainder.coefficient = a.divMod(b)
		remainder.Exponent = exponent
	}
	return quotient, remainder, quotient.coefficient.digits() <= c.Precision
}

// DivideInt returns the integer part of x / y.
func (c *Context) DivideInt(x, y Number) Number {
	if special, ok := c.specialQuotient(x, y); ok {
		return special
	}
	if quotient, _, ok := c.split(x, y); ok {
		return c.Round(quotient)
	}
	return c.Fail(DivisionImpossible)
}

func (c *Context) remainder(x, y Number, isNearest bool) Number {
	switch nan, ok := c.nans(x, y); {
	case ok:
		return nan
	case x.IsZero() && y.IsZero():
		return c.Fail(DivisionUndefined)
	case x.Kind == Infinite || y.IsZero():
		return c.Fail(InvalidOperation)
	}
	quotient, rest, ok := c.split(x, y)
	if ok && isNearest && y.Kind == Finite && HalfEven.roundsAway(quotient, rest.Times(big.NewInt(2)).Signed(false).Cmp(y.Signed(false))) {
		a, b, _ := aligned(rest, y)
		rest.coefficient, rest.Negative = b.sub(a), !rest.Negative
		ok = quotient.coefficient.add(one).digits() <= c.Precision
	}
	if !ok {
		return c.Fail(DivisionImpossible)
	}
	return c.Round(rest)
}

// Remainder returns what is left of x by DivideInt.
func (c *Context) Remainder(x, y Number) Number { return c.remainder(x, y, false) }

// RemainderNear returns x less the nearest multiple of y.
func (c *Context) RemainderNear(x, y Number) Number { return c.remainder(x, y, true) }

// Sqrt returns the square root.
func (c *Context) Sqrt(x Number) Number {
	ideal := x.Exponent >> 1
	switch nan, ok := c.nans(x); {
	case ok:
		return nan
	case x.IsZero():
		x.Exponent = ideal
		return c.Round(x)
	case x.Negative:
		return c.Fail(InvalidOperation)
	case x.Kind == Infinite:
		return x
	}
	var root Number
	for _, places := range [...]int64{0, c.Precision + 1} {
		c.expect(40, places+x.coefficient.digits()/2)
		square := x.coefficient.scaled(x.Exponent&1 + 2*places)
		root = Number{coefficient: naturalOf(new(big.Int).Sqrt(square.big())), Exponent: ideal - places}
		if root.coefficient.mul(root.coefficient).cmp(square) == 0 {
			return c.roundHalfEven(root)
		}
	}
	return c.roundHalfEven(root.andABit())
}

// Compare returns -1, 0 or 1, or NaN.
func (c *Context) Compare(x, y Number) Number {
	if nan, ok := c.nans(x, y); ok {
		return nan
	}
	return FromInt(int64(x.Cmp(y)))
}

// CompareSignal is Compare for which every NaN signals.
func (c *Context) CompareSignal(x, y Number) Number {
	c.note(InvalidOperation, x.IsNaN() || y.IsNaN())
	return c.Compare(x, y)
}

// Extreme makes the operation that picks the greater (1) or lesser (-1) operand, perhaps by magnitude.
func Extreme(direction int, byMagnitude bool) func(c *Context, x, y Number) Number {
	return func(c *Context, x, y Number) Number {
		switch {
		case x.Kind == QuietNaN && !y.IsNaN():
			return c.Round(y)
		case y.Kind == QuietNaN && !x.IsNaN():
			return c.Round(x)
		}
		if nan, ok := c.nans(x, y); ok {
			return nan
		}
		order := x.CmpTotal(y)
		if magnitudes := x.Signed(false).Cmp(y.Signed(false)); byMagnitude && magnitudes != 0 {
			order = magnitudes
		}
		if order == -direction {
			x = y
		}
		return c.Round(x)
	}
}
