package explore

// The rows of the panes of tokens and of the syntax tree. A row is an array, not
// an object, because a page holds tens of thousands. Each starts with its extent.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/view"
	"github.com/pyc/pyc/parser/ast"
	"github.com/pyc/pyc/parser/tokenize"
)

type row []any

// longestText is how many characters of a constant a row shows.
const longestText = 80

// tokenRows returns [start, end, type] for each token but the encoding.
func tokenRows(text *sourceText, tokens []tokenize.Token) []row {
	rows := make([]row, 0, len(tokens))
	for _, token := range tokens[1:] {
		at := text.characters(token.Line, token.Col, token.EndLine, token.EndCol)
		rows = append(rows, row{at[0], at[1], token.Type})
	}
	return rows
}

// treeRows returns [start, end, depth, field, class, details] for each node.
func treeRows(text *sourceText, root ast.Node, t *target.Target) []row {
	w := treeWalker{text: text, options: ast.DumpOptions{Target: t}}
	w.node(root, "", 0)
	return w.rows
}

type treeWalker struct {
	text    *sourceText
	options ast.DumpOptions
	rows    []row
}

// node adds the rows of n, and returns its extent, which takes in those of its
// children if it has no position of its own.
func (w *treeWalker) node(n ast.Node, field string, depth int) extent {
	self := len(w.rows)
	w.rows = append(w.rows, nil)
	at := w.text.span(n.Pos())
	var details []string
	for _, entry := range ast.Entries(n, w.options) {
		items, isList := entry.Value.([]any)
		if !isList {
			items = []any{entry.Value}
		}
		var leaves []string
		for _, item := range items {
			child, ok := item.(ast.Node)
			if !ok {
				leaves = append(leaves, w.leaf(item))
			} else if inner := w.node(child, entry.Name, depth+1); at == nowhere {
				at = inner
			} else if !n.Pos().Known() && inner != nowhere {
				at = extent{min(at[0], inner[0]), max(at[1], inner[1])}
			}
		}
		if leaves = slices.DeleteFunc(leaves, func(leaf string) bool { return leaf == "" }); len(leaves) > 0 {
			details = append(details, entry.Name+"="+strings.Join(leaves, ","))
		}
	}
	w.rows[self] = row{at[0], at[1], depth, field, n.Class().Name, strings.Join(details, " ")}
	return at
}

// leaf returns the text of a field that is not a node. A Load context goes without saying.
func (w *treeWalker) leaf(value any) string {
	if constant, ok := value.(code.Const); ok {
		return view.Shorten(code.Repr(constant, w.options.Target), longestText)
	}
	if value == nil || value == ast.Load {
		return ""
	}
	return fmt.Sprint(value)
}
