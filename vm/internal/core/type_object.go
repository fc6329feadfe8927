package core

import (
	"slices"
	"strings"
)

// callType is the Call slot of type.
func callType(t *Thread, self Value, args []Value, names []*Str) (Value, error) {
	cls := cast[Type](self.p)
	if len(names) == 0 && cls.isPlainException() {
		return t.exceptionWith(cls, args), nil
	}
	if b := cls.builtin; b != nil {
		if b.once.Do(cls.buildDict); b.constructor.create != nil {
			return b.constructor.call(t, cls, args, names)
		}
	}
	if cls == ObjectType && len(args) == 0 {
		return New[Object](t, cls).Value(), nil
	}
	if cls == TypeType && len(args)-len(names) != 3 {
		switch {
		case len(args)-len(names) != 1:
			return Value{}, TypeError.Errorf("type() takes 1 or 3 arguments")
		case len(names) > 0:
			return Value{}, TypeError.Errorf("type() takes no keyword arguments")
		}
		return args[0].Type().Value(), nil
	}
	if c := cls.class; c != nil && c.plainInit != nil && cls.Flags&isException == 0 {
		instance := t.newInstance(cls)
		result, err := t.runCall(c.plainInit, instance, args, names)
		return initialized(instance, result, err)
	}
	instance, err := t.construct(cls, args, names)
	if err != nil || !instance.Type().extends(cls) {
		return instance, err
	}
	typ := instance.Type()
	init := typ.Lookup(nameInit)
	if init.Absent() || init == objectMethods().init && (typ.builtin != nil || typ == cls) {
		return instance, nil
	}
	result, err := t.callFoundNamed(init, instance, args, names)
	return initialized(instance, result, err)
}

// isPlainException reports whether a call of the class only stores its arguments.
func (typ *Type) isPlainException() bool {
	if typ.Flags&isException == 0 {
		return false
	}
	if typ.class != nil {
		return typ.class.isPlainException
	}
	for len(typ.fields) == 0 && !slices.ContainsFunc(typ.builtin.specs, func(s *Spec) bool { return len(s.Methods) > 0 }) {
		typ = typ.Base
	}
	return typ == BaseException
}

// construct calls a class's __new__.
func (t *Thread) construct(cls *Type, args []Value, names []*Str) (Value, error) {
	constructor := cls.Lookup(nameNew)
	if constructor.Absent() || constructor == objectMethods().constructor && cls.builtinBase() != ObjectType {
		return Value{}, TypeError.Errorf("cannot create '%s' instances", cls.Name)
	}
	constructor, err := t.BindFound(constructor, Value{}, cls)
	if err != nil {
		return Value{}, err
	}
	return t.CallWithSelf(constructor, cls.Value(), args, names)
}

// initialized returns the result of a call of a class, given that of its __init__.
func initialized(instance, result Value, err error) (Value, error) {
	switch {
	case err != nil:
		return Value{}, err
	case !result.IsNone():
		return Value{}, TypeError.Errorf("__init__() should return None, not '%s'", result.TypeName())
	}
	return instance, nil
}

func typeGetAttr(t *Thread, self Value, name *Str) (Value, error) {
	result, err := t.findTypeAttr(cast[Type](self.p), name)
	if result.Absent() && err == nil {
		err = noAttribute(self, name)
	}
	return result, err
}

func (typ *Type) checkMutable(name string) error {
	if typ.class == nil {
		return TypeError.Errorf("cannot set '%s' attribute of immutable type '%s'", name, typ.Name)
	}
	return nil
}

func typeSetAttr(t *Thread, self Value, name *Str, value Value) error {
	cls := cast[Type](self.p)
	if err := cls.checkMutable(name.s); err != nil {
		return err
	}
	if found := self.Type().Lookup(name); found.p != nil && found.Type().Set != nil {
		return found.Type().Set(t, found, self, value)
	}
	return t.setClassAttr(cls, name, value)
}

// setClassAttr changes a class's dict. It deletes the attribute if value is absent.
func (t *Thread) setClassAttr(cls *Type, name *Str, value Value) error {
	if slot := cls.dict.slotOf(name); slot != nil && isPlainValue(*slot) && isPlainValue(value) && !strings.HasPrefix(name.s, "__") {
		*slot = value
		t.classValueChanged(cls, name)
		return nil
	}
	if !value.Absent() {
		t.Charge(dictEntrySize)
		cls.dict.SetStr(name, value)
	} else if cls.dict.DeleteStr(name).Absent() {
		return noAttribute(cls.Value(), name)
	}
	t.classChanged(cls, name)
	if name.s == nameCall.s && cls.Flags&isType != 0 { // its instances are classes, with shortcuts round __call__
		for _, root := range t.subclasses[ObjectType] {
			root.forEachDescendant((*Type).updateShortcuts)
		}
	}
	return nil
}

// typeAttr defines an attribute of classes that a built-in type cannot change.
func typeAttr(name string, canDelete bool, get func(*Thread, *Type) (Value, error), set func(*Thread, *Type, Value) error) Getter {
	return Getter{
		Name: name,
		Get:  func(t *Thread, self Value) (Value, error) { return get(t, cast[Type](self.p)) },
		Set: func(t *Thread, self, value Value) error {
			cls := cast[Type](self.p)
			if err := cls.checkMutable(name); err != nil {
				return err
			}
			if value.Absent() && !canDelete {
				return TypeError.Errorf("cannot delete '%s' attribute of immutable type '%s'", name, cls.Name)
			}
			if set == nil {
				return t.setClassAttr(cls, Intern(name), value)
			}
			return set(t, cls, value)
		},
	}
}

// typeName defines __name__ or __qualname__.
func typeName(name string, builtin func(*Type) string, field func(*class) **Str) Getter {
	return typeAttr(name, false, func(t *Thread, cls *Type) (Value, error) {
		if cls.class == nil {
			return t.Text(builtin(cls)), nil
		}
		return (*field(cls.class)).Value(), nil
	}, func(t *Thread, cls *Type, value Value) error {
		if value.Str() == nil {
			return TypeError.Errorf("can only assign string to %s.%s, not '%s'", cls.Name, name, value.TypeName())
		}
		if err := t.checkClassName(value.Str()); err != nil && name == nameName.s {
			return err
		}
		*field(cls.class) = value.Str()
		cls.Name = cls.class.name.s
		return nil
	})
}

// ownClassAttr returns what a class's own dict holds under a name that type has a descriptor for.
func ownClassAttr(cls *Type, name *Str) (Value, error) {
	if value := cls.Dict().GetStr(name); cls.class != nil && !value.Absent() {
		return value, nil
	}
	return Value{}, noAttribute(cls.Value(), name)
}

func typeAnnotations(t *Thread, cls *Type) (Value, error) {
	if annotations, err := ownClassAttr(cls, nameAnnotations); err == nil {
		return t.BindFound(annotations, Value{}, cls)
	} else if cls.class == nil {
		return Value{}, err
	}
	annotations, err := t.annotate(cls.dict.GetStr(nameAnnotateFunc))
	if err != nil {
		return Value{}, err
	}
	return annotations, t.setClassAttr(cls, nameAnnotations, annotations)
}

func setAbstractMethods(t *Thread, cls *Type, value Value) (err error) {
	isAbstract := false
	if !value.Absent() {
		if isAbstract, err = t.Truth(value); err != nil {
			return err
		}
	}
	if cls.Flags &^= Abstract; isAbstract {
		cls.Flags |= Abstract
	}
	return t.setClassAttr(cls, nameAbstractMethods, value)
}

func setBases(t *Thread, cls *Type, value Value) error {
	tuple := value.Tuple()
	switch {
	case tuple == nil:
		return TypeError.Errorf("can only assign tuple to %s.__bases__, not %s", cls.Name, value.TypeName())
	case len(tuple.Items) == 0:
		return TypeError.Errorf("can only assign non-empty tuple to %s.__bases__, not ()", cls.Name)
	}
	for _, item := range tuple.Items {
		if base := item.AsType(); base == nil {
			return TypeError.Errorf("%s.__bases__ must be tuple of classes, not '%s'", cls.Name, item.TypeName())
		} else if base.IsSubtype(cls) || base.derivesFrom(cls) {
			return TypeError.Errorf("a __bases__ item causes an inheritance cycle")
		}
	}
	bases, best, err := bestBase(tuple.Items)
	if err != nil {
		return err
	}
	if err := checkSameLayout("__bases__", cls.Base, best); err != nil {
		return err
	}
	oldBases, oldBase := cls.Bases, cls.Base
	if err = t.rebase(cls, bases, best); err != nil {
		_ = t.rebase(cls, oldBases, oldBase) // these were consistent before
	}
	return err
}

func (t *Thread) rebase(cls *Type, bases []*Type, best *Type) (err error) {
	for _, base := range cls.Bases {
		t.setSubclasses(base, slices.DeleteFunc(t.subclassesMadeHere(base), func(sub *Type) bool { return sub == cls }))
	}
	for _, base := range bases {
		t.setSubclasses(base, append(t.subclassesMadeHere(base), cls))
	}
	cls.Bases, cls.Base = bases, best
	cls.forEachDescendant(func(typ *Type) {
		if err == nil {
			err = t.computeMRO(typ)
			typ.updateSlots()
		}
	})
	t.forgetAttrs()
	return err
}

// checkSameLayout checks that an instance of one type can pass for one of the other.
func checkSameLayout(attribute string, from, to *Type) error {
	const layoutFlags = HasDict | WeakRefs | hasAttrs
	if from.layout != to.layout || from.builtinBase().solidBase() != to.builtinBase().solidBase() ||
		(from.Flags^to.Flags)&layoutFlags != 0 || !slices.Equal(from.fields, to.fields) {
		return TypeError.Errorf("%s assignment: '%s' object layout differs from '%s'", attribute, to.Name, from.Name)
	}
	return nil
}

// cpythonFlags returns __flags__.
func (typ *Type) cpythonFlags() int {
	const ready, immutable = 1 << 12, 1 << 8
	flags := ready
	if typ.class == nil {
		flags |= immutable
	}
	for flag, bit := range map[Flags]int{
		MatchSequence: 5, MatchMapping: 6, Heap: 9, BaseType: 10, Abstract: 20, MatchSelf: 22, isInt: 24,
		isList: 25, isTuple: 26, isBytes: 27, isStr: 28, isDict: 29, isException: 30, isType: 31,
	} {
		if typ.Flags&flag != 0 {
			flags |= 1 << bit
		}
	}
	return flags
}

func typeGetters() []Getter {
	offset := func(name string, flag Flags, value int) Getter {
		return Field(name, func(_ *Thread, cls *Type) Value {
			if cls.Flags&flag == 0 {
				return Int(0)
			}
			return Int(value)
		})
	}
	return []Getter{
		typeName("__name__", (*Type).ShortName, func(c *class) **Str { return &c.name }),
		typeName("__qualname__", (*Type).Qualname, func(c *class) **Str { return &c.qualname }),
		typeAttr("__module__", false, func(t *Thread, cls *Type) (Value, error) {
			if cls.class == nil {
				return t.Text(cls.ModuleName()), nil
			}
			return ownClassAttr(cls, nameModule)
		}, func(t *Thread, cls *Type, value Value) error {
			_ = t.setClassAttr(cls, Intern("__firstlineno__"), Value{}) // the line, if there is one, is in the old module
			return t.setClassAttr(cls, nameModule, value)
		}),
		typeAttr("__doc__", false, func(t *Thread, cls *Type) (Value, error) {
			if cls.builtin != nil {
				return cls.doc(), nil
			}
			return t.BindFound(cls.dict.GetStr(nameDoc).Or(None), Value{}, cls)
		}, nil),
		typeAttr("__bases__", false, func(t *Thread, cls *Type) (Value, error) { return t.tupleOfTypes(cls.Bases), nil }, setBases),
		typeAttr("__abstractmethods__", true, func(_ *Thread, cls *Type) (Value, error) {
			return ownClassAttr(cls, nameAbstractMethods)
		}, setAbstractMethods),
		typeAttr("__annotations__", true, typeAnnotations, nil),
		typeAttr("__annotate__", false, func(t *Thread, cls *Type) (Value, error) {
			if annotate := cls.Dict().GetStr(nameAnnotateFunc); cls.class != nil && (t.Target.DefersAnnotations || annotate.p != nil) {
				return annotate.Or(None), nil
			}
			return ownClassAttr(cls, nameAnnotate)
		}, func(t *Thread, cls *Type, value Value) error { return t.setClassAttr(cls, nameAnnotateFunc, value) }),
		typeAttr("__type_params__", false, func(_ *Thread, cls *Type) (Value, error) {
			params, _ := ownClassAttr(cls, nameTypeParams)
			return params.Or(EmptyTuple.Value()), nil
		}, nil),
		Field("__base__", func(_ *Thread, cls *Type) Value { return OrNone(cls.Base) }),
		Field("__mro__", func(t *Thread, cls *Type) Value {
			if cls.MRO == nil {
				return None
			}
			return t.tupleOfTypes(cls.MRO)
		}),
		Field("__dict__", classDict),
		Field("__flags__", func(_ *Thread, cls *Type) Value { return Int(cls.cpythonFlags()) }),
		Field("__basicsize__", func(_ *Thread, cls *Type) Value { return Int(cls.size + len(cls.fields)*valueSize) }),
		Field("__text_signature__", (*Thread).constructorSignature),
		offset("__itemsize__", VarSize, valueSize),
		offset("__dictoffset__", HasDict, -1),
		offset("__weakrefoffset__", WeakRefs, -attrsSize),
	}
}

func classDict(t *Thread, cls *Type) Value {
	if cls.builtin != nil { // a proxy can leak its dict to a reflected operator
		return t.Library.NewMappingProxy(t, cls.Dict().Copy(t).Value())
	}
	return t.Library.NewMappingProxy(t, cls.dict.Value())
}

func (typ *Type) doc() Value {
	for _, spec := range typ.builtin.specs {
		if spec.Doc != "" {
			return Intern(spec.Doc).Value()
		}
	}
	return None
}

func typeRepr(t *Thread, self Value) (Value, error) {
	cls := cast[Type](self.p)
	if name := cls.FullName(); strings.HasSuffix(name, "."+cls.Qualname()) {
		return t.Sprintf("<class '%s'>", name)
	}
	return t.Sprintf("<class '%s'>", cls.Name)
}

func typeSubclasses(t *Thread, args []Value) (Value, error) {
	cls := args[0].AsType()
	subclasses := t.subclassesMadeHere(cls)
	if cls.builtin != nil {
		for _, e := range t.Library.Modules { // the list has types of modules that were never imported
			def := e.definition()
			def.once.Do(def.share)
		}
		completing.Lock()
		subclasses = slices.Concat(cls.subclasses, subclasses)
		completing.Unlock()
	}
	return t.listOf(t.tupleOfTypes(subclasses).Tuple().Items), nil
}

// addClassNames adds the names that a class and its bases define to a dict.
func (t *Thread) addClassNames(names *Dict, cls Value) error {
	if err := t.Enter(""); err != nil {
		return err
	}
	defer t.Leave()
	dict, err := t.LookupAttr(cls, nameDict)
	if !dict.Absent() {
		err = names.Update(t, dict)
	}
	if err != nil {
		return err
	}
	bases, err := t.LookupAttr(cls, nameBases)
	if bases.Absent() {
		return err
	}
	return t.ForEach(bases, func(base Value) error { return t.addClassNames(names, base) })
}

func (t *Thread) namesWithClass(names *Dict, cls Value) (Value, error) {
	if !cls.Absent() {
		if err := t.addClassNames(names, cls); err != nil {
			return Value{}, err
		}
	}
	keys, err := t.Collect(names.Value())
	return t.NewList(keys).Value(), err
}

func typeInit(_ *Thread, args []Value) (Value, error) {
	switch given := len(args[2:]); {
	case given == 1 && !args[1].Absent():
		return Value{}, TypeError.Errorf("type.__init__() takes no keyword arguments")
	case given != 1 && given != 3:
		return Value{}, TypeError.Errorf("type.__init__() takes 1 or 3 arguments")
	}
	return None, nil
}

func init() {
	TypeType.Define(&Spec{
		Doc:   "type(object) is the type of an object; type(name, bases, dict) makes a class.",
		Slots: Slots{Call: callType, GetAttr: typeGetAttr, SetAttr: typeSetAttr, Repr: typeRepr},
		Methods: []Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: typeNew},
			{Sig: "__init__(self, *args, **kwargs)", Fn: typeInit},
			{Sig: "__prepare__(cls, *args, **kwargs)", Fn: func(t *Thread, _ []Value) (Value, error) { return t.NewDict().Value(), nil }},
			{Sig: "__subclasses__(self)", Fn: typeSubclasses},
			{Sig: "__dir__(self)", Fn: func(t *Thread, args []Value) (Value, error) { return t.namesWithClass(t.NewDict(), args[0]) }},
			{Sig: "__instancecheck__(self, instance, /)", Fn: func(t *Thread, args []Value) (Value, error) {
				return BoolResult(t.isDirectInstance(args[1], args[0]))
			}},
			{Sig: "__subclasscheck__(self, subclass, /)", Fn: func(t *Thread, args []Value) (Value, error) {
				return BoolResult(t.isDirectSubclass(args[1], args[0]))
			}},
			{Sig: "mro(self)", Fn: func(t *Thread, args []Value) (Value, error) {
				mro, err := t.linearize(args[0].AsType())
				return t.listOf(t.tupleOfTypes(mro).Tuple().Items), err
			}},
		},
		Getters: typeGetters(),
	})
}
