package fold

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"strconv"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/num"
)

// Set returns frozenset(items). Of items that Python calls equal, such as 1,
// 1.0 and True, it keeps the first.
func Set(items []code.Const) code.FrozenSet {
	set := make(code.FrozenSet, 0, len(items))
	seen := make(map[string]bool, len(items))
	var keys keyWriter
	for _, item := range items {
		keys.buf = keys.buf[:0]
		if keys.write(item); !seen[string(keys.buf)] {
			seen[string(keys.buf)] = true
			set = append(set, item)
		}
	}
	return set
}

// A keyWriter spells constants so that the equal ones are spelled alike.
type keyWriter struct {
	buf  []byte
	nans int // a NaN equals nothing, so each gets a number of its own
}

func (w *keyWriter) tag(kind byte, n int64) {
	w.buf = append(strconv.AppendInt(append(w.buf, kind), n, 16), ';')
}

func (w *keyWriter) write(x code.Const) {
	switch x := x.(type) {
	case code.Bool, code.Int:
		n, _ := smallInt(x)
		w.tag('i', n)
	case code.BigInt:
		w.buf = append(x.Append(append(w.buf, 'i'), 16), ';')
	case code.Float, code.Complex:
		z, _ := toComplex(x)
		w.writeComplex(z)
	case code.Str:
		w.tag('s', int64(len(x)))
		w.buf = append(w.buf, x...)
	case code.Bytes:
		w.tag('b', int64(len(x)))
		w.buf = append(w.buf, x...)
	case code.Tuple:
		w.writeAll('t', x...)
	case code.Slice:
		w.writeAll(':', x.Start, x.Stop, x.Step)
	case code.FrozenSet:
		w.writeSet(x)
	case *code.Code:
		w.buf = fmt.Appendf(w.buf, "%p;", x)
	default:
		w.buf = fmt.Appendf(w.buf, "%T;", x)
	}
}

func (w *keyWriter) writeAll(kind byte, items ...code.Const) {
	w.tag(kind, int64(len(items)))
	for _, item := range items {
		w.write(item)
	}
}

func (w *keyWriter) writeSet(set code.FrozenSet) {
	start, members := len(w.buf), make([]string, len(set))
	for i, item := range set {
		w.write(item)
		members[i], w.buf = string(w.buf[start:]), w.buf[:start]
	}
	slices.Sort(members)
	w.buf = fmt.Appendf(w.buf, "%q", members)
}

func (w *keyWriter) writeComplex(z complex128) {
	switch re := real(z); {
	case math.IsNaN(re) || math.IsNaN(imag(z)):
		w.nans++
		w.tag('n', int64(w.nans))
	case imag(z) == 0 && re == math.Trunc(re) && !cmplx.IsInf(z):
		w.write(code.NewInt(num.FloatToBig(re)))
	default:
		w.tag('r', int64(math.Float64bits(re+0))) // adding zero turns -0.0 into 0.0
		w.tag('j', int64(math.Float64bits(imag(z)+0)))
	}
}
