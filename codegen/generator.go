package codegen

// Generators and coroutines: how they start, suspend, delegate and end.

import (
	"slices"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

// RESUME's argument says where it stands.
const (
	resumeAtStart = iota
	resumeAfterYield
	resumeAfterYieldFrom
	resumeAfterAwait
	resumeBeforeGenerator // in a generator expression that has yet to take its iterator
)

// getIterForYieldFrom is GET_ITER's argument in a yield from, where it has one.
const getIterForYieldFrom = 3

// suspendAtStart makes the call return a generator, and drops the first value sent to it.
func (g *generator) suspendAtStart() {
	u := g.u
	if !g.target.Has(op.ReturnGenerator) {
		kinds := [...]code.Flags{code.Generator, code.Coroutine, code.AsyncGenerator}
		u.Emit(op.GenStart, slices.Index(kinds[:], u.Flags&code.Resumable), source.NoSpan)
		return
	}
	g.at = source.Span{Line: int32(u.FirstLine), Col: -1, EndLine: int32(u.FirstLine), EndCol: -1}
	g.emit(op.ReturnGenerator)
	if !g.target.LocatesFirstSend {
		g.at = assemble.NeverSpan
	}
	g.emit(op.PopTop)

	if kind := u.scope.Kind; g.target.GuardsStopIteration && (kind == symtable.Function || u.scope.Generator && kind == symtable.Comprehension) {
		u.stopIteration = g.label()
		u.Emit(op.SetupCleanup, int(u.stopIteration), source.NoSpan)
	}
}

// guardStopIteration ends a generator with the handler that turns a StopIteration into a RuntimeError.
func (g *generator) guardStopIteration() {
	if g.u.stopIteration == 0 {
		return
	}
	g.implicitReturn(true)
	g.bind(g.u.stopIteration)
	g.intrinsic("INTRINSIC_STOPITERATION_ERROR", op.Invalid)
	g.emitArg(op.Reraise, 1)
}

func (g *generator) yield(e *ast.Yield) {
	if !g.u.scope.Kind.HasFastLocals() {
		source.Failf(e.Span, "'yield' outside function")
	}
	if e.Value != nil {
		g.expr(e.Value)
	} else {
		g.loadConst(code.None)
	}
	g.yieldTop()
}

// yieldTop yields the top value, and leaves what is sent in its place.
func (g *generator) yieldTop() {
	resumes := g.target.Has(op.Resume)
	if resumes && g.u.Flags&code.AsyncGenerator != 0 {
		g.intrinsic("INTRINSIC_ASYNC_GEN_WRAP", op.AsyncGenWrap)
	}
	g.emit(op.YieldValue)
	if resumes {
		g.emitArg(op.Resume, resumeAfterYield)
	}
}

func (g *generator) yieldFrom(e *ast.YieldFrom) {
	if !g.u.scope.Kind.HasFastLocals() {
		source.Failf(e.Span, "%s", g.target.YieldFromOutsideMessage)
	}
	if g.u.scope.IsAsyncDef() {
		source.Failf(e.Span, "'yield from' inside async function")
	}
	g.expr(e.Value)
	if g.target.Has(op.GetYieldFromIter) {
		g.emit(op.GetYieldFromIter)
	} else {
		g.emitArg(op.GetIter, getIterForYieldFrom)
	}
	g.delegate(resumeAfterYieldFrom, false)
}

func (g *generator) awaitExpr(e *ast.Await) {
	switch scope := g.u.scope; {
	case g.allowsTopLevelAwait():
	case !scope.Kind.HasFastLocals():
		source.Failf(e.Span, "'await' outside function")
	case !scope.IsAsyncDef() && scope.Kind != symtable.Comprehension:
		source.Failf(e.Span, "'await' outside async function")
	}
	g.expr(e.Value)
	g.await(awaitedExpression)
}

// await replaces the top value with the result of awaiting it.
func (g *generator) await(origin int) {
	if g.target.Info(op.GetAwaitable).Operand == op.None {
		origin = 0
	}
	g.emitArg(op.GetAwaitable, origin)
	g.delegate(resumeAfterAwait, true)
}

// delegate runs the iterator on the stack to its end, passing values both ways.
// It returns the label send:
//
//	      LOAD_CONST None
//	send: SEND done
//	      YIELD_VALUE          on an exception: CLEANUP_THROW, then done
//	      RESUME
//	      JUMP_NO_INTERRUPT send
//	done: END_SEND
func (g *generator) delegate(resume int, oneSlot bool) label {
	if oneSlot && g.iteratorSlots() == 2 {
		g.emit(op.PushNull)
	}
	g.loadConst(code.None)
	if !g.target.Has(op.Send) {
		g.emit(op.YieldFrom)
		return 0
	}
	send, thrown, done := g.label(), g.label(), g.label()
	cleansUp := g.target.Has(op.CleanupThrow)
	g.bind(send)
	g.jump(op.Send, done)
	if cleansUp {
		g.jump(op.SetupFinally, thrown)
		g.emitArg(op.YieldValue, 1)
		g.emitUnlocated(op.PopBlock)
	} else {
		g.emit(op.YieldValue)
	}
	g.emitArg(op.Resume, resume)
	g.jump(op.JumpNoInterrupt, send)
	if cleansUp {
		g.bind(thrown)
		g.emit(op.CleanupThrow)
	}
	g.bind(done)
	if cleansUp {
		g.emit(op.EndSend)
	}
	return send
}

func (g *generator) allowsTopLevelAwait() bool { return g.table.TopLevelAwait && g.depth == 1 }

// checkAsync refuses a statement that must be in a coroutine.
func (g *generator) checkAsync(message string) {
	if !g.allowsTopLevelAwait() && !g.u.scope.IsAsyncDef() {
		source.Failf(g.at, "%s", message)
	}
}
