package re

import (
	"cmp"
	"math"
	"strings"

	"github.com/pyc/pyc/internal/sre"
	"github.com/pyc/pyc/vm/internal/core"
)

var (
	scannerType  = core.Plan("_sre.SRE_Scanner", core.Struct[scanner], &core.ObjectType, 0)
	iteratorType = core.Plan("callable_iterator", core.Struct[scanner], &core.ObjectType, 0)
	lexerType    = core.Plan("re.Scanner", core.Struct[lexer], &core.ObjectType, core.BaseType|core.HasDict|core.WeakRefs)
)

// A scanner gives one match after another.
type scanner struct {
	core.Object
	subject
	pattern *pattern
	at      cursor
}

func newScanner(t *core.Thread, typ *core.Type, p *pattern, s subject) core.Value {
	it := core.New[scanner](t, typ)
	it.subject, it.pattern, it.at.pos = s, p, s.mark
	return it.Value()
}

func patternScanner(t *core.Thread, p *pattern, object core.Value, pos, end int) (core.Value, error) {
	var s subject
	if err := p.aim(t, &s, object, pos, end); err != nil {
		return core.Value{}, err
	}
	return newScanner(t, scannerType, p, s), nil
}

func patternFindIter(t *core.Thread, p *pattern, object core.Value, pos, end int) (core.Value, error) {
	var s subject
	if err := p.aim(t, &s, object, pos, end); err != nil {
		return core.Value{}, err
	}
	return newScanner(t, iteratorType, p, s), nil
}

func advance(t *core.Thread, self core.Value, mode sre.Mode) (core.Value, error) {
	it := core.As[scanner](self)
	return it.pattern.nextMatch(t, &it.subject, &it.at, mode)
}

// A lexer is re.Scanner. Its pattern has a group around each phrase.
type lexer struct {
	core.Object
	pattern *pattern
	actions []core.Value
}

func initLexer(t *core.Thread, args []core.Value) (core.Value, error) {
	l, flags := core.As[lexer](args[0]), args[2].Int()
	var phrases []string
	var actions []core.Value
	key := patternKey{flags: flags}
	err := t.ForEach(args[1], func(entry core.Value) error {
		pair, err := t.Collect(entry)
		if err != nil || len(pair) != 2 {
			return cmp.Or(err, core.ValueError.Errorf("each entry of a lexicon is a pattern and an action"))
		}
		compiled, err := compile(t, pair[0], flags) // for its errors and warnings
		if err != nil {
			return err
		}
		phrase := core.As[pattern](compiled)
		phrases, actions, key.bytes = append(phrases, phrase.key.source), append(actions, pair[1]), phrase.Bytes
		return nil
	})
	if err != nil {
		return core.Value{}, err
	}
	key.source = strings.Join(phrases, "|")
	whole, err := newPattern(t, core.None, key, func(options sre.Options) (*sre.Pattern, error) { return sre.CompileLexicon(phrases, options) })
	if err != nil {
		return core.Value{}, err
	}
	l.pattern, l.actions = whole, actions
	return core.None, cmp.Or(t.SetAttr(args[0], t.Intern("lexicon"), args[1]), t.SetAttr(args[0], t.Intern("scanner"), l.pattern.Value()))
}

func lexerScan(t *core.Thread, args []core.Value) (core.Value, error) {
	l := core.As[lexer](args[0])
	if l.pattern == nil {
		return core.Value{}, core.AttributeError.Errorf("'%s' object has no attribute 'scanner'", args[0].TypeName())
	}
	var s subject
	err := l.pattern.aim(t, &s, args[1], 0, math.MaxInt)
	if err != nil {
		return core.Value{}, err
	}
	tokens := t.NewList(nil)
	t.Keep(tokens.Value())
	defer t.Release()
	for from := 0; ; {
		found, err := l.pattern.nextMatch(t, &s, &cursor{pos: from}, 0)
		m := core.As[match](found)
		if m == nil || m.spans[1] == from {
			return t.NewTuple(tokens.Value(), s.slice(t, from, len(s.text), core.None)), err
		}
		token := l.actions[m.lastGroup-1]
		if token.IsCallable() {
			if err := t.SetAttr(args[0], t.Intern("match"), found); err != nil {
				return core.Value{}, err
			}
			if token, err = t.Call(token, args[0], m.group(t, 0, core.None)); err != nil {
				return core.Value{}, err
			}
		}
		if from = m.spans[1]; !token.IsNone() {
			tokens.Append(t, token)
		}
	}
}

func defineScanner() {
	scannerType.Define(&core.Spec{
		Methods: []core.Def{
			{Sig: "match(self, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return advance(t, args[0], 0) }},
			{Sig: "search(self, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return advance(t, args[0], sre.Search) }},
		},
		Getters: []core.Getter{core.Field("pattern", func(_ *core.Thread, s *scanner) core.Value { return s.pattern.Value() })},
	})
	iteratorType.Define(&core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: func(t *core.Thread, self core.Value) (core.Value, error) {
		found, err := advance(t, self, sre.Search)
		if found.IsNone() {
			return core.Value{}, err
		}
		return found, err
	}}})
	lexerType.Define(&core.Spec{
		Doc: "Split text into tokens, by a list of patterns and their actions.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, lexicon, flags: int = 0)", Fn: initLexer},
			{Sig: "scan(self, string)", Fn: lexerScan, Doc: "Return the tokens, and the text that no pattern matched."},
		},
	})
}
