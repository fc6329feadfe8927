package sets

import (
	"github.com/pyc/pyc/vm/internal/core"
)

const flags = core.BaseType | core.WeakRefs | core.MatchSelf

// Type is set, and FrozenType is frozenset.
var (
	Type       = core.Declare[Set]("set", core.ObjectType, flags)
	FrozenType = core.Declare[Set]("frozenset", core.ObjectType, flags)
)

// New returns a set or a frozenset of items.
func New(t *core.Thread, items []core.Value, frozen bool) (core.Value, error) {
	cls := Type
	if frozen {
		cls = FrozenType
	}
	s := core.New[Set](t, cls)
	for _, item := range items {
		if err := s.Add(t, item); err != nil {
			return core.Value{}, err
		}
	}
	return s.Value(), nil
}

// AddTo adds an item to a set that is being built.
func AddTo(t *core.Thread, set, item core.Value) error {
	if set.Type() != Type && !set.Is(Type) {
		return core.SystemError.Errorf("expected a set, not %s", set.TypeName())
	}
	return core.As[Set](set).Add(t, item)
}

func result(s *Set, err error) (core.Value, error) {
	if err != nil {
		return core.Value{}, err
	}
	return s.Value(), nil
}

func newFrozen(t *core.Thread, args []core.Value) (core.Value, error) {
	cls, iterable := args[0].AsType(), args[1]
	if err := FrozenType.RefuseKeywords(cls, args[2]); err != nil {
		return core.Value{}, err
	}
	if cls == FrozenType && iterable.Type() == FrozenType {
		return iterable, nil
	}
	return result(From(t, cls, iterable))
}

func setInit(t *core.Thread, args []core.Value) (core.Value, error) {
	s := core.As[Set](args[0])
	s.clear()
	return core.Done(s.Update(t, args[1]))
}

func repr(t *core.Thread, self core.Value) (core.Value, error) {
	name := self.TypeName()
	return t.Print(self, name+"(...)", func(p *core.Printer) {
		switch items := core.As[Set](self).Items(); {
		case len(items) == 0:
			p.Text(name).Text("()")
		case self.Type() == Type:
			p.Text("{").Items(items).Text("}")
		default:
			p.Text(name).Text("({").Items(items).Text("})")
		}
	})
}

func frozenHash(_ *core.Thread, self core.Value) (int64, error) {
	s := core.As[Set](self)
	if s.hash == 0 {
		s.hash = s.contentHash()
	}
	return s.hash, nil
}

// hashToSeek returns the hash to search for. A set stands for the equal frozenset.
func hashToSeek(t *core.Thread, key core.Value) (int64, error) {
	if key.Type() == core.TupleType {
		return key.Tuple().Hash(t)
	}
	hash, err := t.Hash(key)
	if err != nil && key.Is(Type) && core.Raised(err, core.TypeError) {
		return core.As[Set](key).contentHash(), nil
	}
	return hash, err
}

func contains(t *core.Thread, self, key core.Value) (found bool, err error) {
	hash, ok := key.KnownHash()
	if !ok {
		if hash, err = hashToSeek(t, key); err != nil {
			return false, err
		}
	}
	s, item := core.As[Set](self), entryOf(key, hash)
	found, isSure := s.glance(item)
	if !isSure {
		_, found, err = s.find(t, item)
	}
	return found, err
}

func discardKey(t *core.Thread, self, key core.Value) (bool, error) {
	hash, err := hashToSeek(t, key)
	if err != nil {
		return false, err
	}
	return core.As[Set](self).discard(t, entryOf(key, hash))
}

func add(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.Done(core.As[Set](args[0]).Add(t, args[1]))
}

func discard(t *core.Thread, args []core.Value) (core.Value, error) {
	_, err := discardKey(t, args[0], args[1])
	return core.Done(err)
}

func remove(t *core.Thread, args []core.Value) (core.Value, error) {
	found, err := discardKey(t, args[0], args[1])
	if !found && err == nil {
		err = core.KeyError.New(args[1])
	}
	return core.Done(err)
}

func pop(_ *core.Thread, args []core.Value) (core.Value, error) {
	s := core.As[Set](args[0])
	if s.used == 0 {
		return core.Value{}, core.KeyError.Errorf("pop from an empty set")
	}
	return s.pop(), nil
}

func copySet(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[0].Type() == FrozenType {
		return args[0], nil
	}
	return result(core.As[Set](args[0]).copy(t))
}

func reduce(t *core.Thread, args []core.Value) (core.Value, error) {
	items := t.NewList(core.As[Set](args[0]).Items())
	state, err := t.GetState(args[0])
	if err != nil {
		return core.Value{}, err
	}
	return t.NewTuple(args[0].Type().Value(), t.NewTuple(items.Value()), state), nil
}

// The kinds of operation on a set and an iterable, and the slots and methods made of them.
type (
	combineFunc func(s *Set, t *core.Thread, iterable core.Value) (*Set, error)
	changeFunc  func(s *Set, t *core.Thread, iterable core.Value) error
	testFunc    func(s *Set, t *core.Thread, iterable core.Value) (bool, error)
)

func (combine combineFunc) operator(t *core.Thread, a, b core.Value) (core.Value, error) {
	if core.As[Set](a) == nil || core.As[Set](b) == nil {
		return core.NotImplemented, nil
	}
	return result(combine(core.As[Set](a), t, b))
}

// combineAll returns a method that combines the set with its first argument,
// and changes the result by each of the others.
//
//go:noinline
func combineAll(combine combineFunc, change changeFunc) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		s := core.As[Set](args[0])
		if len(args) == 1 {
			return result(s.copy(t))
		}
		s, err := combine(s, t, args[1])
		for i := 2; i < len(args) && err == nil; i++ {
			err = change(s, t, args[i])
		}
		return result(s, err)
	}
}

func (change changeFunc) operator(t *core.Thread, self, other core.Value) (core.Value, error) {
	if core.As[Set](other) == nil {
		return core.NotImplemented, nil
	}
	s := core.As[Set](self)
	return result(s, change(s, t, other))
}

func (change changeFunc) method(t *core.Thread, args []core.Value) (core.Value, error) {
	for _, other := range args[1:] {
		if err := change(core.As[Set](args[0]), t, other); err != nil {
			return core.Value{}, err
		}
	}
	return core.None, nil
}

func (test testFunc) method(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.BoolResult(test(core.As[Set](args[0]), t, args[1]))
}

func init() { core.BeforeFirstInterp(defineSet) }

func defineSet() {
	var (
		union, intersection   combineFunc = (*Set).union, (*Set).intersection
		difference, symmetric combineFunc = (*Set).difference, (*Set).symmetricDifference
		update, intersect     changeFunc  = (*Set).Update, (*Set).intersect
		subtract, toggle      changeFunc  = (*Set).Subtract, (*Set).Toggle
	)
	common := &core.Spec{
		Slots: core.Slots{
			Repr: repr, Compare: compare, Contains: contains, Iter: iterate, Walk: walk,
			Len: func(_ *core.Thread, self core.Value) (int, error) { return core.As[Set](self).Len(), nil },
			AppendItems: func(_ *core.Thread, self core.Value, items []core.Value) []core.Value {
				return core.As[Set](self).appendTo(items)
			},
			Binary: core.BinarySlots{
				core.Or: union.operator, core.And: intersection.operator,
				core.Sub: difference.operator, core.Xor: symmetric.operator,
			},
		},
		Methods: []core.Def{
			{Sig: "__reduce__(self)", Fn: reduce},
			{Sig: "__sizeof__(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				return core.SizeOf(args[0], core.As[Set](args[0]).tableSize())
			}},
			{Sig: "copy(self)", Fn: copySet, Doc: "Return a set with the same items."},
			{Sig: "union(self, *others)", Fn: combineAll(union, update), Doc: "Return the items that are in any of them."},
			{
				Sig: "intersection(self, *others)", Fn: combineAll(intersection, intersect),
				Doc: "Return the items that are in all of them.",
			},
			{
				Sig: "difference(self, *others)", Fn: combineAll(difference, subtract),
				Doc: "Return the items that are in none of the others.",
			},
			{
				Sig: "symmetric_difference(self, other, /)", Fn: combineAll(symmetric, toggle),
				Doc: "Return the items that are in just one of the two.",
			},
			{Sig: "isdisjoint(self, other, /)", Fn: testFunc((*Set).isDisjoint).method, Doc: "Report whether they share no item."},
			{Sig: "issubset(self, other, /)", Fn: testFunc((*Set).isSubset).method, Doc: "Report whether other has every item."},
			{
				Sig: "issuperset(self, other, /)", Fn: testFunc((*Set).isSuperset).method,
				Doc: "Report whether the set has every item of other.",
			},
		},
	}
	FrozenType.Define(common, &core.Spec{
		Doc:     "An immutable collection of distinct items, in no order.",
		Slots:   core.Slots{Hash: frozenHash},
		Methods: []core.Def{{Sig: "__new__(cls, iterable=(), /, **kwargs)", Fn: newFrozen}},
	})
	Type.Define(common, &core.Spec{
		Doc:     "A collection of distinct items, in no order.",
		Convert: func(t *core.Thread, iterable core.Value) (core.Value, error) { return result(From(t, Type, iterable)) },
		Slots: core.Slots{Hash: core.Unhashable, InPlace: core.BinarySlots{
			core.Or: update.operator, core.And: intersect.operator, core.Sub: subtract.operator, core.Xor: toggle.operator,
		}},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, iterable=(), /)", Fn: setInit},
			{Sig: "add(self, object, /)", Fn: add, Doc: "Add an item, unless the set has it."},
			{Sig: "clear(self)", Doc: "Remove every item.", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
				core.As[Set](args[0]).clear()
				return core.None, nil
			}},
			{Sig: "discard(self, object, /)", Fn: discard, Doc: "Remove an item, if the set has it."},
			{Sig: "pop(self)", Fn: pop, Doc: "Remove some item and return it."},
			{Sig: "remove(self, object, /)", Fn: remove, Doc: "Remove an item, or raise KeyError."},
			{Sig: "update(self, *others)", Fn: update.method, Doc: "Add the items of the others."},
			{Sig: "intersection_update(self, *others)", Fn: intersect.method, Doc: "Keep only what all the others have."},
			{Sig: "difference_update(self, *others)", Fn: subtract.method, Doc: "Remove the items of the others."},
			{
				Sig: "symmetric_difference_update(self, other, /)", Fn: toggle.method,
				Doc: "Keep the items that are in just one of the two.",
			},
		},
	})
}
