package sre

import (
	"fmt"
	"math"
	"strconv"

	"github.com/pyc/pyc/internal/text"
)

// maxNesting bounds the depth of groups, as Python's recursion limit does.
const maxNesting = 1000

type parser struct {
	scanner
	pattern *Pattern
	flags   Flags // in force here
	heeded  Flags // the global flags that have an effect
	depth   int
	groups  []*node // by number; nil while a group is open
	// lookBehindGroups is the first group inside the look-behind being read, or 0.
	lookBehindGroups int
	conditions       []groupUse // may name a group that comes later
}

type groupUse struct{ group, pos int }

func parse(pattern *Pattern, source string, heeded Flags) *node {
	p := parser{scanner: newScanner(&pattern.Options, source), pattern: pattern, flags: pattern.Flags, heeded: heeded, groups: []*node{nil}}
	root := p.choice()
	pattern.Flags = p.checkedFlags()
	if p.next != end {
		p.failAt(p.pos, "unbalanced parenthesis")
	}
	for _, use := range p.conditions {
		if use.group >= len(p.groups) {
			p.failAt(use.pos, "invalid group reference %d", use.group)
		}
	}
	return root
}

func (p *parser) checkedFlags() Flags {
	switch has := func(flags Flags) bool { return p.flags&flags == flags }; {
	case p.Bytes && has(Unicode):
		refuse(ValueError, "cannot use UNICODE flag with a bytes pattern")
	case p.Bytes && has(ASCII|Locale):
		refuse(ValueError, "ASCII and LOCALE flags are incompatible")
	case !p.Bytes && has(Locale):
		refuse(ValueError, "cannot use LOCALE flag with a str pattern")
	case has(ASCII | Unicode):
		refuse(ValueError, "ASCII and UNICODE flags are incompatible")
	case p.isUnicode():
		return p.flags | Unicode
	}
	return p.flags
}

func (p *parser) isUnicode() bool { return !p.Bytes && p.flags&ASCII == 0 }

func (p *parser) folding() folding {
	switch {
	case p.flags&IgnoreCase == 0:
		return exactCase
	case p.isUnicode():
		return foldUnicode
	default:
		return foldASCII
	}
}

func (p *parser) warn(format string, args ...any) {
	p.pattern.Warnings = append(p.pattern.Warnings, fmt.Sprintf(format, args...))
}

// choice parses:
//
//	choice = sequence { "|" sequence }
func (p *parser) choice() *node {
	options := []*node{p.sequence(p.depth == 0)}
	for p.accept('|') {
		options = append(options, p.sequence(false))
	}
	if len(options) == 1 {
		return options[0]
	}
	return branches(choiceNode, options...)
}

// sequence parses the following. Global flags may open the first in a pattern.
//
//	sequence = { atom [ quantifier ] }
func (p *parser) sequence(first bool) *node {
	var items []*node
	for p.next != end && p.next != '|' && p.next != ')' {
		start := p.pos
		t := p.take()
		var item *node
		switch {
		case p.flags&Verbose != 0 && t.in(whitespace):
		case p.flags&Verbose != 0 && t == '#':
			for t != '\n' && t != end {
				t = p.take()
			}
		case t == '(':
			item = p.group(start, first && len(items) == 0)
		case t.in("*+?{"):
			if least, most, ok := p.bounds(t); ok {
				p.repeat(items, start, least, most)
			} else {
				item = p.literal('{')
			}
		default:
			item = p.atom(start, t)
		}
		if item != nil {
			items = append(items, item)
		}
	}
	return sequence(items)
}

func (p *parser) atom(start int, t token) *node {
	multiline := p.flags&Multiline != 0
	switch {
	case t.isEscape():
		return p.escape(start, t.char())
	case t == '[':
		return p.set(start)
	case t == '.' && p.flags&DotAll != 0:
		return oneOf(&charSet{negated: true})
	case t == '.':
		return oneOf(&charSet{negated: true, ranges: []charRange{{'\n', '\n'}}})
	case t == '^' && multiline:
		return anchored(lineStart)
	case t == '^':
		return anchored(textStart)
	case t == '$' && multiline:
		return anchored(lineEnd)
	case t == '$':
		return anchored(lastLineEnd)
	default:
		return p.literal(t.char())
	}
}

func oneOf(set *charSet) *node { return &node{kind: setNode, set: set, width: width{1, 1}} }
func anchored(a anchor) *node  { return &node{kind: anchorNode, anchor: a} }

func (p *parser) literal(r rune) *node {
	if folding := p.folding(); folding.next(r) != r {
		return oneOf(&charSet{ranges: []charRange{{r, r}}, folding: folding})
	}
	return &node{kind: literalNode, char: r, width: width{1, 1}}
}

// bounds parses the rest of a quantifier. A brace that starts none is a literal.
//
//	quantifier = ( "*" | "+" | "?" | "{" [ digits ] [ "," [ digits ] ] "}" ) [ "?" | "+" ]
func (p *parser) bounds(t token) (least, most int, ok bool) {
	switch t {
	case '*':
		return 0, MaxRepeat, true
	case '+':
		return 1, MaxRepeat, true
	case '?':
		return 0, 1, true
	}
	start := p.pos
	low := p.takeWhile(math.MaxInt, decimalDigits)
	high := low
	if p.accept(',') {
		high = p.takeWhile(math.MaxInt, decimalDigits)
	}
	if p.pos == start || !p.accept('}') {
		p.seek(start)
		return 0, 0, false
	}
	least, most = bound(low, 0), bound(high, MaxRepeat)
	if most < least {
		p.failAt(start, "min repeat greater than max repeat")
	}
	return least, most, true
}

func bound(digits string, otherwise int) int {
	if digits == "" {
		return otherwise
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n >= MaxRepeat {
		refuse(OverflowError, "the repetition number is too large")
	}
	return n
}

// repeat applies the quantifier that began at start to the last of items.
func (p *parser) repeat(items []*node, start, least, most int) {
	last := len(items) - 1
	if last < 0 || items[last].kind == anchorNode {
		p.failAt(start, "nothing to repeat")
	}
	if items[last].kind == repeatNode {
		p.failAt(start, "multiple repeat")
	}
	n := &node{kind: repeatNode, min: least, max: most, children: []*node{items[last]}, width: items[last].width.times(least, most)}
	if p.accept('?') {
		n.greed = lazy
	} else if p.accept('+') {
		n.greed = possessive
	}
	items[last] = n
}

// set parses the rest of:
//
//	set = "[" [ "^" ] member { member } "]"
//	member = char [ "-" char ] | class
func (p *parser) set(open int) *node {
	if p.next == '[' {
		p.warn("Possible nested set at position %d", p.pos)
	}
	set := &charSet{negated: p.accept('^'), folding: p.folding(), db: p.database()}
	take := func() token {
		if p.next == end {
			p.failAt(open, "unterminated character set")
		}
		return p.take()
	}
	for first := true; ; first = false {
		start := p.pos
		t := take()
		if t == ']' && !first {
			return oneOf(set)
		}
		if !first && t.in("-&~|") && p.next == t {
			p.warn("Possible set %s at position %d", setOperators[t], start)
		}
		low, class := p.member(start, t)
		lowText := p.since(start)
		if !p.accept('-') {
			set.add(low, class)
			continue
		}
		highStart := p.pos
		t = take()
		if t == ']' {
			set.add(low, class)
			set.add('-', 0)
			return oneOf(set)
		}
		if t == '-' {
			p.warn("Possible set difference at position %d", highStart-1)
		}
		// Python's message shows, and counts back over, only the first token of each end.
		highText := p.since(highStart)
		high, highClass := p.member(highStart, t)
		if class != 0 || highClass != 0 || high < low {
			if lowText[0] == '\\' && lowText[1] < 0x80 {
				lowText = lowText[:2]
			}
			shown := lowText + "-" + highText
			p.failAt(p.pos-text.Len(shown), "bad character range %s", shown)
		}
		set.ranges = append(set.ranges, charRange{low, high})
	}
}

var setOperators = [...]string{'-': "difference", '&': "intersection", '~': "symmetric difference", '|': "union"}

// database returns the source of character classes, or nil for ASCII's.
func (p *parser) database() *text.Database {
	if p.isUnicode() {
		return p.Unicode
	}
	return nil
}
