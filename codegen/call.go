package codegen

// Calls. Except on the oldest target, a callable takes two slots: itself, and
// either the object that it is a method of or a NULL.

import (
	"slices"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// callable fills both slots for the callable that push pushes.
func (g *generator) callable(push func()) {
	if g.target.NullBelowCallable {
		g.emit(op.PushNull)
	}
	push()
	if g.target.Has(op.PushNull) && !g.target.NullBelowCallable {
		g.emit(op.PushNull)
	}
}

// call calls with n positional arguments.
func (g *generator) call(n int) {
	if g.target.Has(op.Precall) {
		g.emitArg(op.Precall, n)
	}
	g.emitArg(g.either(op.Call, op.CallFunction), n)
}

// callWithSelf calls a callable that has one slot, with n arguments after the
// first, which stands where a method's object would.
func (g *generator) callWithSelf(n int) {
	if !g.target.Has(op.Call) {
		n++
	}
	g.call(n)
}

func (g *generator) callExpr(e *ast.Call) {
	g.checkKeywords(e.Keywords)
	if method, ok := e.Func.(*ast.Attribute); ok && g.isMethodCall(e, method) {
		g.methodCall(e, method)
		return
	}
	g.checkCallable(e.Func)
	var end label
	g.at = e.Func.Pos()
	g.callable(func() {
		g.expr(e.Func)
		end = g.inlineReduction(e)
	})
	g.at = e.Span
	g.callWith(0, e.Args, e.Keywords)
	if end != 0 {
		g.bind(end)
	}
}

func isUnpacked(keyword *ast.Keyword) bool { return keyword.Arg == nil }

// isMethodCall reports whether e can be called without making a bound method.
func (g *generator) isMethodCall(e *ast.Call, method *ast.Attribute) bool {
	slots := len(e.Args)
	if len(e.Keywords) > 0 {
		if g.target.Has(op.CallMethod) {
			return false
		}
		slots += len(e.Keywords) + 1
	}
	if slots >= assemble.MaxStackItems || slices.ContainsFunc(e.Args, isStarred) || slices.ContainsFunc(e.Keywords, isUnpacked) {
		return false
	}
	// The attribute of a module is no method.
	if name, ok := method.Value.(*ast.Name); ok && !g.target.CallsImportedAsMethod {
		return !g.meanings.isImported(name.ID)
	}
	return true
}

func (g *generator) methodCall(e *ast.Call, method *ast.Attribute) {
	g.at = method.Span
	if !g.superAttribute(method, true) {
		g.expr(method.Value)
		g.moveToAttribute(method)
		g.loadMethod(method.Attr)
	}
	g.exprs(e.Args)
	if g.target.Has(op.CallMethod) {
		g.emitArg(op.CallMethod, len(e.Args))
		return
	}
	g.keywordValuesAndNames(e.Keywords)
	g.at = e.Span
	g.moveToAttribute(method)
	g.callWithNames(len(e.Args), len(e.Keywords))
}

func (g *generator) loadMethod(name *ast.Ident) {
	if g.target.Info(op.LoadAttr).Shift > 0 {
		g.emitName(op.LoadAttr, name, 1)
	} else {
		g.emitName(op.LoadMethod, name, 0)
	}
}

// callWith pushes arguments after those that are pushed already, and calls.
func (g *generator) callWith(pushed int, args []ast.Expr, keywords []*ast.Keyword) {
	if len(args)+2*len(keywords) > assemble.MaxStackItems ||
		slices.ContainsFunc(args, isStarred) || slices.ContainsFunc(keywords, isUnpacked) {
		g.callWithContainers(pushed, args, keywords)
		return
	}
	g.exprs(args)
	g.keywordValuesAndNames(keywords)
	g.callWithNames(pushed+len(args), len(keywords))
}

func (g *generator) keywordValuesAndNames(keywords []*ast.Keyword) {
	switch {
	case len(keywords) == 0:
	case g.target.Has(op.KwNames):
		g.emitArg(op.KwNames, g.u.Consts.Add(g.keywordValues(keywords)))
	default:
		g.loadConst(g.keywordValues(keywords))
	}
}

// keywordValues pushes the values, and returns a constant with the names.
func (g *generator) keywordValues(keywords []*ast.Keyword) code.Const {
	names := g.constants.Items(len(keywords))
	for i, keyword := range keywords {
		g.expr(keyword.Value)
		names[i] = g.nameConst(keyword.Arg)
	}
	return g.constants.Tuple(names)
}

func (g *generator) callWithNames(positional, named int) {
	if named == 0 || g.target.Has(op.KwNames) {
		g.call(positional + named)
	} else {
		g.emitArg(g.either(op.CallKw, op.CallFunctionKw), positional+named)
	}
}

// callWithContainers passes the arguments as a sequence and a dict.
func (g *generator) callWithContainers(pushed int, args []ast.Expr, keywords []*ast.Keyword) {
	if pushed == 0 && len(args) == 1 && isStarred(args[0]) {
		g.expr(unstarred(args[0]))
	} else {
		g.build(tupleDisplay, pushed, args)
	}
	for rest, started := keywords, false; len(rest) > 0; started = true {
		named := slices.IndexFunc(rest, isUnpacked)
		if named < 0 {
			named = len(rest)
		}
		if named > 0 {
			g.keywordDict(rest[:named])
			rest = rest[named:]
		} else {
			if !started {
				g.emitArg(op.BuildMap, 0)
				started = true
			}
			g.expr(rest[0].Value)
			rest = rest[1:]
		}
		if started {
			g.emitArg(op.DictMerge, 1)
		}
	}
	switch {
	case g.target.Info(op.CallFunctionEx).Operand != op.None:
		g.emitArg(op.CallFunctionEx, min(len(keywords), 1))
	case len(keywords) == 0:
		g.emit(op.PushNull)
		fallthrough
	default:
		g.emit(op.CallFunctionEx)
	}
}

func (g *generator) keywordDict(keywords []*ast.Keyword) {
	long := 2*len(keywords) > assemble.MaxStackItems
	if !long && len(keywords) > 1 && g.target.Has(op.BuildConstKeyMap) {
		g.loadConst(g.keywordValues(keywords))
		g.emitArg(op.BuildConstKeyMap, len(keywords))
		return
	}
	if long {
		g.emitUnlocated(op.BuildMap)
	}
	for _, keyword := range keywords {
		g.loadConst(g.nameConst(keyword.Arg))
		g.expr(keyword.Value)
		if long {
			g.u.Emit(op.MapAdd, 1, source.NoSpan)
		}
	}
	if !long {
		g.emitArg(op.BuildMap, len(keywords))
	}
}

// mayBeRefused clears most lists of keywords at a glance: no name is special, and each has a bit of its own.
func mayBeRefused(keywords []*ast.Keyword) bool {
	var seen uint64
	for _, keyword := range keywords {
		if name := keyword.Arg; name != nil {
			bit := uint64(1) << (name.Index & 63)
			if seen&bit != 0 || name.Underscored() {
				return true
			}
			seen |= bit
		}
	}
	return false
}

func (g *generator) checkKeywords(keywords []*ast.Keyword) {
	if !mayBeRefused(keywords) {
		return
	}
	outer := g.at
	names := make([]*ast.Ident, 0, 16)
	for _, keyword := range keywords {
		names = append(names, keyword.Arg)
	}
	first, repeat := g.firstRepeat(names)
	for _, keyword := range keywords[:min(first+1, len(keywords))] {
		g.relocate(keyword.Span)
		g.checkNotDebug(keyword.Arg, ast.Store)
	}
	if first < len(keywords) {
		source.Failf(keywords[repeat].Span, "keyword argument repeated: %s", names[repeat].Text)
	}
	g.at = outer
}

// firstRepeat returns the first of names that comes again, and where it does.
// If none does, first is len(names). It ignores nil.
func (g *generator) firstRepeat(names []*ast.Ident) (first, repeat int) {
	first = len(names)
	g.seen.Reset()
	positions := make([]int, 0, 16)
	for i, name := range names {
		if name == nil {
			continue
		}
		if n := g.seen.Add(name); n == len(positions) {
			positions = append(positions, i)
		} else if positions[n] < first {
			first, repeat = positions[n], i
		}
	}
	return first, repeat
}
