package core

import "github.com/pyc/pyc/code"

// About what lowering makes of a byte of bytecode: an instruction, its origin and its cache.
const loweredPerByte = 8

func (w *Walker) walkCode(c *Code) {
	if w.visitSlice(c.consts); w.isRough {
		w.Count(len(c.Source.Bytecode) * loweredPerByte)
		return
	}
	if c.fast != nil {
		w.Count(len(c.Source.Bytecode)*loweredPerByte + (len(c.names)+len(c.localNames))*2*valueSize)
		for _, names := range [...][]*Str{c.names, c.localNames} {
			for _, name := range names {
				w.visit(&name.Object)
			}
		}
	}
	// Once the constants are values, their text is counted there.
	w.walkSource(c.Source, c.consts == nil)
}

// walkSource counts a code object of the compiler's, and all that is nested in it.
// Any part may be shared, and the nesting has no bound.
func (w *Walker) walkSource(source *code.Code, withText bool) {
	for pending := []code.Const{source}; len(pending) > 0; {
		last := len(pending) - 1
		next := pending[last]
		pending = pending[:last]
		var items []code.Const
		switch c := next.(type) {
		case *code.Code:
			if w.mark(address(c)) {
				items = c.Consts
				w.countFields(c)
			}
		case code.Tuple:
			items = c
		case code.FrozenSet:
			items = c
		case code.Slice:
			pending = append(pending, c.Start, c.Stop, c.Step)
		case code.Str:
			w.countText(string(c), withText)
		case code.Bytes:
			w.countText(string(c), withText)
		case code.BigInt:
			if withText && w.mark(address(c.Int)) {
				w.Count(c.BitLen() / 8)
			}
		}
		if len(items) > 0 && w.mark(address(&items[0])) {
			w.Count(len(items) * (valueSize + 8)) // most need a box
			pending = append(pending, items...)
		}
	}
}

func (w *Walker) countFields(c *code.Code) {
	w.Count(sizeOf[code.Code]() + len(c.Bytecode) + len(c.LineTable) + len(c.ExceptionTable))
	w.Count(len(c.Names)*sizeOf[string]() + len(c.Locals)*sizeOf[code.Local]())
	w.countText(c.Filename, true)
	w.countText(c.Qualname, true)
	for _, name := range c.Names {
		w.countText(name, true)
	}
	for _, local := range c.Locals {
		w.countText(local.Name, true)
	}
}

// countText counts a long string once, however many share it.
func (w *Walker) countText(s string, isCounted bool) {
	const short = 32
	if isCounted && (len(s) <= short || w.mark(address(&ReadOnlyBytes(s)[0]))) {
		w.Count(len(s))
	}
}
