// Package trace follows a program as the VM runs it, instruction by instruction.
// A [Log] prints what happens, and [Record] keeps a picture of each step for
// the explorer. Both follow only the program's own code, not the modules that it
// imports, and neither runs any of it.
package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm"
)

// A program knows the traced code, and numbers its functions and cells in
// the order in which they appear, so that a trace reads the same on every run.
type program struct {
	codes   map[*code.Code]*tracedCode
	objects map[vm.Glimpse]int
	counts  map[vm.GlimpseKind]int
}

type tracedCode struct {
	number      int // its place in [code.Code.All]
	disassembly *listing.Disassembly
}

func newProgram(module *code.Code) program {
	p := program{
		codes:   map[*code.Code]*tracedCode{},
		objects: map[vm.Glimpse]int{}, counts: map[vm.GlimpseKind]int{},
	}
	for number, c := range slices.Collect(module.All()) {
		p.codes[c] = &tracedCode{number: number}
	}
	return p
}

// locate returns the index of the row that frame is at, if its code is traced.
func (p *program) locate(frame vm.TracedFrame) (*tracedCode, int, bool) {
	traced := p.codes[frame.Code()]
	if traced == nil {
		return nil, 0, false
	}
	if traced.disassembly == nil {
		traced.disassembly = listing.Disassemble(frame.Code())
	}
	row, ok := traced.disassembly.RowAt(frame.Offset())
	return traced, row, ok
}

// title returns what a code object, a function or a cell is called: "function 2".
func (p *program) title(object vm.Glimpse) string {
	kind := object.Kind()
	if kind == vm.CodeObject {
		return "code " + shortName(object.Code())
	}
	if p.objects[object] == 0 {
		p.counts[kind]++
		p.objects[object] = p.counts[kind]
	}
	return fmt.Sprint(kind, " ", p.objects[object])
}

func shortName(c *code.Code) string { return code.Printable(strings.Trim(c.Name, "<>")) }

// describe returns the text of a value, in which a cell shows what it holds.
func (p *program) describe(value vm.Glimpse) string {
	return value.Describe(func(object vm.Glimpse) string {
		if object.Kind() != vm.CellObject {
			return p.label(object)
		}
		title, contents := p.title(object), "empty"
		for _, part := range object.Parts() {
			contents = part.Value.Describe(p.label)
		}
		return "<" + title + ": " + contents + ">"
	})
}

func (p *program) label(object vm.Glimpse) string {
	if object.Kind() == vm.FunctionObject {
		return "<" + p.title(object) + " " + shortName(object.Code()) + ">"
	}
	return "<" + p.title(object) + ">"
}

// variables returns a frame's variables, less those that every module starts with.
func variables(frame vm.TracedFrame) []vm.Binding {
	c := frame.Code()
	return slices.DeleteFunc(frame.Variables(), func(b vm.Binding) bool {
		return c.Flags&code.Optimized == 0 && strings.HasPrefix(b.Name, "__") && strings.HasSuffix(b.Name, "__") &&
			b.Value.Kind() == vm.OtherObject && !slices.Contains(c.Names, b.Name)
	})
}
