package parser_test

import (
	"fmt"

	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
)

func ExampleParse() {
	file, err := parser.Parse("example.py", []byte("total = price * 2\n"), parser.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(ast.Dump(file.Root, ast.DumpOptions{Indent: 2}))

	_, err = parser.Parse("example.py", []byte("print(total price)\n"), parser.Options{})
	fmt.Println(err)
	// Output:
	// Module(
	//   body=[
	//     Assign(
	//       targets=[
	//         Name(id='total', ctx=Store())],
	//       value=BinOp(
	//         left=Name(id='price', ctx=Load()),
	//         op=Mult(),
	//         right=Constant(value=2)))])
	// example.py:1:7: SyntaxError: invalid syntax. Perhaps you forgot a comma?
}
