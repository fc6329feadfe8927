package generics

import "github.com/pyc/pyc/vm/internal/core"

// Module defines _typing, from which the typing module takes its built-in types.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "_typing",
		Doc:  "The built-in part of the typing module.",
		Funcs: []core.Def{{
			Sig: "_idfunc(x, /)", Doc: "Return x.",
			Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) { return args[0], nil },
		}},
		Types: []*core.Type{typeVarType, paramSpecType, typeVarTupleType, paramSpecArgsType, paramSpecKwargsType, typeAliasType},
		Init: func(t *core.Thread, m *core.Module) error {
			s := t.Script()
			m.Set(t, "Generic", genericClass(s))
			m.Set(t, "NoDefault", noDefault)
			return s.Err
		},
	}
}

type state struct{ generic core.Value }

// genericClass returns typing.Generic. It is an ordinary class, made for each
// interpreter, so that it mixes with any other base.
func genericClass(s *core.Script) core.Value {
	t, state := s.T, core.State[state](s.T)
	if !state.generic.Absent() {
		return state.generic
	}
	attrs := t.NewDict()
	attrs.SetStr(t.Intern("__doc__"), t.Text("The base of classes that have type parameters."))
	attrs.SetStr(t.Intern("__slots__"), t.NewTuple())
	for _, name := range []string{"class_getitem", "init_subclass"} {
		method := core.NewBuiltin(core.Def{
			Sig: "__" + name + "__(*args, **kwargs)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				function, err := t.ImportAttr("typing", "_generic_"+name)
				if err != nil {
					return core.Value{}, err
				}
				return t.CallDict(function, args[1:], args[0].Dict())
			},
		})
		attrs.SetStr(t.Intern("__"+name+"__"), s.Call(core.ClassMethodType.Value(), method.Value()))
	}
	cls, err := t.NewClass("Generic", "typing", nil, attrs)
	if s.Fail(err); s.Err != nil {
		return core.None
	}
	state.generic = cls.Value()
	return state.generic
}

// The instructions that make type parameters and aliases. Bytecode can give
// them anything, so they check their operands.

func malformed() error { return core.SystemError.Errorf("malformed type parameter or alias") }

// declare returns an instruction that makes a type parameter from its name. A
// second operand computes the part that part picks.
func declare(typ *core.Type, part func(*typeParameter) *lazy) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		if args[0].Str() == nil {
			return core.Value{}, malformed()
		}
		p := core.New[typeParameter](t, typ)
		p.name, p.inferred = args[0], true
		if part != nil {
			part(p).compute = args[1]
		}
		return p.Value(), nil
	}
}

func setDefault(_ *core.Thread, args []core.Value) (core.Value, error) {
	p := core.As[typeParameter](args[0])
	if p == nil {
		return core.Value{}, malformed()
	}
	p.fallback = lazy{compute: args[1]}
	return args[0], nil
}

func declareAlias(t *core.Thread, args []core.Value) (core.Value, error) {
	parts := asItems(args[0])
	if len(parts) != 3 || parts[0].Str() == nil {
		return core.Value{}, malformed()
	}
	a := core.New[typeAlias](t, typeAliasType)
	a.name, a.value.compute = parts[0], parts[2]
	if parameters := parts[1].Tuple(); parameters != nil {
		a.parameters = parameters.Items
	}
	return a.Value(), nil
}

func subscriptGeneric(s *core.Script, args []core.Value) core.Value {
	return callTyping(s, "_GenericAlias", genericClass(s), unpackVariadics(s, asItems(args[0])))
}

// WithIntrinsics adds the instructions of this package to a [core.Library]'s, and returns those.
func WithIntrinsics(all map[string]core.Func) map[string]core.Func {
	all["INTRINSIC_TYPEVAR"] = declare(typeVarType, nil)
	all["INTRINSIC_PARAMSPEC"] = declare(paramSpecType, nil)
	all["INTRINSIC_TYPEVARTUPLE"] = declare(typeVarTupleType, nil)
	all["INTRINSIC_TYPEVAR_WITH_BOUND"] = declare(typeVarType, func(p *typeParameter) *lazy { return &p.bound })
	all["INTRINSIC_TYPEVAR_WITH_CONSTRAINTS"] = declare(typeVarType, func(p *typeParameter) *lazy { return &p.constraints })
	all["INTRINSIC_SET_TYPEPARAM_DEFAULT"] = setDefault
	all["INTRINSIC_SUBSCRIPT_GENERIC"] = core.Scripted(subscriptGeneric)
	all["INTRINSIC_TYPEALIAS"] = declareAlias
	return all
}
