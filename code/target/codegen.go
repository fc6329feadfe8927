package target

// Codegen describes the shapes of a target's code that its set of instructions does not settle.
type Codegen struct {
	// LocatesEveryInstruction: each has the span of the part that it serves.
	// Otherwise it has that of the statement or expression last begun.
	LocatesEveryInstruction bool
	// LocatesFirstSend: the pop that starts a generator has a line.
	LocatesFirstSend bool
	// UnlocatesCaseEnd: what follows the body of a case has no location of its own.
	UnlocatesCaseEnd bool

	// NullBelowCallable: the slot for a method's object is under a plain callable, not above it.
	NullBelowCallable bool
	// AlwaysAppendsReturn: a scope gets a final return even if it ends in one.
	AlwaysAppendsReturn bool
	// RepeatsLoopTest: a while loop has a second copy of its test at the bottom.
	RepeatsLoopTest bool
	// CleansUpAfterSuppressing: in a with statement, the path for a failing __exit__ comes last.
	CleansUpAfterSuppressing bool
	// HasSliceConstants: a slice of constants is a constant.
	HasSliceConstants bool
	// FormatsWithFStrings: "%s" % (x,) is compiled as an f-string.
	FormatsWithFStrings bool

	// GuardsStopIteration: a generator's own code turns a StopIteration into a RuntimeError.
	GuardsStopIteration bool
	// CountsInlinedAsBlock: an inlined comprehension counts towards MaxNestedBlocks.
	CountsInlinedAsBlock bool
	// MaxNestedBlocks limits how deep loops, try and with statements nest in one scope.
	MaxNestedBlocks int

	// RepeatsGetIter: a comprehension asks each of its iterators for an iterator again.
	RepeatsGetIter bool
	// IteratesBeforeSuspending: a comprehension is passed its first iterable, not an iterator.
	IteratesBeforeSuspending bool
	// SavesAllNamesInClass: a comprehension inlined in a class saves a slot for every name that it mentions.
	SavesAllNamesInClass bool

	// DedentsDocstrings: their common margin is removed.
	DedentsDocstrings bool
	// DropsDocstringLine: a docstring that optimization removes leaves no NOP.
	DropsDocstringLine bool
	// RemovesDocstringsFromTree: it leaves no statement either, or a pass if it stood alone.
	RemovesDocstringsFromTree bool
	// FlagsMethodsAndDocstrings: co_flags says whether code is a method and has a docstring.
	FlagsMethodsAndDocstrings bool
	// DescribesClassSource: a class gets __firstlineno__ and __static_attributes__.
	DescribesClassSource bool
	// AnnotatesInSourceOrder: positional-only parameters come first in __annotations__.
	AnnotatesInSourceOrder bool
	// NamesAnnotateAfterFunction: the qualified name of f's __annotate__ includes f.
	NamesAnnotateAfterFunction bool

	// NamesLiteralType: the warning of "is" with a literal says which type it has.
	NamesLiteralType bool
	// WarnsOfJumpsFromFinally: return, break and continue may not quietly leave a finally clause.
	WarnsOfJumpsFromFinally bool
	// YieldFromOutsideMessage is the error for yield from outside a function.
	YieldFromOutsideMessage string
}

func codegenOf(v minor) Codegen {
	return Codegen{
		LocatesEveryInstruction: v >= 12,
		LocatesFirstSend:        v != 12,
		UnlocatesCaseEnd:        v >= 11,

		NullBelowCallable:        v == 11 || v == 12,
		AlwaysAppendsReturn:      v >= 12,
		RepeatsLoopTest:          v <= 13,
		CleansUpAfterSuppressing: v >= 12,
		HasSliceConstants:        v >= 14,
		FormatsWithFStrings:      v >= 11,

		GuardsStopIteration:  v >= 12,
		CountsInlinedAsBlock: v >= 13,
		MaxNestedBlocks:      latest(v, map[minor]int{10: 20, 12: 21}),

		RepeatsGetIter:           v == 13,
		IteratesBeforeSuspending: v >= 15,
		SavesAllNamesInClass:     v <= 13,

		DedentsDocstrings:          v >= 13,
		DropsDocstringLine:         v >= 13,
		RemovesDocstringsFromTree:  v >= 14,
		FlagsMethodsAndDocstrings:  v >= 14,
		DescribesClassSource:       v >= 13,
		AnnotatesInSourceOrder:     v >= 15,
		NamesAnnotateAfterFunction: v >= 15,

		NamesLiteralType:        v >= 12,
		WarnsOfJumpsFromFinally: v >= 14,
		YieldFromOutsideMessage: latest(v, map[minor]string{10: "'yield' outside function", 12: "'yield from' outside function"}),
	}
}
