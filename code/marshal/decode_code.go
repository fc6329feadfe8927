package marshal

import (
	"slices"

	"github.com/pyc/pyc/code"
)

// code reads the fields of a code object, in the order that [encoder.code] gives.
func (d *decoder) code(o *Object) {
	o.Kind, o.Items = Code, d.items.Make(10)[:0]
	localsPlus := d.target.HasLocalsPlus
	c := &code.Code{Target: d.target, ArgCount: d.int32(), PosOnlyArgCount: d.int32(), KwOnlyArgCount: d.int32()}
	varnames := 0
	if !localsPlus {
		varnames = d.int32()
	}
	c.StackSize, c.Flags = d.int32(), code.Flags(d.int32())
	c.Bytecode = d.field(o, Bytes, "co_code").Data
	consts, ok := constant(d.field(o, Tuple, "co_consts"), 0).(code.Tuple)
	if !ok {
		d.bad("co_consts holds an object that is not a constant")
	}
	c.Consts = consts
	c.Names = d.names(o, "co_names")
	if localsPlus {
		c.Locals = d.localsPlus(o)
	} else {
		c.Locals = d.separateLocals(o, varnames)
	}
	c.Filename = d.field(o, Str, "co_filename").Text
	c.Name = d.field(o, Str, "co_name").Text
	c.Qualname = c.Name
	if localsPlus {
		c.Qualname = d.field(o, Str, "co_qualname").Text
	}
	c.FirstLine = d.int32()
	c.LineTable = d.field(o, Bytes, "co_linetable").Data
	if d.target.HasExceptionTable {
		c.ExceptionTable = d.field(o, Bytes, "co_exceptiontable").Data
	}
	o.Value = c
	o.measure()
	switch {
	case o.height >= MaxDepth || o.weight >= maxWeight:
		d.bad("the constants of %q are too large or too deeply nested", c.Name)
	case min(c.PosOnlyArgCount, c.ArgCount-c.PosOnlyArgCount, c.KwOnlyArgCount, c.StackSize) < 0:
		d.bad("a count in %q is negative", c.Name)
	case len(c.Bytecode)%2 != 0:
		d.bad("the length of co_code in %q is odd", c.Name)
	}
}

// constant returns o as a constant, or nil if it is not one, and gives containers their Value.
// Most tuples hold names, so this is not done as they are read.
func constant(o *Object, depth int) code.Const {
	if o.Value != nil || o.Kind != Tuple && o.Kind != FrozenSet && o.Kind != Slice {
		return o.Const()
	}
	if o.weight == 0 || depth > MaxDepth { // it is still being read, or holds itself
		return nil
	}
	for _, item := range o.Items { // nothing is allocated until all is known to be well
		if item.Kind != Str && item.Kind != Bytes && constant(item, depth+1) == nil {
			return nil
		}
	}
	values := make([]code.Const, len(o.Items))
	for i, item := range o.Items {
		values[i] = item.Const()
	}
	switch o.Kind {
	case FrozenSet:
		o.Value = code.FrozenSet(values)
	case Slice:
		o.Value = code.Slice{Start: values[0], Stop: values[1], Step: values[2]}
	default:
		o.Value = code.Tuple(values)
	}
	return o.Value
}

// field reads the next field of the code object parent.
func (d *decoder) field(parent *Object, want Kind, name string) *Object {
	o := d.object("code object")
	if o.Kind != want || want == Tuple && o.weight == 0 {
		d.bad("%s has the wrong type", name)
	}
	if d.err != nil {
		o = &Object{}
	}
	parent.Items = append(parent.Items, o)
	return o
}

func (d *decoder) nameObjects(parent *Object, field string) []*Object {
	items := d.field(parent, Tuple, field).Items
	if slices.ContainsFunc(items, func(item *Object) bool { return item.Kind != Str }) {
		d.bad("%s holds an object that is not a string", field)
	}
	return items
}

func (d *decoder) names(parent *Object, field string) []string {
	items := d.nameObjects(parent, field)
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.Text
	}
	return names
}

func (d *decoder) localsPlus(parent *Object) []code.Local {
	names := d.nameObjects(parent, "co_localsplusnames")
	kinds := d.field(parent, Bytes, "co_localspluskinds").Data
	if len(kinds) != len(names) {
		d.bad("co_localsplusnames and co_localspluskinds differ in length")
		return nil
	}
	locals := make([]code.Local, len(names))
	for i, name := range names {
		locals[i] = code.Local{Name: name.Text, Kind: code.LocalKind(kinds[i])}
	}
	return locals
}

func (d *decoder) separateLocals(parent *Object, count int) []code.Local {
	fast, free, cells := d.names(parent, "co_varnames"), d.names(parent, "co_freevars"), d.names(parent, "co_cellvars")
	if count != len(fast) {
		d.bad("co_nlocals is not the length of co_varnames")
	}
	locals := make([]code.Local, 0, len(fast)+len(cells)+len(free))
	add := func(names []string, kind code.LocalKind) {
		for _, name := range names {
			locals = append(locals, code.Local{Name: name, Kind: kind})
		}
	}
	add(fast, code.Fast)
	add(cells, code.Cell)
	add(free, code.Free)
	return locals
}
