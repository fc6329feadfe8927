// Package source holds the terms in which every stage reports on a program:
// a [Span] of its text, an [Error] that stops compilation, and a [Warning]
// that does not.
package source

import "fmt"

// A Span is a range of source text. Lines count from 1. Columns count UTF-8
// bytes from 0, and the end column is exclusive. An unknown part is -1.
type Span struct {
	Line, Col       int32
	EndLine, EndCol int32
}

// NoSpan marks an instruction that stands for no source text.
var NoSpan = Span{Line: -1, Col: -1, EndLine: -1, EndCol: -1}

// Known reports whether s has at least a line.
func (s Span) Known() bool { return s.Line >= 0 }

// Through returns the span from the start of s to the end of last.
func (s Span) Through(last Span) Span {
	return Span{Line: s.Line, Col: s.Col, EndLine: last.EndLine, EndCol: last.EndCol}
}

// A Class is the name of the Python exception or warning class that CPython
// uses for a diagnostic.
type Class string

// The classes that compilation reports.
const (
	SyntaxError      Class = "SyntaxError"
	IndentationError Class = "IndentationError"
	TabError         Class = "TabError"
	ValueError       Class = "ValueError"
	RecursionError   Class = "RecursionError"
	MemoryError      Class = "MemoryError"

	SyntaxWarning      Class = "SyntaxWarning"
	DeprecationWarning Class = "DeprecationWarning"
)

// A Position places a diagnostic as the attributes of CPython's SyntaxError
// do. Offsets count from 1: in characters when the parser reports them, and in
// bytes when a later stage does. Zero or less means unknown.
type Position struct {
	Line, Offset       int
	EndLine, EndOffset int
}

// Position returns s as the stages after the parser report it.
func (s Span) Position() Position {
	return Position{Line: int(s.Line), Offset: int(s.Col) + 1, EndLine: int(s.EndLine), EndOffset: int(s.EndCol) + 1}
}

// An Error is a reason that a program cannot be compiled.
type Error struct {
	Class    Class
	Message  string // CPython's own words
	Filename string
	Position

	// Text is the decoded source line at Line, when it is known.
	Text string
	// QuotesBreak is set when CPython's SyntaxError.text has a line break after Text.
	QuotesBreak bool
	// InCharacters is set when the offsets count characters, not bytes.
	InCharacters bool
	// Note adds what pyc knows and CPython does not say, such as which target
	// would accept the syntax.
	Note string
}

// Errorf returns a SyntaxError at span.
func Errorf(span Span, format string, args ...any) *Error {
	return &Error{Class: SyntaxError, Message: fmt.Sprintf(format, args...), Position: span.Position()}
}

func (e *Error) Error() string {
	return describe(e.Filename, e.Position, e.Class, e.Message)
}

// A Warning is a doubt about a program that still compiles.
type Warning struct {
	Class    Class
	Message  string
	Filename string
	Position
}

func (w Warning) String() string {
	return describe(w.Filename, w.Position, w.Class, w.Message)
}

// A WarningHandler receives each warning as it is found. If it returns an
// error, compilation stops with that error.
type WarningHandler func(Warning) error

func describe(filename string, at Position, class Class, message string) string {
	switch {
	case at.Line < 1:
		return fmt.Sprintf("%s: %s: %s", filename, class, message)
	case at.Offset < 1:
		return fmt.Sprintf("%s:%d: %s: %s", filename, at.Line, class, message)
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s", filename, at.Line, at.Offset, class, message)
}

// A failure carries an error from Fail to Catch.
type failure struct{ err error }

// Fail abandons a stage's recursive walk. The stage's entry point must defer [Catch].
func Fail(err error) { panic(failure{err}) }

// Failf fails with a SyntaxError at span.
func Failf(span Span, format string, args ...any) { Fail(Errorf(span, format, args...)) }

// Catch stores in *err the error that was given to [Fail], if any.
func Catch(err *error) {
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = caught.err
	default:
		panic(caught)
	}
}
