package lower

import (
	"slices"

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

// isNext reports whether the next bytecode instruction passes a test, and can be reached only from this one.
func (l *lowerer) isNext(test func(code.Instruction) bool) bool {
	return l.at+1 < len(l.source) && l.regions[l.at+1] == nil && test(l.source[l.at+1])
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
