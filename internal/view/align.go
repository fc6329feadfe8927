package view

import (
	"github.com/aymanbagabas/go-udiff/lcs"
)

// absent stands in a pair for the side that has nothing.
const absent = -1

// A pair sets an index of one list beside an index of another.
type pair struct{ left, right int }

// align pairs up the items that two lists share, and lists each other item
// beside absent, those of the left first.
func align(left, right []string) []pair {
	var pairs []pair
	l, r := 0, 0
	for _, change := range append(lcs.DiffLines(left, right), lcs.Diff{Start: len(left), End: len(left), ReplEnd: len(right)}) {
		for ; l < change.Start; l, r = l+1, r+1 {
			pairs = append(pairs, pair{l, r})
		}
		for ; l < change.End; l++ {
			pairs = append(pairs, pair{l, absent})
		}
		for ; r < change.ReplEnd; r++ {
			pairs = append(pairs, pair{absent, r})
		}
	}
	return pairs
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
