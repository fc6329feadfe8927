package assemble

// Writing the bytecode. One walk makes a draft, in which no jump has an argument
// or a prefix. Sizing the jumps then needs only the list of them.

import (
	"encoding/binary"
	"math"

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
	index := int32(0)
	for _, b := range g.layout() {
		b.place, b.index, index = e.here(), index, index+int32(len(b.instrs))
		for rest := b.instrs; len(rest) > 0; {
			done := e.draftPlain(g.ops, rest)
			if done < len(rest) {
				g.draftAny(&rest[done])
				done++
			}
			rest = rest[done:]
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
// another handler, or until it has done a batch. It returns how many that is.
func (e *encoder) draftPlain(table *opTable, instrs []Instr) int {
	makeRoom(&e.draft, draftRoom)
	makeRoom(&e.lines.runs, 2*draftBatch)
	instrs = instrs[:min(len(instrs), draftBatch)]
	done, size := table.writeUnits((*[draftRoom]byte)(e.draft[len(e.draft):cap(e.draft)]), instrs, e.handler)
	e.draft = e.draft[:len(e.draft)+size]
	last := len(e.lines.runs) - 1
	added := table.writeRuns((*[2 * draftBatch]run)(e.lines.runs[last:cap(e.lines.runs)]), instrs[:done], e.lines.apart)
	e.lines.runs = e.lines.runs[:last+1+added]
	return done
}

// A batch is written to arrays, since an index that is masked into one needs no check.
const (
	draftBatch = 32
	draftRoom  = draftBatch * 32 * code.UnitSize // no instruction is that long, with its caches
)

//go:noinline
func (table *opTable) writeUnits(draft *[draftRoom]byte, instrs []Instr, handler Label) (done, size int) {
	_, _ = table.unit[0], draft[0]
	for ; done < len(instrs); done++ {
		in := &instrs[done]
		unit := uint64(uint32(in.Arg&table.argMask[in.Op]))<<8 | uint64(table.unit[in.Op])
		if unit > math.MaxUint16 || in.Handler != handler {
			break
		}
		at := size & (draftRoom - code.UnitSize)
		size += code.UnitSize * int(table.size[in.Op])
		binary.LittleEndian.PutUint16(draft[at:], uint16(unit))
	}
	return done, size
}

// writeRuns is [LineTable.Add] for each of instrs, after the first of runs. It returns how many it added.
func (table *opTable) writeRuns(runs *[2 * draftBatch]run, instrs []Instr, apart uint64) (added int) {
	_ = table.size[0]
	lastStart, lastEnd, size := startOf(&runs[0].Span), endOf(&runs[0].Span), runs[0].size
	for i := range instrs {
		in := &instrs[i]
		start, end := startOf(&in.Span), endOf(&in.Span)
		differs := one(start^lastStart|(end^lastEnd)|apart != 0)
		added, lastStart, lastEnd, size = added+differs, start, end, size&int32(differs-1)+int32(table.size[in.Op])
		r := &runs[added&(len(runs)-1)]
		r.Span, r.size = in.Span, size
	}
	return added
}

// draftAny drafts one instruction of any kind, and notes a jump or a change of handler.
func (g *graph) draftAny(in *Instr) {
	e, start := &g.encoder, g.encoder.here()
	if in.Handler != e.handler {
		e.handler, e.changes = in.Handler, append(e.changes, handlerChange{start, in.Handler})
	}
	arg, jumps := int(in.Arg&g.ops.argMask[in.Op]), g.is(in.Op, hasTarget)
	if jumps {
		arg = 0
	}
	e.draft = AppendInstr(e.draft, g.target.InstructionSet, in.Op, arg, Prefixes(arg))
	e.lines.Add(in.Span, int(e.here().offset-start.offset))
	if jumps {
		e.jumps = append(e.jumps, placedJump{op: in.Op, to: Label(in.Arg), start: start.offset, run: int32(len(e.lines.runs) - 1)})
	}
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
