package codegen

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// GET_AWAITABLE's argument says, for an error message, what gave it its operand.
const (
	awaitedExpression = iota
	awaitedEnter
	awaitedExit
)

// with compiles the ith context manager, around those after it and the body:
//
//	        <manager>, <call __enter__, keeping __exit__>
//	        SETUP_WITH failed
//	        <store target>, <body>
//	        POP_BLOCK
//	        <call __exit__ with three Nones>
//	        JUMP end
//	failed: WITH_EXCEPT_START
//	        <reraise unless the result is true>
//	end:
func (g *generator) with(s *ast.With, i int, async bool) {
	item, block := s.Items[i], controlBlock{kind: withBody}
	if async {
		g.checkAsync("'async with' outside async function")
		block.kind = asyncWithBody
	}
	body, failed, end, cleanup := g.label(), g.label(), g.label(), g.label()
	g.expr(item.ContextExpr)
	g.at = s.Span
	g.relocate(item.ContextExpr.Pos())
	block.at = g.at
	g.enterContext(async, failed)

	g.bind(body)
	g.pushBlock(block)
	if item.OptionalVars != nil {
		g.expr(item.OptionalVars)
	} else {
		g.emit(op.PopTop)
	}
	if i+1 < len(s.Items) {
		g.with(s, i+1, async)
	} else {
		g.stmts(s.Body)
	}
	g.popBlock()
	g.relocate(block.at)
	if async {
		g.emit(op.PopBlock)
	} else {
		g.emitUnlocated(op.PopBlock)
	}
	g.at = block.at
	g.exitNormally(async)
	g.jump(g.forwardOp(), end)

	g.bind(failed)
	g.beginHandling(cleanup)
	g.emit(op.WithExceptStart)
	if async {
		g.await(awaitedExit)
	}
	g.reraiseUnlessSuppressed(cleanup)
	g.bind(end)
}

// exitSlots returns how much of the stack __exit__ takes: with its self, two.
func (g *generator) exitSlots() int {
	if g.target.Has(op.LoadSpecial) {
		return 2
	}
	return 1
}

func (g *generator) enterContext(async bool, failed label) {
	enter, exit, before := "__enter__", "__exit__", op.BeforeWith
	if async {
		enter, exit, before = "__aenter__", "__aexit__", op.BeforeAsyncWith
	}
	switch {
	case g.target.Has(op.LoadSpecial):
		g.dup()
		g.emitArg(op.LoadSpecial, slices.Index(g.target.SpecialMethods, exit))
		g.emitArg(op.Swap, 2)
		g.emitArg(op.Swap, 3)
		g.emitArg(op.LoadSpecial, slices.Index(g.target.SpecialMethods, enter))
		g.call(0)
	case g.target.Has(before):
		g.emit(before)
	}
	if async {
		g.await(awaitedEnter)
		g.jump(g.either(op.SetupAsyncWith, op.SetupWith), failed)
	} else {
		g.jump(op.SetupWith, failed)
	}
}

func (g *generator) exitNormally(async bool) {
	g.loadConst(code.None)
	for range 2 {
		if g.target.Has(op.DupTop) {
			g.dup()
		} else {
			g.loadConst(code.None)
		}
	}
	if g.exitSlots() == 2 {
		g.call(3)
	} else {
		g.callWithSelf(2)
	}
	if async {
		g.await(awaitedExit)
	}
	g.emit(op.PopTop)
}

func (g *generator) reraiseUnlessSuppressed(cleanup label) {
	suppressed := g.label()
	if !g.target.HasExceptionTable {
		g.branch(true, suppressed)
		g.emitArg(op.Reraise, 1)
		g.bind(suppressed)
		g.pop(g.exceptionSlots())
		g.popException()
		g.pop(g.exitSlots())
		return
	}

	g.at = source.NoSpan
	g.branch(true, suppressed)
	g.emitArg(op.Reraise, 2)
	if !g.target.CleansUpAfterSuppressing {
		g.cleanUpHandling(cleanup)
	}
	g.bind(suppressed)
	g.pop(g.exceptionSlots())
	g.popException()
	g.pop(1 + g.exitSlots()) // with the offset that SETUP_WITH pushed
	if g.target.CleansUpAfterSuppressing {
		end := g.label()
		g.skipTo(end)
		g.cleanUpHandling(cleanup)
		g.bind(end)
	}
}
