package view

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
)

// A Graph is the flow graph of one code object.
type Graph struct {
	Name      string  `json:"name"`
	Line      int     `json:"line"`
	StackSize int     `json:"stacksize"`
	Blocks    []Block `json:"blocks"`
}

// A Block is a run of instructions with one entry and one handler. Its depths
// are those of the stack, and are null if control never reaches it.
type Block struct {
	Depth        *int          `json:"depth"`
	MaxDepth     *int          `json:"max_depth"`
	Instructions []Instruction `json:"instructions"`
	Edges        []Edge        `json:"edges"`

	// Title and Rows are the text of its box.
	Title string   `json:"-"`
	Rows  []string `json:"-"`
}

// An Edge leads to the block with index To, where the stack has the given depth.
type Edge struct {
	Kind  listing.EdgeKind `json:"kind"`
	To    int              `json:"to"`
	Depth *int             `json:"depth"`
}

// Graphs returns the graph of each code object.
func Graphs(codes []*code.Code) []*Graph {
	return mapped(codes, func(c *code.Code) *Graph { return GraphOf(listing.Disassemble(c).Flow()) })
}

// GraphOf returns the graph of one code object.
func GraphOf(flow *listing.Flow) *Graph {
	c := flow.Code
	graph := &Graph{Name: code.Printable(c.Qualname), Line: c.FirstLine, StackSize: c.StackSize, Blocks: make([]Block, len(flow.Blocks))}
	for i, from := range flow.Blocks {
		block, deepest := &graph.Blocks[i], listing.Unreached
		for j := from.First; j < from.End; j++ {
			deepest = max(deepest, flow.Depths[j], flow.DepthAfter(j))
			block.Rows = append(block.Rows, boxRow(flow, j))
		}
		block.Depth, block.MaxDepth = known(flow.Depths[from.First]), known(deepest)
		block.Instructions = instructions(flow, from.First, from.End)
		block.Edges = mapped(from.Edges, func(e listing.Edge) Edge {
			return Edge{e.Kind, e.To, known(flow.Depths[flow.Blocks[e.To].First])}
		})
		if block.Title = fmt.Sprintf("block %d, unreachable", i); block.Depth != nil {
			block.Title = fmt.Sprintf("block %d, depth %d, at most %d", i, *block.Depth, deepest)
		}
	}
	return graph
}

// boxColumns is how many characters a row of a box holds.
const boxColumns = 44

// boxRow returns an instruction's offset, its text, and the depth that it leaves.
func boxRow(flow *listing.Flow, i int) string {
	row := &flow.Rows[i]
	text, depth := row.Name+" "+Operand(flow.Code, row), ""
	if after := flow.DepthAfter(i); after >= 0 && row.Op.FallsThrough() {
		depth = strconv.Itoa(after)
	}
	offset := fmt.Sprintf("%4d ", row.Offset)
	width := boxColumns - len(offset) - len(" 99")
	return fmt.Sprintf("%s%-*s%3s", offset, width, Shorten(text, width), depth)
}

// Title returns a line that introduces the graph.
func (g *Graph) Title() string {
	return fmt.Sprintf("%s, line %d, stack size %d", g.Name, g.Line, g.StackSize)
}

var dotStyles = map[listing.EdgeKind]string{
	listing.Next:      `weight=4`,
	listing.Jump:      `color="#0969da" fontcolor="#0969da"`,
	listing.Exception: `color="#cf222e" fontcolor="#cf222e" style=dashed`,
}

// WriteDOT prints graphs as one Graphviz digraph, with a cluster for each.
func WriteDOT(w io.Writer, graphs []*Graph) error {
	out := bufio.NewWriter(w)
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace
	fmt.Fprintln(out, "digraph bytecode {\n  graph [fontname=monospace labeljust=l]")
	fmt.Fprintln(out, "  node [shape=box fontname=monospace fontsize=10]\n  edge [fontname=monospace fontsize=10]")
	for n, graph := range graphs {
		fmt.Fprintf(out, "  subgraph cluster_%d {\n    label=\"%s\"\n", n, escape(graph.Title()))
		for i, block := range graph.Blocks {
			fmt.Fprintf(out, `    c%d_%d [label="%s\l`, n, i, block.Title)
			for _, row := range block.Rows {
				fmt.Fprint(out, escape(row), `\l`)
			}
			fmt.Fprintln(out, `"]`)
			for _, edge := range block.Edges {
				label := ""
				if edge.Depth != nil {
					label = fmt.Sprintf("label=%d ", *edge.Depth)
				}
				fmt.Fprintf(out, "    c%d_%d -> c%[1]d_%[3]d [%s%s]\n", n, i, edge.To, label, dotStyles[edge.Kind])
			}
		}
		fmt.Fprintln(out, "  }")
	}
	fmt.Fprintln(out, "}")
	return out.Flush()
}
