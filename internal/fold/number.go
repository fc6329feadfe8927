package fold

import (
	"errors"
	"math/big"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/num"
)

// maxIntBits bounds CPython's estimate of a product, a power or a left shift.
const maxIntBits = 128

func integerOp(t *target.Target, op BinaryOp, left, right code.Const) (code.Const, bool) {
	if z, ok := smallSum(op, left, right); ok {
		return code.Int(z), true
	}
	x, y, z := bigInt(left), bigInt(right), new(big.Int)
	switch {
	case op == Power && y.Sign() < 0:
		return floatOp(t, op, left, right)
	case !isDefined(op, y) || isTooLarge(op, x, y):
		return nil, false
	}
	switch op {
	case Add:
		z.Add(x, y)
	case Subtract:
		z.Sub(x, y)
	case Multiply:
		z.Mul(x, y)
	case TrueDivide:
		f, ok := num.BigTrueDiv(x, y)
		return code.Float(f), ok
	case FloorDivide:
		num.BigDivMod(z, new(big.Int), x, y)
	case Remainder:
		num.BigDivMod(new(big.Int), z, x, y)
	case Power:
		z.Exp(x, y, nil)
	case LShift:
		z.Lsh(x, atMost(y, maxIntBits))
	case RShift:
		z.Rsh(x, atMost(y, x.BitLen()))
	case And:
		z.And(x, y)
	case Or:
		z.Or(x, y)
	case Xor:
		z.Xor(x, y)
	default:
		return nil, false
	}
	return code.NewInt(z), true
}

// smallSum spares math/big the most common fold by far, a negative literal.
func smallSum(op BinaryOp, left, right code.Const) (int64, bool) {
	x, xOK := smallInt(left)
	y, yOK := smallInt(right)
	switch {
	case xOK && yOK && op == Add:
		return num.Add(x, y)
	case xOK && yOK && op == Subtract:
		return num.Sub(x, y)
	}
	return 0, false
}

func isDefined(op BinaryOp, y *big.Int) bool {
	switch op {
	case TrueDivide, FloorDivide, Remainder:
		return y.Sign() != 0
	case LShift, RShift:
		return y.Sign() >= 0
	}
	return true
}

func isTooLarge(op BinaryOp, x, y *big.Int) bool {
	if x.Sign() == 0 || y.Sign() == 0 {
		return false
	}
	switch op {
	case Multiply:
		return x.BitLen()+y.BitLen() > maxIntBits
	case Power:
		return x.BitLen() > maxIntBits/int(atMost(y, maxIntBits+1))
	case LShift:
		return x.BitLen()+int(atMost(y, maxIntBits)) > maxIntBits
	}
	return false
}

func atMost(n *big.Int, limit int) uint {
	if n.IsInt64() {
		return uint(min(n.Int64(), int64(limit)))
	}
	return uint(limit)
}

// toComplex converts a number, and reports whether it is in range.
func toComplex(x code.Const) (complex128, bool) {
	switch x := x.(type) {
	case code.Complex:
		return complex128(x), true
	case code.Float:
		return complex(float64(x), 0), true
	case code.BigInt:
		f, ok := num.BigToFloat(x.Int)
		return complex(f, 0), ok
	}
	n, ok := smallInt(x)
	return complex(float64(n), 0), ok
}

func floatOp(t *target.Target, op BinaryOp, left, right code.Const) (code.Const, bool) {
	a, aOK := toComplex(left)
	b, bOK := toComplex(right)
	switch x, y := real(a), real(b); {
	case !aOK || !bOK:
	case op == Add:
		return code.Float(num.FloatAdd(x, y)), true
	case op == Subtract:
		return code.Float(num.FloatSub(x, y)), true
	case op == Multiply:
		return code.Float(num.FloatMul(x, y)), true
	case op == TrueDivide && y != 0:
		return code.Float(num.FloatDiv(x, y)), true
	case op == FloorDivide && y != 0:
		return code.Float(num.FloatFloorDiv(x, y)), true
	case op == Remainder && y != 0:
		return code.Float(num.FloatMod(x, y)), true
	case op == Power:
		z, err := num.FloatPow(x, y)
		if errors.Is(err, num.ErrComplex) {
			return complexOp(t, op, left, right)
		}
		return code.Float(z), err == nil
	}
	return nil, false
}

func complexOp(t *target.Target, op BinaryOp, left, right code.Const) (code.Const, bool) {
	x, xOK := toComplex(left)
	y, yOK := toComplex(right)
	if !xOK || !yOK || op == TrueDivide && y == 0 {
		return nil, false
	}
	if t.MixedComplexArithmetic && op != Power {
		if rankOf(left) != rankComplex {
			return realWithComplex(op, real(x), y)
		}
		if rankOf(right) != rankComplex {
			return complexWithReal(op, x, real(y))
		}
	}
	rules := num.ComplexRules{
		RecoversInfinities: t.ComplexRecoversInfinities,
		PowerDividesByExp:  t.ComplexPowerDividesByExp,
		NegativeNaN:        t.ComplexNaNIsNegative,
	}
	switch op {
	case Add:
		return code.Complex(num.ComplexAdd(x, y)), true
	case Subtract:
		return code.Complex(num.ComplexSub(x, y)), true
	case Multiply:
		return code.Complex(rules.Mul(x, y)), true
	case TrueDivide:
		return code.Complex(rules.Div(x, y)), true
	case Power:
		z, err := rules.Pow(x, y)
		return code.Complex(z), err == nil
	}
	return nil, false
}

func complexWithReal(op BinaryOp, z complex128, f float64) (code.Const, bool) {
	switch op {
	case Add:
		return code.Complex(complex(num.FloatAdd(real(z), f), imag(z))), true
	case Subtract:
		return code.Complex(complex(num.FloatSub(real(z), f), imag(z))), true
	case Multiply:
		return code.Complex(num.ComplexTimesReal(z, f)), true
	case TrueDivide:
		return code.Complex(num.ComplexOverReal(z, f)), true
	}
	return nil, false
}

func realWithComplex(op BinaryOp, f float64, z complex128) (code.Const, bool) {
	switch op {
	case Subtract:
		return code.Complex(complex(num.FloatSub(f, real(z)), -imag(z))), true
	case TrueDivide:
		return code.Complex(num.RealOverComplex(f, z)), true
	}
	return complexWithReal(op, z, f)
}
