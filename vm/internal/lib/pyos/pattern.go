package pyos

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// anyFolders is the part of a pattern that stands for any number of parts.
const anyFolders = "**"

// matchSequence matches items against a pattern, in which a wild element stands for any run of them.
func matchSequence[P, T any](pattern []P, items []T, isWild func(P) bool, matches func(P, T) bool) bool {
	afterWild, resume := -1, 0
	for p, i := 0, 0; p < len(pattern) || i < len(items); {
		switch {
		case p < len(pattern) && isWild(pattern[p]):
			p++
			afterWild, resume = p, i
		case p < len(pattern) && i < len(items) && matches(pattern[p], items[i]):
			p, i = p+1, i+1
		case afterWild >= 0 && resume < len(items):
			resume++
			p, i = afterWild, resume
		default:
			return false
		}
	}
	return true
}

// elementsOf splits a shell pattern into single characters and sets in brackets.
func elementsOf(pattern []rune) (elements [][]rune) {
	for len(pattern) > 0 {
		size := 1
		if pattern[0] == '[' && len(pattern) > 2 {
			first := 2 // a bracket that comes first is a member
			if pattern[1] == '!' {
				first++
			}
			if end := slices.Index(pattern[first:], ']'); end >= 0 {
				size = first + end + 1
			}
		}
		elements, pattern = append(elements, pattern[:size]), pattern[size:]
	}
	return elements
}

func matchesCharacter(element []rune, r rune) bool {
	if len(element) == 1 {
		return element[0] == '?' || element[0] == r
	}
	set, negated := element[1:len(element)-1], element[1] == '!'
	if negated {
		set = set[1:]
	}
	for ; len(set) > 0; set = set[1:] {
		low := set[0]
		if len(set) > 2 && set[1] == '-' {
			set = set[2:]
		}
		if low <= r && r <= set[0] {
			return !negated
		}
	}
	return negated
}

// A namePattern is a shell pattern for one name.
type namePattern struct {
	source     string
	elements   [][]rune
	ignoreCase bool
}

// anyName matches any name, even the empty one beside a root.
var anyName = namePattern{elements: [][]rune{{'*'}}}

func runesOf(s string, folded bool) (runes []rune) {
	if folded {
		s = lower(s)
	}
	runes = make([]rune, 0, len(s))
	for _, r := range text.Runes(s) {
		runes = append(runes, r)
	}
	return runes
}

func compile(names []string, ignoreCase bool) (patterns []namePattern) {
	for _, name := range names {
		patterns = append(patterns, namePattern{name, elementsOf(runesOf(name, ignoreCase)), ignoreCase})
	}
	return patterns
}

// matches counts its cost in s.
func (p namePattern) matches(s *core.Script, name string) bool {
	if s.Fail(s.T.Steps(len(p.elements) * len(name))); s.Err != nil || name == "" && (p.source == "*" || p.source == anyFolders) {
		return false
	}
	return matchSequence(p.elements, runesOf(name, p.ignoreCase), func(element []rune) bool { return element[0] == '*' }, matchesCharacter)
}

func (p pure) ignoresCase(c *call, caseSensitive core.Value) bool {
	if caseSensitive.IsNone() {
		return p.syntax == windows
	}
	return !c.Truth(caseSensitive)
}

func matchesWhole(c *call, args []core.Value) core.Value {
	p := pureOf(c, args[0])
	names := strings.Split(p.text(), p.sep)
	pattern := compile(strings.Split(p.combine(c, args[1:2]).text(), p.sep), p.ignoresCase(c, args[2]))
	isWild := func(part namePattern) bool { return part.source == anyFolders }
	if isWild(pattern[len(pattern)-1]) {
		pattern = append(pattern, anyName) // what is inside a folder, and not the folder
	} else if isWild(pattern[0]) && names[0] == "" {
		pattern = append([]namePattern{anyName, anyName}, pattern...) // a root alone is no folder
	}
	return core.Bool(matchSequence(pattern, names, isWild, func(part namePattern, name string) bool { return part.matches(&c.Script, name) }))
}

func matchesEnd(c *call, args []core.Value) core.Value {
	p := pureOf(c, args[0])
	pattern := p.combine(c, args[1:2])
	parts, wanted := p.appendParts(nil), pattern.appendParts(nil)
	if len(wanted) == 0 {
		return c.Raise(core.ValueError, "empty pattern")
	} else if pattern.drive+pattern.root == "" {
		parts = parts[max(len(parts)-len(wanted), 0):]
	}
	return core.Bool(slices.EqualFunc(wanted, parts, func(wanted, part string) bool { // an anchor has separators in it
		return slices.EqualFunc(compile(strings.Split(wanted, p.sep), p.ignoresCase(c, args[2])), strings.Split(part, p.sep),
			func(pattern namePattern, name string) bool { return pattern.matches(&c.Script, name) })
	}))
}
