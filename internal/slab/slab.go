// Package slab makes many small slices with few allocations.
package slab

// A Slab cuts slices from larger ones. It never takes one back, so they stay
// valid, but each keeps its neighbours' memory alive. The zero value is ready.
type Slab[T any] struct {
	spare []T
	size  int // of the last allocation: it grows, so that one small job wastes little
}

const minSize, maxSize = 16, 2048

// Make returns n zero values.
func (s *Slab[T]) Make(n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(s.spare) {
		if n > maxSize/4 {
			return make([]T, n)
		}
		s.size = min(max(2*s.size, n, minSize), maxSize)
		s.spare = make([]T, s.size)
	}
	cut := s.spare[:n:n]
	s.spare = s.spare[n:]
	return cut
}

// Clone returns a copy of values.
func (s *Slab[T]) Clone(values []T) []T {
	clone := s.Make(len(values))
	copy(clone, values)
	return clone
}
