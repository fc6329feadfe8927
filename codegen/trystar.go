package codegen

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// tryExceptStar compiles except* clauses. While they run, the stack holds the
// original exception, a list of those that the clauses raise, and the part of
// the original that no clause has matched yet. At the end, that part joins the
// list, and PREP_RERAISE_STAR makes of it what to raise, or None.
func (g *generator) tryExceptStar(s *ast.Try) {
	body, failed, orElse, end, cleanup, combine := g.label(), g.label(), g.label(), g.label(), g.label(), g.label()
	g.protectedBody(s, body, failed)
	g.skipTo(orElse)

	g.bind(failed)
	g.at = source.NoSpan
	g.beginHandling(cleanup)
	g.at = s.Span
	g.pushBlock(controlBlock{kind: starHandlers})
	g.at = s.Handlers[0].Span
	if g.target.CopiesGroupBeforeList {
		g.dup()
		g.emitArg(op.BuildList, 0)
		g.swap()
	} else {
		g.emitArg(op.BuildList, 0)
		g.emitArg(op.Copy, 2)
	}
	for _, handler := range s.Handlers {
		g.at = handler.Span
		g.starHandler(handler)
	}
	g.at = source.NoSpan
	g.emitArg(op.ListAppend, 1)
	g.skipTo(combine)
	g.popBlock()

	reraise := g.label()
	g.bind(combine)
	g.intrinsic("INTRINSIC_PREP_RERAISE_STAR", op.PrepReraiseStar)
	g.dup()
	g.jump(op.PopJumpIfNotNone, reraise)
	g.emit(op.PopTop)
	g.popException()
	g.skipTo(end)

	g.bind(reraise)
	g.emit(op.PopBlock)
	g.swap()
	g.emit(op.PopExcept)
	g.emitArg(op.Reraise, 0)
	g.cleanUpHandling(cleanup)

	g.bind(orElse)
	g.stmts(s.OrElse)
	g.bind(end)
}

func (g *generator) starHandler(h *ast.ExceptHandler) {
	handled, next, unmatched, failed := g.label(), g.label(), g.label(), g.label()
	g.expr(h.Type)
	g.emit(op.CheckEgMatch)
	g.dup()
	g.jump(op.PopJumpIfNone, unmatched)

	g.storeOrPop(h.Name)
	g.jump(op.SetupCleanup, failed)
	g.handlerBody(h)
	g.emit(op.PopBlock)
	g.unbindException(h.Name)
	g.skipTo(handled)

	g.bind(failed)
	g.unbindException(h.Name)
	g.emitArg(op.ListAppend, 3)
	g.emit(op.PopTop) // the offset that SETUP_CLEANUP pushed
	g.skipTo(next)

	g.bind(handled)
	g.emit(op.Nop) // takes the location of the clause's end
	g.skipTo(next)

	g.bind(unmatched)
	g.at = h.Span
	g.emit(op.PopTop)
	g.bind(next)
}
