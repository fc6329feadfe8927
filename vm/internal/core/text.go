package core

import (
	"math/bits"
	"sync/atomic"
	"unicode/utf8"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/text"
)

// UCD is the Unicode character database of the runtime.
var UCD = text.Unicode(target.Default().Unicode)

// ViewString views bytes as a string without copying them. The string changes if they do.
func ViewString(b []byte) string { return frozen(b) }

// TextResult turns the result of [Thread.Str] and its like into that of a built-in.
func TextResult(s *Str, err error) (Value, error) {
	if err != nil {
		return Value{}, err
	}
	return s.Value(), nil
}

// Chr returns chr(r).
func (t *Thread) Chr(r rune) Value {
	if uint32(r) < utf8.RuneSelf {
		return asciiChars[r].Value()
	}
	return t.wideChr(r)
}

func (t *Thread) wideChr(r rune) Value {
	if uint32(r) < sharedChars {
		return sharedChar(r).Value()
	}
	encoded := text.AppendRune(make([]byte, 0, utf8.UTFMax), r)
	str, data := t.MakeStr(len(encoded), 1)
	copy(data, encoded)
	return str.Value()
}

// Each str of one character of the Basic Multilingual Plane is made once for the
// process, with its neighbours, so that to index or iterate over text allocates nothing.
const sharedChars, charsPerPage = 1 << 16, utf8.RuneSelf

var charPages [sharedChars / charsPerPage]atomic.Pointer[[charsPerPage]Str]

func sharedChar(r rune) *Str {
	page := &charPages[r/charsPerPage]
	if page.Load() == nil {
		page.CompareAndSwap(nil, new(charsFrom(r-r%charsPerPage)))
	}
	return &page.Load()[r%charsPerPage]
}

func charsFrom(first rune) (chars [charsPerPage]Str) {
	encoded := make([]byte, 0, 3*charsPerPage)
	for i := range chars {
		start := len(encoded)
		encoded = text.AppendRune(encoded, first+rune(i))
		s := frozen(encoded[start:])
		chars[i] = Str{Object: StrType.Header(), s: s, length: 1, hash: uint32(HashString(s))}
	}
	return chars
}

// GrowBytes returns a scratch buffer with room for more bytes, and reserves any new memory.
// It doubles, where append would copy five times as much.
func (t *Thread) GrowBytes(buffer []byte, more int) ([]byte, error) {
	if more <= cap(buffer)-len(buffer) {
		return buffer, nil
	}
	return t.doubleBytes(buffer, more)
}

func (t *Thread) doubleBytes(buffer []byte, more int) ([]byte, error) {
	size := max(len(buffer)+more+more/8, more, 2*cap(buffer))
	if err := t.Reserve(size, 1); err != nil {
		return buffer, err
	}
	return append(make([]byte, 0, size), buffer...), nil
}

// ReserveGrowth is [Thread.Reserve] for a scratch buffer of size bytes that is
// about to grow by more. The walk of live objects cannot see such a buffer, so
// all of it is counted each time it doubles.
func (t *Thread) ReserveGrowth(size, more int) error {
	if more <= 0 || bits.Len(uint(size)) == bits.Len(uint(size)+uint(more)) {
		return nil
	}
	return t.Reserve(max(size+more, more), 1)
}

// Done returns the result of a built-in that returns None unless it fails.
func Done(err error) (Value, error) {
	if err != nil {
		return Value{}, err
	}
	return None, nil
}
