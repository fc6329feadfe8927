package listing

import (
	"slices"
	"sort"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// A builder turns one routine into a code object.
type builder struct {
	speller
	assembler *assembler
	routine   *routine
	code      *code.Code
	body
	consts, names table
	slots
}

// build returns the code object of r, which parent is the first to use.
func (a *assembler) build(r *routine, parent *code.Code) *code.Code {
	if r.built != nil {
		return r.built
	}
	if len(r.tries) > 0 {
		r.tries[0].failf("this .try has no .endtry")
	}
	if len(r.instructions) == 0 {
		r.failf("%s has no instructions", r.id)
	}
	r.building = true
	t := a.Header.Target
	b := &builder{
		speller: speller{t, func(c *code.Code) string { return a.ids[c] }}, assembler: a, routine: r,
		consts: table{}, names: table{},
	}
	b.start(parent)
	for i := range r.instructions {
		b.steps = append(b.steps, b.step(i))
	}
	b.finish()
	r.building, r.built, a.ids[b.code] = false, b.code, r.id
	return b.code
}

// start fills in all that does not depend on the instructions' arguments.
func (b *builder) start(parent *code.Code) {
	r := b.routine
	b.declareAssigned()
	for _, o := range r.hidden {
		slot := slices.Index(r.Varnames, o.name())
		if slot < 0 {
			o.failf("%s is not a variable", o.name())
		}
		r.Hidden = append(r.Hidden, slot)
	}
	b.code = &code.Code{
		Target: b.target, Name: r.Name, Qualname: r.Qualname, Filename: r.Filename, FirstLine: r.FirstLine, Flags: r.Flags,
		ArgCount: r.ArgCount, PosOnlyArgCount: r.PosOnlyArgCount, KwOnlyArgCount: r.KwOnlyArgCount, Locals: r.Locals(b.target),
	}
	if !r.hasQualname {
		b.code.Qualname = usualQualname(r.Name, parent)
	}
	if r.FirstLine == unstated {
		b.code.FirstLine = r.line
	}
	b.slots = slotsOf(b.code)
	for _, name := range r.Names {
		b.addName(name, true)
	}
	for _, o := range r.consts {
		b.addConstant(o, true)
	}
}

func usualQualname(name string, parent *code.Code) string {
	switch {
	case parent == nil || parent.Name == moduleName || !parent.Target.HasLocalsPlus:
		return name
	case parent.Flags&code.Optimized != 0:
		return parent.Qualname + ".<locals>." + name
	default:
		return parent.Qualname + "." + name
	}
}

// declareAssigned adds each variable that is stored to but was not declared.
func (b *builder) declareAssigned() {
	r := b.routine
	declared := tableOf(slices.Concat(r.Varnames, r.Cellvars, r.Freevars))
	for _, in := range r.instructions {
		stores := strings.Count(in.op.String(), "STORE_FAST")
		for _, o := range in.operands[:min(stores, len(in.operands))] {
			if o.Call != nil {
				continue
			}
			if _, ok := declared[o.name()]; !ok {
				declared[o.name()], r.Varnames = 0, append(r.Varnames, o.name())
			}
		}
	}
}

// addName returns the index of name, which it appends if it is new or always is set.
func (b *builder) addName(name string, always bool) int {
	return intern(b.names, name, &b.code.Names, name, always)
}

// addConstant is like addName.
func (b *builder) addConstant(o *operand, always bool) int {
	known, nested := len(b.code.Consts), 0
	value := o.constant(func(id *operand) *code.Code {
		r := b.assembler.byID[id.name()]
		switch {
		case r == nil:
			id.failf("no .code or .function is called %s", id.name())
		case r.building:
			id.failf("%s would contain itself", r.id)
		}
		c := b.assembler.build(r, b.code)
		nested = min(nested+1+r.nested, maxNested+1)
		return c
	})
	index := intern(b.consts, b.constant(value), &b.code.Consts, value, always)
	if len(b.code.Consts) > known {
		if b.routine.nested += nested; b.routine.nested > maxNested {
			o.failf("%s would hold more than %d code objects, counting repeats", b.routine.id, maxNested)
		}
	}
	return index
}

// maxNested stops a short text, in which each code object uses the next one
// twice, from describing an enormous file.
const maxNested = 1 << 18

func intern[T any](indexes table, key string, list *[]T, item T, always bool) int {
	index, known := indexes[key]
	if !known {
		index, indexes[key] = len(*list), len(*list)
	}
	if !known || always {
		*list = append(*list, item)
	}
	return index
}

func (b *builder) step(i int) step {
	in := &b.routine.instructions[i]
	s := step{op: in.op, to: code.NoTarget, span: in.span}
	if len(in.operands) == 0 {
		return s
	}
	first, kind := in.operands[0], b.target.Info(in.op).Operand
	switch {
	case first.Word == "raw" && first.Call != nil:
		s.arg = first.arguments(1)[0].number() | flagBits(nil, in.operands[1:])
	case kind == op.None:
		first.failf("%s takes no operand", in.op)
	case kind.IsJump():
		s.to = b.labelled(first) | flagBits(nil, in.operands[1:])
		if kind == op.Forward && s.to <= i {
			first.failf("%s only jumps ahead, and %s is behind it", in.op, first.name())
		}
		if kind == op.Backward && s.to > i+1 {
			first.failf("%s only jumps back, and %s is ahead of it", in.op, first.name())
		}
	default:
		s.arg = b.argument(in)
	}
	return s
}

func (b *builder) labelled(o *operand) int {
	found, ok := b.routine.labels[o.name()]
	if !ok {
		o.failf("%s has no label %s", b.routine.id, o.name())
	}
	if found.step == len(b.routine.instructions) {
		found.failf("no instruction follows this label")
	}
	return found.step
}

// finish encodes the instructions, and works out the depths that the text left
// unstated. A handler's code is reached only once its own depth is known, so
// each round learns those of the ranges within the handlers of the round before.
func (b *builder) finish() {
	r, c := b.routine, b.code
	var flow *Flow
	var offsets []int
	for learned := true; learned; {
		waiting := b.coverTries()
		offsets = b.encode(c)
		if r.exceptionTable != nil {
			c.ExceptionTable = r.exceptionTable
		}
		flow, learned = Disassemble(c).Flow(), false
		for _, t := range waiting {
			if row, _ := flow.RowAt(offsets[t.first] * code.UnitSize); flow.Depths[row] != Unreached {
				t.depth, learned = flow.Depths[row], true
			}
		}
	}
	if r.lineTable != nil {
		c.LineTable = r.lineTable
	}
	switch c.StackSize = r.stackSize; {
	case r.unchecked:
	case flow.Fault != nil:
		unit := flow.Rows[flow.Fault.Row].Offset / code.UnitSize
		r.instructions[sort.SearchInts(offsets, unit+1)-1].failf("%s", flow.Fault.Reason)
	case r.stackSize == unstated:
		c.StackSize = flow.MaxDepth
	case r.stackSize < flow.MaxDepth:
		r.stackSizeAt.failf("the stack reaches depth %d: raise this, or leave it out", flow.MaxDepth)
	}
}

// coverTries sets the covers of the ranges whose depth is known, and returns the rest.
func (b *builder) coverTries() (waiting []*try) {
	b.covers = b.covers[:0]
	instructions := b.routine.instructions
	for start, end := 0, 0; start < len(instructions); start = end {
		t := instructions[start].try
		for end < len(instructions) && instructions[end].try == t {
			end++
		}
		if t == nil {
			continue
		}
		if handler := b.labelled(t.handler); t.depth == unstated {
			waiting = append(waiting, t)
		} else {
			b.covers = append(b.covers, cover{start, end, handler, t.depth, t.lasti})
		}
	}
	return waiting
}
