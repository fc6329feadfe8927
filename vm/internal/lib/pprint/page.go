package pprint

import (
	"math"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A sheet is what a printer is writing to.
type sheet struct {
	*call
	printer, stream core.Value
	context         core.Value // the ids of the containers around the object
	width           int
	isOverridden    bool
	line            line   // the settings for an object on one line
	unwritten       []byte // text that the stream gets before any Python code does
}

// A page is the place on a sheet where an object is being spread over lines.
type page struct {
	*sheet
	indent    int // the column at which its lines start
	allowance int // the columns to keep free after its last line
	level     int
}

// newPage starts a sheet. End it with flush.
func newPage(c *call, printer, stream, context core.Value) page {
	s := &sheet{call: c, printer: printer, stream: stream, context: context, width: math.MaxInt / 2, isOverridden: isOverridden(c, printer)}
	if width := c.Attr(printer, "_width"); width.IsSmallInt() {
		s.width = min(width.Int(), s.width)
	}
	s.line = newLine(c, printer, context, c.Attr(printer, "_depth"))
	return page{sheet: s}
}

func (s *sheet) write(text string) {
	const enough = 8 << 10
	if s.unwritten = append(s.unwritten, text...); len(s.unwritten) > enough {
		s.flush()
	}
}

func (s *sheet) flush() {
	if len(s.unwritten) > 0 && s.OK() {
		s.Method(s.stream, "write", s.Str(string(s.unwritten)))
	}
	s.unwritten = s.unwritten[:0]
}

func (p page) step() int { return p.Int(p.Attr(p.printer, "_indent_per_level")) }

func (p page) spaces(n int) string {
	if !p.Reserve(max(n, 0), 1) {
		return ""
	}
	return strings.Repeat(" ", max(n, 0))
}

func (p page) newline() string { return "\n" + p.spaces(p.indent) }

// moved returns the page for what starts further right, and has more text after it.
func (p page) moved(right, after int) page {
	p.indent, p.allowance = p.indent+right, p.allowance+after
	return p
}

// forItem returns the page for an item, which only a comma follows unless it is the last.
func (p page) forItem(isLast bool) page {
	if !isLast {
		p.allowance = 1
	}
	return p
}

// through lays an object out with one of the printer's methods, which a subclass may override.
func (p page) through(method string, v core.Value) {
	p.flush()
	p.Method(p.printer, method, v, p.stream, core.Int(p.indent), core.Int(p.allowance), p.context, core.Int(p.level))
}

func (p page) format(v core.Value) {
	if p.isOverridden {
		p.through("_format", v)
	} else {
		p.fit(v)
	}
}

func (p page) oneLine(v core.Value) string {
	if p.isOverridden {
		return p.Text(p.Method(p.printer, "_repr", v, p.context, core.Int(p.level)))
	}
	if isNumber(v) && !p.line.groupsDigits {
		return p.Repr(v)
	}
	l := p.line
	l.object(v, p.level)
	note(p.call, p.printer, l.readable, l.recursive)
	return l.text.String()
}

func isNumber(v core.Value) bool { return v.IsSmallInt() || v.IsFloat() }

// fit writes an object on one line if there is room, and otherwise as the layout for its type does.
func (p page) fit(v core.Value) {
	if isNumber(v) {
		p.write(p.oneLine(v))
		return
	}
	id := idOf(p.call, v)
	if p.Contains(p.context, id) {
		p.write(p.Text(p.Run("_recursion", v)))
		note(p.call, p.printer, false, true)
		return
	}
	line, layout := p.oneLine(v), core.None
	if text.Len(line) > p.width-p.indent-p.allowance {
		layout = p.layoutOf(v)
	}
	if layout.IsNone() {
		p.write(line)
		return
	}
	p.flush()
	p.SetItem(p.context, id, core.Int(1))
	p.Call(layout, p.printer, v, p.stream, core.Int(p.indent), core.Int(p.allowance), p.context, core.Int(p.level+1))
	p.DelItem(p.context, id)
}

// layoutOf returns the function that spreads an object over lines, or None.
func (p page) layoutOf(v core.Value) core.Value {
	repr := p.Attr(v.Type().Value(), "__repr__")
	if layout := p.Find(p.Attr(p.printer, "_dispatch"), repr); layout.Given() {
		return layout
	}
	params, generated := p.LookupAttr(v.Type().Value(), "__dataclass_params__"), p.LookupAttr(repr, "__wrapped__")
	if params.Given() && generated.Given() && p.Truth(p.Attr(params, "repr")) &&
		strings.Contains(p.Text(p.Attr(generated, "__qualname__")), "__create_fn__") {
		return p.Attr(p.printer.Type().Value(), "_pprint_dataclass")
	}
	return core.None
}

// items writes each item on a line of its own, or in compact mode as many as fit.
func (p page) items(iterable core.Value) {
	p.write(p.spaces(p.step() - 1))
	p = p.moved(p.step(), 0)
	items, compact, nextLine := p.Collect(iterable), p.Truth(p.Attr(p.printer, "_compact")), ","+p.newline()
	whole := p.width - p.indent + 1
	separator, room := "", whole
	for i, item := range items {
		isLast := i == len(items)-1
		if isLast {
			whole, room = whole-p.allowance, room-p.allowance
		}
		if compact {
			line := p.oneLine(item)
			needed := text.Len(line) + len(", ")
			if needed > room && i > 0 {
				separator, room = nextLine, whole
			}
			if needed <= room {
				p.write(separator + line)
				separator, room = ", ", room-needed
				continue
			}
		}
		p.write(separator)
		p.forItem(isLast).format(item)
		separator = nextLine
	}
}

// labelled writes each pair on a line of its own: a label for the first of it, and then the second.
func (p page) labelled(iterable core.Value, label func(core.Value) string, value func(page, core.Value)) {
	pairs, separator, nextLine := p.Collect(iterable), "", ","+p.newline()
	for i, item := range pairs {
		pair := p.Unpack(item, 2)
		lead := label(pair[0])
		p.write(separator + lead)
		value(p.forItem(i == len(pairs)-1).moved(text.Len(lead), 0), pair[1])
		separator = nextLine
	}
}

func (p page) entries(pairs core.Value) {
	p.moved(p.step(), 0).labelled(pairs, func(key core.Value) string { return p.oneLine(key) + ": " }, page.format)
}

func (p page) fields(pairs core.Value) {
	p.labelled(pairs, func(name core.Value) string { return p.Text(name) + "=" }, func(p page, v core.Value) {
		if p.Contains(p.context, idOf(p.call, v)) {
			p.write("...")
		} else {
			p.format(v)
		}
	})
}

// enclose writes contents between an opening and a closing.
func (p page) enclose(opening, closing, method string, contents core.Value) {
	p.write(opening)
	p.moved(0, len(closing)).through(method, contents)
	p.write(closing)
}

// asCall writes contents as the argument of a call.
func (p page) asCall(name, method string, contents core.Value) {
	p.moved(text.Len(name)+1, 0).enclose(name+"(", ")", method, contents)
}

// writeIfEmpty writes the repr of a container that has nothing in it, and reports whether it did.
func (p page) writeIfEmpty(v, contents core.Value) bool {
	isEmpty := p.Len(contents) == 0
	if isEmpty {
		p.write(p.Repr(v))
	}
	return isEmpty
}

func (p page) list(v core.Value) { p.enclose("[", "]", "_format_items", v) }

func (p page) tuple(v core.Value) {
	closing := ")"
	if p.Len(v) == 1 {
		closing = ",)"
	}
	p.enclose("(", closing, "_format_items", v)
}

func (p page) dict(v core.Value) {
	p.enclose("{"+p.spaces(p.step()-1), "}", "_format_dict_items", entriesOf(p.call, p.printer, v))
}

func (p page) set(v core.Value) {
	switch name := p.ClassName(v); {
	case p.writeIfEmpty(v, v):
	case v.Type().Value() == p.Global("set"):
		p.enclose("{", "}", "_format_items", sorted(p.call, v, "_safe_key"))
	default:
		p.moved(text.Len(name)+1, 0).enclose(name+"({", "})", "_format_items", sorted(p.call, v, "_safe_key"))
	}
}

func (p page) orderedDict(v core.Value) {
	if !p.writeIfEmpty(v, v) {
		p.asCall(p.ClassName(v), "_format", p.Run("list", p.Method(v, "items")))
	}
}

func (p page) counter(v core.Value) {
	if name := p.ClassName(v); !p.writeIfEmpty(v, v) {
		p.moved(text.Len(name)+1, 0).enclose(name+"({"+p.spaces(p.step()-1), "})", "_format_dict_items", p.Method(v, "most_common"))
	}
}

func (p page) defaultDict(v core.Value) {
	if name := p.ClassName(v); !p.writeIfEmpty(v, v) {
		p = p.moved(text.Len(name)+1, 0)
		p.enclose(name+"("+p.oneLine(p.Attr(v, "default_factory"))+","+p.newline(), ")", "_pprint_dict", v)
	}
}

func (p page) chainMap(v core.Value) {
	if name, maps := p.ClassName(v), p.Attr(v, "maps"); !p.writeIfEmpty(v, maps) {
		p = p.moved(text.Len(name)+1, 1)
		before, last := name+"(", p.Len(maps)-1
		for i, mapping := range p.Collect(maps) {
			p.write(before)
			p.forItem(i == last).format(mapping)
			before = "," + p.newline()
		}
		p.write(")")
	}
}

func (p page) deque(v core.Value) {
	name, limit := p.ClassName(v), p.Attr(v, "maxlen")
	switch p = p.moved(text.Len(name)+1, 0); {
	case p.writeIfEmpty(v, v):
	case limit.IsNone():
		p.enclose(name+"([", "])", "_format_items", v)
	default:
		p.allowance = 0
		p.enclose(name+"([", "],", "_format_items", v)
		p.write(p.newline() + "maxlen=" + p.oneLine(limit) + ")")
	}
}

func (p page) mappingProxy(v core.Value) { p.asCall("mappingproxy", "_format", p.Method(v, "copy")) }

// record writes named fields. Unlike other containers, it keeps no room for its closing parenthesis.
func (p page) record(name string, fields core.Value) {
	p.moved(0, -1).asCall(name, "_format_namespace_items", fields)
}

func (p page) namespace(v core.Value) {
	name := p.ClassName(v)
	if v.Type().Value() == p.Attr(p.Global("_types"), "SimpleNamespace") {
		name = "namespace"
	}
	p.record(name, p.Method(p.Attr(v, "__dict__"), "items"))
}

func (p page) dataclass(v core.Value) {
	var shown []core.Value
	for field := range p.Each(p.Call(p.Import("dataclasses", "fields"), v)) {
		if name := p.Attr(field, "name"); p.Truth(p.Attr(field, "repr")) {
			shown = append(shown, p.T.NewTuple(name, p.Attr(v, p.Text(name))))
		}
	}
	p.record(p.ClassName(v), p.List(shown))
}
