package typing

// NamedTuple and TypedDict.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func recordBodies() outline.Bodies {
	return outline.Bodies{
		"_make_nmtuple":          makeNamedTuple,
		"NamedTupleMeta.__new__": newNamedTuple,
		"NamedTuple":             callNamedTuple,
		"_TypedDictMeta.__new__": newTypedDict,
		"TypedDict":              callTypedDict,
	}
}

// makeNamedTuple gets (name, pairs of a name and a type, module, defaults).
func makeNamedTuple(c *outline.Call, args []core.Value) core.Value {
	t, fields, annotations := c.T, c.T.NewList(nil), c.T.NewDict().Value()
	for name, v := range c.Pairs(args[1]) {
		fields.Append(t, name)
		c.SetItem(annotations, name, checkType(c, v, "field "+c.Text(name)+" annotation must be a type"))
	}
	cls := c.Named(c.Attr(c.Global("collections"), "namedtuple"), []core.Value{args[0], fields.Value(), args[2], args[3]}, "module", "defaults")
	c.SetAttr(cls, "__annotations__", annotations)
	c.SetAttr(c.Attr(cls, "__new__"), "__annotations__", annotations)
	return cls
}

// fieldDefaults returns the values that the body of a named tuple gives its last fields.
func fieldDefaults(c *outline.Call, annotations, body core.Value) (defaults []core.Value) {
	var names []string
	for name := range c.Each(annotations) {
		if v := c.Find(body, name); !v.Absent() {
			defaults, names = append(defaults, v), append(names, c.Text(name))
		} else if len(names) > 0 {
			c.Raise(core.TypeError, "Non-default namedtuple field %s cannot follow default field%s %s",
				c.Text(name), "s"[:min(len(names)-1, 1)], strings.Join(names, ", "))
		}
	}
	return defaults
}

// newNamedTuple gets (metaclass, name, bases, namespace).
func newNamedTuple(c *outline.Call, args []core.Value) core.Value {
	t, name, body := c.T, args[1], args[3]
	bases := each(c.Collect(args[2]), func(base core.Value) core.Value {
		if isOneOf(c, base, "_NamedTuple") {
			return core.TupleType.Value()
		} else if !isOneOf(c, base, "Generic") {
			c.Raise(core.TypeError, "can only inherit from a NamedTuple type and Generic")
		}
		return base
	})
	annotations, isGeneric := ownAnnotations(c, body), slices.Contains(bases, c.Global("Generic"))
	cls := makeNamedTuple(c, []core.Value{
		name, c.Method(annotations, "items"), c.Item(body, t.Text("__module__")), c.List(fieldDefaults(c, annotations, body)),
	})
	if len(bases) > 1 {
		c.SetAttr(cls, "__bases__", t.TakeTuple(bases))
	}
	if isGeneric {
		c.SetAttr(cls, "__class_getitem__", c.Run("classmethod", c.Global("_generic_class_getitem")))
	}
	for key, value := range c.Entries(body) {
		switch {
		case c.Contains(c.Global("_prohibited"), key):
			c.Raise(core.AttributeError, "Cannot overwrite NamedTuple attribute %s", c.Text(key))
		case c.Contains(c.Global("_special"), key):
		case c.Text(key) == "__classcell__":
			c.SetAttr(value, "cell_contents", cls)
		default:
			if !c.Contains(annotations, key) {
				c.SetAttr(cls, c.Text(key), value)
			}
			setName(c, cls, key, value)
		}
	}
	if isGeneric {
		c.Method(cls, "__init_subclass__")
	}
	return cls
}

// setName does what type.__new__ would have done for an attribute.
func setName(c *outline.Call, cls, key, value core.Value) {
	method := c.LookupAttr(value.Type().Value(), "__set_name__")
	if method.Absent() {
		return
	}
	c.Call(method, value, cls, key)
	if exc := core.AsException(c.Err); exc != nil {
		c.Err = nil
		c.Method(exc.Value(), "add_note", c.T.Text(fmt.Sprintf("Error calling __set_name__ on '%s' instance %s in '%s'",
			value.Type().ShortName(), c.Repr(key), c.Text(c.Attr(cls, "__name__")))))
		c.Fail(exc)
	}
}

// warnOfNoFields warns of a call that leaves out the fields, or gives None in place of an empty container.
func warnOfNoFields(c *outline.Call, function string, name, fields core.Value, container, empty string) {
	mistake := "Failing to pass a value for the 'fields' parameter"
	if fields.IsNone() {
		mistake = "Passing `None` as the 'fields' parameter"
	}
	c.Warn(core.DeprecationWarning, fmt.Sprintf("%s is deprecated and will be disallowed in Python 3.15. "+
		"To create a %s class with 0 fields using the functional syntax, pass an empty %s, e.g. `%s = %[2]s(%[5]s, %[6]s)`.",
		mistake, function, container, c.Text(name), c.Repr(name), empty))
}

func callNamedTuple(c *outline.Call, args []core.Value) core.Value {
	name, fields, keywords := args[0], args[1], args[2]
	switch isMissing, hasKeywords := isOneOf(c, fields, "_sentinel"), c.Truth(keywords); {
	case !hasKeywords && (isMissing || fields.IsNone()):
		warnOfNoFields(c, "NamedTuple", name, fields, "list", "[]")
		fields = core.EmptyTuple.Value()
	case !hasKeywords:
	case isMissing:
		c.Warn(core.DeprecationWarning, "Creating NamedTuple classes using keyword arguments is deprecated and will be "+
			"disallowed in Python 3.15. Use the class-based or functional syntax instead.")
		fields = c.Method(keywords, "items")
	case fields.IsNone():
		c.Raise(core.TypeError, "Cannot pass `None` as the 'fields' parameter and also specify fields using keyword arguments")
	default:
		c.Raise(core.TypeError, "Either list of fields or keywords can be provided to NamedTuple, not both")
	}
	cls := makeNamedTuple(c, []core.Value{name, fields, caller(c), core.EmptyTuple.Value()})
	c.SetAttr(cls, "__orig_bases__", c.T.NewTuple(c.Global("NamedTuple")))
	return cls
}

func callTypedDict(c *outline.Call, args []core.Value) core.Value {
	t, name, fields, body := c.T, args[0], args[1], c.T.NewDict()
	if fields.IsNone() || isOneOf(c, fields, "_sentinel") {
		warnOfNoFields(c, "TypedDict", name, fields, "dictionary", "{}")
		fields = core.EmptyTuple.Value()
	}
	body.SetStr(t.Intern("__annotations__"), c.Run("dict", fields))
	body.SetStr(t.Intern("__module__"), caller(c))
	cls := c.Named(c.Global("_TypedDictMeta"), []core.Value{name, core.EmptyTuple.Value(), body.Value(), args[2]}, "total")
	c.SetAttr(cls, "__orig_bases__", t.NewTuple(c.Global("TypedDict")))
	return cls
}

// A partition divides the keys of a TypedDict in two sets, which are attributes of the class.
type partition struct {
	yes, no string
	sides   core.Value // a dict from each key to True or False
}

func (p partition) inherit(c *outline.Call, base core.Value) {
	for i, name := range []string{p.yes, p.no} {
		for key := range c.Each(c.Own(base, name).Or(core.EmptyTuple.Value())) {
			c.SetItem(p.sides, key, core.Bool(i == 0))
		}
	}
}

func (p partition) store(c *outline.Call, cls core.Value) {
	for i, name := range []string{p.yes, p.no} {
		keys := slices.DeleteFunc(c.Collect(p.sides), func(key core.Value) bool { return c.Item(p.sides, key) != core.Bool(i == 0) })
		c.SetAttr(cls, name, c.Run("frozenset", c.List(keys)))
	}
}

// qualifiers says what the annotation of a key is wrapped in.
func qualifiers(c *outline.Call, v core.Value) (required, notRequired, readOnly bool) {
	for c.Going() && isA(c, v, "_GenericAlias") {
		switch origin := c.Attr(v, "__origin__"); {
		case isA(c, v, "_AnnotatedAlias"):
		case isOneOf(c, origin, "Required"):
			required = true
		case isOneOf(c, origin, "NotRequired"):
			notRequired = true
		case isOneOf(c, origin, "ReadOnly"):
			readOnly = true
		default:
			return required, notRequired, readOnly
		}
		v = c.Item(c.Attr(v, "__args__"), core.Int(0))
	}
	return required, notRequired, readOnly
}

// newTypedDict gets (metaclass, name, bases, namespace, total). The class
// derives from dict alone, and copies the keys of its bases.
func newTypedDict(c *outline.Call, args []core.Value) core.Value {
	t, bases, body, total := c.T, c.Collect(args[2]), args[3], args[4]
	actual, annotations := []core.Value{core.DictType.Value()}, t.NewDict().Value()
	needed := partition{"__required_keys__", "__optional_keys__", t.NewDict().Value()}
	fixed := partition{"__readonly_keys__", "__mutable_keys__", t.NewDict().Value()}
	for _, base := range bases {
		if !isA(c, base, "_TypedDictMeta") && !isOneOf(c, base, "Generic") {
			c.Raise(core.TypeError, "cannot inherit from both a TypedDict type and a non-TypedDict base class")
		}
		if c.IsSubclass(base, c.Global("Generic")) {
			actual = []core.Value{c.Global("Generic"), core.DictType.Value()}
		}
		c.Method(annotations, "update", ownAnnotations(c, c.Attr(base, "__dict__")))
		needed.inherit(c, base)
		fixed.inherit(c, base)
	}
	cls := c.Method(core.TypeType.Value(), "__new__", c.Global("_TypedDictMeta"), args[1], t.TakeTuple(actual), body)
	if !c.HasAttr(cls, "__orig_bases__") {
		c.SetAttr(cls, "__orig_bases__", args[2])
	}
	rule := typeRule{module: c.Attr(cls, "__module__")}
	for key, v := range c.Entries(ownAnnotations(c, body)) {
		v = rule.check(c, v, "TypedDict('Name', {f0: t0, f1: t1, ...}); each t must be a type")
		required, notRequired, readOnly := qualifiers(c, v)
		if readOnly && c.Find(fixed.sides, key) == core.False {
			c.Raise(core.TypeError, "Cannot override mutable key %s with read-only key", key)
		}
		c.SetItem(annotations, key, v)
		c.SetItem(needed.sides, key, core.Bool(required || !notRequired && c.Truth(total)))
		c.SetItem(fixed.sides, key, core.Bool(readOnly))
	}
	c.SetAttr(cls, "__annotations__", annotations)
	c.SetAttr(cls, "__total__", total)
	needed.store(c, cls)
	fixed.store(c, cls)
	return cls
}
