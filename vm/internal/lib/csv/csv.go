// Package csv is the csv and _csv modules. Go's encoding/csv knows too few of their dialects to serve.
package csv

import (
	_ "embed"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

var setup = core.Once{Func: func() {
	defineDialect()
	defineReader()
	defineWriter()
}}

var errorType = core.PlanException("_csv.Error", &core.ExceptionType)

type state struct {
	dialects   *core.Dict
	fieldLimit int
}

func stateOf(t *core.Thread) *state {
	s := core.State[state](t)
	if s.dialects == nil {
		s.dialects, s.fieldLimit = t.NewDict(), 128<<10
	}
	return s
}

// Native defines _csv.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_csv",
		Setup: setup.Do,
		Types: []*core.Type{dialectType, errorType},
		Funcs: []core.Def{
			{Sig: "reader(iterable, dialect=?, /, **options)", Fn: newReader, Doc: "Return an iterator over the rows in an iterable of lines."},
			{Sig: "writer(file, dialect=?, /, **options)", Fn: newWriter, Doc: "Return an object that writes rows to a file."},
			{Sig: "register_dialect(name, dialect=?, /, **options)", Fn: registerDialect, Doc: "Give a dialect a name."},
			{Sig: "unregister_dialect(name)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				_, err := known(stateOf(t).dialects.Delete(t, args[0]))
				return core.Done(err)
			}},
			{Sig: "get_dialect(name)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return known(stateOf(t).dialects.Get(t, args[0]))
			}},
			{Sig: "list_dialects()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) {
				names, err := t.Collect(stateOf(t).dialects.Value())
				return t.NewList(names).Value(), err
			}},
			{Sig: "field_size_limit(new_limit=?)", Fn: fieldSizeLimit, Doc: "Return the length of the longest field allowed, and set it if it is given."},
		},
		Init: func(t *core.Thread, m *core.Module) error {
			for value, name := range strings.Fields("MINIMAL ALL NONNUMERIC NONE STRINGS NOTNULL") {
				m.Set(t, "QUOTE_"+name, core.Int(value))
			}
			m.SetAll(t, map[string]core.Value{"Reader": readerType.Value(), "Writer": writerType.Value(), "_dialects": stateOf(t).dialects.Value()})
			return nil
		},
	}
}

func fieldSizeLimit(t *core.Thread, args []core.Value) (core.Value, error) {
	s := stateOf(t)
	old := s.fieldLimit
	if !args[0].Absent() {
		if args[0].Type() != core.IntType {
			return core.Value{}, core.TypeError.Errorf("limit must be an integer")
		}
		limit, err := t.ToInt(args[0])
		if err != nil {
			return core.Value{}, err
		}
		s.fieldLimit = limit
	}
	return core.Int(old), nil
}

//go:embed csv.py
var source string

// Module defines csv.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "csv", Source: source, Extends: "_csv", Bodies: func() outline.Bodies {
		return outline.Bodies{
			"Dialect.__init__": func(c *outline.Call, args []core.Value) core.Value {
				c.SetAttr(args[0], "_valid", core.Bool(args[0].Type().Value() != c.Global("Dialect")))
				return c.Method(args[0], "_validate")
			},
			"Dialect._validate":        validate,
			"DictReader.__init__":      initDictReader,
			"DictReader._read_names":   readNames,
			"DictReader.__next__":      nextDict,
			"DictWriter.__init__":      initDictWriter,
			"DictWriter._dict_to_list": dictToList,
			"DictWriter.writeheader": func(c *outline.Call, args []core.Value) core.Value {
				names := c.Attr(args[0], "fieldnames")
				return c.Method(args[0], "writerow", c.Run("dict", c.Run("zip", names, names)))
			},
			"DictWriter.writerow": func(c *outline.Call, args []core.Value) core.Value {
				return c.Method(c.Attr(args[0], "writer"), "writerow", c.Method(args[0], "_dict_to_list", args[1]))
			},
			"DictWriter.writerows": func(c *outline.Call, args []core.Value) core.Value {
				return c.Method(c.Attr(args[0], "writer"), "writerows", c.Run("map", c.Attr(args[0], "_dict_to_list"), args[1]))
			},
			"Sniffer.sniff":      sniff,
			"Sniffer.has_header": hasHeader,
		}
	}})
}

func validate(c *outline.Call, args []core.Value) core.Value {
	c.Call(dialectType.Value(), args[0])
	if exc := core.AsException(c.Err); c.Catch(core.TypeError) {
		c.Raise(errorType, "%s", c.Text(exc.Value()))
	}
	return core.None
}

// reusable returns the items of an iterator as a list, and anything else as it is.
func reusable(c *outline.Call, names core.Value) core.Value {
	if !names.IsNone() && c.Iter(names) == names {
		return c.List(c.Collect(names))
	}
	return names
}

func initDictReader(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	c.SetAttr(self, "_fieldnames", reusable(c, args[2]))
	c.SetAttr(self, "restkey", args[3])
	c.SetAttr(self, "restval", args[4])
	c.SetAttr(self, "reader", c.Apply(c.Global("reader"), args[6], args[7], args[1], args[5]))
	c.SetAttr(self, "dialect", args[5])
	c.SetAttr(self, "line_num", core.Int(0))
	return core.None
}

// nextRow advances the reader of a DictReader. The result is absent at the end.
func nextRow(c *outline.Call, self core.Value) core.Value {
	rows, row := c.Attr(self, "reader"), core.Value{}
	for row = range c.Each(rows) {
		break
	}
	c.SetAttr(self, "line_num", c.Attr(rows, "line_num"))
	return row
}

func readNames(c *outline.Call, args []core.Value) core.Value {
	names := c.Attr(args[0], "_fieldnames")
	if names.IsNone() {
		names = nextRow(c, args[0]).Or(core.None)
		c.SetAttr(args[0], "_fieldnames", names)
	}
	return names
}

func nextDict(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	header := c.Attr(self, "fieldnames")
	var fields []core.Value
	for len(fields) == 0 { // blank lines are skipped
		row := nextRow(c, self)
		if row.Absent() {
			return c.Throw(core.StopIteration)
		}
		fields = c.Collect(row)
	}
	names := c.Collect(header)
	dict := c.T.NewDictSized(len(names))
	for i, name := range names {
		if i == len(fields) {
			fields = append(fields, c.Attr(self, "restval"))
		}
		c.Fail(dict.Set(c.T, name, fields[i]))
	}
	if len(fields) > len(names) {
		c.Fail(dict.Set(c.T, c.Attr(self, "restkey"), c.List(fields[len(names):])))
	}
	return dict.Value()
}

func initDictWriter(c *outline.Call, args []core.Value) core.Value {
	self, action := args[0], c.Method(args[4], "lower")
	if text := c.Text(action); text != "raise" && text != "ignore" {
		return c.Raise(core.ValueError, "extrasaction (%s) must be 'raise' or 'ignore'", text)
	}
	c.SetAttr(self, "fieldnames", reusable(c, args[2]))
	c.SetAttr(self, "restval", args[3])
	c.SetAttr(self, "extrasaction", action)
	c.SetAttr(self, "writer", c.Apply(c.Global("writer"), args[6], args[7], args[1], args[5]))
	return core.None
}

// valuesInOrder returns the values of a plain dict whose keys are just the names, as most rows' are.
func valuesInOrder(t *core.Thread, row, names core.Value) (values []core.Value, ok bool) {
	keys, ok := names.Items()
	if !ok || row.Type() != core.DictType || len(row.Dict().Entries()) != len(keys) {
		return nil, false
	}
	values = t.MakeValues(len(keys))
	for i, entry := range row.Dict().Entries() {
		key := entry.Key
		if key != keys[i] && (key.Absent() || !key.IsStr() || !keys[i].IsStr() || key.Str().String() != keys[i].Str().String()) {
			return nil, false
		}
		values[i] = entry.Value
	}
	return values, true
}

func dictToList(c *outline.Call, args []core.Value) core.Value {
	self, row := args[0], args[1]
	names, missing := c.Attr(self, "fieldnames"), c.Attr(self, "restval")
	if fields, ok := valuesInOrder(c.T, row, names); ok {
		return c.List(fields)
	}
	if c.Text(c.Attr(self, "extrasaction")) == "raise" {
		var extras []string
		for name := range c.Each(c.Binary(core.Sub, c.Method(row, "keys"), names)) {
			extras = append(extras, c.Repr(name))
		}
		if len(extras) > 0 {
			return c.Raise(core.ValueError, "dict contains fields not in fieldnames: %s", strings.Join(extras, ", "))
		}
	}
	fields, get := c.Collect(names), c.Attr(row, "get")
	for i, name := range fields {
		fields[i] = c.Call(get, name, missing)
	}
	return c.List(fields)
}
