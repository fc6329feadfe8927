package view

import (
	"encoding/hex"
	"strconv"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/source"
)

// A Code is every field of a code object, with its tables decoded.
type Code struct {
	Target          string        `json:"target"`
	Name            string        `json:"name"`
	Qualname        string        `json:"qualname"`
	Filename        string        `json:"filename"`
	Line            int           `json:"line"`
	ArgCount        int           `json:"argcount"`
	PosOnlyArgCount int           `json:"posonlyargcount"`
	KwOnlyArgCount  int           `json:"kwonlyargcount"`
	StackSize       int           `json:"stacksize"`
	Flags           uint32        `json:"flags"`
	FlagNames       []string      `json:"flag_names"`
	Consts          []string      `json:"consts"` // the repr of each
	Names           []string      `json:"names"`
	Varnames        []string      `json:"varnames"`
	Freevars        []string      `json:"freevars"`
	Cellvars        []string      `json:"cellvars"`
	Instructions    []Instruction `json:"instructions"`
	Handlers        []Handler     `json:"handlers"`
	Lines           [][3]*int     `json:"lines"` // co_lines()
	Bytecode        string        `json:"code"`  // this and the next three are in hexadecimal
	LineTable       string        `json:"linetable"`
	Lnotab          string        `json:"lnotab"`
	ExceptionTable  string        `json:"exceptiontable"`
	Children        []*Code       `json:"children"`
}

// An Instruction is a row of a listing. What it lacks is null.
type Instruction struct {
	Offset int    `json:"offset"`
	Name   string `json:"opname"`
	Arg    *int   `json:"arg"`
	Detail string `json:"argrepr"`
	Target *int   `json:"jump_target"`
	Depth  *int   `json:"depth"` // of the stack before it
	Position
}

// A Position is a span. Its columns count bytes of UTF-8, as co_positions() does.
type Position struct {
	Line    *int `json:"line"`
	Col     *int `json:"col"`
	EndLine *int `json:"end_line"`
	EndCol  *int `json:"end_col"`
}

// A Handler is an entry of an exception table.
type Handler struct {
	Start  int  `json:"start"`
	End    int  `json:"end"`
	Target int  `json:"target"`
	Depth  int  `json:"depth"`
	Lasti  bool `json:"lasti"`
}

// Bytecode returns c and the code objects within it.
func Bytecode(c *code.Code) *Code {
	flow := listing.Disassemble(c).Flow()
	shown := &Code{
		Target: c.Target.Name, Name: code.Printable(c.Name), Qualname: code.Printable(c.Qualname), Filename: code.Printable(c.Filename),
		Line: c.FirstLine, ArgCount: c.ArgCount, PosOnlyArgCount: c.PosOnlyArgCount, KwOnlyArgCount: c.KwOnlyArgCount,
		StackSize: c.StackSize, Flags: uint32(c.Flags), FlagNames: listing.FlagNames(c.Flags), Consts: listing.Reprs(c),
		Names: printable(c.Names), Varnames: printable(c.Varnames()), Freevars: printable(c.Freevars()), Cellvars: printable(c.Cellvars()),
		Instructions: instructions(flow, 0, len(flow.Rows)), Handlers: []Handler{}, Lines: [][3]*int{}, Children: []*Code{},
		Bytecode: hex.EncodeToString(c.Bytecode), LineTable: hex.EncodeToString(c.LineTable),
		Lnotab: hex.EncodeToString(c.Lnotab()), ExceptionTable: hex.EncodeToString(c.ExceptionTable),
	}
	for _, h := range flow.Handlers {
		shown.Handlers = append(shown.Handlers, Handler(h))
	}
	for _, lines := range c.Lines() {
		shown.Lines = append(shown.Lines, [3]*int{&lines.Start, &lines.End, known(lines.Line)})
	}
	for _, constant := range c.Consts {
		if inner, ok := constant.(*code.Code); ok {
			shown.Children = append(shown.Children, Bytecode(inner))
		}
	}
	return shown
}

func instructions(flow *listing.Flow, first, end int) []Instruction {
	shown := make([]Instruction, 0, end-first)
	for i := first; i < end; i++ {
		row := &flow.Rows[i]
		in := Instruction{
			Offset: row.Offset, Name: row.Name, Detail: row.Detail,
			Target: known(row.Target), Depth: known(flow.Depths[i]), Position: positionOf(row.Span),
		}
		if row.HasArg {
			in.Arg = &row.Arg
		}
		shown = append(shown, in)
	}
	return shown
}

func positionOf(span source.Span) Position {
	return Position{known(int(span.Line)), known(int(span.Col)), known(int(span.EndLine)), known(int(span.EndCol))}
}

// known returns nil for a negative number, which every stage uses for "none".
func known(n int) *int {
	if n < 0 {
		return nil
	}
	return &n
}

// Operand returns the argument of a row of c in the fewest words.
func Operand(c *code.Code, row *listing.Row) string {
	switch {
	case c.Target.Info(row.Op).Operand == op.Const && row.Arg < len(c.Consts):
		return briefConstant(c.Consts[row.Arg], c.Target)
	case row.Target != code.NoTarget:
		return "to " + strconv.Itoa(row.Target)
	case row.Detail == "" && row.HasArg:
		return strconv.Itoa(row.Arg)
	default:
		return row.Detail
	}
}
