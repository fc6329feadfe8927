package num

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// MaxDigits is the default of sys.get_int_max_str_digits.
const MaxDigits = 4300

// ErrSyntax reports text that does not spell a number.
var ErrSyntax = errors.New("invalid number")

// A DigitLimitError reports an integer with more digits than the limit allows.
type DigitLimitError struct{ Limit, Digits int }

func (e *DigitLimitError) Error() string {
	return fmt.Sprintf("Exceeds the limit (%d digits) for integer string conversion: value has %d digits; "+
		"use sys.set_int_max_str_digits() to increase the limit", e.Limit, e.Digits)
}

// ParseInt reads ASCII text without surrounding space as int(s, base) does. Base 0
// accepts exactly Python's literals, with a sign. The value is small if large is nil.
// Unless it is 0, maxDigits limits the digits in bases that are not powers of two.
// The error is [ErrSyntax] or a *[DigitLimitError].
func ParseInt(s string, base, maxDigits int) (small int64, large *big.Int, err error) {
	return ParseIntInto(nil, s, base, maxDigits)
}

// ParseIntInto is [ParseInt] with a number whose memory large may use. That may be nil.
func ParseIntInto(room *big.Int, s string, base, maxDigits int) (small int64, large *big.Int, err error) {
	s, negative := CutSign(s)
	s, base = cutBasePrefix(s, base)
	onlyZeros := base == 0 && strings.HasPrefix(s, "0") // "017" would look like C's octal
	if base == 0 {
		base = 10
	}
	allowed := base
	if onlyZeros {
		allowed = 1
	}
	i := 0
	for ; i < len(s) && small < math.MaxInt64/37 && DigitValue(s[i]) < allowed; i++ {
		small = small*int64(base) + int64(DigitValue(s[i]))
	}
	fits := i == len(s)
	for i < len(s) && DigitValue(s[i]) < allowed {
		i++
	}
	digits := len(s)
	if i < len(s) {
		if s[0] == '_' || s[len(s)-1] == '_' || strings.Contains(s, "__") ||
			strings.ContainsFunc(s, func(r rune) bool { return r > 'z' || r != '_' && DigitValue(byte(r)) >= allowed }) {
			return 0, nil, ErrSyntax
		}
		s = strings.ReplaceAll(s, "_", "")
		digits = len(s)
	}
	switch {
	case digits == 0:
		return 0, nil, ErrSyntax
	case maxDigits > 0 && digits > maxDigits && base&(base-1) != 0:
		return 0, nil, &DigitLimitError{maxDigits, digits}
	case fits && negative:
		return -small, nil, nil
	case fits:
		return small, nil, nil
	}
	if large = room; room == nil {
		large = new(big.Int)
	}
	parseDigits(large, s, base)
	if negative {
		large.Neg(large)
	}
	if large.IsInt64() {
		return large.Int64(), nil, nil
	}
	return 0, large, nil
}

// parseDigits sets and returns z. It halves long text, since math/big reads most bases in quadratic time.
func parseDigits(z *big.Int, s string, base int) *big.Int {
	if base&(base-1) == 0 {
		return parseBits(z, s, bits.TrailingZeros(uint(base)))
	}
	if len(s) <= 2000 {
		return parseByWords(z, s, base)
	}
	n := len(s) / 2
	parseDigits(z, s[:len(s)-n], base)
	z.Mul(z, new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(n)), nil))
	return z.Add(z, parseDigits(new(big.Int), s[len(s)-n:], base))
}

// parseByWords gathers as many digits as a word holds, and multiplies them in.
func parseByWords(z *big.Int, s string, base int) *big.Int {
	words, largest := slices.Grow(z.Bits()[:0], len(s)*bits.Len(uint(base))/bits.UintSize+1), math.MaxUint/uint(base)
	for s != "" {
		carry, scale := uint(0), uint(1)
		for ; s != "" && scale <= largest; s = s[1:] {
			carry, scale = carry*uint(base)+uint(DigitValue(s[0])), scale*uint(base)
		}
		for i, word := range words {
			high, low := bits.Mul(uint(word), scale)
			low, carry = bits.Add(low, carry, 0)
			words[i], carry = big.Word(low), carry+high
		}
		if carry != 0 {
			words = append(words, big.Word(carry))
		}
	}
	return z.SetBits(words)
}

// parseBits reads digits that each stand for so many bits.
func parseBits(z *big.Int, s string, width int) *big.Int {
	words := slices.Grow(z.Bits()[:0], len(s)*width/bits.UintSize+1)
	word, filled := big.Word(0), 0
	for i := len(s) - 1; i >= 0; i-- {
		digit := big.Word(DigitValue(s[i]))
		if word, filled = word|digit<<(filled&63), filled+width; filled >= bits.UintSize {
			filled -= bits.UintSize
			words, word = append(words, word), digit>>(width-filled)
		}
	}
	return z.SetBits(append(words, word))
}

// DigitsAt reads up to n digits from s[i:], as an escape does, and returns where they end.
func DigitsAt(s string, i, n, base int) (value, end int) {
	for end = i; end < min(i+n, len(s)) && DigitValue(s[end]) < base; end++ {
		value = value*base + DigitValue(s[end])
	}
	return value, end
}

// DigitValue returns the value of a digit in bases up to 36, and 36 for any other byte.
func DigitValue(c byte) int {
	return int(digitValues[c])
}

// digitValues is a table because the branches on random digits would be mispredicted.
var digitValues = func() (values [256]byte) {
	for c := range values {
		values[c] = 36
	}
	for i, c := range "0123456789abcdefghijklmnopqrstuvwxyz" {
		if values[c] = byte(i); c >= 'a' {
			values[c-'a'+'A'] = byte(i)
		}
	}
	return values
}()

func isDigit(c byte) bool { return c-'0' < 10 }

// CutSign removes a plus or a minus from the start of s.
func CutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// cutBasePrefix removes a 0x, 0o or 0b that agrees with base, and returns the base it names.
func cutBasePrefix(s string, base int) (string, int) {
	if len(s) < 2 || s[0] != '0' {
		return s, base
	}
	i := strings.IndexByte("box", s[1]|0x20)
	if i < 0 {
		return s, base
	}
	if named := [...]int{2, 8, 16}[i]; base == 0 || base == named {
		return strings.TrimPrefix(s[2:], "_"), named
	}
	return s, base
}

// ParseFloat reads ASCII text without surrounding space as float(s) does, which
// includes every float literal. A value too large to hold is infinite.
func ParseFloat(s string) (float64, bool) {
	s, ok := dropUnderscores(s)
	f, n := scanFloat(s)
	return f, ok && n > 0 && n == len(s)
}

// ParseComplex reads ASCII text without surrounding space or parentheses as complex(s) does.
func ParseComplex(s string) (complex128, bool) {
	s, ok := dropUnderscores(s)
	if !ok {
		return 0, false
	}
	re, n := scanFloat(s)
	switch {
	case n > 0 && n == len(s):
		return complex(re, 0), true
	case n > 0 && (s[n] == '+' || s[n] == '-'):
		s = s[n:]
	default:
		re = 0
	}
	im, n := scanFloat(s)
	rest := s[n:]
	if n == 0 { // a bare "j" stands for 1j
		var negative bool
		if rest, negative = CutSign(s); negative {
			im = -1
		} else {
			im = 1
		}
	}
	return complex(re, im), rest == "j" || rest == "J"
}

// dropUnderscores removes underscores, and reports whether each stood between digits.
func dropUnderscores(s string) (string, bool) {
	if strings.IndexByte(s, '_') < 0 {
		return s, true
	}
	for i := range len(s) {
		if s[i] == '_' && (i == 0 || i == len(s)-1 || !isDigit(s[i-1]) || !isDigit(s[i+1])) {
			return s, false
		}
	}
	return strings.ReplaceAll(s, "_", ""), true
}

// scanFloat reads the longest float at the start of s, and returns its length.
func scanFloat(s string) (float64, int) {
	body, negative := CutSign(s)
	f, n := scanUnsignedFloat(body)
	if n == 0 {
		return 0, 0
	}
	if negative {
		f = math.Copysign(f, -1)
	}
	return f, n + len(s) - len(body)
}

func scanUnsignedFloat(s string) (float64, int) {
	n := skipDigits(s, 0)
	digits := n
	if n < len(s) && s[n] == '.' {
		n = skipDigits(s, n+1)
		digits = n - 1
	}
	if digits == 0 {
		return scanFloatName(s)
	}
	if n < len(s) && s[n]|0x20 == 'e' {
		exp, _ := CutSign(s[n+1:])
		if count := skipDigits(exp, 0); count > 0 {
			n = len(s) - len(exp) + count
		}
	}
	if s = s[:n]; n > significantDigits {
		s = shorten(s)
	}
	f, _ := strconv.ParseFloat(s, 64) // the one possible error comes with the infinity we want
	return f, n
}

// Digits past the first significantDigits matter only if one is not zero.
const significantDigits = 780

// shorten returns a short float that rounds as a long one does. strconv misplaces
// the point after 800 digits, and stops reading an exponent at 10,000.
func shorten(s string) string {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(s), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	exp, _ := strconv.ParseInt(exponent, 10, 48) // which gives the nearest in range
	exp += int64(len(digits) - len(fraction))
	if digits = strings.TrimRight(digits, "0"); len(digits) > significantDigits {
		digits = digits[:significantDigits] + "1"
	}
	return fmt.Sprintf("0.%se%d", digits, exp)
}

func scanFloatName(s string) (float64, int) {
	for _, name := range [...]string{"infinity", "inf", "nan"} {
		if len(s) >= len(name) && strings.EqualFold(s[:len(name)], name) {
			if name == "nan" {
				return NaN(), len(name)
			}
			return math.Inf(1), len(name)
		}
	}
	return 0, 0
}

func skipDigits(s string, i int) int {
	for i < len(s) && isDigit(s[i]) {
		i++
	}
	return i
}

// NaN returns float("nan"). Its bits differ from those of [math.NaN].
func NaN() float64 { return math.Float64frombits(0x7FF8 << 48) }
