// Package itertools is the itertools module.
package itertools

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

var setup = core.Once{Func: func() {
	defineCombine()
	defineEndless()
	defineGroupby()
	defineJoin()
	defineSelect()
	defineTee()
}}

// Module defines the itertools module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "itertools",
		Setup: setup.Do,
		Doc:   "Iterators that count, repeat, select, join and combine.",
		Funcs: []core.Def{
			{Sig: "tee(iterable, n: int = 2, /)", Fn: tee, Doc: "Return n iterators that each give the items of iterable."},
		},
		Types: []*core.Type{
			accumulateType, batchedType, chainType, combinationsType, combinationsWithReplacementType, compressType,
			countType, cycleType, dropWhileType, filterFalseType, groupByType, grouperType, isliceType, pairwiseType,
			permutationsType, productType, repeatType, starMapType, takeWhileType, teeType, zipLongestType,
		},
	}
}

// A tool describes one type of iterator, whose struct is T.
type tool[T any] struct {
	doc string
	// parameters are those of the constructor. If they end in "/", keywords are
	// left to the __init__ of a subclass.
	parameters string
	start      func(s *core.Script, self *T, args []core.Value)
	next       core.UnaryFunc
	// nextPair stands in for next in a type that may give pairs.
	nextPair func(t *core.Thread, self core.Value) (first, second core.Value, err error)
	foresee  func(self core.Value) int
	// reduce returns the arguments of a constructor call, and what restore gets
	// afterwards unless that is absent. Either is nil if the type needs none.
	reduce  func(s *core.Script, self *T) (args []core.Value, state core.Value)
	restore func(s *core.Script, self *T, state core.Value)
}

func (k tool[T]) define(typ *core.Type) {
	spec := &core.Spec{Doc: k.doc, Slots: core.Slots{Iter: core.SelfIter, Next: k.next, Foresee: k.foresee}}
	if k.nextPair != nil {
		spec.Slots = core.PairIterator(k.nextPair)
	}
	sig, positional := "__new__(cls, "+k.parameters+")", strings.HasSuffix(k.parameters, "/")
	if positional {
		sig = "__new__(cls, " + k.parameters + ", **kwargs)"
	}
	spec.Methods = append(spec.Methods, core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		cls := args[0].AsType()
		if positional {
			if err := typ.RefuseKeywords(cls, args[len(args)-1]); err != nil {
				return core.Value{}, err
			}
		}
		s, self := t.BorrowScript(), core.New[core.Object](t, cls).Value()
		k.start(s, core.As[T](self), args[1:])
		return s.Return(self)
	}})
	if k.reduce != nil {
		spec.Methods = append(spec.Methods, pickling("__reduce__(self)", func(s *core.Script, args []core.Value) core.Value {
			arguments, state := k.reduce(s, core.As[T](args[0]))
			if state.Absent() {
				return s.T.NewTuple(args[0].Type().Value(), s.T.NewTuple(arguments...))
			}
			return s.T.NewTuple(args[0].Type().Value(), s.T.NewTuple(arguments...), state)
		}))
	}
	if k.restore != nil {
		spec.Methods = append(spec.Methods, pickling("__setstate__(self, state, /)", func(s *core.Script, args []core.Value) core.Value {
			k.restore(s, core.As[T](args[0]), args[1])
			return core.None
		}))
	}
	typ.Define(spec)
}

// pickling defines a method that Python 3.13 warns of.
func pickling(sig string, body func(s *core.Script, args []core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		if err := t.Warn(core.DeprecationWarning,
			"Pickle, copy, and deepcopy support will be removed from itertools in Python 3.14."); err != nil {
			return core.Value{}, err
		}
		return core.Scripted(body)(t, args)
	}}
}

func iterOf(s *core.Script, iterable core.Value) core.Value {
	if s.Err != nil {
		return core.None
	}
	return s.Check(s.T.Iter(iterable))
}

// stateItems returns the items of a state, which must be a tuple of least to most of them.
func stateItems(s *core.Script, state core.Value, least, most int) []core.Value {
	items := make([]core.Value, most)
	switch tuple := state.Tuple(); {
	case tuple == nil:
		s.Raise(core.TypeError, "state is not a tuple")
	case len(tuple.Items) < least || len(tuple.Items) > most:
		s.Raise(core.TypeError, "state has the wrong length")
	default:
		copy(items, tuple.Items)
	}
	return items
}

func values(items ...core.Value) []core.Value { return items }

// noState is the state of an iterator that its constructor restores in full.
var noState core.Value
