package decimal

import "slices"

// Normalize rounds x, and removes the zeros from its end.
func (c *Context) Normalize(x Number) Number {
	if nan, ok := c.nans(x); ok {
		return nan
	}
	if x = c.Round(x); x.IsZero() {
		x.Exponent = 0
	}
	return x.toward(c.greatestExponent())
}

// Quantize returns x with the exponent of y.
func (c *Context) Quantize(x, y Number) Number {
	if x.Kind != Finite || y.Kind != Finite {
		switch nan, ok := c.nans(x, y); {
		case ok:
			return nan
		case x.Kind == y.Kind:
			return x
		}
		return c.Fail(InvalidOperation)
	}
	if y.Exponent < c.Etiny() || y.Exponent > c.Emax {
		return c.Fail(InvalidOperation)
	}
	if x.Exponent > y.Exponent && !x.IsZero() { // zeros are added
		if x.Adjusted()-y.Exponent >= c.Precision {
			return c.Fail(InvalidOperation)
		}
		c.expect(2, x.Exponent-y.Exponent)
	}
	result, isInexact := x.rescale(y.Exponent, c.Rounding)
	if digits := result.coefficient.digits(); digits > c.Precision || y.Exponent+digits-1 > c.Emax {
		return c.Fail(InvalidOperation)
	}
	c.note(Inexact, isInexact)
	c.note(Rounded, y.Exponent > x.Exponent && !x.IsZero())
	return c.Round(result)
}

// ToIntegralExact rounds x to an integer.
func (c *Context) ToIntegralExact(x Number) Number {
	if nan, ok := c.nans(x); ok {
		return nan
	}
	result, isInexact := x.rescale(max(x.Exponent, 0), c.Rounding)
	c.note(Inexact, isInexact)
	c.note(Rounded, x.Exponent < 0 && !x.IsZero())
	return result
}

// ToIntegral is ToIntegralExact without its conditions.
func (c *Context) ToIntegral(x Number) Number {
	x = c.ToIntegralExact(x)
	c.Status &^= Inexact | Rounded
	return x
}

// next returns the neighbour of x below it, or else above it.
func (c *Context) next(x Number, isDownward bool) Number {
	if nan, ok := c.nans(x); ok {
		return nan
	}
	if x.Kind == Infinite && x.Negative != isDownward {
		return c.largest(x.Negative)
	}
	quiet := *c
	if quiet.Rounding = Ceiling; isDownward {
		quiet.Rounding = Floor
	}
	if rounded := quiet.Round(x); rounded.Cmp(x) != 0 {
		return rounded
	}
	return quiet.Add(x, Number{coefficient: one, Exponent: c.Etiny() - 1, Negative: isDownward})
}

// NextMinus returns the greatest number below x.
func (c *Context) NextMinus(x Number) Number { return c.next(x, true) }

// NextPlus returns the least number above x.
func (c *Context) NextPlus(x Number) Number { return c.next(x, false) }

// NextToward returns the neighbour of x on the side of y.
func (c *Context) NextToward(x, y Number) Number {
	if nan, ok := c.nans(x, y); ok {
		return nan
	}
	if x.Cmp(y) == 0 {
		return x.Signed(y.Negative)
	}
	result := c.next(x, x.Cmp(y) > 0)
	c.note(Overflow|Inexact|Rounded, result.Kind == Infinite)
	if result.Kind == Finite && result.Adjusted() < c.Emin {
		c.note(Underflow|Subnormal|Inexact|Rounded, true)
		c.note(Clamped, result.IsZero())
	}
	return result
}

// Logb returns the exponent of the first digit.
func (c *Context) Logb(x Number) Number {
	switch nan, ok := c.nans(x); {
	case ok:
		return nan
	case x.Kind == Infinite || x.IsZero():
		c.note(DivisionByZero, x.IsZero())
		return infinity(x.IsZero())
	}
	return c.Round(FromInt(x.Adjusted()))
}

// byCount runs an operation on a finite x and the integer y, which must be within a limit.
func (c *Context) byCount(x, y Number, limit int64, apply func(n int64) Number) Number {
	switch nan, ok := c.nans(x, y); {
	case ok:
		return nan
	case y.Kind != Finite || y.Exponent != 0 || y.coefficient.cmp(natural{small: uint64(limit)}) > 0:
		return c.Fail(InvalidOperation)
	case x.Kind == Infinite:
		return x
	}
	return apply(int64(y.coefficient.small) * int64(y.sign()))
}

// Scaleb returns x × 10^y.
func (c *Context) Scaleb(x, y Number) Number {
	return c.byCount(x, y, 2*(c.Emax+c.Precision), func(n int64) Number {
		x.Exponent += n
		return c.Round(x)
	})
}

// shifted moves the context's digits of a to the left, or to the right if n is negative.
func (c *Context) shifted(a natural, n int64) natural {
	c.expect(4, min(n, MaxDigits))
	if n >= 0 {
		return a.last(c.Precision - n).scaled(n)
	}
	return Number{coefficient: a.last(c.Precision)}.Rescaled(-n, Down).coefficient
}

// Shift moves the digits of x by y places.
func (c *Context) Shift(x, y Number) Number {
	return c.byCount(x, y, c.Precision, func(n int64) Number {
		x.coefficient = c.shifted(x.coefficient, n)
		return x
	})
}

// Rotate is Shift in which the digits that leave at one end come in at the other.
func (c *Context) Rotate(x, y Number) Number {
	return c.byCount(x, y, c.Precision, func(n int64) Number {
		if n < 0 {
			n += c.Precision
		}
		x.coefficient = c.shifted(x.coefficient, n).add(c.shifted(x.coefficient, n-c.Precision))
		return x
	})
}

// Logical makes an operation on numbers whose digits are bits. combine takes and gives 0 or 1, in any order.
func Logical(combine func(a, b byte) byte) func(c *Context, x, y Number) Number {
	return func(c *Context, x, y Number) Number {
		var room [2][64]byte
		a, aOK := x.appendBits(room[0][:0])
		b, bOK := y.appendBits(room[1][:0])
		if !aOK || !bOK {
			return c.Fail(InvalidOperation)
		}
		if len(a) < len(b) {
			a, b = b, a
		}
		for i := range a {
			other := byte(0)
			if at := i - len(a) + len(b); at >= 0 {
				other = b[at] & 1
			}
			a[i] = '0' + combine(a[i]&1, other)
		}
		return Number{coefficient: parseNatural(string(a[max(0, int64(len(a))-c.Precision):]))}
	}
}

// appendBits appends the digits of x, and reports whether it may be a logical operand.
func (x Number) appendBits(dst []byte) ([]byte, bool) {
	dst = x.coefficient.appendTo(dst)
	return dst, x.Kind == Finite && !x.Negative && x.Exponent == 0 && !slices.ContainsFunc(dst, func(c byte) bool { return c > '1' })
}

// LogicalInvert flips each of the context's digits.
func (c *Context) LogicalInvert(x Number) Number {
	c.expect(8, c.Precision)
	if _, ok := x.appendBits(make([]byte, 0, 64)); !ok {
		return c.Fail(InvalidOperation)
	}
	ones, _ := tenTo(c.Precision).divMod(natural{small: 9})
	return Number{coefficient: ones.sub(x.coefficient.last(c.Precision))}
}
