package view

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
)

// tangled has scopes of most kinds, and jumps and handlers that cross.
const tangled = `
class A:
    x: int = 1
    def m(self, a: str, *rest):
        for i in a:
            try:
                with i as j:
                    if j: continue
                    while rest: break
            except E:
                return [lambda: i for k in rest]
            finally:
                print('<&">', lambda: super())
`

func eachTarget(t *testing.T, src string, check func(*testing.T, *Program)) {
	t.Helper()
	for _, version := range target.All() {
		t.Run(version.Name, func(t *testing.T) {
			program, err := Compile("f.py", []byte(src), pyc.Options{Target: version})
			if err != nil {
				t.Fatal(err)
			}
			check(t, program)
		})
	}
}

func flatten(s *Scope) []*Scope {
	all := []*Scope{s}
	for _, child := range s.Children {
		all = append(all, flatten(child)...)
	}
	return all
}

func TestEveryCodeObjectHasItsScope(t *testing.T) {
	for _, src := range []string{tangled, "from __future__ import annotations\ndef f(a: int): pass"} {
		eachTarget(t, src, func(t *testing.T, program *Program) {
			for c := range program.Code.All() {
				if !slices.ContainsFunc(flatten(program.Scopes()), func(s *Scope) bool {
					return s.Name == c.Name && s.Line == c.FirstLine && slices.Equal(s.Varnames, c.Varnames()) &&
						slices.Equal(s.Freevars, c.Freevars()) && slices.Equal(s.Cellvars, c.Cellvars())
				}) {
					t.Errorf("no scope for %s, line %d", c.Name, c.FirstLine)
				}
			}
		})
	}
}

func TestReasons(t *testing.T) {
	eachTarget(t, `import os
def fa(p):
    global g
    x = len
    def between():
        def fb():
            nonlocal x
            x += 1
            return x
`, func(t *testing.T, program *Program) {
		var got []string
		for _, s := range flatten(program.Scopes()) {
			for _, symbol := range s.Symbols {
				got = append(got, fmt.Sprintf("%s.%s %s: %s", s.Name, symbol.Name, symbol.Storage, symbol.Reason))
			}
		}
		for _, want := range []string{
			"<module>.os local: imported, line 1", "fa.p local: parameter, line 2", "fa.g global: declared global",
			"fa.len global: read but not bound here, line 4", "fa.x cell: used by fb, line 8",
			"between.x free: bound in fa, line 4; only passed on to an inner scope", "fb.x free: declared nonlocal; bound in fa, line 4",
		} {
			if !slices.Contains(got, want) {
				t.Errorf("no %q in %q", want, got)
			}
		}
	})
}

func TestGraphExplainsStackSize(t *testing.T) {
	eachTarget(t, tangled, func(t *testing.T, program *Program) {
		for c := range program.Code.All() {
			if flow := listing.Disassemble(c).Flow(); flow.Fault != nil || flow.MaxDepth != c.StackSize {
				t.Errorf("%s: depth %d, stack size %d, fault %v", c.Name, flow.MaxDepth, c.StackSize, flow.Fault)
			}
		}
	})
}

func TestArrowsNeverShareALane(t *testing.T) {
	eachTarget(t, tangled, func(t *testing.T, program *Program) {
		for _, graph := range Graphs(slices.Collect(program.Code.All())) {
			arrows := graph.Draw().Arrows
			for i, a := range arrows {
				for _, b := range arrows[:i] {
					if a.Kind == b.Kind && a.Kind != listing.Next && a.lane == b.lane && a.top() <= b.bottom() && b.top() <= a.bottom() {
						t.Errorf("%s: %+v runs over %+v", graph.Name, a, b)
					}
				}
			}
		}
	})
}

func TestPicturesKeepTextAsText(t *testing.T) {
	c, err := pyc.Compile("f.py", []byte(tangled), pyc.Options{})
	if err != nil {
		t.Fatal(err)
	}
	graphs := Graphs(slices.Collect(c.All()))
	var svg, dot bytes.Buffer
	if err := errors.Join(WriteSVG(&svg, graphs), WriteDOT(&dot, graphs)); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for decoder := xml.NewDecoder(&svg); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
	if !strings.Contains(text.String(), `LOAD_CONST '<&">'`) || !strings.Contains(dot.String(), `LOAD_CONST '<&amp;\">'`) {
		t.Errorf("the constant is lost:\n%s\n%s", text.String(), dot.String())
	}
}

func TestLastPassIsTheBytecode(t *testing.T) {
	for _, version := range target.All() {
		histories, err := Passes("f.py", []byte(tangled), pyc.Options{Target: version})
		if err != nil {
			t.Fatal(err)
		}
		for _, history := range histories {
			var got []string
			for _, block := range history.Stages[len(history.Stages)-1].Blocks {
				got = append(got, mapped(block.Steps, func(s Step) string { return s.Name })...)
			}
			want := mapped(history.Code.Instructions(), func(in code.Instruction) string { return in.Op.String() })
			if !slices.Equal(got, want) {
				t.Errorf("%s, %s:\n got %s\nwant %s", version, history.Name, got, want)
			}
		}
	}
}

func TestCompareCells(t *testing.T) {
	cells := func(text string) []cellOfLine {
		return mapped(strings.Fields(text), func(word string) cellOfLine { return cellOfLine{word, word} })
	}
	got := compareCells(cells("a b c d"), cells("x c d y"))
	want := []ComparedRow{{"a", "x", false}, {"b", "", false}, {"c", "c", true}, {"d", "d", true}, {"", "y", false}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
