package heapq

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sequences"
)

var setup = core.Once{Func: defineTypes}

// Module defines the heapq module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "heapq",
		Setup: setup.Do,
		Doc:   doc,
		Funcs: []core.Def{
			{
				Sig: "merge(*iterables, key=None, reverse: bool = False)", Fn: newMerger,
				Doc: "Return an iterator of the items of sorted iterables, in sorted order.\n\n>>> list(merge([1, 4], [2, 3]))\n[1, 2, 3, 4]",
			},
			{Sig: "nlargest(n: int, iterable, key=None)", Fn: best(true), Doc: "Return the n greatest items, the greatest first."},
			{Sig: "nsmallest(n: int, iterable, key=None)", Fn: best(false), Doc: "Return the n least items, the least first."},
			{Sig: "_siftdown(heap, startpos: int, pos: int)", Fn: sift(false, false)},
			{Sig: "_siftdown_max(heap, startpos: int, pos: int)", Fn: sift(false, true)},
			{Sig: "_siftup(heap, pos: int)", Fn: sift(true, false)},
			{Sig: "_siftup_max(heap, pos: int)", Fn: sift(true, true)},
		},
		Init: func(t *core.Thread, m *core.Module) error {
			native := t.Library.Module("_heapq")
			for _, name := range []string{"_heapify_max", "_heappop_max", "_heapreplace_max"} {
				m.Set(t, name, native.Shared(name))
			}
			return native.Export(t, m)
		},
	}
}

// sift returns one of the private functions with which programs mend a heap after changing an item.
//
//go:noinline
func sift(toLeaves, greatestFirst bool) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		switch h, i := (heap{args[0].List(), greatestFirst}), args[len(args)-1].Int(); {
		case h.List == nil:
			return core.Value{}, core.TypeError.Errorf("heap argument must be a list")
		case uint(i) >= uint(len(h.Items)):
			return core.Value{}, core.IndexError.Errorf("list index out of range")
		case toLeaves:
			return core.Done(h.sink(t, i))
		default:
			return core.Done(h.rise(t, i, max(args[1].Int(), 0)))
		}
	}
}

func keyOf(t *core.Thread, function, item core.Value) (core.Value, error) {
	if function.IsNone() {
		return item, nil
	}
	return t.Call(function, item)
}

// precedes reports whether key a goes strictly before key b.
func precedes(t *core.Thread, a, b core.Value, reverse bool) (bool, error) {
	if reverse {
		a, b = b, a
	}
	return t.Test(a, b, core.Lt)
}

// A shortlist holds the best items so far, and some more. When it is long it is
// sorted and cut, and from then on an item must beat the last that was kept.
type shortlist struct {
	pairs   *core.List // of (key, item)
	size    int
	reverse bool
	bar     core.Value // absent until the first cut
}

var firstOfPair = core.Lazy[*core.Builtin]{Make: func() *core.Builtin {
	return core.NewBuiltin(core.Def{Sig: "key(pair, /)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
		return args[0].Tuple().Items[0], nil
	}})
}}

func (l *shortlist) cut(t *core.Thread) error {
	err := sequences.SortBy(t, l.pairs.Items, firstOfPair.Get().Value(), l.reverse)
	if len(l.pairs.Items) >= l.size {
		clear(l.pairs.Items[l.size:])
		l.pairs.Items = l.pairs.Items[:l.size]
		l.bar = l.pairs.Items[l.size-1].Tuple().Items[0]
	}
	return err
}

func (l *shortlist) offer(t *core.Thread, key, item core.Value) error {
	if !l.bar.Absent() {
		if better, err := precedes(t, key, l.bar, l.reverse); !better {
			return err
		}
	}
	if l.size == 1 { // the best so far needs no sorting
		l.pairs.Items, l.bar = l.pairs.Items[:0], key
	}
	if l.pairs.Append(t, t.NewTuple(key, item)); len(l.pairs.Items)/2 > l.size {
		return l.cut(t)
	}
	return nil
}

//go:noinline
func best(reverse bool) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		l := shortlist{pairs: t.NewList(nil), size: args[0].Int(), reverse: reverse}
		if l.size <= 0 {
			return l.pairs.Value(), nil
		}
		t.Keep(l.pairs.Value())
		defer t.Release()
		err := t.ForEach(args[1], func(item core.Value) error {
			key, err := keyOf(t, args[2], item)
			if err != nil {
				return err
			}
			return l.offer(t, key, item)
		})
		if err == nil {
			err = l.cut(t)
		}
		if err != nil {
			return core.Value{}, err
		}
		for i, pair := range l.pairs.Items {
			l.pairs.Items[i] = pair.Tuple().Items[1]
		}
		return l.pairs.Value(), nil
	}
}

// A merger keeps the next item of each source in a heap of tuples (key, rank,
// item, source). The ranks make equal keys come in the order of their sources.
type merger struct {
	core.Object
	iterables []core.Value // until the first item is asked for
	key       core.Value
	heads     heap
	running   bool
}

var mergerType = core.Plan("heapq.merge", core.Struct[merger], &core.ObjectType, core.WeakRefs)

func newMerger(t *core.Thread, args []core.Value) (core.Value, error) {
	m := core.New[merger](t, mergerType)
	m.key, m.heads, m.iterables = args[0], heap{t.NewList(nil), args[1].Bool()}, append(m.iterables, args[2:]...)
	return m.Value(), nil
}

// head returns the tuple for the next item of a source, or an absent value.
func (m *merger) head(t *core.Thread, rank, source core.Value) (core.Value, error) {
	item, err := t.Next(source)
	if item.Absent() {
		return item, err
	}
	key, err := keyOf(t, m.key, item)
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(key, rank, item, source), nil
}

func (m *merger) start(t *core.Thread) error {
	s := t.Script()
	for rank, iterable := range m.iterables {
		if m.heads.greatestFirst {
			rank = -rank
		}
		source := s.Check(t.Iter(iterable))
		head := s.Check(m.head(t, core.Int(rank), source))
		if s.Err != nil {
			return s.Err
		}
		if !head.Absent() {
			m.heads.Append(t, head)
		}
	}
	_, err := m.heads.heapify(t, core.None)
	return err
}

// advance replaces the head whose item was given last.
func (m *merger) advance(t *core.Thread) error {
	last := m.heads.Items[0].Tuple().Items
	head, err := m.head(t, last[1], last[3])
	switch {
	case err != nil:
	case head.Absent():
		_, err = m.heads.pop(t, head)
	default:
		_, err = m.heads.replace(t, head)
	}
	return err
}

func nextMerged(t *core.Thread, self core.Value) (_ core.Value, err error) {
	m := core.As[merger](self)
	if m.running {
		return core.Value{}, core.ValueError.Errorf("generator already executing")
	}
	if m.running = true; m.iterables != nil {
		err = m.start(t)
	} else if len(m.heads.Items) > 0 {
		err = m.advance(t)
	}
	if m.running, m.iterables = false, nil; err != nil || len(m.heads.Items) == 0 {
		m.heads.Items = nil
		return core.Value{}, err
	}
	return m.heads.Items[0].Tuple().Items[2], nil
}

func defineTypes() {
	mergerType.Define(&core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextMerged}})
}
