package datetime

import (
	"strings"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
)

// An isoReader consumes ISO 8601 text, and remembers whether it was malformed.
type isoReader struct {
	rest      string
	malformed bool
}

func (r *isoReader) skip(c byte) bool {
	found := r.rest != "" && r.rest[0] == c
	if found {
		r.rest = r.rest[1:]
	}
	return found
}

func (r *isoReader) require(holds bool) { r.malformed = r.malformed || !holds }

func countDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

func (r *isoReader) digits(count int) int {
	if r.require(countDigits(r.rest[:min(count, len(r.rest))]) == count); r.malformed {
		return 0
	}
	n := 0
	for _, c := range []byte(r.rest[:count]) {
		n = n*10 + int(c-'0')
	}
	r.rest = r.rest[count:]
	return n
}

// hasWeekday reports whether what follows a week number is its day. Any
// character can part a date from a time, so the count of digits must decide.
func hasWeekday(rest string, extended bool) bool {
	if extended {
		return strings.HasPrefix(rest, "-") && countDigits(rest[1:]) < 2
	}
	digits := countDigits(rest)
	return digits == 1 || digits > 0 && digits%2 == 0
}

// date reads one of these, or the same without hyphens:
//
//	YYYY-MM-DD | YYYY-Www[-D]
func (r *isoReader) date() (fields [3]int) {
	fields[0] = r.digits(4)
	extended := r.skip('-')
	if !r.skip('W') {
		fields[1] = r.digits(2)
		r.require(!extended || r.skip('-'))
		fields[2] = r.digits(2)
		return fields
	}
	week, weekday := r.digits(2), 1
	if hasWeekday(r.rest, extended) {
		r.skip('-')
		weekday = r.digits(1)
	}
	day, err := isoDay(fields[0], week, weekday)
	r.require(err == nil)
	return day.fields()
}

// clock reads this, or the same without colons:
//
//	HH[:MM[:SS]][(.|,)F…]
func (r *isoReader) clock() (fields [4]int) {
	fields[0] = r.digits(2)
	extended := strings.HasPrefix(r.rest, ":")
	for i := 1; i < 3 && (extended && r.skip(':') || !extended && countDigits(r.rest) > 0); i++ {
		fields[i] = r.digits(2)
	}
	if r.skip('.') || r.skip(',') {
		count := countDigits(r.rest)
		r.require(count > 0)
		fields[3] = r.digits(min(count, 6))
		for range 6 - count {
			fields[3] *= 10
		}
		r.rest = r.rest[countDigits(r.rest):]
	}
	return fields
}

// time reads a clock and then "Z" or an offset, if there is one.
func (r *isoReader) time() (fields [4]int, offset int64, aware bool) {
	fields = r.clock()
	if r.skip('Z') {
		return fields, 0, true
	}
	behind := r.skip('-')
	if !behind && !r.skip('+') {
		return fields, 0, false
	}
	parts := r.clock()
	offset = int64(parts[0])*hour + int64(parts[1])*minute + int64(parts[2])*second + int64(parts[3])
	if behind {
		offset = -offset
	}
	return fields, offset, true
}

// openISO starts to read v. If that is no str, finish says so.
func openISO(v core.Value) isoReader {
	if s := v.Str(); s != nil {
		return isoReader{rest: s.String()}
	}
	return isoReader{}
}

// finish checks that v was well formed, and was read to its end.
func (r *isoReader) finish(t *core.Thread, v core.Value) error {
	switch {
	case v.Str() == nil:
		return core.TypeError.Errorf("fromisoformat: argument must be str")
	case r.malformed || r.rest != "":
		return t.Errorf(core.ValueError, "Invalid isoformat string: %s", v)
	}
	return nil
}

func isoTime(t *core.Thread, fields [4]int, offset int64, aware bool) (c clock, err error) {
	c = midnight()
	if aware {
		if c.zone, err = makeTimezone(t, shortDelta(t, offset), core.Value{}); err != nil {
			return c, err
		}
	}
	c.micros, err = checkClock(fields[:])
	return c, err
}

func dateFromISO(t *core.Thread, args []core.Value) (civil, error) {
	r := openISO(args[1])
	fields := r.date()
	if err := r.finish(t, args[1]); err != nil {
		return civil{}, err
	}
	return checkCivil(fields[:])
}

func timeFromISO(t *core.Thread, args []core.Value) (core.Value, error) {
	r := openISO(args[1])
	r.skip('T')
	fields, offset, aware := r.time()
	if err := r.finish(t, args[1]); err != nil {
		return core.Value{}, err
	}
	c, err := isoTime(t, fields, offset, aware)
	if err != nil {
		return core.Value{}, err
	}
	return makeTime(t, args[0].AsType(), c)
}

func datetimeFromISO(t *core.Thread, args []core.Value) (core.Value, error) {
	var (
		clockPart [4]int
		offset    int64
		aware     bool
	)
	r := openISO(args[1])
	dayPart := r.date()
	if r.rest != "" {
		_, separator := text.DecodeRune(r.rest)
		r.rest = r.rest[separator:]
		clockPart, offset, aware = r.time()
	}
	if err := r.finish(t, args[1]); err != nil {
		return core.Value{}, err
	}
	day, err := checkCivil(dayPart[:])
	if err != nil {
		return core.Value{}, err
	}
	c, err := isoTime(t, clockPart, offset, aware)
	if err != nil {
		return core.Value{}, err
	}
	return makeDatetime(t, args[0].AsType(), day, c)
}
