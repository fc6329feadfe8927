package codegen

import (
	"fmt"

	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
)

// A twinFinder gives equal code objects one identity, as CPython's constant
// table does. They arise when a finally clause is compiled twice and, on a
// target that knows only lines, from equal lambdas on one line.
type twinFinder struct {
	// Few lines start two code objects, so the first on a line gets its key only when a second comes.
	firstOnLine map[int]*code.Code
	byKey       map[string]*code.Code
}

func (f *twinFinder) canonical(c *code.Code) *code.Code {
	if f.firstOnLine == nil {
		f.firstOnLine, f.byKey = map[int]*code.Code{}, map[string]*code.Code{}
	}
	first, shared := f.firstOnLine[c.FirstLine]
	if !shared {
		f.firstOnLine[c.FirstLine] = c
		return c
	}
	if first != nil {
		f.lookUp(first)
		f.firstOnLine[c.FirstLine] = nil
	}
	return f.lookUp(c)
}

func (f *twinFinder) lookUp(c *code.Code) *code.Code {
	key := fmt.Append(nil, c.Name, c.FirstLine, c.Flags, c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, c.Names, c.Locals)
	fields := code.Tuple{code.Tuple(c.Consts), code.Bytes(c.Bytecode), code.Bytes(c.ExceptionTable)}
	if c.Target.HasColumns {
		fields = append(fields, code.Bytes(c.LineTable))
	}
	key, comparable := assemble.AppendKey(key, fields)
	if twin := f.byKey[string(key)]; twin != nil && comparable {
		return twin
	}
	f.byKey[string(key)] = c
	return c
}
