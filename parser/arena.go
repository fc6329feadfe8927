package parser

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/token"
)

// An Arena holds the memory of one tree at a time, so that parsing many files
// allocates little. Each [Parse] that is given an Arena overwrites the nodes
// and identifiers of the last; their strings and constants stay valid. The zero
// value is ready, and one goroutine may use it at a time.
type Arena struct {
	names       ast.Names
	tokens      []token.Token
	fieldTokens []token.Token
	strings     box[code.Str]
	floats      box[code.Float]
	recent      recentNames
	scratch     []byte

	exprs    lists[ast.Expr]
	stmts    lists[ast.Stmt]
	keywords lists[*ast.Keyword]
	params   lists[*ast.Arg]
	aliases  lists[*ast.Alias]
	cmpOps   lists[ast.CmpOperator]

	// Only the common nodes have slabs.
	name      slab[ast.Name]
	constant  slab[ast.Constant]
	attribute slab[ast.Attribute]
	call      slab[ast.Call]
	keyword   slab[ast.Keyword]
	subscript slab[ast.Subscript]
	binOp     slab[ast.BinOp]
	unaryOp   slab[ast.UnaryOp]
	boolOp    slab[ast.BoolOp]
	compare   slab[ast.Compare]
	tuple     slab[ast.Tuple]
	list      slab[ast.List]
	exprStmt  slab[ast.ExprStmt]
	assign    slab[ast.Assign]
	returns   slab[ast.Return]
	ifs       slab[ast.If]
	function  slab[ast.FunctionDef]
	arguments slab[ast.Arguments]
	arg       slab[ast.Arg]
	alias     slab[ast.Alias]
	dict      slab[ast.Dict]
	slice     slab[ast.Slice]
	assert    slab[ast.Assert]
	with      slab[ast.With]
	withItem  slab[ast.WithItem]
	loop      slab[ast.For]
	raise     slab[ast.Raise]
	from      slab[ast.ImportFrom]
}

// What an Arena keeps between files is bounded, so one huge file does not
// raise the memory of a whole build.
const (
	minChunk   = 4
	maxChunk   = 1 << 14
	keptTokens = 1 << 18
)

// reset makes a ready for a source of the given size.
func (a *Arena) reset(size int) {
	a.names.Reset()
	a.recent.reset(size)
	a.strings = box[code.Str]{} // or one file's constants would keep another's source alive
	if cap(a.tokens) > max(keptTokens, 2*size) {
		a.tokens = nil
	}
	for _, part := range [...]interface{ reset() }{
		&a.exprs, &a.stmts, &a.keywords, &a.params, &a.aliases, &a.cmpOps,
		&a.name, &a.constant, &a.attribute, &a.call, &a.keyword, &a.subscript, &a.binOp, &a.unaryOp, &a.boolOp,
		&a.compare, &a.tuple, &a.list, &a.exprStmt, &a.assign, &a.returns, &a.ifs, &a.function, &a.arguments,
		&a.arg, &a.alias, &a.dict, &a.slice, &a.assert, &a.with, &a.withItem, &a.loop, &a.raise, &a.from,
	} {
		part.reset()
	}
}

// A slab hands out zeroed values from a chunk. It keeps only its latest chunk,
// which is the largest.
type slab[T any] struct {
	chunk []T
	used  int
}

func (s *slab[T]) new() *T {
	if s.used == len(s.chunk) {
		s.grow()
	}
	s.used++
	return &s.chunk[s.used-1]
}

func (s *slab[T]) put(value T) *T {
	slot := s.new()
	*slot = value
	return slot
}

// slice returns n values, with no spare capacity.
func (s *slab[T]) slice(n int) []T {
	if s.used+n > len(s.chunk) {
		if n > len(s.chunk) {
			return make([]T, n)
		}
		s.grow()
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

func (s *slab[T]) grow() {
	s.chunk, s.used = make([]T, min(max(2*len(s.chunk), minChunk), maxChunk)), 0
}

func (s *slab[T]) reset() {
	clear(s.chunk[:s.used])
	s.used = 0
}

// lists builds slices whose lengths are not known beforehand. The items wait on
// a stack, which nested lists share, and are then copied to a slab.
type lists[T any] struct {
	slab[T]
	stack []T
	high  int // the stack is nil from here on
}

// A list is a slice that is being built. One that is abandoned needs no cleanup.
type list[T any] struct {
	owner      *lists[T]
	start, end int
}

func (l *lists[T]) begin() list[T] { return list[T]{l, len(l.stack), len(l.stack)} }

// of returns a slice of one item.
func (l *lists[T]) of(item T) []T {
	l.new()
	l.chunk[l.used-1] = item
	return l.chunk[l.used-1 : l.used : l.used]
}

func (l *lists[T]) reset() {
	l.slab.reset()
	clear(l.stack[:max(l.high, len(l.stack))])
	l.stack, l.high = l.stack[:0], 0
	if cap(l.stack) > maxChunk {
		l.stack = nil
	}
}

func (l *list[T]) add(item T) {
	l.owner.stack = append(l.owner.stack[:l.end], item)
	l.end++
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
	owner := l.owner
	if len(owner.chunk) == 0 {
		owner.grow()
	}
	items := owner.slice(l.len())
	copy(items, l.items())
	l.discard()
	return items
}

func (l *list[T]) discard() {
	l.owner.high = max(l.owner.high, len(l.owner.stack))
	l.owner.stack, l.end = l.owner.stack[:l.start], l.start
}
