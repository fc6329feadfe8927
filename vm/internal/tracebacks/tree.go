package tracebacks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// What stands between an exception and the next.
const (
	causeLink   = "\nThe above exception was the direct cause of the following exception:\n\n"
	contextLink = "\nDuring handling of the above exception, another exception occurred:\n\n"
)

// A Node is an exception in a report.
type Node interface {
	// Earlier returns its cause or its context, or nil if there is none to show.
	Earlier() (earlier Node, isCause bool)
	// Members returns nil unless it is a group.
	Members() []Node
	Frames() []string
	// Message words it without its frames.
	Message() []string
}

// A Shape says how much of a tree of exceptions is shown.
type Shape struct {
	MaxWidth, MaxDepth int // of groups
	Unchained          bool
}

// A tree is a report that is being laid out.
type tree struct {
	*Printer
	Shape
	parts  []string
	size   int  // of the parts
	depth  int  // of groups
	closed bool // the last part is the rule that ends a group
}

// Tree words an exception, those that led to it and those that it holds.
func (p *Printer) Tree(root Node, shape Shape) []string {
	t := tree{Printer: p, Shape: shape}
	t.chain(root)
	return t.parts
}

// spend reports whether there is room for more text.
func (t *tree) spend(size int) bool {
	if t.Fatal != nil || !t.ok(cmp.Or(t.Step(), t.ReserveGrowth(2*t.size, 2*size))) { // the parts are joined later
		return false
	}
	t.size += size
	return true
}

func (t *tree) emit(text string) { t.emitBehind("| ", text) }

// emitBehind adds lines, behind a margin if they are in a group.
func (t *tree) emitBehind(margin, text string) {
	if !t.spend(len(text) + t.depth*strings.Count(text, "\n")*2) {
		return
	}
	if t.depth > 0 {
		text = Indent(text, strings.Repeat("  ", t.depth)+margin)
	}
	t.parts, t.closed = append(t.parts, text), false
}

// Indent puts a prefix before each line.
func Indent(text, prefix string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString(prefix + line)
	}
	return indented.String()
}

func (t *tree) rule(text string) {
	t.parts, t.closed = append(t.parts, strings.Repeat("  ", t.depth)+text+"\n"), false
}

// chain adds the exceptions that led to one, oldest first, and then that one.
func (t *tree) chain(last Node) {
	type link struct {
		node  Node
		after string
	}
	links := []link{{node: last}}
	for !t.Unchained && t.spend(len(contextLink)) {
		earlier, isCause := links[len(links)-1].node.Earlier()
		if earlier == nil {
			break
		}
		links = append(links, link{earlier, contextLink})
		if isCause {
			links[len(links)-1].after = causeLink
		}
	}
	for _, link := range slices.Backward(links) {
		if t.exception(link.node); link.after != "" {
			t.emit(link.after)
		}
	}
}

func (t *tree) exception(n Node) {
	if !t.spend(0) {
		return
	}
	switch members := n.Members(); {
	case members == nil:
		t.alone(n, "| ", "Traceback")
	case t.depth > t.MaxDepth:
		t.emit(fmt.Sprintf("... (max_group_depth is %d)\n", t.MaxDepth))
	default:
		t.group(n, members)
	}
}

// alone adds an exception without those that it holds or is chained to.
func (t *tree) alone(n Node, margin, title string) {
	frames := n.Frames()
	if len(frames) > 0 {
		t.emitBehind(margin, title+" (most recent call last):\n")
	}
	for _, part := range append(frames, n.Message()...) {
		t.emit(part)
	}
}

func (t *tree) group(n Node, members []Node) {
	const deepest = 1000 // a program can make its summary of a group hold itself
	if t.depth > deepest {
		t.Fatal = core.RecursionError.Errorf("maximum recursion depth exceeded while formatting an exception group")
		return
	}
	outer, margin, corner := t.depth, "| ", "+-"
	if outer == 0 {
		t.depth, margin = 1, "+ "
	}
	t.alone(n, margin, "Exception Group Traceback")
	section := func(title string, add func()) {
		t.rule(corner + "+---------------- " + title + " ----------------")
		corner = "  "
		t.depth++
		add()
		t.depth--
	}
	shown := max(min(len(members), t.MaxWidth), 0)
	for i, member := range members[:shown] {
		section(fmt.Sprint(i+1), func() { t.chain(member) })
	}
	if hidden := len(members) - shown; hidden > 0 {
		section("...", func() { t.emit("and " + plural(hidden, "more exception") + "\n") })
	}
	if !t.closed {
		t.rule("  +------------------------------------")
	}
	t.depth, t.closed = outer, true
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
