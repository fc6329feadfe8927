package target

// Syntax describes a target's grammar and its parser's diagnostics.
type Syntax struct {
	ExceptStar              bool // except* clauses
	StarredSubscripts       bool // x[*a], and *args: *Ts
	TypeParameters          bool // def f[T], class C[T], and the type statement
	TokenizedFStrings       bool // f-strings are tokens, not one string that is parsed later
	FutureChangesGrammar    bool // importing barry_as_FLUFL affects the rest of the same source
	TypeParameterDefaults   bool // def f[T = int]
	RawFormatSpecs          bool // the r prefix of an f-string covers its format specifications
	FaultyEchoes            bool // f"{a!=b=:3}" and f"{'#'=}" repeat only part of their text
	TypeIgnoreKeepsBreak    bool // the tag of a "type: ignore" on a line of its own ends with the line break
	SpecTextSpansColon      bool // a specification that is joined into one constant starts at its colon
	SpecKeepsEmptyText      bool // empty text counts as a part of a format specification
	TemplateStrings         bool // t"…"
	BareExceptTuples        bool // except A, B: with no parentheses
	LazyImports             bool // lazy import m
	ComprehensionsCanUnpack bool // [*x for x in y]
	PositivePatterns        bool // case +1:

	DumpOmitsEmptyLists bool // by default, in ast.dump
	DumpOmitsLoad       bool // by default, in ast.dump

	Errors SyntaxErrors
}

// SyntaxErrors says which mistakes a target's parser names, and how it words
// and places its reports. A mistake that it does not name is "invalid syntax".
type SyntaxErrors struct {
	// Decoding.
	NullByteIsValueError bool // not a SyntaxError
	BlankLineAfterCRLF   bool // a file that ends with CRLF counts one more line
	WholeFileIsUTF8      bool // even comments are checked, before scanning

	// Tokens and literals.
	NonASCIIJoinsNumber  bool // 1é is one bad number, not two tokens
	NumberWarningShown   bool // 1if draws a SyntaxWarning, not a DeprecationWarning
	DigitLimitHasUnit    bool // the limit is "4300 digits", not "4300"
	ControlCharacters    bool // are named, and are not just stray tokens
	PrefixConflicts      bool // ub"…"
	DisguisedConstants   bool // a name that is normalized to None, True or False is refused
	EscapedQuote         bool // "a\"
	OctalEscapeWarning   bool // "\777"
	EscapeWarningShown   bool // "\d" draws a SyntaxWarning, on its own line
	EscapeAdvice         bool // the warning says what to write instead
	BytesErrorAtLiteral  bool // b"é" is reported there, not at the next token
	NamesFieldDelimiter  bool // f"{!r}" is not just an empty expression
	NewlineInFormatSpec  bool // is refused between single quotes
	EarlyConversionError bool // f"{a!z b}" is faulted for the z
	UnclosedFieldLine    bool // the line of an unclosed "{" is given

	// Places.
	BytesUnlessDeclared bool // offsets count characters only if the encoding is declared
	OffsetsCountMark    bool // a byte-order mark is taken for the start of the first line
	NewlineHasWidth     bool // an error at the end of a line covers the line break
	CommaOnLastLine     bool // a missing comma is reported on the last line of what precedes it

	// Expressions.
	SoftKeywordPrefixes  bool // no missing comma is suspected after "m", "ca" and so on
	BareStar             bool // f(*), and an exact place for f(**a, *b)
	EarlyBareStar        bool // f(*) beats a mistake after the star, or before it
	ArgumentValues       bool // f(a=), f(*a=b) and f(**a=b)
	MisplacedNot         bool // a + not b
	Diamond              bool // a <> b
	MissingIn            bool // [x for x y]
	EarlyMissingIn       bool // it beats any mistake in the variables, or before them
	WordsBetweenStrings  bool // "a "b" c"
	MistakesAfterStrings bool // "a" + f(b c), which the check above otherwise hides
	StatementAsOperand   bool // a if b else pass
	MisplacedUnpacking   bool // [**a], {*a: b} and [*a if b else c]
	LateDictErrors       bool // a mistake inside a key beats the missing ":" after it

	// Statements.
	ParameterOrder      bool // misplaced "/", "*" and "**", and missing defaults
	DefaultAfterSlash   bool // def f(a, /, b=1, c)
	MissingParameters   bool // def f:
	LateDefErrors       bool // a mistake inside an annotation beats a missing "(" or ":"
	SwappedImport       bool // import a from b
	EmptyLists          bool // import with no names, and def f[]()
	AsTargets           bool // import a as b.c, and the same in except and case
	HandlersWithoutBody bool // the except clause of "try: except" is checked too
	ElifAfterElse       bool
	IncompleteRaise     bool // raise from e
	WithTrailingComma   bool // with a, b,:
	AssertAssignments   bool // assert a = b
	MisplacedPatterns   bool // case outside match, and {**rest, key: value}

	// Wording.
	ParameterNoun   string // what the messages about a signature call a parameter
	RepeatedStar    string // what may appear only once in a signature
	MissingDefault  string // def f(a=1, b)
	ExclamationMark string // misspelt in one release
}

func syntaxOf(v minor) Syntax {
	return Syntax{
		ExceptStar:              v >= 11,
		StarredSubscripts:       v >= 11,
		TypeParameters:          v >= 12,
		TokenizedFStrings:       v >= 12,
		FutureChangesGrammar:    v >= 12,
		TypeParameterDefaults:   v >= 13,
		RawFormatSpecs:          v != 12,
		FaultyEchoes:            v == 12,
		TypeIgnoreKeepsBreak:    v >= 12,
		SpecTextSpansColon:      v >= 14,
		SpecKeepsEmptyText:      v == 12,
		TemplateStrings:         v >= 14,
		BareExceptTuples:        v >= 14,
		LazyImports:             v >= 15,
		ComprehensionsCanUnpack: v >= 15,
		PositivePatterns:        v >= 15,
		DumpOmitsEmptyLists:     v >= 13,
		DumpOmitsLoad:           v >= 15,
		Errors:                  syntaxErrorsOf(v),
	}
}

func syntaxErrorsOf(v minor) SyntaxErrors {
	return SyntaxErrors{
		NullByteIsValueError: v < 11,
		BlankLineAfterCRLF:   v < 12,
		WholeFileIsUTF8:      v >= 14,

		NonASCIIJoinsNumber:  v < 11,
		NumberWarningShown:   v >= 11,
		DigitLimitHasUnit:    v >= 11,
		ControlCharacters:    v >= 11,
		PrefixConflicts:      v >= 14,
		DisguisedConstants:   v >= 13,
		EscapedQuote:         v >= 13,
		OctalEscapeWarning:   v >= 11,
		EscapeWarningShown:   v >= 12,
		EscapeAdvice:         v >= 14,
		BytesErrorAtLiteral:  v >= 11,
		NamesFieldDelimiter:  v >= 11,
		NewlineInFormatSpec:  v >= 13,
		EarlyConversionError: v >= 14,
		UnclosedFieldLine:    v >= 15,

		BytesUnlessDeclared: v < 11,
		OffsetsCountMark:    v < 12,
		NewlineHasWidth:     v >= 12,
		CommaOnLastLine:     v >= 15,

		SoftKeywordPrefixes:  v < 12,
		BareStar:             v >= 11,
		EarlyBareStar:        v >= 11 && v < 14,
		ArgumentValues:       v >= 12,
		MisplacedNot:         v >= 13,
		Diamond:              v >= 13,
		MissingIn:            v >= 13,
		EarlyMissingIn:       v == 13,
		WordsBetweenStrings:  v >= 14,
		MistakesAfterStrings: v >= 15,
		StatementAsOperand:   v >= 14,
		MisplacedUnpacking:   v >= 15,
		LateDictErrors:       v >= 15,

		ParameterOrder:      v >= 11,
		DefaultAfterSlash:   v >= 12,
		MissingParameters:   v >= 11,
		LateDefErrors:       v >= 13,
		SwappedImport:       v >= 12,
		EmptyLists:          v >= 13,
		AsTargets:           v >= 14,
		HandlersWithoutBody: v >= 11,
		ElifAfterElse:       v >= 14,
		IncompleteRaise:     v >= 15,
		WithTrailingComma:   v >= 15,
		AssertAssignments:   v >= 15,
		MisplacedPatterns:   v >= 15,

		ParameterNoun: latest(v, map[minor]string{10: "argument", 15: "parameter"}),
		RepeatedStar:  latest(v, map[minor]string{10: "* argument", 15: "*"}),
		MissingDefault: latest(v, map[minor]string{
			10: "non-default argument follows default argument",
			12: "parameter without a default follows parameter with a default",
		}),
		ExclamationMark: latest(v, map[minor]string{10: "exclamanation mark", 13: "exclamation mark"}),
	}
}
