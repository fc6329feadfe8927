package ast

import (
	"slices"
	"strconv"
	"testing"

	"github.com/pyc/pyc/code"
)

func TestNames(t *testing.T) {
	var names Names
	for _, count := range []int{10_000, 10} {
		names.Reset()
		for range 2 {
			for i := range count {
				text := "name" + strconv.Itoa(count-i)
				if id := names.Intern(text); id.Text != text || int(id.Index) != i || names.At(id.Index) != id {
					t.Fatalf("Intern(%q) = %+v, want index %d", text, *id, i)
				}
			}
		}
		if names.Len() != count {
			t.Errorf("Len = %d, want %d", names.Len(), count)
		}
	}
}

type replacer struct{ with Expr }

func (r *replacer) VisitExpr(slot *Expr) { *slot = r.with }
func (r *replacer) VisitNode(n Node)     { VisitChildren(n, r) }

func TestVisitChildren(t *testing.T) {
	one := &Constant{Value: code.Int(1)}
	tree := &If{Test: one, Body: []Stmt{&Return{}, &ExprStmt{Value: &Dict{Keys: []Expr{nil}, Values: []Expr{one}}}}}
	var classes []string
	Inspect(tree, func(n Node) bool {
		classes = append(classes, n.Class().Name)
		return true
	})
	if want := []string{"If", "Constant", "Return", "Expr", "Dict", "Constant"}; !slices.Equal(classes, want) {
		t.Errorf("visited %v, want %v", classes, want)
	}

	r := &replacer{with: &Constant{Value: code.None}}
	if allocations := testing.AllocsPerRun(1, func() { VisitChildren(tree, r) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
	const want = "If(test=Constant(value=None), body=[Return(), Expr(value=Constant(value=None))])"
	if got := Dump(tree, DumpOptions{}); got != want {
		t.Errorf("got %s", got)
	}
}

func TestClassesDescribeTheirNodes(t *testing.T) {
	for _, class := range Classes() {
		n := class.New()
		if n.Class() != class || n.Pos().Known() != class.Positioned {
			t.Errorf("%s makes a %s at %v", class.Name, n.Class().Name, n.Pos())
		}
		for i, field := range class.Fields {
			if _, isList := Get(n, i).([]any); isList != field.List {
				t.Errorf("%s.%s holds %T", class.Name, field.Name, Get(n, i))
			}
		}
	}
}

func TestInternPartIsIntern(t *testing.T) {
	var names Names
	const src = "aaaaaaaaaaaaaaaaaaaa\x00\x00\x00aab"
	for start := range len(src) {
		for end := start; end <= len(src); end++ {
			if id := names.InternPart(src, start, end); id.Text != src[start:end] || id != names.Intern(src[start:end]) {
				t.Fatalf("%q is interned as %q", src[start:end], id.Text)
			}
		}
	}
}
