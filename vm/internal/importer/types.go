package importer

// The methods of the specs, finders and loaders that serve until importlib's are adopted.

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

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

func constant(sig string, result core.Value) core.Def {
	return core.Def{Sig: sig, Fn: func(*core.Thread, []core.Value) (core.Value, error) { return result, nil }}
}

func alias(name, stored string) core.Getter {
	return core.Getter{
		Name: name,
		Get:  func(t *core.Thread, self core.Value) (core.Value, error) { return t.GetAttr(self, t.Intern(stored)) },
		Set:  func(t *core.Thread, self, value core.Value) error { return t.SetAttr(self, t.Intern(stored), value) },
	}
}

func specParent(t *core.Thread, self core.Value) (core.Value, error) {
	s := t.Script()
	name := s.Text(s.Attr(self, "name"))
	if s.Attr(self, "submodule_search_locations").IsNone() {
		name, _ = splitName(name)
	}
	return s.Result(t.Text(name))
}

func specRepr(t *core.Thread, self core.Value) (core.Value, error) {
	s := t.Script()
	var parts []string
	for i, name := range []string{"name", "loader", "origin", "submodule_search_locations"} {
		if value := s.Attr(self, name); i < 2 || value.Given() {
			parts = append(parts, s.Text(s.Check(t.Sprintf("%s=%s", name, value))))
		}
	}
	return s.Result(t.Text("ModuleSpec(" + strings.Join(parts, ", ") + ")"))
}

func init() { core.BeforeFirstInterp(defineClasses) }

func defineClasses() {
	specType.Define(&core.Spec{
		Slots:   core.Slots{Repr: specRepr},
		Getters: []core.Getter{{Name: "parent", Get: specParent}, alias("cached", "_cached"), alias("has_location", "_set_fileattr")},
	}, specMethods())
	builtinImporterType.Define(&core.Spec{Methods: []core.Def{
		method("find_spec(cls, fullname: str, path=None, target=None)", func(im importer, args []core.Value) core.Value {
			return im.findBuiltin(im.Text(args[1]))
		}),
		method("exec_module(cls, module)", func(im importer, args []core.Value) core.Value { return im.fillBuiltin(args[1]) }),
		constant("create_module(cls, spec)", core.None),
		constant("get_code(cls, fullname)", core.None),
		constant("get_source(cls, fullname)", core.None),
		method("is_package(cls, fullname: str)", func(im importer, args []core.Value) core.Value {
			return core.Bool(im.isPackage(im.findBuiltin(im.Text(args[1]))))
		}),
	}})
	pathFinderType.Define(&core.Spec{Methods: []core.Def{
		method("find_spec(cls, fullname: str, path=None, target=None)", func(im importer, args []core.Value) core.Value {
			return im.findOnPath(im.Text(args[1]), args[2])
		}),
		constant("invalidate_caches(cls)", core.None),
	}})
	loader := &core.Spec{Methods: []core.Def{
		constant("create_module(self, spec)", core.None),
		method("exec_module(self, module)", func(im importer, args []core.Value) core.Value {
			if !im.isFileLoader(args[0]) {
				return execThroughLoader(im, args)
			}
			im.runFile(args[0], args[1])
			return core.None
		}),
		method("get_code(self, fullname)", func(im importer, args []core.Value) core.Value {
			if !im.isFileLoader(args[0]) && args[0].Is(sourceLoaderType) {
				return im.codeThroughMethods(args[0], args[1])
			}
			return core.OrNone(im.codeOf(args[0]))
		}),
		method("get_filename(self, name=None)", func(im importer, args []core.Value) core.Value { return im.Attr(args[0], "path") }),
		method("get_data(self, path)", func(im importer, args []core.Value) core.Value {
			path, err := osconv.Path(im.T, args[1])
			im.Fail(err)
			data, err := host.ReadFile(im.T.Host, path)
			return im.Check(im.T.TakeBytes(data), osconv.Error(im.T, err, args[1]))
		}),
	}}
	sourceLoaderType.Define(loader, loaderMethods())
	compiledLoaderType.Define(loader, loaderMethods())
}
