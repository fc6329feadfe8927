package assemble

import (
	"encoding/binary"
	"math"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// A LineTable encodes co_linetable. Call Reset, then Add for each instruction, then Bytes.
type LineTable struct {
	hasColumns, writesColumns bool
	apart                     uint64 // 1 if neighbours with one span have an entry each

	line  int32 // of the last entry written
	runs  []run // the first is empty, and has a span like no other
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
	t.hasColumns, t.writesColumns = target.HasColumns, target.HasColumns && !noColumns
	t.apart = uint64(one(target.HasColumns && !target.MergesEqualSpans))
	t.line, t.runs, t.table = int32(firstLine), append(t.runs[:0], run{Span: source.Span{Line: math.MinInt32}}), t.table[:0]
}

// Add locates the next size code units.
func (t *LineTable) Add(span source.Span, size int) {
	if size <= 0 {
		return
	}
	if last := &t.runs[len(t.runs)-1]; last.Span == span && t.apart == 0 {
		last.size += int32(size)
	} else {
		t.runs = append(t.runs, run{span, int32(size)})
	}
}

// startOf and endOf each compile to one load.
func startOf(s *source.Span) uint64 { return uint64(uint32(s.Line)) | uint64(uint32(s.Col))<<32 }
func endOf(s *source.Span) uint64   { return uint64(uint32(s.EndLine)) | uint64(uint32(s.EndCol))<<32 }

// Bytes returns the table, which is valid until the next Reset.
func (t *LineTable) Bytes() []byte {
	if len(t.runs) <= 1 {
		return t.table
	}
	if t.hasColumns {
		t.line = t.writeSpans(t.runs[1:], t.line)
	} else {
		t.runs[0].Line = t.line
		t.line = t.writeLines(mergeLines(t.runs), t.line)
	}
	t.runs = append(t.runs[:0], run{Span: source.Span{Line: math.MinInt32}})
	return t.table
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
		makeRoom(&t.table, len(window{}))
		out, size := (*window)(t.table[len(t.table):cap(t.table)]), 0
		for len(runs) > 0 && size < windowFill {
			if t.writesColumns {
				if runs, line, size = writeUsual(out, size, runs, line); len(runs) == 0 || size >= windowFill {
					break
				}
			}
			r := &runs[0]
			size, line = t.writeUnusual(out, uint8(size), r, line)
			if r.size -= maxEntrySize; r.size <= 0 {
				runs = runs[1:]
			}
		}
		t.table = t.table[:len(t.table)+size]
	}
	return line
}

// head returns the first byte of an entry for size code units, without the form.
func head(size int32) uint32 { return 0x80 - 1 + uint32(size) }

// A window is the part of a table that is being filled. A byte indexes it with no check.
type window [256 + 4]byte

// windowFill leaves room for the longest entry.
const windowFill = 256 - 32

// writeUsual fills out with entries in the first two forms, which are seven in
// eight. It stops at a run that needs another.
func writeUsual(out *window, size int, runs []run, line int32) (rest []run, lastLine int32, newSize int) {
	i := 0
	for uint(i) < uint(len(runs)) && uint(size) < windowFill {
		r := &runs[i]
		step, start, end := uint32(r.Line-line), uint32(r.Col), uint32(r.EndCol)
		if step > 2 || r.EndLine != r.Line || start|end >= 128 {
			break
		}
		line = r.Line
		// The forms take turns at random, so both are made and one is chosen with no branch.
		entry, short := (oneLineForm+step)<<3|start<<8|end<<16, shortForm<<3+start&^7|start&7<<12|(end-start)<<8
		length := 3
		if step|(start+128-80)>>7|(end-start)>>4 == 0 {
			entry, length = short, 2
		}
		if r.size > maxEntrySize {
			binary.LittleEndian.PutUint32(out[size:], head(maxEntrySize)|entry)
			r.size, size = r.size-maxEntrySize, size+length
			continue
		}
		binary.LittleEndian.PutUint32(out[size:], head(r.size)|entry)
		i, size = i+1, size+length
	}
	return runs[i:], line, size
}

// writeUnusual writes an entry for r in one of the last three forms. It returns the size and the line after it.
func (t *LineTable) writeUnusual(out *window, at uint8, r *run, line int32) (int, int32) {
	first := byte(head(min(r.size, maxEntrySize)))
	if !r.Known() {
		out[at] = first | noSpanForm<<3
		return int(at + 1), line
	}
	next := out.putNumber(at+1, signed(r.Line-line))
	if !t.writesColumns || (r.Col < 0 || r.EndCol < 0) && (r.EndLine == r.Line || r.EndLine < 0) {
		out[at] = first | noColumnForm<<3
		return int(next), r.Line
	}
	out[at] = first | longForm<<3
	next = out.putNumber(next, uint32(r.EndLine-r.Line))
	next = out.putNumber(next, uint32(r.Col+1))
	return int(out.putNumber(next, uint32(r.EndCol+1))), r.Line
}

// putNumber writes six bits to a byte, low bits first; bit 6 says that more follow. It returns the end.
func (out *window) putNumber(at uint8, n uint32) uint8 {
	for ; n >= 64*64; n >>= 6 {
		out[at] = byte(n&63 | 64)
		at++
	}
	more := byte(one(n >= 64))
	out[at], out[at+1] = byte(n&63)|more<<6, byte(n>>6)
	return at + 1 + more
}

// signed puts the sign in the lowest bit.
func signed(n int32) uint32 { return uint32(max(n, -n))<<1 | uint32(n)>>31 }
