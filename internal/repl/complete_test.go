package repl

import (
	"fmt"
	"strings"
	"testing"
)

func TestComplete(t *testing.T) {
	names := func(path []string) []string {
		return map[string][]string{"": {"été", "wide", "not a name"}, "a.b": {"_hidden", "cd", "ce"}}[strings.Join(path, ".")]
	}
	for line, want := range map[string]string{
		"wi|":         `"" ["wide" "with"] ""`,
		"'é' + é|)":   `"'é' + " ["été"] ")"`,
		"f(a.b.|":     `"f(a.b." ["cd" "ce"] ""`,
		"a.b._|":      `"a.b." ["_hidden"] ""`,
		"not|":        `"" ["not"] ""`,
		"missing.x|":  `"missing." [] ""`,
		":sy|":        `":" ["symtable"] ""`,
		"    |return": `"    " ["    "] "return"`,
	} {
		before, after, _ := strings.Cut(line, "|")
		head, choices, tail := complete(before+after, len([]rune(before)), names)
		if got := fmt.Sprintf("%q %q %q", head, choices, tail); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
