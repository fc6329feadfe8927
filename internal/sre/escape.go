package sre

import (
	"strconv"
	"strings"
	"unicode"
)

// controlChar returns what an escape such as \n stands for.
func controlChar(c rune) (rune, bool) {
	if i := strings.IndexRune(`abfnrtv\`, c); i >= 0 {
		return rune("\a\b\f\n\r\t\v\\"[i]), true
	}
	return 0, false
}

func isLetter(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// escape parses the rest of an escape outside a set. It began at start with c.
func (p *parser) escape(start int, c rune) *node {
	switch c {
	case 'A':
		return anchored(textStart)
	case 'Z':
		return anchored(textEnd)
	case 'b', 'B':
		n := anchored(boundary)
		if c == 'B' {
			n.anchor = notBoundary
		}
		n.set = &charSet{classes: word, db: p.database()}
		return n
	}
	if token(c).in(decimalDigits) {
		r, group := p.octalOrGroup(start, c)
		if group == 0 {
			return p.literal(r)
		}
		if group >= len(p.groups) {
			p.failAt(start+1, "invalid group reference %d", group)
		}
		return p.reference(group, start)
	}
	r, class := p.member(start, escaped|token(c))
	if class != 0 {
		return oneOf(&charSet{classes: class, db: p.database()})
	}
	return p.literal(r)
}

// octalOrGroup parses the rest of an escape that began at start with the digit
// c. It is octal if c is 0 or there are three octal digits, and else a group.
func (s *scanner) octalOrGroup(start int, c rune) (r rune, group int) {
	if c == '0' {
		return s.octal(start), 0
	}
	second := s.next
	if !second.in(decimalDigits) {
		return 0, int(c - '0')
	}
	s.take()
	if token(c).in(octalDigits) && second.in(octalDigits) && s.next.in(octalDigits) {
		return s.octal(start), 0
	}
	return 0, int(c-'0')*10 + int(second-'0')
}

// octal parses the rest of the escape at start, to three digits in all.
func (s *scanner) octal(start int) rune {
	s.takeWhile(start+4-s.pos, octalDigits)
	value, err := strconv.ParseUint(s.since(start+1), 8, 8)
	if err != nil {
		s.failAt(start, "octal escape value %s outside of range 0-0o377", s.since(start))
	}
	return rune(value)
}

// member parses the rest of the character or class that began at start with t.
func (p *parser) member(start int, t token) (rune, classes) {
	c := t.char()
	if !t.isEscape() {
		return c, 0
	}
	if i := strings.IndexRune(classLetters, c); i >= 0 {
		return 0, 1 << i
	}
	if r, ok := controlChar(c); ok {
		return r, 0
	}
	switch {
	case c == 'x':
		return p.hex(start, 2), 0
	case c == 'u' && !p.Bytes:
		return p.hex(start, 4), 0
	case c == 'U' && !p.Bytes:
		return p.hex(start, 8), 0
	case c == 'N' && !p.Bytes:
		return p.namedChar(start), 0
	case token(c).in(octalDigits):
		return p.octal(start), 0
	case isLetter(c) || c == '8' || c == '9':
		p.failAt(start, "bad escape %s", p.since(start))
	}
	return c, 0
}

func (p *parser) hex(start, length int) rune {
	digits := p.takeWhile(length, hexDigits)
	if len(digits) < length {
		p.failAt(start, "incomplete escape %s", p.since(start))
	}
	value, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || value > unicode.MaxRune {
		p.failAt(start, "bad escape %s", p.since(start))
	}
	return rune(value)
}

func (p *parser) namedChar(start int) rune {
	if !p.accept('{') {
		p.failAt(p.pos, "missing {")
	}
	name := p.takeName('}', "character name")
	r, ok := p.Unicode.Lookup(name)
	if !ok {
		p.failAt(start, "undefined character name %s", p.Unicode.Repr(name))
	}
	return r
}
