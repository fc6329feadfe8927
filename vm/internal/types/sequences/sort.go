package sequences

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// A sorter orders entries that stand for keys. They hold no pointers, so moving
// them is cheap, and most comparisons of numbers, strs and tuples that start
// with those are settled by their ranks without a look at the keys.
type sorter struct {
	t       *core.Thread
	keys    []core.Value
	exact   bool // keys of equal rank are equal
	scratch []entry
	err     error // once it is set, all keys count as equal
}

type entry struct {
	rank  uint64 // a lower rank means a lesser key
	index int    // in keys
}

// Sort sorts items, which Python code must not be able to reach.
func Sort(t *core.Thread, items []core.Value) error { return SortBy(t, items, core.None, false) }

// SortBy is Sort with the arguments of list.sort. After an error, items holds
// the same values in some order.
func SortBy(t *core.Thread, items []core.Value, key core.Value, reverse bool) error {
	s := sorter{t: t, keys: items}
	t.Keep(t.TakeTuple(items))
	defer t.Release()
	if !key.IsNone() {
		keys := t.NewList(make([]core.Value, 0, len(items)))
		t.Keep(keys.Value())
		defer t.Release()
		for _, item := range items {
			k, err := t.Call(key, item)
			if err != nil {
				return err
			}
			keys.Append(t, k)
		}
		s.keys = keys.Items
	}
	if len(items) < 2 {
		return nil
	}
	var few [32]entry
	entries := slices.Grow(few[:0], len(items))[:len(items)]
	s.rank(entries)
	if reverse { // reversing before and after keeps equal items in order
		slices.Reverse(entries)
	}
	s.sort(entries)
	if reverse {
		slices.Reverse(entries)
	}
	var fewItems [len(few)]core.Value
	unsorted := append(fewItems[:0], items...)
	for i, e := range entries {
		items[i] = unsorted[e.index]
	}
	if s.err != nil {
		return s.err
	}
	return t.Steps(len(items))
}

// rank fills in the entries. If the keys are of no one simple kind, all get the same rank.
func (s *sorter) rank(entries []entry) {
	leader := func(key core.Value) core.Value { return key }
	isTuple := s.keys[0].Type() == core.TupleType
	if isTuple {
		leader = firstOfTuple
	}
	first := leader(s.keys[0])
	shared := 0
	if first.IsStr() {
		shared = s.sharedPrefix(leader)
	}
	for i, key := range s.keys {
		if isTuple {
			key = firstOfTuple(key)
		}
		var rank uint64
		switch {
		case key.IsSmallInt() && first.IsSmallInt():
			rank = uint64(key.Int64()) ^ 1<<63
		case key.IsFloat() && first.IsFloat() && !math.IsNaN(key.Float()):
			rank = math.Float64bits(key.Float() + 0) // the sum makes -0.0 into 0.0
			rank ^= uint64(int64(rank)>>63) | 1<<63
		case key.IsStr() && first.IsStr():
			var start [8]byte
			copy(start[:], key.Str().String()[shared:])
			rank = binary.BigEndian.Uint64(start[:])
		default:
			for i := range entries {
				entries[i] = entry{index: i}
			}
			return
		}
		entries[i] = entry{rank, i}
	}
	s.exact = !isTuple && !first.IsStr()
}

func firstOfTuple(key core.Value) core.Value {
	if key.Type() != core.TupleType || len(key.Tuple().Items) == 0 {
		return core.None
	}
	return key.Tuple().Items[0]
}

// sharedPrefix returns how many bytes all the strs start with.
func (s *sorter) sharedPrefix(leader func(core.Value) core.Value) int {
	prefix := leader(s.keys[0]).Str().String()
	for _, key := range s.keys[1:] {
		str := leader(key).Str()
		if str == nil || prefix == "" {
			return 0
		}
		text, n := str.String(), 0
		for n < len(prefix) && n < len(text) && prefix[n] == text[n] {
			n++
		}
		prefix = prefix[:n]
	}
	return len(prefix)
}

func (s *sorter) less(a, b entry) bool {
	if a.rank != b.rank {
		return a.rank < b.rank
	}
	return s.lessKey(a.index, b.index)
}

func (s *sorter) lessKey(i, j int) (less bool) {
	if s.exact || s.err != nil {
		return false
	}
	less, s.err = s.t.Test(s.keys[i], s.keys[j], core.Lt)
	return less
}
