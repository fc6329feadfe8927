package codegen

// Leaving control blocks early, by return, break and continue.

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// A controlBlock is a construct that has something to undo when control jumps out of it.
type controlBlock struct {
	kind     blockKind
	top, end label       // of a loop
	finally  []ast.Stmt  // of a tryFinally
	name     *ast.Ident  // that a handlerBody binds, or nil
	at       source.Span // of a with
}

type blockKind uint8

const (
	whileLoop blockKind = iota
	forLoop
	asyncForLoop
	tryExcept      // the body of a try with handlers
	tryFinally     // the body of a try with a finally clause
	finallyOnError // the copy of a finally clause that runs for an exception
	handlers       // all the except clauses
	starHandlers   // all the except* clauses
	handlerBody    // one of them
	withBody
	asyncWithBody
	pendingValue // a finally clause that runs above a value to return
	countedOnly  // has nothing to undo, but counts towards the limit on nesting
)

func (b controlBlock) isLoop() bool { return b.kind <= asyncForLoop }

func (b controlBlock) isPartOfTry() bool { return tryExcept <= b.kind && b.kind <= handlerBody }

func (g *generator) pushBlock(b controlBlock) {
	if len(g.u.blocks) >= g.target.MaxNestedBlocks {
		source.Failf(g.at, "too many statically nested blocks")
	}
	g.u.blocks = append(g.u.blocks, b)
}

func (g *generator) popBlock() controlBlock {
	last := len(g.u.blocks) - 1
	b := g.u.blocks[last]
	g.u.blocks = g.u.blocks[:last]
	return b
}

// within compiles body inside b.
func (g *generator) within(b controlBlock, body []ast.Stmt) {
	g.pushBlock(b)
	g.stmts(body)
	g.popBlock()
}

// unwind undoes the enclosing blocks, from the innermost out. With toLoop it
// stops at a loop, and reports that. With keepTop, a value stays on top of the stack.
func (g *generator) unwind(keepTop, toLoop bool) (loop controlBlock, found bool) {
	if len(g.u.blocks) == 0 {
		return controlBlock{}, false
	}
	// A finally clause is compiled outside its own block, so take that off meanwhile.
	b := g.popBlock()
	defer func() { g.u.blocks = append(g.u.blocks, b) }()
	if b.kind == starHandlers {
		source.Failf(g.at, "'break', 'continue' and 'return' cannot appear in an except* block")
	}
	if toLoop && b.isLoop() {
		return b, true
	}
	const undoingSize = 8 * instructionSize
	g.meter.expansion.Add(g.at, undoingSize)
	g.undo(b, keepTop)
	return g.unwind(keepTop, toLoop)
}

func (g *generator) undo(b controlBlock, keepTop bool) {
	// bury makes the n values under the kept one the top ones.
	bury := func(n int) {
		switch {
		case !keepTop:
		case g.target.Has(op.Swap):
			g.emitArg(op.Swap, n+1)
		default:
			g.sink(n + 1)
		}
	}
	switch b.kind {
	case forLoop:
		bury(g.iteratorSlots())
		g.pop(g.iteratorSlots())
	case asyncForLoop, pendingValue:
		bury(1)
		g.pop(1)
	case tryExcept:
		g.emit(op.PopBlock)
	case tryFinally:
		g.emit(op.PopBlock)
		g.again(func() {
			if keepTop {
				g.within(controlBlock{kind: pendingValue}, b.finally)
			} else {
				g.stmts(b.finally)
			}
		})
		g.unlocate() // the jump appears to come from the end of the clause
	case finallyOnError:
		bury(g.exceptionSlots())
		g.pop(g.exceptionSlots())
		bury(g.exceptionSlots())
		g.popException()
	case handlerBody:
		if b.name != nil {
			g.emit(op.PopBlock)
		}
		bury(g.exceptionSlots())
		g.popException()
		g.unbindException(b.name)
	case withBody, asyncWithBody:
		g.at = b.at
		g.emit(op.PopBlock)
		if keepTop {
			g.sink(1 + g.exitSlots())
		}
		g.exitNormally(b.kind == asyncWithBody)
		g.unlocate()
	case whileLoop, handlers, starHandlers, countedOnly:
	}
}

func (g *generator) returnStmt(s *ast.Return) {
	if !g.u.scope.Kind.HasFastLocals() {
		source.Failf(s.Span, "'return' outside function")
	}
	if s.Value != nil && g.u.Flags&code.AsyncGenerator != 0 {
		source.Failf(s.Span, "'return' with value in async generator")
	}

	// A constant is loaded after the unwinding, which then has nothing to work around.
	value := code.None
	constant, isConstant := s.Value.(*ast.Constant)
	computed := s.Value != nil && !isConstant
	switch {
	case computed:
		g.expr(s.Value)
	case isConstant:
		value, g.at = constant.Value, constant.Span
		g.emit(op.Nop)
	}
	if s.Value == nil || s.Value.Pos().Line != s.Line {
		g.at = s.Span
		g.emit(op.Nop)
	}
	g.unwind(computed, false)
	if !computed {
		g.loadConst(value)
	}
	g.emit(op.ReturnValue)
	g.leaveEmptyBlock()
}

// leaveLoop compiles break or continue.
func (g *generator) leaveLoop(at source.Span, isBreak bool) {
	g.emit(op.Nop) // keeps the statement's line if the jump goes
	loop, found := g.unwind(false, true)
	if !found {
		if g.target.UnlocatesOnlyLine {
			at.Col, at.EndLine, at.EndCol = g.at.Col, g.at.EndLine, g.at.EndCol // of what was unwound
		}
		if isBreak {
			source.Failf(at, "'break' outside loop")
		}
		source.Failf(at, "'continue' not properly in loop")
	}
	to := loop.top
	if isBreak {
		g.undo(loop, false)
		to = loop.end
	}
	g.jump(g.loopOp(), to)
}
