package strs

import (
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// isVisible reports whether c is ASCII, and neither a space nor a control character.
func isVisible(c byte) bool { return c-'!' <= '~'-'!' }

// stays reports whether a byte is part of none of some characters.
func stays(c byte, chars string) bool { return strings.IndexByte(chars, c) < 0 }

// trimChars returns the bounds of what is left of q without some characters at its ends.
func (q *seq) trimChars(chars string, from sides) (start, end int) {
	if s := q.s; s == "" || (from&left == 0 || stays(s[0], chars)) && (from&right == 0 || stays(s[len(s)-1], chars)) {
		return 0, len(s)
	}
	const fewChars = 256 // beyond which a search for each character would be quadratic
	var single [256 / 64]uint64
	var many map[string]bool
	if len(chars) > fewChars && !q.isNarrow() {
		many = map[string]bool{}
	}
	for rest := chars; rest != ""; {
		size := q.width(rest[0])
		if size == 1 {
			single[rest[0]/64] |= 1 << (rest[0] % 64)
		} else if many != nil {
			many[rest[:size]] = true
		}
		rest = rest[size:]
	}
	isSingle := func(c byte) bool { return single[c/64]>>(c%64)&1 != 0 }
	isWide := func(char string) bool {
		return len(char) > 1 && (many == nil && strings.Contains(chars, char) || many[char])
	}
	s := q.s
	for from&left != 0 && start < len(s) && (isSingle(s[start]) || !q.isNarrow() && isWide(s[start:start+q.width(s[start])])) {
		start += q.width(s[start])
	}
	for from&right != 0 && start < len(s) && (isSingle(s[len(s)-1]) || !q.isNarrow() && isWide(s[q.lastStart(s):])) {
		s = s[:q.lastStart(s)]
	}
	return start, len(s)
}

//go:noinline
func (k kind) stripper(name string, from sides) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		q := view(args[0])
		start, end := 0, len(q.s)
		switch {
		case args[1].IsNone():
			if from&left != 0 && (end == 0 || !isVisible(q.s[0])) {
				start = q.span(q.s, text.Space, true)
			}
			if from&right != 0 && start < end && !isVisible(q.s[end-1]) {
				end = q.spanBack(q.s, text.Space, true)
			}
		case k == strKind && args[1].Str() == nil:
			return core.Value{}, core.TypeError.Errorf("%s arg must be None or str", name)
		default:
			chars, err := k.operand(t, args[1], "")
			if err != nil {
				return core.Value{}, err
			}
			start, end = q.trimChars(chars.s, from)
		}
		return q.between(t, start, end), nil
	}
}
