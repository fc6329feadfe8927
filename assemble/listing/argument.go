package listing

// The spelling of instructions' arguments in assembler text, in both directions.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// flagWords names the flag bits of o's argument, lowest first. An empty word is
// a bit with some other use.
func flagWords(t *target.Target, o op.Op) []string {
	shift := t.Info(o).Shift
	switch o {
	case op.LoadGlobal:
		return []string{"null"}[:shift]
	case op.LoadAttr, op.LoadSuperAttr:
		return []string{"method", "explicit"}[:shift]
	case op.ImportName:
		return []string{"lazy", "eager"}[:shift]
	case op.CompareOp:
		return []string{"", "", "", "", "bool"}[:t.CompareShift]
	case op.MakeFunction, op.SetFunctionAttribute:
		return t.FunctionAttributes
	default:
		return nil
	}
}

// flagBits returns the bits that operands name.
func flagBits(words []string, operands []*operand) int {
	bits := 0
	for _, o := range operands {
		bit := slices.Index(words, o.atom())
		if bit < 0 || o.atom() == "" {
			if known := nonEmpty(words); len(known) > 0 {
				o.failf("expected one of: %s", strings.Join(known, ", "))
			}
			o.failf("too many operands")
		}
		bits |= 1 << bit
	}
	return bits
}

func nonEmpty(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" })
}

// choiceWords returns the entries of o's table as single tokens.
func choiceWords(t *target.Target, o op.Op) []string {
	words := slices.Clone(choices(t, o))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, " ", "_")
	}
	return words
}

// A table finds the first index of each spelling.
type table map[string]int

func tableOf(spellings []string) table {
	indexes := make(table, len(spellings))
	for i, spelling := range slices.Backward(spellings) {
		indexes[spelling] = i
	}
	return indexes
}

// slots finds the argument that a local's name stands for. One name can have two
// slots: a variable and a cell, or a cell and a free variable.
type slots struct{ locals, cells table }

func slotsOf(c *code.Code) slots {
	s, first := slots{table{}, table{}}, firstCell(c)
	for slot, local := range slices.Backward(c.Locals) {
		if local.Kind&code.Fast != 0 || c.Target.HasLocalsPlus {
			s.locals[local.Name] = slot
		}
		if local.Kind&(code.Cell|code.Free) != 0 {
			s.cells[local.Name] = slot - first
		}
	}
	return s
}

// An argumentWriter spells the arguments of one code object.
type argumentWriter struct {
	speller
	code          *code.Code
	spelledConsts []string
	consts, names table
	slots
}

// spell returns the operands that stand for arg, or reports that none do.
func (w *argumentWriter) spell(o op.Op, arg int) (operands []string, ok bool) {
	t := w.target
	info, flags := t.Info(o), nonEmpty(setBits(flagWords(t, o), arg))
	switch info.Operand {
	case op.None:
		return nil, arg == 0
	case op.Const:
		spelled := pick(w.spelledConsts, arg)
		return []string{spelled}, arg < len(w.spelledConsts) && w.consts[spelled] == arg
	case op.Name:
		index := arg >> info.Shift
		name := pick(w.code.Names, index)
		return append([]string{w.name(name)}, flags...), index < len(w.code.Names) && w.names[name] == index
	case op.Local:
		return w.slot(w.locals, arg, arg)
	case op.Cell:
		return w.slot(w.cells, arg, arg+firstCell(w.code))
	case op.LocalPair:
		first, hasFirst := w.slot(w.locals, arg>>4, arg>>4)
		second, hasSecond := w.slot(w.locals, arg&15, arg&15)
		return append(first, second...), hasFirst && hasSecond && arg <= 0xff
	case op.Compare:
		operator := arg >> t.CompareShift
		return append([]string{pick(comparisons, operator)}, flags...),
			operator < len(comparisons) && assemble.CompareArg(t, operator)|len(flags)*coercesToBool == arg
	case op.Number:
		if words := choiceWords(t, o); arg < len(words) && words[arg] != "" {
			return words[arg : arg+1], true
		}
		if len(flags) > 0 && arg < 1<<len(flagWords(t, o)) {
			return flags, true
		}
		return []string{strconv.Itoa(arg)}, true
	default:
		return nil, false
	}
}

func (w *argumentWriter) slot(args table, arg, slot int) ([]string, bool) {
	if slot >= len(w.code.Locals) {
		return nil, false
	}
	name := w.code.Locals[slot].Name
	found, ok := args[name]
	return []string{w.name(name)}, ok && found == arg
}

// argument returns what the operands of an instruction stand for, unless it jumps.
func (b *builder) argument(in *instruction) int {
	t := b.target
	info, words := t.Info(in.op), flagWords(t, in.op)
	first, rest := in.operands[0], in.operands[1:]
	switch info.Operand {
	case op.Const:
		return b.addConstant(first, false) | flagBits(nil, rest)
	case op.Name:
		return b.addName(first.name(), false)<<info.Shift | flagBits(words, rest)
	case op.Local:
		return b.slot(b.locals, first, "a variable: assign it, or list it in .locals") | flagBits(nil, rest)
	case op.Cell:
		return b.slot(b.cells, first, "a cell: list it in .cells or .frees") | flagBits(nil, rest)
	case op.LocalPair:
		if len(rest) != 1 {
			in.failf("%s takes two variables", in.op)
		}
		arg := 0
		for _, o := range in.operands {
			slot := b.slot(b.locals, o, "a variable: assign it, or list it in .locals")
			if slot > 15 {
				o.failf("%s reaches only the first 16 slots, and this is slot %d", in.op, slot)
			}
			arg = arg<<4 | slot
		}
		return arg
	case op.Compare:
		return assemble.CompareArg(t, choose(comparisons, first)) | flagBits(words, rest)
	default:
	}
	table := choiceWords(t, in.op)
	switch {
	case words != nil && first.Number == "":
		return flagBits(words, in.operands)
	case table != nil && (first.Number == "" || slices.Contains(table, first.Number)):
		return choose(table, first) | flagBits(nil, rest)
	default:
		return first.number() | flagBits(nil, rest)
	}
}

func choose(words []string, o *operand) int {
	word := o.atom() + o.String
	index := slices.Index(words, word)
	if index < 0 || word == "" {
		o.failf("expected one of: %s", strings.Join(nonEmpty(words), " "))
	}
	return index
}

func (*builder) slot(args table, o *operand, otherwise string) int {
	arg, ok := args[o.name()]
	if !ok {
		o.failf("%s is not %s", o.name(), otherwise)
	}
	return arg
}
