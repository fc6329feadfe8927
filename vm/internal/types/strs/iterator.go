package strs

import (
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

type iterator struct {
	core.Object
	sequence core.Value // absent once the end was reached
	index    int
	rest     string // what follows index if some characters are wide, and otherwise all of it
	array    *core.ByteArray
}

var (
	asciiIteratorType = core.Declare[iterator]("str_ascii_iterator", core.ObjectType, 0)
	iteratorTypes     = [...]*core.Type{
		strKind:       core.Declare[iterator]("str_iterator", core.ObjectType, 0),
		bytesKind:     core.Declare[iterator]("bytes_iterator", core.ObjectType, 0),
		byteArrayKind: core.Declare[iterator]("bytearray_iterator", core.ObjectType, 0),
	}
)

func seqIter(t *core.Thread, self core.Value) (core.Value, error) {
	q := view(self)
	typ := iteratorTypes[q.kind]
	if q.kind == strKind && q.isNarrow() {
		typ = asciiIteratorType
	}
	it := core.New[iterator](t, typ)
	if it.sequence, it.rest = self, q.s; q.kind == byteArrayKind {
		it.array = core.As[core.ByteArray](self)
	}
	return it.Value(), nil
}

func nextASCII(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[iterator](self)
	if i := it.index; uint(i) < uint(len(it.rest)) {
		it.index++
		return t.Chr(rune(it.rest[i] & 0x7F)), nil
	}
	*it = iterator{Object: it.Object}
	return core.Value{}, nil
}

func nextChar(t *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[iterator](self)
	if it.rest == "" {
		it.sequence = core.Value{}
		return core.Value{}, nil
	}
	r, size := rune(it.rest[0]), 1
	if r >= utf8.RuneSelf {
		r, size = text.DecodeRune(it.rest)
	}
	it.index, it.rest = it.index+1, it.rest[size:]
	return t.Chr(r), nil
}

func nextByte(_ *core.Thread, self core.Value) (core.Value, error) {
	it := core.As[iterator](self)
	if it.array != nil {
		it.rest = core.ViewString(it.array.Data)
	}
	if it.index >= len(it.rest) {
		*it = iterator{Object: it.Object}
		return core.Value{}, nil
	}
	it.index++
	return core.Int(int(it.rest[it.index-1])), nil
}

func iteratorLengthHint(_ *core.Thread, args []core.Value) (core.Value, error) {
	it := core.As[iterator](args[0])
	if it.sequence.Absent() {
		return core.Int(0), nil
	}
	return core.Int(max(view(it.sequence).length-it.index, 0)), nil
}

func iteratorReduce(t *core.Thread, args []core.Value) (core.Value, error) {
	iter, err := t.ImportAttr("builtins", "iter")
	it := core.As[iterator](args[0])
	switch typ := it.Type(); {
	case err != nil:
		return core.Value{}, err
	case !it.sequence.Absent():
		return t.NewTuple(iter, t.NewTuple(it.sequence), core.Int(it.index)), nil
	case typ == asciiIteratorType || typ == iteratorTypes[strKind]:
		return t.NewTuple(iter, t.NewTuple(core.EmptyStr)), nil
	}
	return t.NewTuple(iter, t.NewTuple(t.NewTuple())), nil
}

func iteratorSetState(_ *core.Thread, args []core.Value) (core.Value, error) {
	if it := core.As[iterator](args[0]); !it.sequence.Absent() {
		q := view(it.sequence)
		it.index = min(max(args[1].Int(), 0), q.length)
		if it.Type() == iteratorTypes[strKind] {
			it.rest = q.s[q.offset(it.index):]
		}
	}
	return core.None, nil
}

func init() { core.BeforeFirstInterp(defineIterator) }

func defineIterator() {
	methods := []core.Def{
		{Sig: "__length_hint__(self)", Fn: iteratorLengthHint},
		{Sig: "__reduce__(self)", Fn: iteratorReduce},
		{Sig: "__setstate__(self, index: int, /)", Fn: iteratorSetState},
	}
	overText := &core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextChar}, Methods: methods}
	overBytes := &core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextByte}, Methods: methods}
	asciiIteratorType.Define(&core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextASCII}, Methods: methods})
	iteratorTypes[strKind].Define(overText)
	iteratorTypes[bytesKind].Define(overBytes)
	iteratorTypes[byteArrayKind].Define(overBytes)
}
