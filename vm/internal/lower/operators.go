package lower

// Operators, subscripts and intrinsics.

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// operators gives the symbol of each arithmetic instruction that has no argument.
var operators = [op.Count]string{
	op.BinaryAdd: "+", op.BinaryAnd: "&", op.BinaryFloorDivide: "//", op.BinaryLshift: "<<",
	op.BinaryMatrixMultiply: "@", op.BinaryMultiply: "*", op.BinaryModulo: "%", op.BinaryOr: "|",
	op.BinaryPower: "**", op.BinaryRshift: ">>", op.BinarySubtract: "-", op.BinaryTrueDivide: "/",
	op.BinaryXor: "^", op.BinarySubscr: "[]",
	op.InplaceAdd: "+=", op.InplaceAnd: "&=", op.InplaceFloorDivide: "//=", op.InplaceLshift: "<<=",
	op.InplaceMatrixMultiply: "@=", op.InplaceMultiply: "*=", op.InplaceModulo: "%=", op.InplaceOr: "|=",
	op.InplacePower: "**=", op.InplaceRshift: ">>=", op.InplaceSubtract: "-=", op.InplaceTrueDivide: "/=",
	op.InplaceXor: "^=",
}

// Operators lists the symbols in the order that numbers them in an instruction's X.
var Operators = []string{"+", "&", "//", "<<", "@", "*", "%", "|", "**", ">>", "-", "/", "^"}

func (l *lowerer) translateOperator(in code.Instruction) bool {
	switch in.Op {
	case op.BinaryOp:
		l.arithmetic(l.entry(l.target.BinaryOps, in.Arg))
	case op.BinarySlice:
		l.slice(2)
	case op.UnaryNegative:
		l.produce(Instr{Op: Neg, B: l.pop()})
	case op.UnaryNot:
		if last, _ := l.producer(); last != nil && last.Op == ToBool {
			last.Op = Not
			break
		}
		l.produce(Instr{Op: Not, B: l.pop()})
	case op.ToBool:
		l.produce(Instr{Op: ToBool, B: l.pop()})
	case op.CompareOp:
		l.compare(in.Arg)
	case op.IsOp:
		l.binary(Instr{Op: Is, Y: int32(in.Arg & 1)})
	case op.ContainsOp:
		l.binary(Instr{Op: Contains, Y: int32(in.Arg & 1)})
	case op.StoreSubscr:
		if l.valueOnTop {
			l.emit(Instr{Op: SetItem, A: l.pop(), C: l.pop(), B: l.pop()})
		} else {
			l.emit(Instr{Op: SetItem, C: l.pop(), B: l.pop(), A: l.pop()})
		}
	case op.MatchKeys:
		l.apply(Instr{Op: MatchKeys}, 2, 0, 1)
		l.pushMatchFlag()
	case op.MatchClass:
		l.apply(Instr{Op: MatchClass, X: int32(in.Arg)}, 3, 3, 1)
		l.pushMatchFlag()
	case op.CallIntrinsic1:
		l.intrinsic(l.entry(l.target.Intrinsics1, in.Arg), 1)
	case op.CallIntrinsic2:
		l.intrinsic(l.entry(l.target.Intrinsics2, in.Arg), 2)
	case op.PrepReraiseStar:
		l.intrinsic("INTRINSIC_PREP_RERAISE_STAR", 2)
	default:
		return false
	}
	return true
}

// binary emits an instruction that turns the top two slots, B and C, into one.
func (l *lowerer) binary(in Instr) {
	in.C, in.B = l.pop(), l.pop()
	l.produce(in)
}

func (l *lowerer) arithmetic(symbol string) {
	symbol, inPlace := strings.CutSuffix(symbol, "=")
	in := Instr{Op: Binary, X: int32(slices.Index(Operators, symbol))}
	if inPlace {
		in.X += InPlace
	}
	n, isSmall := l.immediate()
	var withInt Op
	switch symbol {
	case "[]":
		in.Op, withInt = GetItem, GetItemInt
	case "+":
		in.Op, withInt = Add, AddInt
	case "-":
		in.Op, withInt = Sub, SubInt
	case "*":
		in.Op, withInt = Mul, MulInt
	case "/":
		in.Op = TrueDiv
	case "&":
		in.Op, withInt = And, AndInt
	case "|":
		in.Op = Or
	case "^":
		in.Op = Xor
	case "<<":
		in.Op = LShift
	case "//":
		in.Op, withInt, isSmall = FloorDiv, FloorDivInt, isSmall && n > 0
	case "%":
		in.Op, withInt, isSmall = Mod, ModInt, isSmall && n > 0
	case ">>":
		in.Op, withInt, isSmall = RShift, RShiftInt, isSmall && 0 <= n && n < 64
	}
	if !isSmall || withInt == 0 {
		l.binary(in)
		return
	}
	l.drop(1)
	l.produce(Instr{Op: withInt, B: l.pop(), X: in.X, Y: n})
}

// slice emits a subscript by the top slots, which are the parts of a slice.
func (l *lowerer) slice(parts int) {
	in := Instr{Op: GetSlice, Y: -1}
	if parts == 3 {
		in.Y = int32(l.pop())
	}
	in.X = int32(l.pop())
	l.binary(in)
}

func (l *lowerer) isSubscript(in code.Instruction) bool {
	return in.Op == op.BinarySubscr || in.Op == op.BinaryOp && l.entry(l.target.BinaryOps, in.Arg) == "[]"
}

func (l *lowerer) pushMatchFlag() {
	if l.target.MatchPushesFlag {
		l.copy(1)
		l.pushLazy(Instr{Op: LoadNone})
		l.binary(Instr{Op: Is, Y: 1})
	}
}

func (l *lowerer) intrinsic(name string, operands int) {
	in := Instr{Op: Intrinsic, X: int32(slices.Index(Intrinsics, name)), Y: int32(operands)}
	switch name {
	case "INTRINSIC_STOPITERATION_ERROR", "INTRINSIC_ASYNC_GEN_WRAP":
		return // generators see to both, as they must for the targets that lack them
	case "INTRINSIC_PRINT":
		in.Op = PrintExpr
	case "INTRINSIC_IMPORT_STAR":
		in.Op = ImportStar
	case "INTRINSIC_UNARY_POSITIVE":
		in.Op = Pos
	case "INTRINSIC_LIST_TO_TUPLE":
		in.Op = ListToTuple
	case "INTRINSIC_SET_FUNCTION_TYPE_PARAMS":
		in.Op = SetTypeParams
	default:
		if in.X < 0 {
			l.fail("there is no %s", name)
		}
	}
	l.apply(in, operands, operands, 1)
}
