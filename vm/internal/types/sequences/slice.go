package sequences

import (
	"math"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

func newSlice(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[2].Absent() {
		return t.NewSlice(core.None, args[1], core.None), nil
	}
	return t.NewSlice(args[1], args[2], args[3]), nil
}

func partsOf(v core.Value) []core.Value {
	s := v.Slice()
	return []core.Value{s.Start, s.Stop, s.Step}
}

func clampInt(n, least, most core.Value) core.Value {
	switch {
	case numbers.CompareInts(n, least) < 0:
		return least
	case numbers.CompareInts(n, most) > 0:
		return most
	}
	return n
}

// exactIndices is slice.indices: what [num.ClampSlice] does, for ints of any size.
func exactIndices(t *core.Thread, s *core.Slice, length core.Value) (start, stop, step core.Value, err error) {
	isPlain := func(part core.Value) bool { return part.IsNone() || part.IsSmallInt() && part.Int() != math.MinInt }
	if length.IsSmallInt() && isPlain(s.Start) && isPlain(s.Stop) && isPlain(s.Step) {
		start, stop, step, err := s.Unpack(t)
		if err == nil {
			start, stop, _ = num.ClampSlice(start, stop, step, length.Int())
		}
		return core.Int(start), core.Int(stop), core.Int(step), err
	}
	convert := func(part, missing core.Value) core.Value {
		switch {
		case err != nil || part.IsNone():
			return missing
		case part.Type().Index == nil:
			_, err = t.SliceBound(part, 0)
			return missing
		}
		part, err = t.Index(part)
		return part.Or(missing)
	}
	if step = convert(s.Step, one); step == zero {
		err = core.ValueError.Errorf("slice step cannot be zero")
	}
	least, most := zero, length
	start, stop = least, most
	if numbers.Sign(step) < 0 {
		least, most = minusOne, advance(t, length, one, minusOne)
		start, stop = most, least
	}
	bound := func(part, missing core.Value) core.Value {
		n := convert(part, missing)
		if !part.IsNone() && numbers.Sign(n) < 0 {
			n = advance(t, n, one, length)
		}
		return clampInt(n, least, most)
	}
	start, stop = bound(s.Start, start), bound(s.Stop, stop)
	return start, stop, step, err
}

func sliceIndices(t *core.Thread, args []core.Value) (core.Value, error) {
	length, err := t.Index(args[1])
	if err != nil {
		return core.Value{}, err
	}
	if numbers.Sign(length) < 0 {
		return core.Value{}, core.ValueError.Errorf("length should not be negative")
	}
	start, stop, step, err := exactIndices(t, args[0].Slice(), length)
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(start, stop, step), nil
}

func sliceCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if other.Slice() == nil {
		return core.NotImplemented, nil
	}
	a, b := partsOf(self), partsOf(other)
	return compareItems(t, &a, &b, op)
}

// sliceHash is that of a tuple of the parts, before the length is mixed in.
func sliceHash(t *core.Thread, self core.Value) (int64, error) {
	sum := num.TupleHashSeed
	for _, part := range partsOf(self) {
		hash, err := t.Hash(part)
		if err != nil {
			return 0, err
		}
		sum = sum.Add(hash)
	}
	return core.ValidHash(int64(sum)), nil
}

func init() { core.BeforeFirstInterp(defineSlice) }

func defineSlice() {
	core.SliceType.Define(&core.Spec{
		Doc: "slice(stop) or slice(start, stop[, step]): what a[start:stop:step] gives to __getitem__.",
		Slots: core.Slots{
			Compare: sliceCompare, Hash: sliceHash,
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				s := self.Slice()
				return t.Sprintf("slice(%s, %s, %s)", s.Start, s.Stop, s.Step)
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, start, stop=?, step=None, /)", Fn: newSlice},
			{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.NewTuple(core.SliceType.Value(), t.TakeTuple(partsOf(args[0]))), nil
			}},
			{
				Sig: "indices(self, length, /)", Fn: sliceIndices,
				Doc: "Return the start, stop and step that the slice means for a sequence of that length.",
			},
		},
		Getters: []core.Getter{
			core.Member("start", func(s *core.Slice) core.Value { return s.Start }),
			core.Member("stop", func(s *core.Slice) core.Value { return s.Stop }),
			core.Member("step", func(s *core.Slice) core.Value { return s.Step }),
		},
	})
}
