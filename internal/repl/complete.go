package repl

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pyc/pyc/parser/token"
)

const indent = "    "

// complete returns what could replace the dotted name before the cursor, which
// counts characters. Where there is only space before it, Tab indents.
func complete(line string, cursor int, names func(path []string) []string) (head string, choices []string, tail string) {
	before, tail := string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
	if strings.TrimSpace(before) == "" {
		return before, []string{indent}, tail
	}
	head = strings.TrimRightFunc(before, func(r rune) bool { return r == '.' || isNamePart(r) })
	path := strings.Split(before[len(head):], ".")
	owner, start := path[:len(path)-1], path[len(path)-1]
	var candidates []string
	switch {
	case head == ":":
		for _, c := range commands {
			candidates = append(candidates, c.name)
		}
	case len(owner) == 0:
		candidates = slices.Concat(token.Keywords(), names(nil))
	default:
		candidates = names(owner)
	}
	for _, name := range candidates {
		hidden := strings.HasPrefix(name, "_") && start == ""
		if strings.HasPrefix(name, start) && !hidden && !strings.ContainsFunc(name, func(r rune) bool { return !isNamePart(r) }) {
			choices = append(choices, name)
		}
	}
	slices.Sort(choices)
	return strings.TrimSuffix(before, start), slices.Compact(choices), tail
}

func isNamePart(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.N) }
