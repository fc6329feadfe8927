package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestParseSections(t *testing.T) {
	table := "# a := comment\nx := 1\ny := 2\n-- math float --\ny := 3\n\n$(sin cos)(x $(+ |) y)\n-- re --\nescape('$')\nuntimed: purge main # why\n"
	want := []section{
		{[]string{"math", "float"}, map[string]string{"x": "1", "y": "3"}, []string{"sin(x + y)", "sin(x | y)", "cos(x + y)", "cos(x | y)"}, []string{}},
		{[]string{"re"}, map[string]string{"x": "1", "y": "2"}, []string{"escape('$')"}, []string{"purge", "main"}},
	}
	if got := parseSections([]byte(table)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestReviewSlow(t *testing.T) {
	excuses, err := parseExcuses([]byte("-- cold --\nlarge str: text\\.ljust\n\nboth int: a|int: b\n"))
	if err != nil {
		t.Fatal(err)
	}
	row := func(owner, name string, size int, speed float64) comparison {
		return comparison{owner, timing{name, size, 100 * speed}, timing{name, size, 100}}
	}
	var summary strings.Builder
	err = reviewSlow(&summary, []comparison{
		row("str", "text.ljust()", 100_000, 0.1), row("int", "b", 0, 0.2), row("str", "text.ljust()", 10, 0.3),
		row("str", "unlucky", 10, 0.4), row("str", "fast", 10, 0.5),
	}, excuses, func(c comparison) (comparison, error) {
		return row(c.owner, c.ours.Case, c.ours.Size, c.speed()*1.5), nil
	})
	want := "2 from 0.10x, median 0.20x: cold 1 fast enough when timed alone: 0.60x 60 100 10 str: unlucky"
	if got := strings.Join(strings.Fields(summary.String()), " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if err == nil || !strings.HasPrefix(err.Error(), "1 below") || !strings.HasSuffix(err.Error(), " 10  str: text.ljust()") {
		t.Errorf("got %v, want the case of size 10 refused", err)
	}
}

func TestEachExcuseHasACase(t *testing.T) {
	excuses, err := parseExcuses(excuseTable)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, s := range parseSections(methodTable) {
		for _, c := range s.Cases {
			names = append(names, comparison{owner: s.Owners[0], ours: timing{Case: c}}.name())
		}
	}
	for _, e := range excuses {
		for _, cases := range slices.Concat(e.small, e.large) {
			if !slices.ContainsFunc(names, cases.MatchString) {
				t.Errorf("%s: no case matches %s", e.reason, cases)
			}
		}
	}
}
