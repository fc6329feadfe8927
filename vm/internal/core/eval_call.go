package core

// The calls and returns that the eval loop does not make itself.

import "github.com/pyc/pyc/vm/internal/lower"

// callOther makes a call for the eval loop. Where the work is that of a Python
// function, it only pushes the frame, and its result is absent.
func (t *Thread) callOther(callee Value, args []Value, names []*Str) (Value, error) {
	switch callee.p.shape.kind {
	case kindFunction:
		return Value{}, t.pushCall(cast[Function](callee.p), Value{}, args, names)
	case kindMethod:
		method := cast[Method](callee.p)
		if fn := method.Func.function(); fn != nil {
			return Value{}, t.pushCall(fn, method.Self, args, names)
		}
	case kindBuiltin:
		if b := cast[Builtin](callee.p); isMethod(callee) && len(args) > len(names) && args[0].Type().extends(b.owner) {
			return b.call(t, args, names)
		}
		return callBuiltin(t, callee, args, names)
	case kindClass:
		return t.callClass(cast[Type](callee.p), args, names)
	default:
		if typ := callee.Type(); typ.class != nil {
			if fn := typ.Lookup(nameCall).function(); fn != nil {
				return Value{}, t.pushCall(fn, callee, args, names)
			}
		}
	}
	return t.CallNamed(callee, args, names)
}

func (t *Thread) callClass(cls *Type, args []Value, names []*Str) (Value, error) {
	switch {
	case cls.class != nil && cls.class.plainInit != nil:
		var instance Value
		if cls.Flags&isException != 0 {
			instance = t.exceptionWith(cls, args[:len(args)-len(names)])
		} else {
			instance = t.newInstance(cls)
		}
		return Value{}, t.pushInit(cls.class.plainInit, instance, args, names)
	case cls.class != nil && cls.class.isBare && len(args) == 0:
		return t.newInstance(cls), nil
	case cls.class != nil && cls.class.constructor != nil:
		return cls.class.constructor.call(t, cls, args, names)
	case cls.class != nil:
		return t.CallNamed(cls.Value(), args, names)
	case cls.builtin.convert != nil && len(args) == 1 && len(names) == 0:
		return cls.builtin.convert(t, args[0])
	}
	return callType(t, cls.Value(), args, names)
}

// pushInit pushes the frame of __init__, which returns the instance to its caller.
func (t *Thread) pushInit(init *Function, instance Value, args []Value, names []*Str) error {
	if err := t.pushCall(init, instance, args, names); err != nil {
		return err
	}
	t.frame.flags |= returnsInstance
	t.frame.namespace = instance
	return nil
}

// enterSlowly is for a call whose arguments cannot become locals where they lie.
// If it is of a class, the frame for it has been told so already.
func (t *Thread) enterSlowly(fn *Function, args []Value) (Value, error) {
	switch next := t.frame.next; {
	case next != nil && next.flags == returnsInstance:
		next.flags, next.namespace = 0, Value{}
		return Value{}, t.pushInit(fn, args[0], args[1:], nil)
	case t.startsAtOnce(fn, len(args)):
		return t.callGenerator(fn, args)
	}
	return Value{}, t.pushCall(fn, Value{}, args, nil)
}

// A callSite remembers the keyword names that a call had the last time.
type callSite struct {
	tuple Value
	names []*Str
}

func (t *Thread) callWithNames(f *frame) (Value, error) {
	pc, regs := f.pc, f.regs
	args := regs.run(pc.C, int(pc.X)+1)
	site, tuple := &f.code.callSites[pc.Y], args[pc.X]
	if site.tuple != tuple {
		names, ok := strsOf(tuple)
		if !ok || len(names) > int(pc.X) {
			return Value{}, wrongOperand("tuple of keyword names")
		}
		*site = callSite{tuple, names}
	}
	args = args[:pc.X]
	if self := pc.C - lower.RegStride; pc.Op == lower.CallMethodKw && regs.at(self).p != nil {
		args = regs.run(self, len(args)+1)
	}
	return t.callOther(*regs.at(pc.B), args, site.names)
}

// strsOf returns the items of v if that is a tuple of strs.
func strsOf(v Value) ([]*Str, bool) {
	tuple := v.Tuple()
	if tuple == nil {
		return nil, false
	}
	strs := make([]*Str, len(tuple.Items))
	for i, item := range tuple.Items {
		if strs[i] = item.Str(); strs[i] == nil {
			return nil, false
		}
	}
	return strs, true
}

// leave ends a frame that has flags. Unless that was the one that the eval
// loop was started for, the result is as the loop's "store" wants it.
func (t *Thread) leave(result Value) (_ Value, done bool, err error) {
	f := t.frame
	flags, instance := f.flags, f.namespace
	if flags&isPlain != 0 && f.pc.Op == lower.Return {
		err = t.traceReturn(f, result)
	}
	t.popFrame()
	switch {
	case err != nil:
		return Value{}, flags&returnsToGo != 0, err
	case flags&returnsToGo != 0:
		return result, true, nil
	case flags&returnsInstance != 0:
		result, err = initialized(instance, result, nil)
		return result, false, err
	case flags&returnsOperand != 0 && result == NotImplemented:
		result, err = t.reflectOperator()
		return result, false, err
	case flags&inGenerator != 0:
		t.frame.endIteration(result)
		return Value{}, false, nil
	}
	return result, false, nil
}

func callEx(t *Thread, o operands) (Value, error) {
	callee, positional := o.b(0), o.c()
	var keywords *Dict
	if o.X != 0 {
		if mapping := *o.f.regs.at(o.C + lower.RegStride); mapping.p != nil && mapping.Type() == DictType {
			keywords = mapping.Dict()
		} else if mapping.p != nil {
			keywords = t.NewDict()
			if err := t.mergeKeywords(keywords, mapping, callee); err != nil {
				return Value{}, err
			}
		}
	}
	var args []Value
	var err error
	switch {
	case positional.Type() == TupleType:
		args = positional.Tuple().Items
	case !positional.IsIterable():
		err = TypeError.Errorf("%s argument after * must be an iterable, not %s", t.describeCallee(callee), positional.TypeName())
	default:
		if keywords != nil && positional.Type() != ListType { // the iterator may change them
			keywords = keywords.clone()
		}
		args, err = t.Collect(positional)
	}
	if err != nil {
		return Value{}, err
	}
	if positional.Type() == TupleType && (keywords == nil || keywords.Len() == 0) {
		return t.callOther(callee, args, nil)
	}
	if len(args) >= minHold/valueSize { // The stack grows to twice what is pushed.
		if err := t.Reserve(len(args), 2*valueSize); err != nil {
			return Value{}, err
		}
	}
	all, names, err := t.pushArguments(args, keywords)
	if err != nil {
		return Value{}, err
	}
	result, err := t.callOther(callee, all, names)
	t.pop(len(all))
	return result, err
}

func dictMerge(t *Thread, o operands) error {
	d := o.b(0).Dict()
	if d == nil {
		return wrongOperand("dict")
	}
	return t.mergeKeywords(d, o.c(), o.a())
}

func (t *Thread) mergeKeywords(d *Dict, mapping, callee Value) error {
	err := t.ForEachItem(mapping, func(key, value Value) error {
		size := d.Len()
		if err := d.Set(t, key, value); err != nil || d.Len() > size {
			return err
		}
		name, err := t.Str(key)
		if err != nil {
			return err
		}
		return TypeError.Errorf("%s got multiple values for keyword argument '%s'", t.describeCallee(callee), name.s)
	})
	if Raised(err, AttributeError) {
		return TypeError.Errorf("%s argument after ** must be a mapping, not %s", t.describeCallee(callee), mapping.TypeName())
	}
	return err
}

// describeCallee names a callable in a message, as "module.name()".
func (t *Thread) describeCallee(callee Value) string {
	qualname, _ := t.LookupAttr(callee, nameQualname)
	if qualname.Str() == nil {
		if s, err := t.Str(callee); err == nil {
			return s.s
		}
		return callee.TypeName()
	}
	if module, _ := t.LookupAttr(callee, nameModule); module.Str() != nil && module.Str().s != "builtins" {
		return module.Str().s + "." + qualname.Str().s + "()"
	}
	return qualname.Str().s + "()"
}
