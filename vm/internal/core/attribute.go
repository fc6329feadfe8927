package core

// GetAttr returns v.name.
func (t *Thread) GetAttr(v Value, name *Str) (Value, error) {
	if own := v.p.plainAttr(name); own.p != nil {
		return own, nil
	}
	switch result, err := t.findAttr(v, name); {
	case err != nil:
		return result, blameAttribute(err, v, name)
	case result.p == nil:
		return Value{}, noAttribute(v, name)
	default:
		return result, nil
	}
}

// plainAttr returns an attribute of an instance, if its class is known to have no say in that.
func (o *Object) plainAttr(name *Str) Value {
	typ := o.Type()
	if typ.class == nil || typ.GetAttr != nil {
		return Value{}
	}
	if recent := &typ.class.recent[name.hash%recentLookups]; recent.name == name && recent.found.p == nil {
		for s := o.shape; s.parent != nil; s = s.parent {
			if s.name == name {
				return o.attrs().values[s.lastIndex()]
			}
		}
	}
	return Value{}
}

// A builtinLookup is a result of [Type.Lookup] in a built-in type. Those are shared, so an interpreter keeps it.
type builtinLookup struct {
	typ *Type
	lookup
}

// lookup is a quicker [Type.Lookup].
func (t *Thread) lookup(typ *Type, name *Str) Value {
	if typ.builtin == nil {
		return typ.Lookup(name)
	}
	recent := &t.recentInBuiltins[(name.hash>>1+typ.root.serial)%uint32(len(t.recentInBuiltins))]
	if recent.name != name || recent.typ != typ {
		*recent = builtinLookup{typ, lookup{name, typ.Lookup(name)}}
	}
	return recent.found
}

// blameAttribute returns err, having told it of v and name if it is an AttributeError that lacks them.
func blameAttribute(err error, v Value, name *Str) error {
	if exc := AsException(err); exc != nil && exc.Type().IsSubtype(AttributeError) &&
		exc.Field("name").Absent() && exc.Field("obj").Absent() {
		exc.SetField("name", name.Value()).SetField("obj", v)
	}
	return err
}

// LookupAttr is GetAttr with an absent value in place of AttributeError.
func (t *Thread) LookupAttr(v Value, name *Str) (result Value, err error) {
	if v.Type() == ModuleType { // its error takes long to word
		result, err = t.findModuleAttr(v, name)
	} else {
		result, err = t.findAttr(v, name)
	}
	if err != nil && Raised(err, AttributeError) {
		return Value{}, nil
	}
	return result, err
}

// findAttr reports a missing attribute with an absent value if it can, which is
// cheaper than the AttributeError that it may also return.
func (t *Thread) findAttr(v Value, name *Str) (Value, error) {
	typ := v.Type()
	var result Value
	var err error
	switch {
	case typ == TypeType:
		return t.findTypeAttr(cast[Type](v.p), name)
	case typ.GetAttr == nil:
		result, err = t.findGenericAttr(v, name)
	default:
		result, err = typ.GetAttr(t, v, name)
	}
	if result.p == nil && typ.hasGetAttrHook() && (err == nil || Raised(err, AttributeError)) {
		return t.CallFound(t.getAttrHook(typ), v, name.Value())
	}
	return result, err
}

func (typ *Type) hasGetAttrHook() bool {
	if typ.class != nil {
		return typ.class.getAttrHook.p != nil
	}
	return typ.Flags&GetAttrHook != 0
}

func (t *Thread) getAttrHook(typ *Type) Value {
	if typ.class != nil {
		return typ.class.getAttrHook
	}
	return t.lookup(typ, nameGetAttr)
}

// GenericGetAttr is object.__getattribute__.
func GenericGetAttr(t *Thread, v Value, name *Str) (Value, error) {
	result, err := t.findGenericAttr(v, name)
	if result.p == nil && err == nil {
		return Value{}, noAttribute(v, name)
	}
	return result, err
}

func (t *Thread) findGenericAttr(v Value, name *Str) (Value, error) {
	typ := v.Type()
	found := t.lookup(typ, name)
	if typ.Flags&HasDict != 0 && !isDataDescriptor(found) {
		if own := v.p.ownAttr(name); own.p != nil {
			return own, nil
		}
	}
	if found.p == nil {
		return Value{}, nil
	}
	return t.BindFound(found, v, typ)
}

func isDataDescriptor(v Value) bool { return v.p != nil && v.Type().Set != nil && v.Type().Get != nil }

// BindFound applies the descriptor protocol to an attribute that was found in
// the class owner. The instance is absent for a lookup on the class itself.
func (t *Thread) BindFound(found, instance Value, owner *Type) (Value, error) {
	if get := found.Type().Get; get != nil {
		return get(t, found, instance, owner.Value())
	}
	return found, nil
}

// LookupSpecial returns a special method of v, bound, or an absent value. Like
// the operators it looks only at the type.
func (t *Thread) LookupSpecial(v Value, name *Str) (Value, error) {
	found := t.lookup(v.Type(), name)
	if found.p == nil {
		return Value{}, nil
	}
	return t.BindFound(found, v, v.Type())
}

func (t *Thread) findTypeAttr(cls *Type, name *Str) (Value, error) {
	meta := cls.Type()
	inMeta := t.lookup(meta, name)
	if !isDataDescriptor(inMeta) {
		if found := cls.Lookup(name); found.p != nil {
			return t.BindFound(found, Value{}, cls)
		}
	}
	if inMeta.p == nil {
		return Value{}, nil
	}
	return t.BindFound(inMeta, cls.Value(), meta)
}

func noAttribute(v Value, name *Str) error {
	message := "'" + v.TypeName() + "' object has no attribute '" + name.s + "'"
	if cls := v.AsType(); cls != nil {
		message = "type object '" + cls.Name + "' has no attribute '" + name.s + "'"
	}
	return attributeError(v, name, message)
}

func attributeError(v Value, name *Str, message string) error {
	return AttributeError.New(makeStr(message).Value()).SetField("name", name.Value()).SetField("obj", v)
}

// SetAttr sets v.name, or deletes it if value is absent.
func (t *Thread) SetAttr(v Value, name *Str, value Value) error {
	if set := v.Type().SetAttr; set != nil {
		return set(t, v, name, value)
	}
	return GenericSetAttr(t, v, name, value)
}

// GenericSetAttr is object.__setattr__, and object.__delattr__ if value is absent.
func GenericSetAttr(t *Thread, v Value, name *Str, value Value) error {
	typ := v.Type()
	found := t.lookup(typ, name)
	switch {
	case found.p != nil && found.Type().Set != nil:
		return found.Type().Set(t, found, v, value)
	case typ.Flags&HasDict != 0 && value.p != nil:
		v.p.setOwnAttr(t, name, value)
		return nil
	case typ.Flags&HasDict != 0:
		if v.p.deleteOwnAttr(t, name) {
			return nil
		}
	case found.p != nil:
		return AttributeError.Errorf("'%s' object attribute '%s' is read-only", typ.Name, name.s)
	case typ.SetAttr == nil:
		return attributeError(v, name,
			"'"+typ.Name+"' object has no attribute '"+name.s+"' and no __dict__ for setting new attributes")
	}
	return noAttribute(v, name)
}

// AttrName checks that v can name an attribute.
func AttrName(v Value) (*Str, error) {
	name := v.Str()
	if name == nil {
		return nil, TypeError.Errorf("attribute name must be string, not '%s'", v.TypeName())
	}
	return name, nil
}
