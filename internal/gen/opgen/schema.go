package main

import (
	"os"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// A schema lists one target's instructions, then the tables that arguments index:
//
//	82 LOAD_ATTR name shift 1 caches 9 effect 0 plus 1 bit0
//	pseudo SETUP_FINALLY forward effect 0 jump 1
//	table SpecialMethods "__enter__" "__exit__"
type schema struct {
	Instructions []instruction `parser:"@@*"`
	Tables       []table       `parser:"@@*"`
}

type instruction struct {
	Opcode  int    `parser:"( @Int"`
	Pseudo  bool   `parser:"| @'pseudo' )"`
	Name    string `parser:"@Word"`
	Operand string `parser:"@Word"`
	Shift   int    `parser:"( 'shift' @Int )?"`
	Caches  int    `parser:"( 'caches' @Int )?"`
	Base    int    `parser:"'effect' @Int"`
	Scale   int    `parser:"( 'plus' @Int"`
	Term    string `parser:"  @Word )?"`
	Jump    *int   `parser:"( 'jump' @Int )?"`
}

type table struct {
	Name   string   `parser:"'table' @Word"`
	Values []string `parser:"@String+"`
}

var schemaParser = participle.MustBuild[schema](
	participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Skipped", Pattern: `\s+|#.*`},
		{Name: "Int", Pattern: `-?\d+`},
		{Name: "Word", Pattern: `\w+`},
		{Name: "String", Pattern: `"[^"]*"`},
	})),
	participle.Elide("Skipped"),
	participle.Unquote("String"),
)

func readSchema(path string) (*schema, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return schemaParser.ParseBytes(path, text)
}
