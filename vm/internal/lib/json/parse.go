package json

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// hooks are a decoder's options. An absent value asks for the usual behaviour.
type hooks struct {
	strict                               bool
	onObject, onPairs                    core.Value
	parseFloat, parseInt, parseConstant  core.Value
	parseObject, parseArray, parseString core.Value // only py_make_scanner heeds these
	scan                                 core.Value // what those three call for a value
	scanItems                            bool       // call scan for each item
}

// A parser reads one document. Its positions are byte offsets.
type parser struct {
	*hooks
	t        *core.Thread
	document *core.Str
	s        string
	pos      int
	keys     *keyCache
	pending  *core.List // the items of the open arrays and objects
	scratch  []byte
}

// errNoValue says that no value starts at the parser's position. It becomes
// StopIteration, and then "Expecting value".
var errNoValue = errors.New("no JSON value")

// parse runs read from a position in characters, and returns where it ended.
func (h *hooks) parse(t *core.Thread, document *core.Str, start int, read func(*parser) (core.Value, error)) (core.Value, int, error) {
	shared := core.State[state](t)
	p := shared.idle
	if p == nil {
		p = &parser{keys: &shared.keys, pending: t.NewList(nil)}
	}
	shared.idle, p.hooks, p.t, p.document, p.s = nil, h, t, document, document.String()
	p.seek(start)
	t.Keep(p.pending.Value())
	defer p.retire(shared)
	from := p.pos
	value, err := read(p)
	end := start + p.pos - from
	if !document.IsASCII() {
		end = start + text.Len(p.s[from:p.pos])
	}
	if err != nil && errors.Is(err, errNoValue) {
		err = core.StopIteration.New(core.Int(end))
	}
	return value, end, err
}

// mostKept is the size of the largest buffers that a parser keeps for the next document.
const mostKept = 256

// retire keeps p for the next document, unless this one has made it large.
func (p *parser) retire(shared *state) {
	p.t.Release()
	if items := p.pending.Items; cap(items) <= mostKept && cap(p.scratch) <= mostKept {
		clear(items[:cap(items)])
		*p = parser{keys: p.keys, pending: p.pending, scratch: p.scratch}
		p.pending.Items, shared.idle = items[:0], p
	}
}

func (p *parser) seek(index int) { p.pos = p.document.Offset(min(max(index, 0), p.document.Len())) }

func (p *parser) index(pos int) core.Value {
	if p.document.IsASCII() {
		return core.Int(pos)
	}
	return core.Int(text.Len(p.s[:pos]))
}

func (p *parser) fail(message string, pos int) error {
	return p.t.Raise(errorType, p.t.Text(message), p.document.Value(), p.index(pos))
}

// peek skips white space, and returns the next byte or 0.
func (p *parser) peek() byte {
	for ; p.pos < len(p.s); p.pos++ {
		if c := p.s[p.pos]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (p *parser) accept(word string) bool {
	ok := strings.HasPrefix(p.s[p.pos:], word)
	if ok {
		p.pos += len(word)
	}
	return ok
}

// delegate calls a function that returns a value and where it ended.
func (p *parser) delegate(fn core.Value, args ...core.Value) (core.Value, error) {
	value, end, err := unpackResult(p.t, fn, args...)
	p.seek(end)
	return value, err
}

func (p *parser) item() (core.Value, error) {
	if p.scanItems {
		return p.delegate(p.scan, p.document.Value(), p.index(p.pos))
	}
	return p.value()
}

func (p *parser) value() (core.Value, error) {
	if p.pos >= len(p.s) {
		return core.Value{}, errNoValue
	}
	switch c := p.s[p.pos]; {
	case c == '"':
		if p.pos++; !p.parseString.Absent() {
			return p.delegate(p.parseString, p.document.Value(), p.index(p.pos), core.Bool(p.strict))
		}
		return p.string()
	case c == '{':
		if p.pos++; !p.parseObject.Absent() {
			return p.delegate(p.parseObject, p.t.NewTuple(p.document.Value(), p.index(p.pos)), core.Bool(p.strict), p.scan,
				p.onObject.Or(core.None), p.onPairs.Or(core.None), p.t.NewDict().Value())
		}
		return p.object()
	case c == '[':
		if p.pos++; !p.parseArray.Absent() {
			return p.delegate(p.parseArray, p.t.NewTuple(p.document.Value(), p.index(p.pos)), p.scan)
		}
		return p.array()
	case isDigit(c) || c == '-' && p.pos+1 < len(p.s) && isDigit(p.s[p.pos+1]):
		return p.number()
	case p.accept("true"):
		return core.True, nil
	case p.accept("false"):
		return core.False, nil
	case p.accept("null"):
		return core.None, nil
	}
	for _, constant := range constants {
		if !p.accept(constant) {
			continue
		}
		if p.parseConstant.Absent() {
			return floatNamed(constant), nil
		}
		return p.t.Call(p.parseConstant, p.t.Text(constant))
	}
	return core.Value{}, errNoValue
}

// constants are the numbers that JSON itself lacks. float reads them too.
var constants = [...]string{"NaN", "Infinity", "-Infinity"}

func floatNamed(constant string) core.Value {
	f, _ := num.ParseFloat(constant)
	return core.Float(f)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// digitsFrom returns the end of the digits at pos.
func (p *parser) digitsFrom(pos int) int {
	for pos < len(p.s) && isDigit(p.s[pos]) {
		pos++
	}
	return pos
}

func (p *parser) number() (core.Value, error) {
	const exactDigits = 18
	s, start, pos, sign := p.s, p.pos, p.pos, 1
	if s[pos] == '-' {
		pos, sign = pos+1, -1
	}
	whole := int(s[pos] - '0')
	for pos++; whole != 0 && pos < len(s) && isDigit(s[pos]) && pos-start < exactDigits; pos++ {
		whole = whole*10 + int(s[pos]-'0')
	}
	small := pos
	if whole != 0 {
		pos = p.digitsFrom(pos)
	}
	integer := pos
	if pos+1 < len(s) && s[pos] == '.' && isDigit(s[pos+1]) {
		pos = p.digitsFrom(pos + 1)
	}
	if pos+1 < len(s) && s[pos]|0x20 == 'e' {
		digits := pos + 1
		if s[digits] == '+' || s[digits] == '-' {
			digits++
		}
		if end := p.digitsFrom(digits); end > digits {
			pos = end
		}
	}
	switch p.pos = pos; {
	case pos == small && p.parseInt.Absent():
		return core.Int(sign * whole), nil
	case pos == integer:
		return p.t.Call(p.parseInt.Or(core.IntType.Value()), p.t.Text(s[start:pos]))
	case p.parseFloat.Absent():
		f, _ := strconv.ParseFloat(s[start:pos], 64) // which is infinite if it is out of range
		return core.Float(f), nil
	default:
		return p.t.Call(p.parseFloat, p.t.Text(s[start:pos]))
	}
}

// string parses the rest of a string, after its opening quote.
func (p *parser) string() (core.Value, error) {
	s, open := p.s, p.pos-1
	out := p.scratch[:0]
	for {
		end := p.pos
		if end < len(s) && s[end] != '\\' { // escapes often come in runs
			end += plainPrefix(s[end:], false)
		}
		plain := s[p.pos:end]
		if end < len(s) && s[end] != '"' {
			var err error
			if out, err = p.t.GrowBytes(out, len(plain)+utf8.UTFMax); err != nil {
				return core.Value{}, err
			}
		}
		switch {
		case end == len(s) || s[end] == '\\' && end+1 == len(s):
			return core.Value{}, p.fail("Unterminated string starting at", max(open, 0))
		case s[end] == '"' && p.pos == open+1:
			p.pos = end + 1
			return p.t.TextFromBytes(core.ReadOnlyBytes(plain)), nil
		case s[end] == '"':
			out = append(out, plain...)
			p.pos, p.scratch = end+1, out
			return p.t.TextFromBytes(p.scratch), nil
		case s[end] != '\\' && p.strict:
			return core.Value{}, p.fail("Invalid control character at", end)
		case s[end] != '\\':
			out, p.pos = append(out, s[p.pos:end+1]...), end+1
		case s[end+1] == 'u':
			r, size := unicodeEscape(s[end:])
			if size == 0 {
				return core.Value{}, p.fail(`Invalid \uXXXX escape`, end+1)
			}
			if plain != "" {
				out = append(out, plain...)
			}
			out, p.pos = text.AppendRune(out, r), end+size
		default:
			i := strings.IndexByte(`"\/bfnrt`, s[end+1])
			if i < 0 {
				return core.Value{}, p.fail(`Invalid \escape`, end)
			}
			out, p.pos = append(append(out, plain...), "\"\\/\b\f\n\r\t"[i]), end+2
		}
	}
}

// unicodeEscape reads \uXXXX, or two that form a pair. The size is 0 if it is not valid.
func unicodeEscape(s string) (r rune, size int) {
	const length = len(`\uXXXX`)
	unit := func(s string) rune {
		if len(s) < length || s[:2] != `\u` {
			return -1
		}
		a, b, c, d := num.DigitValue(s[2]), num.DigitValue(s[3]), num.DigitValue(s[4]), num.DigitValue(s[5])
		if a|b|c|d >= 16 {
			return -1
		}
		return rune(a<<12 | b<<8 | c<<4 | d)
	}
	if r = unit(s); r < 0 {
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		if pair := utf16.DecodeRune(r, unit(s[length:])); pair != unicode.ReplacementChar {
			return pair, 2 * length
		}
	}
	return r, length
}

// A keyCache remembers recent keys of objects, which mostly repeat. A hit saves
// both the allocation and the hashing.
type keyCache [512]*core.Str

// key is string for the key of an object.
func (p *parser) key() (core.Value, error) {
	const longest = 64
	s, end := p.s, p.pos+plainPrefix(p.s[p.pos:], false)
	plain := s[p.pos:end]
	if end == len(s) || s[end] != '"' || plain == "" || len(plain) > longest {
		return p.string()
	}
	n := len(plain)
	hash := uint32(n) + uint32(plain[0])<<6 + uint32(plain[n/2])<<12 + uint32(plain[n*3/4])<<18 + uint32(plain[n-1])<<24
	slot := &p.keys[hash*0x9e3779b1>>23]
	if *slot == nil || (*slot).String() != plain {
		*slot = p.t.TextFromBytes(core.ReadOnlyBytes(plain)).Str()
	}
	p.pos = end + 1
	return (*slot).Value(), nil
}

// members parses the rest of an array or an object, and returns what member
// added to the pending items. They are valid until more are added.
func (p *parser) members(closer byte, kind, guard string, member func(*parser) error) ([]core.Value, error) {
	if p.peek() == closer {
		p.pos++
		return nil, nil
	}
	if err := p.t.Enter(guard); err != nil {
		return nil, err
	}
	defer p.t.Leave()
	for base := len(p.pending.Items); ; {
		if err := p.t.Step(); err != nil {
			return nil, err
		}
		if err := member(p); err != nil {
			return nil, err
		}
		next := p.peek()
		at := p.pos
		if next == closer {
			items := p.pending.Items[base:]
			p.pos, p.pending.Items = at+1, p.pending.Items[:base]
			return items, nil
		}
		if next != ',' {
			return nil, p.fail("Expecting ',' delimiter", at)
		}
		if p.pos++; p.peek() == closer {
			return nil, p.fail("Illegal trailing comma before end of "+kind, at)
		}
	}
}

func (p *parser) pushItem() error {
	value, err := p.item()
	if err == nil {
		p.pending.Append(p.t, value)
	}
	return err
}

func (p *parser) pushPair() error {
	if p.pos == len(p.s) || p.s[p.pos] != '"' {
		return p.fail("Expecting property name enclosed in double quotes", p.pos)
	}
	p.pos++
	key, err := p.key()
	if err == nil && p.peek() != ':' {
		err = p.fail("Expecting ':' delimiter", p.pos)
	}
	if err != nil {
		return err
	}
	p.pending.Append(p.t, key)
	p.pos++
	p.peek()
	return p.pushItem()
}

func (p *parser) array() (core.Value, error) {
	items, err := p.members(']', "array", " while decoding a JSON array from a unicode string", (*parser).pushItem)
	if len(items) > mostKept && len(p.pending.Items) == 0 && len(items) > cap(items)/2 { // it has the pending ones to itself
		clear(items[len(items):cap(items)])
		p.pending.Items = nil
	} else {
		items = p.t.CloneValues(items)
	}
	return p.t.NewList(items).Value(), err
}

func (p *parser) object() (core.Value, error) {
	items, err := p.members('}', "object", " while decoding a JSON object from a unicode string", (*parser).pushPair)
	if err != nil {
		return core.Value{}, err
	}
	if !p.onPairs.Absent() {
		pairs := p.t.MakeValues(len(items) / 2)[:0]
		for pair := range slices.Chunk(items, 2) {
			pairs = append(pairs, p.t.NewTuple(pair...))
		}
		return p.t.Call(p.onPairs, p.t.NewList(pairs).Value())
	}
	object := p.t.NewDictOfNames(items)
	if !p.onObject.Absent() {
		return p.t.Call(p.onObject, object.Value())
	}
	return object.Value(), nil
}
