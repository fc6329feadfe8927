// Package packed reads and writes numbers as C lays them out in memory, for
// memoryview, struct and array. The native layout is that of 64-bit
// little-endian Unix on every machine, so that programs behave alike.
package packed

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

// A Kind is what an item holds.
type Kind uint8

// The kinds of item.
const (
	Invalid Kind = iota
	Signed
	Unsigned
	Float
	Bool
	Char
)

// An Item is the layout of one value.
type Item struct {
	Code      byte // as the struct module has it
	Kind      Kind
	BigEndian bool
	Size      int
}

// Native returns the item with a code. Its kind is Invalid if there is none.
func Native(code byte) Item {
	item := Item{Code: code, Size: 8}
	switch code {
	case 'b', 'h', 'i', 'l', 'q', 'n':
		item.Kind = Signed
	case 'B', 'H', 'I', 'L', 'Q', 'N', 'P':
		item.Kind = Unsigned
	case 'e', 'f', 'd':
		item.Kind = Float
	case '?':
		item.Kind = Bool
	case 'c':
		item.Kind = Char
	}
	switch code {
	case 'b', 'B', '?', 'c':
		item.Size = 1
	case 'h', 'H', 'e':
		item.Size = 2
	case 'i', 'I', 'f':
		item.Size = 4
	}
	return item
}

// Standard returns the item with a code in one of the portable layouts.
func Standard(code byte, bigEndian bool) Item {
	item := Native(code)
	switch item.BigEndian = bigEndian; code {
	case 'l', 'L':
		item.Size = 4
	case 'n', 'N', 'P':
		item.Kind = Invalid
	}
	return item
}

// Bits returns the item at the start of data as an unsigned number.
func (it Item) Bits(data []byte) uint64 {
	var word uint64
	switch it.Size {
	case 1:
		return uint64(data[0])
	case 2:
		word = uint64(binary.LittleEndian.Uint16(data))
	case 4:
		word = uint64(binary.LittleEndian.Uint32(data))
	default:
		word = binary.LittleEndian.Uint64(data)
	}
	return it.ordered(word)
}

func (it Item) unusedBits() int { return 64 - 8*it.Size }

func (it Item) ordered(word uint64) uint64 {
	if it.BigEndian {
		return bits.ReverseBytes64(word) >> it.unusedBits()
	}
	return word
}

// PutBits writes the low bits of word at the start of data.
func (it Item) PutBits(data []byte, word uint64) {
	switch word = it.ordered(word); it.Size {
	case 1:
		data[0] = byte(word)
	case 2:
		binary.LittleEndian.PutUint16(data, uint16(word))
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(word))
	default:
		binary.LittleEndian.PutUint64(data, word)
	}
}

// Load returns the value at the start of data.
func (it Item) Load(t *core.Thread, data []byte) core.Value {
	switch word := it.Bits(data); {
	case it.Kind == Signed:
		return core.Int64(int64(word) << it.unusedBits() >> it.unusedBits())
	case it.Kind == Unsigned:
		return t.NewUint(word)
	case it.Kind == Bool:
		return core.Bool(word != 0)
	case it.Kind == Char:
		return t.CopyBytes(data[:1])
	case it.Size == 2:
		return core.Float(fromHalf(word))
	case it.Size == 4:
		return core.Float(float64(math.Float32frombits(uint32(word))))
	default:
		return core.Float(math.Float64frombits(word))
	}
}

// Range returns the least and the greatest value of an integer item.
func (it Item) Range() (least int64, greatest uint64) {
	if it.Kind == Signed {
		return math.MinInt64 >> it.unusedBits(), math.MaxInt64 >> it.unusedBits()
	}
	return 0, math.MaxUint64 >> it.unusedBits()
}

// IntBits returns the bits of an exact int, and whether it is in range.
func (it Item) IntBits(n core.Value) (uint64, bool) {
	least, greatest := it.Range()
	if !n.IsSmallInt() {
		return n.BigInt().Uint64(), n.BigInt().IsUint64() && greatest == math.MaxUint64
	}
	return uint64(n.Int64()), n.Int64() >= least && n.Int64() < 0 || n.Int64() >= 0 && uint64(n.Int64()) <= greatest ||
		it.Code == 'P'
}

// FloatBits returns the bits of f, and false if rounding made it infinite.
func (it Item) FloatBits(f float64) (uint64, bool) {
	switch it.Size {
	case 2:
		word := toHalf(f)
		return word, word&^halfSign != halfInfinity || math.IsInf(f, 0)
	case 4:
		return uint64(math.Float32bits(float32(f))), num.IsFinite(float64(float32(f))) == num.IsFinite(f)
	}
	return math.Float64bits(f), true
}

// The parts of an IEEE half-precision float.
const (
	halfSign     = 0x8000
	halfInfinity = 0x7C00
	halfNaN      = 0x7E00
	halfOne      = 0x400 // the implicit leading bit
	halfLeastExp = -24
)

func fromHalf(word uint64) float64 {
	size, exp := word&^halfSign, int(word&halfInfinity/halfOne)
	f := math.Ldexp(float64(size-uint64(max(exp-1, 0))*halfOne), max(exp-1, 0)+halfLeastExp)
	if size == halfInfinity {
		f = math.Inf(1)
	} else if size > halfInfinity {
		f = num.NaN()
	}
	return math.Copysign(f, 0.5-float64(word&halfSign))
}

func toHalf(f float64) uint64 {
	sign := math.Float64bits(f) >> 48 & halfSign
	switch f = math.Abs(f); {
	case math.IsNaN(f):
		return sign | halfNaN
	case f >= 1<<16:
		return sign | halfInfinity
	}
	// A mantissa that rounds up to the next power of two carries into the exponent.
	exp := max(math.Ilogb(max(f, 0x1p-30))-10, halfLeastExp)
	return sign | (uint64(exp-halfLeastExp)*halfOne + uint64(math.RoundToEven(math.Ldexp(f, -exp))))
}
