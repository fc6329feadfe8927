package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var updateDocs = flag.Bool("update-docs", false, "rewrite the output of the examples in docs")

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)(?: title=(\\S+))?\n(.*?)^```$")
	shellWord   = regexp.MustCompile(`'[^']*'|\S+`)
)

// TestDocs keeps the manual's examples true. A fenced block with a title is a
// file, and each "$ pyc" line of a console block is run among those files.
func TestDocs(t *testing.T) {
	for _, name := range []string{"tour.md", "views.md", "assembler.md"} {
		path, folder := filepath.Join("../../docs", name), t.TempDir()
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		fresh := fencedBlock.ReplaceAllStringFunc(string(page), func(block string) string {
			parts := fencedBlock.FindStringSubmatch(block)
			language, title, text := parts[1], parts[2], parts[3]
			if title != "" {
				if err := os.WriteFile(filepath.Join(folder, title), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if language != "console" {
				return block
			}
			return "```console\n" + replay(t, folder, text) + "```"
		})
		if *updateDocs {
			err = os.WriteFile(path, []byte(fresh), 0o600)
		} else if difference := udiff.Unified(name, "now", string(page), fresh); difference != "" {
			t.Errorf("run go test -run Docs -update-docs, and read the page again:\n%s", difference)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// replay returns the commands of a transcript, each followed by what it prints today.
func replay(t *testing.T, folder, transcript string) string {
	var fresh strings.Builder
	for line := range strings.Lines(transcript) {
		if !strings.HasPrefix(line, "$ pyc ") {
			continue
		}
		args := shellWord.FindAllString(line, -1)[2:]
		for i := range args {
			args[i] = strings.Trim(args[i], "'")
		}
		command := exec.CommandContext(t.Context(), "pyc", args...) // TestMain puts it on the path
		command.Dir = folder
		output, _ := command.CombinedOutput() // some examples show a failure
		fresh.WriteString(line + regexp.MustCompile(`(?m) +$`).ReplaceAllString(string(output), ""))
	}
	return fresh.String()
}
