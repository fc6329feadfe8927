package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pyc/pyc/assemble/listing"
)

// A Drawing places a graph on a page. Blocks stand in one column, in the order
// of the bytecode, so control falls straight down. Jumps run in lanes on the
// right and exceptions in lanes on the left, and no line crosses a box.
type Drawing struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Left   int     `json:"left"` // of every box
	Tops   []int   `json:"tops"` // of each box
	Arrows []Arrow `json:"arrows"`
}

// An Arrow is all the edges of one kind that lead to one block.
type Arrow struct {
	Kind listing.EdgeKind `json:"kind"`
	From []int            `json:"from"`
	To   int              `json:"to"`
	Path string           `json:"path"` // in SVG's syntax, and ending at the arrow's head

	lane int
}

// The measures of a Drawing, in pixels. The explorer's script repeats the first three.
const (
	rowHeight  = 16
	boxWidth   = 336
	boxPadding = 8
	boxGap     = 20
	laneWidth  = 10
	margin     = 12
)

func (b *Block) height() int { return (len(b.Rows)+1)*rowHeight + boxPadding }

// Draw lays out g.
func (g *Graph) Draw() *Drawing {
	d := &Drawing{Height: margin, Tops: make([]int, len(g.Blocks)), Arrows: g.arrows()}
	for i := range g.Blocks {
		d.Tops[i] = d.Height
		d.Height += g.Blocks[i].height() + boxGap
	}
	d.Left = margin + (d.assignLanes(listing.Exception)+1)*laneWidth
	d.Width = d.Left + boxWidth + (d.assignLanes(listing.Jump)+1)*laneWidth + margin
	for i := range d.Arrows {
		d.Arrows[i].Path = d.path(g, &d.Arrows[i])
	}
	return d
}

// arrows gathers the edges, shortest first.
func (g *Graph) arrows() []Arrow {
	sources := map[listing.Edge][]int{}
	for from, block := range g.Blocks {
		for _, edge := range block.Edges {
			key := listing.Edge{Kind: edge.Kind, To: edge.To}
			sources[key] = append(sources[key], from)
		}
	}
	arrows := mapped(slices.Collect(maps.Keys(sources)), func(e listing.Edge) Arrow { return Arrow{Kind: e.Kind, From: sources[e], To: e.To} })
	slices.SortFunc(arrows, func(a, b Arrow) int {
		return cmp.Or((a.bottom()-a.top())-(b.bottom()-b.top()), a.To-b.To, cmp.Compare(a.Kind, b.Kind))
	})
	return arrows
}

// An arrow leaves the foot of a box and enters the head of one. Counting heads
// and feet down the page, top and bottom are the first and last that it touches.
func (a *Arrow) top() int    { return min(2*a.From[0]+1, 2*a.To) }
func (a *Arrow) bottom() int { return max(2*a.From[len(a.From)-1]+1, 2*a.To) }

// assignLanes gives each arrow of a kind the innermost lane that is free along
// its whole length, and returns how many lanes that takes.
func (d *Drawing) assignLanes(kind listing.EdgeKind) int {
	var lanes [][]*Arrow // each in order down the page
	for i := range d.Arrows {
		a := &d.Arrows[i]
		if a.Kind != kind {
			continue
		}
		for ; ; a.lane++ {
			if a.lane == len(lanes) {
				lanes = append(lanes, nil)
			}
			lane := lanes[a.lane]
			at, _ := slices.BinarySearchFunc(lane, a.top(), func(other *Arrow, top int) int { return other.bottom() - top })
			if at == len(lane) || lane[at].top() > a.bottom() {
				lanes[a.lane] = slices.Insert(lane, at, a)
				break
			}
		}
	}
	return len(lanes)
}

func (d *Drawing) path(g *Graph, a *Arrow) string {
	if a.Kind == listing.Next {
		return fmt.Sprintf("M%d %dv%d", d.Left+boxWidth/2, d.Tops[a.To]-boxGap, boxGap)
	}
	side, lane := d.Left+boxWidth, d.Left+boxWidth+(a.lane+2)*laneWidth
	if a.Kind == listing.Exception {
		side, lane = d.Left, d.Left-(a.lane+2)*laneWidth
	}
	const inset = boxPadding/2 + rowHeight/2
	var path strings.Builder
	head := d.Tops[a.To] + inset
	top, bottom := head, head
	for _, from := range a.From {
		foot := d.Tops[from] + g.Blocks[from].height() - inset
		top, bottom = min(top, foot), max(bottom, foot)
		fmt.Fprintf(&path, "M%d %dH%d", side, foot, lane)
	}
	fmt.Fprintf(&path, "M%d %dV%dM%[1]d %[4]dH%d", lane, top, bottom, head, side)
	return path.String()
}
