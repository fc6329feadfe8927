package strptime

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pyc/pyc/vm/internal/core"
)

// A pattern is a compiled format, with a group for each directive.
type pattern struct {
	*regexp.Regexp
	directives []byte
}

func (p *pattern) has(directives string) bool { return bytes.ContainsAny(p.directives, directives) }

const (
	months   = "january|february|march|april|may|june|july|august|september|october|november|december"
	weekdays = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
)

// expression returns what a directive matches, the longest choice first, or "" if there is no such directive.
func expression(directive byte) string {
	switch directive {
	case 'Y', 'G':
		return `\d{4}`
	case 'y':
		return `\d\d`
	case 'm':
		return `1[0-2]|0?[1-9]`
	case 'b':
		return "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
	case 'B':
		return months
	case 'd':
		return `3[01]|[12]\d|[0 ]?[1-9]`
	case 'j':
		return `36[0-6]|3[0-5]\d|[12]\d\d|0?[1-9]\d|0{0,2}[1-9]`
	case 'a':
		return "mon|tue|wed|thu|fri|sat|sun"
	case 'A':
		return weekdays
	case 'w':
		return `[0-6]`
	case 'u':
		return `[1-7]`
	case 'U', 'W':
		return `5[0-3]|[0-4]?\d`
	case 'V':
		return `5[0-3]|0[1-9]|[1-4]?\d`
	case 'H':
		return `2[0-3]|[01 ]?\d`
	case 'I':
		return `1[0-2]|[0 ]?[1-9]`
	case 'p':
		return "am|pm"
	case 'M':
		return `[0-5]?\d`
	case 'S':
		return `6[01]|[0-5]?\d`
	case 'f':
		return `\d{1,6}`
	case 'z':
		return `[+-]\d\d:?[0-5]\d(?::?[0-5]\d(?:\.\d{1,6})?)?|(?-i:Z)`
	}
	return ""
}

// shorthand returns the format that a directive stands for, or "".
func shorthand(directive byte) string {
	switch directive {
	case 'c':
		return "%a %b %d %H:%M:%S %Y"
	case 'x':
		return "%m/%d/%y"
	case 'X', 'T':
		return "%H:%M:%S"
	case 'R':
		return "%H:%M"
	case 'r':
		return "%I:%M:%S %p"
	case 'e':
		return "%d"
	case 'h':
		return "%b"
	case 'k':
		return "%H"
	case 'l':
		return "%I"
	case 'P':
		return "%p"
	}
	return ""
}

// localNames returns what the local zone is called. summer is "" if it has no daylight saving.
func localNames(t *core.Thread) (standard, summer string, err error) {
	s := t.Script()
	names := s.Unpack(s.Import("time", "tzname"), 2)
	if standard = s.Text(names[0]); s.Truth(s.Import("time", "daylight")) {
		summer = s.Text(names[1])
	}
	return standard, summer, s.Err
}

func zoneExpression(t *core.Thread) (string, error) {
	standard, summer, err := localNames(t)
	names := slices.DeleteFunc([]string{"utc", "gmt", regexp.QuoteMeta(standard), regexp.QuoteMeta(summer)},
		func(name string) bool { return name == "" })
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) })
	return strings.Join(names, "|"), err
}

// A cache holds an interpreter's recent patterns, by format.
type cache struct{ patterns map[string]*pattern }

const cacheSize = 64

func compile(t *core.Thread, format *core.Str) (*pattern, error) {
	c := core.State[cache](t)
	if p := c.patterns[format.String()]; p != nil {
		return p, nil
	}
	p := new(pattern)
	source, err := p.translate(t, format.String())
	if err != nil {
		return nil, err
	}
	if p.Regexp, err = regexp.Compile("(?i)^" + source); err != nil {
		return nil, core.ValueError.Errorf("format is too long")
	}
	if c.patterns == nil || len(c.patterns) >= cacheSize {
		c.patterns = make(map[string]*pattern)
	}
	if !p.has("Z") { // tzset can change the names
		c.patterns[format.String()] = p
	}
	return p, nil
}

const yearlessWarning = `Parsing dates involving a day of month without a year specified is ambiguious
and fails to parse leap day. The default behavior will change in Python 3.15
to either always raise an exception or to use a different default year (TBD).
To avoid trouble, add a specific year to the input & format.
See https://github.com/python/cpython/issues/70647.`

// translate returns the regular expression for a format, and notes its directives.
func (p *pattern) translate(t *core.Thread, format string) (string, error) {
	var source strings.Builder
	for rest := format; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
		switch {
		case unicode.IsSpace(r):
			source.WriteString(`[\s\v\pZ]+`)
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
			continue
		case r != '%':
			source.WriteString(regexp.QuoteMeta(string(r)))
			continue
		}
		const paddings = "-_#0123456789" // they tell strftime how to write a number, and mean nothing here
		if rest = strings.TrimLeft(rest, paddings); rest == "" {
			return "", core.ValueError.Errorf("stray %% in format '%s'", format)
		}
		directive, choices := rest[0], expression(rest[0])
		switch rest = rest[1:]; {
		case directive == '%':
			source.WriteByte('%')
			continue
		case shorthand(directive) != "":
			rest = shorthand(directive) + rest
			continue
		case directive == 'Z':
			var err error
			if choices, err = zoneExpression(t); err != nil {
				return "", err
			}
		case choices == "":
			bad, _ := utf8.DecodeRuneInString(string([]byte{directive}) + rest)
			return "", core.ValueError.Errorf("'%c' is a bad directive in format '%s'", bad, format)
		}
		p.directives = append(p.directives, directive)
		source.WriteString("(" + choices + ")")
	}
	return source.String(), nil
}
