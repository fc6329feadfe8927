package code

import "math/big"

// A Const is a value that a code object can hold: [NoneType], [EllipsisType],
// [Bool], [Int], [BigInt], [Float], [Complex], [Str], [Bytes], [Tuple],
// [FrozenSet], [Slice] or *[Code]. Constants are immutable and have no
// identity: the marshal writer decides which ones a file shares.
type Const interface{ isConst() }

type (
	// NoneType is the type of [None].
	NoneType struct{}
	// EllipsisType is the type of [Ellipsis].
	EllipsisType struct{}
	// Bool is True or False.
	Bool bool
	// Int is an integer that fits in 64 bits.
	Int int64
	// BigInt is an integer that does not fit in an [Int].
	BigInt struct{ *big.Int }
	// Float is a float.
	Float float64
	// Complex is a complex number.
	Complex complex128
	// Str is a string in UTF-8, extended as Python's "surrogatepass" extends
	// it: each surrogate code point takes three bytes, and two never merge.
	Str string
	// Bytes is a bytes object.
	Bytes string
	// Tuple is a tuple.
	Tuple []Const
	// FrozenSet is a frozenset. Its items are distinct, and stand in the order
	// in which they are inserted, which decides the order of iteration.
	FrozenSet []Const
	// Slice is a slice object.
	Slice struct{ Start, Stop, Step Const }
)

// The singletons.
var (
	None     Const = NoneType{}
	Ellipsis Const = EllipsisType{}
)

// NewInt returns n as an [Int] if it fits, and otherwise as a [BigInt].
func NewInt(n *big.Int) Const {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return BigInt{n}
}

func (NoneType) isConst()     {}
func (EllipsisType) isConst() {}
func (Bool) isConst()         {}
func (Int) isConst()          {}
func (BigInt) isConst()       {}
func (Float) isConst()        {}
func (Complex) isConst()      {}
func (Str) isConst()          {}
func (Bytes) isConst()        {}
func (Tuple) isConst()        {}
func (FrozenSet) isConst()    {}
func (Slice) isConst()        {}
func (*Code) isConst()        {}
