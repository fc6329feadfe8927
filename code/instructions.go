package code

import "github.com/pyc/pyc/code/op"

// UnitSize is the length in bytes of a code unit: an opcode and a byte of
// argument, or an inline cache entry.
const UnitSize = 2

// maxNumber bounds what the decoders return, so that offsets worked out from a
// damaged file cannot overflow. No real argument or offset comes near it.
const maxNumber = 1<<28 - 1

// An Instruction is one decoded instruction with its EXTENDED_ARG prefixes and
// its inline caches. Offsets count bytes.
type Instruction struct {
	Start  int // of the first prefix, which is where jumps lead
	Offset int // of the opcode itself, as in f_lasti
	Next   int // of what follows the caches
	Target int // where a jump leads, or NoTarget
	Arg    int // the whole argument; zero if the instruction takes none
	Op     op.Op
}

// NoTarget is the Target of an instruction that does not jump.
const NoTarget = -1

// Instructions decodes the bytecode. It checks nothing, and shows what is wrong
// with damaged code as it is: an unknown opcode is op.Invalid, a prefix with
// nothing after it is op.ExtendedArg, and Next and Target may lie anywhere.
func (c *Code) Instructions() []Instruction {
	return c.AppendInstructions(make([]Instruction, 0, len(c.Bytecode)/(2*UnitSize)+1))
}

// AppendInstructions is like [Code.Instructions], but appends to a slice.
func (c *Code) AppendInstructions(instructions []Instruction) []Instruction {
	bytecode := c.Bytecode
	start, arg := 0, 0
	for offset := 0; offset+UnitSize <= len(bytecode); {
		o := c.Target.Decode(bytecode[offset])
		info := c.Target.Info(o)
		arg = int(min(int64(arg)<<8|int64(bytecode[offset+1]), maxNumber))
		next := offset + (1+int(info.Caches))*UnitSize
		if o != op.ExtendedArg || next+UnitSize > len(bytecode) {
			if info.Operand == op.None {
				arg = 0
			}
			instructions = append(instructions, Instruction{
				Start: start, Offset: offset, Next: next,
				Target: jumpTarget(info.Operand, arg*UnitSize, next), Arg: arg, Op: o,
			})
			start, arg = next, 0
		}
		offset = next
	}
	return instructions
}

func jumpTarget(kind op.Operand, distance, next int) int {
	switch kind {
	case op.Forward:
		return next + distance
	case op.Backward:
		return next - distance
	case op.Absolute:
		return distance
	default:
		return NoTarget
	}
}
