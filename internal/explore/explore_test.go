package explore

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/pyc/pyc"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

func mustPage(t *testing.T, filename, program string) []byte {
	t.Helper()
	page, err := Page(filename, []byte(program), pyc.Options{Target: target.Default()}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestPageStandsAlone(t *testing.T) {
	page := mustPage(t, "</title><script>", "x = '</script><!--'")
	if opened, closed := bytes.Count(page, []byte("<script")), bytes.Count(page, []byte("</script")); opened != closed || bytes.Contains(page, []byte("<!--")) {
		t.Errorf("the program's text became markup: %d scripts open, and %d close", opened, closed)
	}
	if link := regexp.MustCompile(`\b(src|href)=|@import`).Find(page); link != nil {
		t.Errorf("the page loads something: %s", link)
	}
}

func TestUnusualSources(t *testing.T) {
	for _, program := range []string{"", "\n", "# only a comment", "x = 1\r\ny = 2\r", "\ufeffé = '\\ud800'", "# coding: latin-1\ns = '\xe9'\n", "if x:\n\tpass\n  "} {
		mustPage(t, "f.py", program)
	}
}

func TestExtentsCountUTF16(t *testing.T) {
	text := newSourceText("é = '😀' + x\n  y\n")
	for name, pair := range map[string][2]extent{
		"bytes":      {text.span(source.Span{Line: 1, Col: 14, EndLine: 1, EndCol: 15}), {11, 12}},
		"characters": {text.characters(1, 10, 1, 11), {11, 12}},
		"whole line": {text.span(source.Span{Line: 2, Col: -1, EndLine: 2, EndCol: -1}), {15, 16}},
		"no line":    {text.span(source.NoSpan), nowhere},
		"the end":    {text.characters(9, 0, 9, 0), {17, 17}},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestHugeSourceIsRefused(t *testing.T) {
	_, err := Page("huge.py", []byte(strings.Repeat("x\n", maxSource)), pyc.Options{Target: target.Default()}, nil)
	if err == nil || !strings.Contains(err.Error(), "up to 2 MiB") {
		t.Errorf("got %v", err)
	}
}
