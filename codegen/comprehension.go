package codegen

// Comprehensions and generator expressions: nested loops that run in a
// function of their own or, inlined, in the frame around them.

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
	"github.com/pyc/pyc/symtable"
)

type comprehension struct {
	node           ast.Expr
	clauses        []*ast.Comprehension
	element, value ast.Expr // value only for a dict
	result         *display // nil for a generator expression
	// firstPushed is what is on the stack for the first clause when its loop starts.
	firstPushed iterationStage
}

// An iterationStage is how far a clause has got towards having an iterator.
type iterationStage uint8

const (
	nothingPushed iterationStage = iota
	iterablePushed
	iteratorPushed
)

func (g *generator) comprehension(c comprehension) {
	scope := g.table.ScopeOf(c.node, symtable.Comprehension)
	awaited := scope.Coroutine && c.result != nil
	if awaited && !g.allowsAsyncComprehension(g.target) {
		err := source.Errorf(g.at, "asynchronous comprehension outside of an asynchronous function")
		err.Note = g.target.NewerNote(g.allowsAsyncComprehension)
		source.Fail(err)
	}
	if scope.Inlined {
		g.inlineComprehension(c, scope)
		return
	}

	g.open(scope, g.at.Line)
	g.u.ArgCount = 1
	if c.result == nil && g.target.IteratesBeforeSuspending {
		g.iterateBeforeSuspending(&c)
	}
	g.start()
	g.at = c.node.Pos()
	if c.result != nil {
		g.emitArg(c.result.start, 0)
	}
	g.clause(&c, 0, 0)
	if c.result != nil {
		g.relocate(c.node.Pos())
		g.emit(op.ReturnValue)
	}
	g.guardStopIteration()
	g.implicitReturn(true)
	g.makeFunction(g.leave(), 0)

	g.firstIterable(c.clauses[0])
	g.callWithSelf(0)
	if awaited {
		g.await(awaitedExpression)
	}
}

func (g *generator) allowsAsyncComprehension(t *target.Target) bool {
	scope := g.u.scope
	if !t.NestsAsyncComprehensions {
		return scope.Coroutine || g.allowsTopLevelAwait()
	}
	return scope.IsAsyncDef() || scope.Kind == symtable.Comprehension || g.allowsTopLevelAwait()
}

// iterateBeforeSuspending has a generator expression take its iterator when it
// is made, so that an error in that is not put off until the first item.
func (g *generator) iterateBeforeSuspending(c *comprehension) {
	outer := g.at
	g.u.Emit(op.Resume, resumeBeforeGenerator, source.NoSpan)
	g.at = c.clauses[0].Iter.Pos()
	g.emitArg(op.LoadFast, 0)
	g.getIterator(c.clauses[0])
	g.at, c.firstPushed = outer, iteratorPushed
}

// firstIterable evaluates what the first clause loops over, outside the comprehension's scope.
func (g *generator) firstIterable(first *ast.Comprehension) {
	g.expr(first.Iter)
	if !g.target.IteratesBeforeSuspending {
		outer := g.at
		g.relocate(first.Iter.Pos())
		g.getIterator(first)
		g.at = outer
	}
}

func (g *generator) getIterator(clause *ast.Comprehension) {
	if clause.IsAsync {
		g.emit(op.GetAiter)
	} else {
		g.emit(op.GetIter)
	}
}

// clause compiles the ith loop and all within it. The result lies under depth slots of iterators.
func (g *generator) clause(c *comprehension, i, depth int) {
	clause := c.clauses[i]
	top, next, done := g.label(), g.label(), g.label()
	g.relocate(c.node.Pos())
	looping := g.startClause(c, i)
	var send label
	switch {
	case !looping:
	case clause.IsAsync:
		g.relocate(c.node.Pos())
		g.bind(top)
		g.pushBlock(controlBlock{kind: countedOnly})
		send = g.awaitNext(done)
		depth++
	default:
		g.bind(top)
		g.jump(op.ForIter, done)
		if g.target.EagerBlocks {
			g.bind(g.label())
		}
		depth += g.iteratorSlots()
	}

	g.expr(clause.Target)
	for _, test := range clause.Ifs {
		g.jumpIf(test, false, next)
		g.leaveEmptyBlock()
	}
	repeatAt := c.element.Pos()
	if i+1 < len(c.clauses) {
		g.clause(c, i+1, depth)
	} else {
		g.element(c, depth)
		repeatAt = g.at
	}
	g.bind(next)
	if !looping {
		return
	}

	g.relocate(repeatAt)
	g.jump(g.loopOp(), top)
	g.bind(done)
	if clause.IsAsync {
		g.popBlock()
		g.relocate(c.node.Pos())
		g.endAsyncFor(send)
	} else {
		g.endFor()
	}
}

// startClause pushes the iterator of the ith clause. If that would yield one
// known item, it pushes the item instead, and reports false.
func (g *generator) startClause(c *comprehension, i int) bool {
	clause, stage := c.clauses[i], iterablePushed
	switch only := onlyItem(clause.Iter); {
	case i == 0 && c.firstPushed != nothingPushed:
		stage = c.firstPushed
	case i == 0:
		g.emitArg(op.LoadFast, 0)
		stage = g.passedStage()
	case only != nil && !clause.IsAsync:
		g.expr(only)
		return false
	default:
		g.expr(clause.Iter)
	}
	g.relocate(clause.Iter.Pos())
	if stage == iterablePushed {
		g.getIterator(clause)
	}
	if g.target.RepeatsGetIter && !clause.IsAsync {
		g.emit(op.GetIter)
	}
	return true
}

// passedStage returns what the first clause may assume of the value that firstIterable left.
func (g *generator) passedStage() iterationStage {
	if g.target.IteratesBeforeSuspending {
		return iterablePushed
	}
	return iteratorPushed
}

// onlyItem returns x for [x] and (x,), which is how a comprehension names a value; otherwise nil.
func onlyItem(iterable ast.Expr) ast.Expr {
	var items []ast.Expr
	switch e := iterable.(type) {
	case *ast.List:
		items = e.Elts
	case *ast.Tuple:
		items = e.Elts
	}
	if len(items) != 1 || isStarred(items[0]) {
		return nil
	}
	return items[0]
}

// element yields the comprehension's element, or adds it to the result.
func (g *generator) element(c *comprehension, depth int) {
	if g.target.ComprehensionsCanUnpack {
		g.expr(unstarred(c.element))
	} else {
		g.expr(c.element)
	}
	g.relocate(c.element.Pos())
	switch {
	case c.value != nil:
		g.expr(c.value)
		g.relocate(c.element.Pos().Through(c.value.Pos()))
		g.emitArg(op.MapAdd, depth+1)
	case c.result == &dictDisplay:
		g.emitArg(op.DictUpdate, depth+1)
	case c.result != nil:
		g.addItem(*c.result, c.element, depth+1)
	case isStarred(c.element):
		g.yieldEach()
	default:
		g.yieldTop()
		g.emit(op.PopTop)
	}
}

// yieldEach yields the items of the iterable on the stack.
func (g *generator) yieldEach() {
	top, done := g.label(), g.label()
	g.emit(op.GetIter)
	g.bind(top)
	g.jump(op.ForIter, done)
	g.yieldTop()
	g.emit(op.PopTop)
	g.u.Emit(op.Jump, int(top), source.NoSpan)
	g.bind(done)
	g.endFor()
}
