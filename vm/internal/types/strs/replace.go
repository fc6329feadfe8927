package strs

import (
	"encoding/binary"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

func replaceByte(out []byte, s string, old, with byte) {
	replaced := func(word uint64) uint64 {
		others := word ^ lowBits*uint64(old)
		found := ^((others&^highBits + lowBits*0x7F) | others) & highBits >> 7
		return word ^ found*uint64(old^with)
	}
	for ; len(s) >= 8; out, s = out[8:], s[8:] {
		binary.LittleEndian.PutUint64(out, replaced(text.Word(s)))
	}
	storeShort(out, replaced(loadShort(s)))
}

// overwrite is replace for two texts of one size and length, which need not be counted.
func (q *seq) overwrite(t *core.Thread, old, with string) core.Value {
	i := text.Index(q.s, old)
	if i < 0 || old == with {
		return q.whole(t)
	}
	result, out := q.kind.alloc(t, len(q.s), q.length)
	if len(old) == 1 {
		replaceByte(out, q.s, old[0], with[0])
		return result
	}
	copy(out, q.s)
	for at := 0; i >= 0; i = text.Index(q.s[at:], old) {
		at += i + copy(out[at+i:], with)
	}
	return result
}

func (k kind) replace(t *core.Thread, args []core.Value) (core.Value, error) {
	old, err := k.operand(t, args[1], "replace() argument 1 ")
	if err != nil {
		return core.Value{}, err
	}
	with, err := k.operand(t, args[2], "replace() argument 2 ")
	if err != nil {
		return core.Value{}, err
	}
	q := view(args[0])
	if old.s != "" && len(old.s) == len(with.s) && old.length == with.length && args[3].Int() < 0 {
		return q.overwrite(t, old.s, with.s), nil
	}
	n := q.occurrences(q.s, old.s)
	if limit := args[3].Int(); limit >= 0 {
		n = min(n, limit)
	}
	if n == 0 || old.s == with.s {
		return q.whole(t), nil
	}
	if err := t.Reserve(n, len(with.s)); err != nil {
		return core.Value{}, err
	}
	result, out := k.alloc(t, len(q.s)+n*(len(with.s)-len(old.s)), q.length+n*(with.length-old.length))
	rest := q.s
	for done := range n {
		i := text.Index(rest, old.s)
		if old.s == "" && done > 0 {
			i = q.width(rest[0])
		}
		out = put(put(out, rest[:i]), with.s)
		rest = rest[i+len(old.s):]
	}
	copy(out, rest)
	return result, nil
}
