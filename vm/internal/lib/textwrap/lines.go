package textwrap

import (
	"math"
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

func isBlank(chunk core.Value) bool {
	if chunk.Str() == nil {
		return false
	}
	for _, r := range text.Runes(chunk.Str().String()) {
		if !core.UCD.Is(r, text.Space) {
			return false
		}
	}
	return true
}

func last(list *core.List) core.Value { return list.Items[len(list.Items)-1] }

func pop(list *core.List) core.Value {
	item := last(list)
	list.Items = list.Items[:len(list.Items)-1]
	return item
}

// columns reads a width, which programs also give as a float, such as infinity.
func columns(c *outline.Call, v core.Value) int {
	return int(max(min(c.Float(v), math.MaxInt32), math.MinInt32))
}

// breakLongWord moves as much as fits of a chunk that is too long for any line.
func breakLongWord(c *outline.Call, args []core.Value) core.Value {
	self, waiting, line, used, width := args[0], args[1], args[2], c.Int(args[3]), columns(c, args[4])
	if !option(c, self, "break_long_words") {
		if !c.Truth(line) {
			c.Method(line, "append", c.Method(waiting, "pop"))
		}
		return core.None
	}
	chunk, room := c.Item(waiting, core.Int(-1)), width-used
	if width < 1 {
		room = 1
	}
	if room <= 0 {
		return core.None
	}
	head := c.Slice(chunk, core.None, core.Int(room))
	if option(c, self, "break_on_hyphens") && c.Len(chunk) > room {
		// Break after the last hyphen, unless there are only hyphens before it.
		s := c.Text(head)
		if at := strings.LastIndexByte(s, '-'); at > 0 && strings.Trim(s[:at], "-") != "" {
			head = c.T.Text(s[:at+1])
		}
	}
	c.Method(line, "append", head)
	return c.SetItem(waiting, core.Int(-1), c.Slice(chunk, core.Int(c.Len(head)), core.None))
}

// A paragraph is being broken into lines.
type paragraph struct {
	*outline.Call
	self        core.Value
	waiting     *core.List // the chunks that are left, the next one last
	lines       []core.Value
	width       int
	maxLines    int
	placeholder core.Value
	dropsSpace  bool
}

func wrapChunks(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	p := paragraph{
		Call: c, self: self, waiting: c.T.NewList(c.Collect(args[1])), width: columns(c, c.Attr(self, "width")),
		maxLines: math.MaxInt, placeholder: c.Attr(self, "placeholder"), dropsSpace: option(c, self, "drop_whitespace"),
	}
	if !c.Test(c.Attr(self, "width"), core.Gt, core.Int(0)) {
		return c.Raise(core.ValueError, "invalid width %s (must be > 0)", c.Attr(self, "width"))
	}
	if limit := c.Attr(self, "max_lines"); !limit.IsNone() {
		p.maxLines = c.Int(limit)
		if c.Len(p.indent(p.maxLines-1))+c.Len(c.Method(p.placeholder, "lstrip")) > p.width {
			return c.Raise(core.ValueError, "placeholder too large for max width")
		}
	}
	slices.Reverse(p.waiting.Items)
	for len(p.waiting.Items) > 0 && c.Going() {
		p.addLine()
	}
	return c.List(p.lines)
}

func (p *paragraph) indent(line int) core.Value {
	if line > 0 {
		return p.Attr(p.self, "subsequent_indent")
	}
	return p.Attr(p.self, "initial_indent")
}

func (p *paragraph) length(line *core.List) (total int) {
	for _, chunk := range line.Items {
		total += p.Len(chunk)
	}
	return total
}

func (p *paragraph) emit(indent core.Value, chunks ...core.Value) {
	p.lines = append(p.lines, p.Binary(core.Add, indent, p.Method(core.EmptyStr, "join", p.List(chunks))))
}

func (p *paragraph) addLine() {
	waiting, line, indent := p.waiting, p.T.NewList(nil), p.indent(len(p.lines))
	width, used := p.width-p.Len(indent), 0
	if p.dropsSpace && len(p.lines) > 0 && isBlank(last(waiting)) {
		pop(waiting)
	}
	for len(waiting.Items) > 0 && used+p.Len(last(waiting)) <= width {
		used += p.Len(last(waiting))
		line.Append(p.T, pop(waiting))
	}
	if len(waiting.Items) > 0 && p.Len(last(waiting)) > width {
		p.Method(p.self, "_handle_long_word", waiting.Value(), line.Value(), core.Int(used), core.Int(width))
	}
	if p.dropsSpace && len(line.Items) > 0 && isBlank(last(line)) {
		pop(line)
	}
	isAll := len(waiting.Items) == 0 || p.dropsSpace && len(waiting.Items) == 1 && isBlank(last(waiting))
	switch {
	case len(line.Items) == 0:
	case len(p.lines)+1 < p.maxLines || isAll && p.length(line) <= width:
		p.emit(indent, line.Items...)
	default:
		p.truncate(indent, line, width)
		waiting.Items = nil
	}
}

// truncate ends the text with the placeholder: after as much of line as leaves
// room, or else after the line before, or else alone.
func (p *paragraph) truncate(indent core.Value, line *core.List, width int) {
	need := p.Len(p.placeholder)
	for used := p.length(line); len(line.Items) > 0; used -= p.Len(pop(line)) {
		if !isBlank(last(line)) && used+need <= width {
			p.emit(indent, append(line.Items, p.placeholder)...)
			return
		}
	}
	if n := len(p.lines); n > 0 {
		if previous := p.Method(p.lines[n-1], "rstrip"); p.Len(previous)+need <= p.width {
			p.lines[n-1] = p.Binary(core.Add, previous, p.placeholder)
			return
		}
	}
	p.emit(indent, p.Method(p.placeholder, "lstrip"))
}
