package warnings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/core"
)

func initDeprecated(c *call, args []core.Value) core.Value {
	if args[1].Str() == nil {
		return c.Raise(core.TypeError, "Expected an object of type str for 'message', not '%s'", args[1].Type().ShortName())
	}
	return c.Store(args[0], args[1:], "message", "category", "stacklevel")
}

func deprecate(c *call, args []core.Value) core.Value {
	subject, message, category := args[1], c.Attr(args[0], "message"), c.Attr(args[0], "category")
	// The notice is the arguments for warn. It does not hold the decorator, which may then be collected.
	notice := c.T.NewTuple(message, category, c.Binary(core.Add, c.Attr(args[0], "stacklevel"), core.Int(1)))
	wrap := func(original, wrapper core.Value) core.Value {
		c.Call(c.Import("functools", "update_wrapper"), wrapper, original)
		c.SetAttr(wrapper, "__deprecated__", message)
		return wrapper
	}
	result := subject
	switch {
	case category.IsNone():
	case subject.AsType() != nil:
		original := c.Attr(subject, "__new__")
		c.SetAttr(subject, "__new__", c.Run("staticmethod", wrap(original, c.Run("_warning_new", notice, subject, original))))
		hook := c.Attr(subject, "__init_subclass__")
		if function := c.LookupAttr(hook, "__func__"); function.Given() {
			hook = c.Run("classmethod", wrap(function, c.Run("_warning_call", notice, function)))
		} else { // that of object, which is bound already
			hook = wrap(hook, c.Run("_warning_call", notice, hook))
		}
		c.SetAttr(subject, "__init_subclass__", hook)
	case subject.IsCallable():
		result = wrap(subject, c.Run("_warning_call", notice, subject))
		markIfCoroutine(c, subject, result)
	default:
		c.Raise(core.TypeError, "@deprecated decorator with non-None category must be applied to a class or callable, not %s", subject)
	}
	c.SetAttr(subject, "__deprecated__", message)
	return result
}

// markIfCoroutine lets inspect, if there is such a module, see through the wrapper of an async function.
func markIfCoroutine(c *call, function, wrapper core.Value) {
	if body := core.As[core.Code](c.LookupAttr(function, "__code__").Or(core.None)); body != nil && body.Source.Flags&code.Coroutine != 0 {
		c.Call(c.Import("inspect", "markcoroutinefunction"), wrapper)
		c.Catch(core.ImportError)
	}
}

func callDeprecated(c *call, args []core.Value) core.Value {
	c.Apply(c.Global("warn"), args[0], core.None)
	return c.Apply(args[1], args[2], args[3])
}

func newDeprecated(c *call, args []core.Value) core.Value {
	notice, owner, original, class := args[0], args[1], args[2], args[3]
	if class == owner {
		c.Apply(c.Global("warn"), notice, core.None)
	}
	object := core.ObjectType.Value()
	if original != c.Attr(object, "__new__") {
		return c.Apply(original, args[4], args[5], class)
	}
	// object.__new__ refuses arguments when it is overridden, and object.__init__ then ignores them.
	if c.Attr(class, "__init__") == c.Attr(object, "__init__") && (c.Truth(args[4]) || c.Truth(args[5])) {
		return c.Raise(core.TypeError, "%s() takes no arguments", c.Text(c.Attr(class, "__name__")))
	}
	return c.Call(original, class)
}

func warnOfRemoval(c *call, args []core.Value) core.Value {
	const callerOfCaller = 3
	name, removal, version := args[0], args[2], args[3]
	release, now := strings.Join(c.Texts(c.Slice(removal, core.None, core.Int(2))), "."), c.Slice(version, core.None, core.Int(2))
	if c.Test(now, core.Gt, removal) || c.Equal(now, removal) && c.Text(c.Item(version, core.Int(3))) != "alpha" {
		return c.Raise(core.RuntimeError, "%s was slated for removal after Python %s alpha", name, release)
	}
	message := c.Named(c.Attr(args[1], "format"), []core.Value{name, c.Str(release)}, "name", "remove")
	return c.Run("warn", message, core.DeprecationWarning.Value(), core.Int(callerOfCaller))
}

func warnOfUnawaited(c *call, args []core.Value) core.Value {
	coroutine := args[0]
	message := fmt.Sprintf("coroutine '%s' was never awaited", c.Text(c.Attr(coroutine, "__qualname__")))
	if origin := c.Attr(coroutine, "cr_origin"); origin.Given() {
		var frames []core.Value
		for _, place := range slices.Backward(c.Collect(origin)) {
			frames = append(frames, c.T.TakeTuple(append(c.Unpack(place, 3), core.None)))
		}
		stack := c.Texts(c.Call(c.Import("traceback", "format_list"), c.List(frames)))
		message = strings.TrimRight(message+"\nCoroutine created at (most recent call last)\n"+strings.Join(stack, ""), "\n")
	}
	return c.Run("warn", c.Str(message), core.RuntimeWarning.Value(), core.Int(2), coroutine)
}
