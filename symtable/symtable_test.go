package symtable_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/symtable"
)

func build(version, src string) *symtable.Table {
	t, err := target.Lookup(version)
	if err != nil {
		log.Fatal(err)
	}
	file, err := parser.Parse("f.py", []byte(src), parser.Options{Target: t})
	if err != nil {
		log.Fatal(err)
	}
	table, err := symtable.Build(file, symtable.Options{Target: t})
	if err != nil {
		log.Fatal(err)
	}
	return table
}

func ExampleBuild() {
	table := build("3.13", "def outer(a, b):\n    def inner():\n        return a + c\n")
	outer := table.Module.Children[0]
	for _, scope := range []*symtable.Scope{outer, outer.Children[0]} {
		for _, symbol := range scope.Symbols {
			fmt.Print(scope.Name, ".", symbol.Name, ": ", symbol.Storage)
			if symbol.Partner != nil {
				fmt.Printf(" (%s, line %d)", symbol.Partner.Name, symbol.PartnerAt)
			}
			fmt.Println()
		}
	}
	// Output:
	// outer.a: cell (inner, line 3)
	// outer.b: local
	// outer.inner: local
	// inner.a: free (outer, line 1)
	// inner.c: global
}

// storages lists how each scope that has name stores it, from the outside in.
func storages(scope *symtable.Scope, name string) (found []string) {
	for _, symbol := range scope.Symbols {
		if symbol.Name.Text == name {
			found = append(found, scope.Name+" "+symbol.Storage.String())
		}
	}
	for _, child := range scope.Children {
		found = append(found, storages(child, name)...)
	}
	return found
}

func TestStorage(t *testing.T) {
	for _, test := range []struct{ why, version, src, name, want string }{
		{
			"a function between passes a cell on", "3.13",
			"def f(x):\n def g():\n  def h(): x", "x", "f cell, g free, h free",
		},
		{
			"a class body hides its names from its methods", "3.13",
			"def f(x):\n class C:\n  x = 1\n  def m(): x", "x", "f cell, C local, m free",
		},
		{
			"a global statement hides an outer binding from inner scopes", "3.13",
			"def f(x):\n def g():\n  global x\n  def h(): x", "x", "<module> explicit global, f local, g explicit global, h global",
		},
		{"a comprehension with a frame captures", "3.11", "def f(x): [x for _ in y]", "x", "f cell, <listcomp> free"},
		{"an inlined one need not", "3.12", "def f(x): [x for _ in y]", "x", "f local, <listcomp> free"},
		{"unless a lambda in it does", "3.12", "def f(x): [lambda: x for _ in y]", "x", "f cell, <listcomp> free, <lambda> free"},
		{":= binds outside a comprehension", "3.10", "def f(): [x := 1 for _ in y]", "x", "f cell, <listcomp> free"},
		{"super needs the class", "3.10", "class C:\n def m(self): super()", "__class__", "m free"},
		{"private names are mangled", "3.13", "class _C:\n def m(__x): __x", "_C__x", "m local"},
		{"an eager annotation is read in place", "3.13", "def f(x):\n def g(a: x): pass", "x", "f local"},
		{"a deferred one captures", "3.14", "def f(x):\n def g(a: x): pass", "x", "f cell, __annotate__ free"},
		{
			"typing syntax looks in its class first", "3.13",
			"def f(x):\n class C:\n  x = 1\n  type A = x", "x", "f local, C local, A global",
		},
	} {
		if got := strings.Join(storages(build(test.version, test.src).Module, test.name), ", "); got != test.want {
			t.Errorf("%s: got %s, want %s", test.why, got, test.want)
		}
	}
}

func TestOperationsComeAfterTheirOperands(t *testing.T) {
	table := build("3.13", "from __future__ import annotations\ndef f(a: 1 + 2 = -3): return g(a[4], [b for b in (5, __debug__)]) < 6\n")
	var got []string
	for _, slot := range table.Operations {
		got = append(got, (*slot).Class().Name)
	}
	if got, want := strings.Join(got, " "), "UnaryOp Subscript Name Tuple ListComp Compare"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEachNameHasOneSymbol(t *testing.T) {
	var names strings.Builder
	for count := 1; count < 80; count++ { // A large scope is searched in another way.
		fmt.Fprintf(&names, "n%d,", count)
		// The inner scopes come between the mentions in f.
		src := strings.ReplaceAll("def f():\n (@)\n lambda @: 0\n (@) = 0\n [0 for (@) in ()]\n del (@)", "@", names.String())
		f := build("3.13", src).Module.Children[0]
		if len(f.Symbols) != count {
			t.Fatalf("%d names have %d symbols", count, len(f.Symbols))
		}
		for i, symbol := range f.Symbols {
			if f.Lookup(symbol.Name) != &f.Symbols[i] || symbol.Uses != symtable.Read|symtable.Assigned {
				t.Fatalf("of %d names, %s is not found, or has the uses %b", count, symbol.Name, symbol.Uses)
			}
		}
	}
}
