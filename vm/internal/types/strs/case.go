package strs

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A caseRule chooses the mapping of a character from its properties and those of
// the one before, which are zero at the start. It reports false to keep it.
type caseRule func(atStart bool, previous, class text.Class) (text.Case, bool)

func capitalize(atStart bool, _, _ text.Class) (text.Case, bool) {
	if atStart {
		return text.ToTitle, true
	}
	return text.ToLower, true
}

func title(_ bool, previous, class text.Class) (text.Case, bool) {
	return capitalize(previous&text.Cased == 0, previous, class)
}

func swapCase(_ bool, _, class text.Class) (text.Case, bool) {
	if class&text.Upper != 0 {
		return text.ToLower, true
	}
	return text.ToUpper, class&text.Lower != 0
}

func recaser(rule caseRule) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		q := view(args[0])
		out := make([]byte, 0, len(q.s))
		var previous text.Class
		for i := 0; i < len(q.s); {
			class, size := q.first(q.s[i:])
			switch to, ok := rule(i == 0, previous, class); {
			case !ok:
				out = append(out, q.s[i:i+size]...)
			case size == 1:
				out = append(out, mapByte(q.s[i], to))
			default:
				out = appendMapped(out, q.s, i, to)
			}
			previous, i = class, i+size
		}
		return q.kind.take(t, out), nil
	}
}

// firstMapped returns the first of the 26 letters that a mapping changes.
func firstMapped(to text.Case) byte {
	if to == text.ToLower || to == text.ToFolded {
		return 'A'
	}
	return 'a'
}

func mapByte(c byte, to text.Case) byte {
	if c-firstMapped(to) < 26 {
		return c ^ 0x20
	}
	return c
}

// mapBytes maps the ASCII letters of s into out, eight at a time.
func mapBytes(out []byte, s string, to text.Case) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	in, first := core.ReadOnlyBytes(s), uint64(firstMapped(to))
	for ; len(in) >= 8; in, out = in[8:], out[8:] {
		word := binary.LittleEndian.Uint64(in)
		low := word &^ highs
		isLetter := (low + ones*(0x80-first)) &^ (low + ones*(0x80-first-26)) &^ word & highs
		binary.LittleEndian.PutUint64(out, word^isLetter>>2)
	}
	for i, c := range in {
		out[i] = mapByte(c, to)
	}
}

// appendMapped appends the mapping of the character at s[i].
func appendMapped(out []byte, s string, i int, to text.Case) []byte {
	r, size := text.DecodeRune(s[i:])
	if r == 'Σ' && to == text.ToLower &&
		nextIsCased(s[:i], text.DecodeLastRune, left) && !nextIsCased(s[i+size:], text.DecodeRune, right) {
		return append(out, "ς"...) // the form at the end of a word
	}
	return core.UCD.AppendCase(out, r, to)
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

func caseMapper(to text.Case) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		q := view(args[0])
		if q.isNarrow() {
			result, out := q.kind.alloc(t, len(q.s), q.length)
			mapBytes(out, q.s, to)
			return result, nil
		}
		out := make([]byte, 0, len(q.s))
		for i := 0; i < len(q.s); i += q.width(q.s[i]) {
			if c := q.s[i]; c < utf8.RuneSelf {
				out = append(out, mapByte(c, to))
			} else {
				out = appendMapped(out, q.s, i, to)
			}
		}
		return q.kind.take(t, out), nil
	}
}

func classTest(class text.Class) core.Func {
	return func(_ *core.Thread, args []core.Value) (core.Value, error) {
		q := view(args[0])
		return core.Bool(q.span(q.s, class, true) == len(q.s) && (q.s != "" || class == text.Printable)), nil
	}
}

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
