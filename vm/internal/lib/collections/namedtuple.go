package collections

import (
	"fmt"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/containers"
	"github.com/pyc/pyc/vm/internal/outline"
)

func namedTupleBodies() outline.Bodies {
	return outline.Bodies{
		"namedtuple":              namedTuple,
		"_tuple_methods._make":    tupleMake,
		"_tuple_methods._replace": tupleReplace,
		"_tuple_methods.__repr__": tupleRepr,
		"_tuple_methods._asdict":  tupleAsDict,
	}
}

const keywords = " False None True and as assert async await break class continue def del elif else except finally for " +
	"from global if import in is lambda nonlocal not or pass raise return try while with yield "

// complaint says what is wrong with a name for a type or a field, if anything is.
func complaint(c *outline.Call, name string) string {
	switch {
	case !c.Truth(c.Method(c.T.Text(name), "isidentifier")):
		return "Type names and field names must be valid identifiers"
	case strings.Contains(keywords, " "+name+" "):
		return "Type names and field names cannot be a keyword"
	}
	return ""
}

// fieldNames reads and checks the names. With rename, a bad one gives way to its position.
func fieldNames(c *outline.Call, typeName string, given core.Value, rename bool) []string {
	if given.Str() != nil {
		given = c.Method(c.Method(given, "replace", c.T.Chr(','), c.T.Chr(' ')), "split")
	}
	var names []string
	for name := range c.Each(given) {
		names = append(names, c.Text(name))
	}
	reject := func(problem, name string) {
		if problem != "" {
			c.Raise(core.ValueError, "%s: %s", problem, c.T.Text(name))
		}
	}
	reject(complaint(c, typeName), typeName)
	if !rename {
		for _, name := range names {
			reject(complaint(c, name), name)
		}
	}
	seen := make(map[string]bool)
	for i, name := range names {
		isPrivate := strings.HasPrefix(name, "_")
		switch {
		case rename && (isPrivate || seen[name] || complaint(c, name) != ""):
			names[i] = fmt.Sprint("_", i)
		case isPrivate:
			reject("Field names cannot start with an underscore", name)
		case seen[name]:
			reject("Encountered duplicate field name", name)
		}
		seen[name] = true
	}
	return names
}

// constructor compiles __new__. As a real function it binds its arguments at the
// eval loop's speed, and programs can set its __defaults__ and __annotations__.
func constructor(c *outline.Call, typeName, parameters string) core.Value {
	t, globals := c.T, c.T.NewDict()
	globals.SetStr(t.Intern("__name__"), t.Text("namedtuple_"+typeName))
	globals.SetStr(t.Intern("_build"), c.Global("_build_tuple"))
	globals.SetStr(t.Intern("__builtins__"), t.NewDict().Value())
	fn := c.Run("eval", t.Text("lambda _cls, "+parameters+": _build(_cls, "+parameters+")"), globals.Value())
	c.SetAttr(fn, "__name__", t.Text("__new__"))
	c.SetAttr(fn, "__doc__", t.Text("Create new instance of "+typeName+"("+parameters+")"))
	return fn
}

func namedTuple(c *outline.Call, args []core.Value) core.Value {
	t, typeName, module := c.T, c.Text(args[0]), args[4]
	names := fieldNames(c, typeName, args[1], c.Truth(args[2]))
	fields := t.MakeTuple(len(names))
	for i, name := range names {
		fields.Items[i] = t.Intern(name).Value()
	}
	parameters := strings.Join(names, ", ")
	if len(names) == 1 {
		parameters += ","
	}

	var defaults []core.Value
	if args[3].Given() {
		defaults = c.Collect(args[3])
	}
	if len(defaults) > len(names) {
		return c.Raise(core.TypeError, "Got more default values than field names")
	}
	byName := t.NewDict()
	for i, value := range defaults {
		byName.SetStr(fields.Items[len(names)-len(defaults)+i].Str(), value)
	}
	create := constructor(c, typeName, parameters)
	if args[3].Given() {
		c.SetAttr(create, "__defaults__", t.TakeTuple(defaults))
	}

	attrs := t.NewDict()
	define := func(name string, value core.Value) { attrs.SetStr(t.Intern(name), value) }
	define("__doc__", t.Text(typeName+"("+parameters+")"))
	define("__slots__", core.EmptyTuple.Value())
	define("_fields", fields.Value())
	define("_field_defaults", byName.Value())
	methods := c.Unpack(c.Run("_tuple_methods", fields.Value()), 5)
	for _, method := range append([]core.Value{create}, methods...) {
		name := c.Text(c.Attr(method, "__name__"))
		c.SetAttr(method, "__qualname__", t.Text(typeName+"."+name))
		define(name, method)
	}
	c.SetAttr(methods[0], "__doc__", t.Text("Make a new "+typeName+" object from a sequence or iterable"))
	c.SetAttr(methods[1], "__doc__", t.Text("Return a new "+typeName+" object replacing specified fields with new values"))
	define("_make", c.Call(core.ClassMethodType.Value(), methods[0]))
	define("__replace__", methods[1])
	define("__match_args__", fields.Value())
	for i, name := range names {
		define(name, c.Run("_tuplegetter", core.Int(i), t.Intern(fmt.Sprint("Alias for field number ", i)).Value()))
	}

	cls := c.Call(core.TypeType.Value(), t.Text(typeName), t.NewTuple(core.TupleType.Value()), attrs.Value())
	if caller := t.Frame(1); module.IsNone() && caller != nil {
		module = caller.Globals().GetStr(t.Intern("__name__")).Or(t.Text("__main__"))
	}
	if !module.IsNone() {
		c.SetAttr(cls, "__module__", module)
	}
	return cls
}

func tupleMake(c *outline.Call, args []core.Value) core.Value {
	var items []core.Value
	if args[2].Type() == core.TupleType {
		items = args[2].Tuple().Items // they never change, so two tuples can share them
	} else {
		items = c.Collect(args[2])
	}
	if want := c.Len(args[0]); len(items) != want {
		return c.Raise(core.TypeError, "Expected %d arguments, got %d", want, len(items))
	}
	return c.Check(containers.NewTupleOf(c.T, args[1], items))
}

// named returns the names and the items of a named tuple, as many of one as of the other.
func named(c *outline.Call, args []core.Value) (names, items []core.Value) {
	names, _ = args[0].Items()
	if tuple := args[1].Tuple(); tuple != nil {
		items = tuple.Items
	}
	count := min(len(names), len(items))
	return names[:count], items[:count]
}

func tupleReplace(c *outline.Call, args []core.Value) core.Value {
	names, items := named(c, args)
	items, changes := c.T.CloneValues(items), args[2].Dict()
	for i := 0; i < len(names) && changes.Len() > 0; i++ {
		items[i] = c.Check(changes.Delete(c.T, names[i])).Or(items[i])
	}
	result := c.Method(args[1], "_make", c.T.TakeTuple(items))
	if changes.Len() > 0 {
		return c.Raise(core.TypeError, "Got unexpected field names: %s", c.List(c.Collect(args[2])))
	}
	return result
}

func tupleRepr(c *outline.Call, args []core.Value) core.Value {
	names, items := named(c, args)
	text := append(append(make([]byte, 0, 64), c.ClassName(args[1])...), '(')
	for i, name := range names {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = append(append(append(text, c.Text(name)...), '='), c.Repr(items[i])...)
	}
	return c.T.TextFromBytes(append(text, ')'))
}

func tupleAsDict(c *outline.Call, args []core.Value) core.Value {
	names, items := named(c, []core.Value{c.Attr(args[1], "_fields"), args[1]})
	dict := c.T.NewDictSized(len(names))
	for i, name := range names {
		c.Fail(dict.Set(c.T, name, items[i]))
	}
	return dict.Value()
}
