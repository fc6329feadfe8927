package num

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// The parameters of Python's numeric hash, as sys.hash_info lists them. A number
// hashes to its value modulo a prime, so equal numbers of any type hash alike.
const (
	HashModulus = 1<<hashBits - 1
	HashInf     = 314159
	HashImag    = 1000003

	hashBits = 61
)

// HashInt returns hash(x).
func HashInt(x int64) int64 {
	if uint64(x) < HashModulus {
		return x
	}
	return signedHash(Magnitude(x)%HashModulus, x < 0)
}

// HashBig returns hash(x).
func HashBig(x *big.Int) int64 {
	var h uint64
	for _, word := range slices.Backward(x.Bits()) {
		h = foldHash(timesPowerOfTwo(h, bits.UintSize) + foldHash(uint64(word)))
	}
	return signedHash(h, x.Sign() < 0)
}

// foldHash returns n modulo the prime, which is one less than a power of two.
func foldHash(n uint64) uint64 {
	if n = n&HashModulus + n>>hashBits; n >= HashModulus {
		n -= HashModulus
	}
	return n
}

// HashFloat returns hash(f). A NaN, which CPython hashes by address, gives 0.
func HashFloat(f float64) int64 {
	const fractionBits, special, bias = 52, 0x7FF, 1075
	whole, exp := math.Float64bits(f)&(1<<fractionBits-1), int(math.Float64bits(f)>>fractionBits&special)
	switch {
	case exp == special && whole != 0: // a NaN
		return 0
	case exp == special:
		return signedHash(HashInf, f < 0)
	case exp != 0:
		whole |= 1 << fractionBits
	}
	return signedHash(timesPowerOfTwo(whole, max(exp, 1)-bias), f < 0)
}

// HashComplex returns hash(z).
func HashComplex(z complex128) int64 {
	return HashParts(HashFloat(real(z)), HashFloat(imag(z)))
}

// HashParts returns the hash of a complex number whose parts have the given hashes.
func HashParts(re, im int64) int64 { return avoidErrorHash(re + HashImag*im) }

// timesPowerOfTwo returns h * 2**n modulo the prime, which is a rotation.
func timesPowerOfTwo(h uint64, n int) uint64 {
	shift := Mod(int64(n), hashBits)
	return h<<shift&HashModulus | h>>(hashBits-shift)
}

func signedHash(h uint64, negative bool) int64 {
	if negative {
		return avoidErrorHash(-int64(h))
	}
	return int64(h)
}

// avoidErrorHash replaces -1, which CPython reserves for failure.
func avoidErrorHash(h int64) int64 {
	if h == -1 {
		return -2
	}
	return h
}

// A TupleHash combines the hashes of a tuple's items with xxHash's round:
//
//	h := num.TupleHashSeed
//	for _, item := range items { h = h.Add(hash(item)) }
//	return h.Sum(len(items))
type TupleHash uint64

const (
	// TupleHashSeed is the state before the first item.
	TupleHashSeed TupleHash = 2870177450012600261

	xxPrime1 = 11400714785074694791
	xxPrime2 = 14029467366897019727
)

// Add returns the state after an item with the given hash.
func (h TupleHash) Add(item int64) TupleHash {
	return TupleHash(bits.RotateLeft64(uint64(h)+uint64(item)*xxPrime2, 31) * xxPrime1)
}

// Sum returns the hash of a tuple of n items.
func (h TupleHash) Sum(n int) int64 {
	sum := int64(h + (TupleHash(n) ^ (TupleHashSeed ^ 3527539)))
	if sum == -1 {
		return 1546275796
	}
	return sum
}
