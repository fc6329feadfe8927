package listing

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/marshal"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// A File is everything that a .pyc holds.
type File struct {
	Header     marshal.Header
	Code       *code.Code
	Departures []marshal.Departure
}

// ReadFile decodes a .pyc so that [File.Bytes] gives it back unchanged.
func ReadFile(data []byte) (*File, error) {
	header, c, err := marshal.ReadFile(data)
	if err != nil {
		return nil, err
	}
	departures, err := marshal.Departures(data)
	return &File{header, c, departures}, err
}

// NewFile returns the .pyc of c, with a header that matches no source.
func NewFile(c *code.Code) (*File, error) {
	// Text has no words for c.Origins. Reading the bytes back turns them into departures.
	data, err := (&File{Header: marshal.Header{Target: c.Target}, Code: c}).Bytes()
	if err != nil {
		return nil, err
	}
	return ReadFile(data)
}

// Bytes returns f as a .pyc.
func (f *File) Bytes() ([]byte, error) {
	w := marshal.Writer{Departures: f.Departures}
	return w.AppendFile(nil, f.Header, f.Code)
}

// Assemble turns assembler text into a file. The text is for the target that
// it names, or else for fallback. An error is a [*source.Error].
func Assemble(filename string, text []byte, fallback *target.Target) (_ *File, err error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	defer func() {
		switch m := recover().(type) {
		case nil:
		case mistake:
			err = &source.Error{
				Class: AssemblyError, Message: m.reason, Filename: filename, Text: lines[m.line-1],
				Position: source.Position{Line: m.line, Offset: m.from + 1, EndLine: m.line, EndOffset: max(m.to, m.from+1) + 1},
			}
		default:
			panic(m)
		}
	}()
	a := assembler{filename: filename, byID: map[string]*routine{}, ids: map[*code.Code]string{}}
	a.Header.Target = fallback
	for i, line := range lines {
		if !utf8.ValidString(line) {
			place{line: i + 1}.failf("the text is not UTF-8")
		}
		if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed[0] != '#' {
			a.read(i+1, parseStatement(i+1, line))
		}
	}
	if len(a.routines) == 0 {
		place{line: 1}.failf("there is no code: start with a line such as .code main")
	}
	a.Code = a.build(a.routines[0], nil)
	for _, r := range a.routines {
		if r.built == nil {
			r.failf("nothing uses %s: load it with LOAD_CONST code(%[1]s)", r.id)
		}
	}
	return &a.File, nil
}

// An assembler reads the lines of a text into routines, and then builds them.
type assembler struct {
	File
	filename string
	routines []*routine
	byID     map[string]*routine
	ids      map[*code.Code]string
}

// A directive is a line that starts with a dot.
type directive struct {
	place
	name     string
	operands []*operand
}

// take returns the operands, of which there must be n.
func (d directive) take(n int) []*operand {
	if len(d.operands) != n {
		d.failf("%s takes %s", d.name, count(n, "operand"))
	}
	return d.operands
}

func (d directive) only() *operand { return d.take(1)[0] }

func (d directive) names() []string {
	names := make([]string, len(d.operands))
	for i, o := range d.operands {
		names[i] = o.name()
	}
	return names
}

func (a *assembler) read(line int, s *statement) {
	current := func(at place) *routine {
		if len(a.routines) == 0 {
			at.failf("this belongs in a code object: start one with .code or .function")
		}
		return a.routines[len(a.routines)-1]
	}
	if s.Label != nil {
		at := tokenPlace(line, s.Label)
		current(at).bind(strings.TrimSuffix(s.Label.Value, ":"), at)
	}
	if s.Head == nil {
		return
	}
	at := tokenPlace(line, s.Head)
	if !strings.HasPrefix(s.Head.Value, ".") {
		current(at).add(a.Header.Target, at, s)
		return
	}
	if s.Columns != nil {
		tokenPlace(line, s.Columns).failf("only an instruction has columns")
	}
	if d := (directive{at, s.Head.Value, s.Operands}); !a.apply(d) {
		current(at).apply(a.Header.Target, d)
	}
}

// apply carries out d if it concerns the whole file.
func (a *assembler) apply(d directive) bool {
	switch d.name {
	case ".python":
		t, err := target.Lookup(d.only().atom())
		if err != nil {
			d.only().failf("%v", err)
		}
		if len(a.routines) > 0 {
			d.failf(".python must come before any code")
		}
		a.Header.Target = t
	case ".file":
		if len(a.routines) > 0 {
			return false
		}
		a.filename = d.only().name()
	case ".source":
		a.readSource(d)
	case ".marshal":
		a.readDeparture(d)
	case ".code", ".function":
		r := newRoutine(d, len(a.routines) == 0)
		if earlier := a.byID[r.id]; earlier != nil {
			d.only().failf("%s is already defined, on line %d", r.id, earlier.line)
		}
		r.Filename = a.filename
		a.routines, a.byID[r.id] = append(a.routines, r), r
	default:
		return false
	}
	return true
}

// readSource reads:
//
//	.source timestamp, MTIME, SIZE
//	.source checked_hash, HASH
func (a *assembler) readSource(d directive) {
	modes := []marshal.Invalidation{marshal.Timestamp, marshal.CheckedHash, marshal.UncheckedHash}
	if len(d.operands) == 0 {
		d.take(3)
	}
	h := &a.Header
	h.Invalidation = modes[choose([]string{modeWord(modes[0]), modeWord(modes[1]), modeWord(modes[2])}, d.operands[0])]
	if h.Invalidation.Hashed() {
		h.Hash = d.take(2)[1].integer(math.MaxUint64)
		return
	}
	h.ModTime, h.Size = uint32(d.take(3)[1].integer(math.MaxUint32)), uint32(d.operands[2].integer(math.MaxUint32))
}

func modeWord(mode marshal.Invalidation) string { return strings.ReplaceAll(mode.String(), "-", "_") }

// readDeparture reads:
//
//	.marshal OBJECT, FORM
//	.marshal OBJECT, reference, OBJECT
func (a *assembler) readDeparture(d directive) {
	var departure marshal.Departure
	if len(d.operands) > 1 && d.operands[1].atom() == marshal.Reference.String() {
		departure.Same = d.take(3)[2].number()
	} else {
		d.take(2)
	}
	form, err := marshal.ParseForm(d.operands[1].atom())
	if err != nil {
		d.operands[1].failf("%v", err)
	}
	departure.At, departure.Form = d.operands[0].number(), form
	a.Departures = append(a.Departures, departure)
}
