package vm

import (
	"context"
	"reflect"
	"runtime/debug"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/regcall"
)

// A goFunc is a Go function, or a method with its receiver, as Python has it.
type goFunc struct {
	core.Object
	*callee
	in       *Interpreter
	name     string
	receiver reflect.Value // of a method
}

// A callee is a Go func, with what a call needs to know of its type.
type callee struct {
	fn           reflect.Value
	direct       *regcall.Func // nil if it takes reflection
	method       int           // its index among the receiver's, if it is one
	takesContext bool
	isVariadic   bool
	params       []parameter // that Python gives; the last is a slice if it is variadic
	result       reflect.Kind
}

type parameter struct {
	typ  reflect.Type
	kind reflect.Kind
}

var (
	goFuncType  = core.Declare[goFunc]("go_function", core.ObjectType, 0)
	anyType     = reflect.TypeFor[any]()
	contextType = reflect.TypeFor[context.Context]()
	errorType   = reflect.TypeFor[error]()
)

func init() { core.BeforeFirstInterp(defineGoFunc) }

func defineGoFunc() {
	goFuncType.Define(&core.Spec{
		Slots: core.Slots{Call: callGoFunc, Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
			return t.Text("<Go function " + core.As[goFunc](self).name + ">"), nil
		}},
		Getters: []core.Getter{core.Field("__name__", func(t *core.Thread, f *goFunc) core.Value { return t.Text(f.name) })},
	})
}

// newCallee describes fn, whose first parameter is a receiver if method is not negative.
func newCallee(fn reflect.Value, method int) *callee {
	typ := fn.Type()
	c := &callee{fn: fn, direct: regcall.Prepare(fn), method: method, isVariadic: typ.IsVariadic()}
	params := slices.Collect(typ.Ins())
	if method >= 0 {
		params = params[1:]
	}
	if c.takesContext = len(params) > 0 && params[0] == contextType; c.takesContext {
		params = params[1:]
	}
	for _, param := range params {
		c.params = append(c.params, parameter{param, plainKind(param)})
	}
	if typ.NumOut() > 0 && typ.Out(0) != errorType {
		c.result = plainKind(typ.Out(0))
	}
	return c
}

// plainKind is the kind of a type as far as a direct call cares. Int64 stands for
// int too, Interface for the empty one alone, and Struct for all that takes reflection.
func plainKind(typ reflect.Type) reflect.Kind {
	switch kind := typ.Kind(); {
	case kind == reflect.Int && typ.Bits() == 64:
		return reflect.Int64
	case kind == reflect.Int64, kind == reflect.Bool, kind == reflect.Float64, kind == reflect.String, typ == anyType:
		return kind
	}
	return reflect.Struct
}

func (in *Interpreter) wrapFunc(name string, c *callee, receiver reflect.Value) core.Value {
	f := core.New[goFunc](in.t, goFuncType)
	f.in, f.name, f.callee, f.receiver = in, name, c, receiver
	return f.Value()
}

// original returns the func as Go code would have it.
func (f *goFunc) original() reflect.Value {
	if f.method >= 0 {
		return f.receiver.Method(f.method)
	}
	return f.fn
}

func callGoFunc(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
	f := core.As[goFunc](self)
	if len(names) > 0 {
		return core.Value{}, core.TypeError.Errorf("%s() takes no keyword arguments", f.name)
	}
	if fixed := len(f.params) - 1; f.isVariadic && len(args) >= fixed {
		args = append(slices.Clip(args[:fixed]), t.NewTuple(args[fixed:]...))
	} else if len(args) != len(f.params) {
		return core.Value{}, f.wrongCount(len(args))
	}
	if f.direct == nil {
		return f.callByReflection(args)
	}
	var inputs regcall.Args
	if f.method >= 0 {
		inputs.Value(f.receiver)
	}
	if f.takesContext {
		inputs.Context(f.in.context())
	}
	for i, param := range f.params {
		switch arg := args[i]; {
		case param.kind == reflect.Int64 && arg.IsSmallInt(), param.kind == reflect.Bool && arg.IsBool():
			inputs.Int(arg.Int64())
		case param.kind == reflect.Float64 && arg.IsFloat():
			inputs.Float(arg.Float())
		case param.kind == reflect.String && arg.IsStr() && arg.Str().IsASCII():
			inputs.String(arg.Str().String())
		default:
			return f.convertAndCall(&inputs, args, i)
		}
	}
	return f.callDirectly(&inputs)
}

func (f *goFunc) wrongCount(given int) error {
	wanted, bound, noun := len(f.params), "exactly", "arguments"
	if f.isVariadic {
		wanted, bound = wanted-1, "at least"
	}
	if wanted == 1 {
		noun = "argument"
	}
	return core.TypeError.Errorf("%s() takes %s %d %s (%d given)", f.name, bound, wanted, noun, given)
}

// convertAndCall goes on with a direct call, from the first argument that needs converting.
func (f *goFunc) convertAndCall(inputs *regcall.Args, args []core.Value, first int) (core.Value, error) {
	d := decoder{in: f.in}
	for i := first; i < len(args); i++ {
		if f.params[i].kind == reflect.Interface {
			input, err := d.natural(args[i])
			if err != nil {
				return core.Value{}, d.abandon(err)
			}
			inputs.Any(input)
			continue
		}
		input, err := d.make(f.params[i].typ, args[i])
		if err != nil {
			return core.Value{}, d.abandon(err)
		}
		inputs.Value(input)
	}
	return f.callDirectly(inputs)
}

func (f *goFunc) callDirectly(inputs *regcall.Args) (result core.Value, err error) {
	hasReturned := false
	defer func() {
		if !hasReturned {
			err = panicked(recover())
		}
	}()
	var failure error
	switch f.result {
	case reflect.Invalid:
		_, failure = regcall.Call[struct{}](f.direct, inputs)
		result = core.None
	case reflect.Int64:
		var n int64
		n, failure = regcall.Call[int64](f.direct, inputs)
		result = core.Int64(n)
	case reflect.Bool:
		var b bool
		b, failure = regcall.Call[bool](f.direct, inputs)
		result = core.Bool(b)
	case reflect.Float64:
		var x float64
		x, failure = regcall.Call[float64](f.direct, inputs)
		result = core.Float(x)
	case reflect.String:
		var s string
		if s, failure = regcall.Call[string](f.direct, inputs); failure == nil {
			result, err = f.in.encodeString(s)
		}
	case reflect.Interface:
		var v any
		if v, failure = regcall.Call[any](f.direct, inputs); failure == nil {
			result, err = f.in.encode(v)
		}
	default:
		var v reflect.Value
		if v, failure = regcall.CallValue(f.direct, inputs); failure == nil {
			result, err = encoder{in: f.in}.reflected(v)
		}
	}
	if hasReturned = true; failure != nil {
		return core.Value{}, f.in.raise(failure)
	}
	return result, err
}

func (f *goFunc) callByReflection(args []core.Value) (core.Value, error) {
	var room [8]reflect.Value
	inputs, d := room[:0], decoder{in: f.in}
	if f.method >= 0 {
		inputs = append(inputs, f.receiver)
	}
	if f.takesContext {
		inputs = append(inputs, reflect.ValueOf(f.in.context()))
	}
	for i, arg := range args {
		input, err := d.make(f.params[i].typ, arg)
		if err != nil {
			return core.Value{}, d.abandon(err)
		}
		inputs = append(inputs, input)
	}
	outputs, err := f.invoke(inputs)
	if err != nil {
		return core.Value{}, err
	}
	if last := len(outputs) - 1; last >= 0 && outputs[last].Type() == errorType {
		failure, _ := reflect.TypeAssert[error](outputs[last])
		if outputs = outputs[:last]; failure != nil {
			return core.Value{}, f.in.raise(failure)
		}
	}
	return f.in.encodeResults(outputs)
}

func (f *goFunc) invoke(inputs []reflect.Value) (_ []reflect.Value, err error) {
	defer func() { err = panicked(recover()) }()
	if f.isVariadic {
		return f.fn.CallSlice(inputs), nil
	}
	return f.fn.Call(inputs), nil
}

// panicked returns the error for what recover gave.
func panicked(value any) error {
	if value == nil {
		return nil
	}
	return &PanicError{Value: value, Stack: string(debug.Stack())}
}

func (in *Interpreter) encodeResults(outputs []reflect.Value) (_ core.Value, err error) {
	e := encoder{in: in}
	switch len(outputs) {
	case 0:
		return core.None, nil
	case 1:
		return e.reflected(outputs[0])
	}
	items := make([]core.Value, len(outputs))
	for i, output := range outputs {
		if items[i], err = e.reflected(output); err != nil {
			return core.Value{}, err
		}
	}
	return in.t.TakeTuple(items), nil
}
