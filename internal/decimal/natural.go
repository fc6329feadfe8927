package decimal

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"github.com/pyc/pyc/internal/lazy"
	"github.com/pyc/pyc/internal/num"
)

// MaxDigits is the most digits that a coefficient can have. An operation that
// would need more panics with [TooLarge].
const MaxDigits = 20_000_000

// TooLarge is the panic of an operation that would need more than [MaxDigits].
type TooLarge struct{}

func checkSize(digits int64) {
	if digits > MaxDigits {
		panic(TooLarge{})
	}
}

// A natural is an immutable number from zero up. large is nil if it fits in small.
type natural struct {
	small uint64
	large *big.Int
}

var one, ten = natural{small: 1}, natural{small: 10}

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

func naturalOf(n *big.Int) natural {
	if n.IsUint64() {
		return natural{small: n.Uint64()}
	}
	return natural{large: n}
}

// wordDigits is how many digits always fit in a small natural.
const wordDigits = 19

// followedBy returns the number that a's digits and then those of a text spell.
func (a natural) followedBy(digits string) natural {
	const longest = 20 * wordDigits // above it, halving beats taking a word at a time
	if half := len(digits) / 2; len(digits) > longest {
		return a.followedBy(digits[:half]).scaled(int64(len(digits) - half)).add(natural{}.followedBy(digits[half:]))
	}
	for digits != "" {
		n, word := min(len(digits), wordDigits), uint64(0)
		for i := range n {
			word = word*10 + uint64(digits[i]-'0')
		}
		a, digits = a.scaled(int64(n)).add(natural{small: word}), digits[n:]
	}
	return a
}

func parseNatural(digits string) natural { return natural{}.followedBy(digits) }

func tenTo(n int64) natural {
	if n < int64(len(powersOfTen)) {
		return natural{small: powersOfTen[n]}
	}
	if n < commonPowers {
		return largePowers.Get()[n]
	}
	checkSize(n)
	z := new(big.Int).Exp(big.NewInt(5), big.NewInt(n), nil) // the twos cost only a shift
	return natural{large: z.Lsh(z, uint(n))}
}

const commonPowers = 128

var largePowers = lazy.Value[*[commonPowers]natural]{Make: func() *[commonPowers]natural {
	powers := [commonPowers]natural{one}
	for i := 1; i < len(powers); i++ {
		powers[i] = powers[i-1].mul(ten)
	}
	return &powers
}}

func (a natural) big() *big.Int {
	if a.large != nil {
		return a.large
	}
	return newResult().SetUint64(a.small)
}

// in is big for an operand, which may share z with the result.
func (a natural) in(z *big.Int) *big.Int {
	if a.large != nil {
		return a.large
	}
	return z.SetUint64(a.small)
}

// This file takes a big.Word to have 64 bits.
const _ uint = bits.UintSize - 64

// ofWords returns high × 2^64 + low.
func ofWords(high, low uint64) natural {
	if high == 0 {
		return natural{small: low}
	}
	z := &struct {
		big.Int
		words [2]big.Word
	}{words: [2]big.Word{big.Word(low), big.Word(high)}}
	return natural{large: z.SetBits(z.words[:])}
}

// inTwoWords tries an operation without math/big. The usual precision needs no more.
func inTwoWords(operation func(x, y num.Uint128) (num.Uint128, bool), a, b natural) (natural, bool) {
	x, xFits := a.twoWords()
	y, yFits := b.twoWords()
	if z, ok := operation(x, y); ok && xFits && yFits {
		return ofWords(z.High, z.Low), true
	}
	return natural{}, false
}

func (a natural) twoWords() (n num.Uint128, fits bool) {
	if a.large == nil {
		return num.Uint128{Low: a.small}, true
	}
	words := a.large.Bits()
	return num.Uint128{High: uint64(words[1]), Low: uint64(words[0])}, len(words) == 2
}

// newResult returns a zero with room for a product of two numbers of the usual precision, in one allocation.
func newResult() *big.Int {
	result := new(struct {
		big.Int
		words [4]big.Word
	})
	return result.SetBits(result.words[:0])
}

func (a natural) isZero() bool { return a == natural{} }

func (a natural) isOdd() bool { return a.small&1 == 1 || a.large != nil && a.large.Bit(0) == 1 }

func (a natural) String() string { return string(a.appendTo(nil)) }

func (a natural) appendTo(dst []byte) []byte {
	switch {
	case a.large == nil:
		return strconv.AppendUint(dst, a.small, 10)
	case a.large.BitLen() > 256:
		return a.large.Append(dst, 10)
	}
	upper, lower := a.divMod(tenTo(wordDigits))
	dst = upper.appendTo(dst)
	return lower.appendTo(appendZeros(dst, wordDigits-int(lower.digits())))
}

func appendZeros(dst []byte, n int) []byte {
	for range n {
		dst = append(dst, '0')
	}
	return dst
}

// digits is 1 for zero.
func (a natural) digits() int64 {
	if a.large != nil {
		return a.manyDigits()
	}
	most := bits.Len64(a.small)*1233>>12 + 1 // 1233/4096 is about log10(2)
	if a.small|1 < powersOfTen[most-1] {
		most--
	}
	return int64(most)
}

func (a natural) manyDigits() int64 {
	const log2, doubt = math.Ln2 / math.Ln10, 1e-6
	words := a.large.Bits()
	size := 64*(len(words)-1) + bits.Len(uint(words[len(words)-1]))
	if size <= 256 { // for which the estimate in digits holds
		most := int64(size*1233>>12 + 1)
		if a.isBelow(largePowers.Get()[most-1]) {
			most--
		}
		return most
	}
	most := int64(float64(size)*log2) + 1
	if most > commonPowers { // the leading bits nearly always tell, without a huge power of ten
		log := math.Log10(float64(new(big.Int).Rsh(a.large, uint(size-64)).Uint64())) + float64(size-64)*log2
		if _, fraction := math.Modf(log); doubt < fraction && fraction < 1-doubt {
			return int64(log) + 1
		}
	}
	if a.cmp(tenTo(most-1)) < 0 {
		return most - 1
	}
	return most
}

// isBelow is a quicker cmp, for a large a.
func (a natural) isBelow(b natural) bool {
	if b.large == nil {
		return false
	}
	x, y := a.large.Bits(), b.large.Bits()
	if top := len(x) - 1; len(x) == len(y) && x[top] != y[top] {
		return x[top] < y[top]
	}
	return a.large.Cmp(b.large) < 0
}

func (a natural) cmp(b natural) int {
	switch {
	case a.large == nil && b.large == nil:
		return cmp.Compare(a.small, b.small)
	case a.large == nil:
		return -1
	case b.large == nil:
		return 1
	}
	return a.large.Cmp(b.large)
}

func (a natural) add(b natural) natural {
	if a.large == nil && b.large == nil {
		sum, carry := bits.Add64(a.small, b.small, 0)
		return ofWords(carry, sum)
	}
	if sum, ok := inTwoWords(num.Uint128.Add, a, b); ok {
		return sum
	}
	z := newResult()
	return natural{large: z.Add(a.in(z), b.in(z))}
}

// sub takes a b that is no greater than a.
func (a natural) sub(b natural) natural {
	if a.large == nil {
		return natural{small: a.small - b.small}
	}
	if difference, ok := inTwoWords(num.Uint128.Sub, a, b); ok {
		return difference
	}
	z := newResult()
	return naturalOf(z.Sub(a.large, b.in(z)))
}

func (a natural) mul(b natural) natural {
	if a.large == nil && b.large == nil {
		return ofWords(bits.Mul64(a.small, b.small))
	}
	if product, ok := inTwoWords(num.Uint128.Mul, a, b); ok {
		return product
	}
	z := newResult()
	x, y := a.in(z), b.in(z)
	checkSize(int64(x.BitLen()+y.BitLen()) * 3 / 10)
	return naturalOf(z.Mul(x, y))
}

func (a natural) divMod(b natural) (quotient, remainder natural) {
	switch {
	case a.large == nil && b.large == nil:
		return natural{small: a.small / b.small}, natural{small: a.small % b.small}
	case a.large == nil:
		return natural{}, a
	}
	x, xFits := a.twoWords()
	if y, yFits := b.twoWords(); xFits && yFits {
		q, r := x.DivMod(y)
		if q == (num.Uint128{}) {
			return natural{}, a
		}
		return ofWords(q.High, q.Low), ofWords(r.High, r.Low)
	}
	if b.large == nil {
		q := newResult().Set(a.large)
		rest := divideInPlace(q, b.small)
		return naturalOf(q), natural{small: rest}
	}
	q, r := newResult().QuoRem(a.large, b.large, newResult())
	return naturalOf(q), naturalOf(r)
}

// divideInPlace divides z by a word, and returns the remainder.
func divideInPlace(z *big.Int, divisor uint64) (rest uint64) {
	words := z.Bits()
	for i, word := range slices.Backward(words) {
		var digit uint64
		digit, rest = bits.Div64(rest, uint64(word), divisor)
		words[i] = big.Word(digit)
	}
	z.SetBits(words)
	return rest
}

// cut drops the last n > 0 digits. It compares them with half a unit of what is kept, and says if they were all zeros.
func (a natural) cut(n int64) (kept natural, half int, isExact bool) {
	if x, fits := a.twoWords(); fits && n <= wordDigits {
		unit, high := powersOfTen[n], uint64(0)
		if x.High >= unit {
			high, x.High = x.High/unit, x.High%unit
		}
		low, rest := bits.Div64(x.High, x.Low, unit)
		return ofWords(high, low), cmp.Compare(rest, unit-rest), rest == 0
	}
	isExact = true
	if a.large != nil && n > wordDigits && n <= 4*wordDigits { // dividing by a few words is much quicker than by their product
		z := newResult().Set(a.large)
		for ; n > wordDigits; n -= wordDigits {
			isExact = divideInPlace(z, powersOfTen[wordDigits]) == 0 && isExact
		}
		a = naturalOf(z)
	}
	unit := tenTo(n)
	kept, rest := a.divMod(unit) // which is new, if it is large
	if half = rest.cmp(unit.sub(rest)); half == 0 && !isExact {
		half = 1
	}
	return kept, half, isExact && rest.isZero()
}

// increment is add(one) for a quotient or a result of cut, which nothing else refers to.
func (a natural) increment() natural {
	if a.large != nil && a.large.Bits()[0] != math.MaxUint64 {
		a.large.Bits()[0]++
		return a
	}
	return a.add(one)
}

// power returns a^n.
func (a natural) power(n int64) natural {
	if n == 0 {
		return one
	}
	root := a.power(n / 2)
	if n%2 == 1 {
		return root.mul(root).mul(a)
	}
	return root.mul(root)
}

// scaled appends n zeros.
func (a natural) scaled(n int64) natural {
	if n == 0 || a.isZero() {
		return a
	}
	return a.mul(tenTo(n))
}

// endsInZeroOrFive relies on 2^64 leaving 1 when it is divided by 5.
func (a natural) endsInZeroOrFive() bool {
	sum := a.small % 5
	if a.large != nil {
		for _, word := range a.large.Bits() {
			sum += uint64(word) % 5
		}
	}
	return sum%5 == 0
}

// last returns the last n digits.
func (a natural) last(n int64) natural {
	if a.digits() > n {
		_, a = a.divMod(tenTo(n))
	}
	return a
}

// stripped removes up to most zeros from the end, and says how many.
func (a natural) stripped(most int64) (natural, int64) {
	if most <= 0 || a.isZero() || a.isOdd() {
		return a, 0
	}
	text := a.appendTo(make([]byte, 0, 64))
	zeros := min(most, int64(len(text)-len(bytes.TrimRight(text, "0"))))
	a, _ = a.divMod(tenTo(zeros))
	return a, zeros
}
