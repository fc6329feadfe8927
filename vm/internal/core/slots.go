package core

// The kinds of function that slots hold.
type (
	// A UnaryFunc computes a value from one operand.
	UnaryFunc func(t *Thread, self Value) (Value, error)
	// A BinaryFunc computes a value from two operands.
	BinaryFunc func(t *Thread, a, b Value) (Value, error)
	// A CallFunc calls self. The last len(names) of args are keyword arguments.
	// It must neither change nor keep args.
	CallFunc func(t *Thread, self Value, args []Value, names []*Str) (Value, error)
)

// Slots are the operations of a type that the VM calls without looking up a
// name. A nil slot is inherited. self is always an instance of the type or of
// a subclass. Every field is a func, or an array of them.
type Slots struct {
	Repr UnaryFunc
	Str  UnaryFunc
	// Hash never returns -1. Set it to [Unhashable] to make __hash__ None.
	Hash func(t *Thread, self Value) (int64, error)
	// Compare returns NotImplemented for an operand that it does not know.
	Compare func(t *Thread, self, other Value, op CompareOp) (Value, error)
	Bool    func(t *Thread, self Value) (bool, error)
	Call    CallFunc

	GetAttr func(t *Thread, self Value, name *Str) (Value, error)
	// SetAttr deletes the attribute if value is absent.
	SetAttr func(t *Thread, self Value, name *Str, value Value) error
	// Get is __get__. The instance is absent for a lookup on the class.
	Get func(t *Thread, self, instance, owner Value) (Value, error)
	// Set is __set__, and __delete__ if value is absent.
	Set func(t *Thread, self, instance, value Value) error

	Len     func(t *Thread, self Value) (int, error)
	GetItem BinaryFunc
	// SetItem deletes the item if value is absent.
	SetItem  func(t *Thread, self, key, value Value) error
	Contains func(t *Thread, self, item Value) (bool, error)

	// Iter is [SelfIter] for an iterator.
	Iter UnaryFunc
	// Next returns an absent value at the end. It may also raise StopIteration.
	Next UnaryFunc
	// NextPair is Next for a built-in iterator that never raises StopIteration. It
	// may return a pair as its two items; else second is absent. See [PairIterator].
	NextPair func(t *Thread, self Value) (first, second Value, err error)

	// AppendItems appends what Iter would give, for a built-in container that has
	// Len. It runs no Python code.
	AppendItems func(t *Thread, self Value, items []Value) []Value

	// Foresee guesses how many more items a built-in iterator has, or gives 0. It runs no Python code.
	Foresee func(self Value) int
	// Rank returns a number that orders an exact instance among all those that have a rank beside first.
	Rank func(self, first Value) (rank int64, ok bool)

	Await UnaryFunc
	AIter UnaryFunc
	ANext UnaryFunc

	Neg, Pos, Abs, Invert UnaryFunc
	Index, Int, Float     UnaryFunc

	// Binary gets the operands in source order, so either one may be self. It
	// returns NotImplemented for an operand that it does not know.
	Binary [NumBinaryOps]BinaryFunc
	// InPlace gets self first, and may return NotImplemented too.
	InPlace [NumBinaryOps]BinaryFunc
	// PowMod is pow with three arguments; self is a or b.
	PowMod func(t *Thread, a, b, modulus Value) (Value, error)

	// Concat and Repeat are + and * for a sequence. They are tried after both
	// operands' Binary slots, and raise their own errors.
	Concat, InPlaceConcat BinaryFunc
	Repeat, InPlaceRepeat func(t *Thread, self Value, count int) (Value, error)

	// Buffer returns the bytes of a bytes-like object, without copying them.
	Buffer func(t *Thread, self Value) (data []byte, writable bool, err error)

	// Finalize is __del__. It runs at most once, for an object made by [New] or
	// given to [Thread.Track], when the object is unreachable or at close.
	Finalize func(t *Thread, self Value) error
	// IsSpent reports whether Finalize has nothing to do, which saves the walk that would find the
	// object dead. Whatever gives it something to do again must call [Thread.Track].
	IsSpent func(self Value) bool
	// Walk reports the memory and the objects that self holds. Without it the
	// fields of the Go struct are walked by reflection, which is slower, and
	// blind only to what a Go closure has captured.
	Walk func(w *Walker, self Value)

	reflected [NumBinaryOps]BinaryFunc // tried when self is the right operand
}

// A BinaryOp is an arithmetic operator, numbered as BINARY_OP numbers it.
type BinaryOp uint8

// The binary operators.
const (
	Add BinaryOp = iota
	And
	FloorDiv
	LShift
	MatMul
	Mul
	Mod
	Or
	Pow
	RShift
	Sub
	TrueDiv
	Xor
	DivMod
	NumBinaryOps
)

// BinarySlots is the type of [Slots.Binary] and [Slots.InPlace].
type BinarySlots = [NumBinaryOps]BinaryFunc

var binaryOps = [NumBinaryOps]struct{ symbol, method string }{
	Add: {"+", "add"}, And: {"&", "and"}, FloorDiv: {"//", "floordiv"}, LShift: {"<<", "lshift"},
	MatMul: {"@", "matmul"}, Mul: {"*", "mul"}, Mod: {"%", "mod"}, Or: {"|", "or"},
	Pow: {"**", "pow"}, RShift: {">>", "rshift"}, Sub: {"-", "sub"}, TrueDiv: {"/", "truediv"},
	Xor: {"^", "xor"}, DivMod: {"divmod()", "divmod"},
}

func (op BinaryOp) String() string { return binaryOps[op].symbol }

// A CompareOp is a rich comparison, numbered as COMPARE_OP numbers it.
type CompareOp uint8

// The comparisons.
const (
	Lt CompareOp = iota
	Le
	Eq
	Ne
	Gt
	Ge
)

func (op CompareOp) String() string { return [...]string{"<", "<=", "==", "!=", ">", ">="}[op] }

// Swapped returns the comparison that means the same with its operands exchanged.
func (op CompareOp) Swapped() CompareOp { return [...]CompareOp{Gt, Ge, Eq, Ne, Lt, Le}[op] }

// IsEquality reports whether op is == or !=.
func (op CompareOp) IsEquality() bool { return op == Eq || op == Ne }

// Holds reports whether op is true of operands whose order, as cmp.Compare
// gives it, is order.
func (op CompareOp) Holds(order int) bool {
	switch op {
	case Lt:
		return order < 0
	case Le:
		return order <= 0
	case Eq:
		return order == 0
	case Ne:
		return order != 0
	case Gt:
		return order > 0
	default:
		return order >= 0
	}
}

// SelfIter is the Iter slot of an iterator.
func SelfIter(_ *Thread, self Value) (Value, error) { return self, nil }

// Unhashable is the Hash slot of a type whose __hash__ is None.
func Unhashable(_ *Thread, self Value) (int64, error) {
	return 0, TypeError.Errorf("unhashable type: '%s'", self.TypeName())
}
