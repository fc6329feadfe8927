package core

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/text"
)

// class is what a type has if Python code has made it.
type class struct {
	name, qualname *Str
	shapes         int // how many its instances have had
	room           int // the most values that an instance has needed
	// plainInit is __init__, if a call of the class only makes an object or an exception, and runs that.
	plainInit   *Function
	getAttrHook Value                   // __getattr__
	operators   [NumBinaryOps]*Function // __add__ and the like, where they are Python functions
	claimsClass bool                    // it overrides __class__
}

// NewClass makes a class as a class statement would. attrs may be nil.
func (t *Thread) NewClass(name, module string, bases []*Type, attrs *Dict) (*Type, error) {
	if attrs == nil {
		attrs = t.NewDict()
	}
	attrs.SetStr(nameModule, t.Text(module))
	cls, err := t.Call(TypeType.Value(), t.Text(name), t.tupleOfTypes(bases), attrs.Value())
	return cls.AsType(), err
}

func (t *Thread) tupleOfTypes(types []*Type) Value {
	tuple := t.MakeTuple(len(types))
	for i, typ := range types {
		tuple.Items[i] = typ.Value()
	}
	return tuple.Value()
}

// buildClass is __build_class__(func, name, /, *bases, **keywords).
func buildClass(t *Thread, args []Value) (Value, error) {
	body, name, keywords, original := args[0].function(), args[1], args[2].Dict(), t.NewTuple(args[3:]...)
	switch {
	case body == nil:
		return Value{}, TypeError.Errorf("__build_class__: func must be a function")
	case name.Str() == nil:
		return Value{}, TypeError.Errorf("__build_class__: name is not a string")
	}
	bases, err := t.ResolveBases(original)
	if err != nil {
		return Value{}, err
	}
	meta, namespace, err := t.PrepareClass(name, bases, keywords)
	if err != nil {
		return Value{}, err
	}
	t.Keep(namespace)
	defer t.Release()
	cell, err := t.runIn(body, namespace)
	if err == nil && bases != original {
		err = t.assignItem(namespace, nameOrigBases.Value(), original)
	}
	if err != nil {
		return Value{}, err
	}
	cls, err := t.CallDict(meta, []Value{name, bases, namespace}, keywords)
	if err != nil || cls.AsType() == nil || As[Cell](cell) == nil {
		return cls, err
	}
	switch held := As[Cell](cell).Contents; {
	case held.Absent():
		err = t.Errorf(RuntimeError, "__class__ not set defining %s as %s. Was __classcell__ propagated to type.__new__?", name, cls)
	case held != cls:
		err = t.Errorf(TypeError, "__class__ set to %s defining %s as %s", held, name, cls)
	}
	return cls, err
}

// ResolveBases applies __mro_entries__. It returns bases itself if no base has that.
func (t *Thread) ResolveBases(bases Value) (Value, error) {
	var resolved []Value
	changed := false
	for _, base := range bases.Tuple().Items {
		var method Value
		var err error
		if base.AsType() == nil {
			if method, err = t.LookupAttr(base, nameMROEntries); err != nil {
				return Value{}, err
			}
		}
		if method.Absent() {
			resolved = append(resolved, base)
			continue
		}
		entries, err := t.Call(method, bases)
		if err != nil {
			return Value{}, err
		}
		if entries.Tuple() == nil {
			return Value{}, TypeError.Errorf("__mro_entries__ must return a tuple")
		}
		resolved, changed = append(resolved, entries.Tuple().Items...), true
	}
	if changed {
		return t.TakeTuple(resolved), nil
	}
	return bases, nil
}

// PrepareClass takes the metaclass out of keywords, and asks it for a namespace.
func (t *Thread) PrepareClass(name, bases Value, keywords *Dict) (meta, namespace Value, err error) {
	items := bases.Tuple().Items
	if meta = TypeType.Value(); len(items) > 0 {
		meta = items[0].Type().Value()
	}
	if keywords != nil {
		meta = keywords.DeleteStr(t.Intern("metaclass")).Or(meta)
	}
	metaName := "<metaclass>"
	if typ := meta.AsType(); typ != nil {
		if typ, err = MostDerivedMetaclass(typ, items); err != nil {
			return Value{}, Value{}, err
		}
		meta, metaName = typ.Value(), typ.Name
	}
	prepare, err := t.LookupAttr(meta, namePrepare)
	if prepare.Absent() {
		return meta, t.NewDict().Value(), err
	}
	namespace, err = t.CallDict(prepare, []Value{name, bases}, keywords)
	if err == nil && namespace.Type().GetItem == nil {
		err = TypeError.Errorf("%s.__prepare__() must return a mapping, not %s", metaName, namespace.TypeName())
	}
	return meta, namespace, err
}

// MostDerivedMetaclass returns the one of winner and the types of the bases that derives from all the others.
func MostDerivedMetaclass(winner *Type, bases []Value) (*Type, error) {
	for _, base := range bases {
		switch meta := base.Type(); {
		case winner.IsSubtype(meta):
		case meta.IsSubtype(winner):
			winner = meta
		default:
			return nil, TypeError.Errorf("metaclass conflict: the metaclass of a derived class must be " +
				"a (non-strict) subclass of the metaclasses of all its bases")
		}
	}
	return winner, nil
}

// typeNew is type.__new__(meta, *args, **keywords).
func typeNew(t *Thread, args []Value) (Value, error) {
	meta, keywords, args := args[0].AsType(), args[1].Dict(), args[2:]
	if len(args) != 3 {
		return Value{}, TypeError.Errorf("type.__new__() takes exactly 3 arguments (%d given)", len(args))
	}
	for i, want := range []*Type{StrType, TupleType, DictType} {
		if !args[i].Is(want) {
			return Value{}, TypeError.Errorf("type.__new__() argument %d must be %s, not %s", i+1, want.Name, args[i].TypeName())
		}
	}
	bases := args[1].Tuple().Items
	for _, base := range bases {
		if base.AsType() == nil && !base.Type().Lookup(nameMROEntries).Absent() {
			return Value{}, TypeError.Errorf("type() doesn't support MRO entry resolution; use types.new_class()")
		}
	}
	winner, err := MostDerivedMetaclass(meta, bases)
	if err != nil {
		return Value{}, err
	}
	if winner != meta && !winner.Inherits(TypeType, nameNew) {
		constructor, err := t.GetAttr(winner.Value(), nameNew)
		if err != nil {
			return Value{}, err
		}
		return t.CallDict(constructor, slices.Concat([]Value{winner.Value()}, args), keywords)
	}
	cls, err := t.newClass(winner, args[0].Str(), bases, args[2].Dict().Copy(t))
	if err != nil {
		return Value{}, err
	}
	t.Keep(cls.Value())
	defer t.Release()
	if err := t.setNames(cls); err != nil {
		return Value{}, err
	}
	initSubclass, err := t.superAttr(cls, cls.Value(), cls, nameInitSubclass)
	if !initSubclass.Absent() {
		_, err = t.CallDict(initSubclass, nil, keywords)
	}
	return cls.Value(), err
}

func (t *Thread) newClass(meta *Type, name *Str, bases []Value, dict *Dict) (*Type, error) {
	if len(bases) == 0 {
		bases = []Value{ObjectType.Value()}
	}
	types, base, err := bestBase(bases)
	if err != nil {
		return nil, err
	}
	if err := checkClassName(name); err != nil {
		return nil, err
	}
	cls := New[Type](t, meta)
	cls.setUpShapes()
	cls.Name, cls.Base, cls.Bases, cls.dict, cls.resolved = name.s, base, types, dict, newDict()
	cls.class = &class{name: name, qualname: name}
	cls.Flags = base.Flags&inheritedFlags | BaseType | Heap
	cls.layout, cls.size, cls.allocate, cls.fields, cls.Slots = base.layout, base.size, base.allocate, base.fields, base.Slots
	if err := t.layOutInstances(cls); err != nil {
		return nil, err
	}
	if err := t.completeDict(cls); err != nil {
		return nil, err
	}
	if err := t.computeMRO(cls); err != nil {
		return nil, err
	}
	for _, ancestor := range cls.MRO[1:] {
		if matching := ancestor.Flags & (MatchSequence | MatchMapping); matching != 0 {
			cls.Flags = cls.Flags&^(MatchSequence|MatchMapping) | matching
			break
		}
	}
	for _, b := range types {
		t.setSubclasses(b, append(t.subclassesMadeHere(b), cls))
	}
	cls.updateSlots()
	return cls, nil
}

func checkClassName(name *Str) error {
	if strings.IndexByte(name.s, 0) >= 0 {
		return ValueError.Errorf("type name must not contain null characters")
	}
	return nil
}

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
		cls.dict.setDefault(nameDict, newGetSet(cls, dictGetter()))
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

// completeDict turns a class body's namespace into the class's dict.
func (t *Thread) completeDict(cls *Type) error {
	dict := cls.dict
	if fn := t.frame.fn; fn != nil {
		if module := fn.scope.globals.GetStr(nameName); !module.Absent() {
			dict.setDefault(nameModule, module)
		}
	}
	if qualname := dict.DeleteStr(nameQualname); !qualname.Absent() {
		if cls.class.qualname = qualname.Str(); qualname.Str() == nil {
			return TypeError.Errorf("type __qualname__ must be a str, not %s", qualname.TypeName())
		}
	}
	for name, kind := range map[*Str]*Type{nameNew: StaticMethodType, nameInitSubclass: ClassMethodType, nameClassGetItem: ClassMethodType} {
		if fn := dict.GetStr(name); fn.function() != nil {
			wrapper := New[wrappedFunction](t, kind)
			wrapper.function = fn
			dict.SetStr(name, wrapper.Value())
		}
	}
	dict.setDefault(nameDoc, None)
	if !dict.GetStr(nameEq).Absent() {
		dict.setDefault(nameHash, None)
	}
	for i, name := range []*Str{nameClassCell, nameClassDictCell} {
		value := dict.DeleteStr(name)
		if cell := As[Cell](value); cell != nil {
			cell.Contents = []Value{cls.Value(), dict.Value()}[i]
		} else if !value.Absent() {
			return t.Errorf(TypeError, "%s must be a nonlocal cell, not %s", name, value.Type().Value())
		}
	}
	return nil
}

func (t *Thread) setNames(cls *Type) error {
	for key, value := range cls.dict.clone().All() {
		setName, err := t.LookupSpecial(value, nameSetName)
		if !setName.Absent() {
			_, err = t.Call(setName, cls.Value(), key)
			if exc := AsException(err); exc != nil {
				note, _ := t.Sprintf("Error calling __set_name__ on '%s' instance %s in '%s'", value.TypeName(), key, cls.Name)
				_, _ = t.CallMethod(exc.Value(), t.Intern("add_note"), note.Or(None)) // the first error is the one to report
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// computeMRO sets the MRO, by the metaclass's mro method if it has its own.
func (t *Thread) computeMRO(cls *Type) (err error) {
	defer cls.resolved.Clear()
	method := t.Intern("mro")
	if cls.Type().Inherits(TypeType, method) {
		mro, err := linearize(cls)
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
func linearize(cls *Type) ([]*Type, error) {
	var lists [][]*Type
	for i, base := range cls.Bases {
		if slices.Contains(cls.Bases[:i], base) {
			return nil, TypeError.Errorf("duplicate base class %s", base.ShortName())
		}
		lists = append(lists, base.MRO)
	}
	lists = append(lists, cls.Bases)
	mro := []*Type{cls}
	for {
		if lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 }); len(lists) == 0 {
			return mro, nil
		}
		i := slices.IndexFunc(lists, func(candidate []*Type) bool {
			return !slices.ContainsFunc(lists, func(list []*Type) bool { return slices.Contains(list[1:], candidate[0]) })
		})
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
			if list[0] == next {
				lists[j] = list[1:]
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
	c.getAttrHook, c.plainInit = typ.Lookup(nameGetAttr), nil
	for op, name := range specialMethods().operators {
		if c.operators[op] = nil; typ.Binary[op] != nil {
			c.operators[op] = typ.Lookup(name).function()
		}
	}
	c.claimsClass = !typ.Inherits(ObjectType, nameClass)
	isPlain := base == ObjectType && typ.Flags&Abstract == 0 && typ.Inherits(ObjectType, nameNew) ||
		typ.Flags&isException != 0 && typ.Inherits(BaseException, nameNew) && base.Inherits(BaseException, nameNew)
	if isPlain && typ.Type().Inherits(TypeType, nameCall) {
		c.plainInit = typ.Lookup(nameInit).function()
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
		if isSpecial {
			for _, s := range specialMethods().byName[name.s] {
				typ.updateSlot(s)
			}
			typ.updateShortcuts()
		}
	})
	switch name.s {
	case "__getattribute__", "__setattr__", "__delattr__", "__get__", "__set__", "__delete__":
		t.forgetAttrs()
	default:
		t.forgetAttr(name.s)
	}
}

// forEachDescendant visits a class and, once each, the classes that derive from it.
func (typ *Type) forEachDescendant(visit func(*Type)) {
	if len(typ.subclasses) == 0 {
		visit(typ)
		return
	}
	all, seen := []*Type{typ}, map[*Type]bool{}
	for i := 0; i < len(all); i++ {
		for _, sub := range all[i].subclasses {
			if !seen[sub] {
				all, seen[sub] = append(all, sub), true
			}
		}
	}
	// A class has a longer MRO than its bases, so this puts it after them.
	slices.SortStableFunc(all[1:], func(a, b *Type) int { return len(a.MRO) - len(b.MRO) })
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

// exceptionWith is BaseException.__new__.
func (t *Thread) exceptionWith(cls *Type, args []Value) Value {
	if cls.class == nil || cls.layout != BaseException.layout || cls.class.room > 2 || cls.Finalize != nil {
		exc := New[Exception](t, cls)
		exc.Args = t.NewTuple(args...).Tuple()
		return exc.Value()
	}
	t.Charge(cls.size + attrsSize + 2*valueSize)
	m := new(inline[withAttrs[Exception], [2]Value])
	exc := &m.object.object
	exc.shape, exc.Args, m.object.attrs.values = &cls.root, t.NewTuple(args...).Tuple(), m.values[:]
	return exc.Value()
}

// newInstance makes an instance of a class whose built-in base is object, with
// room for its attributes in the same allocation.
func (t *Thread) newInstance(cls *Type) Value {
	var o *withAttrs[Object]
	switch room := cls.class.room; {
	case cls.Flags&hasAttrs == 0 || cls.Finalize != nil:
		return New[Object](t, cls).Value()
	case room <= 1:
		m := new(inline[withAttrs[Object], [1]Value])
		o, m.object.attrs.values = &m.object, m.values[:]
	case room == 2:
		m := new(inline[withAttrs[Object], [2]Value])
		o, m.object.attrs.values = &m.object, m.values[:]
	case room == 3:
		m := new(inline[withAttrs[Object], [3]Value])
		o, m.object.attrs.values = &m.object, m.values[:]
	case room == 4:
		m := new(inline[withAttrs[Object], [4]Value])
		o, m.object.attrs.values = &m.object, m.values[:]
	case room <= 6:
		m := new(inline[withAttrs[Object], [6]Value])
		o, m.object.attrs.values = &m.object, m.values[:]
	default:
		o = &withAttrs[Object]{attrs: attrs{make([]Value, room)}}
	}
	t.Charge(sizeOf[withAttrs[Object]]() + len(o.attrs.values)*valueSize)
	o.object.shape = &cls.root
	return o.object.Value()
}
