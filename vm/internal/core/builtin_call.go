package core

// Short ways to call built-ins and their types.

import "reflect"

// bindsInOrder reports whether bindInOrder can take so many arguments.
func (n *native) bindsInOrder(given int) bool {
	return given >= n.required && (given <= n.positional || n.varArgs) && !n.needsKeyword
}

// bindInOrder is bind for a call without keywords whose count is right.
func (n *native) bindInOrder(t *Thread, bound, args []Value) error {
	given := min(len(args), n.positional)
	for i := given; i < len(n.params); i++ {
		bound[i] = n.params[i].fallback
	}
	for i, arg := range args[given:] {
		bound[len(n.params)+i] = arg
	}
	for i, arg := range args[:given] {
		if bound[i] = arg; n.params[i].kind != anyParam {
			if err := n.convert(t, i, &bound[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// A constructor is the __new__ and __init__ of a built-in type, looked up once.
type constructor struct {
	create     *native // nil if the type cannot be called the short way
	initialize *native // nil if it is that of object
	isPlain    bool    // create is NewAny
}

func (typ *Type) findConstructor() (c constructor) {
	create, initialize := As[Builtin](typ.resolved.GetStr(nameNew)), As[Builtin](typ.resolved.GetStr(nameInit))
	if create == nil || initialize == nil || create.owner == ObjectType || typ.Flags&(isType|isException) != 0 {
		return c
	}
	c.create, c.isPlain = create.native, reflect.ValueOf(create.fn).Pointer() == reflect.ValueOf(NewAny).Pointer()
	if initialize.owner != ObjectType {
		c.initialize = initialize.native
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
