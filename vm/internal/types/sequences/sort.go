package sequences

import (
	"cmp"
	"encoding/binary"
	"math"
	"sort"

	"github.com/pyc/pyc/vm/internal/core"
)

// A sorter orders entries that stand for keys. They hold no pointers, so moving
// them is cheap. Numbers, strs, bytes, dates and tuples of those are not compared at all:
// they are sorted by a rank that stands for their first part, and those that
// tie are ranked again by the next part.
type sorter struct {
	t       *core.Thread
	keys    []core.Value
	ranked  bool // the entries in hand are ordered by their ranks, and not by their keys
	scratch []entry
	err     error // once it is set, all keys count as equal
}

type entry struct {
	rank  uint64
	index int // in keys
}

// SortBy is list.sort for items, which Python code must not be able to reach. After an
// error, they are the same values in some order.
func SortBy(t *core.Thread, items []core.Value, key core.Value, reverse bool) error {
	s := sorter{t: t, keys: items}
	if key.IsNone() && !reverse && placeLastFew(items) {
		return t.Steps(len(items))
	}
	t.Keep(t.NewList(items).Value())
	defer t.Release()
	if !key.IsNone() {
		keys := t.NewList(t.MakeValues(len(items))[:0])
		t.Keep(keys.Value())
		defer t.Release()
		for _, item := range items {
			k, err := t.Call(key, item)
			if err != nil {
				return err
			}
			keys.Items = append(keys.Items, k)
		}
		s.keys = keys.Items
	}
	if len(items) < 2 || !reverse && !key.IsNone() && ascendingStart(s.keys) == len(items) {
		return nil
	}
	// The stack is in the cache, and new memory is not. But all that is taken of it must be cleared.
	const few, some = 16, 128
	switch n := len(items); {
	case n <= few:
		s.arrange(items, new([few]entry)[:n], new([few]core.Value)[:n], reverse)
	case n <= some:
		s.arrange(items, new([some]entry)[:n], new([some]core.Value)[:n], reverse)
	default:
		if err := t.Reserve(n, 2*core.ValueSize); err != nil {
			return err
		}
		unsorted := s.keys // which will no longer be needed
		if key.IsNone() {
			unsorted = make([]core.Value, n)
		}
		s.arrange(items, make([]entry, n), unsorted, reverse)
	}
	if s.err != nil {
		return s.err
	}
	return t.Steps(len(items))
}

// arrange sorts items by their keys. It takes room for an entry for each, and for a copy of it.
func (s *sorter) arrange(items []core.Value, entries []entry, unsorted []core.Value, reverse bool) {
	first, step := 0, 1
	if reverse { // reversing before and after keeps equal items in order
		first, step = len(items)-1, -1
	}
	for i := range entries {
		entries[i].index = first + i*step
	}
	s.sortFrom(entries, part{isItem: s.keys[0].Type() == core.TupleType})
	copy(unsorted, items)
	for i := range entries {
		items[first+i*step] = unsorted[entries[i].index]
	}
}

// placeLastFew spares a list that is added to and sorted again the cost of ranking. It reports whether
// the items are now sorted. If not, those that are equal still have their order.
func placeLastFew(items []core.Value) bool {
	const most = 32
	sorted := ascendingStart(items)
	if len(items)-sorted > min(len(items)/8, most) {
		return false
	}
	for _, item := range items[sorted:] { // a NaN must find the others where they were
		if _, ok := plainOrder(item, items[0]); !ok {
			return false
		}
	}
	for ; sorted < len(items); sorted++ {
		item, arePlain := items[sorted], true
		at := sort.Search(sorted, func(i int) bool {
			order, ok := plainOrder(item, items[i])
			arePlain = arePlain && ok
			return order < 0
		})
		if !arePlain {
			return false
		}
		copy(items[at+1:], items[at:sorted])
		items[at] = item
	}
	return true
}

// ascendingStart counts the first keys that are plainly in order.
func ascendingStart(keys []core.Value) int {
	for i := 1; i < len(keys); i++ {
		var ascends bool
		switch a, b := keys[i-1], keys[i]; {
		case a.IsSmallInt() && b.IsSmallInt():
			ascends = a.Int64() <= b.Int64()
		case a.IsFloat() && b.IsFloat():
			ascends = a.Float() <= b.Float()
		default:
			order, ok := plainOrder(a, b)
			ascends = ok && order <= 0
		}
		if !ascends {
			return i
		}
	}
	return len(keys)
}

// plainOrder compares ints, floats, strs and short tuples of them.
func plainOrder(a, b core.Value) (order int, ok bool) {
	const longest = 16
	switch {
	case a.IsSmallInt() || a.IsFloat() || a.IsStr():
		return core.OrderOfFlat([]core.Value{a}, []core.Value{b})
	case a.Type() == core.TupleType && b.Type() == core.TupleType && len(a.Tuple().Items) <= longest:
		return core.OrderOfFlat(a.Tuple().Items, b.Tuple().Items)
	}
	return 0, false
}

// A part is a place in a key, before which all the keys in hand are the same.
type part struct {
	isItem bool // the keys are tuples
	item   int
	offset int // in a str
	depth  int // how many parts came before
}

const (
	rankedBytes = 7 // of a str; the last byte of the rank says how many there are, or that there are more
	// Up to fewTies keys, or beyond maxRankDepth parts, comparing is cheaper than ranking again.
	fewTies      = 4
	maxRankDepth = 16
)

// of returns the value that the part lies in, or None.
func (p part) of(key core.Value) core.Value {
	if p.isItem {
		return itemOrNone(key, p.item)
	}
	return key
}

func itemOrNone(key core.Value, i int) core.Value {
	if key.Type() != core.TupleType || i >= len(key.Tuple().Items) {
		return core.None
	}
	return key.Tuple().Items[i]
}

func (s *sorter) sortFrom(entries []entry, p part) {
	first := p.of(s.keys[entries[0].index])
	text, isText := textOf(first, first)
	if len(text) > p.offset+rankedBytes {
		p.offset = s.sharedPrefix(entries, p, first)
	}
	isWorthRanking := p.depth == 0 || len(entries) > fewTies && p.depth < maxRankDepth
	s.ranked = isWorthRanking && s.rank(entries, p, first)
	if !s.ranked && isWorthRanking && first.Type() == core.IntType && s.rankRoughly(entries, p) {
		s.sortRoughlyRanked(entries)
		return
	}
	s.sort(entries)
	if !s.ranked || !p.isItem && !isText {
		return
	}
	for len(entries) > 1 {
		rank, ties := entries[0].rank, tiesAtStart(entries)
		switch {
		case ties == 1:
		case isText && byte(rank) > rankedBytes:
			s.sortFrom(entries[:ties], part{p.isItem, p.item, p.offset + rankedBytes, p.depth + 1})
		case p.isItem:
			s.sortFrom(entries[:ties], part{true, p.item + 1, 0, p.depth + 1})
		}
		entries = entries[ties:]
	}
}

// rank fails unless the part is of one simple kind in all the keys.
func (s *sorter) rank(entries []entry, p part, first core.Value) bool {
	for i := range entries {
		e := &entries[i]
		switch v := p.of(s.keys[e.index]); {
		case v.IsSmallInt() && first.IsSmallInt(), v.IsBool() && first.IsBool():
			e.rank = uint64(v.Int64()) ^ 1<<63
		case v.IsFloat() && first.IsFloat() && !math.IsNaN(v.Float()):
			bits := math.Float64bits(v.Float() + 0) // the sum makes -0.0 into 0.0
			e.rank = bits ^ (uint64(int64(bits)>>63) | 1<<63)
		case v.Type().Rank != nil && v.Type() == first.Type() && v.Type().Flags&core.Heap == 0:
			rank, ok := v.Type().Rank(v, first)
			if e.rank = uint64(rank) ^ 1<<63; !ok {
				return false
			}
		default:
			rest, ok := textOf(v, first)
			if !ok {
				return false
			}
			rest = rest[p.offset:]
			e.rank = uint64(min(len(rest), rankedBytes+1))
			if len(rest) > rankedBytes {
				e.rank |= binary.BigEndian.Uint64([]byte(rest[:8])) &^ 0xFF
				continue
			}
			for i := range len(rest) {
				e.rank |= uint64(rest[i]) << ((56 - 8*i) & 63)
			}
		}
	}
	return true
}

// rankRoughly is rank for ints of any size, by their signs, sizes and first bits. Unequal ones may tie.
func (s *sorter) rankRoughly(entries []entry, p part) bool {
	const sizeBits, firstBits = 20, 63 - 20
	for i := range entries {
		v := p.of(s.keys[entries[i].index])
		if v.Type() != core.IntType {
			return false
		}
		n := v.BigInt()
		words, size := n.Bits(), n.BitLen()
		var top uint64 // the first bits, from its highest on
		if last, spare := len(words)-1, -size&63; last >= 0 {
			if top = uint64(words[last]) << spare; last > 0 {
				top |= uint64(words[last-1]) >> (64 - spare)
			}
		}
		magnitude := uint64(size)<<firstBits | top>>(64-firstBits)
		if size >= 1<<sizeBits {
			magnitude = math.MaxInt64
		}
		entries[i].rank = uint64(int64(n.Sign())*int64(magnitude)) ^ 1<<63
	}
	return true
}

// sortRoughlyRanked compares only the keys whose ranks tie.
func (s *sorter) sortRoughlyRanked(entries []entry) {
	s.ranked = true
	s.sort(entries)
	for s.ranked = false; len(entries) > 1; {
		ties := tiesAtStart(entries)
		if ties > 1 {
			s.sort(entries[:ties])
		}
		entries = entries[ties:]
	}
}

func tiesAtStart(entries []entry) int {
	ties := 1
	for ties < len(entries) && entries[ties].rank == entries[0].rank {
		ties++
	}
	return ties
}

// textOf returns the bytes of v if it is exactly a str or a bytes, and so is the first of the keys.
func textOf(v, first core.Value) (text string, ok bool) {
	switch typ := v.Type(); {
	case typ != first.Type():
	case typ == core.StrType:
		return v.Str().String(), true
	case typ == core.BytesType:
		return v.Bytes().S, true
	}
	return "", false
}

// sharedPrefix returns how many bytes all the strs start with.
func (s *sorter) sharedPrefix(entries []entry, p part, first core.Value) int {
	prefix, _ := textOf(first, first)
	for _, e := range entries[1:] {
		text, ok := textOf(p.of(s.keys[e.index]), first)
		if !ok || len(prefix) == p.offset {
			return p.offset
		}
		n := p.offset
		if len(text) >= len(prefix) && text[n:len(prefix)] == prefix[n:] {
			n = len(prefix)
		}
		for n < len(prefix) && n < len(text) && prefix[n] == text[n] {
			n++
		}
		const long = 256
		if prefix = prefix[:n]; n > long {
			if s.err = cmp.Or(s.err, s.t.Step()); s.err != nil {
				return p.offset
			}
		}
	}
	return len(prefix)
}

func (s *sorter) less(a, b entry) bool {
	if s.ranked {
		return a.rank < b.rank
	}
	return s.lessKey(a.index, b.index)
}

func (s *sorter) lessKey(i, j int) (less bool) {
	if s.err != nil {
		return false
	}
	less, s.err = s.t.Test(s.keys[i], s.keys[j], core.Lt)
	return less
}
