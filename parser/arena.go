package parser

import (
	"github.com/pyc/pyc/internal/box"
	"github.com/pyc/pyc/internal/slab"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// An Arena holds the memory of one tree at a time, so that parsing many files
// allocates little. Each [Parse] that is given an Arena overwrites the nodes
// and identifiers of the last; their strings and constants stay valid, unless
// they are Transient. The zero value is ready, for one goroutine at a time.
type Arena struct {
	names       ast.Names
	tokens      []token.Token
	fieldTokens []token.Token
	constants   box.Constants
	scratch     []byte

	exprs     lists[ast.Expr]
	stmts     lists[ast.Stmt]
	keywords  lists[*ast.Keyword]
	params    lists[*ast.Arg]
	aliases   lists[*ast.Alias]
	withItems lists[*ast.WithItem]
	cmpOps    lists[ast.CmpOperator]

	// Only the common nodes have slabs.
	name      slab.Slab[ast.Name]
	constant  slab.Slab[ast.Constant]
	attribute slab.Slab[ast.Attribute]
	call      slab.Slab[ast.Call]
	keyword   slab.Slab[ast.Keyword]
	subscript slab.Slab[ast.Subscript]
	binOp     slab.Slab[ast.BinOp]
	unaryOp   slab.Slab[ast.UnaryOp]
	boolOp    slab.Slab[ast.BoolOp]
	compare   slab.Slab[ast.Compare]
	tuple     slab.Slab[ast.Tuple]
	list      slab.Slab[ast.List]
	exprStmt  slab.Slab[ast.ExprStmt]
	assign    slab.Slab[ast.Assign]
	returns   slab.Slab[ast.Return]
	ifs       slab.Slab[ast.If]
	function  slab.Slab[ast.FunctionDef]
	arguments slab.Slab[ast.Arguments]
	arg       slab.Slab[ast.Arg]
	alias     slab.Slab[ast.Alias]
	dict      slab.Slab[ast.Dict]
	slice     slab.Slab[ast.Slice]
	assert    slab.Slab[ast.Assert]
	with      slab.Slab[ast.With]
	withItem  slab.Slab[ast.WithItem]
	loop      slab.Slab[ast.For]
	raise     slab.Slab[ast.Raise]
	from      slab.Slab[ast.ImportFrom]
	field     slab.Slab[ast.FormattedValue]
	joinedStr slab.Slab[ast.JoinedStr]
	imports   slab.Slab[ast.Import]
	class     slab.Slab[ast.ClassDef]
	clause    slab.Slab[ast.Comprehension]
}

// What an Arena keeps between files is bounded, so one huge file does not
// raise the memory of a whole build.
const (
	keptItems  = 1 << 14
	keptTokens = 1 << 18
)

// reset makes a ready for a source of the given size.
func (a *Arena) reset(size int, transient bool) {
	a.names.Reset()
	a.constants.Begin(transient)
	if cap(a.tokens) > max(keptTokens, 2*size) {
		a.tokens = nil
	}
	for _, part := range [...]interface{ Recycle() }{
		&a.exprs, &a.stmts, &a.keywords, &a.params, &a.aliases, &a.withItems, &a.cmpOps,
		&a.name, &a.constant, &a.attribute, &a.call, &a.keyword, &a.subscript, &a.binOp, &a.unaryOp, &a.boolOp,
		&a.compare, &a.tuple, &a.list, &a.exprStmt, &a.assign, &a.returns, &a.ifs, &a.function, &a.arguments,
		&a.arg, &a.alias, &a.dict, &a.slice, &a.assert, &a.with, &a.withItem, &a.loop, &a.raise, &a.from,
		&a.field, &a.joinedStr, &a.imports, &a.class, &a.clause,
	} {
		part.Recycle()
	}
}

// lists builds slices whose lengths are not known beforehand. The items wait on
// a stack, which nested lists share, and are then copied to a slab.
type lists[T any] struct {
	slab.Slab[T]
	stack []T // as long as it has ever been in this file
	top   int
}

// A list is a slice that is being built. One that is abandoned needs no cleanup.
type list[T any] struct {
	owner      *lists[T]
	start, end int
}

func (l *lists[T]) begin() list[T] { return list[T]{l, l.top, l.top} }

// of returns a slice of one item.
func (l *lists[T]) of(item T) []T {
	items := l.Make(1)
	items[0] = item
	return items
}

// Recycle takes back the slices, and empties the stack.
func (l *lists[T]) Recycle() {
	l.Slab.Recycle()
	clear(l.stack)
	l.stack, l.top = l.stack[:0], 0
	if cap(l.stack) > keptItems {
		l.stack = nil
	}
}

func (l *list[T]) add(item T) {
	owner, end := l.owner, l.end
	if end < len(owner.stack) {
		owner.stack[end] = item
	} else {
		owner.stack = append(owner.stack, item)
	}
	l.end, owner.top = end+1, end+1
}

func (l *list[T]) len() int { return l.end - l.start }

func (l *list[T]) truncate(n int) { l.end = l.start + n }

// items returns the items so far. They are valid until the next add or finish.
func (l *list[T]) items() []T { return l.owner.stack[l.start:l.end] }

// finish returns the items, or nil if there are none, and empties the list.
func (l *list[T]) finish() []T {
	if l.end == l.start {
		return nil
	}
	return l.move()
}

func (l *list[T]) move() []T {
	owner, start := l.owner, l.start
	items := owner.Make(l.end - start)
	waiting := owner.stack[start:][:len(items)]
	for i := range items { // Most are too short to repay the calls behind copy.
		items[i] = waiting[i]
	}
	l.discard()
	return items
}

func (l *list[T]) discard() { l.owner.top, l.end = l.start, l.start }
