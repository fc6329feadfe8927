package outline

import (
	"maps"
	"strings"
	"testing"

	"github.com/pyc/pyc/vm/internal/core"
)

const sample = `
class Shape:
    def scale(self, by, /, *rest, unit="m", **more):
        "Doc."
        ...
    def plain(self): return 1

def outer(a):
    def inner(b): ...
    return inner
`

func compileSample(names ...string) (*program, error) {
	bodies := make(Bodies)
	for _, name := range names {
		bodies[name] = func(*Call, []core.Value) core.Value { return core.None }
	}
	o := &outline{Module: Module{Name: "sample", Bodies: func() Bodies { return bodies }}, uncompiled: 1}
	return o.compiled(&statement{text: sample, line: 1})
}

func TestBodiesGetTheirOwnAndEnclosingParameters(t *testing.T) {
	p, err := compileSample("Shape.scale", "outer.inner")
	if err != nil {
		t.Fatal(err)
	}
	got := make(map[string]int)
	for name, body := range p.bodies {
		got[name] = body.arity
	}
	if want := map[string]int{"<Shape.scale>": 5, "<outer.inner>": 2}; !maps.Equal(got, want) {
		t.Errorf("got arities %v, want %v", got, want)
	}
}

func TestOutlineAndBodiesMustAgree(t *testing.T) {
	for want, names := range map[string][]string{
		"no body for [outer.inner]":     {"Shape.scale"},
		"no function for [Shape.plain]": {"Shape.scale", "outer.inner", "Shape.plain"},
	} {
		if _, err := compileSample(names...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %v: got %v, want %q", names, err, want)
		}
	}
}
