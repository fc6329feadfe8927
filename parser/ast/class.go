package ast

import (
	"reflect"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// A Class describes a node type in the terms of Python's ast module.
type Class struct {
	Name       string // "FunctionDef"
	Base       string // "stmt"
	Positioned bool   // whether it has lineno, col_offset and their ends
	Fields     []Field

	prototype Node
}

// A Field describes one field of a [Class].
type Field struct {
	Name     string // "decorator_list"
	Type     string // "expr", "identifier", "int", …
	Optional bool   // it may be None or, in a list, its items may
	List     bool

	feature func(*target.Target) bool
}

// An Enum is an operator or a context, each of which is a class in Python.
type Enum interface {
	String() string
	Base() string
}

// Classes returns the class of every node type.
func Classes() []*Class {
	all := make([]*Class, len(classes))
	for i := range classes {
		all[i] = &classes[i]
	}
	return all
}

// New returns an empty node of class c.
func (c *Class) New() Node {
	return reflect.New(reflect.TypeOf(c.prototype).Elem()).Interface().(Node)
}

// ExistsIn reports whether the ast module of t has the field.
func (f *Field) ExistsIn(t *target.Target) bool { return f.feature == nil || f.feature(t) }

// Slot returns the settable struct field that holds field i of n's class.
func Slot(n Node, i int) reflect.Value {
	if n.Class().Positioned {
		i++
	}
	return reflect.ValueOf(n).Elem().Field(i)
}

// SetPos places a node whose class is Positioned.
func SetPos(n Node, span source.Span) { reflect.ValueOf(n).Elem().Field(0).Set(reflect.ValueOf(span)) }

// Get returns field i of n's class as Python sees it: nil for an absent value,
// or a [Node], an [Enum], a string, an int, a code.Const, or a []any of these.
func Get(n Node, i int) any { return plain(Slot(n, i)) }

func plain(v reflect.Value) any {
	if v.Kind() == reflect.Slice {
		items := make([]any, v.Len())
		for i := range items {
			items[i] = plain(v.Index(i))
		}
		return items
	}
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return nil
	}
	switch value := v.Interface().(type) {
	case *Ident:
		return value.Text
	case *string:
		return *value
	case bool:
		if value {
			return 1
		}
		return 0
	default:
		return value
	}
}
