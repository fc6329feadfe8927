package core

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/lower"
)

// An attrEntry says how to get, or how to set, one attribute on the objects of
// one shape. An instruction's inline cache points at the entry that it used last.
type attrEntry struct {
	shape  *shape // nil once a class has changed, so that no object matches
	own    *shape // the same if kind is attrOwn, so that one test does for both
	method *shape // likewise for attrMethod
	kind   attrKind
	index  int
	value  Value
	key    *Object // the name, as the dict held it at index
	self   *Object // for value, if that is a class method's function
	next   *shape  // what the object's shape is after a store
	from   *Type   // in which value was looked up, if it is no descriptor
	table  *attrTable
	also   *attrEntry // see inherited
}

type attrKind uint8

const (
	attrGeneric     attrKind = iota // nothing is known
	attrOwn                         // in the object's values, at index
	attrMethod                      // value, a function of the class
	attrConstant                    // value itself
	attrClassMethod                 // value, bound to self
	attrDescriptor                  // what the descriptor in value gives
	attrProperty                    // the same for a property, in a class without __getattr__
	attrGetter                      // the same for a built-in type's [Getter]
	attrInDict                      // in the object's dict, perhaps at index; or else as value, if there is one
)

// An attrTable holds the entries for one name, by shape.
type attrTable struct {
	name    *Str
	entries []*attrEntry // a hash table, in which empty marks a free slot
	mask    int
	count   int
	empty   attrEntry     // what an inline cache starts with
	first   [1]*attrEntry // the entries while there are none
}

// attrCaches are an interpreter's entries for one name.
type attrCaches struct{ loads, stores, inherited attrTable }

const (
	maxAttrEntries = 512
	maxSparseTable = 256
)

func (c *attrCaches) tables() [3]*attrTable {
	return [...]*attrTable{&c.loads, &c.stores, &c.inherited}
}

// newAttrSite returns what the inline cache of an instruction starts with.
func (t *Thread) newAttrSite(name *Str, op lower.Op) *attrEntry {
	caches := t.attrCaches[name.s]
	if caches == nil {
		caches = new(attrCaches)
		for _, table := range caches.tables() {
			table.name, table.empty.table = name, table
			table.reset()
		}
		t.attrCaches[name.s] = caches
	}
	switch op {
	case lower.StoreAttr:
		return &caches.stores.empty
	case lower.LoadSuperAttr:
		return &caches.inherited.empty
	default:
		return &caches.loads.empty
	}
}

// forgetAttr voids the entries for a name, after some class has changed it.
func (in *Interp) forgetAttr(name string) {
	if caches := in.attrCaches[name]; caches != nil {
		for _, table := range caches.tables() {
			table.clear()
		}
	}
}

// refreshAttr updates the entries for a name, after one plain value has replaced another in some class.
func (in *Interp) refreshAttr(name string) {
	if caches := in.attrCaches[name]; caches != nil {
		caches.inherited.clear()
		for _, e := range caches.loads.entries {
			if e.from != nil {
				e.value = e.from.Lookup(caches.loads.name)
			}
		}
	}
}

// isPlainValue reports whether v is present, and no kind of descriptor.
func isPlainValue(v Value) bool { return v.p != nil && v.Type().Get == nil && v.Type().Set == nil }

func (in *Interp) forgetAttrs() {
	for name := range in.attrCaches {
		in.forgetAttr(name)
	}
}

func (table *attrTable) clear() {
	if table.count == 0 {
		return
	}
	for _, e := range table.entries {
		*e = attrEntry{table: table}
	}
	table.reset()
}

func (table *attrTable) reset() {
	table.first[0] = &table.empty
	table.entries, table.mask, table.count = table.first[:], 0, 0
}

// slot returns where the entry for a shape is, or would go.
func (table *attrTable) slot(s *shape) **attrEntry {
	for i := s.hash(); ; i++ {
		if e := &table.entries[i&table.mask]; (*e).shape == nil || (*e).shape == s {
			return e
		}
	}
}

func (table *attrTable) find(s *shape) *attrEntry {
	if e := *table.slot(s); e.shape != nil {
		return e
	}
	return nil
}

func (table *attrTable) add(e *attrEntry) *attrEntry {
	if table.count >= maxAttrEntries {
		table.clear()
	}
	// The eval loop looks only in the first slot for a shape, so a small table grows until that is free.
	isFull := func() bool {
		size := len(table.entries)
		return 2*(table.count+1) > size || size < maxSparseTable && table.entries[e.shape.hash()&table.mask].shape != nil
	}
	for isFull() {
		old := table.entries
		size := max(4, 2*len(old))
		table.entries, table.mask = slices.Repeat([]*attrEntry{&table.empty}, size), size-1
		for _, kept := range old {
			if kept.shape != nil {
				*table.slot(kept.shape) = kept
			}
		}
	}
	if e.table, e.key, *table.slot(e.shape) = table, &table.name.Object, e; e.kind == attrOwn {
		e.own = e.shape
	} else if e.kind == attrMethod {
		e.method = e.shape
	}
	table.count++
	return e
}

// loadEntry points an inline cache at the entry for an object.
func loadEntry(site **attrEntry, o *Object) *attrEntry {
	table := (*site).table
	e := table.find(o.shape)
	switch {
	case e != nil:
	case o.shape.kind == kindClass:
		e = table.add(resolveClassLoad(cast[Type](o), table.name))
	default:
		e = table.add(resolveLoad(o.shape, table.name))
	}
	*site = e
	return e
}

func resolveClassLoad(cls *Type, name *Str) *attrEntry {
	meta, e := cls.Type(), &attrEntry{shape: cls.shape}
	if !meta.Inherits(TypeType, nameGetAttribute) {
		return e
	}
	if found := meta.Lookup(name); isDataDescriptor(found) {
		e.kind, e.value = descriptorKind(found, meta), found
		return e
	}
	if e.value = cls.Lookup(name); isMethod(e.value) {
		e.kind = attrConstant
	} else {
		e.bindTo(cls)
	}
	return e
}

// bindTo settles an entry whose value was found in cls, and does not depend on any instance.
func (e *attrEntry) bindTo(cls *Type) {
	switch {
	case e.value.Absent():
	case e.value.Type().Get == nil:
		e.kind, e.from = attrConstant, cls
	case e.value.Type() == StaticMethodType && wrappedBy(e.value).Given():
		e.kind, e.value = attrConstant, wrappedBy(e.value)
	case e.value.Type() == ClassMethodType && wrappedBy(e.value).Given():
		e.kind, e.value, e.self = attrClassMethod, wrappedBy(e.value), &cls.Object
	}
}

func resolveLoad(s *shape, name *Str) *attrEntry {
	typ, e := s.typ, &attrEntry{shape: s}
	if typ.GetAttr != nil && typ != ModuleType {
		return e
	}
	e.value = typ.Lookup(name)
	m := slotOf(e.value, typ)
	switch own := s.indexOf(name); {
	case m != nil:
		e.kind, e.index = attrOwn, m.index
	case name.s == nameClass.s && typ.Inherits(ObjectType, nameClass):
		e.kind, e.value = attrConstant, typ.Value()
	case isDataDescriptor(e.value):
		e.kind = descriptorKind(e.value, typ)
	case s.hasDict():
		if e.kind = attrInDict; isPlainValue(e.value) && typ != ModuleType {
			e.from = typ
		}
	case own >= 0:
		e.kind, e.index = attrOwn, own
	case isMethod(e.value):
		e.kind = attrMethod
	default:
		e.bindTo(typ)
	}
	return e
}

// descriptorKind tells how to apply a data descriptor to the instances of typ.
func descriptorKind(found Value, typ *Type) attrKind {
	switch {
	case typ.hasGetAttrHook(): // an AttributeError must be able to reach __getattr__
		return attrGeneric
	case found.Type() == PropertyType:
		return attrProperty
	case found.Type() == GetSetDescriptorType && typ.IsSubtype(cast[getSet](found.p).owner):
		return attrGetter
	}
	return attrDescriptor
}

// slotOf returns found if it describes one of the type's fields.
func slotOf(found Value, typ *Type) *member {
	if found.p == nil || found.Type() != MemberDescriptorType {
		return nil
	}
	if m := cast[member](found.p); typ.IsSubtype(m.owner) {
		return m
	}
	return nil
}

// inDict returns the attribute from the object's dict, or an absent value.
func (e *attrEntry) inDict(o *Object) Value {
	d := o.dict()
	if e.index >= len(d.entries) || d.entries[e.index].Key.p != e.key {
		i := d.findStr(e.table.name)
		if i < 0 || d.entries[i].Value.lazyImport() != nil {
			return Value{}
		}
		e.index, e.key = i, d.entries[i].Key.p
	}
	return d.entries[e.index].Value
}

// loadAttr is GetAttr for the eval loop. It can leave the work to the frame of
// a property, and then its result is absent.
func (t *Thread) loadAttr(site **attrEntry, v Value) (Value, error) {
	e := *site
	if e.shape != v.p.shape {
		e = loadEntry(site, v.p)
	}
	switch e.kind {
	case attrOwn:
		if value := v.p.attrs().values[e.index]; value.p != nil {
			return value, nil
		}
	case attrConstant:
		return e.value, nil
	case attrInDict:
		if value := e.inDict(v.p); value.p != nil {
			return value, nil
		}
		if e.from != nil {
			return e.value, nil
		}
	case attrClassMethod:
		return t.NewMethod(e.value, e.self.Value()), nil
	case attrMethod:
		return t.BindFound(e.value, v, v.Type())
	case attrGetter:
		result, err := cast[getSet](e.value.p).Get(t, v)
		if err != nil {
			err = blameAttribute(err, v, e.table.name)
		}
		return result, err
	case attrProperty:
		if fn := cast[Property](e.value.p).getter.function(); fn != nil {
			return Value{}, t.pushCall(fn, v, nil, nil)
		}
		fallthrough
	case attrDescriptor:
		if e.value.Type() == TupleGetterType && v.has(isTuple) {
			if i, items := cast[TupleGetter](e.value.p).Index, v.p.items(); uint(i) < uint(len(items)) {
				return items[i], nil
			}
		}
		if e.value.Type().Get != nil {
			result, err := t.BindFound(e.value, v, v.Type())
			return result, blameAttribute(err, v, e.table.name)
		}
	case attrGeneric:
	}
	return t.GetAttr(v, e.table.name)
}

// loadMethod is loadAttr for a callable. It sets self to what goes before the arguments, or to absent.
func (t *Thread) loadMethod(site **attrEntry, v Value, self *Value) (Value, error) {
	e := *site
	if e.shape != v.p.shape {
		e = loadEntry(site, v.p)
	}
	switch {
	case e.kind == attrMethod || e.kind == attrInDict && isMethod(e.value) && e.inDict(v.p).Absent():
		*self = v
	case e.kind == attrClassMethod:
		*self = e.self.Value()
	default:
		*self = Value{}
		return t.loadAttr(site, v)
	}
	return e.value, nil
}

func (t *Thread) storeAttr(site **attrEntry, v, value Value) error {
	e := *site
	table := e.table
	if e.shape != v.p.shape {
		if e = table.find(v.p.shape); e == nil {
			e = table.add(resolveStore(v.p.shape, table.name))
		}
		*site = e
	}
	switch {
	case e.kind == attrInDict && e.inDict(v.p).p != nil:
		v.p.dict().entries[e.index].Value = value
	case e.kind != attrOwn:
		return t.SetAttr(v, table.name, value)
	case e.next != e.shape:
		v.p.extend(t, e.next, value)
	default:
		v.p.attrs().values[e.index] = value
	}
	return nil
}

func resolveStore(s *shape, name *Str) *attrEntry {
	typ, e := s.typ, &attrEntry{shape: s, next: s}
	if typ.SetAttr != nil {
		return e
	}
	found := typ.Lookup(name)
	switch m, own := slotOf(found, typ), s.indexOf(name); {
	case m != nil:
		e.kind, e.index = attrOwn, m.index
	case found.p != nil && found.Type().Set != nil, typ.Flags&HasDict == 0:
	case s.hasDict():
		e.kind = attrInDict
	case own >= 0:
		e.kind, e.index = attrOwn, own
	default:
		if next := s.with(name); next != nil {
			e.kind, e.index, e.next = attrOwn, next.lastIndex(), next
		}
	}
	return e
}

// inherited is [Type.lookupAfter] with an inline cache. Its result is absent if typ does not derive from class.
func inherited(site **attrEntry, class, typ *Type) Value {
	e := *site
	if e.shape != &typ.root {
		if e = e.table.find(&typ.root); e == nil {
			e = (*site).table.add(&attrEntry{shape: &typ.root})
		}
		*site = e
	}
	// The methods of one hierarchy each ask for the next, so an entry leads a list.
	for link := e.also; link != nil; link = link.also {
		if link.self == &class.Object {
			return link.value
		}
	}
	if !typ.IsSubtype(class) || e.table.name.s == nameClass.s {
		return Value{}
	}
	e.also = &attrEntry{self: &class.Object, value: typ.lookupAfter(class, e.table.name), also: e.also}
	return e.also.value
}
