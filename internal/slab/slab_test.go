package slab_test

import (
	"slices"
	"testing"

	"github.com/pyc/pyc/internal/slab"
)

func TestSlicesDoNotOverlap(t *testing.T) {
	var s slab.Slab[int]
	var clones [][]int
	for n := range 700 {
		clones = append(clones, s.Clone(slices.Repeat([]int{n}, n)))
	}
	for _, clone := range clones {
		_ = append(clone, -1)
	}
	for n, clone := range clones {
		if !slices.Equal(clone, slices.Repeat([]int{n}, n)) {
			t.Fatalf("slice %d has changed", n)
		}
	}
}

func TestRecycledMemoryIsZero(t *testing.T) {
	var s slab.Slab[int]
	for range 3 {
		for n := range 100 {
			values := s.Make(n)
			if len(values) != n || slices.ContainsFunc(values, func(v int) bool { return v != 0 }) {
				t.Fatalf("Make(%d) = %v", n, values)
			}
			copy(values, slices.Repeat([]int{1}, n))
		}
		s.Recycle()
	}
}

func TestRecycledChunksAreAllUsedAgain(t *testing.T) {
	var s slab.Slab[int]
	job := func() {
		s.Recycle()
		for range 50_000 {
			value := s.New()
			if *value != 0 {
				t.Fatal("a new value is not zero")
			}
			*value = 1
		}
	}
	job()
	if n := testing.AllocsPerRun(3, job); n != 0 {
		t.Errorf("a job allocates %v times", n)
	}
}
