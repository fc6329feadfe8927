package core

import (
	"slices"

	"github.com/pyc/pyc/code"
)

// SuperType is super.
var SuperType = Declare[super]("super", ObjectType, BaseType)

type super struct {
	Object
	class *Type // the search starts after it
	self  Value // absent if unbound
	start *Type // whose MRO is searched
}

// lookupAfter finds a name in the part of the MRO that follows class.
func (typ *Type) lookupAfter(class *Type, name *Str) Value {
	if i := slices.Index(typ.MRO, class); i >= 0 {
		for _, base := range typ.MRO[i+1:] {
			if found := base.Dict().GetStr(name); found.p != nil {
				return found
			}
		}
	}
	return Value{}
}

// superAttr returns super(class, self).name, or an absent value.
func (t *Thread) superAttr(class *Type, self Value, start *Type, name *Str) (Value, error) {
	found := start.lookupAfter(class, name)
	if found.Absent() {
		return Value{}, nil
	}
	if self == start.Value() {
		self = Value{}
	}
	return t.BindFound(found, self, start)
}

// superStart returns the class whose MRO super(class, self) searches.
func (t *Thread) superStart(class *Type, self Value) (*Type, error) {
	kind, name := "instance of", self.TypeName()
	if cls := self.AsType(); cls != nil {
		if cls.IsSubtype(class) {
			return cls, nil
		}
		kind, name = "type", cls.Name
	}
	if self.Is(class) {
		return self.Type(), nil
	}
	claimed, err := t.LookupAttr(self, nameClass)
	if cls := claimed.AsType(); err != nil || cls != nil && cls.IsSubtype(class) {
		return cls, err
	}
	return nil, TypeError.Errorf("super(type, obj): obj (%s %s) is not an instance or subtype of type (%s).", kind, name, class.Name)
}

// implicitSuperArguments finds the class and the first argument of the running method.
func (f *frame) implicitSuperArguments() (class, self Value, err error) {
	if f.code == nil || f.code.Source.ArgCount == 0 {
		return class, self, RuntimeError.Errorf("super(): no arguments")
	}
	locals, hasCell := f.code.Source.Locals, false
	self = *f.regs.local(0)
	for i, local := range locals {
		switch cell := As[Cell](*f.regs.local(i)); {
		case cell == nil:
		case local.Kind&code.Cell != 0 && local.Name == locals[0].Name:
			self = cell.Contents
		case local.Kind&code.Free != 0 && local.Name == nameClass.s:
			class, hasCell = cell.Contents, true
		}
	}
	switch {
	case self.Absent():
		err = RuntimeError.Errorf("super(): arg[0] deleted")
	case !hasCell:
		err = RuntimeError.Errorf("super(): __class__ cell not found")
	case class.Absent():
		err = RuntimeError.Errorf("super(): empty __class__ cell")
	case class.AsType() == nil:
		err = RuntimeError.Errorf("super(): __class__ is not a type (%s)", class.TypeName())
	}
	return class, self, err
}

func initSuper(t *Thread, args []Value) (_ Value, err error) {
	s, class, self := cast[super](args[0].p), args[1], args[2]
	if class.Absent() {
		if class, self, err = t.frame.implicitSuperArguments(); err != nil {
			return Value{}, err
		}
	}
	if class.AsType() == nil {
		return Value{}, TypeError.Errorf("super() argument 1 must be a type, not %s", class.TypeName())
	}
	var start *Type
	if self = absentIfNone(self); !self.Absent() {
		if start, err = t.superStart(class.AsType(), self); err != nil {
			return Value{}, err
		}
	}
	s.class, s.self, s.start = class.AsType(), self, start
	return None, nil
}

func superGetAttr(t *Thread, self Value, name *Str) (Value, error) {
	if s := cast[super](self.p); s.start != nil && name.s != nameClass.s {
		if found, err := t.superAttr(s.class, s.self, s.start, name); !found.Absent() || err != nil {
			return found, err
		}
	}
	return GenericGetAttr(t, self, name)
}

func loadSuperAttr(t *Thread, o operands) error {
	const asMethod, hasArguments = 1, 2
	callee, class, self, name := o.b(0), o.b(1).AsType(), o.b(2), o.name()
	results := o.results(1 + int(o.C&asMethod))
	start, instance := self.Type(), self
	if cls := self.AsType(); cls != nil && class != nil && cls.IsSubtype(class) {
		start, instance = cls, Value{}
	}
	var attribute Value
	if callee == SuperType.Value() && class != nil && !self.IsNone() {
		attribute = inherited(&o.f.code.attrSites[o.Y], class, start)
	}
	var err error
	switch {
	case attribute.Absent():
		if attribute, err = t.Call(callee, o.run(3)[1:1+o.C&hasArguments]...); err == nil {
			attribute, err = t.GetAttr(attribute, name)
		}
	case o.C&asMethod != 0 && instance.p != nil && isMethod(attribute):
		results[0], results[1] = attribute, self
		return nil
	default:
		attribute, err = t.BindFound(attribute, instance, start)
	}
	results[len(results)-1] = Value{}
	results[0] = attribute
	return err
}

func init() {
	SuperType.Define(&Spec{
		Doc: "A proxy that looks up attributes in the classes after a given one.",
		Slots: Slots{
			GetAttr: superGetAttr,
			Get: func(t *Thread, self, instance, _ Value) (Value, error) {
				if s := cast[super](self.p); instance.Given() && s.self.Absent() {
					return t.Call(self.Type().Value(), OrNone(s.class), instance)
				}
				return self, nil
			},
			Repr: func(t *Thread, self Value) (Value, error) {
				s, class, instance := cast[super](self.p), "NULL", "NULL"
				if s.class != nil {
					class = s.class.Name
				}
				if s.start != nil {
					instance = "<" + s.start.Name + " object>"
				}
				return t.Sprintf("<super: <class '%s'>, %s>", class, instance)
			},
		},
		Methods: []Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: NewAny},
			{Sig: "__init__(self, type=?, instance=?, /)", Fn: initSuper},
		},
		Getters: []Getter{
			Member("__thisclass__", func(s *super) Value { return OrNone(s.class) }),
			Member("__self__", func(s *super) Value { return s.self.Or(None) }),
			Member("__self_class__", func(s *super) Value { return OrNone(s.start) }),
		},
	})
}
