package thread

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// A local is a _local. It has a __dict__ for each thread, and takes on the
// running thread's before each use of an attribute.
type local struct {
	core.Object
	dicts  map[int]*core.Dict
	args   []core.Value
	kwargs *core.Dict
}

var (
	localType = core.Plan("_thread._local", core.Struct[local], &core.ObjectType, core.BaseType|core.HasDict|core.WeakRefs)
	nameDict  = core.Name{Text: "__dict__"}
	nameInit  = core.Name{Text: "__init__"}
)

func newLocal(t *core.Thread, args []core.Value) (core.Value, error) {
	cls := args[0].AsType()
	if (len(args) > 2 || !args[1].Absent()) && cls.Lookup(nameInit.Str()) == core.ObjectType.Lookup(nameInit.Str()) {
		return core.Value{}, core.TypeError.Errorf("Initialization arguments are not supported")
	}
	l := core.New[local](t, cls)
	l.args, l.kwargs, l.dicts = slices.Clone(args[2:]), args[1].Dict(), map[int]*core.Dict{}
	l.addDict(t)
	return l.Value(), nil
}

func (l *local) addDict(t *core.Thread) {
	l.dicts[t.Ident()] = t.NewDict()
	for _, h := range core.State[threads](t).running {
		if h.ident == t.Ident() {
			h.locals = append(h.locals, l)
		}
	}
}

// enter gives the object the running thread's attributes, after __init__ if it has none yet.
func (l *local) enter(t *core.Thread) error {
	if l.dicts[t.Ident()] == nil {
		l.addDict(t)
		if init := l.Type().Lookup(nameInit.Str()); init != core.ObjectType.Lookup(nameInit.Str()) {
			if _, err := t.CallDict(init, slices.Concat([]core.Value{l.Value()}, l.args), l.kwargs); err != nil {
				delete(l.dicts, t.Ident())
				return err
			}
		}
	}
	return core.DictGetter().Set(t, l.Value(), l.dicts[t.Ident()].Value())
}

func getLocal(t *core.Thread, self core.Value, name *core.Str) (core.Value, error) {
	if err := core.As[local](self).enter(t); err != nil {
		return core.Value{}, err
	}
	return core.GenericGetAttr(t, self, name)
}

func setLocal(t *core.Thread, self core.Value, name *core.Str, value core.Value) error {
	if name.String() == nameDict.Str().String() {
		return core.AttributeError.Errorf("'%s' object attribute '__dict__' is read-only", self.TypeName())
	}
	if err := core.As[local](self).enter(t); err != nil {
		return err
	}
	return core.GenericSetAttr(t, self, name, value)
}

func defineLocal() {
	localType.Define(&core.Spec{
		Doc:     "An object whose attributes each thread has for itself.",
		Slots:   core.Slots{GetAttr: getLocal, SetAttr: setLocal},
		Methods: []core.Def{{Sig: "__new__(cls, /, *args, **kwargs)", Fn: newLocal}},
	})
}
