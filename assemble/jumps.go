package assemble

// The passes that choose where jumps go and which instructions make them.

import (
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// plainJump returns the jump for a pass to add where no loop is closed.
func (g *graph) plainJump() op.Op {
	if g.target.UninterruptedJumps {
		return op.JumpNoInterrupt
	}
	return op.Jump
}

// decidedJump returns the jump that replaces a branch that is always taken.
func (g *graph) decidedJump() op.Op {
	if g.target.Has(op.Jump) {
		return op.Jump
	}
	return op.JumpAbsolute
}

// threadJump sends the jump that ends b straight to where it would get by way
// of another jump. It reports whether it changed anything.
func (g *graph) threadJump(b *block) bool {
	jump := b.last()
	g.skipEmptyTarget(jump)
	via := g.targetOf(jump)
	second := &via.instrs[0]
	threaded := g.threadedOp(jump.Op, second.Op)
	oneLine := jump.Span.Line == second.Span.Line

	if threaded == op.Invalid {
		// A kept operand that failed one test passes the opposite test.
		sense, keeps := keepingSense(jump.Op)
		if !keeps || !testsFor(second.Op, !sense) {
			return false
		}
		if g.target.Has(op.JumpIfFalseOrPop) {
			if !oneLine {
				return false
			}
			jump.Op = op.PopJumpIf(sense)
		} else if second.Op == op.PopJumpIf(!sense) {
			return false
		}
		jump.Arg, g.holds = int32(via.next.label), g.holds|uncounted
		return true
	}

	switch rule := g.target.Threading; {
	case jump.Arg == second.Arg:
		return false
	case rule == target.ThreadLeavingNop:
		replacement := Instr{Op: threaded, Arg: second.Arg, Span: second.Span, Handler: g.addedHandler(jump)}
		g.eraseJump(b)
		g.extend(b, replacement)
	case oneLine || rule == target.ThreadUnlocated && !second.Span.Known():
		jump.set(threaded, second.Arg)
		g.holds |= uncounted
	default:
		return false
	}
	return true
}

// threadedOp returns the one jump that does the work of first followed by second, or Invalid.
func (g *graph) threadedOp(first, second op.Op) op.Op {
	always := second.IsUnconditionalJump() && second != op.JumpNoInterrupt
	switch first {
	case op.JumpAbsolute, op.JumpForward:
		if always {
			return op.JumpAbsolute
		}
	case op.Jump, op.JumpNoInterrupt:
		if always && (first == op.Jump || g.target.UninterruptedJumps) {
			return op.Jump
		}
		if second == op.JumpNoInterrupt && g.target.UninterruptedJumps {
			return first
		}
	case op.PopJumpIfFalse, op.PopJumpIfTrue, op.PopJumpIfNone, op.PopJumpIfNotNone:
		if always {
			return first
		}
	case op.JumpIfFalse, op.JumpIfTrue:
		if always || second == first {
			return first
		}
	case op.JumpIfFalseOrPop, op.JumpIfTrueOrPop:
		if always {
			return first
		}
		if testsFor(second, first == op.JumpIfTrueOrPop) {
			return second
		}
	case op.ForIter:
		if second == op.JumpForward {
			return first
		}
	}
	return op.Invalid
}

// keepingSense reports whether o leaves its operand on the stack when it
// jumps, and whether it does so on true.
func keepingSense(o op.Op) (sense, keeps bool) {
	sense = o == op.JumpIfTrueOrPop || o == op.JumpIfTrue
	return sense, sense || o == op.JumpIfFalseOrPop || o == op.JumpIfFalse
}

// testsFor reports whether o jumps when its operand's truth is sense.
func testsFor(o op.Op, sense bool) bool {
	jumpsOn, keeps := keepingSense(o)
	return keeps && jumpsOn == sense || o == op.PopJumpIf(sense)
}

// addedHandler returns the handler for an instruction that a pass adds beside in.
func (g *graph) addedHandler(in *Instr) Label {
	if g.target.AddedJumpsKeepHandler {
		return in.Handler
	}
	return 0
}

// leftoverHandler returns the handler that CPython gives an instruction that it
// appends to b without setting one: what the slot held before NOPs were removed.
func (g *graph) leftoverHandler(b *block) Label {
	slot := len(b.instrs)
	if slot >= cap(b.instrs) {
		return 0
	}
	return b.instrs[:slot+1][slot].Handler
}

// expandKeepingJumps spells out JUMP_IF_TRUE and JUMP_IF_FALSE, which exist so that they can be threaded.
func (g *graph) expandKeepingJumps() {
	for _, b := range g.layout() {
		sense, keeps := keepingSense(b.lastOp())
		if !keeps {
			continue
		}
		jump, toBool := *b.last(), *b.last()
		b.last().set(op.Copy, 1)
		toBool.set(op.ToBool, 0)
		jump.Op = op.PopJumpIf(sense)
		g.extend(b, toBool, jump)
	}
}

// replacePseudo replaces the pseudo-instructions other than jumps.
func (g *graph) replacePseudo() {
	for _, b := range g.layout() {
		for i := range g.each(b, isPseudo) {
			switch in := &b.instrs[i]; {
			case g.is(in.Op, setsUpHandler) || in.Op == op.PopBlock:
				g.erase(b, in)
			case in.Op == op.LoadClosure:
				in.Op = op.LoadFast
			case in.Op == op.StoreFastMaybeNull:
				in.Op = op.StoreFast
			}
		}
	}
}

// branchForms gives each conditional jump's opposite, and its forms on a
// target whose opcodes carry the direction.
var branchForms = [256]struct{ opposite, forward, backward op.Op }{
	op.PopJumpIfFalse:   {op.PopJumpIfTrue, op.PopJumpForwardIfFalse, op.PopJumpBackwardIfFalse},
	op.PopJumpIfTrue:    {op.PopJumpIfFalse, op.PopJumpForwardIfTrue, op.PopJumpBackwardIfTrue},
	op.PopJumpIfNone:    {op.PopJumpIfNotNone, op.PopJumpForwardIfNone, op.PopJumpBackwardIfNone},
	op.PopJumpIfNotNone: {op.PopJumpIfNone, op.PopJumpForwardIfNotNone, op.PopJumpBackwardIfNotNone},
}

// orientJumps picks each jump's real instruction, now that its direction is settled.
func (g *graph) orientJumps() {
	g.walk++
	for b := range g.whileInserting {
		b.seen = g.walk
		jump := g.branch(b)
		if jump == nil {
			continue
		}
		backward := g.hasSeen(g.targetOf(jump))
		switch forms := branchForms[jump.Op]; {
		case jump.Op.IsUnconditionalJump():
			jump.Op = g.orientedJump(jump.Op, backward)
		case forms.opposite == op.Invalid:
		case g.target.BranchesOnlyForward:
			g.branchForward(b, backward)
		case !g.target.Has(forms.forward):
		case backward:
			jump.Op = forms.backward
		default:
			jump.Op = forms.forward
		}
	}
}

func (g *graph) orientedJump(o op.Op, backward bool) op.Op {
	switch {
	case !backward:
		return op.JumpForward
	case o == op.JumpNoInterrupt:
		return op.JumpBackwardNoInterrupt
	case o == op.Jump:
		return op.JumpBackward
	}
	return op.JumpAbsolute
}

// branchForward makes the conditional jump that ends b go forward, if need be
// by skipping a new jump back, and marks the path on which it is not taken.
func (g *graph) branchForward(b *block, backward bool) {
	branch := b.last()
	added := Instr{Span: branch.Span, Handler: g.addedHandler(branch)}
	notTaken := make([]Instr, 0, 2)
	if g.target.Has(op.NotTaken) {
		added.set(op.NotTaken, 0)
		notTaken = append(notTaken, added)
	}
	if !backward {
		if len(notTaken) > 0 && !g.target.AddedJumpsKeepHandler {
			notTaken[0].Handler = g.leftoverHandler(b)
		}
		g.extend(b, notTaken...)
		return
	}
	added.set(op.Jump, branch.Arg)
	branch.set(branchForms[branch.Op].opposite, int32(b.next.label))
	g.insertAfter(b, append(notTaken, added)...)
}
