package repl

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/assemble/listing"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/internal/view"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/parser/ast"
)

var commands = []struct {
	name string
	show func(*session, *subject) error
}{
	{"dis", (*session).showBytecode},
	{"ast", (*session).showTree},
	{"symtable", (*session).showScopes},
	{"help", nil},
}

const help = `:dis CODE        show bytecode
:ast CODE        show the syntax tree
:symtable CODE   show scopes and their variables

CODE is the name of a function, or else an expression or a statement, which is not run.
Tab completes or indents, Up and Ctrl-R recall, and a blank line ends a block.
`

func isCommand(entry string) bool { return strings.HasPrefix(strings.TrimSpace(entry), ":") }

func (s *session) command(entry string) {
	name, argument, _ := strings.Cut(strings.TrimSpace(entry)[1:], " ")
	argument = strings.TrimSpace(argument)
	for _, c := range commands {
		if c.name == name && c.show != nil && argument != "" {
			if err := c.show(s, s.subjectOf(argument)); err != nil {
				s.errors.Error(err)
			}
			return
		}
	}
	fmt.Fprint(s.out, help)
}

// A subject is what a command shows: a function, or else text.
type subject struct {
	function *code.Code // nil for text
	filename string
	source   []byte // nil if it is to be read from the file
	options  pyc.Options
}

func (s *session) subjectOf(argument string) *subject {
	subject := &subject{function: s.python.CodeOf(strings.Split(argument, ".")), filename: filename, options: s.options}
	switch typed, wasTyped := s.sources[subject.function]; {
	case wasTyped:
		subject.source = []byte(typed)
	case subject.function != nil:
		subject.filename, subject.options = subject.function.Filename, pyc.Options{Target: subject.function.Target}
	default:
		subject.source, subject.options.Mode = []byte(argument), parser.Eval
		if _, err := subject.parse(); err != nil {
			subject.options.Mode = parser.Exec
		}
	}
	return subject
}

func (s *subject) parse() (*ast.File, error) {
	return parser.Parse(s.filename, s.source, parser.Options{Target: s.options.Target, Mode: s.options.Mode, Decoded: s.options.Decoded})
}

// scope compiles the source, and finds the subject in it.
func (s *subject) scope() (*view.Scope, error) {
	if s.source == nil {
		var err error
		if s.source, err = os.ReadFile(s.filename); err != nil {
			return nil, fmt.Errorf("the source of %s is not at hand: %w", s.function.Name, err)
		}
	}
	program, err := view.Compile(s.filename, s.source, s.options)
	if err != nil {
		return nil, err
	}
	if s.function == nil {
		return program.Scopes(), nil
	}
	for pending := []*view.Scope{program.Scopes()}; len(pending) > 0; pending = append(pending[1:], pending[0].Children...) {
		if c, want := pending[0].Code, s.function; c != nil && c.Name == want.Name && c.FirstLine == want.FirstLine &&
			bytes.Equal(c.Bytecode, want.Bytecode) && bytes.Equal(c.LineTable, want.LineTable) {
			return pending[0], nil
		}
	}
	return nil, fmt.Errorf("%s has changed since %s was loaded", s.filename, s.function.Name)
}

func (s *session) showBytecode(subject *subject) error {
	if subject.function != nil {
		return listing.Write(s.out, subject.function, listing.Options{})
	}
	scope, err := subject.scope()
	if err != nil {
		return err
	}
	return listing.Write(s.out, scope.Code, listing.Options{})
}

func (s *session) showScopes(subject *subject) error {
	scope, err := subject.scope()
	if err != nil {
		return err
	}
	return view.WriteScopes(s.out, scope)
}

func (s *session) showTree(subject *subject) error {
	var wanted *view.Scope
	if subject.function != nil {
		var err error
		if wanted, err = subject.scope(); err != nil {
			return err
		}
	}
	file, err := subject.parse() // afresh, since compiling folds constants in the tree
	if err != nil {
		return err
	}
	var node ast.Node = file.Root
	ast.Inspect(file.Root, func(n ast.Node) bool {
		if wanted != nil && wanted.Span.Known() && n.Pos() == wanted.Span {
			node = n
		}
		return wanted != nil
	})
	_, err = fmt.Fprintln(s.out, ast.Dump(node, ast.DumpOptions{Target: subject.options.Target, Indent: 3, Lines: true}))
	return err
}
