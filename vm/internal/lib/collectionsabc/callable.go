package collectionsabc

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

const aliasClass = "_CallableGenericAlias"

func callableBodies() outline.Bodies {
	return outline.Bodies{
		aliasClass + ".__new__":     newAlias,
		aliasClass + ".__repr__":    aliasRepr,
		aliasClass + ".__getitem__": aliasItem,
		aliasClass + ".__reduce__": func(c *outline.Call, args []core.Value) core.Value {
			return c.T.NewTuple(c.Global(aliasClass), c.T.NewTuple(c.Global("Callable"), subscriptOf(c, args[0])))
		},
	}
}

func isListOrTuple(v core.Value) bool { return v.List() != nil || v.Tuple() != nil }

// standsForParameters reports whether v is ..., a list, a ParamSpec or a Concatenate.
func standsForParameters(v core.Value) bool {
	typ := v.Type()
	return v == core.Ellipsis || v.List() != nil ||
		typ.ModuleName() == "typing" && (typ.ShortName() == "ParamSpec" || typ.ShortName() == "_ConcatenateGenericAlias")
}

func newAlias(c *outline.Call, args []core.Value) core.Value {
	cls, origin, subscript := args[0], args[1], args[2]
	pair := subscript.Tuple()
	switch {
	case pair == nil || len(pair.Items) != 2:
		return c.Raise(core.TypeError, "Callable must be used as Callable[[arg, ...], result].")
	case isListOrTuple(pair.Items[0]):
		subscript = c.T.TakeTuple(append(c.Collect(pair.Items[0]), pair.Items[1]))
	case !standsForParameters(pair.Items[0]):
		return c.Raise(core.TypeError, "Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got %s", c.Text(pair.Items[0]))
	}
	return c.Method(c.Super(aliasClass, cls), "__new__", cls, origin, subscript)
}

// subscriptOf undoes the flattening of an alias's arguments.
func subscriptOf(c *outline.Call, alias core.Value) core.Value {
	flat := c.Collect(c.Attr(alias, "__args__"))
	if len(flat) == 0 || len(flat) == 2 && standsForParameters(flat[0]) {
		return c.T.TakeTuple(flat)
	}
	last := len(flat) - 1
	return c.T.NewTuple(c.List(slices.Clip(flat[:last])), flat[last])
}

// TypeText returns a type as an annotation spells it.
func TypeText(c *outline.Call, v core.Value) string {
	switch {
	case v.AsType() != nil:
		return v.AsType().FullName()
	case v == core.Ellipsis:
		return "..."
	case v.Type() == core.FunctionType:
		return c.Text(c.Attr(v, "__name__"))
	}
	return c.Repr(v)
}

func aliasRepr(c *outline.Call, args []core.Value) core.Value {
	flat := c.Collect(c.Attr(args[0], "__args__"))
	if len(flat) == 0 || len(flat) == 2 && standsForParameters(flat[0]) {
		return c.Method(c.Super(aliasClass, args[0]), "__repr__")
	}
	shown := make([]string, len(flat))
	for i, arg := range flat {
		shown[i] = TypeText(c, arg)
	}
	last := len(shown) - 1
	return c.T.Text("collections.abc.Callable[[" + strings.Join(shown[:last], ", ") + "], " + shown[last] + "]")
}

func aliasItem(c *outline.Call, args []core.Value) core.Value {
	item := args[1]
	if item.Tuple() == nil {
		item = c.T.NewTuple(item)
	}
	flat := c.Collect(c.Attr(c.Method(c.Super(aliasClass, args[0]), "__getitem__", item), "__args__"))
	if last := len(flat) - 1; last >= 0 && !isListOrTuple(flat[0]) {
		flat = []core.Value{c.T.NewTuple(flat[:last]...), flat[last]}
	}
	return c.Run(aliasClass, c.Global("Callable"), c.T.TakeTuple(flat))
}
