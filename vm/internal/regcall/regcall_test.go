package regcall

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

func variable[T any](value T) reflect.Value { return reflect.ValueOf(&value).Elem() }

func call(t *testing.T, fn reflect.Value, inputs ...reflect.Value) (reflect.Value, error) {
	t.Helper()
	if !isAvailable {
		t.Skip("this build calls by reflection")
	}
	f := Prepare(fn)
	if f == nil {
		t.Fatalf("%s was refused", fn.Type())
	}
	var args Args
	for _, input := range inputs {
		args.Value(input)
	}
	return CallValue(f, &args)
}

// TestSignatures checks the calling convention against reflection's idea of it.
func TestSignatures(t *testing.T) {
	samples := []reflect.Value{
		variable(true), variable(false), variable(int8(-3)), variable(uint16(60000)), variable(int32(-7)), variable(uint64(1 << 63)),
		variable(2.5), variable(-1e300), variable("text"), variable(new(4)), variable(map[int]int{1: 2}), variable([]string{"a", "b"}),
		variable[any](5), variable[io.Reader](strings.NewReader("r")), variable[any](nil),
	}
	failure := errors.New("failure")
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var inputs []reflect.Value
		var params []reflect.Type
		for range random.IntN(4) {
			input := samples[random.IntN(len(samples))]
			inputs, params = append(inputs, input), append(params, input.Type())
		}
		want, wantErr := samples[random.IntN(len(samples))], error(nil)
		outputs, results := []reflect.Value{want}, []reflect.Type{want.Type()}
		if random.IntN(2) == 0 {
			outputs, results, wantErr = append(outputs, variable(failure)), append(results, reflect.TypeFor[error]()), failure
		}
		typ := reflect.FuncOf(params, results, false)
		got, err := call(t, reflect.MakeFunc(typ, func(args []reflect.Value) []reflect.Value {
			for i, arg := range args {
				if !reflect.DeepEqual(arg.Interface(), inputs[i].Interface()) {
					t.Errorf("%s: argument %d is %v, want %v", typ, i, arg, inputs[i])
				}
			}
			return outputs
		}), inputs...)
		if !reflect.DeepEqual(got.Interface(), want.Interface()) || !errors.Is(err, wantErr) {
			t.Errorf("%s: got %v, %v; want %v, %v", typ, got, err, want, wantErr)
		}
	}
}

func TestEveryRegisterSurvivesAMovingStack(t *testing.T) {
	var deepen func(int) int
	deepen = func(n int) int {
		if n == 0 {
			runtime.GC()
			return 0
		}
		return deepen(n-1) + 1
	}
	fn := func(a float64, s string, b float64, list []int, c, d float64, then func(int) int, v any, n int8) string {
		return fmt.Sprint(then(100_000), a, s, b, list, c, d, v, n)
	}
	got, _ := call(t, reflect.ValueOf(fn), variable(1.0), variable(strings.Repeat("s", 3)), variable(2.0), variable([]int{5}),
		variable(3.0), variable(4.0), variable(deepen), variable[any](6.5), variable(int8(-7)))
	if want := "100000 1sss2 [5] 3 4 6.5 -7"; got.String() != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRefused(t *testing.T) {
	for _, fn := range []any{
		func(float32) {}, func(struct{ n int }) {}, func([2]int) {}, func(_, _, _, _, _ string) {}, func(_, _, _, _, _ float64) {},
		func() (_, _ int) { return }, func() (_ complex128) { return },
	} {
		if Prepare(reflect.ValueOf(fn)) != nil {
			t.Errorf("%T was accepted", fn)
		}
	}
}
