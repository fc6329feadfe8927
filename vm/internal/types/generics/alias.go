// Package generics defines the objects that type annotations are made of:
// list[int], int | str, type parameters and type aliases.
//
// What the typing module decides, such as which values may stand for a type
// parameter, is left to its private functions, as in CPython.
package generics

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/dicts"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

// A subscripted is the part that an alias and a union share.
type subscripted struct {
	args       core.Value // a tuple
	parameters core.Value // the type variables in args; absent until they are asked for
}

type alias struct {
	core.Object
	subscripted
	origin  core.Value
	starred bool // as in *tuple[int]
}

// An aliasIterator gives the starred form of an alias, once.
type aliasIterator struct {
	core.Object
	alias *alias
}

var (
	// AliasType is types.GenericAlias.
	AliasType         = core.Declare[alias]("types.GenericAlias", core.ObjectType, core.BaseType|core.WeakRefs)
	aliasIteratorType = core.Declare[aliasIterator]("generic_alias_iterator", core.ObjectType, 0)
)

// ClassGetItem is the method that makes a built-in type generic.
var ClassGetItem = core.Def{
	Sig: "__class_getitem__(cls, item, /)", Doc: "Return cls[item], for use in annotations.",
	Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return NewAlias(t, args[0], args[1]) },
}

// NewAlias returns origin[args].
func NewAlias(t *core.Thread, origin, args core.Value) (core.Value, error) {
	return makeAlias(t, AliasType, origin, args, false), nil
}

func makeAlias(t *core.Thread, cls *core.Type, origin, args core.Value, starred bool) core.Value {
	if args.Tuple() == nil {
		args = t.NewTuple(args)
	}
	a := core.New[alias](t, cls)
	a.origin, a.args, a.starred = origin, args, starred
	return a.Value()
}

func newAlias(t *core.Thread, args []core.Value) (core.Value, error) {
	return makeAlias(t, args[0].AsType(), args[1], args[2], false), nil
}

// printType writes a type as an annotation spells it.
func printType(t *core.Thread, p *core.Printer, v core.Value) {
	s := t.Script()
	switch qualname, module := s.LookupAttr(v, "__qualname__"), s.LookupAttr(v, "__module__"); {
	case v == core.Ellipsis:
		p.Text("...")
	case qualname.Absent() || !module.Given() || s.HasAttr(v, "__origin__") && s.HasAttr(v, "__args__"):
		p.Repr(v)
	case s.Text(module) == "builtins":
		p.Text(s.Text(qualname))
	default:
		p.Text(s.Text(module)).Text(".").Text(s.Text(qualname))
	}
	p.Check(s.Err)
}

func printTypes(t *core.Thread, p *core.Printer, types []core.Value, nested bool) {
	p.Text("[")
	for i, v := range types {
		if i > 0 {
			p.Text(", ")
		}
		if v.Type() == core.ListType && !nested { // the value of a ParamSpec
			printTypes(t, p, slices.Clone(v.List().Items), true)
		} else {
			printType(t, p, v)
		}
	}
	p.Text("]")
}

func aliasRepr(t *core.Thread, self core.Value) (core.Value, error) {
	a := core.As[alias](self)
	return t.Print(self, "...", func(p *core.Printer) {
		if a.starred {
			p.Text("*")
		}
		printType(t, p, a.origin)
		if args := a.args.Tuple().Items; len(args) > 0 {
			printTypes(t, p, args, false)
		} else {
			p.Text("[()]")
		}
	})
}

func aliasHash(t *core.Thread, self core.Value) (int64, error) {
	a := core.As[alias](self)
	origin, err := t.Hash(a.origin)
	if err != nil {
		return 0, err
	}
	args, err := t.Hash(a.args)
	return core.ValidHash(origin ^ args), err
}

func aliasCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	a, b := core.As[alias](self), core.As[alias](other)
	if b == nil || !op.IsEquality() {
		return core.NotImplemented, nil
	}
	equal, err := t.Equal(t.NewTuple(core.Bool(a.starred), a.origin, a.args), t.NewTuple(core.Bool(b.starred), b.origin, b.args))
	return core.BoolResult(equal == (op == core.Eq), err)
}

func aliasCall(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
	instance, err := t.CallNamed(core.As[alias](self).origin, args, names)
	if err != nil {
		return core.Value{}, err
	}
	err = t.SetAttr(instance, t.Intern("__orig_class__"), self)
	if err != nil && !core.Raised(err, core.AttributeError) && !core.Raised(err, core.TypeError) {
		return core.Value{}, err
	}
	return instance, nil
}

// ownAttributes are those that an alias does not take from its origin.
var ownAttributes = []string{
	"__class__", "__bases__", "__origin__", "__args__", "__unpacked__", "__parameters__",
	"__typing_unpacked_tuple_args__", "__mro_entries__", "__reduce_ex__", "__reduce__", "__copy__", "__deepcopy__",
}

func aliasGetAttr(t *core.Thread, self core.Value, name *core.Str) (core.Value, error) {
	if slices.Contains(ownAttributes, name.String()) {
		return core.GenericGetAttr(t, self, name)
	}
	if err := t.Enter(""); err != nil {
		return core.Value{}, err
	}
	defer t.Leave()
	return t.GetAttr(core.As[alias](self).origin, name)
}

func aliasDir(s *core.Script, args []core.Value) core.Value {
	names := s.T.NewList(s.Collect(s.Call(s.Import("builtins", "dir"), core.As[alias](args[0]).origin)))
	for _, name := range ownAttributes {
		if own := s.T.Text(name); s.Int(s.Method(names.Value(), "count", own)) == 0 {
			names.Append(s.T, own)
		}
	}
	return names.Value()
}

func aliasGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	a, s := core.As[alias](self), t.Script()
	return s.Result(makeAlias(t, AliasType, a.origin, t.TakeTuple(a.substitute(s, self, key)), a.starred))
}

func aliasReduce(s *core.Script, args []core.Value) core.Value {
	t, a := s.T, core.As[alias](args[0])
	if a.starred {
		plain := makeAlias(t, AliasType, a.origin, a.args, false)
		return t.NewTuple(s.Import("builtins", "next"), t.NewTuple(s.Check(t.Iter(plain))))
	}
	return t.NewTuple(a.Type().Value(), t.NewTuple(a.origin, a.args))
}

func nextOfAlias(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[aliasIterator](self)
	a := it.alias
	if it.alias = nil; a == nil {
		return core.Value{}, nil
	}
	return makeAlias(t, AliasType, a.origin, a.args, true), nil
}

func aliasIteratorReduce(s *core.Script, args []core.Value) core.Value {
	iter, source := s.Import("builtins", "iter"), s.T.NewTuple()
	if a := core.As[aliasIterator](args[0]).alias; a != nil {
		source = a.Value()
	}
	return s.T.NewTuple(iter, s.T.NewTuple(source))
}

func init() { core.BeforeFirstInterp(defineAlias) }

func defineAlias() {
	AliasType.Define(&core.Spec{
		Doc: "A generic type with its arguments, such as list[int].",
		Slots: core.Slots{
			Repr: aliasRepr, Hash: aliasHash, Compare: aliasCompare, Call: aliasCall, GetAttr: aliasGetAttr,
			GetItem: aliasGetItem, Binary: core.BinarySlots{core.Or: unite},
			Iter: func(_ *core.Thread, self core.Value) (core.Value, error) {
				return (&aliasIterator{aliasIteratorType.Header(), core.As[alias](self)}).Value(), nil
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, origin, args, /)", Fn: newAlias},
			{Sig: "__dir__(self)", Fn: core.Scripted(aliasDir)},
			{Sig: "__reduce__(self)", Fn: core.Scripted(aliasReduce)},
			{Sig: "__mro_entries__(self, bases, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.NewTuple(core.As[alias](args[0]).origin), nil
			}},
			refuse("__instancecheck__(self, object, /)", "isinstance() argument 2 cannot be a parameterized generic"),
			refuse("__subclasscheck__(self, object, /)", "issubclass() argument 2 cannot be a parameterized generic"),
		},
		Getters: []core.Getter{
			core.Member("__origin__", func(a *alias) core.Value { return a.origin }),
			core.Member("__args__", func(a *alias) core.Value { return a.args }),
			core.Member("__unpacked__", func(a *alias) core.Value { return core.Bool(a.starred) }),
			core.Field("__typing_unpacked_tuple_args__", func(_ *core.Thread, a *alias) core.Value {
				if a.starred && a.origin == core.TupleType.Value() {
					return a.args
				}
				return core.None
			}),
			{Name: "__parameters__", Get: func(t *core.Thread, self core.Value) (core.Value, error) {
				s := t.Script()
				return s.Result(core.As[alias](self).typeVariables(s))
			}},
		},
	})
	aliasIteratorType.Define(&core.Spec{
		Slots:   core.Slots{Iter: core.SelfIter, Next: nextOfAlias},
		Methods: []core.Def{{Sig: "__reduce__(self)", Fn: core.Scripted(aliasIteratorReduce)}},
	})
	generic := &core.Spec{Methods: []core.Def{ClassGetItem}}
	for _, typ := range []*core.Type{core.ListType, core.TupleType, core.DictType, dicts.ProxyType, sets.Type, sets.FrozenType} {
		typ.Define(generic)
	}
}
