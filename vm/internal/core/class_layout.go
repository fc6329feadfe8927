package core

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/text"
)

// solidBase returns the nearest base that has changed the layout of the instances.
func (typ *Type) solidBase() *Type {
	for typ.Base != nil && typ.layout == typ.Base.layout && len(typ.fields) == len(typ.Base.fields) &&
		(typ.class != nil || typ.Base != ObjectType) {
		typ = typ.Base
	}
	return typ
}

// derivesFrom is IsSubtype along the chain of Base, which decides the layout.
func (typ *Type) derivesFrom(base *Type) bool {
	for typ != nil && typ != base {
		typ = typ.Base
	}
	return typ != nil
}

// bestBase returns the bases as types, and the one whose layout suits them all.
func bestBase(bases []Value) (types []*Type, best *Type, err error) {
	for _, v := range bases {
		base := v.AsType()
		switch {
		case base == nil:
			return nil, nil, TypeError.Errorf("bases must be types")
		case base.Flags&BaseType == 0:
			return nil, nil, TypeError.Errorf("type '%s' is not an acceptable base type", base.Name)
		case base.MRO == nil:
			return nil, nil, TypeError.Errorf("Cannot extend an incomplete type '%s'", base.Name)
		case best == nil:
			best = base
		case best.derivesFrom(base.solidBase()):
		case base.derivesFrom(best.solidBase()):
			best = base
		default:
			return nil, nil, TypeError.Errorf("multiple bases have instance lay-out conflict")
		}
		types = append(types, base)
	}
	return types, best, nil
}

// layOutInstances applies __slots__, or its absence.
func (t *Thread) layOutInstances(cls *Type) error {
	base, wanted := cls.Base, HasDict|WeakRefs
	if slots := cls.dict.GetStr(nameSlots); !slots.Absent() {
		var err error
		if wanted, err = t.addSlots(cls, slots); err != nil {
			return err
		}
	}
	if base.Flags&VarSize != 0 {
		wanted &^= WeakRefs
	}
	for _, b := range cls.Bases {
		wanted |= b.Flags & (HasDict | WeakRefs)
	}
	if base.Flags&isType != 0 {
		return nil // a class keeps its attributes in its own way
	}
	if cls.Flags |= wanted; cls.Flags&HasDict != 0 || len(cls.fields) > 0 {
		cls.Flags |= hasAttrs
	}
	cls.class.room = len(cls.fields)
	cls.addMembers(cls.dict)
	added := cls.Flags &^ base.Flags
	if added&HasDict != 0 {
		getter := dictGetter()
		getter.Doc = "dictionary for instance variables"
		cls.dict.setDefault(nameDict, newGetSet(cls, getter))
	}
	if added&WeakRefs != 0 {
		cls.dict.setDefault(nameWeakref, newGetSet(cls, &weakrefGetter))
	}
	return nil
}

// addSlots adds the fields that slots names, and returns what else it asks for.
func (t *Thread) addSlots(cls *Type, slots Value) (wanted Flags, err error) {
	items := []Value{slots}
	if slots.Str() == nil {
		if items, err = t.Collect(slots); err != nil {
			return 0, err
		}
	}
	if len(items) > 0 && cls.Base.Flags&VarSize != 0 {
		return 0, TypeError.Errorf("nonempty __slots__ not supported for subtype of '%s'", cls.Base.Name)
	}
	var fields []string
	for _, item := range items {
		switch name := item.Str(); {
		case name == nil:
			return 0, TypeError.Errorf("__slots__ items must be strings, not '%s'", item.TypeName())
		case !isIdentifier(name.s):
			return 0, TypeError.Errorf("__slots__ must be identifiers")
		case name.s == nameDict.s && (wanted|cls.Flags)&HasDict != 0:
			return 0, TypeError.Errorf("__dict__ slot disallowed: we already got one")
		case name.s == nameWeakref.s && (wanted|cls.Flags)&WeakRefs != 0:
			return 0, TypeError.Errorf("__weakref__ slot disallowed: we already got one")
		case name.s == nameDict.s:
			wanted |= HasDict
		case name.s == nameWeakref.s:
			wanted |= WeakRefs
		default:
			field := mangle(cls.Name, name.s)
			if !cls.dict.GetStr(makeStr(field)).Absent() && field != nameQualname.s && field != nameClassCell.s && field != nameClassDictCell.s {
				return 0, ValueError.Errorf("'%s' in __slots__ conflicts with class variable", field)
			}
			fields = append(fields, field)
		}
	}
	slices.Sort(fields)
	cls.fields = slices.Concat(cls.fields, fields)
	return wanted, nil
}

func isIdentifier(s string) bool {
	for i, r := range text.Runes(s) {
		if class := text.IdentifierContinue; r != '_' && (i == 0 && !UCD.Is(r, text.IdentifierStart) || !UCD.Is(r, class)) {
			return false
		}
	}
	return s != ""
}

func mangle(class, name string) string {
	class = strings.TrimLeft(class, "_")
	if class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") {
		return name
	}
	return "_" + class + name
}

// exceptionWith is BaseException.__new__.
func (t *Thread) exceptionWith(cls *Type, args []Value) Value {
	var exc *Exception
	if cls.layout != BaseException.layout || cls.Finalize != nil {
		exc = New[Exception](t, cls)
	} else {
		room := len(cls.fields)
		if cls.class != nil {
			room = cls.class.room
		}
		t.Charge(cls.size + attrsSize + room*valueSize)
		m, values := t.batches.exceptions.take(&t.batches, room)
		exc, m.object.shape, m.attrs.values = &m.object, &cls.root, values
	}
	exc.Args = cast[Tuple](t.NewTuple(args...).p)
	return exc.Value()
}

// newInstance makes an instance of a class whose built-in base is object, with
// room for its attributes in the same allocation.
func (t *Thread) newInstance(cls *Type) Value {
	if cls.Flags&hasAttrs == 0 || cls.Finalize != nil || cls.size != sizeOf[Object]() {
		return New[Object](t, cls).Value()
	}
	room := max(cls.class.room, 1)
	t.Charge(sizeOf[withAttrs[Object]]() + room*valueSize)
	o, values := t.batches.instances.take(&t.batches, room)
	o.object.shape, o.attrs.values = &cls.root, values
	return o.object.Value()
}
