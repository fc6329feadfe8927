package lower

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
)

// A Landing is where a frame goes on when a debugger sends it to another line.
type Landing struct {
	Index int // of a Trace in the plain program
	// Restore, if Restores is set, holds the exception that was being handled
	// before the except blocks that the jump leaves.
	Restore  Reg
	Restores bool
}

// A kind is what the code after a jump expects of a stack slot. A later one explains a refusal better.
type kind uint8

const (
	anyObject kind = iota
	nullOrSelf
	anIterator
	anException
	anOffset
)

var refusals = [...]string{
	anyObject:   "incompatible stacks",
	nullOrSelf:  "incompatible stacks",
	anIterator:  "can't jump into the body of a for loop",
	anException: "can't jump into an 'except' block as there's no exception",
	anOffset:    "can't jump into a re-raising block as there's no location",
}

// fits reports whether a slot of kind k can stand where want is expected.
func (k kind) fits(want kind) bool {
	return k == want || want == nullOrSelf || want == anyObject && k != nullOrSelf
}

// A stop is a bytecode instruction that can be reached, with the stack before it.
type stop struct {
	code.Instruction
	index int // of its Trace
	stack []kind
	seen  bool
}

// Landing finds how the frame that is at an offset of c gets to the first line
// with code from line on. p is the plain program of c. The stack there must be
// a bottom part of the present one, less the top slot if that has been yielded.
func (p *Program) Landing(c *code.Code, offset int, yielded bool, line int) (Landing, error) {
	stops := p.stops(c)
	starts, err := lineStarts(c, line)
	if err != nil {
		return Landing{}, err
	}
	var from []kind
	for _, s := range stops {
		if s.Offset == offset {
			from = s.stack
		}
	}
	if yielded && len(from) > 0 {
		from = from[:len(from)-1]
	}
	var best *stop
	refusal := "code may be unreachable."
	for _, start := range starts {
		switch to := stops[start]; {
		case to == nil || !to.seen || to.Op == op.ReturnGenerator:
		case len(to.stack) > len(from) || !slices.EqualFunc(from[:len(to.stack)], to.stack, kind.fits):
			refusal = refusals[slices.Max(to.stack[min(len(from), len(to.stack)-1):])]
		case best == nil || len(to.stack) > len(best.stack):
			best = to
		}
	}
	if best == nil {
		return Landing{}, errors.New(refusal)
	}
	left := slices.Index(from[len(best.stack):], anException)
	return Landing{best.index, Reg(len(c.Locals)+len(best.stack)+max(left, 0)) * RegStride, left >= 0}, nil
}

// lineStarts returns each offset at which the first line with code from line on begins.
func lineStarts(c *code.Code, line int) (offsets []int, err error) {
	if line < c.FirstLine {
		return nil, fmt.Errorf("line %d comes before the current code block", line)
	}
	found, last := -1, -1
	for i, span := range c.Positions() {
		at := int(span.Line)
		if at < 0 || at == last {
			continue
		}
		if last = at; at >= line && (found < 0 || at < found) {
			found, offsets = at, nil
		}
		if at == found {
			offsets = append(offsets, i*code.UnitSize)
		}
	}
	if found < 0 {
		return nil, fmt.Errorf("line %d comes after the current code block", line)
	}
	return offsets, nil
}

// stops works out the stack at each instruction, by the offset at which that starts.
func (p *Program) stops(c *code.Code) map[int]*stop {
	traces := map[int32]int{}
	for i, in := range p.Instrs {
		if in.Op == Trace {
			traces[p.Origins[i].Offset] = i
		}
	}
	stops, byIndex := map[int]*stop{}, map[int]*stop{}
	for _, in := range c.Instructions() {
		if index, ok := traces[int32(in.Offset)]; ok {
			stops[in.Start] = &stop{Instruction: in, index: index}
			byIndex[index] = stops[in.Start]
		}
	}
	var pending []*stop
	reach := func(s *stop, stack []kind) []kind {
		if s == nil || s.seen {
			return nil
		}
		s.seen, s.stack, pending = true, make([]kind, p.Origins[s.index].Depth), append(pending, s)
		copy(s.stack, stack)
		return s.stack
	}
	for reach(stops[0], nil); len(pending) > 0; pending = pending[1:] {
		s := pending[0]
		if s.Op.FallsThrough() {
			s.mark(reach(stops[s.Next], s.stack), c.Target.NullLiesAboveCallable)
		}
		if !s.setsUpBlock() {
			reach(stops[s.Target], s.stack)
		}
		if index := p.Origins[s.index].Handler; index != NoHandler {
			h := p.Handlers[index]
			if level := h.Base.Index() - len(c.Locals); level <= len(s.stack) {
				reach(byIndex[h.Target], slices.Concat(s.stack[:level], pushedBy[h.Form]))
			}
		}
	}
	return stops
}

var pushedBy = [...][]kind{
	PushException:         {anException},
	PushLastiAndException: {anOffset, anException},
	PushTriples:           {anyObject, anException, anyObject, anyObject, anException, anException},
}

func (s *stop) setsUpBlock() bool {
	return s.Op == op.SetupFinally || s.Op == op.SetupWith || s.Op == op.SetupAsyncWith
}

// mark notes in after, the stack that follows the instruction, what that has put there.
func (s *stop) mark(after []kind, nullLiesAbove bool) {
	depth, top := len(s.stack), len(after)-1
	if top < 0 {
		return
	}
	switch s.Op {
	case op.GetIter, op.GetAiter:
		after[depth-1] = anIterator
	case op.PushExcInfo:
		after[top] = anException
	case op.PushNull:
		after[top] = nullOrSelf
	case op.LoadAttr, op.LoadMethod:
		if top == depth {
			after[top] = nullOrSelf
		}
	case op.LoadGlobal:
		if top > depth && nullLiesAbove {
			after[top] = nullOrSelf
		} else if top > depth {
			after[depth] = nullOrSelf
		}
	case op.Copy:
		after[top] = after[top-s.Arg]
	case op.Swap:
		after[top], after[depth-s.Arg] = after[depth-s.Arg], after[top]
	default:
	}
}
