// Package sequences defines the behaviour of list, tuple, range and slice, and
// of their iterators.
//
// Python code can change a list whenever an item is compared or printed, so the
// functions here take a pointer to its items and read them afresh each time.
package sequences

import (
	"cmp"
	"math"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

// itemsOf returns the items of a list or a tuple.
func itemsOf(v core.Value) *[]core.Value {
	if list := v.List(); list != nil {
		return &list.Items
	}
	return &v.Tuple().Items
}

func length(_ *core.Thread, self core.Value) (int, error) { return len(*itemsOf(self)), nil }

// find returns the first position of item from start up to stop, or -1.
func find(t *core.Thread, items *[]core.Value, item core.Value, start, stop int) (int, error) {
	for i := start; ; i++ {
		rest := (*items)[:min(stop, len(*items))]
		if i = skipUnequal(rest, i, item); i >= len(rest) {
			return -1, nil
		}
		switch equal, err := t.Equal(rest[i], item); {
		case err != nil:
			return -1, err
		case equal:
			return i, nil
		}
	}
}

// skipUnequal returns the first position from i on whose item may equal the one sought. It makes no call.
func skipUnequal(items []core.Value, i int, sought core.Value) int {
	if sought.IsSmallInt() {
		for i < len(items) && items[i].IsSmallInt() && items[i].Int64() != sought.Int64() {
			i++
		}
	}
	if i >= len(items) || items[i] == sought {
		return i
	}
	family := familyOf(sought)
	number, isNumber := approximate(sought)
	for ; i < len(items); i++ {
		item := items[i]
		switch {
		case item == sought:
			return i
		case item.IsStr() && sought.IsStr():
			if differAtOnce(item.Str(), sought.Str()) {
				continue
			}
			return i
		case item.Type() == family && (family == core.TupleType || family == core.ListType):
			if rowsDiffer(*itemsOf(item), *itemsOf(sought)) {
				continue
			}
			return i
		}
		if x, ok := approximate(item); ok && isNumber && x != number {
			continue
		}
		if other := familyOf(item); (other == family || other == nil || family == nil) && !core.IsComparedByIdentity(item, sought) {
			return i
		}
	}
	return i
}

// familyOf returns a type that stands for those whose instances v may equal, among the commonest. For any other it is nil.
func familyOf(v core.Value) *core.Type {
	switch typ := v.Type(); typ {
	case core.IntType, core.FloatType, core.BoolType:
		return core.IntType
	case core.StrType, core.TupleType, core.ListType, core.NoneType:
		return typ
	}
	return nil
}

// approximate returns a small int or a float as a float. Numbers for which that differs are unequal.
func approximate(v core.Value) (x float64, ok bool) {
	if v.IsSmallInt() {
		return float64(v.Int64()), true
	}
	return v.Float(), v.IsFloat()
}

// differAtOnce reports whether the sizes or the last bytes of two strs differ.
func differAtOnce(a, b *core.Str) bool {
	x, y := a.String(), b.String()
	return len(x) != len(y) || x != "" && x[len(x)-1] != y[len(y)-1]
}

// rowsDiffer reports whether two tuples or two lists soon part, at two small ints.
func rowsDiffer(a, b []core.Value) bool {
	const fewItems = 16
	for i := range min(len(a), len(b), fewItems) {
		if a[i] != b[i] {
			return a[i].IsSmallInt() && b[i].IsSmallInt()
		}
	}
	return false
}

func contains(t *core.Thread, self, item core.Value) (bool, error) {
	i, err := find(t, itemsOf(self), item, 0, math.MaxInt)
	return i >= 0, err
}

func count(t *core.Thread, args []core.Value) (core.Value, error) {
	items := itemsOf(args[0])
	for n, start := 0, 0; ; n++ {
		if start < len(*items) && (*items)[start] == args[1] {
			start++
			continue
		}
		i, err := find(t, items, args[1], start, math.MaxInt)
		if i < 0 {
			return core.IntResult(n, err)
		}
		start = i + 1
	}
}

// SearchBounds converts the start and stop of an index method. The length is
// asked for afterwards, since __index__ may change it.
func SearchBounds(t *core.Thread, start, stop core.Value, length func() int) (first, last int, err error) {
	if start.IsSmallInt() && stop.IsSmallInt() && start.Int()|stop.Int() >= 0 {
		return start.Int(), stop.Int(), nil
	}
	var bounds [2]int
	for i, v := range [...]core.Value{start, stop} {
		if v.Type().Index == nil {
			return 0, 0, core.TypeError.Errorf("slice indices must be integers or have an __index__ method")
		}
		if bounds[i], err = t.ToIndex(v, nil); err != nil {
			return 0, 0, err
		}
	}
	for i, bound := range bounds {
		if bound < 0 {
			bounds[i] = max(bound+length(), 0)
		}
	}
	return bounds[0], bounds[1], nil
}

func index(t *core.Thread, args []core.Value) (core.Value, error) {
	items := itemsOf(args[0])
	start, stop, err := SearchBounds(t, args[2], args[3], func() int { return len(*items) })
	if err != nil {
		return core.Value{}, err
	}
	i, err := find(t, items, args[1], start, stop)
	switch {
	case i >= 0 || err != nil:
		return core.IntResult(i, err)
	case args[0].List() != nil:
		return core.Value{}, t.Errorf(core.ValueError, "%s is not in list", args[1])
	}
	return core.Value{}, core.ValueError.Errorf("tuple.index(x): x not in tuple")
}

// compareItems compares two sequences by the first items that differ.
func compareItems(t *core.Thread, a, b *[]core.Value, op core.CompareOp) (core.Value, error) {
	for i := 0; i < len(*a) && i < len(*b); i++ {
		x, y := (*a)[i], (*b)[i]
		if x == y {
			if i%longRun == longRun-1 {
				i += sameBlocks((*a)[i+1:], (*b)[i+1:])
			}
			continue
		}
		if x.IsSmallInt() && y.IsSmallInt() {
			return core.Bool(op.Holds(cmp.Compare(x.Int64(), y.Int64()))), nil
		}
		switch equal, err := t.Test(x, y, core.Eq); {
		case err != nil:
			return core.Value{}, err
		case equal || i >= len(*a) || i >= len(*b):
		case op.IsEquality():
			return core.Bool(op == core.Ne), nil
		case x.IsFloat() && y.IsFloat() || x.IsStr() && y.IsStr():
			return core.BoolResult(t.Test(x, y, op))
		default:
			return t.Compare(x, y, op)
		}
	}
	return core.Bool(op.Holds(cmp.Compare(len(*a), len(*b)))), nil
}

// longRun is how many items are compared at once, after as many have been equal.
const longRun = 64

// sameBlocks counts the items in the blocks at the start of a and b that are the very same.
func sameBlocks(a, b []core.Value) (n int) {
	for n+longRun <= min(len(a), len(b)) && *(*[longRun]core.Value)(a[n:]) == *(*[longRun]core.Value)(b[n:]) {
		n += longRun
	}
	return n
}

// position converts a key that is not a slice to a position in items, which is
// -1 if it is out of range. kind is "list" or "tuple".
func position(t *core.Thread, kind string, items *[]core.Value, key core.Value) (int, error) {
	if key.Type().Index == nil {
		return -1, core.TypeError.Errorf("%s indices must be integers or slices, not %s", kind, key.TypeName())
	}
	i, err := t.ToIndex(key, core.IndexError)
	if i < 0 {
		i += len(*items)
	}
	if err != nil || uint(i) >= uint(len(*items)) {
		return -1, err
	}
	return i, nil
}

func itemAt(t *core.Thread, kind string, items *[]core.Value, key core.Value) (core.Value, error) {
	i, err := position(t, kind, items, key)
	if i >= 0 {
		return (*items)[i], nil
	}
	if err == nil {
		err = core.IndexError.New(t.Text(kind + " index out of range"))
	}
	return core.Value{}, err
}

// A stride is the positions that a slice selects.
type stride struct{ first, step, count int }

func strideOf(t *core.Thread, slice *core.Slice, items *[]core.Value) (stride, error) {
	start, stop, step, err := slice.Unpack(t)
	if err != nil {
		return stride{}, err
	}
	first, _, count := num.ClampSlice(start, stop, step, len(*items))
	return stride{first, step, count}, nil
}

// gather copies the selected items of src to dst.
func (s stride) gather(dst, src []core.Value) []core.Value {
	if s.step == 1 {
		copy(dst, src[s.first:])
		return dst
	}
	for i := range dst {
		dst[i] = src[s.first+i*s.step]
	}
	return dst
}

// repeated returns count copies of items in a new slice.
func repeated(t *core.Thread, items []core.Value, count int) ([]core.Value, error) {
	if count <= 0 || len(items) == 0 {
		return nil, nil
	}
	if err := t.Reserve(count, len(items)*core.ValueSize); err != nil {
		return nil, err
	}
	result := t.MakeValues(count * len(items))
	const most = 32 // up to which stores cost less than the calls that would double them
	start := copy(result, items)
	for ; len(items) == 1 && start < min(count, most); start++ {
		result[start] = items[0]
	}
	const cached = 1024 // a longer source would have to be read from further away
	for n, size := start, start; n < len(result); {
		if n += copy(result[n:], result[:size]); size < cached {
			size = n
		}
	}
	return result, nil
}

func cannotConcatenate(kind string, other core.Value) error {
	return core.TypeError.Errorf(`can only concatenate %s (not "%s") to %[1]s`, kind, other.TypeName())
}

// common is what list and tuple share.
//
//go:noinline
func common() *core.Spec {
	return &core.Spec{
		Slots: core.Slots{
			Len: length, Contains: contains,
			AppendItems: func(_ *core.Thread, self core.Value, items []core.Value) []core.Value {
				return append(items, *itemsOf(self)...)
			},
		},
		Methods: []core.Def{
			{Sig: "count(self, value, /)", Fn: count, Doc: "Return how many items equal value."},
			{
				Sig: "index(self, value, start=0, stop=9223372036854775807, /)", Fn: index,
				Doc: "Return the position of the first item that equals value, or raise ValueError.",
			},
			{Sig: "__sizeof__(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				return core.SizeOf(args[0], cap(*itemsOf(args[0]))*core.ValueSize)
			}},
		},
	}
}
