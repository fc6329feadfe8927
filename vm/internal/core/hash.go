package core

import (
	"math"

	"github.com/pyc/pyc/internal/num"
)

// Hash returns hash(v).
func (t *Thread) Hash(v Value) (int64, error) {
	switch {
	case v.IsSmallInt():
		return num.HashInt(v.Int64()), nil
	case v.IsStr():
		return cast[Str](v.p).Hash(), nil
	case v.p.shape == &TupleType.root:
		return cast[Tuple](v.p).Hash(t)
	case v.p.shape == &BytesType.root:
		return cast[Bytes](v.p).Hash(), nil
	case v.IsFloat() && !math.IsNaN(v.Float()):
		return num.HashFloat(v.Float()), nil
	}
	typ := v.Type()
	if typ.class != nil && typ.class.keepsHash && (typ.layout == ObjectType.layout || v.has(isTuple)) {
		return typ.Hash(t, v) // which goes no deeper without a guard of its own
	}
	if err := t.Enter(""); err != nil {
		return 0, err
	}
	hash, err := typ.Hash(t, v)
	t.Leave()
	return hash, err
}

// Hash returns the tuple's hash. One that took some work is kept, unless
// a class's __hash__ had a part in it, which may answer otherwise the next time.
func (tuple *Tuple) Hash(t *Thread) (int64, error) {
	if hash := tuple.hash.Load(); hash != 0 {
		return hash, nil
	}
	const mostRehashed = 8 // items, which take about as long as an atomic store
	sum, isCostly, calls := num.TupleHashSeed, len(tuple.Items) > mostRehashed, t.hashMethodCalls
	for _, item := range tuple.Items {
		hash, ok := item.KnownHash()
		switch {
		case ok:
		case item.IsSmallInt():
			hash = num.HashInt(item.Int64())
		case item.IsFloat() && !math.IsNaN(item.Float()):
			hash, isCostly = num.HashFloat(item.Float()), true
		case isImmediate(item.p) || item.IsNone() || item.IsStr() || item.p.shape == &BytesType.root:
			hash, _ = t.Hash(item) // which can neither fail nor go deeper
		default:
			err := t.Enter("")
			if err != nil {
				return 0, err
			}
			hash, err = t.Hash(item)
			if t.Leave(); err != nil {
				return 0, err
			}
			isCostly = true
		}
		sum = sum.Add(hash)
	}
	hash := sum.Sum(len(tuple.Items))
	if isCostly && calls == t.hashMethodCalls {
		tuple.hash.Store(hash)
	}
	return hash, nil
}

// HashItems returns the hash of a tuple of items.
func (t *Thread) HashItems(items []Value) (int64, error) { return (&Tuple{Items: items}).Hash(t) }
