// Package listing is the text form of bytecode, in both directions.
//
// [Write] prints a code object as the target's dis module does. [Format] prints
// a whole .pyc as assembler text, and [Assemble] turns that text, or text
// written by hand, into a .pyc. Damaged code is shown as it is, never trusted.
package listing

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// Options are the flags of "python -m dis", and one more. Each works on every
// target, even one whose own dis lacks it.
type Options struct {
	Caches      bool // show inline caches
	Offsets     bool // show offsets, which a target without labels always does
	Positions   bool // show whole spans in place of lines
	Specialized bool // show the caches as the interpreter starts them
	Info        bool // show the fields and tables of each code object
}

// Write prints c, and then each code object within it, as its target's dis does.
// The one difference is that a code object is shown with no memory address.
func Write(w io.Writer, c *code.Code, options Options) error {
	out := bufio.NewWriterSize(w, 64<<10)
	for inner := range c.All() {
		if inner != c {
			fmt.Fprintf(out, "\nDisassembly of %s:\n", code.Repr(inner, c.Target))
		}
		if options.Info {
			writeFields(out, inner)
		}
		newPrinter(out, Disassemble(inner), options).print()
		if options.Info {
			writeLineTables(out, inner)
		}
	}
	return out.Flush()
}

// Write prints the rows and the handlers as they now are.
func (d *Disassembly) Write(w io.Writer, options Options) error {
	out := bufio.NewWriter(w)
	newPrinter(out, d, options).print()
	return out.Flush()
}

const (
	nameWidth = 20
	argWidth  = 5
	noLine    = "  --"
)

// A printer lays out one code object. A column of width zero is left out.
type printer struct {
	*Disassembly
	Options
	out *bufio.Writer

	sourceWidth, labelWidth, offsetWidth int
}

func newPrinter(out *bufio.Writer, d *Disassembly, options Options) *printer {
	p := &printer{Disassembly: d, Options: options, out: out}
	p.labelWidth = 4 + digits(len(d.labels))
	if options.Offsets || !d.Code.Target.ListsLabels {
		p.offsetWidth = max(4, digits(len(d.Code.Bytecode)-code.UnitSize))
	}
	if options.Positions {
		p.sourceWidth = p.spanWidth()
	} else {
		p.sourceWidth = p.lineWidth()
	}
	return p
}

func (p *printer) lineWidth() int {
	highest, narrowest := -1, 3
	for i := range p.Rows {
		row := &p.Rows[i]
		highest = max(highest, int(row.Span.Line))
		if row.StartsLine && !row.Span.Known() {
			narrowest = len(noLine)
		}
	}
	// Where code with no line is marked, line 0 alone does not earn a column.
	if highest < 0 || highest == 0 && p.Code.Target.ListsLabels {
		return 0
	}
	return max(narrowest, digits(highest))
}

func (p *printer) spanWidth() int {
	width := 0
	for i := range p.Rows {
		if span := p.Rows[i].Span; span.Known() {
			width = max(width, 1+len(formatSpan(span)))
		}
	}
	return width
}

// formatSpan returns span as "line:column-line:column", with "?" for a part that
// is unknown.
func formatSpan(span source.Span) string {
	return spanPart(span.Line) + ":" + spanPart(span.Col) + "-" + spanPart(span.EndLine) + ":" + spanPart(span.EndCol)
}

func spanPart(n int32) string {
	if n < 0 {
		return "?"
	}
	return strconv.Itoa(int(n))
}

func (p *printer) print() {
	for i := range p.Rows {
		row := &p.Rows[i]
		if row.StartsLine && row.Offset > 0 && p.sourceWidth > 0 {
			_ = p.out.WriteByte('\n') // Flush reports what fails
		}
		p.row(row)
		if p.Caches {
			p.caches(row)
		}
	}
	if len(p.Handlers) > 0 {
		fmt.Fprintln(p.out, "ExceptionTable:")
	}
	for _, h := range p.Handlers {
		end, lasti := h.End, ""
		if !p.Code.Target.ListsLabels {
			end -= code.UnitSize
		}
		if h.Lasti {
			lasti = " lasti"
		}
		fmt.Fprintf(p.out, "  %s to %s -> %s [%d]%s\n", p.Place(h.Start), p.Place(end), p.Place(h.Target), h.Depth, lasti)
	}
}

func (p *printer) row(row *Row) {
	b := p.place(p.source(p.out.AvailableBuffer(), row), row)
	b = append(b, row.Name...)
	if row.HasArg {
		width := argWidth
		if p.Code.Target.ListsLabels { // a long name eats into the argument's column
			width -= max(0, len(row.Name)-nameWidth)
		}
		b = number(spaces(b, max(0, nameWidth-len(row.Name))+1), row.Arg, width)
		if row.Detail != "" {
			b = append(append(append(b, " ("...), row.Detail...), ')')
		}
	}
	_, _ = p.out.Write(append(b, '\n')) // Flush reports what fails
}

// source appends the column of lines or spans.
func (p *printer) source(b []byte, row *Row) []byte {
	end := len(b) + p.sourceWidth + 1
	switch {
	case p.sourceWidth == 0:
		return b
	case p.Positions && row.Span.Known():
		b = append(b, formatSpan(row.Span)...)
	case p.Positions:
		b = append(b, noLine...)
	case !row.StartsLine:
	case row.Span.Known():
		b = number(b, int(row.Span.Line), p.sourceWidth)
	default:
		b = append(spaces(b, p.sourceWidth-len(noLine)), noLine...)
	}
	return spaces(b, end-len(b))
}

// place appends the columns of labels and offsets, and the one
// for an arrow at the running instruction.
func (p *printer) place(b []byte, row *Row) []byte {
	arrow := "    "
	if row.IsCurrent {
		arrow = "--> "
	}
	if !p.Code.Target.ListsLabels {
		mark := "   "
		if row.Label != 0 {
			mark = ">> "
		}
		b = append(append(b, arrow...), mark...)
		return append(number(b, row.Offset, p.offsetWidth), ' ')
	}
	if row.Label != 0 {
		b = append(spaces(b, p.labelWidth-len("L:")-digits(row.Label)), 'L')
		b = append(number(b, row.Label, 0), ": "...)
	} else {
		b = spaces(b, p.labelWidth+1)
	}
	if p.offsetWidth > 0 {
		b = spaces(number(b, row.Offset, p.offsetWidth), 3)
	}
	return append(b, arrow...)
}

// caches prints the inline cache of an instruction. In a .pyc it is all zeros.
func (p *printer) caches(owner *Row) {
	t := p.Code.Target
	units := int(t.Info(owner.Op).Caches)
	if units == 0 {
		return
	}
	details := []string{"counter: " + strconv.Itoa(p.counter(owner.Op))}
	for _, field := range CacheFields(t, owner.Op)[1:] {
		details = append(append(details, field.Name+": 0"), make([]string, field.Units-1)...)
	}
	for i := range units {
		row := Row{Offset: owner.Offset + (i+1)*code.UnitSize, Name: op.Cache.String(), HasArg: true, Span: owner.Span}
		if t.ListsCacheFields {
			row.Detail = pick(details, i)
		}
		p.row(&row)
	}
}

// CacheFields returns the fields of an instruction's inline cache, or nil if it has none.
func CacheFields(t *target.Target, o op.Op) (fields []target.CacheField) {
	left := int(t.Info(o).Caches)
	for _, field := range append([]target.CacheField{{Name: "counter", Units: 1}}, t.CacheFields[o]...) {
		if left > 0 {
			fields, left = append(fields, field), left-field.Units
		}
	}
	return fields
}

func (p *printer) counter(o op.Op) int {
	warmup := p.Code.Target.Warmup
	switch {
	case !p.Specialized:
		return 0
	case o == op.JumpBackward:
		return warmup.Loop
	case o == op.Resume:
		return warmup.Resume
	case strings.HasPrefix(o.String(), "POP_JUMP_IF"):
		return warmup.Branch
	default:
		return warmup.Other
	}
}

func spaces(b []byte, n int) []byte {
	const run = "                                "
	for ; n > 0; n -= len(run) {
		b = append(b, run[:min(n, len(run))]...)
	}
	return b
}

// number appends n, aligned to the right of width.
func number(b []byte, n, width int) []byte {
	return strconv.AppendInt(spaces(b, width-digits(n)), int64(n), 10)
}

func digits(n int) int {
	count := 1
	for ; n >= 10; n /= 10 {
		count++
	}
	return count
}
