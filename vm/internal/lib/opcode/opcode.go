// Package opcode is the _opcode module, on which CPython's opcode and dis stand.
// Like the rest of the library it describes the default target. The VM never
// specializes or instruments bytecode, so it knows no such instructions.
package opcode

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
)

// Module defines the _opcode module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "_opcode",
		Doc:  "Facts about instructions.",
		Funcs: []core.Def{
			test("is_valid", func(op.Op, op.Operand) bool { return true }),
			test("has_arg", func(_ op.Op, kind op.Operand) bool { return kind != op.None }),
			test("has_const", func(_ op.Op, kind op.Operand) bool { return kind == op.Const }),
			test("has_name", func(_ op.Op, kind op.Operand) bool { return kind == op.Name }),
			test("has_jump", func(o op.Op, kind op.Operand) bool { return kind.IsJump() && !setsHandler(o) }),
			test("has_exc", func(o op.Op, _ op.Operand) bool { return setsHandler(o) }),
			test("has_free", func(o op.Op, kind op.Operand) bool { return kind == op.Cell && o != op.LoadClosure }),
			test("has_local", func(o op.Op, kind op.Operand) bool {
				return kind == op.Local || kind == op.LocalPair || o == op.LoadClosure
			}),
			{Sig: "stack_effect(opcode: int, oparg: int|None = None, /, *, jump=None)", Fn: stackEffect},
			table("get_intrinsic1_descs", func(t *core.Thread) []core.Value { return t.Script().Strs(target.Default().Intrinsics1) }),
			table("get_intrinsic2_descs", func(t *core.Thread) []core.Value { return t.Script().Strs(target.Default().Intrinsics2) }),
			table("get_nb_ops", binaryOperators),
			{Sig: "get_specialization_stats()", Fn: func(*core.Thread, []core.Value) (core.Value, error) { return core.None, nil }},
			{Sig: "get_executor(code, offset: int)", Fn: func(*core.Thread, []core.Value) (core.Value, error) {
				return core.Value{}, core.RuntimeError.Errorf("Executors not available in this build")
			}},
		},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "ENABLE_SPECIALIZATION", core.Int(0))
			return nil
		},
	}
}

// decode returns the instruction with an opcode, or op.Invalid. Pseudo-instructions
// are numbered after the bytes, in the order of their names.
func decode(opcode int) op.Op {
	const firstPseudo = 256
	t := target.Default()
	if opcode < 0 {
		return op.Invalid
	}
	if opcode < firstPseudo {
		return t.Decode(byte(opcode))
	}
	var pseudo []op.Op
	for o := range op.Op(op.Count) {
		if t.Info(o).Pseudo {
			pseudo = append(pseudo, o)
		}
	}
	if opcode-firstPseudo >= len(pseudo) {
		return op.Invalid
	}
	slices.SortFunc(pseudo, func(a, b op.Op) int { return strings.Compare(a.String(), b.String()) })
	return pseudo[opcode-firstPseudo]
}

func setsHandler(o op.Op) bool {
	return o == op.SetupCleanup || o == op.SetupFinally || o == op.SetupWith
}

func test(name string, holds func(op.Op, op.Operand) bool) core.Def {
	return core.Def{Sig: name + "(opcode: int)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
		o := decode(args[0].Int())
		return core.Bool(o != op.Invalid && holds(o, target.Default().Info(o).Operand)), nil
	}}
}

func stackEffect(_ *core.Thread, args []core.Value) (core.Value, error) {
	o, arg, jump := decode(args[0].Int()), 0, args[2]
	if args[1] != core.None {
		arg = args[1].Int()
	}
	if jump != core.None && jump != core.True && jump != core.False {
		return core.Value{}, core.ValueError.Errorf("stack_effect: jump must be False, True or None")
	}
	if o == op.Invalid {
		return core.Value{}, core.ValueError.Errorf("invalid opcode or oparg")
	}
	info := target.Default().Info(o)
	switch {
	case !info.Operand.IsJump() || jump == core.False:
		return core.Int(info.StackEffect(arg)), nil
	case jump == core.True:
		return core.Int(int(info.JumpEffect)), nil
	default:
		return core.Int(max(info.StackEffect(arg), int(info.JumpEffect))), nil
	}
}

func table(name string, items func(*core.Thread) []core.Value) core.Def {
	return core.Def{Sig: name + "()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) {
		return t.NewList(items(t)).Value(), nil
	}}
}

func binaryOperators(t *core.Thread) []core.Value {
	names := map[string]string{
		"+": "ADD", "&": "AND", "//": "FLOOR_DIVIDE", "<<": "LSHIFT", "@": "MATRIX_MULTIPLY", "*": "MULTIPLY", "%": "REMAINDER",
		"|": "OR", "**": "POWER", ">>": "RSHIFT", "-": "SUBTRACT", "/": "TRUE_DIVIDE", "^": "XOR",
	}
	var pairs []core.Value
	for _, symbol := range target.Default().BinaryOps {
		name := names[symbol]
		if plain, inPlace := strings.CutSuffix(symbol, "="); inPlace {
			name = "INPLACE_" + names[plain]
		}
		pairs = append(pairs, t.NewTuple(t.Text("NB_"+name), t.Text(symbol)))
	}
	return pairs
}
