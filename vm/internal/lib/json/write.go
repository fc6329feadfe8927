package json

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A style holds an encoder's options.
type style struct {
	ascii, checkCycles, allowNaN, sortKeys, skipKeys bool

	indented                              bool
	indent, keySeparator, itemSeparator   string
	fallback, quoteString, formatFloating core.Value // the last two may be absent
}

// escapes has, for each byte that a string cannot hold as it is, the letter
// that follows the backslash.
var escapes = [256]byte{
	'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'b', 't', 'n', 'u', 'f', 'r', 'u', 'u',
	'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u',
	'"': '"', '\\': '\\',
}

// plainPrefix returns how many bytes at the start of s need no escape. If ascii
// is set, everything from DEL up needs one.
func plainPrefix(s string, ascii bool) int {
	const ones, highs, del = 0x0101010101010101, 0x8080808080808080, 0x7f
	n := 0
	for ; len(s)-n >= 8; n += 8 {
		// Subtracting sets the high bit of the first byte that is too small.
		word := binary.LittleEndian.Uint64([]byte(s[n : n+8]))
		found := ((word - ones*' ') | (word ^ ones*'"' - ones) | (word ^ ones*'\\' - ones)) &^ word
		if ascii {
			found |= word | (word + ones)
		}
		if found &= highs; found != 0 {
			return n + bits.TrailingZeros64(found)/8
		}
	}
	for n < len(s) && escapes[s[n]] == 0 && (s[n] < del || !ascii) {
		n++
	}
	return n
}

func appendQuoted(out []byte, s string, ascii bool) []byte {
	out = append(out, '"')
	for {
		n := 0
		if !ascii || s == "" || s[0] < utf8.RuneSelf { // wide characters often come in runs
			n = plainPrefix(s, ascii)
			if out = append(out, s[:n]...); n == len(s) {
				return append(out, '"')
			}
		}
		r, size := text.DecodeRune(s[n:])
		switch letter := escapes[s[n]]; {
		case letter != 0 && letter != 'u':
			out = append(out, '\\', letter)
		case r > math.MaxUint16:
			high, low := utf16.EncodeRune(r)
			out = appendUnit(appendUnit(out, high), low)
		default:
			out = appendUnit(out, r)
		}
		s = s[n+size:]
	}
}

func appendUnit(out []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}

// A writer encodes one value.
type writer struct {
	*style
	t        *core.Thread
	out      []byte
	reserved int
	level    int
	open     []core.Value
	chunked  bool
	cuts     []int // where iterencode's chunks end
}

// encode returns the chunks of the text for v: only one, unless chunked is set.
func (s *style) encode(t *core.Thread, v core.Value, level int, chunked bool) ([]core.Value, error) {
	const mostKept = 1 << 20
	shared := core.State[state](t)
	w := writer{style: s, t: t, level: min(max(level, 0), math.MaxInt16), chunked: chunked, out: shared.buffer[:0], reserved: cap(shared.buffer)}
	shared.buffer = nil
	if err := w.value(v); err != nil {
		return nil, err
	}
	if cap(w.out) <= mostKept {
		shared.buffer = w.out
	}
	if !chunked {
		return []core.Value{t.TextFromBytes(w.out)}, nil
	}
	var chunks []core.Value
	from := 0
	for _, to := range slices.Compact(append(w.cuts, len(w.out))) {
		chunks, from = append(chunks, t.TextFromBytes(w.out[from:to])), to
	}
	return chunks, nil
}

func (w *writer) write(s string) {
	switch len(s) { // punctuation is not worth a call to copy
	case 1:
		w.out = append(w.out, s[0])
	case 2:
		w.out = append(w.out, s[0], s[1])
	default:
		w.out = append(w.out, s...)
	}
}

func (w *writer) cut() {
	if w.chunked && len(w.out) > 0 {
		w.cuts = append(w.cuts, len(w.out))
	}
}

// chunk writes s as a chunk of its own.
func (w *writer) chunk(s string) {
	w.cut()
	w.write(s)
	w.cut()
}

// account counts a step, and the output, which sharing can make far larger than the value.
func (w *writer) account() error {
	if room := cap(w.out) - len(w.out); room < len(w.out)/16 { // append would add only a quarter
		w.out = slices.Grow(w.out, len(w.out))
	}
	if cap(w.out) > w.reserved {
		w.reserved = cap(w.out)
		return w.t.Reserve(w.reserved, 1)
	}
	return w.t.Step()
}

func (w *writer) value(v core.Value) error {
	if s := v.Str(); s != nil {
		return w.string(s)
	}
	if handled, err := w.scalar(v); handled {
		return err
	}
	if w.checkCycles && slices.Contains(w.open, v) {
		return core.ValueError.Errorf("Circular reference detected")
	}
	if err := w.t.Enter(" while encoding a JSON object"); err != nil {
		return err
	}
	w.open = append(w.open, v)
	w.t.Keep(v)
	w.cut()
	var err error
	switch {
	case v.Dict() != nil:
		err = w.object(v)
	case v.List() != nil || v.Tuple() != nil:
		err = w.array(v)
	default:
		if v, err = w.t.Call(w.fallback, v); err == nil {
			err = w.value(v)
		}
	}
	w.t.Release()
	w.open = w.open[:len(w.open)-1]
	w.t.Leave()
	return err
}

func (w *writer) string(s *core.Str) error {
	if !w.quoteString.Absent() {
		return w.call(w.quoteString, s.Value())
	}
	w.out = appendQuoted(w.out, s.String(), w.ascii)
	return nil
}

// call writes the str that fn gives for v.
func (w *writer) call(fn, v core.Value) error {
	result, err := w.t.Call(fn, v)
	if err != nil {
		return err
	}
	if result.Str() == nil {
		return core.TypeError.Errorf("encoder() must return a string, not %s", result.TypeName())
	}
	w.write(result.Str().String())
	return nil
}

// scalar writes v if it is None, a bool or a number.
func (w *writer) scalar(v core.Value) (handled bool, err error) {
	switch v {
	case core.None:
		w.write("null")
	case core.True:
		w.write("true")
	case core.False:
		w.write("false")
	default:
		if n, ok := v.AsInt(); ok {
			return true, w.integer(n)
		}
		if f, ok := v.AsFloat(); ok {
			return true, w.float(v, f)
		}
		return false, nil
	}
	return true, nil
}

func (w *writer) integer(n core.Value) error {
	if n.IsSmallInt() {
		w.out = strconv.AppendInt(w.out, n.Int64(), 10)
		return nil
	}
	digits, err := w.t.Repr(n)
	if err == nil {
		w.write(digits.String())
	}
	return err
}

func (w *writer) float(v core.Value, f float64) error {
	switch {
	case !w.formatFloating.Absent():
		return w.call(w.formatFloating, v)
	case num.IsFinite(f):
		w.out = num.AppendFloatRepr(w.out, f)
	case !w.allowNaN:
		return w.t.Errorf(core.ValueError, "Out of range float values are not JSON compliant: %s", v)
	case f > 0:
		w.write("Infinity")
	case f < 0:
		w.write("-Infinity")
	default:
		w.write("NaN")
	}
	return nil
}

func (w *writer) newline() error {
	if !w.indented {
		return nil
	}
	if err := w.t.ReserveGrowth(len(w.out), w.level*len(w.indent)); err != nil {
		return err
	}
	w.out = append(w.out, '\n')
	for i := 0; i < w.level && w.indent != ""; i++ {
		w.write(w.indent)
	}
	return nil
}

// separate writes what comes before an item.
func (w *writer) separate(first bool) error {
	if first {
		w.level++
	} else {
		w.write(w.itemSeparator)
	}
	if err := w.newline(); err != nil {
		return err
	}
	return w.account()
}

func (w *writer) finish(closer string, empty bool) (err error) {
	if empty {
		w.write(closer)
		return nil
	}
	w.level--
	err = w.newline()
	w.chunk(closer)
	return err
}

func (w *writer) array(v core.Value) error {
	items, exact := v.Items()
	if !exact {
		var err error
		if items, err = w.t.Collect(v); err != nil {
			return err
		}
	}
	w.write("[")
	i := 0
	for ; i < len(items); i++ {
		if err := w.separate(i == 0); err != nil {
			return err
		}
		if err := w.value(items[i]); err != nil {
			return err
		}
		if w.cut(); exact {
			items, _ = v.Items() // the fallback may have changed the list
		}
	}
	return w.finish("]", i == 0)
}

var nameItems, nameSort = core.Name{Text: "items"}, core.Name{Text: "sort"}

// entries returns the items of a dict in the order to write them. A deleted
// one has an absent key. They may be put in room, which is empty.
func (w *writer) entries(v core.Value, room []core.DictEntry) ([]core.DictEntry, error) {
	if v.Type() == core.DictType {
		entries := v.Dict().Entries()
		if !w.sortKeys {
			return entries, nil
		}
		if sorted, ok := sortByText(room, entries); ok {
			return sorted, nil
		}
	}
	view, err := w.t.CallMethod(v, nameItems.Str())
	if err != nil {
		return nil, err
	}
	pairs := w.t.NewList(nil)
	if err = pairs.Extend(w.t, view); err == nil && w.sortKeys {
		_, err = w.t.CallMethod(pairs.Value(), nameSort.Str())
	}
	entries := make([]core.DictEntry, len(pairs.Items))
	for i, pair := range pairs.Items {
		if pair.Tuple() == nil || len(pair.Tuple().Items) != 2 {
			return nil, cmp.Or(err, core.ValueError.Errorf("items must return 2-tuples"))
		}
		entries[i] = core.DictEntry{Key: pair.Tuple().Items[0], Value: pair.Tuple().Items[1]}
	}
	return entries, err
}

// sortByText appends entries in order, if each key is exactly a str.
func sortByText(sorted, entries []core.DictEntry) ([]core.DictEntry, bool) {
	type key struct {
		text  string
		index int
	}
	keys := make([]key, 0, 16)
	for i := range entries {
		if k := entries[i].Key; !k.Absent() {
			if !k.IsStr() {
				return nil, false
			}
			keys = append(keys, key{k.Str().String(), i})
		}
	}
	slices.SortFunc(keys, func(a, b key) int { return strings.Compare(a.text, b.text) })
	sorted = slices.Grow(sorted, len(keys))
	for _, k := range keys {
		sorted = append(sorted, entries[k.index])
	}
	return sorted, true
}

func (w *writer) object(v core.Value) error {
	var room []core.DictEntry
	if w.sortKeys {
		room = make([]core.DictEntry, 0, 8)
	}
	entries, err := w.entries(v, room)
	if err != nil {
		return err
	}
	w.write("{")
	first := true
	for i := range entries {
		entry, value := &entries[i], entries[i].Value
		if entry.Key.Absent() {
			continue
		}
		key := entry.Key.Str()
		if key == nil {
			if key, err = w.keyOf(entry.Key); err != nil {
				return err
			} else if key == nil {
				continue
			}
		}
		w.cut()
		if err := w.separate(first); err != nil {
			return err
		}
		w.cut()
		if err := w.string(key); err != nil {
			return err
		}
		w.chunk(w.keySeparator)
		if err := w.value(value); err != nil {
			return err
		}
		w.cut()
		first = false
	}
	return w.finish("}", first)
}

// keyOf returns the text for a key that is not a str, or nil to skip it.
func (w *writer) keyOf(key core.Value) (*core.Str, error) {
	start := len(w.out)
	handled, err := w.scalar(key)
	switch {
	case handled:
		written := w.out[start:]
		w.out = w.out[:start]
		return w.t.TextFromBytes(written).Str(), err
	case w.skipKeys:
		return nil, nil
	default:
		return nil, core.TypeError.Errorf("keys must be str, int, float, bool or None, not %s", key.Type().ShortName())
	}
}
