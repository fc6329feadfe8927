package pytime

import (
	"fmt"
	"math"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/record"
)

var structType = record.Plan("time.struct_time", 9,
	"tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst tm_zone tm_gmtoff")

// fields are a struct_time. They need not agree with each other.
type fields struct {
	year, month, day     int
	hour, minute, second int
	weekday              int // 0 is Monday
	yearDay, dst         int
	zone                 string
	offset               int
	hasOffset            bool
}

func (f *fields) items() [9]*int {
	return [...]*int{&f.year, &f.month, &f.day, &f.hour, &f.minute, &f.second, &f.weekday, &f.yearDay, &f.dst}
}

func fieldsAt(at time.Time) fields {
	zone, offset := at.Zone()
	return fields{
		at.Year(), int(at.Month()), at.Day(), at.Hour(), at.Minute(), at.Second(),
		(int(at.Weekday()) + 6) % 7, at.YearDay(), core.Bool(at.IsDST()).Int(), zone, offset, true,
	}
}

func (f fields) value(t *core.Thread) core.Value {
	values := []core.Value{9: core.None, 10: core.None}
	for i, item := range f.items() {
		values[i] = core.Int(*item)
	}
	if f.zone != "" {
		values[9] = t.Text(f.zone)
	}
	if f.hasOffset {
		values[10] = core.Int(f.offset)
	}
	return structType.Make(t, values...)
}

// NewStruct returns a time.struct_time of nine items, with no zone.
func NewStruct(t *core.Thread, items [9]int) core.Value {
	values := t.MakeValues(len(items) + 2)
	for i, item := range items {
		values[i] = core.Int(item)
	}
	values[9], values[10] = core.None, core.None
	return structType.Make(t, values...)
}

func fieldsOf(c *call, function string, v core.Value) (f fields) {
	if v.Tuple() == nil {
		c.Raise(core.TypeError, "Tuple or struct_time argument required")
		return f
	}
	if len(v.Tuple().Items) != len(f.items()) {
		c.Raise(core.TypeError, "%s(): illegal time tuple argument", function)
		return f
	}
	for i, item := range f.items() {
		if *item = c.Int(v.Tuple().Items[i]); *item > math.MaxInt32 || *item < math.MinInt32 {
			c.Raise(core.OverflowError, "signed integer is greater than maximum")
		}
	}
	if f.year < math.MinInt32+1900 { // C counts years from 1900
		c.Raise(core.OverflowError, "year out of range")
	}
	if all := structType.Fields(v); all != nil {
		if all[9].Str() != nil {
			f.zone = all[9].Str().String()
		}
		if f.hasOffset = all[10].Given(); f.hasOffset {
			f.offset = c.Int(all[10])
		}
	}
	return f
}

// fieldsOrNow returns an optional tuple, checked so that it can be printed.
func fieldsOrNow(c *call, function string, v core.Value) fields {
	if v.Absent() {
		return fieldsAt(c.T.Host.Now().In(Location(c.T)))
	}
	f := fieldsOf(c, function, v)
	f.weekday %= 7
	check := func(name string, value *int, least, most int) {
		if *value == 0 {
			*value = max(least, 0)
		} else if *value < least || *value > most {
			c.Raise(core.ValueError, "%s out of range", name)
		}
	}
	check("month", &f.month, 1, 12)
	check("day of month", &f.day, 1, 31)
	check("hour", &f.hour, 0, 23)
	check("minute", &f.minute, 0, 59)
	check("seconds", &f.second, 0, 61)
	check("day of week", &f.weekday, -1, 6)
	check("day of year", &f.yearDay, 1, 366)
	return f
}

func (f fields) dayName() string   { return time.Weekday((f.weekday + 1) % 7).String() }
func (f fields) monthName() string { return time.Month(f.month).String() }

func (f fields) asctime() string {
	return fmt.Sprintf("%.3s %.3s%3d %02d:%02d:%02d %d", f.dayName(), f.monthName(), f.day, f.hour, f.minute, f.second, f.year)
}
