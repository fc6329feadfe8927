package strs

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// sides names one end of a sequence, or both.
type sides uint8

const (
	left sides = 1 << iota
	right
)

const (
	partSize = 64 // the least memory that a part takes, with its place in a list
	fewParts = 8  // which are not worth counting in a long text
)

func (k kind) separator(t *core.Thread, v core.Value) (string, error) {
	sep, err := k.operand(t, v, "")
	if err == nil && sep.s == "" {
		err = core.ValueError.Errorf("empty separator")
	}
	return sep.s, err
}

//go:noinline
func (k kind) splitter(from sides) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		limit := args[2].Int()
		if limit < 0 {
			limit = math.MaxInt
		}
		from := from
		if limit == math.MaxInt && (args[1].IsNone() || args[1].IsStr() && args[1].Str().Len() == 1) {
			from = left // which is quicker, and the same if separators cannot overlap
		}
		var parts []core.Value
		var err error
		switch {
		case args[1].IsNone():
			parts, err = splitSpace(t, args[0], limit, from)
		case k == strKind && args[1].Str() == nil:
			err = core.TypeError.Errorf("must be str or None, not %s", args[1].TypeName())
		default:
			parts, err = k.splitAt(t, args[0], args[1], limit, from)
		}
		if err != nil {
			return core.Value{}, err
		}
		if from == right {
			slices.Reverse(parts)
		}
		return t.NewList(parts).Value(), nil
	}
}

func (k kind) splitAt(t *core.Thread, self, separator core.Value, limit int, from sides) ([]core.Value, error) {
	sep, err := k.separator(t, separator)
	if err != nil {
		return nil, err
	}
	q := view(self)
	if limit > fewParts {
		limit = min(limit, q.occurrences(q.s, sep))
	}
	if err := t.Reserve(limit, partSize); err != nil {
		return nil, err
	}
	parts, rest := t.MakeValues(limit + 1)[:0], q.s
	for range limit {
		before, after, found := cut(rest, sep, from)
		if !found {
			break
		}
		if from == right {
			before, after = after, before
		}
		parts, rest = append(parts, q.part(t, before)), after
	}
	return append(parts, q.part(t, rest)), nil
}

// cut splits s around the sep that is nearest to one end. If there is none, all of s is on that side.
func cut(s, sep string, from sides) (before, after string, found bool) {
	if from == left {
		if i := text.Index(s, sep); i >= 0 {
			return s[:i], s[i+len(sep):], true
		}
		return s, "", false
	}
	if i := text.LastIndex(s, sep); i >= 0 {
		return s[:i], s[i+len(sep):], true
	}
	return "", s, false
}

func splitSpace(t *core.Thread, self core.Value, limit int, from sides) ([]core.Value, error) {
	q := view(self)
	first, most := q.spacesFrom(0), limit+1
	if limit > fewParts {
		most = min(q.countWords(first)-1, limit) + 1
	}
	if err := t.Reserve(most, partSize); err != nil {
		return nil, err
	}
	parts := t.MakeValues(most)[:0]
	if from == right {
		return q.appendWordsBackwards(t, parts, limit), nil
	}
	for at, spaces, before, start := 0, first, uint64(1), 0; ; spaces = q.spacesFrom(at) {
		for edges := spaces ^ (spaces<<1 | before); edges != 0; edges &= edges - 1 {
			switch i := bits.TrailingZeros64(edges); {
			case spaces>>i&1 != 0:
				parts = append(parts, q.part(t, q.s[start:at+i]))
			case len(parts) == limit:
				return append(parts, q.part(t, q.s[at+i:])), nil
			default:
				start = at + i
			}
		}
		if at, before = at+blockSize, spaces>>(blockSize-1); at > len(q.s) {
			return parts, nil
		}
	}
}

func (q *seq) appendWordsBackwards(t *core.Thread, parts []core.Value, limit int) []core.Value {
	for rest := q.s; ; {
		if rest = rest[:q.spanBack(rest, text.Space, true)]; rest == "" {
			return parts
		}
		start := 0
		if len(parts) < limit {
			start = q.spanBack(rest, text.Space, false)
		}
		parts, rest = append(parts, q.part(t, rest[start:])), rest[:start]
	}
}

// blockSize is how many bytes have a bit each in a word.
const blockSize = 64

// spacesFrom returns a bit for each byte of a block, which is set if that is part of a space, or past the end.
func (q *seq) spacesFrom(at int) uint64 {
	const gather = 0x0102040810204080 // the product has the low bit of each byte in its top byte
	block, least := q.s[at:min(at+blockSize, len(q.s))], uint64(' ')
	if q.kind == strKind {
		least = 0x1C
	}
	spaces := ^uint64(0) << len(block)
	for i := 0; i < len(block); i += 8 {
		var word uint64
		if len(block)-i >= 8 {
			word = text.Word(block[i:])
		} else {
			word = loadShort(block[i:])
		}
		from := func(c uint64) uint64 { return word&^highBits + lowBits*(0x80-c) }
		found := (from('\t')&^from('\r'+1) | from(least)&^from(' '+1)) &^ word & highBits
		spaces |= found >> 7 * gather >> 56 << (i & 63)
	}
	if !q.isNarrow() {
		spaces |= q.wideSpacesFrom(at, len(block))
	}
	return spaces
}

func (q *seq) wideSpacesFrom(at, size int) (spaces uint64) {
	const longest = 3 // so one may reach in from the block before
	for from := max(at+1-longest, 0); from < at+size; from += 7 {
		var word uint64
		if len(q.s)-from >= 8 {
			word = text.Word(q.s[from : from+8])
		} else {
			word = loadShort(q.s[from:])
		}
		for marks := mayStartSpace(word); marks != 0; marks &= marks - 1 {
			i := from + bits.TrailingZeros64(marks)/8
			if q.s[i] == 0xE3 && q.s[i+2] != 0x80 { // East Asian punctuation
				continue
			}
			if class, width := q.first(q.s[i:]); class&text.Space != 0 {
				spaces |= (1<<width - 1) << max(i-at, 0) >> max(at-i, 0)
			}
		}
	}
	return spaces
}

// mayStartSpace marks those of the first seven bytes of a word that are 0xC2, 0xE1, 0xE2, or 0xE3 before 0x80.
// It may mark other bytes that start a character.
func mayStartSpace(word uint64) uint64 {
	a, b, c := word|lowBits*0x20^lowBits*0xE2, word^lowBits*0xE1, (word^lowBits*0xE3)|(word>>8^highBits)
	return ((a-lowBits)&^a | (b-lowBits)&^b | (c-lowBits)&^c) & (word << 1) & word & (highBits >> 8)
}

// countWords takes the spaces of the first block.
func (q *seq) countWords(spaces uint64) (words int) {
	for at, before := 0, uint64(1); ; spaces = q.spacesFrom(at) {
		words += bits.OnesCount64((spaces<<1 | before) &^ spaces)
		if at, before = at+blockSize, spaces>>(blockSize-1); at >= len(q.s) {
			return words
		}
	}
}

func splitLines(t *core.Thread, args []core.Value) (core.Value, error) {
	q := view(args[0])
	likely := strings.Count(q.s, "\n") + 1
	if err := t.Reserve(likely, core.ValueSize); err != nil {
		return core.Value{}, err
	}
	lines := t.NewList(t.MakeValues(likely)[:0])
	for rest := q.s; rest != ""; {
		end, next := q.lineEnd(rest)
		if args[1].Bool() {
			end = next
		}
		if err := t.Step(); err != nil {
			return core.Value{}, err
		}
		lines.Append(t, q.part(t, rest[:end]))
		rest = rest[next:]
	}
	return lines.Value(), nil
}

// lineEnd returns where the first line of s ends, and where the next one starts.
func (q *seq) lineEnd(s string) (end, next int) {
	for i := 0; i < len(s); i++ {
		for ; len(s)-i > 8; i += 8 {
			if doubtful := mayEndLine(text.Word(s[i:])); doubtful != 0 {
				i += bits.TrailingZeros64(doubtful) / 8
				break
			}
		}
		switch c := s[i]; {
		case c >= ' ' && c != 0xC2 && c != 0xE2: // only those start a wide line ending
		case c == '\r' && strings.HasPrefix(s[i+1:], "\n"):
			return i, i + 2
		case c == '\n' || c == '\r':
			return i, i + 1
		case q.kind == strKind:
			switch r, size := text.DecodeRune(s[i:]); r {
			case '\v', '\f', 0x1C, 0x1D, 0x1E, 0x85, 0x2028, 0x2029:
				return i, i + size
			}
		}
	}
	return len(s), len(s)
}

// CutLine returns where the first line of a str ends, and where the next one starts, in bytes.
func CutLine(s *core.Str) (end, next int) { return view(s.Value()).lineEnd(s.String()) }

// mayEndLine marks the first byte of a word that is a control character, 0xC2 or 0xE2, and perhaps some after it.
func mayEndLine(word uint64) uint64 {
	other := word | lowBits*0x20 ^ lowBits*0xE2
	return ((word-lowBits*' ')&^word | (other-lowBits)&^other) & highBits
}

//go:noinline
func (k kind) partitioner(from sides) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		sep, err := k.separator(t, args[1])
		if err != nil {
			return core.Value{}, err
		}
		q, middle := view(args[0]), args[1]
		before, after, found := cut(q.s, sep, from)
		if !found {
			middle = q.part(t, "")
		} else if k == byteArrayKind {
			middle = k.make(t, sep)
		}
		return t.NewTuple(q.between(t, 0, len(before)), middle, q.between(t, len(q.s)-len(after), len(q.s))), nil
	}
}
