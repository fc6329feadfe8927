package core

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// class is what a type has if Python code has made it.
type class struct {
	serial         int // as that of a watched object
	name, qualname *Str
	shapes         int // how many its instances have had
	room           int // the most values that an instance has needed
	// plainInit is __init__, if a call of the class only makes an object or an exception, and runs that.
	plainInit        *Function
	isBare           bool                    // a call of it takes no arguments, and only makes an object
	isPlainException bool                    // see [Type.isPlainException]
	constructor      *constructor            // that of its built-in base, if a call of it does no more
	getItem          *Function               // __getitem__, if it is a Python function
	getAttrHook      Value                   // __getattr__
	operators        [NumBinaryOps]*Function // __add__ and the like, where they are Python functions
	claimsClass      bool                    // it overrides __class__
	keepsSetItem     bool                    // it leaves __setitem__ to its built-in base, whatever __delitem__ is
	keepsIter        bool                    // it leaves __iter__ to that base
	keepsEq          bool                    // and __eq__
	keepsHash        bool                    // and __hash__
	isOnlyItself     bool                    // it leaves == and != to object
	recent           [recentLookups]lookup   // some of the type's resolved, by hash
}

const recentLookups = 32

type lookup struct {
	name  *Str
	found Value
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
	if err := t.checkClassName(name); err != nil {
		return nil, err
	}
	cls := New[Type](t, meta)
	cls.setUpShapes(meta)
	cls.Name, cls.Base, cls.Bases, cls.dict, cls.resolved = name.s, base, types, dict, newDict()
	cls.class = &class{name: name, qualname: name}
	cls.Flags = base.Flags&inheritedFlags | BaseType | Heap
	cls.layout, cls.size, cls.allocate, cls.fields, cls.Slots = base.layout, base.size, base.allocate, base.fields, base.Slots
	cls.batchIndex = base.batchIndex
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
	t.noteClass(cls)
	cls.updateSlots()
	return cls, nil
}

func (t *Thread) checkClassName(name *Str) error {
	if strings.IndexByte(name.s, 0) >= 0 {
		return ValueError.Errorf("type name must not contain null characters")
	}
	return t.checkEncodable(name)
}

// checkEncodable raises UnicodeEncodeError if s, which may be nil, has a surrogate.
func (t *Thread) checkEncodable(s *Str) (err error) {
	if s != nil && !utf8.ValidString(s.s) {
		_, err = t.CallMethod(t.Text(s.s), t.Intern("encode"))
	}
	return err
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
	if err := t.checkEncodable(dict.GetStr(nameDoc).Str()); err != nil {
		return err
	}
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
