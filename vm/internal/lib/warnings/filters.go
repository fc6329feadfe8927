package warnings

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/sys"
)

// actions are in the order in which an option of -W can shorten them.
var actions = []string{"default", "always", "ignore", "module", "once", "error"}

func checkAction(c *call, action core.Value) {
	if action.Str() == nil || !slices.Contains(actions, action.Str().String()) {
		c.Raise(core.ValueError, "invalid action: %s", action)
	}
}

func checkLine(c *call, line core.Value) {
	if !line.Is(core.IntType) {
		c.Raise(core.TypeError, "lineno must be an int")
	} else if c.Test(line, core.Lt, core.Int(0)) {
		c.Raise(core.ValueError, "lineno must be an int >= 0")
	}
}

func isCategory(v core.Value) bool { return v.AsType() != nil && v.AsType().IsSubtype(core.Warning) }

func addSimpleFilter(c *call, args []core.Value) core.Value {
	checkAction(c, args[0])
	checkLine(c, args[2])
	return addFilter(c, c.T.NewTuple(args[0], core.None, args[1], core.None, args[2]), args[3])
}

func addPatternFilter(c *call, args []core.Value) core.Value {
	const ignoreCase = 2
	pattern := func(name string, text core.Value, flags int) core.Value {
		if text.Str() == nil {
			return c.Raise(core.TypeError, "%s must be a string", name)
		} else if !c.Truth(text) {
			return core.None
		}
		return c.Call(c.Import("re", "compile"), text, core.Int(flags))
	}
	checkAction(c, args[0])
	message := pattern("message", args[1], ignoreCase)
	if !isCategory(args[2]) {
		c.Raise(core.TypeError, "category must be a Warning subclass")
	}
	module := pattern("module", args[3], 0)
	checkLine(c, args[4])
	return addFilter(c, c.T.NewTuple(args[0], message, args[2], module, args[4]), args[5])
}

func addFilter(c *call, filter, atEnd core.Value) core.Value {
	switch filters := c.Global("filters"); {
	case !c.Truth(atEnd):
		if c.Contains(filters, filter) {
			c.Method(filters, "remove", filter)
		}
		c.Method(filters, "insert", core.Int(0), filter)
	case !c.Contains(filters, filter):
		c.Method(filters, "append", filter)
	}
	return c.Run("_filters_mutated")
}

func refuseOption(c *call, format string, args ...any) core.Value {
	return c.Raise(c.Global("_OptionError").AsType(), format, args...)
}

func actionNamed(c *call, args []core.Value) core.Value {
	start := c.Text(args[0])
	if start == "all" {
		start = "always"
	}
	if i := slices.IndexFunc(actions, func(action string) bool { return strings.HasPrefix(action, start) }); i >= 0 {
		return c.Str(actions[i])
	}
	return refuseOption(c, "invalid action: %s", args[0])
}

func categoryNamed(c *call, args []core.Value) core.Value {
	owner, name := "builtins", c.Text(args[0])
	if name == "" {
		return core.Warning.Value()
	} else if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		owner, name = name[:dot], name[dot+1:]
	}
	module := c.Check(c.T.Import(owner))
	if c.Catch(core.ImportError) {
		return refuseOption(c, "invalid module name: %s", c.Str(owner))
	}
	category := c.LookupAttr(module, name)
	if category.Absent() {
		return refuseOption(c, "unknown warning category: %s", args[0])
	} else if !isCategory(category) {
		return refuseOption(c, "invalid warning category: %s", args[0])
	}
	return category
}

// applyOption adds the filter of -W action:message:category:module:line.
func applyOption(c *call, args []core.Value) core.Value {
	var fields [5]string
	given := strings.Split(c.Text(args[0]), ":")
	if len(given) > len(fields) {
		return refuseOption(c, "too many fields (max 5): %s", args[0])
	}
	for i, field := range given {
		fields[i] = strings.TrimSpace(field)
	}
	literal := func(text, end string) core.Value {
		if text == "" {
			return core.EmptyStr
		}
		return c.Str(c.Text(c.Call(c.Import("re", "escape"), c.Str(text))) + end)
	}
	action, category, line := c.Run("_getaction", c.Str(fields[0])), c.Run("_getcategory", c.Str(fields[2])), core.Int(0)
	if fields[4] != "" {
		if line = c.Run("int", c.Str(fields[4])); c.Catch(core.ValueError) {
			refuseOption(c, "invalid lineno %s", c.Str(fields[4]))
		} else if c.Test(line, core.Lt, core.Int(0)) {
			refuseOption(c, "invalid lineno %s", line)
		}
	}
	return c.Run("filterwarnings", action, literal(fields[1], ""), category, literal(fields[3], `\Z`), line)
}

func applyOptions(c *call, args []core.Value) core.Value {
	mistake := c.Global("_OptionError").AsType()
	for option := range c.Each(args[0]) {
		c.Run("_setoption", option)
		if failure := core.AsException(c.Err); c.Catch(mistake) {
			c.Fail(sys.WriteError(c.T, "Invalid -W option ignored: "+c.Text(failure.Value())+"\n"))
		}
	}
	return core.None
}
