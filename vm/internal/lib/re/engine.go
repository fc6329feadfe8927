package re

import (
	"unicode/utf8"

	"github.com/pyc/pyc/internal/sre"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// Engine defines _sre. It serves re._parser and re._compiler, when those are loaded
// from an installation of CPython.
func Engine() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_sre",
		Setup: setup.Do,
		Doc:   "The regular expression engine.",
		Funcs: []core.Def{
			{Sig: "compile(pattern, flags: int, code, groups: int, groupindex, indexgroup)", Fn: compileFromSource},
			{Sig: "getcodesize()", Fn: func(*core.Thread, []core.Value) (core.Value, error) { return core.Int(codeSize), nil }},
			ofCharacter("ascii_tolower", func(r rune) core.Value { return core.Int(int(mapASCII(r, text.ToLower))) }),
			ofCharacter("ascii_iscased", func(r rune) core.Value { return core.Bool(mapASCII(r, text.ToLower) != mapASCII(r, text.ToUpper)) }),
			ofCharacter("unicode_tolower", func(r rune) core.Value { return core.Int(int(core.UCD.MapCase(r, text.ToLower))) }),
			ofCharacter("unicode_iscased", func(r rune) core.Value {
				return core.Bool(core.UCD.MapCase(r, text.ToLower) != r || core.UCD.MapCase(r, text.ToUpper) != r)
			}),
		},
		Init: func(t *core.Thread, m *core.Module) error {
			m.SetAll(t, map[string]core.Value{
				"MAGIC": core.Int(magic), "CODESIZE": core.Int(codeSize), "MAXREPEAT": core.Int(sre.MaxRepeat), "MAXGROUPS": core.Int(sre.MaxGroups),
			})
			return nil
		},
	}
}

// What re._compiler expects of the engine's own code format.
const (
	magic    = 20230612
	codeSize = 4
)

// compileFromSource ignores CPython's program, and compiles the pattern anew.
func compileFromSource(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[0].IsNone() {
		return core.Value{}, core.NotImplementedError.Errorf("a pattern can be compiled only from its source, not from a parse tree")
	}
	return compile(t, args[0], args[1].Int())
}

func mapASCII(r rune, to text.Case) rune {
	if r >= utf8.RuneSelf {
		return r
	}
	return core.UCD.MapCase(r, to)
}

func ofCharacter(name string, fn func(rune) core.Value) core.Def {
	return core.Def{Sig: name + "(character: int, /)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
		if n := args[0].Int(); n < 0 || n > utf8.MaxRune {
			return core.Value{}, core.ValueError.Errorf("character is not in range(0x110000)")
		}
		return fn(rune(args[0].Int())), nil
	}}
}
