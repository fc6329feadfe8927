package sequences

import (
	"math/bits"
	"slices"
)

// The sort is a natural merge sort. It finds the runs that are in order already,
// lengthens short ones by binary insertion, and merges neighbours in the order
// of Munro and Wild's powersort. Up to minRun entries it asks the questions that
// CPython asks, so keys with no total order, such as NaNs and sets, end up alike.
const (
	minRun = 32
	// gallopAfter is the streak of entries from one run at which a merge starts
	// to search for the end of the streak.
	gallopAfter = 7
)

type run struct {
	start int
	depth int // of the border after it, in the ideal tree of merges
}

func (s *sorter) sort(entries []entry) {
	if len(entries) < 2*minRun {
		s.insert(entries, s.orderRun(entries))
		return
	}
	if s.ranked && s.orderRun(entries) < len(entries) && isDisordered(entries) {
		radixSort(entries)
		return
	}
	var pending []run
	start, end := 0, s.nextRun(entries)
	for start < len(entries) {
		next, depth := end, 0
		if end < len(entries) {
			next += s.nextRun(entries[end:])
			depth = borderDepth(start, end, next, len(entries))
		}
		for len(pending) > 0 && pending[len(pending)-1].depth > depth {
			left := pending[len(pending)-1].start
			s.merge(entries[left:end], start-left)
			start, pending = left, pending[:len(pending)-1]
		}
		pending = append(pending, run{start, depth})
		start, end = end, next
	}
}

// borderDepth returns the first binary digit in which the midpoints of two
// neighbouring runs differ, as fractions of the whole.
func borderDepth(start, border, end, total int) int {
	scale := (1<<62 + uint64(total) - 1) / uint64(total)
	return 1 + bits.LeadingZeros64(scale*uint64(start+border)^scale*uint64(border+end))
}

// nextRun sorts some of the first entries, and returns how many.
func (s *sorter) nextRun(entries []entry) int {
	n := s.orderRun(entries)
	if want := min(minRun, len(entries)); n < want {
		s.insert(entries[:want], n)
		return want
	}
	return n
}

// orderRun returns how many of the first entries ascend or descend, and in the
// second case turns them round.
func (s *sorter) orderRun(entries []entry) int {
	n := s.ascendFrom(entries, 1)
	if n == len(entries) || n > 1 && s.less(entries[0], entries[n-1]) {
		return n
	}
	// Each group of equal entries is turned round twice, and so keeps its order.
	slices.Reverse(entries[:n])
	group := n
	for n++; n < len(entries); n++ {
		if s.less(entries[n], entries[n-1]) {
			slices.Reverse(entries[group:n])
			group = n
		} else if s.less(entries[n-1], entries[n]) {
			break
		}
	}
	slices.Reverse(entries[group:n])
	slices.Reverse(entries[:n])
	return s.ascendFrom(entries, n)
}

func (s *sorter) ascendFrom(entries []entry, n int) int {
	for n < len(entries) && !s.less(entries[n], entries[n-1]) {
		n++
	}
	return n
}

// insert sorts entries, of which the first sorted are in order.
func (s *sorter) insert(entries []entry, sorted int) {
	for ; sorted < len(entries); sorted++ {
		e := entries[sorted]
		if s.ranked { // comparisons cost less than the mispredictions of a search
			i := sorted
			for ; i > 0 && e.rank < entries[i-1].rank; i-- {
				entries[i] = entries[i-1]
			}
			entries[i] = e
			continue
		}
		at := s.search(entries[:sorted], e, true)
		copy(entries[at+1:], entries[at:sorted])
		entries[at] = e
	}
}

// precedes reports whether a goes before e. If they are equal, it does so if aFirst.
func (s *sorter) precedes(a, e entry, aFirst bool) bool {
	if aFirst {
		return !s.less(e, a)
	}
	return s.less(a, e)
}

// search returns how many entries of a run precede e.
func (s *sorter) search(run []entry, e entry, runFirst bool) int {
	low, high := 0, len(run)
	for low < high {
		middle := int(uint(low+high) >> 1)
		if s.precedes(run[middle], e, runFirst) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// gallop is search for an answer that is likely to be small.
func (s *sorter) gallop(run []entry, e entry, runFirst bool) int {
	low, high := 0, 0
	for high < len(run) && s.precedes(run[high], e, runFirst) {
		low, high = high+1, 2*high+1
	}
	return low + s.search(run[low:min(high, len(run))], e, runFirst)
}

// merge joins the runs on both sides of border.
func (s *sorter) merge(entries []entry, border int) {
	right := entries[border:]
	settled := s.gallop(entries[:border], right[0], true)
	s.scratch = append(s.scratch[:0], entries[settled:border]...)
	left, out := s.scratch, entries[settled:]
	for streak := 0; len(left) > 0 && len(right) > 0; { // positive for left, negative for right
		n := 1
		if s.less(right[0], left[0]) {
			out[0] = right[0]
			if streak = min(streak, 0) - 1; streak <= -gallopAfter {
				n += copy(out[1:], right[1:1+s.gallop(right[1:], left[0], false)])
			}
			right = right[n:]
		} else {
			out[0] = left[0]
			if streak = max(streak, 0) + 1; streak >= gallopAfter {
				n += copy(out[1:], left[1:1+s.gallop(left[1:], right[0], true)])
			}
			left = left[n:]
		}
		out = out[n:]
	}
	copy(out, left)
}

// isDisordered reports whether the ranks form so many runs that sorting them by
// digits is faster than merging.
func isDisordered(entries []entry) bool {
	const fewest = 512
	descents := 0
	for i := 1; i < len(entries); i++ {
		if entries[i].rank < entries[i-1].rank {
			descents++
		}
	}
	return len(entries) >= fewest && descents > len(entries)/16
}

// radixSort orders entries by rank alone, a byte at a time from the lowest.
func radixSort(entries []entry) {
	least, most := entries[0].rank, entries[0].rank
	for _, e := range entries {
		least, most = min(least, e.rank), max(most, e.rank)
	}
	from, to := entries, make([]entry, len(entries))
	for shift := uint(0); shift < uint(bits.Len64(most-least)); shift += 8 {
		var starts [256]int
		for _, e := range from {
			starts[byte((e.rank-least)>>shift)]++
		}
		if starts[byte((from[0].rank-least)>>shift)] == len(from) {
			continue // all have the same digit
		}
		total := 0
		for digit, n := range starts {
			starts[digit], total = total, total+n
		}
		for _, e := range from {
			digit := byte((e.rank - least) >> shift)
			to[starts[digit]] = e
			starts[digit]++
		}
		from, to = to, from
	}
	copy(entries, from)
}
