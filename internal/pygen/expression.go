package pygen

import (
	"fmt"
	"strings"
)

const maxNesting = 3

func (g *generator) name() string {
	return g.pick("a b c a b x y shared g __p super __class__ __debug__ all tuple naïve")
}

func (g *generator) variable() string  { return g.pick("a b c a b x y shared g __p") }
func (g *generator) attribute() string { return g.pick("m n __q") }

func (g *generator) constant() string {
	return g.pick(`0 1 2 None True False ... 3 255 256 1000 0x100000000 1.0 0.0 2.5e300 1j "" "s" "-" "a-b" "é" b"" b"xy" ()`)
}

// expression returns one that can stand wherever an operand can.
func (g *generator) expression() string {
	g.nesting++
	defer func() { g.nesting-- }()
	kinds := 34
	if g.nesting > maxNesting {
		kinds = 2
	}
	switch kind := g.choose(kinds); kind {
	case 0, 2, 3, 4, 5, 6, 7:
		return g.name()
	case 1, 8, 9, 10, 11:
		return g.constant()
	case 12, 13, 14:
		return g.call()
	case 15:
		return g.primary() + "." + g.attribute()
	case 16, 17:
		return g.primary() + "[" + g.subscript() + "]"
	case 18, 19, 20:
		return g.display()
	case 21, 22:
		return g.comprehension()
	case 23:
		return g.interpolation()
	case 24:
		return g.constantExpression()
	default:
		return "(" + g.operation() + ")"
	}
}

// primary is an expression that a dot can follow.
func (g *generator) primary() string {
	if g.oneIn(3) {
		return "(" + g.expression() + ")"
	}
	return g.name()
}

const binaryOperators = "+ - * / // % ** << >> & | ^ @"

func (g *generator) constantExpression() string {
	operand := func() string {
		switch g.choose(6) {
		case 3:
			return g.pick("- + ~") + g.constant()
		case 4:
			return "(" + g.list(1, g.constant) + ",)"
		case 5:
			return g.constantExpression()
		}
		return g.constant()
	}
	if g.oneIn(5) {
		return "(" + operand() + ")[" + g.pick("0 -1 1 1: :-1") + "]"
	}
	return "(" + operand() + " " + g.pick(binaryOperators) + " " + operand() + ")"
}

// operation returns an expression that needs parentheses.
func (g *generator) operation() string {
	switch g.choose(14) {
	case 1:
		return g.pick("- + ~ not") + " " + g.expression()
	case 2, 3, 4:
		return strings.Join(g.several(2, g.expression), g.gap()+g.pick("and or")+" ")
	case 5, 6:
		return g.expression() + strings.Join(g.several(1, g.comparison), "")
	case 7:
		return g.expression() + " if " + g.expression() + g.gap() + "else " + g.expression()
	case 8:
		parameters := g.parameters(false)
		return "lambda " + parameters + ": " + g.within(func(c *context) {
			*c = context{inFunction: true, mayYield: true, noWalrus: c.noWalrus, quotes: c.quotes}
		}, g.expression)
	case 9:
		if !g.noWalrus {
			return g.pick("x y") + " := " + g.expression()
		}
	case 10:
		if g.mayYield && !g.mayAwait && g.oneIn(3) {
			return "yield from " + g.expression()
		} else if g.mayYield {
			return "yield" + g.maybe(2, " ", g.expression)
		}
	case 11:
		if g.mayAwait {
			return "await " + g.expression()
		}
	case 12:
		return "not " + g.expression()
	}
	return g.expression() + g.gap() + g.pick(binaryOperators) + " " + g.expression()
}

func (g *generator) comparison() string {
	operator := " " + strings.ReplaceAll(g.pick("< == != >= is is_not in not_in"), "_", " ") + " "
	switch g.choose(5) {
	case 3:
		return operator + "None"
	case 4:
		return operator + g.constantDisplay()
	}
	return operator + g.expression()
}

func (g *generator) constantDisplay() string {
	brackets := g.pick("() [] {}")
	return brackets[:1] + g.list(1, g.constant) + "," + brackets[1:]
}

func (g *generator) item() string {
	if g.oneIn(6) {
		return "*" + g.expression()
	}
	return g.expression()
}

func (g *generator) entry() string {
	switch g.choose(6) {
	case 1, 2:
		return g.expression() + ": " + g.expression()
	case 5:
		return "**" + g.expression()
	}
	return g.constant() + ": " + g.expression()
}

func (g *generator) display() string {
	switch g.choose(5) {
	case 0:
		return "[" + g.list(0, g.item) + "]"
	case 1:
		return "(" + g.list(1, g.item) + ",)"
	case 2:
		return "{" + g.list(1, g.item) + "}"
	case 3:
		return "{" + g.list(0, g.entry) + "}"
	}
	return g.constantDisplay()
}

func (g *generator) subscript() string {
	slice := func() string {
		if !g.oneIn(2) {
			return g.expression()
		}
		return g.maybe(2, "", g.expression) + ":" + g.maybe(2, "", g.expression) + g.maybe(4, ":", g.expression)
	}
	if g.StarredSubscripts && g.oneIn(12) {
		return "*" + g.expression()
	}
	return slice() + g.maybe(5, ", ", slice)
}

func (g *generator) call() string {
	switch g.choose(8) {
	case 3, 4:
		return g.primary() + "." + g.attribute() + "(" + g.arguments() + ")"
	case 5:
		return "super(" + g.maybe(3, "a, ", g.expression) + ")." + g.attribute() + g.maybe(2, "", func() string { return "(" + g.arguments() + ")" })
	case 6:
		return g.pick("f all any tuple list set") + "(" + g.comprehend(g.expression, true) + ")"
	}
	return g.primary() + "(" + g.arguments() + ")"
}

func (g *generator) arguments() string {
	arguments := g.several(0, g.item)
	if g.oneIn(3) {
		count := 0
		arguments = append(arguments, g.several(1, func() string {
			if count++; g.oneIn(5) {
				return "**" + g.expression()
			}
			return fmt.Sprint(g.pick("k k k __k clé"), count, "=", g.expression())
		})...)
	}
	return strings.Join(arguments, ","+g.gap())
}

func (g *generator) comprehension() string {
	element, pair := g.expression, func() string { return g.expression() + ": " + g.expression() }
	if g.ComprehensionsCanUnpack {
		element, pair = g.item, g.entry
	}
	switch g.choose(5) {
	case 1:
		return "(" + g.comprehend(element, true) + ")"
	case 2:
		return "{" + g.comprehend(element, false) + "}"
	case 3:
		return "{" + g.comprehend(pair, false) + "}"
	}
	return "[" + g.comprehend(element, false) + "]"
}

func (g *generator) comprehend(element func() string, isGenerator bool) string {
	clause := func() string {
		keyword := "for "
		if (g.mayAwait || isGenerator) && g.oneIn(4) {
			keyword = "async for "
		}
		return g.gap() + keyword + g.pick("a b c a,b (a,*b) a.m") + " in " + g.within(func(c *context) { c.noWalrus = true }, g.iterable) +
			g.maybe(3, " if ", g.expression) + g.maybe(8, " if ", g.expression)
	}
	return g.within(func(c *context) { c.mayYield, c.noWalrus = false, c.noWalrus || c.inClass }, func() string {
		return element() + clause() + g.maybe(4, "", clause)
	})
}

func (g *generator) iterable() string {
	switch g.choose(6) {
	case 4:
		return g.constantDisplay()
	case 5:
		return "[" + g.expression() + "]"
	}
	return g.expression()
}

// interpolation returns an f-string, a t-string, or formatting with %.
func (g *generator) interpolation() string {
	if g.quotes > 0 && !g.TokenizedFStrings {
		return g.name()
	}
	if g.oneIn(4) {
		return `("` + g.pick("%s %r%%%5s %-3.2a:%s %d-%s") + `" % (` + g.expression() + ", " + g.maybe(2, "", g.expression) + "))"
	}
	field := func() string {
		return "{ " + g.within(func(c *context) { c.quotes++ }, g.expression) + g.pick("} } } !r} =} :>5} !s:{a}.{b}} =:3}")
	}
	part := func() string {
		if g.oneIn(3) {
			return g.pick("- text {{ é")
		}
		return field()
	}
	if g.TemplateStrings && g.oneIn(3) {
		return "t'" + strings.Join(g.several(0, part), "") + "'"
	}
	return "(f'" + strings.Join(g.several(0, part), "") + "'" + g.maybe(4, g.gap(), func() string { return g.pick(`"s" "" f"{a}"`) }) + ")"
}

// restricted returns an expression for an annotation or a type parameter.
func (g *generator) restricted() string {
	return g.within(inAnnotation, g.expression)
}

func (g *generator) parameters(annotated bool) string {
	var list []string
	hasDefault := false
	add := func(stars, name string, withDefault bool) {
		if annotated {
			name += g.maybe(3, ": ", g.restricted)
		}
		if withDefault {
			name += "=" + g.expression()
		}
		list = append(list, stars+name)
	}
	for _, name := range []string{"a", "b", "__p"} {
		if g.oneIn(2) {
			hasDefault = hasDefault || g.oneIn(4)
			if add("", name, hasDefault); name == "a" && g.oneIn(4) {
				list = append(list, "/")
			}
		}
	}
	star := "*, "
	if g.oneIn(5) {
		add("*", "c", false)
		star = ""
	}
	if g.oneIn(4) {
		add(star, g.pick("x naïve"), g.oneIn(2))
	}
	if g.oneIn(6) {
		add("**", "y", false)
	}
	return strings.Join(list, ", ")
}
