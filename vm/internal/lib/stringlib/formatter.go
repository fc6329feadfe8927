package stringlib

import (
	"strconv"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/fmtspec"
)

// formatterType is str.format in steps that a subclass can override.
var formatterType = core.Plan("string.Formatter", core.Struct[core.Object], &core.ObjectType, core.BaseType|core.HasDict|core.WeakRefs)

const maxNesting = 2

func format(s *core.Script, args []core.Value) core.Value {
	return s.Method(args[0], "vformat", args[1], s.T.NewTuple(args[3:]...), args[2].Or(s.T.NewDict().Value()))
}

func vformat(s *core.Script, args []core.Value) core.Value {
	self, positional, keywords := args[0], args[2], args[3]
	used := s.Check(s.T.Library.NewSet(s.T, nil, false))
	result := s.Unpack(s.Method(self, "_vformat", args[1], positional, keywords, used, core.Int(maxNesting)), 2)[0]
	s.Method(self, "check_unused_args", used, positional, keywords)
	return result
}

// expand returns the filled-in template, and the next automatic number, which
// is False once a field was numbered by hand.
func expand(s *core.Script, args []core.Value) core.Value {
	self, positional, keywords, used, depth, next := args[0], args[2], args[3], args[4], args[5].Int(), args[6]
	if depth < 0 {
		return s.Raise(core.ValueError, "Max string recursion exceeded")
	}
	parts := s.T.NewList(nil)
	s.ForEach(s.Method(self, "parse", args[1]), func(item core.Value) {
		chunk := s.Unpack(item, 4)
		literal, name, spec, conversion := chunk[0], chunk[1], chunk[2], chunk[3]
		if s.Truth(literal) {
			parts.Append(s.T, literal)
		}
		if name.IsNone() {
			return
		}
		name, next = number(s, s.Text(name), next)
		field := s.Unpack(s.Method(self, "get_field", name, positional, keywords), 2)
		s.Method(used, "add", field[1])
		value := s.Method(self, "convert_field", field[0], conversion)
		inner := s.Unpack(s.Method(self, "_vformat", spec, positional, keywords, used, core.Int(depth-1), next), 2)
		next = inner[1]
		parts.Append(s.T, s.Method(self, "format_field", value, inner[0]))
	})
	return s.T.NewTuple(s.Method(core.EmptyStr, "join", parts.Value()), next)
}

// number gives a field that has no name the next automatic one.
func number(s *core.Script, name string, next core.Value) (numbered, after core.Value) {
	switch isNumber := strings.Trim(name, digits) == ""; {
	case !isNumber:
	case name == "" && next == core.False, name != "" && s.Truth(next):
		s.Raise(core.ValueError, "cannot switch from manual field specification to automatic field numbering")
	case name == "":
		name, next = strconv.Itoa(s.Int(next)), core.Int(s.Int(next)+1)
	default:
		next = core.False
	}
	return s.T.Text(name), next
}

func getField(s *core.Script, args []core.Value) core.Value {
	name := s.Unpack(s.Check(splitFieldName(s.T, args[1:])), 2)
	value := s.Method(args[0], "get_value", name[0], args[2], args[3])
	s.ForEach(name[1], func(item core.Value) {
		if accessor := item.Tuple().Items; accessor[0].Bool() {
			value = s.Check(s.T.GetAttr(value, accessor[1].Str()))
		} else {
			value = s.Item(value, accessor[1])
		}
	})
	return s.T.NewTuple(value, name[0])
}

func getValue(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[1].Is(core.IntType) {
		return t.GetItem(args[2], args[1])
	}
	return t.GetItem(args[3], args[1])
}

func convertField(s *core.Script, args []core.Value) core.Value {
	if args[2].IsNone() {
		return args[1]
	}
	conversion := s.Text(args[2])
	if result := s.Check(fmtspec.Convert(s.T, args[1], conversion)); !result.Absent() {
		return result
	}
	return s.Raise(core.ValueError, "Unknown conversion specifier %s", conversion)
}

func formatField(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.TextResult(t.Format(args[1], args[2].Str()))
}

func defineFormatter() {
	formatterType.Define(&core.Spec{
		Doc: "str.format, in steps that a subclass can override.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			{Sig: "format(self, format_string, /, *args, **kwargs)", Fn: core.Scripted(format)},
			{Sig: "vformat(self, format_string, args, kwargs)", Fn: core.Scripted(vformat)},
			{Sig: "_vformat(self, format_string, args, kwargs, used_args, recursion_depth: int, auto_arg_index=0)", Fn: core.Scripted(expand)},
			{Sig: "parse(self, format_string)", Fn: parse},
			{Sig: "get_field(self, field_name, args, kwargs)", Fn: core.Scripted(getField)},
			{Sig: "get_value(self, key, args, kwargs)", Fn: getValue},
			{Sig: "convert_field(self, value, conversion)", Fn: core.Scripted(convertField)},
			{Sig: "format_field(self, value, format_spec: str)", Fn: formatField},
			{
				Sig: "check_unused_args(self, used_args, args, kwargs)",
				Fn:  func(*core.Thread, []core.Value) (core.Value, error) { return core.None, nil },
			},
		},
	})
}
