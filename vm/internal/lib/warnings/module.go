package warnings

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed warnings.py
var source string

// Module is the warnings module, for when there is no Lib to supply it.
var Module = outline.Define(outline.Module{Name: "warnings", Source: source, Bodies: func() outline.Bodies {
	return outline.Bodies{
		"_apply_option":            applyOption,
		"catch_warnings.__enter__": startCatching,
		"catch_warnings.__exit__":  stopCatching,
		"filterwarnings":           addFilter,
		"showwarning":              showWarning,
		"formatwarning": func(c *outline.Call, args []core.Value) core.Value {
			return c.T.Text(format(&c.Script, args[0], args[1], args[2], args[3], args[4]))
		},
	}
}}).AsStandIn()

var actions = []string{"default", "always", "all", "ignore", "module", "once", "error"}

// module returns the module itself, whose attributes a program may replace.
func module(c *outline.Call) core.Value { return c.Check(c.T.Import("warnings")) }

func showWarning(c *outline.Call, args []core.Value) core.Value {
	file := args[4]
	if file.IsNone() {
		file = sys.Get(c.T, "stderr")
	}
	if file.Given() {
		c.Method(file, "write", c.Method(module(c), "formatwarning", args[0], args[1], args[2], args[3], args[5]))
		c.Catch(core.OSError)
	}
	return core.None
}

func addFilter(c *outline.Call, args []core.Value) core.Value {
	const ignoreCase = 2
	pattern := func(text core.Value, flags int) core.Value {
		if !c.Truth(text) {
			return core.None
		}
		return c.Call(c.Import("re", "compile"), text, core.Int(flags))
	}
	if !slices.Contains(actions, c.Text(args[0])) {
		return c.Raise(core.ValueError, "invalid action: %s", args[0])
	}
	filter, filters := c.T.NewTuple(args[0], pattern(args[1], ignoreCase), args[2], pattern(args[3], 0), args[4]), setting(&c.Script, "filters", c.Global("filters"))
	switch known := c.Contains(filters, filter); {
	case !c.Truth(args[5]):
		if known {
			c.Method(filters, "remove", filter)
		}
		c.Method(filters, "insert", core.Int(0), filter)
	case !known:
		c.Method(filters, "append", filter)
	}
	return c.Run("_filters_mutated")
}

// caught are the globals that catch_warnings puts back.
var caught = []string{"filters", "showwarning", "_showwarnmsg"}

func startCatching(c *outline.Call, args []core.Value) core.Value {
	var saved []core.Value
	for _, name := range caught {
		saved = append(saved, c.Attr(module(c), name))
	}
	c.SetAttr(args[0], "_saved", c.List(saved))
	c.SetAttr(module(c), "filters", c.Method(saved[0], "copy"))
	c.Run("_filters_mutated")
	if filter := c.Unpack(c.Attr(args[0], "_filter"), 4); filter[0].Given() {
		c.Run("simplefilter", filter...)
	}
	if !c.Truth(c.Attr(args[0], "_record")) {
		return core.None
	}
	log := c.List(nil)
	c.SetAttr(module(c), "_showwarnmsg", c.Attr(log, "append"))
	return log
}

func stopCatching(c *outline.Call, args []core.Value) core.Value {
	if saved := c.Unpack(c.Attr(args[0], "_saved"), len(caught)); c.OK() {
		for i, name := range caught {
			c.SetAttr(module(c), name, saved[i])
		}
	}
	return c.Run("_filters_mutated")
}

// applyOption adds the filter of -W action:message:category:module:line.
func applyOption(c *outline.Call, args []core.Value) core.Value {
	fields := strings.Split(c.Text(args[0])+"::::", ":")
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	action := slices.IndexFunc(actions, func(action string) bool { return strings.HasPrefix(action, fields[0]) })
	owner, class := "builtins", cmp.Or(fields[2], "Warning")
	if dot := strings.LastIndexByte(class, '.'); dot >= 0 {
		owner, class = class[:dot], class[dot+1:]
	}
	category := c.Import(owner, class)
	line, err := strconv.Atoi(cmp.Or(fields[4], "0"))
	if c.Catch(core.ExceptionType) || action < 0 || err != nil {
		return c.Check(core.None, sys.WriteError(c.T, "Invalid -W option ignored: "+c.Repr(args[0])+"\n"))
	}
	literal := func(text, end string) core.Value {
		if text == "" {
			return core.EmptyStr
		}
		return c.T.Text(c.Text(c.Call(c.Import("re", "escape"), c.T.Text(text))) + end)
	}
	return c.Run("filterwarnings", c.T.Text(actions[action]), literal(fields[1], ""), category, literal(fields[3], `\Z`), core.Int(line))
}
