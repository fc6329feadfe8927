package assemble

import (
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// A LineTable encodes co_linetable. Call Reset, then Add for each instruction, then Bytes.
type LineTable struct {
	hasColumns, writesColumns, merges bool

	table []byte
	line  int32 // the last one written

	// The run of code units that is not yet written.
	span source.Span
	size int
}

// SameLine is, on a target without columns, the line of whatever is laid out before.
const SameLine = 0

// Reset starts a table for code whose first line is given. With noColumns, it holds lines alone.
func (t *LineTable) Reset(target *target.Target, firstLine int, noColumns bool) {
	*t = LineTable{
		hasColumns: target.HasColumns, writesColumns: target.HasColumns && !noColumns, merges: target.MergesEqualSpans,
		table: t.table[:0], line: int32(firstLine),
	}
	t.span.Line = t.line
}

// Add locates the next size code units.
func (t *LineTable) Add(span source.Span, size int) {
	switch {
	case !t.hasColumns:
		if span.Line != t.span.Line && span.Line != SameLine {
			t.flush()
			t.span = span
		}
	case span != t.span || !t.merges:
		t.flush()
		t.span = span
	}
	t.size += size
}

// Bytes returns the table, which is valid until the next Reset.
func (t *LineTable) Bytes() []byte {
	t.flush()
	return t.table
}

func (t *LineTable) flush() {
	s, size := &t.span, t.size
	if size == 0 {
		return
	}
	step, width := s.Line-t.line, uint32(s.EndCol-s.Col)
	// These two forms are nine entries in ten.
	if usual := t.writesColumns && size <= maxEntrySize && s.EndLine == s.Line && uint32(s.Col|s.EndCol) < 128; usual && uint32(step) < 3 {
		t.line, t.size = s.Line, 0
		if step == 0 && s.Col < 80 && width < 16 {
			t.table = append(t.table, entryHead(shortForm+s.Col>>3, size), byte(s.Col&7<<4)|byte(width))
		} else {
			t.table = append(t.table, entryHead(oneLineForm+step, size), byte(s.Col), byte(s.EndCol))
		}
		return
	}
	switch {
	case !t.hasColumns:
		t.writeLineRange()
	case size > maxEntrySize:
		for ; size > 0; size -= maxEntrySize {
			t.size = min(size, maxEntrySize)
			t.flush()
		}
	default:
		t.writeUnusualSpan()
	}
	t.size = 0
}

// writeLineRange writes pairs of a length in bytes and a signed step in the line.
func (t *LineTable) writeLineRange() {
	const maxLength, maxStep, noLineStep = 254, 127, -128
	step, nextStep := int32(noLineStep), int32(noLineStep)
	if t.span.Known() {
		step, nextStep, t.line = t.span.Line-t.line, 0, t.span.Line
		for step > maxStep || step < -maxStep {
			part := max(-maxStep, min(step, maxStep))
			t.table = append(t.table, 0, byte(part))
			step -= part
		}
	}
	for length := 2 * t.size; length > 0; length -= maxLength {
		t.table = append(t.table, byte(min(length, maxLength)), byte(step))
		step = nextStep
	}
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

func entryHead(form int32, size int) byte { return 0x80 | byte(form<<3) | byte(size-1) }

func (t *LineTable) writeUnusualSpan() {
	s := &t.span
	if !s.Known() {
		t.table = append(t.table, entryHead(noSpanForm, t.size))
		return
	}
	step := s.Line - t.line
	t.line = s.Line
	if !t.writesColumns || (s.Col < 0 || s.EndCol < 0) && (s.EndLine == s.Line || s.EndLine < 0) {
		t.table = appendSigned(append(t.table, entryHead(noColumnForm, t.size)), step)
		return
	}
	table := appendSigned(append(t.table, entryHead(longForm, t.size)), step)
	for _, n := range [...]int32{s.EndLine - s.Line, s.Col + 1, s.EndCol + 1} {
		table = appendUnsigned(table, uint32(n))
	}
	t.table = table
}

// appendUnsigned writes six bits to a byte, low bits first; bit 6 says that more follow.
func appendUnsigned(table []byte, n uint32) []byte {
	for ; n >= 64; n >>= 6 {
		table = append(table, byte(n&63|64))
	}
	return append(table, byte(n))
}

// appendSigned puts the sign in the lowest bit.
func appendSigned(table []byte, n int32) []byte {
	if n < 0 {
		return appendUnsigned(table, uint32(-n)<<1|1)
	}
	return appendUnsigned(table, uint32(n)<<1)
}
