package main

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

type schema struct {
	Sums  []*sum  `parser:"( @@"`
	Lone  []*lone `parser:"| @@"`
	Enums []*enum `parser:"| @@ )*"`
}

// A sum is an interface and the nodes that implement it.
type sum struct {
	Doc        string    `parser:"@Doc"`
	Positioned bool      `parser:"@'positioned'? 'sum'"`
	Name       name      `parser:"@@"`
	Members    []*member `parser:"'{' @@* '}'"`
}

type member struct {
	Doc    string   `parser:"@Doc"`
	Name   name     `parser:"@@"`
	Fields []*field `parser:"'(' ( @@ ','? )* ')'"`
}

// A lone node has no alternatives, so fields refer to it by pointer.
type lone struct {
	Doc        string   `parser:"@Doc"`
	Positioned bool     `parser:"@'positioned'? 'node'"`
	Name       name     `parser:"@@"`
	Base       string   `parser:"( 'in' @Ident )?"`
	Fields     []*field `parser:"'(' ( @@ ','? )* ')'"`
}

type enum struct {
	Doc    string `parser:"@Doc 'enum'"`
	Name   name   `parser:"@@"`
	Values []name `parser:"'{' ( @@ ','? )* '}'"`
}

type name struct {
	Go    string `parser:"@Ident"`
	Alias string `parser:"( 'as' @Ident )?"`
}

type field struct {
	Name     name   `parser:"@@"`
	Type     string `parser:"@Ident"`
	Optional bool   `parser:"@'?'?"`
	List     bool   `parser:"@'*'?"`
	Feature  string `parser:"( 'if' @Ident )?"`

	// Set by resolve.
	GoType     string
	PythonType string
	IsNode     bool
}

// A node is a member of a sum or a lone node, as the templates see it.
type node struct {
	Doc        string
	Name       name
	Sum        string // the Go interface, if any
	Base       string // the Python base class
	Positioned bool
	Fields     []*field
}

// A model is a schema with its types resolved.
type model struct {
	Sums  []*sum
	Nodes []node
	Enums []*enum
}

// Python returns the name of a class in Python's ast module.
func (n name) Python() string {
	if n.Alias != "" {
		return n.Alias
	}
	return n.Go
}

// Python returns the name of the field in Python's ast module.
func (f *field) Python() string {
	if f.Name.Alias != "" {
		return f.Name.Alias
	}
	var snake strings.Builder
	for i, r := range f.Name.Go {
		if i > 0 && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

// HasChildren reports whether any field of n holds nodes.
func (n node) HasChildren() bool {
	for _, f := range n.Fields {
		if f.IsNode {
			return true
		}
	}
	return false
}

func parseSchema(filename, text string) (*model, error) {
	parser, err := participle.Build[schema](
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "skip", Pattern: `\s+|//.*`},
			{Name: "Doc", Pattern: `#.*`},
			{Name: "Ident", Pattern: `\w+`},
			{Name: "Punct", Pattern: `[(){},?*]`},
		})),
		participle.Map(func(t lexer.Token) (lexer.Token, error) {
			t.Value = strings.TrimPrefix(t.Value, "# ")
			return t, nil
		}, "Doc"),
		participle.UseLookahead(3),
	)
	if err != nil {
		return nil, err
	}
	s, err := parser.ParseString(filename, text)
	if err != nil {
		return nil, err
	}
	return s.resolve()
}

type fieldType struct {
	goName, pythonName string
	isNode             bool
}

func (s *schema) resolve() (*model, error) {
	types := map[string]fieldType{
		"identifier": {goName: "*Ident", pythonName: "identifier"},
		"constant":   {goName: "code.Const", pythonName: "constant"},
		"string":     {goName: "string", pythonName: "string"},
		"int":        {goName: "int", pythonName: "int"},
		"bool":       {goName: "bool", pythonName: "int"},
	}
	m := &model{Sums: s.Sums, Enums: s.Enums}
	for _, sum := range s.Sums {
		types[sum.Name.Go] = fieldType{sum.Name.Go, sum.Name.Python(), true}
		for _, n := range sum.Members {
			m.Nodes = append(m.Nodes, node{n.Doc, n.Name, sum.Name.Go, sum.Name.Python(), sum.Positioned, n.Fields})
		}
	}
	for _, n := range s.Lone {
		pythonType, base := n.Base, n.Base
		if base == "" {
			pythonType, base = n.Name.Python(), "AST"
		}
		types[n.Name.Go] = fieldType{"*" + n.Name.Go, pythonType, true}
		m.Nodes = append(m.Nodes, node{n.Doc, n.Name, "", base, n.Positioned, n.Fields})
	}
	for _, e := range s.Enums {
		types[e.Name.Go] = fieldType{goName: e.Name.Go, pythonName: e.Name.Python()}
	}
	for _, n := range m.Nodes {
		for _, f := range n.Fields {
			t, ok := types[f.Type]
			if !ok {
				return nil, fmt.Errorf("%s.%s: unknown type %s", n.Name.Go, f.Name.Go, f.Type)
			}
			f.GoType, f.PythonType, f.IsNode = t.goName, t.pythonName, t.isNode
			switch {
			case f.List:
				f.GoType = "[]" + f.GoType
			case f.Optional && f.Type == "string":
				f.GoType = "*string"
			}
		}
	}
	return m, nil
}
