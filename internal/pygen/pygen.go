// Package pygen generates Python programs that use a target's whole grammar,
// for tests of the compiler. They are meant to be compiled, not run. Nearly all
// are valid: a few break a rule about names that spans several statements.
//
// A program is decided by a list of choices, in which zero always picks the
// simplest option. So a failing program shrinks by deleting and zeroing choices.
package pygen

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pyc/pyc/code/target"
)

// A Program is generated source text.
type Program struct {
	Text string

	target  *target.Target
	choices []int
}

// Generate returns the program for a seed.
func Generate(t *target.Target, seed uint64) Program {
	g := generator{Target: t, random: rand.New(rand.NewPCG(seed, 0))}
	return g.program()
}

// Shrink returns a small program for which fails still holds.
func (p Program) Shrink(fails func(Program) bool) Program {
	tried := map[string]bool{}
	try := func(choices []int) bool {
		g := generator{Target: p.target, script: choices}
		smaller := g.program()
		if len(smaller.Text) >= len(p.Text) || tried[smaller.Text] {
			return false
		}
		if tried[smaller.Text] = true; !fails(smaller) {
			return false
		}
		p = smaller
		return true
	}
	for shrunk := true; shrunk; {
		shrunk = false
		for size := len(p.choices) / 2; size > 0; size = size * 2 / 3 {
			for i := 0; i+size <= len(p.choices); {
				if try(slices.Concat(p.choices[:i], p.choices[i+size:])) ||
					try(slices.Concat(p.choices[:i], []int{0}, p.choices[i+size:])) ||
					try(slices.Concat(p.choices[:i], make([]int, size), p.choices[i+size:])) {
					shrunk = true
				} else {
					i += 1 + size/8
				}
			}
		}
	}
	return p
}

type generator struct {
	*target.Target
	random  *rand.Rand // nil when following script
	script  []int
	choices []int

	out      strings.Builder
	indent   int
	nesting  int // of expressions and patterns
	captures int // names that patterns have bound
	context
}

// A context says what may stand in the code being generated.
type context struct {
	inFunction, inClass, inLoop   bool
	mayReturn, mayYield, mayAwait bool
	noWalrus, inTry               bool
	hasEnclosing                  bool // an enclosing function binds the name "shared"
	quotes                        int  // enclosing f-strings
}

// maxChoices is where a program starts to take only the simplest options.
const maxChoices = 700

func (g *generator) program() Program {
	if g.oneIn(5) {
		g.line(`"""A module."""`)
	}
	if g.oneIn(8) {
		g.line("from __future__ import annotations")
	}
	g.statement()
	for g.choose(4) != 0 {
		g.statement()
	}
	return Program{Text: g.out.String(), target: g.Target, choices: g.choices}
}

// choose returns a number below n.
func (g *generator) choose(n int) (choice int) {
	switch next := len(g.choices); {
	case g.random != nil && next < maxChoices:
		choice = g.random.IntN(n)
	case next < len(g.script):
		choice = g.script[next] % n
	}
	g.choices = append(g.choices, choice)
	return choice
}

func (g *generator) oneIn(n int) bool { return g.choose(n) == n-1 }

// pick returns one of the words in options.
func (g *generator) pick(options string) string {
	words := strings.Fields(options)
	return words[g.choose(len(words))]
}

// maybe returns prefix and what produce gives, one time in n.
func (g *generator) maybe(n int, prefix string, produce func() string) string {
	if !g.oneIn(n) {
		return ""
	}
	return prefix + produce()
}

// several returns at least least items, and now and then enough of them to pass
// the sizes at which the compiler changes its plan.
func (g *generator) several(least int, item func() string) (items []string) {
	if g.oneIn(60) {
		outer := g.nesting
		g.nesting = maxNesting
		defer func() { g.nesting = outer }()
		least = 14 + g.choose(24)
	}
	for len(items) < least || g.oneIn(2) {
		items = append(items, item())
	}
	return items
}

// list is several with commas between, and now and then a new line.
func (g *generator) list(least int, item func() string) string {
	return strings.Join(g.several(least, item), ","+g.gap())
}

// gap returns the space between two tokens inside brackets.
func (g *generator) gap() string {
	if g.quotes == 0 && g.oneIn(6) {
		return "\n  "
	}
	return " "
}

// within produces something in a changed context.
func (g *generator) within(change func(*context), produce func() string) string {
	outer := g.context
	defer func() { g.context = outer }()
	change(&g.context)
	return produce()
}
