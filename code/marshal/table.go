package marshal

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/pyc/pyc/code"
)

// These key the table's hashes, which never reach the output.
var (
	seed       = maphash.MakeSeed()
	numberSeed = maphash.String(seed, "number")
)

// A table finds a file's objects by value. It is open-addressed because one
// probe must serve to look up and to insert, and keys are not Go values.
type table struct {
	slots []*Object // the length is a power of two, and under a third are in use
	spare []*Object
	count int
}

const minTableSize = 1 << 11

func (t *table) reset() {
	t.slots, t.count = append(t.slots[:0], make([]*Object, minTableSize)...), 0
}

// find returns the slot of the object with this hash that matches, or else a
// free one for [table.put]. It is short, so that it is inlined with matches.
func (t *table) find(hash uint64, matches func(*Object) bool) **Object {
	for i := hash; ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		if o := *slot; o == nil || o.hash == hash && matches(o) {
			return slot
		}
	}
}

// put fills the free slot that the last find gave, and returns o.
func (t *table) put(slot **Object, o *Object) *Object {
	*slot = o
	if t.count++; 3*t.count > len(t.slots) {
		t.grow()
	}
	return o
}

func (t *table) grow() {
	kept := slices.Grow(t.spare[:0], t.count+1)[:t.count+1]
	n := 0
	for _, o := range t.slots {
		if kept[n] = o; o != nil {
			n++
		}
	}
	t.slots, t.spare = append(t.slots[:0], make([]*Object, 4*len(t.slots))...), kept
	for _, o := range kept[:n] {
		*t.find(o.hash, func(*Object) bool { return false }) = o
	}
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

// equal reports whether a and b stand for the same constant. It tells 1 from
// 1.0 and 0.0 from -0.0, and minds the order of a set's items.
func equal(a, b *Object) bool {
	return a == b || alike(a, b) && slices.EqualFunc(a.Items, b.Items, equal)
}

// alike is like equal, but does not look at the items.
func alike(a, b *Object) bool {
	if a.Kind != b.Kind || len(a.Items) != len(b.Items) {
		return false
	}
	switch a.Kind {
	case Str:
		return a.Text == b.Text
	case Bytes:
		return bytes.Equal(a.Data, b.Data)
	case Scalar, Code:
		return sameValue(a.Value, b.Value)
	default:
		return true
	}
}

func sameValue(a, b code.Const) bool {
	switch a := a.(type) {
	case code.Float:
		b, ok := b.(code.Float)
		return ok && sameBits(float64(a), float64(b))
	case code.Complex:
		b, ok := b.(code.Complex)
		return ok && sameBits(real(a), real(b)) && sameBits(imag(a), imag(b))
	case code.BigInt:
		b, ok := b.(code.BigInt)
		return ok && a.Cmp(b.Int) == 0
	case *code.Code:
		b, ok := b.(*code.Code)
		return ok && numbersOf(a) == numbersOf(b)
	default:
		return a == b
	}
}

func sameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

func numbersOf(c *code.Code) [6]int {
	return [...]int{c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, c.StackSize, int(c.Flags), c.FirstLine}
}

// equalSets is equal for two sets whose items may stand in any order.
func equalSets(a, b *Object) bool {
	sorted := func(items []*Object) []*Object {
		return slices.SortedFunc(slices.Values(items), func(a, b *Object) int { return cmp.Compare(a.hash, b.hash) })
	}
	return alike(a, b) && slices.EqualFunc(sorted(a.Items), sorted(b.Items), equal)
}
