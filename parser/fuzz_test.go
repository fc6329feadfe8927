package parser

import (
	"errors"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/source"
)

// FuzzParse checks that any input gives a whole tree or a proper error, and that
// reusing an arena changes nothing.
func FuzzParse(f *testing.F) {
	for i, c := range recordedCases(f) {
		f.Add([]byte(c.src), uint8(i))
	}
	targets, arena := target.All(), new(Arena)
	f.Fuzz(func(t *testing.T, src []byte, choice uint8) {
		modes := [...]Mode{Exec, Exec, Exec, Exec, Eval, Single, FuncType}
		opts := Options{Target: targets[int(choice)%len(targets)], Mode: modes[int(choice)%len(modes)], TypeComments: choice >= 200}
		Incomplete(src, opts)
		describe := func(opts Options) string {
			file, err := Parse("fuzz.py", src, opts)
			if err == nil {
				checkTree(t, file.Root, opts.Target)
				return ast.Dump(file.Root, ast.DumpOptions{Target: opts.Target, Attributes: true})
			}
			if e, ok := errors.AsType[*source.Error](err); !ok || e.Message == "" || e.Filename != "fuzz.py" {
				t.Fatalf("bad error: %#v", err)
			}
			return err.Error()
		}
		fresh := describe(opts)
		if opts.Arena = arena; describe(opts) != fresh {
			t.Fatalf("with an arena:\n%s\nwithout:\n%s", describe(opts), fresh)
		}
	})
}

// checkTree validates a tree, but for the two things that CPython's own trees fail.
func checkTree(t *testing.T, root ast.Mod, version *target.Target) {
	err := ast.Validate(root, version)
	if err == nil || strings.Contains(err.Error(), "identifier field") || !version.TokenizedFStrings && strings.Contains(err.Error(), "range") {
		return
	}
	t.Fatal(err)
}
