package target

// Syntax describes a target's grammar and its parser's diagnostics.
type Syntax struct {
	ExceptStar              bool // except* clauses
	StarredSubscripts       bool // x[*a], and *args: *Ts
	TypeParameters          bool // def f[T], class C[T], and the type statement
	TokenizedFStrings       bool // f-strings are tokens, not one string that is parsed later
	TypeParameterDefaults   bool // def f[T = int]
	TemplateStrings         bool // t"…"
	BareExceptTuples        bool // except A, B: with no parentheses
	LazyImports             bool // lazy import m
	ComprehensionsCanUnpack bool // [*x for x in y]
}

func syntaxOf(v minor) Syntax {
	return Syntax{
		ExceptStar:              v >= 11,
		StarredSubscripts:       v >= 11,
		TypeParameters:          v >= 12,
		TokenizedFStrings:       v >= 12,
		TypeParameterDefaults:   v >= 13,
		TemplateStrings:         v >= 14,
		BareExceptTuples:        v >= 14,
		LazyImports:             v >= 15,
		ComprehensionsCanUnpack: v >= 15,
	}
}
