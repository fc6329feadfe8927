package sre

type opcode uint8

// An instruction falls through to the next unless it says otherwise. To fail
// is to resume the latest choice.
const (
	opMatch         opcode = iota // succeed
	opByte                        // match text[0]
	opText                        // match text
	opSet                         // match a character of set
	opGreedy                      // match from min to max characters of set, as many as can be
	opPossessive                  // likewise, but never give one back
	opLazy                        // likewise, but as few as can be
	opAnchor                      // check anchor
	opJump                        // go to target
	opSplit                       // fall through, or else go to target
	opSplitToTarget               // go to target, or else fall through
	opOpen                        // a group starts: set register
	opClose                       // a group ends: set register, and the last group
	opReference                   // match what the group at register did, under folding
	opIfGroup                     // go to target unless the group at register matched
	opStartLoop                   // clear the count in register, and the position in the next
	opGreedyLoop                  // fall into the body, or else go to target; mind min and max
	opLazyLoop                    // go to target, or else fall into the body; mind min and max
	opIterate                     // count a turn of the loop, and note where an optional one began
	opMark                        // note the height of the stack in register, and the position in the next; target is 0, or the end of a look-around
	opCommit                      // drop the choices made since the mark
	opRewind                      // likewise, and return to the mark's position
	opReject                      // drop the choices made since the mark, and fail
	opBack                        // move back min characters
)

// An anchor is a condition on a position.
type anchor uint8

const (
	textStart anchor = iota
	lineStart
	textEnd
	lineEnd
	lastLineEnd // the end, or before a newline that is last
	boundary    // one of the two neighbours is in set
	notBoundary
)

type instruction struct {
	op       opcode
	anchor   anchor
	folding  folding
	target   int
	register int
	min, max int
	text     string
	set      *charSet
	first    byteSet // what can come next if the match is to succeed from here
}

// The registers are the start and the end of each group, the group that closed
// last, and then a pair for each loop and mark.
type compiler struct{ *Pattern }

func (p *Pattern) lastGroupRegister() int { return 2 * len(p.Names) }

func compile(p *Pattern, root *node) {
	p.registers = p.lastGroupRegister() + 1
	c := compiler{p}
	c.node(root)
	c.emit(instruction{op: opMatch})
	p.analyze(root.width.least)
}

func (c compiler) emit(in instruction) int {
	c.program = append(c.program, in)
	return len(c.program) - 1
}

// land makes the instruction at pc go to the next one emitted.
func (c compiler) land(pc int) { c.program[pc].target = len(c.program) }

func (c compiler) newPair() int {
	c.registers += 2
	return c.registers - 2
}

func (c compiler) node(n *node) {
	switch n.kind {
	case sequenceNode:
		c.sequence(n.children)
	case literalNode:
		c.sequence([]*node{n})
	case choiceNode:
		c.choice(n.children)
	case setNode:
		c.emit(instruction{op: opSet, set: n.set.prepare(c.Bytes)})
	case anchorNode:
		if n.set != nil {
			n.set.prepare(c.Bytes)
		}
		c.emit(instruction{op: opAnchor, anchor: n.anchor, set: n.set})
	case captureNode:
		c.emit(instruction{op: opOpen, register: 2 * n.group})
		c.node(n.children[0])
		c.emit(instruction{op: opClose, register: 2*n.group + 1})
	case atomicNode:
		mark := c.mark()
		c.node(n.children[0])
		c.emit(instruction{op: opCommit, register: mark})
	case repeatNode:
		c.repeat(n)
	case lookNode:
		c.look(n)
	case referenceNode:
		c.emit(instruction{op: opReference, register: 2 * n.group, folding: n.folding})
	case conditionalNode:
		test := c.emit(instruction{op: opIfGroup, register: 2 * n.group})
		c.node(n.children[0])
		skip := c.emit(instruction{op: opJump})
		c.land(test)
		c.node(n.children[1])
		c.land(skip)
	}
}

func (c compiler) sequence(items []*node) {
	for len(items) > 0 {
		var run []byte
		for ; len(items) > 0 && items[0].kind == literalNode; items = items[1:] {
			run = c.appendChar(run, items[0].char)
		}
		switch len(run) {
		case 0:
			c.node(items[0])
			items = items[1:]
		case 1:
			c.emit(instruction{op: opByte, text: string(run)})
		default:
			c.emit(instruction{op: opText, text: string(run)})
		}
	}
}

func (c compiler) choice(options []*node) {
	last := len(options) - 1
	exits := make([]int, last)
	for i, option := range options[:last] {
		split := c.emit(instruction{op: opSplit})
		c.node(option)
		exits[i] = c.emit(instruction{op: opJump})
		c.land(split)
	}
	c.node(options[last])
	for _, exit := range exits {
		c.land(exit)
	}
}

func (c compiler) mark() (register int) {
	register = c.newPair()
	c.emit(instruction{op: opMark, register: register})
	return register
}

// look compiles a look-ahead or a look-behind:
//
//	Mark end; [Back]; <body>; Rewind; end:
//	Mark end; Split end; [Back]; <body>; Reject; end:    (negated)
func (c compiler) look(n *node) {
	body, mark := n.children[0], c.mark()
	defer c.land(len(c.program) - 1)
	if n.negated {
		defer c.land(c.emit(instruction{op: opSplit}))
	}
	if n.behind {
		if body.width.least > MaxRepeat {
			refuse(PatternError, "looks too much behind")
		}
		if body.width.least != body.width.most {
			refuse(PatternError, "look-behind requires fixed-width pattern")
		}
		c.emit(instruction{op: opBack, min: body.width.least})
	}
	c.node(body)
	if n.negated {
		c.emit(instruction{op: opReject, register: mark})
	} else {
		c.emit(instruction{op: opRewind, register: mark})
	}
}

func (c compiler) repeat(n *node) {
	body := n.children[0].simplest()
	if set := body.asSet(); set != nil {
		body = oneOf(set)
	}
	switch {
	case body.kind == setNode:
		op := [...]opcode{greedy: opGreedy, lazy: opLazy, possessive: opPossessive}[n.greed]
		if n.min == n.max {
			op = opPossessive
		}
		c.emit(instruction{op: op, set: body.set.prepare(c.Bytes), min: n.min, max: n.max})
	case n.greed == possessive: // Python commits to each turn, and not only to the whole.
		mark := c.mark()
		c.loop(branches(atomicNode, body), n.min, n.max, false)
		c.emit(instruction{op: opCommit, register: mark})
	default:
		c.loop(body, n.min, n.max, n.greed == lazy)
	}
}

// loop compiles a repeat of more than one character. A body that is optional,
// or that always advances and has no bounds to speak of, needs no counter:
//
//	Split end; top: <body>; [SplitToTarget top]; end:
//	StartLoop; top: Loop end; Iterate; <body>; Jump top; end:
func (c compiler) loop(body *node, least, most int, isLazy bool) {
	enter, again, test := opSplit, opSplitToTarget, opGreedyLoop
	if isLazy {
		enter, again, test = again, enter, opLazyLoop
	}
	if least <= 1 && (most == 1 || most == MaxRepeat && body.width.least > 0) {
		if least == 0 {
			defer c.land(c.emit(instruction{op: enter}))
		}
		top := len(c.program)
		c.node(body)
		if most > 1 {
			c.emit(instruction{op: again, target: top})
		}
		return
	}
	counter := c.newPair()
	c.emit(instruction{op: opStartLoop, register: counter})
	top := c.emit(instruction{op: test, register: counter, min: least, max: most})
	c.emit(instruction{op: opIterate, register: counter, min: least})
	c.node(body)
	c.emit(instruction{op: opJump, target: top})
	c.land(top)
}
