package core

import "slices"

func getLen(t *Thread, o operands) (Value, error) {
	n, err := t.Len(o.b(0))
	return Int(n), err
}

func matchKeys(t *Thread, o operands) (Value, error) {
	subject, keys := o.b(0), o.b(1).Tuple()
	if keys == nil {
		return Value{}, wrongOperand("tuple of keys")
	}
	if subject.Type() == DictType && areDistinctStrs(keys.Items) {
		values := t.push(len(keys.Items))
		defer t.pop(len(values))
		for i, key := range keys.Items {
			var err error
			if values[i], err = subject.Dict().Get(t, key); values[i].Absent() {
				return None, err
			}
		}
		return t.NewTuple(values...), nil
	}
	// Asking get, with a default that no mapping holds, leaves __missing__ out of it.
	get, missing := t.Intern("get"), New[Object](t, ObjectType).Value()
	seen, values := t.NewDict(), t.MakeTuple(len(keys.Items))
	for i, key := range keys.Items {
		if err := seen.Set(t, key, None); err != nil {
			return Value{}, err
		}
		if seen.Len() == i {
			return Value{}, t.Errorf(ValueError, "mapping pattern checks duplicate key (%s)", key)
		}
		value, err := t.CallMethod(subject, get, key, missing)
		if err != nil || value == missing {
			return None, err
		}
		values.Items[i] = value
	}
	return values.Value(), nil
}

// areDistinctStrs is a quick test, which may fail for keys that are.
func areDistinctStrs(keys []Value) bool {
	for i, key := range keys {
		if i == maxScannedEntries || !key.IsStr() ||
			slices.ContainsFunc(keys[:i], func(earlier Value) bool { return earlier.Str().s == key.Str().s }) {
			return false
		}
	}
	return true
}

func copyWithoutKeys(t *Thread, o operands) (Value, error) {
	rest := t.NewDict()
	if err := rest.Update(t, o.b(0)); err != nil {
		return Value{}, err
	}
	return rest.Value(), t.ForEach(o.b(1), func(key Value) error { return t.SetItem(rest.Value(), key, Value{}) })
}

func matchClass(t *Thread, o operands) (Value, error) {
	subject, cls, positional := o.b(0), o.b(1).AsType(), int(o.X)
	keywords := o.b(2).Tuple()
	switch {
	case cls == nil:
		return Value{}, TypeError.Errorf("called match pattern must be a class")
	case keywords == nil:
		return Value{}, wrongOperand("tuple of names")
	}
	if matches, err := t.IsInstance(subject, cls.Value()); !matches {
		return None, err
	}
	names, err := t.appendPositionalNames(make([]*Str, 0, 8), cls, positional)
	if err != nil {
		return Value{}, err
	}
	for _, keyword := range keywords.Items {
		names = append(names, keyword.Str())
	}
	values := t.MakeTuple(len(names))
	for i, name := range names {
		if name == nil {
			values.Items[i] = subject
			continue
		}
		if slices.ContainsFunc(names[:i], func(earlier *Str) bool { return earlier != nil && earlier.s == name.s }) {
			return Value{}, t.Errorf(TypeError, "%s() got multiple sub-patterns for attribute %s", cls.Name, name.Value())
		}
		if values.Items[i], err = t.LookupAttr(subject, name); values.Items[i].Absent() {
			return None, err
		}
	}
	return values.Value(), nil
}

// appendPositionalNames appends the attributes that a class pattern's positional
// sub-patterns match. A nil name stands for the subject itself.
func (t *Thread) appendPositionalNames(names []*Str, cls *Type, count int) ([]*Str, error) {
	if count == 0 {
		return names, nil
	}
	matchArgs, err := t.LookupAttr(cls.Value(), nameMatchArgs)
	var items []Value
	switch {
	case err != nil:
		return nil, err
	case matchArgs.Absent() && cls.Flags&MatchSelf != 0:
		items = []Value{{}}
	case matchArgs.Absent():
	case matchArgs.Type() != TupleType:
		return nil, TypeError.Errorf("%s.__match_args__ must be a tuple (got %s)", cls.Name, matchArgs.TypeName())
	default:
		items = matchArgs.Tuple().Items
	}
	if len(items) < count {
		return nil, TypeError.Errorf("%s() accepts %s (%d given)", cls.Name, plural(len(items), "positional sub-pattern"), count)
	}
	for _, item := range items[:count] {
		if !item.Absent() && !item.IsStr() {
			return nil, TypeError.Errorf("__match_args__ elements must be strings (got %s)", item.TypeName())
		}
		names = append(names, item.Str())
	}
	return names, nil
}
