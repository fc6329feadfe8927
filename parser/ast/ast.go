// Package ast declares Python's abstract syntax tree.
//
// Nodes and fields are those of CPython's ast module, in Go's spelling, and one
// set serves every target. They are generated from python.schema.
//
// In a tree from the parser, every identifier is normalized to NFKC and
// interned in the file's [Names], contexts are set, and spans equal CPython's.
package ast

import "github.com/pyc/pyc/source"

//go:generate go run ../../internal/gen/astgen python.schema

// A File is a parsed source.
type File struct {
	Root  Mod
	Names *Names
}

// A Node is any part of a tree.
type Node interface {
	// Pos returns the text that the node stands for, or [source.NoSpan] if
	// its class has no position.
	Pos() source.Span
	// Class describes the node's type.
	Class() *Class
}

// A Visitor receives children from [VisitChildren].
type Visitor interface {
	// VisitExpr receives an expression by its slot, so it can replace it.
	VisitExpr(slot *Expr)
	// VisitNode receives any other child.
	VisitNode(n Node)
}

func visitExprs(list []Expr, v Visitor) {
	for i := range list {
		if list[i] != nil {
			v.VisitExpr(&list[i])
		}
	}
}

// Inspect calls f for n and, unless f returns false, for all that is below it.
func Inspect(n Node, f func(Node) bool) { inspector(f).VisitNode(n) }

type inspector func(Node) bool

func (f inspector) VisitExpr(slot *Expr) { f.VisitNode(*slot) }

func (f inspector) VisitNode(n Node) {
	if f(n) {
		VisitChildren(n, f)
	}
}
