package core

import "strings"

// A Getter defines a computed attribute of a built-in type.
type Getter struct {
	Name string
	Get  UnaryFunc
	// Set is nil for a read-only attribute. The value is absent for "del".
	Set func(t *Thread, self, value Value) error
	Doc string
}

// Field defines a read-only attribute that cannot fail, of a type whose struct is T.
//
//go:noinline
func Field[T any](name string, get func(t *Thread, self *T) Value) Getter {
	return Getter{Name: name, Get: func(t *Thread, self Value) (Value, error) { return get(t, As[T](self)), nil }}
}

// Stored defines an attribute that Python code can set to anything, and that
// reads as None while it is absent.
//
//go:noinline
func Stored[T any](name string, field func(self *T) *Value) Getter {
	return Getter{
		Name: name,
		Get:  func(_ *Thread, self Value) (Value, error) { return field(As[T](self)).Or(None), nil },
		Set: func(_ *Thread, self, value Value) error {
			*field(As[T](self)) = value
			return nil
		},
	}
}

// The types of the descriptors for a [Getter], and for an item of __slots__.
var (
	GetSetDescriptorType = Declare[getSet]("getset_descriptor", ObjectType, 0)
	MemberDescriptorType = Declare[member]("member_descriptor", ObjectType, 0)
)

// A descriptor is an attribute of the instances of one type.
type descriptor struct {
	Object
	owner *Type
	name  string
}

type getSet struct {
	descriptor
	*Getter
}

type member struct {
	descriptor
	index int // in attrs.values
}

func newGetSet(owner *Type, getter *Getter) Value {
	return (&getSet{descriptor{GetSetDescriptorType.Header(), owner, getter.Name}, getter}).Value()
}

// AddGetter is for a [Spec.Attrs] that makes a type's many getters only when they are needed.
func (typ *Type) AddGetter(dict *Dict, getter Getter) {
	dict.SetStr(Intern(getter.Name), newGetSet(typ, &getter))
}

// addMembers adds a descriptor for each field that the type adds to those of its base.
func (typ *Type) addMembers(dict *Dict) {
	for i := len(typ.Base.fields); i < len(typ.fields); i++ {
		name := makeStr(typ.fields[i])
		dict.setDefault(name, (&member{descriptor{MemberDescriptorType.Header(), typ, name.s}, i}).Value())
	}
}

func (d *descriptor) check(instance Value) error {
	if instance.Type().extends(d.owner) {
		return nil
	}
	return notApplicable(d.name, d.owner, instance)
}

func getSetGet(t *Thread, self, instance, _ Value) (Value, error) {
	if instance.Absent() {
		return self, nil
	}
	d := cast[getSet](self.p)
	if err := d.check(instance); err != nil {
		return Value{}, err
	}
	return d.Get(t, instance)
}

func getSetSet(t *Thread, self, instance, value Value) error {
	d := cast[getSet](self.p)
	if err := d.check(instance); err != nil {
		return err
	}
	if d.Set == nil {
		return AttributeError.Errorf("attribute '%s' of '%s' objects is not writable", d.name, d.owner.Name)
	}
	return d.Set(t, instance, value)
}

func memberGet(_ *Thread, self, instance, _ Value) (Value, error) {
	if instance.Absent() {
		return self, nil
	}
	m := cast[member](self.p)
	if err := m.check(instance); err != nil {
		return Value{}, err
	}
	value := instance.p.attrs().values[m.index]
	if value.Absent() && m.owner.builtin == nil {
		typeName := strings.TrimPrefix(instance.Type().FullName(), "__main__.")
		return Value{}, AttributeError.Newf("'%s' object has no attribute '%s'", typeName, m.name)
	}
	return value.Or(None), nil
}

func memberSet(_ *Thread, self, instance, value Value) error {
	m := cast[member](self.p)
	if err := m.check(instance); err != nil {
		return err
	}
	slot := &instance.p.attrs().values[m.index]
	if value.Absent() && slot.Absent() && m.owner.builtin == nil {
		return AttributeError.Errorf("%s", m.name)
	}
	*slot = value
	return nil
}

// descriptorSpec returns what both kinds of descriptor have.
func descriptorSpec(kind string) *Spec {
	getter := func(name string, get func(*Thread, *descriptor) Value) Getter {
		return Getter{Name: name, Get: func(t *Thread, self Value) (Value, error) {
			return get(t, cast[descriptor](self.p)), nil
		}}
	}
	return &Spec{
		Slots: Slots{Repr: func(t *Thread, self Value) (Value, error) {
			d := cast[descriptor](self.p)
			return t.Sprintf("<%s '%s' of '%s' objects>", kind, d.name, d.owner.Name)
		}},
		Methods: []Def{{Sig: "__reduce__(self)", Fn: func(t *Thread, args []Value) (Value, error) {
			d := cast[descriptor](args[0].p)
			return t.reduceToAttr(d.owner.Value(), t.Text(d.name))
		}}},
		Getters: []Getter{
			getter("__name__", func(t *Thread, d *descriptor) Value { return t.Text(d.name) }),
			getter("__qualname__", func(t *Thread, d *descriptor) Value { return t.Text(d.owner.Qualname() + "." + d.name) }),
			getter("__objclass__", func(_ *Thread, d *descriptor) Value { return d.owner.Value() }),
		},
	}
}

func init() {
	GetSetDescriptorType.Define(descriptorSpec("attribute"), &Spec{
		Slots:   Slots{Get: getSetGet, Set: getSetSet},
		Getters: []Getter{Field("__doc__", func(t *Thread, d *getSet) Value { return t.textOrNone(d.Doc) })},
	})
	MemberDescriptorType.Define(descriptorSpec("member"), &Spec{Slots: Slots{Get: memberGet, Set: memberSet}})
}
