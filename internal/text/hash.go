package text

import (
	"hash/maphash"
	"math/bits"
)

var (
	hashSeed    = maphash.MakeSeed()
	hashSecrets = [2]uint64{maphash.String(hashSeed, "first"), maphash.String(hashSeed, "second")}
)

// HashName names the two functions of [Hash]: a seeded multiplication that is folded, and Go's own.
const HashName = "mulfold+maphash"

// Hash returns a hash of s that varies from run to run. Most strings are short,
// and for those it spares the three calls that [maphash.String] goes through.
func Hash(s string) uint64 {
	var first, second uint64
	switch n := len(s); {
	case n > 16:
		return maphash.String(hashSeed, s)
	case n >= 4: // four reads that overlap cover it
		step := n >> 3 << 2
		first = uint64(halfWord(s))<<32 | uint64(halfWord(s[step:]))
		second = uint64(halfWord(s[n-4:]))<<32 | uint64(halfWord(s[n-4-step:]))
	case n > 0:
		first = uint64(s[0])<<16 | uint64(s[n/2])<<8 | uint64(s[n-1])
	}
	high, low := bits.Mul64(first^hashSecrets[0], second^hashSecrets[1])
	high, low = bits.Mul64(high^low^uint64(len(s)), 0x9e3779b97f4a7c15)
	return high ^ low
}
