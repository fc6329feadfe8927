package sets

// Going through the whole of one table, for the sake of another.

import (
	"math/bits"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

// mayInclude reports false if other surely has an item that s lacks. Searches
// over small frozensets make many such tests, and nearly all fail.
func (s *Set) mayInclude(other *Set) bool {
	if s.outline == 0 && !s.drawOutline() || other.outline == 0 && !other.drawOutline() {
		return true
	}
	return other.outline&^s.outline == 0
}

func (s *Set) drawOutline() bool {
	if s.Type() != FrozenType || s.used > group {
		return false
	}
	for at := 0; at < len(s.table); at += group {
		for taken := s.occupiedAt(at); taken != 0; taken &= taken - 1 {
			s.outline |= 1 << (s.table[at+bits.TrailingZeros64(taken)].Hash() & (group - 1))
		}
	}
	return true
}

// includes reports whether s has every item of other.
func (s *Set) includes(t *core.Thread, other *Set) (bool, error) {
	if other.used > s.used || !s.mayInclude(other) {
		return false, nil
	}
	hasOthers, err := other.sift(t, s, false, nil)
	return !hasOthers && err == nil, err
}

// sizeFor returns the size of table that the set needs before it gets n more
// items at once, and whether that takes a new table.
func (s *Set) sizeFor(n int) (size int, isNew bool) {
	if num.SetIsFull(int(s.filled)+n, s.size()) {
		return num.SetSizeAbove(2 * (s.Len() + n)), true
	}
	return s.size(), s.table == nil
}

func (s *Set) makeRoom(t *core.Thread, n int) {
	if size, isNew := s.sizeFor(n); isNew {
		s.resize(t, size)
	}
}

// takesAsItIs reports whether a merge leaves each item of other in the same slot.
func (s *Set) takesAsItIs(other *Set) bool {
	size, isNew := s.sizeFor(other.Len())
	return (s.filled == 0 || isNew && s.used == 0) && size == len(other.table) && other.filled == other.used
}

func (s *Set) merge(t *core.Thread, other *Set) error {
	if s == other || other.used == 0 {
		return nil
	}
	if s.takesAsItIs(other) {
		s.clear()
		s.table, s.used, s.filled = s.newTable(t, len(other.table)), other.used, other.used
		copy(s.table, other.table)
		return nil
	}
	if s.makeRoom(t, other.Len()); s.filled == 0 {
		s.place(other.table)
		s.used, s.filled = other.used, other.used
		return nil
	}
	for at := 0; at < len(other.table); at += group { // like each, this is safe if the sets change meanwhile
		for slots, taken := other.table[at:], other.occupiedAt(at); taken != 0; taken &= taken - 1 {
			key := slots[bits.TrailingZeros64(taken)]
			if hash, ok := key.KnownHash(); key.Absent() || ok && (s.table != nil && *s.home(hash) == key || s.addAtHome(entry{hash, key})) {
				continue
			}
			if err := s.add(t, entry{key.Hash(), key}); err != nil {
				return err
			}
		}
	}
	return nil
}

// each visits the items. It is safe, though not exact, if the set changes meanwhile.
func (s *Set) each(visit func(item entry) error) error {
	for i := 0; i < len(s.table); i++ { //nolint:intrange // visit can change the length
		if item := s.table[i]; !item.Absent() {
			hash, ok := item.KnownHash()
			if !ok {
				hash = item.Hash()
			}
			if err := visit(entry{hash, item}); err != nil {
				return err
			}
		}
	}
	return nil
}

// sift adds to result, which is new, each item for which "item in other" is want. With no
// result, it reports whether there is one. Like each, it is safe if the sets change meanwhile.
func (s *Set) sift(t *core.Thread, other *Set, want bool, result *Set) (some bool, err error) {
	var absent uint64 // the low bits that no hash in other has, if that is known
	if other.outline != 0 {
		absent = ^other.outline
	}
	for at, left := 0, s.Len(); at < len(s.table) && left > 0; at += group { // small ints all lie at the start
		slots, chosen := s.table[at:], s.occupiedAt(at)
		left -= bits.OnesCount64(chosen)
		for taken := chosen; taken != 0; taken &= taken - 1 {
			i := bits.TrailingZeros64(taken)
			if slots[i].Absent() { // __eq__ has changed the set
				continue
			}
			hash, ok := slots[i].KnownHash()
			if !ok {
				hash = slots[i].Hash()
			}
			item := entry{hash, slots[i]}
			found, isSure := false, absent>>(hash&(group-1))&1 != 0
			if !isSure {
				found, isSure = other.glance(item)
			}
			if !isSure {
				if _, found, err = other.find(t, item); err != nil {
					return false, err
				}
			}
			switch {
			case found != want:
				chosen &^= taken & -taken
			case result == nil:
				return true, nil
			}
		}
		if result == nil || chosen == 0 || left == 0 && result.table == nil && result.fillAtHome(t, slots, chosen) {
			continue
		}
		for ; chosen != 0; chosen &= chosen - 1 {
			key := slots[bits.TrailingZeros64(chosen)]
			if hash, ok := key.KnownHash(); !key.Absent() && (!ok || !result.addAtHome(entry{hash, key})) {
				if err := result.add(t, entry{key.Hash(), key}); err != nil {
					return false, err
				}
			}
		}
	}
	return false, nil
}

// fillAtHome gives a set that has no table the chosen ones of a group of slots, if no two would
// collide. Their order then does not matter, so the table can have its last size at once.
func (s *Set) fillAtHome(t *core.Thread, slots []core.Hashed, chosen uint64) bool {
	count, size := bits.OnesCount64(chosen), num.MinSetSize
	for num.SetIsFull(count, size) {
		size *= 4 // as growing one by one comes to, for so few
	}
	var homes [2]uint64 // a group of items needs a table of at most two groups
	for rest := chosen; rest != 0; rest &= rest - 1 {
		key := slots[bits.TrailingZeros64(rest)]
		hash, ok := key.KnownHash()
		home := uint(hash) & uint(size-1)
		if !ok || key.Absent() || homes[home/group]>>(home%group)&1 != 0 {
			return false
		}
		homes[home/group] |= 1 << (home % group)
	}
	table := s.newTable(t, size)
	for ; chosen != 0; chosen &= chosen - 1 {
		key := slots[bits.TrailingZeros64(chosen)]
		hash, _ := key.KnownHash()
		table[int(hash)&(size-1)] = key
	}
	s.table, s.used, s.filled, s.first = table, int32(count), int32(count), homes[0]
	return true
}
