package decimal

import "slices"

// A Rounding says which neighbour a result takes that does not fit.
type Rounding uint8

// The roundings.
const (
	Up Rounding = iota
	Down
	Ceiling
	Floor
	HalfUp
	HalfDown
	HalfEven
	ZeroFiveUp
)

// roundsAway reports whether a truncated number must grow. half compares what was cut off with half a unit.
func (mode Rounding) roundsAway(truncated Number, half int) bool {
	switch mode {
	case HalfEven:
		return half > 0 || half == 0 && truncated.coefficient.isOdd()
	case HalfUp:
		return half >= 0
	case HalfDown:
		return half > 0
	case ZeroFiveUp:
		return truncated.coefficient.endsInZeroOrFive()
	default:
		return mode == Up || mode == Ceiling && !truncated.Negative || mode == Floor && truncated.Negative
	}
}

// A Condition is a set of things that can happen in an operation.
type Condition uint16

// The conditions.
const (
	Clamped Condition = 1 << iota
	InvalidOperation
	ConversionSyntax
	DivisionImpossible
	DivisionUndefined
	InvalidContext
	DivisionByZero
	Inexact
	FloatOperation
	Overflow
	Rounded
	Subnormal
	Underflow

	// Invalid is the conditions that signal InvalidOperation.
	Invalid = InvalidOperation | ConversionSyntax | DivisionImpossible | DivisionUndefined | InvalidContext
)

// Limit is the greatest precision and the greatest exponent.
const Limit = 999_999_999_999_999_999

// A Context is the limits within which operations work.
type Context struct {
	Precision, Emin, Emax int64
	Rounding              Rounding
	Clamp                 bool // no exponent may exceed Etop
	Status                Condition
	Meter                 Meter // may be nil
}

// A Meter is told of long work before it starts. To refuse it, it panics.
type Meter interface {
	// Expect announces about count multiplications of numbers with so many digits.
	Expect(count, digits int64)
}

// QuickDigits is the size up to which a number is no matter for a [Meter].
const QuickDigits = 1000

// expect is for work that the size of the operands does not show.
func (c *Context) expect(count, digits int64) {
	if digits > QuickDigits && c.Meter != nil {
		checkSize(digits)
		c.Meter.Expect(count, digits)
	}
}

// Etiny is the least exponent.
func (c *Context) Etiny() int64 { return c.Emin - c.Precision + 1 }

// Etop is the greatest exponent of a number that has all its digits.
func (c *Context) Etop() int64 { return c.Emax - c.Precision + 1 }

// Fail notes a condition, and returns NaN.
func (c *Context) Fail(condition Condition) Number {
	c.Status |= condition
	return Number{Kind: QuietNaN}
}

func (c *Context) payloadRoom() int64 {
	if c.Clamp {
		return c.Precision - 1
	}
	return c.Precision
}

// Accept is Round for a number that was just read.
func (c *Context) Accept(x Number) Number {
	if x.IsNaN() && x.coefficient.last(c.payloadRoom()).cmp(x.coefficient) != 0 {
		return c.Fail(ConversionSyntax)
	}
	return c.Round(x)
}

// nans returns the result of an operation if an operand is a NaN. One that signals goes first.
func (c *Context) nans(operands ...Number) (Number, bool) {
	if !slices.ContainsFunc(operands, Number.IsNaN) {
		return Number{}, false
	}
	for _, kind := range [...]Kind{SignalingNaN, QuietNaN} {
		for i := range operands {
			if x := operands[i]; x.Kind == kind {
				if x.Kind = QuietNaN; kind == SignalingNaN {
					c.Status |= InvalidOperation
				}
				return c.Round(x), true
			}
		}
	}
	return Number{}, false
}

func (c *Context) largest(negative bool) Number {
	c.expect(2, c.Precision)
	return Number{coefficient: tenTo(c.Precision).sub(one), Exponent: c.Etop(), Negative: negative}
}

func (c *Context) overflow(negative bool) Number {
	c.Status |= Overflow | Inexact | Rounded
	if c.Rounding.roundsAway(FromInt(9).Signed(negative), 1) {
		return Number{Kind: Infinite, Negative: negative}
	}
	return c.largest(negative)
}

// Round fits x into the context.
func (c *Context) Round(x Number) Number {
	if x.Kind == Finite && x.coefficient.large == nil && c.Precision > wordDigits && c.Emin <= x.Exponent && x.Exponent <= c.Etop() {
		return x
	}
	if x.Kind != Finite {
		x.coefficient = x.coefficient.last(c.payloadRoom())
		return x
	}
	if x.IsZero() {
		if exponent := min(max(x.Exponent, c.Etiny()), c.greatestExponent()); exponent != x.Exponent {
			x.Exponent, c.Status = exponent, c.Status|Clamped
		}
		return x
	}
	adjusted := x.Adjusted()
	if adjusted > c.Emax {
		return c.overflow(x.Negative)
	}
	isSubnormal := adjusted < c.Emin
	if isSubnormal {
		c.Status |= Subnormal
	}
	if least := max(adjusted, c.Emin) - c.Precision + 1; x.Exponent < least {
		var isInexact bool
		x, isInexact = x.rescale(least, c.Rounding)
		if isInexact && !x.coefficient.isOdd() { // rounding may have carried
			x = x.Shortened(c.Precision, Down)
		}
		if x.Exponent > c.Etop() {
			return c.overflow(x.Negative)
		}
		c.note(Rounded, true)
		c.note(Inexact, isInexact)
		c.note(Underflow, isInexact && isSubnormal)
		c.note(Clamped, x.IsZero())
	} else if c.Clamp && x.Exponent > c.Etop() {
		c.expect(2, x.Exponent-c.Etop())
		x, c.Status = x.Rescaled(c.Etop(), Down), c.Status|Clamped
	}
	return x
}

// greatestExponent is that of a number with one digit.
func (c *Context) greatestExponent() int64 {
	if c.Clamp {
		return c.Etop()
	}
	return c.Emax
}

func (c *Context) note(condition Condition, happened bool) {
	if happened {
		c.Status |= condition
	}
}

// roundHalfEven is Round for the functions that ignore the context's rounding.
func (c *Context) roundHalfEven(x Number) Number {
	defer func(mode Rounding) { c.Rounding = mode }(c.Rounding)
	c.Rounding = HalfEven
	return c.Round(x)
}

// andABit returns a number that rounds as any does that is less than a unit above x.
func (x Number) andABit() Number {
	x.coefficient, x.Exponent = x.coefficient.mul(ten).add(one), x.Exponent-1
	return x
}

// toward removes zeros from the end of x, while its exponent is below one.
func (x Number) toward(exponent int64) Number {
	coefficient, zeros := x.coefficient.stripped(exponent - x.Exponent)
	x.coefficient, x.Exponent = coefficient, x.Exponent+zeros
	return x
}

// IsSubnormal reports whether x is too small to have all the context's digits.
func (c *Context) IsSubnormal(x Number) bool {
	return x.Kind == Finite && !x.IsZero() && x.Adjusted() < c.Emin
}

// IsNormal reports whether x is finite, and neither zero nor subnormal.
func (c *Context) IsNormal(x Number) bool {
	return x.Kind == Finite && !x.IsZero() && !c.IsSubnormal(x)
}

// Class names the kind of x, such as "-Subnormal".
func (c *Context) Class(x Number) string {
	class := "Normal"
	switch {
	case x.IsNaN():
		return Number{Kind: x.Kind}.Text(0, false)
	case x.Kind == Infinite:
		class = "Infinity"
	case x.IsZero():
		class = "Zero"
	case c.IsSubnormal(x):
		class = "Subnormal"
	}
	if x.Negative {
		return "-" + class
	}
	return "+" + class
}
