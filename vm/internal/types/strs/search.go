package strs

import (
	"cmp"
	"math"
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// window returns where the part of self that start and end select lies, in bytes.
// from is -1 if start lies past end.
func window(t *core.Thread, self, start, end core.Value) (from, to int, err error) {
	first, err := t.SliceBound(start, 0)
	if err != nil {
		return 0, 0, err
	}
	last, err := t.SliceBound(end, math.MaxInt)
	q := view(self)
	if first < 0 {
		first = max(first+q.length, 0)
	}
	if last < 0 {
		last = max(last+q.length, 0)
	}
	if last = min(last, q.length); first > last {
		return -1, 0, err
	}
	return q.offset(first), q.offset(last), err
}

// searched returns the part of args[0] that the bounds in args[2] and args[3] select, and
// where it starts. That is -1 if the bounds cross.
func searched(t *core.Thread, args []core.Value) (part string, from int, err error) {
	if args[2].IsNone() && args[3].IsNone() {
		if s := args[0].Str(); s != nil {
			return s.String(), 0, nil
		}
		return view(args[0]).s, 0, nil
	}
	from, to, err := window(t, args[0], args[2], args[3])
	if from < 0 || err != nil {
		return "", -1, err
	}
	return view(args[0]).s[from:to], from, nil
}

// needle returns what a search looks for. In bytes, that may be given as a number.
func (k kind) needle(t *core.Thread, v core.Value, label string) (string, error) {
	switch {
	case k == strKind || v.Type().Buffer != nil:
		sub, err := k.operand(t, v, label)
		return sub.s, err
	case v.Type().Index == nil:
		return "", core.TypeError.Errorf("argument should be integer or bytes-like object, not '%s'", v.TypeName())
	}
	c, err := toByte(t, v)
	return string([]byte{c}), err
}

//go:noinline
func (k kind) finder(name string, search func(s, sub string) int, mustFind bool) core.Func {
	label := name + "() argument 1 "
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		sub, subErr := k.needle(t, args[1], label)
		part, from, err := searched(t, args)
		if err != nil || subErr != nil {
			return core.Value{}, cmp.Or(subErr, err)
		}
		switch i := search(part, sub); {
		case i >= 0 && from >= 0:
			return core.Int(indexOf(args[0], from+i)), nil
		case !mustFind:
			return core.Int(-1), nil
		case k == strKind:
			return core.Value{}, core.ValueError.Errorf("substring not found")
		}
		return core.Value{}, core.ValueError.Errorf("subsection not found")
	}
}

// indexOf returns the position of the character of v that starts at an offset.
func indexOf(v core.Value, offset int) int {
	if s := v.Str(); s != nil {
		return s.Index(offset)
	}
	return offset
}

// occurrences counts sub in a part of q. An empty one is found around each character.
func (q *seq) occurrences(part, sub string) int {
	switch len(sub) {
	case 0:
		return q.count(part) + 1
	case 1:
		return strings.Count(part, sub)
	}
	for n := 0; ; n++ {
		i := text.Index(part, sub)
		if i < 0 {
			return n
		}
		part = part[i+len(sub):]
	}
}

func (k kind) count(t *core.Thread, args []core.Value) (core.Value, error) {
	sub, subErr := k.needle(t, args[1], "count() argument 1 ")
	part, from, err := searched(t, args)
	switch {
	case err != nil || subErr != nil:
		return core.Value{}, cmp.Or(subErr, err)
	case from < 0:
		return core.Int(0), nil
	}
	return core.Int(view(args[0]).occurrences(part, sub)), nil
}

//go:noinline
func (k kind) affixTest(name string, has func(s, affix string) bool) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		part, from, err := searched(t, args)
		if err != nil {
			return core.Value{}, err
		}
		if affix := args[1].Str(); affix != nil && k == strKind {
			return core.Bool(from >= 0 && has(part, affix.String())), nil
		}
		candidates, tuple := args[1:2], args[1].Tuple()
		if tuple != nil {
			candidates = tuple.Items
		}
		for _, candidate := range candidates {
			if err := t.Step(); err != nil {
				return core.Value{}, err
			}
			affix, err := k.operand(t, candidate, "")
			switch {
			case err == nil && from >= 0 && has(part, affix.s):
				return core.True, nil
			case err == nil:
				continue
			case tuple == nil && core.Raised(err, core.TypeError):
				err = core.TypeError.Errorf("%s first arg must be %s or a tuple of %[2]s, not %s",
					name, [...]string{"str", "bytes", "bytes"}[k], candidate.TypeName())
			case k == strKind:
				err = core.TypeError.Errorf("tuple for %s must only contain str, not %s", name, candidate.TypeName())
			}
			return core.Value{}, err
		}
		return core.False, nil
	}
}

//go:noinline
func (k kind) remover(name string, trim func(s, affix string) string) core.Func {
	label := name + "() argument "
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		affix, err := k.operand(t, args[1], label)
		if err != nil {
			return core.Value{}, err
		}
		q := view(args[0])
		return q.part(t, trim(q.s, affix.s)), nil
	}
}
