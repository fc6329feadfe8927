package assemble

// Writing the bytecode. One walk makes a draft, in which no jump has an argument
// or a prefix. Sizing the jumps then needs only the list of them.

import (
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
)

// An encoder holds the buffers in which a unit's bytecode and tables are written.
type encoder struct {
	draft      []byte // zero from its length to its capacity
	jumps      []placedJump
	prefixes   []int32 // prefixes[n] counts those of the first n jumps
	handler    Label   // of the last instruction drafted
	changes    []handlerChange
	lines      LineTable
	exceptions []byte
}

// encode writes the bytecode, the line table and the exception table of c.
func (g *graph) encode(c *code.Code, noColumns bool) {
	if g.holds&unlocated != 0 {
		g.resolveNextSpans()
	}
	e, m := &g.encoder, g.memory
	clear(e.draft)
	e.draft, e.jumps, e.handler, e.changes = e.draft[:0], e.jumps[:0], 0, e.changes[:0]
	e.lines.Reset(g.target, c.FirstLine, noColumns)
	first := len(e.lines.runs)
	e.lines.runs = slices.Grow(e.lines.runs, cap(g.unit.emitted))
	for _, b := range g.layout() {
		b.place, b.index = e.here(), int32(len(e.lines.runs)-first)
		for rest := e.draftPlain(&g.ops, b.instrs); len(rest) > 0; rest = e.draftPlain(&g.ops, rest[1:]) {
			g.draftAny(&rest[0])
		}
	}
	g.sizeJumps()
	c.Bytecode = g.finishDraft(m.bytes.Make(code.UnitSize * e.offsetOf(e.here()))[:0])
	c.LineTable = m.bytes.Clone(e.lines.Bytes())
	if len(e.changes) > 0 {
		c.ExceptionTable = m.bytes.Clone(g.exceptionTable())
	}
}

// draftPlain drafts instrs up to the first that has a target, a prefix or
// another handler, or for which there is no room. It returns that and the rest.
func (e *encoder) draftPlain(table *opTable, instrs []Instr) []Instr {
	const longest = code.UnitSize * 32 // more than any instruction with its caches
	draft, at, handler := e.draft[:cap(e.draft)], len(e.draft), e.handler
	runs := e.lines.runs[len(e.lines.runs):cap(e.lines.runs)]
	i := 0
	for ; i < len(instrs) && i < len(runs) && at+longest <= len(draft); i++ {
		in := &instrs[i]
		entry := &table[in.Op]
		arg := in.Arg & int32(entry.argMask)
		if int32(entry.traits&hasTarget)|arg>>8|int32(in.Handler^handler) != 0 {
			break
		}
		draft[at+1], draft[at] = byte(arg), entry.opcode
		runs[i].Span, runs[i].size = in.Span, int32(entry.size)
		at += code.UnitSize * int(entry.size)
	}
	e.draft, e.lines.runs = e.draft[:at], e.lines.runs[:len(e.lines.runs)+i]
	return instrs[i:]
}

// draftAny drafts one instruction of any kind, and notes a jump or a change of handler.
func (g *graph) draftAny(in *Instr) {
	e, start := &g.encoder, g.encoder.here()
	if in.Handler != e.handler {
		e.handler, e.changes = in.Handler, append(e.changes, handlerChange{start, in.Handler})
	}
	arg := int(in.Arg & int32(g.ops[in.Op].argMask))
	if g.is(in.Op, hasTarget) {
		e.jumps = append(e.jumps, placedJump{op: in.Op, to: Label(arg), start: start.offset, run: int32(len(e.lines.runs))})
		arg = 0
	}
	e.draft = AppendInstr(e.draft, g.target.InstructionSet, in.Op, arg, Prefixes(arg))
	e.lines.Add(in.Span, int(e.here().offset-start.offset))
}

// finishDraft appends the draft to out, with the arguments and prefixes of its jumps.
func (g *graph) finishDraft(out []byte) []byte {
	e, copied := &g.encoder, 0
	for i := range e.jumps {
		jump := &e.jumps[i]
		start := code.UnitSize * int(jump.start)
		e.draft[start+1] = byte(jump.arg)
		if jump.prefixes > 0 {
			out = appendPrefixes(append(out, e.draft[copied:start]...), g.target.InstructionSet, int(jump.arg), int(jump.prefixes))
			copied = start
			e.lines.runs[jump.run].size += int32(jump.prefixes)
		}
	}
	return append(out, e.draft[copied:]...)
}

// AppendInstr appends the bytes of o: that many EXTENDED_ARG prefixes, its
// opcode, and its empty caches.
func AppendInstr(bytecode []byte, set *target.InstructionSet, o op.Op, arg, prefixes int) []byte {
	info := set.Info(o)
	bytecode = append(appendPrefixes(bytecode, set, arg, prefixes), info.Opcode, byte(arg))
	for range info.Caches {
		bytecode = append(bytecode, 0, 0)
	}
	return bytecode
}

func appendPrefixes(bytecode []byte, set *target.InstructionSet, arg, prefixes int) []byte {
	for ; prefixes > 0; prefixes-- {
		bytecode = append(bytecode, set.Info(op.ExtendedArg).Opcode, byte(arg>>(8*prefixes)))
	}
	return bytecode
}

// CompareArg returns COMPARE_OP's argument for an operator, which counts through
// < <= == != > >=. Where there is room, it says which outcomes make that true.
func CompareArg(t *target.Target, operator int) int {
	const unordered, less, greater, equal = 1, 2, 4, 8
	outcomes := [...]int{less, less | equal, equal, unordered | less | greater, greater, greater | equal}
	return operator<<t.CompareShift | outcomes[operator]&(1<<t.CompareShift-1)
}
