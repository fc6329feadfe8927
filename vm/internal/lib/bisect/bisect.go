// Package bisect is the bisect module and its accelerator, _bisect.
package bisect

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sequences"
)

const (
	doc        = "Searching and inserting in a sorted list."
	parameters = "(a, x, lo: int = 0, hi: int|None = None, *, key=None)"
)

// Native defines the _bisect module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{Name: "_bisect", Doc: doc, Funcs: []core.Def{
		{Sig: "bisect_left" + parameters, Fn: left.bisect, Doc: "Return where x belongs in a, before any equal items."},
		{Sig: "bisect_right" + parameters, Fn: right.bisect, Doc: "Return where x belongs in a, after any equal items."},
		{Sig: "insort_left" + parameters, Fn: left.insort, Doc: "Insert x in a, before any equal items."},
		{Sig: "insort_right" + parameters, Fn: right.insort, Doc: "Insert x in a, after any equal items."},
	}}
}

// Module defines the bisect module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "bisect", Doc: doc, Init: func(t *core.Thread, m *core.Module) error {
		native := t.Library.Module("_bisect")
		for _, name := range []string{"bisect_left", "bisect_right", "insort_left", "insort_right"} {
			m.Set(t, name, native.Shared(name))
		}
		m.Set(t, "bisect", native.Shared("bisect_right"))
		m.Set(t, "insort", native.Shared("insort_right"))
		return nil
	}}
}

// A side is where among equal items a new one belongs.
type side bool

const left, right side = false, true

// search returns where x belongs. args are those of any of the functions.
func (s side) search(t *core.Thread, args []core.Value, x core.Value) (int, error) {
	sequence, low, high, key := args[0], args[2].Int(), args[3].Int(), args[4]
	var err error
	switch {
	case low < 0:
		err = core.ValueError.Errorf("lo must be non-negative")
	case sequence.Type() == core.DictType:
		err = core.TypeError.Errorf("dict is not a sequence")
	case args[3].IsNone() || high == -1:
		high, err = t.Len(sequence)
	}
	for low < high && err == nil {
		middle := int(uint(low+high) >> 1)
		var item core.Value
		if items, _ := sequence.Items(); middle < len(items) {
			item = items[middle]
		} else {
			item, err = t.GetItem(sequence, core.Int(middle))
		}
		if err == nil && !key.IsNone() {
			item, err = t.Call(key, item)
		}
		var before bool
		if err == nil {
			before, err = s.precedes(t, item, x)
		}
		if before {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, err
}

func (s side) precedes(t *core.Thread, item, x core.Value) (bool, error) {
	if s == left {
		return t.Test(item, x, core.Lt)
	}
	follows, err := t.Test(x, item, core.Lt)
	return !follows, err
}

func (s side) bisect(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.IntResult(s.search(t, args, args[1]))
}

func (s side) insort(t *core.Thread, args []core.Value) (_ core.Value, err error) {
	sequence, item, key := args[0], args[1], args[1]
	if !args[4].IsNone() {
		if key, err = t.Call(args[4], item); err != nil {
			return core.Value{}, err
		}
	}
	i, err := s.search(t, args, key)
	switch {
	case err != nil:
	case sequence.Type() == core.ListType:
		sequences.Insert(t, sequence.List(), i, item)
	default:
		_, err = t.CallMethod(sequence, t.Intern("insert"), core.Int(i), item)
	}
	return core.Done(err)
}
