package importer

import "github.com/pyc/pyc/vm/internal/core"

// sameAttributes is __eq__ for a type whose instances are their attributes.
func sameAttributes(names ...string) func(*core.Thread, core.Value, core.Value, core.CompareOp) (core.Value, error) {
	return func(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
		if !op.IsEquality() || other.Type() != self.Type() {
			return core.NotImplemented, nil
		}
		s, same := t.Script(), true
		for _, name := range names {
			same = same && s.Test(s.Attr(self, name), core.Eq, s.Attr(other, name))
		}
		return s.Result(core.Bool(same == (op == core.Eq)))
	}
}

// specMethods are what only programs use of a spec.
func specMethods() *core.Spec {
	return &core.Spec{
		Slots: core.Slots{Hash: core.Unhashable, Compare: sameAttributes("name", "loader", "origin", "submodule_search_locations", "cached", "has_location")},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			method("__init__(self, name: str, loader, *, origin=None, loader_state=None, is_package=None)", func(im importer, args []core.Value) core.Value {
				made := im.newSpec(im.Text(args[1]), args[2], args[3], locationsIf(im.T, im.Truth(args[5])))
				im.SetAttr(made, "loader_state", args[4])
				return im.Method(im.Attr(args[0], "__dict__"), "update", im.Attr(made, "__dict__"))
			}),
		},
	}
}

// loaderMethods are what only programs use of a file's loader.
func loaderMethods() *core.Spec {
	return &core.Spec{
		Slots: core.Slots{Compare: sameAttributes("name", "path"), Hash: func(t *core.Thread, self core.Value) (int64, error) {
			s := t.Script()
			return core.HashString(s.Text(s.Attr(self, "path"))), s.Err
		}},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			method("__init__(self, fullname, path)", func(im importer, args []core.Value) core.Value {
				im.SetAttr(args[0], "name", args[1])
				im.SetAttr(args[0], "path", args[2])
				return core.None
			}),
			method("get_source(self, fullname)", func(im importer, args []core.Value) core.Value {
				if args[0].Is(compiledLoaderType) {
					return core.None
				}
				return im.decodeSource(im.Method(args[0], "get_data", im.Method(args[0], "get_filename", args[1])))
			}),
			method("is_package(self, fullname)", loadsPackage),
			method("load_module(self, name=None)", loadThroughLoader),
			method("source_to_code(self, data, path, *, _optimize: int = -1)", func(im importer, args []core.Value) core.Value {
				return im.Call(im.Import("builtins", "compile"), args[1], args[2], im.T.Text("exec"), core.Int(0), core.True, args[3])
			}),
		},
	}
}

// codeThroughMethods returns the code of a subclass of SourceFileLoader, which may override each step.
func (im importer) codeThroughMethods(loader, name core.Value) core.Value {
	file := im.Method(loader, "get_filename", name)
	return im.Method(loader, "source_to_code", im.Method(loader, "get_data", file), file)
}
