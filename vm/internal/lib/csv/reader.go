package csv

import (
	"unicode/utf8"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

type reader struct {
	core.Object
	dialect *dialect
	lines   core.Value // an iterator
	lineNum int
	width   int    // of the last row, and so likely of the next
	scratch []byte // for the next row's fields
}

var readerType = core.Plan("_csv.reader", core.Struct[reader], &core.ObjectType, 0)

func newReader(t *core.Thread, args []core.Value) (core.Value, error) {
	r := core.New[reader](t, readerType)
	var err error
	if r.lines, err = t.Iter(args[0]); err == nil {
		r.dialect, err = resolveDialect(t, args[1], args[2])
	}
	return r.Value(), err
}

// A place is where in a row the parser is.
type place uint8

const (
	beforeRow place = iota
	beforeField
	inBare
	afterEscape       // in a bare field
	afterEscapedBreak // the line may end, but the field goes on
	inQuotes
	afterEscapeInQuotes
	afterQuote // which closes the field, or is the first of two
	afterRow   // in the line's terminator
)

// endOfLine follows the characters of each line.
const endOfLine rune = -2

// A rowParser reads one row, which may take several lines.
type rowParser struct {
	*dialect
	t        *core.Thread
	place    place
	fields   []core.Value
	field    []byte
	isQuoted bool
	limit    int
}

func nextRowOf(t *core.Thread, self core.Value) (core.Value, error) {
	r := core.As[reader](self)
	p := rowParser{dialect: r.dialect, t: t, fields: t.MakeValues(r.width)[:0], field: r.scratch[:0], limit: stateOf(t).fieldLimit}
	r.scratch = nil // reading a line may run code that uses this reader
	for {
		line, err := t.Next(r.lines)
		switch {
		case err != nil:
		case line.Absent() && len(p.field) == 0 && p.place != inQuotes:
			return line, nil
		case line.Absent() && p.isStrict:
			err = errorType.Errorf("unexpected end of data")
		case line.Absent():
			err = p.endField(beforeRow)
		case line.Str() == nil:
			err = errorType.Errorf("iterator should return strings, not %s (the file should be opened in text mode)", line.TypeName())
		default:
			r.lineNum++
			err = p.readLine(line.Str().String())
		}
		if err != nil {
			return core.Value{}, err
		}
		if p.place == beforeRow {
			r.width, r.scratch = len(p.fields), p.field
			return t.NewList(p.fields).Value(), nil
		}
	}
}

func (p *rowParser) readLine(line string) error {
	for line != "" {
		isStart := p.place <= beforeField && !p.skipsSpace
		if isStart || p.place == inBare || p.place == inQuotes {
			n := p.plainPrefix(line)
			if isStart && n < len(line) && rune(line[n]) == p.delimiter && p.delimiter < utf8.RuneSelf { // a whole bare field
				if err := p.endFieldWith(core.ReadOnlyBytes(line[:n]), beforeField); err != nil {
					return err
				}
				line = line[n+1:]
				continue
			}
			if p.field, line = append(p.field, line[:n]...), line[n:]; isStart && n > 0 {
				p.place = inBare
			}
			if line == "" {
				break
			}
		}
		r, size := rune(line[0]), 1
		if r >= utf8.RuneSelf {
			r, size = text.DecodeRune(line)
		}
		if err := p.take(r); err != nil {
			return err
		}
		line = line[size:]
	}
	if err := p.take(endOfLine); err != nil {
		return err
	}
	return p.checkLength(p.field)
}

func (p *rowParser) checkLength(field []byte) error {
	if len(field) > p.limit && len(field) > 0 && text.Len(core.ViewString(field)) > p.limit {
		return errorType.Errorf("field larger than field limit (%d)", p.limit)
	}
	return nil
}

// add adds a character to the field, and moves on to a place.
func (p *rowParser) add(r rune, next place) {
	if r == endOfLine { // it was escaped
		r = '\n'
	}
	p.field, p.place = text.AppendRune(p.field, r), next
}

func (p *rowParser) take(r rune) error {
	isBreak, isQuote := r == '\n' || r == '\r', r == p.quote && p.quoting != quoteNone
	switch p.place {
	case beforeRow, afterRow:
		switch {
		case r == endOfLine:
			p.place = beforeRow
			return nil
		case isBreak:
			p.place = afterRow
			return nil
		case p.place == afterRow:
			return errorType.Errorf("new-line character seen in unquoted field - do you need to open the file with newline=''?")
		}
		p.place = beforeField
		fallthrough
	case beforeField:
		if isQuote {
			p.place, p.isQuoted = inQuotes, true
			return nil
		}
		if r == ' ' && p.skipsSpace {
			return nil
		}
	case afterEscape:
		if p.add(r, inBare); isBreak {
			p.place = afterEscapedBreak
		}
		return nil
	case afterEscapedBreak:
		if r == endOfLine {
			return nil
		}
	case inQuotes:
		switch {
		case r == endOfLine:
		case r == p.escape:
			p.place = afterEscapeInQuotes
		case isQuote && p.doublesQuote:
			p.place = afterQuote
		case isQuote:
			p.place = inBare
		default:
			p.add(r, inQuotes)
		}
		return nil
	case afterEscapeInQuotes:
		p.add(r, inQuotes)
		return nil
	case afterQuote:
		if isQuote {
			p.add(r, inQuotes)
			return nil
		}
	case inBare:
	}
	return p.takeBare(r, isBreak)
}

// takeBare takes a character outside quotes.
func (p *rowParser) takeBare(r rune, isBreak bool) error {
	switch {
	case r == p.delimiter:
		return p.endField(beforeField)
	case r == endOfLine:
		return p.endField(beforeRow)
	case isBreak:
		return p.endField(afterRow)
	case p.place == afterQuote && p.isStrict:
		return errorType.Errorf("'%c' expected after '%c'", p.delimiter, p.quote)
	case r == p.escape && p.place != afterQuote:
		p.place = afterEscape
	default:
		p.add(r, inBare)
	}
	return nil
}

func (p *rowParser) endField(next place) error { return p.endFieldWith(p.field, next) }

func (p *rowParser) endFieldWith(field []byte, next place) error {
	err := p.checkLength(field)
	value := p.t.TextFromBytes(field)
	switch {
	case p.isQuoted || err != nil:
	case len(field) == 0 && p.quoting.nullIsBare():
		value = core.None
	case len(field) > 0 && (p.quoting == quoteNonNumeric || p.quoting == quoteStrings):
		value, err = p.t.Call(core.FloatType.Value(), value)
	}
	p.fields, p.field, p.isQuoted, p.place = append(p.fields, value), p.field[:0], false, next
	return err
}

func defineReader() {
	readerType.Define(&core.Spec{
		Doc:   "An iterator over the rows of CSV text.",
		Slots: core.Slots{Iter: core.SelfIter, Next: nextRowOf},
		Getters: []core.Getter{
			core.Member("dialect", func(r *reader) core.Value { return r.dialect.Value() }),
			core.Member("line_num", func(r *reader) core.Value { return core.Int(r.lineNum) }),
		},
	})
}
