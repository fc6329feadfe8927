package core

import (
	"iter"
)

// An IdentityMap maps values, by identity, to Ts. It is several times as quick as
// a Go map. The zero value is empty.
type IdentityMap[T any] struct {
	slots []identity[T] // their number is zero or a power of two
	used  int
}

type identity[T any] struct {
	key   Value
	value T
}

// Len returns the number of keys.
func (m *IdentityMap[T]) Len() int { return m.used }

// slot returns that of a key, which is empty if the key is new. Objects that lie
// together get slots that do, which spares cache misses.
func (m *IdentityMap[T]) slot(key Value) *identity[T] {
	const neighbourhood = 256 // bytes
	id := uint64(address(key.p)) + key.n*neighbourhood
	for i, mask := int(id/neighbourhood*0x9e3779b97f4a7c15>>32+id%neighbourhood/32), len(m.slots)-1; ; i++ {
		if slot := &m.slots[i&mask]; slot.key == key || slot.key.p == nil {
			return slot
		}
	}
}

// Get returns the T of a key.
func (m *IdentityMap[T]) Get(key Value) (value T, found bool) {
	if m.used == 0 {
		return value, false
	}
	slot := m.slot(key)
	return slot.value, slot.key.p != nil
}

// Place returns where the T of a key is, until another is added. It adds the key if it is new.
func (m *IdentityMap[T]) Place(key Value) (value *T, isNew bool) {
	if m.used >= len(m.slots)/2 {
		old := m.slots
		size := max(32, 2*len(old), min(4*len(old), 1<<17)) // more quickly while memory is no matter
		m.slots = make([]identity[T], size)
		for i := range old {
			if old[i].key.p != nil {
				*m.slot(old[i].key) = old[i]
			}
		}
	}
	slot := m.slot(key)
	if isNew = slot.key.p == nil; isNew {
		slot.key = key
		m.used++
	}
	return &slot.value, isNew
}

// Clear removes every key, and keeps the memory.
func (m *IdentityMap[T]) Clear() {
	clear(m.slots)
	m.used = 0
}

// All iterates over the keys and their Ts, in no order.
func (m *IdentityMap[T]) All() iter.Seq2[Value, T] {
	return func(yield func(Value, T) bool) {
		for _, slot := range m.slots {
			if slot.key.p != nil && !yield(slot.key, slot.value) {
				return
			}
		}
	}
}
