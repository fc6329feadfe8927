package inflate

import (
	"math/bits"

	"github.com/pyc/pyc/internal/lazy"
)

const (
	maxCodeBits = 15
	quickBits   = 10
)

// A code is a canonical Huffman code.
type code struct {
	// quick has symbol<<4 | length for each code of up to quickBits, by the next bits of input, or else 0.
	quick   [1 << quickBits]uint16
	counts  [maxCodeBits + 1]uint16 // of the codes of each length
	symbols [288]uint16             // in the order of their codes
}

// build makes the code in which each symbol has a length. It reports false unless
// the code is complete, or has at most one symbol, of one bit.
func (c *code) build(lengths []uint8) bool {
	*c = code{}
	for _, n := range lengths {
		c.counts[n]++
	}
	var next, position [maxCodeBits + 2]uint16
	spare := 1
	for n := 1; n <= maxCodeBits; n++ {
		if spare = 2*spare - int(c.counts[n]); spare < 0 {
			return false
		}
		next[n+1], position[n+1] = (next[n]+c.counts[n])<<1, position[n]+c.counts[n]
	}
	used := position[maxCodeBits+1]
	for symbol, n := range lengths {
		if n == 0 {
			continue
		}
		c.symbols[position[n]] = uint16(symbol)
		if n <= quickBits {
			for i := int(bits.Reverse16(next[n]) >> (16 - n)); i < len(c.quick); i += 1 << n {
				c.quick[i] = uint16(symbol)<<4 | uint16(n)
			}
		}
		next[n]++
		position[n]++
	}
	return spare == 0 || used <= 1 && used == c.counts[1]
}

// noSymbol is what bits that are no code decode as.
const noSymbol = 1<<12 - 1

// decode returns the symbol at the low end of input, and its length in bits.
func (c *code) decode(input uint64) (symbol int, length uint) {
	entry := c.quick[input%(1<<quickBits)]
	if entry == 0 {
		entry = c.search(input)
	}
	return int(entry >> 4), uint(entry & 15)
}

// search finds a long code a bit at a time.
func (c *code) search(input uint64) uint16 {
	offset, passed := 0, 0 // of the code among those of its length, and how many are shorter
	for n := 1; n <= maxCodeBits; n++ {
		offset, input = offset<<1|int(input&1), input>>1
		if offset < int(c.counts[n]) {
			return c.symbols[passed+offset]<<4 | uint16(n)
		}
		offset, passed = offset-int(c.counts[n]), passed+int(c.counts[n])
	}
	return noSymbol<<4 | 1
}

// blockCodes are the codes of one block. They do not change once they are built.
type blockCodes struct{ literals, distances code }

var fixedCodes = lazy.Value[*blockCodes]{Make: func() *blockCodes {
	var lengths []uint8
	for _, run := range [...]struct{ end, bits int }{{144, 8}, {256, 9}, {280, 7}, {288, 8}, {320, 5}} {
		for len(lengths) < run.end {
			lengths = append(lengths, uint8(run.bits))
		}
	}
	codes := new(blockCodes)
	codes.literals.build(lengths[:288])
	codes.distances.build(lengths[288:])
	return codes
}}

// A bitReader reads from the low end of each byte. Past the end it gives zeros, and count falls below zero.
type bitReader struct {
	input []byte
	bits  uint64
	count int
}

// refill makes at least 56 bits ready, if there are so many.
func (r *bitReader) refill() {
	for r.count < 56 && len(r.input) > 0 {
		r.bits |= uint64(r.input[0]) << r.count
		r.input, r.count = r.input[1:], r.count+8
	}
}

func (r *bitReader) take(n uint) int {
	value := r.bits & (1<<(n&63) - 1)
	r.bits, r.count = r.bits>>(n&63), r.count-int(n)
	return int(value)
}

func (r *bitReader) read(n uint) int {
	r.refill()
	return r.take(n)
}

func (r *bitReader) readSymbol(c *code) int {
	r.refill()
	symbol, length := c.decode(r.bits)
	r.take(length)
	return symbol
}

func (r *bitReader) ranOut() bool { return r.count < 0 }
