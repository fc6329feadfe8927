package core

import "iter"

// Callers yields the depth and the code of each running frame, from the innermost
// out. Unlike a walk with [Frame.Back], it makes no frame objects.
func (t *Thread) Callers() iter.Seq2[int, *Code] {
	return func(yield func(int, *Code) bool) {
		for f, depth := t.frame, 0; f != nil && f.code != nil && yield(depth, f.code); depth++ {
			f = f.back
		}
	}
}
