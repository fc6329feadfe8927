package generics

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// A lazy is a part of a type parameter or an alias, which the compiler wraps in
// a function so that it may name what is defined later.
type lazy struct{ value, compute core.Value }

// get returns the value, or missing if there is none.
func (l *lazy) get(t *core.Thread, missing core.Value) (core.Value, error) {
	if l.value.Absent() && !l.compute.Absent() {
		value, err := t.Call(l.compute)
		if err != nil {
			return core.Value{}, err
		}
		l.value = value
	}
	return l.value.Or(missing), nil
}

// A typeParameter is a TypeVar, a ParamSpec or a TypeVarTuple.
type typeParameter struct {
	core.Object
	name                               core.Value
	bound, constraints, fallback       lazy
	covariant, contravariant, inferred bool
}

// A paramSpecPart is P.args or P.kwargs.
type paramSpecPart struct {
	core.Object
	origin core.Value
}

const parameterFlags = core.HasDict | core.WeakRefs

var (
	typeVarType         = core.Declare[typeParameter]("typing.TypeVar", core.ObjectType, parameterFlags)
	paramSpecType       = core.Declare[typeParameter]("typing.ParamSpec", core.ObjectType, parameterFlags)
	typeVarTupleType    = core.Declare[typeParameter]("typing.TypeVarTuple", core.ObjectType, parameterFlags)
	paramSpecArgsType   = core.Declare[paramSpecPart]("typing.ParamSpecArgs", core.ObjectType, core.WeakRefs)
	paramSpecKwargsType = core.Declare[paramSpecPart]("typing.ParamSpecKwargs", core.ObjectType, core.WeakRefs)
	noDefaultType       = core.Declare[core.Object]("NoDefaultType", core.ObjectType, 0)

	noDefault = new(noDefaultType.Header()).Value()
)

func callTyping(s *core.Script, function string, args ...core.Value) core.Value {
	return s.Call(s.Import("typing", function), args...)
}

// newParameter makes a type parameter for a call from Python code.
func newParameter(t *core.Thread, cls, name, fallback core.Value) *typeParameter {
	p := core.New[typeParameter](t, cls.AsType())
	p.name, p.fallback.value = name, fallback
	t.DictOf(p.Value()).SetStr(t.Intern("__module__"), t.CallerModule(0).Or(core.None))
	return p
}

// newBounded is the constructor of TypeVar and of ParamSpec.
func newBounded(s *core.Script, args []core.Value) core.Value {
	p, bound, constraints := newParameter(s.T, args[0], args[1], args[3]), args[2], args[7:]
	p.covariant, p.contravariant, p.inferred = args[4].Bool(), args[5].Bool(), args[6].Bool()
	switch {
	case p.covariant && p.contravariant:
		s.Raise(core.ValueError, "Bivariant types are not supported.")
	case p.inferred && (p.covariant || p.contravariant):
		s.Raise(core.ValueError, "Variance cannot be specified with infer_variance.")
	case !bound.IsNone():
		p.bound.value = callTyping(s, "_type_check", bound, s.T.Text("Bound must be a type."))
	}
	switch {
	case len(constraints) == 1:
		s.Raise(core.TypeError, "A single constraint is not allowed")
	case len(constraints) > 0 && !bound.IsNone():
		s.Raise(core.TypeError, "Constraints cannot be combined with bound=...")
	}
	p.constraints.value = s.T.NewTuple(constraints...)
	return p.Value()
}

func parameterRepr(t *core.Thread, self core.Value) (core.Value, error) {
	p, sign := core.As[typeParameter](self), "~"
	switch {
	case p.inferred || p.Type() == typeVarTupleType:
		sign = ""
	case p.covariant:
		sign = "+"
	case p.contravariant:
		sign = "-"
	}
	return t.Text(sign + p.name.Str().String()), nil
}

func (p *typeParameter) hasDefault() bool {
	return !p.fallback.compute.Absent() || p.fallback.value.Or(noDefault) != noDefault
}

// prepareTypeVar adds the default to the arguments of an alias if they stop just before this parameter.
func prepareTypeVar(s *core.Script, args []core.Value) core.Value {
	p, owner, given := core.As[typeParameter](args[0]), args[1], s.Collect(args[2])
	i := s.Int(s.Method(s.Attr(owner, "__parameters__"), "index", args[0]))
	switch {
	case i < len(given):
		return args[2]
	case i == len(given) && p.hasDefault():
		return s.T.TakeTuple(append(given, s.Attr(args[0], "__default__")))
	}
	return s.Raise(core.TypeError, "Too few arguments for %s; actual %d, expected at least %d", owner, len(given), i+1)
}

// unpackVariadics returns type parameters with *Ts in the place of each TypeVarTuple.
func unpackVariadics(s *core.Script, parameters []core.Value) core.Value {
	parameters = slices.Clone(parameters)
	for i, p := range parameters {
		if p.Type() == typeVarTupleType {
			parameters[i] = s.Item(s.Import("typing", "Unpack"), p)
		}
	}
	return s.T.TakeTuple(parameters)
}

// delegate defines a method that a private function of the typing module implements.
func delegate(sig, function string) core.Def {
	return core.Def{Sig: sig, Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
		return callTyping(s, function, args...)
	})}
}

func refuse(sig, message string) core.Def {
	return core.Def{Sig: sig, Fn: func(*core.Thread, []core.Value) (core.Value, error) {
		return core.Value{}, core.TypeError.Errorf("%s", message)
	}}
}

func notABase(typ *core.Type) core.Def {
	return refuse("__mro_entries__(self, bases, /)", "Cannot subclass an instance of "+typ.ShortName())
}

func lazyGetter(name string, missing core.Value, part func(*typeParameter) *lazy) core.Getter {
	return core.Getter{Name: name, Get: func(t *core.Thread, self core.Value) (core.Value, error) {
		return part(core.As[typeParameter](self)).get(t, missing)
	}}
}

// definePart defines the type of P.args or P.kwargs, and returns that attribute.
func definePart(typ *core.Type, name string) core.Getter {
	wrap := func(t *core.Thread, origin core.Value) (core.Value, error) {
		part := core.New[paramSpecPart](t, typ)
		part.origin = origin
		return part.Value(), nil
	}
	origin := func(v core.Value) core.Value { return core.As[paramSpecPart](v).origin }
	typ.Define(&core.Spec{
		Doc: "The " + name + " of a ParamSpec.",
		Slots: core.Slots{
			Hash: core.Unhashable,
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				if origin(self).Type() == paramSpecType {
					return t.Text(core.As[typeParameter](origin(self)).name.Str().String() + "." + name), nil
				}
				return t.Sprintf("%s.%s", origin(self), name)
			},
			Compare: func(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
				if other.Type() != typ || !op.IsEquality() {
					return core.NotImplemented, nil
				}
				return t.Compare(origin(self), origin(other), op)
			},
		},
		Methods: []core.Def{notABase(typ), {
			Sig: "__new__(cls, origin)",
			Fn:  func(t *core.Thread, args []core.Value) (core.Value, error) { return wrap(t, args[1]) },
		}, {
			Sig: "__reduce__(self)",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.NewTuple(typ.Value(), t.NewTuple(origin(args[0]))), nil
			},
		}},
		Getters: []core.Getter{core.Member("__origin__", func(p *paramSpecPart) core.Value { return p.origin })},
		Attrs:   inModule("typing"),
	})
	return core.Getter{Name: name, Get: wrap}
}

func constant(sig string, result func(t *core.Thread) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) { return result(t), nil }}
}

func init() { core.BeforeFirstInterp(defineTypeVar) }

func defineTypeVar() {
	common := &core.Spec{
		Slots: core.Slots{Repr: parameterRepr},
		Methods: []core.Def{
			{Sig: "__reduce__(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				return core.As[typeParameter](args[0]).name, nil
			}},
			{Sig: "has_default(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				return core.Bool(core.As[typeParameter](args[0]).hasDefault()), nil
			}},
		},
		Getters: []core.Getter{
			core.Member("__name__", func(p *typeParameter) core.Value { return p.name }),
			lazyGetter("__default__", noDefault, func(p *typeParameter) *lazy { return &p.fallback }),
		},
		Attrs: inModule("typing"),
	}
	bounded := &core.Spec{
		Slots: core.Slots{Binary: core.BinarySlots{core.Or: func(t *core.Thread, a, b core.Value) (core.Value, error) {
			s := t.Script()
			return s.Result(callTyping(s, "_make_union", a, b))
		}}},
		Getters: []core.Getter{
			lazyGetter("__bound__", core.None, func(p *typeParameter) *lazy { return &p.bound }),
			core.Member("__covariant__", func(p *typeParameter) core.Value { return core.Bool(p.covariant) }),
			core.Member("__contravariant__", func(p *typeParameter) core.Value { return core.Bool(p.contravariant) }),
			core.Member("__infer_variance__", func(p *typeParameter) core.Value { return core.Bool(p.inferred) }),
		},
	}
	const options = "bound=None, default=?, covariant: bool = False, contravariant: bool = False, infer_variance: bool = False)"
	const subst, prepare = "__typing_subst__(self, arg, /)", "__typing_prepare_subst__(self, alias, args, /)"
	typeVarType.Define(common, bounded, &core.Spec{
		Doc: "A type variable.",
		Methods: []core.Def{
			{Sig: "__new__(cls, name: str, *constraints, " + options, Fn: core.Scripted(newBounded)},
			{Sig: prepare, Fn: core.Scripted(prepareTypeVar)},
			delegate(subst, "_typevar_subst"), notABase(typeVarType),
		},
		Getters: []core.Getter{
			lazyGetter("__constraints__", core.EmptyTuple.Value(), func(p *typeParameter) *lazy { return &p.constraints }),
		},
	})
	paramSpecType.Define(common, bounded, &core.Spec{
		Doc: "A variable that stands for the parameters of a callable.",
		Methods: []core.Def{
			{Sig: "__new__(cls, name: str, *, " + options, Fn: core.Scripted(newBounded)},
			delegate(prepare, "_paramspec_prepare_subst"), delegate(subst, "_paramspec_subst"), notABase(paramSpecType),
		},
		Getters: []core.Getter{definePart(paramSpecArgsType, "args"), definePart(paramSpecKwargsType, "kwargs")},
	})
	typeVarTupleType.Define(common, &core.Spec{
		Doc: "A variable that stands for any number of types.",
		Slots: core.Slots{Iter: func(t *core.Thread, self core.Value) (core.Value, error) {
			s := t.Script()
			return s.Result(s.Check(t.Iter(unpackVariadics(s, []core.Value{self}))))
		}},
		Methods: []core.Def{
			{Sig: "__new__(cls, name: str, *, default=?)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return newParameter(t, args[0], args[1], args[2]).Value(), nil
			}},
			delegate(prepare, "_typevartuple_prepare_subst"), notABase(typeVarTupleType),
			refuse(subst, "Substitution of bare TypeVarTuple is not supported"),
		},
	})
	noDefaultType.Define(&core.Spec{
		Doc:   "The type of NoDefault, the default of a type parameter that has none.",
		Slots: core.Slots{Repr: func(t *core.Thread, _ core.Value) (core.Value, error) { return t.Text("typing.NoDefault"), nil }},
		Methods: []core.Def{
			constant("__new__(cls)", func(*core.Thread) core.Value { return noDefault }),
			constant("__reduce__(self)", func(t *core.Thread) core.Value { return t.Text("NoDefault") }),
		},
		Attrs: inModule("typing"),
	})
}
