// Package sets defines set and frozenset.
//
// Programs print sets of numbers and depend on the order, so the table is laid
// out as CPython's is: the same probes, the same sizes, and for each operation
// the same order of insertion.
package sets

import (
	"math/bits"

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
	// first has a bit for each item in the first group of slots, or is 0 if that is not known.
	first uint64
	// outline has, for a small frozenset, a bit for the low bits of each hash. It is 0 until it is needed.
	outline uint64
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
			if i = skipUnequal(table[:end], i, sought); i == end {
				break
			}
			e = &table[i]
			candidate := *e
			if candidate == sought {
				return e, true, nil
			}
			switch known, isKnown := candidate.KnownHash(); {
			case !candidate.Absent() && (isKnown && known != hash || !isKnown && candidate.Hash() != hash):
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

// skipUnequal returns the first position from i on that does not hold a number unequal to the one
// sought. Small ints lie in long runs, and a loop with no call in it keeps to registers.
func skipUnequal(slots []core.Hashed, i int, sought core.Hashed) int {
	for i < len(slots) && slots[i] != sought && slots[i].SurelyDiffers(sought) {
		i++
	}
	return i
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

// addAtHome is add for the usual case, in which the first slot is free and the table stays. It is inlined.
func (s *Set) addAtHome(item entry) bool {
	if num.SetIsFull(int(s.filled)+1, len(s.table)) || *s.home(item.hash) != (core.Hashed{}) {
		return false
	}
	*s.home(item.hash), s.first = item.key, 0
	s.used++
	s.filled++
	return true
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
		*e, s.first = hashed, 0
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
	if found, isSure := s.glance(item); isSure {
		if found {
			*s.home(item.hash), s.first = core.Tombstone, 0
			s.used--
		}
		return found, nil
	}
	e, found, err := s.find(t, item)
	if found {
		*e, s.first = core.Tombstone, 0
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
	s.first = 0
	for at := 0; at < len(items); at += group {
		for taken := occupied(items[at:]); taken != 0; taken &= taken - 1 {
			item := items[at+bits.TrailingZeros64(taken)]
			hash, ok := item.KnownHash()
			if !ok {
				hash = item.Hash()
			}
			slot := &table[int(hash)&(len(table)-1)]
			if !slot.Absent() {
				slot = freeSlot(table, hash)
			}
			*slot = item
		}
	}
}

func freeSlot(table []core.Hashed, hash int64) *core.Hashed {
	for probe := num.ProbeSet(hash, len(table)); ; probe = probe.Next() {
		for i, end := probe.Run(); i < end; i++ {
			if table[i].Absent() {
				return &table[i]
			}
		}
	}
}

// group is how many slots are looked over at once.
const group = 64

// occupied returns a bit for each of the first group of slots that holds an item. A
// table is mostly empty, and a branch on each slot would often be mispredicted.
func occupied(slots []core.Hashed) (taken uint64) {
	bit := func(slot core.Hashed) (b uint64) {
		if !slot.Absent() {
			b = 1
		}
		return b
	}
	for at := 0; at < group && at+num.MinSetSize <= len(slots); at += num.MinSetSize {
		s := (*[num.MinSetSize]core.Hashed)(slots[at:])
		taken |= (bit(s[0]) | bit(s[1])<<1 | bit(s[2])<<2 | bit(s[3])<<3 | bit(s[4])<<4 | bit(s[5])<<5 | bit(s[6])<<6 | bit(s[7])<<7) << (at & (group - 1))
	}
	return taken
}

// occupiedAt is occupied for the group of the set's slots that starts at a position.
func (s *Set) occupiedAt(at int) uint64 {
	if at > 0 {
		return occupied(s.table[at:])
	}
	if s.first == 0 {
		s.first = occupied(s.table)
	}
	return s.first
}

// Items returns the items in a new slice.
func (s *Set) Items() []core.Value { return s.appendTo(make([]core.Value, 0, s.used)) }

func (s *Set) appendTo(items []core.Value) []core.Value {
	for at, end := 0, len(items)+s.Len(); at < len(s.table) && len(items) < end; at += group {
		for taken := s.occupiedAt(at); taken != 0; taken &= taken - 1 {
			items = append(items, s.table[at+bits.TrailingZeros64(taken)].Value())
		}
	}
	return items
}

func (s *Set) clear() {
	if len(s.table) == len(s.small) {
		clear(s.small[:])
	}
	s.table, s.used, s.filled, s.first = nil, 0, 0, 0
}

// pop removes and returns an item of a set that is not empty.
func (s *Set) pop() core.Value {
	mask := len(s.table) - 1
	i := s.finger & mask
	for s.table[i].Absent() {
		i = (i + 1) & mask
	}
	key := s.table[i].Value()
	s.table[i], s.finger, s.first = core.Tombstone, i+1, 0
	s.used--
	return key
}

// contentHash returns the hash of a frozenset of the items, by CPython's formula.
func (s *Set) contentHash() int64 {
	var sum uint64
	for at := 0; at < len(s.table); at += group {
		for taken := s.occupiedAt(at); taken != 0; taken &= taken - 1 {
			h := uint64(s.table[at+bits.TrailingZeros64(taken)].Hash())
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
