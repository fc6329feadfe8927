package stringlib

import (
	"fmt"

	"github.com/pyc/pyc/vm/internal/core"
)

var templateType = core.Plan("string.Template", core.Struct[core.Object], &core.ObjectType, core.BaseType|core.HasDict|core.WeakRefs)

// The flags of the re module.
const ignoreCase, verbose = 2, 64

// compilePattern builds the expression that finds the placeholders of a class's templates.
func compilePattern(s *core.Script, cls core.Value) core.Value {
	pattern := cls.AsType().Dict().GetStr(s.T.Intern("pattern"))
	if pattern.Absent() || cls == templateType.Value() {
		delimiter := s.Text(s.Call(s.Import("re", "escape"), s.Attr(cls, "delimiter")))
		name, braced := s.Attr(cls, "idpattern"), s.Attr(cls, "braceidpattern")
		if !s.Truth(braced) {
			braced = name
		}
		pattern = s.T.Text(fmt.Sprintf("%s(?:(?P<escaped>%[1]s)|(?P<named>%s\n)|{(?P<braced>%s\n)}|(?P<invalid>))",
			delimiter, s.Text(name), s.Text(braced)))
	}
	return s.Call(s.Import("re", "compile"), pattern, s.Binary(core.Or, s.Attr(cls, "flags"), core.Int(verbose)))
}

// patternType is that of Template.pattern, which each interpreter compiles when it is first read.
var patternType = core.Plan("string._TemplatePattern", core.Struct[core.Object], &core.ObjectType, 0)

type defaultPattern struct{ compiled core.Value }

func getPattern(t *core.Thread, _, _, _ core.Value) (_ core.Value, err error) {
	state := core.State[defaultPattern](t)
	if state.compiled.Absent() {
		s := t.Script()
		state.compiled, err = s.Result(compilePattern(s, templateType.Value()))
	}
	return state.compiled, err
}

// A placeholder is one match of the pattern.
type placeholder struct {
	match            core.Value
	name             core.Value // None unless it has one
	escaped, invalid bool
}

func eachPlaceholder(s *core.Script, self core.Value, visit func(placeholder)) {
	pattern := s.Attr(self, "pattern")
	s.ForEach(s.Method(pattern, "finditer", s.Attr(self, "template")), func(match core.Value) {
		group := func(name string) core.Value { return s.Method(match, "group", s.T.Intern(name).Value()) }
		p := placeholder{match: match, name: group("named")}
		if !s.Truth(p.name) {
			p.name = group("braced")
		}
		if p.name.IsNone() {
			p.escaped = !group("escaped").IsNone()
			if p.invalid = !p.escaped && !group("invalid").IsNone(); !p.escaped && !p.invalid {
				s.Fail(core.ValueError.New(s.T.Text("Unrecognized named group in pattern"), pattern))
			}
		}
		visit(p)
	})
}

func raiseInvalid(s *core.Script, template, match core.Value) {
	before := s.Slice(template, core.None, s.Method(match, "start", s.T.Text("invalid")))
	line, column := 1, 1
	if lines := s.Collect(s.Method(before, "splitlines", core.True)); len(lines) > 0 {
		line, column = len(lines), s.Len(lines[len(lines)-1])
	}
	s.Raise(core.ValueError, "Invalid placeholder in string: line %d, col %d", line, column)
}

// substituter makes substitute, or safe_substitute, which leaves what it cannot replace.
func substituter(safe bool) core.Func {
	return core.Scripted(func(s *core.Script, args []core.Value) core.Value {
		self, keywords := args[0], args[2].Or(s.T.NewDict().Value())
		lookUp := func(name core.Value) core.Value {
			if value := s.Find(keywords, name); !value.Absent() {
				return value
			}
			return s.Item(args[1].Or(keywords), name)
		}
		template, parts, done := s.Attr(self, "template"), s.T.NewList(nil), core.Int(0)
		eachPlaceholder(s, self, func(p placeholder) {
			replacement := s.Method(p.match, "group")
			switch {
			case p.escaped:
				replacement = s.Attr(self, "delimiter")
			case p.invalid && !safe:
				raiseInvalid(s, template, p.match)
			case !p.invalid:
				if value := s.Text(lookUp(p.name)); !safe || !s.Catch(core.KeyError) {
					replacement = s.T.Text(value)
				}
			}
			parts.Append(s.T, s.Slice(template, done, s.Method(p.match, "start")))
			parts.Append(s.T, replacement)
			done = s.Method(p.match, "end")
		})
		parts.Append(s.T, s.Slice(template, done, core.None))
		return s.Method(core.EmptyStr, "join", parts.Value())
	})
}

func isValid(s *core.Script, args []core.Value) core.Value {
	valid := true
	eachPlaceholder(s, args[0], func(p placeholder) { valid = valid && !p.invalid })
	return core.Bool(valid)
}

func identifiers(s *core.Script, args []core.Value) core.Value {
	names := s.T.NewDict()
	eachPlaceholder(s, args[0], func(p placeholder) {
		if !p.name.IsNone() {
			s.Fail(names.Set(s.T, p.name, core.None))
		}
	})
	return s.T.NewList(s.Collect(names.Value())).Value()
}

func defineTemplate() {
	patternType.Define(&core.Spec{Slots: core.Slots{Get: getPattern}})
	templateType.Define(&core.Spec{
		Doc: "A string with $name and ${name} placeholders.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, template)", Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
				s.SetAttr(args[0], "template", args[1])
				return core.None
			})},
			{Sig: "__init_subclass__(cls)", Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
				s.SetAttr(args[0], "pattern", compilePattern(s, args[0]))
				return core.None
			})},
			{Sig: "substitute(self, mapping=?, /, **kws)", Fn: substituter(false), Doc: "Replace every placeholder."},
			{Sig: "safe_substitute(self, mapping=?, /, **kws)", Fn: substituter(true), Doc: "Replace the placeholders that have values."},
			{Sig: "is_valid(self)", Fn: core.Scripted(isValid), Doc: "Test that no placeholder is malformed."},
			{Sig: "get_identifiers(self)", Fn: core.Scripted(identifiers), Doc: "List the placeholders' names, once each."},
		},
		Attrs: func(dict *core.Dict) {
			dict.SetStr(core.Intern("delimiter"), core.Intern("$").Value())
			dict.SetStr(core.Intern("idpattern"), core.Intern("(?a:[_a-z][_a-z0-9]*)").Value())
			dict.SetStr(core.Intern("braceidpattern"), core.None)
			dict.SetStr(core.Intern("flags"), core.Int(ignoreCase))
			dict.SetStr(core.Intern("pattern"), new(patternType.Header()).Value())
		},
	})
}
