package assemble

import (
	"encoding/binary"
	"slices"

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
	for len(runs) > 0 {
		if t.writesColumns {
			t.table = slices.Grow(t.table, 4*len(runs))
			var size int
			runs, line, size = writeUsual(t.table[len(t.table):cap(t.table)], runs, line)
			if t.table = t.table[:len(t.table)+size]; len(runs) == 0 || cap(t.table)-len(t.table) < 4 {
				continue
			}
		}
		head, taken := runs[0].nextEntry()
		t.table, line = t.appendUnusual(t.table, byte(head), &runs[0], line)
		runs = runs[taken:]
	}
	return line
}

// nextEntry takes as much of r as an entry can hold. It returns the entry's
// first byte without the form, and 1 if that is the end of r.
func (r *run) nextEntry() (head uint32, taken int) {
	if r.size > maxEntrySize {
		r.size -= maxEntrySize
		return 0x80 | (maxEntrySize - 1), 0
	}
	return 0x80 | uint32(r.size-1), 1
}

// writeUsual fills out with entries in the first two forms, which are seven in
// eight. It stops at a run that needs another, or when there may be no room.
func writeUsual(out []byte, runs []run, line int32) (rest []run, lastLine int32, size int) {
	i := 0
	for uint(i) < uint(len(runs)) && size+4 <= len(out) {
		r := &runs[i]
		step, start, end := uint32(r.Line-line), uint32(r.Col), uint32(r.EndCol)
		if step > 2 || r.EndLine != r.Line || start|end >= 128 {
			break
		}
		// The forms take turns at random, so both are made and one is chosen with no branch.
		entry, short := (oneLineForm+step)<<3|start<<8|end<<16, (shortForm+start>>3)<<3|start&7<<12|(end-start)<<8
		isShort := step|(start+128-80)>>7|(end-start)>>4 == 0
		if isShort {
			entry = short
		}
		head, taken := r.nextEntry()
		binary.LittleEndian.PutUint32(out[size:size+4], head|entry)
		i, line, size = i+taken, r.Line, size+3-one(isShort)
	}
	return runs[i:], line, size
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
