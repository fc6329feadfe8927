package codegen

// The match statement. A pattern consumes the value on top of the stack. What
// it captures waits under its working values until the whole case has matched.
// A failure jumps into a run of POP_TOPs, as far from the end as there are
// values to drop.

import (
	"slices"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/internal/namelist"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// A matcher is the state of one case, or of one alternative in it.
type matcher struct {
	*generator
	captures      namelist.List // from the top of the stack down
	working       int           // values above the captures, apart from the subject
	failures      []label       // the ith drops i values
	mayBeCatchAll bool
}

func (g *generator) match(s *ast.Match) {
	g.expr(s.Subject)
	end, cases := g.label(), s.Cases
	// A last "case _" needs no subject, so the case before it need not keep one.
	var fallback *ast.MatchCase
	if last := cases[len(cases)-1]; len(cases) > 1 && isWildcard(last.Pattern) {
		fallback, cases = last, cases[:len(cases)-1]
	}
	for i, c := range cases {
		g.matchCase(c, i < len(cases)-1, i == len(s.Cases)-1, end)
	}
	if fallback != nil {
		g.at = fallback.Pattern.Pos()
		g.emit(op.Nop)
		if fallback.Guard != nil {
			g.jumpIf(fallback.Guard, false, end)
		}
		g.caseBody(fallback)
	}
	g.bind(end)
}

func (g *generator) matchCase(c *ast.MatchCase, keepsSubject, isLast bool, end label) {
	at := c.Pattern.Pos()
	g.at = at
	if keepsSubject {
		g.dup()
	}
	m := matcher{generator: g, mayBeCatchAll: c.Guard != nil || isLast}
	m.pattern(c.Pattern)
	g.relocate(at)
	for _, name := range m.captures.Names() {
		g.store(name)
	}
	if c.Guard != nil {
		g.jumpIf(c.Guard, false, m.failure(0))
	}
	if keepsSubject {
		g.relocate(at)
		if g.target.LocatesSubjectPopAtBody {
			g.at = assemble.NextSpan
		}
		g.emit(op.PopTop)
	}
	g.caseBody(c)
	g.jump(g.forwardOp(), end)
	g.at = at
	m.bindFailures()
}

func (g *generator) caseBody(c *ast.MatchCase) {
	g.stmts(c.Body)
	if g.target.UnlocatesCaseEnd {
		g.at = source.NoSpan
	}
}

// failure returns the label that drops n values and goes on to the next case.
func (m *matcher) failure(n int) label {
	for len(m.failures) <= n {
		m.failures = append(m.failures, m.label())
	}
	return m.failures[n]
}

// failBy emits a jump that gives up the match.
func (m *matcher) failBy(jump op.Op) { m.jump(jump, m.failure(m.working+m.captures.Len())) }

func (m *matcher) bindFailures() {
	for n, failure := range slices.Backward(m.failures) {
		m.bind(failure)
		if n > 0 {
			m.emit(op.PopTop)
		}
	}
}

// capture moves the top value under the working values and earlier captures, or drops it if name is nil.
func (m *matcher) capture(name *ast.Ident) {
	if name == nil {
		m.emit(op.PopTop)
		return
	}
	m.checkNotDebug(name, ast.Store)
	m.checkNotCaptured(name)
	m.rotate(m.working + m.captures.Len() + 1)
	m.captures.Add(name)
}

func (m *matcher) checkNotCaptured(name *ast.Ident) {
	if m.captures.Index(name) >= 0 {
		source.Failf(m.at, "multiple assignments to name '%s' in pattern", name.Text)
	}
}

// rotate is sink for any depth.
func (m *matcher) rotate(n int) {
	if m.target.Has(op.RotN) {
		m.emitArg(op.RotN, n)
	} else {
		m.again(func() { m.sink(n) }) // n captures take n² SWAPs
	}
}

func (m *matcher) asPattern(p *ast.MatchAs) {
	switch {
	case p.Pattern != nil:
		m.dup()
		m.working++
		m.pattern(p.Pattern)
		m.working--
		m.relocate(p.Span)
	case m.mayBeCatchAll:
	case p.Name != nil:
		source.Failf(p.Span, "name capture '%s' makes remaining patterns unreachable", p.Name.Text)
	default:
		source.Failf(p.Span, "wildcard makes remaining patterns unreachable")
	}
	m.capture(p.Name)
}

// orPattern tries each alternative on a copy of the subject. All must leave
// their captures in the order of the first's.
func (m *matcher) orPattern(p *ast.MatchOr) {
	end := m.label()
	var order []*ast.Ident
	for i, alternative := range p.Patterns {
		inner := matcher{generator: m.generator, mayBeCatchAll: m.mayBeCatchAll && i == len(p.Patterns)-1}
		m.at = alternative.Pos()
		m.dup()
		inner.pattern(alternative)
		if i == 0 {
			order = inner.captures.Names()
		} else {
			m.reorderCaptures(slices.Clone(inner.captures.Names()), order, p.Span, alternative.Pos())
		}
		m.relocate(alternative.Pos())
		m.jump(m.forwardOp(), end)
		inner.bindFailures()
	}
	m.relocate(p.Span)
	m.emit(op.PopTop)
	m.failBy(m.forwardOp())

	m.bind(end)
	depth := len(order) + 1 + m.working + m.captures.Len()
	for _, name := range order {
		m.rotate(depth)
		m.checkNotCaptured(name)
		m.captures.Add(name)
	}
	m.emit(op.PopTop)
}

// reorderCaptures rotates the values of have, top first, into the order of want.
func (m *matcher) reorderCaptures(have, want []*ast.Ident, whole, alternative source.Span) {
	if len(have) != len(want) || slices.ContainsFunc(want, func(name *ast.Ident) bool { return !slices.Contains(have, name) }) {
		m.relocate(whole)
		source.Failf(m.at, "alternative patterns bind different names")
	}
	m.relocate(alternative)
	for place, name := range slices.Backward(want) {
		if have[place] == name {
			continue
		}
		moved := slices.Index(have, name) + 1
		copy(have, slices.Concat(have[moved:place+1], have[:moved]))
		for range moved {
			m.rotate(place + 1)
		}
	}
}
