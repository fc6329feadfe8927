package core

// What a Script does with containers and iterables.

import "iter"

// Len returns len(v).
func (s *Script) Len(v Value) int {
	if s.Err == nil {
		if result, err := s.T.Len(v); s.succeeded(err) {
			return result
		}
	}
	return 0
}

// Item returns v[key].
func (s *Script) Item(v, key Value) Value {
	if s.Err == nil {
		if result, err := s.T.GetItem(v, key); s.succeeded(err) {
			return result
		}
	}
	return None
}

// Find returns v[key], or an absent value in place of KeyError.
func (s *Script) Find(v, key Value) Value {
	if !s.OK() {
		return None
	}
	return s.Check(s.T.LookupItem(v, key))
}

// Slice returns v[start:stop].
func (s *Script) Slice(v, start, stop Value) Value { return s.Item(v, s.T.NewSlice(start, stop, None)) }

// SetItem sets v[key], and returns None.
func (s *Script) SetItem(v, key, value Value) Value {
	if s.OK() {
		s.Err = s.T.SetItem(v, key, value)
	}
	return None
}

// DelItem deletes v[key], and returns None.
func (s *Script) DelItem(v, key Value) Value { return s.SetItem(v, key, Value{}) }

// Contains returns item in container.
func (s *Script) Contains(container, item Value) bool {
	return s.OK() && s.Check(BoolResult(s.T.Contains(container, item))) == True
}

// Iter returns iter(v).
func (s *Script) Iter(v Value) Value {
	if !s.OK() {
		return None
	}
	return s.Check(s.T.Iter(v))
}

// Collect returns the items of an iterable in a new slice.
func (s *Script) Collect(iterable Value) []Value {
	if s.Err == nil {
		if result, err := s.T.Collect(iterable); s.succeeded(err) {
			return result
		}
	}
	return nil
}

// Unpack returns the items of an iterable that must have n of them.
func (s *Script) Unpack(iterable Value, n int) []Value {
	items := s.Collect(iterable)
	if len(items) > n {
		s.Raise(ValueError, "too many values to unpack (expected %d)", n)
	} else if len(items) < n {
		s.Raise(ValueError, "not enough values to unpack (expected %d, got %d)", n, len(items))
	}
	for len(items) < n {
		items = append(items, None)
	}
	return items
}

// Pair is Unpack for two items.
func (s *Script) Pair(iterable Value) (first, second Value) {
	pair, ok := iterable.Items()
	if !ok || len(pair) != 2 {
		pair = s.Unpack(iterable, 2)
	}
	return pair[0], pair[1]
}

// ForEach calls visit with each item of an iterable, until the series fails.
func (s *Script) ForEach(iterable Value, visit func(item Value)) {
	if s.Err == nil {
		s.Err = s.T.ForEach(iterable, func(item Value) error {
			visit(item)
			return s.Err
		})
	}
}

// Each iterates over v until it ends or something fails.
func (s *Script) Each(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) { s.each(v, yield) }
}

// each is apart from Each so that Each is inlined, and a loop over it allocates nothing.
func (s *Script) each(v Value, yield func(Value) bool) {
	if _, isSequence := v.Items(); isSequence {
		for i := 0; s.Going(); i++ {
			if items, _ := v.Items(); i >= len(items) || !yield(items[i]) {
				return
			}
		}
	}
	for it := s.Iter(v); s.OK(); {
		if item := s.Check(s.T.Next(it)); item.Absent() || !s.OK() || !yield(item) {
			return
		}
	}
}

// Pairs is Each for items that are pairs.
func (s *Script) Pairs(v Value) iter.Seq2[Value, Value] {
	return func(yield func(a, b Value) bool) { s.pairs(v, yield) }
}

func (s *Script) pairs(v Value, yield func(a, b Value) bool) {
	for item := range s.Each(v) {
		if a, b := s.Pair(item); !s.OK() || !yield(a, b) {
			return
		}
	}
}

// Entries is Pairs for mapping.items().
func (s *Script) Entries(mapping Value) iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) { s.entries(mapping, yield) }
}

func (s *Script) entries(mapping Value, yield func(key, value Value) bool) {
	dict := mapping.Dict()
	if dict == nil || !mapping.Type().Inherits(DictType, s.T.Named("items")) {
		s.pairs(s.Method(mapping, "items"), yield)
		return
	}
	size := dict.Len()
	for key, value := range dict.All() {
		if !s.OK() || !yield(key, value) {
			return
		}
		if dict.Len() != size {
			s.Raise(RuntimeError, "dictionary changed size during iteration")
		}
	}
}

// List returns a list that owns items.
func (s *Script) List(items []Value) Value { return s.T.NewList(items).Value() }

// Strs returns a str for each string, in a new slice.
func (s *Script) Strs(all []string) []Value {
	items := s.T.MakeValues(len(all))
	for i, text := range all {
		items[i] = s.T.Text(text)
	}
	return items
}

// Texts returns str(item) for each item of an iterable.
func (s *Script) Texts(iterable Value) (all []string) {
	for item := range s.Each(iterable) {
		all = append(all, s.Text(item))
	}
	return all
}
