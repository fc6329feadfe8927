package exceptions

import (
	"fmt"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// first returns the first of args, or an absent value.
func first(args []core.Value) core.Value {
	if len(args) == 0 {
		return core.Value{}
	}
	return args[0]
}

func initStopIteration(_ *core.Thread, exc *core.Exception, args []core.Value) error {
	exc.SetField("value", first(args))
	return nil
}

func initSystemExit(_ *core.Thread, exc *core.Exception, args []core.Value) error {
	if exc.SetField("code", first(args)); len(args) > 1 {
		exc.SetField("code", exc.Args.Value())
	}
	return nil
}

func initImportError(_ *core.Thread, exc *core.Exception, args []core.Value) error {
	if exc.SetField("msg", core.Value{}); len(args) == 1 {
		exc.SetField("msg", args[0])
	}
	return nil
}

func importErrorStr(t *core.Thread, self core.Value) (core.Value, error) {
	if message := self.Exception().Field("msg"); message.Given() && message.IsStr() {
		return message, nil
	}
	return baseStr(t, self)
}

func keyErrorStr(t *core.Thread, self core.Value) (core.Value, error) {
	if args := self.Exception().Arguments(); len(args) == 1 {
		return core.TextResult(t.Repr(args[0]))
	}
	return baseStr(t, self)
}

func initSyntaxError(t *core.Thread, exc *core.Exception, args []core.Value) error {
	if exc.SetField("msg", first(args)); len(args) != 2 {
		return nil
	}
	details, err := t.Collect(args[1])
	switch {
	case err != nil:
		return err
	case len(details) < 4:
		return core.TypeError.Errorf("function takes at least 4 arguments (%d given)", len(details))
	case len(details) == 5:
		return core.TypeError.Errorf("end_offset must be provided when end_lineno is provided")
	case len(details) > 6:
		return core.TypeError.Errorf("function takes at most 6 arguments (%d given)", len(details))
	}
	for i, field := range []string{"filename", "lineno", "offset", "text", "end_lineno", "end_offset"} {
		exc.SetField(field, first(details[min(i, len(details)):]))
	}
	return nil
}

func syntaxErrorStr(t *core.Thread, self core.Value) (core.Value, error) {
	exc := self.Exception()
	message, err := t.Str(exc.Field("msg").Or(core.None))
	if err != nil {
		return core.Value{}, err
	}
	var place []string
	if file := exc.Field("filename").Str(); file != nil {
		place = append(place, file.String()[strings.LastIndexByte(file.String(), '/')+1:])
	}
	if line := exc.Field("lineno"); line.IsSmallInt() {
		place = append(place, fmt.Sprint("line ", line.Int()))
	}
	if place == nil {
		return message.Value(), nil
	}
	return t.Sprintf("%s (%s)", message, strings.Join(place, ", "))
}

func init() { core.BeforeFirstInterp(defineFields) }

func defineFields() {
	define := func(typ *core.Type, str core.UnaryFunc, methods ...core.Def) {
		typ.Define(&core.Spec{Slots: core.Slots{Str: str}, Methods: methods})
	}
	define(core.StopIteration, nil, initializer(initStopIteration))
	define(core.SystemExit, nil, initializer(initSystemExit))
	define(core.NameError, nil, initializer(nil, "name"))
	define(core.AttributeError, nil, initializer(nil, "name", "obj"), reducer("name"))
	define(core.KeyError, keyErrorStr)
	define(core.SyntaxError, syntaxErrorStr, initializer(initSyntaxError))
	importFields := []string{"name", "path", "name_from"}
	define(core.ImportError, importErrorStr, initializer(initImportError, importFields...), reducer(importFields...))
}
