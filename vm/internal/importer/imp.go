package importer

import (
	"encoding/binary"
	"slices"

	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// Native defines the _imp module, on which Lib's importlib is built. No module is frozen, and none is an extension.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "_imp",
		Funcs: []core.Def{
			constant("find_frozen(name, /, *, withdata=False)", core.None),
			constant("is_frozen(name, /)", core.False),
			constant("_override_frozen_modules_for_tests(override, /)", core.None),
			{Sig: "_find_body(module: str, name: str, /)", Fn: outline.FindBody},
			method("_frozen_module_names()", emptyList),
			method("extension_suffixes()", emptyList),
			method("acquire_lock()", acquireLock),
			method("release_lock()", releaseLock),
			method("lock_held()", func(im importer, _ []core.Value) core.Value { return core.Bool(im.lockCount > 0) }),
			method("is_builtin(name: str, /)", func(im importer, args []core.Value) core.Value {
				name := im.Text(args[0])
				return core.Int(core.Bool(slices.Contains(BuiltinNames(im.T), name)).Int())
			}),
			method("create_builtin(spec, /)", func(im importer, args []core.Value) core.Value {
				return im.T.NewModule(im.Text(im.Attr(args[0], "name"))).Value()
			}),
			method("exec_builtin(mod, /)", func(im importer, args []core.Value) core.Value { return im.fillBuiltin(args[0]) }),
			method("source_hash(key: int, source)", sourceHash),
			method("_fix_co_filename(code, path: str, /)", func(im importer, args []core.Value) core.Value {
				c := core.As[core.Code](args[0])
				if c == nil {
					return im.Raise(core.TypeError, "_fix_co_filename() argument 1 must be code, not %s", args[0].TypeName())
				}
				if core.State[SharedCode](im.T).InUse {
					return core.None
				}
				relocate(c.Source, im.Text(args[1]))
				return core.None
			}),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "check_hash_based_pycs", t.Text("default"))
			return nil
		},
	}
}

// importLock names the lock of importlib's own tables. It is held as a module that is loading is.
const importLock = " the import lock"

func emptyList(im importer, _ []core.Value) core.Value { return im.T.NewList(nil).Value() }

func acquireLock(im importer, _ []core.Value) core.Value {
	if im.await(importLock); im.Err != nil {
		return core.None
	}
	if im.lockCount++; im.lockCount == 1 {
		im.loading[importLock] = &load{im.T, make(chan struct{})}
	}
	return core.None
}

func releaseLock(im importer, _ []core.Value) core.Value {
	if im.lockCount == 0 {
		return im.Raise(core.RuntimeError, "not holding the import lock")
	}
	if im.lockCount--; im.lockCount == 0 {
		close(im.loading[importLock].done)
		delete(im.loading, importLock)
	}
	return core.None
}

func sourceHash(im importer, args []core.Value) core.Value {
	keyed, err := target.ByMagic(uint16(args[0].Int()))
	if err != nil {
		return im.Raise(core.ValueError, "%v", err)
	}
	return im.T.TakeBytes(binary.LittleEndian.AppendUint64(nil, marshal.SourceHash(keyed, im.Buffer(args[1]))))
}

// SharedCode is the state of an interpreter that may run code objects which others
// run too. It must not change one, so _fix_co_filename does nothing there.
type SharedCode struct{ InUse bool }
