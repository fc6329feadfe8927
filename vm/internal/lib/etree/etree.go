// Package etree is _elementtree, which Lib's xml.etree.ElementTree takes its elements, its
// tree builder and its parser from. Paths and serializing stay in Python.
package etree

import (
	"github.com/pyc/pyc/vm/internal/core"
)

var parseError = core.PlanException("xml.etree.ElementTree.ParseError", &core.SyntaxError)

// state is what an interpreter has told the module, and what the module has imported.
type state struct {
	commentFactory, instructionFactory core.Value
	paths                              core.Value // xml.etree.ElementPath
}

func setFactories(s *core.Script, args []core.Value) core.Value {
	for i, kind := range []string{"Comment", "PI"} {
		if !args[i].IsNone() && !args[i].IsCallable() {
			return s.Raise(core.TypeError, "%s factory must be callable, not %s", kind, args[i].TypeName())
		}
	}
	all := core.State[state](s.T)
	before := s.T.NewTuple(all.commentFactory.Or(core.None), all.instructionFactory.Or(core.None))
	all.commentFactory, all.instructionFactory = args[0], args[1]
	return before
}

// method defines a method of a type whose struct is T.
//
//go:noinline
func method[T any](sig, doc string, body func(self *T, s *core.Script, args []core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		s := t.BorrowScript()
		return s.Return(body(core.As[T](args[0]), s, args[1:]))
	}}
}

// isArgument fails unless an argument is of a type.
func isArgument(s *core.Script, which string, v core.Value, typ *core.Type) bool {
	switch {
	case v.Is(typ):
	case v.IsNone():
		s.Raise(core.TypeError, "%s must be %s, not None", which, typ.Name)
	default:
		s.Raise(core.TypeError, "%s must be %s, not %s", which, typ.Name, v.TypeName())
	}
	return s.OK()
}

// orEmpty returns the empty str for None.
func orEmpty(s *core.Script, text core.Value) core.Value {
	if text.IsNone() {
		return s.Str("")
	}
	return text
}

// Module defines the _elementtree module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "_elementtree",
		Doc:  "The elements, the tree builder and the parser of xml.etree.ElementTree.",
		Setup: func() {
			defineElement()
			defineIterator()
			defineBuilder()
			defineParser()
		},
		Types: []*core.Type{elementType, builderType, parserType, parseError},
		Funcs: []core.Def{
			{Sig: "SubElement(*args, **extra)", Fn: core.Scripted(subElement), Doc: "Make an element from a tag and attributes, and append it to a parent."},
			{Sig: "_set_factories(comment_factory, pi_factory, /)", Fn: core.Scripted(setFactories)},
		},
	}
}
