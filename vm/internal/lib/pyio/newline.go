package pyio

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// A newlineMode is the newline argument of a text stream.
type newlineMode struct {
	ending    string // of a line; "" for any of the three
	translate bool   // each ending reads as "\n"
}

func parseNewline(s *core.Script, v core.Value) newlineMode {
	if v.IsNone() {
		return newlineMode{translate: true}
	}
	if v.Str() == nil {
		s.Raise(core.TypeError, "newline must be str or None, not %s", v.TypeName())
		return newlineMode{}
	}
	switch ending := v.Str().String(); ending {
	case "", "\n", "\r", "\r\n":
		return newlineMode{ending: ending}
	}
	s.Raise(core.ValueError, "illegal newline value: %s", v)
	return newlineMode{}
}

// lineEnd returns the length of text's first line with its ending, or -1 if it has none.
func (m newlineMode) lineEnd(text string, mayHoldCR bool) int {
	ending := m.ending
	if ending == "" && mayHoldCR {
		i := strings.IndexAny(text, "\r\n")
		if i >= 0 && strings.HasPrefix(text[i:], "\r\n") {
			i++
		}
		return after(i, 1)
	} else if ending == "" || ending == "\n" {
		return after(strings.IndexByte(text, '\n'), 1)
	}
	return after(strings.Index(text, ending), len(ending))
}

func after(index, length int) int {
	if index < 0 {
		return -1
	}
	return index + length
}

// outgoing gives text the line ending that is to be written.
func (m newlineMode) outgoing(text string) string {
	if m.ending == "" || m.ending == "\n" {
		return text
	}
	return strings.ReplaceAll(text, "\n", m.ending)
}

func toLineFeeds(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// seenEndings records the kinds of line ending that a stream has met.
type seenEndings struct{ cr, lf, crlf bool }

func (seen *seenEndings) scan(text string) {
	if strings.IndexByte(text, '\r') < 0 {
		seen.lf = seen.lf || strings.IndexByte(text, '\n') >= 0
		return
	}
	pairs := strings.Count(text, "\r\n")
	seen.crlf = seen.crlf || pairs > 0
	seen.cr = seen.cr || strings.Count(text, "\r") > pairs
	seen.lf = seen.lf || strings.Count(text, "\n") > pairs
}

// value returns the attribute "newlines".
func (seen *seenEndings) value(t *core.Thread) core.Value {
	var endings []core.Value
	for i, met := range []bool{seen.cr, seen.lf, seen.crlf} {
		if met {
			endings = append(endings, t.Text([]string{"\r", "\n", "\r\n"}[i]))
		}
	}
	switch len(endings) {
	case 0:
		return core.None
	case 1:
		return endings[0]
	}
	return t.TakeTuple(endings)
}

// A newlineScanner holds back a final "\r" until it knows what follows.
type newlineScanner struct {
	seen    seenEndings
	holding bool
}

func (n *newlineScanner) scan(text string, final bool) string {
	if n.holding && (text != "" || final) {
		text, n.holding = "\r"+text, false
	}
	if !final && !n.holding {
		text, n.holding = strings.CutSuffix(text, "\r")
	}
	n.seen.scan(text)
	return text
}

// A newlineDecoder is an IncrementalNewlineDecoder.
type newlineDecoder struct {
	core.Object
	newlineScanner
	decoder   core.Value
	translate bool
}

var newlineDecoderType = core.Declare[newlineDecoder]("_io.IncrementalNewlineDecoder", core.ObjectType, core.BaseType)

func (d *newlineDecoder) decode(s *core.Script, args []core.Value) core.Value {
	input := args[0]
	if d.decoder.Given() {
		input = s.Method(d.decoder, "decode", input, args[1])
	}
	given := decodedText(s, input)
	text := d.scan(given, args[1].Bool())
	if d.translate && (d.seen.cr || d.seen.crlf) {
		text = toLineFeeds(text)
	}
	if text == given && input.IsStr() {
		return input
	}
	return s.T.Text(text)
}

func decodedText(s *core.Script, v core.Value) string {
	if v.Str() == nil {
		s.Raise(core.TypeError, "decoder should return a string result, not '%s'", v.TypeName())
		return ""
	}
	return v.Str().String()
}

func (d *newlineDecoder) getState(s *core.Script, _ []core.Value) core.Value {
	state := []core.Value{s.T.NewBytes(""), core.Int(0)}
	if d.decoder.Given() {
		state = s.Unpack(s.Method(d.decoder, "getstate"), 2)
	}
	return s.T.NewTuple(state[0], core.Int(s.Int(state[1])<<1|core.Bool(d.holding).Int()))
}

func (d *newlineDecoder) setState(s *core.Script, args []core.Value) core.Value {
	if args[0].Tuple() == nil {
		return s.Raise(core.TypeError, "state argument must be a tuple")
	}
	state := s.Unpack(args[0], 2)
	flags := s.Int(state[1])
	if d.holding = flags&1 != 0; d.decoder.Given() {
		s.Method(d.decoder, "setstate", s.T.NewTuple(state[0], core.Int(flags>>1)))
	}
	return core.None
}

func defineNewlineDecoder() {
	newlineDecoderType.Define(&core.Spec{
		Doc: `A decoder that never splits "\r\n", and can turn each line ending into "\n".`,
		Methods: []core.Def{
			newAny,
			method("__init__(self, decoder, translate: bool, errors='strict')", func(d *newlineDecoder, _ *core.Script, args []core.Value) core.Value {
				d.decoder, d.translate, d.newlineScanner = args[0], args[1].Bool(), newlineScanner{}
				return core.None
			}),
			method("decode(self, input, final: bool = False)", (*newlineDecoder).decode),
			method("getstate(self)", (*newlineDecoder).getState),
			method("setstate(self, state, /)", (*newlineDecoder).setState),
			method("reset(self)", func(d *newlineDecoder, s *core.Script, _ []core.Value) core.Value {
				if d.newlineScanner = (newlineScanner{}); d.decoder.Given() {
					s.Method(d.decoder, "reset")
				}
				return core.None
			}),
		},
		Getters: []core.Getter{core.Field("newlines", func(t *core.Thread, d *newlineDecoder) core.Value { return d.seen.value(t) })},
	})
}
