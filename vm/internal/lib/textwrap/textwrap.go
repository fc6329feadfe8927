// Package textwrap is the textwrap module.
package textwrap

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
)

//go:embed textwrap.py
var source string

// Module defines the textwrap module.
func Module() *core.ModuleDef {
	return outline.Define(outline.Module{Name: "textwrap", Source: source, Lazy: true, Bodies: func() outline.Bodies {
		return outline.Bodies{
			"_Pattern.__get__":                  compilePattern,
			"TextWrapper.__init__":              initWrapper,
			"TextWrapper.wrap":                  wrap,
			"TextWrapper._munge_whitespace":     normalizeSpace,
			"TextWrapper._split":                split,
			"TextWrapper._fix_sentence_endings": widenSentenceEnds,
			"TextWrapper._handle_long_word":     breakLongWord,
			"TextWrapper._wrap_chunks":          wrapChunks,
			"TextWrapper._split_chunks": func(c *outline.Call, args []core.Value) core.Value {
				return c.Method(args[0], "_split", c.Method(args[0], "_munge_whitespace", args[1]))
			},
			"TextWrapper.fill": func(c *outline.Call, args []core.Value) core.Value {
				return c.Method(c.T.Chr('\n'), "join", c.Method(args[0], "wrap", args[1]))
			},
			"wrap": func(c *outline.Call, args []core.Value) core.Value {
				return c.Method(newWrapper(c, args), "wrap", args[0])
			},
			"fill": func(c *outline.Call, args []core.Value) core.Value {
				return c.Method(newWrapper(c, args), "fill", args[0])
			},
			"shorten": shorten,
			"dedent":  dedent,
			"indent":  indent,
		}
	}})
}

// The parts of the pattern for a chunk, which is what a line cannot break inside.
const (
	space   = `[\t-\r ]`
	letter  = `[^\W\d]`
	wordEnd = `(?<=[\w!"&',.?])`
	dash    = `--+(?=\w)`
	// A hyphen is a place to break if it has two letters on each side, which another hyphen may part.
	hyphen = `-(?:(?<=` + letter + letter + `-)|(?<=` + letter + `-` + letter + `-))(?=` + letter + `-?` + letter + `)`
	word   = `[^\t-\r ]+?(?:` + hyphen + `|(?![^\t-\r ])|` + wordEnd + `(?=` + dash + `))`
)

func compilePattern(c *outline.Call, args []core.Value) core.Value {
	name := c.Text(c.Attr(args[0], "name"))
	pattern := c.Call(c.Import("re", "compile"), c.T.Text(map[string]string{
		"wordsep_re":        "(" + space + "+|" + wordEnd + dash + "|" + word + ")",
		"wordsep_simple_re": "(" + space + "+)",
		"sentence_end_re":   `[a-z][.!?]["']?\Z`,
	}[name]))
	c.SetAttr(c.Attr(args[0], "owner"), name, pattern)
	return pattern
}

// newWrapper takes the arguments of a function like wrap.
func newWrapper(c *outline.Call, args []core.Value) core.Value {
	return c.Apply(c.Global("TextWrapper"), core.EmptyTuple.Value(), args[2], args[1])
}

func initWrapper(c *outline.Call, args []core.Value) core.Value {
	return c.Store(args[0], args[1:],
		"width", "initial_indent", "subsequent_indent", "expand_tabs", "replace_whitespace", "fix_sentence_endings",
		"break_long_words", "drop_whitespace", "break_on_hyphens", "tabsize", "max_lines", "placeholder")
}

func option(c *outline.Call, self core.Value, name string) bool { return c.Truth(c.Attr(self, name)) }

func wrap(c *outline.Call, args []core.Value) core.Value {
	self := args[0]
	chunks := c.Method(self, "_split_chunks", args[1])
	if option(c, self, "fix_sentence_endings") {
		c.Method(self, "_fix_sentence_endings", chunks)
	}
	return c.Method(self, "_wrap_chunks", chunks)
}

func normalizeSpace(c *outline.Call, args []core.Value) core.Value {
	self, text := args[0], args[1]
	if option(c, self, "expand_tabs") {
		text = c.Method(text, "expandtabs", c.Attr(self, "tabsize"))
	}
	if option(c, self, "replace_whitespace") {
		text = c.Method(text, "translate", c.Attr(self, "unicode_whitespace_trans"))
	}
	return text
}

func split(c *outline.Call, args []core.Value) core.Value {
	pattern := "wordsep_simple_re"
	if c.Attr(args[0], "break_on_hyphens") == core.True {
		pattern = "wordsep_re"
	}
	pieces := c.Collect(c.Method(c.Attr(args[0], pattern), "split", args[1]))
	return c.List(slices.DeleteFunc(pieces, func(piece core.Value) bool { return !c.Truth(piece) }))
}

func widenSentenceEnds(c *outline.Call, args []core.Value) core.Value {
	chunks, search := c.Collect(args[1]), c.Attr(c.Attr(args[0], "sentence_end_re"), "search")
	for i := 1; i < len(chunks); i++ {
		if c.Text(chunks[i]) == " " && c.Truth(c.Call(search, chunks[i-1])) {
			c.SetItem(args[1], core.Int(i), c.T.Text("  "))
		}
	}
	return core.None
}

func shorten(c *outline.Call, args []core.Value) core.Value {
	wrapper := newWrapper(c, args)
	c.SetAttr(wrapper, "max_lines", core.Int(1))
	return c.Method(wrapper, "fill", c.Method(c.T.Chr(' '), "join", c.Method(args[0], "split")))
}

func dedent(c *outline.Call, args []core.Value) core.Value {
	if args[0].Str() == nil {
		return c.Raise(core.TypeError, "expected string or bytes-like object, got '%s'", args[0].TypeName())
	}
	lines := strings.Split(args[0].Str().String(), "\n")
	margin, isFirst := "", true
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		switch {
		case content == "":
			lines[i] = ""
		case isFirst:
			margin, isFirst = line[:len(line)-len(content)], false
		default:
			shared := 0
			for shared < len(margin) && margin[shared] == line[shared] {
				shared++
			}
			margin = margin[:shared]
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, margin)
	}
	return c.T.Text(strings.Join(lines, "\n"))
}

func indent(c *outline.Call, args []core.Value) core.Value {
	prefix, predicate := args[1], args[2]
	var parts []core.Value
	for line := range c.Each(c.Method(args[0], "splitlines", core.True)) {
		if predicate.IsNone() && !isBlank(line) || !predicate.IsNone() && c.Truth(c.Call(predicate, line)) {
			parts = append(parts, prefix)
		}
		parts = append(parts, line)
	}
	return c.Method(core.EmptyStr, "join", c.List(parts))
}
