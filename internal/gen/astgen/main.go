// Astgen writes the node types, the child walker and the class table of
// package ast, from its schema.
//
// Usage:
//
//	astgen SCHEMA
//
// The files are written beside the schema.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"text/template"
)

//go:embed ast.tmpl
var templates string

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: astgen SCHEMA")
	}
	files, err := generate(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		if err := os.WriteFile(path, text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the content of each generated file, by path.
func generate(schemaPath string) (map[string][]byte, error) {
	text, err := os.ReadFile(schemaPath)
	if err != nil {
		return nil, err
	}
	m, err := parseSchema(schemaPath, string(text))
	if err != nil {
		return nil, err
	}
	set := template.Must(template.New("").Parse(templates))
	files := map[string][]byte{}
	for _, name := range []string{"nodes_gen.go", "visit_gen.go", "class_gen.go"} {
		var out bytes.Buffer
		if err := set.ExecuteTemplate(&out, name, m); err != nil {
			return nil, err
		}
		formatted, err := format.Source(out.Bytes())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		files[filepath.Join(filepath.Dir(schemaPath), name)] = formatted
	}
	return files, nil
}
