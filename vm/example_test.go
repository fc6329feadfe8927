package vm_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"github.com/pyc/pyc/vm"
)

func Example() {
	py, err := vm.New(vm.Config{Stdout: os.Stdout, Modules: map[string]vm.Module{"host": {"shout": strings.ToUpper}}})
	if err != nil {
		log.Fatal(err)
	}
	defer py.Close()

	ctx := context.Background()
	if err := py.Exec(ctx, "import host\ndef greet(name): return host.shout(f'hello, {name}')"); err != nil {
		panic(err)
	}
	var greeting string
	err = py.Call(ctx, &greeting, "greet", "world")
	fmt.Println(greeting, err)
	// Output: HELLO, WORLD <nil>
}

// A rule is compiled once, and evaluated on each record.
func ExampleCompileExpr() {
	type Order struct {
		Total   float64
		Country string
	}
	rule, err := vm.CompileExpr("rule", "order.total > 100 and order.country in ('DE', 'FR')")
	if err != nil {
		log.Fatal(err)
	}
	py, _ := vm.New(vm.Config{})
	defer py.Close()
	for _, order := range []Order{{250, "DE"}, {250, "US"}} {
		var matches bool
		err := errors.Join(py.Set("order", order), py.Run(context.Background(), &matches, rule))
		fmt.Println(matches, err)
	}
	// Output:
	// true <nil>
	// false <nil>
}

func ExampleLimits() {
	py, _ := vm.New(vm.Config{Limits: vm.Limits{Memory: 8 << 20}})
	defer py.Close()
	err := py.Exec(context.Background(), `
try:
    hoard = "a" * 10**10
except BaseException:
    pass`)
	if limit, ok := errors.AsType[*vm.LimitError](err); ok {
		fmt.Println(limit.Resource == vm.Memory, limit)
	}
	// Output: true memory limit of 8 MiB exceeded
}

func ExampleException() {
	py, _ := vm.New(vm.Config{})
	defer py.Close()
	program, _ := vm.Compile("stock.py", "stock = {}\nraise KeyError('pears')")
	if exception, ok := errors.AsType[*vm.Exception](py.Run(context.Background(), nil, program)); ok {
		fmt.Print(exception.Traceback)
	}
	// Output:
	// Traceback (most recent call last):
	//   File "stock.py", line 2, in <module>
	//     raise KeyError('pears')
	// KeyError: 'pears'
}

// Imports and Folders take any fs.FS, such as an embed.FS.
func ExampleConfig() {
	py, _ := vm.New(vm.Config{
		Stdout:  os.Stdout,
		Imports: fstest.MapFS{"words.py": {Data: []byte("def count(path): return len(open(path).read().split())")}},
		Folders: []vm.Folder{{Path: "/data", FS: fstest.MapFS{"poem.txt": {Data: []byte("one two three")}}}},
	})
	defer py.Close()
	fmt.Println(py.Exec(context.Background(), "import words; print(words.count('/data/poem.txt')); open('/elsewhere')"))
	// Output:
	// 3
	// PermissionError: [Errno 13] Permission denied: '/elsewhere'
}

// A Go function can keep a Python one, to call it later.
func ExampleObject() {
	py, _ := vm.New(vm.Config{})
	defer py.Close()
	var handler *vm.Object
	ctx := context.Background()
	_ = py.Set("on_event", func(h *vm.Object) { handler = h })
	_ = py.Exec(ctx, "on_event(lambda word, times=1: word * times)")

	var echo string
	err := handler.Call(ctx, &echo, "ho", vm.Keywords{"times": 3})
	fmt.Println(echo, err)
	// Output: hohoho <nil>
}
