package vm

import (
	"context"

	"github.com/pyc/pyc/vm/internal/core"
)

// An Object is a Python object that the host holds as it is, such as a function to
// call back. Get one by converting into a *Object. It keeps the object alive, and
// counted as memory, until it is released or its interpreter is closed.
type Object struct{ in *Interpreter }

func (in *Interpreter) hold(v core.Value) *Object {
	if in.held.objects == nil {
		in.held.objects = map[*Object]core.Value{}
	}
	o := &Object{in}
	in.held.objects[o] = v
	return o
}

// value returns the object, which is absent if it was released.
func (o *Object) value() core.Value {
	if o == nil || o.in == nil || o.in.t == nil {
		return core.Value{}
	}
	return o.in.held.objects[o]
}

// Call calls the object, as [Interpreter.Call] calls a function.
func (o *Object) Call(ctx context.Context, result any, args ...any) error {
	v := o.value()
	if v.Absent() {
		return ErrClosed
	}
	return o.in.do(ctx, result, func(*core.Thread) (core.Value, error) { return o.in.call(v, args) })
}

// Get reads an attribute.
func (o *Object) Get(ctx context.Context, result any, name string) error {
	v := o.value()
	if v.Absent() {
		return ErrClosed
	}
	return o.in.do(ctx, result, func(t *core.Thread) (core.Value, error) {
		key, err := o.in.encodeString(name)
		if err != nil {
			return core.Value{}, err
		}
		return t.GetAttr(v, key.Str())
	})
}

// Release lets go of the object.
func (o *Object) Release() {
	if !o.value().Absent() {
		delete(o.in.held.objects, o)
	}
}
