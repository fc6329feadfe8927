package core

// Subscripts and slices, where the eval loop does not do them itself.

func (t *Thread) subscript(v, key Value) (Value, error) {
	switch typ := v.Type(); {
	case typ == DictType:
		item, err := cast[Dict](v.p).Get(t, key)
		if item.p == nil && err == nil {
			err = KeyError.New(key)
		}
		return item, err
	case typ == StrType && key.IsSmallInt():
		if s := cast[Str](v.p); key.n < uint64(len(s.s)) && s.IsASCII() {
			return asciiChars[s.s[key.n]&0x7f].Value(), nil
		}
	case typ.class != nil:
		if fn := typ.Lookup(nameGetItem).function(); fn != nil {
			return Value{}, t.pushCall(fn, v, []Value{key}, nil)
		}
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
	}
	return t.GetItem(v, t.NewSlice(start, stop, None))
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
