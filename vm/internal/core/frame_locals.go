package core

import (
	"slices"

	"github.com/pyc/pyc/code"
)

var localsProxyType = Declare[localsProxy]("FrameLocalsProxy", ObjectType, MatchMapping)

// A localsProxy is the f_locals of a function: a mapping that reads and writes its variables.
type localsProxy struct {
	Object
	frame *Frame
}

func proxiedFrame(self Value) *Frame { return cast[localsProxy](self.p).frame }

// findVariable returns where the variable that key names is, or nil.
func (o *Frame) findVariable(t *Thread, key Value) (*Value, error) {
	indices := t.NewDict()
	for i, local := range o.code.Source.Locals {
		// Without localsplus, a parameter that is a cell has two slots, and the later one counts.
		if local.Kind&code.Hidden == 0 && (indices.GetStr(o.code.localNames[i]).Absent() || local.Kind&code.Cell != 0) {
			indices.SetStr(o.code.localNames[i], Int(i))
		}
	}
	i, err := indices.Get(t, key)
	if i.Absent() {
		return nil, err
	}
	return o.variable(i.Int()), nil
}

func localsGet(t *Thread, self, key Value) (Value, error) {
	value, err := proxiedFrame(self).snapshot(t).Get(t, key)
	if value.Absent() && err == nil {
		err = KeyError.New(key)
	}
	return value, err
}

func localsSet(t *Thread, self, key, value Value) error {
	o := proxiedFrame(self)
	if variable, err := o.findVariable(t, key); err != nil {
		return err
	} else if variable != nil {
		if value.Absent() {
			return ValueError.Errorf("cannot remove local variables from FrameLocalsProxy")
		}
		*variable = value
		return nil
	}
	if o.extraLocals == nil {
		o.extraLocals = t.NewDict()
	}
	return t.SetItem(o.extraLocals.Value(), key, value)
}

func localsUpdate(t *Thread, self, other Value) (Value, error) {
	if other.Dict() == nil && other.Type() != localsProxyType {
		return NotImplemented, nil
	}
	return self, t.ForEachItem(other, func(key, value Value) error { return localsSet(t, self, key, value) })
}

// plainLocals returns a dict in place of a proxy, and any other value as it is.
func (t *Thread) plainLocals(v Value) Value {
	if v.Type() == localsProxyType {
		return proxiedFrame(v).snapshot(t).Value()
	}
	return v
}

// localsView defines keys, values or items, each of which returns a list.
func localsView(name string) Def {
	return Def{Sig: name + "(self)", Fn: func(t *Thread, args []Value) (Value, error) {
		view, err := t.CallMethod(t.plainLocals(args[0]), t.Intern(name))
		if err != nil {
			return Value{}, err
		}
		items, err := t.Collect(view)
		return t.NewList(items).Value(), err
	}}
}

func localsMethods() []Def {
	lookup := func(t *Thread, args []Value) (Value, error) { return t.plainLocals(args[0]).Dict().Get(t, args[1]) }
	return []Def{
		localsView("keys"), localsView("values"), localsView("items"),
		{Sig: "__new__(cls, frame, /)", Fn: func(_ *Thread, args []Value) (Value, error) {
			if As[Frame](args[1]) == nil {
				return Value{}, TypeError.Errorf("expect frame, not %s", args[1].TypeName())
			}
			return (&localsProxy{localsProxyType.Header(), As[Frame](args[1])}).Value(), nil
		}},
		{Sig: "__reversed__(self)", Fn: func(t *Thread, args []Value) (Value, error) {
			keys, err := t.Collect(args[0])
			slices.Reverse(keys)
			return t.NewList(keys).Value(), err
		}},
		{Sig: "copy(self)", Fn: func(t *Thread, args []Value) (Value, error) { return t.plainLocals(args[0]), nil }},
		{Sig: "get(self, key, default=None, /)", Fn: func(t *Thread, args []Value) (Value, error) {
			value, err := lookup(t, args)
			return value.Or(args[2]), err
		}},
		{Sig: "setdefault(self, key, default=None, /)", Fn: func(t *Thread, args []Value) (Value, error) {
			if value, err := lookup(t, args); !value.Absent() || err != nil {
				return value, err
			}
			return args[2], localsSet(t, args[0], args[1], args[2])
		}},
		{Sig: "pop(self, key, default=?, /)", Fn: func(t *Thread, args []Value) (Value, error) {
			value, err := lookup(t, args)
			if err != nil || value.Absent() && !args[2].Absent() {
				return args[2], err
			}
			return value, localsSet(t, args[0], args[1], Value{})
		}},
		{Sig: "update(self, other, /)", Fn: func(t *Thread, args []Value) (Value, error) {
			result, err := localsUpdate(t, args[0], args[1])
			if result == NotImplemented {
				err = TypeError.Errorf("update() argument must be dict or another FrameLocalsProxy")
			}
			return None, err
		}},
	}
}

func init() {
	localsProxyType.Define(&Spec{
		Slots: Slots{
			GetItem: localsGet, SetItem: localsSet, Hash: Unhashable,
			Len:      func(t *Thread, self Value) (int, error) { return t.Len(t.plainLocals(self)) },
			Contains: func(t *Thread, self, key Value) (bool, error) { return t.Contains(t.plainLocals(self), key) },
			Iter:     func(t *Thread, self Value) (Value, error) { return t.Iter(t.plainLocals(self)) },
			Repr: func(t *Thread, self Value) (Value, error) {
				if !t.EnterRepr(proxiedFrame(self).Value()) {
					return t.Text("{...}"), nil
				}
				defer t.LeaveRepr()
				return TextResult(t.Repr(t.plainLocals(self)))
			},
			Compare: func(t *Thread, self, other Value, op CompareOp) (Value, error) {
				return DictType.Compare(t, t.plainLocals(self), t.plainLocals(other), op)
			},
			Binary: BinarySlots{Or: func(t *Thread, a, b Value) (Value, error) {
				return DictType.Binary[Or](t, t.plainLocals(a), t.plainLocals(b))
			}},
			InPlace: BinarySlots{Or: localsUpdate},
		},
		Methods: localsMethods(),
	})
}
