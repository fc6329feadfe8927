package listing

import (
	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/source"
)

// A body is a code object's instructions as assembler text has them: with no
// prefixes or caches, and with indexes in place of offsets.
type body struct {
	steps  []step
	covers []cover
}

type step struct {
	op   op.Op
	arg  int
	to   int // the step that it jumps to, or code.NoTarget if arg stands as it is
	span source.Span
}

// A cover sends the exceptions of the steps from start up to end to a handler.
type cover struct {
	start, end, handler int
	depth               int
	lasti               bool
}

// encode sets the three byte fields of c. It returns the offset of each step, and
// of the end, in code units.
func (b *body) encode(c *code.Code) []int {
	t := c.Target
	offsets := b.layOut(c)
	c.Bytecode = make([]byte, 0, offsets[len(b.steps)]*code.UnitSize)
	var lines assemble.LineTable
	lines.Reset(t, c.FirstLine, false)
	for i, s := range b.steps {
		size := offsets[i+1] - offsets[i]
		c.Bytecode = assemble.AppendInstr(c.Bytecode, t.InstructionSet, s.op, b.arg(c, i, offsets), size-1-int(t.Info(s.op).Caches))
		lines.Add(s.span, size)
	}
	c.LineTable, c.ExceptionTable = lines.Bytes(), nil
	for _, h := range b.covers {
		c.ExceptionTable = assemble.AppendHandler(c.ExceptionTable, offsets[h.start], offsets[h.end], offsets[h.handler], h.depth, h.lasti)
	}
	return offsets
}

// layOut gives each step the fewest prefixes that will do. A prefix moves what
// follows, which can lengthen other jumps, so it repeats until nothing grows.
func (b *body) layOut(c *code.Code) []int {
	prefixes, offsets := make([]int, len(b.steps)), make([]int, len(b.steps)+1)
	for grew := true; grew; {
		for i, s := range b.steps {
			offsets[i+1] = offsets[i] + prefixes[i] + 1 + int(c.Target.Info(s.op).Caches)
		}
		grew = false
		for i := range b.steps {
			if needed := assemble.Prefixes(b.arg(c, i, offsets)); needed > prefixes[i] {
				prefixes[i], grew = needed, true
			}
		}
	}
	return offsets
}

func (b *body) arg(c *code.Code, i int, offsets []int) int {
	s := &b.steps[i]
	if s.to == code.NoTarget {
		return s.arg
	}
	switch c.Target.Info(s.op).Operand {
	case op.Forward:
		return offsets[s.to] - offsets[i+1]
	case op.Backward:
		return offsets[i+1] - offsets[s.to]
	default:
		return offsets[s.to]
	}
}

// decodeBody is the inverse of encode for all that a compiler writes. It leaves
// out a handler that is not on the borders of instructions.
func decodeBody(c *code.Code) *body {
	instructions, spans := c.Instructions(), c.Positions()
	b := &body{steps: make([]step, len(instructions))}
	stepAt := map[int]int{len(c.Bytecode): len(instructions)}
	for i, in := range instructions {
		stepAt[in.Start] = i
	}
	for i, in := range instructions {
		s := step{op: in.Op, arg: in.Arg, to: code.NoTarget, span: spans[in.Start/code.UnitSize]}
		if to, ok := stepAt[in.Target]; ok && to < len(instructions) {
			s.to = to
		}
		if c.Target.Info(in.Op).Operand == op.None { // older optimizers leave a stale argument behind
			for offset := in.Start; offset <= in.Offset; offset += code.UnitSize {
				s.arg = (s.arg<<8 | int(c.Bytecode[offset+1])) & maxArg
			}
		}
		b.steps[i] = s
	}
	covered := 0
	for _, h := range c.Handlers() {
		start, hasStart := stepAt[h.Start]
		end, hasEnd := stepAt[h.End]
		handler, hasHandler := stepAt[h.Target]
		if hasStart && hasEnd && hasHandler && covered <= start && start < end && handler < len(instructions) {
			b.covers, covered = append(b.covers, cover{start, end, handler, h.Depth, h.Lasti}), end
		}
	}
	return b
}
