package datetime

import (
	"math"
	"syscall"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/pytime"
)

// localZone returns the name of the local zone at a POSIX time, and its offset in seconds.
func localZone(t *core.Thread, seconds int64) (string, int64) {
	name, offset := time.Unix(seconds, 0).In(pytime.Location(t)).Zone()
	return name, int64(offset)
}

// toLocal returns what the local wall clock shows at a POSIX time.
func toLocal(t *core.Thread, seconds int64) int64 {
	_, offset := localZone(t, seconds)
	return seconds + offset
}

// fromLocal returns the POSIX time at which the local wall clock shows wall.
// Where the clock repeats or skips, fold 0 takes the offset from before the
// change and fold 1 the one from after it.
func fromLocal(t *core.Thread, wall int64, fold int) int64 {
	_, before := localZone(t, wall-secondsPerDay)
	_, after := localZone(t, wall+secondsPerDay)
	preferred, other := wall-before, wall-after
	if fold == 1 {
		preferred, other = other, preferred
	}
	if preferred != other && toLocal(t, preferred) != wall && toLocal(t, other) == wall {
		return other
	}
	return preferred
}

// splitTimestamp converts a POSIX time, whose microseconds round makes whole.
func splitTimestamp(t *core.Thread, v core.Value, round func(float64) float64) (seconds, micros int64, err error) {
	outOfRange := func() error { return core.OverflowError.Errorf("timestamp out of range for platform time_t") }
	if f, ok := v.AsFloat(); ok {
		if math.IsNaN(f) {
			return 0, 0, core.ValueError.Errorf("Invalid value NaN (not a number)")
		}
		if math.Abs(f) >= math.MaxInt64 {
			return 0, 0, outOfRange()
		}
		whole, fraction := math.Modf(f)
		seconds, micros = floorDivMod(int64(round(fraction*second)), second)
		seconds += int64(whole)
	} else {
		n, err := t.Index(v)
		if err != nil {
			return 0, 0, err
		}
		if !n.IsSmallInt() {
			return 0, 0, outOfRange()
		}
		seconds = n.Int64()
	}
	const limit = math.MaxInt32 * 365.2425 * secondsPerDay // C counts years in an int
	if math.Abs(float64(seconds)) > limit {
		return 0, 0, t.Raise(core.OSError, core.Int(int(syscall.EOVERFLOW)), t.Text("Value too large for defined data type"))
	}
	return seconds, micros, nil
}

// atUTC returns the instance of cls with a zone whose fields show a POSIX time in UTC.
func atUTC(t *core.Thread, cls *core.Type, seconds, micros int64, zone core.Value) (core.Value, error) {
	day, micros, err := fromWall(seconds, micros)
	if err != nil {
		return core.Value{}, err
	}
	return makeDatetime(t, cls, day, clock{micros: micros, zone: zone})
}

// atInstant returns the instance of cls for a POSIX time, in a zone or else in local time.
func atInstant(t *core.Thread, cls *core.Type, seconds, micros int64, zone core.Value) (core.Value, error) {
	if err := checkZone(zone); err != nil {
		return core.Value{}, err
	}
	if !zone.IsNone() {
		inUTC, err := atUTC(t, cls, seconds, micros, zone)
		if err != nil || zone == utc.Value() && cls == datetimeType {
			return inUTC, err
		}
		return t.CallMethod(zone, nameFromUTC.Str(), inUTC)
	}
	wall := toLocal(t, seconds)
	day, micros, err := fromWall(wall, micros)
	if err != nil {
		return core.Value{}, err
	}
	isRepeat := fromLocal(t, wall, 0) < seconds
	return makeDatetime(t, cls, day, clock{micros, core.None, core.Bool(isRepeat).Int()})
}

func now(t *core.Thread, args []core.Value) (core.Value, error) {
	seconds, micros := floorDivMod(t.Host.Now().UnixMicro(), second)
	return atInstant(t, args[0].AsType(), seconds, micros, args[1])
}

func fromTimestamp(t *core.Thread, args []core.Value) (core.Value, error) {
	seconds, micros, err := splitTimestamp(t, args[1], math.RoundToEven)
	if err != nil {
		return core.Value{}, err
	}
	return atInstant(t, args[0].AsType(), seconds, micros, args[2])
}

func warnNaiveUTC(t *core.Thread, method, instead string) error {
	return t.Warn(core.DeprecationWarning, "datetime.datetime."+method+"() is deprecated and scheduled for removal in a future version. "+
		"Use timezone-aware objects to represent datetimes in UTC: datetime.datetime."+instead+".")
}

func utcNow(t *core.Thread, args []core.Value) (core.Value, error) {
	if err := warnNaiveUTC(t, "utcnow", "now(datetime.UTC)"); err != nil {
		return core.Value{}, err
	}
	seconds, micros := floorDivMod(t.Host.Now().UnixMicro(), second)
	return atUTC(t, args[0].AsType(), seconds, micros, core.None)
}

func utcFromTimestamp(t *core.Thread, args []core.Value) (core.Value, error) {
	if err := warnNaiveUTC(t, "utcfromtimestamp", "fromtimestamp(timestamp, datetime.UTC)"); err != nil {
		return core.Value{}, err
	}
	seconds, micros, err := splitTimestamp(t, args[1], math.RoundToEven)
	if err != nil {
		return core.Value{}, err
	}
	return atUTC(t, args[0].AsType(), seconds, micros, core.None)
}

func asTimezone(t *core.Thread, args []core.Value) (core.Value, error) {
	d, zone := core.As[datetime](args[0]), args[1]
	if err := checkZone(zone); err != nil {
		return core.Value{}, err
	}
	if zone == d.zone && !zone.IsNone() {
		return args[0], nil
	}
	offset, aware, err := utcOffset(t, d.zone, args[0])
	if err != nil {
		return core.Value{}, err
	}
	if !aware {
		wall, _ := floorDivMod(d.wall(), second)
		offset = (wall - fromLocal(t, wall, d.fold)) * second
	}
	if zone.IsNone() {
		seconds, _ := floorDivMod(d.wall()-offset, second)
		name, local := localZone(t, seconds)
		if zone, err = makeTimezone(t, shortDelta(t, local*second), t.Text(name)); err != nil {
			return core.Value{}, err
		}
	}
	inUTC, err := d.moved(t, -offset, zone)
	if err != nil {
		return core.Value{}, err
	}
	return t.CallMethod(zone, nameFromUTC.Str(), inUTC)
}
