package code

import (
	"hash/fnv"

	"github.com/pyc/pyc/internal/num"
)

// IterationOrder returns the items of s in the order in which CPython iterates
// a set built by inserting them one by one. That is exact for items whose
// hashes are fixed, such as numbers and tuples of them. CPython hashes strings
// anew in each process; with those, the order here is one that never varies.
func (s FrozenSet) IterationOrder() FrozenSet {
	table := make(setTable, num.MinSetSize)
	for i, item := range s {
		table.insert(setEntry{hashOf(item), item})
		if used := i + 1; num.SetIsFull(used, len(table)) {
			table = table.grown(used)
		}
	}
	ordered := make(FrozenSet, 0, len(s))
	for _, entry := range table {
		if entry.item != nil {
			ordered = append(ordered, entry.item)
		}
	}
	return ordered
}

type setEntry struct {
	hash int64
	item Const
}

type setTable []setEntry

func (t setTable) insert(entry setEntry) {
	for probe := num.ProbeSet(entry.hash, len(t)); ; probe = probe.Next() {
		for i, end := probe.Run(); i < end; i++ {
			if t[i].item == nil {
				t[i] = entry
				return
			}
		}
	}
}

func (t setTable) grown(used int) setTable {
	grown := make(setTable, num.GrownSetSize(used))
	for _, entry := range t {
		if entry.item != nil {
			grown.insert(entry)
		}
	}
	return grown
}

// noneHash is hash(None) in the versions where that is fixed.
const noneHash = 0xfca86420

func hashOf(c Const) int64 {
	switch c := c.(type) {
	case NoneType:
		return noneHash
	case Bool:
		if c {
			return 1
		}
		return 0
	case Int:
		return num.HashInt(int64(c))
	case BigInt:
		return num.HashBig(c.Int)
	case Float:
		return num.HashFloat(float64(c))
	case Complex:
		return num.HashComplex(complex128(c))
	case Str:
		return hashText(string(c))
	case Bytes:
		return hashText(string(c))
	case Tuple:
		hash := num.TupleHashSeed
		for _, item := range c {
			hash = hash.Add(hashOf(item))
		}
		return hash.Sum(len(c))
	default:
		return 0
	}
}

func hashText(text string) int64 {
	if text == "" {
		return 0
	}
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return int64(hash.Sum64())
}
