package typing

// Reading annotations at run time, and the decorators that leave marks for type checkers.

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

func hintBodies() outline.Bodies {
	return outline.Bodies{
		"ForwardRef.__init__": initReference,
		"ForwardRef.__forward_code__": func(c *outline.Call, args []core.Value) core.Value {
			if c.Attr(args[0], "_code").IsNone() {
				c.SetAttr(args[0], "_code", compileReference(c, c.Attr(args[0], "__forward_arg__")))
			}
			return c.Attr(args[0], "_code")
		},
		"ForwardRef.__eq__": referenceEqual,
		"ForwardRef._evaluate": func(c *outline.Call, args []core.Value) core.Value {
			return scopeFrom(c, "typing.ForwardRef._evaluate", args[1:]).resolve(args[0])
		},
		"_eval_type": func(c *outline.Call, args []core.Value) core.Value {
			return scopeFrom(c, "typing._eval_type", args[1:]).evaluate(args[0])
		},
		"_strip_annotations":            func(c *outline.Call, args []core.Value) core.Value { return strip(c, args[0]) },
		"get_type_hints":                typeHints,
		"get_origin":                    originOf,
		"get_args":                      writtenArguments,
		"no_type_check":                 func(c *outline.Call, args []core.Value) core.Value { return exempt(c, args[0]) },
		"final":                         marking("__final__"),
		"override":                      marking("__override__"),
		"overload":                      overload,
		"assert_never":                  assertNever,
		"dataclass_transform.decorator": markTransform,
		"NewType.__init__":              initNewType,
	}
}

func initReference(c *outline.Call, args []core.Value) core.Value {
	text, compiled := args[1], core.None
	// Most are the name of a class, which is sure to compile, and are never evaluated.
	if name := text.Str(); name == nil || !core.UCD.IsIdentifier(name.String()) || name.String()[0]-'A' > 'Z'-'A' {
		compiled = compileReference(c, text)
	}
	return c.Store(args[0], []core.Value{text, compiled, core.False, core.None, args[2], args[3], args[4]},
		"__forward_arg__", "_code", "__forward_evaluated__", "__forward_value__",
		"__forward_is_argument__", "__forward_module__", "__forward_is_class__")
}

func compileReference(c *outline.Call, text core.Value) core.Value {
	if text.Str() == nil {
		return c.Raise(core.TypeError, "Forward reference must be a string -- got %s", text)
	}
	t, expression := c.T, text.Str().String()
	if strings.HasPrefix(expression, "*") { // as in *args: *Ts, which is no expression by itself
		expression = "(" + expression + ",)[0]"
	}
	compiled := c.Run("compile", t.Text(expression), t.Text("<string>"), t.Text("eval"))
	if c.Catch(core.SyntaxError) {
		return c.Throw(core.SyntaxError, t.Text("Forward reference must be an expression -- got "+c.Repr(text)))
	}
	return compiled
}

func referenceEqual(c *outline.Call, args []core.Value) core.Value {
	if !isA(c, args[1], "ForwardRef") {
		return core.NotImplemented
	}
	same := func(name string) bool { return c.Equal(c.Attr(args[0], name), c.Attr(args[1], name)) }
	if c.Flag(args[0], "__forward_evaluated__") && c.Flag(args[1], "__forward_evaluated__") {
		return core.Bool(same("__forward_arg__") && same("__forward_value__"))
	}
	return core.Bool(same("__forward_arg__") && same("__forward_module__"))
}

// A scope is where forward references are evaluated.
type scope struct {
	*outline.Call
	globals, locals core.Value // either may be None
	typeParameters  core.Value
	pending         core.Value // the set of references that are being evaluated, by their text
}

// scopeFrom takes the arguments (globalns, localns, type_params, recursive_guard).
func scopeFrom(c *outline.Call, function string, args []core.Value) scope {
	s := scope{c, args[0], args[1], args[2], args[3]}
	if isOneOf(c, s.typeParameters, "_sentinel") {
		s.typeParameters = core.EmptyTuple.Value()
		c.Warn(core.DeprecationWarning, "Failing to pass a value to the 'type_params' parameter of '"+function+"' is deprecated, "+
			"as it leads to incorrect behaviour when calling "+function+" on a stringified annotation "+
			"that references a PEP 695 type parameter. It will be disallowed in Python 3.15.")
	}
	return s
}

// globalsOf returns those of a module that has been imported, or fallback.
func globalsOf(c *outline.Call, name, fallback core.Value) core.Value {
	return c.LookupAttr(c.Find(c.T.Modules.Value(), name).Or(core.None), "__dict__").Or(fallback)
}

func (s scope) resolve(reference core.Value) core.Value {
	text, isClass := s.Attr(reference, "__forward_arg__"), s.Flag(reference, "__forward_is_class__")
	if s.Contains(s.pending, text) {
		return reference
	}
	if s.locals == s.globals && s.Flag(reference, "__forward_evaluated__") {
		return s.Attr(reference, "__forward_value__")
	}
	if s.globals.IsNone() {
		if s.globals = s.locals; s.locals.IsNone() {
			s.globals = s.T.NewDict().Value()
		}
	}
	if s.locals.IsNone() {
		s.locals = s.globals
	}
	if module := s.Attr(reference, "__forward_module__"); !module.IsNone() {
		s.globals = globalsOf(s.Call, module, s.globals)
	}
	if s.Truth(s.typeParameters) { // their scope lies between the body of a class and the module
		s.globals, s.locals = s.Run("dict", s.globals), s.Run("dict", s.locals)
		for parameter := range s.Each(s.typeParameters) {
			if name := s.Attr(parameter, "__name__"); !isClass || !s.Contains(s.globals, name) {
				s.SetItem(s.globals, name, parameter)
				s.Method(s.locals, "pop", name, core.None)
			}
		}
	}
	rule := typeRule{inClass: isClass, isVariable: !s.Flag(reference, "__forward_is_argument__")}
	value := s.Run("eval", s.Attr(reference, "__forward_code__"), s.globals, s.locals)
	s.pending = s.Method(s.pending, "union", s.T.NewTuple(text))
	value = s.evaluate(rule.check(s.Call, value, "Forward references must evaluate to types."))
	s.SetAttr(reference, "__forward_value__", value)
	s.SetAttr(reference, "__forward_evaluated__", core.True)
	return value
}

// evaluate resolves all the forward references in a type.
func (s scope) evaluate(v core.Value) core.Value {
	if s.Is(v, "ForwardRef") {
		return nested(s.Call, func() core.Value { return s.resolve(v) })
	}
	if v.Is(generics.AliasType) { // list["X"] keeps the bare str
		types := each(argsOf(s.Call, v), func(arg core.Value) core.Value {
			if arg.Str() != nil {
				return s.Run("ForwardRef", arg)
			}
			return arg
		})
		isStarred := s.Flag(v, "__unpacked__")
		if v = s.Item(s.Attr(v, "__origin__"), asWritten(s.Call, v, types)); isStarred {
			v = s.Item(s.Global("Unpack"), v)
		}
	}
	return mapArguments(s.Call, v, s.evaluate)
}

// mapArguments returns a type like v whose arguments have been converted.
func mapArguments(c *outline.Call, v core.Value, convert func(core.Value) core.Value) core.Value {
	if v.Type() != generics.UnionType && !isSubscripted(c, v) {
		return v
	}
	old := argsOf(c, v)
	types := itemsOf(nested(c, func() core.Value { return c.T.TakeTuple(each(old, convert)) }))
	switch {
	case slices.EqualFunc(old, types, c.Equal):
		return v
	case v.Is(generics.AliasType):
		return c.Call(generics.AliasType.Value(), c.Attr(v, "__origin__"), c.T.TakeTuple(types))
	case v.Type() == generics.UnionType:
		return c.Call(c.Import("_functools", "reduce"), c.Attr(c.Global("operator"), "or_"), c.T.TakeTuple(types))
	}
	return c.Method(v, "copy_with", c.T.TakeTuple(types))
}

// strip removes Annotated and the qualifiers of a TypedDict's keys.
func strip(c *outline.Call, v core.Value) core.Value {
	for c.Going() && isA(c, v, "_GenericAlias") &&
		(isA(c, v, "_AnnotatedAlias") || isOneOf(c, c.Attr(v, "__origin__"), "Required", "NotRequired", "ReadOnly")) {
		v = c.Item(c.Attr(v, "__args__"), core.Int(0))
	}
	return mapArguments(c, v, func(arg core.Value) core.Value { return strip(c, arg) })
}

// ownAnnotations returns those that a class itself, or the namespace of its body, has.
func ownAnnotations(c *outline.Call, namespace core.Value) core.Value {
	if annotations := c.Find(namespace, c.T.Text("__annotations__")); annotations.Given() && annotations.Type() != core.GetSetDescriptorType {
		return annotations
	}
	if compute := c.Find(namespace, c.T.Text("__annotate_func__")); compute.Given() { // from newer bytecode
		return c.Call(compute, core.Int(1))
	}
	return c.T.NewDict().Value()
}

// addHints evaluates annotations into hints.
func (s scope) addHints(hints, annotations core.Value, inClass, isArgument bool) {
	for name, v := range s.Entries(annotations) {
		if v.IsNone() {
			v = core.NoneType.Value()
		} else if v.Str() != nil {
			v = s.Named(s.Global("ForwardRef"), []core.Value{v, core.Bool(isArgument), core.Bool(inClass)}, "is_class")
		}
		s.SetItem(hints, name, s.evaluate(v))
	}
}

func (s scope) addClassHints(hints, cls core.Value) {
	body := s.Attr(cls, "__dict__")
	module, attrs := globalsOf(s.Call, s.Attr(cls, "__module__"), s.T.NewDict().Value()), s.Run("dict", body)
	switch {
	case s.globals.IsNone() && s.locals.IsNone(): // the module's names win over the class's
		s.globals, s.locals = attrs, module
	case s.globals.IsNone():
		s.globals = module
	case s.locals.IsNone():
		s.locals = attrs
	}
	s.typeParameters = s.Attr(cls, "__type_params__")
	s.addHints(hints, ownAnnotations(s.Call, body), true, false)
}

func (s scope) addOtherHints(hints, v core.Value) {
	isModule := v.Is(core.ModuleType)
	if s.globals.IsNone() && isModule {
		s.globals = s.Attr(v, "__dict__")
	} else if s.globals.IsNone() {
		inner := v
		for s.Going() && s.HasAttr(inner, "__wrapped__") {
			inner = s.Attr(inner, "__wrapped__")
		}
		s.globals = s.LookupAttr(inner, "__globals__").Or(s.T.NewDict().Value())
	}
	if s.locals.IsNone() {
		s.locals = s.globals
	}
	s.typeParameters = s.LookupAttr(v, "__type_params__").Or(core.EmptyTuple.Value())
	if annotations := s.LookupAttr(v, "__annotations__"); annotations.Given() {
		s.addHints(hints, annotations, false, !isModule)
	} else if !isModule && core.As[core.Builtin](v) == nil && v.Type() != core.MethodType {
		s.Raise(core.TypeError, "%s is not a module, class, method, or function.", v)
	}
}

func typeHints(c *outline.Call, args []core.Value) core.Value {
	v, hints := args[0], c.T.NewDict()
	switch s := (scope{Call: c, globals: args[1], locals: args[2], pending: c.Run("frozenset")}); {
	case c.Flag(v, "__no_type_check__"):
	case v.AsType() != nil:
		for _, cls := range slices.Backward(c.Collect(c.Attr(v, "__mro__"))) {
			s.addClassHints(hints.Value(), cls)
		}
	default:
		s.addOtherHints(hints.Value(), v)
	}
	if !c.Truth(args[3]) {
		for name, hint := range hints.All() {
			c.SetItem(hints.Value(), name, strip(c, hint))
		}
	}
	return hints.Value()
}

func originOf(c *outline.Call, args []core.Value) core.Value {
	switch v := args[0]; {
	case isA(c, v, "_AnnotatedAlias"):
		return c.Global("Annotated")
	case v.Is(generics.AliasType) || isA(c, v, "_BaseGenericAlias") || isA(c, v, "ParamSpecArgs") || isA(c, v, "ParamSpecKwargs"):
		return c.Attr(v, "__origin__")
	case isOneOf(c, v, "Generic"):
		return v
	case v.Type() == generics.UnionType:
		return v.Type().Value()
	}
	return core.None
}

func writtenArguments(c *outline.Call, args []core.Value) core.Value {
	switch v := args[0]; {
	case isA(c, v, "_AnnotatedAlias"):
		return c.Binary(core.Add, c.T.NewTuple(c.Attr(v, "__origin__")), c.Attr(v, "__metadata__"))
	case isSubscripted(c, v):
		return asWritten(c, v, argsOf(c, v))
	case v.Type() == generics.UnionType:
		return c.Attr(v, "__args__")
	}
	return core.EmptyTuple.Value()
}

// mark sets an attribute to True, if the object can take it.
func mark(c *outline.Call, v core.Value, name string) core.Value {
	if c.OK() {
		c.SetAttr(v, name, core.True)
		_ = c.Catch(core.AttributeError) || c.Catch(core.TypeError)
	}
	return v
}

func marking(name string) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value { return mark(c, args[0], name) }
}

// exempt is no_type_check. Of a class's attributes it marks only those that were defined inside it.
func exempt(c *outline.Call, v core.Value) core.Value {
	const name = "__no_type_check__"
	if cls := v.AsType(); cls != nil {
		for key := range c.Each(c.Run("dir", v)) {
			member := c.Attr(v, c.Text(key))
			text := func(attribute string) string { return c.Text(c.LookupAttr(member, attribute).Or(core.None)) }
			switch {
			case text("__qualname__") != cls.Qualname()+"."+text("__name__") || text("__module__") != cls.ModuleName():
			case member.Type() == core.MethodType:
				mark(c, c.Attr(member, "__func__"), name)
			case member.Type() == core.FunctionType || member.AsType() != nil:
				nested(c, func() core.Value { return exempt(c, member) })
			}
		}
	}
	return mark(c, v, name)
}

func overload(c *outline.Call, args []core.Value) core.Value {
	function := c.LookupAttr(args[0], "__func__").Or(args[0])
	byName := c.Item(c.Global("_overload_registry"), c.Attr(function, "__module__"))
	c.SetItem(c.Item(byName, c.Attr(function, "__qualname__")), c.Attr(c.Attr(function, "__code__"), "co_firstlineno"), args[0])
	c.Catch(core.AttributeError) // not a plain function
	return c.Global("_overload_dummy")
}

func assertNever(c *outline.Call, args []core.Value) core.Value {
	shown, limit := c.Repr(args[0]), c.Int(c.Global("_ASSERT_NEVER_REPR_MAX_LENGTH"))
	if text.Len(shown) > limit {
		shown = shown[:text.Offset(shown, max(limit, 0))] + "..."
	}
	return c.Throw(core.AssertionError, c.Str("Expected code to be unreachable, but got: "+shown))
}

func markTransform(c *outline.Call, args []core.Value) core.Value {
	options, target := c.T.NewDict(), args[len(args)-1]
	for i, name := range []string{"eq_default", "order_default", "kw_only_default", "frozen_default", "field_specifiers", "kwargs"} {
		options.SetStr(c.T.Intern(name), args[i])
	}
	c.SetAttr(target, "__dataclass_transform__", options.Value())
	return target
}

func initNewType(c *outline.Call, args []core.Value) core.Value {
	self, name := args[0], c.Text(args[1])
	c.SetAttr(self, "__qualname__", args[1])
	c.SetAttr(self, "__name__", c.T.Text(name[strings.LastIndexByte(name, '.')+1:]))
	c.SetAttr(self, "__supertype__", args[2])
	c.SetAttr(self, "__module__", caller(c))
	return core.None
}
