package dataclasses

import (
	"strings"
	"unicode"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// A kind is what an annotation declares.
type kind uint8

const (
	storedField kind = iota
	classVariable
	initVariable
	keywordMarker // _: KW_ONLY
)

// kindNames are the globals that Field._field_type holds.
var kindNames = [...]string{storedField: "_FIELD", classVariable: "_FIELD_CLASSVAR", initVariable: "_FIELD_INITVAR"}

// A field is what a Field object says.
type field struct {
	object, key       core.Value
	name              string
	kind              kind
	fallback, factory core.Value // absent for MISSING
	inInit, byKeyword bool
}

func readField(c *outline.Call, v core.Value) field {
	optional := func(name string) core.Value {
		if value := c.Attr(v, name); value != c.Global("MISSING") {
			return value
		}
		return core.Value{}
	}
	f := field{object: v, key: c.Attr(v, "name"), fallback: optional("default"), factory: optional("default_factory")}
	f.name, f.inInit, f.byKeyword = c.Text(f.key), c.Truth(c.Attr(v, "init")), c.Truth(c.Attr(v, "kw_only"))
	for k, marker := kind(0), c.Attr(v, "_field_type"); int(k) < len(kindNames); k++ {
		if marker == c.Global(kindNames[k]) {
			f.kind = k
		}
	}
	return f
}

func (f field) hasDefault() bool { return !f.fallback.Absent() || !f.factory.Absent() }

// loadedModule returns a module that has been imported, or an absent value.
func loadedModule(c *outline.Call, name core.Value) core.Value {
	if module := c.Find(c.T.Modules.Value(), name); module.Given() {
		return module
	}
	return core.Value{}
}

// kindOf classifies an annotation. It never imports typing: if that is not
// loaded, nothing can be a ClassVar.
func kindOf(c *outline.Call, cls, annotation core.Value) kind {
	if text := annotation.Str(); text != nil {
		annotation = leadingName(c, cls, text.String())
	}
	switch initVar := c.Global("InitVar"); {
	case annotation == c.Global("KW_ONLY"):
		return keywordMarker
	case annotation == initVar || annotation.Type().Value() == initVar:
		return initVariable
	}
	if typing := c.Loaded("typing"); typing.Given() && annotation.AsType() == nil {
		if classVar := c.Attr(typing, "ClassVar"); annotation == classVar || c.Method(typing, "get_origin", annotation) == classVar {
			return classVariable
		}
	}
	return storedField
}

// leadingName returns what the start of a string annotation, "name" or
// "module.name", means in the module of a class. It is None if that is not known.
func leadingName(c *outline.Call, cls core.Value, text string) core.Value {
	word := func(s string) (name *core.Str, rest string) {
		s = strings.TrimSpace(s)
		rest = strings.TrimLeftFunc(s, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
		return c.T.NewStr(s[:len(s)-len(rest)]), strings.TrimSpace(rest)
	}
	scope := c.T.DictOf(loadedModule(c, c.Attr(cls, "__module__")))
	name, rest := word(text)
	if member, isDotted := strings.CutPrefix(rest, "."); isDotted && scope != nil {
		module := scope.GetStr(name)
		if module != loadedModule(c, c.T.Text("typing")) && module != loadedModule(c, c.T.Text("dataclasses")) {
			return core.None
		}
		scope = c.T.DictOf(module)
		name, _ = word(member)
	}
	if scope == nil {
		return core.None
	}
	return c.Check(c.T.Global(scope, name)).Or(core.None)
}

// declareField returns the Field for an annotation of a class.
func declareField(c *outline.Call, cls, key, annotation core.Value, k kind, byKeyword core.Value) core.Value {
	missing, name := c.Global("MISSING"), c.Text(key)
	v := c.LookupAttr(cls, name).Or(missing)
	if !c.Is(v, "Field") {
		if v.Type() == core.MemberDescriptorType { // a slot, not a default
			v = missing
		}
		v = c.Run("Field", v, missing, core.True, core.True, core.None, core.True, core.None, missing)
	}
	c.Store(v, []core.Value{key, annotation, c.Global(kindNames[k])}, "name", "type", "_field_type")
	fallback, inherits := c.Attr(v, "default"), c.Attr(v, "kw_only") == missing
	switch {
	case k != storedField && c.Attr(v, "default_factory") != missing:
		c.Raise(core.TypeError, "field %s cannot have a default factory", name)
	case k == classVariable && !inherits:
		c.Raise(core.TypeError, "field %s is a ClassVar but specifies kw_only", name)
	case k == storedField && c.Attr(c.Attr(fallback, "__class__"), "__hash__").IsNone():
		c.Raise(core.ValueError, "mutable default %s for field %s is not allowed: use default_factory", fallback.Type().Value(), name)
	case k != classVariable && inherits:
		c.SetAttr(v, "kw_only", byKeyword)
	}
	return v
}
