package dis

import (
	"maps"
	"slices"
	"strings"

	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/op"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/vm/internal/core"
)

// A decoded is a code object or bare bytecode, as rows.
type decoded struct {
	*call
	*listing.Disassembly
	isBare    bool
	constants []core.Value
}

// decode shifts the lines by an offset. It shows each constant by its repr, which for a code object has an address.
func decode(c *call, v core.Value, lineOffset int) decoded {
	d := decoded{call: c}
	source := &code.Code{Target: target.Default()}
	if object := core.As[core.Code](v); object != nil {
		source, d.constants = object.Source, c.Collect(c.Attr(v, "co_consts"))
	} else if bytecode, err := c.T.Buffer(v); err == nil {
		source.Bytecode, d.isBare = bytecode, true
	} else {
		refuse(c, v)
	}
	const bytesForARow = 128
	if !c.Reserve(len(source.Bytecode)/code.UnitSize, bytesForARow) {
		source = &code.Code{Target: target.Default()}
	}
	// The constants are spelled out below, where a limit can stop that.
	blank := *source
	blank.Consts = slices.Repeat([]code.Const{code.None}, len(source.Consts))
	d.Disassembly = listing.Disassemble(&blank)
	d.Code = source
	size := 0
	for i := range d.Rows {
		row := &d.Rows[i]
		switch kind := d.kindOf(row); {
		case d.isBare && kind >= op.Const && kind <= op.Cell:
			row.Detail = ""
		case kind == op.Const && row.Detail != "" && row.Arg < len(d.constants):
			row.Detail = c.Repr(d.constants[row.Arg])
		}
		if c.Fail(c.T.ReserveGrowth(size, len(row.Detail))); !c.OK() {
			row.Detail = ""
		}
		size += len(row.Detail)
		if row.StartsLine = row.StartsLine && !d.isBare; row.Span.Known() {
			row.Span.Line += int32(lineOffset)
		}
	}
	return d
}

func (d decoded) kindOf(row *listing.Row) op.Operand { return d.Code.Target.Info(row.Op).Operand }

func list(c *call, args []core.Value) core.Value {
	d := decode(c, args[0], c.Int(args[1]))
	for i := range d.Rows {
		if current := args[2]; current.IsSmallInt() && d.Rows[i].Offset <= current.Int() {
			size := (1 + int(d.Code.Target.Info(d.Rows[i].Op).Caches)) * code.UnitSize
			d.Rows[i].IsCurrent = current.Int() < d.Rows[i].Offset+size
		}
	}
	var text strings.Builder
	c.Fail(d.Write(&text, listing.Options{Caches: c.Truth(args[3]), Specialized: c.Truth(args[4]), Offsets: c.Truth(args[5])}))
	return c.Str(text.String())
}

// record makes an instance of a named tuple.
func record(c *call, class string, fields ...core.Value) core.Value {
	return c.Method(core.TupleType.Value(), "__new__", c.Global(class), c.T.NewTuple(fields...))
}

func knownOrNone[N int | int32](n N) core.Value {
	if n < 0 {
		return core.None
	}
	return core.Int(int(n))
}

func instructions(c *call, args []core.Value) core.Value {
	lineOffset := c.Int(args[1])
	d := decode(c, args[0], lineOffset)
	all, labels, start := c.T.NewList(nil), d.jumpLabels(), 0
	for i := range d.Rows {
		row, arg, line := &d.Rows[i], core.None, core.None
		if i == 0 || d.Rows[i-1].Op != op.ExtendedArg {
			start = row.Offset
		}
		first, span := start, row.Span
		if row.Op == op.ExtendedArg {
			first = row.Offset
		}
		if row.HasArg {
			arg = core.Int(row.Arg)
		}
		if span.Known() {
			line, span.Line = core.Int(int(span.Line)), span.Line-int32(lineOffset)
		}
		if row.Target != code.NoTarget && d.Code.Target.ListsLabels {
			lead, _, _ := strings.Cut(row.Detail, " ")
			row.Detail = lead + " L" + c.Text(labels[row.Target])
		}
		positions := record(c, "Positions", knownOrNone(span.Line), knownOrNone(span.EndLine), knownOrNone(span.Col), knownOrNone(span.EndCol))
		all.Append(c.T, record(c, "Instruction", c.T.Intern(row.Name).Value(), core.Int(int(d.Code.Bytecode[row.Offset])), arg,
			d.meaning(row).Or(arg), c.Str(row.Detail), core.Int(row.Offset), core.Int(first), core.Bool(row.StartsLine), line,
			labels[row.Offset].Or(core.None), positions, d.cacheOf(row)))
	}
	return all.Value()
}

// jumpLabels numbers the places that jumps lead to. Unlike a listing, an Instruction has no label for a handler.
func (d decoded) jumpLabels() map[int]core.Value {
	labels := map[int]core.Value{}
	for i := range d.Rows {
		if to := d.Rows[i].Target; to != code.NoTarget {
			labels[to] = core.None
		}
	}
	for i, offset := range slices.Sorted(maps.Keys(labels)) {
		labels[offset] = core.Int(i + 1)
	}
	return labels
}

// meaning returns what the argument of an instruction stands for. It is absent if that is the number itself.
func (d decoded) meaning(row *listing.Row) core.Value {
	switch kind := d.kindOf(row); {
	case kind.IsJump():
		return core.Int(row.Target)
	case kind == op.Compare:
		return d.Str(strings.TrimSuffix(strings.TrimPrefix(row.Detail, "bool("), ")"))
	case row.Op == op.ConvertValue && row.Arg >= 1 && row.Arg <= 3:
		return d.Global(row.Detail)
	case kind < op.Const:
		return core.Value{}
	case d.isBare:
	case kind == op.Const && row.Arg < len(d.constants):
		return d.constants[row.Arg]
	case kind == op.Name && row.Arg>>d.Code.Target.Info(row.Op).Shift < len(d.Code.Names):
		return d.Str(d.Code.Names[row.Arg>>d.Code.Target.Info(row.Op).Shift])
	case kind == op.LocalPair:
		return d.T.TakeTuple(d.Strs(strings.Split(row.Detail, ", ")))
	case kind == op.Local || kind == op.Cell:
		return d.Str(row.Detail)
	}
	return d.Global("UNKNOWN")
}

// cacheOf returns the name, the size and the bytes of each field of an instruction's inline cache, or None.
func (d decoded) cacheOf(row *listing.Row) core.Value {
	var fields []core.Value
	for _, f := range listing.CacheFields(d.Code.Target, row.Op) {
		fields = append(fields, d.T.NewTuple(d.T.Intern(f.Name).Value(), core.Int(f.Units), d.T.TakeBytes(make([]byte, f.Units*code.UnitSize))))
	}
	if fields == nil {
		return core.None
	}
	return d.List(fields)
}

func jumpTarget(c *call, args []core.Value) core.Value {
	self := args[0]
	if !c.Contains(c.Global("hasjump"), c.Attr(self, "baseopcode")) {
		return core.None
	}
	distance := c.Int(c.Attr(self, "arg")) * code.UnitSize
	if strings.Contains(c.Text(c.Attr(self, "opname")), "BACKWARD") {
		distance = -distance
	}
	return core.Int(c.Int(c.Attr(self, "end_offset")) + distance)
}

func handlers(c *call, args []core.Value) core.Value {
	object, entries := core.As[core.Code](args[0]), c.T.NewList(nil)
	if object == nil {
		return refuse(c, args[0])
	}
	for _, h := range object.Source.Handlers() {
		entries.Append(c.T, record(c, "_ExceptionTableEntry", core.Int(h.Start), core.Int(h.End), core.Int(h.Target), core.Int(h.Depth), core.Bool(h.Lasti)))
	}
	return entries.Value()
}
