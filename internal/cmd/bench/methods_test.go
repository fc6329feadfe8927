package main

import (
	"reflect"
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
