package core

// Subscripts and slices, where the eval loop does not do them itself.

func (t *Thread) subscript(v, key Value) (Value, error) {
	switch typ := v.Type(); {
	case typ == DictType:
		d := cast[Dict](v.p)
		i, _, err := d.Locate(t, key)
		switch {
		case i >= 0:
			return d.entries[i].Value, nil
		case err == nil:
			err = cast[Exception](t.exceptionWith(KeyError, []Value{key}).p)
		}
		return Value{}, err
	case typ == StrType && key.IsSmallInt():
		if s := cast[Str](v.p); key.n < uint64(len(s.s)) && s.IsASCII() {
			return asciiChars[s.s[key.n]&0x7f].Value(), nil
		}
	case typ.class != nil:
		if fn := typ.Lookup(nameGetItem).function(); fn != nil {
			return Value{}, t.pushCall(fn, v, []Value{key}, nil)
		}
	case typ.GetItem != nil:
		return typ.GetItem(t, v, key)
	}
	return t.GetItem(v, key)
}

func (t *Thread) assignItem(v, key, value Value) error {
	if v.Type() == DictType {
		return cast[Dict](v.p).Set(t, key, value)
	}
	return t.SetItem(v, key, value)
}

// listOf returns a list that holds a copy of items.
func (t *Thread) listOf(items []Value) Value {
	own := t.MakeValues(len(items))
	copyValues(own, items)
	return t.NewList(own).Value()
}

func getSlice(t *Thread, o operands) (Value, error) {
	v, start, stop := o.b(0), o.b(1), o.b(2)
	if o.X != 0 {
		return t.steppedSlice(v, start, stop, o.b(3))
	}
	switch v.Type() {
	case StrType:
		s := cast[Str](v.p)
		if from, to, ok := simpleBounds(start, stop, s.length); ok {
			return t.Substr(s, from, to), nil
		}
	case ListType:
		items := cast[List](v.p).Items
		if from, to, ok := simpleBounds(start, stop, len(items)); ok {
			return t.listOf(items[from:to]), nil
		}
	case TupleType:
		items := cast[Tuple](v.p).Items
		if from, to, ok := simpleBounds(start, stop, len(items)); ok && to-from < len(items) {
			return t.NewTuple(items[from:to]...), nil
		}
	}
	return t.subscript(v, t.NewSlice(start, stop, None))
}

// steppedSlice has a short way for the commonest step, which reverses the start of a list or all of it.
func (t *Thread) steppedSlice(v, start, stop, step Value) (Value, error) {
	if v.p.shape == &ListType.root && step == Int(-1) && stop.IsNone() {
		items := cast[List](v.p).Items
		if start.IsSmallInt() && start.n < uint64(len(items)) {
			items, start = items[:start.n+1], None
		}
		if start.IsNone() {
			reversed := t.MakeValues(len(items))
			for i := range reversed {
				reversed[i] = *nth(items, len(items)-1-i)
			}
			return t.NewList(reversed).Value(), nil
		}
	}
	return t.subscript(v, t.NewSlice(start, stop, step))
}

// simpleBounds resolves a slice whose parts are small ints or None.
func simpleBounds(start, stop Value, length int) (from, to int, ok bool) {
	resolve := func(v Value, fallback int) int {
		switch {
		case !v.IsSmallInt():
			ok = ok && v.IsNone()
			return fallback
		case v.Int() < 0:
			return max(0, v.Int()+length)
		}
		return min(v.Int(), length)
	}
	ok = true
	from, to = resolve(start, 0), resolve(stop, length)
	return from, max(from, to), ok
}

func setSlice(t *Thread, o operands) error {
	if items, ok := o.b(0).Items(); ok && o.b(1).p.shape == &ListType.root {
		list := cast[List](o.b(1).p).Items
		if from, to, ok := simpleBounds(o.b(2), o.b(3), len(list)); ok && to-from == len(items) {
			copyValues(list[from:to], items) // if they overlap, they are the same
			return nil
		}
	}
	return t.SetItem(o.b(1), t.NewSlice(o.b(2), o.b(3), None), o.b(0))
}

func buildSlice(t *Thread, o operands) (Value, error) {
	if o.X == 2 {
		return t.NewSlice(o.b(0), o.b(1), None), nil
	}
	return t.NewSlice(o.b(0), o.b(1), o.b(2)), nil
}

// addUnlike adds an item to a new dict that has room for it, if the dict is
// small and no key in it has the same hash. That spares a display its lookups.
func (d *Dict) addUnlike(key, value Value) bool {
	hash, ok := key.KnownHash()
	n := len(d.entries)
	if !ok || d.table != nil || n == cap(d.entries) {
		return false
	}
	for i := range d.entries {
		if d.entries[i].Hash == hash {
			return false
		}
	}
	d.entries = d.entries[:n+1]
	d.entries[n] = DictEntry{hash, key, value}
	d.used++
	return true
}
