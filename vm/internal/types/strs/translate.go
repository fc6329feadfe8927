package strs

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

func ordinal(s string) core.Value {
	r, _ := text.DecodeRune(s)
	return core.Int(int(r))
}

func strMakeTrans(t *core.Thread, args []core.Value) (core.Value, error) {
	from, to := args[0].Str(), args[1].Str()
	switch {
	case to == nil:
		return tableFromDict(t, args[0])
	case from == nil:
		return core.Value{}, core.TypeError.Errorf("first maketrans argument must be a string if there is a second argument")
	case from.Len() != to.Len():
		return core.Value{}, core.ValueError.Errorf("the first two maketrans arguments must have equal length")
	}
	table := t.NewDict()
	for i := range from.Len() {
		if err := table.Set(t, ordinal(from.String()[from.Offset(i):]), ordinal(to.String()[to.Offset(i):])); err != nil {
			return core.Value{}, err
		}
	}
	for _, r := range text.Runes(textOr(args[2], "")) {
		if err := table.Set(t, core.Int(int(r)), core.None); err != nil {
			return core.Value{}, err
		}
	}
	return table.Value(), nil
}

func tableFromDict(t *core.Thread, source core.Value) (core.Value, error) {
	if source.Type() != core.DictType {
		return core.Value{}, core.TypeError.Errorf("if you give only one argument to maketrans it must be a dict")
	}
	table := t.NewDict()
	for key, value := range source.Dict().All() {
		switch s := key.Str(); {
		case s != nil && s.Len() != 1:
			return core.Value{}, core.ValueError.Errorf("string keys in translate table must be of length 1")
		case s != nil:
			key = ordinal(s.String())
		case !key.Is(core.IntType):
			return core.Value{}, core.TypeError.Errorf("keys in translate table must be strings or integers")
		}
		if err := table.Set(t, key, value); err != nil {
			return core.Value{}, err
		}
	}
	return table.Value(), nil
}

func strTranslate(t *core.Thread, args []core.Value) (core.Value, error) {
	s := args[0].Str().String()
	out := make([]byte, 0, len(s))
	// Each ASCII character that maps to at most one other is looked up once.
	var known [256]byte // the mapping plus one
	for i := 0; i < len(s); {
		if known[s[i]] != 0 {
			out = slices.Grow(out, len(s)-i)
			read, written := translateKnown(out[len(out):cap(out)], s[i:], &known)
			i, out = i+read, out[:len(out)+written]
			continue
		}
		r, size := text.DecodeRune(s[i:])
		i += size
		start := len(out)
		var err error
		if out, err = appendTranslated(t, out, r, args[1]); err != nil {
			return core.Value{}, err
		}
		if r < utf8.RuneSelf && len(out) == start {
			known[r] = deleted
		} else if r < utf8.RuneSelf && len(out) == start+1 {
			known[r] = out[start] + 1
		}
	}
	return strKind.take(t, out), nil
}

// deleted stands for no character in the table of what is known.
const deleted = 0xFF

// translateKnown maps the start of s, as far as its characters are known.
func translateKnown(out []byte, s string, known *[256]byte) (read, written int) {
	for ; read < len(s) && known[s[read]] != 0; read++ {
		entry := known[s[read]]
		out[written] = entry - 1
		if entry != deleted {
			written++
		}
	}
	return read, written
}

func appendTranslated(t *core.Thread, out []byte, r rune, table core.Value) ([]byte, error) {
	entry, err := t.LookupItem(table, core.Int(int(r)))
	switch {
	case err != nil && !core.Raised(err, core.LookupError):
		return nil, err
	case entry.Absent():
		return text.AppendRune(out, r), nil
	case entry.IsNone():
		return out, nil
	case entry.Str() != nil:
		return append(out, entry.Str().String()...), t.ReserveGrowth(len(out), len(entry.Str().String()))
	}
	n, ok := entry.AsInt()
	switch {
	case !ok:
		return nil, core.TypeError.Errorf("character mapping must return integer, None or str")
	case !n.IsSmallInt() || n.Int64() < 0 || n.Int64() > unicode.MaxRune:
		return nil, core.ValueError.Errorf("character mapping must be in range(0x110000)")
	}
	return text.AppendRune(out, rune(n.Int())), nil
}

func identityTable() (table [256]byte) {
	for c := range table {
		table[c] = byte(c)
	}
	return table
}

func bytesMakeTrans(t *core.Thread, args []core.Value) (core.Value, error) {
	from, fromErr := t.Buffer(args[0])
	to, toErr := t.Buffer(args[1])
	switch {
	case fromErr != nil || toErr != nil:
		return core.Value{}, cmp.Or(fromErr, toErr)
	case len(from) != len(to):
		return core.Value{}, core.ValueError.Errorf("maketrans arguments must have same length")
	}
	table := identityTable()
	for i, c := range from {
		table[c] = to[i]
	}
	return t.TakeBytes(table[:]), nil
}

func bytesTranslate(t *core.Thread, args []core.Value) (core.Value, error) {
	var table [256]byte
	if args[1].IsNone() {
		table = identityTable()
	} else if given, err := t.Buffer(args[1]); err != nil {
		return core.Value{}, err
	} else if len(given) != copy(table[:], given) || len(given) != len(table) {
		return core.Value{}, core.ValueError.Errorf("translation table must be 256 characters long")
	}
	unwanted, err := t.Buffer(args[2])
	if err != nil {
		return core.Value{}, err
	}
	if q := view(args[0]); len(unwanted) == 0 {
		result, out := q.kind.alloc(t, q.length, q.length)
		for i, c := range core.ReadOnlyBytes(q.s)[:len(out)] {
			out[i] = table[c]
		}
		return result, nil
	}
	var dropped [256]uint8
	for _, c := range unwanted {
		dropped[c] = 1
	}
	q, n := view(args[0]), 0
	out := make([]byte, len(q.s))
	for _, c := range core.ReadOnlyBytes(q.s) {
		out[n] = table[c]
		n += int(1 - dropped[c])
	}
	return q.kind.take(t, out[:n]), nil
}
