package itertools

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

type (
	// A branch is one of the iterators of a tee. The items are in a chain of
	// blocks, which Go frees once the slowest branch has passed them.
	branch struct {
		core.Object
		trunk *trunk
		block *block
		index int
	}
	trunk struct {
		source  core.Value
		running bool
	}
	block struct {
		items []core.Value
		next  *block
	}
)

const blockSize = 64

var teeType = core.Plan("itertools._tee", core.Struct[branch], &core.ObjectType, core.WeakRefs)

func startBranch(s *core.Script, b *branch, args []core.Value) {
	source := iterOf(s, args[0])
	if other := core.As[branch](source); other != nil {
		b.trunk, b.block, b.index = other.trunk, other.block, other.index
	} else {
		b.trunk, b.block = &trunk{source: source}, new(block)
	}
}

func nextOfBranch(t *core.Thread, self core.Value) (core.Value, error) {
	b := core.As[branch](self)
	if b.index == blockSize {
		if b.block.next == nil {
			t.Charge(blockSize * core.ValueSize)
			b.block.next = &block{items: make([]core.Value, 0, blockSize)}
		}
		b.block, b.index = b.block.next, 0
	}
	if block, trunk := b.block, b.trunk; b.index == len(block.items) {
		if trunk.running {
			return core.Value{}, core.RuntimeError.Errorf("cannot re-enter the tee iterator")
		}
		trunk.running = true
		item, err := t.Next(trunk.source)
		if trunk.running = false; item.Absent() {
			return item, err
		}
		if block.items == nil {
			block.items = t.MakeValues(blockSize / 4)[:0]
		}
		block.items = append(block.items, item)
	}
	b.index++
	return b.block.items[b.index-1], nil
}

func copyBranch(t *core.Thread, args []core.Value) (core.Value, error) {
	return t.Call(teeType.Value(), args[0])
}

// reduceBranch gives a branch of its own, which starts with the items that are waiting for this one.
func reduceBranch(s *core.Script, b *branch) ([]core.Value, core.Value) {
	waiting := slices.Clone(b.block.items[b.index:])
	for next := b.block.next; next != nil; next = next.next {
		waiting = append(waiting, next.items...)
	}
	return values(s.Call(chainType.Value(), s.T.TakeTuple(waiting), b.trunk.source)), noState
}

func tee(t *core.Thread, args []core.Value) (core.Value, error) {
	n := args[1].Int()
	if n < 0 {
		return core.Value{}, core.ValueError.Errorf("n must be >= 0")
	}
	if err := t.Reserve(n, 4*core.ValueSize); err != nil {
		return core.Value{}, err
	}
	s, branches, source := t.BorrowScript(), t.MakeTuple(n), args[0]
	for i := 0; i < n && s.Err == nil; i++ {
		b := core.New[branch](t, teeType)
		startBranch(s, b, []core.Value{source})
		source, branches.Items[i] = b.Value(), b.Value()
	}
	return s.Return(branches.Value())
}

func defineTee() {
	tool[branch]{
		doc:        "An iterator that can be copied.",
		parameters: "iterable, /", start: startBranch, next: nextOfBranch, reduce: reduceBranch,
	}.define(teeType)
	teeType.Define(&core.Spec{Methods: []core.Def{{Sig: "__copy__(self)", Fn: copyBranch}}})
}
