package view

import (
	"bufio"
	"fmt"
	"html"
	"io"

	"github.com/pyc/pyc/assemble/listing"
)

const svgStyle = `<style>
svg { --ink: #1f2328; --paper: #fff; --box: #f6f8fa; --rule: #8c959f; --jump: #0969da; --exception: #cf222e }
@media (prefers-color-scheme: dark) {
  svg { --ink: #e6edf3; --paper: #0d1117; --box: #161b22; --rule: #7d8590; --jump: #58a6ff; --exception: #ff7b72 }
}
text { font: 12px "DejaVu Sans Mono", Menlo, Consolas, monospace; white-space: pre; fill: #1f2328; fill: var(--ink) }
.title { font-weight: bold }
.paper { fill: #fff; fill: var(--paper) }
.box { fill: #f6f8fa; fill: var(--box); stroke: #8c959f; stroke: var(--rule) }
.next { color: #8c959f; color: var(--rule) }
.jump { color: #0969da; color: var(--jump) }
.exception { color: #cf222e; color: var(--exception) }
.arrow { fill: none; stroke: currentColor; stroke-width: 1.3 }
.arrow.exception { stroke-dasharray: 4 3 }
</style>`

// WriteSVG draws graphs one below another, in one picture.
func WriteSVG(w io.Writer, graphs []*Graph) error {
	const titleHeight = 2 * rowHeight
	out, drawings := bufio.NewWriter(w), mapped(graphs, (*Graph).Draw)
	width, height, left := 0, 0, 0
	for _, d := range drawings {
		left, height = max(left, d.Left), height+titleHeight+d.Height
	}
	for _, d := range drawings {
		width = max(width, left-d.Left+d.Width)
	}
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" xml:space="preserve" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n", width, height)
	fmt.Fprintf(out, "%s\n<rect class=\"paper\" width=\"100%%\" height=\"100%%\"/>\n", svgStyle)
	for _, kind := range []listing.EdgeKind{listing.Next, listing.Jump, listing.Exception} {
		fmt.Fprintf(out, `<marker id="%s" class="%[1]s" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">`+
			`<path d="M0 0L8 4L0 8z" fill="currentColor"/></marker>`+"\n", kind)
	}
	top := 0
	for i, d := range drawings {
		top += titleHeight
		fmt.Fprintf(out, "<g transform=\"translate(%d %d)\">\n", left-d.Left, top)
		writeDrawing(out, graphs[i], d)
		fmt.Fprintln(out, "</g>")
		top += d.Height
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

func writeDrawing(w io.Writer, g *Graph, d *Drawing) {
	text := func(class string, x, y int, s string) {
		fmt.Fprintf(w, "<text%s x=\"%d\" y=\"%d\">%s</text>\n", class, x, y, html.EscapeString(s))
	}
	const title = ` class="title"`
	text(title, d.Left, 0, Shorten(g.Title(), boxColumns+6))
	for i := range g.Blocks {
		block := &g.Blocks[i]
		fmt.Fprintf(w, "<rect class=\"box\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\"/>\n", d.Left, d.Tops[i], boxWidth, block.height())
		text(title, d.Left+boxPadding, d.Tops[i]+rowHeight, block.Title)
		for j, row := range block.Rows {
			text("", d.Left+boxPadding, d.Tops[i]+(j+2)*rowHeight, row)
		}
	}
	for _, arrow := range d.Arrows {
		fmt.Fprintf(w, "<path class=\"arrow %s\" d=\"%s\" marker-end=\"url(#%[1]s)\"/>\n", arrow.Kind, arrow.Path)
	}
}
