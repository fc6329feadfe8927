package csv

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

// A tally counts keys, and remembers the order in which they first came.
type tally[K comparable] struct {
	keys   []K
	counts map[K]int
}

func (t *tally[K]) add(key K) {
	if t.counts == nil {
		t.counts = make(map[K]int)
	}
	if t.counts[key]++; t.counts[key] == 1 {
		t.keys = append(t.keys, key)
	}
}

// commonest returns the earliest of the keys that came most often, and how often that was.
func (t *tally[K]) commonest() (best K, count int) {
	for _, key := range t.keys {
		if t.counts[key] > count {
			best, count = key, t.counts[key]
		}
	}
	return best, count
}

// A guess is what is known of a sample's dialect. A string is empty until it is.
type guess struct {
	delimiter, quote         string
	doublesQuote, skipsSpace bool
}

func sniff(c *outline.Call, args []core.Value) core.Value {
	isAllowed := func(delimiter string) bool { return args[2].IsNone() || c.Contains(args[2], c.T.Text(delimiter)) }
	g := guessByQuotes(c, args[1], isAllowed)
	if g.delimiter == "" {
		lines := strings.FieldsFunc(c.Text(args[1]), func(r rune) bool { return r == '\n' })
		if g.delimiter = favourite(c, args[0], steadyCharacters(lines, isAllowed)); g.delimiter == "" {
			return c.Raise(errorType, "Could not determine delimiter")
		}
		g.skipsSpace = strings.Count(lines[0], g.delimiter) == strings.Count(lines[0], g.delimiter+" ")
	}
	t := c.T
	cls := c.Run("type", t.Text("dialect"), t.NewTuple(c.Global("Dialect")), t.NewDict().Value())
	c.SetAttr(cls, "_name", t.Text("sniffed"))
	c.SetAttr(cls, "lineterminator", t.Text("\r\n"))
	c.SetAttr(cls, "quoting", core.Int(int(quoteMinimal)))
	c.SetAttr(cls, "doublequote", core.Bool(g.doublesQuote))
	c.SetAttr(cls, "delimiter", t.Text(g.delimiter))
	c.SetAttr(cls, "quotechar", t.Text(cmp.Or(g.quote, `"`)))
	c.SetAttr(cls, "skipinitialspace", core.Bool(g.skipsSpace))
	return cls
}

// The parts of the patterns for a quoted field and what is around it.
const (
	separator = `(?P<delimiter>[^\w\n"'])(?P<space> ?)`
	quoted    = `(?P<quote>["']).*?(?P=quote)`
	lineStart = `(?:^|\n)`
	lineEnd   = `(?:$|\n)`
)

// guessByQuotes takes the delimiter from the neighbours of quoted fields.
func guessByQuotes(c *outline.Call, sample core.Value, isAllowed func(string) bool) (g guess) {
	var quotes, delimiters tally[string]
	spaces := 0
	for _, pattern := range [...]string{
		separator + quoted + `(?P=delimiter)`, lineStart + quoted + separator, separator + quoted + lineEnd, lineStart + quoted + lineEnd,
	} {
		for match := range c.Each(c.Call(c.Import("re", "finditer"), c.T.Text("(?ms)"+pattern), sample)) {
			groups := c.Method(match, "groupdict")
			group := func(name string) string { return c.Text(c.Find(groups, c.T.Text(name)).Or(core.EmptyStr)) }
			quotes.add(group("quote"))
			if delimiter := group("delimiter"); delimiter != "" && isAllowed(delimiter) {
				delimiters.add(delimiter)
			}
			spaces += len(group("space"))
		}
		if quotes.keys != nil {
			break
		}
	}
	if g.quote, _ = quotes.commonest(); g.quote == "" {
		return g
	}
	var count int
	g.delimiter, count = delimiters.commonest()
	g.skipsSpace = count == spaces

	// A field with a third quote in it must be doubling them.
	d := c.Text(c.Call(c.Import("re", "escape"), c.T.Text(g.delimiter)))
	inside := "[^" + d + `\n]*` + g.quote
	pattern := "(?m)(?:" + d + `|^)\W*` + g.quote + inside + inside + `\W*(?:` + d + "|$)"
	g.doublesQuote = c.Truth(c.Call(c.Import("re", "search"), c.T.Text(pattern), sample))
	return g
}

// A steadiness is how many times a character is in most lines, and by how many those outnumber the other lines.
type steadiness struct{ perLine, margin int }

// steadyCharacters returns the ASCII characters that nearly all lines have equally
// often. It reads ten lines at a time, until it finds some.
func steadyCharacters(lines []string, isAllowed func(string) bool) map[string]steadiness {
	var frequencies [127]tally[int]
	steady, read := make(map[string]steadiness), 0
	for batch := range slices.Chunk(lines, 10) {
		read += len(batch)
		for char := range frequencies {
			for _, line := range batch {
				frequencies[char].add(strings.Count(line, string(rune(char))))
			}
		}
		// The demand falls from all the lines to nine in ten.
		for share := 1.0; len(steady) == 0 && share >= 0.9; share -= 0.01 {
			for char := range frequencies {
				perLine, agreeing := frequencies[char].commonest()
				if margin := 2*agreeing - read; perLine > 0 && float64(margin)/float64(read) >= share && isAllowed(string(rune(char))) {
					steady[string(rune(char))] = steadiness{perLine, margin}
				}
			}
		}
		if len(steady) > 0 {
			break
		}
	}
	return steady
}

// favourite picks one of the candidates for the delimiter, or "" if there are none.
func favourite(c *outline.Call, sniffer core.Value, candidates map[string]steadiness) string {
	if len(candidates) == 0 {
		return ""
	}
	for preferred := range c.Each(c.Attr(sniffer, "preferred")) {
		if _, ok := candidates[c.Text(preferred)]; ok {
			return c.Text(preferred)
		}
	}
	return slices.MaxFunc(slices.Collect(maps.Keys(candidates)), func(a, b string) int {
		x, y := candidates[a], candidates[b]
		return cmp.Or(x.perLine-y.perLine, x.margin-y.margin, cmp.Compare(a, b))
	})
}

// The shape of a field is its length, or one of these.
const (
	numeric  = -1
	unseen   = -2
	assorted = -3 // of a column whose fields differ in shape
)

func shapeOf(c *outline.Call, field core.Value) int {
	if c.Call(core.ComplexType.Value(), field); c.Catch(core.ValueError) || c.Catch(core.OverflowError) {
		return c.Len(field)
	}
	return numeric
}

// hasHeader lets each column whose fields are of one shape vote, by whether its first field differs.
func hasHeader(c *outline.Call, args []core.Value) core.Value {
	const mostRows = 21
	lines := c.List(nil)
	for line := range strings.Lines(c.Text(args[1])) {
		lines.List().Append(c.T, c.T.Text(line))
	}
	rows := c.Run("reader", lines, c.Method(args[0], "sniff", args[1]))
	header := c.Collect(c.Run("next", rows))
	shapes, read := slices.Repeat([]int{unseen}, len(header)), 0
	for row := range c.Each(rows) {
		if read++; read > mostRows {
			break
		}
		if fields := c.Collect(row); len(fields) == len(header) {
			for i, field := range fields {
				if shape := shapeOf(c, field); shapes[i] == unseen {
					shapes[i] = shape
				} else if shapes[i] != shape {
					shapes[i] = assorted
				}
			}
		}
	}
	votes := 0
	for i, shape := range shapes {
		switch {
		case shape == assorted:
		case shape == numeric && shapeOf(c, header[i]) == numeric || shape == c.Len(header[i]):
			votes--
		default:
			votes++
		}
	}
	return core.Bool(votes > 0)
}
