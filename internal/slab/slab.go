// Package slab makes many small values with few allocations.
package slab

import "unsafe"

// A Slab cuts values from arrays. They stay valid until [Slab.Recycle], but
// each keeps its neighbours' memory alive. The zero value is ready.
type Slab[T any] struct {
	chunk    []T // each is larger than the last, so that one small job wastes little
	used     int
	recycled bool
}

// A slab that is recycled wastes nothing by being large enough for most jobs.
// The limit is for the job that is huge.
const minLength, maxBytes, maxRecycledBytes = 4, 32 << 10, 2 << 20

// New returns a zero value.
func (s *Slab[T]) New() *T {
	if s.used == len(s.chunk) {
		s.grow(1)
	}
	s.used++
	return &s.chunk[s.used-1]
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
	if s.used+n > len(s.chunk) && !s.grow(n) {
		return make([]T, n)
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

// grow starts a chunk with room for n values, unless they would take much of the largest.
func (s *Slab[T]) grow(n int) bool {
	limit := maxBytes
	if s.recycled {
		limit = maxRecycledBytes
	}
	var value T
	limit = max(limit/int(unsafe.Sizeof(value)), minLength)
	if n > limit/minLength {
		return false
	}
	s.chunk, s.used = make([]T, min(max(2*len(s.chunk), n, minLength), limit)), 0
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
	clear(s.chunk[:s.used])
	s.used, s.recycled = 0, true
}
