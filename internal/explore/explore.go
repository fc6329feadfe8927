// Package explore writes one HTML page that shows every stage of a program's
// compilation, for every target, with the parts of each stage linked to those of
// the others. The page holds its own script, style and data, and uses no network.
//
// The link between stages is the source: each token, node, scope and
// instruction has an extent of it. This package works those out, and the script
// in the page folder compares and draws them.
package explore

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/trace"
	"github.com/pyc/pyc/internal/view"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/scanner"
	"github.com/pyc/pyc/parser/tokenize"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/list.js
	listJS string
	//go:embed page/panes.js
	panesJS string
	//go:embed page/flow.js
	flowJS string
	//go:embed page/stepper.js
	stepperJS string
	//go:embed page/main.js
	mainJS string
)

// maxSource bounds the source, of which a page is 80 to 400 times the size.
const maxSource = 2 << 20

// An index is what the script reads first. It reads a section when it is needed.
type index struct {
	Source  string        `json:"source"`
	Initial string        `json:"initial"` // the target shown first
	Targets []targetIndex `json:"targets"`
}

// A targetIndex holds the number of each section of a target, or zero for a
// stage that failed.
type targetIndex struct {
	Name   string `json:"name"`
	Error  string `json:"error,omitempty"`
	Tokens int    `json:"tokens"`
	Tree   int    `json:"tree"`
	Back   int    `json:"back"`
}

// Page returns the page for src. It opens on opts.Target, for which src must
// compile; another target that refuses it shows its error. Nothing is run unless
// run is set, in which case the page has a stepper for what it records.
func Page(filename string, src []byte, opts pyc.Options, run func(*code.Code) *trace.Recording) ([]byte, error) {
	if len(src) > maxSource {
		return nil, fmt.Errorf("%s: the explorer takes up to %d MiB of source, since no browser could open a larger page", filename, maxSource>>20)
	}
	module, err := pyc.Compile(filename, src, opts)
	if err != nil {
		return nil, err
	}
	decoded, err := scanner.Decode(src, opts.Target)
	if err != nil {
		return nil, err
	}
	w := writer{filename: filename, src: src, text: newSourceText(decoded.Source)}
	contents := index{Source: decoded.Source, Initial: opts.Target.Name}
	for _, t := range target.All() {
		opts.Target, opts.Warn = t, nil
		contents.Targets = append(contents.Targets, w.target(opts))
	}
	w.section("index", marshal(contents))
	if run != nil {
		w.section("recording", marshal(run(module)))
	}
	fill := strings.NewReplacer(
		"{{name}}", html.EscapeString(code.Printable(filename)),
		"{{style}}", pageCSS,
		"{{script}}", listJS+panesJS+flowJS+stepperJS+mainJS,
	).Replace
	head, tail, _ := strings.Cut(pageHTML, "{{data}}")
	return slices.Concat(slices.Concat([][]byte{[]byte(fill(head))}, w.pieces, [][]byte{[]byte(fill(tail))})...), nil
}

type writer struct {
	filename string
	src      []byte
	text     *sourceText
	pieces   [][]byte // of the page, which is large enough to be worth copying only once
	shared   [][]byte // the JSON of each numbered section
}

func (w *writer) target(opts pyc.Options) targetIndex {
	t := opts.Target
	sections := targetIndex{Name: t.Name}
	tokens, err := tokenize.File(w.filename, w.src, t)
	if err == nil {
		sections.Tokens = w.share(tokenRows(w.text, tokens))
	}
	if file, err := parser.Parse(w.filename, w.src, parser.Options{Target: t}); err == nil {
		sections.Tree = w.share(treeRows(w.text, file.Root, t))
	}
	if program, err := view.Compile(w.filename, w.src, opts); err == nil {
		sections.Back = w.share(backEndOf(w.text, program, tokens))
	} else {
		sections.Error = err.Error()
	}
	return sections
}

// share returns the number of the section that holds data. Most targets agree
// on a file's tokens and tree, which are then written once.
func (w *writer) share(data any) int {
	encoded := marshal(data)
	if i := slices.IndexFunc(w.shared, func(other []byte) bool { return bytes.Equal(other, encoded) }); i >= 0 {
		return i + 1
	}
	w.shared = append(w.shared, encoded)
	w.section(fmt.Sprint("section-", len(w.shared)), encoded)
	return len(w.shared)
}

func (w *writer) section(id string, encoded []byte) {
	w.pieces = append(w.pieces, fmt.Appendf(nil, `<script type="application/json" id="%s">`, id), encoded, []byte("</script>\n"))
}

// marshal escapes every "<", so nothing in a program can end a script element.
func marshal(data any) []byte {
	encoded, err := json.Marshal(data)
	if err != nil {
		panic(err) // the data is numbers and strings
	}
	return encoded
}
