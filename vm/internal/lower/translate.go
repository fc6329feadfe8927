package lower

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// A rule translates an instruction that needs no more than [lowerer.apply].
type rule struct {
	op                  Op
	reads, pops, pushes int
}

var rules = [op.Count]rule{
	op.BeforeWith:            {EnterWith, 1, 1, 2},
	op.CheckEgMatch:          {MatchGroup, 2, 2, 2},
	op.CheckExcMatch:         {MatchException, 2, 1, 1},
	op.ConvertValue:          {Convert, 1, 1, 1},
	op.CopyDictWithoutKeys:   {CopyWithoutKeys, 2, 1, 1},
	op.DeleteAttr:            {DeleteAttr, 1, 1, 0},
	op.DeleteGlobal:          {DeleteGlobal, 0, 0, 0},
	op.DeleteName:            {DeleteName, 0, 0, 0},
	op.DeleteSubscr:          {DeleteItem, 2, 2, 0},
	op.FormatSimple:          {Format, 1, 1, 1},
	op.GetAiter:              {GetAIter, 1, 1, 1},
	op.GetAnext:              {GetANext, 1, 0, 1},
	op.GetAwaitable:          {GetAwaitable, 1, 1, 1},
	op.GetLen:                {GetLen, 1, 0, 1},
	op.GetYieldFromIter:      {GetYieldFromIter, 1, 1, 1},
	op.ImportFrom:            {ImportFrom, 1, 0, 1},
	op.ImportStar:            {ImportStar, 1, 1, 0},
	op.ListToTuple:           {ListToTuple, 1, 1, 1},
	op.LoadBuildClass:        {LoadBuildClass, 0, 0, 1},
	op.LoadFromDictOrGlobals: {LoadDictOrGlobal, 1, 1, 1},
	op.LoadLocals:            {LoadLocals, 0, 0, 1},
	op.LoadName:              {LoadName, 0, 0, 1},
	op.MatchMapping:          {MatchMapping, 1, 0, 1},
	op.MatchSequence:         {MatchSequence, 1, 0, 1},
	op.PrintExpr:             {PrintExpr, 1, 1, 0},
	op.PushExcInfo:           {PushExcInfo, 1, 1, 2},
	op.SetupAnnotations:      {SetupAnnotations, 0, 0, 0},
	op.StoreSlice:            {SetSlice, 4, 4, 0},
	op.UnaryInvert:           {Invert, 1, 1, 1},
	op.UnaryPositive:         {Pos, 1, 1, 1},
}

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

func (l *lowerer) translate(in code.Instruction) {
	x := int32(in.Arg)
	switch info := l.target.Info(in.Op); info.Operand {
	case op.Name:
		if x >>= info.Shift; int(x) >= len(l.code.Names) {
			l.fail("there is no name %d", x)
		}
	case op.Cell:
		if !l.target.HasLocalsPlus {
			in.Arg += max(0, slices.IndexFunc(l.code.Locals, func(v code.Local) bool { return v.Kind&code.Fast == 0 }))
		}
	default:
	}
	switch r := rules[in.Op]; {
	case r.op != 0:
		l.apply(Instr{Op: r.op, X: x}, r.reads, r.pops, r.pushes)
	case operators[in.Op] != "":
		l.arithmetic(operators[in.Op])
	case l.translateStack(in), l.translateVariable(in, x), l.translateOperator(in), l.translateDisplay(in),
		l.translateCall(in), l.translateControl(in), l.translateException(in):
	default:
		l.fail("unknown opcode %d", l.code.Bytecode[in.Offset])
	}
}

func (l *lowerer) entry(table []string, i int) string {
	if i >= len(table) {
		l.fail("the argument %d is out of range", i)
	}
	return table[i]
}

func (l *lowerer) translateStack(in code.Instruction) bool {
	switch in.Op {
	case op.Nop, op.NotTaken, op.Resume, op.Precall, op.AsyncGenWrap:
	case op.PopTop, op.GenStart, op.EndFor, op.PopIter:
		l.drop(-l.target.Info(in.Op).StackEffect(in.Arg))
	case op.EndSend:
		l.keepTop(l.target.IteratorSlots)
	case op.PushNull:
		l.pushNull()
	case op.Copy:
		l.copy(in.Arg)
	case op.DupTop:
		l.copy(1)
	case op.DupTopTwo:
		l.copy(2)
		l.copy(2)
	case op.Swap:
		l.swap(in.Arg)
	case op.RotTwo:
		l.rotate(2)
	case op.RotThree:
		l.rotate(3)
	case op.RotFour:
		l.rotate(4)
	case op.RotN:
		l.rotate(in.Arg)
	case op.LoadConst:
		l.pushConst(in.Arg)
	case op.LoadSmallInt:
		l.pushLazy(Instr{Op: LoadInt, Y: int32(in.Arg)})
	case op.LoadAssertionError:
		l.produce(Instr{Op: LoadCommon, X: -1})
	case op.LoadCommonConstant:
		if load, ok := literals[l.entry(l.target.CommonConstants, in.Arg)]; ok {
			l.pushLazy(load)
		} else {
			l.produce(Instr{Op: LoadCommon, X: int32(in.Arg)})
		}
	default:
		return false
	}
	return true
}

var literals = map[string]Instr{
	"None": {Op: LoadNone}, "False": {Op: LoadBool}, "True": {Op: LoadBool, Y: 1}, "-1": {Op: LoadInt, Y: -1},
}

// keepTop removes n slots from under the top one.
func (l *lowerer) keepTop(n int) {
	value := l.pop()
	l.drop(n)
	l.produce(Instr{Op: Move, B: value})
}

func (l *lowerer) translateVariable(in code.Instruction, name int32) bool {
	high, low := in.Arg>>4, in.Arg&15
	isFlagged := l.target.Info(in.Op).Shift > 0 && in.Arg&1 != 0 // as a callee, or as a lazy import
	switch in.Op {
	case op.LoadFast, op.LoadFastBorrow, op.LoadFastCheck, op.LoadClosure:
		l.loadLocal(in.Arg)
	case op.LoadFastLoadFast, op.LoadFastBorrowLoadFastBorrow:
		l.loadLocal(high)
		l.loadLocal(low)
	case op.StoreFast:
		l.storeLocal(in.Arg)
	case op.StoreFastLoadFast:
		l.storeLocal(high)
		l.loadLocal(low)
	case op.StoreFastStoreFast:
		l.storeLocal(high)
		l.storeLocal(low)
	case op.DeleteFast:
		l.checkBound(in.Arg)
		l.unbind(in.Arg)
	case op.LoadFastAndClear:
		l.produce(Instr{Op: Move, B: l.local(in.Arg)})
		l.peek(1).present = false
		l.unbind(in.Arg)
	case op.MakeCell:
		l.detach(l.local(in.Arg), 0)
		l.emit(Instr{Op: MakeCell, A: l.local(in.Arg), B: l.local(in.Arg)})
		l.bound |= bit(in.Arg)
	case op.CopyFreeVars:
		l.copyFreeVars(in.Arg)
	case op.LoadDeref:
		l.produce(Instr{Op: LoadDeref, B: l.local(in.Arg)})
	case op.StoreDeref:
		l.emit(Instr{Op: StoreDeref, B: l.local(in.Arg), C: l.pop()})
	case op.DeleteDeref:
		l.emit(Instr{Op: DeleteDeref, B: l.local(in.Arg)})
	case op.LoadClassderef:
		l.produce(Instr{Op: LoadLocals})
		fallthrough
	case op.LoadFromDictOrDeref:
		l.produce(Instr{Op: LoadDictOrDeref, B: l.pop(), C: l.local(in.Arg)})
	case op.LoadGlobal:
		if load := (Instr{Op: LoadGlobal, X: name}); isFlagged {
			l.loadCallable(load)
		} else {
			l.produce(load)
		}
	case op.ImportName:
		load := Instr{Op: ImportName, X: name}
		if isFlagged {
			load.Y = 1
		}
		l.apply(load, 2, 2, 1)
	case op.StoreGlobal:
		l.emit(Instr{Op: StoreGlobal, B: l.pop(), X: name})
	case op.StoreName:
		l.emit(Instr{Op: StoreName, B: l.pop(), X: name})
	case op.LoadAttr, op.LoadMethod:
		if isFlagged || in.Op == op.LoadMethod {
			l.loadMethod(Instr{Op: LoadMethod, X: name})
		} else {
			l.produce(Instr{Op: LoadAttr, B: l.pop(), X: name})
		}
	case op.StoreAttr:
		if l.valueOnTop {
			l.emit(Instr{Op: StoreAttr, C: l.pop(), B: l.pop(), X: name})
		} else {
			l.emit(Instr{Op: StoreAttr, B: l.pop(), C: l.pop(), X: name})
		}
	case op.LoadSuperAttr:
		l.apply(Instr{Op: LoadSuperAttr, X: name, C: Reg(in.Arg & 3)}, 3, 3, 1+in.Arg&1)
	case op.LoadSpecial:
		l.entry(l.target.SpecialMethods, in.Arg)
		l.loadMethod(Instr{Op: LoadSpecial, X: int32(in.Arg)})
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

// isNext reports whether the next bytecode instruction passes a test, and can be reached only from this one.
func (l *lowerer) isNext(test func(code.Instruction) bool) bool {
	return l.at+1 < len(l.source) && l.regions[l.at+1] == nil && test(l.source[l.at+1])
}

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

var builders = [op.Count]Op{
	op.BuildTuple: BuildTuple, op.BuildList: BuildList, op.BuildSet: BuildSet, op.BuildString: BuildString,
	op.BuildMap: BuildDict, op.BuildConstKeyMap: BuildKeyedDict, op.BuildSlice: BuildSlice,
	op.ListAppend: ListAppend, op.ListExtend: ListExtend, op.SetAdd: SetAdd, op.SetUpdate: SetUpdate,
	op.DictUpdate: DictUpdate,
}

func (l *lowerer) translateDisplay(in code.Instruction) bool {
	x := int32(in.Arg)
	switch in.Op {
	case op.BuildSlice:
		if in.Arg != 2 && in.Arg != 3 {
			l.fail("a slice cannot have %d parts", in.Arg)
		}
		if l.mode == Fast && l.isNext(l.isSubscript) {
			l.at++
			l.offset = l.source[l.at].Offset
			l.findHandler()
			l.slice(in.Arg)
			break
		}
		fallthrough
	case op.BuildTuple, op.BuildList, op.BuildSet, op.BuildString, op.BuildMap, op.BuildConstKeyMap:
		operands := 1 - l.target.Info(in.Op).StackEffect(in.Arg)
		l.apply(Instr{Op: builders[in.Op], X: x}, operands, operands, 1)
	case op.ListAppend, op.ListExtend, op.SetAdd, op.SetUpdate, op.DictUpdate:
		l.emit(Instr{Op: builders[in.Op], C: l.pop(), B: l.read(in.Arg)})
	case op.DictMerge:
		if in.Arg == 1 && l.skipCopyOfKeywords() {
			break
		}
		l.emit(Instr{Op: DictMerge, C: l.pop(), B: l.read(in.Arg), A: l.callableBelow(in.Arg + 1)})
	case op.MapAdd:
		l.emit(Instr{Op: DictAdd, A: l.pop(), C: l.pop(), B: l.read(in.Arg)})
	case op.UnpackSequence:
		last, _ := l.producer()
		unpack := Instr{Op: Unpack, B: l.pop(), A: l.home(0), X: x}
		if in.Arg == 2 {
			if unpack.Op, unpack.C = UnpackPair, unpack.A+RegStride; last != nil && last.A == unpack.B {
				unpack.Y = 1
			}
		}
		l.unpackAt = len(l.region.out)
		l.emit(unpack)
		l.push(in.Arg)
	case op.UnpackEx:
		l.apply(Instr{Op: UnpackStar, X: x & 0xff, Y: x >> 8}, 1, 1, in.Arg&0xff+1+in.Arg>>8)
	case op.FormatWithSpec:
		l.apply(Instr{Op: Format, X: 1}, 2, 2, 1)
	case op.FormatValue:
		hasSpec := in.Arg >> 2 & 1
		if value := l.run(1 + hasSpec); x&3 != 0 {
			l.emit(Instr{Op: Convert, A: value, B: value, X: x & 3})
		}
		l.apply(Instr{Op: Format, X: int32(hasSpec)}, 1+hasSpec, 1+hasSpec, 1)
	case op.BuildInterpolation:
		if in.Arg&1 == 0 {
			l.produce(Instr{Op: BuildString, B: l.home(0)})
		}
		l.pushLazy(Instr{Op: LoadInt, Y: x >> 2})
		l.swap(2)
		l.intrinsic("BUILD_INTERPOLATION", 4)
	case op.BuildTemplate:
		l.intrinsic("BUILD_TEMPLATE", 2)
	default:
		return false
	}
	return true
}

func (l *lowerer) translateCall(in code.Instruction) bool {
	switch in.Op {
	case op.KwNames:
		l.keywords = in.Arg
	case op.Call:
		if l.keywords >= 0 {
			l.pushConst(l.keywords)
		}
		l.call(in.Arg, l.keywords >= 0, true)
		l.keywords = -1
	case op.CallKw, op.CallMethod:
		l.call(in.Arg, in.Op == op.CallKw, true)
	case op.CallFunction, op.CallFunctionKw:
		l.call(in.Arg, in.Op == op.CallFunctionKw, false)
	case op.CallFunctionEx:
		l.callEx(in.Arg)
	case op.MakeFunction:
		l.makeFunction(in.Arg)
	case op.SetFunctionAttribute:
		l.setFunctionAttr(in.Arg)
	case op.ReturnConst:
		l.pushConst(in.Arg)
		fallthrough
	case op.ReturnValue:
		l.emit(Instr{Op: Return, B: l.pop()})
	default:
		return false
	}
	return true
}

func (l *lowerer) translateControl(in code.Instruction) bool {
	switch in.Op {
	case op.JumpAbsolute, op.JumpForward, op.JumpBackward, op.JumpBackwardNoInterrupt:
		l.jump(Instr{Op: Jump}, in.Target, 0)
	case op.PopJumpIfFalse, op.PopJumpForwardIfFalse, op.PopJumpBackwardIfFalse:
		l.branch(in.Target, false)
	case op.PopJumpIfTrue, op.PopJumpForwardIfTrue, op.PopJumpBackwardIfTrue:
		l.branch(in.Target, true)
	case op.PopJumpIfNone, op.PopJumpForwardIfNone, op.PopJumpBackwardIfNone:
		l.jump(Instr{Op: JumpIfNone, B: l.pop()}, in.Target, 0)
	case op.PopJumpIfNotNone, op.PopJumpForwardIfNotNone, op.PopJumpBackwardIfNotNone:
		l.jump(Instr{Op: JumpIfNotNone, B: l.pop()}, in.Target, 0)
	case op.JumpIfFalseOrPop, op.JumpIfTrueOrPop:
		l.copy(1)
		l.branch(in.Target, in.Op == op.JumpIfTrueOrPop)
		l.drop(1)
	case op.GetIter:
		const forYieldFrom = 2 // and above
		if in.Arg >= forYieldFrom {
			l.apply(Instr{Op: GetYieldFromIter}, 1, 1, 1)
		} else {
			l.produce(Instr{Op: GetIter, B: l.pop()})
		}
		for range l.target.IteratorSlots - 1 {
			l.pushNull()
		}
	case op.ForIter:
		l.forIter(in)
	case op.ReturnGenerator:
		if l.code.Flags&code.Resumable == 0 {
			l.fail("the code's flags do not allow a generator")
		}
		l.flush()
		l.produce(Instr{Op: MakeGenerator})
	case op.YieldValue:
		l.yield()
	case op.YieldFrom:
		l.yieldFrom()
	case op.Send:
		l.send(in)
	default:
		return false
	}
	return true
}

func (l *lowerer) translateException(in code.Instruction) bool {
	switch in.Op {
	case op.RaiseVarargs:
		if in.Arg > 2 {
			l.fail("raise cannot have %d operands", in.Arg)
		}
		l.apply(Instr{Op: Raise, X: int32(in.Arg)}, in.Arg, in.Arg, 0)
	case op.Reraise:
		exception, _ := l.exception()
		if reraise := (Instr{Op: Reraise, B: exception}); in.Arg > 0 && l.target.HasExceptionTable {
			reraise.X, reraise.C = 1, l.read(in.Arg+1)
			l.emit(reraise)
		} else {
			l.emit(reraise)
		}
	case op.SetupWith:
		l.apply(Instr{Op: EnterWith}, 1, 1, 2)
		fallthrough
	case op.SetupAsyncWith:
		l.setUpBlock(in.Target, l.index(1))
	case op.SetupFinally:
		l.setUpBlock(in.Target, len(l.stack))
	case op.PopBlock:
		l.popBlock(true)
	case op.PopExcept:
		l.popExcept()
	case op.JumpIfNotExcMatch:
		l.apply(Instr{Op: MatchException}, 2, 2, 1)
		l.branch(in.Target, false)
	case op.BeforeAsyncWith:
		l.apply(Instr{Op: EnterWith, X: 1}, 1, 1, 2)
	case op.WithExceptStart:
		l.flush()
		exception, _ := l.exception()
		exit := Instr{Op: ExitWith, B: l.read(l.target.ExitDepth), C: exception}
		if l.target.Has(op.LoadSpecial) {
			exit.X = 1
		}
		l.produce(exit)
	case op.EndAsyncFor:
		exception, size := l.exception()
		l.emit(Instr{Op: EndAsyncFor, B: exception})
		if l.drop(size); !l.target.HasExceptionTable {
			l.popExcept()
		}
		l.drop(1)
	case op.CleanupThrow: // of the receiver, the value that was sent and the exception
		l.apply(Instr{Op: CleanupThrow}, 1, 2, 1)
	default:
		return false
	}
	return true
}
