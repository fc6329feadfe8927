package strs

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A recasing is one of the methods that change the case of letters.
type recasing uint8

const (
	toLower recasing = iota
	toUpper
	toFolded
	toSwapped
	toCapitalized
	toTitled
)

func (how recasing) method(t *core.Thread, args []core.Value) (core.Value, error) {
	q := view(args[0])
	result, out := q.kind.alloc(t, len(q.s), q.length)
	if how.mapASCII(out, q.s); q.isNarrow() {
		return result, nil
	}
	spliced, err := how.mapWide(t, make([]byte, 0, scratchSize), out, q.s)
	if len(spliced) > 0 {
		result = t.TextFromBytes(spliced)
	}
	return result, err
}

// mapWide finishes what mapASCII made of s in out. If the size of some character
// changes, it appends the whole to spliced.
func (how recasing) mapWide(t *core.Thread, spliced, out []byte, s string) (_ []byte, err error) {
	var room [utf8.UTFMax]byte
	done, inWord := 0, false
	var pairs *pairTable
	if how <= toFolded && len(s) >= worthTable {
		pairs = &pairTables.Get()[how]
	}
	for i := 0; i < len(s); {
		if s[i] < utf8.RuneSelf {
			if how == toTitled && inWord && strClasses[s[i]]&text.Cased != 0 {
				out[i] |= caseBit
			}
			for i++; i < len(s) && s[i] < utf8.RuneSelf; {
				i++
			}
			inWord = strClasses[s[i-1]]&text.Cased != 0
			continue
		}
		if pairs != nil {
			if size := pairs.mapRun(out[i:], s[i:]); size > 0 {
				i += size
				continue
			}
		}
		r, size := text.DecodeRune(s[i:])
		char := core.UCD.Char(r)
		if char.Class&text.Cased == 0 { // as in whole scripts
			i, inWord = i+size+core.UCD.WideSpan(s[i+size:], text.Cased, false), false
			continue
		}
		to, changes := how.mapping(i == 0, inWord, char.Class)
		mapped, expansion := char.Map(r, to)
		if r == 'Σ' && to == text.ToLower && endsWord(s[:i], s[i+size:]) {
			mapped = 'ς'
		}
		switch {
		case !changes || mapped == r:
		case expansion == "" && utf8.RuneLen(mapped) == size:
			utf8.EncodeRune(out[i:], mapped)
		default:
			with := core.ReadOnlyBytes(expansion)
			if expansion == "" {
				with = utf8.AppendRune(room[:0], mapped)
			}
			if spliced, err = t.GrowBytes(spliced, len(s)-done+len(with)); err != nil {
				return nil, err
			}
			spliced, done = append(append(spliced, out[done:i]...), with...), i+size
		}
		i, inWord = i+size, char.Class&text.Cased != 0
	}
	if len(spliced) > 0 {
		spliced = append(spliced, out[done:]...)
	}
	return spliced, nil
}

// A pairTable has the mapping of each character of two bytes, as most alphabets' are, with the first byte lowest.
// It has 0 where that is not two bytes too, or depends on the neighbours.
type pairTable [1 << 11]uint16

// worthTable is the size of text from which a program is likely to repay making the tables.
const worthTable = 16

var pairTables = core.Lazy[*[toFolded + 1]pairTable]{Make: func() *[toFolded + 1]pairTable {
	tables := new([toFolded + 1]pairTable)
	for r := rune(utf8.RuneSelf); int(r) < len(pairTable{}); r++ {
		char := core.UCD.Char(r)
		for how := range toFolded + 1 {
			to, _ := how.mapping(false, false, char.Class)
			if mapped, _ := char.Map(r, to); utf8.RuneLen(mapped) == 2 && (r != 'Σ' || how != toLower) {
				tables[how][r] = uint16(0xC0|mapped>>6) | uint16(0x80|mapped&0x3F)<<8
			}
		}
	}
	return tables
}}

// mapRun maps the start of s, as far as that has only ASCII and what is in the table. It returns the size of that.
func (table *pairTable) mapRun(out []byte, s string) (size int) {
	for out = out[:len(s)]; size+1 < len(s); {
		lead := s[size]
		if lead < utf8.RuneSelf {
			size++
			continue
		}
		mapped := table[uint(lead&0x1F)<<6|uint(s[size+1]&0x3F)]
		if lead >= 0xE0 || mapped == 0 {
			break
		}
		out[size], out[size+1] = byte(mapped), byte(mapped>>8)
		size += 2
	}
	return size
}

// mapping chooses what becomes of a character. It reports false to keep it.
func (how recasing) mapping(atStart, inWord bool, class text.Class) (text.Case, bool) {
	switch {
	case how == toFolded:
		return text.ToFolded, true
	case how == toUpper:
		return text.ToUpper, true
	case how == toSwapped && class&text.Upper == 0:
		return text.ToUpper, class&text.Lower != 0
	case how == toCapitalized && atStart, how == toTitled && !inWord:
		return text.ToTitle, true
	}
	return text.ToLower, true
}

// The bottom and the top bit of each byte of a word.
const lowBits, highBits = 0x0101010101010101, 0x8080808080808080

// caseBit is set in a small ASCII letter, and not in its capital.
const caseBit = 0x20

// mapASCII maps the ASCII letters of s into out, eight bytes at a time.
func (how recasing) mapASCII(out []byte, s string) {
	var before uint64 // caseBit, if a letter comes before the word in hand
	for at := 0; at < len(s); at += 8 {
		var word uint64
		if len(s)-at >= 8 {
			word = text.Word(s[at:])
		} else {
			word = loadShort(s[at:])
		}
		small := word&^highBits | lowBits*caseBit
		letters := (small + lowBits*(0x80-'a')) &^ (small + lowBits*(0x80-'z'-1)) &^ word & highBits >> 2
		switch how {
		case toUpper:
			word &^= letters
		case toSwapped:
			word ^= letters
		case toTitled:
			word, before = word&^letters|letters&(letters<<8|before), letters>>56
		default:
			if word |= letters; how == toCapitalized && at == 0 {
				word &^= letters & caseBit
			}
		}
		if len(s)-at >= 8 {
			binary.LittleEndian.PutUint64(out[at:], word)
		} else {
			storeShort(out[at:], word)
		}
	}
}

// loadShort is text.Word for fewer bytes, and zeros after them. Its reads overlap, since the end of a loop could not be predicted.
func loadShort(s string) uint64 {
	switch n := len(s); {
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32([]byte(s[:4]))) | uint64(binary.LittleEndian.Uint32([]byte(s[n-4:][:4])))<<(8*(n-4)&63)
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<(8*(n/2)) | uint64(s[n-1])<<(8*(n-1))
	}
	return 0
}

// storeShort undoes loadShort.
func storeShort(out []byte, word uint64) {
	switch n := len(out); {
	case n >= 4:
		binary.LittleEndian.PutUint32(out, uint32(word))
		binary.LittleEndian.PutUint32(out[n-4:], uint32(word>>(8*(n-4)&63)))
	case n > 0:
		out[0], out[n/2], out[n-1] = byte(word), byte(word>>(8*(n/2))), byte(word>>(8*(n-1)))
	}
}

// endsWord reports whether a sigma between two texts takes its final form.
func endsWord(before, after string) bool {
	return nextIsCased(before, text.DecodeLastRune, left) && !nextIsCased(after, text.DecodeRune, right)
}

// nextIsCased looks one way past case-ignorable characters.
func nextIsCased(s string, decode func(string) (rune, int), towards sides) bool {
	for s != "" {
		r, size := decode(s)
		if !core.UCD.Is(r, text.CaseIgnorable) {
			return core.UCD.Is(r, text.Cased)
		}
		if towards == left {
			s = s[:len(s)-size]
		} else {
			s = s[size:]
		}
	}
	return false
}
