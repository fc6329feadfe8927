package dicts

import "github.com/pyc/pyc/vm/internal/core"

type proxy struct {
	core.Object
	mapping core.Value
}

// ProxyType is types.MappingProxyType.
var ProxyType = core.Declare[proxy]("mappingproxy", core.ObjectType, core.MatchMapping)

// NewProxy returns a read-only view of a mapping.
func NewProxy(t *core.Thread, mapping core.Value) core.Value {
	p := core.New[proxy](t, ProxyType)
	p.mapping = mapping
	return p.Value()
}

func newProxy(t *core.Thread, args []core.Value) (core.Value, error) {
	mapping := args[1]
	if mapping.Type().GetItem == nil || mapping.List() != nil || mapping.Tuple() != nil {
		return core.Value{}, core.TypeError.Errorf("mappingproxy() argument must be a mapping, not %s", mapping.TypeName())
	}
	return NewProxy(t, mapping), nil
}

func mappingOf(v core.Value) core.Value { return core.As[proxy](v).mapping }

// operand returns what stands for v in an operator. The other operand gets to
// see it, so a dict is copied: it may be that of a type which interpreters share.
func operand(t *core.Thread, v core.Value) core.Value {
	switch p := core.As[proxy](v); {
	case p == nil:
		return v
	case p.mapping.Type() == core.DictType:
		return p.mapping.Dict().Copy(t).Value()
	default:
		return p.mapping
	}
}

// forward defines a method that calls the mapping's own.
func forward(name, parameters, doc string) core.Def {
	method := &core.Name{Text: name}
	return core.Def{Sig: name + parameters, Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		return t.CallMethod(mappingOf(args[0]), method.Str(), args[1:]...)
	}}
}

func init() { core.BeforeFirstInterp(defineProxy) }

func defineProxy() {
	ProxyType.Define(&core.Spec{
		Doc: "A read-only view of a mapping.",
		Slots: core.Slots{
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				return t.Sprintf("mappingproxy(%s)", mappingOf(self))
			},
			Str: func(t *core.Thread, self core.Value) (core.Value, error) {
				return core.TextResult(t.Str(mappingOf(self)))
			},
			Hash: func(t *core.Thread, self core.Value) (int64, error) { return t.Hash(mappingOf(self)) },
			Compare: func(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
				return t.Compare(operand(t, self), other, op)
			},
			Len:  func(t *core.Thread, self core.Value) (int, error) { return nested(t, self, t.Len) },
			Iter: func(t *core.Thread, self core.Value) (core.Value, error) { return nested(t, self, t.Iter) },
			GetItem: func(t *core.Thread, self, key core.Value) (core.Value, error) {
				return nested(t, self, func(mapping core.Value) (core.Value, error) { return t.GetItem(mapping, key) })
			},
			Contains: func(t *core.Thread, self, key core.Value) (bool, error) {
				return nested(t, self, func(mapping core.Value) (bool, error) { return t.Contains(mapping, key) })
			},
			Binary: core.BinarySlots{core.Or: func(t *core.Thread, a, b core.Value) (core.Value, error) {
				if err := t.Enter(""); err != nil {
					return core.Value{}, err
				}
				defer t.Leave()
				return t.Binary(core.Or, operand(t, a), operand(t, b))
			}},
			InPlace: core.BinarySlots{core.Or: func(*core.Thread, core.Value, core.Value) (core.Value, error) {
				return core.Value{}, core.TypeError.Errorf("'|=' is not supported by mappingproxy; use '|' instead")
			}},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, mapping)", Fn: newProxy},
			forward("__reversed__", "(self)", ""),
			forward("copy", "(self)", "Return a copy of the mapping."),
			forward("get", "(self, key, default=None, /)", "Return the value of key, or else default."),
			forward("items", "(self)", "Return a live view of the items."),
			forward("keys", "(self)", "Return a live view of the keys."),
			forward("values", "(self)", "Return a live view of the values."),
		},
	})
}

// nested applies op to the mapping of a proxy, which may be a proxy to any depth.
func nested[T any](t *core.Thread, self core.Value, op func(mapping core.Value) (T, error)) (result T, err error) {
	if err = t.Enter(""); err == nil {
		result, err = op(mappingOf(self))
		t.Leave()
	}
	return result, err
}
