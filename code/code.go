// Package code defines the code object, the immutable result of compiling one
// scope, and the constants that it holds. The assembler produces code objects;
// marshal, the listing and the VM consume them.
package code

import (
	"math/bits"

	"github.com/pyc/pyc/code/target"
)

// A Code is a CPython code object. Nothing changes it once it is built, so
// goroutines and interpreters may share it.
type Code struct {
	// Target is the CPython version whose formats the byte fields follow.
	Target *target.Target

	Name      string
	Qualname  string // not stored in a .pyc by every target; then it is read back as Name
	Filename  string // encoded as a Str is
	FirstLine int
	Flags     Flags

	ArgCount        int // positional parameters, with the positional-only ones
	PosOnlyArgCount int
	KwOnlyArgCount  int
	StackSize       int

	Consts []Const
	Names  []string // globals, attributes and imports
	// Locals lists a frame's slots: varnames, then cellvars, then freevars.
	// Where the target has one array for them all, a varname that is also a
	// cell has one slot of both kinds. Elsewhere it has two slots.
	Locals []Local

	Bytecode       []byte // co_code
	LineTable      []byte // co_linetable
	ExceptionTable []byte // co_exceptiontable; empty for a target with a block stack

	// Origins names the string constants that this scope first used as
	// something other than a literal. It is nearly always nil.
	Origins map[string]Origin
}

// A Local is a named slot of a frame.
type Local struct {
	Name string
	Kind LocalKind
}

// A LocalKind is a byte of co_localspluskinds.
type LocalKind uint8

// The bits of a LocalKind. Not every target sets the first five.
const (
	PositionalArg LocalKind = 0x02
	KeywordArg    LocalKind = 0x04
	VariadicArg   LocalKind = 0x08
	Hidden        LocalKind = 0x10 // a variable of a comprehension inlined into a module or class
	Fast          LocalKind = 0x20
	Cell          LocalKind = 0x40
	Free          LocalKind = 0x80
)

// ParameterCount returns the number of locals that a call binds, which includes *args and **kwargs.
func (c *Code) ParameterCount() int { return c.ArgCount + c.KwOnlyArgCount + c.Flags.Variadics() }

// Variadics counts which of *args and **kwargs the flags declare.
func (f Flags) Variadics() int { return bits.OnesCount(uint(f & (VarArgs | VarKeywords))) }

// Varnames returns co_varnames.
func (c *Code) Varnames() []string { return c.localNames(Fast) }

// Cellvars returns co_cellvars.
func (c *Code) Cellvars() []string { return c.localNames(Cell) }

// Freevars returns co_freevars.
func (c *Code) Freevars() []string { return c.localNames(Free) }

func (c *Code) localNames(kind LocalKind) []string {
	var names []string
	for _, local := range c.Locals {
		if local.Kind&kind != 0 {
			names = append(names, local.Name)
		}
	}
	return names
}

// Flags is co_flags.
type Flags uint32

// The bits of co_flags.
const (
	Optimized         Flags = 0x1
	NewLocals         Flags = 0x2
	VarArgs           Flags = 0x4
	VarKeywords       Flags = 0x8
	Nested            Flags = 0x10
	Generator         Flags = 0x20
	NoFree            Flags = 0x40
	Coroutine         Flags = 0x80
	IterableCoroutine Flags = 0x100
	AsyncGenerator    Flags = 0x200
	FutureBarry       Flags = 0x400000
	FutureAnnotations Flags = 0x1000000
	HasDocstring      Flags = 0x4000000
	Method            Flags = 0x8000000

	// Resumable covers the code whose call returns before its body runs.
	Resumable = Generator | Coroutine | AsyncGenerator
)
