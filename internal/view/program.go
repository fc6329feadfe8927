package view

import (
	"github.com/pyc/pyc"
	"github.com/pyc/pyc/assemble"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/symtable"
)

// A Program is a compiled source, with the scopes that it was compiled from.
type Program struct {
	Code   *code.Code
	module *symtable.Scope
	codes  map[*symtable.Scope]*code.Code
	// annotations holds, by parent, each annotation scope that was compiled. The
	// symbol table does not list one whose annotations are kept as strings.
	annotations map[*symtable.Scope][]*symtable.Scope
}

// Compile compiles src, and keeps what the view of its scopes needs.
func Compile(filename string, src []byte, opts pyc.Options) (*Program, error) {
	p := &Program{codes: map[*symtable.Scope]*code.Code{}, annotations: map[*symtable.Scope][]*symtable.Scope{}}
	opts.Observer = scopeObserver{p}
	var err error
	p.Code, err = pyc.Compile(filename, src, opts)
	return p, err
}

type scopeObserver struct{ *Program }

func (scopeObserver) Pass(*symtable.Scope, target.Pass, *assemble.Unit, []assemble.Block) {}

func (o scopeObserver) Code(scope *symtable.Scope, c *code.Code) {
	if scope.Kind == symtable.Annotation && o.codes[scope] == nil && scope.Parent != nil {
		o.annotations[scope.Parent] = append(o.annotations[scope.Parent], scope)
	}
	o.codes[scope], o.module = c, scope // the module comes last
}
