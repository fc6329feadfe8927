// Package dataclasses is the dataclasses module.
//
// The methods that it adds to a class are compiled from Python source, so they
// have true signatures and run as fast as if they had been written out.
package dataclasses

import (
	_ "embed"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/dicts"
)

//go:embed dataclasses.py
var source string

// Module defines the dataclasses module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "dataclasses", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"Field.__init__":            initField,
			"Field.__repr__":            showAttributes("Field", fieldAttributes),
			"Field.__set_name__":        setName,
			"_DataclassParams.__init__": initOptions,
			"_DataclassParams.__repr__": showAttributes("_DataclassParams", optionNames),
			"_dataclass_setstate":       setState,
			"_guard_repr.__repr__":      guardedRepr,
			"_process_class":            process,
			"_replace":                  replace,
			"asdict":                    convertTo("asdict", true),
			"astuple":                   convertTo("astuple", false),
			"field":                     newField,
			"fields":                    listFields,
			"make_dataclass":            makeDataclass,
			"replace":                   checkedReplace,
		}
	}})
}

const (
	fieldsAttribute  = "__dataclass_fields__"
	optionsAttribute = "__dataclass_params__"
)

var (
	optionNames = []string{
		"init", "repr", "eq", "order", "unsafe_hash", "frozen", "match_args", "kw_only", "slots", "weakref_slot",
	}
	fieldAttributes = []string{
		"name", "type", "default", "default_factory", "init", "repr", "hash", "compare", "metadata", "kw_only", "_field_type",
	}
)

func initOptions(c *outline.Call, args []core.Value) core.Value {
	return c.Store(args[0], args[1:], optionNames...)
}

func initField(c *outline.Call, args []core.Value) core.Value {
	metadata := c.Global("_EMPTY_METADATA")
	if !args[7].IsNone() {
		metadata = c.Call(dicts.ProxyType.Value(), args[7])
	}
	values := append(append(make([]core.Value, 0, 11), core.None, core.None), args[1:7]...)
	return c.Store(args[0], append(values, metadata, args[8], core.None), fieldAttributes...)
}

func newField(c *outline.Call, args []core.Value) core.Value {
	if missing := c.Global("MISSING"); args[0] != missing && args[1] != missing {
		return c.Raise(core.ValueError, "cannot specify both default and default_factory")
	}
	return c.Run("Field", args...)
}

func showAttributes(class string, names []string) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		return c.Check(c.T.Print(args[0], "...", func(p *core.Printer) {
			separator := class + "("
			for _, name := range names {
				p.Text(separator).Text(name).Text("=").Repr(c.Attr(args[0], name))
				separator = ","
			}
			p.Text(")")
		}))
	}
}

// setName passes the news on to a default value that is a descriptor.
func setName(c *outline.Call, args []core.Value) core.Value {
	value := c.Attr(args[0], "default")
	if method := c.LookupAttr(value.Type().Value(), "__set_name__"); method.Given() {
		c.Call(method, value, args[1], args[2])
	}
	return core.None
}

func guardedRepr(c *outline.Call, args []core.Value) core.Value {
	if !c.T.EnterRepr(args[1]) {
		return c.T.Text("...")
	}
	defer c.T.LeaveRepr()
	return c.Call(args[0], args[1])
}

func listFields(c *outline.Call, args []core.Value) core.Value {
	all, stored := c.LookupAttr(args[0], fieldsAttribute), c.Global("_FIELD")
	if all.Absent() {
		return c.Raise(core.TypeError, "must be called with a dataclass type or instance")
	}
	return c.T.TakeTuple(slices.DeleteFunc(c.Collect(c.Method(all, "values")), func(f core.Value) bool {
		return c.Attr(f, "_field_type") != stored
	}))
}

func setState(c *outline.Call, args []core.Value) core.Value {
	values := c.Collect(args[1])
	for i, f := range c.Collect(listFields(c, args)) {
		if i < len(values) {
			c.Method(core.ObjectType.Value(), "__setattr__", args[0], c.Attr(f, "name"), values[i])
		}
	}
	return core.None
}

// isInstance reports whether v is an instance of a dataclass.
func isInstance(v core.Value) bool { return !v.Type().Lookup(nameFields.Str()).Absent() }

var nameFields = core.Name{Text: fieldsAttribute}

func checkedReplace(c *outline.Call, args []core.Value) core.Value {
	if !isInstance(args[0]) {
		return c.Raise(core.TypeError, "replace() should be called on dataclass instances")
	}
	return replace(c, args)
}

func replace(c *outline.Call, args []core.Value) core.Value {
	self, changes := args[0], args[1]
	stored, classVar := c.Global(kindNames[storedField]), c.Global(kindNames[classVariable])
	for _, f := range c.Entries(c.Attr(self, fieldsAttribute)) {
		marker, name, inInit := c.Attr(f, "_field_type"), c.Attr(f, "name"), c.Truth(c.Attr(f, "init"))
		switch isChanged := c.Contains(changes, name); {
		case marker == classVar:
		case !inInit && isChanged:
			c.Raise(core.TypeError, "field %s is declared with init=False, it cannot be specified with replace()", c.Text(name))
		case !inInit || isChanged:
		case marker != stored && c.Attr(f, "default") == c.Global("MISSING"):
			c.Raise(core.TypeError, "InitVar %s must be specified with replace()", name)
		default:
			c.SetItem(changes, name, c.Attr(self, c.Text(name)))
		}
	}
	return c.Apply(c.Attr(self, "__class__"), core.EmptyTuple.Value(), changes)
}
