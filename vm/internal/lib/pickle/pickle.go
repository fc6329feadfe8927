// Package pickle is the _pickle module, and stands in for pickle when there is no Lib.
//
// A pickle is a program for a small stack machine. The pickler writes one that
// rebuilds an object, and the unpickler runs it.
package pickle

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

var setup = core.Once{Func: func() {
	defineTypes()
	definePickler()
	defineUnpickler()
}}

type call = osconv.Call

const (
	defaultProtocol = 4
	highestProtocol = 5
)

var (
	pickleError     = core.PlanException("_pickle.PickleError", &core.ExceptionType)
	picklingError   = core.PlanException("_pickle.PicklingError", &pickleError)
	unpicklingError = core.PlanException("_pickle.UnpicklingError", &pickleError)
)

const (
	dumpOptions = "fix_imports: bool = True, buffer_callback=None)"
	loadOptions = "*, fix_imports: bool = True, encoding: str = 'ASCII', errors: str = 'strict', buffers=None)"
)

// Native defines the _pickle module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_pickle",
		Setup: setup.Do,
		Types: []*core.Type{pickleError, picklingError, unpicklingError, picklerType, unpicklerType, memview.PickleBufferType},
		Funcs: []core.Def{
			osconv.Func("dump(obj, file, protocol=None, *, "+dumpOptions, func(c *call) core.Value {
				return dumpOnce(c, c.Args[0], c.Args[1], c.Args[2:])
			}),
			osconv.Func("dumps(obj, protocol=None, *, "+dumpOptions, func(c *call) core.Value {
				return dumpOnce(c, c.Args[0], core.Value{}, c.Args[1:])
			}),
			osconv.Func("load(file, "+loadOptions, func(c *call) core.Value {
				u := core.New[unpickler](c.T, unpicklerType)
				u.configure(c, c.Args[0], c.Args[1:])
				return u.load(c)
			}),
			osconv.Func("loads(data, /, "+loadOptions, func(c *call) core.Value {
				u := core.New[unpickler](c.T, unpicklerType)
				u.configure(c, core.Value{}, c.Args[1:])
				u.data = c.Bytes(0)
				return u.load(c)
			}),
		},
	}
}

// Module defines the pickle module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "pickle",
		Setup: setup.Do,
		Doc:   "Objects as bytes, and back.",
		Init: func(t *core.Thread, m *core.Module) error {
			osconv.SetInts(t, m, map[string]int{"DEFAULT_PROTOCOL": defaultProtocol, "HIGHEST_PROTOCOL": highestProtocol})
			return t.Library.Module("_pickle").Export(t, m)
		},
	}
}

// The instructions, in the order of the protocols that brought them.
const (
	opMark, opStop, opPop, opPopMark, opDup           = '(', '.', '0', '1', '2'
	opFloat, opInt, opLong, opNone                    = 'F', 'I', 'L', 'N'
	opString, opUnicode, opPersistent                 = 'S', 'V', 'P'
	opList, opDict, opTuple, opAppend, opSetItem      = 'l', 'd', 't', 'a', 's'
	opGlobal, opReduce, opBuild, opInst, opGet, opPut = 'c', 'R', 'b', 'i', 'g', 'p'

	opInt4, opInt1, opInt2, opBinFloat                              = 'J', 'K', 'M', 'G'
	opString4, opString1, opUnicode4, opBinPersistent               = 'T', 'U', 'X', 'Q'
	opEmptyList, opEmptyDict, opEmptyTuple, opAppends, opSetItems   = ']', '}', ')', 'e', 'u'
	opObj, opGet1, opGet4, opPut1, opPut4                           = 'o', 'h', 'j', 'q', 'r'
	opProto, opNewObj, opExt1, opExt2, opExt4                       = 0x80, 0x81, 0x82, 0x83, 0x84
	opTuple1, opTuple2, opTuple3, opTrue, opFalse, opLong1, opLong4 = 0x85, 0x86, 0x87, 0x88, 0x89, 0x8a, 0x8b

	opBytes4, opBytes1                            = 'B', 'C'
	opUnicode1, opUnicode8, opBytes8              = 0x8c, 0x8d, 0x8e
	opEmptySet, opAddItems, opFrozenSet           = 0x8f, 0x90, 0x91
	opNewObjEx, opStackGlobal, opMemoize, opFrame = 0x92, 0x93, 0x94, 0x95
	opByteArray8, opNextBuffer, opReadOnlyBuffer  = 0x96, 0x97, 0x98
)

// rename maps a global's name between Python 2 and 3 by two tables of Lib, if there is a Lib.
func rename(s *core.Script, tables string, module, name core.Value) (newModule, newName core.Value) {
	type search struct{ hasFailed bool } // it takes too long to repeat for each global
	lib := core.State[search](s.T)
	if lib.hasFailed {
		return module, name
	}
	names := s.Import("_compat_pickle", tables+"NAME_MAPPING")
	if lib.hasFailed = s.Catch(core.ModuleNotFoundError); lib.hasFailed {
		return module, name
	}
	if pair := s.Method(names, "get", s.T.NewTuple(module, name)); pair.Given() {
		both := s.Unpack(pair, 2)
		return both[0], both[1]
	}
	return s.Method(s.Import("_compat_pickle", tables+"IMPORT_MAPPING"), "get", module, module), name
}

// A memoProxy is the memo attribute of a pickler or an unpickler.
type memoProxy struct {
	core.Object
	owner memoOwner
}

type memoOwner interface {
	clearMemo()
	copyMemo(s *core.Script) *core.Dict
	addToMemo(s *core.Script, key, value core.Value)
}

var memoProxyType = core.Plan("_pickle.MemoProxy", core.Struct[memoProxy], &core.ObjectType, 0)

func memoGetter(ownerOf func(self core.Value) memoOwner) core.Getter {
	return core.Getter{
		Name: "memo",
		Get: func(t *core.Thread, self core.Value) (core.Value, error) {
			proxy := core.New[memoProxy](t, memoProxyType)
			proxy.owner = ownerOf(self)
			return proxy.Value(), nil
		},
		Set: func(t *core.Thread, self, value core.Value) error {
			s := t.Script()
			if value.Absent() {
				return core.TypeError.Errorf("attribute deletion is not supported")
			}
			if proxy := core.As[memoProxy](value); proxy != nil {
				value = proxy.owner.copyMemo(s).Value()
			} else if value.Dict() == nil {
				return core.TypeError.Errorf("'memo' attribute must be a MemoProxy object or dict, not %s", value.TypeName())
			}
			ownerOf(self).clearMemo()
			for key, item := range value.Dict().Copy(t).All() {
				ownerOf(self).addToMemo(s, key, item)
			}
			return s.Err
		},
	}
}

func defineTypes() {
	memoProxyType.Define(&core.Spec{Methods: []core.Def{
		osconv.Method("clear(self)", func(m *memoProxy, _ *call) core.Value {
			m.owner.clearMemo()
			return core.None
		}),
		osconv.Method("copy(self)", func(m *memoProxy, c *call) core.Value { return m.owner.copyMemo(c.Script).Value() }),
		osconv.Method("__reduce__(self)", func(m *memoProxy, c *call) core.Value {
			return c.T.NewTuple(core.DictType.Value(), c.T.NewTuple(m.owner.copyMemo(c.Script).Value()))
		}),
	}})
}
