package listing

import (
	"strconv"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// What an argument selects on every target that has the instruction.
var (
	comparisons = []string{"<", "<=", "==", "!=", ">", ">="}
	conversions = []string{"", "str", "repr", "ascii"}
	identities  = []string{"is", "is not"}
	memberships = []string{"in", "not in"}
)

// Bits of an argument.
const (
	conversionBits = 3  // FORMAT_VALUE: an index into conversions
	hasFormatSpec  = 4  // FORMAT_VALUE
	coercesToBool  = 16 // COMPARE_OP, where its flags reach that far
)

// outOfRange stands for what a damaged argument points past.
const outOfRange = "<out of range>"

// Operands explains the arguments of one code object's instructions.
type Operands struct {
	code      *code.Code
	firstCell int      // the slot that a Cell operand counts from
	reprs     []string // of the constants, filled as they are asked for
}

// NewOperands returns the Operands of c, of which it reads only the target, the
// constants, the names and the locals.
func NewOperands(c *code.Code) *Operands {
	return &Operands{code: c, firstCell: firstCell(c), reprs: make([]string, len(c.Consts))}
}

func firstCell(c *code.Code) int {
	if c.Target.HasLocalsPlus {
		return 0
	}
	return len(c.Varnames())
}

// Describe returns what dis prints in parentheses after arg, or "" where it
// prints nothing. It leaves jumps to the caller, who names their targets.
func (d *Operands) Describe(o op.Op, arg int) string {
	t := d.code.Target
	switch info := t.Info(o); info.Operand {
	case op.Const:
		if o == op.KwNames && !t.ListsKeywordNames {
			return ""
		}
		return d.constant(arg)
	case op.Name:
		return d.name(o, arg, info.Shift)
	case op.Local:
		return d.local(arg)
	case op.LocalPair:
		return d.local(arg>>4) + ", " + d.local(arg&15)
	case op.Cell:
		return d.local(d.firstCell + arg)
	case op.Compare:
		operator := pick(comparisons, arg>>t.CompareShift)
		if arg&coercesToBool&(1<<t.CompareShift-1) != 0 {
			return "bool(" + operator + ")"
		}
		return operator
	case op.Number:
		return d.number(o, arg)
	default:
		return ""
	}
}

func (d *Operands) constant(index int) string {
	if index < 0 || index >= len(d.reprs) {
		return outOfRange
	}
	if d.reprs[index] == "" {
		d.reprs[index] = code.Repr(d.code.Consts[index], d.code.Target)
	}
	return d.reprs[index]
}

func (d *Operands) local(slot int) string {
	if slot < 0 || slot >= len(d.code.Locals) {
		return outOfRange
	}
	return code.Printable(d.code.Locals[slot].Name)
}

func (d *Operands) name(o op.Op, arg int, shift uint8) string {
	name := code.Printable(pick(d.code.Names, arg>>shift))
	var flag string
	switch flags := arg & (1<<shift - 1); {
	case name == "":
	case o == op.ImportName:
		flag = [...]string{"", "lazy", "eager", "lazy"}[flags]
	case flags&1 == 0:
	case o == op.LoadGlobal:
		flag = "NULL"
	default:
		flag = "NULL|self"
	}
	switch {
	case flag == "":
		return name
	case d.code.Target.ListsFlagsAfterName:
		return name + " + " + flag
	default:
		return flag + " + " + name
	}
}

func (d *Operands) number(o op.Op, arg int) string {
	t := d.code.Target
	switch o {
	case op.MakeFunction, op.SetFunctionAttribute:
		return strings.Join(setBits(t.FunctionAttributes, arg), ", ")
	case op.FormatValue:
		conversion := conversions[arg&conversionBits]
		if arg&hasFormatSpec == 0 {
			return conversion
		}
		return strings.TrimPrefix(conversion+", with format", ", ")
	case op.IsOp, op.ContainsOp:
		if !t.ListsTestOperators {
			return ""
		}
		arg = min(arg, 1)
	case op.LoadCommonConstant:
		// dis shows a type by its name, and anything else by its repr.
		if name := pick(t.CommonConstants, arg); name == "all" || name == "any" {
			return "<built-in function " + name + ">"
		}
	default:
	}
	if table := choices(t, o); table != nil {
		return pick(table, arg)
	}
	return ""
}

// choices returns the table that the argument of o indexes, if there is one.
func choices(t *target.Target, o op.Op) []string {
	switch o {
	case op.BinaryOp:
		return t.BinaryOps
	case op.CallIntrinsic1:
		return t.Intrinsics1
	case op.CallIntrinsic2:
		return t.Intrinsics2
	case op.LoadSpecial:
		return t.SpecialMethods
	case op.LoadCommonConstant:
		return t.CommonConstants
	case op.ConvertValue:
		return conversions
	case op.IsOp:
		return identities
	case op.ContainsOp:
		return memberships
	default:
		return nil
	}
}

func pick(table []string, index int) string {
	if index < 0 || index >= len(table) {
		return outOfRange
	}
	return table[index]
}

// setBits returns the names of the bits that are set in arg.
func setBits(names []string, arg int) []string {
	var set []string
	for bit, name := range names {
		if arg>>bit&1 != 0 {
			set = append(set, name)
		}
	}
	return set
}

// opName returns the name of the instruction at offset, as dis has it.
func opName(c *code.Code, o op.Op, offset int) string {
	if o == op.Invalid {
		return "<" + strconv.Itoa(int(c.Bytecode[offset])) + ">"
	}
	return o.String()
}
