package target

// Runtime describes what a target's instructions mean to the VM, where their
// names and stack effects leave that open.
type Runtime struct {
	// CallHasSelfSlot: a call has a second slot below its arguments, for self or NULL.
	CallHasSelfSlot bool
	// NullLiesAboveCallable: without a self, the NULL is in the upper of the two slots.
	NullLiesAboveCallable bool
	// IteratorSlots is the number of stack slots that an iterator takes.
	IteratorSlots int
	// ExitDepth is how far down the stack WITH_EXCEPT_START finds __exit__.
	ExitDepth int
	// MatchPushesFlag: MATCH_CLASS and MATCH_KEYS push a bool above their result.
	MatchPushesFlag bool
	// CompareCanCoerce: a flag in COMPARE_OP's argument asks for a bool.
	CompareCanCoerce bool
	// CallExAlwaysHasKeywords: CALL_FUNCTION_EX takes a dict or NULL, and no argument.
	CallExAlwaysHasKeywords bool
}

func runtimeOf(v minor) Runtime {
	return Runtime{
		CallHasSelfSlot:         v >= 11,
		NullLiesAboveCallable:   v >= 13,
		IteratorSlots:           latest(v, map[minor]int{10: 1, 15: 2}),
		ExitDepth:               latest(v, map[minor]int{10: 7, 11: 4, 14: 5}),
		MatchPushesFlag:         v == 10,
		CompareCanCoerce:        v >= 13,
		CallExAlwaysHasKeywords: v >= 14,
	}
}
