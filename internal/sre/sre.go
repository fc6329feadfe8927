// Package sre implements Python's regular expressions: the syntax, the errors
// and the matching rules of the re module of Python 3.13. It knows no VM type.
//
// A pattern is parsed to a tree, and compiled to a program for a backtracking
// machine. The machine keeps its choices on a stack of its own, so no subject
// can overflow Go's. Each choice is guarded by the bytes that could follow it,
// which spares most of them.
//
// A str subject is a Go string encoded as package text describes, and a bytes
// subject is any Go string. Positions in a subject are always byte offsets.
package sre

import (
	"fmt"
	"strings"

	"github.com/pyc/pyc/internal/text"
)

// Flags are re's flags, with its values.
type Flags uint32

// The flags.
const (
	IgnoreCase Flags = 2
	Locale     Flags = 4 // always the C locale
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32
	Verbose    Flags = 64
	ASCII      Flags = 256

	alphabets = ASCII | Locale | Unicode // at most one is set
)

// MaxRepeat stands for no upper bound. Every bound that is given is below it.
const MaxRepeat = 1<<32 - 1

// Options say how to read a pattern.
type Options struct {
	Flags Flags
	// Bytes is set when the pattern and its subjects are bytes, not str.
	Bytes bool
	// Unicode gives the classes and names of characters.
	Unicode *text.Database
}

// A Pattern is a compiled regular expression. Goroutines may share one.
type Pattern struct {
	// Options holds the flags that the pattern sets or implies, too.
	Options
	// Names has the name of each group, or "". Group 0 is the whole match.
	Names []string
	// Warnings holds the message of each FutureWarning about the pattern.
	Warnings []string

	numbers   map[string]int
	program   []instruction
	registers int
	start     start
}

// Compile parses a pattern. Its error is an [*Error].
func Compile(pattern string, options Options) (compiled *Pattern, err error) {
	defer catch(&err)
	compiled = &Pattern{Options: options, Names: []string{""}}
	compile(compiled, parse(compiled, pattern, ^Flags(0)))
	return compiled, nil
}

// CompileLexicon makes the pattern of re.Scanner: a choice of phrases, of which the nth is group n.
// As in Python, each numbers its own groups from 1 too, they lose their names, Unicode is not
// implied, and of a phrase's global flags only Verbose counts.
func CompileLexicon(phrases []string, options Options) (compiled *Pattern, err error) {
	defer catch(&err)
	compiled = &Pattern{Options: options}
	if !options.Bytes && options.Flags&alphabets == 0 {
		options.Flags |= ASCII
	}
	groups, choices := len(phrases), []*node{}
	for i, phrase := range phrases {
		own := &Pattern{Options: options, Names: []string{""}}
		n := branches(captureNode, parse(own, phrase, Verbose))
		n.group, groups, choices = i+1, max(groups, own.Groups()), append(choices, n)
	}
	if len(choices) == 0 {
		choices = append(choices, sequence(nil))
	}
	compiled.Names = make([]string, 1+groups)
	compile(compiled, branches(choiceNode, choices...))
	return compiled, nil
}

// Groups returns the number of capturing groups.
func (p *Pattern) Groups() int { return len(p.Names) - 1 }

// Group returns the number of a named group.
func (p *Pattern) Group(name string) (number int, ok bool) {
	number, ok = p.numbers[name]
	return number, ok
}

// An ErrorClass is the Python exception that re raises for an [Error].
type ErrorClass string

// The classes of error.
const (
	PatternError   ErrorClass = "PatternError"
	ValueError     ErrorClass = "ValueError"
	IndexError     ErrorClass = "IndexError"
	OverflowError  ErrorClass = "OverflowError"
	RecursionError ErrorClass = "RecursionError"
)

// An Error is a fault in a pattern or in a replacement template.
type Error struct {
	Class   ErrorClass
	Message string
	Pos     int // in characters from 0, or -1 if there is none
}

func (e *Error) Error() string {
	if e.Pos < 0 {
		return e.Message
	}
	return fmt.Sprintf("%s at position %d", e.Message, e.Pos)
}

// refuse stops a parse or a compile, at the nearest call of catch.
func refuse(class ErrorClass, message string) {
	panic(&Error{Class: class, Message: message, Pos: -1})
}

func catch(err *error) {
	switch failure := recover().(type) {
	case nil:
	case *Error:
		*err = failure
	default:
		panic(failure)
	}
}

// Escape is re.escape.
func Escape(s string) string {
	var out strings.Builder
	for i := range len(s) {
		if strings.IndexByte("()[]{}?*+-|^$\\.&~#"+whitespace, s[i]) >= 0 {
			out.WriteByte('\\')
		}
		out.WriteByte(s[i])
	}
	return out.String()
}

const whitespace = " \t\n\r\v\f"
