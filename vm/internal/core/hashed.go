package core

import (
	"math"

	"github.com/pyc/pyc/internal/num"
)

// A Hashed is a value with its hash, in the room of a Value. An object keeps
// its hash where a number keeps its bits, and a number's is computed again.
// Comparing two with == is Python's "is", for keys whose hashes are stable.
type Hashed struct {
	p *Object
	n uint64
}

// Tombstone is absent, like the zero Hashed, but differs from it.
var Tombstone = Hashed{n: 1}

func isImmediate(p *Object) bool { return p == &intHeader || p == &floatHeader || p == &boolHeader }

// WithHash returns v with its hash.
func (v Value) WithHash(hash int64) Hashed {
	if isImmediate(v.p) {
		return Hashed(v)
	}
	return Hashed{v.p, uint64(hash)}
}

// KnownHash returns the hash of v if that takes no work.
func (v Value) KnownHash() (hash int64, ok bool) {
	if v.p == &intHeader {
		return v.Int64(), v.n < num.HashModulus
	}
	if v.IsStr() {
		hash = int64(cast[Str](v.p).hash)
	}
	return hash, hash != 0
}

// MakeHashed is MakeValues for Hashed values.
func (t *Thread) MakeHashed(n int) []Hashed { return carve(&t.batches, &t.batches.hashed, n) }

// Absent reports whether h holds no value.
func (h Hashed) Absent() bool { return h.p == nil }

// Value returns the value.
func (h Hashed) Value() Value {
	if isImmediate(h.p) {
		return Value(h)
	}
	return Value{p: h.p}
}

// SurelyDiffers reports whether h and another that is not the same are two unequal ints or floats.
func (h Hashed) SurelyDiffers(other Hashed) bool {
	return h.p == other.p && (h.n|other.n)<<1 != 0 // but for 0.0 and -0.0
}

// KnownHash returns the hash if that takes no work. Unlike Hash, it is inlined.
func (h Hashed) KnownHash() (hash int64, ok bool) {
	return int64(h.n), h.p != &floatHeader && (h.n < num.HashModulus || h.p != &intHeader)
}

// Hash returns the hash.
func (h Hashed) Hash() int64 {
	if hash, ok := h.KnownHash(); ok {
		return hash
	}
	if f := Value(h).Float(); h.p == &floatHeader && !math.IsNaN(f) {
		return num.HashFloat(f)
	}
	hash, _ := h.p.Type().Hash(nil, Value(h)) // hashing a number needs no thread, and cannot fail
	return hash
}
