package core

import "slices"

// IsInstance returns isinstance(v, classes).
func (t *Thread) IsInstance(v, classes Value) (bool, error) {
	switch actual := v.Type(); {
	case classes.p == &actual.Object:
		return true, nil
	case classes.Type() == TypeType && actual.isHonest():
		return actual.IsSubtype(cast[Type](classes.p)), nil
	case classes.Type() == TypeType:
		return t.isDirectInstance(v, classes)
	case classes.p.shape == &TupleType.root && actual.isHonest():
		if found, ok := actual.isSubtypeOfAny(classes.p.items()); ok {
			return found, nil
		}
	}
	return t.askClasses(v, classes, nameInstanceCheck, (*Thread).IsInstance, (*Thread).isDirectInstance)
}

// isHonest reports whether the __class__ of an instance is sure to be its type.
func (typ *Type) isHonest() bool {
	return typ.GetAttr == nil && (typ.class == nil || !typ.class.claimsClass)
}

// isSubtypeOfAny fails if there are many classes, or at one whose metaclass may have a say.
func (typ *Type) isSubtypeOfAny(classes []Value) (found, ok bool) {
	const few = 16
	for i, cls := range classes {
		if cls.Type() != TypeType || i == few {
			return false, false
		}
		if typ.IsSubtype(cast[Type](cls.p)) {
			return true, true
		}
	}
	return false, true
}

// IsSubclass returns issubclass(cls, classes).
func (t *Thread) IsSubclass(cls, classes Value) (bool, error) {
	if classes.Type() == TypeType {
		return t.isDirectSubclass(cls, classes)
	}
	return t.askClasses(cls, classes, nameSubclassCheck, (*Thread).IsSubclass, (*Thread).isDirectSubclass)
}

type classCheck func(t *Thread, v, classes Value) (bool, error)

// askClasses applies each to the items of a tuple. Anything else is asked by its
// method hook, or else by direct.
func (t *Thread) askClasses(v, classes Value, hook *Str, each, direct classCheck) (bool, error) {
	where := " in __subclasscheck__"
	if hook == nameInstanceCheck {
		where = " in __instancecheck__"
	}
	if err := t.Enter(where); err != nil {
		return false, err
	}
	defer t.Leave()
	if tuple := classes.Tuple(); tuple != nil {
		for _, cls := range tuple.Items {
			if found, err := each(t, v, cls); found || err != nil {
				return found, err
			}
		}
		return false, t.Step()
	}
	method := classes.Type().Lookup(hook)
	if method.Absent() {
		return direct(t, v, classes)
	}
	result, err := t.CallFound(method, classes, v)
	if err != nil {
		return false, err
	}
	return t.Truth(result)
}

func (t *Thread) isDirectInstance(v, cls Value) (bool, error) {
	typ, actual := cls.AsType(), v.Type()
	switch {
	case typ == nil:
		if err := t.checkIsClass(cls, "isinstance() arg 2 must be a type, a tuple of types, or a union"); err != nil {
			return false, err
		}
	case actual.IsSubtype(typ):
		return true, nil
	case actual.isHonest():
		return false, nil
	}
	claimed, err := t.LookupAttr(v, nameClass)
	switch {
	case claimed.Absent():
		return false, err
	case typ != nil:
		return claimed.AsType() != nil && claimed.AsType().IsSubtype(typ), nil
	}
	return t.hasBase(claimed, cls)
}

func (t *Thread) isDirectSubclass(derived, cls Value) (bool, error) {
	if a, b := derived.AsType(), cls.AsType(); a != nil && b != nil {
		return a.IsSubtype(b), nil
	}
	if err := t.checkIsClass(derived, "issubclass() arg 1 must be a class"); err != nil {
		return false, err
	}
	if err := t.checkIsClass(cls, "issubclass() arg 2 must be a class, a tuple of classes, or a union"); err != nil {
		return false, err
	}
	return t.hasBase(derived, cls)
}

// checkIsClass accepts whatever has a tuple for __bases__.
func (t *Thread) checkIsClass(v Value, message string) error {
	bases, err := t.LookupAttr(v, nameBases)
	if err == nil && bases.Tuple() == nil {
		err = TypeError.Errorf("%s", message)
	}
	return err
}

func (t *Thread) hasBase(derived, cls Value) (found bool, err error) {
	if derived == cls {
		return true, nil
	}
	if err := t.Enter(" in __issubclass__"); err != nil {
		return false, err
	}
	defer t.Leave()
	bases, err := t.LookupAttr(derived, nameBases)
	if bases.Tuple() == nil {
		return false, err
	}
	found = slices.ContainsFunc(bases.Tuple().Items, func(base Value) bool {
		found, err = t.hasBase(base, cls)
		return found || err != nil
	})
	return found && err == nil, err
}
