package core

// Calling built-ins and their types.

import "reflect"

// call calls the built-in with arguments that start with a valid receiver, if it takes one.
func (n *native) call(t *Thread, args []Value, names []*Str) (Value, error) {
	switch given := len(args); {
	case len(names) > 0:
	case given == n.arity || n.varArgs && n.arity >= 0 && given > n.arity,
		given == len(n.params) && given == n.positional && n.raw == nil && n.holdsAll(args):
		return n.fn(t, args)
	case n.def.Quick != nil:
		if result, err := n.def.Quick(t, args); result.p != nil || err != nil {
			return result, err
		}
		return n.callInOrder(t, args)
	default:
		return n.callInOrder(t, args)
	}
	return n.callBinding(t, args, names)
}

// callInOrder is callBinding for a call without keywords.
func (n *native) callInOrder(t *Thread, args []Value) (result Value, err error) {
	given, start := min(len(args), n.positional), len(t.scratch)
	end := start + len(n.params) + len(args) - given
	if given < n.required || given < len(args) && !n.varArgs || n.needsKeyword || n.raw != nil || end > cap(t.scratch) {
		return n.callBinding(t, args, nil)
	}
	bound, unconverted := t.scratch[start:end:end], false
	for i := range given {
		arg := *nth(args, i)
		if kind := nth(n.params, i).kind; kind != anyParam && !kind.holds(arg) {
			if kind == floatParam && arg.p == &intHeader {
				arg = Float(arg.plainFloat())
			} else {
				unconverted = true
			}
		}
		*nth(bound, i) = arg
	}
	for i := given; i < len(n.params); i++ {
		*nth(bound, i) = n.params[i].fallback
	}
	for i := given; i < len(args); i++ {
		*nth(bound, len(n.params)+i-given) = *nth(args, i)
	}
	t.scratch = t.scratch[:end]
	for i := 0; unconverted && i < given && err == nil; i++ {
		if n.params[i].kind != anyParam {
			err = n.convert(t, i, &bound[i])
		}
	}
	if err == nil {
		result, err = n.fn(t, bound)
	}
	t.scratch = t.scratch[:start]
	return result, err
}

// holdsAll reports whether no argument needs converting. There is one for each parameter.
func (n *native) holdsAll(args []Value) bool {
	for i := range args {
		if kind := n.params[i].kind; kind != anyParam && !kind.holds(args[i]) {
			return false
		}
	}
	return true
}

// holds reports whether an argument is of the kind already.
func (k paramKind) holds(v Value) bool {
	switch k {
	case intParam:
		return v.p == &intHeader
	case floatParam:
		return v.p == &floatHeader
	case boolParam:
		return v.p == &boolHeader
	default:
		return v.p.shape.kind == kindStr
	}
}

func (n *native) callBinding(t *Thread, args []Value, names []*Str) (result Value, err error) {
	if n.raw != nil {
		return n.raw(t, args[0], args[1:], names)
	}
	size := len(n.params)
	if n.varArgs {
		size += max(0, len(args)-len(names)-n.positional)
	}
	bound := t.push(size)
	if err = n.bind(t, bound, args, names); err == nil {
		result, err = n.fn(t, bound)
	}
	t.pop(size)
	return result, err
}

// prepend pushes first and rest as scratch space.
func (t *Thread) prepend(first Value, rest []Value) []Value {
	all := t.push(1 + len(rest))
	*nth(all, 0) = first
	for i := range rest {
		*nth(all, 1+i) = rest[i]
	}
	return all
}

// A constructor is the __new__ and __init__ of a built-in type, looked up once.
type constructor struct {
	create     *native // nil if the type cannot be called the short way
	initialize *native // nil if it is that of object
	isPlain    bool    // create is NewAny
}

func (typ *Type) findConstructor() (c constructor) {
	create, initialize := As[Builtin](typ.resolved.GetStr(nameNew)), As[Builtin](typ.resolved.GetStr(nameInit))
	if create == nil || initialize == nil || create.owner == ObjectType || typ.Flags&isType != 0 ||
		typ.Flags&isException != 0 && create.owner != BaseException { // the __new__ of another exception may choose a subclass
		return c
	}
	c.create, c.isPlain = create.native, reflect.ValueOf(create.fn).Pointer() == reflect.ValueOf(NewAny).Pointer()
	if initialize.owner != ObjectType {
		c.initialize = initialize.native
	} else if !c.isPlain && typ != RangeType {
		typ.builtin.onlyNew.Store(c.create)
	}
	return c
}

// call is callType for the type that c belongs to.
func (c *constructor) call(t *Thread, cls *Type, args []Value, names []*Str) (instance Value, err error) {
	all := t.prepend(cls.Value(), args)
	if c.isPlain {
		instance = New[Object](t, cls).Value()
	} else {
		instance, err = c.create.call(t, all, names)
	}
	if err == nil && c.initialize != nil && instance.Type() == cls {
		all[0] = instance
		if _, err = c.initialize.call(t, all, names); err != nil {
			instance = Value{}
		}
	}
	t.pop(len(all))
	return instance, err
}
