package core

import (
	"slices"
	"strings"
)

// computeMRO sets the MRO, by the metaclass's mro method if it has its own.
func (t *Thread) computeMRO(cls *Type) (err error) {
	defer cls.resolved.Clear()
	defer clear(cls.class.recent[:])
	method := t.Intern("mro")
	if cls.Type().Inherits(TypeType, method) {
		mro, err := t.linearize(cls)
		if err == nil {
			cls.MRO = mro
		}
		return err
	}
	result, err := t.callSpecial(cls.Value(), method)
	if err != nil {
		return err
	}
	var mro []*Type
	err = t.ForEach(result, func(item Value) error {
		switch typ := item.AsType(); {
		case typ == nil:
			return TypeError.Errorf("mro() returned a non-class ('%s')", item.TypeName())
		case !cls.derivesFrom(typ.solidBase()):
			return TypeError.Errorf("mro() returned base with unsuitable layout ('%s')", typ.Name)
		}
		mro = append(mro, item.AsType())
		return nil
	})
	switch {
	case err != nil:
		return err
	case len(mro) == 0:
		return TypeError.Errorf("type MRO must not be empty")
	}
	cls.MRO = mro
	return nil
}

// linearize returns the C3 linearization of a class.
func (t *Thread) linearize(cls *Type) ([]*Type, error) {
	if len(cls.Bases) == 1 {
		t.Charge(8 * len(cls.Bases[0].MRO))
		return append([]*Type{cls}, cls.Bases[0].MRO...), nil
	}
	var lists [][]*Type
	inTails := map[*Type]int{} // how many of the lists have each class behind their head
	for _, base := range cls.Bases {
		if inTails[base]++; inTails[base] > 1 {
			return nil, TypeError.Errorf("duplicate base class %s", base.ShortName())
		}
		lists = append(lists, base.MRO)
	}
	clear(inTails)
	lists = append(lists, cls.Bases)
	for _, list := range lists {
		for _, typ := range list[min(1, len(list)):] {
			inTails[typ]++
		}
		if err := t.Steps(len(list)); err != nil {
			return nil, err
		}
	}
	mro := []*Type{cls}
	for {
		if lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 }); len(lists) == 0 {
			return mro, nil
		}
		if err := t.Steps(len(lists)); err != nil {
			return nil, err
		}
		i := slices.IndexFunc(lists, func(candidate []*Type) bool { return inTails[candidate[0]] == 0 })
		if i < 0 {
			var heads []string
			for _, list := range lists {
				if name := list[0].ShortName(); !slices.Contains(heads, name) {
					heads = append(heads, name)
				}
			}
			return nil, TypeError.Errorf("Cannot create a consistent method resolution order (MRO) for bases %s", strings.Join(heads, ", "))
		}
		next := lists[i][0]
		mro = append(mro, next)
		for j, list := range lists {
			if list[0] != next {
				continue
			}
			if lists[j] = list[1:]; len(list) > 1 {
				inTails[list[1]]--
			}
		}
	}
}

// subclassesMadeHere returns the direct subclasses that belong to this interpreter.
func (in *Interp) subclassesMadeHere(typ *Type) []*Type {
	if typ.builtin != nil {
		return in.subclasses[typ]
	}
	return typ.subclasses
}

func (in *Interp) setSubclasses(typ *Type, subclasses []*Type) {
	if typ.builtin != nil {
		in.subclasses[typ] = subclasses
	} else {
		typ.subclasses = subclasses
	}
}

// updateSlots sets all of a class's slots. With one base, only those for which
// the class has a method can differ from that base's.
func (typ *Type) updateSlots() {
	table := specialMethods()
	if len(typ.MRO) == len(typ.Base.MRO)+1 && len(typ.Bases) == 1 {
		typ.Slots = typ.Base.Slots
		for key := range typ.dict.All() {
			if name := key.Str(); name != nil && strings.HasPrefix(name.s, "__") {
				for _, s := range table.byName[name.s] {
					typ.updateSlot(s)
				}
			}
		}
	} else {
		for _, s := range table.all {
			typ.updateSlot(s)
		}
	}
	typ.updateShortcuts()
}

func (typ *Type) updateShortcuts() {
	c, base := typ.class, typ.builtinBase()
	c.getAttrHook, c.plainInit, c.isBare = typ.Lookup(nameGetAttr), nil, false
	for op, name := range specialMethods().operators {
		if c.operators[op] = nil; typ.Binary[op] != nil {
			c.operators[op] = typ.Lookup(name).function()
		}
	}
	c.getItem = typ.Lookup(nameGetItem).function()
	c.keepsSetItem = base.SetItem != nil && typ.Inherits(base, nameSetItem)
	c.claimsClass = !typ.Inherits(ObjectType, nameClass)
	c.keepsIter, c.keepsEq, c.keepsHash = typ.Inherits(base, nameIter), typ.Inherits(base, nameEq), typ.Inherits(base, nameHash)
	c.isOnlyItself = base == ObjectType && c.keepsEq && typ.Inherits(ObjectType, nameNe)
	isPlain := typ.Inherits(base, nameNew) && (base == ObjectType && typ.Flags&Abstract == 0 || base.builtin.constructor.isPlain) ||
		typ.Flags&isException != 0 && typ.Inherits(BaseException, nameNew) && base.Inherits(BaseException, nameNew)
	if isPlain && typ.Type().Inherits(TypeType, nameCall) {
		c.plainInit, c.isBare = typ.Lookup(nameInit).function(), base == ObjectType && typ.Inherits(ObjectType, nameInit)
	}
	keepsBoth := typ.Inherits(base, nameNew) && typ.Inherits(base, nameInit)
	c.isPlainException = typ.Flags&isException != 0 && len(base.fields) == 0 &&
		typ.Inherits(BaseException, nameNew) && typ.Inherits(BaseException, nameInit)
	if c.constructor = nil; keepsBoth && base.builtin.constructor.create != nil && typ.Type().Inherits(TypeType, nameCall) {
		c.constructor = &base.builtin.constructor
	}
	if base.Repeat == nil { // its __mul__ is only that of a number
		typ.Repeat = nil
	}
	// A metaclass's mro method can leave out object, whose slots must never be nil.
	if typ.Repr == nil || typ.Str == nil || typ.Hash == nil || typ.Compare == nil {
		typ.Repr, typ.Str, typ.Hash, typ.Compare = base.Repr, base.Str, base.Hash, base.Compare
	}
}

// classChanged brings a class and its subclasses up to date with a change to one attribute.
func (t *Thread) classChanged(cls *Type, name *Str) {
	isSpecial := strings.HasPrefix(name.s, "__")
	cls.forEachDescendant(func(typ *Type) {
		typ.resolved.DeleteStr(name)
		clear(typ.class.recent[:])
		if isSpecial {
			for _, s := range specialMethods().byName[name.s] {
				typ.updateSlot(s)
			}
			typ.updateShortcuts()
		}
	})
	switch name.s {
	case "__getattribute__", "__getattr__", "__setattr__", "__delattr__", "__get__", "__set__", "__delete__":
		t.forgetAttrs()
	default:
		t.forgetAttr(name.s)
	}
}

// classValueChanged is classChanged where one value that is no descriptor has
// replaced another, as in "Class.count += 1". That leaves the inline caches valid.
func (t *Thread) classValueChanged(cls *Type, name *Str) {
	cls.forEachDescendant(func(typ *Type) {
		if i := typ.resolved.findStr(name); i >= 0 {
			typ.resolved.entries[i].Value = typ.search(name)
		}
		typ.class.recent[name.hash%recentLookups].name = nil
	})
	t.refreshAttr(name.s)
}

// forEachDescendant visits a class and, once each, the classes that derive from it.
func (typ *Type) forEachDescendant(visit func(*Type)) {
	if len(typ.subclasses) == 0 {
		visit(typ)
		return
	}
	const few = 16
	all := append(make([]*Type, 0, few), typ)
	var seen map[*Type]bool // of those that there can be several ways to
	for i := 0; i < len(all); i++ {
		for _, sub := range all[i].subclasses {
			if len(sub.Bases) > 1 {
				if seen[sub] {
					continue
				}
				if seen == nil {
					seen = map[*Type]bool{}
				}
				seen[sub] = true
			}
			all = append(all, sub)
		}
	}
	if seen != nil { // A class has a longer MRO than its bases, so this puts it after them.
		slices.SortStableFunc(all[1:], func(a, b *Type) int { return len(a.MRO) - len(b.MRO) })
	}
	for _, descendant := range all {
		visit(descendant)
	}
}

// SetMatchKind makes sequence patterns or mapping patterns match a class and its
// subclasses, as registering it with an abstract base class does.
func (typ *Type) SetMatchKind(kind Flags) {
	if typ.class != nil {
		typ.forEachDescendant(func(cls *Type) {
			cls.Flags = cls.Flags&^(MatchSequence|MatchMapping) | kind&(MatchSequence|MatchMapping)
		})
	}
}

// Inherits reports whether the type gets the attribute name from base, unchanged.
func (typ *Type) Inherits(base *Type, name *Str) bool {
	return typ == base || typ.Lookup(name) == base.Lookup(name)
}

// keepsIter reports whether the type is built in, or leaves __iter__ to the one that it derives from.
func (typ *Type) keepsIter() bool { return typ.class == nil || typ.class.keepsIter }
