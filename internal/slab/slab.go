// Package slab makes many small values with few allocations.
package slab

import "unsafe"

// A Slab cuts values from arrays. They stay valid until [Slab.Recycle], but
// each keeps its neighbours' memory alive. The zero value is ready.
type Slab[T any] struct {
	chunk []T
	left  int // values are cut from the end, which makes New short enough to be inlined
	// Once it has been recycled, a slab keeps its chunks for the next job.
	recycled bool
	kept     [][]T
	taken    int // how many of kept this job has
}

// Each chunk is larger than the last, so that one small job wastes little. Past
// maxKept, which only a huge job reaches, they are left to the collector.
const minLength, maxBytes, maxKept = 4, 32 << 10, 128

// New returns a zero value.
func (s *Slab[T]) New() *T {
	if s.left == 0 {
		s.grow(1)
	}
	s.left--
	return &s.chunk[s.left]
}

// Put returns a copy of value.
func (s *Slab[T]) Put(value T) *T {
	slot := s.New()
	*slot = value
	return slot
}

// Make returns n zero values, with no spare capacity.
func (s *Slab[T]) Make(n int) []T {
	if n == 0 {
		return nil
	}
	if n > s.left && !s.grow(n) {
		return make([]T, n)
	}
	s.left -= n
	return s.chunk[s.left : s.left+n : s.left+n]
}

// grow starts a chunk with room for n values, unless they would take much of the largest.
func (s *Slab[T]) grow(n int) bool {
	var value T
	limit := max(maxBytes/int(unsafe.Sizeof(value)), minLength)
	if n > limit || n > limit/minLength && !s.recycled {
		return false
	}
	for s.taken < len(s.kept) {
		s.chunk, s.taken = s.kept[s.taken], s.taken+1
		if s.left = len(s.chunk); n <= s.left {
			return true
		}
	}
	outgrown := len(s.kept) == 1 && len(s.chunk) < limit
	s.left = min(max(2*len(s.chunk), n, minLength), limit)
	if s.chunk = make([]T, s.left); outgrown {
		s.kept[0] = s.chunk
	} else if s.recycled && len(s.kept) < maxKept {
		s.kept, s.taken = append(s.kept, s.chunk), s.taken+1
	}
	return true
}

// Clone returns a copy of values.
func (s *Slab[T]) Clone(values []T) []T {
	clone := s.Make(len(values))
	copy(clone, values)
	return clone
}

// Recycle takes back the values made so far, which must not be used again.
func (s *Slab[T]) Recycle() {
	if s.taken == 1 { // as in most jobs, and then the next can start with the same chunk
		clear(s.chunk[s.left:])
		s.left = len(s.chunk)
		return
	}
	for _, chunk := range s.kept[:s.taken] {
		if &chunk[0] == &s.chunk[0] {
			chunk = chunk[s.left:]
		}
		clear(chunk)
	}
	s.chunk, s.left, s.taken, s.recycled = nil, 0, 0, true
}
