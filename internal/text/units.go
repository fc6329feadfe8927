package text

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// This file converts to and from UTF-16 and UTF-32, whose units take 2 and 4 bytes.
// They are little-endian here; [SwapUnits] gives the other order.

// Units returns how many units s takes. length is its number of code points.
func Units(s string, length, unit int) int {
	if unit == 4 || len(s) == length {
		return length
	}
	for ; len(s) >= 8; s = s[8:] { // a pair stands for each lead byte that starts with four ones
		w := Word(s)
		w &= w << 1
		length += bits.OnesCount64(w & (w << 2) & highBits)
	}
	for i := range len(s) {
		if s[i] >= 0xF0 {
			length++
		}
	}
	return length
}

// PutUnits writes the units of s, which must be well formed, to dst.
func PutUnits(dst []byte, s string, unit int) {
	le := binary.LittleEndian
	for i, at := 0, 0; i < len(s); at += unit {
		r := rune(s[i])
		switch {
		case r < utf8.RuneSelf && len(s)-i >= 8 && Word(s[i:])&highBits == 0:
			n := widenASCII(dst[at:], s[i:], unit)
			i, at = i+n, at+(n-1)*unit
			continue
		case r < utf8.RuneSelf:
			i++
		case r < 0xE0:
			r, i = r&0x1F<<6|rune(s[i+1]&0x3F), i+2
		case r < 0xF0:
			r, i = r&0x0F<<12|rune(s[i+1]&0x3F)<<6|rune(s[i+2]&0x3F), i+3
		default:
			r, _ = utf8.DecodeRuneInString(s[i:])
			if i += utf8.UTFMax; unit == 2 {
				high, low := utf16.EncodeRune(r)
				le.PutUint16(dst[at:], uint16(high))
				r, at = low, at+unit
			}
		}
		if unit == 2 {
			le.PutUint16(dst[at:], uint16(r))
		} else {
			le.PutUint32(dst[at:], uint32(r))
		}
	}
}

// widenASCII is PutUnits for the words of ASCII at the start of s. It returns their size.
func widenASCII(dst []byte, s string, unit int) (n int) {
	le := binary.LittleEndian
	for ; len(s)-n >= 8; n += 8 {
		w := Word(s[n : n+8])
		if w&highBits != 0 {
			break
		}
		first, second := spread(w&0xFFFFFFFF), spread(w>>32)
		if unit == 2 {
			out := (*[16]byte)(dst[2*n:])
			le.PutUint64(out[:], first)
			le.PutUint64(out[8:], second)
			continue
		}
		const ends = 0x000000FF000000FF
		out := (*[32]byte)(dst[4*n:])
		le.PutUint64(out[:], (first&0xFF|first<<16)&ends)
		le.PutUint64(out[8:], (first>>32&0xFF|first>>16&^0xFF)&ends)
		le.PutUint64(out[16:], (second&0xFF|second<<16)&ends)
		le.PutUint64(out[24:], (second>>32&0xFF|second>>16&^0xFF)&ends)
	}
	return n
}

// spread puts a zero after each of four bytes.
func spread(w uint64) uint64 {
	w = (w | w<<16) & 0x0000FFFF0000FFFF
	return (w | w<<8) & 0x00FF00FF00FF00FF
}

// AppendUnits decodes units for as long as each is a character of the Basic Multilingual Plane,
// and no surrogate. It returns those that it has left.
func AppendUnits(dst []byte, units string, unit int, isBigEndian bool) (_ []byte, rest string) {
	for len(units) >= unit {
		if !isBigEndian {
			dst, units = appendASCIIUnits(dst, units, unit)
		}
		var narrowed [2 * unitBlock]byte
		block := units[:min(len(units), unitBlock*unit)]
		if unit == 4 || isBigEndian {
			block = string(narrowed[:narrowUnits(&narrowed, block, unit, isBigEndian)])
		}
		if cap(dst)-len(dst) < 2*len(block) { // append would grow it by too little
			dst = slices.Grow(dst, len(dst)/2+2*len(block))
		}
		size, count := decodeUTF16(dst[len(dst):cap(dst)], block)
		if dst, units = dst[:len(dst)+size], units[count*unit:]; count < unitBlock {
			break
		}
	}
	return dst, units
}

// unitBlock is the number of units after which ASCII is tried again.
const unitBlock = 16

// narrowUnits rewrites units as little-endian UTF-16, as far as each takes one unit there. It returns their size.
func narrowUnits(out *[2 * unitBlock]byte, units string, unit int, isBigEndian bool) (size int) {
	for ; len(units) >= unit; units, size = units[unit:], size+2 {
		r := uint32(units[0]) | uint32(units[1])<<8
		if unit == 4 {
			r = halfWord(units)
		}
		if isBigEndian {
			r = bits.ReverseBytes32(r) >> (32 - 8*unit)
		}
		if r > 0xFFFF {
			break
		}
		out[size], out[size+1] = byte(r), byte(r>>8)
	}
	return size
}

// decodeUTF16 stops at a surrogate. out must have twice the size of units.
func decodeUTF16(out []byte, units string) (size, count int) {
	for i := 1; i < len(units); i += 2 {
		switch r := uint32(units[i-1]) | uint32(units[i])<<8; {
		case r < utf8.RuneSelf:
			out[size] = byte(r)
			size++
		case r < 0x800:
			binary.LittleEndian.PutUint16(out[size:size+2], uint16(0x80C0|r>>6|r&0x3F<<8))
			size += 2
		case IsSurrogate(rune(r)):
			return size, i / 2
		default:
			binary.LittleEndian.PutUint32(out[size:size+4], 0x8080E0|r>>12|r&0xFC0<<2|r&0x3F<<16)
			size += 3
		}
	}
	return size, len(units) / 2
}

// appendASCIIUnits decodes units, four or eight at a time, for as long as they are all ASCII.
func appendASCIIUnits(dst []byte, units string, unit int) (_ []byte, rest string) {
	const wide16, wide32 = 0xFF80FF80FF80FF80, 0xFFFFFF80FFFFFF80
	for ; len(units) >= 16; units = units[16:] {
		a, b := Word(units), Word(units[8:])
		switch {
		case unit == 4 && (a|b)&wide32 == 0:
			a |= b << 16
			dst = binary.LittleEndian.AppendUint32(dst, uint32(a|a>>24))
		case unit == 2 && (a|b)&wide16 == 0:
			a, b = (a|a>>8)&0x0000FFFF0000FFFF, (b|b>>8)&0x0000FFFF0000FFFF
			dst = binary.LittleEndian.AppendUint64(dst, (a|a>>16)&0xFFFFFFFF|(b|b>>16)<<32)
		default:
			return dst, units
		}
	}
	return dst, units
}

// SwapUnits reverses the bytes of each unit in data. A unit takes 1, 2, 4 or 8 bytes.
func SwapUnits(data []byte, unit int) {
	var last [32]byte
	whole := len(data) &^ (len(last) - 1)
	copy(last[:], data[whole:])
	swapBlocks(data[:whole], unit)
	swapBlocks(last[:], unit)
	copy(data[whole:], last[:])
}

// swapBlocks is SwapUnits for a multiple of 32 bytes.
func swapBlocks(data []byte, unit int) {
	le, turn := binary.LittleEndian, 8*unit
	swapWord := func(b []byte) { le.PutUint64(b, bits.RotateLeft64(binary.BigEndian.Uint64(b), turn)) }
	for at := 0; unit >= 4 && at+32 <= len(data); at += 32 {
		block := (*[32]byte)(data[at:])
		swapWord(block[:])
		swapWord(block[8:])
		swapWord(block[16:])
		swapWord(block[24:])
	}
	const even = 0x00FF00FF00FF00FF
	for ; unit == 2 && len(data) >= 8; data = data[8:] {
		w := le.Uint64(data)
		le.PutUint64(data, w&even<<8|w>>8&even)
	}
}

// PutASCIIWord copies eight bytes, and returns how many at their start are ASCII. The caller writes over the rest.
func PutASCIIWord(dst []byte, s string) int {
	w := Word(s)
	binary.LittleEndian.PutUint64(dst, w)
	return bits.TrailingZeros64(w&highBits) / 8
}

// Latin1Size returns the bytes that the text takes which has a code point for each byte of b.
func Latin1Size(b string) int {
	size := len(b)
	for ; len(b) >= 8; b = b[8:] {
		size += bits.OnesCount64(Word(b) & highBits)
	}
	for i := range len(b) {
		size += int(b[i] >> 7)
	}
	return size
}

// PutLatin1 writes that text to dst, which it must fill.
func PutLatin1(dst []byte, b string) {
	for i, at := 0, 0; i < len(b); {
		switch c := b[i]; {
		case c >= utf8.RuneSelf:
			binary.LittleEndian.PutUint16(dst[at:at+2], uint16(c&0xBF)<<8|uint16(0xC0|c>>6))
			i, at = i+1, at+2
		case i+8 <= len(b):
			n := PutASCIIWord(dst[at:at+8], b[i:i+8])
			i, at = i+n, at+n
		default:
			dst[at] = c
			i, at = i+1, at+1
		}
	}
}
