package num

// ClampSlice fits the bounds of a slice to a sequence, and counts the items that
// it selects. A missing bound is given as the most extreme int on its side.
// step must be neither zero nor the smallest int.
func ClampSlice(start, stop, step, length int) (first, last, count int) {
	clamp := func(i int) int {
		if i < 0 {
			i += length
		}
		if step < 0 {
			return min(max(i, -1), length-1)
		}
		return min(max(i, 0), length)
	}
	first, last = clamp(start), clamp(stop)
	switch {
	case step == 1: // which spares a division
		count = max(last-first, 0)
	case step > 0 && first < last:
		count = (last-first-1)/step + 1
	case step < 0 && last < first:
		count = (first-last-1)/-step + 1
	}
	return first, last, count
}

// RangeLength returns len(range(start, stop, step)), for a step that is not zero.
func RangeLength(start, stop, step int64) uint64 {
	if step < 0 {
		start, stop = stop, start
	}
	if start >= stop {
		return 0
	}
	return (uint64(stop-start)-1)/Magnitude(step) + 1
}
