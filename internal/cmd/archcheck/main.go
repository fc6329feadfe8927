// Archcheck enforces two rules of pyc's design: a package imports only the
// stages before it, and only code/target knows version numbers. Tests are
// exempt from both.
//
//	go run ./internal/cmd/archcheck ./...
package main

import (
	"go/ast"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"
)

const module = "github.com/pyc/pyc"

func main() { multichecker.Main(importsAnalyzer, versionsAnalyzer) }

// local returns a package's path within the module, "." for the root.
func local(path string) (name string, ok bool) {
	if path == module {
		return ".", true
	}
	return strings.CutPrefix(path, module+"/")
}

// productFiles returns the files of a pass that are not tests.
func productFiles(pass *analysis.Pass) (files []*ast.File) {
	for _, file := range pass.Files {
		if strings.HasSuffix(pass.Pkg.Path(), ".test") {
			break
		}
		if !strings.HasSuffix(pass.Fset.File(file.Pos()).Name(), "_test.go") {
			files = append(files, file)
		}
	}
	return files
}
