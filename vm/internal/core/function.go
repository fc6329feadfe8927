package core

import (
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/lower"
)

// FunctionType is the type of functions that are written in Python, and
// CellType that of the variables they close over.
var (
	FunctionType = Declare[Function]("function", ObjectType, HasDict|WeakRefs)
	CellType     = Declare[Cell]("cell", ObjectType, 0)
)

// A Function is what a def or a lambda makes: code, and what it runs with.
type Function struct {
	Object
	code           *Code
	scope          *scope
	name, qualname *Str
	defaults       *Tuple // nil for None, as are the next two
	kwDefaults     *Dict
	closure        *Tuple
	module         Value
	extras         *functionExtras // nil until one is set
}

// functionExtras are the attributes that most functions never set. Each is
// absent until then.
type functionExtras struct {
	doc, annotate, typeParams Value
	annotations               Value // a dict, or a tuple of names and values
}

// A Cell holds a variable that inner functions use.
type Cell struct {
	Object
	Contents Value // absent if the variable is unbound
}

// NewCell returns a cell. contents may be absent.
func (t *Thread) NewCell(contents Value) Value {
	t.Charge(CellType.size)
	cell := t.batches.cells.take(&t.batches)
	cell.shape, cell.Contents = &CellType.root, contents
	return cell.Value()
}

func (v Value) function() *Function {
	if v.p != nil && v.p.shape.kind == kindFunction {
		return cast[Function](v.p)
	}
	return nil
}

// Code returns __code__.
func (fn *Function) Code() *Code { return fn.code }

func (fn *Function) more() *functionExtras {
	if fn.extras == nil {
		fn.extras = new(functionExtras)
	}
	return fn.extras
}

func (t *Thread) newFunction(c *Code, globals *Dict) *Function {
	t.Charge(FunctionType.size + attrsSize)
	fn := &t.batches.functions.take(&t.batches).object
	fn.shape, fn.code, fn.name, fn.qualname = &FunctionType.root, c, c.name, c.qualname
	fn.scope, fn.module = t.scopeAndModule(globals)
	return fn
}

func makeFunction(t *Thread, o operands) (Value, error) {
	c := As[Code](o.b(0))
	if c == nil {
		return Value{}, wrongOperand("code object")
	}
	fn := t.newFunction(c, o.f.fn.scope.globals)
	if o.X != 0 && o.b(1).Str() != nil {
		fn.qualname = o.b(1).Str()
	}
	return fn.Value(), nil
}

func setFunctionAttr(_ *Thread, o operands) (Value, error) {
	fn, value := o.c().function(), o.b(0)
	if fn == nil {
		return Value{}, wrongOperand("function")
	}
	switch o.X {
	case lower.AttrDefaults:
		fn.defaults = value.Tuple()
	case lower.AttrKwDefaults:
		fn.kwDefaults = value.Dict()
	case lower.AttrAnnotations:
		fn.more().annotations = value
	case lower.AttrClosure:
		fn.closure = value.Tuple()
	case lower.AttrAnnotate:
		fn.more().annotate = value
	}
	return fn.Value(), nil
}

func newFunctionObject(t *Thread, args []Value) (Value, error) {
	c, globals, name, defaults, closure, kwDefaults := As[Code](args[1]), args[2].Dict(), args[3], args[4], args[5], args[6]
	switch {
	case c == nil:
		return Value{}, TypeError.Errorf("function() argument 'code' must be code, not %s", args[1].TypeName())
	case globals == nil:
		return Value{}, TypeError.Errorf("function() argument 'globals' must be dict, not %s", args[2].TypeName())
	case name.Given() && name.Str() == nil:
		return Value{}, TypeError.Errorf("arg 3 (name) must be None or string")
	case defaults.Given() && defaults.Tuple() == nil:
		return Value{}, TypeError.Errorf("arg 4 (defaults) must be None or tuple")
	case closure.Given() && closure.Tuple() == nil:
		return Value{}, TypeError.Errorf("arg 5 (closure) must be None or tuple")
	case kwDefaults.Given() && kwDefaults.Dict() == nil:
		return Value{}, TypeError.Errorf("arg 6 (kwdefaults) must be None or dict")
	}
	cells, free := closure.Tuple(), len(c.Source.Freevars())
	if cells == nil && free > 0 {
		return Value{}, TypeError.Errorf("arg 5 (closure) must be tuple")
	}
	if cells != nil {
		if len(cells.Items) != free {
			return Value{}, ValueError.Errorf("%s requires closure of length %d, not %d", c.name, free, len(cells.Items))
		}
		for _, cell := range cells.Items {
			if cell.Type() != CellType {
				return Value{}, TypeError.Errorf("arg 5 (closure) expected cell, found %s", cell.TypeName())
			}
		}
	}
	fn := t.newFunction(c, globals)
	fn.defaults, fn.closure, fn.kwDefaults = defaults.Tuple(), cells, kwDefaults.Dict()
	if name.Given() {
		fn.name = name.Str()
	}
	return fn.Value(), nil
}

func functionDoc(t *Thread, fn *Function) Value {
	if fn.extras != nil && !fn.extras.doc.Absent() {
		return fn.extras.doc
	}
	if s := fn.code.Source; len(s.Consts) > 0 && (!s.Target.FlagsMethodsAndDocstrings || s.Flags&code.HasDocstring != 0) {
		if doc, ok := s.Consts[0].(code.Str); ok {
			fn.more().doc = t.Text(string(doc))
			return fn.extras.doc
		}
	}
	return None
}

func functionAnnotations(t *Thread, self Value) (Value, error) {
	extras := As[Function](self).more()
	if pairs := extras.annotations.Tuple(); pairs != nil {
		dict := t.NewDict()
		for i := 0; i+1 < len(pairs.Items); i += 2 {
			if err := dict.Set(t, pairs.Items[i], pairs.Items[i+1]); err != nil {
				return Value{}, err
			}
		}
		extras.annotations = dict.Value()
	}
	if extras.annotations.Absent() {
		annotations, err := t.annotate(extras.annotate)
		if err != nil {
			return Value{}, err
		}
		extras.annotations = annotations
	}
	return extras.annotations, nil
}

// annotate returns the dict that an __annotate__ function makes, or an empty
// one if there is no such function.
func (t *Thread) annotate(annotate Value) (Value, error) {
	if !annotate.Given() {
		return t.NewDict().Value(), nil
	}
	const valueFormat = 1
	annotations, err := t.Call(annotate, Int(valueFormat))
	if err == nil && annotations.Dict() == nil {
		err = TypeError.Errorf("__annotate__ returned non-dict of type '%s'", annotations.TypeName())
	}
	return annotations, err
}

// checked defines an attribute of a T that takes values of one type, and None
// or "del" too if optional is set. set gets an absent value for those.
func checked[T any](name string, typ *Type, optional bool, get func(*T) Value, set func(*T, Value)) Getter {
	getter := Field(name, func(_ *Thread, self *T) Value { return get(self) })
	getter.Set = func(_ *Thread, self, value Value) error {
		switch {
		case optional && !value.Given():
			value = Value{}
		case value.Absent() || !value.Is(typ):
			kind := map[*Type]string{StrType: "string object", TupleType: "tuple object", DictType: "dict object"}[typ]
			return TypeError.Errorf("%s must be set to a %s", name, kind)
		}
		set(As[T](self), value)
		return nil
	}
	return getter
}

// nameGetter defines an attribute that holds a str.
func nameGetter[T any](name string, field func(*T) **Str) Getter {
	return checked(name, StrType, false,
		func(self *T) Value { return (*field(self)).Value() }, func(self *T, v Value) { *field(self) = v.Str() })
}

func setFunctionCode(t *Thread, self, value Value) error {
	fn, c := As[Function](self), As[Code](value)
	if c == nil {
		return TypeError.Errorf("__code__ must be set to a code object")
	}
	if have, need := len(fn.code.Source.Freevars()), len(c.Source.Freevars()); have != need {
		return ValueError.Errorf("%s() requires a code object with %d free vars, not %d", fn.name, have, need)
	}
	if (fn.code.Source.Flags^c.Source.Flags)&code.Resumable != 0 {
		const message = "Assigning a code object of non-matching type is deprecated (e.g., from a generator to a plain function)"
		if err := t.Warn(DeprecationWarning, message); err != nil {
			return err
		}
	}
	fn.more().doc, fn.code = functionDoc(t, fn), c
	return nil
}

func functionGetters() []Getter {
	annotations := checked("__annotations__", DictType, true, nil, func(fn *Function, v Value) {
		fn.more().annotations, fn.extras.annotate = v, Value{}
	})
	annotations.Get = functionAnnotations
	globals := Member[Function]("__globals__", nil)
	globals.Get = func(t *Thread, self Value) (Value, error) { return t.complete(As[Function](self).scope.globals) }
	return []Getter{
		nameGetter("__name__", func(fn *Function) **Str { return &fn.name }),
		nameGetter("__qualname__", func(fn *Function) **Str { return &fn.qualname }),
		Stored("__module__", func(fn *Function) *Value { return &fn.module }),
		{Name: "__doc__", Get: Field("", functionDoc).Get, Set: func(_ *Thread, self, value Value) error {
			As[Function](self).more().doc = value.Or(None)
			return nil
		}},
		{Name: "__code__", Set: setFunctionCode, Get: func(_ *Thread, self Value) (Value, error) {
			return As[Function](self).code.Value(), nil
		}},
		checked("__defaults__", TupleType, true,
			func(fn *Function) Value { return OrNone(fn.defaults) }, func(fn *Function, v Value) { fn.defaults = v.Tuple() }),
		checked("__kwdefaults__", DictType, true,
			func(fn *Function) Value { return OrNone(fn.kwDefaults) }, func(fn *Function, v Value) { fn.kwDefaults = v.Dict() }),
		checked("__type_params__", TupleType, false,
			func(fn *Function) Value { return fn.more().typeParams.Or(EmptyTuple.Value()) },
			func(fn *Function, v Value) { fn.more().typeParams = v }),
		annotations,
		{
			Name: "__annotate__",
			Get: func(_ *Thread, self Value) (Value, error) {
				if fn := As[Function](self); fn.code.Source.Target.DefersAnnotations || fn.more().annotate.p != nil {
					return fn.more().annotate.Or(None), nil
				}
				return Value{}, noAttribute(self, nameAnnotate)
			},
			Set: func(_ *Thread, self, value Value) error {
				extras := As[Function](self).more()
				if extras.annotate = value; value.Given() {
					extras.annotations = Value{}
				}
				return nil
			},
		},
		Member("__closure__", func(fn *Function) Value { return OrNone(fn.closure) }),
		globals,
		Member("__builtins__", func(fn *Function) Value { return fn.scope.builtins }),
	}
}

func cellCompare(t *Thread, self, other Value, op CompareOp) (Value, error) {
	if other.Type() != CellType {
		return NotImplemented, nil
	}
	a, b := As[Cell](self).Contents, As[Cell](other).Contents
	if a.Absent() || b.Absent() {
		a, b = Bool(!a.Absent()), Bool(!b.Absent())
	}
	return t.Compare(a, b, op)
}

func init() {
	FunctionType.Define(&Spec{
		Slots: Slots{
			Call: callFunction,
			Get: func(t *Thread, self, instance, _ Value) (Value, error) {
				if !instance.Given() {
					return self, nil
				}
				return t.NewMethod(self, instance), nil
			},
			Repr: func(t *Thread, self Value) (Value, error) {
				return t.Sprintf("<function %s at %#x>", As[Function](self).qualname, self.ID())
			},
		},
		Methods: []Def{{Sig: "__new__(cls, code, globals, name=None, argdefs=None, closure=None, kwdefaults=None)", Fn: newFunctionObject}},
		Getters: functionGetters(),
	})
	contents := Stored("cell_contents", func(c *Cell) *Value { return &c.Contents })
	contents.Get = func(_ *Thread, self Value) (Value, error) {
		if value := As[Cell](self).Contents; !value.Absent() {
			return value, nil
		}
		return Value{}, ValueError.Errorf("Cell is empty")
	}
	CellType.Define(&Spec{
		Slots: Slots{Compare: cellCompare, Hash: Unhashable, Repr: func(t *Thread, self Value) (Value, error) {
			if value := As[Cell](self).Contents; !value.Absent() {
				return t.Sprintf("<cell at %#x: %s object at %#x>", self.ID(), value.TypeName(), value.ID())
			}
			return t.Sprintf("<cell at %#x: empty>", self.ID())
		}},
		Methods: []Def{{Sig: "__new__(cls, contents=?, /)", Fn: func(t *Thread, args []Value) (Value, error) {
			return t.NewCell(args[1]), nil
		}}},
		Getters: []Getter{contents},
	})
}
