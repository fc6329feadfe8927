package core

// The default way for pickle and copy to take an object apart.

func objectReduceEx(t *Thread, args []Value) (Value, error) {
	if reduce := t.Intern("__reduce__"); !args[0].Type().Inherits(ObjectType, reduce) {
		return t.CallMethod(args[0], reduce)
	}
	return t.reduceObject(args[0], args[1].Int())
}

func (t *Thread) callCopyreg(function string, args ...Value) (Value, error) {
	fn, err := t.ImportAttr("copyreg", function)
	if err != nil {
		return Value{}, err
	}
	return t.Call(fn, args...)
}

func (t *Thread) reduceObject(v Value, protocol int) (Value, error) {
	if protocol < 2 {
		return t.callCopyreg("_reduce_ex", v, Int(protocol))
	}
	cls := v.Type()
	if base := cls.builtinBase(); base != ObjectType && base.Inherits(ObjectType, nameNew) {
		return Value{}, cannotPickle(v)
	}
	args, keywords, err := t.newArguments(v)
	if err != nil {
		return Value{}, err
	}
	maker, makerArgs := "__newobj__", []Value{cls.Value()}
	switch {
	case keywords != nil && keywords.Len() > 0:
		maker, makerArgs = "__newobj_ex__", append(makerArgs, args.Value(), keywords.Value())
	case args != nil:
		makerArgs = append(makerArgs, args.Items...)
	}
	recipe := t.NewTuple(None, t.NewTuple(makerArgs...), None, None, None)
	parts := recipe.Tuple().Items
	if parts[0], err = t.ImportAttr("copyreg", maker); err != nil {
		return Value{}, err
	}
	if getState := t.Intern("__getstate__"); cls.Inherits(ObjectType, getState) {
		parts[2], err = t.defaultState(v, args == nil && !v.has(isList|isDict))
	} else {
		parts[2], err = t.CallMethod(v, getState)
	}
	if err == nil && v.has(isList) {
		parts[3], err = t.Iter(v)
	}
	if err == nil && v.has(isDict) {
		if parts[4], err = t.CallMethod(v, t.Intern("items")); err == nil {
			parts[4], err = t.Iter(parts[4])
		}
	}
	if err != nil {
		return Value{}, err
	}
	return recipe, nil
}

func cannotPickle(v Value) error { return TypeError.Errorf("cannot pickle '%s' object", v.TypeName()) }

// newArguments returns what __getnewargs_ex__ or __getnewargs__ gives, or nil.
func (t *Thread) newArguments(v Value) (*Tuple, *Dict, error) {
	extended, simple := v.Type().Lookup(t.Intern("__getnewargs_ex__")), v.Type().Lookup(t.Intern("__getnewargs__"))
	if extended.Or(simple).Absent() {
		return nil, nil, nil
	}
	result, err := t.CallFound(extended.Or(simple), v)
	tuple := result.Tuple()
	switch {
	case err != nil:
	case tuple == nil && extended.Absent():
		err = TypeError.Errorf("__getnewargs__ should return a tuple, not '%s'", result.TypeName())
	case extended.Absent():
		return tuple, nil, nil
	case tuple == nil:
		err = TypeError.Errorf("__getnewargs_ex__ should return a tuple, not '%s'", result.TypeName())
	case len(tuple.Items) != 2:
		err = ValueError.Errorf("__getnewargs_ex__ should return a tuple of len 2, not %d", len(tuple.Items))
	case tuple.Items[0].Tuple() == nil:
		err = TypeError.Errorf("first item of the tuple returned by __getnewargs_ex__ must be a tuple, not '%s'", tuple.Items[0].TypeName())
	case tuple.Items[1].Dict() == nil:
		err = TypeError.Errorf("second item of the tuple returned by __getnewargs_ex__ must be a dict, not '%s'", tuple.Items[1].TypeName())
	default:
		return tuple.Items[0].Tuple(), tuple.Items[1].Dict(), nil
	}
	return nil, nil, err
}

// defaultState is object.__getstate__. If isAll is set, the state must be all
// that the object holds.
func (t *Thread) defaultState(v Value, isAll bool) (Value, error) {
	if isAll && v.Type().layout != ObjectType.layout {
		return Value{}, cannotPickle(v)
	}
	state, slots := None, t.NewDict()
	if dict := t.DictOf(v); dict != nil && dict.Len() > 0 {
		state = dict.Copy(t).Value()
	}
	typ := v.Type()
	for _, field := range typ.fields[len(typ.builtinBase().fields):] {
		name := t.Intern(field)
		value, err := t.LookupAttr(v, name)
		if err != nil {
			return Value{}, err
		}
		if !value.Absent() {
			slots.SetStr(name, value)
		}
	}
	if slots.Len() > 0 {
		return t.NewTuple(state, slots.Value()), nil
	}
	return state, nil
}
