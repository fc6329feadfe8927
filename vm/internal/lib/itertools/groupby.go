package itertools

import "github.com/pyc/pyc/vm/internal/core"

type (
	groupBy struct {
		core.Object
		source, function core.Value
		key, item        core.Value // read ahead from source; absent once a grouper has given the item
		groupKey         core.Value // absent before the first group
		current          *grouper
	}
	// A grouper gives the items of one group, for as long as that is the current one.
	grouper struct {
		core.Object
		parent *groupBy
		key    core.Value
	}
)

var (
	groupByType = core.Plan("itertools.groupby", core.Struct[groupBy], &core.ObjectType, core.BaseType)
	grouperType = core.Plan("itertools._grouper", core.Struct[grouper], &core.ObjectType, 0)
)

// readAhead reports whether the source had another item.
func (g *groupBy) readAhead(t *core.Thread) (bool, error) {
	item, err := t.Next(g.source)
	key := item
	if !item.Absent() && !g.function.IsNone() {
		key, err = t.Call(g.function, item)
	}
	if key.Absent() {
		return false, err
	}
	g.key, g.item = key, item
	return true, nil
}

func nextGroup(t *core.Thread, self core.Value) (key, group core.Value, err error) {
	if key, group, err = core.As[groupBy](self).next(t); err != nil && core.Raised(err, core.StopIteration) {
		err = nil // the key function has ended the iteration
	}
	return key, group, err
}

func (g *groupBy) next(t *core.Thread) (key, group core.Value, err error) {
	for g.current = nil; ; {
		if key := g.key; !key.Absent() {
			same := false
			if !g.groupKey.Absent() {
				if same, err = t.Equal(g.groupKey, key); err != nil {
					return core.Value{}, group, err
				}
			}
			if !same {
				g.groupKey, g.current = key, core.New[grouper](t, grouperType)
				g.current.parent, g.current.key = g, key
				return key, g.current.Value(), nil
			}
		}
		if more, err := g.readAhead(t); !more {
			return key, group, err
		}
	}
}

func nextInGroup(t *core.Thread, self core.Value) (core.Value, error) {
	group := core.As[grouper](self)
	g := group.parent
	if g == nil || g.current != group {
		return core.Value{}, nil
	}
	if g.item.Absent() {
		if more, err := g.readAhead(t); !more {
			return core.Value{}, err
		}
	}
	if same, err := t.Equal(group.key, g.key); !same {
		return core.Value{}, err
	}
	item := g.item
	g.key, g.item = core.Value{}, core.Value{}
	return item, nil
}

func reduceGroupBy(s *core.Script, g *groupBy) ([]core.Value, core.Value) {
	if g.key.Absent() || g.groupKey.Absent() {
		return values(g.source, g.function), noState
	}
	return values(g.source, g.function), s.T.NewTuple(g.key, g.item, g.groupKey)
}

func restoreGroupBy(s *core.Script, g *groupBy, state core.Value) {
	parts := stateItems(s, state, 3, 3)
	g.key, g.item, g.groupKey = parts[0], parts[1], parts[2]
}

func startGrouper(s *core.Script, group *grouper, args []core.Value) {
	if group.parent, group.key = core.As[groupBy](args[0]), args[1]; group.parent == nil {
		s.Raise(core.TypeError, "_grouper() argument 1 must be itertools.groupby, not %s", args[0].TypeName())
		return
	}
	group.parent.current = group
}

func reduceGrouper(s *core.Script, group *grouper) ([]core.Value, core.Value) {
	if group.parent.current != group {
		return values(s.Call(groupByType.Value(), s.T.NewTuple()), group.key), noState
	}
	return values(group.parent.Value(), group.key), noState
}

func defineGroupby() {
	tool[groupBy]{
		doc:        "An iterator of pairs: a key, and an iterator of the neighbouring items that have it.",
		parameters: "iterable, key=None", nextPair: nextGroup, reduce: reduceGroupBy, restore: restoreGroupBy,
		start: func(s *core.Script, g *groupBy, args []core.Value) {
			g.source, g.function = iterOf(s, args[0]), args[1]
		},
	}.define(groupByType)
	tool[grouper]{parameters: "parent, key, /", start: startGrouper, next: nextInGroup, reduce: reduceGrouper}.define(grouperType)
}
