package codegen_test

import (
	"fmt"
	"log"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/codegen"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/symtable"
)

func ExampleGenerate() {
	t := target.Default()
	file, err := parser.Parse("area.py", []byte("area = 2 * 3 * r"), parser.Options{Target: t})
	if err != nil {
		log.Fatal(err)
	}
	table, err := symtable.Build(file, symtable.Options{Target: t})
	if err != nil {
		log.Fatal(err)
	}
	module, err := codegen.Generate(file, table, codegen.Options{Target: t, Filename: "area.py"})
	if err != nil {
		log.Fatal(err)
	}
	for _, in := range module.Instructions() {
		fmt.Println(in.Op, in.Arg)
	}
	fmt.Println(module.Consts[0], module.Names)
	// Output:
	// RESUME 0
	// LOAD_CONST 0
	// LOAD_NAME 0
	// BINARY_OP 5
	// STORE_NAME 1
	// RETURN_CONST 1
	// 6 [r area]
}
