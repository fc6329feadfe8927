package assemble

import (
	"encoding/binary"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// A LineTable encodes co_linetable. Call Reset, then Add for each instruction, then Bytes.
type LineTable struct {
	hasColumns, writesColumns, merges bool

	runs  []run // the first is empty, and stands for the line written last
	table []byte
}

// A run is some code units that have one span.
type run struct {
	source.Span
	size int32
}

// SameLine is, on a target without columns, the line of whatever is laid out before.
const SameLine = 0

// Reset starts a table for code whose first line is given. With noColumns, it holds lines alone.
func (t *LineTable) Reset(target *target.Target, firstLine int, noColumns bool) {
	t.hasColumns, t.writesColumns, t.merges = target.HasColumns, target.HasColumns && !noColumns, target.MergesEqualSpans
	t.runs, t.table = append(t.runs[:0], run{Span: source.Span{Line: int32(firstLine)}}), t.table[:0]
}

// Add locates the next size code units.
func (t *LineTable) Add(span source.Span, size int) {
	if size > 0 {
		t.runs = append(t.runs, run{span, int32(size)})
	}
}

// Bytes returns the table, which is valid until the next Reset.
func (t *LineTable) Bytes() []byte {
	if len(t.runs) <= 1 {
		return t.table
	}
	line := t.runs[0].Line
	switch {
	case !t.hasColumns:
		line = t.writeLines(mergeLines(t.runs), line)
	case t.merges:
		line = t.writeSpans(mergeSpans(t.runs[1:]), line)
	default:
		line = t.writeSpans(t.runs[1:], line)
	}
	t.runs = append(t.runs[:0], run{Span: source.Span{Line: line}})
	return t.table
}

// mergeSpans joins the neighbours that have one span.
func mergeSpans(runs []run) []run {
	n, last, size := 0, runs[0].Span, int32(0)
	for i := range runs {
		span := runs[i].Span
		differs := one((span.Line^last.Line)|(span.Col^last.Col)|(span.EndLine^last.EndLine)|(span.EndCol^last.EndCol) != 0)
		n, last, size = n+differs, span, size&int32(differs-1)+runs[i].size
		runs[n].Span, runs[n].size = span, size
	}
	return runs[:n+1]
}

// mergeLines joins the neighbours that have one line.
func mergeLines(runs []run) []run {
	n, last, size := 0, runs[0].Line, int32(0)
	for i := range runs {
		line := runs[i].Line
		if line == SameLine {
			line = last
		}
		differs := one(line != last)
		n, last, size = n+differs, line, size&int32(differs-1)+runs[i].size
		runs[n].Line, runs[n].size = line, size
	}
	return runs[:n+1]
}

// writeLines writes pairs of a length in bytes and a signed step from line. It returns the last line.
func (t *LineTable) writeLines(runs []run, line int32) int32 {
	const maxLength, maxStep, noLineStep = 254, 127, -128
	table := t.table
	for _, r := range runs {
		step, nextStep := int32(noLineStep), int32(noLineStep)
		if r.Known() {
			step, nextStep, line = r.Line-line, 0, r.Line
			for step > maxStep || step < -maxStep {
				part := max(-maxStep, min(step, maxStep))
				table = append(table, 0, byte(part))
				step -= part
			}
		}
		for length := 2 * r.size; length > 0; length -= maxLength {
			table = append(table, byte(min(length, maxLength)), byte(step))
			step = nextStep
		}
	}
	t.table = table
	return line
}

// The forms of an entry that has columns. Its first byte is 1, the form in
// four bits, and the number of code units less one in three.
const (
	shortForm    = 0  // to 9, with the column's high bits; then its low bits and the width
	oneLineForm  = 10 // to 12, with the step in the line; then two columns
	noColumnForm = 13 // the step
	longForm     = 14 // the step, the number of further lines, and two columns plus one
	noSpanForm   = 15
)

const maxEntrySize = 8

// writeSpans writes an entry for each run, or several for a long one. It returns the last line.
func (t *LineTable) writeSpans(runs []run, line int32) int32 {
	table, noColumns := t.table, uint32(one(!t.writesColumns))
	for i, written := 0, int32(0); uint(i) < uint(len(runs)); {
		r := &runs[i]
		left := r.size - written
		head, more := 0x80|uint32(min(left, maxEntrySize)-1), one(left > maxEntrySize)
		i, written = i+1-more, (written+maxEntrySize)&int32(-more)

		step, start, end := uint32(r.Line-line), uint32(r.Col), uint32(r.EndCol)
		if noColumns|uint32(r.EndLine^r.Line)|(start|end)>>7|uint32(one(step > 2)) != 0 {
			table, line = t.appendUnusual(table, byte(head), r, line)
			continue
		}
		// These two forms are six entries in seven, and take turns at random. So both are made.
		entry := (oneLineForm+step)<<3 | start<<8 | end<<16
		short := (shortForm+start>>3)<<3 | start&7<<12 | (end-start)<<8
		isShort := one(step|uint32(one(start >= 80))|(end-start)>>4 == 0)
		entry ^= (entry ^ short) & uint32(-isShort)
		table, line = binary.LittleEndian.AppendUint32(table, head|entry)[:len(table)+3-isShort], r.Line
	}
	t.table = table
	return line
}

// appendUnusual appends an entry for r in one of the last three forms, and returns the line after it.
func (t *LineTable) appendUnusual(table []byte, head byte, r *run, line int32) ([]byte, int32) {
	if !r.Known() {
		return append(table, head|noSpanForm<<3), line
	}
	if !t.writesColumns || (r.Col < 0 || r.EndCol < 0) && (r.EndLine == r.Line || r.EndLine < 0) {
		return appendNumber(append(table, head|noColumnForm<<3), signed(r.Line-line)), r.Line
	}
	table = appendNumber(append(table, head|longForm<<3), signed(r.Line-line))
	table = appendNumber(table, uint32(r.EndLine-r.Line))
	table = appendNumber(table, uint32(r.Col+1))
	return appendNumber(table, uint32(r.EndCol+1)), r.Line
}

// appendNumber writes six bits to a byte, low bits first; bit 6 says that more follow.
func appendNumber(table []byte, n uint32) []byte {
	for ; n >= 64*64; n >>= 6 {
		table = append(table, byte(n&63|64))
	}
	more := one(n >= 64)
	return append(table, byte(n&63)|byte(more<<6), byte(n>>6))[:len(table)+1+more]
}

// signed puts the sign in the lowest bit.
func signed(n int32) uint32 { return uint32(max(n, -n))<<1 | uint32(n)>>31 }
