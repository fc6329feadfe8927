package traceback

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

// A summarizer fills in TracebackException objects.
type summarizer struct {
	*call
	limit, lookUpLines, captureLocals, maxWidth, maxDepth core.Value

	seen    map[core.Value]bool
	pending [][2]core.Value // each exception whose summary has no links yet, and that summary
}

func initSummary(c *call, args []core.Value) core.Value {
	self, class, isCompact := args[0], args[1], c.Truth(args[7])
	s := summarizer{call: c, limit: args[4], lookUpLines: args[5], captureLocals: args[6], maxWidth: args[8], maxDepth: args[9]}
	s.seen = map[core.Value]bool{}
	s.describe(self, class, args[2], args[3])
	if !c.Truth(args[10]) {
		c.SetAttr(self, "_exc_type", core.None)
	}
	for len(s.pending) > 0 && c.Going() { // a chain can be longer than the recursion limit
		next := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		s.link(next[1], next[0], isCompact)
	}
	return core.None
}

// describe notes what is known of an exception itself.
func (s *summarizer) describe(summary, class, exc, tb core.Value) {
	s.seen[exc], s.pending = true, append(s.pending, [2]core.Value{exc, summary})
	stack := s.Named(s.Attr(s.Global("StackSummary"), "_extract_from_extended_frame_gen"),
		[]core.Value{s.Run("_walk_tb_with_full_positions", tb), s.limit, s.lookUpLines, s.captureLocals}, "limit", "lookup_lines", "capture_locals")
	if !s.OK() {
		return
	}
	p := tracebacks.Printer{Thread: s.T}
	text, notes, name, module := p.TextOf(exc, core.As[core.Traceback](tb)), p.NotesOf(exc), core.None, core.None
	if s.Fail(p.Fatal); class.Given() {
		name, module = s.Attr(class, "__qualname__"), s.Attr(class, "__module__")
	}
	isSyntaxError := class.Given() && s.IsSubclass(class, core.SyntaxError.Value())
	s.Store(summary, []core.Value{s.maxWidth, s.maxDepth, stack, class, s.Str(text), notes, core.Bool(isSyntaxError), core.Bool(class.Given()), name, module},
		"max_group_width", "max_group_depth", "stack", "_exc_type", "_str", "__notes__", "_is_syntax_error", "_have_exc_type",
		"exc_type_qualname", "exc_type_module")
	if isSyntaxError {
		for _, name := range []string{"filename", "lineno", "end_lineno", "text", "offset", "end_offset", "msg"} {
			value := s.Attr(exc, name)
			if strings.HasSuffix(name, "lineno") && value.Given() {
				value = s.Run("str", value)
			}
			s.SetAttr(summary, name, value)
		}
	}
}

func (s *summarizer) summarize(exc core.Value) core.Value {
	summary := s.Method(core.ObjectType.Value(), "__new__", s.Global("TracebackException"))
	s.describe(summary, exc.Type().Value(), exc, s.Attr(exc, "__traceback__"))
	return summary
}

// summarizeNew returns None in place of an exception that was met before.
func (s *summarizer) summarizeNew(exc core.Value) core.Value {
	if exc.IsNone() || s.seen[exc] {
		return core.None
	}
	return s.summarize(exc)
}

// link notes the cause, the context and the members of an exception. A compact summary has no context that is not shown.
func (s *summarizer) link(summary, exc core.Value, isCompact bool) {
	suppresses, cause, context, members := core.False, core.None, core.None, core.None
	if exc.Given() {
		suppresses, cause = s.Attr(exc, "__suppress_context__"), s.summarizeNew(s.Attr(exc, "__cause__"))
		if !isCompact || cause.IsNone() && !s.Truth(suppresses) {
			context = s.summarizeNew(s.Attr(exc, "__context__"))
		}
	}
	if s.Is(exc, "BaseExceptionGroup") {
		list := s.T.NewList(nil)
		for member := range s.Each(s.Attr(exc, "exceptions")) {
			list.Append(s.T, s.summarize(member))
		}
		members = list.Value()
	}
	s.Store(summary, []core.Value{suppresses, cause, context, members}, "__suppress_context__", "__cause__", "__context__", "exceptions")
}

func deprecatedType(c *call, args []core.Value) core.Value {
	c.Warn(core.DeprecationWarning, "Deprecated in 3.13. Use exc_type_str instead.")
	return c.Attr(args[0], "_exc_type")
}

func typeName(c *call, args []core.Value) core.Value {
	if !c.Truth(c.Attr(args[0], "_have_exc_type")) {
		return core.None
	}
	return c.Str(tracebacks.TypeName(c.Attr(args[0], "exc_type_module"), c.Text(c.Attr(args[0], "exc_type_qualname"))))
}

func message(c *call, args []core.Value) core.Value {
	summary, depth, p := args[0], c.Int(args[2]), printerFor(c, args[3])
	name := c.Text(c.Attr(summary, "exc_type_str"))
	var lines []string
	if c.Truth(c.Attr(summary, "_is_syntax_error")) {
		lines = p.SyntaxError(name, summary)
	} else if lines = []string{p.Headline(name, c.Text(c.Attr(summary, "_str")))}; depth > 0 {
		lines = slices.Collect(strings.Lines(lines[0]))
	}
	lines = append(lines, p.Notes(c.Attr(summary, "__notes__"))...)
	c.Fail(p.Fatal)
	for i := range lines {
		lines[i] = strings.Repeat("   ", min(max(depth, 0), c.T.RecursionLimit)) + lines[i]
	}
	if members := c.Attr(summary, "exceptions"); members.Given() && c.Truth(args[1]) {
		for member := range c.Each(members) {
			lines = append(lines, c.Texts(c.Named(c.Attr(member, "format_exception_only"),
				[]core.Value{core.True, core.Int(depth + 1), core.Bool(p.Color)}, "show_group", "_depth", "colorize"))...)
		}
	}
	return c.List(c.Strs(lines))
}

// A node is a TracebackException in a report.
type node struct {
	*call
	printer *tracebacks.Printer
	summary core.Value
}

func (n node) at(summary core.Value) node { return node{n.call, n.printer, summary} }

func (n node) Earlier() (earlier tracebacks.Node, isCause bool) {
	if cause := n.Attr(n.summary, "__cause__"); cause.Given() {
		return n.at(cause), true
	}
	if context := n.Attr(n.summary, "__context__"); context.Given() && !n.Truth(n.Attr(n.summary, "__suppress_context__")) {
		return n.at(context), false
	}
	return nil, false
}

func (n node) Members() (members []tracebacks.Node) {
	if all := n.Attr(n.summary, "exceptions"); all.Given() {
		for member := range n.Each(all) {
			members = append(members, n.at(member))
		}
	}
	return members
}

func (n node) Frames() []string {
	return n.Texts(callFormat(n.call, n.printer, n.Attr(n.summary, "stack"), "format"))
}

func (n node) Message() []string {
	return n.Texts(callFormat(n.call, n.printer, n.summary, "format_exception_only"))
}

func report(c *call, args []core.Value) core.Value {
	summary, p := args[0], printerFor(c, args[2])
	parts := p.Tree(node{c, p, summary}, tracebacks.Shape{
		MaxWidth: c.Int(c.Attr(summary, "max_group_width")), MaxDepth: c.Int(c.Attr(summary, "max_group_depth")), Unchained: !c.Truth(args[1]),
	})
	return c.Check(c.List(c.Strs(parts)), p.Fatal)
}
