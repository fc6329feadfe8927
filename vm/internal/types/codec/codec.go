// Package codec converts between str and bytes. It has the built-in codecs, the
// error handlers, the registries of both, and the Unicode exceptions' behaviour.
package codec

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// A Codec is an encoding that is written in Go.
type Codec struct {
	Name      string // as the registry knows it
	name      string // in exceptions
	keepASCII bool   // ASCII stands for itself, in both directions
	encode    func(*encoder) error
	decode    func(*decoder) error
	// encodeFlawless, if set, writes straight into the result. It gives an absent value
	// for a text that needs an error handler.
	encodeFlawless func(t *core.Thread, s *core.Str) (core.Value, error)
	// decodeFlawless stands in for decode if every byte is a character.
	decodeFlawless func(t *core.Thread, in string) core.Value
}

// After returns the name of the codec for the rest of a stream whose start was in
// the given order, or "" if that is c itself. They differ in the byte-order mark.
func (c *Codec) After(order ByteOrder) string {
	switch {
	case c.Name == "utf-8-sig":
		return "utf-8"
	case c.Name != "utf-16" && c.Name != "utf-32":
		return ""
	case order == BigEndian:
		return c.Name + "-be"
	}
	return c.Name + "-le"
}

// Encode returns the bytes of s. errors names the handler of what cannot be encoded.
func (c *Codec) Encode(t *core.Thread, s *core.Str, errors string) (core.Value, error) {
	if c.keepASCII && s.IsASCII() || c == UTF8 && !hasSurrogate(s) {
		return t.NewBytes(s.String()), nil
	}
	if c.encodeFlawless != nil {
		if encoded, err := c.encodeFlawless(t, s); !encoded.Absent() || err != nil {
			return encoded, err
		}
	}
	e := &encoder{keepASCII: c.keepASCII, in: s}
	e.begin(t, c.name, errors)
	if err := c.encode(e); err != nil {
		return core.Value{}, err
	}
	if len(e.out) <= len(e.room) {
		return t.CopyBytes(e.out), nil
	}
	return t.TakeBytes(e.out), nil
}

func hasSurrogate(s *core.Str) bool {
	return !s.IsASCII() && strings.IndexByte(s.String(), 0xED) >= 0 && !utf8.ValidString(s.String())
}

// Decoded is the result of decoding.
type Decoded struct {
	Text     core.Value
	Consumed int       // bytes; unless the input was final, an unfinished character is left
	Order    ByteOrder // that UTF-16 or UTF-32 was told, or found in a byte-order mark
}

// Decode reads a bytes-like object. errors names the handler of what cannot be decoded.
func (c *Codec) Decode(t *core.Thread, source core.Value, errors string, final bool) (Decoded, error) {
	data, err := t.Buffer(source)
	if err != nil {
		return Decoded{}, err
	}
	in := core.ViewString(data)
	if source.Bytes() == nil {
		in = strings.Clone(in) // it might change later
	}
	switch {
	case c.keepASCII && text.IsASCII(in):
		return Decoded{Text: t.TextOfLength(in, len(in)), Consumed: len(in)}, nil
	case c == UTF8 && utf8.ValidString(in):
		return Decoded{Text: t.TextOfLength(in, text.Len(in)), Consumed: len(in)}, nil
	case c.decodeFlawless != nil:
		return Decoded{Text: c.decodeFlawless(t, in), Consumed: len(in)}, nil
	}
	d := &decoder{keepASCII: c.keepASCII, in: in, final: final}
	d.begin(t, c.name, errors)
	d.out = slices.Grow(d.out, len(in))
	if err := c.decode(d); err != nil {
		return Decoded{}, err
	}
	return Decoded{t.Text(core.ViewString(d.out)), d.at, d.order}, nil
}

// A job is what encoding and decoding one input have in common.
type job struct {
	t       *core.Thread
	name    string
	errors  string
	out     []byte
	problem *core.Exception // made for the first error, and reused
	room    [48]byte        // for out, while it is short
}

func (j *job) begin(t *core.Thread, name, errors string) {
	j.t, j.name, j.errors, j.out = t, name, errors, j.room[:0]
}

// consult shows the error handler a problem. It returns the handler's replacement,
// and the position at which to go on, which is not checked yet.
func (j *job) consult(start, end int, reason, shape string) (core.Value, int, error) {
	t := j.t
	j.problem.SetField("start", core.Int(start)).SetField("end", core.Int(end)).SetField("reason", t.Text(reason))
	if j.errors == "strict" {
		return core.Value{}, 0, j.problem
	}
	handler, err := LookupError(t, j.errors)
	if err != nil {
		return core.Value{}, 0, err
	}
	result, err := t.Call(handler, j.problem.Value())
	if err != nil {
		return core.Value{}, 0, err
	}
	pair := result.Tuple()
	if pair == nil || len(pair.Items) != 2 ||
		pair.Items[0].Str() == nil && (pair.Items[0].Bytes() == nil || j.problem.Type() == core.UnicodeDecodeError) {
		return core.Value{}, 0, core.TypeError.Errorf("%s tuple", shape)
	}
	position, err := t.ToInt(pair.Items[1])
	if err == nil {
		err = t.Step() // a handler can go back for ever
	}
	return pair.Items[0], position, err
}

func (j *job) start(typ *core.Type, object core.Value, start, end int, reason string) {
	name := j.t.Text(j.name)
	j.problem = typ.New(name, object, core.Int(start), core.Int(end), j.t.Text(reason))
	j.problem.SetField("encoding", name).SetField("object", object)
}

func checkPosition(position, length int) (int, error) {
	if position < 0 {
		position += length
	}
	if position < 0 || position > length {
		return 0, core.IndexError.Errorf("position %d from error handler out of bounds", position)
	}
	return position, nil
}

type encoder struct {
	job
	in        *core.Str
	keepASCII bool
}

// An alphabet says how an encoding writes single characters.
type alphabet struct {
	put    func(out []byte, r rune) ([]byte, bool) // it adds nothing if it cannot
	reason string                                  // why it cannot
	// unit is the size of a code unit. Where that is 1, a run of characters that
	// cannot be encoded is one error, except in the multibyte encodings.
	unit        int
	isMultibyte bool
	known       *memo // if set, some of what put gives
}

func (a alphabet) encode(e *encoder) (err error) {
	rest := e.in.String()
	e.out = slices.Grow(e.out, len(rest))
	for i := 0; rest != ""; {
		if e.keepASCII && rest[0] < utf8.RuneSelf {
			n := text.ASCIIPrefix(rest)
			e.out, i, rest = append(e.out, rest[:n]...), i+n, rest[n:]
			continue
		}
		if a.known != nil {
			var count int
			if e.out, count, rest = a.known.encodeRun(e.out, rest); count > 0 {
				i += count
				continue
			}
		}
		if err := e.t.Step(); err != nil { // a library's encoder is slow, and makes garbage
			return err
		}
		r, size := text.DecodeRune(rest)
		var ok bool
		if e.out, ok = a.put(e.out, r); ok {
			i, rest = i+1, rest[size:]
			continue
		}
		if e.out, ok = a.substitute(e, r); ok {
			i, rest = i+1, rest[size:]
			continue
		}
		end := i + 1
		for _, r := range text.Runes(rest[size:]) {
			if _, ok := a.put(e.out, r); ok || a.unit > 1 || a.isMultibyte {
				break
			}
			end++
		}
		if i, err = a.recover(e, i, end); err != nil {
			return err
		}
		rest = e.in.String()[e.in.Offset(i):]
	}
	return nil
}

// substitute appends what the commonest handlers make of r, without calling them, as CPython does.
func (a alphabet) substitute(e *encoder, r rune) (_ []byte, ok bool) {
	switch {
	case a.unit > 1 || a.reason == unmapped:
	case e.errors == "ignore":
		return e.out, true
	case e.errors == "replace":
		return append(e.out, '?'), true
	case e.errors == "backslashreplace":
		return text.AppendHexEscape(e.out, r), true
	case e.errors == "xmlcharrefreplace":
		return appendReference(e.out, r), true
	case e.errors == "surrogateescape" && r&^0x7F == escapeBase+0x80:
		return append(e.out, byte(r)), true
	}
	return e.out, false
}

// recover writes the handler's replacement for some characters, and returns where to go on.
func (a alphabet) recover(e *encoder, start, end int) (int, error) {
	if e.problem == nil {
		e.start(core.UnicodeEncodeError, e.in.Value(), start, end, a.reason)
	}
	replacement, next, err := e.consult(start, end, a.reason, "encoding error handler must return (str/bytes, int)")
	if err != nil {
		return 0, err
	}
	before := len(e.out)
	if b := replacement.Bytes(); b != nil {
		if e.out = append(e.out, b.S...); len(b.S)%a.unit != 0 {
			return 0, e.problem
		}
	} else {
		for _, r := range text.Runes(replacement.Str().String()) {
			var ok bool
			if e.out, ok = a.put(e.out, r); !ok || r >= utf8.RuneSelf && strings.HasPrefix(e.name, "utf") {
				return 0, e.problem
			}
		}
	}
	if err := e.t.ReserveGrowth(before, len(e.out)-before); err != nil {
		return 0, err
	}
	return checkPosition(next, e.in.Len())
}

type decoder struct {
	job
	in    string
	at    int
	final bool
	order ByteOrder

	keepASCII bool
}

// substitute does the work of the commonest handlers on the next size bytes, without
// calling them, as CPython does. It reports false for any other.
func (d *decoder) substitute(size int) bool {
	switch {
	case !d.keepASCII:
		return false
	case d.errors == "ignore":
		d.at += size
	case d.errors == "replace":
		d.emit(utf8.RuneError, size)
	case d.errors == "surrogateescape":
		for range size {
			d.emit(escapeBase+rune(d.in[d.at]), 1)
		}
	default:
		return false
	}
	return true
}

// substituteWide is substitute for each byte of all the rest that is not ASCII.
func (d *decoder) substituteWide() bool {
	ignores, escapes := d.errors == "ignore", d.errors == "surrogateescape"
	if !ignores && !escapes && d.errors != "replace" {
		return false
	}
	out := d.out
	if !ignores {
		out = slices.Grow(out, 2*len(d.rest()))
	}
	for _, c := range []byte(d.rest()) {
		switch {
		case c < utf8.RuneSelf:
			out = append(out, c)
		case escapes:
			out = append(out, 0xED, 0xB0|c>>6, c&0xBF)
		case !ignores:
			out = append(out, 0xEF, 0xBF, 0xBD)
		}
	}
	d.out, d.at = out, len(d.in)
	return true
}

// emitASCII adds the ASCII that comes next, up to a limit of bytes.
func (d *decoder) emitASCII(limit int) {
	n := text.ASCIIPrefix(d.rest()[:limit])
	d.out, d.at = append(d.out, d.rest()[:n]...), d.at+n
}

func (d *decoder) rest() string { return d.in[d.at:] }

// emit adds a character that took size bytes.
func (d *decoder) emit(r rune, size int) {
	d.out = text.AppendRune(d.out, r)
	d.at += size
}

// recover writes the handler's replacement for the next size bytes, and moves to where it says.
func (d *decoder) recover(size int, reason string) error {
	if d.problem == nil {
		d.start(core.UnicodeDecodeError, d.t.NewBytes(d.in), d.at, d.at+size, reason)
	}
	replacement, next, err := d.consult(d.at, d.at+size, reason, "decoding error handler must return (str, int)")
	if err != nil {
		return err
	}
	p, err := problemOf(d.problem.Value()) // the handler may have put in other bytes
	if err != nil {
		return err
	}
	if err := d.t.ReserveGrowth(len(d.out), len(replacement.Str().String())); err != nil {
		return err
	}
	d.in, d.out = p.data, append(d.out, replacement.Str().String()...)
	d.at, err = checkPosition(next, len(d.in))
	return err
}

// A step decodes the start of rest, which is not empty. If it cannot, it returns
// a flaw with a reason.
type step func(d *decoder, rest string) flaw

type flaw struct {
	size      int
	reason    string
	truncated bool // more input might mend it
	err       error
}

func (s step) decode(d *decoder) error {
	for d.at < len(d.in) {
		switch f := s(d, d.rest()); {
		case f.err != nil:
			return f.err
		case f.reason == "":
		case f.truncated && !d.final:
			return nil
		case d.substitute(f.size):
		default:
			if err := d.recover(f.size, f.reason); err != nil {
				return err
			}
		}
	}
	return nil
}
