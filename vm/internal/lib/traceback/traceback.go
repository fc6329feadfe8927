// Package traceback is the functions of the traceback module that format and
// print, for when there is no Lib to supply the whole module.
package traceback

import (
	_ "embed"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

//go:embed traceback.py
var source string

// Module is the traceback module.
var Module = outline.Define(outline.Module{Name: "traceback", Source: source, Bodies: func() outline.Bodies {
	return outline.Bodies{
		"_report": report,
		"_stack": func(c *outline.Call, args []core.Value) core.Value {
			return listOf(c, optionsOf(c, args[1]).Stack(c.T, core.As[core.Frame](args[0])))
		},
		"format_tb": func(c *outline.Call, args []core.Value) core.Value {
			return listOf(c, optionsOf(c, args[1]).Frames(c.T, core.As[core.Traceback](args[0])))
		},
	}
}}).AsStandIn()

func optionsOf(c *outline.Call, limit core.Value) tracebacks.Options {
	if limit.IsNone() {
		return tracebacks.Options{}
	}
	return tracebacks.Options{Limit: new(c.Int(limit))}
}

func listOf(c *outline.Call, parts []string) core.Value {
	items := make([]core.Value, len(parts))
	for i, part := range parts {
		items[i] = c.T.Text(part)
	}
	return c.List(items)
}

func report(c *outline.Call, args []core.Value) core.Value {
	exc, options := args[0].Exception(), optionsOf(c, args[2])
	if args[0].IsNone() {
		return listOf(c, []string{"NoneType: None\n"})
	} else if exc == nil {
		return c.Raise(core.TypeError, "Exception expected for value, %s found", args[0].TypeName())
	}
	options.Unchained = !c.Truth(args[3])
	parts, err := options.Report(c.T, exc, core.As[core.Traceback](args[1]))
	return c.Check(listOf(c, parts), err)
}
