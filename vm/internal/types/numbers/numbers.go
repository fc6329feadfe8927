// Package numbers defines the behaviour of int, bool, float and complex. The
// arithmetic itself is in internal/num, which constant folding shares.
package numbers

import (
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// NumberText returns s as the parsers want it: without surrounding space, and
// with the digits of other scripts as ASCII.
func NumberText(s *core.Str) string {
	if s.IsASCII() {
		return trimSpace(s.String())
	}
	out := make([]byte, 0, s.Len())
	for _, r := range text.Runes(s.String()) {
		switch char := core.UCD.Char(r); {
		case r < utf8.RuneSelf:
			out = append(out, byte(r))
		case char.Class&text.Space != 0:
			out = append(out, ' ')
		case char.Class&text.Decimal != 0:
			out = append(out, '0'+char.Digit)
		default:
			return ""
		}
	}
	return trimSpace(string(out))
}

func trimSpace(s string) string {
	if s != "" && s[0] > ' ' && s[len(s)-1] > ' ' {
		return s
	}
	return strings.Trim(s, " \t\n\v\f\r")
}

// textOf returns the text of a str or a bytes-like object, ready to parse.
func textOf(t *core.Thread, v core.Value) (s string, ok bool) {
	if s := v.Str(); s != nil {
		return NumberText(s), true
	}
	data, err := t.Buffer(v)
	return trimSpace(core.ViewString(data)), err == nil
}

// warnOfSubclass warns that a conversion method returned an instance of a subclass of want.
func warnOfSubclass(t *core.Thread, method string, result core.Value, want *core.Type) error {
	if result.Type() == want {
		return nil
	}
	return t.Warn(core.DeprecationWarning, method+" returned non-"+want.Name+" (type "+result.TypeName()+").  "+
		"The ability to return an instance of a strict subclass of "+want.Name+" is deprecated, "+
		"and may be removed in a future version of Python.")
}

// method makes a method without arguments out of a slot.
//
//go:noinline
func method(slot core.UnaryFunc) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) { return slot(t, args[0]) }
}

// newArgs makes __getnewargs__ out of the slot that gives the plain number.
func newArgs(plain core.UnaryFunc) core.Def {
	return core.Def{Sig: "__getnewargs__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		number, err := plain(t, args[0])
		return t.NewTuple(number), err
	}}
}

func constant(v core.Value) core.UnaryFunc {
	return func(*core.Thread, core.Value) (core.Value, error) { return v, nil }
}

// construct returns cls(number), for a class method that has worked out an exact number.
func construct(t *core.Thread, cls, number core.Value) (core.Value, error) {
	if cls == number.Type().Value() {
		return number, nil
	}
	return t.Call(cls, number)
}
