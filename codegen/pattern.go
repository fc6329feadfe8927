package codegen

// The patterns that test and take apart a value.

import (
	"slices"
	"sort"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/internal/fold"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

func (m *matcher) pattern(p ast.Pattern) {
	m.at = p.Pos()
	switch p := p.(type) {
	case *ast.MatchValue:
		if !isConstant(p.Value) && !isAttribute(p.Value) {
			source.Failf(p.Span, "patterns may only match literals and attribute lookups")
		}
		m.expr(p.Value)
		m.comparison(ast.Eq)
		m.toBool()
		m.failBy(op.PopJumpIfFalse)
	case *ast.MatchSingleton:
		m.loadConst(p.Value)
		m.require(ast.Is)
	case *ast.MatchSequence:
		m.sequencePattern(p)
	case *ast.MatchMapping:
		m.mappingPattern(p)
	case *ast.MatchClass:
		m.classPattern(p)
	case *ast.MatchStar:
		m.capture(p.Name)
	case *ast.MatchAs:
		m.asPattern(p)
	case *ast.MatchOr:
		m.orPattern(p)
	}
}

// subpattern matches a part of the subject of parent. It may always match.
func (m *matcher) subpattern(p ast.Pattern, parent source.Span) {
	outer := m.mayBeCatchAll
	m.mayBeCatchAll = true
	m.pattern(p)
	m.mayBeCatchAll = outer
	m.relocate(parent)
}

func isAttribute(e ast.Expr) bool {
	_, attribute := e.(*ast.Attribute)
	return attribute
}

func isWildcard(p ast.Pattern) bool {
	as, ok := p.(*ast.MatchAs)
	return ok && as.Name == nil
}

// matchesUnseen reports whether p needs no value: it is "_" or "*_".
func matchesUnseen(p ast.Pattern) bool {
	star, isStar := p.(*ast.MatchStar)
	return isStar && star.Name == nil || isWildcard(p)
}

// require fails unless the top two values compare so.
func (m *matcher) require(operator ast.CmpOperator) {
	m.comparison(operator)
	m.failBy(op.PopJumpIfFalse)
}

func (m *matcher) requireLength(operator ast.CmpOperator, n int) {
	m.emit(op.GetLen)
	m.loadInt(n)
	m.require(operator)
}

func (m *matcher) sequencePattern(p *ast.MatchSequence) {
	size, star := len(p.Patterns), -1
	for i, item := range p.Patterns {
		if _, isStar := item.(*ast.MatchStar); isStar {
			if star >= 0 {
				source.Failf(p.Span, "multiple starred names in sequence pattern")
			}
			star = i
		}
	}
	m.working++
	m.emit(op.MatchSequence)
	m.failBy(op.PopJumpIfFalse)
	if star < 0 {
		m.requireLength(ast.Eq, size)
	} else if size > 1 {
		m.requireLength(ast.GtE, size-1)
	}
	m.working--

	switch {
	case !slices.ContainsFunc(p.Patterns, func(item ast.Pattern) bool { return !matchesUnseen(item) }):
		m.emit(op.PopTop)
	case star >= 0 && matchesUnseen(p.Patterns[star]):
		m.matchByIndex(p.Patterns, star, p.Span)
	default:
		if star >= 0 {
			m.checkUnpackSize(size, star, "sequence pattern")
		}
		m.unpack(size, star)
		m.matchUnpacked(p.Patterns, p.Span, false)
	}
}

// matchUnpacked matches one value on the stack against each pattern.
func (m *matcher) matchUnpacked(patterns []ast.Pattern, parent source.Span, popsInPlace bool) {
	m.working += len(patterns)
	for _, item := range patterns {
		m.working--
		if popsInPlace && isWildcard(item) {
			m.emit(op.PopTop)
		} else {
			m.subpattern(item, parent)
		}
	}
}

// matchByIndex fetches from the sequence on the stack only the items that
// patterns need, and then drops it. Those after star count from the end.
func (m *matcher) matchByIndex(patterns []ast.Pattern, star int, parent source.Span) {
	m.working++
	for i, item := range patterns {
		if matchesUnseen(item) {
			continue
		}
		m.dup()
		if i < star {
			m.loadInt(i)
		} else {
			m.emit(op.GetLen) // a sequence need not take negative indices
			m.loadInt(len(patterns) - i)
			m.binary(ast.Sub, false)
		}
		m.subscriptOp(ast.Load, 2)
		m.subpattern(item, parent)
	}
	m.working--
	m.emit(op.PopTop)
}

// matchExtracted matches the tuple that MATCH_KEYS or MATCH_CLASS extracted.
// They report failure with a bool above it or, on later targets, with None for it.
func (m *matcher) matchExtracted(patterns []ast.Pattern, parent source.Span, popsInPlace bool) {
	m.working++
	if !m.target.MatchFailsWithNone {
		m.failBy(op.PopJumpIfFalse)
		m.working--
		m.matchByIndex(patterns, len(patterns), parent)
		return
	}
	m.dup()
	m.loadConst(code.None)
	m.require(ast.IsNot)
	m.working--
	m.emitArg(op.UnpackSequence, len(patterns))
	m.matchUnpacked(patterns, parent, popsInPlace)
}

func (m *matcher) mappingPattern(p *ast.MatchMapping) {
	size := len(p.Keys)
	m.working++
	m.emit(op.MatchMapping)
	m.failBy(op.PopJumpIfFalse)
	if size == 0 && p.Rest == nil {
		m.working--
		m.emit(op.PopTop)
		return
	}
	if size > 0 {
		m.requireLength(ast.GtE, size)
	}
	m.checkKeys(p)
	m.exprs(p.Keys)
	m.emitArg(op.BuildTuple, size)
	m.emit(op.MatchKeys)
	m.working++
	m.matchExtracted(p.Patterns, p.Span, false)

	// The subject and the tuple of keys remain.
	m.working -= 2
	switch {
	case p.Rest == nil:
		m.pop(2)
	case m.target.Has(op.CopyDictWithoutKeys):
		m.emit(op.CopyDictWithoutKeys)
		m.working++
		m.capture(p.Rest)
		m.working--
		m.emit(op.PopTop)
	default:
		m.emitArg(op.BuildMap, 0)
		m.emitArg(op.Swap, 3)
		m.emitArg(op.DictUpdate, 2)
		m.emitArg(op.UnpackSequence, size)
		for left := size; left > 0; left-- {
			m.emitArg(op.Copy, left+1)
			m.swap()
			m.emit(op.DeleteSubscr)
		}
		m.capture(p.Rest)
	}
}

func (m *matcher) checkKeys(p *ast.MatchMapping) {
	var constants []code.Const
	for _, key := range p.Keys {
		if constant, ok := key.(*ast.Constant); ok {
			constants = append(constants, constant.Value)
		} else if !isAttribute(key) {
			source.Failf(p.Span, "mapping pattern keys may only match literals and attribute lookups")
		}
	}
	// The shortest run of keys that has a repeat ends with it.
	hasRepeat := func(n int) bool { return len(fold.Set(constants[:n])) < n }
	if hasRepeat(len(constants)) {
		repeat := constants[sort.Search(len(constants), hasRepeat)-1]
		source.Failf(p.Span, "mapping pattern checks duplicate key (%s)", code.Repr(repeat, m.target))
	}
}

func (m *matcher) classPattern(p *ast.MatchClass) {
	first, repeat := m.firstRepeat(p.KwdAttrs)
	names := make(code.Tuple, len(p.KwdAttrs))
	for i, attr := range p.KwdAttrs {
		m.at = p.KwdPatterns[i].Pos()
		m.checkNotDebug(attr, ast.Store)
		if i == first {
			source.Failf(p.KwdPatterns[repeat].Pos(), "attribute name repeated in class pattern: %s", attr.Text)
		}
		names[i] = m.nameConst(attr)
	}
	m.at = p.Span
	m.expr(p.Cls)
	m.loadConst(names)
	m.emitArg(op.MatchClass, len(p.Patterns))
	m.matchExtracted(slices.Concat(p.Patterns, p.KwdPatterns), p.Span, true)
}
