package repl

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/peterh/liner"
)

// An editor reads lines with editing, history and completion. Between prompts it
// leaves the terminal as it found it, so that the code being run can use it.
type editor struct {
	*liner.State
	normal, editing liner.ModeApplier
	history         *os.File // nil if none is kept
}

func openEditor(historyPath string, complete liner.WordCompleter) (*editor, error) {
	normal, err := liner.TerminalMode()
	if err != nil {
		return nil, err
	}
	e := &editor{State: liner.NewLiner(), normal: normal}
	if e.editing, err = liner.TerminalMode(); err != nil {
		e.close()
		return nil, err
	}
	e.SetCtrlCAborts(true)
	e.SetTabCompletionStyle(liner.TabPrints)
	e.SetWordCompleter(complete)
	// The prompt works without its history. Each line is appended as it is typed,
	// so that two sessions, or one that is killed, lose nothing.
	if history, err := os.OpenFile(historyPath, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = e.ReadHistory(history)
		e.history = history
	}
	return e, nil
}

func (e *editor) prompt(text string) (string, error) {
	if err := e.editing.ApplyMode(); err != nil {
		return "", err
	}
	line, err := e.Prompt(text)
	if errors.Is(err, liner.ErrNotTerminalOutput) {
		line, err = e.promptPlainly(text)
	}
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(line) != "" {
		e.AppendHistory(line)
		if e.history != nil && len(line) < longestKeptLine {
			fmt.Fprintln(e.history, line)
		}
	}
	return line, e.normal.ApplyMode()
}

// promptPlainly leaves editing to the terminal, for when the output is redirected.
func (e *editor) promptPlainly(text string) (string, error) {
	if err := e.normal.ApplyMode(); err != nil {
		return "", err
	}
	fmt.Fprint(os.Stderr, text)
	line, err := bufio.NewReader(os.Stdin).ReadString('\n') // a terminal gives one line to each read
	return strings.TrimRight(line, "\r\n"), err
}

// longestKeptLine is where liner gives up reading a history file.
const longestKeptLine = 4096

func (e *editor) close() {
	_ = e.Close() // it only restores the terminal
	if e.history != nil {
		_ = e.history.Close() // nothing is buffered
	}
}
