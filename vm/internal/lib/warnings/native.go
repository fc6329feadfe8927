// Package warnings filters and shows warnings. It is the warnings and _warnings modules.
package warnings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/importer"
	"github.com/pyc/pyc/vm/internal/lib/sys"
)

// Native defines the _warnings module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "_warnings",
		Funcs: []core.Def{
			{Sig: "warn(message, category=None, stacklevel: int = 1, source=None, *, skip_file_prefixes=())", Fn: core.Scripted(warn)},
			{Sig: "warn_explicit(message, category, filename: str, lineno: int, module=?, registry=None, module_globals=None, source=None)",
				Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
					switch {
					case args[5].Given() && args[5].Dict() == nil:
						return s.Raise(core.TypeError, "'registry' must be a dict or None")
					case args[6].Given() && args[6].Dict() == nil:
						return s.Raise(core.TypeError, "module_globals must be a dict, not '%s'", args[6].TypeName())
					case args[6].Given():
						checkLoader(s, args[6].Dict())
						s.Call(s.Import("linecache", "lazycache"), args[2], args[6])
					}
					w := warning{message: args[0], category: args[1], file: args[2], line: args[3], module: args[4], registry: args[5].Dict(), source: args[7]}
					return w.issue(s)
				})},
			{Sig: "_filters_mutated()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) {
				stateOf(t).version++
				return core.None, nil
			}},
		},
		Init: func(t *core.Thread, m *core.Module) error {
			st := stateOf(t)
			m.SetAll(t, map[string]core.Value{"filters": st.filters, "_onceregistry": st.once, "_defaultaction": st.action})
			return nil
		},
	}
}

// checkLoader complains if a module's globals do not agree on the loader that is to supply its source.
func checkLoader(s *core.Script, globals *core.Dict) {
	const missing = "Module globals is missing a __spec__.loader"
	loader, spec := globals.GetStr(s.T.Intern("__loader__")), globals.GetStr(s.T.Intern("__spec__"))
	switch own := s.LookupAttr(spec.Or(core.None), "loader"); {
	case own.Given():
		if loader.Given() && s.Test(loader, core.Ne, own) {
			s.Fail(Warn(s.T, core.DeprecationWarning, "Module globals; __loader__ != __spec__.loader"))
		}
	case loader.Given():
		s.Fail(Warn(s.T, core.DeprecationWarning, missing))
	case spec.Absent():
	case own.Absent() && spec.Given():
		s.Raise(core.AttributeError, missing)
	default:
		s.Raise(core.ValueError, missing)
	}
}

// A state is the settings in force. The warnings module, once imported, may rebind each of them.
type state struct {
	filters, once, action core.Value
	version               int // of the filters
}

func stateOf(t *core.Thread) *state {
	st := core.State[state](t)
	if st.filters.Absent() {
		filters := []core.Value{t.NewTuple(t.Text("default"), core.None, core.DeprecationWarning.Value(), t.Text("__main__"), core.Int(0))}
		for _, quiet := range []*core.Type{core.DeprecationWarning, core.PendingDeprecationWarning, core.ImportWarning, core.ResourceWarning} {
			filters = append(filters, t.NewTuple(t.Text("ignore"), core.None, quiet.Value(), core.None, core.Int(0)))
		}
		st.filters, st.once, st.action = t.NewList(filters).Value(), t.NewDict().Value(), t.Text("default")
	}
	return st
}

// attribute returns an attribute of the warnings module. It is absent if that has not been imported.
func attribute(s *core.Script, name string) core.Value {
	if module := s.Loaded("warnings"); module.Given() {
		return s.LookupAttr(module, name)
	}
	return core.Value{}
}

// setting returns an attribute of the warnings module, or if there is none, the last that there was.
func setting(s *core.Script, name string, last *core.Value) core.Value {
	*last = attribute(s, name).Or(*last)
	return *last
}

// A warning is one that is being issued.
type warning struct {
	message, category  core.Value
	file, line, module core.Value
	registry           *core.Dict // of what was shown already; may be nil
	source             core.Value
}

// Warn issues a warning against the running frame.
func Warn(t *core.Thread, category *core.Type, message string) error {
	s := t.Script()
	warn(s, []core.Value{t.Text(message), category.Value(), core.Int(1), core.None, core.EmptyTuple.Value()})
	return s.Err
}

// WarnAt issues a warning against a line of a file.
func WarnAt(t *core.Thread, category *core.Type, message, filename string, line int) error {
	s := t.Script()
	(&warning{message: t.Text(message), category: category.Value(), file: t.Text(filename), line: core.Int(line), source: core.None}).issue(s)
	return s.Err
}

func warn(s *core.Script, args []core.Value) core.Value {
	t, w := s.T, warning{message: args[0], category: args[1], source: args[3]}
	if w.message.Is(core.Warning) {
		w.category = w.message.Type().Value()
	} else if w.category.IsNone() {
		w.category = core.UserWarning.Value()
	}
	if cls := w.category.AsType(); cls == nil || !cls.IsSubtype(core.Warning) {
		return s.Raise(core.TypeError, "category must be a Warning subclass, not '%s'", w.category.TypeName())
	}
	globals := t.Sys
	w.file, w.line = t.Text("<sys>"), core.Int(0)
	if frame := blamed(s, args[2].Int(), args[4]); frame != nil {
		globals, w.file, w.line = frame.Globals(), t.Text(frame.Code().Source.Filename), core.Int(frame.Line())
	}
	key := t.Intern("__warningregistry__")
	if w.registry = globals.GetStr(key).Dict(); w.registry == nil {
		w.registry = t.NewDict()
		globals.SetStr(key, w.registry.Value())
	}
	if w.module = globals.GetStr(t.Intern("__name__")); w.module.Str() == nil {
		w.module = t.Text("<string>")
	}
	return w.issue(s)
}

// blamed returns the frame at a stack level, or nil. It does not count those of importlib, or in files with a prefix.
func blamed(s *core.Script, level int, prefixes core.Value) *core.Frame {
	if prefixes.Tuple() == nil {
		s.Raise(core.TypeError, "warn() argument 'skip_file_prefixes' must be tuple, not %s", prefixes.TypeName())
	} else if len(prefixes.Tuple().Items) > 0 {
		level = max(level, 2)
		if i := slices.IndexFunc(prefixes.Tuple().Items, func(v core.Value) bool { return v.Str() == nil }); i >= 0 {
			s.Raise(core.TypeError, "Found non-str '%s' in skip_file_prefixes.", prefixes.Tuple().Items[i].TypeName())
		}
	}
	frame := s.T.Frame(0)
	for level > 1 && frame != nil {
		if frame = frame.Back(s.T); frame == nil {
			break
		}
		file := frame.Code().Source.Filename
		if !importer.IsBootstrap(file) && !s.Truth(s.Method(s.T.Text(file), "startswith", prefixes)) {
			level--
		}
	}
	return frame
}

func (w *warning) issue(s *core.Script) core.Value {
	t, st, text := s.T, stateOf(s.T), w.message
	if w.message.Is(core.Warning) {
		text, w.category = t.Text(s.Text(w.message)), w.message.Type().Value()
	} else {
		w.message = s.Call(w.category, text)
	}
	if !w.module.Given() {
		w.module = t.Text(cmp.Or(strings.TrimSuffix(s.Text(w.file), ".py"), "<unknown>"))
	}
	here, anywhere := t.NewTuple(text, w.category, w.line), t.NewTuple(text, w.category)
	if wasShown(s, w.registry, here, false) {
		return core.None
	}
	switch action := w.action(s, text); action {
	case "ignore":
		return core.None
	case "error":
		if exc := w.message.Exception(); exc != nil {
			s.Fail(exc)
		}
	case "always", "all":
	case "default", "module", "once":
		registry := w.registry
		if wasShown(s, registry, here, true); action == "once" {
			registry = setting(s, "onceregistry", &st.once).Dict()
		}
		if action != "default" && wasShown(s, registry, anywhere, true) {
			return core.None
		}
	default:
		s.Raise(core.RuntimeError, "Unrecognized action (%s) in warnings.filters", t.Text(action))
	}
	w.show(s)
	return core.None
}

// wasShown looks a warning up in a registry, which it empties if the filters have changed, and may add it.
func wasShown(s *core.Script, registry *core.Dict, key core.Value, add bool) bool {
	if registry == nil || s.Err != nil {
		return false
	}
	if name, version := s.T.Intern("version"), core.Int(stateOf(s.T).version); registry.GetStr(name) != version {
		registry.Clear()
		registry.SetStr(name, version)
	}
	shown := s.Truth(s.Check(registry.Get(s.T, key)).Or(core.False))
	if add && s.Err == nil {
		s.Fail(registry.Set(s.T, key, core.True))
	}
	return shown
}

// action returns that of the first filter which matches.
func (w *warning) action(s *core.Script, text core.Value) string {
	st := stateOf(s.T)
	matches := func(pattern, text core.Value) bool {
		if pattern.Str() != nil {
			return s.Test(pattern, core.Eq, text)
		}
		return pattern.IsNone() || s.Truth(s.Method(pattern, "match", text))
	}
	for _, filter := range slices.Clone(s.Collect(setting(s, "filters", &st.filters))) {
		f := s.Unpack(filter, 5)
		if matches(f[1], text) && matches(f[3], w.module) && (f[4] == core.Int(0) || f[4] == w.line) && s.IsSubclass(w.category, f[2]) {
			return s.Text(f[0])
		}
	}
	return s.Text(setting(s, "defaultaction", &st.action))
}

func (w *warning) show(s *core.Script) {
	if show := attribute(s, "_showwarnmsg"); show.Given() {
		s.Call(show, s.Call(attribute(s, "WarningMessage").Or(core.None), w.message, w.category, w.file, w.line, core.None, core.None, w.source))
	} else if text := format(s, w.message, w.category, w.file, w.line, core.None); s.Err == nil {
		s.Fail(sys.WriteError(s.T, text))
	}
}

// format words a warning. The source line is looked up if it is None.
func format(s *core.Script, message, category, file, number, source core.Value) string {
	text := fmt.Sprintf("%s:%s: %s: %s\n", s.Text(file), s.Text(number), s.Text(s.Attr(category, "__name__")), s.Text(message))
	if source.IsNone() && s.Err == nil {
		if source = s.Call(s.Import("linecache", "getline"), file, number); s.Catch(core.ExceptionType) {
			return text
		}
	}
	if line := strings.TrimSpace(s.Text(source)); line != "" {
		text += "  " + line + "\n"
	}
	return text
}
