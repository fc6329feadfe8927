// Package fold works out operations on constants, exactly as each CPython's
// compiler does. It knows no AST and no instruction.
//
// Each function reports false where CPython leaves the operation for run time:
// because it would raise an exception, or because its result would be large.
package fold

import (
	"math/big"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
)

// A UnaryOp is an operator with one operand.
type UnaryOp uint8

// The unary operators.
const (
	Invert UnaryOp = iota
	Not
	Positive
	Negative
)

// A BinaryOp is an operator with two operands, numbered as BINARY_OP's argument.
type BinaryOp uint8

// The binary operators.
const (
	Add BinaryOp = iota
	And
	FloorDivide
	LShift
	MatMultiply
	Multiply
	Remainder
	Or
	Power
	RShift
	Subtract
	TrueDivide
	Xor
)

// Unary returns op x.
func Unary(t *target.Target, op UnaryOp, x code.Const) (code.Const, bool) {
	if op == Not {
		return code.Bool(!Truth(x)), true
	}
	switch x := x.(type) {
	case code.Bool:
		if op != Invert || t.FoldsInvertedBool {
			n, _ := smallInt(x)
			return Unary(t, op, code.Int(n))
		}
	case code.Int, code.BigInt:
		switch op {
		case Invert:
			return Binary(t, Subtract, code.Int(-1), x)
		case Negative:
			return Binary(t, Subtract, code.Int(0), x)
		}
		return x, true
	case code.Float:
		return withSign(op, x)
	case code.Complex:
		return withSign(op, x)
	}
	return nil, false
}

func withSign[T interface {
	code.Float | code.Complex
	code.Const
}](op UnaryOp, x T) (code.Const, bool) {
	if op == Negative {
		x = -x
	}
	return x, op != Invert
}

// Binary returns x op y.
func Binary(t *target.Target, op BinaryOp, x, y code.Const) (code.Const, bool) {
	switch max(rankOf(x), rankOf(y)) {
	case rankBool:
		z, ok := integerOp(t, op, x, y)
		if op == And || op == Or || op == Xor {
			z = code.Bool(Truth(z))
		}
		return z, ok
	case rankInt:
		return integerOp(t, op, x, y)
	case rankFloat:
		return floatOp(t, op, x, y)
	case rankComplex:
		return complexOp(t, op, x, y)
	}
	switch {
	case op == Add:
		return concatenate(x, y)
	case op == Multiply && rankOf(x) <= rankInt:
		return repeat(y, x)
	case op == Multiply:
		return repeat(x, y)
	}
	return nil, false
}

// Truth returns bool(x).
func Truth(x code.Const) bool {
	switch x := x.(type) {
	case code.NoneType:
		return false
	case code.Bool:
		return bool(x)
	case code.Int:
		return x != 0
	case code.Float:
		return x != 0
	case code.Complex:
		return x != 0
	case code.Str:
		return x != ""
	case code.Bytes:
		return x != ""
	case code.Tuple:
		return len(x) > 0
	case code.FrozenSet:
		return len(x) > 0
	}
	return true
}

// A rank orders the numeric types: mixed operands are converted to the higher.
type rank uint8

const (
	rankBool rank = iota
	rankInt
	rankFloat
	rankComplex
	notNumeric
)

func rankOf(x code.Const) rank {
	switch x.(type) {
	case code.Bool:
		return rankBool
	case code.Int, code.BigInt:
		return rankInt
	case code.Float:
		return rankFloat
	case code.Complex:
		return rankComplex
	}
	return notNumeric
}

// smallInt returns the value of a bool, or of an int that fits in 64 bits.
func smallInt(x code.Const) (int64, bool) {
	switch x := x.(type) {
	case code.Int:
		return int64(x), true
	case code.Bool:
		if x {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

// bigInt returns the value of a bool or an int, which must not be changed.
func bigInt(x code.Const) *big.Int {
	if n, ok := smallInt(x); ok {
		return big.NewInt(n)
	}
	return x.(code.BigInt).Int
}
