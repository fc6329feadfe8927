// Package ctypes is the _ctypes module, on which Lib's ctypes is built.
//
// It has C's data: numbers, arrays, structures, unions and pointers. It can load no
// library, so there is no foreign function to call. Addresses are the module's own,
// and each use of one is checked, so that no program can reach the process's memory.
package ctypes

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/generics"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

type call = osconv.Call

var (
	metaType      = core.Plan("_ctypes.CDataType", core.Struct[core.Type], &core.TypeType, core.BaseType)
	dataType      = core.Plan("_ctypes._CData", core.Struct[data], &core.ObjectType, core.BaseType)
	simpleType    = core.Plan("_ctypes._Simple", core.Struct[data], &dataType, core.BaseType)
	arrayType     = core.Plan("_ctypes._Array", core.Struct[data], &dataType, core.BaseType)
	recordType    = core.Plan("_ctypes._Record", core.Struct[data], &dataType, core.BaseType)
	pointerType   = core.Plan("_ctypes._Address", core.Struct[data], &dataType, core.BaseType)
	functionType  = core.Plan("_ctypes._Function", core.Struct[data], &dataType, core.BaseType)
	argumentError = core.PlanException("ctypes.ArgumentError", &core.ExceptionType)
)

// A state is one interpreter's classes and memory.
type state struct {
	array, pointer, union core.Value // the base classes
	arrays, pointers      *core.Dict // the classes that * and POINTER have made
	blocks                []*block   // those that have an address, in its order
	errno                 int
}

// Module defines the _ctypes module.
func Module() *core.ModuleDef {
	layoutType.Complete()
	return &core.ModuleDef{
		Name:  "_ctypes",
		Setup: defineTypes,
		Types: []*core.Type{argumentError},
		Funcs: []core.Def{
			osconv.Func("POINTER(type, /)", func(c *call) core.Value { return pointerTo(c, c.Args[0]) }),
			osconv.Func("pointer(obj, /)", func(c *call) core.Value { return c.Call(pointerTo(c, c.Args[0].Type().Value()), c.Args[0]) }),
			osconv.Func("byref(obj, offset: int = 0, /)", func(c *call) core.Value {
				return holding(c, pointerTo(c, c.Args[0].Type().Value()), instance(c.Script, c.Args[0]).address(c.T)+c.N(1))
			}),
			osconv.Func("addressof(obj, /)", func(c *call) core.Value { return core.Int(instance(c.Script, c.Args[0]).address(c.T)) }),
			osconv.Func("alignment(obj, /)", func(c *call) core.Value { return core.Int(layoutOf(c.Script, classOf(c.Args[0])).align) }),
			osconv.Func("sizeof(obj, /)", func(c *call) core.Value { return core.Int(layoutOf(c.Script, classOf(c.Args[0])).size) }),
			osconv.Func("resize(obj, size, /)", func(c *call) core.Value { return c.Raise(core.NotImplementedError, "pyc cannot resize C data") }),
			osconv.Func("dlopen(name, flag: int = 0, /)", func(c *call) core.Value {
				if c.Args[0].Given() {
					return c.Raise(core.OSError, "%s: pyc cannot load a shared library", c.Text(c.Args[0]))
				}
				return core.Int(0) // the program itself, which exports nothing
			}),
			osconv.Func("get_errno()", func(c *call) core.Value { return core.Int(core.State[state](c.T).errno) }),
			osconv.Func("set_errno(errno: int, /)", func(c *call) core.Value {
				old := core.State[state](c.T).errno
				core.State[state](c.T).errno = c.N(0)
				return core.Int(old)
			}),
		},
		Init: initModule,
	}
}

func initModule(t *core.Thread, m *core.Module) error {
	s, st := t.Script(), core.State[state](t)
	base := func(name string, native *core.Type) core.Value {
		// Each has a metaclass of its own, by which programs tell the kinds of class apart.
		meta := newClass(s, core.TypeType.Value(), "PyC"+name+"Type", metaType.Value(), nil)
		cls := newClass(s, meta, name, native.Value(), map[string]core.Value{"__slots__": core.EmptyTuple.Value()})
		m.Set(t, name, cls)
		return cls
	}
	base("_SimpleCData", simpleType)
	base("Structure", recordType)
	base("CFuncPtr", functionType)
	st.array, st.pointer, st.union = base("Array", arrayType), base("_Pointer", pointerType), base("Union", recordType)
	st.arrays, st.pointers = t.NewDict(), t.NewDict()
	m.SetAll(t, map[string]core.Value{"__version__": t.Text("1.1.0"), "_pointer_type_cache": st.pointers.Value()})
	osconv.SetInts(t, m, map[string]int{
		"RTLD_LOCAL": 0, "RTLD_GLOBAL": 0x100, "SIZEOF_TIME_T": 8,
		"FUNCFLAG_CDECL": 1, "FUNCFLAG_PYTHONAPI": 4, "FUNCFLAG_USE_ERRNO": 8, "FUNCFLAG_USE_LASTERROR": 16,
	})
	for _, def := range routines() {
		routine := core.NewBuiltin(def).Value()
		m.Set(t, "_"+s.Text(s.Attr(routine, "__name__"))+"_addr", routine)
	}
	return s.Err
}

func newClass(s *core.Script, meta core.Value, name string, base core.Value, attributes map[string]core.Value) core.Value {
	dict := s.T.NewDict()
	dict.SetStr(s.T.Intern("__module__"), s.T.Text("_ctypes"))
	for key, value := range attributes {
		dict.SetStr(s.T.Intern(key), value)
	}
	return s.Call(meta, s.T.Text(name), s.T.NewTuple(base), dict.Value())
}

func classOf(v core.Value) core.Value {
	if v.AsType() != nil {
		return v
	}
	return v.Type().Value()
}

// derived returns the class that a cache has under a key, which it makes if need be.
func derived(s *core.Script, cache *core.Dict, key core.Value, name string, base core.Value, attributes map[string]core.Value) core.Value {
	cls := s.Check(cache.Get(s.T, key))
	if cls.Absent() {
		if cls = newClass(s, base.Type().Value(), name, base, attributes); s.Err == nil {
			s.Fail(cache.Set(s.T, key, cls))
		}
	}
	return cls
}

func pointerTo(c *call, target core.Value) core.Value {
	st := core.State[state](c.T)
	if target.IsNone() { // Lib has entered c_void_p for it
		return c.Item(st.pointers.Value(), target)
	}
	if target.AsType() == nil || !target.AsType().IsSubtype(dataType) {
		return c.Raise(core.TypeError, "must be a ctypes type")
	}
	return derived(c.Script, st.pointers, target, "LP_"+target.AsType().ShortName(), st.pointer, map[string]core.Value{"_type_": target})
}

func arrayOf(t *core.Thread, item core.Value, length int) (core.Value, error) {
	s, st := t.Script(), core.State[state](t)
	name := s.Text(s.Check(t.Sprintf("%s_Array_%d", item.AsType().ShortName(), length)))
	return s.Result(derived(s, st.arrays, t.NewTuple(item, core.Int(length)), name, st.array,
		map[string]core.Value{"_type_": item, "_length_": core.Int(length)}))
}

func fromBuffer(c *call, source []byte) core.Value {
	size, offset := layoutOf(c.Script, c.Args[0]).size, c.N(2)
	if offset < 0 || size > len(source)-offset {
		return c.Raise(core.ValueError, "Buffer size too small (%d instead of at least %d bytes)", len(source), size+offset)
	}
	return view(c.Script, c.Args[0], &block{bytes: source}, offset)
}

func defineTypes() {
	defineData()
	defineLayout()
	metaType.Define(&core.Spec{
		Slots: core.Slots{Repeat: arrayOf, SetAttr: setClassAttribute},
		Methods: []core.Def{
			osconv.Func("__init__(self, name, bases, dict, /, **kwargs)", initClass),
			osconv.Func("from_address(self, address: int, /)", func(c *call) core.Value { return at(c.Script, c.Args[0], c.N(1)) }),
			osconv.Func("from_buffer(self, obj, offset: int = 0, /)", func(c *call) core.Value { return fromBuffer(c, osconv.Target(c.Script, c.Args[1])) }),
			osconv.Func("from_buffer_copy(self, obj, offset: int = 0, /)", func(c *call) core.Value { return fromBuffer(c, append([]byte(nil), c.Bytes(1)...)) }),
			osconv.Func("from_param(self, value, /)", func(c *call) core.Value { return c.Args[1] }), // no call converts it
			osconv.Func("in_dll(self, dll, name: str, /)", func(c *call) core.Value { return c.Raise(core.ValueError, "undefined symbol: %s", c.Text(c.Args[2])) }),
		},
	})
	dataType.Define(&core.Spec{
		Slots: core.Slots{
			Hash: core.Unhashable,
			Buffer: func(_ *core.Thread, self core.Value) ([]byte, bool, error) {
				return core.As[data](self).bytes(), true, nil
			},
		},
		Methods: []core.Def{osconv.Func("__new__(cls, *args, **kwargs)", newData), generics.ClassGetItem, memview.BufferMethod},
	})
}
