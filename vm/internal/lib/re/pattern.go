package re

import (
	"fmt"
	"math"
	"strings"

	"github.com/pyc/pyc/internal/sre"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

var patternType = core.Plan("re.Pattern", core.Struct[pattern], &core.ObjectType, core.WeakRefs)

type pattern struct {
	core.Object
	*sre.Pattern
	source core.Value
	key    patternKey // with the flags that the source sets or implies

	state     *state
	names     []*core.Str // of the groups; nil for one that has none
	templates map[patternKey]sre.Template
	// latest is the template that the object latestSource, which cannot change, gave.
	latest       sre.Template
	latestSource core.Value
}

// bytesPerCharacter is a generous size for the program of one character of a pattern.
const bytesPerCharacter = 128

func newPattern(t *core.Thread, source core.Value, key patternKey, build func(sre.Options) (*sre.Pattern, error)) (*pattern, error) {
	if key.flags != int(int32(key.flags)) {
		return nil, core.OverflowError.Errorf("Python int too large to convert to C int")
	}
	if err := t.Reserve(len(key.source), bytesPerCharacter); err != nil {
		return nil, err
	}
	compiled, err := build(sre.Options{Flags: sre.Flags(key.flags), Bytes: key.bytes, Unicode: core.UCD})
	if err != nil {
		return nil, raise(t, err, source)
	}
	key.flags = int(int32(compiled.Flags))
	p := &pattern{Object: patternType.Header(), Pattern: compiled, source: source, key: key, state: core.State[state](t)}
	p.names = make([]*core.Str, len(p.Names))
	for number, name := range p.Names {
		if name != "" {
			p.names[number] = t.Intern(name)
		}
	}
	return p, nil
}

// A ranged is an operation on the part of an object between two positions.
type ranged func(t *core.Thread, p *pattern, object core.Value, pos, end int) (core.Value, error)

// onRange turns an operation into a method that takes pos and endpos.
//
//go:noinline
func onRange(name, doc string, method ranged) core.Def {
	return core.Def{
		Sig: name + "(self, /, string, pos: int = 0, endpos: int = 9223372036854775807)",
		Doc: doc,
		Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return method(t, core.As[pattern](args[0]), args[1], args[2].Int(), args[3].Int())
		},
	}
}

// matching makes match, fullmatch or search.
//
//go:noinline
func matching(mode sre.Mode) ranged {
	return func(t *core.Thread, p *pattern, object core.Value, pos, end int) (core.Value, error) {
		var s subject
		if err := p.aim(t, &s, object, pos, end); err != nil {
			return core.Value{}, err
		}
		return p.nextMatch(t, &s, &cursor{pos: s.mark}, mode)
	}
}

// nextMatch returns a Match or None.
func (p *pattern) nextMatch(t *core.Thread, s *subject, at *cursor, mode sre.Mode) (core.Value, error) {
	r := p.state.borrow(t)
	defer r.giveBack()
	if spans, err := r.next(p, s, at, mode); spans == nil {
		return core.None, err
	}
	return r.newMatch(p, s).Value(), nil
}

func patternFindAll(t *core.Thread, p *pattern, object core.Value, pos, end int) (core.Value, error) {
	var s subject
	if err := p.aim(t, &s, object, pos, end); err != nil {
		return core.Value{}, err
	}
	found, empty := t.NewList(nil), s.like(t, nil)
	t.Keep(found.Value())
	defer t.Release()
	_, err := p.each(t, &s, 0, func(_ *runner, spans []int) error {
		if groups := p.Groups(); groups <= 1 {
			found.Append(t, s.slice(t, spans[2*groups], spans[2*groups+1], empty))
		} else {
			found.Append(t, s.groups(t, spans, empty))
		}
		return nil
	})
	return found.Value(), err
}

// groups returns a tuple of the groups from the first on.
func (s *subject) groups(t *core.Thread, spans []int, otherwise core.Value) core.Value {
	groups := t.MakeTuple(len(spans)/2 - 1)
	for i := range groups.Items {
		groups.Items[i] = s.slice(t, spans[2*i+2], spans[2*i+3], otherwise)
	}
	return groups.Value()
}

func patternSplit(t *core.Thread, args []core.Value) (core.Value, error) {
	p := core.As[pattern](args[0])
	var s subject
	err := p.aim(t, &s, args[1], 0, math.MaxInt)
	if err != nil {
		return core.Value{}, err
	}
	parts, from := t.NewList(nil), 0
	t.Keep(parts.Value())
	defer t.Release()
	_, err = p.each(t, &s, args[2].Int(), func(_ *runner, spans []int) error {
		parts.Append(t, s.slice(t, from, spans[0], core.None))
		for i := 2; i < len(spans); i += 2 {
			parts.Append(t, s.slice(t, spans[i], spans[i+1], core.None))
		}
		from = spans[1]
		return nil
	})
	parts.Append(t, s.slice(t, from, len(s.text), core.None))
	return parts.Value(), err
}

func patternRepr(t *core.Thread, self core.Value) (core.Value, error) {
	const longest = 200
	p := core.As[pattern](self)
	source, err := shortRepr(t, p.source, longest)
	var names []string
	rest := p.Flags &^ sre.Unicode
	for _, flag := range flags {
		if rest&flag.value != 0 {
			names, rest = append(names, "re."+flag.name), rest&^flag.value
		}
	}
	if rest != 0 {
		names = append(names, fmt.Sprintf("%#x", rest))
	}
	if len(names) > 0 {
		source += ", " + strings.Join(names, "|")
	}
	return t.Text("re.compile(" + source + ")"), err
}

// shortRepr returns at most n characters of the repr of v.
func shortRepr(t *core.Thread, v core.Value, n int) (string, error) {
	repr, err := t.Repr(v)
	if err != nil {
		return "", err
	}
	return repr.String()[:repr.Offset(min(n, repr.Len()))], nil
}

func patternGroupIndex(t *core.Thread, p *pattern) core.Value {
	index := t.NewDict()
	for number, name := range p.names {
		if name != nil {
			index.SetStr(name, core.Int(number))
		}
	}
	if index.Len() == 0 {
		return index.Value()
	}
	return t.Library.NewMappingProxy(t, index.Value())
}

func patternReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	p := core.As[pattern](args[0])
	compile, err := t.ImportAttr("re", "_compile")
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(compile, t.NewTuple(p.source, core.Int(p.key.flags))), nil
}

// immutable is what Pattern and Match have in common.
func immutable() *core.Spec {
	return &core.Spec{Methods: []core.Def{
		{Sig: "__copy__(self, /)", Fn: returnSelf},
		{Sig: "__deepcopy__(self, memo, /)", Fn: returnSelf},
		generics.ClassGetItem,
	}}
}

func returnSelf(_ *core.Thread, args []core.Value) (core.Value, error) { return args[0], nil }

func definePattern() {
	patternType.Define(immutable(), &core.Spec{
		Doc: "A compiled regular expression.",
		Slots: core.Slots{
			Repr: patternRepr,
			Hash: func(_ *core.Thread, self core.Value) (int64, error) {
				key := core.As[pattern](self).key
				return core.HashString(key.source) ^ int64(uint32(key.flags)), nil
			},
			Compare: func(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
				if other.Type() != patternType || !op.IsEquality() {
					return core.NotImplemented, nil
				}
				return core.Bool((core.As[pattern](self).key == core.As[pattern](other).key) == (op == core.Eq)), nil
			},
			Walk: func(w *core.Walker, self core.Value) {
				p := core.As[pattern](self)
				w.Visit(p.source)
				w.Count(len(p.key.source) * bytesPerCharacter)
			},
		},
		Methods: []core.Def{
			onRange("match", "Match at the start of the string, or return None.", matching(0)),
			onRange("fullmatch", "Match the whole string, or return None.", matching(sre.Full)),
			onRange("search", "Find the first match in the string, or return None.", matching(sre.Search)),
			onRange("findall", "Return a list of the matches, or of their groups.", patternFindAll),
			onRange("finditer", "Return an iterator over the matches.", patternFindIter),
			onRange("scanner", "", patternScanner),
			{Sig: "sub(self, /, repl, string, count: int = 0)", Fn: patternSub, Doc: "Replace matches with a template, or with what a function returns."},
			{Sig: "subn(self, /, repl, string, count: int = 0)", Fn: patternSubN, Doc: "Like sub, but also return the number of replacements."},
			{Sig: "split(self, /, string, maxsplit: int = 0)", Fn: patternSplit, Doc: "Split the string at the matches, and keep their groups."},
			{Sig: "__reduce__(self, /)", Fn: patternReduce},
		},
		Getters: []core.Getter{
			core.Field("pattern", func(_ *core.Thread, p *pattern) core.Value { return p.source }),
			core.Field("flags", func(_ *core.Thread, p *pattern) core.Value { return core.Int(p.key.flags) }),
			core.Field("groups", func(_ *core.Thread, p *pattern) core.Value { return core.Int(p.Groups()) }),
			core.Field("groupindex", patternGroupIndex),
		},
	})
}
