package datetime

import (
	"cmp"
	"fmt"

	"github.com/pyc/pyc/vm/internal/core"
)

// A clock is a time of day, as a time and a datetime hold it.
type clock struct {
	micros int64      // since midnight
	zone   core.Value // a tzinfo, or None
	fold   int
}

func midnight() clock   { return clock{zone: core.None} }
func lastMoment() clock { return clock{micros: fullDay - 1, zone: core.None} }

// clockFields returns the hour, the minute, the second and the microsecond.
func clockFields(micros int64) [4]int {
	return [...]int{int(micros / hour), int(micros / minute % 60), int(micros / second % 60), int(micros % second)}
}

// checkClock is the inverse of clockFields.
func checkClock(fields []int) (int64, error) {
	var micros int64
	for i, limit := range [...]int{24, 60, 60, second} {
		if fields[i] < 0 || fields[i] >= limit {
			return 0, core.ValueError.Errorf("%s must be in 0..%d", clockFieldNames[i], limit-1)
		}
		micros = micros*int64(limit) + int64(fields[i])
	}
	return micros, nil
}

var clockFieldNames = [...]string{"hour", "minute", "second", "microsecond"}

const clockParameters = "hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?"

// readClock returns base with the parts that args give for clockParameters.
func readClock(t *core.Thread, args []core.Value, base clock) (clock, error) {
	fields, fold := clockFields(base.micros), [1]int{base.fold}
	if err := readInts(t, args, fields[:]); err != nil {
		return clock{}, err
	}
	if err := readInts(t, args[5:], fold[:]); err != nil {
		return clock{}, err
	}
	micros, err := checkClock(fields[:])
	if err != nil {
		return clock{}, err
	}
	if fold[0] != 0 && fold[0] != 1 {
		return clock{}, core.ValueError.Errorf("fold must be either 0 or 1")
	}
	zone := args[4].Or(base.zone)
	return clock{micros, zone, fold[0]}, checkZone(zone)
}

// arguments shows the clock as a repr does, without the fields that are zero at the end.
func (c clock) arguments() string {
	fields := clockFields(c.micros)
	text := fmt.Sprintf("%d, %d", fields[0], fields[1])
	if c.micros%minute != 0 {
		text += fmt.Sprint(", ", fields[2])
	}
	if fields[3] != 0 {
		text += fmt.Sprint(", ", fields[3])
	}
	return text
}

// keywords shows tzinfo and fold as a repr does.
func (c clock) keywords(s *core.Script) (zone, fold string) {
	if !c.zone.IsNone() {
		zone = s.Text(s.Check(s.T.Sprintf(", tzinfo=%s", c.zone)))
	}
	if c.fold != 0 {
		fold = ", fold=1"
	}
	return zone, fold
}

// clockSpec is what time and datetime have in common. locate returns the clock
// of an instance, and the argument for the methods of its tzinfo.
func clockSpec(locate func(self core.Value) (*clock, core.Value)) *core.Spec {
	getter := func(name string, get func(*clock) core.Value) core.Getter {
		return core.Getter{Name: name, Get: func(_ *core.Thread, self core.Value) (core.Value, error) {
			c, _ := locate(self)
			return get(c), nil
		}}
	}
	asking := func(ask func(t *core.Thread, zone, moment core.Value) (core.Value, error)) core.Func {
		return func(t *core.Thread, args []core.Value) (core.Value, error) {
			c, moment := locate(args[0])
			return ask(t, c.zone, moment)
		}
	}
	return &core.Spec{
		Methods: []core.Def{
			{Sig: "utcoffset(self)", Fn: asking(askUTCOffset)},
			{Sig: "dst(self)", Fn: asking(askDST)},
			{Sig: "tzname(self)", Fn: asking(askName)},
		},
		Getters: []core.Getter{
			getter("hour", func(c *clock) core.Value { return core.Int64(c.micros / hour) }),
			getter("minute", func(c *clock) core.Value { return core.Int64(c.micros / minute % 60) }),
			getter("second", func(c *clock) core.Value { return core.Int64(c.micros / second % 60) }),
			getter("microsecond", func(c *clock) core.Value { return core.Int64(c.micros % second) }),
			getter("tzinfo", func(c *clock) core.Value { return c.zone }),
			getter("fold", func(c *clock) core.Value { return core.Int(c.fold) }),
		},
	}
}

type timeOfDay struct {
	core.Object
	clock
}

var timeType = core.Plan("datetime.time", core.Struct[timeOfDay], &core.ObjectType, core.BaseType)

func allocTime(t *core.Thread, cls *core.Type, c clock) core.Value {
	result := core.New[timeOfDay](t, cls)
	result.clock = c
	return result.Value()
}

// makeTime is a call of cls with the parts of a clock.
func makeTime(t *core.Thread, cls *core.Type, c clock) (core.Value, error) {
	if cls == timeType {
		return allocTime(t, cls, c), nil
	}
	fields := clockFields(c.micros)
	return construct(t, cls, fields[:], c.zone, c.fold)
}

func newTime(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[3].Absent() {
		if state := pickled(args[1], clockSize, hasHour); state != nil {
			return unpickleTime(t, args[0].AsType(), state, args[2])
		}
	}
	c, err := readClock(t, args[1:], midnight())
	if err != nil {
		return core.Value{}, err
	}
	return allocTime(t, args[0].AsType(), c), nil
}

func timeReplace(t *core.Thread, args []core.Value) (core.Value, error) {
	c, err := readClock(t, args[1:], core.As[timeOfDay](args[0]).clock)
	if err != nil {
		return core.Value{}, err
	}
	return makeTime(t, args[0].Type(), c)
}

// unordered is the result of comparing a naive value with an aware one.
func unordered(op core.CompareOp, kind string) (core.Value, error) {
	if op.IsEquality() {
		return core.Bool(op == core.Ne), nil
	}
	return core.Value{}, core.TypeError.Errorf("can't compare offset-naive and offset-aware %s", kind)
}

func timeCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	a, b := core.As[timeOfDay](self), core.As[timeOfDay](other)
	if b == nil {
		return core.NotImplemented, nil
	}
	gap, alike, err := offsetGap(t, a.zone, core.None, b.zone, core.None)
	switch {
	case err != nil:
		return core.Value{}, err
	case !alike:
		return unordered(op, "times")
	}
	return core.Bool(op.Holds(cmp.Compare(a.micros-gap, b.micros))), nil
}

func defineTime() {
	shared := func(c clock) core.Value { return (&timeOfDay{timeType.Header(), c}).Value() }
	common := clockSpec(func(self core.Value) (*clock, core.Value) { return &core.As[timeOfDay](self).clock, core.None })
	timeType.Define(common, &core.Spec{
		Doc: "time([hour[, minute[, second[, microsecond[, tzinfo]]]]]): a time of day.",
		Slots: core.Slots{
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				s, c := t.Script(), core.As[timeOfDay](self)
				zone, fold := c.keywords(s)
				return s.Result(t.Text(self.TypeName() + "(" + c.arguments() + zone + fold + ")"))
			},
			Str: isoStr,
			Hash: func(t *core.Thread, self core.Value) (int64, error) {
				c := core.As[timeOfDay](self)
				offset, _, err := utcOffset(t, c.zone, core.None)
				return scatter(c.micros - offset), err
			},
			Compare: timeCompare,
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, " + clockParameters + ")", Fn: newTime},
			{Sig: "fromisoformat(cls, text, /)", Fn: timeFromISO},
			{Sig: "replace(self, " + clockParameters + ")", Fn: timeReplace},
			{Sig: "__replace__(self, " + clockParameters + ")", Fn: timeReplace},
			{Sig: "isoformat(self, timespec: str = 'auto')", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return isoClock(t, make([]byte, 0, 32), core.As[timeOfDay](args[0]).clock, core.None, args[1])
			}},
			{Sig: "strftime(self, format: str)", Fn: timeStrftime},
			{Sig: "__format__(self, spec: str, /)", Fn: format},
			{Sig: "__reduce__(self)", Fn: reduceTime},
			{Sig: "__reduce_ex__(self, protocol: int, /)", Fn: reduceTime},
		},
		Attrs: limits(shared(midnight()), shared(lastMoment()), span{micros: 1}),
	})
}
