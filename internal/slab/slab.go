// Package slab makes many small slices with few allocations.
package slab

// A Slab cuts slices from larger ones. They stay valid until [Slab.Recycle],
// but each keeps its neighbours' memory alive. The zero value is ready.
type Slab[T any] struct {
	chunk    []T // each is larger than the last, so that one small job wastes little
	used     int
	recycled bool
}

// A slab that is recycled wastes nothing by being large enough for a whole job.
const minSize, maxSize, maxRecycledSize = 4, 2048, 1 << 18

// Make returns n zero values.
func (s *Slab[T]) Make(n int) []T {
	if n == 0 {
		return nil
	}
	if s.used+n > len(s.chunk) {
		limit := maxSize
		if s.recycled {
			limit = maxRecycledSize
		}
		if n > limit/4 {
			return make([]T, n)
		}
		s.chunk, s.used = make([]T, min(max(2*len(s.chunk), n, minSize), limit)), 0
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

// Clone returns a copy of values.
func (s *Slab[T]) Clone(values []T) []T {
	clone := s.Make(len(values))
	copy(clone, values)
	return clone
}

// Recycle takes back the slices made so far, which must not be used again.
func (s *Slab[T]) Recycle() {
	clear(s.chunk[:s.used])
	s.used, s.recycled = 0, true
}
