package target

// Bytecode describes the layout of a target's code objects.
type Bytecode struct {
	// HasExceptionTable: handlers are found in a table, not on a block stack.
	HasExceptionTable bool
	// HasLocalsPlus: varnames, cellvars and freevars share one index space.
	HasLocalsPlus bool
	// HasColumns: the line table holds whole spans, not only lines.
	HasColumns bool
}

func bytecodeOf(v minor) Bytecode {
	return Bytecode{
		HasExceptionTable: v >= 11,
		HasLocalsPlus:     v >= 11,
		HasColumns:        v >= 11,
	}
}
