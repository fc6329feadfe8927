package core

import (
	"slices"
	"strings"
	"sync"
)

var ownObjectMethods struct {
	once              sync.Once
	constructor, init Value
}

// objectMethods returns object.__new__ and object.__init__.
func objectMethods() (methods struct{ constructor, init Value }) {
	own := &ownObjectMethods
	own.once.Do(func() { own.constructor, own.init = ObjectType.Lookup(nameNew), ObjectType.Lookup(nameInit) })
	methods.constructor, methods.init = own.constructor, own.init
	return methods
}

// hasArguments reports whether a call of "(self, *args, **kwargs)" has any.
func hasArguments(args []Value) bool { return len(args) > 2 || !args[1].Absent() }

func objectNew(t *Thread, args []Value) (Value, error) {
	cls := args[0].AsType()
	switch {
	case hasArguments(args) && !cls.Inherits(ObjectType, nameNew):
		return Value{}, TypeError.Errorf("object.__new__() takes exactly one argument (the type to instantiate)")
	case hasArguments(args) && cls.Inherits(ObjectType, nameInit):
		return Value{}, TypeError.Errorf("%s() takes no arguments", cls.Name)
	case cls.Flags&Abstract != 0:
		return Value{}, t.abstractError(cls)
	case cls.class != nil:
		return t.newInstance(cls), nil
	}
	return New[Object](t, cls).Value(), nil
}

func (t *Thread) abstractError(cls *Type) error {
	var names []string
	err := t.ForEach(cls.dict.GetStr(nameAbstractMethods).Or(EmptyTuple.Value()), func(name Value) error {
		s, err := t.Str(name)
		if err == nil {
			names = append(names, s.s)
		}
		return err
	})
	if err != nil {
		return err
	}
	slices.Sort(names)
	noun := "method"
	if len(names) > 1 {
		noun = "methods"
	}
	return TypeError.Errorf("Can't instantiate abstract class %s without an implementation for abstract %s '%s'",
		cls.Name, noun, strings.Join(names, "', '"))
}

func objectInit(_ *Thread, args []Value) (Value, error) {
	switch typ := args[0].Type(); {
	case !hasArguments(args):
	case !typ.Inherits(ObjectType, nameInit):
		return Value{}, TypeError.Errorf("object.__init__() takes exactly one argument (the instance to initialize)")
	case typ.Inherits(ObjectType, nameNew):
		return Value{}, TypeError.Errorf("%s.__init__() takes exactly one argument (the instance to initialize)", typ.Name)
	}
	return None, nil
}

func objectInitAlone(_ *Thread, args []Value) (Value, error) {
	if len(args) == 1 {
		return None, nil
	}
	return Value{}, nil
}

func objectCompare(t *Thread, self, other Value, op CompareOp) (Value, error) {
	switch {
	case op == Eq && self == other:
		return True, nil
	case op != Ne:
		return NotImplemented, nil
	}
	equal, err := self.Type().Compare(t, self, other, Eq)
	if err != nil || equal == NotImplemented {
		return equal, err
	}
	truth, err := t.Truth(equal)
	return Bool(!truth), err
}

func objectFormat(t *Thread, args []Value) (Value, error) {
	if args[1].Str().s != "" {
		return Value{}, TypeError.Errorf("unsupported format string passed to %s.__format__", args[0].TypeName())
	}
	return TextResult(t.Str(args[0]))
}

func objectDir(t *Thread, args []Value) (Value, error) {
	names := t.NewDict()
	dict, err := t.LookupAttr(args[0], nameDict)
	if err != nil {
		return Value{}, err
	}
	if dict.Dict() != nil {
		names = dict.Dict().Copy(t)
	}
	cls, err := t.LookupAttr(args[0], nameClass)
	if err != nil {
		return Value{}, err
	}
	return t.namesWithClass(names, cls)
}

func objectGetAttribute(t *Thread, args []Value) (Value, error) {
	name, err := AttrName(args[1])
	if err == nil && args[0].Is(ModuleType) {
		_, err = t.Global(t.dictOf(args[0].p), name) // it may have been put off
	}
	if err != nil {
		return Value{}, err
	}
	return GenericGetAttr(t, args[0], name)
}

func objectSetAttr(t *Thread, args []Value) (Value, error) {
	name, err := AttrName(args[1])
	switch {
	case err != nil:
		return Value{}, err
	case args[0].has(isType):
		return Value{}, TypeError.Errorf("can't apply this %s to %s object",
			map[int]string{2: "__delattr__", 3: "__setattr__"}[len(args)], args[0].TypeName())
	}
	return None, GenericSetAttr(t, args[0], name, argument(args, 2))
}

func setClass(t *Thread, self, value Value) error {
	from, to := self.Type(), value.AsType()
	switch {
	case value.Absent():
		return TypeError.Errorf("can't delete __class__ attribute")
	case to == nil:
		return TypeError.Errorf("__class__ must be set to a class, not '%s' object", value.TypeName())
	case (from.class == nil || to.class == nil) && (!from.IsSubtype(ModuleType) || !to.IsSubtype(ModuleType)):
		return TypeError.Errorf("__class__ assignment only supported for mutable types or ModuleType subclasses")
	}
	if err := checkSameLayout("__class__", from, to); err != nil {
		return err
	}
	switch {
	case self.has(isType):
		self.p.shape.typ = to
		t.forgetAttrs()
	case t.DictOf(self) != nil:
		self.p.shape = &to.withDict
	default:
		self.p.shape = &to.root
	}
	if from.Get != nil || from.Set != nil || to.Get != nil || to.Set != nil { // a class may hold it
		t.forgetAttrs()
	}
	if to.Finalize != nil && from.Finalize == nil {
		t.Track(self)
	}
	if cls := self.AsType(); cls != nil {
		cls.updateShortcuts()
	}
	return nil
}

// defineSingleton gives the type of a singleton its repr and its constructor.
func defineSingleton(typ *Type, instance Value, name string, truth func(*Thread, Value) (bool, error)) {
	text := func(t *Thread, _ Value) (Value, error) { return t.Intern(name).Value(), nil }
	typ.Define(&Spec{
		Slots: Slots{Repr: text, Bool: truth},
		Methods: []Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: func(_ *Thread, args []Value) (Value, error) {
				if hasArguments(args) {
					return Value{}, TypeError.Errorf("%s takes no arguments", typ.Name)
				}
				return instance, nil
			}},
			{Sig: "__reduce__(self)", Fn: func(t *Thread, args []Value) (Value, error) {
				if instance.IsNone() {
					return t.NewTuple(typ.Value(), EmptyTuple.Value()), nil
				}
				return text(t, args[0])
			}},
		},
	})
}

func init() {
	ObjectType.Define(&Spec{
		Doc: "The base of every class.",
		Slots: Slots{
			Repr: func(t *Thread, self Value) (Value, error) {
				return t.Sprintf("<%s object at %#x>", self.Type().FullName(), self.ID())
			},
			Str:     func(t *Thread, self Value) (Value, error) { return self.Type().Repr(t, self) },
			Hash:    func(_ *Thread, self Value) (int64, error) { return int64(self.ID() >> 3), nil },
			Compare: objectCompare,
		},
		Methods: []Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: objectNew},
			{Sig: "__init__(self, *args, **kwargs)", Fn: objectInit, Quick: objectInitAlone},
			{Sig: "__getattribute__(self, name, /)", Fn: objectGetAttribute},
			{Sig: "__setattr__(self, name, value, /)", Fn: objectSetAttr},
			{Sig: "__delattr__(self, name, /)", Fn: objectSetAttr},
			{Sig: "__format__(self, format_spec: str, /)", Fn: objectFormat},
			{Sig: "__dir__(self)", Fn: objectDir},
			{Sig: "__reduce__(self)", Fn: func(t *Thread, args []Value) (Value, error) { return t.reduceObject(args[0], 0) }},
			{Sig: "__reduce_ex__(self, protocol: int, /)", Fn: objectReduceEx},
			{Sig: "__getstate__(self)", Fn: func(t *Thread, args []Value) (Value, error) { return t.defaultState(args[0], false) }},
			{Sig: "__sizeof__(self)", Fn: func(t *Thread, args []Value) (Value, error) { return Int(t.sizeOf(args[0])), nil }},
			{Sig: "__subclasshook__(cls, subclass, /)", Fn: func(*Thread, []Value) (Value, error) { return NotImplemented, nil }},
			{Sig: "__init_subclass__(cls, **kwargs)", Fn: func(_ *Thread, args []Value) (Value, error) {
				if hasArguments(args) {
					return Value{}, TypeError.Errorf("%s.__init_subclass__() takes no keyword arguments", args[0].AsType().Qualname())
				}
				return None, nil
			}},
		},
		Getters: []Getter{{
			Name: "__class__", Set: setClass,
			Get: func(_ *Thread, self Value) (Value, error) { return self.Type().Value(), nil },
		}},
	})
	defineSingleton(NoneType, None, "None", func(*Thread, Value) (bool, error) { return false, nil })
	defineSingleton(EllipsisType, Ellipsis, "Ellipsis", nil)
	defineSingleton(NotImplementedType, NotImplemented, "NotImplemented", func(t *Thread, _ Value) (bool, error) {
		return true, t.Warn(DeprecationWarning, "NotImplemented should not be used in a boolean context")
	})
}
