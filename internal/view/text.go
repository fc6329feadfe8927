package view

import (
	"strings"
	"unicode/utf8"
)

// widestColumn is how many characters a column may take before it is cut or
// left ragged.
const widestColumn = 48

// Shorten cuts s to at most width characters.
func Shorten(s string, width int) string {
	if len(s) <= width || utf8.RuneCountInString(s) <= width {
		return s
	}
	end := 0
	for range width - 1 {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	return s[:end] + "…"
}

// padded returns s with spaces after it, up to width characters.
func padded(s string, width int) string {
	return s + strings.Repeat(" ", max(0, width-utf8.RuneCountInString(s)))
}

// A Palette colours text for a terminal, if it is true.
type Palette bool

const (
	bold  = "1"
	red   = "31"
	green = "32"
)

func (p Palette) paint(colour, text string) string {
	if !p || colour == "" {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}
