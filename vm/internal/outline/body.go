package outline

import "github.com/pyc/pyc/vm/internal/core"

// A boundBody is a [Body] as a constant of one interpreter's code.
type boundBody struct {
	core.Object
	linkedBody
	name    bodyName
	globals *core.Dict
	spare   *Call // from the last run, to save the next an allocation
}

type bodyName struct{ module, constant string }

// boundBodies are those of an interpreter, for [FindBody].
type boundBodies map[bodyName]*boundBody

var bodyType = core.Declare[boundBody]("builtin_body", core.ObjectType, 0)

func init() { core.BeforeFirstInterp(defineBody) }

func defineBody() {
	bodyType.Define(&core.Spec{Slots: core.Slots{Call: callBody}, Methods: []core.Def{{Sig: "__reduce__(self)", Fn: reduceBody}}})
}

func bind(t *core.Thread, name bodyName, body linkedBody, globals *core.Dict) core.Value {
	all := core.State[boundBodies](t)
	if *all == nil {
		*all = boundBodies{}
	}
	bound := &boundBody{Object: bodyType.Header(), linkedBody: body, name: name, globals: globals}
	(*all)[name] = bound
	return bound.Value()
}

func callBody(t *core.Thread, self core.Value, args []core.Value, _ []*core.Str) (core.Value, error) {
	body := core.As[boundBody](self)
	if len(args) != body.arity {
		return core.Value{}, core.TypeError.Errorf("a built-in body takes %d arguments", body.arity)
	}
	c := body.spare
	if c == nil {
		c = &Call{globals: body.globals}
	}
	c.T, body.spare = t, nil
	result, err := c.Result(body.run(c, args))
	c.Script, body.spare = core.Script{}, c
	return result, err
}

// reduceBody serves cloudpickle and dill, which pickle the methods of a local class with their constants.
func reduceBody(t *core.Thread, args []core.Value) (core.Value, error) {
	name, s := core.As[boundBody](args[0]).name, t.Script()
	return s.Result(t.NewTuple(s.Import("_imp", "_find_body"), t.NewTuple(t.Text(name.module), t.Text(name.constant))))
}

// FindBody is _imp._find_body, which unpickles a body.
func FindBody(t *core.Thread, args []core.Value) (core.Value, error) {
	s := t.Script()
	name := bodyName{s.Text(args[0]), s.Text(args[1])}
	s.Import(name.module, "__dict__") // which makes all that the module has put off
	if body := (*core.State[boundBodies](t))[name]; body != nil {
		return s.Result(body.Value())
	}
	return s.Result(s.Raise(core.ImportError, "module '%s' has no built-in body %s", name.module, name.constant))
}
