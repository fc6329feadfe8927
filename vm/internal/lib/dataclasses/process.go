package dataclasses

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// A builder turns one class into a dataclass.
type builder struct {
	*outline.Call
	cls     core.Value
	own     core.Value // its __dict__
	options core.Value
	fields  []field
	methods methodSet
}

func (b *builder) wants(option string) bool { return b.Truth(b.Attr(b.options, option)) }

// ownAttribute returns what the class itself defines, or an absent value.
func (b *builder) ownAttribute(name string) core.Value { return b.Find(b.own, b.T.Text(name)) }

// offer sets an attribute of the class unless that defines it.
func (b *builder) offer(name string, value core.Value) {
	if b.ownAttribute(name).Absent() {
		b.SetAttr(b.cls, name, value)
	}
}

func (b *builder) className() string { return b.Text(b.Attr(b.cls, "__name__")) }

func (b *builder) pick(keep func(field) bool) []field {
	return slices.DeleteFunc(slices.Clone(b.fields), func(f field) bool { return !keep(f) })
}

// having returns the stored fields for which a flag is true. If it is None, "compare" decides.
func (b *builder) having(flag string) []field {
	return b.pick(func(f field) bool {
		value := b.Attr(f.object, flag)
		if value.IsNone() && flag == "hash" {
			value = b.Attr(f.object, "compare")
		}
		return f.kind == storedField && b.Truth(value)
	})
}

func process(c *outline.Call, args []core.Value) core.Value {
	b := &builder{Call: c, cls: args[0], own: c.Attr(args[0], "__dict__"), options: c.Run("_DataclassParams", args[1:]...)}
	c.SetAttr(b.cls, optionsAttribute, b.options)
	b.gatherFields()
	if b.wants("order") && !b.wants("eq") {
		c.Raise(core.ValueError, "eq must be true if order is true")
	}
	b.decideHash() // before the class gets an __eq__ that is not its own
	b.writeMethods()
	b.methods.install(b)
	b.offer("__replace__", c.Global("_replace"))
	if !c.Truth(c.Attr(b.cls, "__doc__")) {
		c.SetAttr(b.cls, "__doc__", c.T.Text(b.className()+signatureOf(c, c.Attr(b.cls, "__init__"))))
	}
	if b.wants("match_args") {
		positional := b.pick(func(f field) bool { return f.kind != classVariable && f.inInit && !f.byKeyword })
		b.offer("__match_args__", c.T.TakeTuple(keysOf(positional)))
	}
	if b.wants("slots") {
		b.remakeWithSlots()
	} else if b.wants("weakref_slot") {
		c.Raise(core.TypeError, "weakref_slot is True but slots is False")
	}
	return c.Method(c.Global("abc"), "update_abstractmethods", b.cls)
}

func keysOf(fields []field) []core.Value {
	keys := make([]core.Value, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	return keys
}

// annotations returns those of the class itself. Newer bytecode computes them on demand.
func (b *builder) annotations() core.Value {
	if !b.ownAttribute("__annotate_func__").Absent() {
		return b.Attr(b.cls, "__annotations__")
	}
	if own := b.ownAttribute("__annotations__"); own.Dict() != nil {
		return own
	}
	return b.T.NewDict().Value()
}

func (b *builder) bases() []core.Value {
	mro := b.Collect(b.Attr(b.cls, "__mro__"))
	return mro[min(1, len(mro)):]
}

func (b *builder) gatherFields() {
	all := b.T.NewDict().Value()
	var hasFrozenBase, hasThawedBase bool
	for _, base := range slices.Backward(b.bases()) {
		if inherited := b.LookupAttr(base, fieldsAttribute); inherited.Given() {
			b.Method(all, "update", inherited)
			isFrozen := b.Truth(b.Attr(b.Attr(base, optionsAttribute), "frozen"))
			hasFrozenBase, hasThawedBase = hasFrozenBase || isFrozen, hasThawedBase || !isFrozen
		}
	}
	annotations := b.annotations()
	for _, v := range b.declareFields(annotations) {
		f := readField(b.Call, v)
		b.SetItem(all, f.key, v)
		if b.Is(b.LookupAttr(b.cls, f.name).Or(core.None), "Field") {
			b.SetAttr(b.cls, f.name, f.fallback) // which deletes it if there is no default
		}
	}
	for name, value := range b.Entries(b.own) {
		if b.Is(value, "Field") && !b.Contains(annotations, name) {
			b.Raise(core.TypeError, "%s is a field but has no type annotation", name)
		}
	}
	if frozen := b.wants("frozen"); hasFrozenBase && !frozen {
		b.Raise(core.TypeError, "cannot inherit non-frozen dataclass from a frozen one")
	} else if hasThawedBase && frozen {
		b.Raise(core.TypeError, "cannot inherit frozen dataclass from a non-frozen one")
	}
	b.SetAttr(b.cls, fieldsAttribute, all)
	for v := range b.Each(b.Method(all, "values")) {
		b.fields = append(b.fields, readField(b.Call, v))
	}
}

func (b *builder) declareFields(annotations core.Value) (declared []core.Value) {
	byKeyword, marked := b.Attr(b.options, "kw_only"), false
	for name, annotation := range b.Entries(annotations) {
		switch k := kindOf(b.Call, b.cls, annotation); {
		case k != keywordMarker:
			declared = append(declared, declareField(b.Call, b.cls, name, annotation, k, byKeyword))
		case marked:
			b.Raise(core.TypeError, "%s is KW_ONLY, but KW_ONLY has already been specified", name)
		default:
			byKeyword, marked = core.True, true
		}
	}
	return declared
}

func (b *builder) decideHash() {
	// A __hash__ of None beside an __eq__ was put there by the class statement.
	own := b.ownAttribute("__hash__")
	isExplicit := own.Given() || own.IsNone() && b.ownAttribute("__eq__").Absent()
	switch forced := b.wants("unsafe_hash"); {
	case forced && isExplicit:
		b.Raise(core.TypeError, "Cannot overwrite attribute __hash__ in class %s", b.className())
	case isExplicit:
	case forced || b.wants("eq") && b.wants("frozen"):
		b.methods.add("__hash__", "self", overwrite, "return hash("+tupleText("self", b.having("hash"))+")")
	case b.wants("eq"):
		b.SetAttr(b.cls, "__hash__", core.None)
	}
}

// slotsOf returns the names that one class gives its instances room for.
func (b *builder) slotsOf(cls core.Value) []core.Value {
	switch slots := b.Own(cls, "__slots__"); {
	case !slots.Given():
		if typ := cls.AsType(); typ != nil && typ.Flags&core.WeakRefs != 0 {
			return []core.Value{b.T.Text("__weakref__")}
		}
		return nil
	case slots.Str() != nil:
		return []core.Value{slots}
	case slots.Type().Next != nil:
		b.Raise(core.TypeError, "Slots of '%s' cannot be determined", b.Text(b.Attr(cls, "__name__")))
		return nil
	default:
		return b.Collect(slots)
	}
}

// remakeWithSlots replaces the class, since __slots__ count only when one is made.
func (b *builder) remakeWithSlots() {
	t := b.T
	if !b.ownAttribute("__slots__").Absent() {
		b.Raise(core.TypeError, "%s already specifies __slots__", b.className())
	}
	var inherited []core.Value
	for _, base := range b.bases() {
		inherited = append(inherited, b.slotsOf(base)...)
	}
	names, attrs := keysOf(b.pick(func(f field) bool { return f.kind == storedField })), b.Method(b.own, "copy")
	for _, name := range append(slices.Clone(names), t.Text("__dict__"), t.Text("__weakref__")) {
		b.Method(attrs, "pop", name, core.None)
	}
	if b.wants("weakref_slot") {
		names = append(names, t.Text("__weakref__"))
	}
	names = slices.DeleteFunc(names, func(name core.Value) bool { return b.Contains(t.TakeTuple(inherited), name) })
	b.SetItem(attrs, t.Text("__slots__"), t.TakeTuple(names))
	old, qualname := b.cls, b.Attr(b.cls, "__qualname__")
	b.cls, b.own = b.Call.Call(b.cls.Type().Value(), b.Attr(b.cls, "__name__"), b.Attr(b.cls, "__bases__"), attrs), attrs
	b.SetAttr(b.cls, "__qualname__", qualname)
	for method := range b.Each(b.Method(attrs, "values")) {
		b.redirectCells(method, old)
	}
	if b.wants("frozen") { // unpickling must not go through __setattr__
		b.offer("__getstate__", b.Global("_dataclass_getstate"))
		b.offer("__setstate__", b.Global("_dataclass_setstate"))
	}
}

// redirectCells makes super() and __class__ in a method mean the new class.
func (b *builder) redirectCells(method, old core.Value) {
	switch method.Type() {
	case core.ClassMethodType, core.StaticMethodType:
		method = b.Attr(method, "__func__")
	case core.PropertyType:
		method = b.Attr(method, "fget")
	}
	if method.Type() != core.FunctionType || b.Attr(method, "__closure__").IsNone() {
		return
	}
	for v := range b.Each(b.Attr(method, "__closure__")) {
		if cell := core.As[core.Cell](v); cell.Contents == old {
			cell.Contents = b.cls
		}
	}
}
