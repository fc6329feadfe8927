package core

import (
	"math"
	"math/big"

	"github.com/pyc/pyc/internal/num"
)

// Uint128 returns v if it is exactly an int, is not negative and fits.
func (v Value) Uint128() (n num.Uint128, ok bool) {
	if v.p == &intHeader {
		return num.Uint128{Low: v.n}, v.Int64() >= 0
	}
	if v.p.shape != &IntType.root {
		return n, false
	}
	large := &cast[bigInt](v.p).n
	words := large.Bits()
	if len(words) == 2 {
		n.High = uint64(words[1])
	}
	n.Low = uint64(words[0])
	return n, len(words) <= 2 && large.Sign() > 0
}

// NewUint128 returns n as an int.
func (t *Thread) NewUint128(n num.Uint128) Value {
	if n.High == 0 && n.Low <= math.MaxInt64 {
		return Int64(int64(n.Low))
	}
	t.Charge(sizeOf[bigInt]() + 16)
	result, words := allocateFlat[bigInt, big.Word](&t.batches, 2)
	result.shape, words[0], words[1] = &IntType.root, big.Word(n.Low), big.Word(n.High)
	result.n.SetBits(words)
	return result.Value()
}
