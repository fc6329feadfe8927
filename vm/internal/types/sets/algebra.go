package sets

import (
	"errors"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

// errSettled ends a walk over items whose answer is known.
var errSettled = errors.New("settled")

// forEach visits the items of an iterable with their hashes.
func forEach(t *core.Thread, iterable core.Value, visit func(item entry) error) error {
	if s := core.As[Set](iterable); s != nil {
		return s.each(visit)
	}
	if iterable.Type() != core.DictType {
		return t.ForEach(iterable, func(key core.Value) error {
			hash, err := t.Hash(key)
			if err != nil {
				return err
			}
			return visit(entryOf(key, hash))
		})
	}
	d := iterable.Dict()
	for i := d.First(); i < len(d.Entries()); i++ {
		if e := d.Entries()[i]; !e.Key.Absent() {
			if err := visit(entryOf(e.Key, e.Hash)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Empty returns a new set.
func Empty(t *core.Thread) *Set { return core.New[Set](t, Type) }

// From returns an instance of cls with the items of an iterable.
func From(t *core.Thread, cls *core.Type, iterable core.Value) (*Set, error) {
	s := core.New[Set](t, cls)
	return s, s.fill(t, iterable)
}

// fill is Update for a set that Python code has not seen yet.
func (s *Set) fill(t *core.Thread, iterable core.Value) error {
	if iterable.Type() != core.GeneratorType {
		return s.Update(t, iterable)
	}
	t.Keep(s.Value())
	defer t.Release()
	return t.ForEachAhead(iterable, func(key core.Value) error { return s.Add(t, key) })
}

// kind returns set or frozenset: the type of what the set's operators give.
func (s *Set) kind() *core.Type {
	if typ := s.Type(); typ == Type || typ != FrozenType && typ.IsSubtype(Type) {
		return Type
	}
	return FrozenType
}

// Add adds an item.
func (s *Set) Add(t *core.Thread, key core.Value) (err error) {
	hash, ok := key.KnownHash()
	if !ok {
		if hash, err = t.Hash(key); err != nil {
			return err
		}
	}
	item := entryOf(key, hash)
	if s.table != nil && *s.home(hash) == item.key || s.addAtHome(item) {
		return nil
	}
	return s.add(t, item)
}

// Update adds the items of an iterable.
func (s *Set) Update(t *core.Thread, iterable core.Value) error {
	if other := core.As[Set](iterable); other != nil {
		return s.merge(t, other)
	}
	if iterable == core.EmptyTuple.Value() { // as in set()
		return nil
	}
	if iterable.Type() == core.DictType {
		s.makeRoom(t, iterable.Dict().Len())
	}
	t.Keep(s.Value())
	defer t.Release()
	if iterable.Type() == core.DictType {
		return forEach(t, iterable, func(item entry) error { return s.add(t, item) })
	}
	return t.ForEach(iterable, func(key core.Value) error { return s.Add(t, key) })
}

// Subtract removes the items of an iterable.
func (s *Set) Subtract(t *core.Thread, iterable core.Value) error {
	other := core.As[Set](iterable)
	if other == s {
		s.clear()
		return nil
	}
	if other != nil && other.used/8 > s.used {
		common, err := s.intersection(t, iterable)
		if err != nil {
			return err
		}
		iterable = common.Value()
	}
	err := forEach(t, iterable, func(item entry) error {
		_, err := s.discard(t, item)
		return err
	})
	if int(s.filled-s.used) > (s.size()-1)/4 {
		s.resize(t, num.GrownSetSize(s.Len()))
	}
	return err
}

// Toggle removes those items of an iterable that the set has, and adds the others.
func (s *Set) Toggle(t *core.Thread, iterable core.Value) error {
	switch other := core.As[Set](iterable); {
	case other == s:
		s.clear()
		return nil
	case other == nil && iterable.Type() != core.DictType:
		distinct, err := From(t, Type, iterable)
		if err != nil {
			return err
		}
		iterable = distinct.Value()
	}
	return forEach(t, iterable, func(item entry) error {
		if found, err := s.discard(t, item); found || err != nil || s.addAtHome(item) {
			return err
		}
		return s.add(t, item)
	})
}

func (s *Set) intersect(t *core.Thread, iterable core.Value) error {
	common, err := s.intersection(t, iterable)
	if err == nil {
		s.clear()
		if s.table, s.used, s.filled = common.table, common.used, common.filled; len(s.table) == len(s.small) {
			s.table = append(s.small[:0], s.table...)
		}
	}
	return err
}

func (s *Set) copy(t *core.Thread) (*Set, error) { return From(t, s.kind(), s.Value()) }

func (s *Set) union(t *core.Thread, iterable core.Value) (*Set, error) {
	result := core.New[Set](t, s.kind())
	if other := core.As[Set](iterable); other != nil && other != s && other.used > 0 && result.takesAsItIs(s) {
		if size, isNew := s.sizeFor(other.Len()); isNew { // a copy would be outgrown at once
			result.table, result.used, result.filled = result.newTable(t, size), s.used, s.used
			result.place(s.table)
			return result, result.merge(t, other)
		}
	}
	err := result.merge(t, s)
	if err == nil && iterable != s.Value() {
		err = result.Update(t, iterable)
	}
	return result, err
}

func (s *Set) intersection(t *core.Thread, iterable core.Value) (*Set, error) {
	other := core.As[Set](iterable)
	if other == s {
		return s.copy(t)
	}
	result := core.New[Set](t, s.kind())
	if other != nil {
		if other.used > s.used {
			s, other = other, s
		}
		_, err := other.sift(t, s, true, result)
		return result, err
	}
	t.Keep(result.Value())
	defer t.Release()
	err := forEach(t, iterable, func(item entry) error {
		found, err := s.has(t, item)
		if found {
			if err = result.add(t, item); err == nil && result.used >= s.used {
				return errSettled
			}
		}
		return err
	})
	if errors.Is(err, errSettled) {
		err = nil
	}
	return result, err
}

func (s *Set) difference(t *core.Thread, iterable core.Value) (*Set, error) {
	result := core.New[Set](t, s.kind())
	if other := core.As[Set](iterable); other != nil && s.used/4 <= other.used {
		_, err := s.sift(t, other, false, result)
		return result, err
	}
	if d := iterable.Dict(); iterable.Type() == core.DictType && s.Len()/4 <= d.Len() {
		return result, s.each(func(item entry) error {
			if i, err := d.Find(t, item.key.Value(), item.hash); i >= 0 || err != nil {
				return err
			}
			return result.add(t, item)
		})
	}
	err := result.merge(t, s)
	if err == nil {
		err = result.Subtract(t, iterable)
	}
	return result, err
}

func (s *Set) symmetricDifference(t *core.Thread, iterable core.Value) (*Set, error) {
	result, err := From(t, s.kind(), iterable)
	if err == nil {
		err = result.Toggle(t, s.Value())
	}
	return result, err
}

// hasEach reports whether "item in s" is want for each item of an iterable.
func (s *Set) hasEach(t *core.Thread, iterable core.Value, want bool) (bool, error) {
	if other := core.As[Set](iterable); other != nil {
		some, err := other.sift(t, s, !want, nil)
		return !some && err == nil, err
	}
	err := forEach(t, iterable, func(item entry) error {
		found, err := s.has(t, item)
		if err == nil && found != want {
			return errSettled
		}
		return err
	})
	if errors.Is(err, errSettled) {
		return false, nil
	}
	return err == nil, err
}

func (s *Set) isSubset(t *core.Thread, iterable core.Value) (bool, error) {
	if other := core.As[Set](iterable); other != nil {
		return other.includes(t, s)
	}
	common, err := s.intersection(t, iterable)
	return common.used == s.used, err
}

func (s *Set) isSuperset(t *core.Thread, iterable core.Value) (bool, error) {
	if other := core.As[Set](iterable); other != nil {
		return s.includes(t, other)
	}
	return s.hasEach(t, iterable, true)
}

func (s *Set) isDisjoint(t *core.Thread, iterable core.Value) (bool, error) {
	if other := core.As[Set](iterable); other != nil && other.used > s.used {
		return other.hasEach(t, s.Value(), false)
	}
	return s.hasEach(t, iterable, false)
}

func compare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	a, b := core.As[Set](self), core.As[Set](other)
	switch {
	case b == nil:
		return core.NotImplemented, nil
	case op.IsEquality() && (a.used != b.used || a.hash != b.hash && a.hash != 0 && b.hash != 0):
		return core.Bool(op == core.Ne), nil
	case !op.IsEquality() && !op.Holds(a.Len()-b.Len()):
		return core.False, nil
	case op == core.Gt || op == core.Ge:
		a, b = b, a
	}
	if !op.IsEquality() {
		return core.BoolResult(b.includes(t, a))
	}
	hasOthers, err := a.sift(t, b, false, nil)
	return core.BoolResult(hasOthers == (op == core.Ne), err)
}

// ForEachHashed visits the items of an iterable with their hashes, which a set or a dict has already.
func ForEachHashed(t *core.Thread, iterable core.Value, visit func(key core.Value, hash int64) error) error {
	return forEach(t, iterable, func(item entry) error { return visit(item.key.Value(), item.hash) })
}
