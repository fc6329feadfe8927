// Package pytime is the time module.
package pytime

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"syscall"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/lib/strptime"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/record"
)

type call = osconv.Call

// Module defines the time module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "time",
		Doc:   "Clocks, sleeping, and times as tuples and text.",
		Types: []*core.Type{structType.Class()},
		Funcs: append(append(clockFuncs(), systemFuncs()...),
			osconv.Func("asctime(tuple=?, /)", func(c *call) core.Value { return c.T.Text(fieldsOrNow(c, "asctime", c.Args[0]).asctime()) }),
			osconv.Func("ctime(seconds=None, /)", func(c *call) core.Value { return c.T.Text(fieldsAt(instant(c).In(Location(c.T))).asctime()) }),
			osconv.Func("gmtime(seconds=None, /)", func(c *call) core.Value { return fieldsAt(instant(c).In(time.FixedZone("GMT", 0))).value(c.T) }),
			osconv.Func("localtime(seconds=None, /)", func(c *call) core.Value { return fieldsAt(instant(c).In(Location(c.T))).value(c.T) }),
			osconv.Func("get_clock_info(name: str, /)", clockInfo),
			osconv.Func("mktime(tuple, /)", makeTime),
			osconv.Func("sleep(seconds, /)", sleep),
			osconv.Func("strftime(format: str, tuple=?, /)", strftime),
			osconv.Func("strptime(string: str, format: str = '%a %b %d %H:%M:%S %Y', /)", parse),
			osconv.Func("tzset()", func(c *call) core.Value {
				core.State[clocks](c.T).zone = nil
				if m := core.As[core.Module](c.Check(c.T.Import("time"))); m != nil {
					describeZone(c.T, m)
				}
				return core.None
			}),
		),
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "_STRUCT_TM_ITEMS", core.Int(11))
			osconv.SetInts(t, m, systemClocks())
			describeZone(t, m)
			return nil
		},
	}
}

// clocks is an interpreter's view of time.
type clocks struct {
	start time.Time
	zone  *time.Location
}

func wallClock(t *core.Thread) time.Duration { return time.Duration(t.Host.Now().UnixNano()) }

// monotonicClock is the same in all processes, where the host lets it tell how long the
// system has run. Otherwise it starts at an hour, since programs use 0 for "long ago".
func monotonicClock(t *core.Thread) time.Duration {
	c := core.State[clocks](t)
	if c.start.IsZero() {
		elapsed := time.Hour
		if host.GrantsRaw(t.Host) {
			elapsed = cmp.Or(uptime(), elapsed)
		}
		c.start = t.Host.Now().Add(-elapsed)
	}
	return t.Host.Now().Sub(c.start)
}

// processClock stands still unless the host tells what the process has used.
func processClock(t *core.Thread) (used time.Duration) {
	if host.GrantsRaw(t.Host) {
		used, _ = processTime()
	}
	return used
}

func clockNames() map[string]func(*core.Thread) time.Duration {
	return map[string]func(*core.Thread) time.Duration{
		"time": wallClock, "monotonic": monotonicClock, "perf_counter": monotonicClock, "process_time": processClock,
	}
}

func clockFuncs() (funcs []core.Def) {
	for _, name := range slices.Sorted(maps.Keys(clockNames())) {
		read := clockNames()[name]
		funcs = append(funcs,
			core.Def{Sig: name + "()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) { return core.Float(read(t).Seconds()), nil }},
			core.Def{Sig: name + "_ns()", Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) { return core.Int64(int64(read(t))), nil }})
	}
	return funcs
}

func clockInfo(c *call) core.Value {
	name := c.Text(c.Args[0])
	if clockNames()[name] == nil {
		return c.Raise(core.ValueError, "unknown clock")
	}
	return record.NewNamespace(c.T, []record.Field{
		{Name: "adjustable", Value: core.Bool(name == "time")},
		{Name: "implementation", Value: c.T.Text("the Go runtime")},
		{Name: "monotonic", Value: core.Bool(name != "time")},
		{Name: "resolution", Value: core.Float(1e-9)},
	})
}

func sleep(c *call) core.Value {
	length := osconv.Duration(c.Script, c.Args[0])
	if length < 0 {
		return c.Raise(core.ValueError, "sleep length must be non-negative")
	}
	switch {
	case c.Err != nil:
	case len(c.T.Threads()) > 1: // a nap keeps Go's processor, which another thread may need
		_, c.Err = c.T.Receive(nil, length)
	default:
		_, c.Err = c.T.Wait(length, func(patience time.Duration) bool {
			nap(patience)
			return false
		})
	}
	return core.None
}

// instant returns the time that an optional argument gives in seconds.
func instant(c *call) time.Time {
	if c.Args[0].IsNone() {
		return c.T.Host.Now()
	}
	seconds, isFloat := c.Args[0].AsFloat()
	if !isFloat {
		seconds = c.Float(c.Index(c.Args[0]))
	}
	const lastYearsEnd = 67768036191676799 // the year must fit a C int
	switch {
	case math.IsNaN(seconds):
		c.Raise(core.ValueError, "Invalid value NaN (not a number)")
	case math.Abs(seconds) >= math.MaxInt64:
		c.Raise(core.OverflowError, "timestamp out of range for platform time_t")
	case math.Abs(seconds) > lastYearsEnd:
		c.Do(func(core.Host) error { return syscall.EOVERFLOW })
	default:
		return time.Unix(int64(math.Floor(seconds)), 0)
	}
	return time.Time{}
}

func makeTime(c *call) core.Value {
	f, zone := fieldsOf(c, "mktime", c.Args[0]), Location(c.T)
	at := time.Date(f.year, time.Month(f.month), f.day, f.hour, f.minute, f.second, 0, zone)
	if standard, summer := seasons(zone, f.year); f.dst >= 0 && at.IsDST() != (f.dst > 0) {
		if f.dst > 0 {
			standard = summer
		}
		at = time.Date(f.year, time.Month(f.month), f.day, f.hour, f.minute, f.second, 0, time.FixedZone(standard.Zone()))
	}
	return core.Float(float64(at.Unix()))
}

func parse(c *call) core.Value {
	r, err := strptime.Parse(c.T, c.Args[0].Str(), c.Args[1].Str())
	f := fields{r.Year, r.Month, r.Day, r.Hour, r.Minute, r.Second, r.Weekday, r.YearDay, r.DST, r.Zone, int(r.Offset.Seconds()), r.HasOffset}
	return c.Check(f.value(c.T), err)
}
