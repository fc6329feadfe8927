package codec

import (
	"encoding/binary"
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
)

// A memo keeps what a legacy encoding has made of each character, or of each code of one or two bytes.
// Runs of those are then converted in one loop. x/text in particular is slow to start.
type memo [1 << 16]atomic.Uint32

// An entry is 0, or has up to three bytes of output, with the first one lowest. Its top byte
// has their number in two bits, and above those how many bytes of input they stand for.
type entry uint32

// entryFor returns 0 for output that does not fit.
func entryFor(output []byte, consumed int) entry {
	var word [4]byte
	if len(output) == 0 || len(output) >= len(word) {
		return 0
	}
	copy(word[:], output)
	word[3] = byte(consumed<<2 | len(output))
	return entry(binary.LittleEndian.Uint32(word[:]))
}

func (e entry) consumed() int { return int(e >> 26) }

// putAt writes the output, and spoils the bytes up to the fourth. It returns where the output ends.
func (e entry) putAt(out []byte, at int) int {
	binary.LittleEndian.PutUint32(out[at:at+4], uint32(e))
	return at + int(e>>24&3)
}

// spread returns out with all its room in view, of which there is enough for an entry.
func spread(out []byte) []byte {
	if cap(out)-len(out) < 4 {
		out = slices.Grow(out, len(out)/2+4)
	}
	return out[:cap(out)]
}

// encodeRun encodes the start of s, as far as its characters are known and out has room. It returns how many they were.
func (known *memo) encodeRun(out []byte, s string) (_ []byte, count int, rest string) {
	at, i := len(out), 0
	for out = spread(out); i < len(s) && at+4 <= len(out); count++ {
		r, size := uint16(s[i]), 1
		switch {
		case r < utf8.RuneSelf:
		case r < 0xE0:
			r, size = r&0x1F<<6|uint16(s[i+1]&0x3F), 2
		case r < 0xF0:
			r, size = r<<12|uint16(s[i+1]&0x3F)<<6|uint16(s[i+2]&0x3F), 3
		default:
			return out[:at], count, s[i:]
		}
		e := entry(known[r].Load())
		if e == 0 {
			break
		}
		at, i = e.putAt(out, at), i+size
	}
	return out[:at], count, s[i:]
}

// put is that of an [alphabet] of the characters that are known.
func (known *memo) put(out []byte, r rune) ([]byte, bool) {
	if int(r) >= len(known) || known[r].Load() == 0 {
		return out, false
	}
	room := spread(out)
	return room[:entry(known[r].Load()).putAt(room, len(out))], true
}

func (known *memo) noteCode(r rune, code []byte) {
	if int(r) < len(known) {
		known[r].Store(uint32(entryFor(code, 1)))
	}
}

// decodeRun decodes the start of s, as far as its codes are known and out has room. It returns their size.
func (known *memo) decodeRun(out []byte, s string) (_ []byte, size int) {
	at := len(out)
	for out = spread(out); size < len(s) && at+4 <= len(out); {
		if e := entry(known[s[size]].Load()); e.consumed() == 1 {
			at, size = e.putAt(out, at), size+1
		} else if size+1 == len(s) {
			break
		} else if e = entry(known[codeKey(s[size:size+2])].Load()); e.consumed() == 2 {
			at, size = e.putAt(out, at), size+2
		} else {
			break
		}
	}
	return out[:at], size
}

func codeKey(code string) uint16 {
	if len(code) == 1 {
		return uint16(code[0])
	}
	return uint16(code[0]) | uint16(code[1])<<8
}

// decode is for an encoding that has no shift states. start returns the step for what is not known yet.
func (known *memo) decode(d *decoder, start func() step) error {
	var ask step
	return step(func(d *decoder, rest string) flaw {
		var size int
		if d.out, size = known.decodeRun(d.out, rest); size > 0 {
			d.at += size
			return flaw{}
		}
		if ask == nil {
			ask = start()
		}
		at, written := d.at, len(d.out)
		result := ask(d, rest)
		if size = d.at - at; size == 1 || size == 2 {
			known[codeKey(rest[:size])].Store(uint32(entryFor(d.out[written:], size)))
		}
		return result
	}).decode(d)
}

// A byteTable has an entry for each byte of a code page.
type byteTable struct {
	chars      []rune
	entries    [256]entry
	keepsASCII bool
}

func newByteTable(chars []rune) *byteTable {
	table := &byteTable{chars: chars, keepsASCII: true}
	for c, r := range chars {
		if c < utf8.RuneSelf && r != rune(c) {
			table.keepsASCII = false
		}
		if r != Undefined {
			table.entries[c] = entryFor(text.AppendRune(make([]byte, 0, utf8.UTFMax), r), 1)
		}
	}
	return table
}

func (table *byteTable) step(d *decoder, rest string) flaw {
	out, at, size := spread(d.out), len(d.out), 0
	for size < len(rest) && at+4 <= len(out) && table.entries[rest[size]] != 0 {
		if table.keepsASCII && size+8 <= len(rest) && at+8 <= len(out) && rest[size]|rest[size+1] < utf8.RuneSelf {
			n := text.PutASCIIWord(out[at:at+8], rest[size:size+8])
			at, size = at+n, size+n
		} else {
			at, size = table.entries[rest[size]].putAt(out, at), size+1
		}
	}
	if d.out, d.at = out[:at], d.at+size; size > 0 {
		return flaw{}
	}
	return emitMapped(d, table.chars[rest[0]])
}
