package sre

import "math"

type nodeKind uint8

const (
	sequenceNode    nodeKind = iota // each of children
	choiceNode                      // the first of children that works
	literalNode                     // char
	setNode                         // one character of set
	anchorNode                      // anchor
	captureNode                     // children[0], as group
	atomicNode                      // children[0], never entered again on backtracking
	repeatNode                      // children[0], from min to max times, with greed
	lookNode                        // children[0], ahead or behind, perhaps negated
	referenceNode                   // what group matched
	conditionalNode                 // children[0] if group matched, else children[1]
)

type greed uint8

const (
	greedy greed = iota
	lazy
	possessive
)

// A node is part of a parsed pattern. Flags have been applied to it.
type node struct {
	kind            nodeKind
	greed           greed
	anchor          anchor
	folding         folding
	behind, negated bool
	char            rune
	group           int
	min, max        int
	set             *charSet
	children        []*node
	width           width
}

// A width is the least and the most characters that a node can match.
type width struct{ least, most int }

// unbounded is a width at which sums and products stop.
const unbounded = math.MaxInt / 2

func (w width) plus(other width) width {
	return width{min(w.least+other.least, unbounded), min(w.most+other.most, unbounded)}
}

func (w width) or(other width) width {
	return width{min(w.least, other.least), max(w.most, other.most)}
}

func (w width) times(least, most int) width {
	product := func(a, b int) int {
		if a != 0 && (b == MaxRepeat || b > unbounded/a) {
			return unbounded
		}
		return a * b
	}
	return width{product(w.least, least), product(w.most, most)}
}

func sequence(items []*node) *node {
	n := &node{kind: sequenceNode, children: items}
	for _, item := range items {
		n.width = n.width.plus(item.width)
	}
	return n
}

// branches returns a node that matches as one of its children does.
func branches(kind nodeKind, children ...*node) *node {
	n := &node{kind: kind, children: children, width: children[0].width}
	for _, child := range children[1:] {
		n.width = n.width.or(child.width)
	}
	return n
}

// simplest looks through sequences of one item.
func (n *node) simplest() *node {
	for n.kind == sequenceNode && len(n.children) == 1 {
		n = n.children[0]
	}
	return n
}

// asSet returns the set that matches as n does, or nil. So (?:\w|-)* needs no choice for each character.
func (n *node) asSet() *charSet {
	switch n = n.simplest(); n.kind {
	case literalNode:
		return &charSet{ranges: []charRange{{n.char, n.char}}}
	case setNode:
		return n.set
	case choiceNode:
		union := new(charSet)
		for _, option := range n.children {
			set := option.asSet()
			if set == nil || set.negated || set.folding != exactCase || union.classes != 0 && set.classes != 0 && set.db != union.db {
				return nil
			}
			if union.ranges = append(union.ranges, set.ranges...); set.classes != 0 {
				union.classes, union.db = union.classes|set.classes, set.db
			}
		}
		return union
	default:
		return nil
	}
}
