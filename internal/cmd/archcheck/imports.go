package main

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

var importsAnalyzer = &analysis.Analyzer{
	Name: "imports",
	Doc:  "check that a package imports only the layers below it",
	Run:  checkImports,
}

// below names the layers that each layer stands on. It may import those, and
// whatever they may. A package belongs to the nearest layer above it in the
// tree. One that belongs to none is a command or a tool, and is free.
var below = map[string][]string{
	"source":            {},
	"internal/lazy":     {},
	"internal/num":      {"internal/lazy"},
	"internal/text":     {"internal/lazy"},
	"internal/slab":     {},
	"internal/sole":     {},
	"internal/inflate":  {"internal/lazy"},
	"internal/decimal":  {"internal/num", "internal/text"},
	"internal/box":      {"code"},
	"internal/namelist": {"parser/ast"},
	"internal/sre":      {"internal/text"},
	"code/op":           {},
	"code/target":       {"code/op", "internal/text"},
	"code":              {"source", "code/target", "internal/num", "internal/slab"},
	"code/marshal":      {"code"},
	"internal/fold":     {"code"},
	"parser/ast":        {"code"},
	"parser":            {"parser/ast", "internal/box"},
	"symtable":          {"internal/namelist"},
	"assemble":          {"internal/fold", "internal/box"},
	"assemble/listing":  {"assemble", "code/marshal"},
	"codegen":           {"symtable", "assemble"},
	".":                 {"parser", "codegen", "code/marshal"},

	"vm/internal/lower": {"code"},
	"vm":                {".", "vm/internal/lower", "assemble/listing", "internal/sre", "internal/inflate", "internal/decimal", "internal/sole"},
}

// terminalLibraries must not reach programs that embed the compiler or the VM.
var terminalLibraries = []string{"github.com/spf13/", "github.com/peterh/liner"}

func checkImports(pass *analysis.Pass) (any, error) {
	importer, _ := local(pass.Pkg.Path())
	from := layerOf(importer)
	if from == "" {
		return nil, nil
	}
	for _, file := range productFiles(pass) {
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			name, isLocal := local(imported)
			isTerminal := slices.ContainsFunc(terminalLibraries, func(prefix string) bool { return strings.HasPrefix(imported, prefix) })
			if isTerminal || isLocal && !reaches(from, layerOf(name)) {
				pass.Reportf(spec.Pos(), "%s may not import %s", importer, imported)
			}
		}
	}
	return nil, nil
}

func layerOf(name string) string {
	for {
		if _, ok := below[name]; ok {
			return name
		}
		if name = path.Dir(name); name == "." {
			return ""
		}
	}
}

func reaches(from, to string) bool {
	return from == to || slices.ContainsFunc(below[from], func(next string) bool { return reaches(next, to) })
}
