package codegen

import (
	"slices"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
)

// A twinFinder gives equal code objects one identity, as CPython's constant
// table does. They arise when a finally clause is compiled twice and, on a
// target that knows only lines, from equal lambdas on one line.
type twinFinder struct {
	// Few lines start two code objects, so the first on a line is hashed only when a second comes.
	firstOnLine []lineStart
	byHash      map[uint64][]*code.Code
}

type lineStart struct {
	unhashed *code.Code
	taken    bool
}

// lastLine stands for all the lines after it too, since a tree may give any number.
const lastLine = 1 << 20

func (f *twinFinder) reset() { f.firstOnLine, f.byHash = f.firstOnLine[:0], nil }

func (f *twinFinder) canonical(c *code.Code) *code.Code {
	line := max(0, min(c.FirstLine, lastLine))
	if missing := line + 1 - len(f.firstOnLine); missing > 0 {
		f.firstOnLine = append(f.firstOnLine, make([]lineStart, missing)...)
	}
	first := &f.firstOnLine[line]
	if !first.taken {
		*first = lineStart{c, true}
		return c
	}
	if f.byHash == nil {
		f.byHash = map[uint64][]*code.Code{}
	}
	if first.unhashed != nil {
		f.lookUp(first.unhashed)
		first.unhashed = nil
	}
	return f.lookUp(c)
}

func (f *twinFinder) lookUp(c *code.Code) *code.Code {
	fields := comparedFields(c)
	hash := assemble.Hash(fields)
	if i := slices.IndexFunc(f.byHash[hash], func(other *code.Code) bool { return assemble.Same(fields, comparedFields(other)) }); i >= 0 {
		return f.byHash[hash][i]
	}
	if assemble.Same(fields, fields) { // unless it holds a NaN
		f.byHash[hash] = append(f.byHash[hash], c)
	}
	return c
}

// comparedFields returns what CPython's == looks at in a code object.
func comparedFields(c *code.Code) code.Const {
	fields := code.Tuple{code.Str(c.Name), code.Tuple(c.Consts), code.Bytes(c.Bytecode), code.Bytes(c.ExceptionTable)}
	for _, n := range [...]int{c.FirstLine, int(c.Flags), c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount} {
		fields = append(fields, code.Int(n))
	}
	for _, name := range c.Names {
		fields = append(fields, code.Str(name))
	}
	for _, local := range c.Locals {
		fields = append(fields, code.Int(local.Kind), code.Str(local.Name))
	}
	if c.Target.ComparesLineTables {
		fields = append(fields, code.Bytes(c.LineTable))
	}
	return fields
}
