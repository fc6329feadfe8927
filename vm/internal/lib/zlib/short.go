package zlib

import (
	"encoding/binary"
	"math/bits"
)

// shortInput is the size up to which a code of the input's own seldom repays its table.
// flate would clear 640 KB of tables for it, which takes five times as long as the C library does for all.
const shortInput = 64

// A bitWriter fills each byte from its low end.
type bitWriter struct {
	out   []byte
	bits  uint32
	count int
}

func (w *bitWriter) number(n, width int) {
	w.bits |= uint32(n) & (1<<width - 1) << w.count
	for w.count += width; w.count >= 8; w.count -= 8 {
		w.out, w.bits = append(w.out, byte(w.bits)), w.bits>>8
	}
}

// code writes a Huffman code, whose highest bit goes first.
func (w *bitWriter) code(code, width int) {
	w.number(int(bits.Reverse16(uint16(code))>>(16-width)), width)
}

// appendShortBlock appends a last block that holds a short input, in the fixed code of RFC 1951 or else as it is.
func appendShortBlock(out, data []byte) []byte {
	const lastStored, lastFixed, leastMatch = 0b001, 0b011, 3
	w := bitWriter{out: out}
	w.number(lastFixed, 3)
	for at := 0; at < len(data); {
		length, distance := longestMatch(data, at)
		if length >= leastMatch {
			if later, _ := longestMatch(data, at+1); later <= length {
				w.match(length-leastMatch, distance-1)
				at += length
				continue
			}
		}
		if c := int(data[at]); c < 144 {
			w.code(0x30+c, 8)
		} else {
			w.code(0x100+c, 9)
		}
		at++
	}
	w.number(0, 7+7) // the end of the block, and of its last byte
	if len(w.out)-len(out) < len(data)+4 {
		return w.out
	}
	size := uint32(len(data))
	return append(binary.LittleEndian.AppendUint32(append(out, lastStored), ^size<<16|size), data...)
}

// match writes a length and a distance, each less the least that it can be.
func (w *bitWriter) match(length, distance int) {
	extra := max(bits.Len(uint(length))-3, 0)
	w.code(1+4*extra+length>>extra, 7)
	w.number(length, extra)
	extra = max(bits.Len(uint(distance))-2, 0)
	w.code(2*extra+distance>>extra, 5)
	w.number(distance, extra)
}

// longestMatch finds the nearest of the longest repeats. Like the C library, it never refers to the first byte.
func longestMatch(data []byte, at int) (length, distance int) {
	for from := at - 1; from > 0; from-- {
		n := 0
		for at+n < len(data) && data[from+n] == data[at+n] {
			n++
		}
		if n > length {
			length, distance = n, at-from
		}
	}
	return length, distance
}
