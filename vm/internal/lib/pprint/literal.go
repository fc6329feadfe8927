package pprint

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// pack joins neighbouring pieces while the literal for them fits in room, and
// returns those literals. The last keeps some columns free.
func (p page) pack(pieces []string, literal func(string) string, room, free int) (literals []string) {
	current := ""
	for i, piece := range pieces {
		if p.Fail(p.T.Steps(len(current))); !p.OK() {
			break
		} else if i == len(pieces)-1 {
			room -= free
		}
		if current != "" && text.Len(literal(current+piece)) > room {
			literals, current = append(literals, literal(current)), ""
		}
		current += piece
	}
	return append(literals, literal(current))
}

// words splits a line after each run of space.
func words(line string) (all []string) {
	start, afterSpace := 0, false
	for i, r := range text.Runes(line) {
		isSpace := core.UCD.Is(r, text.Space)
		if afterSpace && !isSpace {
			all, start = append(all, line[start:i]), i
		}
		afterSpace = isSpace
	}
	return append(all, line[start:])
}

// literals writes adjacent literals on lines of their own, in parentheses if asked to.
func (p page) literals(all []string, parenthesized bool) {
	if !p.Reserve(len(all), max(p.indent, 0)+1) {
		return
	}
	joined := strings.Join(all, p.newline())
	if parenthesized {
		joined = "(" + joined + ")"
	}
	p.write(joined)
}

// forLiterals returns the page inside the parentheses that literals need when no container is around them.
func (p page) forLiterals() page {
	if p.level == 1 {
		return p.moved(1, 1)
	}
	return p
}

func (p page) str(v core.Value) {
	if p.writeIfEmpty(v, v) {
		return
	}
	p = p.forLiterals()
	var all []string
	lines, room := p.Texts(p.Method(v, "splitlines", core.True)), p.width-p.indent
	for i, line := range lines {
		free := 0
		if i == len(lines)-1 {
			free = p.allowance
		}
		if whole := core.UCD.Repr(line); text.Len(whole) <= room-free {
			all = append(all, whole)
		} else {
			all = append(all, p.pack(words(line), core.UCD.Repr, room, free)...)
		}
	}
	p.literals(all, p.level == 1 && len(all) > 1)
}

func (p page) bytes(v core.Value) {
	const group = 4
	data := p.Buffer(v)
	if len(data) <= group {
		p.write(p.Repr(v))
		return
	}
	p = p.forLiterals()
	var pieces []string
	for piece := range slices.Chunk(data, group) {
		pieces = append(pieces, string(piece))
	}
	free := p.allowance
	if len(data)%group == 0 { // CPython keeps no room after a last group that is full
		free = 0
	}
	p.literals(p.pack(pieces, text.BytesRepr, p.width-p.indent, free), p.level == 1)
}

func (p page) byteArray(v core.Value) {
	p.level++
	p.asCall("bytearray", "_pprint_bytes", p.Run("bytes", v))
}
