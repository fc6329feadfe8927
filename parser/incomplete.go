package parser

import (
	"bytes"

	"github.com/pyc/pyc/parser/token"
)

// Incomplete reports whether a prompt should read another line before it parses
// src in the Single mode. The lines so far are joined by "\n", with none after
// the last. An open bracket, string or block calls for more, and a blank line
// ends a block.
func Incomplete(src []byte, opts Options) bool {
	opts.Mode = Single
	switch whatIsOpen(src, opts) {
	case openToken:
		return true
	case openBlock, missingBlock:
		return !endsWithBlankLine(src)
	}
	return false
}

// Unfinished is like [Incomplete] for Python's codeop module. It heeds opts.Mode,
// waits for a missing block even after a blank line, and takes only an empty line
// for the end of a block.
func Unfinished(src []byte, opts Options) bool {
	open := whatIsOpen(src, opts)
	return open == openToken || open == missingBlock || open == openBlock && !bytes.HasSuffix(src, []byte("\n"))
}

// An opening is what more input could go on with.
type opening uint8

const (
	nothingOpen  opening = iota
	openToken            // a bracket, a string or a line that ends with a backslash
	openBlock            // a whole compound statement, in the Single mode
	missingBlock         // or anything else that the grammar demands at the end
)

func whatIsOpen(src []byte, opts Options) opening {
	p, err := newParser("", src, opts)
	if err != nil || opts.Mode == Single && p.tokens[0].Kind == token.EndMarker {
		return nothingOpen
	}
	_, ok := p.pass()
	switch last := p.tokens[p.furthest()]; {
	case last.Kind == token.Error && p.scanned.Fault.AtEnd:
		return openToken
	case ok && p.endsWithBlock:
		return openBlock
	case !ok && p.err == nil && last.Kind != token.Error && int(last.Start) == len(p.src):
		return missingBlock
	}
	return nothingOpen
}

func endsWithBlankLine(src []byte) bool {
	return len(bytes.TrimSpace(src[bytes.LastIndexByte(src, '\n')+1:])) == 0
}
