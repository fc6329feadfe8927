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
	// UnlocatesDocstringStore: nor has the store to __doc__.
	UnlocatesDocstringStore bool
	// UnlocatesOnlyLine: what has no line keeps its columns, which can show in an error.
	UnlocatesOnlyLine bool
	// LocatesScopeStart: what precedes a scope's first statement is on the scope's first line.
	LocatesScopeStart bool
	// LocatesDecoratorCalls: each is at its decorator, not at the definition.
	LocatesDecoratorCalls bool
	// LocatesDeletedAttribute: a del is on the line of the attribute's name, as a load or store is.
	LocatesDeletedAttribute bool
	// LocatesAssertAtTest: an assertion is raised from its test, not from its statement.
	LocatesAssertAtTest bool
	// LocatesSubjectPopAtBody: a matched case drops the subject at its body's location, for branch events.
	LocatesSubjectPopAtBody bool
	// MarksLoopTarget: a NOP keeps the line of a for loop's target.
	MarksLoopTarget bool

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
	// LoadsEmptyFString: f"" is a constant, not a join of no parts.
	LoadsEmptyFString bool
	// CallsImportedAsMethod: module.f() is a method call even if the module was imported by that name.
	CallsImportedAsMethod bool
	// PassesQualname: MAKE_FUNCTION takes the qualified name from the stack, since code does not hold it.
	PassesQualname bool
	// LabelsFunctionBody: a label, which can end a block, comes before a function's first statement.
	LabelsFunctionBody bool
	// MatchFailsWithNone: MATCH_KEYS and MATCH_CLASS leave None when they fail, and push no bool.
	MatchFailsWithNone bool
	// CopiesGroupBeforeList: except* copies the exception before it makes the list of those raised.
	CopiesGroupBeforeList bool
	// ComparesLineTables: two code objects are one constant only if their line tables are equal too.
	ComparesLineTables bool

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
	// RemakesFreeCellsInClass: there, its cell takes the slot of the class's free variable of that name.
	RemakesFreeCellsInClass bool

	// DedentsDocstrings: their common margin is removed.
	DedentsDocstrings bool
	// DropsDocstringLine: a docstring that optimization removes leaves no NOP.
	DropsDocstringLine bool
	// RemovesDocstringsFromTree: it leaves no statement either, or a pass if it stood alone.
	RemovesDocstringsFromTree bool
	// FlagsMethodsAndDocstrings: co_flags says whether code is a method and has a docstring.
	FlagsMethodsAndDocstrings bool
	// FlagsNoFree: co_flags says whether code has neither cellvars nor freevars.
	FlagsNoFree bool
	// DescribesClassSource: a class gets __firstlineno__ and __static_attributes__.
	DescribesClassSource bool
	// AnnotatesInSourceOrder: positional-only parameters come first in __annotations__.
	AnnotatesInSourceOrder bool
	// NamesAnnotateAfterFunction: the qualified name of f's __annotate__ includes f.
	NamesAnnotateAfterFunction bool
	// TypeAliasHasLocals: the qualified name of a scope in an alias's value includes the alias and <locals>.
	TypeAliasHasLocals bool

	// NamesLiteralType: the warning of "is" with a literal says which type it has.
	NamesLiteralType bool
	// BlamesAttributeName: assigning x.__debug__ is an error on the line of the name, not of x.
	BlamesAttributeName bool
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
		UnlocatesDocstringStore: v >= 11,
		UnlocatesOnlyLine:       v <= 10,
		LocatesScopeStart:       v >= 11,
		LocatesDecoratorCalls:   v >= 11,
		LocatesDeletedAttribute: v >= 11,
		LocatesAssertAtTest:     v >= 11,
		LocatesSubjectPopAtBody: v >= 14,
		MarksLoopTarget:         v >= 12,

		NullBelowCallable:        v == 11 || v == 12,
		AlwaysAppendsReturn:      v >= 12,
		RepeatsLoopTest:          v <= 13,
		CleansUpAfterSuppressing: v >= 12,
		HasSliceConstants:        v >= 14,
		FormatsWithFStrings:      v >= 11,
		LoadsEmptyFString:        v >= 13,
		CallsImportedAsMethod:    v <= 10,
		PassesQualname:           v <= 10,
		LabelsFunctionBody:       v >= 12,
		MatchFailsWithNone:       v >= 11,
		CopiesGroupBeforeList:    v == 11,
		ComparesLineTables:       v >= 11,

		GuardsStopIteration:  v >= 12,
		CountsInlinedAsBlock: v >= 13,
		MaxNestedBlocks:      latest(v, map[minor]int{10: 20, 12: 21}),

		RepeatsGetIter:           v == 13,
		IteratesBeforeSuspending: v >= 15,
		SavesAllNamesInClass:     v <= 13,
		RemakesFreeCellsInClass:  v <= 13,

		DedentsDocstrings:          v >= 13,
		DropsDocstringLine:         v >= 13,
		RemovesDocstringsFromTree:  v >= 14,
		FlagsMethodsAndDocstrings:  v >= 14,
		FlagsNoFree:                v <= 10,
		DescribesClassSource:       v >= 13,
		AnnotatesInSourceOrder:     v >= 15,
		NamesAnnotateAfterFunction: v >= 15,
		TypeAliasHasLocals:         v <= 13,

		NamesLiteralType:        v >= 12,
		BlamesAttributeName:     v >= 11,
		WarnsOfJumpsFromFinally: v >= 14,
		YieldFromOutsideMessage: latest(v, map[minor]string{10: "'yield' outside function", 12: "'yield from' outside function"}),
	}
}
