package core

// PropertyType is property.
var PropertyType = Declare[Property]("property", ObjectType, BaseType)

// A Property is a property. What it was not given is absent.
type Property struct {
	Object
	getter, setter, deleter Value
	doc, name               Value
	docFromGetter           bool
}

func initProperty(t *Thread, args []Value) (Value, error) {
	p, doc := cast[Property](args[0].p), args[4]
	*p = Property{Object: p.Object, getter: absentIfNone(args[1]), setter: absentIfNone(args[2]), deleter: absentIfNone(args[3])}
	if doc.IsNone() && !p.getter.Absent() {
		found, err := t.LookupAttr(p.getter, nameDoc)
		if err != nil {
			return Value{}, err
		}
		doc, p.docFromGetter = found.Or(None), found.Given()
	}
	if p.Type() == PropertyType {
		p.doc = doc
		return None, nil
	}
	// The subclass's own __doc__ hides the descriptor, so the instance must hide that.
	if err := t.SetAttr(args[0], nameDoc, doc); err != nil && (p.docFromGetter || !Raised(err, AttributeError)) {
		return Value{}, err
	}
	return None, nil
}

func (p *Property) findName(t *Thread) (Value, error) {
	if !p.name.Absent() || p.getter.Absent() {
		return p.name, nil
	}
	return t.LookupAttr(p.getter, nameName)
}

func (p *Property) lacks(t *Thread, instance Value, part string) error {
	name, err := p.findName(t)
	switch owner := t.Text(instance.Type().Qualname()); {
	case err != nil:
		return err
	case name.Absent():
		return t.Errorf(AttributeError, "property of %s object has no %s", owner, part)
	default:
		return t.Errorf(AttributeError, "property %s of %s object has no %s", name, owner, part)
	}
}

func propertyGet(t *Thread, self, instance, _ Value) (Value, error) {
	p := cast[Property](self.p)
	switch {
	case !instance.Given():
		return self, nil
	case p.getter.Absent():
		return Value{}, p.lacks(t, instance, "getter")
	}
	return t.Call(p.getter, instance)
}

func propertySet(t *Thread, self, instance, value Value) (err error) {
	switch p := cast[Property](self.p); {
	case value.Absent() && p.deleter.Absent():
		err = p.lacks(t, instance, "deleter")
	case value.Absent():
		_, err = t.Call(p.deleter, instance)
	case p.setter.Absent():
		err = p.lacks(t, instance, "setter")
	default:
		_, err = t.Call(p.setter, instance, value)
	}
	return err
}

// propertyWith defines the method that copies a property with its ith function replaced.
func propertyWith(name string, i int) Def {
	return Def{Sig: name + "(self, function, /)", Fn: func(t *Thread, args []Value) (Value, error) {
		p := cast[Property](args[0].p)
		parts := []Value{p.getter.Or(None), p.setter.Or(None), p.deleter.Or(None), p.doc.Or(None)}
		if parts[i] = absentIfNone(args[1]).Or(parts[i]); p.docFromGetter && parts[0].Given() {
			parts[3] = None
		}
		result, err := t.Call(p.Type().Value(), parts...)
		if made := As[Property](result); made != nil {
			made.name = p.name
		}
		return result, err
	}}
}

func init() {
	name := Stored("__name__", func(p *Property) *Value { return &p.name })
	name.Get = func(t *Thread, self Value) (Value, error) {
		found, err := cast[Property](self.p).findName(t)
		if found.Absent() && err == nil {
			err = AttributeError.Errorf("'property' object has no attribute '__name__'")
		}
		return found, err
	}
	PropertyType.Define(&Spec{
		Slots: Slots{Get: propertyGet, Set: propertySet},
		Methods: []Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: NewAny},
			{Sig: "__init__(self, fget=None, fset=None, fdel=None, doc=None)", Fn: initProperty},
			{Sig: "__set_name__(self, owner, name, /)", Fn: func(_ *Thread, args []Value) (Value, error) {
				cast[Property](args[0].p).name = args[2]
				return None, nil
			}},
			propertyWith("getter", 0), propertyWith("setter", 1), propertyWith("deleter", 2),
		},
		Getters: []Getter{
			name,
			Stored("__doc__", func(p *Property) *Value { return &p.doc }),
			Member("fget", func(p *Property) Value { return p.getter.Or(None) }),
			Member("fset", func(p *Property) Value { return p.setter.Or(None) }),
			Member("fdel", func(p *Property) Value { return p.deleter.Or(None) }),
			{Name: "__isabstractmethod__", Get: func(t *Thread, self Value) (Value, error) {
				p := cast[Property](self.p)
				return t.anyAbstract(p.getter, p.setter, p.deleter)
			}},
		},
	})
}
