package re

import "github.com/pyc/pyc/vm/internal/core"

var matchType = core.Plan("re.Match", core.Struct[match], &core.ObjectType, 0)

type match struct {
	core.Object
	subject
	pattern   *pattern
	lastGroup int
	spans     []int  // offsets, two for each group
	few       [6]int // holds spans when it can, which spares an allocation
}

// newMatch returns the match that r has just found.
func (r *runner) newMatch(p *pattern, s *subject) *match {
	const size = 160
	start := r.matcher.Spans()[0]
	s.mark, s.markIndex = start, s.index(start) // so that a whole scan counts each character once
	m := &match{Object: matchType.Header(), subject: *s, pattern: p, lastGroup: r.matcher.LastGroup()}
	m.spans = append(m.few[:0], r.matcher.Spans()...)
	r.thread.Charge(size + 8*len(m.spans))
	return m
}

// number returns the group that key names.
func (m *match) number(t *core.Thread, key core.Value) (int, error) {
	number := -1
	switch {
	case key.IsSmallInt():
		number = key.Int()
	case key.Str() != nil:
		if named, ok := m.pattern.Group(key.Str().String()); ok {
			number = named
		}
	case key.Type().Index != nil:
		var err error
		if number, err = t.ToIndex(key, nil); err != nil {
			return 0, err
		}
	}
	if number < 0 || number >= len(m.spans)/2 {
		return 0, core.IndexError.Errorf("no such group")
	}
	return number, nil
}

func (m *match) group(t *core.Thread, number int, otherwise core.Value) core.Value {
	return m.slice(t, m.spans[2*number], m.spans[2*number+1], otherwise)
}

func (m *match) span(t *core.Thread, number int) core.Value {
	return t.NewTuple(core.Int(m.index(m.spans[2*number])), core.Int(m.index(m.spans[2*number+1])))
}

func matchGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	m := core.As[match](self)
	number, err := m.number(t, key)
	return m.group(t, number, core.None), err
}

func matchGroup(t *core.Thread, args []core.Value) (core.Value, error) {
	switch len(args) {
	case 1:
		return core.As[match](args[0]).group(t, 0, core.None), nil
	case 2:
		return matchGetItem(t, args[0], args[1])
	}
	groups := make([]core.Value, len(args)-1)
	for i, key := range args[1:] {
		var err error
		if groups[i], err = matchGetItem(t, args[0], key); err != nil {
			return core.Value{}, err
		}
	}
	return t.TakeTuple(groups), nil
}

func matchGroups(t *core.Thread, args []core.Value) (core.Value, error) {
	m := core.As[match](args[0])
	return m.groups(t, m.spans, args[1]), nil
}

func matchGroupDict(t *core.Thread, args []core.Value) (core.Value, error) {
	m, groups := core.As[match](args[0]), t.NewDict()
	for number, name := range m.pattern.names {
		if name != nil {
			groups.SetStr(name, m.group(t, number, args[1]))
		}
	}
	return groups.Value(), nil
}

// ofGroup defines a method that takes a group, or else means the whole match.
//
//go:noinline
func ofGroup(name, doc string, get func(m *match, t *core.Thread, number int) core.Value) core.Def {
	return core.Def{Sig: name + "(self, group=0, /)", Doc: doc, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		m := core.As[match](args[0])
		number, err := m.number(t, args[1])
		return get(m, t, number), err
	}}
}

func matchRepr(t *core.Thread, self core.Value) (core.Value, error) {
	const longest = 50
	m := core.As[match](self)
	matched, err := shortRepr(t, m.group(t, 0, core.None), longest)
	if err != nil {
		return core.Value{}, err
	}
	return t.Sprintf("<re.Match object; span=%s, match=%s>", m.span(t, 0), matched)
}

func defineMatch() {
	matchType.Define(immutable(), &core.Spec{
		Doc: "The result of a successful match or search.",
		Slots: core.Slots{Repr: matchRepr, GetItem: matchGetItem, Walk: func(w *core.Walker, self core.Value) {
			m := core.As[match](self)
			w.Visit(m.object, m.pattern.Value())
			w.Count(8 * len(m.spans))
		}},
		Methods: []core.Def{
			{Sig: "group(self, /, *groups)", Fn: matchGroup, Doc: "Return a group, by number or by name, or a tuple of several."},
			{Sig: "groups(self, /, default=None)", Fn: matchGroups, Doc: "Return a tuple of the groups, from 1 on."},
			{Sig: "groupdict(self, /, default=None)", Fn: matchGroupDict, Doc: "Return a dict of the named groups."},
			{Sig: "expand(self, /, template)", Fn: matchExpand, Doc: "Fill in a template, as sub does."},
			ofGroup("span", "Return the start and the end of a group.", (*match).span),
			ofGroup("start", "Return where a group starts, or -1.", func(m *match, _ *core.Thread, n int) core.Value { return core.Int(m.index(m.spans[2*n])) }),
			ofGroup("end", "Return where a group ends, or -1.", func(m *match, _ *core.Thread, n int) core.Value { return core.Int(m.index(m.spans[2*n+1])) }),
		},
		Getters: []core.Getter{
			core.Field("string", func(_ *core.Thread, m *match) core.Value { return m.object }),
			core.Field("re", func(_ *core.Thread, m *match) core.Value { return m.pattern.Value() }),
			core.Field("pos", func(_ *core.Thread, m *match) core.Value { return core.Int(m.pos) }),
			core.Field("endpos", func(_ *core.Thread, m *match) core.Value { return core.Int(m.end) }),
			core.Field("lastindex", func(_ *core.Thread, m *match) core.Value {
				if m.lastGroup < 0 {
					return core.None
				}
				return core.Int(m.lastGroup)
			}),
			core.Field("lastgroup", func(_ *core.Thread, m *match) core.Value { return core.OrNone(m.pattern.names[max(m.lastGroup, 0)]) }),
			core.Field("regs", func(t *core.Thread, m *match) core.Value {
				spans := t.MakeTuple(len(m.spans) / 2)
				for number := range spans.Items {
					spans.Items[number] = m.span(t, number)
				}
				return spans.Value()
			}),
		},
	})
}
