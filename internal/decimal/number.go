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
	"math/bits"
	"strconv"
	"strings"

	"github.com/pyc/pyc/internal/num"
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
	x := Number{Negative: math.Signbit(f)}
	if f == 0 {
		return x
	}
	fraction, twos := math.Frexp(math.Abs(f))
	odd := uint64(fraction * (1 << 53))
	twos += bits.TrailingZeros64(odd) - 53
	base := int64(2)
	if twos < 0 { // half is five tenths
		base, twos, x.Exponent = 5, -twos, int64(twos)
	}
	x.coefficient = natural{small: odd >> bits.TrailingZeros64(odd)}.mul(natural{small: uint64(base)}.power(int64(twos)))
	return x
}

// farExponent is beyond any context's range, yet leaves room for sums.
const farExponent = 4e18

// cutDigits splits s after the digits that it starts with.
func cutDigits(s string) (digits, rest string) {
	n := 0
	for n < len(s) && s[n]-'0' <= 9 {
		n++
	}
	return s[:n], s[n:]
}

// Parse reads a number in ASCII.
func Parse(text string) (x Number, ok bool) {
	text, x.Negative = num.CutSign(text)
	whole, rest := cutDigits(text)
	var fraction string
	if rest != "" && rest[0] == '.' {
		fraction, rest = cutDigits(rest[1:])
	}
	if whole == "" && fraction == "" {
		special, ok := parseSpecial(strings.ToLower(text))
		return special.Signed(x.Negative), ok
	}
	if rest != "" {
		unsigned, _ := num.CutSign(rest[1:])
		if digits, tail := cutDigits(unsigned); rest[0]|0x20 != 'e' || digits == "" || tail != "" {
			return x, false
		}
		x.Exponent, _ = strconv.ParseInt(rest[1:], 10, 64) // which gives the nearest in range
	}
	x.coefficient = parseNatural(whole).followedBy(fraction)
	x.Exponent = max(-farExponent, min(x.Exponent, farExponent)) - int64(len(fraction))
	return x, true
}

func parseSpecial(text string) (x Number, ok bool) {
	if text == "inf" || text == "infinity" {
		return infinity(false), true
	}
	if x.Kind = QuietNaN; strings.HasPrefix(text, "s") {
		x.Kind, text = SignalingNaN, text[1:]
	}
	text, ok = strings.CutPrefix(text, "nan")
	payload, rest := cutDigits(text)
	if ok = ok && rest == ""; ok {
		x.coefficient = parseNatural(payload)
	}
	return x, ok
}

// IsNaN reports whether x is either kind of NaN.
func (x Number) IsNaN() bool { return x.Kind >= SignalingNaN }

// IsZero reports whether x is zero of either sign.
func (x Number) IsZero() bool { return x.Kind == Finite && x.coefficient.isZero() }

// Digits returns the coefficient as text.
func (x Number) Digits() string { return x.coefficient.String() }

// Coefficient returns the coefficient, which the caller must not change.
func (x Number) Coefficient() *big.Int { return x.coefficient.big() }

// Size returns about how many bytes x holds beside its struct. It is 0 only if x holds no pointer.
func (x Number) Size() int {
	if x.coefficient.large == nil {
		return 0
	}
	return 8 * len(x.coefficient.large.Bits())
}

// IsShort reports whether x has fewer than [QuickDigits] digits, by a wide margin.
func (x *Number) IsShort() bool {
	return x.coefficient.large == nil || len(x.coefficient.large.Bits()) < QuickDigits/wordDigits/2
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

// SmallInteger returns the coefficient with the sign, if that fits.
func (x Number) SmallInteger() (n int64, ok bool) {
	return int64(x.coefficient.small) * int64(x.sign()), x.coefficient.large == nil && x.coefficient.small <= math.MaxInt64
}

// Hash returns that of the magnitude of a finite x, as of an int or a Fraction.
func (x Number) Hash() int64 {
	const tenth = 2075258708292324556 // times ten, it is 1 modulo the modulus
	base := int64(10)
	if x.Exponent < 0 {
		base = tenth
	}
	modulus := natural{small: num.HashModulus}
	_, rest := x.coefficient.divMod(modulus)
	high, low := bits.Mul64(rest.small, uint64(num.PowMod(base, max(x.Exponent, -x.Exponent), num.HashModulus)))
	return int64(bits.Rem64(high, low, num.HashModulus))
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
	if dropped > wordDigits {
		dropped = min(dropped, x.coefficient.digits()+1)
	}
	kept, half, isExact := x.coefficient.cut(dropped)
	if x.coefficient = kept; !isExact && mode.roundsAway(x, half) {
		x.coefficient = kept.increment()
	}
	return x, !isExact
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

// AppendDigits appends the coefficient, with a point after so many digits unless none follow it.
func (x Number) AppendDigits(dst []byte, point int64) []byte {
	checkSize(max(point, -point))
	if point <= 0 {
		return x.coefficient.appendTo(appendZeros(append(dst, "0."...), int(-point)))
	}
	at := len(dst) + int(point)
	if dst = x.coefficient.appendTo(dst); at >= len(dst) {
		return appendZeros(dst, at-len(dst))
	}
	dst = append(dst, 0)
	copy(dst[at+1:], dst[at:])
	dst[at] = '.'
	return dst
}

// IsPlain reports whether a finite x is shown without an exponent.
func (x Number) IsPlain() bool { return x.Exponent <= 0 && x.Adjusted() >= -6 }

// Text returns x in scientific or engineering notation. letter starts an exponent.
func (x Number) Text(letter byte, isEngineering bool) string {
	return string(x.AppendText(make([]byte, 0, 64), letter, isEngineering))
}

// AppendText appends what [Number.Text] returns.
func (x Number) AppendText(dst []byte, letter byte, isEngineering bool) []byte {
	if x.Negative {
		dst = append(dst, '-')
	}
	if x.Kind != Finite {
		dst = append(dst, [...]string{Infinite: "Infinity", SignalingNaN: "sNaN", QuietNaN: "NaN"}[x.Kind]...)
		return append(dst, strings.TrimLeft(x.Digits(), "0")...)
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
	if dst = x.AppendDigits(dst, point); leading != point {
		dst = AppendExponent(dst, letter, leading-point)
	}
	return dst
}

// AppendExponent appends a letter and an exponent, always with its sign.
func AppendExponent(dst []byte, letter byte, n int64) []byte {
	if dst = append(dst, letter); n >= 0 {
		dst = append(dst, '+')
	}
	return strconv.AppendInt(dst, n, 10)
}
