package datetime

import (
	"cmp"
	"time"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/strptime"
)

type datetime struct {
	date
	clock
}

var datetimeType = core.Plan("datetime.datetime", core.Struct[datetime], &dateType, core.BaseType)

// wall counts the microseconds from 1970 that the fields show, whatever the zone.
func (d *datetime) wall() int64 { return d.number()*fullDay + d.micros }

// fromWall splits a wall-clock time into its day and the microseconds since midnight.
func fromWall(seconds, micros int64) (civil, int64, error) {
	days, seconds := floorDivMod(seconds, secondsPerDay)
	day, err := civilOf(days)
	return day, seconds*second + micros, err
}

func allocDatetime(t *core.Thread, cls *core.Type, day civil, c clock) *datetime {
	d := core.New[datetime](t, cls)
	d.civil, d.clock = day, c
	return d
}

// makeDatetime is a call of cls with the parts of a day and a clock.
func makeDatetime(t *core.Thread, cls *core.Type, day civil, c clock) (core.Value, error) {
	if cls == datetimeType {
		return allocDatetime(t, cls, day, c).Value(), nil
	}
	dayPart, clockPart := day.fields(), clockFields(c.micros)
	return construct(t, cls, append(dayPart[:], clockPart[:]...), c.zone, c.fold)
}

// readDatetime returns base with the parts that args give.
func readDatetime(t *core.Thread, args []core.Value, day civil, base clock) (civil, clock, error) {
	day, err := readCivil(t, args, day)
	if err != nil {
		return civil{}, clock{}, err
	}
	c, err := readClock(t, args[3:], base)
	return day, c, err
}

func newDatetime(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[3].Absent() {
		if state := pickled(args[1], civilSize+clockSize, hasMonth); state != nil {
			return unpickleDatetime(t, args[0].AsType(), state, args[2])
		}
	}
	if err := requireCivil(args[1:]); err != nil {
		return core.Value{}, err
	}
	day, c, err := readDatetime(t, args[1:], civil{}, midnight())
	if err != nil {
		return core.Value{}, err
	}
	return allocDatetime(t, args[0].AsType(), day, c).Value(), nil
}

func datetimeReplace(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[datetime](args[0])
	day, c, err := readDatetime(t, args[1:], d.civil, d.clock)
	if err != nil {
		return core.Value{}, err
	}
	return makeDatetime(t, d.Type(), day, c)
}

func combine(t *core.Thread, args []core.Value) (core.Value, error) {
	day, moment := core.As[date](args[1]), core.As[timeOfDay](args[2])
	switch {
	case day == nil:
		return core.Value{}, core.TypeError.Errorf("combine() argument 1 must be datetime.date, not %s", args[1].TypeName())
	case moment == nil:
		return core.Value{}, core.TypeError.Errorf("combine() argument 2 must be datetime.time, not %s", args[2].TypeName())
	}
	c := moment.clock
	c.zone = args[3].Or(c.zone)
	if err := checkZone(c.zone); err != nil {
		return core.Value{}, err
	}
	return makeDatetime(t, args[0].AsType(), day.civil, c)
}

func datetimeStrptime(t *core.Thread, args []core.Value) (core.Value, error) {
	found, err := strptime.Parse(t, args[1].Str(), args[2].Str())
	if err != nil {
		return core.Value{}, err
	}
	day, err := checkCivil([]int{found.Year, found.Month, found.Day})
	if err != nil {
		return core.Value{}, err
	}
	c := midnight()
	if c.micros, err = checkClock([]int{found.Hour, found.Minute, found.Second, found.Microsecond}); err != nil {
		return core.Value{}, err
	}
	if found.HasOffset {
		var name core.Value
		if found.Zone != "" {
			name = t.Text(found.Zone)
		}
		if c.zone, err = makeTimezone(t, shortDelta(t, found.Offset.Microseconds()), name); err != nil {
			return core.Value{}, err
		}
	}
	return makeDatetime(t, args[0].AsType(), day, c)
}

// moved returns the datetime whose fields are later by a number of microseconds, in a zone.
func (d *datetime) moved(t *core.Thread, micros int64, zone core.Value) (core.Value, error) {
	day := d.civil
	days, micros := floorDivMod(d.micros+micros, fullDay)
	if days != 0 {
		var err error
		if day, err = civilOf(day.number() + days); err != nil {
			return core.Value{}, errDateOverflow()
		}
	}
	return makeDatetime(t, d.Type(), day, clock{micros: micros, zone: zone})
}

func (d *datetime) plus(t *core.Thread, length span) (core.Value, error) {
	micros, ok := length.short()
	if !ok {
		return core.Value{}, errDateOverflow()
	}
	return d.moved(t, micros, d.zone)
}

func datetimeAdd(t *core.Thread, a, b core.Value) (core.Value, error) {
	if a.Is(deltaType) {
		a, b = b, a
	}
	if d, length := core.As[datetime](a), core.As[delta](b); d != nil && length != nil {
		return d.plus(t, length.span)
	}
	return core.NotImplemented, nil
}

func datetimeSub(t *core.Thread, a, b core.Value) (core.Value, error) {
	switch d, other, length := core.As[datetime](a), core.As[datetime](b), core.As[delta](b); {
	case d != nil && length != nil:
		return d.plus(t, length.negated())
	case d != nil && other != nil:
		gap, alike, err := offsetGap(t, d.zone, a, other.zone, b)
		if err == nil && !alike {
			err = core.TypeError.Errorf("can't subtract offset-naive and offset-aware datetimes")
		}
		if err != nil {
			return core.Value{}, err
		}
		return shortDelta(t, d.wall()-gap-other.wall()), nil
	}
	return core.NotImplemented, nil
}

// offsetAtFold returns the UTC offset that d would have with a fold.
func (d *datetime) offsetAtFold(t *core.Thread, fold int) (int64, error) {
	if fold != d.fold && !d.zone.IsNone() {
		d = allocDatetime(t, d.Type(), d.civil, clock{d.micros, d.zone, fold})
	}
	offset, _, err := utcOffset(t, d.zone, d.Value())
	return offset, err
}

// dependsOnFold reports whether d is in an hour that its zone repeats or skips.
func (d *datetime) dependsOnFold(t *core.Thread) (bool, error) {
	first, err := d.offsetAtFold(t, 0)
	if err != nil {
		return false, err
	}
	second, err := d.offsetAtFold(t, 1)
	return first != second, err
}

func datetimeCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	a, b := core.As[datetime](self), core.As[datetime](other)
	switch {
	case b == nil:
		return core.NotImplemented, nil
	case a.zone == b.zone:
		return core.Bool(op.Holds(cmp.Or(cmp.Compare(a.key(), b.key()), cmp.Compare(a.micros, b.micros)))), nil
	}
	gap, alike, err := offsetGap(t, a.zone, self, b.zone, other)
	switch {
	case err != nil:
		return core.Value{}, err
	case !alike:
		return unordered(op, "datetimes")
	}
	order := cmp.Compare(a.wall()-gap, b.wall())
	if order == 0 && op.IsEquality() {
		// The hash ignores fold, so a time that depends on it equals none in another zone.
		for _, d := range [...]*datetime{a, b} {
			if depends, err := d.dependsOnFold(t); err != nil || depends {
				return core.Bool(op == core.Ne), err
			}
		}
	}
	return core.Bool(op.Holds(order)), nil
}

func datetimeRepr(t *core.Thread, self core.Value) (core.Value, error) {
	s, d := t.Script(), core.As[datetime](self)
	zone, fold := d.keywords(s)
	return s.Result(s.Check(t.Sprintf("%s(%d, %d, %d, %s%s%s)", self.TypeName(), d.year, d.month, d.day, d.arguments(), fold, zone)))
}

func datetimeTuple(t *core.Thread, args []core.Value) (core.Value, error) {
	d, flag := core.As[datetime](args[0]), -1
	dst, err := askDST(t, d.zone, args[0])
	if err != nil {
		return core.Value{}, err
	}
	if saving := core.As[delta](dst); saving != nil {
		flag = core.Bool(saving.span != span{}).Int()
	}
	return timeTuple(t, d.civil, d.micros, flag)
}

func utcTuple(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[datetime](args[0])
	offset, _, err := utcOffset(t, d.zone, args[0])
	if err != nil {
		return core.Value{}, err
	}
	day, micros, err := fromWall(floorDivMod(d.wall()-offset, second))
	if err != nil {
		return core.Value{}, errDateOverflow()
	}
	return timeTuple(t, day, micros, 0)
}

// datetimeMethod makes a method that takes no arguments and cannot fail.
//
//go:noinline
func datetimeMethod(body func(t *core.Thread, d *datetime) core.Value) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		return body(t, core.As[datetime](args[0])), nil
	}
}

func defineDatetime() {
	const parameters = "year=?, month=?, day=?, " + clockParameters
	shared := func(day civil, c clock) core.Value { return (&datetime{date{datetimeType.Header(), day}, c}).Value() }
	common := clockSpec(func(self core.Value) (*clock, core.Value) { return &core.As[datetime](self).clock, self })
	datetimeType.Define(common, &core.Spec{
		Doc: "datetime(year, month, day[, hour[, minute[, second[, microsecond[, tzinfo]]]]]): a date with a time of day.",
		Slots: core.Slots{
			Repr: datetimeRepr,
			Str: func(t *core.Thread, self core.Value) (core.Value, error) {
				return t.CallMethod(self, nameISOFormat.Str(), t.Chr(' '))
			},
			Hash: func(t *core.Thread, self core.Value) (int64, error) {
				d := core.As[datetime](self)
				offset, err := d.offsetAtFold(t, 0)
				return scatter(d.wall() - offset), err
			},
			Compare: datetimeCompare,
			Rank: func(self, first core.Value) (int64, bool) {
				d := core.As[datetime](self)
				return d.wall(), d.zone == core.As[datetime](first).zone
			},
			Binary: core.BinarySlots{core.Add: datetimeAdd, core.Sub: datetimeSub},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, " + parameters + ")", Fn: newDatetime},
			{Sig: "now(cls, tz=None)", Fn: now},
			{Sig: "utcnow(cls)", Fn: utcNow},
			{Sig: "fromtimestamp(cls, timestamp, tz=None)", Fn: fromTimestamp},
			{Sig: "utcfromtimestamp(cls, timestamp, /)", Fn: utcFromTimestamp},
			{Sig: "fromisoformat(cls, text, /)", Fn: datetimeFromISO},
			{Sig: "strptime(cls, text: str, format: str, /)", Fn: datetimeStrptime},
			{Sig: "combine(cls, date, time, tzinfo=?)", Fn: combine},
			{Sig: "replace(self, " + parameters + ")", Fn: datetimeReplace},
			{Sig: "__replace__(self, " + parameters + ")", Fn: datetimeReplace},
			{Sig: "astimezone(self, tz=None)", Fn: asTimezone},
			{Sig: "date(self)", Fn: datetimeMethod(func(t *core.Thread, d *datetime) core.Value { return allocDate(t, dateType, d.civil) })},
			{Sig: "time(self)", Fn: datetimeMethod(func(t *core.Thread, d *datetime) core.Value {
				return allocTime(t, timeType, clock{d.micros, core.None, d.fold})
			})},
			{Sig: "timetz(self)", Fn: datetimeMethod(func(t *core.Thread, d *datetime) core.Value { return allocTime(t, timeType, d.clock) })},
			{Sig: "ctime(self)", Fn: datetimeMethod(func(t *core.Thread, d *datetime) core.Value {
				return t.Text(time.UnixMicro(d.wall()).UTC().Format(time.ANSIC))
			})},
			{Sig: "timestamp(self)", Fn: timestamp},
			{Sig: "timetuple(self)", Fn: datetimeTuple},
			{Sig: "utctimetuple(self)", Fn: utcTuple},
			{Sig: "isoformat(self, sep=?, timespec: str = 'auto')", Fn: datetimeISO},
			{Sig: "__reduce__(self)", Fn: reduceDatetime},
			{Sig: "__reduce_ex__(self, protocol: int, /)", Fn: reduceDatetime},
		},
		Attrs: limits(shared(firstDay, midnight()), shared(lastDay, lastMoment()), span{micros: 1}),
	})
}

func timestamp(t *core.Thread, args []core.Value) (core.Value, error) {
	d := core.As[datetime](args[0])
	if d.zone.IsNone() {
		seconds, micros := floorDivMod(d.wall(), second)
		return core.Float(float64(fromLocal(t, seconds, d.fold)) + float64(micros)/second), nil
	}
	offset, aware, err := utcOffset(t, d.zone, args[0])
	if err == nil && !aware {
		err = core.TypeError.Errorf("can't subtract offset-naive and offset-aware datetimes")
	}
	if err != nil {
		return core.Value{}, err
	}
	return core.Float(num.TrueDiv(d.wall()-offset, second)), nil
}
