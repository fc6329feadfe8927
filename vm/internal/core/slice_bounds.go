package core

import "math"

// Unpack converts the parts of a slice, which may run Python code. Only then
// read the sequence's length, and give it with the results to num.ClampSlice.
func (s *Slice) Unpack(t *Thread) (start, stop, step int, err error) {
	if step, err = t.SliceBound(s.Step, 1); err != nil {
		return 0, 0, 0, err
	}
	switch start, stop = 0, math.MaxInt; {
	case step == 0:
		return 0, 0, 0, ValueError.Errorf("slice step cannot be zero")
	case step < 0:
		start, stop, step = math.MaxInt, math.MinInt, max(step, -math.MaxInt)
	}
	if start, err = t.SliceBound(s.Start, start); err == nil {
		stop, err = t.SliceBound(s.Stop, stop)
	}
	return start, stop, step, err
}

// SliceBound converts one part of a slice to the nearest int. None gives missing.
func (t *Thread) SliceBound(v Value, missing int) (int, error) {
	switch {
	case v.IsSmallInt():
		return v.Int(), nil
	case v.IsNone():
		return missing, nil
	case v.Type().Index == nil:
		return 0, TypeError.Errorf("slice indices must be integers or None or have an __index__ method")
	}
	return t.ToIndex(v, nil)
}
