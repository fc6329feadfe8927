package assemble

// The layout of a frame's slots, and the passes that refine access to them.

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// ParameterCount includes *args and **kwargs.
func (h *Header) ParameterCount() int { return h.ArgCount + h.KwOnlyArgCount + h.Flags.Variadics() }

// appendCellSlots appends the slot of each cellvar and then of each freevar.
func (h *Header) appendCellSlots(slots []int32, t *target.Target) []int32 {
	var fast map[string]int32
	if t.HasLocalsPlus && len(h.Cellvars) > 0 {
		fast = make(map[string]int32, len(h.Varnames))
		for slot, name := range h.Varnames {
			fast[name] = int32(slot)
		}
	}
	next := int32(len(h.Varnames))
	for i := range len(h.Cellvars) + len(h.Freevars) {
		if i < len(h.Cellvars) {
			if slot, shared := fast[h.Cellvars[i]]; shared {
				slots = append(slots, slot)
				continue
			}
		}
		slots = append(slots, next)
		next++
	}
	return slots
}

// Locals returns the slots of a frame, as t lays them out.
func (h *Header) Locals(t *target.Target) []code.Local {
	return h.fillLocals(make([]code.Local, h.mostSlots()), h.appendCellSlots(nil, t), t)
}

// mostSlots counts twice a varname that is also a cellvar.
func (h *Header) mostSlots() int { return len(h.Varnames) + len(h.Cellvars) + len(h.Freevars) }

func (h *Header) fillLocals(locals []code.Local, cellSlots []int32, t *target.Target) []code.Local {
	locals = locals[:len(h.Varnames)]
	for slot, name := range h.Varnames {
		locals[slot] = code.Local{Name: name, Kind: code.Fast | h.parameterKind(t, slot)}
	}
	for _, slot := range h.Hidden {
		locals[slot].Kind |= code.Hidden
	}
	for i, slot := range cellSlots {
		switch {
		case i >= len(h.Cellvars):
			locals = append(locals, code.Local{Name: h.Freevars[i-len(h.Cellvars)], Kind: code.Free})
		case int(slot) < len(h.Varnames):
			locals[slot].Kind |= code.Cell
		default:
			locals = append(locals, code.Local{Name: h.Cellvars[i], Kind: code.Cell})
		}
	}
	return locals
}

func (h *Header) parameterKind(t *target.Target, slot int) code.LocalKind {
	named := h.ArgCount + h.KwOnlyArgCount
	switch {
	case !t.MarksParameterKinds || slot >= h.ParameterCount():
		return 0
	case slot < h.PosOnlyArgCount:
		return code.PositionalArg
	case slot < h.ArgCount:
		return code.PositionalArg | code.KeywordArg
	case slot < named:
		return code.KeywordArg
	case slot == named && h.Flags&code.VarArgs != 0:
		return code.VariadicArg | code.PositionalArg
	}
	return code.VariadicArg | code.KeywordArg
}

// placeCells turns cell operands into slots, and starts the code with the
// instructions that fill those slots.
func (g *graph) placeCells() {
	u, slots := g.unit, g.cellSlots
	if len(slots) == 0 {
		return
	}
	for _, b := range g.layout() {
		for i := range g.each(b, usesCell) {
			b.instrs[i].Arg = slots[b.instrs[i].Arg]
		}
	}
	start := len(g.moved)
	if len(u.Freevars) > 0 {
		g.moved = append(g.moved, Instr{Op: op.CopyFreeVars, Arg: int32(len(u.Freevars)), Span: source.NoSpan})
	}
	cells := g.scratch(len(u.Cellvars))
	copy(cells, slots)
	slices.Sort(cells)
	for _, slot := range cells {
		g.moved = append(g.moved, Instr{Op: op.MakeCell, Arg: slot, Span: source.NoSpan})
	}
	// In place where there is room, as CPython does it: see leftoverHandler.
	if instrs := g.entry.instrs; len(instrs)+len(g.moved)-start <= cap(instrs) {
		g.entry.instrs = slices.Insert(instrs, 0, g.moved[start:]...)
	} else {
		g.moved = append(g.moved, instrs...)
		g.entry.instrs = slices.Clip(g.moved[start:])
	}
}

// trackedLocals is how many locals checkUnbound follows from block to block.
const trackedLocals = 64

// checkUnbound turns each LOAD_FAST of a local that may have no value into LOAD_FAST_CHECK.
func (g *graph) checkUnbound() {
	count := len(g.unit.Varnames)
	if count == 0 || count == g.unit.ParameterCount() && count <= trackedLocals && g.holds&unbinds == 0 {
		return
	}
	if count > trackedLocals {
		g.checkUnboundWithinBlocks()
	}
	for slot := g.unit.ParameterCount(); slot < min(count, trackedLocals); slot++ {
		g.entry.unbound |= 1 << slot
	}
	for _, b := range g.layout() {
		b.waiting = true
	}
	g.work = g.work[:0]
	for _, b := range g.layout() {
		g.followUnbound(b)
	}
	for len(g.work) > 0 {
		g.followUnbound(pop(&g.work))
	}
}

func (g *graph) followUnbound(b *block) {
	b.waiting = false
	unbound := b.unbound
	if unbound == 0 && b.holds&unbinds == 0 {
		return
	}
	// A handler has something to learn only from the first instruction that it
	// covers, and from one that follows the loss of a value.
	var informed Label
	for rest := b.instrs; ; {
		if rest, unbound = g.ops.followBindings(rest, informed, unbound); len(rest) == 0 {
			break
		}
		switch in := &rest[0]; {
		case in.Handler != informed:
			if informed = in.Handler; informed != 0 {
				g.mayBeUnbound(g.blocks[informed], unbound)
			}
		case in.Op == op.LoadFast:
			in.Op = op.LoadFastCheck
		default:
			unbound, informed, rest = unbound|1<<uint32(in.Arg), 0, rest[1:]
		}
	}
	if b.fallsThrough() {
		g.mayBeUnbound(b.next, unbound)
	}
	if jump := g.branch(b); jump != nil {
		g.mayBeUnbound(g.targetOf(jump), unbound)
	}
}

// followBindings follows the unbound locals through instrs, up to the first
// that has another handler, unbinds a local or trusts one that may be unbound.
func (table *opTable) followBindings(instrs []Instr, handler Label, unbound uint64) (rest []Instr, _ uint64) {
	for i := range instrs {
		in := &instrs[i]
		bit := uint64(table.bindsLocal[in.Op]) << uint32(in.Arg) // zero for a local that is not tracked
		if in.Handler != handler || table.traits[in.Op]&unbinds != 0 || unbound&bit&-uint64(table.trustsLocal[in.Op]) != 0 {
			return instrs[i:], unbound
		}
		unbound &^= bit
	}
	return nil, unbound
}

// mayBeUnbound notes locals that may have no value on entry to b, and has it followed again if that is news.
func (g *graph) mayBeUnbound(b *block, unbound uint64) {
	if unbound&^b.unbound != 0 && !b.waiting {
		b.waiting, g.work = true, append(g.work, b)
	}
	b.unbound |= unbound
}

// checkUnboundWithinBlocks trusts an untracked local only after the same block has used it.
func (g *graph) checkUnboundWithinBlocks() {
	boundIn := g.scratch(len(g.unit.Varnames))
	for _, b := range g.layout() {
		for i := range b.instrs {
			in := &b.instrs[i]
			if in.Arg < trackedLocals {
				continue
			}
			switch in.Op {
			case op.DeleteFast, op.LoadFastAndClear, op.StoreFastMaybeNull:
				boundIn[in.Arg] = 0
			case op.LoadFast:
				if boundIn[in.Arg] != int32(b.label) {
					in.Op = op.LoadFastCheck
				}
				boundIn[in.Arg] = int32(b.label)
			case op.StoreFast:
				boundIn[in.Arg] = int32(b.label)
			}
		}
	}
}

// fusePairs makes one instruction of two neighbours that load or store low slots on one line.
func (g *graph) fusePairs() {
	for _, b := range g.layout() {
		for i := range g.each(b, fusible) {
			first, second := &b.instrs[i], &b.instrs[i+1]
			var fused op.Op
			switch {
			case first.Op == op.LoadFast && second.Op == op.LoadFast:
				fused = op.LoadFastLoadFast
			case first.Op == op.StoreFast && second.Op == op.LoadFast:
				fused = op.StoreFastLoadFast
			case first.Op == op.StoreFast && second.Op == op.StoreFast:
				fused = op.StoreFastStoreFast
			default:
				continue
			}
			oneLine := !first.Span.Known() || !second.Span.Known() || first.Span.Line == second.Span.Line
			if oneLine && first.Arg < 16 && second.Arg < 16 {
				first.set(fused, first.Arg<<4|second.Arg)
				g.absorb(b, second)
			}
		}
	}
}
