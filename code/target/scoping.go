package target

// Scoping describes a target's scopes, and the errors that its symbol table reports.
type Scoping struct {
	// InlinesComprehensions: a list, set or dict comprehension runs in the frame around it.
	InlinesComprehensions bool
	// DefersAnnotations: annotations are evaluated on demand, by a function of their own.
	DefersAnnotations bool
	// HasClassDictCell: scopes of typing syntax read a class's namespace through __classdict__.
	HasClassDictCell bool
	// NestsAsyncComprehensions: an async comprehension makes the one around it async.
	NestsAsyncComprehensions bool
	// NestsInClassAnnotations: a lambda or comprehension may stand in typing syntax within a class.
	NestsInClassAnnotations bool
	// RebindsNamesReadInTargets: ":=" may assign a name that a comprehension's target only reads.
	RebindsNamesReadInTargets bool
	// ManglesWalrusLookups: the checks on ":=" in a comprehension find a private name.
	ManglesWalrusLookups bool
	// ScansHandlersBeforeElse: of two errors in a try statement, one in a handler comes first.
	ScansHandlersBeforeElse bool
	// FindsAnnotationsInMatch: an annotation in a case clause gives its scope an __annotations__.
	FindsAnnotationsInMatch bool

	// FutureImportIsAbsolute: "from .__future__ import" is an ordinary import.
	FutureImportIsAbsolute bool
	// BlamesFutureFeature: an unknown feature is reported at its name, not at its statement.
	BlamesFutureFeature bool
	// ChecksFutureInSymtable: a late future statement is refused before code is generated.
	ChecksFutureInSymtable bool
	// ChecksContextInSymtable: so are a misplaced await or async, and binding __debug__.
	ChecksContextInSymtable bool
	// NamesTypeVarConstraints: an error in a tuple of constraints does not call it a bound.
	NamesTypeVarConstraints bool

	// Messages whose wording has changed. Each takes one %s.
	DuplicateParameterMessage, NotInAnnotationMessage string
}

func scopingOf(v minor) Scoping {
	return Scoping{
		InlinesComprehensions:     v >= 12,
		DefersAnnotations:         v >= 14,
		HasClassDictCell:          v >= 12,
		NestsAsyncComprehensions:  v >= 11,
		NestsInClassAnnotations:   v >= 13,
		RebindsNamesReadInTargets: v >= 12,
		ManglesWalrusLookups:      v >= 11,
		ScansHandlersBeforeElse:   v >= 13,
		FindsAnnotationsInMatch:   v >= 11,

		FutureImportIsAbsolute:  v >= 13,
		BlamesFutureFeature:     v >= 12,
		ChecksFutureInSymtable:  v >= 14,
		ChecksContextInSymtable: v >= 14,
		NamesTypeVarConstraints: v >= 13,

		DuplicateParameterMessage: latest(v, map[minor]string{
			10: "duplicate argument '%s' in function definition",
			15: "duplicate parameter '%s' in function definition",
		}),
		NotInAnnotationMessage: latest(v, map[minor]string{
			10: "'%s' can not be used within an annotation",
			12: "%s cannot be used within an annotation",
		}),
	}
}
