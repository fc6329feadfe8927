package core

import (
	"math/bits"
	"slices"
)

// ByteArrayType is bytearray.
var ByteArrayType = Declare[ByteArray]("bytearray", ObjectType, BaseType|MatchSelf)

// A ByteArray is a bytearray.
type ByteArray struct {
	Object
	Storage
}

// NewByteArray returns a bytearray that owns data.
func (t *Thread) NewByteArray(data []byte) Value {
	t.Charge(ByteArrayType.size + cap(data))
	b := takeOther[ByteArray](&t.batches, ByteArrayType.batchIndex)
	b.shape, b.Data = &ByteArrayType.root, data
	return b.Value()
}

// shortByteArray is the size up to which the bytes share the object's allocation.
const shortByteArray = 32

// MakeByteArray returns a bytearray of a size, and its bytes for the caller to fill in.
func (t *Thread) MakeByteArray(size int) (Value, []byte) {
	if size <= shortByteArray {
		t.Charge(ByteArrayType.size + shortByteArray)
		m := t.batches.shortByteArrays.take(&t.batches)
		m.object.shape, m.object.Data = &ByteArrayType.root, m.values[:size]
		return m.object.Value(), m.object.Data
	}
	data := carve(&t.batches, &t.batches.flat, (size+7)&^7)[:size] // which keeps the batch aligned
	return t.NewByteArray(data), data
}

// CopyByteArray returns a bytearray that holds a copy of data.
func (t *Thread) CopyByteArray(data []byte) Value {
	if len(data) > batchSize {
		return t.NewByteArray(append([]byte(nil), data...)) // which spares clearing it first
	}
	result, room := t.MakeByteArray(len(data))
	copy(room, data)
	return result
}

// A Storage holds the bytes of an object that can change size, except while a
// memoryview shows them.
type Storage struct {
	Data []byte
	// Views counts the memoryviews that were not released. Some may be garbage,
	// which without reference counts only a walk can tell.
	Views int
	// Pins counts those that are in use for certain, by a with statement.
	Pins int
}

// Shows tells the walk that the object being walked is a view of s.
func (w *Walker) Shows(s *Storage) { w.mark(address(&s.Views)) }

type viewChecks struct{ fruitless uint }

// IsViewed reports whether a live memoryview shows s. A program that often drops
// views is checked ever more rarely, to keep its cost linear. That is safe,
// since a view checks its bounds at each use.
func (s *Storage) IsViewed(t *Thread) bool {
	if s.Pins > 0 || s.Views <= 0 {
		return s.Pins > 0
	}
	const alwaysChecked = 64
	checks := State[viewChecks](t)
	if n := checks.fruitless; n < alwaysChecked || n&(n-1) == 0 {
		w := newWalker()
		w.visitRoots(t.Interp)
		if w.drain(); !w.mark(address(&s.Views)) {
			return true
		}
	}
	checks.fruitless++
	s.Views = 0
	return false
}

// makeRoom prepares for the size to change by delta.
func (s *Storage) makeRoom(t *Thread, delta int) error {
	switch {
	case delta != 0 && s.IsViewed(t):
		return BufferError.Errorf("Existing exports of data: object cannot be re-sized")
	case delta <= cap(s.Data)-len(s.Data):
		return nil
	}
	size := len(s.Data) + max(delta, len(s.Data)/2, 16)
	if err := t.Reserve(size, 1); err != nil {
		return err
	}
	s.Data = append(make([]byte, 0, size), s.Data...)
	return nil
}

// Append adds bytes at the end.
func (s *Storage) Append(t *Thread, tail []byte) error {
	var err error
	if cap(s.Data) == 0 && len(tail) >= minUncleared && !s.IsViewed(t) {
		err = t.Reserve(len(tail), 1) // append does not clear what it fills
	} else {
		err = s.makeRoom(t, len(tail))
	}
	if err == nil {
		s.Data = append(s.Data, tail...)
	}
	return err
}

// DropFront returns items[n:]. What lies before a slice stays in memory but cannot be
// measured, so the rest moves each time that its capacity has fallen past a power of two.
func DropFront[T any](items []T, n int) []T {
	const small = 32
	rest := items[n:]
	if cap(items) > small && bits.Len(uint(cap(rest))) < bits.Len(uint(cap(items))) {
		return append(make([]T, 0, min(cap(rest), 2*len(rest)+small)), rest...)
	}
	return rest
}

// Replace puts other bytes in the place of those from start up to end.
func (s *Storage) Replace(t *Thread, start, end int, with []byte) error {
	if delta := len(with) - (end - start); delta > 0 || s.Views|s.Pins != 0 {
		if err := s.makeRoom(t, delta); err != nil {
			return err
		}
	}
	switch {
	case len(with) == end-start:
		copy(s.Data[start:], with)
	case start == 0 && len(with) == 0 && end < len(s.Data):
		s.Data = DropFront(s.Data, end) // a queue of bytes is consumed in linear time
	default:
		s.Data = slices.Replace(s.Data, start, end, with...)
	}
	if len(s.Data) < cap(s.Data)/4 && cap(s.Data) > 1024 {
		s.Data = append([]byte(nil), s.Data...)
	}
	return nil
}

// DeleteEvery removes the count items that a slice selects, each of size bytes.
func (s *Storage) DeleteEvery(t *Thread, start, step, count, size int) error {
	if err := s.makeRoom(t, -count); err != nil || count == 0 {
		return err
	}
	if step < 0 {
		start, step = start+(count-1)*step, -step
	}
	kept := s.Data[:start*size]
	for i := range count {
		from, to := (start+i*step+1)*size, len(s.Data)
		if i+1 < count {
			to = from + (step-1)*size
		}
		kept = append(kept, s.Data[from:to]...)
	}
	s.Data = kept
	return nil
}

// Repeat is *=.
func (s *Storage) Repeat(t *Thread, count int) error {
	if count <= 0 || len(s.Data) == 0 {
		return s.Replace(t, 0, len(s.Data), nil)
	}
	if err := t.Reserve(count, len(s.Data)); err != nil {
		return err
	}
	size := count * len(s.Data)
	err := s.makeRoom(t, size-len(s.Data))
	for err == nil && len(s.Data) < size {
		s.Data = append(s.Data, s.Data[:min(len(s.Data), size-len(s.Data))]...)
	}
	return err
}
