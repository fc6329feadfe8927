package assemble_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// This is "return 'yes' if True else 'no'", whose test the optimizer decides.
func ExampleUnit() {
	var u assemble.Unit
	u.Reset(target.Default())
	u.Name, u.FirstLine = "answer", 1
	at := source.Span{Line: 1, EndLine: 1}
	orElse, end := u.NewLabel(), u.NewLabel()
	u.Emit(op.LoadConst, u.Consts.Add(code.Bool(true)), at)
	u.Emit(op.PopJumpIfFalse, int(orElse), at)
	u.Emit(op.LoadConst, u.Consts.Add(code.Str("yes")), at)
	u.Emit(op.Jump, int(end), at)
	u.Bind(orElse)
	u.Emit(op.LoadConst, u.Consts.Add(code.Str("no")), at)
	u.Bind(end)
	u.Emit(op.ReturnValue, 0, at)

	c := u.Assemble(assemble.Options{})
	for _, in := range c.Instructions() {
		fmt.Println(in.Op, in.Arg)
	}
	fmt.Println(c.Consts, c.StackSize)
	// Output:
	// LOAD_CONST 1
	// RETURN_VALUE 0
	// [true yes] 1
}

func TestAConstantThatNothingLoadsIsDropped(t *testing.T) {
	for _, version := range target.All() {
		var u assemble.Unit
		u.Reset(version)
		u.EmitConst(code.Str("used"), source.Span{Line: 1})
		u.Emit(op.ReturnValue, 0, source.Span{Line: 1})
		u.Consts.Add(code.Str("unused"))
		if got := u.Assemble(assemble.Options{}).Consts; !slices.Equal(got, []code.Const{code.Str("used")}) {
			t.Errorf("%s: the constants are %v", version, got)
		}
	}
}

func TestPool(t *testing.T) {
	negativeZero, huge := code.Float(math.Copysign(0, -1)), new(big.Int).Lsh(big.NewInt(1), 80)
	distinct := []code.Const{
		code.None, code.Ellipsis, code.Bool(true), code.Int(1), code.Float(1), code.Complex(1), code.Float(0), negativeZero,
		code.Str("a"), code.Bytes("a"), code.BigInt{Int: huge}, code.BigInt{Int: new(big.Int).Neg(huge)},
		code.Tuple{}, code.Tuple{code.Float(0)}, code.Tuple{negativeZero}, code.FrozenSet{code.Int(1), code.Int(2)},
		code.Slice{Start: code.Int(1), Stop: code.None, Step: code.None}, &code.Code{}, &code.Code{},
	}
	for n := range 1000 {
		distinct = append(distinct, code.Int(n+2))
	}
	var u assemble.Unit
	u.Reset(target.Default())
	for range 2 {
		for want, value := range distinct {
			if got := u.Consts.Add(value); got != want {
				t.Fatalf("%#v has index %d, want %d", value, got, want)
			}
		}
	}
	if !u.Consts.Contains(code.FrozenSet{code.Int(2), code.Int(1)}) {
		t.Error("the order of a set's items makes it another constant")
	}
	if nan := code.Float(math.NaN()); u.Consts.Add(nan) != len(distinct) || u.Consts.Add(nan) != len(distinct)+1 {
		t.Error("two NaNs share an entry")
	}
}

// TestLineTable encodes random spans, and reads them back with package code.
func TestLineTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	upTo := func(bits int) int32 { return random.Int32N(1 << random.IntN(bits)) }
	for _, version := range target.All() {
		var table assemble.LineTable
		table.Reset(version, 5, false)
		var want []source.Span
		for range 2000 {
			span := source.Span{Line: 1 + upTo(11), Col: upTo(9), EndCol: upTo(9)}
			span.EndLine = span.Line + upTo(3)
			if random.IntN(10) == 0 {
				span = source.NoSpan
			}
			size := 1 + int(upTo(9))
			table.Add(span, size)
			want = append(want, slices.Repeat([]source.Span{span}, size)...)
		}
		c := code.Code{Target: version, FirstLine: 5, LineTable: table.Bytes(), Bytecode: make([]byte, code.UnitSize*len(want))}
		same := func(a, b source.Span) bool { return a == b || !version.HasColumns && a.Line == b.Line }
		if !slices.EqualFunc(c.Positions(), want, same) {
			t.Errorf("%s: the spans do not come back", version)
		}
	}
}

// TestLongJumps tries the lengths around those at which a jump needs one more prefix.
func TestLongJumps(t *testing.T) {
	for _, version := range target.All() {
		for _, pairs := range []int{0, 124, 125, 126, 127, 128, 129, 32765, 32766, 32767, 32768} {
			var u assemble.Unit
			u.Reset(version)
			at := source.Span{Line: 1, EndLine: 1}
			top, end := u.NewLabel(), u.NewLabel()
			u.Bind(top)
			u.Emit(op.LoadName, 1, at)
			u.Emit(op.PopJumpIfFalse, int(end), at)
			for range pairs {
				u.Emit(op.LoadName, 0, at)
				u.Emit(op.PopTop, 0, at)
			}
			u.Emit(op.LoadName, 0, at)
			u.Emit(op.PopJumpIfTrue, int(top), at)
			u.Bind(end)
			u.Emit(op.LoadName, 2, at)
			u.Emit(op.ReturnValue, 0, at)

			instrs := u.Assemble(assemble.Options{}).Instructions()
			start, exit := instrs[0].Start, instrs[len(instrs)-2].Start
			var targets []int
			for _, in := range instrs {
				if in.Target != code.NoTarget && !slices.Contains(targets, in.Target) {
					targets = append(targets, in.Target)
				}
			}
			if !slices.Equal(targets, []int{exit, start}) {
				t.Errorf("%s, %d pairs: jumps lead to %v, want %d and %d", version, pairs, targets, exit, start)
			}
		}
	}
}
