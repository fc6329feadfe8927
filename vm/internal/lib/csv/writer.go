package csv

import (
	"slices"
	"strconv"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

type writer struct {
	core.Object
	dialect *dialect
	write   core.Value
	scratch []byte // for the next row
}

var writerType = core.Plan("_csv.writer", core.Struct[writer], &core.ObjectType, 0)

func newWriter(t *core.Thread, args []core.Value) (core.Value, error) {
	w := core.New[writer](t, writerType)
	var err error
	if w.write, err = t.LookupAttr(args[0], core.Intern("write")); err != nil {
		return core.Value{}, err
	}
	if w.write.Absent() || !w.write.IsCallable() {
		return core.Value{}, core.TypeError.Errorf(`argument 1 must have a "write" method`)
	}
	w.dialect, err = resolveDialect(t, args[1], args[2])
	return w.Value(), err
}

// demandsQuotes reports whether a value is quoted whatever its text is.
func (d *dialect) demandsQuotes(v core.Value) bool {
	switch d.quoting {
	case quoteNonNumeric:
		typ := v.Type()
		return typ.Index == nil && typ.Int == nil && typ.Float == nil && !v.Is(core.ComplexType)
	case quoteStrings:
		return v.Str() != nil
	case quoteNotNull:
		return !v.IsNone()
	default:
		return d.quoting == quoteAll
	}
}

// canQuoteEmpty reports whether an empty field would read back the same in quotes.
func (d *dialect) canQuoteEmpty(v core.Value) bool {
	return d.quoting != quoteNone && !(v.IsNone() && d.quoting.nullIsBare())
}

// appendText writes s with its special characters doubled or escaped, and reports whether it must be quoted.
func (d *dialect) appendText(row []byte, s string) (_ []byte, needsQuotes bool, err error) {
	for {
		n := d.plainPrefix(s)
		if row, s = append(row, s[:n]...), s[n:]; s == "" {
			return row, needsQuotes, nil
		}
		r, size := text.DecodeRune(s)
		switch {
		case r != d.delimiter && r != d.quote && r != d.escape && r != '\n' && r != '\r' && !d.endsLine(r):
		case d.quoting != quoteNone && r == d.quote && d.doublesQuote:
			row, needsQuotes = append(row, s[:size]...), true
		case d.quoting != quoteNone && r != d.quote && r != d.escape:
			needsQuotes = true
		case d.escape == unset:
			return nil, false, errorType.Errorf("need to escape, but no escapechar set")
		default:
			row = text.AppendRune(row, d.escape)
		}
		row, s = append(row, s[:size]...), s[size:]
	}
}

func (d *dialect) appendField(t *core.Thread, row []byte, v core.Value) ([]byte, error) {
	var digits [32]byte
	content := ""
	switch {
	case v.Str() != nil:
		content = v.Str().String()
	case v.IsSmallInt():
		content = core.ViewString(strconv.AppendInt(digits[:0], v.Int64(), 10))
	case v.IsFloat():
		content = core.ViewString(num.AppendFloatRepr(digits[:0], v.Float()))
	case !v.IsNone():
		s, err := t.Str(v)
		if err != nil {
			return nil, err
		}
		content = s.String()
	}
	if err := t.ReserveGrowth(len(row), len(content)); err != nil {
		return nil, err
	}
	start := len(row)
	row, isQuoted, err := d.appendText(row, content)
	if content == "" && d.delimiter == ' ' && d.skipsSpace {
		if isQuoted = true; !d.canQuoteEmpty(v) {
			err = errorType.Errorf("empty field must be quoted if delimiter is a space and skipinitialspace is true")
		}
	}
	if err == nil && (isQuoted || d.demandsQuotes(v)) {
		row = text.AppendRune(slices.Insert(row, start, text.AppendRune(digits[:0], d.quote)...), d.quote)
	}
	return row, err
}

func (w *writer) writeRow(t *core.Thread, fields core.Value) (core.Value, error) {
	if !fields.IsIterable() {
		return core.Value{}, errorType.Errorf("iterable expected, not %s", fields.TypeName())
	}
	d, row, count, last := w.dialect, w.scratch[:0], 0, core.None
	w.scratch = nil // converting a field may run code that uses this writer
	err := t.ForEach(fields, func(v core.Value) (err error) {
		if count++; count > 1 {
			row = text.AppendRune(row, d.delimiter)
		}
		last = v
		row, err = d.appendField(t, row, v)
		return err
	})
	if err != nil {
		return core.Value{}, err
	}
	if count == 1 && len(row) == 0 { // a blank line would be a row of no fields
		if !d.canQuoteEmpty(last) {
			return core.Value{}, errorType.Errorf("single empty field record must be quoted")
		}
		row = text.AppendRune(text.AppendRune(row, d.quote), d.quote)
	}
	row = append(row, d.terminator...)
	w.scratch = row
	return t.Call(w.write, t.TextFromBytes(w.scratch))
}

func defineWriter() {
	writerType.Define(&core.Spec{
		Doc: "Writes rows as CSV text.",
		Methods: []core.Def{
			{Sig: "writerow(self, row, /)", Doc: "Write an iterable of fields.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.As[writer](args[0]).writeRow(t, args[1])
			}},
			{Sig: "writerows(self, rows, /)", Doc: "Write an iterable of rows.", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return core.Done(t.ForEach(args[1], func(row core.Value) error {
					_, err := core.As[writer](args[0]).writeRow(t, row)
					return err
				}))
			}},
		},
		Getters: []core.Getter{core.Member("dialect", func(w *writer) core.Value { return w.dialect.Value() })},
	})
}
