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
