//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A terminal is pyc at a pseudo-terminal.
type terminal struct {
	*testing.T
	command *exec.Cmd
	keys    *os.File
	screen  chan string
	unread  string
}

func openTerminal(t *testing.T, history string) *terminal {
	t.Helper()
	command := exec.CommandContext(t.Context(), "pyc") // TestMain puts it on the path
	command.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR=1", "PYC_HISTORY="+history)
	keys, err := pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 200})
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	t.Cleanup(func() { _ = keys.Close() })
	screen := make(chan string, 1<<12)
	go func() {
		defer close(screen)
		for buffer := make([]byte, 4096); ; {
			n, err := keys.Read(buffer)
			if screen <- string(buffer[:n]); err != nil {
				return
			}
		}
	}()
	term := &terminal{T: t, command: command, keys: keys, screen: screen}
	term.expect(">>> ")
	return term
}

// expect waits for each text in turn.
func (term *terminal) expect(texts ...string) {
	term.Helper()
	for _, text := range texts {
		for !strings.Contains(term.unread, text) {
			select {
			case more, open := <-term.screen:
				if !open {
					term.Fatalf("pyc ended with no %q in %q", text, term.unread)
				}
				term.unread += more
			case <-time.After(30 * time.Second):
				term.Fatalf("no %q in %q", text, term.unread)
			}
		}
		_, term.unread, _ = strings.Cut(term.unread, text)
	}
}

func (term *terminal) press(keys string, then ...string) {
	term.Helper()
	if _, err := term.keys.WriteString(keys); err != nil {
		term.Fatal(err)
	}
	term.expect(then...)
}

// enter types a line, and waits for its results and the next prompt.
func (term *terminal) enter(line string, results ...string) {
	term.Helper()
	term.press(line+"\r", "\n")
	term.expect(append(results, ">>> ")...)
}

func TestPrompt(t *testing.T) {
	const up, left, interrupt, end = "\x1b[A", "\x1b[D", "\x03", "\x04"
	history := filepath.Join(t.TempDir(), "history")
	term := openTerminal(t, history)
	term.enter("6 * 7", "42")
	term.enter("_ + 1"+left+"10", "143")

	term.press("def double(n):\r", "\n", "... ")
	term.press("\treturn n * 2\r", "\n", "... ")
	term.enter("")
	term.enter("dou\t(4), double.__code__.co_filen\t", "(8, '<stdin>')")
	term.enter(":dis double", "LOAD_FAST")
	term.enter(":ast double", "FunctionDef(")
	term.enter(":symtable double", "function double, line 1", "n  local: parameter")
	term.enter(":dis undefined + 1", "LOAD_NAME")
	term.enter(":help", ":symtable CODE")

	term.enter("1 / 0", `File "<stdin>", line 1`, "ZeroDivisionError")
	term.enter("1 +* 2", "SyntaxError")
	term.press("if half_typed:\r", "\n", "... ")
	term.press("z", "z") // the editor prints its prompt just before it takes over Ctrl-C
	term.press(interrupt, "KeyboardInterrupt", ">>> ")
	term.press("while not print('spinning', end='\\n', flush=True) and any(0 for _ in iter(int, 1)): pass\r", "\n", "... ")
	term.press("\r", "spinning\r\n")
	term.press(interrupt, "KeyboardInterrupt", ">>> ")
	term.press("input('na' + 'me? ').upper()\r", "name? ")
	term.press("ada\r", "ada", "'ADA'", ">>> ")

	term.enter("'kept' * 2", "'keptkept'")
	term.press(end)
	if err := term.command.Wait(); err != nil {
		t.Errorf("Ctrl-D: %v", err)
	}

	term = openTerminal(t, history)
	term.enter(up, "'keptkept'")
	term.press("exit(3)\r")
	if exit, ok := errors.AsType[*exec.ExitError](term.command.Wait()); !ok || exit.ExitCode() != 3 {
		t.Errorf("exit(3): %v", exit)
	}
}
