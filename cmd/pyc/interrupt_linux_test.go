package main

import (
	"bufio"
	"os"
	"os/exec"
	"testing"
	"time"
)

// A program must catch a Ctrl-C that is sent as soon as it has shown that it runs.
func TestInterruptReachesProgram(t *testing.T) {
	for name, wait := range map[string]string{
		"loop":  "while True: pass",
		"sleep": "time.sleep(60)",
		"write": "near, far = _socket.socketpair(); os.write(near.fileno(), bytes(1 << 24))",
	} {
		t.Run(name, func(t *testing.T) {
			program := "import _socket, os, time\ntry:\n print('ready', flush=True)\n " + wait + "\nexcept KeyboardInterrupt:\n print('caught')"
			command := exec.CommandContext(t.Context(), "pyc", "run", "--timeout", "20s", "-c", program)
			stdout, err := command.StdoutPipe()
			if err == nil {
				err = command.Start()
			}
			if err != nil {
				t.Fatal(err)
			}
			lines := bufio.NewScanner(stdout)
			if lines.Scan(); name == "write" {
				time.Sleep(50 * time.Millisecond) // so that it is blocked
			}
			if err := command.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			lines.Scan()
			if err := command.Wait(); err != nil || lines.Text() != "caught" {
				t.Errorf("it printed %q, and ended with %v", lines.Text(), err)
			}
		})
	}
}
