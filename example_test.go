package pyc_test

import (
	"fmt"
	"log"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
)

func ExampleCompile() {
	src := "def counter(step):\n    total = 0\n    return lambda: total + step\n"
	python, err := target.Lookup("3.12")
	if err != nil {
		log.Fatal(err)
	}
	module, err := pyc.Compile("counter.py", []byte(src), pyc.Options{Target: python})
	if err != nil {
		log.Fatal(err)
	}
	counter := module.Consts[0].(*code.Code)
	fmt.Println(counter.Name, counter.Varnames(), counter.Cellvars(), counter.StackSize)
	// Output: counter [step] [step total] 2
}

func ExampleCompile_error() {
	_, err := pyc.Compile("loop.py", []byte("if ready:\n    break\n"), pyc.Options{})
	fmt.Println(err)
	// Output: loop.py:2:5: SyntaxError: 'break' outside loop
}
