// Package outline builds the built-in modules whose functions and classes must
// be real Python ones, because programs inspect, wrap, patch and subclass them.
//
// Such a module has an outline: Python source that declares its classes,
// signatures and doc strings, much as a stub file does. A function whose last
// statement is "..." has its body in Go. Only what needs a frame of its own, a
// generator or a coroutine, or is a single expression, is spelled out in Python.
// An outline is compiled once for a process, at the module's first import.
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
	"github.com/pyc/pyc/vm/internal/core"
)

// A Body is the Go body of a function in an outline. It gets the parameters in
// the order in which they are written, *args as a tuple and **kwargs as a dict.
// The parameters of the functions around it come first.
type Body func(c *Call, args []core.Value) core.Value

// Bodies are by the dotted names of their functions, such as "Counter.update".
type Bodies map[string]Body

// A Module is a built-in module that has an outline.
type Module struct {
	Name   string
	Source string
	Bodies func() Bodies
	// Extends, if set, is the accelerator whose names the outline starts with.
	Extends *core.ModuleDef
}

// Define returns the definition of the module.
func Define(m Module) *core.ModuleDef {
	compiled := sync.OnceValues(m.compile)
	return &core.ModuleDef{Name: m.Name, Init: func(t *core.Thread, module *core.Module) error {
		p, err := compiled()
		if err != nil {
			return core.SystemError.Errorf("outline of %s: %v", m.Name, err)
		}
		return m.run(t, p, module)
	}}
}

// A program is a compiled outline.
type program struct {
	code   *code.Code
	bodies map[string]linkedBody // by the global through which the outline calls each
}

// run executes the outline. It has globals of its own, which keeps the bodies out of the module's.
func (m Module) run(t *core.Thread, p program, module *core.Module) error {
	private := t.NewModule(m.Name)
	if m.Extends != nil {
		// Its functions name it as their module, so it should be in sys.modules, but a program may block it.
		if _, err := t.Import(m.Extends.Name); err != nil && !core.Raised(err, core.ImportError) {
			return err
		}
		if err := m.Extends.Fill(t, private); err != nil {
			return err
		}
	}
	globals := private.Dict(t)
	globals.SetStr(core.Intern("__builtins__"), t.Builtins.Value())
	for _, name := range slices.Sorted(maps.Keys(p.bodies)) {
		globals.SetStr(t.Intern(name), (&boundBody{bodyType.Header(), p.bodies[name], globals, nil}).Value())
	}
	if _, err := t.Exec(t.LoadCode(p.code), globals); err != nil {
		return err
	}
	public := module.Dict(t)
	for name, value := range globals.All() {
		isUnset := value.IsNone() && strings.HasPrefix(name.Str().String(), "__") // such as __spec__
		if value.Type() != bodyType && !isUnset {
			public.SetStr(name.Str(), value)
		}
	}
	return nil
}

type boundBody struct {
	core.Object
	linkedBody
	globals *core.Dict
	spare   *Call // from the last run, to save the next an allocation
}

var bodyType = core.Declare[boundBody]("builtin_body", core.ObjectType, 0)

func init() {
	bodyType.Define(&core.Spec{Slots: core.Slots{Call: callBody}})
}

func callBody(t *core.Thread, self core.Value, args []core.Value, _ []*core.Str) (core.Value, error) {
	body := core.As[boundBody](self)
	if len(args) != body.arity {
		return core.Value{}, core.TypeError.Errorf("a built-in body takes %d arguments", body.arity)
	}
	c := body.spare
	if c == nil {
		c = &Call{globals: body.globals}
	}
	c.T, body.spare = t, nil
	result, err := c.Result(body.run(c, args))
	c.Script, body.spare = core.Script{}, c
	return result, err
}

func (m Module) compile() (program, error) {
	filename := "<frozen " + m.Name + ">"
	file, err := parser.Parse(filename, []byte(m.Source), parser.Options{Target: target.Default()})
	if err != nil {
		return program{}, err
	}
	l := linker{names: file.Names, unused: m.Bodies(), linked: make(map[string]linkedBody)}
	l.link(file.Root.(*ast.Module).Body, "", nil)
	if len(l.missing) > 0 || len(l.unused) > 0 {
		return program{}, fmt.Errorf("no body for %v, no function for %v", l.missing, slices.Sorted(maps.Keys(l.unused)))
	}
	c, err := pyc.CompileTree(filename, file, pyc.Options{Target: target.Default()})
	return program{c, l.linked}, err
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

// call returns "return <name>(parameters)", to take the place of a statement.
func (l *linker) call(name string, place ast.Stmt, parameters []*ast.Arg) ast.Stmt {
	if l.unused[name] == nil {
		l.missing = append(l.missing, name)
	}
	global, span := "<"+name+">", place.Pos()
	l.linked[global] = linkedBody{l.unused[name], len(parameters)}
	delete(l.unused, name)
	call := &ast.Call{Span: span, Func: &ast.Name{Span: span, ID: l.names.Intern(global), Ctx: ast.Load}}
	for _, p := range parameters {
		call.Args = append(call.Args, &ast.Name{Span: span, ID: p.Arg, Ctx: ast.Load})
	}
	return &ast.Return{Span: span, Value: call}
}
