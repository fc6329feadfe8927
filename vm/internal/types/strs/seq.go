// Package strs defines the behaviour of str, bytes and bytearray.
//
// A method that all three have is written once, over a seq: the object's bytes
// as a Go string. UTF-8 makes that possible, since a match of one encoded text
// in another always starts and ends between characters.
package strs

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

type kind uint8

const (
	strKind kind = iota
	bytesKind
	byteArrayKind
)

// A seq is a view of a str, a bytes or a bytearray. That of a bytearray shows
// later changes, and is out of date once Python code has run.
type seq struct {
	s      string
	object core.Value
	length int // in characters
	kind   kind
}

// view is inlined, so the seq is on its caller's stack. Returning the struct
// instead would copy it, and that stalls the processor for longer than most methods take.
func view(v core.Value) *seq { return new(seq).of(v) }

// of stays out of view, which a profile-guided build would otherwise make too large to inline.
//
//go:noinline
func (q *seq) of(v core.Value) *seq {
	q.object = v
	if s := v.Str(); s != nil {
		q.s, q.length = s.String(), s.Len()
		return q
	}
	if b := v.Bytes(); b != nil {
		q.s, q.kind = b.S, bytesKind
	} else {
		q.s, q.kind = core.ViewString(core.As[core.ByteArray](v).Data), byteArrayKind
	}
	q.length = len(q.s)
	return q
}

// isNarrow reports whether each character is one byte.
func (q *seq) isNarrow() bool { return q.length == len(q.s) }

// offset returns where character i starts.
func (q *seq) offset(i int) int {
	if q.isNarrow() {
		return i
	}
	return q.object.Str().Offset(i)
}

// count returns the number of characters in a part of q.
func (q *seq) count(part string) int {
	if q.isNarrow() {
		return len(part)
	}
	return text.Len(part)
}

// width returns the size of the character that starts with a byte of q.
func (q *seq) width(lead byte) int {
	switch {
	case lead < utf8.RuneSelf || q.kind != strKind:
		return 1
	case lead < 0xE0:
		return 2
	}
	return int(lead>>4) - 11
}

// whole returns the result of a method that changed nothing.
func (q *seq) whole(t *core.Thread) core.Value {
	if typ := q.object.Type(); typ == core.StrType || typ == core.BytesType {
		return q.object
	}
	if q.kind == strKind {
		return t.TextOfLength(q.s, q.length)
	}
	return q.kind.make(t, q.s)
}

// sharedSize is the size of part that may keep twice as much alive. The core
// copies a str of up to this size anyway.
const sharedSize = 128

// part returns an object for a substring of q.
func (q *seq) part(t *core.Thread, s string) core.Value {
	switch {
	case len(s) == len(q.s):
		return q.whole(t)
	case len(s) <= sharedSize && q.kind == strKind && q.isNarrow():
		return t.TextOfLength(s, len(s))
	case len(s) <= sharedSize && q.kind == bytesKind:
		return t.CopyBytes(core.ReadOnlyBytes(s))
	case len(s) <= sharedSize || len(q.s) > 2*len(s):
		return q.kind.copy(t, core.ReadOnlyBytes(s))
	case q.kind == strKind:
		return t.TextOfLength(s, q.count(s))
	}
	return q.kind.make(t, s)
}

// between is part for the bytes from start up to end, which need not be counted if they are most of q.
func (q *seq) between(t *core.Thread, start, end int) core.Value {
	if q.isNarrow() || end-start == len(q.s) || end-start <= len(q.s)/2 {
		return q.part(t, q.s[start:end])
	}
	return t.TextOfLength(q.s[start:end], q.length-q.count(q.s[:start])-q.count(q.s[end:]))
}

// make returns an object of this kind that holds s.
func (k kind) make(t *core.Thread, s string) core.Value {
	switch k {
	case strKind:
		return t.Text(s)
	case bytesKind:
		return t.NewBytes(s)
	}
	return t.CopyByteArray(core.ReadOnlyBytes(s))
}

// copy is make for a scratch buffer.
func (k kind) copy(t *core.Thread, b []byte) core.Value {
	switch k {
	case strKind:
		return t.TextFromBytes(b)
	case bytesKind:
		return t.CopyBytes(b)
	}
	return t.CopyByteArray(b)
}

// take is make for a slice that the caller will not use again.
func (k kind) take(t *core.Thread, b []byte) core.Value {
	if k == byteArrayKind {
		return t.NewByteArray(b)
	}
	return k.make(t, core.ViewString(b))
}

// longResult is the size from which package bytes fills a result sooner, since it need not clear it first.
const longResult = 8 << 10

// own is take for bytes whose length in characters is known.
func (k kind) own(t *core.Thread, b []byte, length int) core.Value {
	if k == strKind {
		return t.TextOfLength(core.ViewString(b), length)
	}
	return k.take(t, b)
}

// alloc returns an object of size bytes and length characters, and its bytes to fill in.
func (k kind) alloc(t *core.Thread, size, length int) (core.Value, []byte) {
	switch k {
	case strKind:
		s, data := t.MakeStr(size, length)
		return s.Value(), data
	case bytesKind:
		return t.MakeBytes(size)
	}
	return t.MakeByteArray(size)
}

// A piece is the content of an argument, and its length in characters.
type piece struct {
	s      string
	length int
}

// operand returns the content of an argument that must be a str if q is one, and
// otherwise bytes-like. The label, such as "find() argument 1 ", is for a str's error.
func (k kind) operand(t *core.Thread, v core.Value, label string) (piece, error) {
	if k != strKind {
		data, err := t.Buffer(v)
		return piece{core.ViewString(data), len(data)}, err
	}
	if s := v.Str(); s != nil {
		return piece{s.String(), s.Len()}, nil
	}
	return piece{}, core.TypeError.Errorf("%smust be str, not %s", label, argumentType(v, label))
}

func argumentType(v core.Value, label string) string {
	if v.IsNone() && label != "" {
		return "None"
	}
	return v.TypeName()
}

// A classTable holds the properties of the characters that are one byte.
type classTable [256]text.Class

// A str counts four separators as space that bytes do not.
var strClasses, byteClasses = func() (forStr, forBytes classTable) {
	for c := range utf8.RuneSelf {
		forStr[c] = text.ASCIIClass(byte(c))
	}
	forBytes = forStr
	clear(forBytes[0x1C:0x20])
	return forStr, forBytes
}()

func (q *seq) classes() *classTable {
	if q.kind == strKind {
		return &strClasses
	}
	return &byteClasses
}

// first returns the properties and the size of the first character of a part of q.
func (q *seq) first(s string) (text.Class, int) {
	if s[0] < utf8.RuneSelf || q.kind != strKind {
		return q.classes()[s[0]], 1
	}
	r, size := text.DecodeRune(s)
	return core.UCD.Char(r).Class, size
}

// span measures the run at the start of s whose characters have a property in
// class, or if has is false, have none.
func (q *seq) span(s string, class text.Class, has bool) int {
	table, i := q.classes(), 0
	for {
		for has && i < len(s) && table[s[i]]&class != 0 {
			i++
		}
		for !has && i < len(s) && table[s[i]]&class == 0 && s[i] < utf8.RuneSelf {
			i++
		}
		if i == len(s) || s[i] < utf8.RuneSelf {
			return i
		}
		switch {
		case q.kind == strKind:
			if i += core.UCD.WideSpan(s[i:], class, has); i < len(s) && s[i] >= utf8.RuneSelf {
				return i
			}
		case has: // such a byte has no property
			return i
		default:
			i++
		}
	}
}

// spanBack returns where the like run at the end of s starts.
func (q *seq) spanBack(s string, class text.Class, has bool) int {
	for table := q.classes(); ; {
		for has && s != "" && table[s[len(s)-1]]&class != 0 {
			s = s[:len(s)-1]
		}
		for !has && s != "" && table[s[len(s)-1]]&class == 0 && s[len(s)-1] < utf8.RuneSelf {
			s = s[:len(s)-1]
		}
		if s == "" || s[len(s)-1] < utf8.RuneSelf {
			return len(s)
		}
		start := q.lastStart(s)
		if found, _ := q.first(s[start:]); (found&class != 0) != has {
			return len(s)
		}
		s = s[:start]
	}
}

// lastStart returns where the last character of a part of q starts.
func (q *seq) lastStart(s string) int {
	start := len(s) - 1
	for q.kind == strKind && !utf8.RuneStart(s[start]) {
		start--
	}
	return start
}

func seqAppendItems(t *core.Thread, self core.Value, items []core.Value) []core.Value {
	q := view(self)
	if q.kind == strKind {
		for _, r := range text.Runes(q.s) {
			items = append(items, t.Chr(r))
		}
		return items
	}
	for _, c := range core.ReadOnlyBytes(q.s) {
		items = append(items, core.Int(int(c)))
	}
	return items
}

func seqGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	if slice := key.Slice(); slice != nil {
		return seqSlice(t, self, slice)
	}
	q, i := view(self), key.Int()
	if !key.IsSmallInt() || uint(i) >= uint(q.length) {
		var err error
		if i, err = position(t, self, key); err != nil {
			return core.Value{}, err
		}
		q = view(self)
	}
	if q.kind != strKind {
		return core.Int(int(q.s[i])), nil
	}
	at := q.offset(i)
	r := rune(q.s[at])
	if r >= utf8.RuneSelf {
		r, _ = text.DecodeRune(q.s[at:])
	}
	return t.Chr(r), nil
}

// position converts a key that is not a slice to an index that is in range.
func position(t *core.Thread, self, key core.Value) (int, error) {
	if key.Type().Index == nil {
		return 0, core.TypeError.Errorf([...]string{
			strKind:       "string indices must be integers, not '%s'",
			bytesKind:     "byte indices must be integers or slices, not %s",
			byteArrayKind: "bytearray indices must be integers or slices, not %s",
		}[view(self).kind], key.TypeName())
	}
	i, err := t.ToIndex(key, core.IndexError)
	q := view(self)
	if i < 0 {
		i += q.length
	}
	if err == nil && (i < 0 || i >= q.length) {
		err = core.IndexError.New(t.Text([...]string{"string ", "", "bytearray "}[q.kind] + "index out of range"))
	}
	return i, err
}

func seqContains(t *core.Thread, self, item core.Value) (bool, error) {
	if s := self.Str(); s != nil {
		if item.Str() == nil {
			return false, core.TypeError.Errorf("'in <string>' requires string as left operand, not %s", item.TypeName())
		}
		return text.Index(s.String(), item.Str().String()) >= 0, nil
	}
	if item.Type().Index != nil {
		c, err := toByte(t, item)
		return err == nil && strings.IndexByte(view(self).s, c) >= 0, err
	}
	sub, err := bytesKind.operand(t, item, "")
	return err == nil && text.Index(view(self).s, sub.s) >= 0, err
}

func seqRepeat(t *core.Thread, self core.Value, count int) (core.Value, error) {
	q := view(self)
	switch count = max(count, 0); {
	case count == 1 || q.length == 0:
		return q.whole(t), nil
	case count > math.MaxInt/q.length && q.kind == strKind:
		return core.Value{}, core.OverflowError.Errorf("repeated string is too long")
	case count > math.MaxInt/q.length && q.kind == bytesKind:
		return core.Value{}, core.OverflowError.Errorf("repeated bytes are too long")
	}
	if err := t.Reserve(count, len(q.s)); err != nil {
		return core.Value{}, err
	}
	if count*len(q.s) >= longResult {
		return q.kind.own(t, bytes.Repeat(core.ReadOnlyBytes(q.s), count), count*q.length), nil
	}
	result, data := q.kind.alloc(t, count*len(q.s), count*q.length)
	fill(data, q.s)
	return result, nil
}

// fill covers data with copies of pattern.
func fill(data []byte, pattern string) {
	for n := copy(data, pattern); n < len(data); {
		n += copy(data[n:], data[:n])
	}
}

// sharedSpec returns what str, bytes and bytearray have in common.
func sharedSpec(k kind) *core.Spec {
	replace := "replace(self, old, new, count: int = -1, /)"
	if k == strKind {
		replace = "replace(self, old, new, /, count: int = -1)"
	}
	const (
		within  = "(self, sub, start=None, end=None, /)"
		affix   = "(self, affix, start=None, end=None, /)"
		padding = "(self, width: int, fillchar=?, /)"
		split   = "(self, /, sep=None, maxsplit: int = -1)"
	)
	return &core.Spec{
		Slots: core.Slots{
			GetItem: seqGetItem, Contains: seqContains, Repeat: seqRepeat, Iter: seqIter, AppendItems: seqAppendItems,
		},
		Methods: []core.Def{
			{Sig: "find" + within, Fn: k.finder("find", text.Index, false), Doc: "Return the first index of sub, or -1."},
			{Sig: "rfind" + within, Fn: k.finder("rfind", text.LastIndex, false), Doc: "Return the last index of sub, or -1."},
			{Sig: "index" + within, Fn: k.finder("index", text.Index, true), Doc: "Return the first index of sub."},
			{Sig: "rindex" + within, Fn: k.finder("rindex", text.LastIndex, true), Doc: "Return the last index of sub."},
			{Sig: "count" + within, Fn: k.count, Doc: "Count the occurrences of sub that do not overlap."},
			{Sig: "startswith" + affix, Fn: k.affixTest("startswith", strings.HasPrefix), Doc: "Test for a prefix, or any of a tuple."},
			{Sig: "endswith" + affix, Fn: k.affixTest("endswith", strings.HasSuffix), Doc: "Test for a suffix, or any of a tuple."},
			{Sig: replace, Fn: k.replace, Doc: "Replace old by new, at most count times."},
			{Sig: "removeprefix(self, prefix, /)", Fn: k.remover("removeprefix", strings.TrimPrefix), Doc: "Drop a prefix, if present."},
			{Sig: "removesuffix(self, suffix, /)", Fn: k.remover("removesuffix", strings.TrimSuffix), Doc: "Drop a suffix, if present."},

			{Sig: "split" + split, Fn: k.splitter(left), Doc: "Split at sep, or at runs of space."},
			{Sig: "rsplit" + split, Fn: k.splitter(right), Doc: "Split at sep, or at runs of space, from the end."},
			{Sig: "splitlines(self, /, keepends: bool = False)", Fn: splitLines, Doc: "Split at line boundaries."},
			{Sig: "partition(self, sep, /)", Fn: k.partitioner(left), Doc: "Return what is before, at and after the first sep."},
			{Sig: "rpartition(self, sep, /)", Fn: k.partitioner(right), Doc: "Return what is before, at and after the last sep."},
			{Sig: "join(self, iterable, /)", Fn: k.join, Doc: "Concatenate the items, with self between them."},
			{Sig: "strip(self, chars=None, /)", Fn: k.stripper("strip", left|right), Doc: "Drop space, or chars, from both ends."},
			{Sig: "lstrip(self, chars=None, /)", Fn: k.stripper("lstrip", left), Doc: "Drop space, or chars, from the start."},
			{Sig: "rstrip(self, chars=None, /)", Fn: k.stripper("rstrip", right), Doc: "Drop space, or chars, from the end."},

			{Sig: "center" + padding, Fn: k.padder("center", left|right), Doc: "Pad both sides to a width."},
			{Sig: "ljust" + padding, Fn: k.padder("ljust", right), Doc: "Pad the end to a width."},
			{Sig: "rjust" + padding, Fn: k.padder("rjust", left), Doc: "Pad the start to a width."},
			{Sig: "zfill(self, width: int, /)", Fn: zeroFill, Doc: "Pad a number with zeros, after its sign."},
			{Sig: "expandtabs(self, /, tabsize: int = 8)", Fn: expandTabs, Doc: "Replace tabs by spaces."},

			{Sig: "lower(self)", Fn: toLower.method, Doc: "Convert to lower case."},
			{Sig: "upper(self)", Fn: toUpper.method, Doc: "Convert to upper case."},
			{Sig: "capitalize(self)", Fn: toCapitalized.method, Doc: "Make the first character title case, and the rest lower."},
			{Sig: "title(self)", Fn: toTitled.method, Doc: "Capitalize each word."},
			{Sig: "swapcase(self)", Fn: toSwapped.method, Doc: "Exchange upper and lower case."},

			{Sig: "isalnum(self)", Fn: classTest(text.Alnum), Doc: "Test for one or more letters and digits."},
			{Sig: "isalpha(self)", Fn: classTest(text.Alpha), Doc: "Test for one or more letters."},
			{Sig: "isdigit(self)", Fn: classTest(text.Digit), Doc: "Test for one or more digits."},
			{Sig: "isspace(self)", Fn: classTest(text.Space), Doc: "Test for one or more spaces."},
			{Sig: "islower(self)", Fn: caseTest(text.Lower), Doc: "Test that there are cased characters, all lower case."},
			{Sig: "isupper(self)", Fn: caseTest(text.Upper), Doc: "Test that there are cased characters, all upper case."},
			{Sig: "istitle(self)", Fn: isTitle, Doc: "Test that there are words, all capitalized."},
			{Sig: "isascii(self)", Fn: isASCII, Doc: "Test that every character is ASCII."},
		},
	}
}
