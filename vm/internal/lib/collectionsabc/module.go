// Package collectionsabc is collections.abc, which also imports as _collections_abc.
package collectionsabc

import (
	_ "embed"
	"maps"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed collectionsabc.py
var source string

// Module defines _collections_abc. Importing collections gives it its public name.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "_collections_abc", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		bodies := outline.Bodies{
			"_adopt":                      adopt,
			"_check_methods":              func(c *outline.Call, args []core.Value) core.Value { return hasMethods(c, args[0], args[1]) },
			"_recognize.__subclasshook__": subclassHook,
			"Coroutine.throw":             throw,
			"Generator.throw":             throw,
			"Coroutine.close":             closer("coroutine"),
			"Generator.close":             closer("generator"),
		}
		for _, more := range []outline.Bodies{callableBodies(), setBodies(), mappingBodies(), sequenceBodies()} {
			maps.Copy(bodies, more)
		}
		return bodies
	}})
}

// Public defines collections.abc, for an import that does not find that name in sys.modules.
func Public() *core.ModuleDef {
	return &core.ModuleDef{Name: "collections.abc", Init: func(t *core.Thread, _ *core.Module) error {
		original, err := t.Import("_collections_abc")
		if err != nil {
			return err
		}
		t.Modules.SetStr(t.Intern("collections.abc"), original)
		return nil
	}}
}

func adopt(c *outline.Call, args []core.Value) core.Value {
	for builtin := range c.Each(args[1]) {
		c.Method(args[0], "register", builtin)
	}
	return core.None
}

// hasMethods returns True if a class has each method of a tuple, and has not set it to None.
func hasMethods(c *outline.Call, cls, methods core.Value) core.Value {
	for name := range c.Each(methods) {
		var found core.Value
		if typ := cls.AsType(); typ != nil && name.Str() != nil {
			found = typ.Lookup(name.Str())
		}
		if !found.Given() {
			return core.NotImplemented
		}
	}
	return core.True
}

// subclassHook answers only for the abstract class itself, not for its subclasses.
func subclassHook(c *outline.Call, args []core.Value) core.Value {
	name, methods, cls, candidate := args[0], args[1], args[2], args[3]
	if cls != c.Global(c.Text(name)) {
		return core.NotImplemented
	}
	return hasMethods(c, candidate, methods)
}

func throw(c *outline.Call, args []core.Value) core.Value {
	exc, value, traceback := args[1], args[2], args[3]
	switch {
	case !value.IsNone():
		exc = value
	case exc.AsType() != nil:
		exc = c.Call(exc)
	}
	if !traceback.IsNone() {
		exc = c.Method(exc, "with_traceback", traceback)
	}
	if exc.Exception() == nil {
		return c.Raise(core.TypeError, "exceptions must derive from BaseException")
	}
	c.Fail(exc.Exception())
	return core.None
}

func closer(kind string) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		c.Method(args[0], "throw", core.GeneratorExit.Value())
		if c.Catch(core.GeneratorExit) || c.Catch(core.StopIteration) {
			return core.None
		}
		return c.Raise(core.RuntimeError, "%s ignored GeneratorExit", kind)
	}
}

// drain makes a clear method that calls take until it raises an exception of a type.
func drain(take string, empty *core.Type) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value {
		for c.Going() {
			c.Method(args[0], take)
		}
		c.Catch(empty)
		return core.None
	}
}
