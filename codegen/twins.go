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
	// Few code objects have the sketch of another, so the first with each is
	// hashed only when a second comes. It is nil here from then on.
	firstWith map[sketch]*code.Code
	byHash    map[uint64][]*code.Code
}

type sketch struct{ firstLine, length int32 }

func (f *twinFinder) reset() {
	const maxKept = 256 // a larger map is slow to clear
	if f.byHash = nil; f.firstWith == nil || len(f.firstWith) > maxKept {
		f.firstWith = map[sketch]*code.Code{}
	}
	clear(f.firstWith)
}

func (f *twinFinder) canonical(c *code.Code) *code.Code {
	key := sketch{int32(c.FirstLine), int32(len(c.Bytecode))}
	first, taken := f.firstWith[key]
	if !taken {
		f.firstWith[key] = c
		return c
	}
	if f.byHash == nil {
		f.byHash = map[uint64][]*code.Code{}
	}
	if first != nil {
		f.lookUp(first)
		f.firstWith[key] = nil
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
