package strs

import (
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

//go:noinline
func classTest(class text.Class) core.Func {
	return func(_ *core.Thread, args []core.Value) (core.Value, error) {
		q := view(args[0])
		if q.length == 1 { // as in a scanner
			found, _ := q.first(q.s)
			return core.Bool(found&class != 0), nil
		}
		return core.Bool(q.span(q.s, class, true) == len(q.s) && (q.s != "" || class == text.Printable)), nil
	}
}

//go:noinline
func caseTest(class text.Class) core.Func {
	return func(_ *core.Thread, args []core.Value) (core.Value, error) {
		q := view(args[0])
		return core.Bool(q.span(q.s, text.Cased&^class, false) == len(q.s) && q.span(q.s, class, false) < len(q.s)), nil
	}
}

func isTitle(_ *core.Thread, args []core.Value) (core.Value, error) {
	q := view(args[0])
	var inWord, hasWord bool
	for rest := q.s; rest != ""; {
		class, size := q.first(rest)
		isCased := class&text.Cased != 0
		if isCased && inWord != (class&text.Lower != 0) {
			return core.False, nil
		}
		inWord, hasWord, rest = isCased, hasWord || isCased, rest[size:]
	}
	return core.Bool(hasWord), nil
}

func isASCII(_ *core.Thread, args []core.Value) (core.Value, error) {
	q := view(args[0])
	return core.Bool(q.isNarrow() && (q.kind == strKind || text.IsASCII(q.s))), nil
}
