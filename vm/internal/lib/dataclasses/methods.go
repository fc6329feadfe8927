package dataclasses

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A clash is what to do about a method that the class defines itself.
type clash uint8

const (
	yield clash = iota
	overwrite
	refuse
	refuseOrdering
)

type method struct {
	name    string
	onClash clash
}

// A methodSet gathers the source of methods. They are compiled together inside
// one function, whose parameters are the values that they need.
type methodSet struct {
	source      strings.Builder
	methods     []method
	names       []string
	values      []core.Value
	annotations *core.Dict // of __init__
}

func (m *methodSet) add(name, parameters string, onClash clash, body ...string) {
	fmt.Fprintf(&m.source, " def %s(%s):\n  %s\n", name, parameters, strings.Join(body, "\n  "))
	m.methods = append(m.methods, method{name, onClash})
}

// refer returns a name by which the methods can use a value.
func (m *methodSet) refer(value core.Value) string {
	i := slices.Index(m.values, value)
	if i < 0 {
		i = len(m.values)
		m.names, m.values = append(m.names, fmt.Sprintf("__dataclass_%d__", i)), append(m.values, value)
	}
	return m.names[i]
}

func (m *methodSet) install(b *builder) {
	t, names := b.T, ""
	for _, method := range m.methods {
		names += method.name + ","
	}
	// pprint knows a generated __repr__ by the name of this function.
	text := fmt.Sprintf("def __create_fn__(%s):\n%s return (%s)", strings.Join(m.names, ","), &m.source, names)
	globals, locals := t.DictOf(loadedModule(b.Call, b.Attr(b.cls, "__module__"))), t.NewDict().Value()
	if globals == nil {
		globals = t.NewDict()
	}
	b.Run("exec", t.Text(text), globals.Value(), locals)
	for i, function := range b.Collect(b.Call.Call(b.Item(locals, t.Text("__create_fn__")), m.values...)) {
		name, onClash := m.methods[i].name, m.methods[i].onClash
		switch name {
		case "__init__":
			b.SetAttr(function, "__annotations__", m.annotations.Value())
		case "__repr__":
			module := b.Attr(function, "__module__")
			function = b.Run("_guard_repr", function)
			b.SetAttr(function, "__module__", module)
		}
		b.SetAttr(function, "__qualname__", t.Text(b.Text(b.Attr(b.cls, "__qualname__"))+"."+name))
		switch {
		case onClash == overwrite || b.ownAttribute(name).Absent():
			b.SetAttr(b.cls, name, function)
		case onClash == refuse:
			b.Raise(core.TypeError, "Cannot overwrite attribute %s in class %s", name, b.className())
		case onClash == refuseOrdering:
			b.Raise(core.TypeError, "Cannot overwrite attribute %s in class %s Consider using functools.total_ordering",
				name, b.className())
		}
	}
}

// eachText fills in a format with the name of each field.
func eachText(format string, fields []field) []string {
	texts := make([]string, len(fields))
	for i, f := range fields {
		texts[i] = fmt.Sprintf(format, f.name)
	}
	return texts
}

func tupleText(owner string, fields []field) string {
	return "(" + strings.Join(eachText(owner+".%s,", fields), "") + ")"
}

func (b *builder) writeMethods() {
	const sameClass, otherwise = "if other.__class__ is self.__class__: return ", "return NotImplemented"
	m, compared := &b.methods, b.having("compare")
	if b.wants("init") {
		b.writeInit()
	}
	if b.wants("repr") {
		shown := strings.Join(eachText("%s={self.%[1]s!r}", b.having("repr")), ", ")
		m.add("__repr__", "self", yield, `return f"{self.__class__.__qualname__}(`+shown+`)"`)
	}
	if b.wants("eq") {
		test := cmp.Or(strings.Join(eachText("self.%s == other.%[1]s", compared), " and "), "True")
		m.add("__eq__", "self, other", yield, "if self is other: return True", sameClass+test, otherwise)
	}
	if b.wants("order") {
		for i, name := range []string{"__lt__", "__le__", "__gt__", "__ge__"} {
			test := tupleText("self", compared) + []string{"<", "<=", ">", ">="}[i] + tupleText("other", compared)
			m.add(name, "self, other", refuseOrdering, sameClass+test, otherwise)
		}
	}
	if b.wants("frozen") {
		cls, stored := m.refer(b.cls), b.pick(func(f field) bool { return f.kind == storedField })
		guard := fmt.Sprintf("if type(self) is %s or name in %s: raise %s(f'cannot %%s field {name!r}')",
			cls, m.refer(b.T.TakeTuple(keysOf(stored))), m.refer(b.Global("FrozenInstanceError")))
		m.add("__setattr__", "self, name, value", refuse, fmt.Sprintf(guard, "assign to"), "super("+cls+", self).__setattr__(name, value)")
		m.add("__delattr__", "self, name", refuse, fmt.Sprintf(guard, "delete"), "super("+cls+", self).__delattr__(name)")
	}
}

func (b *builder) writeInit() {
	m, self := &b.methods, "self"
	if slices.ContainsFunc(b.fields, func(f field) bool { return f.name == self }) {
		self = "__dataclass_self__"
	}
	var body []string
	for _, f := range b.fields {
		switch value := b.initialValue(f); {
		case value == "" || f.kind != storedField:
		case b.wants("frozen"):
			setter := m.refer(core.ObjectType.Lookup(b.T.Intern("__setattr__")))
			body = append(body, fmt.Sprintf("%s(%s, '%s', %s)", setter, self, f.name, value))
		default:
			body = append(body, self+"."+f.name+" = "+value)
		}
	}
	if b.HasAttr(b.cls, "__post_init__") {
		passed := eachText("%s", b.pick(func(f field) bool { return f.kind == initVariable }))
		body = append(body, self+".__post_init__("+strings.Join(passed, ", ")+")")
	}
	if body == nil {
		body = []string{"pass"}
	}
	m.annotations = b.T.NewDict()
	parameters := append([]string{self}, b.parameters(false)...)
	if keywords := b.parameters(true); len(keywords) > 0 {
		parameters = slices.Concat(parameters, []string{"*"}, keywords)
	}
	m.annotations.SetStr(b.T.Intern("return"), core.None)
	m.add("__init__", strings.Join(parameters, ", "), yield, body...)
}

// initialValue returns the expression that __init__ stores in a field, or "" for none.
func (b *builder) initialValue(f field) string {
	switch m := &b.methods; {
	case f.inInit && f.factory.Absent():
		return f.name
	case f.inInit:
		return fmt.Sprintf("%s() if %s is %s else %[2]s", m.refer(f.factory), f.name, m.refer(b.Global("_HAS_DEFAULT_FACTORY")))
	case !f.factory.Absent():
		return m.refer(f.factory) + "()"
	case !f.fallback.Absent() && b.wants("slots"): // no class attribute holds the default
		return m.refer(f.fallback)
	}
	return ""
}

// parameters returns those of __init__ that are keyword-only, or the others.
func (b *builder) parameters(byKeyword bool) (texts []string) {
	var optional field
	for _, f := range b.pick(func(f field) bool { return f.kind != classVariable && f.inInit && f.byKeyword == byKeyword }) {
		text := f.name
		if f.hasDefault() {
			text, optional = text+"="+b.methods.refer(f.fallback.Or(b.Global("_HAS_DEFAULT_FACTORY"))), f
		} else if optional.hasDefault() && !byKeyword {
			b.Raise(core.TypeError, "non-default argument %s follows default argument %s", f.key, optional.key)
		}
		b.SetItem(b.methods.annotations.Value(), f.key, b.Attr(f.object, "type"))
		texts = append(texts, text)
	}
	return texts
}
