package code

import (
	"iter"

	"github.com/pyc/pyc/source"
)

// A Location is one entry of a line table: the source text that the bytecode
// from offset Start up to End stands for. Offsets count bytes.
type Location struct {
	Start, End int
	Span       source.Span
	Encoded    []byte // the part of the table that says so
}

// Locations decodes the line table. Where the target stores no columns, a span
// has only its lines. A table that is cut short ends at its last whole entry.
func (c *Code) Locations() iter.Seq[Location] {
	return func(yield func(Location) bool) {
		table := lineReader{rest: c.LineTable, line: int32(c.FirstLine)}
		unread := table.rest
		for start := 0; len(table.rest) > 0; {
			var size int
			var span source.Span
			if c.Target.HasColumns {
				size, span = table.spanEntry()
			} else {
				size, span = table.lineEntry()
			}
			if table.cutShort {
				return
			}
			if size == 0 { // half of a change of line too large for one entry
				continue
			}
			if !yield(Location{start, start + size, span, unread[:len(unread)-len(table.rest)]}) {
				return
			}
			start, unread = start+size, table.rest
		}
	}
}

// A lineReader reads the entries of a line table. Each entry gives its line as
// a change from the line before.
type lineReader struct {
	rest     []byte
	line     int32
	cutShort bool
}

// lineEntry reads two bytes: a size and a signed change of line.
func (r *lineReader) lineEntry() (size int, span source.Span) {
	const noLine = -128
	size = int(r.byte())
	change := int8(r.byte())
	if change == noLine {
		return size, source.NoSpan
	}
	r.line += int32(change)
	return size, r.wholeLine()
}

// The forms of an entry in a table with columns. Forms below oneLineForm stay
// on the line, and hold the high bits of the column themselves.
const (
	oneLineForm   = 10 // to 12: a change of 0 to 2 lines, then a byte for each column
	noColumnsForm = 13
	longForm      = 14
	noSpanForm    = 15
)

// spanEntry reads a byte 1ffffnnn, which covers n+1 code units in form f, and
// the bytes that the form calls for.
func (r *lineReader) spanEntry() (size int, span source.Span) {
	head := r.byte()
	size = int(head&7+1) * UnitSize
	switch form := head >> 3 & 15; {
	case form == noSpanForm:
		span = source.NoSpan
	case form == longForm:
		r.line += r.signed()
		span = source.Span{Line: r.line, EndLine: r.line + r.unsigned(), Col: r.unsigned() - 1, EndCol: r.unsigned() - 1}
	case form == noColumnsForm:
		r.line += r.signed()
		span = r.wholeLine()
	case form >= oneLineForm:
		r.line += form - oneLineForm
		span = source.Span{Line: r.line, EndLine: r.line, Col: r.byte(), EndCol: r.byte()}
	default:
		columns := r.byte()
		col := form<<3 | columns>>4
		span = source.Span{Line: r.line, EndLine: r.line, Col: col, EndCol: col + columns&15}
	}
	return size, span
}

func (r *lineReader) wholeLine() source.Span {
	return source.Span{Line: r.line, EndLine: r.line, Col: -1, EndCol: -1}
}

func (r *lineReader) byte() int32 {
	if len(r.rest) == 0 {
		r.cutShort = true
		return 0
	}
	b := r.rest[0]
	r.rest = r.rest[1:]
	return int32(b)
}

// unsigned reads a number in groups of six bits, lowest first.
func (r *lineReader) unsigned() int32 {
	var n int32
	for shift := 0; ; shift += groupBits {
		b := r.byte()
		n |= b & groupMask << shift
		if b&moreGroups == 0 {
			return n
		}
	}
}

// signed reads a number whose lowest bit is its sign.
func (r *lineReader) signed() int32 {
	n := uint32(r.unsigned())
	if n&1 != 0 {
		return -int32(n >> 1)
	}
	return int32(n >> 1)
}

// A LineRange is an item of co_lines(). Line is -1 where Python has None.
type LineRange struct {
	Start, End, Line int
}

// Lines returns co_lines().
func (c *Code) Lines() []LineRange {
	var ranges []LineRange
	for at := range c.Locations() {
		line := max(int(at.Span.Line), -1)
		if last := len(ranges) - 1; c.Target.MergesLineRanges && last >= 0 && ranges[last].Line == line {
			ranges[last].End = at.End
		} else {
			ranges = append(ranges, LineRange{at.Start, at.End, line})
		}
	}
	return ranges
}

// Positions returns co_positions(): a span for each code unit. It has exactly
// that length whatever the table covers, so an offset halved indexes it.
func (c *Code) Positions() []source.Span {
	units := len(c.Bytecode) / UnitSize
	spans := make([]source.Span, 0, units)
	for at := range c.Locations() {
		for len(spans) < min(at.End/UnitSize, units) {
			spans = append(spans, at.Span)
		}
	}
	for len(spans) < units {
		spans = append(spans, source.NoSpan)
	}
	return spans
}

// SpanAt returns the source text of the instruction at offset, or
// [source.NoSpan]. It reads the table from the start.
func (c *Code) SpanAt(offset int) source.Span {
	for at := range c.Locations() {
		if at.Start <= offset && offset < at.End {
			return at.Span
		}
	}
	return source.NoSpan
}

// LineAt returns the line of the instruction at offset, or -1. A negative
// offset, that of a frame that has not started, is on the first line.
func (c *Code) LineAt(offset int) int {
	if offset < 0 {
		return c.FirstLine
	}
	return max(int(c.SpanAt(offset).Line), -1)
}

// Lnotab returns co_lnotab: for each change of line, a byte of offset and a
// signed byte of line, with more pairs where a change does not fit in one.
func (c *Code) Lnotab() []byte {
	var table []byte
	offset, line := 0, c.FirstLine
	for at := range c.Locations() {
		if !at.Span.Known() || int(at.Span.Line) == line {
			continue
		}
		bytes, lines := at.Start-offset, int(at.Span.Line)-line
		offset, line = at.Start, int(at.Span.Line)
		for ; bytes > 255; bytes -= 255 {
			table = append(table, 255, 0)
		}
		for lines != 0 {
			step := min(max(lines, -128), 127)
			table = append(table, byte(bytes), byte(step))
			bytes, lines = 0, lines-step
		}
	}
	return table
}
