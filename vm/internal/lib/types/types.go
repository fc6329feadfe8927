// Package types is the types module.
package types

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/dicts"
	"github.com/pyc/pyc/vm/internal/types/generics"
	"github.com/pyc/pyc/vm/internal/types/record"
)

var setup = core.Once{Func: func() {
	defineAttribute()
	defineCoroutine()
	capsuleType.Complete()
}}

// capsuleType has no instances, since only C extensions make them.
var capsuleType = core.Plan("PyCapsule", core.Struct[core.Object], &core.ObjectType, 0)

// Module defines the types module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "types",
		Setup: setup.Do,
		Doc:   "Names for the built-in types that builtins lacks, and tools to make classes at run time.",
		Funcs: []core.Def{
			{Sig: "coroutine(func)", Fn: core.Scripted(coroutine), Doc: "Make the generators of a function awaitable."},
			{
				Sig: "get_original_bases(cls, /)", Fn: core.Scripted(originalBases),
				Doc: "Return the bases of a class as they were written, before __mro_entries__.",
			},
			{
				Sig: "new_class(name, bases=(), kwds=None, exec_body=None)", Fn: core.Scripted(newClass),
				Doc: "Make a class as a class statement does. exec_body fills in its namespace.",
			},
			{
				Sig: "prepare_class(name, bases=(), kwds=None)", Fn: core.Scripted(prepareClass),
				Doc: "Return the metaclass, a namespace for the body, and the other keywords.",
			},
			{Sig: "resolve_bases(bases)", Fn: core.Scripted(resolveBases), Doc: "Apply __mro_entries__ to the bases that are not classes."},
			{Sig: "_calculate_meta(meta, bases)", Fn: core.Scripted(calculateMeta)},
		},
		Types: []*core.Type{dynamicAttributeType, generatorWrapperType, generics.AliasType, generics.UnionType, record.NamespaceType},
		Init: func(t *core.Thread, m *core.Module) error {
			names := map[string]core.Value{}
			for name, typ := range map[string]*core.Type{
				"AsyncGenerator": core.AsyncGeneratorType, "BuiltinFunction": core.BuiltinFunctionType,
				"BuiltinMethod": core.BuiltinFunctionType, "Capsule": capsuleType, "Cell": core.CellType,
				"ClassMethodDescriptor": core.ClassMethodDescriptorType, "Code": core.CodeType, "Coroutine": core.CoroutineType,
				"Ellipsis": core.EllipsisType, "Frame": core.FrameType, "Function": core.FunctionType,
				"Generator": core.GeneratorType, "GetSetDescriptor": core.GetSetDescriptorType, "Lambda": core.FunctionType,
				"MappingProxy": dicts.ProxyType, "MemberDescriptor": core.MemberDescriptorType, "Method": core.MethodType,
				"MethodDescriptor": core.MethodDescriptorType, "MethodWrapper": core.MethodWrapperType, "Module": core.ModuleType,
				"None": core.NoneType, "NotImplemented": core.NotImplementedType, "Traceback": core.TracebackType,
				"WrapperDescriptor": core.WrapperDescriptorType,
			} {
				names[name+"Type"] = typ.Value()
			}
			m.SetAll(t, names)
			m.ListPublicNames(t)
			return nil
		},
	}
}

func tupleOf(s *core.Script, iterable core.Value) core.Value {
	if iterable.Tuple() != nil {
		return iterable
	}
	return s.T.TakeTuple(s.Collect(iterable))
}

func resolveBases(s *core.Script, args []core.Value) core.Value {
	bases := tupleOf(s, args[0])
	if resolved := s.Check(s.T.ResolveBases(bases)); resolved != bases {
		return resolved
	}
	return args[0]
}

func prepareClass(s *core.Script, args []core.Value) core.Value {
	t, bases, keywords := s.T, tupleOf(s, args[1]), s.T.NewDict()
	if s.Err == nil && !args[2].IsNone() {
		s.Fail(dicts.Update(t, keywords, args[2]))
	}
	if s.Err != nil {
		return core.None
	}
	meta, namespace, err := t.PrepareClass(args[0], bases, keywords)
	s.Fail(err)
	return t.NewTuple(meta, namespace, keywords.Value())
}

func newClass(s *core.Script, args []core.Value) core.Value {
	name, bases, body := args[0], resolveBases(s, args[1:]), args[3]
	prepared := s.Unpack(prepareClass(s, []core.Value{name, bases, args[2]}), 3)
	meta, namespace, keywords := prepared[0], prepared[1], prepared[2]
	if !body.IsNone() {
		s.Call(body, namespace)
	}
	if bases != args[1] {
		s.SetItem(namespace, s.T.Text("__orig_bases__"), args[1])
	}
	return s.Apply(meta, s.T.NewTuple(name, bases, namespace), keywords)
}

func calculateMeta(s *core.Script, args []core.Value) core.Value {
	if args[0].AsType() == nil {
		return s.Raise(core.TypeError, "issubclass() arg 1 must be a class")
	}
	winner, err := core.MostDerivedMetaclass(args[0].AsType(), s.Collect(args[1]))
	s.Fail(err)
	return core.OrNone(winner)
}

func originalBases(s *core.Script, args []core.Value) core.Value {
	cls := args[0]
	dict, bases := s.LookupAttr(cls, "__dict__"), s.LookupAttr(cls, "__bases__")
	if dict.Absent() || bases.Absent() {
		return s.Raise(core.TypeError, "Expected an instance of type, not '%s'", cls.Type().ShortName())
	}
	return s.Method(dict, "get", s.T.Named("__orig_bases__").Value(), bases)
}
