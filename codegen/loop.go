package codegen

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// while compiles:
//
//	top:   <jump to done unless test>
//	body:  <body>
//	       <jump to body if test>      or JUMP top
//	done:  <else>
//	end:
func (g *generator) while(s *ast.While) {
	top, body, done, end := g.label(), g.label(), g.label(), g.label()
	g.bind(top)
	g.pushBlock(controlBlock{kind: whileLoop, top: top, end: end})
	g.jumpIf(s.Test, false, done)
	g.bind(body)
	g.stmts(s.Body)
	if g.target.RepeatsLoopTest {
		g.at = s.Span
		g.jumpIf(s.Test, true, body)
	} else {
		g.repeat(top)
	}
	g.popBlock()
	g.bind(done)
	g.stmts(s.OrElse)
	g.bind(end)
}

// repeat goes round a loop again, at the location of whatever ran last.
func (g *generator) repeat(top label) {
	g.at = source.NoSpan
	g.jump(g.loopOp(), top)
}

// forStmt compiles:
//
//	       <iterable>, GET_ITER
//	top:   FOR_ITER done
//	       <store target>, <body>
//	       JUMP top
//	done:  END_FOR
//	       <else>
//	end:
func (g *generator) forStmt(s *ast.For) {
	top, body, done, end := g.label(), g.label(), g.label(), g.label()
	g.pushBlock(controlBlock{kind: forLoop, top: top, end: end})
	g.expr(s.Iter)
	g.relocate(s.Iter.Pos())
	g.emit(op.GetIter)
	g.bind(top)
	g.jump(op.ForIter, done)
	if g.target.MarksLoopTarget {
		g.at = s.Target.Pos()
		g.emit(op.Nop) // a tracer sees the target's line even if the store has another
	}
	g.bind(body)
	g.expr(s.Target)
	g.stmts(s.Body)
	g.repeat(top)
	g.bind(done)
	g.endFor()
	g.popBlock()
	g.stmts(s.OrElse)
	g.bind(end)
}

// endFor drops an exhausted iterator, on a target where FOR_ITER does not.
func (g *generator) endFor() {
	if !g.target.Has(op.EndFor) {
		return
	}
	g.emitUnlocated(op.EndFor)
	if g.target.Info(op.EndFor).Base == -1 {
		g.emitUnlocated(g.either(op.PopIter, op.PopTop))
	}
}

// iteratorSlots returns how much of the stack a for loop's iterator takes.
func (g *generator) iteratorSlots() int { return 1 + int(g.target.Info(op.GetIter).Base) }

// asyncFor compiles:
//
//	       <iterable>, GET_AITER
//	top:   <await the next item; on an exception go to done>
//	       <store target>, <body>
//	       JUMP top
//	done:  END_ASYNC_FOR
//	       <else>
//	end:
func (g *generator) asyncFor(s *ast.AsyncFor) {
	g.checkAsync("'async for' outside async function")
	top, done, end := g.label(), g.label(), g.label()
	g.expr(s.Iter)
	g.relocate(s.Iter.Pos())
	g.emit(op.GetAiter)
	g.at = s.Span
	g.bind(top)
	g.pushBlock(controlBlock{kind: asyncForLoop, top: top, end: end})
	send := g.awaitNext(done)
	if g.target.Has(op.NotTaken) {
		g.emit(op.NotTaken)
	}
	g.expr(s.Target)
	g.stmts(s.Body)
	g.repeat(top)
	g.popBlock()
	g.bind(done)
	g.at = s.Iter.Pos()
	g.endAsyncFor(send)
	g.stmts(s.OrElse)
	g.bind(end)
}

// awaitNext pushes the next item of an async iterator. It returns a label on the await.
func (g *generator) awaitNext(exhausted label) label {
	g.jump(op.SetupFinally, exhausted)
	g.emit(op.GetAnext)
	send := g.delegate(resumeAfterAwait, true)
	g.emit(op.PopBlock)
	return send
}

func (g *generator) endAsyncFor(send label) {
	if g.target.Info(op.EndAsyncFor).Operand.IsJump() {
		g.jump(op.EndAsyncFor, send)
	} else {
		g.emit(op.EndAsyncFor)
	}
}
