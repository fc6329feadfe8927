package core

// The types that bind a function to an instance, to a class or to nothing.
var (
	MethodType       = Declare[Method]("method", ObjectType, WeakRefs)
	ClassMethodType  = Declare[wrappedFunction]("classmethod", ObjectType, BaseType|HasDict)
	StaticMethodType = Declare[wrappedFunction]("staticmethod", ObjectType, BaseType|HasDict)
)

// A Method is a callable together with its first argument.
type Method struct {
	Object
	Func, Self Value
}

// NewMethod returns fn bound to self.
func (t *Thread) NewMethod(fn, self Value) Value {
	t.Charge(MethodType.size)
	m := t.batches.methods.take(&t.batches)
	m.shape, m.Func, m.Self = &MethodType.root, fn, self
	return m.Value()
}

func newMethodObject(t *Thread, args []Value) (Value, error) {
	switch {
	case !args[1].IsCallable():
		return Value{}, TypeError.Errorf("first argument must be callable")
	case args[2].IsNone():
		return Value{}, TypeError.Errorf("instance must not be None")
	}
	return t.NewMethod(args[1], args[2]), nil
}

func methodGetAttr(t *Thread, self Value, name *Str) (Value, error) {
	if found := MethodType.Lookup(name); !found.Absent() && name.s != nameDoc.s {
		return t.BindFound(found, self, MethodType)
	}
	if err := t.Enter(""); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	return t.GetAttr(cast[Method](self.p).Func, name)
}

func methodRepr(t *Thread, self Value) (Value, error) {
	m := cast[Method](self.p)
	name, err := t.LookupAttr(m.Func, nameQualname)
	if name.Absent() && err == nil {
		name, err = t.LookupAttr(m.Func, nameName)
	}
	if err != nil {
		return Value{}, err
	}
	if name.Str() == nil {
		name = t.Text("?")
	}
	return t.Sprintf("<bound method %s of %s>", name.Str(), m.Self)
}

func methodCompare(t *Thread, self, other Value, op CompareOp) (Value, error) {
	a, b := cast[Method](self.p), As[Method](other)
	if b == nil || !op.IsEquality() {
		return NotImplemented, nil
	}
	equal, err := t.Equal(a.Func, b.Func)
	return Bool((equal && a.Self == b.Self) == (op == Eq)), err
}

// A wrappedFunction is a classmethod or a staticmethod.
type wrappedFunction struct {
	Object
	function Value
}

func wrappedBy(self Value) Value { return cast[wrappedFunction](self.p).function.Or(None) }

func initWrappedFunction(t *Thread, args []Value) (Value, error) {
	wrapper := cast[wrappedFunction](args[0].p)
	if wrapper.function.p != nil { // inline caches look through the wrapper
		t.forgetAttrs()
	}
	wrapper.function = args[1]
	names := []*Str{nameModule, nameName, nameQualname, nameDoc, nameAnnotations}
	if t.Target.DefersAnnotations {
		names = names[:len(names)-1]
	}
	var fresh *Dict
	if typ := args[0].Type(); typ.class == nil && wrapper.shape == &typ.root {
		fresh = t.NewDictSized(len(names))
		wrapper.setDict(fresh)
	}
	for _, name := range names {
		value, err := t.LookupAttr(args[1], name)
		if !value.Absent() && (fresh == nil || !fresh.addUnlike(name.Value(), value)) {
			err = t.SetAttr(args[0], name, value)
		}
		if err != nil {
			return Value{}, err
		}
	}
	return None, nil
}

// anyAbstract returns whether any of the functions is marked as an abstract method.
func (t *Thread) anyAbstract(functions ...Value) (Value, error) {
	if err := t.Enter(""); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	for _, fn := range functions {
		flag, err := t.LookupAttr(fn.Or(None), nameIsAbstractMethod)
		if err != nil {
			return Value{}, err
		}
		if truth, err := t.Truth(flag.Or(False)); truth || err != nil {
			return True, err
		}
	}
	return False, nil
}

func wrappedFunctionSpec(typ *Type) *Spec {
	get := func(_ *Thread, self Value) (Value, error) { return wrappedBy(self), nil }
	return &Spec{
		Slots: Slots{Repr: func(t *Thread, self Value) (Value, error) { return t.Sprintf("<%s(%s)>", typ.Name, wrappedBy(self)) }},
		Methods: []Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: NewAny},
			{Sig: "__init__(self, function, /)", Fn: initWrappedFunction},
		},
		Getters: []Getter{
			{Name: "__func__", Get: get},
			{Name: "__wrapped__", Get: get},
			{Name: "__isabstractmethod__", Get: func(t *Thread, self Value) (Value, error) { return t.anyAbstract(wrappedBy(self)) }},
		},
	}
}

func init() {
	MethodType.Define(&Spec{
		Slots: Slots{
			GetAttr: methodGetAttr, Repr: methodRepr, Compare: methodCompare,
			Get: func(_ *Thread, self, _, _ Value) (Value, error) { return self, nil },
			Call: func(t *Thread, self Value, args []Value, names []*Str) (Value, error) {
				m := cast[Method](self.p)
				return t.CallWithSelf(m.Func, m.Self, args, names)
			},
			Hash: func(t *Thread, self Value) (int64, error) {
				m := cast[Method](self.p)
				hash, err := t.Hash(m.Func)
				return int64((uint64(hash) ^ m.Self.ID()) >> 1), err
			},
		},
		Methods: []Def{
			{Sig: "__new__(cls, function, instance, /)", Fn: newMethodObject},
			{Sig: "__reduce__(self)", Fn: func(t *Thread, args []Value) (Value, error) {
				name, err := t.GetAttr(args[0], nameName)
				if err != nil {
					return Value{}, err
				}
				return t.reduceToAttr(As[Method](args[0]).Self, name)
			}},
		},
		Getters: []Getter{
			Member("__func__", func(m *Method) Value { return m.Func }),
			Member("__self__", func(m *Method) Value { return m.Self }),
		},
	})
	ClassMethodType.Define(wrappedFunctionSpec(ClassMethodType), &Spec{
		Doc: "Make a function take the class as its first argument.",
		Slots: Slots{Get: func(t *Thread, self, instance, owner Value) (Value, error) {
			if owner.Absent() {
				owner = instance.Type().Value()
			}
			return t.NewMethod(wrappedBy(self), owner), nil
		}},
	})
	StaticMethodType.Define(wrappedFunctionSpec(StaticMethodType), &Spec{
		Doc: "Make a function in a class take no implicit first argument.",
		Slots: Slots{
			Get: func(_ *Thread, self, _, _ Value) (Value, error) { return wrappedBy(self), nil },
			Call: func(t *Thread, self Value, args []Value, names []*Str) (Value, error) {
				return t.CallNamed(wrappedBy(self), args, names)
			},
		},
	})
}
