package pygen

import (
	"fmt"
	"slices"
	"strings"
)

const maxIndent = 4

func (g *generator) line(parts ...string) {
	g.out.WriteString(strings.Repeat("    ", g.indent) + strings.Join(parts, "") + "\n")
}

// block writes a header, and a body in a context that changes alter.
func (g *generator) block(header string, changes ...func(*context)) {
	outer := g.context
	for _, change := range changes {
		change(&g.context)
	}
	if g.oneIn(8) {
		g.line(header, ": ", g.simple(), g.maybe(3, "; ", g.simple))
	} else {
		g.line(header, ":")
		g.indent++
		g.statements()
		g.indent--
	}
	g.context = outer
}

func (g *generator) statements() {
	for g.statement(); g.oneIn(2); {
		g.statement()
	}
}

func (g *generator) statement() {
	kinds := 20
	if g.indent >= maxIndent {
		kinds = 1
	}
	switch g.choose(kinds) {
	case 1, 2:
		g.block("if " + g.test())
		for g.oneIn(4) {
			g.block("elif " + g.test())
		}
		g.orElse()
	case 3:
		g.block("while "+g.test(), inLoop)
		g.orElse()
	case 4:
		g.block(g.async()+"for "+g.target()+" in "+g.iterable(), inLoop)
		g.orElse()
	case 5, 6:
		g.try()
	case 7:
		item := func() string { return g.expression() + g.maybe(2, " as ", g.target) }
		g.block(g.async() + "with " + item() + g.maybe(4, ", ", item))
	case 8:
		g.match()
	case 9, 10, 11:
		g.function()
	case 12:
		g.class()
	default:
		g.line(g.simple())
	}
}

func inAnnotation(c *context) { c.mayYield, c.mayAwait, c.noWalrus = false, false, true }
func inLoop(c *context)       { c.inLoop = true }
func inTry(c *context)        { c.inTry = true }

func (g *generator) test() string {
	if g.oneIn(2) {
		return "(" + g.operation() + ")"
	}
	return g.expression()
}

func (g *generator) orElse(changes ...func(*context)) {
	if g.oneIn(3) {
		g.block("else", changes...)
	}
}

func (g *generator) async() string {
	if g.mayAwait && g.oneIn(2) {
		return "async "
	}
	return ""
}

func (g *generator) simple() string {
	switch g.choose(20) {
	case 0:
		return "pass"
	case 1, 2, 3:
		return g.target() + g.maybe(5, " = ", g.target) + " = " + g.expression()
	case 4:
		return g.pick("a,b a,b,c a,a b,a.m") + " = " + g.expression() + ", " + g.expression() + g.maybe(3, ", ", g.item)
	case 5:
		return g.single() + " " + g.pick(binaryOperators) + "= " + g.expression()
	case 6:
		return g.pick("a b __p (c) a.m a[b:c] naïve") + ": " + g.restricted() + g.maybe(2, " = ", g.expression)
	case 7:
		return "del " + g.single() + g.maybe(4, ", ", g.single)
	case 8:
		return "assert " + g.test() + g.maybe(2, ", ", g.expression)
	case 9:
		return "raise" + g.maybe(2, " ", func() string { return g.expression() + g.maybe(3, " from ", g.expression) })
	case 10:
		return g.importing()
	case 11, 12, 13:
		if g.inLoop {
			return g.pick("break continue")
		}
	case 14, 15, 16:
		if g.mayReturn && g.oneIn(4) || g.mayReturn && g.mayAwait && g.mayYield {
			return "return"
		} else if g.mayReturn {
			return "return " + g.expression()
		}
	case 17:
		if g.TypeParameters {
			return "type " + g.variable() + g.typeParameters() + " = " + g.restricted()
		}
	}
	return g.expression()
}

func (g *generator) importing() string {
	lazy := ""
	if g.LazyImports && !g.inFunction && !g.inClass && !g.inTry && g.oneIn(3) {
		lazy = "lazy "
	} else if !g.inFunction && !g.inClass && g.oneIn(6) {
		return "from m import *"
	}
	if g.oneIn(2) {
		return lazy + "from " + g.pick("m m.n . ..m __q") + " import " + g.pick("a b,c __p naïve") + g.maybe(3, " as ", g.variable)
	}
	return lazy + "import " + g.pick("a a.b a.b.c a,b") + g.maybe(3, " as ", g.variable)
}

func (g *generator) single() string {
	switch g.choose(6) {
	case 3:
		return g.pick("self a") + "." + g.attribute()
	case 4:
		return g.primary() + "[" + g.subscript() + "]"
	}
	return g.variable()
}

func (g *generator) target() string {
	switch g.choose(8) {
	case 6:
		return "(" + g.target() + ", " + g.maybe(2, "", g.single) + ")"
	case 7:
		return "[" + g.single() + ", *" + g.single() + g.maybe(2, ", ", g.single) + "]"
	}
	return g.single()
}

func (g *generator) try() {
	g.block("try", inTry)
	keyword, change := "except ", inTry
	if g.ExceptStar && g.oneIn(4) {
		keyword, change = "except* ", func(c *context) { c.inLoop, c.mayReturn, c.inTry = false, false, true }
	}
	handlers := g.choose(3)
	for i := range handlers {
		switch {
		case i == handlers-1 && keyword == "except " && g.oneIn(3):
			g.block("except", change)
		case g.BareExceptTuples && g.oneIn(8):
			g.block(keyword+"a, b", change)
		default:
			g.block(keyword+g.expression()+g.maybe(2, " as ", g.variable), change)
		}
	}
	if handlers > 0 {
		g.orElse(inTry)
	}
	if handlers == 0 || g.oneIn(3) {
		g.block("finally", inTry)
	}
}

func (g *generator) typeParameters() string {
	if !g.TypeParameters || !g.oneIn(4) {
		return ""
	}
	list := "[" + g.pick("T c __T") + g.maybe(3, ": ", g.restricted)
	if g.TypeParameterDefaults && g.oneIn(3) {
		return list + " = " + g.restricted() + g.maybe(3, ", *Ts = ", g.item) + "]"
	}
	return list + g.maybe(3, ", ", func() string { return g.pick("U *Ts **P") }) + "]"
}

// definition writes decorators, a header, and the opening of a new scope's body.
func (g *generator) definition(header func() string, inner context) {
	for g.oneIn(5) {
		g.line("@", g.expression())
	}
	g.line(header(), ":")
	outer := g.context
	g.context = inner
	g.indent++
	if g.oneIn(4) {
		g.line(g.pick(`"Doc." "doc" """Two\n\tlines."""`))
	}
	if g.oneIn(8) {
		g.line("global g")
	}
	if g.hasEnclosing && g.oneIn(4) {
		g.line("nonlocal shared")
	} else if g.inFunction && g.oneIn(3) {
		g.line("shared = 0")
		g.hasEnclosing = true
	}
	g.statements()
	g.indent--
	g.context = outer
}

func (g *generator) function() {
	isAsync := g.oneIn(3)
	g.definition(func() string {
		keyword := "def "
		if isAsync {
			keyword = "async def "
		}
		return keyword + g.pick("f a g __p") + g.typeParameters() + "(" + g.parameters(true) + ")" + g.maybe(4, " -> ", g.restricted)
	}, context{inFunction: true, mayReturn: true, mayYield: g.oneIn(2), mayAwait: isAsync, hasEnclosing: g.hasEnclosing})
}

func (g *generator) class() {
	g.definition(func() string {
		header := "class " + g.pick("C a g _D Été") + g.typeParameters()
		if g.oneIn(2) {
			header += "(" + g.within(inAnnotation, g.arguments) + ")"
		}
		return header
	}, context{inClass: true, hasEnclosing: g.hasEnclosing})
}

func (g *generator) match() {
	g.line("match ", g.expression(), g.maybe(5, ", ", g.item), ":")
	g.indent++
	for more := true; more; more = g.oneIn(2) {
		g.captures = 0
		g.block("case " + g.pattern(true) + g.maybe(4, " if ", g.test))
	}
	if g.oneIn(2) {
		g.block("case " + g.pick("_ _ a") + g.maybe(6, " if ", g.test))
	}
	g.indent--
}

// capture returns a name that the pattern has not bound yet.
func (g *generator) capture() string {
	if g.captures++; g.captures <= 3 {
		return "abc"[g.captures-1 : g.captures]
	}
	return fmt.Sprint("v", g.captures)
}

// pattern returns one that can fail. It binds names only if mayBind is set.
func (g *generator) pattern(mayBind bool) string {
	g.nesting++
	defer func() { g.nesting-- }()
	name := func() string {
		if mayBind && g.oneIn(2) {
			return g.capture()
		}
		return "_"
	}
	inner := func() string {
		if g.oneIn(2) {
			return g.pattern(mayBind)
		}
		return name()
	}
	count := 0
	numbered := func(format string) func() string {
		return func() string { count++; return fmt.Sprintf(format, count+1, inner()) }
	}
	kinds := 9
	if g.nesting > maxNesting {
		kinds = 1
	}
	switch g.choose(kinds) {
	case 1:
		return "[" + g.list(0, inner) + "]"
	case 2:
		return "[" + strings.Join(slices.Concat(g.several(0, inner), []string{"*" + name()}, g.several(0, inner)), ", ") + "]"
	case 3:
		entries := g.several(0, numbered(g.pick(`%d:%s "k%d":%s a.m%d:%s -%d:%s`)))
		if mayBind && g.oneIn(3) {
			entries = append(entries, "**"+g.capture())
		}
		return "{" + strings.Join(entries, ", ") + "}"
	case 4:
		return g.pick("C a.m") + "(" + strings.Join(append(g.several(0, inner), g.several(0, numbered("k%d=%s"))...), ", ") + ")"
	case 5:
		return "(" + strings.Join(g.several(2, func() string { return g.pattern(false) }), " | ") + ")"
	case 6:
		if mayBind { // The options bind the same names, in different orders.
			return fmt.Sprintf("([%[1]s, %[2]s, %[3]s] | C(%[3]s, k=%[1]s, j=%[2]s))", g.capture(), g.capture(), g.capture())
		}
	case 7:
		if mayBind {
			return "(" + g.pattern(true) + " as " + g.capture() + ")"
		}
	case 8:
		if g.PositivePatterns {
			return "+1"
		}
	}
	return g.pick(`1 "s" None True -1 1+2j -0.0 b"x" a.m`)
}
