package codegen

// Simplifying the tree, bottom up, before any code is emitted.

import (
	"slices"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/fold"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/symtable"
)

type simplifier struct {
	*generator
	// walksExpressions is set where their operations have not been simplified from a list.
	walksExpressions bool
	// folds is set where operations on constants are folded in the tree:
	// everywhere, or only in patterns if the target folds on the flow graph.
	folds bool
	// inFinally is set in a finally clause, but not in a loop or function within it.
	inFinally bool
	madeTexts map[*ast.Constant]bool // the strings that folding has made
}

func (g *generator) simplify(root ast.Mod) {
	s := simplifier{generator: g, folds: !g.target.FoldsOnGraph, walksExpressions: g.table.Module == nil}
	for _, slot := range g.table.Operations {
		s.operation(slot)
	}
	for _, loop := range g.table.Loops {
		s.freeze(&loop.Iter)
	}
	// Otherwise the walk finds work only in docstrings, finally clauses and patterns.
	if s.walksExpressions || s.madeTexts != nil || g.Optimize >= 2 || g.table.HasFinally && g.target.WarnsOfJumpsFromFinally || g.table.HasMatch {
		s.VisitNode(root)
	}
}

// VisitNode implements [ast.Visitor].
func (s *simplifier) VisitNode(n ast.Node) {
	switch n := n.(type) {
	case *ast.Module:
		s.body(&n.Body)
	case *ast.FunctionDef:
		s.function(n)
	case *ast.AsyncFunctionDef:
		s.function((*ast.FunctionDef)(n))
	case *ast.ClassDef:
		s.documented(&n.Body, func() { ast.VisitChildren(n, s) })
	case *ast.Arg:
		s.annotation(&n.Annotation)
	case *ast.AnnAssign:
		s.VisitExpr(&n.Target)
		s.annotation(&n.Annotation)
		s.VisitExpr(&n.Value)
	case *ast.For:
		s.loop(n.Body, n.OrElse, &n.Target, &n.Iter)
		if s.walksExpressions {
			s.freeze(&n.Iter)
		}
	case *ast.AsyncFor:
		s.loop(n.Body, n.OrElse, &n.Target, &n.Iter)
	case *ast.While:
		s.loop(n.Body, n.OrElse, &n.Test)
	case *ast.If:
		s.VisitExpr(&n.Test)
		s.stmts(n.Body)
		s.stmts(n.OrElse)
	case *ast.Try:
		s.try(n)
	case *ast.TryStar:
		s.try((*ast.Try)(n))
	case *ast.Return:
		s.checkLeavesFinally(n, "return")
		s.VisitExpr(&n.Value)
	case *ast.Break:
		s.checkLeavesFinally(n, "break")
	case *ast.Continue:
		s.checkLeavesFinally(n, "continue")
	case *ast.MatchValue, *ast.MatchMapping:
		folds, walks := s.folds, s.walksExpressions
		s.folds, s.walksExpressions = true, walks || !folds
		ast.VisitChildren(n, s)
		s.folds, s.walksExpressions = folds, walks
	default:
		ast.VisitChildren(n, s)
	}
}

func (s *simplifier) stmts(list []ast.Stmt) {
	for _, stmt := range list {
		switch stmt.(type) {
		case *ast.Assign, *ast.ExprStmt: // the commonest have only expressions
			if !s.walksExpressions {
				continue
			}
		}
		s.VisitNode(stmt)
	}
}

func (s *simplifier) exprs(list []ast.Expr) {
	for i := range list {
		s.VisitExpr(&list[i])
	}
}

func (s *simplifier) body(body *[]ast.Stmt) { s.documented(body, func() { s.stmts(*body) }) }

// documented runs visit, which simplifies body, and sees that no string becomes the docstring by that.
func (s *simplifier) documented(body *[]ast.Stmt, visit func()) {
	doc := symtable.Docstring(*body)
	if s.madeTexts[doc] {
		doc = nil
	}
	if doc != nil && s.Optimize >= 2 && s.target.RemovesDocstringsFromTree {
		at := (*body)[0].Pos()
		*body = (*body)[1:]
		if len(*body) == 0 {
			at.EndLine, at.EndCol = at.Line, at.Col+int32(len("pass"))
			*body = []ast.Stmt{&ast.Pass{Span: at}}
		}
		doc = nil
	}
	visit()
	if text := symtable.Docstring(*body); text != nil && doc == nil {
		first := (*body)[0].(*ast.ExprStmt)
		first.Value = &ast.JoinedStr{Span: first.Span, Values: []ast.Expr{text}}
	}
}

func (s *simplifier) function(n *ast.FunctionDef) {
	inFinally := s.inFinally
	s.inFinally = false
	if s.walksExpressions {
		s.VisitNode(n.Args)
	}
	s.body(&n.Body)
	s.inFinally = inFinally
	s.exprs(n.DecoratorList)
	s.annotation(&n.Returns)
	for _, param := range n.TypeParams {
		s.VisitNode(param)
	}
}

// annotation leaves alone one that is kept as text.
func (s *simplifier) annotation(slot *ast.Expr) {
	if !s.table.Future.Annotations() {
		s.VisitExpr(slot)
	}
}

func (s *simplifier) loop(body, orElse []ast.Stmt, header ...*ast.Expr) {
	for _, slot := range header {
		s.VisitExpr(slot)
	}
	s.block(body, false)
	s.stmts(orElse)
}

func (s *simplifier) try(n *ast.Try) {
	s.stmts(n.Body)
	for _, handler := range n.Handlers {
		s.VisitNode(handler)
	}
	s.stmts(n.OrElse)
	s.block(n.FinalBody, true)
}

func (s *simplifier) block(body []ast.Stmt, inFinally bool) {
	outer := s.inFinally
	s.inFinally = inFinally
	s.stmts(body)
	s.inFinally = outer
}

// checkLeavesFinally warns of a jump that would swallow an exception.
func (s *simplifier) checkLeavesFinally(n ast.Stmt, keyword string) {
	if s.inFinally && s.target.WarnsOfJumpsFromFinally {
		s.warnf(n.Pos(), "'%s' in a 'finally' block", keyword)
	}
}

// VisitExpr implements [ast.Visitor]. The slot may hold nil.
func (s *simplifier) VisitExpr(slot *ast.Expr) {
	if s.walksExpressions && *slot != nil {
		ast.VisitChildren(*slot, s)
		s.operation(slot)
	}
}

// operation simplifies the expression in slot, whose parts are simplified already.
func (s *simplifier) operation(slot *ast.Expr) {
	var value code.Const
	known := false
	switch e := (*slot).(type) {
	case *ast.Name:
		value, known = code.Bool(s.Optimize == 0), e.ID.IsDebug() && e.Ctx == ast.Load
	case *ast.UnaryOp:
		if x, ok := e.Operand.(*ast.Constant); ok && s.folds {
			value, known = fold.Unary(s.target, unaryOperators[e.Op], x.Value)
		} else if test, ok := e.Operand.(*ast.Compare); ok && s.folds && e.Op == ast.Not && len(test.Ops) == 1 {
			if opposite, exact := opposites[test.Ops[0]]; exact {
				test.Ops[0], *slot = opposite, test
			}
		}
	case *ast.BinOp:
		if joined := s.percentFormat(e); joined != nil {
			*slot = joined
		} else if x, y, ok := s.constantPair(e.Left, e.Right); ok {
			value, known = fold.Binary(s.target, binaryOperators[e.Op].number, x, y)
			s.noteFolded(value)
		}
	case *ast.Subscript:
		if x, y, ok := s.constantPair(e.Value, e.Slice); ok && e.Ctx == ast.Load {
			value, known = fold.Subscript(s.target, x, y)
		}
	case *ast.Tuple:
		if !s.folds || e.Ctx != ast.Load {
			break
		}
		if items, ok := s.constantsOf(e.Elts); ok {
			value, known = s.constants.Tuple(items), true
		}
	case *ast.Compare:
		if last := len(e.Ops) - 1; e.Ops[last] == ast.In || e.Ops[last] == ast.NotIn {
			s.freeze(&e.Comparators[last])
		}
	case *ast.ListComp:
		s.clauses(e.Generators)
	case *ast.SetComp:
		s.clauses(e.Generators)
	case *ast.DictComp:
		s.clauses(e.Generators)
	case *ast.GeneratorExp:
		s.clauses(e.Generators)
	}
	if known {
		s.replace(slot, value)
	}
}

func (s *simplifier) replace(slot *ast.Expr, value code.Const) {
	constant := s.folded.Put(ast.Constant{Span: (*slot).Pos(), Value: value})
	if _, isText := value.(code.Str); isText {
		if s.madeTexts == nil {
			s.madeTexts = map[*ast.Constant]bool{}
		}
		s.madeTexts[constant] = true
	}
	*slot = constant
}

func (s *simplifier) clauses(clauses []*ast.Comprehension) {
	for _, clause := range clauses {
		s.freeze(&clause.Iter)
	}
}

var unaryOperators = [...]fold.UnaryOp{ast.Invert: fold.Invert, ast.Not: fold.Not, ast.UAdd: fold.Positive, ast.USub: fold.Negative}

var opposites = map[ast.CmpOperator]ast.CmpOperator{ast.Is: ast.IsNot, ast.IsNot: ast.Is, ast.In: ast.NotIn, ast.NotIn: ast.In}

// constantPair returns the values of a and b, if they are to be folded.
func (s *simplifier) constantPair(a, b ast.Expr) (x, y code.Const, ok bool) {
	first, isFirst := a.(*ast.Constant)
	second, isSecond := b.(*ast.Constant)
	if !s.folds || !isFirst || !isSecond {
		return nil, nil, false
	}
	return first.Value, second.Value, true
}

// freeze makes immutable a list or set that is only iterated over or searched.
func (s *simplifier) freeze(slot *ast.Expr) {
	if !s.folds {
		return
	}
	switch e := (*slot).(type) {
	case *ast.List:
		if !slices.ContainsFunc(e.Elts, isStarred) {
			*slot = &ast.Tuple{Span: e.Span, Elts: e.Elts, Ctx: e.Ctx}
			s.operation(slot)
		}
	case *ast.Set:
		if items, ok := s.constantsOf(e.Elts); ok {
			*slot = &ast.Constant{Span: e.Span, Value: assemble.ConstantSet(items)}
		}
	}
}
