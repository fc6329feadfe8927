package core

// Call calls fn with positional arguments.
func (t *Thread) Call(fn Value, args ...Value) (Value, error) {
	if function := fn.function(); function != nil {
		return t.runCall(function, Value{}, args, nil)
	}
	if fn.p.shape.kind == kindBuiltin {
		if b := cast[Builtin](fn.p); b.self.p != nil || b.owner == nil || len(args) > 0 && b.isMethodOf(args[0]) {
			return t.callNative(b.native, b.self, args)
		}
	}
	if cls := fn.AsType(); cls != nil && cls.builtin != nil {
		if convert := cls.builtin.convert; convert != nil && len(args) == 1 && args[0].p.shape.kind == kindSequence && !t.woken.Load() {
			return convert(t, args[0])
		}
		if create := cls.builtin.onlyNew.Load(); create != nil {
			return t.callNative(create, fn, args)
		}
	}
	// The copy keeps args from escaping to the Go heap.
	copied := t.push(len(args))
	copyValues(copied, args)
	result, err := t.CallNamed(fn, copied, nil)
	t.pop(len(args))
	return result, err
}

// isMethodOf reports whether the built-in is a method of the very type of v, and so needs no check of it.
func (n *native) isMethodOf(v Value) bool { return n.isMethod && v.Type() == n.owner }

// callNative is CallNamed for a built-in whose receiver, if it takes one, is known to be valid.
// Unless it is absent, first goes before args.
func (t *Thread) callNative(n *native, first Value, args []Value) (result Value, err error) {
	if t.nesting >= maxNesting || t.woken.Load() {
		if err := t.admitCall(); err != nil {
			return Value{}, err
		}
	}
	skip := 0
	if first.p != nil {
		skip = 1
	}
	count := skip + len(args)
	lacksLast := n.arity == count+1 && n.required <= count
	if lacksLast {
		count++
	}
	all := t.push(count)
	if first.p != nil {
		all[0] = first
	}
	if lacksLast {
		all[count-1] = n.params[count-1].fallback
	}
	for i := range args {
		*nth(all, skip+i) = args[i]
	}
	if t.nesting++; len(all) == n.arity {
		result, err = n.fn(t, all)
	} else {
		result, err = n.call(t, all, nil)
	}
	t.nesting--
	t.pop(len(all))
	return result, err
}

// admitCall checks the limits. A built-in may call others without end, and take no step.
func (t *Thread) admitCall() error {
	if t.nesting >= maxNesting {
		return recursionError(" while calling a Python object")
	}
	return t.checkBetweenSteps()
}

func (t *Thread) notCallable(v Value) error {
	if v.Type() == ModuleType {
		globals := t.dictOf(v.p)
		if name := globals.GetStr(nameName).Or(None).Str(); name != nil {
			if namesake, _ := t.LookupAttr(v, name); !namesake.Absent() && namesake.IsCallable() {
				return TypeError.Errorf("'module' object is not callable. Did you mean: '%s.%[1]s(...)'?", name.s)
			}
		}
	}
	return TypeError.Errorf("'%s' object is not callable", v.TypeName())
}

// CallNamed calls fn. The last len(names) of args are keyword arguments.
func (t *Thread) CallNamed(fn Value, args []Value, names []*Str) (Value, error) {
	call := fn.Type().Call
	if call == nil {
		return Value{}, t.notCallable(fn)
	}
	if t.nesting >= maxNesting || t.woken.Load() {
		if err := t.admitCall(); err != nil {
			return Value{}, err
		}
	}
	t.nesting++
	result, err := call(t, fn, args, names)
	t.nesting--
	return result, err
}

// CallDict calls fn(*args, **kwargs). kwargs may be nil.
func (t *Thread) CallDict(fn Value, args []Value, kwargs *Dict) (Value, error) {
	all, names, err := t.pushArguments(args, kwargs)
	if err != nil {
		return Value{}, err
	}
	result, err := t.CallNamed(fn, all, names)
	t.pop(len(all))
	return result, err
}

// pushArguments lays out a call's arguments in scratch space. kwargs may be nil.
func (t *Thread) pushArguments(args []Value, kwargs *Dict) (all []Value, names []*Str, err error) {
	if kwargs == nil || kwargs.Len() == 0 {
		all = t.push(len(args))
		copyValues(all, args)
		return all, nil, nil
	}
	all, names = t.push(len(args)+kwargs.Len()), carve(&t.batches, &t.batches.names, kwargs.Len())[:0]
	copyValues(all, args)
	for i := range kwargs.entries {
		switch e := &kwargs.entries[i]; {
		case e.Key.has(isStr):
			all[len(args)+len(names)] = e.Value
			names = append(names, cast[Str](e.Key.p))
		case e.Key.p != nil:
			t.pop(len(all))
			return nil, nil, TypeError.Errorf("keywords must be strings")
		}
	}
	return all, names, nil
}

// CallWithSelf calls fn with self before the other arguments.
func (t *Thread) CallWithSelf(fn, self Value, args []Value, names []*Str) (Value, error) {
	if function := fn.function(); function != nil {
		return t.runCall(function, self, args, names)
	}
	if b := fn.methodOf(self); b != nil && len(names) == 0 {
		return t.callNative(b.native, self, args)
	}
	all := t.prepend(self, args)
	result, err := t.CallNamed(fn, all, names)
	t.pop(len(all))
	return result, err
}

// methodOf returns v if it is an unbound built-in method that applies to self, and otherwise nil.
func (v Value) methodOf(self Value) *Builtin {
	if v.p != nil && v.p.shape == &MethodDescriptorType.root && self.Type().IsSubtype(cast[Builtin](v.p).owner) {
		return cast[Builtin](v.p)
	}
	return nil
}

// CallMethod calls v.name(*args).
func (t *Thread) CallMethod(v Value, name *Str, args ...Value) (Value, error) {
	if found := t.plainMethod(v, name); found.p != nil {
		if b := found.methodOf(v); b != nil {
			return t.callNative(b.native, v, args)
		}
		return t.CallWithSelf(found, v, args, nil)
	}
	method, err := t.GetAttr(v, name)
	if err != nil {
		return Value{}, err
	}
	return t.Call(method, args...)
}

// CallMethodNamed is CallMethod where the last len(names) of args are keyword arguments.
func (t *Thread) CallMethodNamed(v Value, name *Str, args []Value, names []*Str) (Value, error) {
	if fn := t.plainMethod(v, name).function(); fn != nil {
		return t.runCall(fn, v, args, names)
	}
	method, err := t.GetAttr(v, name)
	if err != nil {
		return Value{}, err
	}
	copied := t.push(len(args)) // as in Call
	copyValues(copied, args)
	result, err := t.CallNamed(method, copied, names)
	t.pop(len(args))
	return result, err
}

// plainMethod returns what v.name would bind to v, if that is a function or a built-in method. Otherwise it is absent.
func (t *Thread) plainMethod(v Value, name *Str) Value {
	if typ := v.Type(); typ.GetAttr == nil {
		if found := t.lookup(typ, name); isMethod(found) && (typ.Flags&HasDict == 0 || v.p.ownAttr(name).Absent()) {
			return found
		}
	}
	return Value{}
}

// CallFound calls, as a method of self, what [Type.Lookup] found in its type.
func (t *Thread) CallFound(found, self Value, args ...Value) (Value, error) {
	if fn := found.function(); fn != nil {
		return t.runCall(fn, self, args, nil)
	}
	if b := found.methodOf(self); b != nil {
		return t.callNative(b.native, self, args)
	}
	if isMethod(found) {
		return t.CallWithSelf(found, self, args, nil)
	}
	method, err := t.BindFound(found, self, self.Type())
	if err != nil {
		return Value{}, err
	}
	return t.Call(method, args...)
}

func (t *Thread) callFoundNamed(found, self Value, args []Value, names []*Str) (Value, error) {
	if isMethod(found) {
		return t.CallWithSelf(found, self, args, names)
	}
	method, err := t.BindFound(found, self, self.Type())
	if err != nil {
		return Value{}, err
	}
	return t.CallNamed(method, args, names)
}

// isMethod reports whether binding v to an instance and calling the result is
// the same as calling v with the instance first.
func isMethod(v Value) bool {
	return v.p != nil && (v.p.shape.kind == kindFunction || v.Type() == MethodDescriptorType || v.Type() == WrapperDescriptorType)
}

// IsCallable returns callable(v).
func (v Value) IsCallable() bool { return v.Type().Call != nil }
