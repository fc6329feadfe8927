package assemble

// Peephole rules for the instructions that only reorder the stack.

import "github.com/pyc/pyc/code/op"

// simplifySwaps shortens the run of SWAPs that starts at b's ith instruction,
// then trades them for a new order of the stores that follow. It returns the
// index of the run's end.
func (g *graph) simplifySwaps(b *block, i int) int {
	end, count, depth := i, 0, int32(0)
	for ; b.opAt(end) == op.Swap || b.opAt(end) == op.Nop; end++ {
		if in := &b.instrs[end]; in.Op == op.Swap {
			count, depth = count+1, max(depth, in.Arg)
		}
	}
	if count > 1 {
		g.shortenSwaps(b, b.instrs[i:end], g.scratch(int(depth)))
		i = end - 1
	}
	for j := i; j >= 0; j-- {
		in := &b.instrs[j]
		if in.Op == op.Swap && !g.reorderConsumers(b, b.instrs[j:]) || in.Op != op.Nop && !onlyConsumes(in.Op) {
			break
		}
	}
	return i
}

// shortenSwaps rewrites run as the fewest SWAPs that permute the stack alike:
// one for each element of each cycle, and one more if the cycle misses the top.
func (g *graph) shortenSwaps(b *block, run []Instr, order []int32) {
	for i := range order {
		order[i] = int32(i)
	}
	for i := range run {
		if in := &run[i]; in.Op == op.Swap {
			order[0], order[in.Arg-1] = order[in.Arg-1], order[0]
			g.erase(b, in)
		}
	}
	// Following a cycle undoes it, so the SWAPs are written from the end back.
	free := len(run)
	swapWith := func(position int32) {
		if position > 0 {
			free--
			run[free].set(op.Swap, position+1)
		}
	}
	for start := range int32(len(order)) {
		if order[start] == start {
			continue
		}
		swapWith(start)
		for position := start; order[position] != position; {
			position, order[position] = order[position], position
			swapWith(position)
		}
	}
}

// onlyConsumes reports whether o takes the top value and runs no other code first.
func onlyConsumes(o op.Op) bool {
	return o == op.StoreFast || o == op.StoreFastMaybeNull || o == op.PopTop
}

// reorderConsumers drops the SWAP that starts instrs by exchanging the two
// instructions that consume the swapped values, if all those up to the second
// only consume, on one line, and no local is then written in another order.
func (g *graph) reorderConsumers(b *block, instrs []Instr) bool {
	first, last := -1, 0
	for remaining := instrs[0].Arg; remaining > 0; {
		if last++; last == len(instrs) {
			return false
		}
		switch in := &instrs[last]; {
		case first >= 0 && instrs[first].Span.Known() && in.Span.Line != instrs[first].Span.Line:
			return false
		case in.Op == op.Nop:
		case !onlyConsumes(in.Op):
			return false
		default:
			remaining--
			if first < 0 {
				first = last
			}
		}
	}
	for i := first + 1; i <= last; i++ {
		if storeSameLocal(&instrs[i], &instrs[first]) || i < last && storeSameLocal(&instrs[i], &instrs[last]) {
			return false
		}
	}
	g.erase(b, &instrs[0])
	instrs[first], instrs[last] = instrs[last], instrs[first]
	return true
}

func storeSameLocal(a, b *Instr) bool {
	stores := func(in *Instr) bool { return in.Op == op.StoreFast || in.Op == op.StoreFastMaybeNull }
	return stores(a) && stores(b) && a.Arg == b.Arg
}

// simplifyRotation gives a small ROT_N its own opcode, and drops n rotations of n values.
func (g *graph) simplifyRotation(b *block, i int) {
	in := &b.instrs[i]
	n := int(in.Arg)
	if n < 2 {
		g.erase(b, in)
		return
	}
	if n <= 4 {
		in.Op = [...]op.Op{op.RotTwo, op.RotThree, op.RotFour}[n-2]
	}
	if i+1 < n {
		return
	}
	run := b.instrs[i+1-n : i+1]
	for _, other := range run {
		if other.Op != in.Op || other.Op == op.RotN && other.Arg != in.Arg {
			return
		}
	}
	for j := range run {
		g.erase(b, &run[j])
	}
}
