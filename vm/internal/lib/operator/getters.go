package operator

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A getter is an attrgetter, an itemgetter or a methodcaller.
type getter struct {
	core.Object
	args     []core.Value // of the constructor
	keywords *core.Dict   // of a methodcaller; may be nil
	paths    [][]*core.Str
}

var (
	attrGetterType   = core.Plan("operator.attrgetter", core.Struct[getter], &core.ObjectType, 0)
	itemGetterType   = core.Plan("operator.itemgetter", core.Struct[getter], &core.ObjectType, 0)
	methodCallerType = core.Plan("operator.methodcaller", core.Struct[getter], &core.ObjectType, 0)
)

func newGetter(t *core.Thread, args []core.Value) (core.Value, error) {
	typ := args[0].AsType()
	g := core.New[getter](t, typ)
	g.args = t.CloneValues(args[1:])
	for i := 0; typ == attrGetterType && i < len(g.args); i++ {
		if g.args[i].Str() == nil {
			return core.Value{}, core.TypeError.Errorf("attribute name must be a string")
		}
		var path []*core.Str
		for name := range strings.SplitSeq(g.args[i].Str().String(), ".") {
			path = append(path, t.Intern(name))
		}
		g.paths = append(g.paths, path)
	}
	return g.Value(), nil
}

func newMethodCaller(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[1].Str() == nil {
		return core.Value{}, core.TypeError.Errorf("method name must be a string")
	}
	g := core.New[getter](t, methodCallerType)
	g.keywords, g.args = args[2].Dict(), slices.Concat(args[1:2], args[3:])
	return g.Value(), nil
}

// part returns what argument i of the constructor picks from v.
func (g *getter) part(t *core.Thread, v core.Value, i int) (_ core.Value, err error) {
	if g.paths == nil {
		key := g.args[i]
		if items, ok := v.Items(); ok && key.IsSmallInt() && uint(key.Int()) < uint(len(items)) {
			return items[key.Int()], nil
		}
		return t.GetItem(v, key)
	}
	for _, name := range g.paths[i] {
		if v, err = t.GetAttr(v, name); err != nil {
			break
		}
	}
	return v, err
}

func callGetter(t *core.Thread, self core.Value, args []core.Value, names []*core.Str) (core.Value, error) {
	switch g := core.As[getter](self); {
	case len(names) > 0:
		return core.Value{}, core.TypeError.Errorf("%s() takes no keyword arguments", g.Type().ShortName())
	case len(args) != 1:
		return core.Value{}, core.TypeError.Errorf("%s expected 1 argument, got %d", g.Type().ShortName(), len(args))
	case g.Type() == methodCallerType:
		method, err := t.GetAttr(args[0], g.args[0].Str())
		if err != nil {
			return core.Value{}, err
		}
		return t.CallDict(method, g.args[1:], g.keywords)
	case len(g.args) == 1:
		return g.part(t, args[0], 0)
	default:
		parts := t.MakeTuple(len(g.args))
		t.Keep(parts.Value())
		defer t.Release()
		for i := range parts.Items {
			var err error
			if parts.Items[i], err = g.part(t, args[0], i); err != nil {
				return core.Value{}, err
			}
		}
		return parts.Value(), nil
	}
}

func getterRepr(t *core.Thread, self core.Value) (core.Value, error) {
	g := core.As[getter](self)
	return t.Print(self, self.TypeName()+"(...)", func(p *core.Printer) {
		p.Text(self.TypeName()).Text("(").Items(g.args).Keywords(g.keywords).Text(")")
	})
}

func getterReduce(s *core.Script, args []core.Value) core.Value {
	t, g := s.T, core.As[getter](args[0])
	if g.keywords == nil {
		return t.NewTuple(g.Type().Value(), t.NewTuple(g.args...))
	}
	maker := s.Check(t.CallDict(s.Import("_functools", "partial"), []core.Value{g.Type().Value(), g.args[0]}, g.keywords))
	return t.NewTuple(maker, t.NewTuple(g.args[1:]...))
}

func defineGetters() {
	define := func(typ *core.Type, doc, sig string, constructor core.Func) {
		typ.Define(&core.Spec{
			Doc:     doc,
			Slots:   core.Slots{Call: callGetter, Repr: getterRepr},
			Methods: []core.Def{{Sig: sig, Fn: constructor}, {Sig: "__reduce__(self)", Fn: core.Scripted(getterReduce)}},
			Getters: []core.Getter{
				core.Field("__text_signature__", func(t *core.Thread, _ *getter) core.Value { return t.Text("(obj, /)") }),
			},
		})
	}
	define(attrGetterType, "A function that gets an attribute, or a tuple of several. A name may be dotted.",
		"__new__(cls, attr, /, *attrs)", newGetter)
	define(itemGetterType, "A function that gets an item, or a tuple of several.", "__new__(cls, item, /, *items)", newGetter)
	define(methodCallerType, "A function that calls a method of its argument, with the arguments given here.",
		"__new__(cls, name, /, *args, **kwargs)", newMethodCaller)
}
