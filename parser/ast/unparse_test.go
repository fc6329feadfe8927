package ast_test

import (
	"os"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
)

func unparse(annotation string, t *target.Target) (string, error) {
	file, err := parser.Parse("", []byte("x: "+annotation), parser.Options{Target: t})
	if err != nil {
		return "", err
	}
	return ast.Unparse(file.Root.(*ast.Module).Body[0].(*ast.AnnAssign).Annotation, t), nil
}

func TestUnparse(t *testing.T) {
	cases, err := os.ReadFile("testdata/annotations.txt")
	if err != nil {
		t.Fatal(err)
	}
	targets := target.All()
	for line := range strings.Lines(string(cases)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		annotation, want, differs := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if !differs {
			want = annotation
		}
		for i, version := range targets {
			got, err := unparse(annotation, version)
			if err != nil && i == len(targets)-1 || err == nil && got != want {
				t.Errorf("%s on %s: got %s (%v), want %s", annotation, version, got, err, want)
			}
		}
	}
}

func TestUnparseStarredIndex(t *testing.T) {
	for name, want := range map[string]string{"3.10": "a[(*b, c)]", "3.11": "a[*b, c]"} {
		version, _ := target.Lookup(name)
		if got, err := unparse("a[(*b, c)]", version); got != want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, want)
		}
	}
}
