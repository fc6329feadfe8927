// Package repl is the interactive prompt: it reads a statement at a terminal, runs
// it in one lasting interpreter, and shows the compiler's stages on request.
package repl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/peterh/liner"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/report"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/vm"
)

// filename is that of all code typed at the prompt.
const filename = "<stdin>"

type session struct {
	python  *vm.Prompt
	options pyc.Options
	out     io.Writer
	errors  report.Printer
	sources map[*code.Code]string // the statement that each code object was typed in
	tasks   chan func()           // what the editor needs of the interpreter; nil when it has read its line
}

// Run prompts on the process's terminal until the input ends, or until the
// code exits with the error that Run returns. It keeps typed lines in the file at historyPath,
// unless that is empty.
func Run(python *vm.Prompt, t *target.Target, historyPath string) error {
	s := &session{
		python: python, options: pyc.Options{Target: t, Mode: parser.Single, Decoded: true},
		out: os.Stdout, errors: report.New(os.Stderr), sources: map[*code.Code]string{}, tasks: make(chan func()),
	}
	editor, err := openEditor(historyPath, func(line string, cursor int) (string, []string, string) {
		return complete(line, cursor, s.names)
	})
	if err != nil {
		return err
	}
	defer editor.close()
	fmt.Fprintf(s.out, "pyc, compiling for Python %s. Type :help for help, and Ctrl-D to leave.\n", t)
	for {
		entry, err := s.read(editor)
		switch {
		case errors.Is(err, io.EOF):
			fmt.Fprintln(s.out)
			return nil
		case errors.Is(err, liner.ErrPromptAborted):
			fmt.Fprintln(s.errors.Out, "KeyboardInterrupt")
		case err != nil:
			return err
		case isCommand(entry):
			s.command(entry)
		default:
			if err := s.run(entry); err != nil {
				return err
			}
		}
	}
}

// prompt reads a line on another goroutine, so that the program's threads can run meanwhile.
func (s *session) prompt(editor *editor, text string) (line string, err error) {
	go func() {
		line, err = editor.prompt(text)
		s.tasks <- nil
	}()
	for {
		var task func()
		if s.python.Await(func() { task = <-s.tasks }); task == nil {
			return line, err
		}
		task()
	}
}

// names is [vm.Prompt.Names] for the editor's goroutine.
func (s *session) names(path []string) []string {
	found := make(chan []string, 1)
	s.tasks <- func() { found <- s.python.Names(path) }
	return <-found
}

// read returns a command, or all the lines of a statement.
func (s *session) read(editor *editor) (string, error) {
	entry, err := s.prompt(editor, ">>> ")
	parsing := parser.Options{Target: s.options.Target, Mode: parser.Single, Decoded: true}
	for err == nil && !isCommand(entry) && parser.Incomplete([]byte(entry), parsing) {
		var line string
		if line, err = s.prompt(editor, "... "); errors.Is(err, io.EOF) { // it ends the statement, not the session
			fmt.Fprintln(s.out)
			return entry, nil
		}
		entry += "\n" + line
	}
	return entry, err
}

func (s *session) run(entry string) error {
	if first := strings.TrimSpace(entry); first == "" || first[0] == '#' && !strings.Contains(first, "\n") {
		return nil
	}
	entry += "\n"
	options := s.options
	options.Warn = s.errors.SyntaxWarnings(parser.Lines([]byte(entry), parser.Options{Target: s.options.Target, Decoded: true}))
	c, err := pyc.Compile(filename, []byte(entry), options)
	if err != nil {
		s.errors.Error(err)
		return nil
	}
	s.options.Future |= c.Flags & (code.FutureAnnotations | code.FutureBarry)
	for inner := range c.All() {
		s.sources[inner] = entry
	}
	return s.python.Enter(c)
}
