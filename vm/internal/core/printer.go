package core

import (
	"strconv"

	"github.com/pyc/pyc/internal/num"
)

// A Printer builds the repr of a container. It keeps the first error, and runs
// no Python code after that.
type Printer struct {
	t       *Thread
	text    []byte
	err     error
	started bool      // the list in hand has an item
	room    [128]byte // for a short text
}

// Print returns the text that body writes for the container v, or cycle if v
// is already being printed.
func (t *Thread) Print(v Value, cycle string, body func(p *Printer)) (Value, error) {
	if !t.EnterRepr(v) {
		return t.Text(cycle), nil
	}
	p := &Printer{t: t}
	p.text = p.room[:0]
	body(p)
	t.LeaveRepr()
	if p.err != nil {
		return Value{}, p.err
	}
	return t.TextFromBytes(p.text), nil
}

// OK reports whether nothing has failed.
func (p *Printer) OK() bool { return p.err == nil }

// Check keeps err if it is the first error, and returns OK.
func (p *Printer) Check(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return p.err == nil
}

// fits makes room for size more bytes, and returns OK.
func (p *Printer) fits(size int) bool {
	if size += len(p.text); size > cap(p.text) && p.OK() && p.Check(p.t.Reserve(size, 2)) {
		p.text = append(make([]byte, 0, 2*size), p.text...)
	}
	return p.OK()
}

// Text writes s.
func (p *Printer) Text(s string) *Printer {
	if p.fits(len(s)) {
		p.text = append(p.text, s...)
	}
	return p
}

// Repr writes repr(v).
func (p *Printer) Repr(v Value) *Printer {
	const numberSize, shortStr, escapeSize = 32, 64, 4
	switch {
	case !p.fits(numberSize):
	case v.IsSmallInt():
		p.text = strconv.AppendInt(p.text, v.Int64(), 10)
	case v.IsFloat():
		p.text = num.AppendFloatRepr(p.text, v.Float())
	case v.IsStr() && len(v.Str().s) <= shortStr && p.fits(escapeSize*len(v.Str().s)+2):
		p.text = UCD.AppendRepr(p.text, v.Str().s)
	case p.OK():
		if repr, err := p.t.Repr(v); p.Check(err) {
			p.Text(repr.s)
		}
	}
	return p
}

// Item starts an item of a comma-separated list.
func (p *Printer) Item() *Printer {
	if p.started && p.fits(2) {
		p.text = append(p.text, ',', ' ')
	}
	p.started = true
	return p
}

// Items writes the repr of each value as an item.
func (p *Printer) Items(values []Value) *Printer {
	for _, v := range values {
		p.Item().Repr(v)
	}
	return p
}

// Keywords writes each entry of a dict, which may be nil, as the item name=value.
func (p *Printer) Keywords(keywords *Dict) *Printer {
	if keywords == nil {
		return p
	}
	for key, value := range keywords.All() {
		if name, err := p.t.Str(key); p.Check(err) {
			p.Item().Text(name.s).Text("=").Repr(value)
		}
	}
	return p
}
