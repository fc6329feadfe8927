package pyast

import (
	"slices"

	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/vm/internal/core"
)

var (
	nodeType   = core.Plan("ast.AST", core.Struct[core.Object], &core.ObjectType, core.BaseType|core.HasDict)
	nameFields = core.Name{Text: "_fields"}
)

func defineNode() {
	nodeType.Define(&core.Spec{
		Methods: []core.Def{
			{Sig: "__new__(cls, /, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, /, *args, **kwargs)", Fn: core.Scripted(initNode)},
			{Sig: "__reduce__(self)", Fn: core.Scripted(reduceNode)},
		},
		Getters: []core.Getter{core.DictGetter()},
		Attrs: func(dict *core.Dict) {
			for _, name := range []string{"_fields", "_attributes", "__match_args__"} {
				dict.SetStr(core.Intern(name), core.EmptyTuple.Value())
			}
		},
	})
}

func initNode(s *core.Script, args []core.Value) core.Value {
	self, class, t := args[0], args[0].Type(), s.T
	fields, positional := s.Collect(s.Attr(class.Value(), "_fields")), args[2:]
	if len(positional) > len(fields) {
		plural := "s"
		if len(fields) == 1 {
			plural = ""
		}
		return s.Raise(core.TypeError, "%s constructor takes at most %d positional argument%s", class.ShortName(), len(fields), plural)
	}
	set := func(name, value core.Value) {
		attr, err := core.AttrName(name)
		if s.Fail(err); s.Err == nil {
			s.Fail(t.SetAttr(self, attr, value))
		}
	}
	for i, value := range positional {
		set(fields[i], value)
	}
	missing := slices.Clone(fields[len(positional):])
	if keywords := args[1].Dict(); keywords != nil {
		for name, value := range keywords.All() {
			isName := func(field core.Value) bool { return s.Test(field, core.Eq, name) }
			switch i := slices.IndexFunc(missing, isName); {
			case i >= 0:
				missing = slices.Delete(missing, i, i+1)
			case slices.ContainsFunc(fields, isName):
				s.Raise(core.TypeError, "%s got multiple values for argument %s", class.ShortName(), name)
			case !slices.ContainsFunc(s.Collect(s.Attr(class.Value(), "_attributes")), isName):
				deprecate(s, "%s.__init__ got an unexpected keyword argument %s. Support for arbitrary keyword arguments "+
					"is deprecated and will be removed in Python 3.15.", class.ShortName(), name)
			}
			set(name, value)
		}
	}
	for _, name := range missing {
		if value := defaultOf(s, class, name); value.Given() {
			set(name, value)
		}
	}
	return core.None
}

// defaultOf returns the value of a field that was left out. It is absent if the
// field stays unset.
func defaultOf(s *core.Script, class *core.Type, name core.Value) core.Value {
	const soon = " This will become an error in Python 3.15."
	types := class.Lookup(s.T.Intern("_field_types"))
	if types.Absent() {
		return core.Value{}
	}
	known, err := classesOf(s.T)
	s.Fail(err)
	switch typ := s.Item(types, name); {
	case s.Catch(core.KeyError):
		deprecate(s, "Field %s is missing from %s._field_types."+soon, name, class.ShortName())
	case s.Err != nil, typ.Type().ShortName() == "UnionType": // the class has None for it
	case typ.Type().ShortName() == "GenericAlias":
		return s.T.NewList(nil).Value()
	case typ.AsType() == known.byName[ast.Load.Base()]:
		return known.enums[ast.Load]
	default:
		deprecate(s, "%s.__init__ missing 1 required positional argument: %s."+soon, class.ShortName(), name)
	}
	return core.Value{}
}

func deprecate(s *core.Script, format string, args ...any) {
	if message := s.Check(s.T.Sprintf(format, args...)); s.Err == nil {
		s.Fail(s.T.Warn(core.DeprecationWarning, message.Str().String()))
	}
}

// reduceNode passes None for each field that the state will set, so that making
// the copy draws no warning.
func reduceNode(s *core.Script, args []core.Value) core.Value {
	class, state := args[0].Type().Value(), s.T.DictOf(args[0])
	var placeholders []core.Value
	for _, name := range s.Collect(s.Attr(class, "_fields")) {
		if s.Check(state.Get(s.T, name)).Absent() {
			break
		}
		placeholders = append(placeholders, core.None)
	}
	return s.T.NewTuple(class, s.T.TakeTuple(placeholders), state.Value())
}
