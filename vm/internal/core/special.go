package core

// Slots and special methods stand for each other. A built-in type's slots are
// wrapped as methods, and a class's special methods are called from its slots.

import (
	"slices"
	"strings"
	"sync"
)

// A special ties one slot to the methods that stand for it.
type special struct {
	slot    int // an index into Slots.funcs
	names   []*Str
	methods []specialMethod
}

// A specialMethod has its signature, and what it does given the slots of the type that has it.
type specialMethod struct {
	sig string
	run func(t *Thread, s *Slots, args []Value) (Value, error)
}

type specialTable struct {
	all                  []*special
	byName               map[string][]*special
	operators, reflected [NumBinaryOps]*Str
	// overrides are the slots of a class that defines every special method.
	overrides Slots
}

var specials struct {
	once sync.Once
	specialTable
}

func specialMethods() *specialTable {
	specials.once.Do(buildSpecials)
	return &specials.specialTable
}

var buildSpecials func()

func init() {
	buildSpecials = func() {
		specials.byName = map[string][]*special{}
		specials.addBasics()
		specials.addAttributes()
		specials.addContainers()
		specials.addNumbers()
	}
}

// tie adds a slot of table.overrides.
func tie[F any](table *specialTable, slot *F, override F, methods ...specialMethod) {
	*slot = override
	s := &special{slot: int(address(slot)-address(&table.overrides)) / sizeOf[F](), methods: methods}
	for _, method := range methods {
		name, _, _ := strings.Cut(method.sig, "(")
		s.names = append(s.names, Intern(name))
		table.byName[name] = append(table.byName[name], s)
	}
	table.all = append(table.all, s)
}

// callSpecial calls a special method that the type of self is expected to have.
func (t *Thread) callSpecial(self Value, name *Str, args ...Value) (Value, error) {
	found := self.Type().Lookup(name)
	if found.Absent() {
		return Value{}, AttributeError.New(name.Value())
	}
	return t.CallFound(found, self, args...)
}

// tryOperator is callSpecial with NotImplemented for a method that is missing.
func (t *Thread) tryOperator(self Value, name *Str, args ...Value) (Value, error) {
	found := self.Type().Lookup(name)
	if found.Absent() {
		return NotImplemented, nil
	}
	return t.CallFound(found, self, args...)
}

// setOrDelete calls the second method, without the value, if that is absent.
func (t *Thread) setOrDelete(self Value, set, del *Str, key, value Value) (err error) {
	if value.Absent() {
		_, err = t.callSpecial(self, del, key)
	} else {
		_, err = t.callSpecial(self, set, key, value)
	}
	return err
}

func (table *specialTable) tieUnary(name string, slot func(*Slots) *UnaryFunc) {
	str := Intern(name)
	tie(table, slot(&table.overrides), func(t *Thread, self Value) (Value, error) { return t.callSpecial(self, str) },
		specialMethod{name + "(self, /)", func(t *Thread, s *Slots, args []Value) (Value, error) { return (*slot(s))(t, args[0]) }})
}

func (table *specialTable) addBasics() {
	o := &table.overrides
	table.tieUnary("__repr__", func(s *Slots) *UnaryFunc { return &s.Repr })
	table.tieUnary("__str__", func(s *Slots) *UnaryFunc { return &s.Str })
	tie(table, &o.Hash, callHash, specialMethod{"__hash__(self, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
		hash, err := s.Hash(t, args[0])
		return Int64(hash), err
	}})
	var comparisons []specialMethod
	var names []*Str
	for op, name := range []string{"__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__"} {
		names = append(names, Intern(name))
		comparisons = append(comparisons, specialMethod{name + "(self, value, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
			return s.Compare(t, args[0], args[1], CompareOp(op))
		}})
	}
	tie(table, &o.Compare, func(t *Thread, self, other Value, op CompareOp) (Value, error) {
		return t.tryOperator(self, names[op], other)
	}, comparisons...)
	tie(table, &o.Bool, callBool, specialMethod{"__bool__(self, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
		truth, err := s.Bool(t, args[0])
		return Bool(truth), err
	}})
	tie(table, &o.Call, func(t *Thread, self Value, args []Value, names []*Str) (Value, error) {
		return t.callFoundNamed(self.Type().Lookup(nameCall).Or(None), self, args, names)
	}, specialMethod{sig: "__call__(self, /, *args, **kwargs)"})
	tie(table, &o.Finalize, func(t *Thread, self Value) error {
		_, err := t.tryOperator(self, nameDel)
		return err
	}, specialMethod{"__del__(self, /)", func(t *Thread, s *Slots, args []Value) (Value, error) { return None, s.Finalize(t, args[0]) }})
	tie(table, &o.Buffer, callBuffer, specialMethod{"__buffer__(self, flags: int, /)", func(t *Thread, _ *Slots, args []Value) (Value, error) {
		view, err := t.ImportAttr("builtins", "memoryview")
		if err != nil {
			return Value{}, err
		}
		return t.Call(view, args[0])
	}})
}

func callHash(t *Thread, self Value) (int64, error) {
	method := self.Type().Lookup(nameHash)
	if !method.Given() {
		return Unhashable(t, self)
	}
	t.hashMethodCalls++
	result, err := t.CallFound(method, self)
	if err != nil {
		return 0, err
	}
	n, ok := result.AsInt()
	switch {
	case !ok:
		return 0, TypeError.Errorf("__hash__ method should return an integer")
	case n.IsSmallInt() && n.Int() != -1:
		return n.Int64(), nil
	}
	return t.Hash(n)
}

func callBool(t *Thread, self Value) (bool, error) {
	if self.Type().Lookup(nameBool).IsNone() {
		return false, TypeError.Errorf("'%s' cannot be interpreted as a boolean", self.TypeName())
	}
	result, err := t.callSpecial(self, nameBool)
	if err == nil && !result.IsBool() {
		err = TypeError.Errorf("__bool__ should return bool, returned %s", result.TypeName())
	}
	return result.Bool(), err
}

func callBuffer(t *Thread, self Value) (data []byte, writable bool, err error) {
	const fullReadOnly = 0x11c
	view, err := t.callSpecial(self, Intern("__buffer__"), Int(fullReadOnly))
	if err != nil {
		return nil, false, err
	}
	if typ := view.Type(); typ.builtin == nil || typ.Name != "memoryview" {
		return nil, false, TypeError.Errorf("__buffer__ returned non-memoryview object")
	}
	return view.Type().Buffer(t, view)
}

func (table *specialTable) addAttributes() {
	o := &table.overrides
	getAttribute, setAttr, delAttr := Intern("__getattribute__"), Intern("__setattr__"), Intern("__delattr__")
	tie(table, &o.GetAttr, func(t *Thread, self Value, name *Str) (Value, error) {
		return t.callSpecial(self, getAttribute, name.Value())
	}, specialMethod{"__getattribute__(self, name, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
		name, err := AttrName(args[1])
		if err != nil {
			return Value{}, err
		}
		return s.GetAttr(t, args[0], name)
	}})
	store := func(t *Thread, s *Slots, args []Value) (Value, error) {
		name, err := AttrName(args[1])
		if err != nil {
			return Value{}, err
		}
		return None, s.SetAttr(t, args[0], name, argument(args, 2))
	}
	tie(table, &o.SetAttr, func(t *Thread, self Value, name *Str, value Value) error {
		return t.setOrDelete(self, setAttr, delAttr, name.Value(), value)
	}, specialMethod{"__setattr__(self, name, value, /)", store}, specialMethod{"__delattr__(self, name, /)", store})

	get, set, del := Intern("__get__"), Intern("__set__"), Intern("__delete__")
	tie(table, &o.Get, func(t *Thread, self, instance, owner Value) (Value, error) {
		return t.Call(self.Type().Lookup(get).Or(None), self, instance.Or(None), owner.Or(None))
	}, specialMethod{"__get__(self, instance, owner=None, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
		if args[1].IsNone() && args[2].IsNone() {
			return Value{}, TypeError.Errorf("__get__(None, None) is invalid")
		}
		return s.Get(t, args[0], absentIfNone(args[1]), absentIfNone(args[2]))
	}})
	assign := func(t *Thread, s *Slots, args []Value) (Value, error) {
		return None, s.Set(t, args[0], args[1], argument(args, 2))
	}
	tie(table, &o.Set, func(t *Thread, self, instance, value Value) error {
		return t.setOrDelete(self, set, del, instance, value)
	}, specialMethod{"__set__(self, instance, value, /)", assign}, specialMethod{"__delete__(self, instance, /)", assign})
}

// argument returns args[i], or an absent value if there are not so many.
func argument(args []Value, i int) Value {
	if i < len(args) {
		return args[i]
	}
	return Value{}
}

func absentIfNone(v Value) Value {
	if v.IsNone() {
		return Value{}
	}
	return v
}

func (table *specialTable) addContainers() {
	o := &table.overrides
	tie(table, &o.Len, callLen, specialMethod{"__len__(self, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
		n, err := s.Len(t, args[0])
		return Int(n), err
	}})
	tie(table, &o.GetItem, func(t *Thread, self, key Value) (Value, error) { return t.callSpecial(self, nameGetItem, key) },
		specialMethod{"__getitem__(self, key, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
			return s.GetItem(t, args[0], args[1])
		}})
	delItem, contains, next := Intern("__delitem__"), Intern("__contains__"), Intern("__next__")
	assign := func(t *Thread, s *Slots, args []Value) (Value, error) {
		return None, s.SetItem(t, args[0], args[1], argument(args, 2))
	}
	tie(table, &o.SetItem, func(t *Thread, self, key, value Value) error {
		if typ := self.Type(); value.p != nil && typ.class != nil && typ.class.keepsSetItem { // as a Counter does
			return typ.builtinBase().SetItem(t, self, key, value)
		}
		return t.setOrDelete(self, nameSetItem, delItem, key, value)
	}, specialMethod{"__setitem__(self, key, value, /)", assign}, specialMethod{"__delitem__(self, key, /)", assign})
	tie(table, &o.Contains, func(t *Thread, self, item Value) (bool, error) {
		if self.Type().Lookup(contains).IsNone() {
			return false, TypeError.Errorf("'%s' object is not a container", self.TypeName())
		}
		result, err := t.callSpecial(self, contains, item)
		if err != nil {
			return false, err
		}
		return t.Truth(result)
	}, specialMethod{"__contains__(self, key, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
		found, err := s.Contains(t, args[0], args[1])
		return Bool(found), err
	}})
	table.tieUnary("__iter__", func(s *Slots) *UnaryFunc { return &s.Iter })
	o.Iter = func(t *Thread, self Value) (Value, error) {
		if self.Type().Lookup(nameIter).IsNone() {
			return Value{}, notIterable(self)
		}
		return t.callSpecial(self, nameIter)
	}
	tie(table, &o.Next, func(t *Thread, self Value) (Value, error) { return t.callSpecial(self, next) },
		specialMethod{"__next__(self, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
			item, err := s.Next(t, args[0])
			if item.Absent() && err == nil {
				err = StopIteration.New()
			}
			return item, err
		}})
	table.tieUnary("__await__", func(s *Slots) *UnaryFunc { return &s.Await })
	table.tieUnary("__aiter__", func(s *Slots) *UnaryFunc { return &s.AIter })
	table.tieUnary("__anext__", func(s *Slots) *UnaryFunc { return &s.ANext })
}

func callLen(t *Thread, self Value) (int, error) {
	result, err := t.callSpecial(self, nameLen)
	if err == nil {
		result, err = t.Index(result)
	}
	switch {
	case err != nil:
		return 0, err
	case result.IsSmallInt() && result.Int() >= 0:
		return result.Int(), nil
	case result.BigInt().Sign() < 0:
		return 0, ValueError.Errorf("__len__() should return >= 0")
	}
	return t.ToIndex(result, OverflowError)
}

func (table *specialTable) addNumbers() {
	o := &table.overrides
	table.tieUnary("__neg__", func(s *Slots) *UnaryFunc { return &s.Neg })
	table.tieUnary("__pos__", func(s *Slots) *UnaryFunc { return &s.Pos })
	table.tieUnary("__abs__", func(s *Slots) *UnaryFunc { return &s.Abs })
	table.tieUnary("__invert__", func(s *Slots) *UnaryFunc { return &s.Invert })
	table.tieUnary("__index__", func(s *Slots) *UnaryFunc { return &s.Index })
	table.tieUnary("__int__", func(s *Slots) *UnaryFunc { return &s.Int })
	table.tieUnary("__float__", func(s *Slots) *UnaryFunc { return &s.Float })
	for op := range NumBinaryOps {
		table.addOperator(op)
	}
	pow := Intern("__pow__")
	tie(table, &o.PowMod, func(t *Thread, a, b, modulus Value) (Value, error) { return t.tryOperator(a, pow, b, modulus) },
		specialMethod{sig: "__pow__()"})

	// A class's __add__ and __mul__ go to the slots for numbers, so these are only wrapped.
	concat := func(name string, slot func(*Slots) *BinaryFunc) {
		tie(table, slot(o), nil, specialMethod{name + "(self, value, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
			return (*slot(s))(t, args[0], args[1])
		}})
	}
	concat("__add__", func(s *Slots) *BinaryFunc { return &s.Concat })
	concat("__iadd__", func(s *Slots) *BinaryFunc { return &s.InPlaceConcat })
	repeat := func(t *Thread, s *Slots, args []Value) (Value, error) { return t.repeatBy(s.Repeat, args[0], args[1]) }
	tie(table, &o.Repeat, func(t *Thread, self Value, count int) (Value, error) {
		if inherited := self.Type().builtinBase().Repeat; inherited != nil {
			return inherited(t, self, count)
		}
		return NotImplemented, nil
	}, specialMethod{"__mul__(self, value, /)", repeat}, specialMethod{"__rmul__(self, value, /)", repeat})
	tie(table, &o.InPlaceRepeat, nil, specialMethod{"__imul__(self, value, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
		return t.repeatBy(s.InPlaceRepeat, args[0], args[1])
	}})
}

func (t *Thread) repeatBy(repeat func(*Thread, Value, int) (Value, error), self, times Value) (Value, error) {
	count, err := t.ToIndex(times, OverflowError)
	if err != nil {
		return Value{}, err
	}
	return repeat(t, self, count)
}

func (table *specialTable) addOperator(op BinaryOp) {
	o, method, params := &table.overrides, binaryOps[op].method, "(self, value, /)"
	left, right, inPlace := Intern("__"+method+"__"), Intern("__r"+method+"__"), Intern("__i"+method+"__")
	if op == Pow {
		params = "(self, value, mod=None, /)"
	}
	apply := func(t *Thread, s *Slots, a, b, modulus Value) (Value, error) {
		if modulus.Given() && s.PowMod != nil {
			return s.PowMod(t, a, b, modulus)
		}
		return s.Binary[op](t, a, b)
	}
	table.operators[op], table.reflected[op] = left, right
	tie(table, &o.Binary[op], func(t *Thread, a, b Value) (Value, error) { return t.tryOperator(a, left, b) },
		specialMethod{left.s + params, func(t *Thread, s *Slots, args []Value) (Value, error) {
			return apply(t, s, args[0], args[1], argument(args, 2))
		}})
	tie(table, &o.reflected[op], func(t *Thread, a, b Value) (Value, error) { return t.tryOperator(b, right, a) },
		specialMethod{right.s + params, func(t *Thread, s *Slots, args []Value) (Value, error) {
			return apply(t, s, args[1], args[0], argument(args, 2))
		}})
	if op != DivMod {
		tie(table, &o.InPlace[op], func(t *Thread, a, b Value) (Value, error) { return t.tryOperator(a, inPlace, b) },
			specialMethod{inPlace.s + "(self, value, /)", func(t *Thread, s *Slots, args []Value) (Value, error) {
				return s.InPlace[op](t, args[0], args[1])
			}})
	}
}

// addSlotWrappers adds to a built-in type's dict the methods for the slots that a spec sets.
func (typ *Type) addSlotWrappers(dict *Dict, own *Slots) {
	unhashable := Slots{Hash: Unhashable}
	for _, s := range specialMethods().all {
		slot := own.funcs()[s.slot]
		if slot == nil {
			continue
		}
		for i, method := range s.methods {
			switch {
			case slot == unhashable.funcs()[s.slot]:
				dict.SetStr(s.names[i], None)
			case s.names[i] == nameCall:
				wrapper := typ.newWrapper(Def{Sig: method.sig})
				wrapper.raw = typ.Call
				dict.SetStr(nameCall, wrapper.Value())
			case method.run != nil:
				dict.SetStr(s.names[i], typ.newWrapper(Def{Sig: method.sig, Fn: func(t *Thread, args []Value) (Value, error) {
					return method.run(t, &typ.Slots, args)
				}}).Value())
			}
		}
	}
}

func (typ *Type) newWrapper(def Def) *Builtin {
	wrapper := &Builtin{Object: WrapperDescriptorType.Header(), native: newNative(&def, typ)}
	wrapper.isWrapper = true
	return wrapper
}

// updateSlot sets a class's slot from the methods that it has now. If they all
// come from one built-in type, that type's slot does their work directly.
func (typ *Type) updateSlot(s *special) {
	from := &Slots{}
	if i := slices.IndexFunc(s.names, func(name *Str) bool { return !typ.Lookup(name).Absent() }); i >= 0 {
		from = &specials.overrides
		if b := As[Builtin](typ.Lookup(s.names[i])); b != nil && b.owner != nil && typ.IsSubtype(b.owner) &&
			!slices.ContainsFunc(s.names, func(name *Str) bool { return !typ.Inherits(b.owner, name) }) {
			from = &b.owner.Slots
		}
	}
	typ.funcs()[s.slot] = from.funcs()[s.slot]
}
