package explore

// The rows of the panes of scopes, bytecode, flow graphs and line tables.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/internal/view"
	"github.com/pyc/pyc/parser/tokenize"
)

// A backEnd is all that a target's compiler made of the syntax tree.
type backEnd struct {
	Codes     []*codeObject `json:"codes"`
	Scopes    []*scopeRows  `json:"scopes"`
	Variables []*variable   `json:"variables"`

	text    *sourceText
	numbers map[*code.Code]int
	names   map[string][]extent // the tokens that could be each variable, in order
}

type codeObject struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Instructions holds [start, end, offset, opname, operand, line, depth, hasColumns].
	Instructions []row `json:"instructions"`
	// Locations holds [first offset, end offset, bytes, meaning] for each entry of the line table.
	Locations []row `json:"locations"`
	// Blocks holds [first instruction, end, title].
	Blocks  []row         `json:"blocks"`
	Drawing *view.Drawing `json:"drawing"`

	uses map[string][]use // by the name of the variable
}

// A use is an instruction that loads, stores or deletes a variable.
type use struct {
	instruction int
	at          extent
	exact       bool // the first name at the extent is the variable; otherwise any on the line may be
}

type scopeRows struct {
	At    extent `json:"at"`
	Depth int    `json:"depth"`
	Title string `json:"title"`
	Code  int    `json:"code"` // that it has, or runs in
	// Symbols holds [name, storage, reason, variable].
	Symbols []row `json:"symbols"`
}

// A variable is where a name is mentioned. A cell and the free variables that
// refer to it are one variable.
type variable struct {
	Mentions     []extent `json:"mentions"`
	Instructions [][2]int `json:"instructions"` // a code object, and an instruction of it
}

func backEndOf(text *sourceText, program *view.Program, tokens []tokenize.Token) *backEnd {
	b := &backEnd{text: text, numbers: map[*code.Code]int{}, names: map[string][]extent{}, Variables: []*variable{}}
	for i, token := range tokens {
		if token.Type == "NAME" && tokens[i-1].Text != "." {
			b.names[token.Text] = append(b.names[token.Text], text.characters(token.Line, token.Col, token.EndLine, token.EndCol))
		}
	}
	for c := range program.Code.All() {
		b.numbers[c] = len(b.Codes)
		b.Codes = append(b.Codes, b.codeObject(c))
	}
	b.scope(program.Scopes(), 0, 0, nil)
	return b
}

func (b *backEnd) codeObject(c *code.Code) *codeObject {
	flow := listing.Disassemble(c).Flow()
	graph := view.GraphOf(flow)
	object := &codeObject{Name: graph.Name, Title: graph.Title(), Drawing: graph.Draw(), uses: map[string][]use{}}
	for i := range flow.Rows {
		in := &flow.Rows[i]
		at, hasColumns := b.text.span(in.Span), in.Span.Col >= 0
		object.Instructions = append(object.Instructions, row{
			at[0], at[1], in.Offset, in.Name, view.Shorten(view.Operand(c, in), longestText), in.Span.Line, flow.DepthAfter(i), hasColumns,
		})
		for j, name := range variablesOf(c, in) {
			object.uses[name] = append(object.uses[name], use{i, at, hasColumns && j == 0})
		}
	}
	for entry := range c.Locations() {
		object.Locations = append(object.Locations, row{entry.Start, entry.End, fmt.Sprintf("% x", entry.Encoded), listing.Meaning(entry.Span)})
	}
	for i, block := range flow.Blocks {
		object.Blocks = append(object.Blocks, row{block.First, block.End, graph.Blocks[i].Title})
	}
	return object
}

// variablesOf returns the names of the variables that an instruction uses.
func variablesOf(c *code.Code, in *listing.Row) []string {
	switch info := c.Target.Info(in.Op); {
	case info.Operand == op.Local, info.Operand == op.LocalPair, info.Operand == op.Cell:
		return strings.Split(in.Detail, ", ")
	case slices.Contains(globalAccesses, in.Op):
		return []string{c.Names[in.Arg>>info.Shift]}
	default:
		return nil
	}
}

var globalAccesses = []op.Op{
	op.LoadName, op.StoreName, op.DeleteName, op.LoadGlobal, op.StoreGlobal, op.DeleteGlobal, op.LoadFromDictOrGlobals,
}

// cells is a chain of the variables that enclosing scopes offer, by name.
type cells struct {
	variables map[string]int
	outer     *cells
}

func (c *cells) find(name string) (int, bool) {
	for ; c != nil; c = c.outer {
		if number, ok := c.variables[name]; ok {
			return number, true
		}
	}
	return 0, false
}

// scope adds the rows of s, whose code is that numbered host unless it has its own.
func (b *backEnd) scope(s *view.Scope, depth, host int, outer *cells) {
	if number, ok := b.numbers[s.Code]; ok {
		host = number
	}
	rows := &scopeRows{At: b.text.span(s.Span), Depth: depth, Title: s.Title(), Code: host, Symbols: []row{}}
	b.Scopes = append(b.Scopes, rows)
	offered := &cells{map[string]int{}, outer}
	for _, symbol := range s.Symbols {
		number, shared := outer.find(symbol.Name)
		if !shared || symbol.Storage != view.Free {
			number = len(b.Variables)
			b.Variables = append(b.Variables, &variable{Mentions: []extent{}, Instructions: [][2]int{}})
		}
		if symbol.Storage == view.Cell {
			offered.variables[symbol.Name] = number
		}
		rows.Symbols = append(rows.Symbols, row{symbol.Name, symbol.Storage, symbol.Reason, number})
		v := b.Variables[number]
		if symbol.IsParameter {
			b.mention(v, symbol.Name, use{at: rows.At, exact: true})
		}
		for _, u := range b.Codes[host].uses[symbol.Name] {
			if s.Code != nil || rows.At.contains(u.at) {
				v.Instructions = append(v.Instructions, [2]int{host, u.instruction})
				b.mention(v, symbol.Name, u)
			}
		}
	}
	for _, child := range s.Children {
		b.scope(child, depth+1, host, offered)
	}
}

// mention adds to v the tokens that a use stands for.
func (b *backEnd) mention(v *variable, name string, u use) {
	if u.at == nowhere {
		return
	}
	if !u.exact {
		u.at[1] = b.text.endOfLine(u.at[0])
	}
	tokens := b.names[name]
	first, _ := slices.BinarySearchFunc(tokens, u.at[0], func(token extent, start int) int { return token[0] - start })
	for _, token := range tokens[first:min(first+mentionsPerUse, len(tokens))] {
		if !u.at.contains(token) {
			return
		}
		if v.Mentions = append(v.Mentions, token); u.exact {
			return
		}
	}
}

// mentionsPerUse keeps the cost of a very long line in proportion to its length.
const mentionsPerUse = 8
