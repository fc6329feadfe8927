// Package decimal is the General Decimal Arithmetic that Python's decimal module follows.
//
// A [Number] is immutable. An operation is a method of [Context]: it rounds its
// result, and notes in Status what happened. The exponents reach 10¹⁸, as in
// CPython, which is why cockroachdb/apd, whose limit is 10⁵, does not serve.
package decimal

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// A Kind tells numbers from the special values, in their total order.
type Kind uint8

// The kinds.
const (
	Finite Kind = iota
	Infinite
	SignalingNaN
	QuietNaN
)

// A Number is coefficient × 10^Exponent. The coefficient of a NaN is its payload.
type Number struct {
	coefficient natural
	Exponent    int64
	Kind        Kind
	Negative    bool
}

// FromInt converts an int64.
func FromInt(n int64) Number {
	return Number{coefficient: natural{small: uint64(max(n, -n))}, Negative: n < 0}
}

// FromBig converts an integer.
func FromBig(n *big.Int) Number {
	return Number{coefficient: naturalOf(new(big.Int).Abs(n)), Negative: n.Sign() < 0}
}

// FromFloat converts a float exactly.
func FromFloat(f float64) Number {
	switch {
	case math.IsNaN(f):
		return Number{Kind: QuietNaN}
	case math.IsInf(f, 0):
		return Number{Kind: Infinite, Negative: f < 0}
	}
	ratio := new(big.Rat).SetFloat64(math.Abs(f))
	halvings := int64(ratio.Denom().BitLen() - 1)
	fives := new(big.Int).Exp(big.NewInt(5), big.NewInt(halvings), nil)
	return Number{coefficient: naturalOf(fives.Mul(fives, ratio.Num())), Exponent: -halvings, Negative: math.Signbit(f)}
}

// farExponent is beyond any context's range, yet leaves room for sums.
const farExponent = 4e18

func isDigits(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// Parse reads a number in ASCII.
func Parse(text string) (x Number, ok bool) {
	if x.Negative = strings.HasPrefix(text, "-"); x.Negative || strings.HasPrefix(text, "+") {
		text = text[1:]
	}
	text = strings.ToLower(text)
	if text == "inf" || text == "infinity" {
		x.Kind = Infinite
		return x, true
	}
	if prefix, payload, isNaN := strings.Cut(text, "nan"); isNaN {
		if x.Kind = QuietNaN; prefix == "s" {
			x.Kind = SignalingNaN
		}
		if ok = (prefix == "" || prefix == "s") && isDigits(payload); ok {
			x.coefficient = parseNatural(payload)
		}
		return x, ok
	}
	text, exponent, hasExponent := strings.Cut(text, "e")
	whole, fraction, _ := strings.Cut(text, ".")
	if hasExponent {
		var err error
		if x.Exponent, err = strconv.ParseInt(exponent, 10, 64); err != nil && (x.Exponent == 0 || !isDigits(exponent[1:])) {
			return x, false
		}
	}
	digits := whole + fraction
	if digits == "" || !isDigits(digits) {
		return x, false
	}
	x.coefficient, x.Exponent = parseNatural(digits), max(-farExponent, min(x.Exponent, farExponent))-int64(len(fraction))
	return x, true
}

// IsNaN reports whether x is either kind of NaN.
func (x Number) IsNaN() bool { return x.Kind >= SignalingNaN }

// IsZero reports whether x is zero of either sign.
func (x Number) IsZero() bool { return x.Kind == Finite && x.coefficient.isZero() }

// Digits returns the coefficient as text.
func (x Number) Digits() string { return x.coefficient.String() }

// Coefficient returns the coefficient, which the caller must not change.
func (x Number) Coefficient() *big.Int { return x.coefficient.big() }

// Size returns about how many bytes x holds beside its struct.
func (x Number) Size() int {
	if x.coefficient.large == nil {
		return 0
	}
	return x.coefficient.large.BitLen() / 8
}

// Adjusted returns the exponent of the first digit, or 0 for a special value.
func (x Number) Adjusted() int64 {
	if x.Kind != Finite {
		return 0
	}
	return x.Exponent + x.coefficient.digits() - 1
}

// Signed returns x with a sign.
func (x Number) Signed(negative bool) Number {
	x.Negative = negative
	return x
}

// Times multiplies a finite x by a positive integer, exactly.
func (x Number) Times(n *big.Int) Number {
	x.coefficient = x.coefficient.mul(naturalOf(n))
	return x
}

// Integer returns a finite x without its fraction.
func (x Number) Integer() *big.Int {
	n := x.Rescaled(0, Down).coefficient.big()
	if x.Negative {
		return new(big.Int).Neg(n)
	}
	return n
}

// Ratio returns a finite x as a fraction.
func (x Number) Ratio() *big.Rat {
	if x.Exponent >= 0 || x.IsZero() {
		return new(big.Rat).SetInt(x.Integer())
	}
	denominator := tenTo(-x.Exponent).big()
	x.Exponent = 0
	return new(big.Rat).SetFrac(x.Integer(), denominator)
}

// Rescaled returns a finite x with an exponent, whatever the precision.
func (x Number) Rescaled(exponent int64, mode Rounding) Number {
	x, _ = x.rescale(exponent, mode)
	return x
}

// Shortened returns a finite x with at most so many digits.
func (x Number) Shortened(digits int64, mode Rounding) Number {
	for x.coefficient.digits() > digits { // twice if rounding carries
		x = x.Rescaled(x.Adjusted()+1-digits, mode)
	}
	return x
}

func (x Number) rescale(exponent int64, mode Rounding) (_ Number, isInexact bool) {
	dropped := exponent - x.Exponent
	if x.Exponent = exponent; dropped <= 0 || x.IsZero() {
		x.coefficient = x.coefficient.scaled(-dropped)
		return x, false
	}
	unit := tenTo(min(dropped, x.coefficient.digits()+1))
	kept, rest := x.coefficient.divMod(unit)
	if x.coefficient = kept; !rest.isZero() && mode.roundsAway(x, rest.add(rest).cmp(unit)) {
		x.coefficient = kept.add(one)
	}
	return x, !rest.isZero()
}

func (x Number) isInteger() bool {
	_, isInexact := x.rescale(max(x.Exponent, 0), Down)
	return x.Kind == Finite && !isInexact
}

func (x Number) sign() int {
	switch {
	case x.IsZero():
		return 0
	case x.Negative:
		return -1
	}
	return 1
}

// Cmp orders numbers that are not NaNs by value.
func (x Number) Cmp(y Number) int {
	if x.sign() != y.sign() || x.IsZero() {
		return cmp.Compare(x.sign(), y.sign())
	}
	order := cmp.Compare(x.Kind, y.Kind)
	if order == 0 && x.Exponent != y.Exponent {
		order = cmp.Compare(x.Adjusted(), y.Adjusted())
	}
	if order == 0 {
		a, b, _ := aligned(x, y)
		order = a.cmp(b)
	}
	return order * x.sign()
}

// aligned returns the coefficients of x and y at the lesser of their exponents.
func aligned(x, y Number) (a, b natural, exponent int64) {
	exponent = min(x.Exponent, y.Exponent)
	return x.coefficient.scaled(x.Exponent - exponent), y.coefficient.scaled(y.Exponent - exponent), exponent
}

// CmpTotal orders all values by their representation.
func (x Number) CmpTotal(y Number) int {
	if x.Negative != y.Negative {
		return FromInt(1).Signed(x.Negative).sign()
	}
	if x.Negative {
		return y.Signed(false).CmpTotal(x.Signed(false))
	}
	if x.Kind != Finite || y.Kind != Finite {
		return cmp.Or(cmp.Compare(x.Kind, y.Kind), x.coefficient.cmp(y.coefficient))
	}
	return cmp.Or(x.Cmp(y), cmp.Compare(x.Exponent, y.Exponent))
}

// SplitAt returns the digits before and after a point that follows the first so many of them.
func (x Number) SplitAt(point int64) (whole, fraction string) {
	digits := x.Digits()
	checkSize(max(point, -point))
	switch n := int(point); {
	case n <= 0:
		return "0", strings.Repeat("0", -n) + digits
	case n >= len(digits):
		return digits + strings.Repeat("0", n-len(digits)), ""
	default:
		return digits[:n], digits[n:]
	}
}

// IsPlain reports whether a finite x is shown without an exponent.
func (x Number) IsPlain() bool { return x.Exponent <= 0 && x.Adjusted() >= -6 }

// Text returns x in scientific or engineering notation. letter starts an exponent.
func (x Number) Text(letter string, isEngineering bool) string {
	if x.Negative {
		return "-" + x.Signed(false).Text(letter, isEngineering)
	}
	if x.Kind != Finite {
		return [...]string{Infinite: "Infinity", SignalingNaN: "sNaN", QuietNaN: "NaN"}[x.Kind] + strings.TrimLeft(x.Digits(), "0")
	}
	leading, point := x.Adjusted()+1, int64(1)
	switch {
	case x.IsPlain():
		point = leading
	case isEngineering && x.IsZero():
		point = ((leading+1)%3+3)%3 - 1
	case isEngineering:
		point = ((leading-1)%3+3)%3 + 1
	}
	text, fraction := x.SplitAt(point)
	if fraction != "" {
		text += "." + fraction
	}
	if leading != point {
		text += letter + SignedText(leading-point)
	}
	return text
}

// SignedText writes an exponent, always with its sign.
func SignedText(n int64) string {
	if n < 0 {
		return strconv.FormatInt(n, 10)
	}
	return "+" + strconv.FormatInt(n, 10)
}
