package core

import (
	"math"

	"github.com/pyc/pyc/vm/internal/lower"
)

// run runs the thread's top frame, after raising thrown in it unless that is nil,
// until the frame outermost returns or yields.
func (t *Thread) run(outermost *frame, thrown error) (Value, error) {
	return t.loop(t, outermost, thrown)
}

// interpret is the eval loop. After a change, "go generate" renews its twin: see unsafe_bare.go.
//
// Each case holds only a fast path, which goes straight on to step. The rest is a call, after
// which control goes to one of the labels at the end. Those read the frame, the
// position and the registers back from the thread: so nothing has to survive a
// call in a machine register, and a callee can push a frame or switch this one
// to the plain program. The function is large enough for Go to inline only the
// smallest helpers, which is why overflow checks are spelled out.
//
// The position is saved in the frame only for a call, or an error.
//
// Go lays out a block that two paths lead to after both of them. So the commonest
// path of a hot case comes first and joins no other, even if that repeats a line.
//
//nolint:funlen,gocyclo,gocognit,maintidx,cyclop // one switch is what makes dispatch a jump table
func (t *Thread) interpret(outermost *frame, thrown error) (Value, error) {
	var (
		f      = t.frame
		pc     = f.pc
		regs   = f.regs
		result Value
		truth  bool
		err    error

		// Of a call. A for loop borrows the first two, for its iterator and its target.
		callee *Object
		first  lower.Reg
		count  int
		locals window
		room   int
	)
	t.nesting++
	outermost.flags, outermost.nesting, outermost.serial = outermost.flags|returnsToGo, uint16(t.nesting), uint32(t.serial)
	if t.nesting > maxNesting && thrown == nil {
		thrown = recursionError("")
	}
	if thrown != nil {
		err = thrown
		goto raise
	}

	pc = pc.before()

step:
	pc = pc.skip(1)

dispatch:
	f.leaveBehind()
	switch pc.Op {
	case lower.Move:
		*regs.at(pc.A) = *regs.at(pc.B)
		goto moves
	case lower.Swap:
		a, b := regs.at(pc.A), regs.at(pc.B)
		*a, *b = *b, *a
		goto step
	case lower.Clear:
		*regs.at(pc.A) = Value{}
		goto step
	case lower.LoadConst:
		*regs.at(pc.A) = *nth(f.code.consts, int(pc.X))
		if pc.skip(1).Op != lower.Return {
			goto moves
		}
		pc = pc.skip(1)
		goto leave
	case lower.LoadInt:
		*regs.at(pc.A) = Value{&intHeader, uint64(pc.Y)}
		goto moves
	case lower.LoadNone:
		*regs.at(pc.A) = Value{p: &noneHeader}
		goto step
	case lower.LoadBool:
		*regs.at(pc.A) = Value{&boolHeader, uint64(pc.Y)}
		goto step
	case lower.CheckBound:
		if regs.at(pc.B).p == nil {
			f.save(pc)
			err = f.code.unbound(pc.B.Index())
			goto raise
		}
		goto step
	case lower.LoadDeref:
		cell := regs.at(pc.B).p
		if cell == nil || cell.shape.kind != kindCell || cast[Cell](cell).Contents.p == nil {
			f.save(pc)
			err = f.code.unbound(pc.B.Index())
			goto raise
		}
		*regs.at(pc.A) = cast[Cell](cell).Contents
		goto step
	case lower.StoreDeref:
		cell := regs.at(pc.B).p
		if cell == nil || cell.shape.kind != kindCell {
			f.save(pc)
			err = wrongOperand("cell")
			goto raise
		}
		cast[Cell](cell).Contents = *regs.at(pc.C)
		goto step

	case lower.CopyFreeVars:
		closure := f.fn.closure
		if closure == nil || len(closure.Items) != int(pc.X) {
			f.save(pc)
			err = wrongOperand("closure")
			goto raise
		}
		for i, cell := range closure.Items {
			*regs.local(pc.A.Index() + i) = cell
		}
		goto step

	case lower.LoadName:
		if f.namespace.p != &f.fn.scope.globals.Object {
			f.save(pc)
			result, err = t.loadName(f, f.namespace, pc.X)
			goto store
		}
		fallthrough
	case lower.LoadGlobal:
		cache := nth(f.code.globals, int(pc.X))
		if cache.epoch != t.epoch || cache.scope != f.fn.scope {
			f.save(pc)
			result, err = t.loadGlobal(f, pc.X)
			goto store
		}
		*regs.at(pc.A) = *cache.slot
		goto moves
	case lower.StoreName:
		if f.namespace.p != &f.fn.scope.globals.Object {
			f.save(pc)
			err = t.storeName(f, pc.X, *regs.at(pc.B))
			goto next
		}
		fallthrough
	case lower.StoreGlobal:
		cache := nth(f.code.globals, int(pc.X))
		if cache.epoch != t.epoch || cache.scope != f.fn.scope || cache.isBuiltin {
			f.save(pc)
			err = t.storeGlobal(f, pc.X, *regs.at(pc.B))
			goto next
		}
		*cache.slot = *regs.at(pc.B)
		goto step

	case lower.LoadMethod:
		owner, e := *regs.at(pc.B), *nth(f.code.attrSites, int(pc.Y))
		if e.method == owner.p.shape {
			*regs.at(pc.A), *regs.at(pc.A + lower.RegStride) = e.value, owner
			goto moves
		}
		if e.shape != owner.p.shape {
			e = *nth(e.table.entries, owner.p.shape.hash()&e.table.mask)
			*nth(f.code.attrSites, int(pc.Y)) = e
		}
		switch {
		case e.method == owner.p.shape:
			*regs.at(pc.A), *regs.at(pc.A + lower.RegStride) = e.value, owner
			goto moves
		case e.shape == owner.p.shape && (e.kind == attrConstant || e.kind == attrClassMethod):
			*regs.at(pc.A), *regs.at(pc.A + lower.RegStride) = e.value, Value{p: e.self}
			goto moves
		case e.shape != owner.p.shape || e.kind == attrInDict && e.value.p != nil:
			f.save(pc)
			result, err = t.loadMethod(&f.code.attrSites[pc.Y], owner, regs.at(pc.A+lower.RegStride))
			goto store
		}
		regs.at(pc.A + lower.RegStride).p = nil
		fallthrough
	case lower.LoadAttr:
		owner, e := regs.at(pc.B).p, *nth(f.code.attrSites, int(pc.Y))
		if e.own == owner.shape {
			if v := nth(owner.attrs().values, e.index); v.p != nil {
				*regs.at(pc.A) = *v
				goto step
			}
		}
		if e.shape != owner.shape {
			e = *nth(e.table.entries, owner.shape.hash()&e.table.mask)
			*nth(f.code.attrSites, int(pc.Y)) = e
		}
		switch {
		case e.own == owner.shape && nth(owner.attrs().values, e.index).p != nil:
			*regs.at(pc.A) = *nth(owner.attrs().values, e.index)
			goto step
		case e.shape != owner.shape:
		case e.kind == attrConstant:
			*regs.at(pc.A) = e.value
			goto step
		case e.kind == attrInDict:
			entries := cast[Dict](nth(owner.attrs().values, len(e.shape.typ.fields)).p).entries
			if uint(e.index) < uint(len(entries)) && entries[e.index].Key.p == e.key {
				*regs.at(pc.A) = entries[e.index].Value
				goto step
			}
		case e.kind == attrProperty:
			if callee = cast[Property](e.value.p).getter.p; callee != nil && callee.shape.kind == kindFunction {
				first, count = f.code.last, 1
				*regs.at(first) = *regs.at(pc.B)
				f.save(pc)
				goto enter
			}
		}
		f.save(pc)
		result, err = t.loadAttr(&f.code.attrSites[pc.Y], *regs.at(pc.B))
		goto store
	case lower.StoreAttr:
		owner, e := regs.at(pc.B).p, *nth(f.code.attrSites, int(pc.Y))
		if e.own == owner.shape && uint(e.index) < uint(len(owner.attrs().values)) {
			owner.attrs().values[e.index], owner.shape = *regs.at(pc.C), e.next
			goto step
		}
		e = *nth(e.table.entries, owner.shape.hash()&e.table.mask)
		*nth(f.code.attrSites, int(pc.Y)) = e
		if e.own == owner.shape && uint(e.index) < uint(len(owner.attrs().values)) {
			owner.attrs().values[e.index], owner.shape = *regs.at(pc.C), e.next
			goto step
		}
		f.save(pc)
		err = t.storeAttr(&f.code.attrSites[pc.Y], *regs.at(pc.B), *regs.at(pc.C))
		goto next

	case lower.Add:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p == b.p {
			if sum := a.n + b.n; a.p == &intHeader && int64((sum^a.n)&(sum^b.n)) >= 0 {
				*regs.at(pc.A) = Value{&intHeader, sum}
				goto step
			}
			if a.p == &floatHeader {
				*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(a.Float() + b.Float())}
				goto step
			}
		}
		if a.p.shape.kind == kindStr && b.p.shape.kind == kindStr {
			f.save(pc)
			result, err = t.ConcatStr(cast[Str](a.p), cast[Str](b.p))
			goto store
		}
		goto binary
	case lower.Sub:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p == b.p {
			if difference := a.n - b.n; a.p == &intHeader && int64((a.n^b.n)&(a.n^difference)) >= 0 {
				*regs.at(pc.A) = Value{&intHeader, difference}
				goto step
			}
			if a.p == &floatHeader {
				*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(a.Float() - b.Float())}
				goto step
			}
		}
		goto binary
	case lower.Mul:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p == b.p {
			if a.p == &floatHeader {
				*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(a.Float() * b.Float())}
				goto step
			}
			if a.p == &intHeader && a.fitsHalf() && b.fitsHalf() {
				*regs.at(pc.A) = Value{&intHeader, a.n * b.n}
				goto step
			}
		}
		goto binary
	case lower.TrueDiv:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &floatHeader || b.p != &floatHeader || b.n<<1 == 0 {
			goto binary
		}
		*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(a.Float() / b.Float())}
		goto step
	case lower.FloorDiv, lower.Mod:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader || int64(a.n) < 0 || int64(b.n) <= 0 {
			goto binary
		}
		n, remainder := a.n/b.n, a.n%b.n
		if pc.Op == lower.Mod {
			n = remainder
		}
		*regs.at(pc.A) = Value{&intHeader, n}
		goto step
	case lower.And:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n & b.n}
		goto step
	case lower.Or:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n | b.n}
		goto step
	case lower.Xor:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n ^ b.n}
		goto step
	case lower.LShift:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader || b.n > 62 || a.n>>(63-b.n) != 0 {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, a.n << b.n}
		goto step
	case lower.RShift:
		a, b := regs.at(pc.B), regs.at(pc.C)
		if a.p != &intHeader || b.p != &intHeader || b.n > 63 {
			goto binary
		}
		*regs.at(pc.A) = Value{&intHeader, uint64(int64(a.n) >> b.n)}
		goto step
	case lower.Binary:
		goto binary
	case lower.AddInt:
		a, b := regs.at(pc.B), uint64(pc.Y)
		sum := a.n + b
		if a.p != &intHeader || int64((sum^a.n)&(sum^b)) < 0 {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, sum}
		goto step
	case lower.SubInt:
		a, b := regs.at(pc.B), uint64(pc.Y)
		difference := a.n - b
		if a.p != &intHeader || int64((a.n^b)&(a.n^difference)) < 0 {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, difference}
		goto step
	case lower.MulInt:
		a := regs.at(pc.B)
		if a.p != &intHeader || !a.fitsHalf() {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, a.n * uint64(pc.Y)}
		goto step
	case lower.FloorDivInt:
		a := regs.at(pc.B)
		if a.p != &intHeader || int64(a.n) < 0 {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, a.n / uint64(pc.Y)}
		goto step
	case lower.ModInt:
		a := regs.at(pc.B)
		if a.p != &intHeader || int64(a.n) < 0 {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, a.n % uint64(pc.Y)}
		goto step
	case lower.AndInt:
		a := regs.at(pc.B)
		if a.p != &intHeader {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, a.n & uint64(pc.Y)}
		goto step
	case lower.RShiftInt:
		a := regs.at(pc.B)
		if a.p != &intHeader {
			goto withInt
		}
		*regs.at(pc.A) = Value{&intHeader, uint64(int64(a.n) >> (pc.Y & 63))}
		goto step
	case lower.Neg:
		switch a := regs.at(pc.B); {
		case a.p == &floatHeader:
			*regs.at(pc.A) = Value{&floatHeader, a.n ^ 1<<63}
		case a.p == &intHeader && a.n != 1<<63:
			*regs.at(pc.A) = Value{&intHeader, -a.n}
		default:
			f.save(pc)
			result, err = t.Neg(*a)
			goto store
		}
		goto step

	case lower.Not:
		a := regs.at(pc.B)
		if a.p != &boolHeader {
			f.save(pc)
			truth, err = t.Truth(*a)
			truth = !truth
			goto storeTruth
		}
		*regs.at(pc.A) = Value{&boolHeader, a.n ^ 1}
		goto step
	case lower.ToBool:
		a := regs.at(pc.B)
		if a.p != &boolHeader {
			f.save(pc)
			truth, err = t.Truth(*a)
			goto storeTruth
		}
		*regs.at(pc.A) = *a
		goto step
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
			goto step
		}
		f.save(pc)
		result, err = t.compareValues(*regs.at(pc.B), *regs.at(pc.C), lower.Test(pc.Y))
		goto store
	case lower.CompareInt:
		a, outcome := regs.at(pc.B), lower.IfEqual
		if a.p != &intHeader {
			f.save(pc)
			result, err = t.compareValues(*a, Value{&intHeader, uint64(pc.Y)}, pc.C)
			goto store
		}
		if int64(a.n) < int64(pc.Y) {
			outcome = lower.IfLess
		}
		if int64(a.n) > int64(pc.Y) {
			outcome = lower.IfGreater
		}
		*regs.at(pc.A) = Value{&boolHeader, min(uint64(pc.C&outcome), 1)}
		goto step
	case lower.Is:
		n := uint64(pc.Y)
		if *regs.at(pc.B) == *regs.at(pc.C) {
			n ^= 1
		}
		*regs.at(pc.A) = Value{&boolHeader, n}
		goto step
	case lower.Contains:
		f.save(pc)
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
				goto step
			}
		}
		result = *key
		goto subscript
	case lower.GetItemInt:
		a := regs.at(pc.B)
		if a.p.shape.kind == kindSequence {
			items := cast[List](a.p).Items
			if i := int(pc.Y) + len(items)&int(pc.Y>>31); uint(i) < uint(len(items)) {
				*regs.at(pc.A) = items[i]
				goto step
			}
		}
		result = Value{&intHeader, uint64(pc.Y)}
		goto subscript
	case lower.GetSlice:
		f.save(pc)
		result, err = getSlice(t, operands{f, pc.Instr})
		goto store
	case lower.SetItem:
		a, key := regs.at(pc.B), regs.at(pc.C)
		if a.p.shape == listShape && key.p == &intHeader {
			items, i := cast[List](a.p).Items, key.n
			if int64(i) < 0 {
				i += uint64(len(items))
			}
			if i < uint64(len(items)) {
				items[i] = *regs.at(pc.A)
				goto stored
			}
		}
		f.save(pc)
		if a.p.shape.kind == kindDict {
			err = cast[Dict](a.p).Set(t, *key, *regs.at(pc.A))
		} else {
			err = t.SetItem(*a, *key, *regs.at(pc.A))
		}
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
		if a.p == &boolHeader {
			if int32(a.n) == pc.Y {
				goto step
			}
			pc = pc.skip(pc.X)
			goto dispatch
		}
		n := a.n
		switch shape := a.p.shape; {
		case a.p == &intHeader || a.p == &noneHeader:
		case shape.kind == kindSequence:
			n = uint64(len(cast[List](a.p).Items))
		case shape.typ.Bool == nil && shape.typ.Len == nil:
			n = 1
		case shape.kind == kindStr:
			n = uint64(cast[Str](a.p).length)
		default:
			f.save(pc)
			truth, err = t.Truth(*a)
			goto branch
		}
		if int32(min(n, 1)) == pc.Y {
			goto step
		}
		pc = pc.skip(pc.X)
		goto dispatch
	case lower.JumpIfNone:
		if regs.at(pc.B).p == &noneHeader {
			pc = pc.skip(pc.X)
			goto dispatch
		}
		goto step
	case lower.JumpIfNotNone:
		if regs.at(pc.B).p == &noneHeader {
			goto step
		}
		pc = pc.skip(pc.X)
		goto dispatch
	case lower.JumpIs:
		if (*regs.at(pc.B) == *regs.at(pc.C)) != (pc.Y != 0) {
			pc = pc.skip(pc.X)
			goto dispatch
		}
		goto step
	case lower.JumpContains:
		if f.save(pc); regs.at(pc.C).p.shape.typ.Contains != nil {
			truth, err = regs.at(pc.C).p.shape.typ.Contains(t, *regs.at(pc.C), *regs.at(pc.B))
		} else {
			truth, err = t.Contains(*regs.at(pc.C), *regs.at(pc.B))
		}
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
		case a.p == &floatHeader && b.p == &floatHeader:
			if x, y := a.Float(), b.Float(); x < y {
				outcome = lower.IfLess
			} else if x > y {
				outcome = lower.IfGreater
			} else if x != y {
				outcome = lower.IfUnordered
			}
		case a.p.shape.kind == kindStr && b.p.shape.kind == kindStr:
			switch x, y := cast[Str](a.p).s, cast[Str](b.p).s; {
			case a.p == b.p:
			case len(x) != len(y) && (pc.A^pc.A>>2)&lower.IfLess == 0: // their order does not matter
				outcome = lower.IfLess
			case x == "" || y == "" || x[0] == y[0] && len(x)+len(y) > 2:
				f.save(pc)
				truth, err = t.takesJump(*a, *b, pc.A)
				goto jumpIfTrue
			case x[0] < y[0]:
				outcome = lower.IfLess
			case x[0] > y[0]:
				outcome = lower.IfGreater
			}
		default:
			f.save(pc)
			truth, err = t.takesJump(*a, *b, pc.A)
			goto jumpIfTrue
		}
		if pc.A&outcome != 0 {
			pc = pc.skip(pc.X)
			goto dispatch
		}
		goto step
	case lower.JumpCompareInt:
		a, outcome := regs.at(pc.B), lower.IfEqual
		switch {
		case a.p == &intHeader:
			if int64(a.n) < int64(pc.Y) {
				outcome = lower.IfLess
			}
			if int64(a.n) > int64(pc.Y) {
				outcome = lower.IfGreater
			}
		case a.p == &floatHeader && a.Float() < float64(pc.Y):
			outcome = lower.IfLess
		case a.p == &floatHeader && a.Float() > float64(pc.Y):
			outcome = lower.IfGreater
		default:
			f.save(pc)
			truth, err = t.takesJump(*a, Value{&intHeader, uint64(pc.Y)}, pc.A)
			goto jumpIfTrue
		}
		if pc.A&outcome != 0 {
			pc = pc.skip(pc.X)
			goto dispatch
		}
		goto step

	case lower.GetIter:
		a := regs.at(pc.B)
		kind := a.p.shape.kind
		if kind == kindRangeIterator || kind == kindSequenceIterator {
			*regs.at(pc.A) = *a
			goto step
		}
		if f.save(pc); kind == kindSequence && pc.Y != 0 {
			result, err = t.iterateInLoop(*a), nil
		} else {
			result, err = t.Iter(*a)
		}
		goto store
	case lower.LoopFor:
		goto loopFor
	case lower.ForIter:
		callee, first = regs.at(pc.B).p, pc.A
		goto forIter

	case lower.BuildTuple: // A pair that is returned only to be unpacked is never made.
		if next := pc.skip(1); next.Op == lower.Return && pc.X == 2 && next.B == pc.A && f.flags == 0 {
			if caller := f.back; caller.pc.skip(1).Op == lower.UnpackPair && caller.pc.skip(1).Y != 0 {
				a, b := *regs.at(pc.B), *regs.at(pc.B + lower.RegStride)
				f, t.frame, pc, regs = caller, caller, caller.pc.skip(1), caller.regs
				*regs.at(pc.C), *regs.at(pc.A) = a, b
				goto step
			}
		}
		f.save(pc)
		result, err = t.NewTuple(regs.run(pc.B, int(pc.X))...), nil
		goto store
	case lower.BuildList:
		f.save(pc)
		result, err = t.listOf(regs.run(pc.B, int(pc.X))), nil
		goto store
	case lower.ListAppend:
		o := regs.at(pc.B).p
		if o.shape != listShape {
			f.save(pc)
			err = wrongOperand("list")
			goto raise
		}
		list := cast[List](o)
		n := len(list.Items)
		if n >= cap(list.Items) {
			f.save(pc)
			t.appendInLoop(f, list, *regs.at(pc.C))
			err = nil
			goto next
		}
		list.Items = list.Items[:n+1]
		list.Items[n] = *regs.at(pc.C)
		goto stored
	case lower.SetAdd:
		f.save(pc)
		err = t.Library.AddToSet(t, *regs.at(pc.B), *regs.at(pc.C))
		goto next
	case lower.DictAdd:
		f.save(pc)
		err = t.addInLoop(f, *regs.at(pc.B), *regs.at(pc.C), *regs.at(pc.A))
		goto next
	case lower.UnpackPair:
		a := *regs.at(pc.B)
		if a.p.shape.kind != kindSequence || len(cast[List](a.p).Items) != 2 {
			f.save(pc)
			err = t.unpackPair(a, regs.at(pc.C), regs.at(pc.A))
			goto next
		}
		items := cast[List](a.p).Items
		*regs.at(pc.C), *regs.at(pc.A) = items[0], items[1]
		goto step
	case lower.Unpack:
		a := regs.at(pc.B).p
		if a.shape.kind != kindSequence || len(cast[List](a).Items) != int(pc.X) {
			f.save(pc)
			err = t.unpack(*regs.at(pc.B), regs.run(pc.A, int(pc.X)), -1)
			goto next
		}
		for i, target := pc.X-1, regs.above(pc.A); i >= pc.Y; i, target = i-1, target.from(1) {
			*target.local(0) = *nth(cast[List](a).Items, int(i))
		}
		for i := range int(pc.Y) {
			pc = pc.skip(1)
			*regs.at(pc.A) = *nth(cast[List](a).Items, i)
		}
		goto step

	case lower.OrderCall:
		if a, b := regs.at(pc.B), regs.at(pc.B+lower.RegStride); a.p == nil {
			*a, *b = *b, Value{}
		}
		goto step
	case lower.Call, lower.CallMethod:
		goto call
	case lower.CallKw, lower.CallMethodKw:
		f.save(pc)
		result, err = t.callWithNames(f)
		goto store
	case lower.Return:
		goto leave
	case lower.Yield, lower.YieldFrom:
		result = *regs.at(pc.B)
		goto yield
	case lower.Send:
		f.save(pc)
		o := regs.at(pc.B).p
		if result = *regs.at(pc.A); o.shape.kind == kindGenerator {
			if state := cast[Generator](o).state; state == suspended || state == created && result.p == &noneHeader {
				goto resumeGenerator
			}
		}
		result, err = t.sendFromLoop(f)
		goto store
	case lower.MakeGenerator:
		f.save(pc)
		if result, truth, err = t.leave(t.makeGenerator(f)); truth {
			t.nesting--
			return result, err
		}
		goto store

	case lower.Invalid:
		f.save(pc)
		err = wrongOperand("valid instruction")
		goto raise
	default:
		f.save(pc)
		slow := &slowOps[pc.Op]
		if slow.value != nil {
			result, err = slow.value(t, operands{f, pc.Instr})
			goto store
		}
		err = slow.effect(t, operands{f, pc.Instr})
		goto next
	}

	// Loops and calls are out here, so that the instructions that tend to come before
	// one can reach it by a direct branch, which is cheaper than the jump table.
stored:
	if pc = pc.skip(1); pc.Op != lower.LoopFor {
		goto dispatch
	}

loopFor:
	if t.fuel--; t.fuel < 0 {
		goto poll
	}
	callee, first = regs.at(pc.B).p, pc.A
	pc = pc.skip(pc.X)

forIter:
	{
		o := callee
		if o.shape.kind == kindRangeIterator {
			it := cast[RangeIterator](o)
			if it.Left <= 0 {
				if it.isPrivate {
					t.spareRange = it
				}
				pc = pc.skip(pc.X)
				goto dispatch
			}
			*regs.at(first) = Value{&intHeader, uint64(it.Next)}
			it.Next += it.Step
			it.Left--
			goto step
		}
		if o.shape.kind == kindSequenceIterator {
			it := cast[SequenceIterator](o)
			if uint(it.Index) < uint(len(*it.Items)) {
				*regs.at(first) = (*it.Items)[it.Index]
				it.Index++
				goto step
			}
			if it.Sequence, it.Items = (Value{}), &EmptyTuple.Items; it.isPrivate {
				t.spareIterator = it
			}
			pc = pc.skip(pc.X)
			goto dispatch
		}
		if o.shape.kind == kindEnumerator && pc.skip(1).Op == lower.UnpackPair && pc.skip(1).Y != 0 {
			e := cast[Enumerator](o)
			if e.Index.p == &intHeader && e.Index.n != math.MaxInt64 && e.Source.p.shape.kind == kindSequenceIterator &&
				uint(cast[SequenceIterator](e.Source.p).Index) < uint(len(*cast[SequenceIterator](e.Source.p).Items)) {
				it := cast[SequenceIterator](e.Source.p)
				pc = pc.skip(1)
				*regs.at(pc.C), *regs.at(pc.A) = e.Index, (*it.Items)[it.Index]
				it.Index++
				e.Index.n++
				goto step
			}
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
	}

moves:
	if pc = pc.skip(1); pc.Op > lower.CallMethod {
		goto dispatch
	}
	if pc.Op == lower.Move {
		*regs.at(pc.A) = *regs.at(pc.B)
		goto moves
	}

call:
	f.save(pc)
	callee, first, count = regs.at(pc.B).p, pc.C, int(pc.X)
	if pc.Op == lower.CallMethod && regs.at(first-lower.RegStride).p != nil {
		if first, count = first-lower.RegStride, count+1; callee.shape.kind == kindFunction {
			goto enter
		}
		goto callOther
	}
	if callee.shape.kind != kindFunction {
		goto callOther
	}

enter: // The arguments become the callee's first locals where they lie.
	locals, room = regs.above(first), int(f.room)-int(first)

enterAt:
	if c, g := cast[Function](callee).code, f.next; g != nil && t.fuel > 0 && room > c.roomToEnter && c.arity == count {
		t.fuel--
		g.room, pc, regs = int32(room), c.entry, locals
		g.regs, g.code, g.fn, g.back, t.frame = regs, c, cast[Function](callee), f, g
		for f = g; count < c.locals; count += clearedAtOnce { // they share one test for the write barrier
			rest := regs.from(count)
			rest.local(0).p, rest.local(1).p, rest.local(2).p, rest.local(3).p = nil, nil, nil, nil
		}
		goto dispatch
	}
	switch fn, outer := cast[Function](callee), f.generator; { // Two hindrances can be removed here.
	case f.next == nil || t.fuel <= 0:
	case room > fn.code.roomToEnter:
		if fn.defaults != nil && uint(fn.code.arity-count) <= uint(len(fn.defaults.Items)) {
			for ; count < fn.code.arity; count++ {
				*locals.local(count) = *nth(fn.defaults.Items, len(fn.defaults.Items)-fn.code.arity+count)
			}
			goto enterAt
		}
	case outer != nil && int(outer.spareRoom) > fn.code.roomToEnter && count == fn.code.arity: // a generator's registers have no room above
		for i := range count {
			*outer.spare.local(i) = *locals.local(i)
		}
		locals, room = outer.spare, int(outer.spareRoom)
		goto enterAt
	}
	result, err = t.enterSlowly(cast[Function](callee), regs.run(first, count))
	goto store

callOther: // Where there is no self yet, its register is free for one.
	switch kind := callee.shape.kind; {
	case kind == kindBuiltin:
		b := cast[Builtin](callee)
		if b.self.p != nil && first == pc.C {
			first, count = first-lower.RegStride, count+1
			*regs.at(first) = b.self
		} else if b.self.p != nil || b.owner != nil && (count == 0 || !b.isMethod ||
			regs.at(first).p.shape.typ != b.owner && regs.at(first).p.shape.typ.Base != b.owner) {
			break
		}
		if b.shortcut == 0 {
			goto callBuiltin
		}
		goto shortcut
	case first != pc.C:
	case kind == kindClass:
		switch cls := cast[Type](callee); {
		case cls == RangeType:
			if result, err = t.callRange(regs.run(first, count)), nil; result.p != nil {
				goto store
			}
			f = t.frame // read back, as after any call
			pc, regs = f.pc, f.regs
			first, count = pc.C, int(pc.X)
		case cls == TypeType && count == 1:
			*regs.at(pc.A) = Value{p: &regs.at(first).p.shape.typ.Object}
			goto step
		case cls.class == nil:
			if convert := cls.builtin.convert; convert != nil && count == 1 {
				result, err = convert(t, *regs.at(first))
				goto store
			}
			if create := cls.builtin.onlyNew.Load(); create != nil {
				*regs.at(first - lower.RegStride) = Value{p: callee}
				result, err = create.call(t, regs.run(first-lower.RegStride, count+1), nil)
				goto store
			}
		case cls.class.plainInit != nil && cls.Flags&isException == 0 && f.next != nil:
			result = t.newInstance(cls)
			f = t.frame
			pc, regs = f.pc, f.regs
			callee, first, count = &result.p.shape.typ.class.plainInit.Object, pc.C-lower.RegStride, int(pc.X)+1
			*regs.at(first), f.next.namespace.p, f.next.flags = Value{p: result.p}, result.p, returnsInstance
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

shortcut:
	switch arg, which := regs.at(first), cast[Builtin](callee).shortcut; count {
	case 1:
		switch {
		case which == shortcutLen && arg.p.shape.kind == kindSequence:
			*regs.at(pc.A) = Value{&intHeader, uint64(len(cast[List](arg.p).Items))}
		case which == shortcutLen && arg.p.shape.kind == kindStr:
			*regs.at(pc.A) = Value{&intHeader, uint64(cast[Str](arg.p).length)}
		case which == shortcutLen && arg.p.shape.kind == kindDict:
			*regs.at(pc.A) = Value{&intHeader, uint64(cast[Dict](arg.p).used)}
		case which == shortcutLen && arg.p.shape.kind == kindBytes:
			*regs.at(pc.A) = Value{&intHeader, uint64(len(cast[Bytes](arg.p).S))}
		case which == shortcutOrd && arg.p.shape.kind == kindStr && len(cast[Str](arg.p).s) == 1:
			*regs.at(pc.A) = Value{&intHeader, uint64(cast[Str](arg.p).s[0])}
		case which == shortcutSqrt && arg.p == &floatHeader && arg.Float() >= 0:
			*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(math.Sqrt(arg.Float()))}
		case which == shortcutAbs && arg.p == &floatHeader:
			*regs.at(pc.A) = Value{&floatHeader, arg.n &^ (1 << 63)}
		case which == shortcutAbs && arg.p == &intHeader && arg.n != 1<<63:
			*regs.at(pc.A) = Value{&intHeader, uint64(max(int64(arg.n), -int64(arg.n)))}
		case which == shortcutChr && arg.p == &intHeader && arg.n < uint64(len(asciiChars)):
			*regs.at(pc.A) = Value{p: &asciiChars[arg.n].Object}
		default:
			goto callBuiltin
		}
		goto step
	case 2:
		switch other := regs.at(first + lower.RegStride); {
		case which == shortcutAppend && len(cast[List](arg.p).Items) < cap(cast[List](arg.p).Items):
			list := cast[List](arg.p)
			list.Items = list.Items[:len(list.Items)+1]
			list.Items[len(list.Items)-1] = *other
			*regs.at(pc.A) = Value{p: &noneHeader}
			goto stored
		case which == shortcutIsInstance && other.p == &arg.p.shape.typ.Object:
			*regs.at(pc.A) = Value{&boolHeader, 1}
		case which == shortcutIsInstance:
			truth, err = t.IsInstance(*arg, *other)
			goto storeTruth
		case which == shortcutGet:
			if result, err = cast[Dict](arg.p).Get(t, *other); result.p == nil && err == nil {
				result = Value{p: &noneHeader}
			}
			goto store
		case which != shortcutMin && which != shortcutMax || arg.p != other.p:
			goto callBuiltin
		case arg.p == &intHeader && which == shortcutMin:
			*regs.at(pc.A) = Value{&intHeader, uint64(min(int64(arg.n), int64(other.n)))}
		case arg.p == &intHeader:
			*regs.at(pc.A) = Value{&intHeader, uint64(max(int64(arg.n), int64(other.n)))}
		case arg.p != &floatHeader:
			goto callBuiltin
		case which == shortcutMin && other.Float() < arg.Float(), which == shortcutMax && other.Float() > arg.Float():
			*regs.at(pc.A) = *other
		default:
			*regs.at(pc.A) = *arg
		}
		goto step
	}

callBuiltin:
	if b := cast[Builtin](callee); b.arity == count {
		result, err = b.fn(t, regs.run(first, count))
	} else if b.arity == count+1 && b.required <= count { // the register after the stack is free for a default
		*regs.at(first + lower.Reg(count)*lower.RegStride) = nth(b.params, count).fallback
		result, err = b.fn(t, regs.run(first, count+1))
	} else {
		result, err = b.call(t, regs.run(first, count), nil)
	}
	goto store

leave:
	result = *regs.at(pc.B)
	if f.flags == 0 {
		f = f.back
		t.frame, pc, regs = f, f.pc, f.regs
		*regs.at(pc.A) = result
		goto step
	}
	switch {
	case f.flags == returnsInstance && result.p == &noneHeader:
		result, f.namespace.p, f.flags = f.namespace, nil, 0
	case f.flags == returnsOperand && result.p != &notImplementedHeader:
		f.flags = 0
	case f.flags == inGenerator:
		t.returnFromGenerator(result)
		err = nil
		goto resume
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
	goto step

yield: // result
	if f.flags&^(collects|skims) == inGenerator|returnsToGo && f.flags&(collects|skims) != 0 {
		switch sink := f.generator.sink; {
		case sink == nil:
			if result.p == &boolHeader && (result.n != 0) == f.generator.dull {
				*regs.at(pc.A) = Value{p: &noneHeader}
				goto stored
			}
		case len(sink.Items) < cap(sink.Items) && (f.flags&collects != 0 || isImmediate(result.p)):
			sink.Items = sink.Items[:len(sink.Items)+1]
			sink.Items[len(sink.Items)-1], *regs.at(pc.A) = result, Value{p: &noneHeader}
			goto stored
		}
	}
	f.save(pc)
	if f.flags&(inGenerator|isPlain|collects) != inGenerator || f.generator.root != nil && f.generator.root.frame.flags&(isPlain|collects) == collects {
		if result, err = t.yieldSlowly(result); result.p == nil || err != nil {
			goto next
		}
		f = t.frame
	} else if root := f.generator.root; root != nil && root.frame.flags&isPlain == 0 {
		root.leaf, f = f.generator, &root.frame
		f.save(f.pc.skip(1))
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
	goto step

resumeGenerator: // the one in register B, and send it result
	{
		g := cast[Generator](regs.at(pc.B).p)
		if t.fuel <= 0 || f.next == nil || f.next.next == nil || g.leaf != nil {
			err = t.attach(g, result)
			goto resume
		}
		t.fuel--
		var spare window
		var room int32
		if outer := f.generator; outer != nil {
			spare, room = outer.spare, outer.spareRoom
		} else {
			spare, room = regs.from(f.code.registers), f.room-int32(f.code.room)
		}
		own := &g.frame
		g.state, g.spareRoom, own.depth, own.flags = running, room, f.depth+1, own.flags&^returnsToGo
		g.spare, own.back, own.next, t.frame = spare, f, f.next.next, own
		f, pc, regs = own, own.pc, own.regs
		*regs.at(pc.A) = result
		goto step
	}

subscript: // register B by result. The last two registers are free for the arguments of a method.
	f.save(pc)
	switch a := regs.at(pc.B).p; {
	case a.shape.kind == kindStr && result.p == &intHeader:
		s := cast[Str](a)
		if i := result.Int() + s.length&(result.Int()>>63); uint(i) < uint(len(s.s)) && s.length == len(s.s) {
			*regs.at(pc.A) = Value{p: &asciiChars[s.s[i]&0x7f].Object}
			goto step
		}
	case a.shape.kind == kindBytes && result.p == &intHeader && result.n < uint64(len(cast[Bytes](a).S)):
		*regs.at(pc.A) = Value{&intHeader, uint64(cast[Bytes](a).S[result.n])}
		goto step
	case a.shape.typ.class != nil && a.shape.typ.class.getItem != nil:
		callee, first, count = &a.shape.typ.class.getItem.Object, f.code.last-lower.RegStride, 2
		*regs.at(first), *regs.at(first + lower.RegStride) = *regs.at(pc.B), result
		goto enter
	}
	result, err = t.subscript(*regs.at(pc.B), result)
	goto store

withInt:
	result = Value{&intHeader, uint64(pc.Y)}
	goto arithmetic

binary:
	result = *regs.at(pc.C)

arithmetic: // on register B and result
	if a := regs.at(pc.B); a.p == &floatHeader && result.isPlainNumber() || a.p == &intHeader && result.p == &floatHeader {
		x, y := a.Float(), result.Float()
		if a.p == &intHeader {
			x = float64(int64(a.n))
		} else if result.p == &intHeader {
			y = float64(int64(result.n))
		}
		switch op := BinaryOp(pc.X &^ lower.InPlace); {
		case op == Mul:
			x *= y
		case op == Add:
			x += y
		case op == TrueDiv && y != 0:
			x /= y
		case op == Sub:
			x -= y
		case op == Pow && y == 2 && x*x <= math.MaxFloat64:
			x *= x
		case op == Pow && y == 0.5 && x > 0:
			x = math.Sqrt(x)
		default:
			goto operate
		}
		*regs.at(pc.A) = Value{&floatHeader, math.Float64bits(x)}
		goto step
	}

operate:
	f.save(pc)
	result, err = t.operate(pc.X, *regs.at(pc.B), result)

store: // An absent result means that the thread has been set to go on elsewhere.
	if result.p == nil || err != nil {
		goto resume
	}
	f = t.frame
	pc, regs = f.pc, f.regs
	if *regs.at(pc.A) = result; !t.woken.Load() {
		goto step
	}
	pc = pc.skip(1)
	goto woken

storeTruth:
	if result = (Value{p: &boolHeader}); truth {
		result.n = 1
	}
	goto store

poll:
	f.save(pc)
	truth, err = true, t.pollInLoop()
	goto jumpIfTrue

branch:
	truth = truth != (t.frame.pc.Y != 0)

jumpIfTrue:
	if truth && err == nil {
		f = t.frame
		if pc, regs = f.pc.skip(f.pc.X), f.regs; !t.woken.Load() {
			goto dispatch
		}
		goto woken
	}

next:
	if err != nil {
		goto raise
	}
	f = t.frame
	if pc, regs = f.pc, f.regs; !t.woken.Load() {
		goto stored
	}
	pc = pc.skip(1)

woken: // Every instruction that can take long ends by testing for this.
	f.save(pc)
	err = t.checkBetweenSteps()

resume:
	if err != nil {
		goto raise
	}
	f = t.frame
	pc, regs = f.pc.before(), f.regs // so that Go lays out step just above dispatch
	goto step

raise:
	if err = t.unwind(err); err == nil {
		goto resume
	}
	t.nesting--
	return Value{}, err
}
