// Package sets defines set and frozenset.
//
// Programs print sets of numbers and depend on the order, so the table is laid
// out as CPython's is: the same probes, the same sizes, and for each operation
// the same order of insertion.
package sets

import (
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

// A Set is a set or a frozenset.
type Set struct {
	core.Object
	table  []core.Hashed // nil stands for the smallest one, empty; a deleted item leaves a core.Tombstone
	used   int32
	filled int32 // slots that are used or deleted
	finger int   // where pop goes on searching
	hash   int64 // of a frozenset, once it is known not to be 0
	// small is the first table, which spares an allocation and a cache miss. It is empty while it is not in use.
	small [num.MinSetSize]core.Hashed
}

// An entry is an item on its way into or out of a table.
type entry struct {
	hash int64
	key  core.Hashed
}

func entryOf(key core.Value, hash int64) entry { return entry{hash, key.WithHash(hash)} }

const entrySize = core.ValueSize

// Len returns the number of items.
func (s *Set) Len() int { return int(s.used) }

func (s *Set) size() int { return max(len(s.table), num.MinSetSize) }

// find returns the entry of a key, or else the one where it belongs, which is
// nil if there is no table.
func (s *Set) find(t *core.Thread, item entry) (e *core.Hashed, found bool, err error) {
	hash, sought := item.hash, item.key
restart:
	table := s.table
	if table == nil {
		return nil, false, nil
	}
	var deleted *core.Hashed

	for probe := num.ProbeSet(hash, len(table)); ; probe = probe.Next() {
		for i, end := probe.Run(); i < end; i++ {
			e = &table[i]
			switch candidate := *e; {
			case candidate == sought:
				return e, true, nil
			case !candidate.Absent() && candidate.Hash() != hash:
			case candidate == core.Tombstone:
				deleted = e
			case candidate.Absent() && deleted != nil && deleted.Absent():
				return deleted, false, nil
			case candidate.Absent():
				return e, false, nil
			case core.IsPlainlyEqual(candidate.Value(), sought.Value()):
				return e, true, nil
			default:
				equal, err := t.Test(candidate.Value(), sought.Value(), core.Eq)
				if err == nil {
					err = t.Step()
				}
				if err != nil {
					return nil, false, err
				}
				if len(s.table) != len(table) || &s.table[i] != e || *e != candidate {
					goto restart // __eq__ changed the set
				}
				if equal {
					return e, true, nil
				}
			}
		}
	}
}

// home returns the first slot that a hash is looked for in, which mostly settles a search. There must be a table.
func (s *Set) home(hash int64) *core.Hashed { return &s.table[int(hash)&(len(s.table)-1)] }

// glance reports whether the first slot settles a search, and how.
func (s *Set) glance(item entry) (found, isSure bool) {
	if s.used == 0 {
		return false, true
	}
	first := *s.home(item.hash)
	return first == item.key, first == item.key || first == core.Hashed{}
}

func (s *Set) has(t *core.Thread, item entry) (bool, error) {
	if found, isSure := s.glance(item); isSure {
		return found, nil
	}
	_, found, err := s.find(t, item)
	return found, err
}

func (s *Set) add(t *core.Thread, item entry) error {
	for {
		if s.table == nil {
			s.table = s.small[:]
		}
		e, hashed := s.home(item.hash), item.key
		if *e == hashed {
			return nil
		}
		if *e != (core.Hashed{}) {
			slot, found, err := s.find(t, item)
			if found || err != nil {
				return err
			}
			if e = slot; e == nil {
				continue // __eq__ cleared the set
			}
		}
		wasFree := *e != core.Tombstone
		*e = hashed
		if s.used++; wasFree {
			if s.filled++; num.SetIsFull(int(s.filled), len(s.table)) {
				s.resize(t, num.GrownSetSize(s.Len()))
			}
		}
		return nil
	}
}

// discard reports whether the item was there.
func (s *Set) discard(t *core.Thread, item entry) (bool, error) {
	e, found, err := s.find(t, item)
	if found {
		*e = core.Tombstone
		s.used--
	}
	return found, err
}

// resize moves the items to a new table.
func (s *Set) resize(t *core.Thread, size int) {
	old := s.table
	s.table, s.filled = s.newTable(t, size), s.used
	if s.place(old); len(old) == len(s.small) {
		clear(s.small[:])
	}
}

// newTable returns an empty table, other than the one in use.
func (s *Set) newTable(t *core.Thread, size int) []core.Hashed {
	if s.table == nil && size == len(s.small) {
		return s.small[:]
	}
	t.Charge(size * entrySize)
	return t.MakeHashed(size)
}

// tableSize returns the bytes that the set holds beside its struct.
func (s *Set) tableSize() int {
	if len(s.table) > 0 && &s.table[0] == &s.small[0] {
		return 0
	}
	return len(s.table) * entrySize
}

// place puts the items of a table into free slots. They must all be new.
func (s *Set) place(items []core.Hashed) {
	table := s.table
nextItem:
	for _, item := range items {
		if item.Absent() {
			continue
		}
		hash := item.Hash()
		if home := &table[int(hash)&(len(table)-1)]; home.Absent() {
			*home = item
			continue
		}
		for probe := num.ProbeSet(hash, len(table)); ; probe = probe.Next() {
			for i, end := probe.Run(); i < end; i++ {
				if table[i].Absent() {
					table[i] = item
					continue nextItem
				}
			}
		}
	}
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
	size, _ := s.sizeFor(other.Len())
	return s.filled == 0 && size == len(other.table) && other.filled == other.used
}

func (s *Set) merge(t *core.Thread, other *Set) error {
	if s == other || other.used == 0 {
		return nil
	}
	if s.takesAsItIs(other) {
		s.table, s.used, s.filled = s.newTable(t, len(other.table)), other.used, other.used
		copy(s.table, other.table)
		return nil
	}
	if s.makeRoom(t, other.Len()); s.filled == 0 {
		s.place(other.table)
		s.used, s.filled = other.used, other.used
		return nil
	}
	return other.each(func(item entry) error { return s.add(t, item) })
}

// each visits the items. It is safe, though not exact, if the set changes meanwhile.
func (s *Set) each(visit func(item entry) error) error {
	for i := 0; i < len(s.table); i++ { //nolint:intrange // visit can change the length
		if item := s.table[i]; !item.Absent() {
			if err := visit(entry{item.Hash(), item}); err != nil {
				return err
			}
		}
	}
	return nil
}

// sift adds to result each item for which "item in other" is want. With no result,
// it reports whether there is one. Like each, it is safe if the sets change meanwhile.
func (s *Set) sift(t *core.Thread, other *Set, want bool, result *Set) (some bool, err error) {
	for i := 0; i < len(s.table); i++ { //nolint:intrange // __eq__ can change the length
		key := s.table[i]
		if key.Absent() {
			continue
		}
		item := entry{key.Hash(), key}
		found, isSure := other.glance(item)
		if !isSure {
			if _, found, err = other.find(t, item); err != nil {
				return false, err
			}
		}
		if found != want {
			continue
		}
		if result == nil {
			return true, nil
		}
		if err := result.add(t, item); err != nil {
			return false, err
		}
	}
	return false, nil
}

// Items returns the items in a new slice.
func (s *Set) Items() []core.Value { return s.appendTo(make([]core.Value, 0, s.used)) }

func (s *Set) appendTo(items []core.Value) []core.Value {
	for _, item := range s.table {
		if !item.Absent() {
			items = append(items, item.Value())
		}
	}
	return items
}

func (s *Set) clear() {
	if len(s.table) == len(s.small) {
		clear(s.small[:])
	}
	s.table, s.used, s.filled = nil, 0, 0
}

// pop removes and returns an item of a set that is not empty.
func (s *Set) pop() core.Value {
	mask := len(s.table) - 1
	i := s.finger & mask
	for s.table[i].Absent() {
		i = (i + 1) & mask
	}
	key := s.table[i].Value()
	s.table[i], s.finger = core.Tombstone, i+1
	s.used--
	return key
}

// contentHash returns the hash of a frozenset of the items, by CPython's formula.
func (s *Set) contentHash() int64 {
	var sum uint64
	for _, item := range s.table {
		if h := uint64(item.Hash()); !item.Absent() {
			sum ^= (h ^ 89869747 ^ h<<16) * 3644798167
		}
	}
	sum ^= (uint64(s.used) + 1) * 1927868237
	sum ^= sum>>11 ^ sum>>25
	if hash := int64(sum*69069 + 907133923); hash != -1 {
		return hash
	}
	return 590923713
}

func walk(w *core.Walker, self core.Value) {
	s := core.As[Set](self)
	w.Count(s.tableSize())
	for _, item := range s.table {
		w.Visit(item.Value())
	}
}
