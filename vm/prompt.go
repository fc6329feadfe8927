package vm

import (
	"cmp"
	"strings"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/parser"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/pyio"
	"github.com/pyc/pyc/vm/internal/lib/sys"
	"github.com/pyc/pyc/vm/internal/tracebacks"
)

// A Prompt is an interpreter whose __main__ is given one statement at a time.
type Prompt struct {
	t    *core.Thread
	main *core.Module // which stays, whatever becomes of sys.modules
}

// Interact starts an interpreter with no program, and lends it to converse. It
// returns the exit status, which is that of a program that ends with the error
// that converse returns.
func (c *Command) Interact(converse func(*Prompt) error) int {
	t, err := c.start()
	if err == nil {
		c.enter(t, "", "")
		err = converse(newPrompt(t))
	}
	return c.finish(t, err)
}

func newPrompt(t *core.Thread) *Prompt {
	sys.Set(t, "ps1", t.Text(">>> "))
	sys.Set(t, "ps2", t.Text("... "))
	return &Prompt{t, mainModule(t)}
}

// inspect reports how the program has ended, and goes on at a prompt.
func (c *Command) inspect(t *core.Thread, outcome error) error {
	if exc := core.AsException(outcome); exc != nil {
		outcome = sys.Report(t, exc)
	}
	if pyio.FlushStandard(t, false); outcome != nil {
		return outcome
	}
	return c.Then(newPrompt(t))
}

// ReadStandardInput runs each statement of sys.stdin as soon as it is complete,
// and prompts on standard error. It serves a program that drives the prompt through pipes.
func (p *Prompt) ReadStandardInput() error {
	t, s, opts := p.t, p.t.Script(), parser.Options{Target: p.t.Target, Mode: parser.Single, Decoded: true}
	var future code.Flags // what earlier statements have imported from __future__
	for statement, prompt := "", "ps1"; ; {
		s.Fail(sys.WriteError(t, s.Text(sys.Get(t, prompt).Or(core.EmptyStr))))
		line := s.Text(s.Method(sys.Get(t, "stdin").Or(core.None), "readline"))
		if statement += line; s.Err != nil || statement == "" {
			return cmp.Or(s.Err, sys.WriteError(t, "\n"))
		}
		if prompt = "ps2"; line != "" && parser.Unfinished([]byte(strings.TrimSuffix(statement, "\n")), opts) {
			continue
		}
		if strings.TrimSpace(statement) != "" {
			c, err := t.CompileWith("<stdin>", []byte(statement), pyc.Options{Mode: parser.Single, Decoded: true, Optimize: t.Optimize, Future: future})
			if err == nil {
				future |= c.Source.Flags & (code.FutureAnnotations | code.FutureBarry)
				tracebacks.Remember(t, c.Source, []byte(statement))
				err = p.Enter(c.Source)
			} else if exc := core.AsException(err); exc != nil {
				err = sys.Report(t, exc)
			}
			s.Fail(err)
		}
		statement, prompt = "", "ps1"
	}
}

// Enter runs c in __main__, and reports an exception that it does not catch.
// It returns an error, such as SystemExit, only if the conversation must end.
func (p *Prompt) Enter(c *code.Code) error {
	t := p.t
	_, err := t.Exec(t.LoadCode(c), p.main.Dict(t))
	pyio.FlushStandard(t, false)
	if exc := core.AsException(err); exc != nil && !exc.Value().Is(core.SystemExit) {
		err = sys.Report(t, exc)
		pyio.FlushStandard(t, false)
	}
	return err
}

// Await lets the program's other threads run during wait, which must not use p.
func (p *Prompt) Await(wait func()) { p.t.Blocking(wait) }

// Names returns the attributes of the object with a dotted name or, for an empty
// path, the global and built-in names. It returns none if the look-up fails.
func (p *Prompt) Names(path []string) []string {
	s, sources := p.t.Script(), []core.Value{p.main.Dict(p.t).Value(), p.t.Builtins.Value()}
	if len(path) > 0 {
		sources = []core.Value{s.Call(s.Import("builtins", "dir"), p.resolve(s, path))}
	}
	var names []string
	for _, source := range sources {
		s.ForEach(source, func(name core.Value) {
			if name.IsStr() {
				names = append(names, name.Str().String())
			}
		})
	}
	return names
}

// CodeOf returns the code of the function, method or code object with a dotted name, or nil.
func (p *Prompt) CodeOf(path []string) *code.Code {
	s := p.t.Script()
	v := p.resolve(s, path)
	if s.Err != nil {
		return nil
	}
	if method := core.As[core.Method](v); method != nil {
		v = method.Func
	}
	return Glimpse{p.t, v}.Code()
}

func (p *Prompt) resolve(s *core.Script, path []string) core.Value {
	v := p.main.Dict(p.t).GetStr(p.t.Intern(path[0]))
	if v.Absent() {
		v = s.Import("builtins", path[0])
	}
	for _, name := range path[1:] {
		v = s.Attr(v, name)
	}
	return v
}
