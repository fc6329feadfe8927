package vm

import (
	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/importer"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

// A Program is compiled code, which any number of interpreters may run at once.
// Making one is under no [Limits], so bound the size of input that is not trusted.
type Program struct {
	code   *code.Code
	source []byte // for tracebacks; nil if there is none
}

// Compile compiles the contents of a source file, which tracebacks call filename.
// An error is a *source.Error.
func Compile(filename, src string) (*Program, error) {
	return compileProgram(filename, src, parser.Exec)
}

// CompileExpr is like [Compile] for an expression.
func CompileExpr(filename, expr string) (*Program, error) {
	return compileProgram(filename, expr, parser.Eval)
}

func compileProgram(filename, text string, mode parser.Mode) (*Program, error) {
	src := []byte(text)
	c, err := pyc.Compile(filename, src, pyc.Options{Mode: mode})
	if err != nil {
		return nil, err
	}
	return &Program{c, src}, nil
}

// Load reads the contents of a .pyc file of any target. Each code object in it is
// verified when it first runs, and raises SystemError if it is unsound.
func Load(data []byte) (*Program, error) {
	_, c, err := marshal.ReadFile(data)
	if err != nil {
		return nil, err
	}
	return &Program{code: c}, nil
}

// load returns the interpreter's own form of a program, which it keeps for the next run.
func (in *Interpreter) load(p *Program) *core.Code {
	const maxKept = 1024
	c := in.held.programs[p]
	if c == nil {
		if in.held.programs == nil || len(in.held.programs) == maxKept {
			in.held.programs = map[*Program]*core.Code{}
			tracebacks.Forget(in.t)
		}
		core.State[importer.SharedCode](in.t).InUse = true
		c = in.t.LoadCode(p.code)
		if in.held.programs[p] = c; p.source != nil {
			tracebacks.Remember(in.t, p.code, p.source)
		}
	}
	return c
}
