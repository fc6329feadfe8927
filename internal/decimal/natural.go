package decimal

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"sync"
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

func parseNatural(digits string) natural {
	const longest = 400 // above it, halving beats big's quadratic parser
	if len(digits) > longest {
		half := len(digits) / 2
		return parseNatural(digits[:half]).scaled(int64(len(digits) - half)).add(parseNatural(digits[half:]))
	}
	if len(digits) < len(powersOfTen) {
		var n uint64
		for i := range len(digits) {
			n = n*10 + uint64(digits[i]-'0')
		}
		return natural{small: n}
	}
	n, _ := new(big.Int).SetString(digits, 10)
	return naturalOf(n)
}

func tenTo(n int64) natural {
	if n < int64(len(powersOfTen)) {
		return natural{small: powersOfTen[n]}
	}
	if n < commonPowers {
		return largePowers()[n]
	}
	checkSize(n)
	return natural{large: new(big.Int).Exp(big.NewInt(10), big.NewInt(n), nil)}
}

const commonPowers = 128

var largePowers = sync.OnceValue(func() *[commonPowers]natural {
	powers := [commonPowers]natural{one}
	for i := 1; i < len(powers); i++ {
		powers[i] = powers[i-1].mul(ten)
	}
	return &powers
})

func (a natural) big() *big.Int {
	if a.large != nil {
		return a.large
	}
	return newResult().SetUint64(a.small)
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

func (a natural) String() string {
	if a.large != nil {
		return a.large.String()
	}
	return strconv.FormatUint(a.small, 10)
}

// digits is 1 for zero.
func (a natural) digits() int64 {
	if a.large == nil {
		most := bits.Len64(a.small)*1233>>12 + 1 // 1233/4096 is about log10(2)
		if a.small|1 < powersOfTen[most-1] {
			most--
		}
		return int64(most)
	}
	most := int64(float64(a.large.BitLen())*(math.Ln2/math.Ln10)) + 1
	if a.cmp(tenTo(most-1)) < 0 {
		return most - 1
	}
	return most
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
	if sum := a.small + b.small; a.large == nil && b.large == nil && sum >= a.small {
		return natural{small: sum}
	}
	return natural{large: newResult().Add(a.big(), b.big())}
}

// sub takes a b that is no greater than a.
func (a natural) sub(b natural) natural {
	if a.large == nil {
		return natural{small: a.small - b.small}
	}
	return naturalOf(newResult().Sub(a.large, b.big()))
}

func (a natural) mul(b natural) natural {
	if high, low := bits.Mul64(a.small, b.small); a.large == nil && b.large == nil && high == 0 {
		return natural{small: low}
	}
	x, y := a.big(), b.big()
	checkSize(int64(x.BitLen()+y.BitLen()) * 3 / 10)
	return naturalOf(newResult().Mul(x, y))
}

func (a natural) divMod(b natural) (quotient, remainder natural) {
	if a.large == nil && b.large == nil {
		return natural{small: a.small / b.small}, natural{small: a.small % b.small}
	}
	q, r := newResult().QuoRem(a.big(), b.big(), newResult())
	return naturalOf(q), naturalOf(r)
}

// scaled appends n zeros.
func (a natural) scaled(n int64) natural {
	if n == 0 || a.isZero() {
		return a
	}
	return a.mul(tenTo(n))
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
	text := a.String()
	zeros := min(most, int64(len(text)-len(strings.TrimRight(text, "0"))))
	a, _ = a.divMod(tenTo(zeros))
	return a, zeros
}
