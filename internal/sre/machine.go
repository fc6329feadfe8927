package sre

import "strings"

// An entry of the stack is a choice to come back to, or a register to restore.
type entry struct {
	kind  entryKind
	index int32 // the instruction, or the register
	pos   int   // the position, or the register's value
	bound int   // for giveBack, the least position; for takeMore, how many more it may take
}

const entrySize = 24

type entryKind uint8

const (
	restore  entryKind = iota
	resume             // go on from the instruction
	giveBack           // the greedy repeat at the instruction gives up a character
	takeMore           // the lazy repeat at the instruction takes another
)

// set changes a register. With no choice to come back to, nothing needs the old value.
func (m *Matcher) set(register, value int) {
	if len(m.stack) > 0 && m.registers[register] != value {
		m.stack = append(m.stack, entry{kind: restore, index: int32(register), pos: m.registers[register]})
	}
	m.registers[register] = value
}

func (m *Matcher) push(kind entryKind, pc, pos, bound int) {
	m.stack = append(m.stack, entry{kind, int32(pc), pos, bound})
}

// attempt matches at start, and accepts an end from leastEnd on. An
// instruction that fails sets pos to -1.
func (m *Matcher) attempt(subject string, start, leastEnd int) bool {
	p, registers := m.pattern, m.registers
	program, lastGroup := p.program, p.lastGroupRegister()
	for i := 2; i <= lastGroup; i++ {
		registers[i] = -1
	}
	m.stack = m.stack[:0]
	for pc, pos := 0, start; ; {
		in := &program[pc]
		pc++
		switch in.op {
		case opMatch:
			if pos >= leastEnd {
				m.finish(start, pos)
				return true
			}
			pos = -1
		case opByte:
			if pos < len(subject) && subject[pos] == in.text[0] {
				pos++
				continue
			}
			pos = -1
		case opText:
			if strings.HasPrefix(subject[pos:], in.text) {
				pos += len(in.text)
				continue
			}
			pos = -1
		case opSet:
			if pos < len(subject) && in.set.verdicts[subject[pos]] == yes {
				pos++
				continue
			}
			pos = in.set.step(subject, pos)
		case opGreedy, opPossessive, opLazy:
			pos = m.repeat(in, pc, subject, pos)
		case opAnchor:
			if !p.holds(in, subject, pos) {
				pos = -1
			}
		case opJump:
			pc = in.target
		case opSplit:
			if !program[pc].first.allows(subject, pos) { // the usual case in a long choice
				pc = in.target
				continue
			}
			pc = m.choose(pc, in.target, subject, pos)
		case opSplitToTarget:
			pc = m.choose(in.target, pc, subject, pos)
		case opOpen:
			m.set(in.register, pos)
			continue
		case opClose:
			m.set(in.register, pos)
			m.set(lastGroup, in.register/2)
			continue
		case opReference:
			if from, to := registers[in.register], registers[in.register+1]; 0 <= from && from <= to {
				pos = p.repeated(subject[from:to], subject, pos, in.folding)
			} else {
				pos = -1
			}
		case opIfGroup:
			if from, to := registers[in.register], registers[in.register+1]; from < 0 || to < from {
				pc = in.target
			}
		case opStartLoop:
			m.set(in.register, 0)
			m.set(in.register+1, -1)
		case opGreedyLoop, opLazyLoop:
			// An optional turn that matched nothing is the last.
			switch count := registers[in.register]; {
			case count < in.min:
			case count >= in.max || pos == registers[in.register+1]:
				pc = in.target
			case in.op == opGreedyLoop:
				pc = m.choose(pc, in.target, subject, pos)
			default:
				pc = m.choose(in.target, pc, subject, pos)
			}
		case opIterate:
			if registers[in.register] >= in.min {
				m.set(in.register+1, pos)
			}
			m.set(in.register, registers[in.register]+1)
		case opMark:
			registers[in.register], registers[in.register+1] = len(m.stack), pos
		case opCommit:
			m.commit(registers[in.register])
		case opRewind:
			m.commit(registers[in.register])
			pos = registers[in.register+1]
		case opReject:
			m.commit(registers[in.register])
			pos = -1
		case opBack:
			if pos < in.min { // too few bytes, so too few characters
				pos = -1
			}
			for i := 0; i < in.min && pos >= 0; i++ {
				pos = p.before(subject, pos)
				m.steps++
			}
		}
		if m.steps++; m.steps > PollSteps && !m.poll() {
			return false
		}
		if pos < 0 {
			if len(m.stack) == 0 {
				return false
			}
			if pc, pos = m.backtrack(subject); pos < 0 {
				return false
			}
		}
	}
}

func (m *Matcher) finish(start, stop int) {
	spans := m.Spans()
	spans[0], spans[1] = start, stop
	for i := 2; i+1 < len(spans); i += 2 {
		if spans[i] < 0 || spans[i+1] < spans[i] {
			spans[i], spans[i+1] = -1, -1
		}
	}
}

// choose returns the instruction to go on from. It keeps the other as a choice
// only if the next byte suits both.
func (m *Matcher) choose(preferred, other int, subject string, pos int) int {
	program := m.pattern.program
	if !program[preferred].first.allows(subject, pos) {
		return other
	}
	if program[other].first.allows(subject, pos) {
		m.push(resume, other, pos, 0)
	}
	return preferred
}

// repeat runs a repeat of one character, which next follows.
func (m *Matcher) repeat(in *instruction, next int, subject string, pos int) int {
	if in.min == 1 && pos < len(subject) && in.set.verdicts[subject[pos]] == yes {
		pos++
	} else if in.min > 0 {
		var left int
		if pos, left = in.set.span(subject, pos, in.min); left > 0 {
			return -1
		}
	}
	optional := in.max
	if optional != MaxRepeat {
		optional -= in.min
	}
	if in.op == opLazy {
		return m.takeFewest(next, subject, pos, optional)
	}
	stop, _ := in.set.span(subject, pos, optional)
	m.steps += (stop - pos) / 8
	if in.op == opPossessive {
		return stop
	}
	return m.keepMost(next, subject, stop, pos)
}

// keepMost returns the last position, from pos back to least, that suits the
// instruction after a greedy repeat, or -1. It keeps the rest as a choice.
func (m *Matcher) keepMost(next int, subject string, pos, least int) int {
	first := &m.pattern.program[next].first
	for ; pos >= least; pos-- {
		if first.allows(subject, pos) && m.pattern.isCharStart(subject, pos) {
			if pos > least {
				m.push(giveBack, next, pos, least)
			}
			return pos
		}
	}
	return -1
}

// takeFewest is like keepMost, for a lazy repeat that may take left more characters.
func (m *Matcher) takeFewest(next int, subject string, pos, left int) int {
	first, set := &m.pattern.program[next].first, m.pattern.program[next-1].set
	for from := pos; !first.allows(subject, pos); left-- {
		if left > 0 && pos < len(subject) && set.verdicts[subject[pos]] == yes {
			pos++
		} else if after := set.step(subject, pos); left > 0 && after >= 0 {
			pos = after
		} else {
			m.steps += (pos - from) / 8
			return -1
		}
	}
	if left > 0 {
		m.push(takeMore, next, pos, left)
	}
	return pos
}

// backtrack undoes everything since the latest choice that still has an
// option, and takes that. The position is -1 if there is none.
func (m *Matcher) backtrack(subject string) (pc, pos int) {
	for len(m.stack) > 0 {
		e := m.stack[len(m.stack)-1]
		m.stack = m.stack[:len(m.stack)-1]
		switch pc = int(e.index); e.kind {
		case restore:
			m.registers[e.index] = e.pos
			continue
		case resume:
			return pc, e.pos
		case giveBack:
			pos = m.keepMost(pc, subject, e.pos-1, e.bound)
		case takeMore:
			if pos = m.pattern.program[pc-1].set.step(subject, e.pos); pos >= 0 {
				pos = m.takeFewest(pc, subject, pos, e.bound-1)
			}
		}
		if pos >= 0 {
			return pc, pos
		}
	}
	return 0, -1
}

// commit drops the choices above height. An earlier choice still needs the
// registers restored, so those entries stay.
func (m *Matcher) commit(height int) {
	kept := m.stack[:height]
	for _, e := range m.stack[height:] {
		if e.kind == restore && height > 0 {
			kept = append(kept, e)
		}
	}
	m.stack = kept
}
