package re

import (
	"math"
	"strings"

	"github.com/pyc/pyc/internal/sre"
	"github.com/pyc/pyc/vm/internal/core"
)

const maxTemplates = 16

// template parses a replacement, or finds it in the pattern's small cache.
func (p *pattern) template(t *core.Thread, replacement *subject) (sre.Template, error) {
	if replacement.object == p.latestSource {
		return p.latest, nil
	}
	key := patternKey{source: replacement.text, bytes: replacement.str == nil}
	if parsed, ok := p.templates[key]; ok {
		if replacement.str != nil || replacement.object.Bytes() != nil {
			p.latest, p.latestSource = parsed, replacement.object
		}
		return parsed, nil
	}
	parsed, err := p.ParseTemplate(key.source, key.bytes)
	if err != nil {
		return parsed, raise(t, err, replacement.object)
	}
	if p.templates == nil || len(p.templates) == maxTemplates {
		p.templates = map[patternKey]sre.Template{}
	}
	key.source = strings.Clone(key.source) // it may be a view of a bytearray
	p.templates[key] = parsed
	return parsed, nil
}

// ofReplacement reads a template argument.
func (s *subject) ofReplacement(t *core.Thread, v core.Value) error {
	err := s.of(t, v, 0, math.MaxInt)
	if core.Raised(err, core.TypeError) {
		err = core.TypeError.Errorf("decoding to str: need a bytes-like object, %s found", v.TypeName())
	}
	return err
}

// A replacer builds the result of a substitution.
type replacer struct {
	subject
	out    []byte
	pieces int // as CPython would count them, for its message
}

// add appends a piece that Python code supplied.
func (r *replacer) add(t *core.Thread, piece core.Value) error {
	if r.str != nil {
		if piece.Str() == nil {
			return core.TypeError.Errorf("sequence item %d: expected str instance, %s found", r.pieces, piece.TypeName())
		}
		r.out = append(r.out, piece.Str().String()...)
		return nil
	}
	data, err := t.Buffer(piece)
	if core.Raised(err, core.TypeError) {
		return core.TypeError.Errorf("sequence item %d: expected a bytes-like object, %s found", r.pieces, piece.TypeName())
	}
	r.out = append(r.out, data...)
	return err
}

// expand appends a template, filled in from spans.
func (r *replacer) expand(t *core.Thread, template sre.Template, source *subject, spans []int) error {
	if (source.str == nil) != (r.str == nil) {
		return r.add(t, source.object) // which fails
	}
	if err := t.ReserveGrowth(len(r.out), template.Len(spans)); err != nil {
		return err
	}
	r.out = template.Append(r.out, r.text, spans)
	return nil
}

func substitute(t *core.Thread, args []core.Value) (result core.Value, count int, err error) {
	p, replacement := core.As[pattern](args[0]), args[1]
	var source subject
	var template sre.Template
	if !replacement.IsCallable() {
		if err = source.ofReplacement(t, replacement); err == nil {
			template, err = p.template(t, &source)
		}
		if err != nil {
			return core.Value{}, 0, err
		}
	}
	var r replacer
	if err = p.aim(t, &r.subject, args[2], 0, math.MaxInt); err != nil {
		return core.Value{}, 0, err
	}
	from := 0
	count, err = p.each(t, &r.subject, args[3].Int(), func(run *runner, spans []int) error {
		if r.out == nil {
			var err error
			r.out, p.state.scratch = p.state.scratch[:0], nil // a callback may substitute too
			if r.out, err = t.GrowBytes(r.out, len(r.text)+16); err != nil {
				return err
			}
		}
		if from < spans[0] {
			r.out = append(r.out, r.text[from:spans[0]]...)
			r.pieces++
		}
		defer func() { r.pieces++ }()
		if from = spans[1]; template.Texts != nil {
			return r.expand(t, template, &source, spans)
		}
		piece, err := t.Call(replacement, run.newMatch(p, &r.subject).Value())
		if err != nil || piece.IsNone() {
			return err
		}
		size := len(r.out)
		if err := r.add(t, piece); err != nil {
			return err
		}
		return t.ReserveGrowth(size, len(r.out)-size)
	})
	if count == 0 || err != nil {
		return r.slice(t, 0, len(r.text), core.None), 0, err
	}
	const mostKept = 16 << 10
	if r.out = append(r.out, r.text[from:]...); cap(r.out) <= mostKept {
		p.state.scratch = r.out
	}
	return r.like(t, r.out), count, nil
}

func patternSub(t *core.Thread, args []core.Value) (core.Value, error) {
	result, _, err := substitute(t, args)
	return result, err
}

func patternSubN(t *core.Thread, args []core.Value) (core.Value, error) {
	result, count, err := substitute(t, args)
	return t.NewTuple(result.Or(core.None), core.Int(count)), err
}

func matchExpand(t *core.Thread, args []core.Value) (core.Value, error) {
	m := core.As[match](args[0])
	var source subject
	if err := source.ofReplacement(t, args[1]); err != nil {
		return core.Value{}, err
	}
	template, err := m.pattern.template(t, &source)
	if err != nil {
		return core.Value{}, err
	}
	r := replacer{subject: m.subject}
	err = r.expand(t, template, &source, m.spans)
	return r.like(t, r.out), err
}
