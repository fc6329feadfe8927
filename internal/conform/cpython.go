// Package conform compares pyc with real CPython interpreters.
//
// Its tests take the interpreters from PYC_PYTHONS, a list of paths in the
// form of PATH, and are skipped without it. Each must be the release that its
// target is pinned to, since patch releases write different bytes.
package conform

import (
	"bufio"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

//go:embed compile.py
var script string

// A CPython is a running interpreter that compiles files on request.
type CPython struct {
	Target  *target.Target
	Library string // the folder of its standard library

	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Scanner
	output   string
}

// Start runs the interpreter at path. It will write in the folder scratch.
func Start(path, scratch string) (*CPython, error) {
	p := &CPython{process: exec.Command(path, "-I", "-S", "-B", "-c", script), output: filepath.Join(scratch, "out.pyc")}
	p.process.Stderr = os.Stderr
	answers, outErr := p.process.StdoutPipe()
	requests, inErr := p.process.StdinPipe()
	if err := cmp.Or(outErr, inErr, p.process.Start()); err != nil {
		return nil, err
	}
	p.requests, p.answers = requests, bufio.NewScanner(answers)
	p.answers.Scan()
	release, library, _ := strings.Cut(p.answers.Text(), "\t")
	releases := map[string]*target.Target{}
	for _, t := range target.All() {
		releases[t.Release] = t
	}
	if p.Target, p.Library = releases[release], library; p.Target == nil {
		return nil, errors.Join(fmt.Errorf("%s is Python %q, to which no target is pinned", path, release), p.Close())
	}
	return p, nil
}

// Close ends the interpreter.
func (p *CPython) Close() error { return errors.Join(p.requests.Close(), p.process.Wait()) }

// A Diagnostic is an error or a warning. What is unknown of its position is 0.
type Diagnostic struct {
	Class   source.Class
	Message string
	source.Position
}

// An Outcome is a .pyc with its warnings, or else one error.
type Outcome struct {
	Pyc         []byte
	Diagnostics []Diagnostic
}

// Compile compiles the file at path as py_compile would in a fresh process.
func (p *CPython) Compile(path string, level int) (Outcome, error) {
	var outcome Outcome
	if _, err := fmt.Fprintf(p.requests, "%d\t%s\t%s\n", level, path, p.output); err != nil {
		return outcome, err
	}
	for p.answers.Scan() {
		if p.answers.Text() == "" {
			pyc, err := os.ReadFile(p.output)
			if errors.Is(err, fs.ErrNotExist) {
				return outcome, nil
			}
			outcome.Pyc = pyc
			return outcome, cmp.Or(err, os.Remove(p.output))
		}
		var d Diagnostic
		if _, err := fmt.Sscanf(p.answers.Text(), "%s %d %d %d %d %x", &d.Class, &d.Line, &d.Offset, &d.EndLine, &d.EndOffset, &d.Message); err != nil {
			return outcome, fmt.Errorf("reading %q: %w", p.answers.Text(), err)
		}
		d.Message = strings.TrimSuffix(d.Message, " ") // added so that the field is never empty
		outcome.Diagnostics = append(outcome.Diagnostics, d)
	}
	return outcome, cmp.Or(p.answers.Err(), io.ErrUnexpectedEOF)
}
