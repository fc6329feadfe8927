// Package op names the instructions of every target in one enumeration.
//
// An [Op] is not an opcode byte: each target has its own numbers, and may give
// the same name another operand or stack effect. Ask the target for an [Info].
package op

import "math/bits"

// An Op is an instruction's name. The zero Op is no instruction.
type Op uint8

// String returns CPython's name for o, such as "LOAD_CONST".
func (o Op) String() string { return names[o] }

// Lookup returns the Op that CPython calls name, or Invalid.
func Lookup(name string) Op {
	for o, candidate := range names[:Count] {
		if candidate == name {
			return Op(o)
		}
	}
	return Invalid
}

// An Operand says what an instruction's argument stands for.
type Operand uint8

// The kinds of operand. Jumps count two-byte code units, and relative ones
// count from the end of the instruction's caches.
const (
	None      Operand = iota // the argument is ignored
	Number                   // a count, flags or an index into one of the target's tables
	Const                    // an index into co_consts
	Name                     // an index into co_names, shifted left by Info.Shift
	Local                    // a slot
	LocalPair                // two slots, in the high and the low four bits
	Cell                     // a slot; without localsplus, counted from the first cellvar
	Compare                  // a comparison, in the target's encoding
	Forward                  // a jump ahead
	Backward                 // a jump back
	Absolute                 // a jump counted from the start of the code
)

// IsJump reports whether the argument leads to another instruction.
func (k Operand) IsJump() bool { return k >= Forward }

// A Term is the part of an argument that a stack effect depends on.
type Term uint8

// The terms.
const (
	TermNone     Term = iota
	TermArg           // the argument itself
	TermBit0          // its lowest bit
	TermBit2          // the bit of value 4
	TermBitcount      // how many of its low four bits are set
	TermBytesum       // its low byte plus the rest
	TermThree         // 1 if it is 3
)

// An Info describes an instruction on one target.
type Info struct {
	Exists  bool
	Pseudo  bool  // the compiler uses it, and the assembler replaces it
	Opcode  uint8 // its byte in co_code
	Operand Operand
	Shift   uint8 // flag bits below a Name operand
	Caches  uint8 // code units of inline cache that follow it

	// The stack grows by Base + Scale*Term, or by JumpEffect when the jump is taken.
	Base, Scale, JumpEffect int8
	Term                    Term
}

// StackEffect returns the change in stack depth when control passes to the
// next instruction.
func (i *Info) StackEffect(arg int) int {
	term := 0
	switch i.Term {
	case TermNone:
	case TermArg:
		term = arg
	case TermBit0:
		term = arg & 1
	case TermBit2:
		term = arg >> 2 & 1
	case TermBitcount:
		term = bits.OnesCount(uint(arg & 15))
	case TermBytesum:
		term = arg&255 + arg>>8
	case TermThree:
		if arg == 3 {
			term = 1
		}
	}
	return int(i.Base) + int(i.Scale)*term
}

// PopJumpIf returns the instruction that pops a value, and jumps if its truth is sense.
func PopJumpIf(sense bool) Op {
	if sense {
		return PopJumpIfTrue
	}
	return PopJumpIfFalse
}

// IsUnconditionalJump reports whether o always jumps.
func (o Op) IsUnconditionalJump() bool { return flow[o] == jumps }

// LeavesScope reports whether o returns or raises.
func (o Op) LeavesScope() bool { return flow[o] == leaves }

// FallsThrough reports whether the next instruction can run after o.
func (o Op) FallsThrough() bool { return flow[o] == continues }

const (
	continues = iota
	jumps
	leaves
)

var flow = [256]uint8{
	Jump: jumps, JumpNoInterrupt: jumps, JumpAbsolute: jumps, JumpForward: jumps,
	JumpBackward: jumps, JumpBackwardNoInterrupt: jumps,
	ReturnValue: leaves, ReturnConst: leaves, RaiseVarargs: leaves, Reraise: leaves,
}
