package target

import "github.com/pyc/pyc/code/op"

//go:generate go run ../../internal/gen/opgen -schemas opcodes -enum ../op/names_gen.go -tables opcodes_gen.go

// Bytecode describes a target's instructions and the layout of its code objects.
type Bytecode struct {
	*InstructionSet

	// HasExceptionTable: handlers are found in a table, not on a block stack.
	HasExceptionTable bool
	// HasLocalsPlus: varnames, cellvars and freevars share one index space.
	HasLocalsPlus bool
	// HasColumns: the line table holds whole spans, not only lines.
	HasColumns bool
	// CompareShift is the number of flag bits below COMPARE_OP's operator,
	// which counts through < <= == != > >=.
	CompareShift uint8
}

func bytecodeOf(v minor) Bytecode {
	return Bytecode{
		InstructionSet:    instructionSets[v-oldest],
		HasExceptionTable: v >= 11,
		HasLocalsPlus:     v >= 11,
		HasColumns:        v >= 11,
		CompareShift:      latest(v, map[minor]uint8{10: 0, 12: 4, 13: 5}),
	}
}

// An InstructionSet is what a schema in the opcodes folder says of one target.
type InstructionSet struct {
	infos [256]op.Info // by Op
	ops   [256]op.Op   // by opcode byte

	// What the argument selects, by index. A target without the instruction has no entries.
	BinaryOps       []string // BINARY_OP: "+", "&", …
	Intrinsics1     []string // CALL_INTRINSIC_1: "INTRINSIC_PRINT", …
	Intrinsics2     []string // CALL_INTRINSIC_2
	SpecialMethods  []string // LOAD_SPECIAL: "__enter__", …
	CommonConstants []string // LOAD_COMMON_CONSTANT: a built-in's name or a constant's repr
}

// Info describes o on this target.
func (s *InstructionSet) Info(o op.Op) *op.Info { return &s.infos[o] }

// Has reports whether the target has o, as a real or a pseudo-instruction.
func (s *InstructionSet) Has(o op.Op) bool { return s.infos[o].Exists }

// Decode returns the instruction that a byte of co_code stands for, or op.Invalid.
func (s *InstructionSet) Decode(opcode byte) op.Op { return s.ops[opcode] }
