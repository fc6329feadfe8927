// Package pprint is the pprint module.
//
// An object is first put on one line. If that is too wide, the layout for its
// type spreads it over several, and does the same with each of its items.
package pprint

import (
	_ "embed"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

type call = outline.Call

//go:embed pprint.py
var source string

// Module defines the pprint module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "pprint", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		bodies := outline.Bodies{
			"_safe_key.__lt__":         safelyLess,
			"PrettyPrinter.__init__":   initPrinter,
			"PrettyPrinter._repr":      noteRepr,
			"PrettyPrinter._safe_repr": safeRepr,
			"PrettyPrinter.pformat": func(c *call, args []core.Value) core.Value {
				stream := c.Run("_StringIO")
				writeTo(c, args[0], args[1], stream)
				return c.Method(stream, "getvalue")
			},
			"PrettyPrinter.pprint": func(c *call, args []core.Value) core.Value {
				if stream := c.Attr(args[0], "_stream"); stream.Given() {
					writeTo(c, args[0], args[1], stream)
					c.Method(stream, "write", c.Str("\n"))
				}
				return core.None
			},
		}
		for name, lay := range map[string]func(page, core.Value){
			"_format": page.fit, "_format_items": page.items, "_format_dict_items": page.entries, "_format_namespace_items": page.fields,
			"_pprint_bytearray": page.byteArray, "_pprint_bytes": page.bytes, "_pprint_chain_map": page.chainMap,
			"_pprint_counter": page.counter, "_pprint_dataclass": page.dataclass, "_pprint_default_dict": page.defaultDict,
			"_pprint_deque": page.deque, "_pprint_dict": page.dict, "_pprint_list": page.list,
			"_pprint_mappingproxy": page.mappingProxy, "_pprint_ordered_dict": page.orderedDict, "_pprint_set": page.set,
			"_pprint_simplenamespace": page.namespace, "_pprint_str": page.str, "_pprint_tuple": page.tuple,
		} {
			bodies["PrettyPrinter."+name] = func(c *call, args []core.Value) core.Value {
				p := newPage(c, args[0], args[2], args[5])
				p.indent, p.allowance, p.level = c.Int(args[3]), c.Int(args[4]), c.Int(args[6])
				lay(p, args[1])
				p.flush()
				return core.None
			}
		}
		return bodies
	}})
}

func initPrinter(c *call, args []core.Value) core.Value {
	indent, width, depth, stream := c.Run("int", args[1]), c.Run("int", args[2]), args[3], args[4]
	switch zero := core.Int(0); {
	case c.Test(indent, core.Lt, zero):
		c.Raise(core.ValueError, "indent must be >= 0")
	case depth.Given() && c.Test(depth, core.Le, zero):
		c.Raise(core.ValueError, "depth must be > 0")
	case width == zero:
		c.Raise(core.ValueError, "width must be != 0")
	case stream.IsNone():
		stream = c.Attr(c.Global("_sys"), "stdout")
	}
	return c.Store(args[0], []core.Value{depth, indent, width, stream, core.Bool(c.Truth(args[5])), args[6], args[7]},
		"_depth", "_indent_per_level", "_width", "_stream", "_compact", "_sort_dicts", "_underscore_numbers")
}

// isOverridden reports whether a printer has its own version of a step that is taken for each item.
// If not, those steps can be taken without calling its methods.
func isOverridden(c *call, printer core.Value) bool {
	for name, own := range c.Entries(c.Global("_own_steps")) {
		if c.LookupAttr(c.Attr(printer, c.Text(name)), "__func__") != own {
			return true
		}
	}
	return false
}

func writeTo(c *call, printer, object, stream core.Value) {
	p := newPage(c, printer, stream, c.T.NewDict().Value())
	p.format(object)
	p.flush()
}

func safelyLess(c *call, args []core.Value) core.Value {
	a, b := c.Attr(args[0], "obj"), c.Attr(args[1], "obj")
	if less := c.Compare(a, core.Lt, b); !c.Catch(core.TypeError) {
		return less
	}
	first, second := c.Text(a.Type().Value()), c.Text(b.Type().Value())
	return core.Bool(first < second || first == second && a.ID() < b.ID())
}

// sorted returns items in order, whatever their types. They are pairs if key is "_safe_tuple".
func sorted(c *call, items core.Value, key string) core.Value {
	list := c.T.NewList(c.Collect(items))
	if allAlike(list.Items, key == "_safe_tuple") {
		c.Method(list.Value(), "sort")
	} else {
		c.Named(c.Attr(list.Value(), "sort"), []core.Value{c.Global(key)}, "key")
	}
	return list.Value()
}

// allAlike reports whether the keys of a dict or a set are all strs or all ints, which sort fast and never tie.
func allAlike(items []core.Value, inPairs bool) bool {
	var kind *core.Type
	for _, item := range items {
		if pair := item.Tuple(); inPairs && pair != nil && len(pair.Items) == 2 {
			item = pair.Items[0]
		}
		if kind != nil && item.Type() != kind {
			return false
		}
		kind = item.Type()
	}
	return kind == core.StrType || kind == core.IntType
}

// entriesOf returns the items of a dict, in the order in which a printer shows them.
func entriesOf(c *call, printer, dict core.Value) core.Value {
	if c.Truth(c.Attr(printer, "_sort_dicts")) {
		return sorted(c, c.Method(dict, "items"), "_safe_tuple")
	}
	return c.Method(dict, "items")
}
