package assemble

import (
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/pyc/pyc/code"
)

// A Pool is the constants of one code object, without repeats. Constants are
// the same only if nothing tells them apart: 1, 1.0 and True differ, and so do
// 0.0 and -0.0. A NaN equals nothing, so each has an entry of its own.
type Pool struct {
	values []code.Const
	slots  []poolSlot // open-addressed, and under half full
}

type poolSlot struct {
	hash   uint32
	number int32 // the index plus one, or 0 in a free slot
}

const minPoolSlots = 32

func (p *Pool) reset() {
	clear(p.values)
	p.values, p.slots = p.values[:0], append(p.slots[:0], make([]poolSlot, minPoolSlots)...)
}

// At returns the constant with index i.
func (p *Pool) At(i int) code.Const { return p.values[i] }

// Contains reports whether value has been added.
func (p *Pool) Contains(value code.Const) bool { return p.slot(value, hashOf(value)).number != 0 }

// Add returns the index of value, which it adds if it is new.
func (p *Pool) Add(value code.Const) int {
	hash := hashOf(value)
	slot := p.slot(value, hash)
	if slot.number != 0 {
		return int(slot.number - 1)
	}
	p.values = append(p.values, value)
	if _, isText := value.(code.Str); isText || Same(value, value) {
		*slot = poolSlot{hash, int32(len(p.values))}
	}
	if 2*len(p.values) > len(p.slots) {
		p.grow()
	}
	return len(p.values) - 1
}

// slot returns the one that holds value, or else the one for it.
func (p *Pool) slot(value code.Const, hash uint32) *poolSlot {
	for i := hash; ; i++ {
		slot := &p.slots[i&uint32(len(p.slots)-1)]
		if slot.number == 0 || slot.hash == hash && Same(value, p.values[slot.number-1]) {
			return slot
		}
	}
}

func (p *Pool) grow() {
	// The new table is built after the old one, in the same array.
	n := len(p.slots)
	p.slots = append(p.slots, make([]poolSlot, 4*n)...)
	grown := p.slots[n:]
	for _, slot := range p.slots[:n] {
		if slot.number == 0 {
			continue
		}
		i := slot.hash
		for grown[i&uint32(4*n-1)].number != 0 {
			i++
		}
		grown[i&uint32(4*n-1)] = slot
	}
	p.slots = p.slots[:copy(p.slots, grown)]
}

// Same reports whether a [Pool] takes a and b for one constant. Code objects are the same by identity.
func Same(a, b code.Const) bool {
	switch a := a.(type) {
	case code.Str:
		b, ok := b.(code.Str)
		return ok && a == b
	case code.Float:
		b, ok := b.(code.Float)
		return ok && a == b && math.Signbit(float64(a)) == math.Signbit(float64(b))
	case code.Complex:
		b, ok := b.(code.Complex)
		return ok && Same(code.Float(real(a)), code.Float(real(b))) && Same(code.Float(imag(a)), code.Float(imag(b)))
	case code.BigInt:
		b, ok := b.(code.BigInt)
		return ok && a.Cmp(b.Int) == 0
	case code.Tuple:
		b, ok := b.(code.Tuple)
		return ok && slices.EqualFunc(a, b, Same)
	case code.Slice:
		b, ok := b.(code.Slice)
		return ok && Same(a.Start, b.Start) && Same(a.Stop, b.Stop) && Same(a.Step, b.Step)
	case code.FrozenSet:
		b, ok := b.(code.FrozenSet)
		return ok && sameItems(a, b)
	}
	return a == b
}

func sameItems(a, b code.FrozenSet) bool {
	if len(a) != len(b) {
		return false
	}
	if slices.EqualFunc(a, b, Same) {
		return true
	}
	var items Pool
	items.reset()
	for _, item := range a {
		items.Add(item)
	}
	return !slices.ContainsFunc(b, func(item code.Const) bool { return !items.Contains(item) })
}

var seed = maphash.MakeSeed()

func hashOf(value code.Const) uint32 { return uint32(Hash(value)) }

// Hash returns a number that is equal for constants that are the [Same]. It varies from run to run.
func Hash(value code.Const) uint64 {
	switch value := value.(type) {
	case code.Str:
		return maphash.String(seed, string(value))
	case code.Int:
		return mix(uint64(value))
	case code.NoneType:
		return 0
	case code.Float:
		return mix(math.Float64bits(float64(value)))
	case code.Tuple:
		hash := uint64(len(value))
		for _, item := range value {
			hash = mix(hash ^ Hash(item))
		}
		return hash
	case code.FrozenSet:
		var hash uint64
		for _, item := range value {
			hash += Hash(item)
		}
		return hash
	case code.Slice:
		return Hash(code.Tuple{value.Start, value.Stop, value.Step})
	case code.BigInt:
		return maphash.Bytes(seed, value.Bytes())
	}
	return maphash.Comparable(seed, value)
}

func mix(n uint64) uint64 {
	high, low := bits.Mul64(n^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	return high ^ low
}
