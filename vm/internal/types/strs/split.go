package strs

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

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

func (k kind) splitter(from sides) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		limit := args[2].Int()
		if limit < 0 {
			limit = math.MaxInt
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
		limit = min(limit, strings.Count(q.s, sep))
	}
	if err := t.Reserve(limit, partSize); err != nil {
		return nil, err
	}
	parts, rest := make([]core.Value, 0, limit+1), q.s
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
		return strings.Cut(s, sep)
	}
	if i := lastIndex(s, sep); i >= 0 {
		return s[:i], s[i+len(sep):], true
	}
	return "", s, false
}

func splitSpace(t *core.Thread, self core.Value, limit int, from sides) ([]core.Value, error) {
	q := view(self)
	most := limit + 1
	if limit > fewParts {
		most = min(q.countWords()-1, limit) + 1
	}
	if err := t.Reserve(most, partSize); err != nil {
		return nil, err
	}
	parts := make([]core.Value, 0, most)
	for rest := q.trimSpace(q.s, from); rest != ""; rest = q.trimSpace(rest, from) {
		var word string
		switch {
		case len(parts) == limit:
			word, rest = rest, ""
		case from == left:
			end := q.span(rest, text.Space, false)
			word, rest = rest[:end], rest[end:]
		default:
			start := q.spanBack(rest, text.Space, false)
			word, rest = rest[start:], rest[:start]
		}
		parts = append(parts, q.part(t, word))
	}
	return parts, nil
}

// countWords counts the runs between ASCII spaces, which are nearly always all the words.
func (q *seq) countWords() (words int) {
	classes, previous := q.classes(), text.Space
	for _, c := range core.ReadOnlyBytes(q.s) {
		words += int(previous &^ classes[c] & text.Space / text.Space)
		previous = classes[c]
	}
	return words
}

func splitLines(t *core.Thread, args []core.Value) (core.Value, error) {
	q, lines := view(args[0]), t.NewList(nil)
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
	for i := range len(s) {
		switch c := s[i]; {
		case c-' ' < 0xC2-' ':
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

func (k kind) partitioner(from sides) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		sep, err := k.separator(t, args[1])
		if err != nil {
			return core.Value{}, err
		}
		q, middle := view(args[0]), args[1]
		before, after, found := cut(q.s, sep, from)
		if !found {
			middle = k.make(t, "")
		} else if k == byteArrayKind {
			middle = k.make(t, sep)
		}
		return t.NewTuple(q.part(t, before), middle, q.part(t, after)), nil
	}
}

func (k kind) join(t *core.Thread, args []core.Value) (core.Value, error) {
	items, ok := args[1].Items()
	if !ok {
		it, err := t.Iter(args[1])
		if core.Raised(err, core.TypeError) {
			err = core.TypeError.Errorf("can only join an iterable")
		}
		if err == nil {
			items, err = t.Collect(it)
		}
		if err != nil {
			return core.Value{}, err
		}
	}
	if k != strKind {
		return k.joinBuffers(t, args[0], items)
	}
	if len(items) == 1 && items[0].IsStr() {
		return items[0], nil
	}
	sep, gaps := args[0].Str(), max(len(items)-1, 0)
	size, length := gaps*len(sep.String()), gaps*sep.Len()
	for i, item := range items {
		s := item.Str()
		if s == nil {
			return core.Value{}, core.TypeError.Errorf("sequence item %d: expected str instance, %s found", i, item.TypeName())
		}
		size, length = size+len(s.String()), length+s.Len()
	}
	if err := t.Reserve(size, 1); err != nil {
		return core.Value{}, err
	}
	result, out := k.alloc(t, size, length)
	for i, item := range items {
		if i > 0 {
			out = put(out, sep.String())
		}
		out = put(out, item.Str().String())
	}
	return result, nil
}

// put copies s to the start of out, and returns the rest of out.
func put(out []byte, s string) []byte {
	if len(s) == 1 {
		out[0] = s[0]
	} else if s != "" {
		copy(out, s)
	}
	return out[len(s):]
}

func (k kind) joinBuffers(t *core.Thread, self core.Value, items []core.Value) (core.Value, error) {
	sep := view(self).s
	parts, size := make([][]byte, len(items)), max(len(items)-1, 0)*len(sep)
	for i, item := range items {
		data, err := t.Buffer(item)
		if err != nil {
			return core.Value{}, core.TypeError.Errorf("sequence item %d: expected a bytes-like object, %s found", i, item.TypeName())
		}
		parts[i], size = data, size+len(data)
	}
	if err := t.Reserve(size, 1); err != nil {
		return core.Value{}, err
	}
	result, out := k.alloc(t, size, size)
	for i, part := range parts {
		if i > 0 {
			out = put(out, sep)
		}
		out = put(out, core.ViewString(part))
	}
	return result, nil
}

func (q *seq) trimSpace(s string, from sides) string {
	if from&left != 0 {
		s = s[q.span(s, text.Space, true):]
	}
	if from&right != 0 {
		s = s[:q.spanBack(s, text.Space, true)]
	}
	return s
}

func (q *seq) trimChars(chars string, from sides) string {
	const fewChars = 256 // beyond which a search for each character would be quadratic
	var many map[string]bool
	if len(chars) > fewChars {
		many = map[string]bool{}
		for rest := chars; rest != ""; rest = rest[q.width(rest[0]):] {
			many[rest[:q.width(rest[0])]] = true
		}
	}
	isTrimmed := func(char string) bool { return many == nil && strings.Contains(chars, char) || many[char] }
	s := q.s
	for from&left != 0 && s != "" && isTrimmed(s[:q.width(s[0])]) {
		s = s[q.width(s[0]):]
	}
	for from&right != 0 && s != "" {
		start := len(s) - 1
		for q.kind == strKind && !utf8.RuneStart(s[start]) {
			start--
		}
		if !isTrimmed(s[start:]) {
			break
		}
		s = s[:start]
	}
	return s
}

func (k kind) stripper(name string, from sides) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		q := view(args[0])
		switch {
		case args[1].IsNone():
			return q.part(t, q.trimSpace(q.s, from)), nil
		case k == strKind && args[1].Str() == nil:
			return core.Value{}, core.TypeError.Errorf("%s arg must be None or str", name)
		}
		chars, err := k.operand(t, args[1], "")
		if err != nil {
			return core.Value{}, err
		}
		return q.part(t, q.trimChars(chars.s, from)), nil
	}
}
