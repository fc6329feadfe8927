// Package dicts defines the behaviour of dict, with its views and iterators, and
// of mappingproxy.
package dicts

import (
	"fmt"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

var (
	nameKeys    = core.Intern("keys")
	nameMissing = core.Intern("__missing__")
)

// Update is d.update(source), for a mapping or an iterable of pairs.
func Update(t *core.Thread, d *core.Dict, source core.Value) error {
	if source.Type() == core.DictType {
		return d.Update(t, source)
	}
	if _, isSequence := source.Items(); !isSequence {
		switch keys, err := t.LookupAttr(source, nameKeys); {
		case err != nil:
			return err
		case !keys.Absent():
			return d.Update(t, source)
		}
	}
	d.ExpectItemsOf(t, source)
	it, err := t.Iter(source)
	t.Keep(it)
	defer t.Release()
	for i := 0; err == nil; i++ {
		var key, value core.Value
		if key, value, err = t.NextPair(it); key.Absent() {
			break
		}
		if value.Absent() {
			if key, value, err = splitItem(t, key, i); err != nil {
				break
			}
		}
		err = d.Set(t, key, value)
	}
	return err
}

// splitItem returns the two parts of item i of an iterable of pairs.
func splitItem(t *core.Thread, item core.Value, i int) (key, value core.Value, err error) {
	pair, ok := item.Items()
	if !ok {
		pair, err = t.ItemsOf(item, fmt.Sprintf("cannot convert dictionary update sequence element #%d to a sequence", i))
	}
	if err == nil && len(pair) != 2 {
		err = core.ValueError.Errorf("dictionary update sequence element #%d has length %d; 2 is required", i, len(pair))
	}
	if err != nil {
		return key, value, err
	}
	return pair[0], pair[1], nil
}

// Init is dict.__init__ and dict.update. Its parameters are (self, other=?, /, **kwargs).
func Init(t *core.Thread, args []core.Value) (core.Value, error) {
	if d := args[0].Dict(); args[1].Absent() && !args[2].Absent() && len(d.Entries()) == 0 {
		d.Take(args[2].Dict())
		return core.None, nil
	}
	for _, source := range args[1:3] {
		if !source.Absent() {
			if err := Update(t, args[0].Dict(), source); err != nil {
				return core.Value{}, err
			}
		}
	}
	return core.None, nil
}

// FromKeys is dict.fromkeys.
func FromKeys(t *core.Thread, args []core.Value) (core.Value, error) {
	var result core.Value
	var err error
	if args[0] == core.DictType.Value() {
		result = t.NewDict().Value()
	} else if result, err = t.Call(args[0]); err != nil {
		return core.Value{}, err
	}
	t.Keep(result)
	defer t.Release()
	if keys := args[1]; result.Type() == core.DictType && keys.Type().Flags&core.Heap == 0 {
		result.Dict().ExpectItemsOf(t, keys)
		err = sets.ForEachHashed(t, keys, func(key core.Value, hash int64) error { return result.Dict().SetHashed(t, key, hash, args[2]) })
	} else {
		err = t.ForEach(keys, func(key core.Value) error { return t.SetItem(result, key, args[2]) })
	}
	if err != nil {
		return core.Value{}, err
	}
	return result, nil
}

// Repr is dict.__repr__.
func Repr(t *core.Thread, self core.Value) (core.Value, error) {
	return t.Print(self, "{...}", func(p *core.Printer) {
		p.Text("{")
		for key, value := range self.Dict().All() {
			p.Item().Repr(key).Text(": ").Repr(value)
		}
		p.Text("}")
	})
}

// Equal reports whether two dicts have equal items.
func Equal(t *core.Thread, a, b *core.Dict) (bool, error) {
	if a.Len() != b.Len() {
		return false, nil
	}
	for i := a.First(); i < len(a.Entries()); i++ {
		e := a.Entries()[i]
		if e.Key.Absent() {
			continue
		}
		found, err := b.Find(t, e.Key, e.Hash)
		if found < 0 {
			return false, err
		}
		if equal, err := t.Equal(e.Value, b.Entries()[found].Value); !equal {
			return false, err
		}
	}
	return true, t.Step()
}

func compare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if other.Dict() == nil || !op.IsEquality() {
		return core.NotImplemented, nil
	}
	equal, err := Equal(t, self.Dict(), other.Dict())
	return core.BoolResult(equal == (op == core.Eq), err)
}

func getItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	d := self.Dict()
	if i, _, err := d.Locate(t, key); i >= 0 {
		return d.Entries()[i].Value, nil
	} else if err != nil {
		return core.Value{}, err
	}
	if self.Type() != core.DictType {
		if missing := self.Type().Lookup(nameMissing); !missing.Absent() {
			return t.CallFound(missing, self, key)
		}
	}
	return core.Value{}, core.KeyError.New(key)
}

func setItem(t *core.Thread, self, key, value core.Value) error {
	if !value.Absent() {
		return self.Dict().Set(t, key, value)
	}
	old, err := self.Dict().Delete(t, key)
	if old.Absent() && err == nil {
		return core.KeyError.New(key)
	}
	return err
}

func contains(t *core.Thread, self, key core.Value) (bool, error) {
	i, _, err := self.Dict().Locate(t, key)
	return i >= 0, err
}

func get(t *core.Thread, args []core.Value) (core.Value, error) {
	d := args[0].Dict()
	switch i, _, err := d.Locate(t, args[1]); {
	case i >= 0:
		return d.Entries()[i].Value, nil
	case err != nil:
		return core.Value{}, err
	case len(args) > 2:
		return args[2], nil
	}
	return core.None, nil
}

func quickGet(t *core.Thread, args []core.Value) (core.Value, error) {
	if len(args) != 2 {
		return core.Value{}, nil
	}
	return get(t, args)
}

func setDefault(t *core.Thread, args []core.Value) (core.Value, error) {
	d, key := args[0].Dict(), args[1]
	i, hash, err := d.Locate(t, key)
	switch {
	case err != nil:
		return core.Value{}, err
	case i >= 0:
		return d.Entries()[i].Value, nil
	}
	d.Insert(t, key, hash, args[2])
	return args[2], nil
}

// Pop is dict.pop. Its parameters are (self, key, default=?).
func Pop(t *core.Thread, args []core.Value) (core.Value, error) {
	var value core.Value
	if d := args[0].Dict(); d.Len() > 0 {
		var err error
		if value, err = d.Delete(t, args[1]); err != nil {
			return core.Value{}, err
		}
	}
	if value = value.Or(args[2]); value.Absent() {
		return core.Value{}, core.KeyError.New(args[1])
	}
	return value, nil
}

func popItem(t *core.Thread, args []core.Value) (core.Value, error) {
	d := args[0].Dict()
	if d.Len() == 0 {
		return core.Value{}, core.KeyError.Errorf("popitem(): dictionary is empty")
	}
	last := d.Last()
	key := d.Entries()[last].Key
	return t.NewTuple(key, d.DeleteAt(last)), nil
}

func copyOf(t *core.Thread, self core.Value) (core.Value, error) {
	if self.Type() == core.DictType {
		return self.Dict().Copy(t).Value(), nil
	}
	d := t.NewDict()
	if err := d.Update(t, self); err != nil {
		return core.Value{}, err
	}
	return d.Value(), nil
}

func union(t *core.Thread, a, b core.Value) (core.Value, error) {
	if a.Dict() == nil || b.Dict() == nil {
		return core.NotImplemented, nil
	}
	result, err := copyOf(t, a)
	if err != nil {
		return core.Value{}, err
	}
	return merge(t, result, b)
}

func merge(t *core.Thread, self, other core.Value) (core.Value, error) {
	if err := Update(t, self.Dict(), other); err != nil {
		return core.Value{}, err
	}
	return self, nil
}

func init() { core.BeforeFirstInterp(defineDict) }

func defineDict() {
	core.DictType.Define(&core.Spec{
		Doc: "A mapping that keeps its keys in the order they came: empty, or from a mapping, pairs or keywords.",
		Slots: core.Slots{
			Repr: Repr, Hash: core.Unhashable, Compare: compare, GetItem: getItem, SetItem: setItem, Contains: contains,
			Len:    func(_ *core.Thread, self core.Value) (int, error) { return self.Dict().Len(), nil },
			Binary: core.BinarySlots{core.Or: union}, InPlace: core.BinarySlots{core.Or: merge},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, other=?, /, **kwargs)", Fn: Init},
			{Sig: "__sizeof__(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				return core.SizeOf(args[0], args[0].Dict().Size())
			}},
			{Sig: "clear(self)", Doc: "Remove every item.", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				args[0].Dict().Clear()
				return core.None, nil
			}},
			{
				Sig: "copy(self)", Doc: "Return a new dict with the same items.",
				Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return copyOf(t, args[0]) },
			},
			{Sig: "fromkeys(cls, iterable, value=None, /)", Fn: FromKeys, Doc: "Return a dict that maps each key to value."},
			{Sig: "get(self, key, default=None, /)", Fn: get, Quick: quickGet, Doc: "Return the value of key, or else default."},
			{Sig: "pop(self, key, default=?, /)", Fn: Pop, Doc: "Remove key and return its value, or else default."},
			{Sig: "popitem(self)", Fn: popItem, Doc: "Remove the last item and return it as a pair."},
			{
				Sig: "setdefault(self, key, default=None, /)", Fn: setDefault,
				Doc: "Return the value of key, after setting it to default if it has none.",
			},
			{Sig: "update(self, other=?, /, **kwargs)", Fn: Init, Doc: "Add items from a mapping, pairs or keywords."},
		},
	})
}
