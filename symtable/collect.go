package symtable

// The first walk: which scopes there are, and how each uses its names.

import (
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

type collector struct {
	*Table
	target *target.Target
	names  *ast.Names
	super  *ast.Ident
	scope  *Scope
	spare  []*Scope // all that have been allocated; the first used are taken
	used   int
	// mentions is by Ident.Index. It spares nearly every search of a scope.
	mentions []mention
}

// A mention tells where a name was met. Scopes go by their numbers.
type mention struct {
	scope, position int32 // the last to mention it, and the name's index in its Symbols
	newest          int32 // no later scope has the name
	readBy          int32 // the last to read it: to read it there again is no news
}

// collecting is where in a scope the first walk is.
type collecting struct {
	inIterable      int  // of comprehensions, in this scope or around it
	inIterationVar  bool // the target of a comprehension's for clause
	inConditional   bool // a statement that may not run
	inTry           bool
	inUnevaluated   bool   // the annotation of a local variable
	typeVariableUse string // what a bound or default is called, for errors
}

// enter opens a scope within the current one.
func (c *collector) enter(kind Kind, name string, node ast.Node) *Scope {
	if c.used == len(c.spare) {
		c.spare = append(c.spare, new(Scope))
	}
	s, parent := c.spare[c.used], c.scope
	c.used++
	s.index.Reset()
	*s = Scope{
		Kind: kind, Name: name, Node: node, Parent: parent, number: int32(c.used), names: c.names, expansion: &c.expansion,
		Children: s.Children[:0], Symbols: s.Symbols[:0], index: s.index,
	}
	c.scope = s
	if parent != nil {
		s.Nested = parent.Nested || parent.Kind.HasFastLocals()
		s.private, s.mangleOnly, s.inIterable = parent.private, parent.mangleOnly, parent.inIterable
		// An annotation that is kept as a string captures nothing.
		if kind != Annotation || !c.Future.Annotations() {
			parent.Children = append(parent.Children, s)
		}
	}
	if kind.IsImplicit() && kind != TypeParameters && c.target.DefersAnnotations {
		c.implicit(Format, Parameter|Read)
	}
	return s
}

func (c *collector) leave() { c.scope = c.scope.Parent }

// makePrivate has the current scope mangle names for the given class.
func (c *collector) makePrivate(class *ast.Ident) {
	c.scope.private, c.scope.mangleOnly = strings.TrimLeft(class.Text, "_"), nil
}

// use records a mention of name in the current scope.
func (c *collector) use(name *ast.Ident, how Use, at source.Span) { c.useIn(c.scope, name, how, at) }

// implicit records a use of a name that the compiler makes up.
func (c *collector) implicit(name string, how Use) {
	c.use(c.names.Intern(name), how, c.scope.Node.Pos())
}

func (c *collector) useIn(scope *Scope, name *ast.Ident, how Use, at source.Span) {
	if name.Underscored() && how&Bound != 0 {
		c.checkNotDebug(name, at)
	}
	mangled := c.scope.Mangle(name)
	symbol := c.symbol(scope, mangled)
	switch repeated := symbol.Uses & how; {
	case repeated&Parameter != 0:
		source.Failf(at, c.target.DuplicateParameterMessage, name.Text)
	case repeated&TypeParameter != 0:
		source.Failf(at, "duplicate type parameter '%s'", name.Text)
	}
	symbol.Uses |= how
	if how&Bound != 0 && symbol.BoundAt == 0 {
		symbol.BoundAt = max(at.Line, 0)
	}
	if how&Read != 0 && symbol.ReadAt == 0 {
		symbol.ReadAt = max(at.Line, 0)
	}
	if scope.inIterationVar {
		if symbol.Uses&(DeclaredGlobal|DeclaredNonlocal) != 0 {
			source.Failf(at, "comprehension inner loop cannot rebind assignment expression target '%s'", name.Text)
		}
		symbol.Uses |= IterationVariable
	}
	if how&DeclaredGlobal != 0 {
		c.symbol(c.Module, mangled).Uses |= DeclaredGlobal
		c.HasGlobal = true
	}
}

// symbol returns the symbol of a mangled name in s, which it adds if need be.
func (c *collector) symbol(s *Scope, name *ast.Ident) *Symbol {
	for int(name.Index) >= len(c.mentions) { // a name that the compiler has made up
		c.mentions = append(c.mentions, mention{})
	}
	m := &c.mentions[name.Index]
	if m.scope != s.number {
		position := -1
		if m.newest >= s.number {
			position = s.position(name)
		}
		if position < 0 {
			position = s.add(name)
		}
		m.scope, m.position, m.newest = s.number, int32(position), max(m.newest, s.number)
	}
	return &s.Symbols[m.position]
}

// usesOf returns how s has used a mangled name so far.
func (s *Scope) usesOf(name *ast.Ident) Use {
	if symbol := s.Lookup(name); symbol != nil {
		return symbol.Uses
	}
	return 0
}

// checkNotDebug refuses to bind __debug__, on a target that does so at this stage.
func (c *collector) checkNotDebug(name *ast.Ident, at source.Span) {
	if c.target.ChecksContextInSymtable && name != nil && name.IsDebug() {
		source.Failf(at, "cannot assign to __debug__")
	}
}

func (c *collector) exprs(list []ast.Expr) {
	for i := range list {
		c.expr(&list[i])
	}
}

func (c *collector) stmts(list []ast.Stmt) {
	for _, s := range list {
		switch s := s.(type) { // The commonest are apart.
		case *ast.Assign:
			c.exprs(s.Targets)
			c.expr(&s.Value)
		case *ast.ExprStmt:
			c.expr(&s.Value)
		case *ast.Return:
			c.expr(&s.Value)
		case *ast.Assert:
			c.expr(&s.Test)
			c.expr(&s.Msg)
		case *ast.If:
			c.expr(&s.Test)
			c.conditional(s.Body, s.OrElse)
		case *ast.FunctionDef:
			c.functionDef(s, s, false)
		default:
			c.VisitNode(s)
		}
	}
}

// VisitExpr implements [ast.Visitor].
func (c *collector) VisitExpr(slot *ast.Expr) { c.expr(slot) }

// expr accepts a slot that holds nil.
func (c *collector) expr(slot *ast.Expr) {
	// A long switch jumps through a table, which is hard to predict, so the commonest are apart.
	if name, ok := (*slot).(*ast.Name); ok {
		if !c.hasRead(name.ID) || name.Ctx != ast.Load || c.scope.inIterationVar {
			c.name(slot, name)
		}
	} else if _, ok := (*slot).(*ast.Constant); ok {
		return
	} else if attribute, ok := (*slot).(*ast.Attribute); ok {
		c.checkTarget(attribute.Attr, attribute.Ctx, &attribute.Span)
		c.expr(&attribute.Value)
	} else if call, ok := (*slot).(*ast.Call); ok {
		c.expr(&call.Func)
		c.exprs(call.Args)
		if len(call.Keywords) > 0 {
			c.keywords(call.Keywords)
		}
	} else if *slot != nil {
		c.otherExpr(slot)
	}
}

func (c *collector) hasRead(name *ast.Ident) bool {
	i := uint(name.Index)
	return i < uint(len(c.mentions)) && c.mentions[i].readBy == c.scope.number
}

func (c *collector) otherExpr(slot *ast.Expr) {
	switch e := (*slot).(type) {
	case *ast.List:
		c.exprs(e.Elts)
	case *ast.Dict:
		c.exprs(e.Keys)
		c.exprs(e.Values)
	case *ast.Tuple:
		c.exprs(e.Elts)
		c.Operations = append(c.Operations, slot)
	case *ast.Subscript:
		c.expr(&e.Value)
		c.expr(&e.Slice)
		c.Operations = append(c.Operations, slot)
	case *ast.BinOp:
		c.expr(&e.Left)
		c.expr(&e.Right)
		c.Operations = append(c.Operations, slot)
	case *ast.UnaryOp:
		c.expr(&e.Operand)
		c.Operations = append(c.Operations, slot)
	case *ast.Compare:
		c.expr(&e.Left)
		c.exprs(e.Comparators)
		c.Operations = append(c.Operations, slot)
	case *ast.Lambda:
		c.lambda(e)
	case *ast.NamedExpr:
		c.namedExpr(e)
	case *ast.ListComp:
		c.comprehension(slot, "<listcomp>", e.Generators, &e.Elt, nil)
	case *ast.SetComp:
		c.comprehension(slot, "<setcomp>", e.Generators, &e.Elt, nil)
	case *ast.DictComp:
		c.comprehension(slot, "<dictcomp>", e.Generators, &e.Key, &e.Value)
	case *ast.GeneratorExp:
		c.comprehension(slot, "<genexpr>", e.Generators, &e.Elt, nil)
	case *ast.Yield:
		c.yield(e, &e.Value)
	case *ast.YieldFrom:
		c.yield(e, &e.Value)
	case *ast.Await:
		c.await(e)
	default:
		ast.VisitChildren(e, c)
	}
}

func (c *collector) name(slot *ast.Expr, e *ast.Name) {
	switch {
	case e.Ctx == ast.Load && e.ID.IsDebug(): // a constant
		c.Operations = append(c.Operations, slot)
	case c.scope.inUnevaluated:
	case e.Ctx != ast.Load:
		c.checkTarget(e.ID, e.Ctx, &e.Span)
		c.use(e.ID, Assigned, e.Span)
	default:
		c.use(e.ID, Read, e.Span)
		if !e.ID.Underscored() {
			c.mentions[e.ID.Index].readBy = c.scope.number
		}
		// With no arguments, super finds its class through this cell.
		if e.ID == c.super && c.scope.Kind.HasFastLocals() {
			c.use(c.names.Intern(ClassCell), Read, e.Span)
		}
	}
}

func (c *collector) checkTarget(name *ast.Ident, ctx ast.ExprContext, at *source.Span) {
	if name.Underscored() {
		c.checkSpecialTarget(name, ctx, at)
	}
}

func (c *collector) checkSpecialTarget(name *ast.Ident, ctx ast.ExprContext, at *source.Span) {
	switch {
	case ctx == ast.Store:
		c.checkNotDebug(name, *at)
	case ctx == ast.Del && c.target.ChecksContextInSymtable && name.IsDebug():
		source.Failf(*at, "cannot delete __debug__")
	}
}

func (c *collector) keywords(keywords []*ast.Keyword) {
	for i := 0; c.target.ChecksContextInSymtable && i < len(keywords); i++ {
		c.checkNotDebug(keywords[i].Arg, keywords[i].Span)
	}
	for _, keyword := range keywords {
		c.expr(&keyword.Value)
	}
}

// VisitNode implements [ast.Visitor]. A statement comes here by way of stmts.
func (c *collector) VisitNode(n ast.Node) {
	switch n := n.(type) {
	case *ast.Module:
		c.stmts(n.Body)
	case *ast.Interactive:
		c.stmts(n.Body)
	case *ast.AsyncFunctionDef:
		c.functionDef(n, (*ast.FunctionDef)(n), true)
	case *ast.ClassDef:
		c.classDef(n)
	case *ast.TypeAlias:
		c.typeAlias(n)
	case *ast.AnnAssign:
		c.annAssign(n)
	case *ast.Global:
		c.declare(n.Names, DeclaredGlobal, "global", n.Span)
	case *ast.Nonlocal:
		c.declare(n.Names, DeclaredNonlocal, "nonlocal", n.Span)
	case *ast.Import:
		c.imports(n.Names, n.IsLazy, "import", n.Span)
	case *ast.ImportFrom:
		c.importFrom(n)
	case *ast.While:
		c.expr(&n.Test)
		c.conditional(n.Body, n.OrElse)
	case *ast.For:
		c.Loops = append(c.Loops, n)
		c.loop(n)
	case *ast.AsyncFor:
		c.checkAsync("'async for' outside async function", n.Span)
		c.loop((*ast.For)(n))
	case *ast.With:
		c.with(n)
	case *ast.AsyncWith:
		c.checkAsync("'async with' outside async function", n.Span)
		c.with((*ast.With)(n))
	case *ast.Match:
		c.match(n)
	case *ast.Try:
		c.try(n)
	case *ast.TryStar:
		c.try((*ast.Try)(n))
	case *ast.ExceptHandler:
		c.expr(&n.Type)
		c.capture(n.Name, n.Span)
		c.stmts(n.Body)
	case *ast.MatchAs, *ast.MatchStar, *ast.MatchMapping, *ast.MatchClass:
		ast.VisitChildren(n, c)
		c.patternNames(n)
	default:
		ast.VisitChildren(n, c)
	}
}

func (c *collector) patternNames(p ast.Node) {
	switch p := p.(type) {
	case *ast.MatchAs:
		c.capture(p.Name, p.Span)
	case *ast.MatchStar:
		c.capture(p.Name, p.Span)
	case *ast.MatchMapping:
		c.capture(p.Rest, p.Span)
	case *ast.MatchClass:
		for i, attr := range p.KwdAttrs {
			c.checkNotDebug(attr, p.KwdPatterns[i].Pos())
		}
	}
}

// capture binds name, unless it is nil.
func (c *collector) capture(name *ast.Ident, at source.Span) {
	if name != nil {
		c.use(name, Assigned, at)
	}
}

// conditional visits blocks that may not run.
func (c *collector) conditional(body, orElse []ast.Stmt) {
	outer := c.scope.inConditional
	c.scope.inConditional = true
	c.stmts(body)
	c.stmts(orElse)
	c.scope.inConditional = outer
}

func (c *collector) loop(s *ast.For) {
	c.expr(&s.Target)
	c.expr(&s.Iter)
	c.conditional(s.Body, s.OrElse)
}

func (c *collector) with(s *ast.With) {
	for _, item := range s.Items {
		c.expr(&item.ContextExpr)
		c.expr(&item.OptionalVars)
	}
	c.conditional(s.Body, nil)
}

func (c *collector) match(s *ast.Match) {
	annotated := c.scope.HasAnnotations
	c.HasMatch = true
	c.expr(&s.Subject)
	for _, each := range s.Cases {
		c.VisitNode(each.Pattern)
		c.expr(&each.Guard)
		c.conditional(each.Body, nil)
	}
	if !c.target.FindsAnnotationsInMatch {
		c.scope.HasAnnotations = annotated
	}
}

func (c *collector) try(s *ast.Try) {
	outer := c.scope.collecting
	c.scope.inConditional, c.scope.inTry = true, true
	c.stmts(s.Body)
	if !c.target.ScansHandlersBeforeElse {
		c.stmts(s.OrElse)
	}
	for _, handler := range s.Handlers {
		c.VisitNode(handler)
	}
	if c.target.ScansHandlersBeforeElse {
		c.stmts(s.OrElse)
	}
	c.stmts(s.FinalBody)
	c.HasFinally = c.HasFinally || len(s.FinalBody) > 0
	c.scope.collecting = outer
}

// declare handles a global or nonlocal statement.
func (c *collector) declare(names []*ast.Ident, how Use, keyword string, at source.Span) {
	for _, name := range names {
		switch uses := c.scope.usesOf(c.scope.Mangle(name)); {
		case uses&Parameter != 0:
			source.Failf(at, "name '%s' is parameter and %s", name.Text, keyword)
		case uses&Read != 0:
			source.Failf(at, "name '%s' is used prior to %s declaration", name.Text, keyword)
		case uses&Annotated != 0:
			source.Failf(at, "annotated name '%s' can't be %s", name.Text, keyword)
		case uses&Assigned != 0:
			source.Failf(at, "name '%s' is assigned to before %s declaration", name.Text, keyword)
		}
		c.direct(name, how, at)
	}
}

// direct declares name global or nonlocal, and keeps the place for errors that the second walk finds.
func (c *collector) direct(name *ast.Ident, how Use, at source.Span) {
	c.use(name, how, at)
	if c.scope.directives == nil {
		c.scope.directives = map[*ast.Ident]source.Span{}
	}
	if _, declared := c.scope.directives[c.scope.Mangle(name)]; !declared {
		c.scope.directives[c.scope.Mangle(name)] = at
	}
}
