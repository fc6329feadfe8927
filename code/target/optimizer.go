package target

// A Pass names one step of the assembler's work on a flow graph. Package
// assemble says what each one does.
type Pass string

// The passes.
const (
	JoinLabels         Pass = "join labels"
	SkipEmptyTargets   Pass = "skip empty targets"
	AssignHandlers     Pass = "assign handlers"
	InlineExits        Pass = "inline exits"
	InlineUnlocated    Pass = "inline exits and unlocated blocks"
	PropagateConstants Pass = "propagate constants"
	Peephole           Pass = "peephole"
	RemoveUnreachable  Pass = "remove unreachable code"
	RemoveEmptyBlocks  Pass = "remove empty blocks"
	RemoveNops         Pass = "remove NOPs"
	RemoveNopsAcross   Pass = "remove NOPs across blocks"
	RemoveUnusedPushes Pass = "remove unused pushes"
	RemoveJumpsToNext  Pass = "remove jumps to the next block"
	RemoveNopsAndJumps Pass = "remove NOPs and jumps"
	TrimConstants      Pass = "trim constants"
	CompactConstants   Pass = "compact constants"
	CheckUnbound       Pass = "check unbound locals"
	FusePairs          Pass = "fuse pairs"
	MoveColdBlocks     Pass = "move cold blocks"
	DuplicateExits     Pass = "duplicate exits"
	PropagateLocations Pass = "propagate locations"
	LocateReturns      Pass = "locate returns"
	ExpandKeepingJumps Pass = "expand jumps that keep their operand"
	MeasureStack       Pass = "measure stack"
	PlaceCells         Pass = "place cells"
	ReplacePseudo      Pass = "replace pseudo-instructions"
	OrientJumps        Pass = "orient jumps"
	BorrowLocals       Pass = "borrow locals"
)

// A Threading is a rule for redirecting a jump that lands on another jump.
type Threading uint8

// The rules, from the most cautious.
const (
	ThreadWithinLine Threading = iota // only if both are on one line
	ThreadUnlocated                   // also if the second has no line
	ThreadLeavingNop                  // always, leaving a NOP to keep the first's line
)

// A JumpGuess is what the assembler takes for a jump's argument before it knows any offset.
type JumpGuess uint8

// The guesses.
const (
	GuessZero JumpGuess = iota
	GuessLabelNumber
	GuessTargetIndex // how many instructions come before the target
)

// Optimizer describes a target's flow-graph optimizer and assembler.
type Optimizer struct {
	Passes    []Pass
	Threading Threading
	JumpGuess JumpGuess

	// EagerBlocks: a block starts after each jump, even if nothing follows. After
	// FOR_ITER it is the loop's body, which has its own label.
	EagerBlocks bool
	// SplitsAtEveryLabel: a label starts a block even if nothing jumps to it.
	SplitsAtEveryLabel bool
	// VisitsNewestBlockFirst: copying passes go through the blocks in the
	// reverse of the order in which they were made.
	VisitsNewestBlockFirst bool
	// ExitLocatedByFirst: an exit block has no location if its first instruction has none.
	ExitLocatedByFirst bool
	// RecountsQueuedBlocks: a block that is reached again while it waits its turn counts
	// twice as a predecessor, so an exit can be copied with no need.
	RecountsQueuedBlocks bool
	// InlinesLocatedExits: a short exit replaces a jump to it even if it has a line of its own.
	InlinesLocatedExits bool
	// LocatesJumpsFromCold: the jump that a moved handler needs has the location of its last instruction.
	LocatesJumpsFromCold bool
	// DropsPopBlockEarly: POP_BLOCK goes when handlers are assigned, before it can get a location.
	DropsPopBlockEarly bool
	// LocatesInterruptChecks: blocks that poll for signals need a location, as exits do.
	LocatesInterruptChecks bool
	// NopLooksPastUnlocated: a block's last NOP is compared with the first
	// instruction of the next block that is not itself a NOP without a line.
	NopLooksPastUnlocated bool
	// DropsJumpNopAtOnce: removing a jump to the next block also removes the NOPs of the block that it ends.
	DropsJumpNopAtOnce bool

	// ConstantsInPeephole: constant tests are decided in the peephole pass,
	// not in a pass of their own before it.
	ConstantsInPeephole bool
	// FollowsCopiedConstants: a test of a copy of a constant is decided too.
	FollowsCopiedConstants bool
	// NopsInPeephole: the peephole pass drops each block's NOPs as it leaves it.
	NopsInPeephole bool
	// SwapsAfterPeephole: SWAPs are simplified after the rest of their block.
	SwapsAfterPeephole bool
	// DropsOverwrittenStores: of two stores to one local on a line, the first only pops.
	DropsOverwrittenStores bool
	// FoldsOnGraph: operators and displays are folded here, not on the AST.
	FoldsOnGraph bool
	// FoldsPastNops: NOPs between constant operands do not stop a fold.
	FoldsPastNops bool
	// UnlocatesFoldedOperands: the NOPs that a fold leaves have no line.
	UnlocatesFoldedOperands bool
	// LimitsFoldedTuples: BUILD_TUPLE is folded only if it is as short as a display on the stack.
	LimitsFoldedTuples bool
	// MergesNegations: "not" is merged with an "is", an "in" or another "not" before it.
	MergesNegations bool
	// LoadsImmediates: a constant that fits in an instruction's argument is loaded from there.
	LoadsImmediates bool
	// LoadsCommonConstants: None, True and the like need no entry in co_consts.
	LoadsCommonConstants bool
	// BorrowsPastEmptyBlocks: the search for loads that can borrow does not stop at an empty block.
	BorrowsPastEmptyBlocks bool

	// UninterruptedJumps: a jump that closes no loop does not poll for signals,
	// even if it ends up pointing back.
	UninterruptedJumps bool
	// BranchesOnlyForward: a conditional jump back becomes a jump over a jump.
	BranchesOnlyForward bool
	// AddedJumpsKeepHandler: instructions that a late pass adds stay inside their try block.
	AddedJumpsKeepHandler bool
	// YieldCountsHandlers: YIELD_VALUE's argument is the depth of handlers around it.
	YieldCountsHandlers bool
	// ResumeOutermostFlag is set in RESUME's argument after a yield that has
	// no handler around it but the generator's own.
	ResumeOutermostFlag int32
	// MergesEqualSpans: neighbours with one span share an entry in the line table.
	MergesEqualSpans bool
	// KeepsStaleArguments: an instruction that becomes one with no operand keeps its argument.
	KeepsStaleArguments bool
	// NeedsOneStackSlot: co_stacksize is never zero.
	NeedsOneStackSlot bool
	// MarksParameterKinds: co_localspluskinds says how each parameter is passed.
	MarksParameterKinds bool
}

func optimizerOf(v minor) Optimizer {
	return Optimizer{
		Passes:    passesOf(v),
		Threading: latest(v, map[minor]Threading{10: ThreadWithinLine, 12: ThreadUnlocated, 13: ThreadLeavingNop}),
		JumpGuess: latest(v, map[minor]JumpGuess{10: GuessZero, 12: GuessLabelNumber, 13: GuessTargetIndex}),

		EagerBlocks:            v <= 10,
		SplitsAtEveryLabel:     v <= 12,
		VisitsNewestBlockFirst: v <= 11,
		ExitLocatedByFirst:     v <= 10,
		RecountsQueuedBlocks:   v == 12,
		InlinesLocatedExits:    v != 11,
		LocatesJumpsFromCold:   v >= 13,
		DropsPopBlockEarly:     v >= 13,
		LocatesInterruptChecks: v >= 13,
		NopLooksPastUnlocated:  v >= 12,
		DropsJumpNopAtOnce:     v <= 10,

		ConstantsInPeephole:     v <= 12,
		FollowsCopiedConstants:  v >= 12,
		NopsInPeephole:          v <= 11,
		SwapsAfterPeephole:      v >= 13,
		DropsOverwrittenStores:  v >= 13,
		FoldsOnGraph:            v >= 14,
		FoldsPastNops:           v >= 14,
		UnlocatesFoldedOperands: v >= 14,
		LimitsFoldedTuples:      v >= 14,
		MergesNegations:         v >= 13,
		LoadsImmediates:         v >= 14,
		LoadsCommonConstants:    v >= 15,
		BorrowsPastEmptyBlocks:  v >= 15,

		UninterruptedJumps:    v >= 13,
		BranchesOnlyForward:   v >= 12,
		AddedJumpsKeepHandler: v >= 15,
		YieldCountsHandlers:   v == 12,
		ResumeOutermostFlag:   latest(v, map[minor]int32{13: 4, 15: 8}),
		MergesEqualSpans:      v >= 12,
		KeepsStaleArguments:   v <= 10,
		NeedsOneStackSlot:     v >= 13,
		MarksParameterKinds:   v >= 14,
	}
}

// passesOf lists the passes in order. The order is part of the output: most
// passes see what an earlier one left behind, such as NOPs and empty blocks.
func passesOf(v minor) []Pass {
	switch v {
	case 10:
		return []Pass{
			SkipEmptyTargets, InlineExits, Peephole, InlineExits,
			RemoveUnreachable, RemoveNopsAcross, RemoveEmptyBlocks, RemoveJumpsToNext, RemoveEmptyBlocks,
			DuplicateExits, TrimConstants, PropagateLocations, LocateReturns,
			MeasureStack, OrientJumps,
		}
	case 11:
		return []Pass{
			SkipEmptyTargets, InlineExits, Peephole, InlineExits,
			RemoveUnreachable, RemoveEmptyBlocks, RemoveNops, RemoveJumpsToNext, RemoveEmptyBlocks,
			DuplicateExits, TrimConstants, PropagateLocations, LocateReturns,
			MeasureStack, AssignHandlers, PlaceCells, ReplacePseudo, RemoveNops, OrientJumps,
		}
	case 12:
		return []Pass{
			JoinLabels, AssignHandlers, InlineExits, Peephole, RemoveUnusedPushes, InlineExits,
			RemoveUnreachable, RemoveNops, RemoveEmptyBlocks, RemoveJumpsToNext,
			CompactConstants, CheckUnbound, MoveColdBlocks, RemoveJumpsToNext,
			DuplicateExits, PropagateLocations, LocateReturns,
			MeasureStack, PlaceCells, ReplacePseudo, RemoveNops, OrientJumps,
		}
	}
	passes := []Pass{
		JoinLabels, AssignHandlers, InlineUnlocated, RemoveUnreachable, DuplicateExits, PropagateLocations,
		PropagateConstants, Peephole, RemoveUnusedPushes, RemoveUnreachable, RemoveNopsAndJumps,
		CompactConstants, CheckUnbound, FusePairs, RemoveNops, MoveColdBlocks, RemoveNopsAndJumps,
		DuplicateExits, PropagateLocations,
	}
	if v == 13 {
		return append(passes, MeasureStack, PlaceCells, ReplacePseudo, RemoveNopsAndJumps, OrientJumps)
	}
	return append(passes,
		ExpandKeepingJumps, MeasureStack, PlaceCells, ReplacePseudo, RemoveNopsAndJumps, OrientJumps, BorrowLocals)
}
