package dicts

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

// A View is the result of keys, values or items.
type View struct {
	core.Object
	Dict *core.Dict
	Part Part
}

// ViewTypes are the types of a dict's views, by part.
var ViewTypes = [numParts]*core.Type{
	Keys:   core.Declare[View]("dict_keys", core.ObjectType, 0),
	Values: core.Declare[View]("dict_values", core.ObjectType, 0),
	Items:  core.Declare[View]("dict_items", core.ObjectType, 0),
}

// DefineIteration gives a type of dict and the types of its views their ways to
// iterate, which are all made of the one function.
func DefineIteration(dictType *core.Type, viewTypes [numParts]*core.Type,
	iterate func(t *core.Thread, d *core.Dict, part Part, backward bool) core.Value,
) {
	iteration := func(source func(self core.Value) *core.Dict, part Part) *core.Spec {
		return &core.Spec{
			Slots: core.Slots{
				Iter: func(t *core.Thread, self core.Value) (core.Value, error) {
					return iterate(t, source(self), part, false), nil
				},
				AppendItems: func(t *core.Thread, self core.Value, items []core.Value) []core.Value {
					return part.appendAll(t, items, source(self))
				},
			},
			Methods: []core.Def{{Sig: "__reversed__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return iterate(t, source(args[0]), part, true), nil
			}}},
		}
	}
	spec := iteration(core.Value.Dict, Keys)
	for part, name := range [...]string{"keys", "values", "items"} {
		typ := viewTypes[part]
		typ.Define(iteration(func(self core.Value) *core.Dict { return core.As[View](self).Dict }, Part(part)))
		spec.Methods = append(spec.Methods, core.Def{
			Sig: name + "(self)", Doc: "Return a live view of the " + name + ".",
			Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				view := core.New[View](t, typ)
				view.Dict, view.Part = args[0].Dict(), Part(part)
				return view.Value(), nil
			},
		})
	}
	dictType.Define(spec)
}

func viewRepr(t *core.Thread, self core.Value) (core.Value, error) {
	return t.Print(self, "...", func(p *core.Printer) {
		if items, err := t.Collect(self); p.Check(err) {
			p.Text(self.TypeName()).Text("([").Items(items).Text("])")
		}
	})
}

func viewContains(t *core.Thread, self, item core.Value) (bool, error) {
	v := core.As[View](self)
	if v.Part == Keys {
		return contains(t, v.Dict.Value(), item)
	}
	pair := item.Tuple()
	if pair == nil || len(pair.Items) != 2 {
		return false, nil
	}
	value, err := v.Dict.Get(t, pair.Items[0])
	if value.Absent() {
		return false, err
	}
	return t.Equal(value, pair.Items[1])
}

// setLikeLen returns the length of a set, or of a view that acts as one.
func setLikeLen(v core.Value) (n int, ok bool) {
	if view := core.As[View](v); view != nil {
		return view.Dict.Len(), view.Part != Values
	}
	if set := core.As[sets.Set](v); set != nil {
		return set.Len(), true
	}
	return 0, false
}

// allAre reports whether "item in container" is want for each item of an iterable.
func allAre(t *core.Thread, iterable, container core.Value, want bool) (bool, error) {
	if from, in := keysOf(iterable), keysOf(container); from != nil && in != nil {
		e, err := sift(t, from, in, from.First(), !want)
		return e < 0 && err == nil, err
	}
	it, err := t.Iter(iterable)
	for found := want; err == nil && found == want; {
		var item core.Value
		if item, err = t.Next(it); item.Absent() {
			return err == nil, err
		}
		found, err = t.Contains(container, item)
	}
	return false, err
}

// keysOf returns the dict whose keys v shows, or nil.
func keysOf(v core.Value) *core.Dict {
	if v.Type() == ViewTypes[Keys] {
		return core.As[View](v).Dict
	}
	return nil
}

// sift returns the first position from start on in one dict for which "key in other" is want, or -1.
func sift(t *core.Thread, d, other *core.Dict, start int, want bool) (int, error) {
	size := d.Len()
	for i := start; i < len(d.Entries()); i++ {
		e := &d.Entries()[i]
		if e.Key.Absent() {
			continue
		}
		switch at, err := other.Find(t, e.Key, e.Hash); {
		case err != nil:
			return -1, err
		case d.Len() != size || i >= len(d.Entries()) || d.Entries()[i].Key.Absent():
			return -1, core.RuntimeError.Errorf("dictionary changed size during iteration")
		case at >= 0 == want:
			return i, nil
		}
	}
	return -1, nil
}

func viewCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	n, _ := setLikeLen(self)
	m, ok := setLikeLen(other)
	switch {
	case !ok:
		return core.NotImplemented, nil
	case op.IsEquality() && n != m:
		return core.Bool(op == core.Ne), nil
	case !op.IsEquality() && !op.Holds(n-m):
		return core.False, nil
	case op == core.Gt || op == core.Ge:
		self, other = other, self
	}
	if a, b := core.As[View](self), core.As[View](other); n == m && a != nil && b != nil && a.Part == Items && b.Part == Items {
		equal, err := Equal(t, a.Dict, b.Dict)
		return core.BoolResult(equal != (op == core.Ne), err)
	}
	within, err := allAre(t, self, other, true)
	return core.BoolResult(within != (op == core.Ne), err)
}

func viewIsDisjoint(t *core.Thread, args []core.Value) (core.Value, error) {
	self, other := args[0], args[1]
	if m, ok := setLikeLen(other); ok && m > core.As[View](self).Dict.Len() {
		self, other = other, self
	}
	return core.BoolResult(allAre(t, other, self, false))
}

// withHashes returns the dict in place of a view of its keys, since that has their hashes.
func withHashes(v core.Value) core.Value {
	if view := core.As[View](v); view != nil && view.Part == Keys && view.Dict.Type() == core.DictType {
		return view.Dict.Value()
	}
	return v
}

func viewOperator(update func(s *sets.Set, t *core.Thread, other core.Value) error) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		result, err := sets.From(t, sets.Type, withHashes(a))
		if err == nil {
			err = update(result, t, b)
		}
		if err != nil {
			return core.Value{}, err
		}
		return result.Value(), nil
	}
}

// selectItems adds to result each item of an iterable for which "item in container" is want.
func selectItems(t *core.Thread, result *sets.Set, iterable, container core.Value, want bool) error {
	if from, in := keysOf(iterable), keysOf(container); from != nil && in != nil {
		i, err := sift(t, from, in, from.First(), want)
		for ; i >= 0; i, err = sift(t, from, in, i+1, want) {
			if err := result.Add(t, from.Entries()[i].Key); err != nil {
				return err
			}
		}
		return err
	}
	return t.ForEach(iterable, func(item core.Value) error {
		if found, err := t.Contains(container, item); err != nil || found != want {
			return err
		}
		return result.Add(t, item)
	})
}

func viewIntersection(t *core.Thread, a, b core.Value) (core.Value, error) {
	if view := core.As[View](a); view == nil || view.Part == Values {
		a, b = b, a
	}
	n, _ := setLikeLen(a)
	if m, ok := setLikeLen(b); ok && (m > n && core.As[View](b) != nil || m >= n && b.Type() == sets.Type) {
		a, b = b, a
	}
	result := sets.Empty(t)
	if err := selectItems(t, result, b, a, true); err != nil {
		return core.Value{}, err
	}
	return result.Value(), nil
}

// viewSymmetricDifference hashes only the items that two dicts do not share, so
// the others may have values that cannot be hashed.
func viewSymmetricDifference(t *core.Thread, a, b core.Value) (core.Value, error) {
	if !a.Is(ViewTypes[Items]) || !b.Is(ViewTypes[Items]) {
		return viewOperator((*sets.Set).Toggle)(t, a, b)
	}
	result := sets.Empty(t)
	err := selectItems(t, result, b, a, false)
	if err == nil {
		err = selectItems(t, result, a, b, false)
	}
	if err != nil {
		return core.Value{}, err
	}
	return result.Value(), nil
}

func init() { core.BeforeFirstInterp(defineView) }

func defineView() {
	common := &core.Spec{
		Slots: core.Slots{
			Repr: viewRepr,
			Len:  func(_ *core.Thread, self core.Value) (int, error) { return core.As[View](self).Dict.Len(), nil },
		},
		Getters: []core.Getter{
			core.Field("mapping", func(t *core.Thread, v *View) core.Value { return NewProxy(t, v.Dict.Value()) }),
		},
	}
	setLike := &core.Spec{
		Slots: core.Slots{
			Hash: core.Unhashable, Compare: viewCompare, Contains: viewContains,
			Binary: core.BinarySlots{
				core.And: viewIntersection, core.Xor: viewSymmetricDifference,
				core.Or: viewOperator((*sets.Set).Update), core.Sub: viewOperator((*sets.Set).Subtract),
			},
		},
		Methods: []core.Def{
			{Sig: "isdisjoint(self, other, /)", Fn: viewIsDisjoint, Doc: "Report whether no item of other is in the view."},
		},
	}
	ViewTypes[Keys].Define(common, setLike)
	ViewTypes[Values].Define(common)
	ViewTypes[Items].Define(common, setLike)
	DefineIteration(core.DictType, ViewTypes, iterate)
}
