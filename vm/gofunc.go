package vm

import (
	"context"
	"reflect"
	"runtime/debug"

	"github.com/pyc/pyc/vm/internal/core"
)

// A goFunc is a Go function as Python has it.
type goFunc struct {
	core.Object
	in     *Interpreter
	name   string
	fn     reflect.Value
	direct directCall // may be nil
}

var (
	goFuncType  = core.Declare[goFunc]("go_function", core.ObjectType, 0)
	contextType = reflect.TypeFor[context.Context]()
	errorType   = reflect.TypeFor[error]()
)

func init() {
	goFuncType.Define(&core.Spec{
		Slots: core.Slots{Call: callGoFunc, Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
			return t.Text("<Go function " + core.As[goFunc](self).name + ">"), nil
		}},
		Getters: []core.Getter{core.Field("__name__", func(t *core.Thread, f *goFunc) core.Value { return t.Text(f.name) })},
	})
}

func (in *Interpreter) wrapFunc(name string, fn reflect.Value) core.Value {
	f := core.New[goFunc](in.t, goFuncType)
	f.in, f.name, f.fn = in, name, fn
	return f.Value()
}

func callGoFunc(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
	f := core.As[goFunc](self)
	if len(names) > 0 {
		return core.Value{}, core.TypeError.Errorf("%s() takes no keyword arguments", f.name)
	}
	if f.direct != nil {
		if result, err := f.direct(f.in, args); err != nil || !result.Absent() {
			return result, err
		}
	}
	var room [8]reflect.Value
	inputs, err := f.inputs(room[:0], args)
	if err != nil {
		return core.Value{}, err
	}
	outputs, err := f.invoke(inputs)
	if err != nil {
		return core.Value{}, err
	}
	if last := len(outputs) - 1; last >= 0 && outputs[last].Type() == errorType {
		failure, _ := reflect.TypeAssert[error](outputs[last])
		if outputs = outputs[:last]; failure != nil {
			// If it failed because the call must stop, Python must not catch that.
			if err := t.CheckInterrupts(); err != nil {
				return core.Value{}, err
			}
			return core.Value{}, f.in.raise(failure)
		}
	}
	return f.result(outputs)
}

func (f *goFunc) inputs(inputs []reflect.Value, args []core.Value) ([]reflect.Value, error) {
	typ := f.fn.Type()
	if typ.NumIn() > 0 && typ.In(0) == contextType {
		inputs = append(inputs, reflect.ValueOf(f.in.calls[len(f.in.calls)-1]))
	}
	fixed, bound := typ.NumIn(), "exactly"
	if typ.IsVariadic() {
		fixed, bound = fixed-1, "at least"
	}
	if wanted := fixed - len(inputs); len(args) < wanted || len(args) > wanted && !typ.IsVariadic() {
		noun := "arguments"
		if wanted == 1 {
			noun = "argument"
		}
		return nil, core.TypeError.Errorf("%s() takes %s %d %s (%d given)", f.name, bound, wanted, noun, len(args))
	}
	d := decoder{in: f.in}
	for _, arg := range args {
		param := typ.In(min(len(inputs), fixed))
		if len(inputs) >= fixed {
			param = param.Elem()
		}
		input, err := d.make(param, arg)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, input)
	}
	return inputs, nil
}

func (f *goFunc) invoke(inputs []reflect.Value) (_ []reflect.Value, err error) {
	defer catchPanic(&err)
	return f.fn.Call(inputs), nil
}

func catchPanic(err *error) {
	if value := recover(); value != nil {
		*err = &PanicError{Value: value, Stack: string(debug.Stack())}
	}
}

func (f *goFunc) result(outputs []reflect.Value) (_ core.Value, err error) {
	e := encoder{in: f.in}
	switch len(outputs) {
	case 0:
		return core.None, nil
	case 1:
		return e.encode(outputs[0])
	}
	items := make([]core.Value, len(outputs))
	for i, output := range outputs {
		if items[i], err = e.encode(output); err != nil {
			return core.Value{}, err
		}
	}
	return f.in.t.TakeTuple(items), nil
}
