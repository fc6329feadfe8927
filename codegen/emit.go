package codegen

// The small steps that every construct is written in, with each target's spelling of them.

import (
	"slices"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

type label = assemble.Label

func (g *generator) emit(o op.Op)             { g.u.Emit(o, 0, g.at) }
func (g *generator) emitArg(o op.Op, arg int) { g.u.Emit(o, arg, g.at) }
func (g *generator) jump(o op.Op, to label)   { g.u.Emit(o, int(to), g.at) }
func (g *generator) label() label             { return g.u.NewLabel() }
func (g *generator) bind(l label)             { g.u.Bind(l) }

// emitUnlocated emits an instruction that stands for no source text.
func (g *generator) emitUnlocated(o op.Op) { g.u.Emit(o, 0, source.NoSpan) }

// unlocate leaves what follows without a location.
func (g *generator) unlocate() {
	if g.target.UnlocatesOnlyLine {
		g.at.Line = source.NoSpan.Line
	} else {
		g.at = source.NoSpan
	}
}

// relocate moves to span, on a target that locates every instruction.
func (g *generator) relocate(span source.Span) {
	if g.target.LocatesEveryInstruction {
		g.at = span
	}
}

// skipOp returns the jump that skips code, and closes no loop.
func (g *generator) skipOp() op.Op {
	if g.target.UninterruptedJumps {
		return op.JumpNoInterrupt
	}
	return g.forwardOp()
}

// forwardOp returns the jump out of a case or a with statement. It closes no
// loop either, but polls for signals if the assembler turns it backwards.
func (g *generator) forwardOp() op.Op { return g.either(op.Jump, op.JumpForward) }

// loopOp returns the jump that may close a loop, and so polls for signals.
func (g *generator) loopOp() op.Op { return g.either(op.Jump, op.JumpAbsolute) }

// skipTo jumps over the rest of a construct. The jump has no location of its own.
func (g *generator) skipTo(l label) { g.u.Emit(g.skipOp(), int(l), source.NoSpan) }

// leaveEmptyBlock follows a jump with an empty block, where a target with eager
// blocks does. The block hides the jump from the passes that look at what precedes.
func (g *generator) leaveEmptyBlock() {
	if g.target.EagerBlocks {
		g.bind(g.label())
	}
}

// either returns the first of two instructions that the target has.
func (g *generator) either(preferred, other op.Op) op.Op {
	if g.target.Has(preferred) {
		return preferred
	}
	return other
}

// dup copies the top of the stack.
func (g *generator) dup() {
	if g.target.Has(op.Copy) {
		g.emitArg(op.Copy, 1)
	} else {
		g.emit(op.DupTop)
	}
}

// swap exchanges the top two values.
func (g *generator) swap() { g.sink(2) }

// sink moves the top value down to be the nth.
func (g *generator) sink(n int) {
	if !g.target.Has(op.Swap) {
		g.emit([...]op.Op{2: op.RotTwo, 3: op.RotThree, 4: op.RotFour}[n])
		return
	}
	for ; n > 1; n-- {
		g.emitArg(op.Swap, n)
	}
}

func (g *generator) pop(n int) {
	for range n {
		g.emit(op.PopTop)
	}
}

// toBool converts the top value, on a target whose jumps take only bools.
func (g *generator) toBool() {
	if g.target.Has(op.ToBool) {
		g.emit(op.ToBool)
	}
}

// intrinsic emits a rare operation, which has an instruction of its own only on targets without intrinsics.
func (g *generator) intrinsic(name string, instead op.Op) {
	if i := slices.Index(g.target.Intrinsics1, name); i >= 0 {
		g.emitArg(op.CallIntrinsic1, i)
	} else if i := slices.Index(g.target.Intrinsics2, name); i >= 0 {
		g.emitArg(op.CallIntrinsic2, i)
	} else {
		g.emit(instead)
	}
}

// loadCommon pushes a built-in that the interpreter knows by number.
func (g *generator) loadCommon(name string) {
	g.emitArg(op.LoadCommonConstant, slices.Index(g.target.CommonConstants, name))
}

func (g *generator) ident(name string) *ast.Ident { return g.names.Intern(name) }

// emitName emits an instruction whose argument is an entry of co_names, above the given flags.
func (g *generator) emitName(o op.Op, name *ast.Ident, flags int) {
	g.emitNameAt(o, g.nameIndex(g.u.scope.Mangle(name)), flags)
}

func (g *generator) emitNameAt(o op.Op, index, flags int) {
	g.emitArg(o, index<<g.target.Info(o).Shift|flags)
}
