package core

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
)

// StrType is str.
var StrType = Declare[extendedStr]("str", ObjectType, BaseType|MatchSelf|isStr)

// A Str is a str. Its text is UTF-8 in which a surrogate takes three bytes, as
// in a code.Str; byte order is then code point order.
type Str struct {
	Object
	s        string
	length   int    // in code points
	hash     uint32 // 0 until it is asked for
	extended bool   // it is the start of an extendedStr; always so if it may need an index
}

type extendedStr struct {
	Str
	offsets []int   // the byte offset of every indexStride-th code point, as far as was needed
	buffer  *[]byte // holds s as a prefix, with room to append to it
}

const (
	indexStride = 16
	// maxUnindexed is the length up to which a scan costs less than to make a str that can have an index.
	maxUnindexed = 64
	// maxCopiedStr is the size up to which copying text behind the header
	// costs less than a second object for the Go collector to scan.
	maxCopiedStr = 128
	// minUncleared is the size from which a second object costs less than to clear the
	// memory, which Go spares a string that it fills itself.
	minUncleared = 2048
)

// HashString returns the hash of a str or bytes that holds s.
func HashString(s string) int64 {
	if s == "" {
		return 0
	}
	return int64(uint32(text.Hash(s)) | 1<<31)
}

var (
	emptyStr = &Str{Object: StrType.Header()}
	// EmptyStr is "".
	EmptyStr = emptyStr.Value()

	asciiChars = charsFrom(0)
)

func makeStr(s string) *Str { return makeStrOfLength(&singly, s, text.Len(s)) }

func makeStrOfLength(from *batches, s string, length int) *Str {
	switch {
	case len(s) == 0:
		return emptyStr
	case len(s) == 1:
		return &asciiChars[s[0]&0x7f]
	case length == 1 && s[0] <= 0xC3:
		return sharedChar(rune(s[0]&3)<<6 | rune(s[1]&0x3F))
	case needsIndex(len(s), length):
		return &(&extendedStr{Str: Str{Object: Object{&StrType.root}, s: s, length: length, extended: true}}).Str
	case length > maxCopiedStr:
		return &Str{Object: Object{&StrType.root}, s: s, length: length}
	}
	str, data := allocateStr(from, len(s), length)
	copy(data, s)
	return str
}

func needsIndex(size, length int) bool { return size != length && length > maxUnindexed }

// NewStr returns a str with the text s, which must be encoded as a [Str] is.
func (t *Thread) NewStr(s string) *Str {
	t.Charge(strSize + len(s))
	return makeStrOfLength(&t.batches, s, text.Len(s))
}

// Text is NewStr for callers that want a Value.
func (t *Thread) Text(s string) Value { return t.NewStr(s).Value() }

// TextOfLength is Text for callers that know how many code points s has.
func (t *Thread) TextOfLength(s string, length int) Value {
	if t.Charge(strSize + len(s)); len(s) != length || uint(length-2) > maxCopiedStr-2 {
		return makeStrOfLength(&t.batches, s, length).Value()
	}
	str, data := allocateStr(&t.batches, length, length)
	copy(data, s)
	return str.Value()
}

// TextFromBytes is Text for a scratch buffer, which it copies.
func (t *Thread) TextFromBytes(b []byte) Value {
	if len(b) == 1 {
		return asciiChars[b[0]&0x7f].Value()
	}
	if len(b) >= minUncleared {
		return t.Text(string(b))
	}
	str, data := t.MakeStr(len(b), text.Len(frozen(b)))
	copy(data, b)
	return str.Value()
}

// ASCIIFromBytes is TextFromBytes for callers that know the text to be ASCII.
func (t *Thread) ASCIIFromBytes(b []byte) Value {
	if len(b) < 2 || len(b) >= minUncleared {
		return t.TextFromBytes(b)
	}
	t.Charge(strSize + len(b))
	str, data := allocateStr(&t.batches, len(b), len(b))
	copy(data, b)
	return str.Value()
}

// MakeStr is NewASCII for length code points that take size bytes.
func (t *Thread) MakeStr(size, length int) (*Str, []byte) {
	if size == 0 {
		return emptyStr, nil
	}
	if t.Charge(strSize + size); needsIndex(size, length) {
		data := make([]byte, size)
		return makeStrOfLength(&t.batches, frozen(data), length), data
	}
	return allocateStr(&t.batches, size, length)
}

// NewASCII returns a str of n characters, and its bytes, which the caller must
// fill with ASCII before the str is used.
func (t *Thread) NewASCII(n int) (*Str, []byte) { return t.MakeStr(n, n) }

// NewStrOf returns an instance of cls, which is str or a subclass, with the text of s.
func (t *Thread) NewStrOf(cls *Type, s *Str) Value {
	if cls == StrType {
		return t.TextOfLength(s.s, s.length)
	}
	str := New[extendedStr](t, cls)
	str.s, str.length, str.extended = s.s, s.length, true
	return str.Value()
}

// Str returns v if it is a str or an instance of a subclass, and otherwise nil.
func (v Value) Str() *Str {
	if v.has(isStr) {
		return cast[Str](v.p)
	}
	return nil
}

// IsStr reports whether v, which must not be absent, is exactly a str.
func (v Value) IsStr() bool { return v.p.shape == &StrType.root }

// String returns the text.
func (s *Str) String() string { return s.s }

// Len returns the number of code points.
func (s *Str) Len() int { return s.length }

// IsASCII reports whether each code point takes one byte.
func (s *Str) IsASCII() bool { return s.length == len(s.s) }

// Hash returns the hash of the text.
func (s *Str) Hash() int64 {
	if s.hash == 0 {
		s.computeHash()
	}
	return int64(s.hash)
}

func (s *Str) computeHash() {
	if s.s != "" {
		s.hash = uint32(HashString(s.s))
	}
}

// Offset returns the byte offset of code point i, for i up to Len, in constant time.
func (s *Str) Offset(i int) int {
	if s.IsASCII() {
		return i
	}
	return s.wideOffset(i)
}

func (s *Str) wideOffset(i int) int {
	const nearEnd = 4
	switch {
	case s.length-i <= nearEnd:
		offset := len(s.s)
		for range s.length - i {
			for offset--; !utf8.RuneStart(s.s[offset]); {
				offset--
			}
		}
		return offset
	case i < indexStride || !s.extended:
		return text.Offset(s.s, i)
	}
	indexed := s.extension()
	if i/indexStride >= len(indexed.offsets) {
		indexed.extendIndex(i / indexStride)
	}
	offset := indexed.offsets[i/indexStride]
	return offset + text.Offset(s.s[offset:], i%indexStride)
}

// Index undoes Offset, in logarithmic time once the text up to offset has been indexed.
func (s *Str) Index(offset int) int {
	const near = utf8.UTFMax * maxUnindexed
	switch {
	case s.IsASCII():
		return offset
	case offset < near:
		return text.Len(s.s[:offset])
	case len(s.s)-offset < near:
		return s.length - text.Len(s.s[offset:])
	}
	indexed := s.extension()
	for n := len(indexed.offsets); n == 0 || indexed.offsets[n-1] < offset-near; n = len(indexed.offsets) {
		indexed.extendIndex(n)
	}
	i, _ := slices.BinarySearch(indexed.offsets, offset+1)
	return (i-1)*indexStride + text.Len(s.s[indexed.offsets[i-1]:offset])
}

// extendIndex makes last a position in offsets.
func (s *extendedStr) extendIndex(last int) {
	if s.offsets == nil {
		s.offsets = make([]int, 1, last+1)
	}
	for offset := s.offsets[len(s.offsets)-1]; len(s.offsets) <= last; {
		offset += text.Offset(s.s[offset:], indexStride)
		s.offsets = append(s.offsets, offset)
	}
}

// Substr returns code points start up to end of s, for 0 <= start <= end <= Len.
func (t *Thread) Substr(s *Str, start, end int) Value {
	part := s.s[s.Offset(start):s.Offset(end)]
	if len(part) < len(s.s)/2 && (len(part) > maxCopiedStr || needsIndex(len(part), end-start)) {
		part = strings.Clone(part) // a small part must not keep a large whole alive
	}
	return t.TextOfLength(part, end-start)
}

// ConcatStr returns a + b. A long result keeps room behind its text, so that
// s += x in a loop takes linear time, as it does in CPython.
func (t *Thread) ConcatStr(a, b *Str) (Value, error) {
	size, length := len(a.s)+len(b.s), a.length+b.length
	if size <= 2*maxCopiedStr {
		if length < 2 || needsIndex(size, length) {
			return t.TextOfLength(a.s+b.s, length), nil
		}
		t.Charge(strSize + size)
		if str := extendInPlace(&t.batches.flat.batch, a, b); str != nil {
			return str.Value(), nil
		}
		str, data := allocateStr(&t.batches, size, length)
		if copy(data, a.s); len(b.s) == 1 {
			data[size-1] = b.s[0]
		} else {
			copy(data[len(a.s):], b.s)
		}
		return str.Value(), nil
	}
	var buffer *[]byte
	var offsets []int // they hold for the result too
	if a.extended {
		buffer, offsets = a.extension().buffer, a.extension().offsets
	}
	joined, err := t.join(buffer, a.s, b.s)
	if err != nil {
		return Value{}, err
	}
	from := &t.batches
	if joined != buffer { // in a batch, it would keep its text alive for as long as any other
		from, offsets = &singly, slices.Clip(offsets)
	}
	t.Charge(StrType.size)
	str := takeOther[extendedStr](from, StrType.batchIndex)
	str.shape, str.s, str.length, str.extended = &StrType.root, frozen(*joined), length, true
	str.buffer, str.offsets = joined, offsets
	return str.Value(), nil
}

// join returns a buffer that holds a + b. That is the buffer which starts with a, if
// there is one and it has room that nothing has claimed. One that is outgrown is followed by a roomier one.
func (t *Thread) join(buffer *[]byte, a, b string) (*[]byte, error) {
	size := len(a) + len(b)
	switch {
	case buffer == nil || len(*buffer) != len(a):
		if err := t.Reserve(size, 1); err != nil {
			return nil, err
		}
		return new(ReadOnlyBytes(a + b)), nil // it has no room, so nothing writes to it
	case cap(*buffer) >= size:
		*buffer = append(*buffer, b...)
		return buffer, nil
	}
	if err := t.Reserve(size+size/2, 1); err != nil {
		return nil, err
	}
	return new(append(*buffer, b...)), nil // unlike make, it clears only the room
}
