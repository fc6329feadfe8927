package sys

import "github.com/pyc/pyc/vm/internal/core"

// A quitter is the built-in exit or quit.
type quitter struct {
	core.Object
	name string
}

var quitterType = core.Declare[quitter]("_sitebuiltins.Quitter", core.ObjectType, 0)

// AddSiteBuiltins adds the built-ins that CPython's site module adds for main programs.
func AddSiteBuiltins(t *core.Thread) {
	for _, name := range []string{"exit", "quit"} {
		t.Builtins.SetStr(t.Intern(name), (&quitter{quitterType.Header(), name}).Value())
	}
	t.Builtins.SetStr(t.Intern("help"), core.NewBuiltin(core.Def{Sig: "help(*args, **kwargs)", Fn: help}).Value())
}

func help(t *core.Thread, args []core.Value) (core.Value, error) {
	helper, err := t.ImportAttr("pydoc", "help")
	if err != nil {
		return core.Value{}, err
	}
	return t.CallDict(helper, args[1:], args[0].Dict())
}

func init() { core.BeforeFirstInterp(defineSite) }

func defineSite() {
	quitterType.Define(&core.Spec{Slots: core.Slots{
		Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
			return t.Sprintf("Use %s() or Ctrl-D (i.e. EOF) to exit", core.As[quitter](self).name)
		},
		Call: func(t *core.Thread, _ core.Value, args []core.Value, _ []*core.Str) (core.Value, error) {
			return core.Value{}, t.Raise(core.SystemExit, args...)
		},
	}})
}
