package core

import (
	"math"

	"github.com/pyc/pyc/vm/internal/lower"
)

// run is the eval loop. It runs the thread's top frame until that returns or
// yields, after raising thrown in it unless that is nil.
//
// Each case holds only a fast path, which goes straight back to dispatch. The rest is a call, after
// which control goes to one of the labels at the end. Those read the frame, the
// position and the registers back from the thread: so nothing has to survive a
// call in a machine register, and a callee can push a frame or switch this one
// to the plain program. The function is large enough for Go to inline only the
// smallest helpers, which is why overflow checks are spelled out.
//
//nolint:funlen,gocyclo,gocognit,maintidx,cyclop // one switch is what makes dispatch a jump table
func (t *Thread) run(thrown error) (Value, error) {
	var (
		f      = t.frame
		pc     = f.pc
		regs   = f.regs
		result Value
		truth  bool
		err    error

		// Of a call:
		callee, instance *Object // which is set if callee is its __init__
		first            lower.Reg
		count            int
	)
	f.flags, f.serial = f.flags|returnsToGo, uint32(t.serial)
	if t.nesting++; t.nesting > maxNesting && thrown == nil {
		thrown = recursionError("")
	}
	if thrown != nil {
		err = thrown
		goto raise
	}

dispatch:
	f.save(pc)
	switch pc.Op {
	case lower.Move:
		goto moves
	case lower.Swap:
		a, b := regs.at(pc.A), regs.at(pc.B)
		*a, *b = *b, *a
		pc = pc.skip(1)
		goto dispatch
	case lower.Clear:
		*regs.at(pc.A) = Value{}
		pc = pc.skip(1)
		goto dispatch
	case lower.LoadConst:
		*regs.at(pc.A) = *nth(f.code.consts, int(pc.X))
		if pc = pc.skip(1); pc.Op == lower.Return {
			goto leave
		}
		goto dispatch
	case lower.LoadInt:
		*regs.at(pc.A) = Value{&intHeader, uint64(pc.Y)}
		pc = pc.skip(1)
		goto dispatch
	case lower.LoadNone:
		*regs.at(pc.A) = Value{p: &noneHeader}
		pc = pc.skip(1)
		goto dispatch
	case lower.LoadBool:
		*regs.at(pc.A) = Value{&boolHeader, uint64(pc.Y)}
		pc = pc.skip(1)
		goto dispatch
	case lower.CheckBound:
		if regs.at(pc.B).p == nil {
			err = f.code.unbound(pc.B.Index())
			goto raise
		}
		pc = pc.skip(1)
		goto dispatch
	case lower.LoadDeref:
		cell := regs.at(pc.B).p
		if cell == nil || cell.shape.kind != kindCell || cast[Cell](cell).Contents.p == nil {
			err = f.code.unbound(pc.B.Index())
			goto raise
		}
		*regs.at(pc.A) = cast[Cell](cell).Contents
		pc = pc.skip(1)
		goto dispatch
	case lower.StoreDeref:
		cell := regs.at(pc.B).p
		if cell == nil || cell.shape.kind != kindCell {
			err = wrongOperand("cell")
			goto raise
		}
		cast[Cell](cell).Contents = *regs.at(pc.C)
		pc = pc.skip(1)
		goto dispatch

	case lower.CopyFreeVars:
		closure := f.fn.closure
		if closure == nil || len(closure.Items) != int(pc.X) {
			err = wrongOperand("closure")
			goto raise
		}
		for i, cell := range closure.Items {
			*regs.local(pc.A.Index() + i) = cell
		}
		pc = pc.skip(1)
		goto dispatch

	case lower.LoadName:
		if f.namespace.p != &f.fn.scope.globals.Object {
			result, err = t.loadName(f, f.namespace, pc.X)
			goto store
		}
		fallthrough
	case lower.LoadGlobal:
		cache := nth(f.code.globals, int(pc.X))
		if cache.epoch != t.epoch || cache.scope != f.fn.scope {
			result, err = t.loadGlobal(f, pc.X)
			goto store
		}
		*regs.at(pc.A) = *cache.slot
		pc = pc.skip(1)
		goto moves
	case lower.StoreName:
		if f.namespace.p != &f.fn.scope.globals.Object {
			err = t.storeName(f, pc.X, *regs.at(pc.B))
			goto next
		}
		fallthrough
	case lower.StoreGlobal:
		cache := nth(f.code.globals, int(pc.X))
		if cache.epoch != t.epoch || cache.scope != f.fn.scope || cache.isBuiltin {
			err = t.storeGlobal(f, pc.X, *regs.at(pc.B))
			goto next
		}
		*cache.slot = *regs.at(pc.B)
		pc = pc.skip(1)
		goto dispatch

	case lower.LoadAttr:
		goto loadAttr
	case lower.LoadMethod:
		owner, site := *regs.at(pc.B), nth(f.code.attrSites, int(pc.Y))
		e := *site
		if e.shape != owner.p.shape {
			e = *nth(e.table.entries, owner.p.shape.hash()&e.table.mask)
		}
		switch {
		case e.shape != owner.p.shape:
		case e.kind == attrMethod:
			*regs.at(pc.A), *regs.at(pc.A + lower.RegStride) = e.value, owner
			pc = pc.skip(1)
			goto moves
		case e.kind == attrConstant || e.kind == attrClassMethod:
			*regs.at(pc.A), *regs.at(pc.A + lower.RegStride) = e.value, Value{p: e.self}
			pc = pc.skip(1)
			goto moves
		}
		err = t.loadMethod(site, owner, regs.run(pc.A, 2))
		goto next
	case lower.StoreAttr:
		owner, site := *regs.at(pc.B), nth(f.code.attrSites, int(pc.Y))
		e := *site
		if e.shape != owner.p.shape {
			e = *nth(e.table.entries, owner.p.shape.hash()&e.table.mask)
		}
		if e.shape == owner.p.shape && e.kind == attrOwn {
			if values := owner.p.attrs().values; uint(e.index) < uint(len(values)) {
				values[e.index], owner.p.shape = *regs.at(pc.C), e.next
				pc = pc.skip(1)
				goto dispatch
			}
		}
		err = t.storeAttr(site, owner, *regs.at(pc.C))
		goto next

	case lower.Add:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p == b.p {
			if sum := a.n + b.n; a.p == &intHeader && int64((sum^a.n)&(sum^b.n)) >= 0 {
				*regs.at(pc.A) = Value{&intHeader, sum}
				pc = pc.skip(1)
				goto dispatch
			}
			if a.p == &floatHeader {
				*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(a.Float() + b.Float())}
				pc = pc.skip(1)
				goto dispatch
			}
		}
		goto binary
	case lower.Sub:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p == b.p {
			if difference := a.n - b.n; a.p == &intHeader && int64((a.n^b.n)&(a.n^difference)) >= 0 {
				*regs.at(pc.A) = Value{&intHeader, difference}
				pc = pc.skip(1)
				goto dispatch
			}
			if a.p == &floatHeader {
				*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(a.Float() - b.Float())}
				pc = pc.skip(1)
				goto dispatch
			}
		}
		goto binary
	case lower.Mul:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p == b.p {
			if a.p == &floatHeader {
				*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(a.Float() * b.Float())}
				pc = pc.skip(1)
				goto dispatch
			}
			if a.p == &intHeader && a.fitsHalf() && b.fitsHalf() {
				*regs.at(pc.A) = Value{&intHeader, a.n * b.n}
				pc = pc.skip(1)
				goto dispatch
			}
		}
		goto binary
	case lower.TrueDiv:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &floatHeader || b.p != &floatHeader || b.n<<1 == 0 {
			goto binary
		}
		*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(a.Float() / b.Float())}
		pc = pc.skip(1)
		goto dispatch
	case lower.FloorDiv:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader || int64(a.n|(b.n-1)|b.n) < 0 {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n / b.n}
		pc = pc.skip(1)
		goto dispatch
	case lower.Mod:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader || int64(a.n|(b.n-1)|b.n) < 0 {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n % b.n}
		pc = pc.skip(1)
		goto dispatch
	case lower.And:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n & b.n}
		pc = pc.skip(1)
		goto dispatch
	case lower.Or:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n | b.n}
		pc = pc.skip(1)
		goto dispatch
	case lower.Xor:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n ^ b.n}
		pc = pc.skip(1)
		goto dispatch
	case lower.LShift:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader || b.n > 62 || a.n>>(63-b.n) != 0 {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n << b.n}
		pc = pc.skip(1)
		goto dispatch
	case lower.RShift:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader || b.n > 63 {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, uint64(int64(a.n) >> b.n)}
		pc = pc.skip(1)
		goto dispatch
	case lower.Binary:
		goto binary
	case lower.AddInt:
		a, b := regs.at(pc.B), uint64(pc.Y)
		sum := a.n + b
		if a.p != &intHeader || int64((sum^a.n)&(sum^b)) < 0 {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, sum}
		pc = pc.skip(1)
		goto dispatch
	case lower.SubInt:
		a, b := regs.at(pc.B), uint64(pc.Y)
		difference := a.n - b
		if a.p != &intHeader || int64((a.n^b)&(a.n^difference)) < 0 {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, difference}
		pc = pc.skip(1)
		goto dispatch
	case lower.MulInt:
		a := regs.at(pc.B)
		if a.p != &intHeader || !a.fitsHalf() {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, a.n * uint64(pc.Y)}
		pc = pc.skip(1)
		goto dispatch
	case lower.FloorDivInt:
		a := regs.at(pc.B)
		if a.p != &intHeader || int64(a.n) < 0 {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, a.n / uint64(pc.Y)}
		pc = pc.skip(1)
		goto dispatch
	case lower.ModInt:
		a := regs.at(pc.B)
		if a.p != &intHeader || int64(a.n) < 0 {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, a.n % uint64(pc.Y)}
		pc = pc.skip(1)
		goto dispatch
	case lower.AndInt:
		a := regs.at(pc.B)
		if a.p != &intHeader {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, a.n & uint64(pc.Y)}
		pc = pc.skip(1)
		goto dispatch
	case lower.RShiftInt:
		a := regs.at(pc.B)
		if a.p != &intHeader {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, uint64(int64(a.n) >> (pc.Y & 63))}
		pc = pc.skip(1)
		goto dispatch
	case lower.Neg:
		switch a := regs.at(pc.B); {
		case a.p == &floatHeader:
			*regs.at(pc.A) = Value{&floatHeader, a.n ^ 1<<63}
		case a.p == &intHeader && a.n != 1<<63:
			*regs.at(pc.A) = Value{&intHeader, -a.n}
		default:
			result, err = t.Neg(*a)
			goto store
		}
		pc = pc.skip(1)
		goto dispatch

	case lower.Not:
		a := regs.at(pc.B)
		if a.p != &boolHeader {
			truth, err = t.Truth(*a)
			truth = !truth
			goto storeTruth
		}
		*regs.at(pc.A) = Value{&boolHeader, a.n ^ 1}
		pc = pc.skip(1)
		goto dispatch
	case lower.ToBool:
		a := regs.at(pc.B)
		if a.p != &boolHeader {
			truth, err = t.Truth(*a)
			goto storeTruth
		}
		*regs.at(pc.A) = *a
		pc = pc.skip(1)
		goto dispatch
	case lower.Compare:
		if a, b := regs.at(pc.B), regs.at(pc.C); a.p == &intHeader && b.p == &intHeader {
			n := uint64(pc.Y) >> 1 // these shifts pick IfEqual, IfLess or IfGreater
			if int64(a.n) < int64(b.n) {
				n = uint64(pc.Y)
			}
			if int64(a.n) > int64(b.n) {
				n = uint64(pc.Y) >> 2
			}
			*regs.at(pc.A) = Value{&boolHeader, n & 1}
			pc = pc.skip(1)
			goto dispatch
		}
		result, err = t.compareValues(*regs.at(pc.B), *regs.at(pc.C), lower.Test(pc.Y))
		goto store
	case lower.CompareInt:
		result, err = t.compareValues(*regs.at(pc.B), Value{&intHeader, uint64(pc.Y)}, pc.C)
		goto store
	case lower.Is:
		n := uint64(pc.Y)
		if *regs.at(pc.B) == *regs.at(pc.C) {
			n ^= 1
		}
		*regs.at(pc.A) = Value{&boolHeader, n}
		pc = pc.skip(1)
		goto dispatch
	case lower.Contains:
		truth, err = t.Contains(*regs.at(pc.C), *regs.at(pc.B))
		truth = truth != (t.frame.pc.Y != 0)
		goto storeTruth

	case lower.GetItem:
		a, key := regs.at(pc.B), regs.at(pc.C)
		if key.p == &intHeader && a.p.shape.kind == kindSequence {
			items, i := cast[List](a.p).Items, key.n
			if int64(i) < 0 {
				i += uint64(len(items))
			}
			if i < uint64(len(items)) {
				*regs.at(pc.A) = items[i]
				pc = pc.skip(1)
				goto dispatch
			}
		}
		result, err = t.subscript(*a, *key)
		goto store
	case lower.GetItemInt:
		a := regs.at(pc.B)
		if a.p.shape.kind == kindSequence {
			items := cast[List](a.p).Items
			if i := int(pc.Y) + len(items)&int(pc.Y>>31); uint(i) < uint(len(items)) {
				*regs.at(pc.A) = items[i]
				pc = pc.skip(1)
				goto dispatch
			}
		}
		result, err = t.subscript(*a, Value{&intHeader, uint64(pc.Y)})
		goto store
	case lower.SetItem:
		a, key := regs.at(pc.B), regs.at(pc.C)
		if a.p.shape == &ListType.root && key.p == &intHeader {
			items, i := cast[List](a.p).Items, key.n
			if int64(i) < 0 {
				i += uint64(len(items))
			}
			if i < uint64(len(items)) {
				items[i] = *regs.at(pc.A)
				pc = pc.skip(1)
				goto dispatch
			}
		}
		err = t.assignItem(*a, *key, *regs.at(pc.A))
		goto next

	case lower.Jump:
		pc = pc.skip(pc.X)
		goto dispatch
	case lower.Loop:
		if t.fuel--; t.fuel < 0 {
			goto poll
		}
		pc = pc.skip(pc.X)
		goto dispatch
	case lower.JumpIf:
		a := regs.at(pc.B)
		n := a.n
		if a.p != &boolHeader && a.p != &intHeader && a.p != &noneHeader {
			switch shape := a.p.shape; {
			case shape.kind == kindSequence:
				n = uint64(len(cast[List](a.p).Items))
			case shape.typ.Bool == nil && shape.typ.Len == nil:
				n = 1
			default:
				truth, err = t.Truth(*a)
				goto branch
			}
		}
		if (n != 0) != (pc.Y != 0) {
			pc = pc.skip(pc.X)
			goto dispatch
		}
		pc = pc.skip(1)
		goto dispatch
	case lower.JumpIfNone:
		if (regs.at(pc.B).p == &noneHeader) != (pc.Y != 0) {
			pc = pc.skip(pc.X)
			goto dispatch
		}
		pc = pc.skip(1)
		goto dispatch
	case lower.JumpIs:
		if (*regs.at(pc.B) == *regs.at(pc.C)) != (pc.Y != 0) {
			pc = pc.skip(pc.X)
			goto dispatch
		}
		pc = pc.skip(1)
		goto dispatch
	case lower.JumpContains:
		truth, err = t.Contains(*regs.at(pc.C), *regs.at(pc.B))
		goto branch
	case lower.JumpCompare:
		a, b, outcome := regs.at(pc.B), regs.at(pc.C), lower.IfEqual
		switch {
		case a.p == &intHeader && b.p == &intHeader:
			if int64(a.n) < int64(b.n) {
				outcome = lower.IfLess
			}
			if int64(a.n) > int64(b.n) {
				outcome = lower.IfGreater
			}
		case a.p == &floatHeader && b.p == &floatHeader && a.Float() < b.Float():
			outcome = lower.IfLess
		case a.p == &floatHeader && b.p == &floatHeader && a.Float() > b.Float():
			outcome = lower.IfGreater
		case a.p.shape.kind == kindStr && b.p.shape.kind == kindStr && len(cast[Str](a.p).s) == 1 && len(cast[Str](b.p).s) == 1:
			x, y := cast[Str](a.p).s[0], cast[Str](b.p).s[0]
			if x < y {
				outcome = lower.IfLess
			}
			if x > y {
				outcome = lower.IfGreater
			}
		default:
			truth, err = t.takesJump(*a, *b, pc.A)
			goto jumpIfTrue
		}
		if pc.A&outcome != 0 {
			pc = pc.skip(pc.X)
			goto dispatch
		}
		pc = pc.skip(1)
		goto dispatch
	case lower.JumpCompareInt:
		a, outcome := regs.at(pc.B), lower.IfEqual
		if a.p != &intHeader {
			truth, err = t.takesJump(*a, Value{&intHeader, uint64(pc.Y)}, pc.A)
			goto jumpIfTrue
		}
		if int64(a.n) < int64(pc.Y) {
			outcome = lower.IfLess
		}
		if int64(a.n) > int64(pc.Y) {
			outcome = lower.IfGreater
		}
		if pc.A&outcome != 0 {
			pc = pc.skip(pc.X)
			goto dispatch
		}
		pc = pc.skip(1)
		goto dispatch

	case lower.GetIter:
		if a := regs.at(pc.B); pc.Y != 0 && a.p.shape.kind == kindSequence {
			result, err = t.iterateInLoop(*a), nil
			goto store
		}
		result, err = t.Iter(*regs.at(pc.B))
		goto store
	case lower.LoopFor:
		if t.fuel--; t.fuel < 0 {
			goto poll
		}
		pc = pc.skip(pc.X)
		fallthrough
	case lower.ForIter:
		o := regs.at(pc.B).p
		if o.shape.kind == kindRangeIterator {
			it := cast[RangeIterator](o)
			if it.Left <= 0 {
				pc = pc.skip(pc.X)
				goto dispatch
			}
			*regs.at(pc.A) = Value{&intHeader, uint64(it.Next)}
			it.Next += it.Step
			it.Left--
			pc = pc.skip(1)
			goto dispatch
		}
		if o.shape.kind == kindSequenceIterator {
			it := cast[SequenceIterator](o)
			if uint(it.Index) < uint(len(*it.Items)) {
				*regs.at(pc.A) = (*it.Items)[it.Index]
				it.Index++
				pc = pc.skip(1)
				goto dispatch
			}
			if it.Sequence, it.Items = (Value{}), &EmptyTuple.Items; it.isPrivate {
				t.spareIterator = it
			}
			pc = pc.skip(pc.X)
			goto dispatch
		}
		f.save(pc)
		if o.shape == &GeneratorType.root && cast[Generator](o).state <= suspended {
			result = Value{p: &noneHeader}
			goto resumeGenerator
		}
		if typ := o.shape.typ; typ.NextPair != nil && typ.class == nil {
			truth, err = t.forPair(*regs.at(pc.B))
			goto jumpIfTrue
		}
		if next := o.shape.typ.Next; next != nil {
			result, err = next(t, Value{p: o})
		} else {
			result, err = t.Next(*regs.at(pc.B))
		}
		if result.p != nil && err == nil {
			goto store
		}
		if truth = true; err != nil && Raised(err, StopIteration) {
			err = nil
		}
		goto jumpIfTrue

	case lower.BuildTuple:
		result, err = t.NewTuple(regs.run(pc.B, int(pc.X))...), nil
		goto store
	case lower.BuildList:
		result, err = t.listOf(regs.run(pc.B, int(pc.X))), nil
		goto store
	case lower.ListAppend:
		o := regs.at(pc.B).p
		if o.shape != &ListType.root {
			err = wrongOperand("list")
			goto raise
		}
		list := cast[List](o)
		n := len(list.Items)
		if n >= cap(list.Items) {
			list.Append(t, *regs.at(pc.C))
			err = nil
			goto next
		}
		list.Items = list.Items[:n+1]
		list.Items[n] = *regs.at(pc.C)
		pc = pc.skip(1)
		goto dispatch
	case lower.UnpackPair:
		a := *regs.at(pc.B)
		if a.p.shape.kind != kindSequence || len(cast[Tuple](a.p).Items) != 2 {
			err = t.unpackPair(a, regs.at(pc.C), regs.at(pc.A))
			goto next
		}
		items := cast[Tuple](a.p).Items
		*regs.at(pc.C), *regs.at(pc.A) = items[0], items[1]
		pc = pc.skip(1)
		goto dispatch
	case lower.Unpack:
		a := regs.at(pc.B).p
		if a.shape.kind != kindSequence || len(cast[Tuple](a).Items) != int(pc.X) {
			err = t.unpack(*regs.at(pc.B), regs.run(pc.A, int(pc.X)), -1)
			goto next
		}
		items, last := cast[Tuple](a).Items, pc.skip(pc.Y)
		for i := int(pc.Y); i < len(items); i++ {
			*regs.above(pc.A).local(len(items) - 1 - i) = items[i]
		}
		for i := 0; pc != last; i++ {
			pc = pc.skip(1)
			*regs.at(pc.A) = *nth(items, i)
		}
		pc = pc.skip(1)
		goto dispatch

	case lower.OrderCall:
		if a, b := regs.at(pc.B), regs.at(pc.B+lower.RegStride); a.p == nil {
			*a, *b = *b, Value{}
		}
		pc = pc.skip(1)
		goto dispatch
	case lower.Call, lower.CallMethod:
		goto call
	case lower.PushExcInfo:
		exc := regs.at(pc.B).p
		if exc.shape.typ.Flags&isException == 0 {
			err = wrongOperand("exception")
			goto raise
		}
		*regs.at(pc.A), *regs.at(pc.A + lower.RegStride) = Value{p: &noneHeader}, Value{p: exc}
		if f.handled != nil {
			regs.at(pc.A).p = &f.handled.Object
		}
		f.handled = cast[Exception](exc)
		pc = pc.skip(1)
		goto dispatch
	case lower.PopExcept:
		f.handled = nil
		if exc := regs.at(pc.B).p; exc.shape.typ.Flags&isException != 0 {
			f.handled = cast[Exception](exc)
		}
		pc = pc.skip(1)
		goto dispatch
	case lower.CallKw, lower.CallMethodKw:
		result, err = t.callWithNames(f)
		goto store
	case lower.Return:
		goto leave
	case lower.Yield, lower.YieldFrom:
		result = *regs.at(pc.B)
		goto yield
	case lower.Send:
		o := regs.at(pc.B).p
		if result = *regs.at(pc.A); o.shape.kind == kindGenerator {
			if state := cast[Generator](o).state; state == suspended || state == created && result.p == &noneHeader {
				goto resumeGenerator
			}
		}
		result, err = t.sendFromLoop(f)
		goto store
	case lower.MakeGenerator:
		if result, truth, err = t.leave(t.makeGenerator(f)); truth {
			t.nesting--
			return result, err
		}
		goto store

	default:
		op := &slowOps[pc.Op]
		if op.value != nil {
			result, err = op.value(t, operands{f, pc.Instr})
			goto store
		}
		err = op.effect(t, operands{f, pc.Instr})
		goto next
	}

	// The commonest instructions are out here, so that those that they tend to follow
	// can reach them by a direct branch, which is cheaper than the jump table.
loadAttr:
	{
		owner, site := regs.at(pc.B).p, nth(f.code.attrSites, int(pc.Y))
		e := *site
		if e.shape != owner.shape {
			e = *nth(e.table.entries, owner.shape.hash()&e.table.mask)
		}
		var v Value
		switch {
		case e.shape != owner.shape:
		case e.kind == attrOwn:
			v = *nth(owner.attrs().values, e.index)
		case e.kind == attrConstant:
			v = e.value
		case e.kind == attrInDict:
			entries := cast[Dict](nth(owner.attrs().values, len(e.shape.typ.fields)).p).entries
			if uint(e.index) < uint(len(entries)) && entries[e.index].Key.p == &e.table.name.Object {
				v = entries[e.index].Value
			}
		}
		if v.p != nil {
			*regs.at(pc.A) = v
			if pc = pc.skip(1); pc.Op == lower.LoadAttr {
				goto loadAttr
			}
			goto dispatch
		}
		f.save(pc)
		result, err = t.loadAttr(site, *regs.at(pc.B), true)
		goto store
	}

moves:
	for pc.Op == lower.Move {
		*regs.at(pc.A) = *regs.at(pc.B)
		pc = pc.skip(1)
	}
	if pc.Op != lower.Call && pc.Op != lower.CallMethod {
		goto dispatch
	}
	f.save(pc)

call:
	callee, first, count, instance = regs.at(pc.B).p, pc.C, int(pc.X), nil
	if pc.Op == lower.CallMethod && regs.at(first-lower.RegStride).p != nil {
		first, count = first-lower.RegStride, count+1
	}
	if callee.shape.kind != kindFunction {
		goto callOther
	}

enter: // The arguments become the callee's first locals where they lie.
	{
		fn, g := cast[Function](callee), f.next
		c, room := fn.code, int(f.room)-first.Index()
		if room <= c.registers || g == nil || int(f.depth) >= t.RecursionLimit || t.fuel <= 0 {
			goto enterSlowly
		}
		if c.arity != count {
			if fn.defaults == nil || uint(c.arity-count) > uint(len(fn.defaults.Items)) {
				goto enterSlowly
			}
			for defaults := fn.defaults.Items; count < c.arity; count++ {
				*regs.above(first).local(count) = *nth(defaults, len(defaults)-c.arity+count)
			}
		}
		t.fuel--
		if instance != nil {
			g.flags, g.namespace.p = returnsInstance, instance
		}
		g.room, g.depth = int32(room), f.depth+1
		pc, regs = c.entry, regs.above(first)
		g.regs, g.code, g.fn, g.back, t.frame = regs, c, fn, f, g
		for f = g; count < c.locals; count++ {
			regs.local(count).p = nil
		}
		goto dispatch
	}

enterSlowly:
	result, err = t.enterSlowly(cast[Function](callee), regs.run(first, count), instance)
	goto store

callOther: // Where there is no self yet, its register is free for one.
	switch kind := callee.shape.kind; {
	case kind == kindBuiltin:
		b := cast[Builtin](callee)
		if b.self.p != nil && first == pc.C {
			first, count = first-lower.RegStride, count+1
			*regs.at(first) = b.self
		} else if b.self.p != nil || b.owner != nil && (count == 0 || regs.at(first).p.shape.typ != b.owner || !b.isMethod) {
			break
		}
		switch arg := regs.at(first).p; {
		case b.arity != count:
			result, err = b.call(t, regs.run(first, count), nil)
			goto store
		case b.shortcut == shortcutLen && arg.shape.kind == kindSequence:
			*regs.at(pc.A) = Value{&intHeader, uint64(len(cast[List](arg).Items))}
		case b.shortcut == shortcutLen && arg.shape.kind == kindStr:
			*regs.at(pc.A) = Value{&intHeader, uint64(cast[Str](arg).length)}
		case b.shortcut == shortcutIsInstance && regs.at(first+lower.RegStride).p == &arg.shape.typ.Object:
			*regs.at(pc.A) = Value{&boolHeader, 1}
		case b.shortcut == shortcutAppend && len(cast[List](arg).Items) < cap(cast[List](arg).Items):
			list := cast[List](arg)
			list.Items = list.Items[:len(list.Items)+1]
			list.Items[len(list.Items)-1] = *regs.at(first + lower.RegStride)
			*regs.at(pc.A) = Value{p: &noneHeader}
		default:
			result, err = b.fn(t, regs.run(first, count))
			goto store
		}
		pc = pc.skip(1)
		goto dispatch
	case first != pc.C:
	case kind == kindClass:
		if cls := cast[Type](callee); cls.class != nil && cls.class.plainInit != nil && cls.Flags&isException == 0 {
			instance = t.newInstance(cls).p
			f = t.frame
			pc, regs = f.pc, f.regs
			callee, first, count = &instance.shape.typ.class.plainInit.Object, pc.C-lower.RegStride, int(pc.X)+1
			*regs.at(first) = Value{p: instance}
			goto enter
		}
	case kind == kindMethod && cast[Method](callee).Func.p.shape.kind == kindFunction:
		method := cast[Method](callee)
		callee, first, count = method.Func.p, first-lower.RegStride, count+1
		*regs.at(first) = method.Self
		goto enter
	}
	result, err = t.callOther(*regs.at(pc.B), regs.run(first, count), nil)
	goto store

leave:
	result = *regs.at(pc.B)
	switch {
	case f.flags == 0:
	case f.flags == returnsInstance && result.p == &noneHeader:
		result, f.namespace.p, f.flags = f.namespace, nil, 0
	case f.flags == returnsOperand && result.p != &notImplementedHeader:
		f.flags = 0
	case f.flags == returnsToGo:
		t.frame, f.flags = f.back, 0
		t.nesting--
		return result, nil
	default:
		f.save(pc)
		if result, truth, err = t.leave(result); truth {
			t.nesting--
			return result, err
		}
		goto store
	}
	f = f.back
	t.frame = f
	pc, regs = f.pc, f.regs
	*regs.at(pc.A) = result
	pc = pc.skip(1)
	goto dispatch

yield: // result
	if f.flags&(inGenerator|isPlain|collects) != inGenerator {
		if result, err = t.yieldSlowly(result); result.p == nil || err != nil {
			goto next
		}
		f = t.frame
	}
	f.generator.state = suspended
	t.frame, f.back = f.back, nil
	if f.flags&returnsToGo != 0 {
		t.nesting--
		return result, nil
	}
	f = t.frame
	pc, regs = f.pc, f.regs
	*regs.at(pc.A) = result
	if pc = pc.skip(1); pc.Op == lower.YieldFrom {
		f.save(pc)
		result = *regs.at(pc.B)
		goto yield
	}
	goto dispatch

resumeGenerator: // the one in register B, and send it result
	{
		g := cast[Generator](regs.at(pc.B).p)
		if t.fuel <= 0 || int(f.depth) >= t.RecursionLimit || f.next == nil {
			err = t.pushGenerator(g, result)
			goto resume
		}
		t.fuel--
		var spare window
		if outer := f.generator; outer != nil {
			spare, g.spareRoom = outer.spare, outer.spareRoom
		} else {
			spare, g.spareRoom = regs.from(f.code.registers), f.room-int32(f.code.registers)
		}
		own := &g.frame
		g.state, own.depth, own.flags = running, f.depth+1, own.flags&^returnsToGo
		g.spare, own.back, own.next, t.frame = spare, f, f.next, own
		f, pc, regs = own, own.pc, own.regs
		*regs.at(pc.A) = result
		if pc.Op == lower.YieldFrom && pc.Y != 0 { // straight on to the generator that it waits for
			pc = pc.skip(pc.X)
			if o := regs.at(pc.B).p; o.shape.kind == kindGenerator && cast[Generator](o).state == suspended {
				f.save(pc)
				goto resumeGenerator
			}
			goto dispatch
		}
		pc = pc.skip(1)
		goto dispatch
	}

binary:
	result, err = t.arithmetic(pc.X, *regs.at(pc.B), *regs.at(pc.C))
	goto store

withInt:
	result, err = t.arithmetic(pc.X, *regs.at(pc.B), Value{&intHeader, uint64(pc.Y)})

store: // An absent result means that the thread has been set to go on elsewhere.
	if result.p == nil || err != nil {
		goto resume
	}
	f = t.frame
	pc, regs = f.pc, f.regs
	*regs.at(pc.A) = result
	if pc = pc.skip(1); t.woken.Load() {
		goto woken
	}
	goto dispatch

storeTruth:
	if result = (Value{p: &boolHeader}); truth {
		result.n = 1
	}
	goto store

poll:
	truth, err = true, t.pollInLoop()
	goto jumpIfTrue

branch:
	truth = truth != (t.frame.pc.Y != 0)

jumpIfTrue:
	if truth && err == nil {
		f = t.frame
		if pc, regs = f.pc.skip(f.pc.X), f.regs; t.woken.Load() {
			goto woken
		}
		goto dispatch
	}

next:
	if err != nil {
		goto raise
	}
	f = t.frame
	if pc, regs = f.pc.skip(1), f.regs; !t.woken.Load() {
		goto dispatch
	}

woken: // Every instruction that can take long ends by testing for this.
	f.save(pc)
	err = t.checkBetweenSteps()

resume:
	if err != nil {
		goto raise
	}
	f = t.frame
	pc, regs = f.pc, f.regs
	goto dispatch

raise:
	if err = t.unwind(err); err == nil {
		goto resume
	}
	t.nesting--
	return Value{}, err
}

// wrongOperand is the error for a value that no compiler would give an instruction.
func wrongOperand(want string) error { return SystemError.Errorf("the bytecode needs a %s here", want) }
