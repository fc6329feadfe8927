// Package outline builds the built-in modules whose functions and classes must
// be real Python ones, because programs inspect, wrap, patch and subclass them.
//
// Such a module has an outline: Python source that declares its classes,
// signatures and doc strings, much as a stub file does. A function whose last
// statement is "..." has its body in Go. Only what needs a frame of its own, a
// generator or a coroutine, or is a single expression, is spelled out in Python.
//
// # Lazy outlines
//
// A program uses a small part of a large module. So in an outline that is marked
// [Module.Lazy], a top-level def, class, import or assignment is compiled and run
// only when a name that it binds is first used. Any other statement belongs to the
// one directly above it, or runs at import if it follows a blank line:
//
//	class Circle(Shape): pass    # made when Circle is first used
//	Round.register(Circle)       # runs with it
//
//	atexit.register(shutdown)    # runs at import
//
// Such an outline binds each name once, deletes none and does not list globals().
// A definition must not depend on when it runs, and a statement that changes X
// stands under the definition of X.
package outline

import (
	"strings"
	"sync"

	"github.com/pyc/pyc/code"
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
	// More is the rest of an outline that is written in several files.
	More []string
	// Bodies is nil if no function has its body in Go.
	Bodies func() Bodies
	// Extends, if set, names the accelerator whose contents the outline starts with.
	Extends string
	// Lazy puts off each definition until it is used.
	Lazy bool
}

// Define returns the definition of the module.
func Define(m Module) *core.ModuleDef {
	return &core.ModuleDef{Name: m.Name, Init: (&outline{Module: m}).run}
}

// An outline is what all interpreters share of a module. Each statement is compiled once for a process.
type outline struct {
	Module
	once        sync.Once
	doc         string
	definitions []core.Definition

	// The compiler's lock guards these.
	unused     Bodies
	uncompiled int
}

func (o *outline) run(t *core.Thread, module *core.Module) error {
	o.once.Do(o.index)
	if o.Extends != "" {
		// Its functions name it as their module, so it should be in sys.modules, but a program may block it.
		if _, err := t.Import(o.Extends); err != nil && !core.Raised(err, core.ImportError) {
			return err
		}
		if err := t.Library.Module(o.Extends).Fill(t, module); err != nil {
			return err
		}
	}
	if o.doc != "" {
		module.Set(t, "__doc__", t.Text(o.doc))
	}
	module.Set(t, "__builtins__", t.Builtins.Value())
	return module.Defer(t, o.definitions)
}

func (o *outline) index() {
	statements := o.statements()
	if doc, ok := strings.CutPrefix(statements[0].text, `"""`); ok && o.Lazy { // it is not worth a run of the compiler
		o.doc, _, _ = strings.Cut(doc, `"""`)
		statements = statements[1:]
	}
	o.definitions, o.uncompiled = make([]core.Definition, len(statements)), len(statements)
	for i := range statements {
		o.definitions[i] = core.Definition{Names: statements[i].names, Make: func(t *core.Thread, globals *core.Dict) error {
			return o.execute(t, globals, &statements[i])
		}}
	}
}

func (o *outline) statements() []statement {
	if !o.Lazy {
		return []statement{{text: o.Source + strings.Join(o.More, ""), line: 1}}
	}
	statements := split(o.Source)
	for _, part := range o.More {
		statements = append(statements, split(part)...)
	}
	return statements
}

// A program is a compiled statement.
type program struct {
	code   *code.Code
	bodies map[string]linkedBody // by the constant through which the code calls each
}

func (o *outline) execute(t *core.Thread, globals *core.Dict, s *statement) error {
	p, err := o.compiled(s)
	if err != nil {
		return core.SystemError.Errorf("outline of %s: %v", o.Name, err)
	}
	c := t.LoadCode(p.code)
	if len(p.bodies) > 0 {
		err = t.Link(c, func(constant string) core.Value {
			if body, ok := p.bodies[constant]; ok {
				return bind(t, bodyName{o.Name, constant}, body, globals)
			}
			return core.Value{}
		})
	}
	if err == nil {
		_, err = t.Exec(c, globals)
	}
	return err
}
