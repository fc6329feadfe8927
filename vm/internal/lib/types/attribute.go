package types

import "github.com/pyc/pyc/vm/internal/core"

// A DynamicClassAttribute keeps its functions in its __dict__, where subclasses
// such as enum.property expect them.
type dynamicAttribute struct{ core.Object }

var dynamicAttributeType = core.Plan("types.DynamicClassAttribute", core.Struct[dynamicAttribute], &core.ObjectType,
	core.BaseType|core.HasDict|core.WeakRefs)

func initAttribute(s *core.Script, args []core.Value) core.Value {
	self, getter, doc := args[0], args[1], args[4]
	if !s.Truth(doc) {
		doc = s.Attr(getter, "__doc__")
	}
	values := [...]core.Value{getter, args[2], args[3], doc, core.Bool(args[4].IsNone()), core.Bool(s.Flag(getter, "__isabstractmethod__"))}
	names := [...]string{"fget", "fset", "fdel", "__doc__", "overwrite_doc", "__isabstractmethod__"}
	if self.Type() != dynamicAttributeType {
		return s.Store(self, values[:], names[:]...)
	}
	own := s.T.DictOf(self) // no descriptor stands in the way
	own.Expect(s.T, len(names))
	for i, name := range names {
		own.SetStr(s.T.Named(name), values[i])
	}
	return core.None
}

// access calls one of the accessors, or fails with a message if that is None.
func access(s *core.Script, self core.Value, accessor, message string, args ...core.Value) core.Value {
	function := s.Attr(self, accessor)
	if function.IsNone() {
		return s.Raise(core.AttributeError, "%s", message)
	}
	return s.Call(function, args...)
}

func getAttribute(t *core.Thread, self, instance, _ core.Value) (core.Value, error) {
	s := t.BorrowScript()
	if instance.Given() {
		return s.Return(access(s, self, "fget", "unreadable attribute", instance))
	}
	if !s.Truth(s.Attr(self, "__isabstractmethod__")) {
		s.Fail(core.AttributeError.New())
	}
	return s.Return(self)
}

func setAttribute(t *core.Thread, self, instance, value core.Value) error {
	s := t.Script()
	if value.Absent() {
		access(s, self, "fdel", "can't delete attribute", instance)
	} else {
		access(s, self, "fset", "can't set attribute", instance, value)
	}
	return s.Err
}

// withAccessor returns the decorator that copies the attribute with another accessor.
func withAccessor(which int) core.Func {
	return core.Scripted(func(s *core.Script, args []core.Value) core.Value {
		self, overwrite := args[0], s.Attr(args[0], "overwrite_doc")
		parts := []core.Value{s.Attr(self, "fget"), s.Attr(self, "fset"), s.Attr(self, "fdel"), s.Attr(self, "__doc__")}
		if parts[which] = args[1]; which == 0 && s.Truth(overwrite) && s.Truth(s.Attr(args[1], "__doc__")) {
			parts[3] = s.Attr(args[1], "__doc__")
		}
		result := s.Call(self.Type().Value(), parts...)
		s.SetAttr(result, "overwrite_doc", overwrite)
		return result
	})
}

func defineAttribute() {
	dynamicAttributeType.Define(&core.Spec{
		Doc:   "A property of instances whose lookup on the class goes to the metaclass's __getattr__.",
		Slots: core.Slots{Get: getAttribute, Set: setAttribute},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, fget=None, fset=None, fdel=None, doc=None)", Fn: core.Scripted(initAttribute)},
			{Sig: "getter(self, fget)", Fn: withAccessor(0)},
			{Sig: "setter(self, fset)", Fn: withAccessor(1)},
			{Sig: "deleter(self, fdel)", Fn: withAccessor(2)},
		},
	})
}
