// Package re provides the modules re and _sre, on the engine in internal/sre.
package re

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/pyc/pyc/internal/sre"
	"github.com/pyc/pyc/vm/internal/core"
)

var setup = core.Once{Func: func() {
	defineMatch()
	definePattern()
	defineTypes()
	defineScanner()
}}

// Module defines re.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "re",
		Setup: setup.Do,
		Doc:   "Regular expressions for str and bytes.",
		Types: []*core.Type{patternType, matchType, errorType, lexerType},
		Init:  initModule,
		Funcs: []core.Def{
			{Sig: "match(pattern, string, flags: int = 0)", Fn: onWhole(matching(0)), Doc: "Match the pattern at the start of the string, or return None."},
			{Sig: "fullmatch(pattern, string, flags: int = 0)", Fn: onWhole(matching(sre.Full)), Doc: "Match the pattern against the whole string, or return None."},
			{Sig: "search(pattern, string, flags: int = 0)", Fn: onWhole(matching(sre.Search)), Doc: "Find the first match in the string, or return None."},
			{Sig: "findall(pattern, string, flags: int = 0)", Fn: onWhole(patternFindAll), Doc: "Return a list of the matches, or of their groups."},
			{Sig: "finditer(pattern, string, flags: int = 0)", Fn: onWhole(patternFindIter), Doc: "Return an iterator over the matches."},
			{
				Sig: "sub(pattern, repl, string, *args, count=?, flags=?)", Shown: "(pattern, repl, string, count=0, flags=0)",
				Fn: counted("sub", "count", 3, patternSub), Doc: "Replace matches with a template, or with what a function returns.",
			},
			{
				Sig: "subn(pattern, repl, string, *args, count=?, flags=?)", Shown: "(pattern, repl, string, count=0, flags=0)",
				Fn: counted("subn", "count", 3, patternSubN), Doc: "Like sub, but also return the number of replacements.",
			},
			{
				Sig: "split(pattern, string, *args, maxsplit=?, flags=?)", Shown: "(pattern, string, maxsplit=0, flags=0)",
				Fn: counted("split", "maxsplit", 2, patternSplit), Doc: "Split the string at the matches, and keep their groups.",
			},
			{Sig: "compile(pattern, flags: int = 0)", Fn: compileFunc, Doc: "Compile a regular expression to a Pattern."},
			{Sig: "_compile(pattern, flags: int)", Fn: compileFunc},
			{Sig: "__getattr__(name: str)", Fn: importPart},
			{Sig: "escape(pattern)", Fn: escape, Doc: "Put a backslash before each special character."},
			{Sig: "purge()", Doc: "Clear the cache of compiled patterns.", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) {
				s := core.State[state](t)
				clear(s.patterns)
				clear(s.recent[:])
				return core.None, nil
			}},
		},
	}
}

const debugFlag sre.Flags = 128 // accepted, but nothing is printed

const maxPatterns = 512

// flags lists the members of RegexFlag, in the order in which a Pattern's repr shows them.
var flags = []struct {
	name, letter string
	value        sre.Flags
}{
	{"IGNORECASE", "I", sre.IgnoreCase}, {"LOCALE", "L", sre.Locale}, {"MULTILINE", "M", sre.Multiline}, {"DOTALL", "S", sre.DotAll},
	{"UNICODE", "U", sre.Unicode}, {"VERBOSE", "X", sre.Verbose}, {"DEBUG", "", debugFlag}, {"ASCII", "A", sre.ASCII},
}

// memberOrder is the order of flags in RegexFlag, which its own repr follows.
var memberOrder = [...]int{7, 0, 1, 4, 2, 3, 5, 6}

func initModule(t *core.Thread, m *core.Module) error {
	var exported []core.Value
	deferred := []string{"RegexFlag"}
	export := func(names ...string) {
		for _, name := range names {
			exported = append(exported, t.Text(name))
		}
	}
	export("match", "fullmatch", "search", "sub", "subn", "split", "findall", "finditer", "compile", "purge", "escape",
		"error", "PatternError", "Pattern", "Match", "RegexFlag")
	for name, value := range flagMembers {
		if deferred = append(deferred, name); value != debugFlag {
			export(name)
		}
	}
	m.SetAll(t, map[string]core.Value{
		"error": errorType.Value(), "__version__": t.Text("2.2.1"), "__all__": t.NewList(exported).Value(), "_MAXCACHE": core.Int(maxPatterns),
	})
	return m.Defer(t, []core.Definition{{Names: deferred, Make: defineFlagClass}})
}

// flagMembers yields the names and values in RegexFlag.
func flagMembers(yield func(string, sre.Flags) bool) {
	more := yield("NOFLAG", 0)
	for _, i := range memberOrder {
		flag := flags[i]
		more = more && yield(flag.name, flag.value) && (flag.letter == "" || yield(flag.letter, flag.value))
	}
}

// defineFlagClass makes RegexFlag, and adds its members to the module.
func defineFlagClass(t *core.Thread, globals *core.Dict) error {
	var members []core.Value
	for name, value := range flagMembers {
		members = append(members, t.NewTuple(t.Text(name), core.Int(int(value))))
	}
	intFlag, err := t.ImportAttr("enum", "IntFlag")
	if err != nil {
		return err
	}
	class, err := t.CallNamed(intFlag, []core.Value{t.Text("RegexFlag"), t.NewList(members).Value(), t.Text("re")}, []*core.Str{t.Intern("module")})
	if err != nil {
		return err
	}
	repr, err := t.ImportAttr("enum", "global_flag_repr")
	if err != nil {
		return err
	}
	if err := cmp.Or(
		t.SetAttr(class, t.Intern("__repr__"), repr),
		t.SetAttr(class, t.Intern("__str__"), core.ObjectType.Lookup(t.Intern("__str__"))),
		t.SetAttr(class, t.Intern("_numeric_repr_"), t.Builtins.GetStr(t.Intern("hex"))),
	); err != nil {
		return err
	}
	globals.SetStr(t.Intern("RegexFlag"), class)
	byName, err := t.GetAttr(class, t.Intern("__members__"))
	if err != nil {
		return err
	}
	return globals.Update(t, byName)
}

// importPart loads on demand the private modules that CPython's re imports for
// itself. They come from an installation.
func importPart(t *core.Thread, args []core.Value) (core.Value, error) {
	if name := args[0].Str().String(); name == "_parser" || name == "_compiler" || name == "_constants" {
		if part, err := t.Import("re." + name); !core.Raised(err, core.ImportError) {
			return part, err
		}
	}
	return core.Value{}, t.Errorf(core.AttributeError, "module 're' has no attribute %s", args[0])
}

// state is what an interpreter keeps for the module.
type state struct {
	scratch  []byte // for the next substitution
	patterns map[patternKey]core.Value
	idle     *runner
	// recent holds some of patterns by the identity of their sources, which spares hashing a constant again.
	recent [128]recentPattern
}

type recentPattern struct {
	source, pattern core.Value
	flags           int
}

type patternKey struct {
	source string
	flags  int
	bytes  bool
}

func compileFunc(t *core.Thread, args []core.Value) (core.Value, error) {
	return compile(t, args[0], args[1].Int())
}

// compile returns the Pattern for source, from the cache if it can.
func compile(t *core.Thread, source core.Value, flags int) (core.Value, error) {
	if source.Type() == patternType && flags == 0 {
		return source, nil
	}
	s := core.State[state](t)
	recent := &s.recent[source.ID()*0x9e3779b97f4a7c15>>32%uint64(len(s.recent))]
	if recent.source == source && recent.flags == flags {
		return recent.pattern, nil
	}
	compiled, err := s.find(t, source, flags)
	if err == nil {
		*recent = recentPattern{source, compiled, flags}
	}
	return compiled, err
}

// find is compile for a source that is not recent.
func (s *state) find(t *core.Thread, source core.Value, flags int) (core.Value, error) {
	key := patternKey{flags: flags}
	switch {
	case source.Str() != nil:
		key.source = source.Str().String()
	case source.Bytes() != nil:
		key.source, key.bytes = source.Bytes().S, true
	case source.Type() != patternType:
		return core.Value{}, core.TypeError.Errorf("first argument must be string or compiled pattern")
	default:
		return core.Value{}, core.ValueError.Errorf("cannot process flags argument with a compiled pattern")
	}
	if cached, ok := s.patterns[key]; ok && core.As[pattern](cached).source.Type() == source.Type() {
		return cached, nil
	}
	p, err := newPattern(t, source, key, func(options sre.Options) (*sre.Pattern, error) { return sre.Compile(key.source, options) })
	if err != nil {
		return core.Value{}, err
	}
	for _, warning := range p.Warnings {
		if err := t.Warn(core.FutureWarning, warning); err != nil {
			return core.Value{}, err
		}
	}
	if s.patterns == nil {
		s.patterns = map[patternKey]core.Value{}
	}
	if len(s.patterns) >= maxPatterns {
		for victim := range s.patterns {
			delete(s.patterns, victim)
			break
		}
	}
	s.patterns[key] = p.Value()
	return p.Value(), nil
}

// onWhole turns a method of Pattern into a function that takes a whole string.
//
//go:noinline
func onWhole(method ranged) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		compiled, err := compile(t, args[0], args[2].Int())
		if err != nil {
			return core.Value{}, err
		}
		return method(t, core.As[pattern](compiled), args[1], 0, math.MaxInt)
	}
}

// counted turns a method of Pattern into a function whose count and flags,
// after the required arguments, should be given by keyword.
//
//go:noinline
func counted(name, count string, required int, method core.Func) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		options, extra := [2]core.Value(args[required:]), args[required+2:]
		for i, arg := range extra[:min(len(extra), len(options))] {
			if !options[i].Absent() {
				return core.Value{}, core.TypeError.Errorf("%s() got multiple values for argument '%s'", name, [...]string{count, "flags"}[i])
			}
			options[i] = arg
		}
		if len(extra) > len(options) {
			return core.Value{}, core.TypeError.Errorf("%s() takes from %d to %d positional arguments but %d were given",
				name, required, required+len(options), required+len(extra))
		}
		if len(extra) > 0 {
			if err := t.Warn(core.DeprecationWarning, "'"+count+"' is passed as positional argument"); err != nil {
				return core.Value{}, err
			}
		}
		limit, limitErr := t.ToInt(options[0].Or(core.Int(0)))
		flags, flagsErr := t.ToInt(options[1].Or(core.Int(0)))
		if err := cmp.Or(flagsErr, limitErr); err != nil {
			return core.Value{}, err
		}
		compiled, err := compile(t, args[0], flags)
		if err != nil {
			return core.Value{}, err
		}
		call := [4]core.Value{compiled}
		copy(call[1:], args[1:required])
		call[required] = core.Int(limit)
		return method(t, call[:])
	}
}

func escape(t *core.Thread, args []core.Value) (core.Value, error) {
	if s := args[0].Str(); s != nil {
		return t.Text(sre.Escape(s.String())), nil
	}
	data, err := t.Buffer(args[0])
	if core.Raised(err, core.TypeError) {
		err = core.TypeError.Errorf("decoding to str: need a bytes-like object, %s found", args[0].TypeName())
	}
	return t.NewBytes(sre.Escape(string(data))), err
}

var errorType = core.PlanException("re.PatternError", &core.ExceptionType)

// raise turns the engine's error about source into an exception.
func raise(t *core.Thread, err error, source core.Value) error {
	e, ok := errors.AsType[*sre.Error](err)
	switch {
	case errors.Is(err, sre.ErrTooManyChoices):
		return core.MemoryError.New()
	case !ok:
		return err
	case e.Class != sre.PatternError:
		return t.Raise(map[sre.ErrorClass]*core.Type{
			sre.ValueError: core.ValueError, sre.IndexError: core.IndexError,
			sre.OverflowError: core.OverflowError, sre.RecursionError: core.RecursionError,
		}[e.Class], t.Text(e.Message))
	case e.Pos < 0:
		return t.Raise(errorType, t.Text(e.Message))
	default:
		return t.Raise(errorType, t.Text(e.Message), source, core.Int(e.Pos))
	}
}

func initError(t *core.Thread, args []core.Value) (core.Value, error) {
	message, source, pos := args[1], args[2], args[3]
	e := args[0].Exception().SetAttributes(t, "msg pattern pos lineno colno", message, source, pos, core.None, core.None)
	if source.Given() && pos.Given() {
		at, atErr := t.ToInt(pos)
		shown, shownErr := t.Str(message)
		var s, whole subject
		subjectErr := s.of(t, source, 0, at)
		if err := cmp.Or(atErr, shownErr, subjectErr); err != nil {
			return core.Value{}, err
		}
		line, column := strings.Count(s.text, "\n")+1, at-s.index(strings.LastIndexByte(s.text, '\n')+1)+1
		e = e.SetAttributes(t, "lineno colno", core.Int(line), core.Int(column))
		full := fmt.Sprintf("%s at position %d", shown, at)
		if whole.of(t, source, 0, math.MaxInt) == nil && strings.Contains(whole.text, "\n") {
			full += fmt.Sprintf(" (line %d, column %d)", line, column)
		}
		message = t.Text(full)
	}
	e.Args = t.NewTuple(message).Tuple()
	return core.None, nil
}

func defineTypes() {
	errorType.Define(&core.Spec{
		Doc:     "The error for a regular expression that is not valid.",
		Methods: []core.Def{{Sig: "__init__(self, msg, pattern=None, pos=None)", Fn: initError}},
	})
}
