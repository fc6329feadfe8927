// Package builtins is the builtins module.
package builtins

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/importer"
	"github.com/pyc/pyc/vm/internal/lib/pyio"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/types/memview"
	"github.com/pyc/pyc/vm/internal/types/sequences"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

// Module defines the builtins module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "builtins",
		Doc:   "The functions, types, exceptions and constants that every module can use without an import.",
		Funcs: slices.Concat(core.Builtins, objectFuncs, numberFuncs, iterationFuncs, []core.Def{printDef, importer.Builtin, sys.Breakpoint, pyio.Open(), pyio.Input()}),
		Types: append([]*core.Type{
			core.BoolType, core.ByteArrayType, core.BytesType, core.ComplexType, core.DictType, core.FloatType,
			core.IntType, core.ListType, core.ObjectType, core.SliceType, core.StrType, core.TupleType, core.TypeType,
			core.ClassMethodType, core.PropertyType, core.StaticMethodType, core.SuperType,
			memview.Type, core.RangeType, sequences.ReversedType, sets.Type, sets.FrozenType,
			core.EnumerateType, filterType, mapType, zipType,
		}, core.BuiltinExceptions()...),
		Init: func(t *core.Thread, m *core.Module) error {
			m.SetAll(t, map[string]core.Value{
				"None": core.None, "True": core.True, "False": core.False, "__debug__": core.True,
				"Ellipsis": core.Ellipsis, "NotImplemented": core.NotImplemented,
				"EnvironmentError": core.OSError.Value(), "IOError": core.OSError.Value(),
			})
			return nil
		},
	}
}
