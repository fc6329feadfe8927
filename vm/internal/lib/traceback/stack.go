package traceback

import (
	"math"
	"strings"
	"unicode"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

// position returns the line, the last line and the columns of an entry of a traceback.
func position(c *call, args []core.Value) core.Value {
	at := []core.Value{c.Attr(args[0], "tb_lineno"), core.None, core.None, core.None}
	if tb := core.As[core.Traceback](args[0]); tb != nil && tb.Lasti >= 0 {
		span := tb.Frame.Code().Source.SpanAt(tb.Lasti)
		for i, n := range [...]int32{span.Line, span.EndLine, span.Col, span.EndCol} {
			if n >= 0 {
				at[i] = core.Int(int(n))
			}
		}
	}
	return c.T.TakeTuple(at)
}

func initFrame(c *call, args []core.Value) core.Value {
	self, line, locals, lastLine := args[0], args[2], args[5], args[7]
	if lastLine.IsNone() {
		lastLine = line
	}
	reprs := core.None
	if c.Truth(locals) {
		p := tracebacks.Printer{Thread: c.T}
		reprs = c.T.NewDict().Value()
		for name, value := range c.Pairs(c.Run("list", c.Method(locals, "items"))) {
			c.SetItem(reprs, name, c.Str(p.Safely(p.Repr, value, "<local repr() failed>")))
			c.Fail(p.Fatal)
		}
	}
	c.Store(self, []core.Value{args[1], line, args[3], reprs, args[6], lastLine, args[8], args[9], c.Find(args[10], c.Str("_code")).Or(core.None)},
		"filename", "lineno", "name", "locals", "_lines", "end_lineno", "colno", "end_colno", "_code")
	if c.Truth(args[4]) {
		sourceOf(c, self)
	}
	return core.None
}

func equalFrames(c *call, args []core.Value) core.Value {
	self, other := args[0], args[1]
	if other.Is(core.TupleType) {
		return core.Bool(c.Equal(c.Run("tuple", self), other))
	} else if !c.Is(other, "FrameSummary") {
		return core.NotImplemented
	}
	for _, name := range []string{"filename", "lineno", "name", "locals"} {
		if !c.Equal(c.Attr(self, name), c.Attr(other, name)) {
			return core.False
		}
	}
	return core.True
}

func trimEnd(line string) string { return strings.TrimRightFunc(line, unicode.IsSpace) }

// sourceOf returns the lines of a frame as one str, which it looks up the first time. It is None if no line is known.
func sourceOf(c *call, frame core.Value) core.Value {
	lines, first, last := c.Attr(frame, "_lines"), c.Attr(frame, "lineno"), c.Attr(frame, "end_lineno")
	if lines.Given() || first.IsNone() || last.IsNone() {
		return lines
	}
	var text strings.Builder
	read := lineReader(c, c.Attr(frame, "filename"), c.Attr(frame, "_code"))
	for n, end := c.Int(first), c.Int(last); n <= end && c.Going(); n++ {
		c.Fail(c.T.ReserveGrowth(text.Len(), 1))
		text.WriteString(trimEnd(read(n)) + "\n")
	}
	lines = c.Str(text.String())
	c.SetAttr(frame, "_lines", lines)
	return lines
}

// lineReader returns the way to get a line of the source of a code object, which may be None.
func lineReader(c *call, filename, code core.Value) func(n int) string {
	if own := core.As[core.Code](code); own != nil {
		if lines, ok := tracebacks.Remembered(c.T, own.Source); ok {
			return func(n int) string {
				return strings.Join(lines[min(max(n-1, 0), len(lines)):min(max(n, 0), len(lines))], "")
			}
		}
	}
	cache := c.Global("linecache")
	return func(n int) string {
		line := c.Text(c.Method(cache, "getline", filename, core.Int(n)))
		if line == "" && code.Given() && strings.HasPrefix(c.Text(filename), "<") && c.HasAttr(cache, "_getline_from_code") {
			return c.Text(c.Method(cache, "_getline_from_code", code, core.Int(n))) // as typed at a prompt
		}
		return line
	}
}

// limited returns the first items of an iterable, or the last if limit is negative.
func limited(c *call, iterable, limit core.Value) (items []core.Value) {
	count := math.MaxInt
	if limit.IsNone() {
		if limit = c.LookupAttr(c.Global("sys"), "tracebacklimit"); limit.Given() && c.Test(limit, core.Lt, core.Int(0)) {
			return nil
		}
	}
	if limit == c.Global("BUILTIN_EXCEPTION_LIMIT") {
		count = -tracebacks.LastFrames(c.T)
	} else if limit.Given() {
		n, err := c.T.ToIndex(limit, nil)
		count = max(n, -math.MaxInt)
		c.Fail(err)
	}
	if count < 0 {
		items = c.Collect(iterable)
		return items[max(len(items)+count, 0):]
	}
	for item := range c.Each(iterable) {
		if len(items) == count {
			break
		}
		items = append(items, item)
	}
	return items
}

func extract(c *call, args []core.Value) core.Value {
	stack, looksUp, capturesLocals := c.Call(args[0]), c.Truth(args[3]), c.Truth(args[4])
	files := c.T.NewDict().Value()
	for frame, position := range c.Pairs(c.List(limited(c, args[1], args[2]))) {
		code, at, locals := c.Attr(frame, "f_code"), c.Unpack(position, 4), core.None
		file := c.Attr(code, "co_filename")
		if !c.Contains(files, file) {
			c.SetItem(files, file, core.None)
			c.Method(c.Global("linecache"), "lazycache", file, c.Attr(frame, "f_globals"))
			c.Method(c.Global("linecache"), "checkcache", file)
		}
		if capturesLocals {
			locals = c.Attr(frame, "f_locals")
		}
		c.Method(stack, "append", c.Named(c.Global("FrameSummary"),
			[]core.Value{file, at[0], c.Attr(code, "co_name"), core.Bool(looksUp), locals, at[1], at[2], at[3], code},
			"lookup_line", "locals", "end_lineno", "colno", "end_colno", "_code"))
	}
	return stack
}

func stackFromList(c *call, args []core.Value) core.Value {
	stack := c.Run("StackSummary")
	for frame := range c.Each(args[1]) {
		if !c.Is(frame, "FrameSummary") {
			frame = c.Named(c.Global("FrameSummary"), c.Unpack(frame, 4), "line")
		}
		c.Method(stack, "append", frame)
	}
	return stack
}

func placeOf(c *call, frame core.Value) tracebacks.Place {
	return tracebacks.Place{File: c.Text(c.Attr(frame, "filename")), Line: c.Text(c.Attr(frame, "lineno")), Name: c.Text(c.Attr(frame, "name"))}
}

func formatFrame(c *call, args []core.Value) core.Value {
	frame := args[1]
	entry := tracebacks.Entry{Place: placeOf(c, frame), Col: tracebacks.NoColumn, EndCol: tracebacks.NoColumn}
	if lines := c.Attr(frame, "_original_lines"); lines.Given() {
		for line := range strings.Lines(c.Text(lines)) {
			entry.Source = append(entry.Source, trimEnd(line))
		}
	}
	if start, end := c.Attr(frame, "colno"), c.Attr(frame, "end_colno"); start.Given() && end.Given() && entry.Source != nil {
		if count := c.Int(c.Attr(frame, "end_lineno")) - c.Int(c.Attr(frame, "lineno")) + 1; count > 0 && count <= len(entry.Source) {
			entry.Source, entry.Col, entry.EndCol = entry.Source[:count], c.Int(start), c.Int(end)
		}
	}
	var text strings.Builder
	text.WriteString(printerFor(c, args[2]).Entry(entry))
	if locals := c.Attr(frame, "locals"); c.Truth(locals) {
		for name, value := range c.Pairs(c.Run("sorted", c.Method(locals, "items"))) {
			text.WriteString("    " + c.Text(name) + " = " + c.Text(value) + "\n")
		}
	}
	return c.Str(text.String())
}

func formatStack(c *call, args []core.Value) core.Value {
	var stack tracebacks.Stack
	p := printerFor(c, args[1])
	for frame := range c.Each(args[0]) {
		if text := callFormat(c, p, args[0], "format_frame_summary", frame); text.Given() && stack.Admits(placeOf(c, frame)) {
			stack.Add(c.Text(text))
		}
	}
	return c.List(c.Strs(stack.Parts()))
}
