package assemble

import "iter"

// A traits is a set of the things about an instruction that some pass looks
// for. Each block, and the whole graph, keeps the union for all that it has
// held, so that a pass can skip most of them without reading them.
type traits uint32

const (
	anything traits = 1 << iota
	branches
	jumpsAlways
	exits // returns or raises
	setsUpHandler
	irregular // its stack effect is no linear function of its argument
	isNop
	swaps
	isPseudo // replacePseudo has work to do on it
	usesLocal
	unbinds // leaves a local with no value
	usesCell
	usesConst
	yields
	testsOrReturns // it can be decided, or merged, if its operand is a constant
	startsRewrite  // a peephole rule applies to it
	movesReference // borrowLocals has a rule of its own for it

	unlocated // of the instruction's span, not of its Op
	uncounted // of the graph: a jump has changed since predecessors were counted
	orphans   // of the graph: a constant other than the first may be unused

	// An instruction has these only where the next completes the pair.
	testedConstant   // a constant, then a test, a return or a copy
	poppedPush       // a constant or a copy, then POP_TOP
	fusible          // two loads or stores of locals
	overwrittenStore // two stores of locals
	convertedBool    // something that yields a bool, then its conversion or negation
	carriesNull      // LOAD_GLOBAL and PUSH_NULL, in the target's order

	paired    = testedConstant | poppedPush | fusible | overwrittenStore | convertedBool | carriesNull
	hasTarget = branches | setsUpHandler // its argument is a Label
)

// traitsOf is what in adds to the traits of its block, whatever its neighbours are.
func (table *opTable) traitsOf(in *Instr) traits {
	if !in.Span.Known() {
		return table.traits[in.Op] | unlocated
	}
	return table.traits[in.Op]
}

// find returns the index of the first of instrs, from the given one on, that
// has any of the wanted traits, or len(instrs). The passes skip ahead with it,
// because a stop that cannot be predicted costs as much as twenty steps.
func (table *opTable) find(instrs []Instr, from int, wanted traits) int {
	var found traits
	for i := from; uint(i) < uint(len(instrs)); i++ {
		o := instrs[i].Op
		if found&table.allows[o] != 0 {
			return i - 1
		}
		found = table.traits[o] & wanted
	}
	return len(instrs) - one(found&^paired != 0)
}

// each yields the indices of b's instructions that have any of the wanted traits.
func (g *graph) each(b *block, wanted traits) iter.Seq[int] {
	return func(yield func(int) bool) {
		if b.holds&wanted == 0 {
			return
		}
		for i := g.ops.find(b.instrs, 0, wanted); i < len(b.instrs) && yield(i); {
			i = g.ops.find(b.instrs, i+1, wanted)
		}
	}
}

// note gives b, and so the graph, more traits.
func (g *graph) note(b *block, more traits) { b.holds, g.holds = b.holds|more, g.holds|more }

// one is 1 for true and 0 for false. It compiles to no branch, so the loops
// that see every instruction count with it where they would otherwise guess.
func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
