package view

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/symtable"
)

// A History is how one code object came to be: its instructions as they were
// emitted, and again after each pass that changed them.
type History struct {
	Name   string  `json:"name"`
	Line   int     `json:"line"`
	Stages []Stage `json:"stages"`

	Code *code.Code `json:"-"`
}

// A Stage is a flow graph after a pass. The first has the pass [Emitted].
type Stage struct {
	Pass   string       `json:"pass"`
	Blocks []StageBlock `json:"blocks"`
}

// Emitted stands for the work of code generation, before any pass.
const Emitted = "codegen"

// A StageBlock is a block of a Stage. It keeps its label from pass to pass.
type StageBlock struct {
	Label string `json:"label"`
	Steps []Step `json:"instructions"`
	// IsTarget is set if a jump or an exception leads here.
	IsTarget bool `json:"is_target"`
}

// A Step is an instruction that is not yet encoded.
type Step struct {
	Line    *int   `json:"line"`
	Name    string `json:"opname"`
	Operand string `json:"operand,omitempty"`
	Handler string `json:"handler,omitempty"`
}

// Place returns the step's line, or "--" if it has none yet.
func (s Step) Place() string {
	if s.Line == nil {
		return "--"
	}
	return strconv.Itoa(*s.Line)
}

// Passes compiles src, and returns the history of each code object, outermost first.
func Passes(filename string, src []byte, opts pyc.Options) ([]*History, error) {
	observer := &passObserver{target: opts.Target, histories: map[*code.Code]*History{}}
	opts.Observer = observer
	module, err := pyc.Compile(filename, src, opts)
	if err != nil {
		return nil, err
	}
	var histories []*History
	for c := range module.All() {
		if history := observer.histories[c]; history != nil {
			histories = append(histories, history)
		}
	}
	return histories, nil
}

type passObserver struct {
	target      *target.Target
	histories   map[*code.Code]*History
	stages      []Stage          // of the scope being assembled
	blocks      []assemble.Block // after its latest pass
	lines       []string         // of its latest stage
	cellsPlaced bool
	operands    *listing.Operands
}

func (o *passObserver) Code(_ *symtable.Scope, c *code.Code) {
	o.histories[c] = &History{code.Printable(c.Qualname), c.FirstLine, o.stages, c}
	*o = passObserver{target: o.target, histories: o.histories}
}

func (o *passObserver) Pass(_ *symtable.Scope, pass target.Pass, unit *assemble.Unit, blocks []assemble.Block) {
	if pass == "" {
		pass = Emitted
		o.operands = listing.NewOperands(&code.Code{Target: o.target, Names: unit.Names, Locals: unit.Locals(o.target)})
	}
	o.cellsPlaced = o.cellsPlaced || pass == target.PlaceCells
	if slices.EqualFunc(o.blocks, blocks, func(a, b assemble.Block) bool { return a.Label == b.Label && slices.Equal(a.Instrs, b.Instrs) }) {
		return
	}
	o.blocks = blocks
	targets := map[assemble.Label]bool{}
	for _, block := range blocks {
		for _, in := range block.Instrs {
			targets[in.Handler] = in.Handler != 0
			if o.target.Info(in.Op).Operand.IsJump() {
				targets[assemble.Label(in.Arg)] = true
			}
		}
	}
	stage := Stage{Pass: string(pass)}
	for _, block := range blocks {
		if len(block.Instrs) > 0 || targets[block.Label] {
			steps := mapped(block.Instrs, func(in assemble.Instr) Step { return o.step(unit, in) })
			stage.Blocks = append(stage.Blocks, StageBlock{labelName(block.Label), steps, targets[block.Label]})
		}
	}
	if lines := stage.lines(); !slices.Equal(o.lines, lines) { // a pass may only renumber
		o.stages, o.lines = append(o.stages, stage), lines
	}
}

func labelName(label assemble.Label) string { return "B" + strconv.Itoa(int(label)) }

func (o *passObserver) step(unit *assemble.Unit, in assemble.Instr) Step {
	step, arg := Step{Name: in.Op.String(), Line: known(int(in.Span.Line))}, int(in.Arg)
	if in.Handler != 0 {
		step.Handler = labelName(in.Handler)
	}
	switch kind := o.target.Info(in.Op).Operand; {
	case kind == op.None:
	case kind.IsJump():
		step.Operand = labelName(assemble.Label(arg))
	case kind == op.Const:
		step.Operand = briefConstant(unit.Consts.At(arg), o.target)
	case kind == op.Cell && !o.cellsPlaced && arg < len(unit.Cellvars):
		step.Operand = unit.Cellvars[arg]
	case kind == op.Cell && !o.cellsPlaced:
		step.Operand = unit.Freevars[arg-len(unit.Cellvars)]
	default:
		if step.Operand = o.operands.Describe(in.Op, arg); step.Operand == "" {
			step.Operand = strconv.Itoa(arg)
		}
	}
	return step
}

// briefConstant is like code.Repr, but names a code object without its file.
func briefConstant(c code.Const, t *target.Target) string {
	if inner, ok := c.(*code.Code); ok {
		return "<code " + code.Printable(strings.Trim(inner.Name, "<>")) + ">"
	}
	return code.Repr(c, t)
}

func (s Stage) lines() []string {
	var lines []string
	for _, block := range s.Blocks {
		lines = append(lines, block.lines()...)
	}
	return lines
}

func (b StageBlock) lines() []string {
	lines := make([]string, 0, len(b.Steps)+1)
	if b.IsTarget {
		lines = append(lines, "     "+b.Label+":")
	}
	for _, step := range b.Steps {
		place := step.Place()
		text := padded("", 4-len(place)) + place + "   " + padded(step.Name, 20) + " " + Shorten(step.Operand, widestColumn)
		if step.Handler != "" {
			text = padded(text, 44) + " except " + step.Handler
		}
		lines = append(lines, strings.TrimRight(text, " "))
	}
	return lines
}

// WritePasses prints each stage of each history, and marks what its pass took
// out and put in.
func WritePasses(w io.Writer, histories []*History, palette Palette) error {
	out := bufio.NewWriter(w)
	gap := ""
	for _, history := range histories {
		before := history.Stages[0]
		for _, stage := range history.Stages {
			fmt.Fprintln(out, gap+palette.paint(bold, fmt.Sprintf("%s, line %d, after %s:", history.Name, history.Line, stage.Pass)))
			writeChanges(out, before, stage, palette)
			before, gap = stage, "\n"
		}
	}
	return out.Flush()
}

// writeChanges compares block with block, which keeps each comparison small.
func writeChanges(w io.Writer, before, after Stage, palette Palette) {
	label := func(b StageBlock) string { return b.Label }
	var old, current []string
	flush := func() {
		for _, p := range align(old, current) {
			switch {
			case p.right == absent:
				fmt.Fprintln(w, palette.paint(red, "-"+old[p.left]))
			case p.left == absent:
				fmt.Fprintln(w, palette.paint(green, "+"+current[p.right]))
			default:
				fmt.Fprintln(w, " "+current[p.right])
			}
		}
		old, current = nil, nil
	}
	for _, p := range align(mapped(before.Blocks, label), mapped(after.Blocks, label)) {
		if p.left != absent && p.right != absent {
			flush() // a block that came or went is compared along with the one before, which it may have joined
		}
		if p.left != absent {
			old = append(old, before.Blocks[p.left].lines()...)
		}
		if p.right != absent {
			current = append(current, after.Blocks[p.right].lines()...)
		}
	}
	flush()
}
