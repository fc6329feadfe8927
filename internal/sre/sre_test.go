package sre_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/internal/sre"
	"github.com/pyc/pyc/internal/text"
)

func compile(pattern string, flags sre.Flags, bytes bool) (*sre.Pattern, error) {
	return sre.Compile(pattern, sre.Options{Flags: flags, Bytes: bytes, Unicode: text.Unicode(target.Default().Unicode)})
}

func mustCompile(t testing.TB, pattern string) *sre.Pattern {
	t.Helper()
	p, err := compile(pattern, 0, false)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// A recording is a line that testdata/record.py printed.
type recording struct {
	Pattern, Error    string
	Flags             sre.Flags
	Bytes             bool
	Warnings          []string
	Subject, Template string
	All               [][]int // each match's spans in characters, then its last group
	Full              []int
	Replaced          string
}

func replay(want recording) recording {
	got := recording{Pattern: want.Pattern, Flags: want.Flags, Bytes: want.Bytes, Subject: want.Subject, Template: want.Template}
	p, err := compile(want.Pattern, want.Flags, want.Bytes)
	if err != nil {
		got.Error = err.Error()
		return got
	}
	got.Warnings = p.Warnings
	var m sre.Matcher
	run := func(pos int, mode sre.Mode) (spans []int) {
		if found, _ := m.Run(p, want.Subject, pos, mode); !found {
			return nil
		}
		for _, at := range m.Spans() {
			if at > 0 && !want.Bytes {
				at = text.Len(want.Subject[:at])
			}
			spans = append(spans, at)
		}
		return append(spans, m.LastGroup())
	}
	got.Full = run(0, sre.Full)
	template, err := p.ParseTemplate(want.Template, want.Bytes)
	var replaced []byte
	pos := 0
	for spans := run(0, sre.Search); spans != nil; {
		got.All = append(got.All, spans)
		if err == nil {
			replaced = template.Append(append(replaced, want.Subject[pos:m.Spans()[0]]...), want.Subject, m.Spans())
		}
		if pos = m.Spans()[1]; spans[0] == spans[1] {
			spans = run(pos, sre.Search|sre.NotEmpty)
		} else {
			spans = run(pos, sre.Search)
		}
	}
	replaced = append(replaced, want.Subject[pos:]...)
	switch {
	case err != nil:
		got.Replaced = err.Error()
	case want.Bytes:
		for _, b := range replaced {
			got.Replaced += string(rune(b))
		}
	default:
		got.Replaced = string(replaced)
	}
	return got
}

// PYC_RE_CASES can name a longer recording.
func TestAgreesWithCPython(t *testing.T) {
	data, err := os.ReadFile(cmp.Or(os.Getenv("PYC_RE_CASES"), "testdata/cases.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var want recording
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		if got := replay(want); !reflect.DeepEqual(got, want) {
			t.Errorf("%q on %q:\n got %v\nwant %v", want.Pattern, want.Subject, got, want)
		}
	}
}

func TestLongSubjectNeedsNoRecursion(t *testing.T) {
	var m sre.Matcher
	subject := strings.Repeat("ab", 500_000) + "a"
	if found, err := m.Run(mustCompile(t, `(?:(a)|ab|b)*a`), subject, 0, sre.Full); !found || err != nil {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestWideLookBehindTakesLinearSteps(t *testing.T) {
	polls := 0
	m := sre.Matcher{Poll: func(int) error { polls++; return nil }}
	if found, _ := m.Run(mustCompile(t, `(?<=.{50000})`), strings.Repeat("x", 50_000), 0, sre.Search); !found || polls > 10 {
		t.Errorf("got %v after %d polls", found, polls)
	}
}

func TestPollStopsARunaway(t *testing.T) {
	stop := errors.New("stop")
	m := sre.Matcher{Poll: func(int) error { return stop }}
	if found, err := m.Run(mustCompile(t, `(a+)+b`), strings.Repeat("a", 80), 0, sre.Search); found || !errors.Is(err, stop) {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	_, err := compile(strings.Repeat("(", 1_000_000), 0, false)
	if e, ok := errors.AsType[*sre.Error](err); !ok || e.Class != sre.RecursionError {
		t.Errorf("got %v", err)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`(?i)(?P<a>é+?)(?(1)\1|[^\W\d])*+(?<!x)\b`, "ÉéÉ a")
	f.Fuzz(func(t *testing.T, pattern, subject string) {
		if !text.Valid(pattern) || !text.Valid(subject) {
			return
		}
		m := sre.Matcher{Poll: func(int) error { return errors.ErrUnsupported }}
		if p, err := compile(pattern, 0, false); err == nil {
			_, _ = m.Run(p, subject, 0, sre.Search) // It may give up, but must not panic.
		}
		if found, _ := (&sre.Matcher{}).Run(mustCompile(t, sre.Escape(subject)), subject, 0, sre.Full); !found {
			t.Errorf("%q does not match its escaped self", subject)
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	subject := strings.Repeat("On 2024-05-17, Ada wrote to <b>ada@example.org</b> about the café's opening. ", 1000)
	for _, pattern := range []string{`\w+`, `\w+@\w+\.\w+`, `(\d{4})-(\d\d)-(\d\d)`, `<(\w+)>.*?</\1>`, `(?i)\b(?:the|about|to)\b`} {
		b.Run(pattern, func(b *testing.B) {
			p, m := mustCompile(b, pattern), new(sre.Matcher)
			b.SetBytes(int64(len(subject)))
			for b.Loop() {
				for found, _ := m.Run(p, subject, 0, sre.Search); found; {
					found, _ = m.Run(p, subject, m.Spans()[1], sre.Search)
				}
			}
		})
	}
}

// A search that keeps failing switches to a filter, which must not skip a match.
func TestSearchFindsTheFirstPlaceThatMatches(t *testing.T) {
	pieces := strings.Fields(`a b ab é [ab] [^a] . \b a? b* [bc]{2} a{1,9} c+? (a|bc) (?:ab|c)* (?:b|ca){2} (?=a) (?<!b) (?>a|b) (b)?(?(1)a|c) $`)
	r := rand.New(rand.NewPCG(1, 2))
	var m sre.Matcher
	for range 3000 {
		var pattern, subject string
		for range 2 + r.IntN(7) {
			pattern += pieces[r.IntN(len(pieces))]
		}
		for range 200 {
			subject += string([]rune("aaabbbccé ")[r.IntN(10)])
		}
		p, got, want := mustCompile(t, pattern), -1, -1
		for pos := range subject + "." {
			if found, _ := m.Run(p, subject, pos, 0); found {
				want = pos
				break
			}
		}
		if found, _ := m.Run(p, subject, 0, sre.Search); found {
			got = m.Spans()[0]
		}
		if got != want {
			t.Fatalf("%s in %q: found at %d, want %d", pattern, subject, got, want)
		}
	}
}
