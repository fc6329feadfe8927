package assemble

import (
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/text"
)

// A Pool is the constants of one code object, without repeats. Constants are
// the same only if nothing tells them apart: 1, 1.0 and True differ, and so do
// 0.0 and -0.0. A NaN equals nothing, so each has an entry of its own.
type Pool struct {
	values []code.Const
	slots  []poolSlot // open-addressed, and under half full
	loose  bool       // one after the first was added with no instruction
}

type poolSlot struct {
	hash   uint32
	number int32 // the index plus one, or 0 in a free slot
}

const minPoolSlots = 64

func (p *Pool) reset() {
	clear(p.values)
	p.loose = false
	p.values, p.slots = p.values[:0], slices.Grow(p.slots[:0], minPoolSlots)[:minPoolSlots]
	*(*[minPoolSlots]poolSlot)(p.slots) = [minPoolSlots]poolSlot{} // a size that is constant needs no call
}

// At returns the constant with index i.
func (p *Pool) At(i int) code.Const { return p.values[i] }

// Contains reports whether value has been added.
func (p *Pool) Contains(value code.Const) bool { return p.slot(value, uint32(Hash(value))).number != 0 }

// Add returns the index of value, which it adds if it is new.
func (p *Pool) Add(value code.Const) int {
	index := p.add(value)
	p.loose = p.loose || index > 0
	return index
}

// add is Add for a constant that an instruction is sure to get.
func (p *Pool) add(value code.Const) int {
	wide, reflexive := hashChecked(value)
	hash := uint32(wide)
	slot := p.slot(value, hash)
	if slot.number != 0 {
		return int(slot.number - 1)
	}
	p.values = append(p.values, value)
	if reflexive {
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
	case code.Int:
		b, ok := b.(code.Int)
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

// Hash returns a number that is equal for constants that are the [Same]. It varies from run to run.
func Hash(value code.Const) uint64 {
	hash, _ := hashChecked(value)
	return hash
}

// hashChecked also reports whether value is the [Same] as itself, which it is unless it holds a NaN.
func hashChecked(value code.Const) (hash uint64, reflexive bool) {
	switch value := value.(type) {
	case code.Str:
		return text.Hash(string(value)), true
	case code.Int:
		return mix(uint64(value)), true
	case code.NoneType:
		return 0, true
	case code.Bool:
		return uint64(1 + one(bool(value))), true
	case code.Float:
		return mix(math.Float64bits(float64(value))), !math.IsNaN(float64(value))
	case *code.Code:
		return maphash.Comparable(seed, value), true
	case code.Tuple:
		return hashItems(value, true)
	case code.FrozenSet:
		return hashItems(value, false)
	case code.Slice:
		return hashItems([]code.Const{value.Start, value.Stop, value.Step}, true)
	case code.BigInt:
		return maphash.Bytes(seed, value.Bytes()), true
	}
	return maphash.Comparable(seed, value), Same(value, value)
}

func hashItems(items []code.Const, ordered bool) (hash uint64, reflexive bool) {
	hash, reflexive = uint64(len(items)), true
	for _, item := range items {
		part, ok := hashChecked(item)
		if hash, reflexive = hash+part, reflexive && ok; ordered {
			hash = mix(hash)
		}
	}
	return hash, reflexive
}

func mix(n uint64) uint64 {
	high, low := bits.Mul64(n^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	return high ^ low
}
