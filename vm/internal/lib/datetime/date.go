package datetime

import (
	"cmp"
	"math"
	"time"

	"github.com/pyc/pyc/vm/internal/lib/pytime"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/record"
)

// epochOrdinal is the ordinal of 1970-01-01.
const epochOrdinal = 719163

// A civil is a day of the proleptic Gregorian calendar.
type civil struct {
	year       int16
	month, day uint8
}

func checkYear(year int) error {
	if year < minYear || year > maxYear {
		return core.ValueError.Errorf("year %d is out of range", year)
	}
	return nil
}

// checkCivil makes a day of a year, a month and a day of the month.
func checkCivil(fields []int) (civil, error) {
	year, month, day := fields[0], fields[1], fields[2]
	switch err := checkYear(year); {
	case err != nil:
		return civil{}, err
	case month < 1 || month > 12:
		return civil{}, core.ValueError.Errorf("month must be in 1..12")
	case day < 1 || day > 28 && day > time.Date(year, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day():
		return civil{}, core.ValueError.Errorf("day is out of range for month")
	}
	return civil{int16(year), uint8(month), uint8(day)}, nil
}

// civilOf returns the day that is a number of days after 1970-01-01.
func civilOf(days int64) (civil, error) {
	year, month, day := time.Unix(days*secondsPerDay, 0).UTC().Date()
	return civil{int16(year), uint8(month), uint8(day)}, checkYear(year)
}

func (c civil) midnight() time.Time {
	return time.Date(int(c.year), time.Month(c.month), int(c.day), 0, 0, 0, 0, time.UTC)
}

// number counts days from 1970-01-01.
func (c civil) number() int64 {
	// Years start in March here, so that a leap day comes last. They start from -400, so that none is negative.
	const epoch, daysIn400Years = 719468, 146097
	year, month := uint32(int32(c.year)+400), uint32(c.month)-3
	if c.month < 3 {
		year, month = year-1, month+12
	}
	return int64(year*365+year/4-year/100+year/400+(153*month+2)/5+uint32(c.day)-1) - epoch - daysIn400Years
}

// weekday is 0 on a Monday.
func (c civil) weekday() int { return int(c.midnight().Weekday()+6) % 7 }

// key is a number that orders days.
func (c civil) key() int64 { return int64(c.year)<<16 | int64(c.month)<<8 | int64(c.day) }

func (c civil) fields() [3]int { return [...]int{int(c.year), int(c.month), int(c.day)} }

type date struct {
	core.Object
	civil
}

var (
	dateType        = core.Plan("datetime.date", core.Struct[date], &core.ObjectType, core.BaseType)
	isoCalendarType = record.Plan("datetime.IsoCalendarDate", 3, "year week weekday")
)

func allocDate(t *core.Thread, cls *core.Type, day civil) core.Value {
	d := core.New[date](t, cls)
	d.civil = day
	return d.Value()
}

// makeDate is cls(year, month, day).
func makeDate(t *core.Thread, cls *core.Type, day civil) (core.Value, error) {
	switch cls {
	case dateType:
		return allocDate(t, cls, day), nil
	case datetimeType:
		return makeDatetime(t, cls, day, midnight())
	}
	fields := day.fields()
	return construct(t, cls, fields[:], core.Value{}, 0)
}

// dateFrom makes a class method, or replace, of a function that works out a day.
//
//go:noinline
func dateFrom(find func(t *core.Thread, args []core.Value) (civil, error)) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		day, err := find(t, args)
		if err != nil {
			return core.Value{}, err
		}
		return makeDate(t, cmp.Or(args[0].AsType(), args[0].Type()), day)
	}
}

// readCivil returns base with the fields that args give.
func readCivil(t *core.Thread, args []core.Value, base civil) (civil, error) {
	fields := base.fields()
	if err := readInts(t, args, fields[:]); err != nil {
		return civil{}, err
	}
	return checkCivil(fields[:])
}

// requireCivil checks that a constructor was given a year, a month and a day.
func requireCivil(args []core.Value) error {
	for i, name := range [...]string{"year", "month", "day"} {
		if args[i].Absent() {
			return core.TypeError.Errorf("function missing required argument '%s' (pos %d)", name, i+1)
		}
	}
	return nil
}

func newDate(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[2].Absent() {
		if state := pickled(args[1], civilSize, hasMonth); state != nil {
			return unpickleDate(t, args[0].AsType(), state)
		}
	}
	if err := requireCivil(args[1:]); err != nil {
		return core.Value{}, err
	}
	day, err := readCivil(t, args[1:], civil{})
	if err != nil {
		return core.Value{}, err
	}
	return allocDate(t, args[0].AsType(), day), nil
}

func fromOrdinal(t *core.Thread, args []core.Value) (civil, error) {
	var ordinal [1]int
	if err := readInts(t, args[1:], ordinal[:]); err != nil {
		return civil{}, err
	}
	if ordinal[0] < 1 {
		return civil{}, core.ValueError.Errorf("ordinal must be >= 1")
	}
	return civilOf(int64(ordinal[0] - epochOrdinal))
}

// isoDay returns a day of an ISO 8601 week.
func isoDay(year, week, weekday int) (civil, error) {
	if year < minYear || year > maxYear {
		return civil{}, core.ValueError.Errorf("Year is out of range: %d", year)
	}
	// The first week has January 4 in it, and the last one December 28.
	first := civil{int16(year), 1, 4}
	if _, weeks := (civil{int16(year), 12, 28}).midnight().ISOWeek(); week < 1 || week > weeks {
		return civil{}, core.ValueError.Errorf("Invalid week: %d", week)
	}
	if weekday < 1 || weekday > 7 {
		return civil{}, core.ValueError.Errorf("Invalid day: %d (range is [1, 7])", weekday)
	}
	return civilOf(first.number() + int64((week-1)*7+weekday-1-first.weekday()))
}

func fromISOCalendar(t *core.Thread, args []core.Value) (civil, error) {
	var fields [3]int
	if err := readInts(t, args[1:], fields[:]); core.Raised(err, core.OverflowError) {
		return civil{}, core.ValueError.Errorf("ISO calendar component out of range")
	} else if err != nil {
		return civil{}, err
	}
	return isoDay(fields[0], fields[1], fields[2])
}

func dateFromTimestamp(t *core.Thread, args []core.Value) (civil, error) {
	seconds, _, err := splitTimestamp(t, args[1], math.Floor)
	if err != nil {
		return civil{}, err
	}
	day, _, err := fromWall(toLocal(t, seconds), 0)
	return day, err
}

// plainDate returns v if it is a date but no datetime.
func plainDate(v core.Value) *date {
	if v.Type() != dateType && v.Is(datetimeType) {
		return nil
	}
	return core.As[date](v)
}

func errDateOverflow() error { return core.OverflowError.Errorf("date value out of range") }

func (d *date) shifted(t *core.Thread, days int64) (core.Value, error) {
	day, err := civilOf(d.number() + days)
	if err != nil {
		return core.Value{}, errDateOverflow()
	}
	return makeDate(t, d.Type(), day)
}

func dateAdd(t *core.Thread, a, b core.Value) (core.Value, error) {
	if a.Is(deltaType) {
		a, b = b, a
	}
	if d, length := plainDate(a), core.As[delta](b); d != nil && length != nil {
		return d.shifted(t, length.days)
	}
	return core.NotImplemented, nil
}

func dateSub(t *core.Thread, a, b core.Value) (core.Value, error) {
	switch d, other, length := plainDate(a), plainDate(b), core.As[delta](b); {
	case d != nil && other != nil:
		return makeDelta(t, deltaType, span{days: d.number() - other.number()})
	case d != nil && length != nil:
		return d.shifted(t, -length.days)
	}
	return core.NotImplemented, nil
}

func dateCompare(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if a, b := plainDate(self), plainDate(other); a != nil && b != nil {
		return core.Bool(op.Holds(cmp.Compare(a.key(), b.key()))), nil
	}
	return core.NotImplemented, nil
}

// timeTuple returns a time.struct_time.
func timeTuple(t *core.Thread, day civil, micros int64, dst int) (core.Value, error) {
	clock := clockFields(micros)
	return pytime.NewStruct(t, [...]int{
		int(day.year), int(day.month), int(day.day), clock[0], clock[1], clock[2], day.weekday(), day.midnight().YearDay(), dst,
	}), nil
}

// dateMethod makes a method that takes no arguments and cannot fail.
//
//go:noinline
func dateMethod(body func(t *core.Thread, day civil) core.Value) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		return body(t, core.As[date](args[0]).civil), nil
	}
}

func defineDate() {
	shared := func(day civil) core.Value { return (&date{dateType.Header(), day}).Value() }
	replace := dateFrom(func(t *core.Thread, args []core.Value) (civil, error) {
		return readCivil(t, args[1:], core.As[date](args[0]).civil)
	})
	dateType.Define(&core.Spec{
		Doc: "date(year, month, day): a day of the Gregorian calendar.",
		Slots: core.Slots{
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				d := core.As[date](self)
				return t.Sprintf("%s(%d, %d, %d)", self.TypeName(), d.year, d.month, d.day)
			},
			Str:     isoStr,
			Hash:    func(_ *core.Thread, self core.Value) (int64, error) { return scatter(core.As[date](self).key()), nil },
			Compare: dateCompare,
			Rank:    func(self, _ core.Value) (int64, bool) { return core.As[date](self).key(), true },
			Binary:  core.BinarySlots{core.Add: dateAdd, core.Sub: dateSub},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, year=?, month=?, day=?)", Fn: newDate},
			{Sig: "today(cls)", Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
				return s.Method(args[0], "fromtimestamp", s.Call(s.Import("time", "time")))
			})},
			{Sig: "fromtimestamp(cls, timestamp, /)", Fn: dateFrom(dateFromTimestamp)},
			{Sig: "fromordinal(cls, ordinal, /)", Fn: dateFrom(fromOrdinal)},
			{Sig: "fromisocalendar(cls, year, week, day)", Fn: dateFrom(fromISOCalendar)},
			{Sig: "fromisoformat(cls, text, /)", Fn: dateFrom(dateFromISO)},
			{Sig: "replace(self, year=?, month=?, day=?)", Fn: replace},
			{Sig: "__replace__(self, year=?, month=?, day=?)", Fn: replace},
			{Sig: "toordinal(self)", Fn: dateMethod(func(_ *core.Thread, day civil) core.Value { return core.Int64(day.number() + epochOrdinal) })},
			{Sig: "weekday(self)", Fn: dateMethod(func(_ *core.Thread, day civil) core.Value { return core.Int(day.weekday()) })},
			{Sig: "isoweekday(self)", Fn: dateMethod(func(_ *core.Thread, day civil) core.Value { return core.Int(day.weekday() + 1) })},
			{Sig: "isocalendar(self)", Fn: dateMethod(func(t *core.Thread, day civil) core.Value {
				year, week := day.midnight().ISOWeek()
				return isoCalendarType.Make(t, core.Int(year), core.Int(week), core.Int(day.weekday()+1))
			})},
			{Sig: "isoformat(self)", Fn: dateMethod(func(t *core.Thread, day civil) core.Value {
				return t.TextFromBytes(appendCivil(make([]byte, 0, 10), day))
			})},
			{Sig: "ctime(self)", Fn: dateMethod(func(t *core.Thread, day civil) core.Value {
				return t.Text(day.midnight().Format(time.ANSIC))
			})},
			{Sig: "timetuple(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return timeTuple(t, core.As[date](args[0]).civil, 0, -1)
			}},
			{Sig: "strftime(self, format: str)", Fn: dateStrftime},
			{Sig: "__format__(self, spec: str, /)", Fn: format},
			{Sig: "__reduce__(self)", Fn: reduceDate},
		},
		Getters: []core.Getter{
			intField("year", func(d *date) int { return int(d.year) }),
			intField("month", func(d *date) int { return int(d.month) }),
			intField("day", func(d *date) int { return int(d.day) }),
		},
		Attrs: limits(shared(firstDay), shared(lastDay), span{days: 1}),
	})
	// The type has no public name, so it is pickled as a plain tuple.
	isoCalendarType.Class().Define(&core.Spec{Methods: []core.Def{
		{Sig: "__reduce__(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
			return t.NewTuple(core.TupleType.Value(), t.NewTuple(t.NewTuple(args[0].Tuple().Items...))), nil
		}},
	}})
}

var firstDay, lastDay = civil{minYear, 1, 1}, civil{maxYear, 12, 31}
