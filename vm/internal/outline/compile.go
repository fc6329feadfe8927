package outline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
)

// compiler compiles every statement in the same memory, since touching fresh
// pages would take longer than the compiling.
var compiler struct {
	sync.Mutex
	pyc.Compiler
	arena parser.Arena
}

// compiled returns the program for a statement.
func (o *outline) compiled(s *statement) (*program, error) {
	compiler.Lock()
	defer compiler.Unlock()
	if s.program == nil && s.err == nil {
		s.program, s.err = o.compile(s)
	}
	return s.program, s.err
}

func (o *outline) compile(s *statement) (*program, error) {
	filename, source := "<frozen "+o.Name+">", []byte(strings.Repeat("\n", s.line-1)+s.text)
	file, err := parser.Parse(filename, source, parser.Options{Target: target.Default(), Decoded: true, BorrowSource: true, Arena: &compiler.arena})
	if err != nil {
		return nil, err
	}
	if o.unused == nil && o.Bodies != nil {
		o.unused = o.Bodies()
	}
	l := linker{names: file.Names, unused: o.unused, linked: make(map[string]linkedBody)}
	l.link(file.Root.(*ast.Module).Body, "", nil)
	if o.uncompiled--; len(l.missing) > 0 {
		return nil, fmt.Errorf("no body for %v", l.missing)
	} else if o.uncompiled == 0 && len(o.unused) > 0 {
		return nil, fmt.Errorf("no function for %v", slices.Sorted(maps.Keys(o.unused)))
	}
	c, err := compiler.CompileTree(filename, file, pyc.Options{})
	return &program{c, l.linked}, err
}

// A linker turns each "..." of an outline into a call of its body.
type linker struct {
	names   *ast.Names
	unused  Bodies
	linked  map[string]linkedBody
	missing []string
}

type linkedBody struct {
	run   Body
	arity int
}

// link visits a block, inside functions whose parameters are outer.
func (l *linker) link(block []ast.Stmt, prefix string, outer []*ast.Arg) {
	for _, stmt := range block {
		switch def := stmt.(type) {
		case *ast.ClassDef:
			l.link(def.Body, prefix+def.Name.Text+".", outer)
			// inspect would look for this line in the file of Lib that the module stands in for.
			line := &ast.Name{Span: def.Span, ID: l.names.Intern("__firstlineno__"), Ctx: ast.Del}
			def.Body = append(slices.Clip(def.Body), &ast.Delete{Span: def.Span, Targets: []ast.Expr{line}})
		case *ast.FunctionDef:
			a := def.Args
			parameters := slices.Concat(outer, a.PosOnlyArgs, a.Args, []*ast.Arg{a.VarArg}, a.KwOnlyArgs, []*ast.Arg{a.KwArg})
			parameters = slices.DeleteFunc(parameters, func(p *ast.Arg) bool { return p == nil })
			l.link(def.Body, prefix+def.Name.Text+".", parameters)
			if last := &def.Body[len(def.Body)-1]; isEllipsis(*last) {
				*last = l.call(prefix+def.Name.Text, *last, parameters)
			}
		}
	}
}

func isEllipsis(stmt ast.Stmt) bool {
	if expr, ok := stmt.(*ast.ExprStmt); ok {
		constant, ok := expr.Value.(*ast.Constant)
		return ok && constant.Value == code.Ellipsis
	}
	return false
}

// call returns `return "<name>"(parameters)`, to take the place of a statement.
// Each interpreter puts its own body in place of the constant.
func (l *linker) call(name string, place ast.Stmt, parameters []*ast.Arg) ast.Stmt {
	if l.unused[name] == nil {
		l.missing = append(l.missing, name)
	}
	constant, span := "<"+name+">", place.Pos()
	l.linked[constant] = linkedBody{l.unused[name], len(parameters)}
	delete(l.unused, name)
	call := &ast.Call{Span: span, Func: &ast.Constant{Span: span, Value: code.Str(constant)}}
	for _, p := range parameters {
		call.Args = append(call.Args, &ast.Name{Span: span, ID: p.Arg, Ctx: ast.Load})
	}
	return &ast.Return{Span: span, Value: call}
}
