package code

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
)

// Repr returns repr(c) as t prints it, except that a code object has no memory
// address. The target decides which characters are printable.
func Repr(c Const, t *target.Target) string { return string(appendRepr(nil, c, t)) }

func appendRepr(b []byte, c Const, t *target.Target) []byte {
	switch c := c.(type) {
	case NoneType:
		return append(b, "None"...)
	case EllipsisType:
		return append(b, "Ellipsis"...)
	case Bool:
		if c {
			return append(b, "True"...)
		}
		return append(b, "False"...)
	case Int:
		return strconv.AppendInt(b, int64(c), 10)
	case BigInt:
		if c.BitLen() > maxDecimalBits {
			return fmt.Appendf(b, "%#x", c.Int)
		}
		return c.Append(b, 10)
	case Float:
		return num.AppendFloatRepr(b, float64(c))
	case Complex:
		return append(b, num.ComplexRepr(complex128(c))...)
	case Str:
		return text.Unicode(t.Unicode).AppendRepr(b, string(c))
	case Bytes:
		return append(b, text.BytesRepr(string(c))...)
	case Tuple:
		if len(c) == 1 {
			return appendItems(b, "(", c, ",)", t)
		}
		return appendItems(b, "(", c, ")", t)
	case FrozenSet:
		if len(c) == 0 {
			return append(b, "frozenset()"...)
		}
		return appendItems(b, "frozenset({", c.IterationOrder(), "})", t)
	case Slice:
		return appendItems(b, "slice(", []Const{c.Start, c.Stop, c.Step}, ")", t)
	case *Code:
		return fmt.Appendf(b, `<code object %s, file "%s", line %d>`, Printable(c.Name), Printable(c.Filename), c.FirstLine)
	}
	return b
}

// maxDecimalBits is just above what 4,300 digits hold. Python refuses to print
// a longer integer in decimal, which is slow, so Repr prints it in hexadecimal.
const maxDecimalBits = 14285

func appendItems(b []byte, opening string, items []Const, closing string, t *target.Target) []byte {
	b = append(b, opening...)
	for i, item := range items {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendRepr(b, item, t)
	}
	return append(b, closing...)
}

// Printable returns a name from a code object with escapes in place of
// surrogates and of whatever would steer a terminal. A .pyc may hold any text
// as a name, though no identifier needs this.
func Printable(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' }) {
		return name
	}
	var b []byte
	for name != "" {
		r, size := text.DecodeRune(name)
		if unicode.In(r, unicode.Cc, unicode.Cs, unicode.Bidi_Control) {
			b = text.AppendHexEscape(b, r)
		} else {
			b = text.AppendRune(b, r)
		}
		name = name[size:]
	}
	return string(b)
}

// All yields c and then, depth first, each code object among its constants.
func (c *Code) All() iter.Seq[*Code] {
	return func(yield func(*Code) bool) { c.walk(yield) }
}

func (c *Code) walk(yield func(*Code) bool) bool {
	if !yield(c) {
		return false
	}
	for _, constant := range c.Consts {
		if inner, ok := constant.(*Code); ok && !inner.walk(yield) {
			return false
		}
	}
	return true
}
