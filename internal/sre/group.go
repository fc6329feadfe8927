package sre

import (
	"strconv"
	"strings"

	"github.com/pyc/pyc/internal/text"
)

// MaxGroups is the bound on a group's number.
const MaxGroups = 1<<30 - 1

// group parses the rest of what began with "(" at open. It returns nil for a
// comment, and for global flags, which may stand only first.
func (p *parser) group(open int, first bool) *node {
	if !p.accept('?') {
		return p.capture(open, "", 0)
	}
	switch t := p.takeInGroup(); {
	case t == ':':
		return sequence([]*node{p.body(open)})
	case t == '>':
		return branches(atomicNode, p.body(open))
	case t == '=' || t == '!':
		return &node{kind: lookNode, negated: t == '!', children: []*node{p.body(open)}}
	case t == '<':
		if t = p.takeInGroup(); t.in("=!") {
			return p.lookBehind(open, t == '!')
		}
	case t == 'P':
		if t = p.takeInGroup(); t.in("<=") {
			return p.named(open, t)
		}
	case t == '#':
		for t != ')' {
			if t = p.take(); t == end {
				p.failAt(open, "missing ), unterminated comment")
			}
		}
		return nil
	case t == '(':
		return p.conditional(open)
	case t.in(flagLetters + "-"):
		return p.flagged(open, t, first)
	}
	p.failAt(open+1, "unknown extension %s", p.since(open+1))
	return nil
}

func (p *parser) takeInGroup() token {
	if p.next == end {
		p.failAt(p.pos, "unexpected end of pattern")
	}
	return p.take()
}

// body parses a choice and the ")" of the group that began at open.
func (p *parser) body(open int) *node {
	p.enter()
	n := p.choice()
	p.leave(open)
	return n
}

func (p *parser) enter() {
	if p.depth++; p.depth > maxNesting {
		refuse(RecursionError, "maximum recursion depth exceeded")
	}
}

func (p *parser) leave(open int) {
	p.depth--
	if !p.accept(')') {
		p.failAt(open, "missing ), unterminated subpattern")
	}
}

func (p *parser) capture(open int, name string, namePos int) *node {
	number := len(p.groups)
	if name != "" {
		if old, ok := p.pattern.numbers[name]; ok {
			p.failAt(namePos, "redefinition of group name %s as group %d; was group %d", p.Unicode.Repr(name), number, old)
		}
		if p.pattern.numbers == nil {
			p.pattern.numbers = map[string]int{}
		}
		p.pattern.numbers[name] = number
	}
	p.groups, p.pattern.Names = append(p.groups, nil), append(p.pattern.Names, name)
	n := branches(captureNode, p.body(open))
	n.group, p.groups[number] = number, n
	return n
}

// named parses the rest of "(?P<name>...)" or "(?P=name)".
func (p *parser) named(open int, t token) *node {
	pos := p.pos
	if t == '=' {
		return p.reference(p.numberOf(p.takeName(')', "group name"), pos), pos)
	}
	name := p.takeName('>', "group name")
	p.checkGroupName(name, pos)
	return p.capture(open, name, pos)
}

func (p *parser) numberOf(name string, pos int) int {
	p.checkGroupName(name, pos)
	number, ok := p.pattern.numbers[name]
	if !ok {
		p.failAt(pos, "unknown group name %s", p.Unicode.Repr(name))
	}
	return number
}

func (p *parser) reference(group, pos int) *node {
	if p.groups[group] == nil {
		p.failAt(pos, "cannot refer to an open group")
	}
	p.checkUseBehind(group)
	return &node{kind: referenceNode, group: group, folding: p.folding(), width: p.groups[group].width}
}

func (p *parser) checkUseBehind(group int) {
	switch {
	case p.lookBehindGroups == 0:
	case group >= len(p.groups) || p.groups[group] == nil:
		p.failAt(p.pos, "cannot refer to an open group")
	case group >= p.lookBehindGroups:
		p.failAt(p.pos, "cannot refer to group defined in the same lookbehind subpattern")
	}
}

func (p *parser) lookBehind(open int, negated bool) *node {
	if p.lookBehindGroups == 0 {
		p.lookBehindGroups = len(p.groups)
		defer func() { p.lookBehindGroups = 0 }()
	}
	return &node{kind: lookNode, behind: true, negated: negated, children: []*node{p.body(open)}}
}

// conditional parses the rest of "(?(group)yes|no)".
func (p *parser) conditional(open int) *node {
	pos := p.pos
	name := p.takeName(')', "group name")
	group, isNumber := p.groupNumber(name, pos)
	switch {
	case !isNumber:
		group = p.numberOf(name, pos)
	case group == 0:
		p.failAt(pos, "bad group number")
	default:
		p.conditions = append(p.conditions, groupUse{group, pos})
	}
	p.checkUseBehind(group)
	p.enter()
	yes, no := p.sequence(false), sequence(nil)
	if p.accept('|') {
		if no = p.sequence(false); p.next == '|' {
			p.failAt(p.pos, "conditional backref with more than two branches")
		}
	}
	p.leave(open)
	n := branches(conditionalNode, yes, no)
	n.group = group
	return n
}

// groupNumber reads a group's name, which starts at pos, if it is all digits.
func (s *scanner) groupNumber(name string, pos int) (group int, isNumber bool) {
	if strings.Trim(name, decimalDigits) != "" {
		return 0, false
	}
	group, err := strconv.Atoi(name)
	if err != nil || group >= MaxGroups {
		s.failAt(pos, "invalid group reference %s", strings.TrimLeft(name, "0"))
	}
	return group, true
}

const flagLetters = "iLmsuxa"

func flagOf(t token) Flags {
	return [...]Flags{IgnoreCase, Locale, Multiline, DotAll, Unicode, Verbose, ASCII}[strings.IndexRune(flagLetters, t.char())]
}

// flagged parses the rest of "(?flags)" or "(?flags-flags:...)", from t.
func (p *parser) flagged(open int, t token, first bool) *node {
	var on, off Flags
	for ; t.in(flagLetters); t = p.takeFlag(")-:", "missing -, : or )") {
		on |= flagOf(t)
		switch {
		case t == 'L' && !p.Bytes:
			p.failAt(p.pos, "bad inline flags: cannot use 'L' flag with a str pattern")
		case t == 'u' && p.Bytes:
			p.failAt(p.pos, "bad inline flags: cannot use 'u' flag with a bytes pattern")
		case flagOf(t)&alphabets != 0 && on&alphabets != flagOf(t):
			p.failAt(p.pos, "bad inline flags: flags 'a', 'u' and 'L' are incompatible")
		}
	}
	if t == ')' {
		if !first {
			p.failAt(open, "global flags not at the start of the expression")
		}
		p.flags |= on & p.heeded
		return nil
	}
	if t == '-' {
		for t = p.takeFlag("", "missing flag"); t != ':'; t = p.takeFlag(":", "missing :") {
			if off |= flagOf(t); off&alphabets != 0 {
				p.failAt(p.pos, "bad inline flags: cannot turn off flags 'a', 'u' and 'L'")
			}
		}
	}
	if on&off != 0 {
		p.failAt(p.pos-1, "bad inline flags: flag turned on and off")
	}
	outer := p.flags
	if on&alphabets != 0 {
		off |= alphabets
	}
	p.flags = outer&^off | on
	n := sequence([]*node{p.body(open)})
	p.flags = outer
	return n
}

// takeFlag takes a flag's letter or one of others.
func (p *parser) takeFlag(others, complaint string) token {
	pos := p.pos
	t := p.take()
	if t.in(flagLetters) || t.in(others) {
		return t
	}
	if t != end && !t.isEscape() && p.Unicode.Is(t.char(), text.Alpha) {
		complaint = "unknown flag"
	}
	p.failAt(pos, "%s", complaint)
	return end
}
