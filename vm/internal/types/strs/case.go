package strs

import (
	"encoding/binary"
	"slices"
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
	if q.isNarrow() {
		result, out := q.kind.alloc(t, len(q.s), q.length)
		how.mapASCII(out, q.s, true, false)
		return result, nil
	}
	out, inWord := make([]byte, 0, len(q.s)), false
	for i := 0; i < len(q.s); {
		if n := text.ASCIIPrefix(q.s[i:]); n > 0 {
			out = slices.Grow(out, n)[:len(out)+n]
			how.mapASCII(out[len(out)-n:], q.s[i:i+n], i == 0, inWord)
			i += n
			inWord = strClasses[q.s[i-1]]&text.Cased != 0
		}
		for i < len(q.s) && q.s[i] >= utf8.RuneSelf {
			if len(out)+len(q.s)-i > cap(out) {
				room := len(q.s) - i + len(out)/2 // A character can become three.
				if err := t.Reserve(len(out)+room, 1); err != nil {
					return core.Value{}, err
				}
				out = slices.Grow(out, room)
			}
			r, size := text.DecodeRune(q.s[i:])
			class := core.UCD.Char(r).Class
			if to, ok := how.mapping(i == 0, inWord, class); !ok {
				out = append(out, q.s[i:i+size]...)
			} else if r == 'Σ' && to == text.ToLower && endsWord(q.s[:i], q.s[i+size:]) {
				out = append(out, "ς"...)
			} else {
				out = core.UCD.AppendCase(out, r, to)
			}
			i, inWord = i+size, class&text.Cased != 0
		}
	}
	return q.kind.take(t, out), nil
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

// mapASCII maps the ASCII letters of s into out, eight bytes at a time.
func (how recasing) mapASCII(out []byte, s string, atStart, inWord bool) {
	const caseBit = 0x20
	var before uint64 // caseBit, if a letter comes before the word in hand
	if inWord {
		before = caseBit
	}
	for at := 0; at < len(s); at += 8 {
		word := loadWord(s[at:])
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
			if word |= letters; how == toCapitalized && atStart && at == 0 {
				word &^= letters & caseBit
			}
		}
		storeWord(out[at:], word)
	}
}

// loadWord returns the first eight bytes of s, with zeros for any that it lacks.
func loadWord(s string) (word uint64) {
	if len(s) >= 8 {
		return binary.LittleEndian.Uint64([]byte(s[:8]))
	}
	for i := range len(s) {
		word |= uint64(s[i]) << (8 * i)
	}
	return word
}

// storeWord undoes loadWord.
func storeWord(out []byte, word uint64) {
	if len(out) >= 8 {
		binary.LittleEndian.PutUint64(out, word)
		return
	}
	for i := range out {
		out[i] = byte(word >> (8 * i))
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

//go:noinline
func classTest(class text.Class) core.Func {
	return func(_ *core.Thread, args []core.Value) (core.Value, error) {
		q := view(args[0])
		return core.Bool(q.span(q.s, class, true) == len(q.s) && (q.s != "" || class == text.Printable)), nil
	}
}

//go:noinline
func caseTest(class text.Class) core.Func {
	return func(_ *core.Thread, args []core.Value) (core.Value, error) {
		q := view(args[0])
		return core.Bool(q.span(q.s, text.Cased&^class, false) == len(q.s) && q.span(q.s, class, false) < len(q.s)), nil
	}
}

func isTitle(_ *core.Thread, args []core.Value) (core.Value, error) {
	q := view(args[0])
	var inWord, hasWord bool
	for rest := q.s; rest != ""; {
		class, size := q.first(rest)
		isCased := class&text.Cased != 0
		if isCased && inWord != (class&text.Lower != 0) {
			return core.False, nil
		}
		inWord, hasWord, rest = isCased, hasWord || isCased, rest[size:]
	}
	return core.Bool(hasWord), nil
}

func isASCII(_ *core.Thread, args []core.Value) (core.Value, error) {
	q := view(args[0])
	return core.Bool(q.isNarrow() && (q.kind == strKind || text.IsASCII(q.s))), nil
}
