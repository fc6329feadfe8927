package num

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
)

// A FloatFormat says how to print a float.
type FloatFormat struct {
	Verb      byte // 'e', 'f' or 'g' as in C, or 'r' for the shortest digits that read back exactly
	Precision int
	Alternate bool // keep the point, and the trailing zeros of 'g'
	DotZero   bool // never look like an integer
}

// FloatRepr returns repr(f).
func FloatRepr(f float64) string { return string(AppendFloatRepr(make([]byte, 0, 32), f)) }

// AppendFloatRepr appends repr(f).
func AppendFloatRepr(dst []byte, f float64) []byte {
	return FloatFormat{Verb: 'r', DotZero: true}.Append(dst, f)
}

// ComplexRepr returns repr(z).
func ComplexRepr(z complex128) string {
	part := FloatFormat{Verb: 'r'}
	if math.Float64bits(real(z)) == 0 {
		return string(part.Append(nil, imag(z))) + "j"
	}
	out := part.Append([]byte{'('}, real(z))
	if !IsNegative(imag(z)) {
		out = append(out, '+')
	}
	return string(part.Append(out, imag(z))) + "j)"
}

// IsNegative reports whether f prints with a minus sign.
func IsNegative(f float64) bool { return math.Signbit(f) && !math.IsNaN(f) }

// Append appends f to dst.
func (ff FloatFormat) Append(dst []byte, f float64) []byte {
	switch {
	case math.IsNaN(f):
		return append(dst, "nan"...)
	case math.IsInf(f, 1):
		return append(dst, "inf"...)
	case math.IsInf(f, -1):
		return append(dst, "-inf"...)
	}
	start := len(dst)
	switch size := math.Abs(f); {
	case ff.Verb == 'g':
		dst = ff.appendGeneral(dst, f)
	case ff.Verb != 'r':
		dst = strconv.AppendFloat(dst, f, ff.Verb, ff.Precision, 64)
	case size == 0 || 1e-4 <= size && size < 1e16:
		dst = strconv.AppendFloat(dst, f, 'f', -1, 64)
	default:
		dst = strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	if !ff.DotZero && !ff.Alternate || bytes.IndexByte(dst[start:], '.') >= 0 {
		return dst
	}
	switch end := start + mantissaLen(dst[start:]); {
	case ff.DotZero && end == len(dst):
		return append(dst, ".0"...)
	case ff.Alternate:
		return slices.Insert(dst, end, '.')
	}
	return dst
}

// appendGeneral picks fixed or scientific notation by the exponent after rounding.
func (ff FloatFormat) appendGeneral(dst []byte, f float64) []byte {
	start, digits := len(dst), max(ff.Precision, 1)
	dst = strconv.AppendFloat(dst, f, 'e', digits-1, 64)
	end := start + mantissaLen(dst[start:])
	exp, _ := strconv.Atoi(string(dst[end+1:]))
	limit := digits
	if ff.DotZero {
		limit-- // leave a digit for after the point
	}
	if -4 <= exp && exp < limit {
		dst = strconv.AppendFloat(dst[:start], f, 'f', digits-1-exp, 64)
		end = len(dst)
	}
	if ff.Alternate || bytes.IndexByte(dst[start:end], '.') < 0 {
		return dst
	}
	return append(bytes.TrimSuffix(bytes.TrimRight(dst[:end], "0"), []byte{'.'}), dst[end:]...)
}

// mantissaLen returns the length of a printed float without its exponent.
func mantissaLen(number []byte) int {
	if i := bytes.IndexByte(number, 'e'); i >= 0 {
		return i
	}
	return len(number)
}

// AppendMagnitude appends the digits of |x| in base 2, 8, 10 or 16.
func AppendMagnitude(dst []byte, x *big.Int, base int) []byte {
	const fewWords, group = 8, 1e18
	if base != 10 {
		return appendBits(dst, x, bits.TrailingZeros(uint(base)))
	}
	if len(x.Bits()) > fewWords {
		return new(big.Int).SetBits(x.Bits()).Append(dst, base)
	}
	// math/big allocates several times, which for a short number is most of the work.
	words, groups := append(make([]big.Word, 0, fewWords), x.Bits()...), make([]uint, 0, fewWords+1)
	for len(words) > 1 {
		var rest uint
		for i, word := range slices.Backward(words) {
			var quotient uint
			quotient, rest = bits.Div(rest, uint(word), group)
			words[i] = big.Word(quotient)
		}
		if groups = append(groups, rest); words[len(words)-1] == 0 {
			words = words[:len(words)-1]
		}
	}
	dst = strconv.AppendUint(dst, uint64(append(words, 0)[0]), base)
	for _, rest := range slices.Backward(groups) { // a one goes before each, to keep its zeros, and is then covered
		last := dst[len(dst)-1]
		longer := strconv.AppendUint(dst[:len(dst)-1], uint64(group+rest), base)
		longer[len(dst)-1], dst = last, longer
	}
	return dst
}

// appendBits appends |x| in digits that each stand for so many bits.
func appendBits(dst []byte, x *big.Int, width int) []byte {
	count, perWord := max((x.BitLen()+width-1)/width, 1), 64/width
	dst = slices.Grow(dst, count)[:len(dst)+count]
	for out, bit := dst[len(dst)-count:], 0; len(out) > 0; bit += perWord * width {
		rest := max(len(out)-perWord, 0)
		putBits(out[rest:], wordAt(x, bit), uint(width))
		out = out[:rest]
	}
	return dst
}

// putBits fills out with the last digits of a word.
func putBits(out []byte, word uint64, width uint) {
	for ; width == 1 && len(out) >= 8; out, word = out[:len(out)-8], word>>8 {
		const spread, ones = 0x8040201008040201, 0x0101010101010101 // the product has each bit at the top of a byte
		binary.LittleEndian.PutUint64(out[len(out)-8:], word&0xFF*spread>>7&ones|'0'*ones)
	}
	for i, mask := len(out)-1, uint64(1)<<width-1; i >= 0; i-- {
		out[i] = "0123456789abcdef"[word&mask&15]
		word >>= width & 7
	}
}
