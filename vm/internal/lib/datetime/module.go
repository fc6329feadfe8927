// Package datetime is the datetime module.
//
// The calendar is Go's. Arithmetic counts wall-clock microseconds from 1970 in
// an int64, which holds all the years from 1 to 9999 with room to spare.
package datetime

import (
	"math"

	"github.com/pyc/pyc/vm/internal/core"
)

var setup = core.Once{Func: func() {
	defineDate()
	defineDatetime()
	defineTime()
	defineTimedelta()
	defineZone()
}}

const (
	minYear = 1
	maxYear = 9999

	secondsPerDay = 24 * 60 * 60
	second        = 1_000_000 // in microseconds, as are the next three
	minute        = 60 * second
	hour          = 60 * minute
	fullDay       = 24 * hour
)

// Module defines the datetime module.
func Module() *core.ModuleDef { return define("datetime") }

// Native defines the _datetime module.
func Native() *core.ModuleDef { return define("_datetime") }

func define(name string) *core.ModuleDef {
	return &core.ModuleDef{
		Name:  name,
		Setup: setup.Do,
		Doc:   "Dates, times, durations and time zones.",
		Types: []*core.Type{dateType, datetimeType, timeType, deltaType, timezoneType, tzinfoType},
		Init: func(t *core.Thread, m *core.Module) error {
			m.SetAll(t, map[string]core.Value{"MINYEAR": core.Int(minYear), "MAXYEAR": core.Int(maxYear), "UTC": utc.Value()})
			all := []string{"date", "datetime", "time", "timedelta", "timezone", "tzinfo", "MINYEAR", "MAXYEAR", "UTC"}
			m.Set(t, "__all__", t.TakeTuple(t.Script().Strs(all)))
			return nil
		},
	}
}

// readInts converts arguments into fields. A field keeps its value if its argument is absent.
func readInts(t *core.Thread, args []core.Value, fields []int) error {
	for i := range fields {
		if args[i].Absent() {
			continue
		}
		n, err := t.ToInt(args[i])
		switch {
		case err != nil:
			return err
		case n > math.MaxInt32:
			return core.OverflowError.Errorf("signed integer is greater than maximum")
		case n < math.MinInt32:
			return core.OverflowError.Errorf("signed integer is less than minimum")
		}
		fields[i] = n
	}
	return nil
}

// construct calls a subclass, whose constructor may differ from ours. The zone may be absent.
func construct(t *core.Thread, cls *core.Type, fields []int, zone core.Value, fold int) (core.Value, error) {
	args := make([]core.Value, 0, 9) // as many as a datetime takes
	for _, n := range fields {
		args = append(args, core.Int(n))
	}
	if !zone.Absent() {
		args = append(args, zone)
	}
	if fold == 0 {
		return t.Call(cls.Value(), args...)
	}
	return t.CallNamed(cls.Value(), append(args, core.Int(fold)), []*core.Str{core.Intern("fold")})
}

// limits gives a type its min, max and resolution.
func limits(least, most core.Value, resolution span) func(*core.Dict) {
	return func(dict *core.Dict) {
		dict.SetStr(core.Intern("min"), least)
		dict.SetStr(core.Intern("max"), most)
		dict.SetStr(core.Intern("resolution"), (&delta{deltaType.Header(), resolution}).Value())
	}
}

// intField defines a read-only attribute of a T.
func intField[T any](name string, get func(*T) int) core.Getter {
	return core.Getter{Name: name, Get: func(_ *core.Thread, self core.Value) (core.Value, error) {
		return core.Int(get(core.As[T](self))), nil
	}}
}

// scatter hashes a count of microseconds, whose low bits are often all zero.
func scatter(n int64) int64 {
	mixed := uint64(n) * 0x9e3779b97f4a7c15
	return int64((mixed ^ mixed>>32) >> 1)
}

// floorDivMod divides by a positive unit, so that the remainder is never negative.
func floorDivMod(n, unit int64) (quotient, remainder int64) {
	if quotient, remainder = n/unit, n%unit; remainder < 0 {
		return quotient - 1, remainder + unit
	}
	return quotient, remainder
}
