package core

import (
	"iter"
	"math"
	"math/bits"
)

// The slots of a table that hold no position.
const (
	freeSlot    = 0
	deletedSlot = math.MaxUint32
)

// A probe walks the slots of a table that a hash may be in. The first is given
// by the low bits, so consecutive ints never collide, and the step by all of them.
//
// A slot that is in use holds a position in entries, plus one, in its low bits.
// The others are a tag from the hash, which saves a look at most wrong entries.
type probe struct{ slot, mixed, mask uint32 }

func (d *Dict) probe(hash int64) probe {
	mask := uint32(len(d.table) - 1)
	return probe{uint32(hash) & mask, uint32(uint64(hash) * 0x9e3779b97f4a7c15 >> 32), mask}
}

func (p probe) next() probe { return probe{(p.slot + (p.mixed>>7 | 1)) & p.mask, p.mixed, p.mask} }

// content returns what the slot of the entry at a position holds.
func (p probe) content(i int) uint32 { return p.mixed&^p.mask | uint32(i+1) }

// position undoes content. It is out of range if the slot has another tag, or is not in use.
func (p probe) position(content uint32) uint { return uint(content^p.mixed&^p.mask) - 1 }

// candidates iterates over the positions of the entries that have a hash.
func (d *Dict) candidates(hash int64) iter.Seq[int] {
	return func(yield func(int) bool) {
		entries, table := d.entries, d.table
		if table == nil {
			for i := range entries {
				if entries[i].Hash == hash && !yield(i) {
					return
				}
			}
			return
		}
		for p := d.probe(hash); table[p.slot] != freeSlot; p = p.next() {
			if i := p.position(table[p.slot]); i < uint(len(entries)) && entries[i].Hash == hash && !yield(int(i)) {
				return
			}
		}
	}
}

// firstWithHash returns the first of the candidates, or -1. Mostly that is the key that is sought.
func (d *Dict) firstWithHash(hash int64) int {
	for i := range d.candidates(hash) {
		return i
	}
	return -1
}

// grow makes room for another entry. A small dict keeps its deleted ones, as in
// CPython, so that an iterator notices a key that has taken the place of another.
func (d *Dict) grow(memory *batches) {
	n, capacity := len(d.entries), maxScannedEntries
	if d.table != nil || n >= maxScannedEntries {
		d.resizeFrom(memory, max(capacity, 2*d.Len()))
		return
	}
	if n < capacity/2 {
		capacity /= 2
	}
	d.entries = append(carve(memory, &memory.entries, capacity)[:0], d.entries...)
}

func (d *Dict) link(hash int64, i int) {
	p := d.probe(hash)
	for d.table[p.slot] != freeSlot && d.table[p.slot] != deletedSlot {
		p = p.next()
	}
	if d.table[p.slot] == freeSlot {
		d.filled++
	}
	d.table[p.slot] = p.content(i)
}

// resize drops deleted entries, and makes room for capacity of them.
func (d *Dict) resize(capacity int) { d.resizeFrom(&singly, capacity) }

func (d *Dict) resizeFrom(memory *batches, capacity int) {
	if capacity != cap(d.entries) || d.table == nil && capacity > maxScannedEntries {
		d.rebuild(memory, 0, capacity)
		return
	}
	// Keys come and go while the size stays the same, as in a cache.
	entries, kept := d.entries, 0
	for i := range entries {
		if entries[i].Key.p != nil {
			entries[kept] = entries[i]
			kept++
		}
	}
	clear(entries[kept:])
	d.entries = entries[:kept]
	clear(d.table)
	d.linkAll(0)
}

// rebuild is resize that also leaves room for gap entries before the first.
func (d *Dict) rebuild(memory *batches, gap, capacity int) {
	capacity += gap
	entries := carve(memory, &memory.entries, capacity)[:gap]
	for i := range entries {
		entries[i].Hash = -1
	}
	if int(d.used) == len(d.entries) {
		entries = append(entries, d.entries...)
	} else {
		for i := range d.entries {
			if d.entries[i].Key.p != nil {
				entries = append(entries, d.entries[i])
			}
		}
	}
	d.entries, d.table = entries, nil
	if capacity > maxScannedEntries {
		d.table = carve(memory, &memory.slots, 1<<bits.Len(uint(2*capacity-1)))
	}
	d.linkAll(gap)
}

// linkAll fills an empty table. No entry from first on is deleted.
func (d *Dict) linkAll(first int) {
	d.filled, d.first = 0, int32(first)
	entries, table := d.entries, d.table
	if table == nil {
		return
	}
	for i := first; i < len(entries); i++ {
		p := d.probe(entries[i].Hash)
		for table[p.slot] != freeSlot {
			p = p.next()
		}
		table[p.slot] = p.content(i)
	}
	d.filled = int32(len(entries) - first)
}
