// Package traceback is the traceback module. It keeps summaries of frames and
// exceptions, and leaves their wording to package tracebacks.
package traceback

import (
	_ "embed"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

type call = outline.Call

//go:embed traceback.py
var source string

// Module defines the traceback module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "traceback", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"FrameSummary.__eq__":          equalFrames,
			"FrameSummary.__init__":        initFrame,
			"FrameSummary._original_lines": func(c *call, args []core.Value) core.Value { return sourceOf(c, args[0]) },

			"StackSummary._extract_from_extended_frame_gen": extract,
			"StackSummary.format":                           formatStack,
			"StackSummary.format_frame_summary":             formatFrame,
			"StackSummary.from_list":                        stackFromList,

			"TracebackException.__init__":     initSummary,
			"TracebackException.exc_type":     deprecatedType,
			"TracebackException.exc_type_str": typeName,

			"_levenshtein_distance": func(c *call, args []core.Value) core.Value {
				return core.Int(min(tracebacks.Distance(c.Text(args[0]), c.Text(args[1])), c.Int(args[2])+1))
			},
			"_message":        message,
			"_parse_value_tb": valueAndTraceback,
			"_position":       position,
			"_report":         report,
			"_safe_string":    safeString,
			"_write":          write,
			"clear_frames":    clearFrames,
			"print_last":      printLast,
		}
	}})
}

// printerFor returns the printer that the keywords of a format method ask for.
func printerFor(c *call, keywords core.Value) *tracebacks.Printer {
	return &tracebacks.Printer{Thread: c.T, Color: c.Truth(c.Find(keywords, c.Str("colorize")).Or(core.False))}
}

// callFormat calls a method that a subclass may override, and passes on the wish for colour.
func callFormat(c *call, p *tracebacks.Printer, self core.Value, method string, args ...core.Value) core.Value {
	if p.Color {
		return c.Named(c.Attr(self, method), append(args, core.True), "colorize")
	}
	return c.Method(self, method, args...)
}

func safeString(c *call, args []core.Value) core.Value {
	if text := c.Call(args[2], args[0]); !c.Catch(core.BaseException) {
		return text
	}
	return c.Str("<" + c.Text(args[1]) + " " + c.Text(c.Attr(args[2], "__name__")) + "() failed>")
}

func write(c *call, args []core.Value) core.Value {
	file := args[1]
	if file.IsNone() {
		file = c.Attr(c.Global("sys"), "stderr")
	}
	for part := range c.Each(args[0]) {
		c.Named(c.Global("print"), []core.Value{part, file, core.EmptyStr}, "file", "end")
	}
	return core.None
}

func valueAndTraceback(c *call, args []core.Value) core.Value {
	exc, value, tb, unset := args[0], args[1], args[2], c.Global("_sentinel")
	switch {
	case (value == unset) != (tb == unset):
		return c.Raise(core.ValueError, "Both or neither of value and tb must be given")
	case value != unset:
		return c.T.NewTuple(value, tb)
	case exc.IsNone():
		return c.T.NewTuple(core.None, core.None)
	case exc.Exception() == nil:
		return c.Raise(core.TypeError, "Exception expected for value, %s found", exc.Type().ShortName())
	}
	return c.T.NewTuple(exc, c.Attr(exc, "__traceback__"))
}

func printLast(c *call, args []core.Value) core.Value {
	sys := c.Global("sys")
	last := []core.Value{c.LookupAttr(sys, "last_exc")}
	if last[0].Absent() {
		if !c.HasAttr(sys, "last_type") {
			return c.Raise(core.ValueError, "no last exception")
		}
		last = []core.Value{c.Attr(sys, "last_type"), c.Attr(sys, "last_value"), c.Attr(sys, "last_traceback")}
	}
	return c.Named(c.Global("print_exception"), append(last, args...), "limit", "file", "chain")
}

func clearFrames(c *call, args []core.Value) core.Value {
	for tb := args[0]; tb.Given() && c.Going(); tb = c.Attr(tb, "tb_next") {
		c.Method(c.Attr(tb, "tb_frame"), "clear")
		c.Catch(core.RuntimeError)
	}
	return core.None
}
