package codegen

// The try statement. With a block stack, a handler starts with two triples of
// type, value and traceback on the stack. With an exception table it starts
// with one value, saves the previous exception itself, and so needs a handler
// of its own that restores it.

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// exceptionSlots returns how much of the stack one exception takes.
func (g *generator) exceptionSlots() int {
	if g.target.HasExceptionTable {
		return 1
	}
	return 3
}

// beginHandling starts the code that handles the exception on the stack. Its
// own exceptions go to cleanup.
func (g *generator) beginHandling(cleanup label) {
	if g.target.HasExceptionTable {
		g.jump(op.SetupCleanup, cleanup)
		g.emit(op.PushExcInfo)
	}
}

// popException ends what beginHandling began.
func (g *generator) popException() {
	if g.target.HasExceptionTable {
		g.emit(op.PopBlock)
	}
	g.emit(op.PopExcept)
}

// cleanUpHandling restores the previous exception when a handler fails.
func (g *generator) cleanUpHandling(cleanup label) {
	if g.target.HasExceptionTable {
		g.bind(cleanup)
		g.emitArg(op.Copy, 3)
		g.emit(op.PopExcept)
		g.emitArg(op.Reraise, 1)
	}
}

// unbindException deletes the name of "except … as name", even if the handler already did.
func (g *generator) unbindException(name *ast.Ident) {
	if name != nil {
		g.loadConst(code.None)
		g.store(name)
		g.variable(name, ast.Del)
	}
}

// try compiles a finally clause twice, around what except compiles:
//
//	        SETUP_FINALLY failed
//	        <body and handlers>
//	        POP_BLOCK
//	        <finally>
//	        JUMP end
//	failed: <finally>
//	        RERAISE
//	end:
func (g *generator) try(s *ast.Try, except func(*ast.Try)) {
	if len(s.FinalBody) == 0 {
		except(s)
		return
	}
	body, failed, end, cleanup := g.label(), g.label(), g.label(), g.label()
	g.jump(op.SetupFinally, failed)
	g.bind(body)
	g.pushBlock(controlBlock{kind: tryFinally, finally: s.FinalBody})
	if len(s.Handlers) > 0 {
		except(s)
	} else {
		g.stmts(s.Body)
	}
	g.emitUnlocated(op.PopBlock)
	g.popBlock()
	g.stmts(s.FinalBody)
	g.skipTo(end)

	g.bind(failed)
	g.at = source.NoSpan
	g.beginHandling(cleanup)
	g.again(func() { g.within(controlBlock{kind: finallyOnError}, s.FinalBody) })
	g.relocate(source.NoSpan)
	g.emitArg(op.Reraise, 0)
	g.cleanUpHandling(cleanup)
	g.bind(end)
}

// protectedBody compiles the body of a try, whose exceptions go to failed.
func (g *generator) protectedBody(s *ast.Try, body, failed label) {
	g.jump(op.SetupFinally, failed)
	g.bind(body)
	g.within(controlBlock{kind: tryExcept}, s.Body)
	g.emitUnlocated(op.PopBlock)
}

// tryExcept compiles:
//
//	        SETUP_FINALLY failed
//	        <body>
//	        POP_BLOCK
//	        <else>            after the handlers, with a block stack
//	        JUMP end
//	failed: <each handler, which jumps to end if it matches>
//	        RERAISE
//	end:
func (g *generator) tryExcept(s *ast.Try) {
	body, orElse, failed, end, cleanup := g.label(), g.label(), g.label(), g.label(), g.label()
	g.protectedBody(s, body, failed)
	if g.target.HasExceptionTable {
		g.stmts(s.OrElse)
		g.skipTo(end)
	} else {
		g.skipTo(orElse)
	}

	g.bind(failed)
	g.at = source.NoSpan
	g.beginHandling(cleanup)
	g.at = s.Span
	g.pushBlock(controlBlock{kind: handlers})
	for i, handler := range s.Handlers {
		g.at = handler.Span
		if handler.Type == nil && i < len(s.Handlers)-1 {
			source.Failf(g.at, "default 'except:' must be last")
		}
		g.handler(handler, end)
	}
	g.popBlock()
	g.at = source.NoSpan
	g.emitArg(op.Reraise, 0)
	g.cleanUpHandling(cleanup)

	if !g.target.HasExceptionTable {
		g.bind(orElse)
		g.stmts(s.OrElse)
	}
	g.bind(end)
}

func (g *generator) handler(h *ast.ExceptHandler, end label) {
	next, triples := g.label(), !g.target.HasExceptionTable
	switch {
	case h.Type == nil:
	case triples:
		g.dup()
		g.expr(h.Type)
		g.jump(op.JumpIfNotExcMatch, next)
	default:
		g.expr(h.Type)
		g.emit(op.CheckExcMatch)
		g.jump(op.PopJumpIfFalse, next)
	}

	if triples {
		g.emit(op.PopTop) // the type
	}
	g.storeOrPop(h.Name)
	if triples {
		g.emit(op.PopTop) // the traceback
	}
	failed := g.label()
	if h.Name != nil {
		g.jump(g.either(op.SetupCleanup, op.SetupFinally), failed)
	}
	g.handlerBody(h)
	if h.Name != nil {
		g.emit(op.PopBlock)
	}
	g.popException()
	g.unbindException(h.Name)
	g.skipTo(end)
	if h.Name != nil {
		g.bind(failed)
		g.unbindException(h.Name)
		g.emitArg(op.Reraise, 1)
	}
	g.bind(next)
}

func (g *generator) handlerBody(h *ast.ExceptHandler) {
	g.bind(g.label())
	g.within(controlBlock{kind: handlerBody, name: h.Name}, h.Body)
	g.at = source.NoSpan
}

// storeOrPop stores the top value in name, or drops it if name is nil.
func (g *generator) storeOrPop(name *ast.Ident) {
	if name == nil {
		g.emit(op.PopTop)
	} else {
		g.store(name)
	}
}
