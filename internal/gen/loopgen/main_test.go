package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"
)

const declarations = `package core
type Value struct{ p *int }
type frame struct { back *frame; value Value; depth int }
func at(i int) *Value
func allocate() Value
var f *frame
var result, other Value
`

func TestRewrite(t *testing.T) {
	const refused = "refused"
	for statement, want := range map[string]string{
		"*at(1) = *at(2)":          "*valueAt(at(1)) = valueBits(*at(2))",
		"f.back = f":               "*pointerAt(&f.back) = pointerBits(f)",
		"f.back = nil":             "*pointerAt(&f.back) = 0",
		"f.depth = 1":              "f.depth = 1",
		"f = f.back":               "f = f.back",
		"result = allocate()":      "result = allocate()",
		"other = allocate()":       refused,
		"f.value = allocate()":     refused,
		"f.back = &frame{}":        refused,
		"*at(1) = Value{new(int)}": refused,
	} {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", declarations+"func loop() { "+statement+" }", 0)
		if err != nil {
			t.Fatal(err)
		}
		info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
		if _, err := new(types.Config).Check("core", files, []*ast.File{file}, info); err != nil {
			t.Fatal(err)
		}
		assignment, got := findFunc([]*ast.File{file}, "loop").Body.List[0].(*ast.AssignStmt), refused
		if rewrite(info, assignment) == nil {
			got = types.ExprString(assignment.Lhs[0]) + " = " + types.ExprString(assignment.Rhs[0])
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", statement, got, want)
		}
	}
}
