package datetime

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

var nameISOFormat, nameStrftime = core.Name{Text: "isoformat"}, core.Name{Text: "strftime"}

// appendDigits writes the last width digits of n.
func appendDigits(dst []byte, n, width int) []byte {
	dst = append(dst, "000000"[:width]...)
	for i := len(dst) - 1; i >= len(dst)-width; i-- {
		dst[i] += byte(n % 10)
		n /= 10
	}
	return dst
}

func appendCivil(dst []byte, day civil) []byte {
	dst = append(appendDigits(dst, int(day.year), 4), '-')
	dst = append(appendDigits(dst, int(day.month), 2), '-')
	return appendDigits(dst, int(day.day), 2)
}

// A precision is the last field of a clock to be shown.
type precision int

const (
	toHours precision = iota
	toMinutes
	toSeconds
	toMilliseconds
	toMicroseconds
)

var precisionNames = []string{
	toHours: "hours", toMinutes: "minutes", toSeconds: "seconds", toMilliseconds: "milliseconds", toMicroseconds: "microseconds",
}

// autoWidth shows the seconds, and their fraction if there is one.
func autoWidth(micros int64) precision {
	if micros%second == 0 {
		return toSeconds
	}
	return toMicroseconds
}

func appendClock(dst []byte, micros int64, separator string, last precision) []byte {
	fields := clockFields(micros)
	dst = appendDigits(dst, fields[0], 2)
	for _, field := range fields[1 : min(last, toSeconds)+1] {
		dst = appendDigits(append(dst, separator...), field, 2)
	}
	switch last {
	case toMilliseconds:
		return appendDigits(append(dst, '.'), fields[3]/1000, 3)
	case toMicroseconds:
		return appendDigits(append(dst, '.'), fields[3], 6)
	}
	return dst
}

func appendOffset(dst []byte, offset int64, separator string) []byte {
	sign, last := byte('+'), toMinutes
	if offset < 0 {
		sign, offset = '-', -offset
	}
	if offset%minute != 0 {
		last = autoWidth(offset)
	}
	return appendClock(append(dst, sign), offset, separator, last)
}

// appendZoneOffset writes the UTC offset of an aware value, and nothing for a naive one.
func appendZoneOffset(t *core.Thread, dst []byte, zone, moment core.Value, separator string) ([]byte, error) {
	offset, aware, err := utcOffset(t, zone, moment)
	if aware {
		dst = appendOffset(dst, offset, separator)
	}
	return dst, err
}

// isoClock returns prefix and then the clock, with its offset, in ISO 8601.
func isoClock(t *core.Thread, prefix []byte, c clock, moment, timespec core.Value) (core.Value, error) {
	last := autoWidth(c.micros)
	if name := timespec.Str().String(); name != "auto" {
		if last = precision(slices.Index(precisionNames, name)); last < 0 {
			return core.Value{}, core.ValueError.Errorf("Unknown timespec value")
		}
	}
	text, err := appendZoneOffset(t, appendClock(prefix, c.micros, ":", last), c.zone, moment, ":")
	if err != nil {
		return core.Value{}, err
	}
	return t.TextFromBytes(text), nil
}

func datetimeISO(t *core.Thread, args []core.Value) (core.Value, error) {
	d, separator := core.As[datetime](args[0]), "T"
	if !args[1].Absent() {
		s := args[1].Str()
		if s == nil || s.Len() != 1 {
			return core.Value{}, core.TypeError.Errorf("isoformat() argument 1 must be a unicode character, not %s", argumentType(args[1]))
		}
		separator = s.String()
	}
	return isoClock(t, append(appendCivil(make([]byte, 0, 48), d.civil), separator...), d.clock, args[0], args[2])
}

func isoStr(t *core.Thread, self core.Value) (core.Value, error) {
	return t.CallMethod(self, nameISOFormat.Str())
}

func format(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[1].Str().Len() == 0 {
		return core.TextResult(t.Str(args[0]))
	}
	return t.CallMethod(args[0], nameStrftime.Str(), args[1])
}

// strftime fills in the directives that a struct_time cannot answer, and leaves the rest to time.strftime.
func strftime(s *core.Script, layout string, c clock, moment, fields core.Value) core.Value {
	out := make([]byte, 0, 64)
	for s.Err == nil {
		at := strings.IndexByte(layout, '%')
		if at < 0 || at == len(layout)-1 {
			break
		}
		directive := layout[at : at+2]
		if strings.HasPrefix(layout[at:], "%:z") {
			directive = "%:z"
		}
		out, layout = append(out, layout[:at]...), layout[at+len(directive):]
		switch directive {
		case "%f":
			out = appendDigits(out, int(c.micros%second), 6)
		case "%z", "%:z":
			out, s.Err = appendZoneOffset(s.T, out, c.zone, moment, directive[1:len(directive)-1])
		case "%Z":
			if name := s.Check(askName(s.T, c.zone, moment)).Str(); name != nil {
				out = append(out, strings.ReplaceAll(name.String(), "%", "%%")...)
			}
		default:
			out = append(out, directive...)
		}
	}
	return s.Call(s.Import("time", "strftime"), s.T.TextFromBytes(append(out, layout...)), fields)
}

func dateStrftime(t *core.Thread, args []core.Value) (core.Value, error) {
	s, c := t.Script(), midnight()
	if d := core.As[datetime](args[0]); d != nil {
		c = d.clock
	}
	return s.Result(strftime(s, args[1].Str().String(), c, args[0], s.Method(args[0], "timetuple")))
}

func timeStrftime(t *core.Thread, args []core.Value) (core.Value, error) {
	s, day, c := t.Script(), civil{1900, 1, 1}, core.As[timeOfDay](args[0]).clock
	return s.Result(strftime(s, args[1].Str().String(), c, core.None, s.Check(timeTuple(t, day, c.micros, -1))))
}
