// Package token defines the tokens of Python source.
package token

import "github.com/pyc/pyc/source"

// A Token is one lexical element. It holds no pointer: its text is
// src[Start:End], in the text that was scanned.
type Token struct {
	source.Span
	Start, End int32
	Kind       Kind
	// Depth counts the brackets that are open after the token.
	Depth uint8
	// Plain marks a name that is all ASCII, or a string or part of an f-string
	// that is all ASCII and has no backslash: its text needs no decoding.
	Plain bool
}

// Text returns the token's text in src.
func (t *Token) Text(src string) string { return src[t.Start:t.End] }

// A Kind is a type of token.
type Kind uint8

// The kinds of token. Soft keywords, such as match, are Names.
const (
	EndMarker Kind = iota
	Error          // where scanning stopped
	Newline
	Indent
	Dedent
	Comment
	NL // a line break that ends no statement
	TypeComment
	Name
	Number
	String
	FStringStart
	FStringMiddle
	FStringEnd
	TStringStart
	TStringMiddle
	TStringEnd

	Unknown // a stray character, such as $
	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Colon
	Comma
	Semicolon
	Dot
	Ellipsis
	Arrow
	Equal
	ColonEqual
	Exclamation
	Tilde
	Less
	Greater
	EqualEqual
	NotEqual
	LessEqual
	GreaterEqual

	// Each binary operator's augmented form is at the same place in the next run.
	Plus
	Minus
	Star
	At
	Slash
	Percent
	DoubleStar
	LeftShift
	RightShift
	Bar
	Caret
	Ampersand
	DoubleSlash

	PlusEqual
	MinusEqual
	StarEqual
	AtEqual
	SlashEqual
	PercentEqual
	DoubleStarEqual
	LeftShiftEqual
	RightShiftEqual
	BarEqual
	CaretEqual
	AmpersandEqual
	DoubleSlashEqual

	False
	None
	True
	And
	As
	Assert
	Async
	Await
	Break
	Class
	Continue
	Def
	Del
	Elif
	Else
	Except
	Finally
	For
	From
	Global
	If
	Import
	In
	Is
	Lambda
	Nonlocal
	Not
	Or
	Pass
	Raise
	Return
	Try
	While
	With
	Yield
)

// IsKeyword reports whether k is a reserved word.
func (k Kind) IsKeyword() bool { return k >= False }

// IsOperator reports whether k is an operator or a delimiter.
func (k Kind) IsOperator() bool { return Unknown <= k && k <= DoubleSlashEqual }

// IsAugmented reports whether k is += or one of its like.
func (k Kind) IsAugmented() bool { return PlusEqual <= k && k <= DoubleSlashEqual }

// Augmented returns += for +, and so on for each binary operator.
func (k Kind) Augmented() Kind { return k - Plus + PlusEqual }

// Unaugmented returns + for +=, and so on.
func (k Kind) Unaugmented() Kind { return k - PlusEqual + Plus }

// String returns the exact name of k in Python's token module, such as "LPAR".
func (k Kind) String() string {
	if k.IsKeyword() {
		return names[Name]
	}
	return names[k]
}

// Type returns the name that Python's tokenize module gives to k, which is
// "OP" for every operator.
func (k Kind) Type() string {
	if k.IsOperator() {
		return names[Unknown]
	}
	return k.String()
}

var names = [...]string{
	EndMarker: "ENDMARKER", Error: "ERRORTOKEN", Newline: "NEWLINE", Indent: "INDENT", Dedent: "DEDENT",
	Comment: "COMMENT", NL: "NL", TypeComment: "TYPE_COMMENT", Name: "NAME", Number: "NUMBER", String: "STRING",
	FStringStart: "FSTRING_START", FStringMiddle: "FSTRING_MIDDLE", FStringEnd: "FSTRING_END",
	TStringStart: "TSTRING_START", TStringMiddle: "TSTRING_MIDDLE", TStringEnd: "TSTRING_END",

	Unknown: "OP", LParen: "LPAR", RParen: "RPAR", LBracket: "LSQB", RBracket: "RSQB", LBrace: "LBRACE",
	RBrace: "RBRACE", Colon: "COLON", Comma: "COMMA", Semicolon: "SEMI", Dot: "DOT", Ellipsis: "ELLIPSIS",
	Arrow: "RARROW", Equal: "EQUAL", ColonEqual: "COLONEQUAL", Exclamation: "EXCLAMATION", Tilde: "TILDE",
	Less: "LESS", Greater: "GREATER", EqualEqual: "EQEQUAL", NotEqual: "NOTEQUAL", LessEqual: "LESSEQUAL",
	GreaterEqual: "GREATEREQUAL",

	Plus: "PLUS", Minus: "MINUS", Star: "STAR", At: "AT", Slash: "SLASH", Percent: "PERCENT",
	DoubleStar: "DOUBLESTAR", LeftShift: "LEFTSHIFT", RightShift: "RIGHTSHIFT", Bar: "VBAR",
	Caret: "CIRCUMFLEX", Ampersand: "AMPER", DoubleSlash: "DOUBLESLASH",

	PlusEqual: "PLUSEQUAL", MinusEqual: "MINEQUAL", StarEqual: "STAREQUAL", AtEqual: "ATEQUAL",
	SlashEqual: "SLASHEQUAL", PercentEqual: "PERCENTEQUAL", DoubleStarEqual: "DOUBLESTAREQUAL",
	LeftShiftEqual: "LEFTSHIFTEQUAL", RightShiftEqual: "RIGHTSHIFTEQUAL", BarEqual: "VBAREQUAL",
	CaretEqual: "CIRCUMFLEXEQUAL", AmpersandEqual: "AMPEREQUAL", DoubleSlashEqual: "DOUBLESLASHEQUAL",
}

var keywords = [Yield + 1]string{
	False: "False", None: "None", True: "True", And: "and", As: "as", Assert: "assert", Async: "async",
	Await: "await", Break: "break", Class: "class", Continue: "continue", Def: "def", Del: "del",
	Elif: "elif", Else: "else", Except: "except", Finally: "finally", For: "for", From: "from",
	Global: "global", If: "if", Import: "import", In: "in", Is: "is", Lambda: "lambda",
	Nonlocal: "nonlocal", Not: "not", Or: "or", Pass: "pass", Raise: "raise", Return: "return",
	Try: "try", While: "while", With: "with", Yield: "yield",
}

// Keywords returns the reserved words.
func Keywords() []string { return append([]string(nil), keywords[False:]...) }

// A Word is up to eight characters, with the first in the lowest byte and zeros after the last.
type Word uint64

// hash gives each keyword a value of its own.
func (w Word) hash() Word { return w * 0x2aa3300b2b711343 >> 57 }

func wordOf(text string) (w Word) {
	for i := range len(text) {
		w |= Word(text[i]) << (8 * i)
	}
	return w
}

var keywordWords, keywordKinds = func() (words [128]Word, kinds [128]Kind) {
	for k := False; k <= Yield; k++ {
		w := wordOf(keywords[k])
		words[w.hash()], kinds[w.hash()] = w, k
	}
	return words, kinds
}()

// Kind returns the kind of a keyword, and Name for any other word that is not empty.
func (w Word) Kind() Kind {
	if keywordWords[w.hash()] == w {
		return keywordKinds[w.hash()]
	}
	return Name
}

// Lookup returns the kind of a keyword, and Name for any other word.
func Lookup(word string) Kind {
	if kind := wordOf(word[:min(len(word), 8)]).Kind(); keywords[kind] == word && word != "" {
		return kind
	}
	return Name
}
