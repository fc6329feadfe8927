// Package lazy has package variables that are computed on first use. Unlike those
// of [sync.OnceValue] they are laid out by the linker, so they cost a process nothing at its start.
package lazy

import "sync"

// A Value is made when it is first needed.
type Value[T any] struct {
	Make  func() T
	once  sync.Once
	value T
}

// Get returns the value.
func (v *Value[T]) Get() T {
	v.once.Do(func() { v.value = v.Make() })
	return v.value
}
