package core

import (
	"math/bits"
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
	if uint32(r) <= 0xFF {
		return latin1Chars()[r-utf8.RuneSelf].Value()
	}
	encoded := text.AppendRune(make([]byte, 0, utf8.UTFMax), r)
	str, data := t.MakeStr(len(encoded), 1)
	copy(data, encoded)
	return str.Value()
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
