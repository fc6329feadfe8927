// Package dis is the dis module, on package listing. It shows a code object as
// the dis of its own target would, and takes bare bytecode to be the default target's.
package dis

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

type call = outline.Call

//go:embed dis.py
var source string

// Module defines the dis module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "dis", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"Bytecode.__init__":       initBytecode,
			"Instruction.jump_target": jumpTarget,
			"_flag_names":             flagNames,
			"_format_code_info":       codeInfo,
			"_get_code_object":        func(c *call, args []core.Value) core.Value { return codeOf(c, args[0]) },
			"_innermost":              func(c *call, args []core.Value) core.Value { return innermost(c, args[0]) },
			"_instructions":           instructions,
			"_listing":                list,
			"_parse_exception_table":  handlers,
			"_try_compile":            func(c *call, args []core.Value) core.Value { return compile(c, args[0], args[1]) },
			"dis":                     disassembleAny,
			"distb":                   disassembleTraceback,
		}
	}})
}

func flagNames(c *call, _ []core.Value) core.Value {
	names := c.T.NewDict().Value()
	for flag := code.Optimized; flag <= code.AsyncGenerator; flag <<= 1 {
		c.SetItem(names, core.Int(int(flag)), c.Str(listing.FlagNames(flag)[0]))
	}
	return names
}

// compile takes source as an expression if it is one.
func compile(c *call, source, name core.Value) core.Value {
	if compiled := c.Run("compile", source, name, c.Str("eval")); !c.Catch(core.SyntaxError) {
		return compiled
	}
	return c.Run("compile", source, name, c.Str("exec"))
}

// unwrap returns the code of a method, a function, a generator or some source, and anything else as it is.
func unwrap(c *call, x core.Value) core.Value {
	x = c.LookupAttr(x, "__func__").Or(x)
	for _, name := range []string{"__code__", "gi_code", "ag_code", "cr_code"} {
		if found := c.LookupAttr(x, name); !found.Absent() {
			return found
		}
	}
	return x
}

func isCode(v core.Value) bool { return v.Is(core.CodeType) }

func refuse(c *call, x core.Value) core.Value {
	return c.Raise(core.TypeError, "don't know how to disassemble %s objects", x.Type().ShortName())
}

func codeOf(c *call, x core.Value) core.Value {
	if x = unwrap(c, x); x.Str() != nil {
		return compile(c, x, c.Str("<disassembly>"))
	} else if !isCode(x) {
		return refuse(c, x)
	}
	return x
}

func initBytecode(c *call, args []core.Value) core.Value {
	object := codeOf(c, args[1])
	own, first := c.Attr(object, "co_firstlineno"), args[2]
	if first.IsNone() {
		first = own
	}
	c.Store(args[0], args[3:], "current_offset", "show_caches", "adaptive", "show_offsets")
	return c.Store(args[0], []core.Value{object, first, c.Binary(core.Sub, first, own), args[1], c.Run("_parse_exception_table", object)},
		"codeobj", "first_line", "_line_offset", "_original_object", "exception_entries")
}

func codeInfo(c *call, args []core.Value) core.Value {
	object := args[0]
	var lines []string
	for _, field := range [][2]string{
		{"Name", "name"}, {"Filename", "filename"}, {"Argument count", "argcount"}, {"Positional-only arguments", "posonlyargcount"},
		{"Kw-only arguments", "kwonlyargcount"}, {"Number of locals", "nlocals"}, {"Stack size", "stacksize"},
	} {
		lines = append(lines, fmt.Sprintf("%-18s %s", field[0]+":", c.Text(c.Attr(object, "co_"+field[1]))))
	}
	lines = append(lines, fmt.Sprintf("%-18s %s", "Flags:", c.Text(c.Run("pretty_flags", c.Attr(object, "co_flags")))))
	for _, table := range [][2]string{
		{"Constants", "consts"}, {"Names", "names"}, {"Variable names", "varnames"}, {"Free variables", "freevars"}, {"Cell variables", "cellvars"},
	} {
		for i, item := range c.Collect(c.Attr(object, "co_"+table[1])) {
			if i == 0 {
				lines = append(lines, table[0]+":")
			}
			if table[1] == "consts" {
				item = c.Str(c.Repr(item))
			}
			lines = append(lines, fmt.Sprintf("%4d: %s", i, c.Text(item)))
		}
	}
	return c.Str(strings.Join(lines, "\n"))
}

// A printer is the arguments of dis, but for what it is to show.
type printer struct {
	*call
	file  core.Value
	flags []core.Value // show_caches, adaptive and show_offsets
}

func (p printer) print(text string) {
	p.Named(p.Global("print"), []core.Value{p.Str(text), core.EmptyStr, p.file}, "end", "file")
}

func (p printer) listing(bytecode, current core.Value) {
	p.print(p.Text(list(p.call, append([]core.Value{bytecode, core.Int(0), current}, p.flags...))))
}

func disassembleAny(c *call, args []core.Value) core.Value {
	p, depth := printer{c, args[1], args[3:]}, c.T.RecursionLimit
	if args[2].Given() {
		depth = c.Int(args[2])
	}
	if args[0].IsNone() {
		p.traceback(core.None)
	} else {
		p.object(args[0], depth)
	}
	return core.None
}

func (p printer) object(x core.Value, depth int) {
	if !p.Enter(" while disassembling") {
		return
	}
	defer p.T.Leave()
	switch x = unwrap(p.call, x); {
	case isCode(x):
		p.listing(x, core.None)
		for constant := range p.Each(p.Attr(x, "co_consts")) {
			if isCode(constant) && depth > 0 {
				p.print("\nDisassembly of " + p.Repr(constant) + ":\n")
				p.object(constant, depth-1)
			}
		}
	case p.HasAttr(x, "__dict__"):
		p.members(x, depth)
	case x.Is(core.BytesType) || x.Is(core.ByteArrayType):
		p.listing(x, core.None)
	case x.Str() != nil:
		p.object(compile(p.call, x, p.Str("<dis>")), depth)
	default:
		refuse(p.call, x)
	}
}

func (p printer) members(owner core.Value, depth int) {
	for name, member := range p.Pairs(p.Run("sorted", p.Method(p.Attr(owner, "__dict__"), "items"))) {
		if !p.Is(member, "_have_code") {
			continue
		}
		p.print("Disassembly of " + p.Text(name) + ":\n")
		p.object(member, depth)
		if failure := core.AsException(p.Err); p.Catch(core.TypeError) {
			p.print("Sorry: " + p.Text(failure.Value()) + "\n")
		}
		p.print("\n")
	}
}

func innermost(c *call, tb core.Value) core.Value {
	for c.Going() && c.Attr(tb, "tb_next").Given() {
		tb = c.Attr(tb, "tb_next")
	}
	return tb
}

func disassembleTraceback(c *call, args []core.Value) core.Value {
	printer{c, args[1], args[2:]}.traceback(args[0])
	return core.None
}

func (p printer) traceback(tb core.Value) {
	if sys := p.Global("sys"); tb.IsNone() {
		if last := p.LookupAttr(sys, "last_exc"); !last.Absent() {
			tb = p.Attr(last, "__traceback__")
		} else if tb = p.LookupAttr(sys, "last_traceback"); tb.Absent() {
			p.Raise(core.RuntimeError, "no last traceback to disassemble")
			return
		}
		tb = innermost(p.call, tb)
	}
	p.listing(p.Attr(p.Attr(tb, "tb_frame"), "f_code"), p.Attr(tb, "tb_lasti"))
}
