package strs

import (
	"math"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
)

func (k kind) fillChar(name string, v core.Value) (string, error) {
	switch {
	case v.Absent():
		return " ", nil
	case k == strKind && v.Str() == nil:
		return "", core.TypeError.Errorf("The fill character must be a unicode character, not %s", v.TypeName())
	case k == strKind && v.Str().Len() != 1:
		return "", core.TypeError.Errorf("The fill character must be exactly one character long")
	case k != strKind && !(isBytesOrArray(v) && view(v).length == 1):
		return "", core.TypeError.Errorf("%s() argument 2 must be a byte string of length 1, not %s", name, argumentType(v, name))
	}
	return view(v).s, nil
}

//go:noinline
func (k kind) padder(name string, on sides) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		char, err := k.fillChar(name, args[2])
		if err != nil {
			return core.Value{}, err
		}
		q, width := view(args[0]), args[1].Int()
		before := 0
		if room := width - q.length; on == left {
			before = room
		} else if on == left|right {
			before = room/2 + room&width&1 // an odd space goes first in an odd width
		}
		return q.pad(t, char, 0, before, width)
	}
}

// pad brings q to a width. It inserts before copies of char at an offset, and the rest at the end.
func (q *seq) pad(t *core.Thread, char string, offset, before, width int) (core.Value, error) {
	if width <= q.length {
		return q.whole(t), nil
	}
	if err := t.Reserve(width, len(char)); err != nil {
		return core.Value{}, err
	}
	result, out := q.kind.alloc(t, len(q.s)+(width-q.length)*len(char), width)
	out = put(out, q.s[:offset])
	fill(out[:before*len(char)], char)
	fill(put(out[before*len(char):], q.s[offset:]), char)
	return result, nil
}

func zeroFill(t *core.Thread, args []core.Value) (core.Value, error) {
	q, width, sign := view(args[0]), args[1].Int(), 0
	if strings.HasPrefix(q.s, "+") || strings.HasPrefix(q.s, "-") {
		sign = 1
	}
	return q.pad(t, "0", sign, width-q.length, width)
}

func expandTabs(t *core.Thread, args []core.Value) (core.Value, error) {
	q, size := view(args[0]), args[1].Int()
	if size > math.MaxInt32 || size < math.MinInt32 {
		return core.Value{}, core.OverflowError.Errorf("Python int too large to convert to C int")
	}
	tabs := strings.Count(q.s, "\t")
	if tabs == 0 {
		return q.whole(t), nil
	}
	if err := t.Reserve(size, tabs); err != nil {
		return core.Value{}, err
	}
	out := make([]byte, 0, len(q.s))
	for part := range strings.SplitSeq(q.s, "\t") {
		out = append(out, part...)
		if tabs--; tabs >= 0 && size > 0 {
			// The last tab left the column at a multiple of size.
			column := q.count(part[strings.LastIndexAny(part, "\r\n")+1:])
			out = fmtspec.AppendRepeated(out, ' ', size-column%size)
		}
	}
	return q.kind.take(t, out), nil
}
