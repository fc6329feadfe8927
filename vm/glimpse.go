package vm

import (
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/core"
)

// A Glimpse is a look at a Python value that runs none of the program's code, not
// even a __repr__. Two are equal if they are the same object.
type Glimpse struct {
	t *core.Thread
	v core.Value
}

// A GlimpseKind singles out the objects that calls are made from.
type GlimpseKind string

// The kinds of object.
const (
	OtherObject    GlimpseKind = ""
	CodeObject     GlimpseKind = "code"
	FunctionObject GlimpseKind = "function"
	CellObject     GlimpseKind = "cell"
)

// Kind returns the kind of the object.
func (g Glimpse) Kind() GlimpseKind {
	if g.v.Absent() {
		return OtherObject
	}
	return glimpseKinds[g.v.Type()]
}

var glimpseKinds = map[*core.Type]GlimpseKind{core.CodeType: CodeObject, core.FunctionType: FunctionObject, core.CellType: CellObject}

// Code returns the code of a function or a code object, or nil.
func (g Glimpse) Code() *code.Code {
	switch g.Kind() {
	case CodeObject:
		return core.As[core.Code](g.v).Source
	case FunctionObject:
		return core.As[core.Function](g.v).Code().Source
	default:
		return nil
	}
}

// Parts returns a function's code, its defaults, and the cell of each free
// variable; or the contents of a cell, if it has any.
func (g Glimpse) Parts() []Binding {
	var parts []Binding
	add := func(name string, v core.Value) {
		if !v.Absent() {
			parts = append(parts, Binding{name, Glimpse{g.t, v}})
		}
	}
	switch g.Kind() {
	case CellObject:
		add("contents", core.As[core.Cell](g.v).Contents)
	case FunctionObject:
		add("__code__", g.attribute("__code__"))
		if defaults := g.attribute("__defaults__"); defaults.Given() {
			add("__defaults__", defaults)
		}
		cells, _ := g.attribute("__closure__").Items()
		for i, name := range g.Code().Freevars() {
			if i < len(cells) {
				add(name, cells[i])
			}
		}
	default:
	}
	return parts
}

// attribute returns an attribute of an object of a built-in type, or None.
func (g Glimpse) attribute(name string) core.Value {
	v, err := g.t.GetAttr(g.v, g.t.Intern(name))
	if err != nil {
		return core.None
	}
	return v
}

// HasContents reports whether the value's description shows what it holds, and
// so may change while it stays the same object.
func (g Glimpse) HasContents() bool {
	if g.v.Absent() {
		return false
	}
	typ := g.v.Type()
	return typ == core.TupleType || typ == core.ListType || typ == core.DictType || typ == core.CellType
}

// How much of a value a description shows.
const (
	glimpseDepth      = 2
	glimpseItems      = 6
	glimpseCharacters = 32
)

// Describe returns a short text for the value. It asks name for the text of each
// code object, function and cell in it. The stack's NULL is "NULL".
func (g Glimpse) Describe(name func(Glimpse) string) string { return g.describe(name, glimpseDepth) }

func (g Glimpse) describe(name func(Glimpse) string, depth int) string {
	v := g.v
	if v.Absent() {
		return "NULL"
	}
	inner := func(item core.Value) string { return Glimpse{g.t, item}.describe(name, depth-1) }
	switch typ := v.Type(); typ {
	case core.CodeType, core.FunctionType, core.CellType:
		return name(g)
	case core.TupleType, core.ListType:
		items, _ := v.Items()
		text := listed(len(items), depth, func(i int) string { return inner(items[i]) })
		switch {
		case typ == core.ListType:
			return "[" + text + "]"
		case len(items) == 1:
			return "(" + text + ",)"
		}
		return "(" + text + ")"
	case core.DictType:
		var first []core.Value
		for key, value := range v.Dict().All() {
			if first = append(first, key, value); len(first) == 2*glimpseItems {
				break
			}
		}
		return "{" + listed(v.Dict().Len(), depth, func(i int) string { return inner(first[2*i]) + ": " + inner(first[2*i+1]) }) + "}"
	case core.BuiltinFunctionType, core.MethodDescriptorType, core.WrapperDescriptorType:
		return "<built-in " + code.Printable(g.attribute("__name__").Str().String()) + ">"
	}
	if constant := g.constant(); constant != nil {
		return code.Repr(constant, g.t.Target)
	}
	if class := v.AsType(); class != nil {
		return "<class " + code.Printable(class.ShortName()) + ">"
	}
	return "<" + code.Printable(v.Type().ShortName()) + " object>"
}

// listed joins the first few of n items.
func listed(n, depth int, item func(int) string) string {
	var texts []string
	for i := range n {
		if i == glimpseItems || depth == 0 {
			texts = append(texts, "…")
			break
		}
		texts = append(texts, item(i))
	}
	return strings.Join(texts, ", ")
}

// constant returns a scalar as a constant, with long text cut short, or else nil.
func (g Glimpse) constant() code.Const {
	switch v := g.v; v.Type() {
	case core.NoneType:
		return code.None
	case core.EllipsisType:
		return code.Ellipsis
	case core.BoolType:
		return code.Bool(v.Bool())
	case core.FloatType:
		return code.Float(v.Float())
	case core.ComplexType:
		return code.Complex(core.As[core.Complex](v).C)
	case core.IntType:
		if v.IsSmallInt() {
			return code.Int(v.Int64())
		} else if v.BigInt().BitLen() <= 4*glimpseCharacters {
			return code.NewInt(v.BigInt())
		}
	case core.StrType:
		if s := v.Str(); s.Len() > glimpseCharacters {
			return code.Str(s.String()[:s.Offset(glimpseCharacters)] + "…")
		}
		return code.Str(v.Str().String())
	case core.BytesType:
		if data := v.Bytes().S; len(data) <= glimpseCharacters {
			return code.Bytes(data)
		}
	}
	return nil
}
