package pyos

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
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

// A nameMatcher reports whether one part of a path matches a shell pattern.
type nameMatcher func(pattern, name string) bool

func matcherFor(c *call, caseSensitive core.Value) nameMatcher {
	ignoreCase := caseSensitive.Given() && !c.Truth(caseSensitive)
	return func(pattern, name string) bool {
		if ignoreCase {
			pattern, name = strings.ToLower(pattern), strings.ToLower(name)
		}
		if c.Fail(c.T.Steps(len(pattern) * len(name))); !c.OK() || strings.HasPrefix(name, "/") {
			return pattern == name
		}
		return matchSequence(elementsOf([]rune(pattern)), []rune(name), func(element []rune) bool { return element[0] == '*' }, matchesCharacter)
	}
}

func matchesWhole(c *call, args []core.Value) core.Value {
	pattern := rootedParts(c.Text(args[1]))
	if len(pattern) > 1 && pattern[len(pattern)-1] == anyFolders {
		pattern = append(pattern, "*") // what is inside a folder, and not the folder
	}
	return core.Bool(matchSequence(pattern, rootedParts(c.Text(args[0])), func(part string) bool { return part == anyFolders }, matcherFor(c, args[2])))
}

func matchesEnd(c *call, args []core.Value) core.Value {
	parts, pattern := rootedParts(c.Text(args[0])), rootedParts(pathOf(c, args[1]).text)
	if len(pattern) == 0 {
		return c.Raise(core.ValueError, "empty pattern")
	}
	return core.Bool(slices.EqualFunc(pattern, parts[max(len(parts)-len(pattern), 0):], matcherFor(c, args[2])))
}

// A globber collects the paths under a folder that match a pattern, relative to that folder.
type globber struct {
	*call
	top         string
	matches     nameMatcher
	followLinks bool // under anyFolders
	foldersOnly bool
	found       []core.Value
	seen        map[string]bool
}

func glob(c *call, args []core.Value) core.Value {
	top, err := osconv.Path(c.T, args[0])
	c.Fail(err)
	pattern, err := osconv.Path(c.T, args[1])
	if c.Fail(err); strings.HasPrefix(pattern, "/") {
		return c.Raise(core.NotImplementedError, "Non-relative patterns are unsupported")
	} else if len(partsOf(pattern)) == 0 {
		return c.Raise(core.ValueError, "Unacceptable pattern: %s", c.Method(args[0], "with_segments", args[1]))
	}
	g := globber{
		call: c, top: top, matches: matcherFor(c, args[2]), followLinks: c.Truth(args[3]),
		foldersOnly: strings.HasSuffix(pattern, "/"), seen: map[string]bool{},
	}
	g.search("", partsOf(pattern))
	return c.List(g.found)
}

func (g *globber) search(at string, pattern []string) {
	if !g.Going() {
		return
	}
	if len(pattern) == 0 {
		g.add(at)
		return
	}
	if pattern[0] == ".." || pattern[0] == anyFolders && host.IsKind(g.T.Host, joined(g.top, at), host.Directory) {
		g.search(joined(at, strings.TrimPrefix(pattern[0], anyFolders)), pattern[1:])
	}
	entries, _ := g.T.Host.ReadDir(joined(g.top, at)) // what cannot be listed holds no match
	for _, entry := range entries {
		switch next := joined(at, entry.Name()); {
		case pattern[0] != anyFolders:
			if g.matches(pattern[0], entry.Name()) {
				g.search(next, pattern[1:])
			}
		case entry.IsDir() || g.followLinks && host.IsKind(g.T.Host, joined(g.top, next), host.Directory):
			g.search(next, pattern)
		case len(pattern) == 1 && !g.foldersOnly:
			g.add(next)
		}
	}
}

func (g *globber) add(path string) {
	if path = strings.TrimSuffix(path, "/"); g.seen[path] || g.foldersOnly && !host.IsKind(g.T.Host, joined(g.top, path), host.Directory) {
		return
	}
	g.seen[path], g.found = true, append(g.found, osconv.Text(g.T, path))
}
