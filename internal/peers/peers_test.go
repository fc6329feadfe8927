// Package peers benchmarks embedding beside starlark-go and gpython. It is a
// module of its own, so that pyc's users do not inherit those.
package peers

import (
	"context"
	"strings"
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

def add_in_go(n):
    total = 0
    for i in range(n):
        total = host_add(total, 1)
    return total

def price_in_go(n):
    total = 0.0
    for i in range(n):
        total += host_price("tea", 2, 0.5)
    return int(total)

def rule(order):
    return order.total > 100 and order.country in ("DE", "FR") and order.items < 10

def rule_on_dict(order):
    return order["total"] > 100 and order["country"] in ("DE", "FR") and order["items"] < 10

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

func price(_ context.Context, item string, count int64, each float64) (float64, error) {
	if item == "" {
		return 0, context.Canceled
	}
	return float64(count) * each, nil
}

// An engine has the script loaded. Each converts its arguments and results, as a host must.
type engine struct {
	add        func(a, b int) int
	repeat     func(name string, n int) int
	rule       func(*order) bool
	ruleOnDict func(map[string]any) bool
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
	must(0, in.Set("host_price", price))
	must(0, in.Exec(ctx, script))
	var n int
	var matches bool
	return engine{
		add: func(a, b int) int {
			must(0, in.Call(ctx, &n, "add", a, b))
			return n
		},
		repeat: func(name string, times int) int {
			must(0, in.Call(ctx, &n, name, times))
			return n
		},
		rule: func(o *order) bool {
			must(0, in.Call(ctx, &matches, "rule", o))
			return matches
		},
		ruleOnDict: func(o map[string]any) bool {
			must(0, in.Call(ctx, &matches, "rule_on_dict", o))
			return matches
		},
	}
}

func newStarlark() engine {
	builtin := func(name string, fn func(args starlark.Tuple) starlark.Value) starlark.Value {
		return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return fn(args), nil
		})
	}
	thread := new(starlark.Thread)
	globals := must(starlark.ExecFileOptions(&syntax.FileOptions{}, thread, "script", script, starlark.StringDict{
		"host_add": builtin("host_add", func(args starlark.Tuple) starlark.Value {
			return starlark.MakeInt(must(starlark.AsInt32(args[0])) + must(starlark.AsInt32(args[1])))
		}),
		"host_price": builtin("host_price", func(args starlark.Tuple) starlark.Value {
			item, count, each := args[0].(starlark.String), must(starlark.AsInt32(args[1])), args[2].(starlark.Float)
			return starlark.Float(must(price(context.Background(), string(item), int64(count), float64(each))))
		}),
	}))
	call := func(name string, args ...starlark.Value) starlark.Value {
		return must(starlark.Call(thread, globals[name], args, nil))
	}
	return engine{
		add: func(a, b int) int {
			return must(starlark.AsInt32(call("add", starlark.MakeInt(a), starlark.MakeInt(b))))
		},
		repeat: func(name string, n int) int { return must(starlark.AsInt32(call(name, starlark.MakeInt(n)))) },
		rule: func(o *order) bool {
			return bool(call("rule", starlarkstruct.FromStringDict(starlarkstruct.Default, starlark.StringDict{
				"total": starlark.Float(o.Total), "country": starlark.String(o.Country), "items": starlark.MakeInt(o.Items),
			})).Truth())
		},
		ruleOnDict: func(o map[string]any) bool {
			dict := starlark.NewDict(len(o))
			for key, value := range o {
				var converted starlark.Value
				switch value := value.(type) {
				case int:
					converted = starlark.MakeInt(value)
				case float64:
					converted = starlark.Float(value)
				case string:
					converted = starlark.String(value)
				}
				must(0, dict.SetKey(starlark.String(key), converted))
			}
			return bool(call("rule_on_dict", dict).Truth())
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
	globals["host_price"] = py.MustNewMethod("host_price", func(_ py.Object, args py.Tuple) (py.Object, error) {
		total, err := price(context.Background(), string(args[0].(py.String)), int64(args[1].(py.Int)), float64(args[2].(py.Float)))
		return py.Float(total), err
	}, 0, "")
	call := func(name string, args ...py.Object) py.Object { return must(py.Call(globals[name], args, nil)) }
	return engine{
		add:    func(a, b int) int { return int(call("add", py.Int(a), py.Int(b)).(py.Int)) },
		repeat: func(name string, n int) int { return int(call(name, py.Int(n)).(py.Int)) },
		rule: func(o *order) bool {
			record := &py.Module{Globals: py.StringDict{"total": py.Float(o.Total), "country": py.String(o.Country), "items": py.Int(o.Items)}}
			return call("rule", record) == py.True
		},
		ruleOnDict: func(o map[string]any) bool {
			dict := py.NewStringDictSized(len(o))
			for key, value := range o {
				switch value := value.(type) {
				case int:
					dict[key] = py.Int(value)
				case float64:
					dict[key] = py.Float(value)
				case string:
					dict[key] = py.String(value)
				}
			}
			return call("rule_on_dict", dict) == py.True
		},
	}
}

func measure(b *testing.B, name string, e engine, work func(*engine) bool) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			if !work(&e) {
				b.Fatal("wrong result")
			}
		}
	})
}

func compare(b *testing.B, work func(*engine) bool) {
	measure(b, "pyc", newPyc(vm.Limits{}), work)
	measure(b, "starlark", newStarlark(), work)
	measure(b, "gpython", newGpython(), work)
}

func BenchmarkCallFromGo(b *testing.B) {
	compare(b, func(e *engine) bool { return e.add(20, 22) == 42 })
}

func BenchmarkThousandCallsToGo(b *testing.B) {
	compare(b, func(e *engine) bool { return e.repeat("add_in_go", 1000) == 1000 })
}

// The function takes a context and three types, and may fail.
func BenchmarkThousandMixedCallsToGo(b *testing.B) {
	compare(b, func(e *engine) bool { return e.repeat("price_in_go", 1000) == 1000 })
}

func BenchmarkRule(b *testing.B) {
	o := &order{250, "FR", 3}
	compare(b, func(e *engine) bool { return e.rule(o) })
}

func BenchmarkRuleOnMap(b *testing.B) {
	o := map[string]any{"total": 250.0, "country": "FR", "items": 3}
	compare(b, func(e *engine) bool { return e.ruleOnDict(o) })
}

func BenchmarkLimits(b *testing.B) {
	const off = vm.Unlimited
	work := func(e *engine) bool { return e.repeat("spin", 10_000) == 38_890 }
	measure(b, "default", newPyc(vm.Limits{}), work)
	measure(b, "none", newPyc(vm.Limits{Memory: off, Steps: off, Time: off, Recursion: off, Output: off}), work)
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		must(0, must(vm.New(vm.Config{})).Close())
	}
}

// BenchmarkFreshRun runs a program of 100 functions in a new interpreter, and calls one of them.
func BenchmarkFreshRun(b *testing.B) {
	program, ctx := must(vm.Compile("script", strings.Repeat(script, 17))), context.Background()
	for b.Loop() {
		in := must(vm.New(vm.Config{}))
		must(0, in.Run(ctx, nil, program))
		must(0, in.Call(ctx, nil, "rule", &order{250, "FR", 3}))
		must(0, in.Close())
	}
}

// BenchmarkRunExpr binds a record and evaluates a compiled rule on it.
func BenchmarkRunExpr(b *testing.B) {
	rule := must(vm.CompileExpr("rule", `order.total > 100 and order.country in ("DE", "FR") and order.items < 10`))
	in, o, matches := must(vm.New(vm.Config{})), &order{250, "FR", 3}, false
	for b.Loop() {
		must(0, in.Set("order", o))
		must(0, in.Run(context.Background(), &matches, rule))
	}
}
