package random

import (
	"encoding/binary"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

type generator struct {
	core.Object
	twister
}

var generatorType = core.Plan("_random.Random", core.Struct[generator], &core.ObjectType, core.BaseType)

// Native defines the _random module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{Name: "_random", Setup: setup.Do, Types: []*core.Type{generatorType}}
}

func seed(t *core.Thread, args []core.Value) (core.Value, error) {
	var key []uint32
	switch n, isInt := args[1].AsInt(); {
	case args[1].IsNone():
		for range 16 {
			key = append(key, rand.Uint32()) // which the system has seeded
		}
	case isInt:
		key = keyOf(n.BigInt())
	default:
		hash, err := t.Hash(args[1])
		if err != nil {
			return core.Value{}, err
		}
		key = keyOf(new(big.Int).SetUint64(uint64(hash)))
	}
	core.As[generator](args[0]).seed(key)
	return core.None, nil
}

// keyOf splits the magnitude of n into words, lowest first.
func keyOf(n *big.Int) (key []uint32) {
	for word := range slices.Chunk(n.FillBytes(make([]byte, 4*max((n.BitLen()+31)/32, 1))), 4) {
		key = append(key, binary.BigEndian.Uint32(word))
	}
	slices.Reverse(key)
	return key
}

// bits returns an int of count random bits. The first word drawn is the lowest.
func (m *twister) bits(t *core.Thread, count int) (core.Value, error) {
	switch {
	case count < 0:
		return core.Value{}, core.ValueError.Errorf("number of bits must be non-negative")
	case count == 0:
		return core.Int(0), nil
	case count <= 32:
		return core.Int64(int64(m.next() >> (32 - count))), nil
	case count <= 64:
		return t.NewUint(uint64(m.next()) | uint64(m.next()>>(64-count))<<32), nil
	}
	if err := numbers.ReserveBits(t, count, 2); err != nil {
		return core.Value{}, err
	}
	data := make([]byte, (count+31)/32*4)
	for end := len(data); end > 0; end, count = end-4, count-32 {
		binary.BigEndian.PutUint32(data[end-4:], m.next()>>max(32-count, 0))
	}
	return t.NewInt(new(big.Int).SetBytes(data)), nil
}

func getRandBits(t *core.Thread, args []core.Value) (core.Value, error) {
	count, err := t.ToInt(args[1])
	if err != nil {
		return core.Value{}, err
	}
	return core.As[generator](args[0]).bits(t, count)
}

func nextFloat(_ *core.Thread, args []core.Value) (core.Value, error) {
	return core.Float(core.As[generator](args[0]).float()), nil
}

func getState(t *core.Thread, args []core.Value) (core.Value, error) {
	g, state := core.As[generator](args[0]), t.MakeTuple(stateSize+1)
	for i, word := range g.words {
		state.Items[i] = core.Int64(int64(word))
	}
	state.Items[stateSize] = core.Int(g.used)
	return state.Value(), nil
}

func setState(_ *core.Thread, args []core.Value) (core.Value, error) {
	tuple := args[1].Tuple()
	switch {
	case tuple == nil:
		return core.Value{}, core.TypeError.Errorf("state vector must be a tuple")
	case len(tuple.Items) != stateSize+1:
		return core.Value{}, core.ValueError.Errorf("state vector is the wrong size")
	}
	var state twister
	for i, item := range tuple.Items {
		switch n, ok := item.AsInt(); {
		case !ok:
			return core.Value{}, core.TypeError.Errorf("an integer is required")
		case i == stateSize && (!n.IsSmallInt() || uint(n.Int()) > stateSize):
			return core.Value{}, core.ValueError.Errorf("invalid state")
		case i == stateSize:
			state.used = n.Int()
		case numbers.Sign(n) < 0:
			return core.Value{}, core.OverflowError.Errorf("can't convert negative value to unsigned int")
		case numbers.BitLen(n) > 64:
			return core.Value{}, core.OverflowError.Errorf("Python int too large to convert to C unsigned long")
		default:
			state.words[i] = uint32(n.BigInt().Uint64())
		}
	}
	core.As[generator](args[0]).twister = state
	return core.None, nil
}

func defineGenerator() {
	generatorType.Define(&core.Spec{
		Doc: "A Mersenne Twister with its own state.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "__init__(self, seed=None, /)", Fn: seed},
			{Sig: "seed(self, n=None, /)", Fn: seed, Doc: "Start again from an int, from a hash, or for None at random."},
			{Sig: "random(self)", Fn: nextFloat, Doc: "Return a float from 0 up to 1."},
			{Sig: "getrandbits(self, k, /)", Fn: getRandBits, Doc: "Return an int of k random bits."},
			{Sig: "getstate(self)", Fn: getState, Doc: "Return the state, as a tuple."},
			{Sig: "setstate(self, state, /)", Fn: setState, Doc: "Restore a state."},
		},
	})
}

// bytes returns what bits gives for 8n, with the lowest byte first.
func (m *twister) bytes(t *core.Thread, n int) (core.Value, error) {
	if err := t.Reserve(n, 1); err != nil {
		return core.Value{}, err
	}
	result, data := t.MakeBytes(n)
	for ; len(data) >= 4; data = data[4:] {
		binary.LittleEndian.PutUint32(data, m.next())
	}
	if len(data) > 0 {
		copy(data, binary.LittleEndian.AppendUint32(nil, m.next()>>(32-8*len(data))))
	}
	return result, nil
}
