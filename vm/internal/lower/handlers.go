package lower

// Raising, and finding the handler of each instruction.

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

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

// A block is an entry of the block stack, which is known at each instruction
// of a target that has no exception table.
type block struct {
	outer *block
	level int // the depth of the stack below it
	// A try block has a handler, which runs inside the except block.
	target int
	except *block
}

const tripleSize = 3

func (l *lowerer) setUpBlock(target, level int) {
	b := l.blocks[l.at]
	if b == nil {
		b = &block{outer: l.block, level: level, target: target, except: &block{outer: l.block, level: level}}
		if l.blocks == nil {
			l.blocks = map[int]*block{}
		}
		l.blocks[l.at] = b
	}
	const maxBlocks = 64
	for depth, outer := 0, b; outer != nil; depth, outer = depth+1, outer.outer {
		if depth > maxBlocks {
			l.fail("too many nested blocks")
		}
	}
	l.block = b
}

func (l *lowerer) popBlock(isTry bool) {
	if l.block == nil || (l.block.except != nil) != isTry {
		l.fail("there is no such block to pop")
	}
	l.block = l.block.outer
}

// popExcept goes back to the exception that was being handled before.
func (l *lowerer) popExcept() {
	if l.target.HasExceptionTable {
		l.emit(Instr{Op: PopExcept, B: l.pop()})
		return
	}
	l.popBlock(false)
	l.emit(Instr{Op: PopExcept, B: l.read(2)})
	l.drop(tripleSize)
}

// exception returns the register of the exception on top of the stack, and the
// number of slots that it takes.
func (l *lowerer) exception() (Reg, int) {
	if l.target.HasExceptionTable {
		return l.read(1), 1
	}
	return l.read(2), tripleSize
}

type handler struct {
	Handler
	region *region
}

// findHandler settles where an exception of the instruction at hand goes.
func (l *lowerer) findHandler() {
	l.handler = NoHandler
	if l.target.HasExceptionTable {
		i, _ := slices.BinarySearchFunc(l.table, l.offset+1, func(h code.Handler, end int) int { return h.End - end })
		if i == len(l.table) || l.table[i].Start > l.offset {
			return
		}
		entry, h, pushes := l.table[i], Handler{Form: PushException}, 1
		if entry.Lasti {
			h.Form, pushes = PushLastiAndException, 2
		}
		l.useHandler(h, entry.Target, entry.Depth, state{depth: entry.Depth + pushes})
		return
	}
	h := Handler{Form: PushTriples}
	for b := l.block; b != nil; b = b.outer {
		if b.except != nil {
			l.useHandler(h, b.target, b.level, state{depth: b.level + 2*tripleSize, block: b.except})
			return
		}
		h.Restore, h.Restores = l.register(b.level+1), true
		l.settle(0, min(b.level+tripleSize, len(l.stack)))
	}
}

func (l *lowerer) useHandler(h Handler, target, level int, s state) {
	// CPython's own tables can claim more than there is, at instructions that cannot raise.
	l.settle(0, min(level, len(l.stack)))
	s.bound, h.Base = l.bound, l.register(level)
	key := handler{h, l.reach(target, s)}
	index, ok := l.known[key]
	if !ok {
		if l.known == nil {
			l.known = map[handler]int32{}
		}
		index, l.handlers = int32(len(l.handlers)), append(l.handlers, key)
		l.known[key] = index
	}
	l.handler = index
}
