// Package typing is the typing module.
//
// Libraries subclass its private classes and call its private functions, so
// those have the names and the parameters that they have in CPython.
package typing

import (
	_ "embed"
	"maps"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// The outline is in three parts.
var (
	//go:embed forms.py
	forms string
	//go:embed classes.py
	classes string
	//go:embed names.py
	names string
)

// Module defines the typing module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{
		Name: "typing", Source: forms, More: []string{classes, names}, Extends: "_typing", Lazy: true, Bodies: bodies,
	})
}

func bodies() outline.Bodies {
	all := outline.Bodies{}
	for _, part := range []outline.Bodies{formBodies(), aliasBodies(), parameterBodies(), hintBodies(), protocolBodies(), recordBodies()} {
		maps.Copy(all, part)
	}
	return all
}

// itemsOf returns the items of a tuple, or else the one value.
func itemsOf(v core.Value) []core.Value {
	if tuple := v.Tuple(); tuple != nil {
		return slices.Clip(tuple.Items)
	}
	return []core.Value{v}
}

func argsOf(c *outline.Call, alias core.Value) []core.Value {
	return itemsOf(c.Attr(alias, "__args__"))
}

func each(values []core.Value, convert func(core.Value) core.Value) []core.Value {
	results := make([]core.Value, len(values))
	for i, v := range values {
		results[i] = convert(v)
	}
	return results
}

// isOneOf reports whether v is what one of some globals holds.
func isOneOf(c *outline.Call, v core.Value, globals ...string) bool {
	return slices.ContainsFunc(globals, func(name string) bool { return v == c.Made(name) })
}

// namesProtocol reports whether one of some values equals Protocol, as that of typing_extensions claims to.
func namesProtocol(c *outline.Call, values ...core.Value) bool {
	protocol := c.Made("Protocol")
	return !protocol.Absent() && slices.ContainsFunc(values, func(v core.Value) bool {
		return v == protocol || v.AsType() != nil && v.Type() != core.TypeType && c.Test(v, core.Eq, protocol)
	})
}

// declaresParameters reports whether v is Generic or Protocol, whose subscripts are type parameters.
func declaresParameters(c *outline.Call, v core.Value) bool {
	return isOneOf(c, v, "Generic") || namesProtocol(c, v)
}

// isA reports whether v is an instance of the class in a global.
func isA(c *outline.Call, v core.Value, class string) bool {
	cls := c.Made(class)
	return !cls.Absent() && c.IsInstance(v, cls)
}

// nested runs a step of a recursion over a type.
func nested(c *outline.Call, step func() core.Value) core.Value {
	if !c.Enter("") {
		return core.None
	}
	defer c.T.Leave()
	return step()
}

// caller returns the name of the module that called the function in hand.
func caller(c *outline.Call) core.Value { return c.T.CallerModule(1).Or(c.T.Text("__main__")) }

// predicate makes a Body of a test of one value.
func predicate(test func(*outline.Call, core.Value) bool) outline.Body {
	return func(c *outline.Call, args []core.Value) core.Value { return core.Bool(test(c, args[0])) }
}
