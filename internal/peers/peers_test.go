// Package peers benchmarks embedding beside starlark-go and gpython. It is a
// module of its own, so that pyc's users do not inherit those.
package peers

import (
	"context"
	"testing"

	"github.com/go-python/gpython/py"
	_ "github.com/go-python/gpython/stdlib"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"github.com/pyc/pyc/vm"
)

// script is valid in all three.
const script = `
def add(a, b):
    return a + b

def call_host(n):
    total = 0
    for i in range(n):
        total = host_add(total, 1)
    return total

def rule(order):
    return order.total > 100 and order.country in ("DE", "FR") and order.items < 10

def spin(n):
    total = 0
    for i in range(n):
        total = add(total, len(str(i)))
    return total
`

type order struct {
	Total   float64
	Country string
	Items   int
}

// An engine has the script loaded.
type engine struct {
	call func(name string, a ...int) int
	rule func(*order) bool
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newPyc(limits vm.Limits) engine {
	in, ctx := must(vm.New(vm.Config{Limits: limits})), context.Background()
	must(0, in.Set("host_add", func(a, b int) int { return a + b }))
	must(0, in.Exec(ctx, script))
	var n int
	var matches bool
	return engine{
		call: func(name string, a ...int) int {
			if len(a) == 1 {
				must(0, in.Call(ctx, &n, name, a[0]))
			} else {
				must(0, in.Call(ctx, &n, name, a[0], a[1]))
			}
			return n
		},
		rule: func(o *order) bool {
			must(0, in.Call(ctx, &matches, "rule", o))
			return matches
		},
	}
}

func newStarlark() engine {
	add := starlark.NewBuiltin("host_add", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return starlark.MakeInt(must(starlark.AsInt32(args[0])) + must(starlark.AsInt32(args[1]))), nil
	})
	thread := new(starlark.Thread)
	globals := must(starlark.ExecFileOptions(&syntax.FileOptions{}, thread, "script", script, starlark.StringDict{"host_add": add}))
	return engine{
		call: func(name string, a ...int) int {
			args := make(starlark.Tuple, len(a))
			for i, n := range a {
				args[i] = starlark.MakeInt(n)
			}
			return must(starlark.AsInt32(must(starlark.Call(thread, globals[name], args, nil))))
		},
		rule: func(o *order) bool {
			record := starlarkstruct.FromStringDict(starlarkstruct.Default, starlark.StringDict{
				"total": starlark.Float(o.Total), "country": starlark.String(o.Country), "items": starlark.MakeInt(o.Items),
			})
			return bool(must(starlark.Call(thread, globals["rule"], starlark.Tuple{record}, nil)).Truth())
		},
	}
}

func newGpython() engine {
	ctx := py.NewContext(py.DefaultContextOpts())
	code := must(py.Compile(script, "script", py.ExecMode, 0, true))
	globals := must(py.RunCode(ctx, code, "script", nil)).Globals
	globals["host_add"] = py.MustNewMethod("host_add", func(_ py.Object, args py.Tuple) (py.Object, error) {
		return args[0].(py.Int) + args[1].(py.Int), nil
	}, 0, "")
	return engine{
		call: func(name string, a ...int) int {
			args := make(py.Tuple, len(a))
			for i, n := range a {
				args[i] = py.Int(n)
			}
			return int(must(py.Call(globals[name], args, nil)).(py.Int))
		},
		rule: func(o *order) bool {
			record := &py.Module{Globals: py.StringDict{"total": py.Float(o.Total), "country": py.String(o.Country), "items": py.Int(o.Items)}}
			return must(py.Call(globals["rule"], py.Tuple{record}, nil)) == py.True
		},
	}
}

func measure(b *testing.B, name string, e engine, work func(engine) bool) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			if !work(e) {
				b.Fatal("wrong result")
			}
		}
	})
}

func compare(b *testing.B, work func(engine) bool) {
	measure(b, "pyc", newPyc(vm.Limits{}), work)
	measure(b, "starlark", newStarlark(), work)
	measure(b, "gpython", newGpython(), work)
}

func BenchmarkCallFromGo(b *testing.B) {
	compare(b, func(e engine) bool { return e.call("add", 20, 22) == 42 })
}

func BenchmarkThousandCallsToGo(b *testing.B) {
	compare(b, func(e engine) bool { return e.call("call_host", 1000) == 1000 })
}

func BenchmarkRule(b *testing.B) {
	o := &order{250, "FR", 3}
	compare(b, func(e engine) bool { return e.rule(o) })
}

func BenchmarkLimits(b *testing.B) {
	const off = vm.Unlimited
	work := func(e engine) bool { return e.call("spin", 10_000) == 38_890 }
	measure(b, "default", newPyc(vm.Limits{}), work)
	measure(b, "none", newPyc(vm.Limits{Memory: off, Steps: off, Time: off, Recursion: off, Output: off}), work)
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		must(0, must(vm.New(vm.Config{})).Close())
	}
}
